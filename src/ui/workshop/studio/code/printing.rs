//! How code and its help look.

use crate::authoring::language::colouring::{Shade, Shades};
use crate::ui::common::look;
use egui::text::LayoutJob;
use egui::{Color32, FontId, TextFormat, Ui};

pub const FONT: FontId = FontId::monospace(13.0);

pub fn colour_of(ui: &Ui, shade: Shade) -> Color32 {
    let [on_dark, on_light]: [u32; 2] = match shade {
        Shade::Keyword => [0xd79af0, 0x8a2fb0],
        Shade::Text => [0x9fd98a, 0x2d7a1f],
        Shade::Number => [0xf0b24a, 0xa35c00],
        Shade::Name => [0x7cc0f5, 0x1565b0],
        Shade::Comment => return ui.visuals().weak_text_color(),
    };
    look::colour((if ui.visuals().dark_mode { on_dark } else { on_light } << 8 | 0xff).to_be_bytes())
}

pub fn code(ui: &Ui, text: &str, shades: &Shades) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut done = 0;
    for (span, shade) in shades {
        job.append(&text[done..span.start], 0.0, TextFormat::simple(FONT, ui.visuals().text_color()));
        job.append(&text[span.clone()], 0.0, TextFormat::simple(FONT, colour_of(ui, *shade)));
        done = span.end;
    }
    job.append(&text[done..], 0.0, TextFormat::simple(FONT, ui.visuals().text_color()));
    job
}

/// Words with `code` between backticks.
pub fn help(ui: &Ui, help: &str) -> LayoutJob {
    let mut job = LayoutJob::default();
    let formats = [
        TextFormat::simple(FontId::proportional(13.0), ui.visuals().text_color()),
        TextFormat::simple(FontId::monospace(12.0), colour_of(ui, Shade::Name)),
    ];
    for (part, format) in help.replace("\n\n", " ").split('`').zip(formats.iter().cycle()) {
        job.append(part, 0.0, TextFormat { valign: egui::Align::Center, ..format.clone() });
    }
    job
}
