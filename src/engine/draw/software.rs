//! A canvas in memory, for screenshots and thumbnails.

use super::{Canvas, Drawing, Motion, Quad, Spot, art_px, bounds};
use crate::engine::content::picture::Colour;
use crate::engine::script::Rules;
use crate::engine::script::output::Shape;
use crate::engine::world::World;
use ab_glyph::{Font, FontRef, ScaleFont};
use image::{Pixel, Rgba, RgbaImage};

struct Software {
    image: RgbaImage,
    corner: Spot,
    scale: f32,
}

/// The whole world as a picture whose longer side is at most `most_px`, in whole multiples of the art where it fits.
pub fn render(rules: &Rules, world: &World, shapes: &[Shape], time_ms: u64, most_px: u32) -> RgbaImage {
    let view = bounds(&rules.theme, world);
    let width = view[2] - view[0];
    let height = view[3] - view[1];
    let art = art_px(&rules.theme);
    let room = most_px as f32 / width.max(height).max(1.0);
    let scale = if room >= art { art * (room / art).floor().min(2.0) } else { room };
    let [width, height] = [width, height].map(|side| ((side * scale).round() as u32).max(1));
    let mut canvas = Software {
        image: RgbaImage::from_pixel(width, height, Rgba(rules.theme.background)),
        corner: [view[0], view[1]],
        scale,
    };
    Drawing { rules, world, shapes, motion: &Motion::default(), time_ms, editing: false, hidden: &[], view }
        .draw(&mut canvas);
    canvas.image
}

impl Software {
    /// Asks `shade` for the colour of each pixel within `reach` of `middle`, giving the pixel's offset from it.
    fn fill(&mut self, middle: Spot, reach: Spot, shade: impl Fn(Spot) -> Option<Colour>) {
        let span = |axis: usize, side: u32| {
            let edge = |sign: f32| (middle[axis] + sign * reach[axis].abs() - self.corner[axis]) * self.scale;
            (edge(-1.0).round() as u32).min(side)..(edge(1.0).round() as u32).min(side)
        };
        let columns = span(0, self.image.width());
        let rows = span(1, self.image.height());
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let offset = [(x, 0), (y, 1)]
                .map(|(pixel, axis)| (pixel as f32 + 0.5) / self.scale + self.corner[axis] - middle[axis]);
            if let Some(colour) = shade(offset) {
                self.blend(x, y, colour);
            }
        }
    }

    fn blend(&mut self, x: u32, y: u32, colour: Colour) {
        if let Some(pixel) = self.image.get_pixel_mut_checked(x, y) {
            pixel.blend(&Rgba(colour));
            pixel[3] = 255;
        }
    }
}

impl Canvas for Software {
    fn quad(&mut self, quad: &Quad<'_>) {
        let (sin, cos) = quad.radians.sin_cos();
        let [width, height] = quad.size;
        let region = quad.region;
        let reach = [(width * cos).abs() + (height * sin).abs(), (width * sin).abs() + (height * cos).abs()]
            .map(|side| side / 2.0);
        self.fill(quad.middle, reach, |[x, y]| {
            let u = (x * cos + y * sin) / width + 0.5;
            let v = (y * cos - x * sin) / height + 0.5;
            let inside = quad.radians == 0.0 || ((0.0..1.0).contains(&u) && (0.0..1.0).contains(&v));
            let [u, v] = [u, v].map(|side| side.clamp(0.0, 0.9999));
            let pixel = quad
                .picture
                .pixels
                .get_pixel_checked((region[0] + u * region[2]) as u32, (region[1] + v * region[3]) as u32)?;
            inside.then(|| std::array::from_fn(|at| (u16::from(pixel[at]) * u16::from(quad.colour[at]) / 255) as u8))
        });
    }

    fn rect(&mut self, middle: Spot, size: Spot, colour: Colour) {
        self.fill(middle, size.map(|side| side / 2.0), |_| Some(colour));
    }

    fn circle(&mut self, middle: Spot, radius: f32, line: Option<f32>, colour: Colour) {
        let ring = line.map_or(0.0..=radius, |line| radius - line / 2.0..=radius + line / 2.0);
        self.fill(middle, [*ring.end(); 2], |[x, y]| ring.contains(&x.hypot(y)).then_some(colour));
    }

    fn line(&mut self, from: Spot, to: Spot, width: f32, colour: Colour) {
        let half = [(to[0] - from[0]) / 2.0, (to[1] - from[1]) / 2.0];
        self.fill([from[0] + half[0], from[1] + half[1]], half.map(|side| side.abs() + width), |[x, y]| {
            let along =
                ((x * half[0] + y * half[1]) / (half[0] * half[0] + half[1] * half[1]).max(1e-9)).clamp(-1.0, 1.0);
            ((x - along * half[0]).hypot(y - along * half[1]) <= width / 2.0).then_some(colour)
        });
    }

    fn text(&mut self, text: &str, middle: Spot, height: f32, colour: Colour) {
        let Ok(font) = FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT) else { return };
        let font = font.as_scaled((height * self.scale).clamp(1.0, 400.0));
        let glyphs: Vec<_> = text.chars().take(300).map(|letter| font.scaled_glyph(letter)).collect();
        let width: f32 = glyphs.iter().map(|glyph| font.h_advance(glyph.id)).sum();
        let baseline = (middle[1] - self.corner[1]) * self.scale + (font.ascent() + font.descent()) / 2.0;
        for (shift, colour) in [(1.0, [0, 0, 0, colour[3]]), (0.0, colour)] {
            let mut pen = (middle[0] - self.corner[0]) * self.scale - width / 2.0;
            for mut glyph in glyphs.iter().cloned() {
                glyph.position = ab_glyph::point(pen + shift, baseline + shift);
                pen += font.h_advance(glyph.id);
                let Some(outline) = font.outline_glyph(glyph) else { continue };
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, cover| {
                    let alpha = (cover.sqrt() * f32::from(colour[3])) as u8;
                    self.blend(
                        x.wrapping_add_signed(corner.x as i32),
                        y.wrapping_add_signed(corner.y as i32),
                        [colour[0], colour[1], colour[2], alpha],
                    );
                });
            }
        }
    }
}
