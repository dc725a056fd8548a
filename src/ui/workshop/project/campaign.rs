//! A campaign's page: its keys, the order of its levels, the gaps, and the map of its rooms.

use super::rooms::RoomMap;
use crate::authoring::check::Checker;
use crate::authoring::forms::{CAMPAIGN, STAGE};
use crate::authoring::project::rooms::{self, Room};
use crate::authoring::slots::slot;
use crate::authoring::workspace::Edit;
use crate::engine::content::campaign::{Campaign, Stage};
use crate::engine::content::files::Revision;
use crate::engine::problem::{At, Problem, Problems};
use crate::engine::run::Loader;
use crate::ui::common::look;
use crate::ui::workshop::action::{Actions, ProjectAction, Question};
use crate::ui::workshop::context::Context;
use crate::ui::workshop::forms::cache::FormCache;
use crate::ui::workshop::forms::rows::Rows;
use crate::ui::workshop::forms::sheet::Sheet;
use egui::{Button, ScrollArea, Ui};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct CampaignPage {
    loader: Loader,
    form: FormCache,
    checked: Option<Checked>,
    map: RoomMap,
    /// The position whose keys show.
    opened: Option<usize>,
}

/// A campaign with its problems and its rooms, as the files were at one time.
struct Checked {
    path: PathBuf,
    revision: Revision,
    campaign: Campaign,
    problems: Vec<Problem>,
    rooms: Vec<Room>,
}

/// What a position's buttons do.
enum Rearrangement {
    Up,
    Down,
    Join,
    Remove,
}

impl CampaignPage {
    fn check(&mut self, cx: Context<'_>, path: &Path) {
        let files = cx.workspace.files();
        if self.checked.as_ref().is_some_and(|checked| checked.path == path && checked.revision == files.revision()) {
            return;
        }
        let campaign = Campaign::load(files, path.parent().unwrap_or(path), &Problems::default());
        let problems = Problems::default();
        let mut checker = Checker { loader: std::mem::take(&mut self.loader), ..Checker::new(files) };
        checker.campaign(&campaign.folder, &problems);
        self.loader = checker.loader;
        let rooms = rooms::of(files, &mut self.loader, &campaign);
        self.checked = Some(Checked {
            path: path.into(),
            revision: files.revision(),
            campaign,
            problems: problems.into_vec(),
            rooms,
        });
    }

    pub fn show(&mut self, ui: &mut Ui, cx: Context<'_>, path: &Path) -> Actions {
        self.check(cx, path);
        let Some((checked, form)) = self.checked.as_ref().zip(self.form.of(cx.workspace.files(), path)) else {
            return Sheet::unreadable(ui, path);
        };
        let mut sheet = Sheet::new(cx, form, &checked.problems);
        if !checked.rooms.is_empty() {
            let panel = egui::Panel::right("rooms").default_size(ui.available_width() - 480.0).min_size(200.0);
            let frame = egui::Frame::NONE.inner_margin(egui::Margin { left: 12, ..Default::default() });
            sheet.actions.extend(panel.frame(frame).show(ui, |ui| self.map.show(ui, cx, &checked.rooms)).inner);
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.heading(&checked.campaign.name);
            Rows::new(ui, &mut sheet).table(ui, &[], &CAMPAIGN, |key| key.name != "levels");
            look::section(ui, "Levels, in the order that they are played");
            levels(ui, &mut sheet, checked, &mut self.opened);
        });
        sheet.actions
    }
}

fn levels(ui: &mut Ui, sheet: &mut Sheet<'_>, checked: &Checked, opened: &mut Option<usize>) {
    let campaign = &checked.campaign;
    let has_parties = sheet.cx.theme().is_some_and(|theme| theme.party.is_some());
    let mut stages = None;
    for (index, stage) in campaign.stages.iter().enumerate() {
        if *opened != Some(index)
            && !ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, [200.0, 40.0].into()).expand(40.0))
        {
            ui.add_space(ui.spacing().interact_size.y + ui.spacing().item_spacing.y + 4.0);
            continue;
        }
        ui.horizontal_wrapped(|ui| {
            if let Some(rearrangement) = buttons(ui, index, campaign.stages.len(), has_parties) {
                rearrange(stages.insert(campaign.stages.clone()), index, rearrangement);
                *opened = None;
            }
            if ui.add(Button::new("More").small().selected(*opened == Some(index))).clicked() {
                *opened = Some(index).filter(|_| *opened != Some(index));
            }
            ui.label(format!("{}.", index + 1));
            for name in &stage.scenarios {
                if ui.link(name).clicked() {
                    sheet.actions.push(ProjectAction::Show(campaign.path_of(name)));
                }
            }
            gaps(ui, stage, &checked.problems);
        });
        if *opened == Some(index) {
            let at = slot(&["levels", &index.to_string()]);
            ui.indent(index, |ui| Rows::new(ui, sheet).table(ui, &at, &STAGE, |key| key.name != "scenario"));
        }
    }
    ui.horizontal_wrapped(|ui| {
        if ui.button("New level…").clicked() {
            sheet.actions.push(Question::NewLevel(Some(campaign.folder.clone())));
        }
        for name in campaign.unlisted.iter().take(50) {
            if ui.button(format!("Add {name}")).clicked() {
                stages.insert(campaign.stages.clone()).push(Stage::new(name.clone(), At::default()));
            }
        }
    });
    sheet.actions.extend(stages.map(|stages| Edit::Campaign(Box::new(Campaign { stages, ..campaign.clone() }))));
}

fn buttons(ui: &mut Ui, index: usize, count: usize, has_parties: bool) -> Option<Rearrangement> {
    let mut clicked = None;
    let mut button = |rearrangement: Rearrangement, enabled: bool, label: &str, tip: &str| {
        if ui.add_enabled(enabled, Button::new(label).small()).on_hover_text(tip).clicked() {
            clicked = Some(rearrangement);
        }
    };
    button(Rearrangement::Up, index > 0, "Up", "Play it earlier");
    button(Rearrangement::Down, index + 1 < count, "Down", "Play it later");
    if has_parties {
        button(
            Rearrangement::Join,
            index > 0,
            "Join",
            "Share the position above, as the level for another number of players",
        );
    }
    button(Rearrangement::Remove, true, "×", "Take it out of the campaign; its file stays");
    clicked
}

fn rearrange(stages: &mut Vec<Stage>, index: usize, rearrangement: Rearrangement) {
    match rearrangement {
        Rearrangement::Up => stages.swap(index - 1, index),
        Rearrangement::Down => stages.swap(index, index + 1),
        Rearrangement::Join => {
            let joining = stages.remove(index);
            stages[index - 1].scenarios.extend(joining.scenarios);
        }
        Rearrangement::Remove => drop(stages.remove(index)),
    }
}

/// What is wrong with one position, without the advice, which is about the file's text.
fn gaps(ui: &mut Ui, stage: &Stage, problems: &[Problem]) {
    let place = stage.at.error("");
    let is_its_own = |problem: &&Problem| {
        (problem.line, problem.column) == (place.line, place.column) && problem.marked_line().is_some()
    };
    for problem in problems.iter().filter(is_its_own) {
        ui.colored_label(look::bad_text(ui), problem.message.split(';').next().unwrap_or(""));
    }
}
