//! The campaign editor: the order of a folder's levels, their start points, the lives, and the gaps.

use crate::authoring::check::Checker;
use crate::authoring::edit::scenario_text;
use crate::authoring::workspace::Edit;
use crate::engine::content::campaign::Campaign;
use crate::engine::content::campaign::Stage;
use crate::engine::content::files::Revision;
use crate::engine::content::{files, text};
use crate::engine::problem::{At, Problem, Problems};
use crate::engine::run::{Loader, Setup};
use crate::ui::common::look;
use crate::ui::workshop::action::Actions;
use crate::ui::workshop::action::{Departure, FileAction};
use crate::ui::workshop::context::{Context, Panel};
use egui::{Button, DragValue, TextEdit, Ui};
use std::path::{Path, PathBuf};

/// The Campaign tab.
#[derive(Default)]
pub struct CampaignPanel {
    loader: Loader,
    checked: Option<Checked>,
}

/// A campaign with its problems, as the files were at one time.
struct Checked {
    level: PathBuf,
    revision: Revision,
    campaign: Campaign,
    problems: Vec<Problem>,
}

/// What a position's buttons do.
enum Rearrangement {
    Up,
    Down,
    Join,
    Remove,
}

impl CampaignPanel {
    /// It is not read again in the middle of a stroke.
    fn check(&mut self, cx: Context<'_>, level: &Path) -> Option<&Checked> {
        let files = cx.workspace.files();
        self.checked.take_if(|checked| {
            cx.editor.drag.is_none() && (checked.level != level || checked.revision != files.revision())
        });
        if self.checked.is_none() {
            let campaign = cx.workspace.campaign()?;
            let problems = Problems::default();
            let mut checker = Checker { loader: std::mem::take(&mut self.loader), ..Checker::new(files) };
            checker.campaign(&campaign.folder, &problems);
            self.loader = checker.loader;
            self.checked = Some(Checked {
                level: level.into(),
                revision: files.revision(),
                campaign,
                problems: problems.into_vec(),
            });
        }
        self.checked.as_ref()
    }
}

impl Panel for CampaignPanel {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>, draft: &Setup) -> Actions {
        let mut actions = Actions::none();
        let Some(checked) = self.check(cx, draft.level.path()) else { return actions };
        if cx.workspace.is_read_only(draft.level.path()) {
            ui.weak("This campaign is read-only. Edit a level, and its copy starts a campaign of your own.");
            ui.disable();
        }
        let mut campaign = checked.campaign.clone();
        let mut changed = false;
        ui.horizontal_wrapped(|ui| {
            changed |= ui.add(TextEdit::singleline(&mut campaign.name).desired_width(150.0)).changed();
            let lives = DragValue::new(&mut campaign.lives).range(0..=99).suffix(" lives");
            changed |= ui.add(lives).on_hover_text("0 for as many tries as it takes").changed();
            let last =
                campaign.stages.iter().flat_map(|stage| &stage.scenarios).last().map_or("level-1", String::as_str);
            let path = cx.workspace.free_path(&campaign.folder, last);
            let name = files::stem(&path);
            if ui.button(format!("Add a new level, {name}")).clicked() {
                actions.push(FileAction::CreateLevel {
                    path,
                    text: scenario_text::blank(draft.theme(), &text::title(&name)),
                });
                campaign.stages.push(Stage::new(name, At::default()));
                changed = true;
            }
        });
        let mut wanted = None;
        for index in 0..campaign.stages.len() {
            ui.horizontal_wrapped(|ui| {
                if let Some(rearrangement) = buttons(ui, index, campaign.stages.len(), draft.theme().party.is_some()) {
                    wanted = Some((index, rearrangement));
                }
                changed |= ui
                    .checkbox(&mut campaign.stages[index].start, "Start")
                    .on_hover_text("A game can begin here")
                    .changed();
                ui.label(format!("{}.", index + 1));
                for name in &campaign.stages[index].scenarios {
                    let path = campaign.path_of(name);
                    if ui.selectable_label(path == draft.level.path(), name).clicked() {
                        actions.push(FileAction::Leave(Departure::Open(path)));
                    }
                }
                gaps(ui, &campaign.stages[index], &checked.problems);
            });
        }
        if let Some((index, rearrangement)) = wanted {
            rearrange(&mut campaign.stages, index, rearrangement);
            changed = true;
        }
        for name in &checked.campaign.unlisted {
            if ui.button(format!("Add {name}")).clicked() {
                campaign.stages.push(Stage::new(name.clone(), At::default()));
                changed = true;
            }
        }
        let mut all = Actions::all(changed.then(|| Edit::Campaign(Box::new(campaign))));
        all.extend(actions);
        all
    }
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
        ui.colored_label(look::BAD, problem.message.split(';').next().unwrap_or(""));
    }
}
