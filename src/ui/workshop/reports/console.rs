//! What scripts have printed.

use crate::ui::workshop::action::Actions;
use crate::ui::workshop::context::Context;
use egui::Ui;

/// The Console tab.
#[derive(Default)]
pub struct ConsolePanel;

impl ConsolePanel {
    pub fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let lines = cx.player.effects.console();
        if lines.is_empty() {
            ui.weak("What scripts print appears here, newest first, with the tick and the object.");
        }
        for line in lines.iter().rev() {
            ui.monospace(line);
        }
        Actions::none()
    }
}
