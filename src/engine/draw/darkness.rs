//! Darkness with lights in it, as rows of blocks.

use super::{Area, Canvas, Spot, art_px};
use crate::engine::content::grid::CellPos;
use crate::engine::content::picture::Colour;
use crate::engine::content::theme::Theme;
use crate::engine::script::output::Light;
use crate::engine::world::{World, plane};

/// The light is worked out at about so many places at most.
const MOST_SAMPLES: f32 = 70_000.0;
/// Lights beyond this much work are left out.
const MOST_WORK: usize = 3_000_000;
/// A round light falls off in so many rings, over this share of its radius.
const RINGS: f32 = 5.0;
const FALL_OFF: f32 = 0.6;

/// A light on the plane, with its strength.
pub struct Lamp<'a> {
    pub light: &'a Light,
    pub at: Spot,
    pub strength: u8,
}

/// How much light there is in each square of a grid over the view.
pub struct LightMap {
    corner: Spot,
    step: f32,
    size: [usize; 2],
    levels: Vec<u8>,
    work: usize,
}

impl LightMap {
    pub fn new(lamps: &[Lamp<'_>], view: Area, world: &World, theme: &Theme) -> Self {
        let [width, height] = plane::size_of(view);
        let is_round = lamps.iter().any(|lamp| matches!(lamp.light, Light::Round(_)));
        let finest = if is_round { 1.0 / art_px(theme) } else { 1.0 };
        let needed = (width * height / MOST_SAMPLES).sqrt().max(width.max(height) / 2000.0);
        let step = finest * (needed / finest).log2().ceil().max(0.0).exp2();
        let corner = [0, 1].map(|axis| (view[axis] / step).floor() * step);
        let size = [0, 1].map(|axis| ((view[axis + 2] - corner[axis]) / step).ceil() as usize);
        let mut map = Self { corner, step, size, levels: vec![0; size[0] * size[1]], work: 0 };
        for lamp in lamps {
            map.add(lamp, world, theme);
        }
        map
    }

    fn add(&mut self, lamp: &Lamp<'_>, world: &World, theme: &Theme) {
        match lamp.light {
            Light::Round(radius) => {
                let ([x, y], radius) = (lamp.at, *radius as f32);
                self.brighten([x - radius, y - radius, x + radius, y + radius], |spot| {
                    let inside = 1.0 - ((spot[0] - x).powi(2) + (spot[1] - y).powi(2)).sqrt() / radius;
                    (((inside / FALL_OFF * RINGS).ceil() / RINGS).min(1.0) * f32::from(lamp.strength)) as u8
                });
            }
            Light::Cells(cells) => {
                for [x, y] in cells.iter().map(|pos| [pos.x as f32, pos.y as f32]) {
                    self.brighten([x, y, x + 1.0, y + 1.0], |_| lamp.strength);
                }
            }
            Light::Tagged(tag) => self.brighten(plane::bounds(theme, world), |[x, y]| {
                let mut cells = world.layers.iter().filter_map(|grid| grid.get(CellPos::new(x as i32, y as i32)));
                if cells.any(|piece| theme.has_tag(piece.kind, *tag)) { lamp.strength } else { 0 }
            }),
        }
    }

    /// Asks for the light at the middle of each square in an area. The brightest light counts.
    fn brighten(&mut self, area: Area, level: impl Fn(Spot) -> u8) {
        let span = |axis: usize| {
            let [first, end] =
                [axis, axis + 2].map(|side| ((area[side] - self.corner[axis]) / self.step).round() as usize);
            first..end.min(self.size[axis])
        };
        let [columns, rows] = [span(0), span(1)];
        self.work += columns.len() * rows.len();
        for row in rows.take_while(|_| self.work <= MOST_WORK) {
            for column in columns.clone() {
                let middle = [0, 1].map(|axis| self.corner[axis] + ([column, row][axis] as f32 + 0.5) * self.step);
                let own = &mut self.levels[row * self.size[0] + column];
                *own = level(middle).max(*own);
            }
        }
    }

    pub fn draw_darkness(&self, canvas: &mut impl Canvas, [r, g, b, opacity]: Colour) {
        let side = |axis: usize, squares: usize| self.corner[axis] + squares as f32 * self.step;
        for (row, levels) in self.levels.chunks(self.size[0].max(1)).enumerate() {
            let mut column = 0;
            for run in levels.chunk_by(|a, b| a == b) {
                let left = u16::from(opacity) * u16::from(255 - run[0]) / 255;
                if left > 0 {
                    let area = [side(0, column), side(1, row), side(0, column + run.len()), side(1, row + 1)];
                    canvas.block(area, [r, g, b, left as u8]);
                }
                column += run.len();
            }
        }
    }
}
