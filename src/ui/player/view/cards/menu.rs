//! The rows of a card, which the arrow keys and a gamepad go through.

use crate::engine::script::output::Item;
use crate::ui::common::commands::Command;
use crate::ui::common::look;
use crate::ui::player::action::Actions;
use crate::ui::player::context::Context;
use crate::ui::player::items;
use egui::{Key, Response, Stroke, StrokeKind, Ui};

/// Which row of the card is chosen. Rows are counted as they are drawn, so a key takes effect in the next drawing.
#[derive(Default)]
pub struct CardMenu {
    card: Option<egui::Id>,
    /// `None` is the main button.
    chosen: Option<usize>,
    /// `None` on a card that has no such button.
    main: Option<usize>,
    rows: usize,
    /// What the chosen row has yet to do: -1 for left, 1 for right, 0 to be pressed.
    step: Option<isize>,
    has_moved: bool,
    /// Of the card, as it was last drawn.
    pub(super) height: f32,
    /// The card may have to scroll, so its main button is drawn under the rest, where it stays in view.
    pins_main: bool,
    pinned: Option<String>,
}

impl CardMenu {
    pub(super) fn begin(&mut self, card: egui::Id, pins_main: bool) {
        if self.card != Some(card) {
            *self = Self { card: Some(card), height: self.height, ..Self::default() };
        }
        self.rows = 0;
        self.main = None;
        self.pins_main = pins_main;
    }

    /// False if the key means nothing to it. Enter on the main button is the game's own business.
    pub fn key(&mut self, key: Key) -> bool {
        let present = self.chosen.or(self.main);
        match key {
            _ if self.rows == 0 => return false,
            Key::ArrowUp => self.chosen = Some((present.unwrap_or(0) + self.rows - 1) % self.rows),
            Key::ArrowDown => self.chosen = Some(present.map_or(0, |present| (present + 1) % self.rows)),
            _ if present == self.main => return false,
            Key::ArrowLeft => self.step = Some(-1),
            Key::ArrowRight => self.step = Some(1),
            Key::Enter | Key::Space => self.step = Some(0),
            _ => return false,
        }
        self.has_moved = true;
        true
    }

    /// Counts a row, and marks it if it is the chosen one. Gives what it is to do.
    fn row(&mut self, ui: &Ui, response: &Response) -> Option<isize> {
        self.rows += 1;
        if self.chosen != Some(self.rows - 1) {
            return None;
        }
        ui.painter().rect_stroke(
            response.rect.expand2([4.0, 2.0].into()),
            5.0,
            Stroke::new(2.0, ui.visuals().strong_text_color()),
            StrokeKind::Inside,
        );
        if std::mem::take(&mut self.has_moved) {
            response.scroll_to_me(None);
        }
        self.step.take()
    }

    pub fn pressed(&mut self, ui: &Ui, response: &Response) -> bool {
        self.row(ui, response) == Some(0) || response.clicked()
    }

    pub fn main_button(&mut self, ui: &mut Ui, label: &str) -> bool {
        self.main = Some(self.rows);
        if self.pins_main {
            self.rows += 1;
            self.pinned = Some(label.into());
            return false;
        }
        let response = look::main_button(ui, label).on_hover_text("Enter");
        self.pressed(ui, &response)
    }

    /// True if it is clicked.
    pub(super) fn pinned_button(&mut self, ui: &mut Ui) -> bool {
        let button = |label: String| ui.vertical_centered_justified(|ui| look::main_button(ui, &label)).inner;
        self.pinned.take().map(button).is_some_and(|response| response.clicked())
    }

    /// A command that cannot be given now has no button.
    pub fn command(&mut self, ui: &mut Ui, cx: Context<'_>, command: Command, label: &str) -> Option<Command> {
        let response = cx.offer.can(command).then(|| ui.button(label))?;
        let keys = command.keys(ui.ctx());
        let response = if keys.is_empty() { response } else { response.on_hover_text(keys) };
        self.pressed(ui, &response).then_some(command)
    }

    /// A script's items, with a row for each that can be changed.
    pub fn items(&mut self, ui: &mut Ui, cx: Context<'_>, items: &[Item]) -> Actions {
        let mut actions = Actions::none();
        for item in items {
            let shown = ui.scope(|ui| items::column(ui, cx, std::slice::from_ref(item)));
            actions.extend(shown.inner);
            if matches!(item, Item::Choice(_) | Item::Toggle(_) | Item::Button { .. }) {
                actions.extend(self.row(ui, &shown.response).and_then(|step| items::stepped(cx.play, item, step)));
            }
        }
        actions
    }
}

/// Lays out a card's buttons: one under the other, or side by side on the workshop's small card.
pub fn buttons(ui: &mut Ui, cx: Context<'_>, add: impl FnOnce(&mut Ui)) {
    if cx.play.in_workshop() {
        ui.horizontal_wrapped(add);
    } else {
        ui.add_space(6.0);
        ui.vertical_centered_justified(|ui| {
            ui.spacing_mut().button_padding.y = if cx.is_touched { 9.0 } else { 5.0 };
            add(ui);
        });
    }
}
