//! Finding a command by typing part of its name.

use super::shape::Dialog;
use crate::ui::common::commands::About;
use crate::ui::common::dialog;
use crate::ui::common::key_press::KeyPress;
use crate::ui::player::action::{Action, Actions};
use crate::ui::player::context::Context;
use egui::{Button, Key, TextEdit, Ui};

const MOST_LISTED: usize = 12;

/// A search field over the commands that are on offer.
#[derive(Default)]
pub struct CommandPalette {
    query: String,
    chosen: usize,
}

impl Dialog for CommandPalette {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        ui.add(TextEdit::singleline(&mut self.query).hint_text("Type part of a command").desired_width(f32::INFINITY))
            .request_focus();
        let query = self.query.to_lowercase();
        let fits = |about: &&About| {
            let label = format!("{} {}", about.menu, about.label).to_lowercase();
            query.split_whitespace().all(|word| label.contains(word))
        };
        let enabled = cx.offer.iter().filter(|(_, standing)| standing.enabled).map(|(about, _)| about);
        let found: Vec<&About> = enabled.filter(fits).take(MOST_LISTED).collect();
        match KeyPress::first(ui).map(|press| press.typed) {
            Some(Key::ArrowDown) => self.chosen += 1,
            Some(Key::ArrowUp) => self.chosen = self.chosen.saturating_sub(1),
            _ => {}
        }
        self.chosen = self.chosen.min(found.len().saturating_sub(1));
        let mut picked = found.get(self.chosen).filter(|_| dialog::enter_pressed(ui));
        for (index, about) in found.iter().enumerate() {
            let button = Button::selectable(index == self.chosen, format!("{}: {}", about.menu, about.label));
            if ui.add_sized([ui.available_width(), 24.0], button.shortcut_text(about.command.keys(ui.ctx()))).clicked()
            {
                picked = Some(about);
            }
        }
        picked.map_or(Actions::none(), |about| Actions::one(Action::CloseDialog).then(about.command))
    }
}
