//! Changing a game's keys.

use super::shape::Dialog;
use crate::engine::content::theme::Theme;
use crate::engine::run::Setup;
use crate::play::records::Preferences;
use crate::ui::common::dialog::Manner;
use crate::ui::common::key_press::KeyPress;
use crate::ui::common::look;
use crate::ui::player::action::{Action, Actions};
use crate::ui::player::bindings;
use crate::ui::player::context::Context;
use egui::{Button, Key, ScrollArea, Ui, vec2};

/// Lists a game's actions, and takes a new key for any of them.
#[derive(Default)]
pub struct KeyChooser {
    /// The binding that waits for a key.
    waiting: Option<String>,
}

impl KeyChooser {
    fn rows(&mut self, ui: &mut Ui, preferences: &Preferences, theme: &Theme) {
        for (name, action) in bindings::bindable(theme) {
            ui.label(&action.label);
            for player in 1..=theme.players {
                let binding = bindings::id(theme, player, name);
                let is_waiting = self.waiting.as_ref() == Some(&binding);
                let text = if is_waiting {
                    "Press a key…".into()
                } else {
                    bindings::keys_text(preferences, theme, name, action, player)
                };
                let button = Button::new(text).selected(is_waiting).min_size(vec2(110.0, 0.0));
                if ui.add(button).on_hover_text(format!("Player {player}")).clicked() {
                    self.waiting = Some(binding);
                }
            }
            ui.weak(action.pad.iter().map(|button| format!("Pad {button} ")).collect::<String>());
            ui.end_row();
        }
    }
}

impl Dialog for KeyChooser {
    fn manner(&self) -> Manner {
        if self.waiting.is_some() { Manner::MustAnswer } else { Manner::Plain }
    }

    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let Some(theme) = cx.play.draft().map(Setup::theme) else { return Actions::one(Action::CloseDialog) };
        let mut actions = Actions::none();
        if let Some(press) = KeyPress::first(ui)
            && let Some(binding) = self.waiting.take()
            && press.typed != Key::Escape
        {
            actions.push(cx.preferring(|preferences| bindings::rebind(preferences, theme, binding, press)));
        }
        ui.heading("Change the keys");
        ui.label("Click a key, then press the one that you want instead.");
        ScrollArea::vertical()
            .max_height((ui.ctx().content_rect().height() - 170.0).min(360.0))
            .auto_shrink([false, true])
            .show(ui, |ui| {
                egui::Grid::new("controls").striped(true).show(ui, |ui| self.rows(ui, cx.play.preferences(), theme));
            });
        ui.horizontal(|ui| {
            if look::main_button(ui, "Close").clicked() {
                actions.push(Action::CloseDialog);
            }
            if ui.button("Back to the usual keys").clicked() {
                actions.push(cx.preferring(|preferences| bindings::reset(preferences, theme)));
            }
        });
        actions
    }
}
