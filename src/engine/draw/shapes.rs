//! Draws what scripts have asked for.

use super::{Area, Canvas, Quad, Spot, text, to_plane};
use crate::engine::content::picture::Colour;
use crate::engine::content::sprite::Choice;
use crate::engine::content::theme::Theme;
use crate::engine::script::output::{Anchor, Form, Shape, Stamp};

/// Copies of a repeating sprite along one side of the view.
const MOST_COPIES: f32 = 200.0;

/// Where a shape lies on the plane, while the camera shows `view`.
pub fn spot_of(shape: &Shape, theme: &Theme, view: Area) -> Spot {
    let spot = to_plane(theme, shape.at);
    [0, 1].map(|axis| match shape.anchor {
        Anchor::World => spot[axis],
        Anchor::Screen => view[axis] + shape.at[axis] as f32,
        Anchor::Parallax(shares) => spot[axis] + view[axis] * (1.0 - shares[axis]),
    })
}

pub fn tinted(colour: Colour, tint: Colour) -> Colour {
    std::array::from_fn(|at| (u16::from(colour[at]) * u16::from(tint[at]) / 255) as u8)
}

/// The middles of a stamp's copies along one axis.
pub fn copies(stamp: &Stamp, middle: Spot, view: Area, axis: usize) -> impl ExactSizeIterator<Item = f32> + use<> {
    let length = stamp.size[axis].abs() as f32;
    let (mut first, mut count) = (middle[axis], 1.0);
    if stamp.repeat[axis] && length > 0.0 {
        first -= ((first - length / 2.0 - view[axis]) / length).ceil() * length;
        count = ((view[axis + 2] - first) / length + 0.5).ceil().min(MOST_COPIES);
    }
    (0..count as u32).map(move |copy| first + copy as f32 * length)
}

fn stamp(canvas: &mut impl Canvas, stamp: &Stamp, middle: Spot, colour: Colour, view: Area, time_ms: u64) {
    let sprite = &stamp.sprite;
    let strip = sprite.strip(stamp.row);
    let frame = stamp.frame.unwrap_or_else(|| strip.frame_at(time_ms));
    let [left, top, width, height] = sprite.region(stamp.row, frame).map(|side| side as f32);
    let part = stamp.part.map(|side| side as f32);
    let region = [
        left + part[0] * width,
        top + part[1] * height,
        part[2].min(1.0 - part[0]) * width,
        part[3].min(1.0 - part[1]) * height,
    ];
    let is_mirrored = stamp.mirror ^ strip.mirror ^ (sprite.mirror == Choice::Always(true));
    let size = [stamp.size[0] as f32 * if is_mirrored { -1.0 } else { 1.0 }, stamp.size[1] as f32];
    let colour = if let Some(Choice::Always(tint)) = sprite.tint { tinted(colour, tint) } else { colour };
    let middle = [0, 1].map(|axis| middle[axis] + sprite.offset_px[axis] as f32 * size[axis] / [width, height][axis]);
    let radians = stamp.degrees.to_radians() as f32;
    for y in copies(stamp, middle, view, 1) {
        for x in copies(stamp, middle, view, 0) {
            canvas.quad(&Quad { picture: &sprite.picture, region, middle: [x, y], size, radians, colour });
        }
    }
}

/// Draws a shape, moved by `shift` on the plane. Darkness and light are drawn together, in `darkness`.
pub fn shape(canvas: &mut impl Canvas, theme: &Theme, shape: &Shape, shift: Spot, view: Area, time_ms: u64) {
    let [x, y] = spot_of(shape, theme, view);
    let [x, y] = [x + shift[0], y + shift[1]];
    let colour = shape.colour;
    match &shape.form {
        Form::Sprite(sprite) => stamp(canvas, sprite, [x, y], colour, view, time_ms),
        Form::Rect(size, None) => canvas.rect([x, y], size.map(|side| side as f32), colour),
        Form::Rect(size, Some(line)) => outline(canvas, [x, y], size.map(|side| side as f32), *line as f32, colour),
        Form::Circle(radius, line) => canvas.circle([x, y], *radius as f32, line.map(|line| line as f32), colour),
        Form::Line([dx, dy], width) => {
            let points_up = theme.scene.is_some() && shape.anchor != Anchor::Screen;
            let end = [x + *dx as f32, y + if points_up { -dy } else { *dy } as f32];
            canvas.line([x, y], end, *width as f32, colour);
        }
        Form::Text(writing) => text::write(canvas, writing, [x, y], colour),
        Form::Darkness | Form::Light(_) => {}
    }
}

pub fn outline(canvas: &mut impl Canvas, [x, y]: Spot, [width, height]: Spot, line: f32, colour: Colour) {
    for side in [-0.5, 0.5] {
        canvas.rect([x, y + side * (height - line)], [width, line], colour);
        canvas.rect([x + side * (width - line), y], [line, height - 2.0 * line], colour);
    }
}
