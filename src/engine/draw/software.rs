//! A canvas in memory, for screenshots and thumbnails.

use super::shapes::{outline, tinted};
use super::{Canvas, Drawing, Quad, Spot, art_px};
use crate::engine::content::picture::Colour;
use crate::engine::world::plane;
use image::{Pixel, Rgba, RgbaImage};

pub struct Software {
    pub image: RgbaImage,
    corner: Spot,
    scale: f32,
}

impl Software {
    /// A drawing's view, with its longer side at most `most_px`, in whole multiples of the art where that fits.
    pub fn of(drawing: &Drawing<'_>, most_px: u32) -> Self {
        let theme = &drawing.rules.theme;
        let [width, height] = plane::size_of(drawing.view);
        let art = art_px(theme);
        let room = most_px as f32 / width.max(height).max(1.0);
        let scale = if room >= art { art * (room / art).floor().min(2.0) } else { room };
        let [width, height] = [width, height].map(|side| ((side * scale).round() as u32).max(1));
        let image = RgbaImage::from_pixel(width, height, Rgba(theme.background));
        let mut canvas = Self { image, corner: [drawing.view[0], drawing.view[1]], scale };
        drawing.draw(&mut canvas);
        canvas
    }

    /// Asks `shade` for the colour of each pixel within `reach` of `middle`, giving the pixel's offset from it.
    fn fill(&mut self, middle: Spot, reach: Spot, shade: impl Fn(Spot) -> Option<Colour>) {
        self.fill_rows(middle, reach[1], |_| [-reach[0].abs(), reach[0].abs()], shade);
    }

    /// The same for the part of each row that `across` gives, from the row's offset.
    fn fill_rows(
        &mut self,
        middle: Spot,
        reach_down: f32,
        across: impl Fn(f32) -> [f32; 2],
        shade: impl Fn(Spot) -> Option<Colour>,
    ) {
        let (corner, scale, sides) = (self.corner, self.scale, [self.image.width(), self.image.height()]);
        let span = |axis: usize, ends: [f32; 2]| {
            let [first, end] =
                ends.map(|end| (((middle[axis] + end - corner[axis]) * scale).round() as u32).min(sides[axis]));
            first..end
        };
        let offset = |axis: usize, pixel: u32| (pixel as f32 + 0.5) / scale + corner[axis] - middle[axis];
        for y in span(1, [-reach_down.abs(), reach_down.abs()]) {
            for x in span(0, across(offset(1, y))) {
                if let Some(colour) = shade([offset(0, x), offset(1, y)]) {
                    self.blend(x, y, colour);
                }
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
            inside.then(|| tinted(pixel.0, quad.colour))
        });
    }

    fn rect(&mut self, middle: Spot, size: Spot, colour: Colour) {
        self.fill(middle, size.map(|side| side / 2.0), |_| Some(colour));
    }

    fn circle(&mut self, middle: Spot, radius: f32, line: Option<f32>, colour: Colour) {
        let ring = line.map_or(0.0..=radius, |line| radius - line / 2.0..=radius + line / 2.0);
        let (outer, hole) = (ring.end() + 1.0 / self.scale, (ring.start() - 1.0 / self.scale).max(0.0));
        let half_chord = |radius: f32, y: f32| (radius * radius - y * y).max(0.0).sqrt();
        let shade = |[x, y]: Spot| ring.contains(&x.hypot(y)).then_some(colour);
        self.fill_rows(middle, outer, |y| [-half_chord(outer, y), -half_chord(hole, y)], shade);
        self.fill_rows(middle, outer, |y| [half_chord(hole, y), half_chord(outer, y)], shade);
    }

    fn line(&mut self, from: Spot, to: Spot, width: f32, colour: Colour) {
        let half = [(to[0] - from[0]) / 2.0, (to[1] - from[1]) / 2.0];
        let reach = half.map(|side| side.abs() + width.abs());
        // Only what lies near the line is asked about, not all of the box around it.
        let slope = half[0] / half[1];
        let margin = (width.abs() + 1.0 / self.scale) * (1.0 + slope.abs());
        let across = |y: f32| [(y * slope - margin).max(-reach[0]), (y * slope + margin).min(reach[0])];
        self.fill_rows([from[0] + half[0], from[1] + half[1]], reach[1], across, |[x, y]| {
            let along =
                ((x * half[0] + y * half[1]) / (half[0] * half[0] + half[1] * half[1]).max(1e-9)).clamp(-1.0, 1.0);
            ((x - along * half[0]).hypot(y - along * half[1]) <= width / 2.0).then_some(colour)
        });
    }

    /// There are no system fonts here, so a box stands for it.
    fn foreign_letter(&mut self, _: char, middle: Spot, height: f32, colour: Colour) {
        outline(self, middle, [height * 0.75; 2], height / 8.0, colour);
    }

    fn scale(&self) -> f32 {
        self.scale
    }
}
