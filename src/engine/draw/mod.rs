//! A world as sprites, shapes and text, for any canvas; and a software canvas for PNG and GIF.
//! It uses `content`, `world`, and the shapes that `script` gives.

mod allowance;
mod darkness;
mod look;
mod question;
mod shapes;
mod software;
mod text;
mod world;

pub use crate::engine::world::plane::{Area, Spot, art_px, bounds, from_plane, to_plane};
pub use look::Looks;
pub use question::QuestionBox;
pub use shapes::shape;
pub use software::Software;
pub use world::{Drawing, Motion};

use crate::engine::content::picture::{Colour, Picture};
use crate::engine::content::scenario::Scenario;
use crate::engine::content::theme::Theme;
use crate::engine::world::{World, plane};
use image::{Rgba, RgbaImage};
use std::sync::{Arc, LazyLock};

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
    /// A letter that no font of ours has.
    fn foreign_letter(&mut self, letter: char, middle: Spot, height: f32, colour: Colour);
    /// Pixels in one unit of the plane.
    fn scale(&self) -> f32;

    /// A rectangle with hard edges, so that two of them meet without a seam.
    fn block(&mut self, area: Area, colour: Colour) {
        static WHITE: LazyLock<Arc<Picture>> =
            LazyLock::new(|| Picture::of(RgbaImage::from_pixel(3, 3, Rgba([255; 4]))));
        let (middle, size) = (plane::middle_of(area), plane::size_of(area));
        self.quad(&Quad { picture: &WHITE, region: [1.0; 4], middle, size, radians: 0.0, colour });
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
