//! Sets text letter by letter, the same on every canvas.

use super::shapes::tinted;
use super::{Canvas, Quad, Spot};
use crate::engine::content::font::Glyph;
use crate::engine::content::font::lines::LINE_PITCH;
use crate::engine::content::picture::Colour;
use crate::engine::script::output::{Align, Writing};

const AROUND: [Spot; 8] =
    [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [0.0, -1.0], [0.0, 1.0], [-1.0, 0.0], [1.0, 0.0]];

/// A letter, with its pen at the top of the text. One without a glyph is the canvas's to draw.
struct Letter {
    letter: char,
    glyph: Option<Glyph>,
    pen: Spot,
}

/// `at` is the middle of the first line's height, at the side that the text is aligned to.
fn set(writing: &Writing, at: Spot, scale: f32) -> Vec<Letter> {
    let (font, height) = (&writing.font, writing.height.abs() as f32);
    let on_a_pixel = |side: f32| (side * scale).round() / scale;
    let mut letters = Vec::new();
    for (row, line) in writing.lines().iter().enumerate() {
        let before = match writing.align {
            Align::Left => 0.0,
            Align::Centre => line.width / 2.0,
            Align::Right => line.width,
        };
        let mut left = on_a_pixel(at[0] - before * height);
        let top = on_a_pixel(at[1] + (row as f32 * LINE_PITCH - 0.5) * height);
        for letter in line.text.chars() {
            let glyph = font.with_letter(letter).map(|font| font.glyph(letter, height * scale));
            if !letter.is_whitespace() && !matches!(glyph, Some(None)) {
                letters.push(Letter { letter, glyph: glyph.flatten(), pen: [on_a_pixel(left), top] });
            }
            left += font.step(letter) * height;
        }
    }
    letters
}

pub fn write(canvas: &mut impl Canvas, writing: &Writing, at: Spot, colour: Colour) {
    let (height, scale) = (writing.height.abs() as f32, canvas.scale());
    let letters = set(writing, at, scale);
    let mut paint = |shift: Spot, colour: Colour| {
        for Letter { letter, glyph, pen } in &letters {
            let [x, y] = [pen[0] + shift[0], pen[1] + shift[1]];
            let Some(Glyph { picture, region, corner, pixel }) = glyph else {
                canvas.foreign_letter(*letter, [x + height / 2.0, y + height / 2.0], height, colour);
                continue;
            };
            let region = region.map(|side| side as f32);
            let size = [region[2], region[3]].map(|side| side * pixel * height);
            let middle = [x + corner[0] * height + size[0] / 2.0, y + corner[1] * height + size[1] / 2.0];
            canvas.quad(&Quad { picture, region, middle, size, radians: 0.0, colour });
        }
    };
    if let Some(outline) = writing.outline {
        // Its copies lie on each other, so it has to fade faster than the text.
        let fading = (f32::from(colour[3]) / 255.0).powi(3);
        let outline = tinted(outline, [255, 255, 255, (fading * 255.0) as u8]);
        let reach = writing.font.size_px().map_or(0.0, |size| height / size as f32).max(1.0 / scale);
        for shift in AROUND {
            paint(shift.map(|side| side * reach), outline);
        }
    }
    paint([0.0; 2], colour);
}
