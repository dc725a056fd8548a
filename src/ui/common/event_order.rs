//! Keeps input in the order that it was given, where one frame would mix it up.
//!
//! Commands are carried out before the text fields see a frame's events, and the clipboard is read between frames. So
//! a shortcut or a click that follows typing, and anything that follows Ctrl+V, waits for the next frame. The
//! Script tab takes its typing before its text field sees the other keys, so typing that follows those waits too.

use super::commands::Command;
use super::key_press::arrow_step;
use egui::Event;
use egui::Key;

/// eframe reads the clipboard a frame after it is asked to, and says nothing when it is empty.
const PASTE_FRAMES: u8 = 3;

/// An egui plugin that holds events back.
#[derive(Default)]
pub struct EventOrder {
    waiting: Vec<Event>,
    /// For how many more frames all input waits for the clipboard's answer.
    paste_frames: u8,
}

impl EventOrder {
    pub fn await_paste(&mut self) {
        self.paste_frames = PASTE_FRAMES;
    }
}

/// Cut, Copy or Paste, if the event is a key for one.
pub fn clipboard_command(event: &Event) -> Option<Command> {
    let Event::Key { key, pressed: true, modifiers, .. } = event else { return None };
    match key {
        Key::Cut => Some(Command::Cut),
        Key::Copy => Some(Command::Copy),
        Key::Paste => Some(Command::Paste),
        Key::X if modifiers.command_only() => Some(Command::Cut),
        Key::C | Key::Insert if modifiers.command_only() => Some(Command::Copy),
        Key::V if modifiers.command_only() => Some(Command::Paste),
        Key::Insert if modifiers.shift_only() => Some(Command::Paste),
        _ => None,
    }
}

fn is_typing(event: &Event) -> bool {
    let is_edit =
        matches!(event, Event::Key { key: Key::Backspace | Key::Delete | Key::Enter | Key::Tab, pressed: true, .. });
    is_edit
        || clipboard_command(event) == Some(Command::Cut)
        || matches!(event, Event::Text(_) | Event::Paste(_) | Event::Ime(_))
}

fn acts_on_what_was_typed(event: &Event) -> bool {
    match event {
        Event::Key { key, pressed: true, modifiers, .. } => {
            modifiers.command || [Key::Tab, Key::F2, Key::F5, Key::F12].contains(key)
        }
        Event::PointerButton { pressed, .. } => *pressed,
        _ => false,
    }
}

fn moves_the_caret(event: &Event) -> bool {
    let moves =
        |key: &Key| arrow_step(*key).is_some() || [Key::End, Key::Delete, Key::PageUp, Key::PageDown].contains(key);
    acts_on_what_was_typed(event)
        || matches!(event, Event::Key { key, pressed: true, .. } if moves(key))
        || matches!(event, Event::Paste(_) | Event::Ime(_))
}

/// How many of the events belong in one frame.
fn first_batch(events: &[Event], is_in_text: bool) -> usize {
    let mut has_typed = false;
    let mut has_moved = false;
    for (index, event) in events.iter().enumerate() {
        let is_home = matches!(event, Event::Key { key: Key::Home, pressed: true, .. });
        if (has_typed && acts_on_what_was_typed(event)) || (has_moved && (is_typing(event) || is_home)) {
            return index;
        }
        if clipboard_command(event) == Some(Command::Paste) {
            return index + 1;
        }
        has_typed |= is_typing(event);
        has_moved |= is_in_text && moves_the_caret(event);
    }
    events.len()
}

impl egui::Plugin for EventOrder {
    fn debug_name(&self) -> &'static str {
        "event order"
    }

    fn input_hook(&mut self, ctx: &egui::Context, input: &mut egui::RawInput) {
        let is_pasted = |event: &&Event| matches!(event, Event::Paste(_) | Event::PasteImage(_));
        let answers = input.events.iter().take_while(is_pasted).count();
        self.paste_frames = if answers > 0 { 0 } else { self.paste_frames.saturating_sub(1) };
        if self.paste_frames > 0 {
            return self.waiting.append(&mut input.events);
        }
        input.events.splice(answers..answers, self.waiting.drain(..));
        self.waiting = input.events.split_off(first_batch(&input.events, ctx.text_edit_focused()));
    }

    fn on_begin_pass(&mut self, ui: &mut egui::Ui) {
        if !self.waiting.is_empty() || self.paste_frames > 0 {
            ui.ctx().request_repaint();
        }
    }
}
