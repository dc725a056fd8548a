//! What each of the player's dialogs is.

use crate::ui::common::dialog;
use crate::ui::common::dialog::Manner;
use crate::ui::player::action::{Action, Actions};
use crate::ui::player::context::Context;
use egui::Ui;

/// A panel that has the window to itself until it returns `Action::CloseDialog` or is dismissed.
pub trait Dialog {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions;

    fn manner(&self) -> Manner {
        Manner::Plain
    }

    /// egui remembers a dialog's size under this.
    fn name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
}

pub fn close_button(ui: &mut Ui) -> Actions {
    Actions::all(dialog::choice(ui, &["Close"]).map(|_| Action::CloseDialog))
}
