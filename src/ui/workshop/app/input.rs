//! Gives the editors their keys and pastes, and the rest to the player's keyboard.

use super::App;
use crate::ui::common::key_press::KeyPress;
use crate::ui::common::key_press::arrow_step;
use crate::ui::player::keyboard;
use crate::ui::player::keyboard::Focus;
use crate::ui::workshop::action::{Action, Actions};
use egui::Event;
use egui::Key;

impl App {
    /// Each event is carried out before the next is looked at, since a key may change what the next one means.
    pub(super) fn hear_input(&mut self) {
        let focus = Focus::take(&self.ctx, self.play(), self.dialog.is_some());
        for event in keyboard::events(&self.ctx) {
            let focus = focus.after(self.dialog.is_some());
            let taken = if focus == Focus::Screen { self.offer_to_editors(&event) } else { None };
            let actions = taken.unwrap_or_else(|| {
                let offer = self.offer();
                Actions::all(self.keyboard.hear(&event, focus, self.workspace.play(), &offer))
            });
            self.apply(actions);
        }
        for press in self.shared.pad_presses() {
            self.apply(Actions::all(keyboard::hear_pad(press, focus.after(self.dialog.is_some()), self.play())));
        }
    }

    /// `None` when neither the level editor nor the bitmap editor has a use for the event.
    fn offer_to_editors(&mut self, event: &Event) -> Option<Actions> {
        match event {
            _ if !self.play().in_workshop() || self.project.page.is_some() => None,
            &Event::Key { key, physical_key, modifiers, pressed: true, .. } => {
                self.editor_key(KeyPress::new(key, physical_key, modifiers))
            }
            Event::PasteImage(image) if self.is_drawing() => Some(self.picture_tools()?.paste(Some(image))),
            Event::PasteImage(_) => Some(Actions::one(Action::notify("A picture goes in the studio's Picture tab."))),
            Event::Paste(_) if self.is_drawing() => Some(self.picture_tools()?.paste(None)),
            Event::Paste(text) => Some(self.tools()?.paste(text)),
            _ => None,
        }
    }

    fn editor_key(&mut self, press: KeyPress) -> Option<Actions> {
        let works_controls = matches!(press.typed, Key::Enter | Key::Space) || arrow_step(press.typed).is_some();
        if works_controls && self.ctx.memory(|memory| memory.focused().is_some()) {
            return None;
        }
        match self.level_has_keys() {
            _ if press.typed == Key::Escape && self.dock.maximised().is_some() => {
                Some(Actions::one(Action::Maximise(None)))
            }
            true if self.play().is_editing() => self.tools()?.key(press),
            false if self.is_drawing() => self.picture_tools()?.key(press.typed, press.modifiers),
            _ => None,
        }
    }

    /// In the studio, the level shares the window with other editors, and has the keys only under the pointer.
    pub(super) fn level_has_keys(&self) -> bool {
        let pointer = self.ctx.input(|input| input.pointer.hover_pos());
        !self.studio.open || self.view().zip(pointer).is_some_and(|(view, pointer)| view.rect.contains(pointer))
    }

    /// In a test, a key that nothing else has taken may still place a kind.
    pub(super) fn screen_key(&mut self, press: KeyPress) -> Actions {
        if let Some(actions) = self.screens.key(press, self.workspace.play()) {
            return Actions::all(actions);
        }
        let can_place = self.play().in_workshop() && self.project.page.is_none() && self.level_has_keys();
        self.tools()
            .filter(|_| can_place)
            .and_then(|mut tools| tools.place_by_shortcut(press))
            .unwrap_or(Actions::none())
    }
}
