//! Short messages, which go away by themselves. Where there is a bar they stand in that, so that they cover nothing.

use crate::engine::platform;
use crate::engine::platform::Time;
use crate::ui::common::{icons, look};
use egui::{FontId, Label, RichText, Ui};
use std::time::Duration;

const LEAST_TIME: Duration = Duration::from_secs(4);
const TIME_PER_LETTER: Duration = Duration::from_millis(40);
const MOST_SHOWN: usize = 3;

struct Notice {
    topic: String,
    text: String,
    until: Time,
}

/// The notices that are showing, oldest first.
#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    pub fn add(&mut self, topic: String, text: String) {
        self.0.retain(|notice| notice.topic != topic);
        let until = platform::now() + LEAST_TIME + TIME_PER_LETTER * text.len() as u32;
        self.0.push(Notice { topic, text, until });
    }

    pub fn drop_old(&mut self, ctx: &egui::Context) {
        self.0.retain(|notice| platform::now() < notice.until);
        if !self.is_empty() {
            ctx.request_repaint_after(Duration::from_millis(500));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// For a window that has no bar: over the top of a part of it.
    pub fn show_over(&self, ui: &Ui, rect: egui::Rect) {
        let painter = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Middle, egui::Id::unique("notices")));
        let mut top = rect.top() + 14.0;
        for notice in self.0.iter().rev().take(MOST_SHOWN) {
            let galley =
                painter.layout(notice.text.clone(), FontId::proportional(14.0), look::ACCENT, rect.width() - 48.0);
            let place = egui::Align2::CENTER_TOP.anchor_size(egui::pos2(rect.center().x, top), galley.size());
            painter.rect_filled(place.expand2(egui::vec2(10.0, 6.0)), 8.0, look::WELL.gamma_multiply(0.94));
            painter.galley(place.min, galley, look::ACCENT);
            top = place.bottom() + 16.0;
        }
    }

    /// In a row, the newest first. What has no room shows under the pointer. False if there are none.
    pub fn show(&self, ui: &mut Ui) -> bool {
        for (index, notice) in self.0.iter().rev().take(MOST_SHOWN).enumerate() {
            if index > 0 && ui.available_width() < 60.0 {
                break;
            }
            let colour = if index == 0 { look::accent_text(ui) } else { ui.visuals().weak_text_color() };
            ui.label(icons::text(icons::ICON_INFO).size(15.0).color(colour)).accessible_name("Message");
            ui.add(Label::new(RichText::new(&notice.text).color(colour)).truncate());
        }
        !self.is_empty()
    }
}
