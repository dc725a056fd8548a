//! One line of a table of high scores.

use crate::play::records::Score;
use crate::play::wording::Measure;
use crate::ui::common::look;
use egui::{Align, Label, Layout, RichText, Ui};

/// `place` counts from 0. `at_the_end` adds to its right.
pub fn line(
    ui: &mut Ui,
    place: usize,
    score: &Score,
    measure: &Measure,
    is_new: bool,
    at_the_end: impl FnOnce(&mut Ui),
) {
    let colour = if is_new { look::accent_text(ui) } else { ui.visuals().strong_text_color() };
    ui.horizontal(|ui| {
        ui.colored_label(colour, format!("{}.  {}", place + 1, score.name));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            at_the_end(ui);
            ui.label(RichText::new(measure.text(score)).color(colour).strong());
            if !score.mods.is_empty() {
                ui.add(Label::new(RichText::new(score.mods.join(", ")).weak().small()).truncate());
            }
        });
    });
}
