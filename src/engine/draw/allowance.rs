//! The one bound on what scripts can have drawn in a frame, whatever the canvas.

use super::shapes::{copies, spot_of};
use crate::engine::content::theme::Theme;
use crate::engine::limits;
use crate::engine::script::output::{Form, Shape};

/// What is left to draw in one view.
pub(super) struct Allowance {
    view: [f32; 4],
    area: f32,
    letters: usize,
}

impl Allowance {
    pub fn new(view: [f32; 4]) -> Self {
        let area = (view[2] - view[0]) * (view[3] - view[1]) * limits::DRAWN_VIEWS;
        Self { view, area, letters: limits::DRAWN_LETTERS }
    }

    /// Whether there is enough left for the shape, which then uses that up.
    pub fn admits(&mut self, shape: &Shape, theme: &Theme) -> bool {
        let [left, top, right, bottom] = self.view;
        let [x, y] = spot_of(shape, theme, self.view);
        let in_view = |[width, height]: [f64; 2]| {
            let [across, down] = [width, height].map(|side| side.abs() as f32 / 2.0);
            ((x + across).min(right) - (x - across).max(left)).max(0.0)
                * ((y + down).min(bottom) - (y - down).max(top)).max(0.0)
        };
        let (longest, whole) = ((right - left) + (bottom - top), (right - left) * (bottom - top));
        let stroke = |length: f64, width: f64| {
            ((length.abs() as f32).min(2.0 * longest) * (width.abs() as f32 + longest / 1000.0)).min(whole)
        };
        let (area, letters) = match &shape.form {
            Form::Sprite(stamp) if stamp.repeat != [false; 2] => {
                // Many small copies cost as letters do.
                (whole, [0, 1].map(|axis| copies(stamp, [x, y], self.view, axis).len()).iter().product())
            }
            Form::Sprite(stamp) if stamp.degrees != 0.0 => (in_view([stamp.size[0].abs() + stamp.size[1].abs(); 2]), 0),
            Form::Sprite(stamp) => (in_view(stamp.size), 0),
            Form::Rect(size, None) => (in_view(*size), 0),
            Form::Rect([width, height], Some(line)) => (stroke(2.0 * (width.abs() + height.abs()), *line), 0),
            Form::Circle(radius, None) => (in_view([radius * 2.0; 2]), 0),
            Form::Circle(radius, Some(line)) => (stroke(radius * 7.0 + line.abs() * 4.0, *line), 0),
            Form::Line([dx, dy], width) => (stroke(dx.abs() + dy.abs() + width.abs(), *width), 0),
            Form::Text(writing) => {
                // An outline is eight more copies, and a letter about half as wide as it is high.
                let (letters, copies) =
                    (writing.text.chars().count(), if writing.outline.is_some() { 9.0 } else { 1.0 });
                let height = writing.height.abs() as f32;
                (copies * (letters as f32 * height * height / 2.0).min(whole), letters)
            }
            Form::Darkness => (whole * 8.0, 0),
            Form::Light(_) => (0.0, 0),
        };
        let fits = area <= self.area && letters <= self.letters;
        if fits {
            self.area -= area;
            self.letters -= letters;
        }
        fits
    }
}
