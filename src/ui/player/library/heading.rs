//! What stands above a game's levels: its name and words, its buttons, and the games that can be continued.

use super::games::pack_buttons;
use super::{LibraryScreen, front};
use crate::engine::content::campaign::Campaign;
use crate::engine::content::text::counted;
use crate::play::Request;
use crate::ui::common::look;
use crate::ui::player::action::{Actions, Question};
use crate::ui::player::context::Context;
use egui::{Align, FontId, Layout, RichText, Ui};

impl LibraryScreen {
    pub(super) fn heading(
        &mut self,
        ui: &mut Ui,
        cx: Context<'_>,
        campaign: &Campaign,
        below_name: impl FnOnce(&mut Ui),
    ) -> Actions {
        let mut actions = Actions::none();
        ui.horizontal(|ui| {
            ui.label(RichText::new(&self.games[self.game].name).size(28.0).strong());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                actions.extend(self.game_buttons(ui, cx, campaign))
            });
        });
        if !campaign.author.is_empty() {
            ui.weak(format!("by {}", campaign.author));
        }
        if !campaign.description.is_empty() {
            description(ui, &campaign.description);
        }
        let project = cx.play.files().project_around(&campaign.folder);
        if let Some(manifest) = cx.play.library().packs().get(&project) {
            ui.horizontal_wrapped(|ui| {
                let by = if manifest.author.is_empty() { String::new() } else { format!(", by {}", manifest.author) };
                ui.label(format!("From the pack {}{by}. {}", manifest.title, manifest.description));
                actions.extend(pack_buttons(ui, cx, &project));
            });
        }
        below_name(ui);
        self.difficulties(ui, campaign);
        actions.extend(self.kept_games(ui, cx, campaign));
        let editing = if cx.has_workshop() { " Right-click to edit." } else { "" };
        ui.weak(format!("Click a level to play it, or choose with the arrow keys and Enter.{editing}"));
        actions
    }

    /// For a game that is by itself, whose title stands above. Several campaigns get a tab each.
    pub(super) fn heading_alone(&mut self, ui: &mut Ui, cx: Context<'_>, campaign: &Campaign) -> Actions {
        let about_all = cx.manifest().map_or("", |manifest| &manifest.description);
        if !about_all.is_empty() {
            description(ui, about_all);
        }
        if self.games.len() > 1 {
            if let Some(index) = front::tabs(ui, &self.games, self.game) {
                self.choose_game(index);
            }
            if !campaign.description.is_empty() {
                description(ui, &campaign.description);
            }
        }
        ui.add_space(4.0);
        let mut actions = self.kept_games(ui, cx, campaign);
        ui.horizontal_wrapped(|ui| actions.extend(self.game_buttons(ui, cx, campaign)));
        self.difficulties(ui, campaign);
        ui.add_space(6.0);
        actions
    }

    fn game_buttons(&self, ui: &mut Ui, cx: Context<'_>, campaign: &Campaign) -> Actions {
        let mut actions = Actions::none();
        if ui.button("High scores").on_hover_text("H").clicked() {
            actions.push(Question::Scores(campaign.folder.clone()));
        }
        // A stage has several levels when they are for different numbers of players.
        let has_versions = campaign.stages.iter().any(|stage| stage.scenarios.len() > 1);
        let is_for_two = (has_versions || self.thumbnails.has_seen_one_for_two(&campaign.folder)) && !cx.is_touched;
        let mut parties = [(1, "One player"), (2, "Two players")];
        if ui.layout().prefer_right_to_left() {
            parties.reverse();
        }
        for (size, label) in parties {
            if is_for_two && ui.selectable_label(cx.play.seats().party() == size, label).clicked() {
                actions.push(Request::SetParty(size));
            }
        }
        actions
    }

    fn kept_games(&self, ui: &mut Ui, cx: Context<'_>, campaign: &Campaign) -> Actions {
        let mut actions = Actions::none();
        for (index, kept) in cx.play.kept_games(&campaign.folder).iter().enumerate() {
            ui.horizontal_wrapped(|ui| {
                let button = if index == 0 && self.is_on_continue(cx.play) {
                    look::main_button(ui, "Continue")
                } else {
                    ui.button("Continue")
                };
                actions.extend(button.clicked().then(|| Request::Continue(campaign.folder.clone(), kept.seed)));
                let lives = kept
                    .progress
                    .lives
                    .map(|lives| if lives == 1 { "one life".into() } else { format!("{lives} lives") });
                let total = (kept.progress.score > 0).then(|| counted(kept.progress.score as usize, "point"));
                ui.label([kept.level.clone()].into_iter().chain(lives).chain(total).collect::<Vec<_>>().join(" · "));
            });
        }
        actions
    }

    /// For a game that has several.
    fn difficulties(&mut self, ui: &mut Ui, campaign: &Campaign) {
        if campaign.difficulties() > 1 {
            ui.horizontal(|ui| {
                ui.label("Difficulty");
                for difficulty in 1..=campaign.difficulties() {
                    let button = ui.selectable_label(self.difficulty() == difficulty, format!(" {difficulty} "));
                    if button.accessible_name(format!("Difficulty {difficulty}")).clicked() {
                        self.harder_by = difficulty - 1;
                    }
                }
            });
        }
    }
}

/// A file's own description may run to pages, so the rest of it shows under the pointer.
fn description(ui: &mut Ui, text: &str) {
    // Prose was wrapped for another width, but a note such as `Author: X` needs setting apart.
    let mut flowing = String::new();
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let is_note = line.split(' ').next().is_some_and(|word| word.ends_with(':'));
        if !flowing.is_empty() {
            flowing += if is_note { "  ·  " } else { " " };
        }
        flowing += line;
    }
    let mut job = egui::text::LayoutJob::simple(
        flowing,
        FontId::proportional(14.0),
        ui.visuals().text_color(),
        ui.available_width(),
    );
    job.wrap.max_rows = 3;
    let galley = ui.painter().layout_job(job);
    ui.label(galley);
}
