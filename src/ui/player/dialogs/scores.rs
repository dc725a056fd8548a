//! The high scores of a game and of each of its levels, with their replays.

use super::shape::{Dialog, close_button};
use crate::engine::content::campaign::Campaign;
use crate::engine::content::{files, text};
use crate::engine::problem::Problems;
use crate::engine::run::{Loader, Run};
use crate::play::wording::{self, Measure};
use crate::play::{Play, Request, library, records};
use crate::ui::common::look;
use crate::ui::player::action::{Action, Actions};
use crate::ui::player::context::Context;
use crate::ui::player::scores;
use egui::{Button, ScrollArea, Ui};
use std::path::{Path, PathBuf};

/// The tables of the whole game or of one level.
struct Part {
    name: String,
    measure: Measure,
    /// Each with its title.
    tables: Vec<(String, String)>,
    is_open: bool,
}

pub struct HighScores {
    folder: PathBuf,
    /// With the game's name, once they have been listed.
    parts: Option<(String, Vec<Part>)>,
}

impl HighScores {
    pub fn of(folder: PathBuf) -> Self {
        Self { folder, parts: None }
    }
}

fn tables(play: &Play, name: &str, usual: &str) -> Vec<(String, String)> {
    let mut tables: Vec<_> = play
        .store()
        .scores()
        .tables_of(name)
        .map(|table| (wording::table_title(play.store().scores(), table, usual), table.clone()))
        .collect();
    tables.sort();
    tables
}

/// Only those that have scores. The open level comes before the others.
fn list(play: &Play, folder: &Path) -> (String, Vec<Part>) {
    let (files, ignored, mut loader) = (play.files(), Problems::default(), Loader::default());
    let campaign = Campaign::load(files, folder, &ignored);
    let name = files.stored_name(folder);
    let mut parts = vec![Part {
        name: "The whole game".into(),
        measure: Measure::Time(1.0),
        tables: tables(play, &name, &name),
        is_open: true,
    }];
    let mut levels: Vec<PathBuf> = campaign.all_paths().filter(|path| play.level() != Some(path)).collect();
    levels.splice(..0, play.level().map(PathBuf::from));
    for path in levels {
        let name = files.stored_name(&path);
        let has_scores = play.store().scores().tables_of(&name).next().is_some();
        let Some(setup) = has_scores.then(|| loader.setup(files, &path, None, &ignored)).flatten() else { continue };
        parts.push(Part {
            tables: tables(play, &name, &records::level_table(&name, setup.level.version(setup.theme()))),
            name: library::written_name(files, &path).unwrap_or_else(|| text::title(&files::stem(&path))),
            measure: Measure::of(&setup, Run::unstarted(setup.clone(), 1).machine.ticks_per_second),
            is_open: play.level().is_none_or(|level| level == path),
        });
    }
    parts.retain(|part| !part.tables.is_empty());
    if let [only] = &mut parts[..] {
        only.is_open = true;
    }
    let bundle = play.bundle().filter(|_| library::campaigns(files, &files.project_around(folder)).len() == 1);
    (bundle.map_or(campaign.name, |bundle| bundle.pack.manifest.title.clone()), parts)
}

impl Dialog for HighScores {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let mut actions = Actions::none();
        let (game, parts) = self.parts.get_or_insert_with(|| list(cx.play, &self.folder));
        ui.heading(format!("High scores: {game}"));
        if parts.is_empty() {
            ui.weak("No scores yet.");
        }
        let height = ui.ctx().content_rect().height() - 190.0;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            for (index, part) in parts.iter().enumerate() {
                let fold = egui::CollapsingHeader::new(look::section_title(&part.name)).id_salt((
                    &self.folder,
                    index,
                    &part.name,
                ));
                fold.default_open(part.is_open).show(ui, |ui| {
                    let watched = show_part(ui, cx, part);
                    actions.extend(
                        watched.into_iter().flat_map(|replay| {
                            [Action::CloseDialog, Request::Watch(self.folder.clone(), replay).into()]
                        }),
                    );
                });
            }
        });
        actions.extend(close_button(ui));
        actions
    }
}

/// Gives the replay that is to be watched.
fn show_part(ui: &mut Ui, cx: Context<'_>, part: &Part) -> Option<u64> {
    let mut watched = None;
    for (title, table) in &part.tables {
        if !title.is_empty() {
            ui.weak(title);
        }
        for (place, score) in cx.play.store().scores().table(table).iter().enumerate() {
            scores::line(ui, place, score, &part.measure, false, |ui| {
                let why_not = if score.replay.is_some() {
                    "Replays are watched outside the workshop."
                } else {
                    "This score has no replay."
                };
                let button = if cx.is_touched { Button::new("Watch") } else { Button::new("Watch").small() };
                let button = ui.add_enabled(score.replay.is_some() && !cx.play.in_workshop(), button);
                if button.on_disabled_hover_text(why_not).clicked() {
                    watched = score.replay;
                }
            });
        }
    }
    watched
}
