//! Answering with a button.

use crate::ui::common::dialog::Manner;
use crate::ui::common::{dialog, look};
use crate::ui::workshop::action::Confirmation;
use crate::ui::workshop::action::{Action, Actions};
use crate::ui::workshop::context::{Context, Dialog};
use egui::{ScrollArea, Ui};

/// A main button and Cancel. Either closes the dialog, but the main one only if `accept` gives what to do.
pub fn or_cancel(ui: &mut Ui, label: &str, accept: impl FnOnce() -> Option<Actions>) -> Actions {
    match dialog::choice(ui, &[label, "Cancel"]) {
        Some(0) => accept().map_or(Actions::none(), closing),
        Some(_) => Actions::one(Action::CLOSE_DIALOG),
        None => Actions::none(),
    }
}

/// The dialog closes first, since the actions may open another.
pub fn closing(actions: Actions) -> Actions {
    Actions::all([Action::CLOSE_DIALOG].into_iter().chain(actions))
}

impl Dialog for Confirmation {
    fn manner(&self) -> Manner {
        Manner::Plain
    }

    fn name(&self) -> &str {
        &self.heading
    }

    fn show(&mut self, ui: &mut Ui, _cx: Context<'_>) -> Actions {
        ui.heading(look::quoted(&self.heading));
        for paragraph in &self.paragraphs {
            let paragraph = &crate::ui::common::look::with_own_keys(paragraph);
            ui.label(look::quoted(paragraph));
        }
        if !self.details.is_empty() {
            ScrollArea::vertical().max_height(240.0).show(ui, |ui| {
                for line in &self.details {
                    ui.weak(line);
                }
            });
        }
        let labels: Vec<&str> = self.choices.iter().map(|(label, _)| *label).collect();
        let Some(chosen) = dialog::choice(ui, &labels) else { return Actions::none() };
        closing(std::mem::replace(&mut self.choices[chosen].1, Actions::none()))
    }
}
