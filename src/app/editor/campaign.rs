//! The campaign editor: the order of a folder's levels, their start points, the lives, and the gaps.

use crate::app::actions::Departure;
use crate::app::{App, look};
use crate::content::campaign::{self, Campaign, Stage};
use crate::content::files;
use crate::problem::{At, Problem, Problems};
use crate::sim::Setup;
use crate::workspace::check::Checker;
use egui::{DragValue, Ui};

impl App {
    /// The campaign with its problems and the levels that it leaves out. Read again only when files change.
    fn checked_campaign(&mut self, ui: &Ui, draft: &Setup) -> Option<(Campaign, Vec<Problem>, Vec<String>)> {
        let (id, workspace) = (egui::Id::unique("campaign"), &mut self.workspace);
        let version = (draft.level.path().to_path_buf(), workspace.documents.revision, workspace.disk_changes);
        let kept = ui
            .data(|data| data.get_temp::<((std::path::PathBuf, u64, u64), (Campaign, Vec<Problem>, Vec<String>))>(id));
        if let Some((_, checked)) = kept.filter(|(own, _)| *own == version || self.editor.drag.is_some()) {
            return Some(checked);
        }
        let (campaign, problems) = (workspace.campaign()?, Problems::default());
        let mut checker = Checker { files: &workspace.documents.files, loader: std::mem::take(&mut workspace.loader) };
        checker.campaign(&campaign.folder, &problems);
        workspace.loader = checker.loader;
        let mut left_out = campaign::scenarios_in(workspace.files(), &campaign.folder);
        left_out.retain(|name| campaign.stage_named(name).is_none());
        let checked = (campaign, problems.into_vec(), left_out);
        ui.data_mut(|data| data.insert_temp(id, (version, checked.clone())));
        Some(checked)
    }

    pub(super) fn campaign_panel(&mut self, ui: &mut Ui, draft: &Setup) {
        let Some((mut campaign, problems, left_out)) = self.checked_campaign(ui, draft) else { return };
        if self.workspace.is_read_only(draft.level.path()) {
            ui.weak("This campaign is read-only. Edit a level, and its copy starts a campaign of your own.");
            ui.disable();
        }
        let mut changed = false;
        ui.horizontal_wrapped(|ui| {
            changed |= ui.add(egui::TextEdit::singleline(&mut campaign.name).desired_width(150.0)).changed();
            changed |= ui
                .add(DragValue::new(&mut campaign.lives).range(0..=99).suffix(" lives"))
                .on_hover_text("0 for as many tries as it takes")
                .changed();
            let last =
                campaign.stages.iter().flat_map(|stage| &stage.scenarios).last().map_or("level-1", String::as_str);
            let next = self.workspace.free_path(&campaign.folder, last);
            if ui.button(format!("Add a new level, {}", files::stem(&next))).clicked() {
                let text =
                    crate::edit::scenario_text::blank(draft.theme(), &crate::content::text::title(&files::stem(&next)));
                campaign.stages.push(Stage::new(files::stem(&next), At::default()));
                self.workspace.edit_campaign("Campaign", &campaign);
                self.workspace.create_level(&next, &text);
                self.begin_campaign(&next, true);
            }
        });
        let (mut swap, mut join, mut remove, count) = (None, None, None, campaign.stages.len());
        for index in 0..count {
            ui.horizontal_wrapped(|ui| {
                let small = |ui: &mut Ui, enabled: bool, label: &str, tip: &str| {
                    ui.add_enabled(enabled, egui::Button::new(label).small()).on_hover_text(tip).clicked()
                };
                swap = small(ui, index > 0, "Up", "Play it earlier").then_some(index).or(swap);
                swap = small(ui, index + 1 < count, "Down", "Play it later").then_some(index + 1).or(swap);
                if draft.theme().party.is_some() {
                    join = small(
                        ui,
                        index > 0,
                        "Join",
                        "Share the position above, as the level for another number of players",
                    )
                    .then_some(index)
                    .or(join);
                }
                remove =
                    small(ui, true, "×", "Take it out of the campaign; its file stays").then_some(index).or(remove);
                changed |= ui
                    .checkbox(&mut campaign.stages[index].start, "Start")
                    .on_hover_text("A game can begin here")
                    .changed();
                ui.label(format!("{}.", index + 1));
                for name in &campaign.stages[index].scenarios {
                    if ui.selectable_label(campaign.path_of(name) == draft.level.path(), name).clicked() {
                        self.leave_for(Departure::Open(campaign.path_of(name)));
                    }
                }
                let at = campaign.stages[index].at.error("");
                let own = problems.iter().filter(|problem| {
                    (problem.line, problem.column) == (at.line, at.column) && problem.marked_line().is_some()
                });
                own.for_each(|problem| {
                    drop(ui.colored_label(look::BAD, problem.message.split(';').next().unwrap_or("")))
                });
            });
        }
        swap.into_iter().for_each(|index| campaign.stages.swap(index - 1, index));
        if let Some(index) = join.or(remove) {
            let stage = campaign.stages.remove(index);
            join.into_iter().for_each(|index| campaign.stages[index - 1].scenarios.extend(stage.scenarios.clone()));
        }
        for name in left_out.into_iter().filter(|name| ui.button(format!("Add {name}")).clicked()) {
            campaign.stages.push(Stage::new(name, At::default()));
            changed = true;
        }
        if changed || swap.or(join).or(remove).is_some() {
            self.workspace.edit_campaign("Campaign", &campaign);
        }
    }
}
