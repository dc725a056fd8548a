//! The cards over the board (the level's name, the pause, the end), and the items that scripts fill panels with.

use crate::app::commands::Command;
use crate::app::{App, keys, look};
use crate::script::output::Item;
use crate::sim::progress::After;
use crate::store::Score;
use crate::world::Outcome;
use egui::{Align, Align2, Layout, Rect, RichText, Ui, vec2};
use std::time::Duration;

/// The last moment of a run stays in plain sight this long before its card comes.
const LAST_LOOK: Duration = Duration::from_millis(600);

fn tinted(text: RichText, colour: Option<crate::content::picture::Colour>, ui: &Ui) -> RichText {
    // Themes choose their colours for a dark ground.
    let darkened = |colour: egui::Color32| {
        if ui.visuals().dark_mode { colour } else { colour.lerp_to_gamma(egui::Color32::BLACK, 0.45) }
    };
    colour.map_or(text.clone().strong(), |colour| text.color(darkened(look::colour(colour))))
}

fn bar(ui: &mut Ui, fraction: f64, colour: Option<crate::content::picture::Colour>, width: f32) {
    ui.add(
        egui::ProgressBar::new(fraction as f32)
            .desired_width(width)
            .desired_height(6.0)
            .fill(colour.map_or(look::ACCENT, look::colour)),
    );
}

pub fn hud_items(app: &mut App, ui: &mut Ui, list: &[Item]) {
    let roomy = ui.available_width() > 150.0 * list.len() as f32;
    for item in list {
        match item {
            Item::Value { label, value, icon, colour, bar: fraction } => {
                icon.iter().for_each(|icon| drop(app.atlas.icon(ui, icon, 32.0).on_hover_text(label)));
                if (roomy || icon.is_none()) && !label.is_empty() {
                    ui.weak(label);
                }
                let size = if value.len() > 14 { 15.0 } else { 19.0 };
                ui.add(egui::Label::new(tinted(RichText::new(value).size(size), *colour, ui)).truncate());
                fraction.iter().filter(|_| roomy).for_each(|fraction| bar(ui, *fraction, *colour, 56.0));
            }
            Item::Note(text) => drop(ui.add(egui::Label::new(text).truncate())),
            other => items(app, ui, std::slice::from_ref(other)),
        }
        ui.add_space(if roomy { 14.0 } else { 4.0 });
    }
}

/// Shows items one under the other.
pub fn items(app: &mut App, ui: &mut Ui, list: &[Item]) {
    for item in list {
        match item {
            Item::Value { label, value, icon, colour, bar: fraction } => {
                ui.horizontal(|ui| {
                    icon.iter().for_each(|icon| drop(app.atlas.icon(ui, icon, 20.0)));
                    ui.label(label);
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        ui.add(egui::Label::new(tinted(RichText::new(value), *colour, ui)).truncate())
                    });
                });
                fraction.iter().for_each(|fraction| bar(ui, *fraction, *colour, ui.available_width()));
            }
            Item::Heading(text, colour) => {
                ui.add_space(5.0);
                ui.label(tinted(RichText::new(text).size(17.0), *colour, ui));
            }
            Item::Note(text) => drop(ui.label(text)),
            Item::Button { label, command } => {
                let theme = app.workspace.good.as_ref().map(|good| good.theme());
                let key = theme.and_then(|theme| {
                    keys::bound(&app.store.preferences, theme, command, theme.commands.get(command)?, 1)
                        .first()
                        .cloned()
                });
                if ui.add(egui::Button::new(label).shortcut_text(key.unwrap_or_default())).clicked() {
                    app.theme_command(command);
                }
            }
            Item::Toggle(index) => {
                let Some((field, mut on)) = app.workspace.good.as_ref().and_then(|good| {
                    Some((good.theme().settings.get(*index)?.clone(), good.level.settings[*index].is_on()))
                }) else {
                    continue;
                };
                if ui.checkbox(&mut on, &field.label).on_hover_text(&field.help).changed() {
                    app.workspace.overrides.retain(|entry| !entry.starts_with(&format!("{}=", field.name)));
                    app.workspace.overrides.push(format!("{}={on}", field.name));
                    app.workspace.reload();
                }
            }
        }
    }
}

/// The points, or in a game without points the ticks that it took.
pub fn score_text(score: &Score) -> String {
    if score.points == 0 { format!("{} ticks", score.ticks) } else { score.points.to_string() }
}

pub fn score_table(ui: &mut Ui, title: &str, scores: &[Score]) {
    look::section(ui, title);
    if scores.is_empty() {
        ui.weak("No scores yet.");
    }
    for (place, score) in scores.iter().enumerate() {
        ui.horizontal(|ui| {
            ui.label(format!("{}.  {}", place + 1, score.name));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.strong(score_text(score)));
        });
    }
}

impl App {
    pub(super) fn cards(&mut self, ui: &Ui, rect: Rect) {
        let Some(frame) =
            self.workspace.frame.as_ref().filter(|_| self.dialog.is_none() && self.workspace.stalled.is_none())
        else {
            return;
        };
        let ended = self.play.ending.as_ref().map(|ending| ending.since.elapsed());
        let (show, at_foot): (fn(&mut Self, &mut Ui), bool) = match ended {
            Some(since) if since < LAST_LOOK => return ui.ctx().request_repaint_after(LAST_LOOK - since),
            _ if self.timeline.asking => return,
            None if self.play.paused && (self.workshop || !self.play.menu) => return,
            Some(_) => (Self::end_card, self.workshop),
            None if self.play.paused => (Self::pause_card, false),
            None if self.play.intro.is_some() => {
                (Self::intro_card, !frame.setup.rules.uses_pointer() || !frame.turn_based)
            }
            None => return,
        };
        let (pivot, pos) = if at_foot {
            (Align2::CENTER_BOTTOM, rect.center_bottom() - vec2(0.0, if self.workshop { 6.0 } else { 18.0 }))
        } else {
            (Align2::CENTER_CENTER, rect.center())
        };
        egui::Area::new(egui::Id::unique(("card", ended.is_some(), self.play.paused)))
            .pivot(pivot)
            .fixed_pos(pos)
            .constrain_to(rect)
            .show(ui.ctx(), |ui| {
                look::card(ui).inner_margin(if self.workshop { 10 } else { 18 }).show(ui, |ui| {
                    ui.set_width((rect.width() - 60.0).clamp(120.0, 380.0));
                    egui::ScrollArea::vertical()
                        .max_height(rect.height() - 70.0)
                        .min_scrolled_height(rect.height() - 70.0)
                        .show(ui, |ui| show(self, ui));
                });
            });
    }

    fn intro_card(&mut self, ui: &mut Ui) {
        let Some(frame) = &self.workspace.frame else { return };
        let (level, card, turn_based) = (frame.setup.level.clone(), frame.screen.card.clone(), frame.turn_based);
        ui.heading(RichText::new(&level.name).strong());
        if !level.description.is_empty() {
            ui.label(&level.description);
        }
        items(self, ui, &card);
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            if turn_based && look::main_button(ui, "Start").clicked() {
                self.carry_on();
            }
            if self.store.has_saved_game(&self.workspace.key_of(level.path())) {
                self.command_button(ui, Command::ResumeGame, "Resume the saved game");
            }
            ui.weak(if turn_based { "F1 shows the keys." } else { "Move to start. F1 shows the keys." });
        });
    }

    fn pause_card(&mut self, ui: &mut Ui) {
        ui.heading(RichText::new("Paused").strong());
        ui.vertical_centered_justified(|ui| {
            ui.spacing_mut().button_padding.y = 6.0;
            if look::main_button(ui, "Go on").clicked() {
                self.carry_on();
            }
            for command in [
                Command::Restart,
                Command::SaveGame,
                Command::Help,
                Command::Controls,
                Command::Scores,
                Command::Library,
            ] {
                self.command_button(ui, command, command.about().label);
            }
        });
        look::section(ui, "Theme");
        ui.horizontal_wrapped(|ui| self.theme_menu(ui));
    }

    fn end_card(&mut self, ui: &mut Ui) {
        let (Some(frame), Some(ending)) = (&self.workspace.frame, &self.play.ending) else { return };
        let (won, after, reason, card) =
            (frame.world.outcome == Outcome::Won, ending.after, frame.world.reason.clone(), frame.screen.card.clone());
        // A game of orders has sides, so its own summary says who won.
        let is_match = frame.turn_based && frame.setup.rules.uses_pointer();
        let (title, button) = match after {
            Some(After::NextLevel) if is_match => ("The game is over", "Next scenario"),
            Some(After::Completed) => ("You have won the game!", "Back to the library"),
            Some(After::GameOver) => ("Game over", "Back to the library"),
            Some(After::NextLevel) => (if won { "Level won!" } else { "On to the next level" }, "Next level"),
            _ if won => ("Level won!", "Play again"),
            _ => ("Level lost", "Try again"),
        };
        // In the workshop the board is small, and matters more than the card.
        let (brief, title) =
            (self.workshop, RichText::new(title).color(if won { look::good_text(ui) } else { look::BAD }));
        if brief {
            ui.horizontal_wrapped(|ui| [ui.label(title), ui.label(reason.as_str())]);
        } else {
            ui.heading(title);
            (!reason.is_empty()).then(|| ui.label(reason.as_str()));
        }
        let record = ending.entries.last().map(|(table, score)| (table.clone(), score.clone()));
        items(self, ui, if brief && !is_match { &[] } else { &card });
        if let Some(lives) = self.play.progress.lives.filter(|_| after == Some(After::TryAgain)) {
            ui.label(if lives == 1 { "One life left.".into() } else { format!("{lives} lives left.") });
        }
        let mut entered = false;
        if let Some((table, score)) = record {
            let scores = self.store.scores.table(&table);
            if !scores.is_empty() {
                score_table(ui, "High scores", &scores[..scores.len().min(3)]);
            }
            ui.horizontal(|ui| {
                ui.label(format!(
                    "{} takes place {}. Your name:",
                    score_text(&score),
                    self.store.scores.rank(&table, &score).unwrap_or(0) + 1
                ));
                let name = ui.add(egui::TextEdit::singleline(&mut self.store.preferences.player_name).char_limit(20));
                entered = name.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
                if !entered {
                    crate::app::dialogs::focus_selected(ui, &name);
                }
            });
        }
        ui.add_space(if brief { 0.0 } else { 6.0 });
        if after.is_some() && self.play.edited {
            ui.weak("A game that was rewound or edited sets no high score.");
        }
        ui.horizontal_wrapped(|ui| {
            if look::main_button(ui, button).on_hover_text("Enter").clicked() || entered {
                self.carry_on();
            }
            match after {
                None => self.command_button(ui, Command::Switch, "Edit"),
                Some(After::TryAgain) => self.command_button(ui, Command::Leave, "Library"),
                Some(_) => self.command_button(ui, Command::Restart, "Play again"),
            }
            if !won {
                self.command_button(ui, Command::WhyEnd, "What killed me?");
            } else if self.workshop {
                self.command_button(ui, Command::StoreSolution, "Store as the solution");
            }
        });
        if !won && !brief {
            ui.weak("Hold Backspace to rewind.");
        }
    }
}
