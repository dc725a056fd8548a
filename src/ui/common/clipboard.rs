//! The system's clipboard. Its shortcuts arrive as ordinary keys, so that a game can have Ctrl+X.

use super::commands::Command;
use super::event_order::EventOrder;
use super::event_order::clipboard_command;
use egui::ViewportCommand;
use egui::{Context, Event};

/// What the clipboard holds comes in a later frame, as `Event::Paste` or `Event::PasteImage`.
pub fn ask_for_paste(ctx: &Context) {
    ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
    ctx.with_plugin(EventOrder::await_paste);
    ctx.request_repaint();
}

/// Turns this frame's shortcuts into the events that a text field listens for.
pub fn serve_text_field(ctx: &Context) {
    let mut pastes = false;
    ctx.input_mut(|input| {
        for event in &mut input.events {
            match clipboard_command(event) {
                Some(Command::Cut) => *event = Event::Cut,
                Some(Command::Copy) => *event = Event::Copy,
                other => pastes |= other.is_some(),
            }
        }
    });
    if pastes {
        ask_for_paste(ctx);
    }
}
