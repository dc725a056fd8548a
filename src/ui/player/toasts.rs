//! Notices in the corner of the window, which go away by themselves.

use crate::engine::platform;
use crate::engine::platform::Time;
use egui::{Align2, vec2};
use std::time::Duration;

const LEAST_TIME: Duration = Duration::from_secs(4);
const TIME_PER_LETTER: Duration = Duration::from_millis(30);
const MOST_SHOWN: usize = 3;

struct Toast {
    topic: String,
    text: String,
    until: Time,
}

/// The notices that are showing, oldest first.
#[derive(Default)]
pub struct Toasts(Vec<Toast>);

impl Toasts {
    pub fn add(&mut self, topic: String, text: String) {
        self.0.retain(|toast| toast.topic != topic);
        let until = platform::now() + LEAST_TIME + TIME_PER_LETTER * text.len() as u32;
        self.0.push(Toast { topic, text, until });
    }

    pub fn show(&mut self, ctx: &egui::Context) {
        self.0.retain(|toast| platform::now() < toast.until);
        if self.0.is_empty() {
            return;
        }
        ctx.request_repaint_after(Duration::from_millis(500));
        let area = egui::Area::new(egui::Id::unique("toasts")).anchor(Align2::RIGHT_BOTTOM, vec2(-12.0, -70.0));
        area.order(egui::Order::Tooltip).interactable(false).show(ctx, |ui| {
            ui.set_max_width(420.0);
            for toast in self.0.iter().rev().take(MOST_SHOWN) {
                egui::Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| ui.label(&toast.text));
            }
        });
    }
}
