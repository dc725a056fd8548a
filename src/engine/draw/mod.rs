//! A world as sprites, shapes and text, for any canvas; and a software canvas for PNG and GIF.
//! It uses `content`, `world`, and the shapes that `script` gives.

mod allowance;
mod software;
mod world;

pub use software::render;
pub use world::{Drawing, Motion};

use crate::engine::content::picture::{Colour, Picture};
use crate::engine::content::scenario::Scenario;
use crate::engine::content::theme::{Scene, Theme};
use crate::engine::script::output::{Form, Point, Shape};
use crate::engine::world::World;
use std::sync::Arc;

/// A point on the plane that everything is drawn on: y points down, and cell 0,0 reaches from 0 to 1.
pub type Spot = [f32; 2];

/// Part of a picture, placed on the plane.
pub struct Quad<'a> {
    pub picture: &'a Arc<Picture>,
    /// Left, top, width and height in pixels.
    pub region: [f32; 4],
    pub middle: Spot,
    /// A negative width mirrors.
    pub size: Spot,
    pub radians: f32,
    pub colour: Colour,
}

/// Something to draw on, in units of the plane.
pub trait Canvas {
    fn quad(&mut self, quad: &Quad<'_>);
    fn rect(&mut self, middle: Spot, size: Spot, colour: Colour);
    fn circle(&mut self, middle: Spot, radius: f32, line: Option<f32>, colour: Colour);
    fn line(&mut self, from: Spot, to: Spot, width: f32, colour: Colour);
    fn text(&mut self, text: &str, middle: Spot, height: f32, colour: Colour);
}

pub fn to_plane(theme: &Theme, [x, y]: Point) -> Spot {
    if theme.scene.is_some() { [x as f32, -y as f32] } else { [x as f32 + 0.5, y as f32 + 0.5] }
}

pub fn from_plane(theme: &Theme, [x, y]: Spot) -> Point {
    if theme.scene.is_some() { [x.into(), (-y).into()] } else { [f64::from(x) - 0.5, f64::from(y) - 0.5] }
}

/// The world's left, top, right and bottom on the plane.
pub fn bounds(theme: &Theme, world: &World) -> [f32; 4] {
    let cells = [0.0, 0.0, world.size.width as f32, world.size.height as f32];
    theme.scene.map_or(cells, |Scene([left, bottom, right, top])| [left, -top, right, -bottom].map(|side| side as f32))
}

/// Pixels of art in one unit of the plane.
pub fn art_px(theme: &Theme) -> f32 {
    if theme.scene.is_some() { 1.0 } else { theme.tile_px as f32 }
}

/// Draws a script's shape, moved by `shift` on the plane.
pub fn shape(canvas: &mut impl Canvas, theme: &Theme, shape: &Shape, shift: Spot, time_ms: u64) {
    let [x, y] = to_plane(theme, shape.at);
    let [x, y] = [x + shift[0], y + shift[1]];
    let colour = shape.colour;
    match &shape.form {
        Form::Sprite(stamp) => {
            let frame = stamp.frame.unwrap_or_else(|| stamp.sprite.frame_at(time_ms));
            let [left, top, width, height] = stamp.sprite.region(stamp.row, frame).map(|side| side as f32);
            let part = stamp.part.map(|side| side as f32);
            canvas.quad(&Quad {
                picture: &stamp.sprite.picture,
                region: [
                    left + part[0] * width,
                    top + part[1] * height,
                    part[2].min(1.0 - part[0]) * width,
                    part[3].min(1.0 - part[1]) * height,
                ],
                middle: [x, y],
                size: [stamp.size[0] as f32 * if stamp.mirror { -1.0 } else { 1.0 }, stamp.size[1] as f32],
                radians: stamp.degrees.to_radians() as f32,
                colour,
            });
        }
        Form::Rect(size, None) => canvas.rect([x, y], size.map(|side| side as f32), colour),
        Form::Rect(size, Some(line)) => {
            let [width, height] = size.map(|side| side as f32);
            let line = *line as f32;
            for side in [-0.5, 0.5] {
                canvas.rect([x, y + side * (height - line)], [width, line], colour);
                canvas.rect([x + side * (width - line), y], [line, height - 2.0 * line], colour);
            }
        }
        Form::Circle(radius, line) => canvas.circle([x, y], *radius as f32, line.map(|line| line as f32), colour),
        Form::Line(way, width) => {
            let end = to_plane(theme, [shape.at[0] + way[0], shape.at[1] + way[1]]);
            canvas.line([x, y], [end[0] + shift[0], end[1] + shift[1]], *width as f32, colour);
        }
        Form::Text(text, height) => canvas.text(text, [x, y], *height as f32, colour),
    }
}

/// A layer as map text, with actors in their nearest cells. `?` is a kind without a glyph.
pub fn map_text(world: &World, layer: usize, level: &Scenario, theme: &Theme) -> String {
    let glyphs = level.glyphs(theme);
    let glyph_of = |kind| {
        let all = glyphs.iter().filter(|(_, piece)| piece.kind == kind).map(|(glyph, _)| *glyph);
        all.min_by_key(|glyph| !level.legend.contains_key(glyph))
    };
    let table: Vec<Option<char>> = theme.kind_ids().map(glyph_of).collect();
    let mut letters: Vec<char> =
        world.layers[layer].pieces().map(|piece| table[usize::from(piece.kind.0)].unwrap_or('?')).collect();
    for actor in world.actors.iter().filter(|actor| theme[actor.piece.kind].layer == layer) {
        if let Some((index, glyph)) = world.size.index(actor.cell()).zip(table[usize::from(actor.piece.kind.0)]) {
            letters[index] = glyph;
        }
    }
    letters.chunks(world.size.width.max(1) as usize).map(String::from_iter).collect::<Vec<_>>().join("\n")
}
