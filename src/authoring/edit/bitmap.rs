//! The bitmap editor's tools, as changes to a picture.

use super::mask::Mask;
use super::paint::{self, Area};
use crate::engine::content::grid::{CellPos, Size};
use crate::engine::content::picture::Colour;
use image::{Rgba, RgbaImage, imageops};

pub const CLEAR: Colour = [0; 4];

pub fn whole(picture: &RgbaImage) -> Area {
    Area::between(CellPos::default(), CellPos::new(picture.width() as i32 - 1, picture.height() as i32 - 1))
}

/// All fully transparent pixels count as one colour.
pub fn colour_at(picture: &RgbaImage, pos: CellPos) -> Option<Colour> {
    picture.get_pixel_checked(pos.x as u32, pos.y as u32).map(|pixel| if pixel[3] == 0 { CLEAR } else { pixel.0 })
}

/// With `mirrored`, each pixel is drawn on the other side too.
pub fn plot(picture: &mut RgbaImage, pixels: impl IntoIterator<Item = CellPos>, colour: Colour) {
    for CellPos { x, y } in pixels {
        if let Some(pixel) = picture.get_pixel_mut_checked(x as u32, y as u32) {
            *pixel = Rgba(colour);
        }
    }
}

/// A path without the corners of its steps, which make a thin line look lumpy.
pub fn without_corners(path: &[CellPos]) -> Vec<CellPos> {
    let mut kept: Vec<CellPos> = Vec::new();
    for &pos in path {
        if let [.., before, _] = kept[..]
            && [(pos.x - before.x).abs(), (pos.y - before.y).abs()] == [1, 1]
        {
            kept.pop();
        }
        kept.push(pos);
    }
    kept
}

/// What a brush so many pixels wide covers around a pixel. From four on it is round.
pub fn dab(middle: CellPos, size: i32) -> Vec<CellPos> {
    let area = Area::of(middle.offset(-(size - 1) / 2, -(size - 1) / 2), Size::new(size, size));
    if size == 3 { area.cells().collect() } else { ellipse(area, true) }
}

/// Whether an ordered dither that covers so many quarters has this pixel.
pub fn is_dithered(pos: CellPos, quarters: u8) -> bool {
    [[0, 2], [3, 1]][(pos.y & 1) as usize][(pos.x & 1) as usize] < quarters
}

pub fn ellipse(area: Area, filled: bool) -> Vec<CellPos> {
    let size = area.size();
    let along = |at: i32, low: i32, side: i32| (f64::from(at - low) + 0.5) / f64::from(side) * 2.0 - 1.0;
    let inside =
        |pos: CellPos| along(pos.x, area.min.x, size.width).hypot(along(pos.y, area.min.y, size.height)) <= 1.0;
    let on_rim = |pos: CellPos| [(1, 0), (-1, 0), (0, 1), (0, -1)].iter().any(|&(dx, dy)| !inside(pos.offset(dx, dy)));
    area.cells().filter(|&pos| inside(pos) && (filled || on_rim(pos))).collect()
}

/// The pixels of the colour at `start`: those that touch it, or with `everywhere` all of them.
pub fn same_colour(picture: &RgbaImage, start: CellPos, everywhere: bool) -> Vec<CellPos> {
    let alike = |pos: CellPos| colour_at(picture, pos) == colour_at(picture, start);
    if everywhere {
        whole(picture).cells().filter(|&pos| alike(pos)).collect()
    } else {
        paint::spread(whole(picture).size(), start, alike)
    }
}

pub fn cut_out(picture: &RgbaImage, area: Area) -> RgbaImage {
    RgbaImage::from_fn(area.size().width as u32, area.size().height as u32, |x, y| {
        Rgba(colour_at(picture, area.min.offset(x as i32, y as i32)).unwrap_or(CLEAR))
    })
}

/// What can be done to a rectangle of pixels as a whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transform {
    FlipAcross,
    FlipDown,
    /// A quarter, clockwise.
    Turn,
    /// By so many pixels across and down, wrapping round.
    Shift(i32, i32),
}

impl Transform {
    pub fn apply(self, pixels: &RgbaImage) -> RgbaImage {
        let back = |place: u32, by: i32, side: u32| (place as i32 - by).rem_euclid(side as i32) as u32;
        let (width, height) = pixels.dimensions();
        match self {
            Self::FlipAcross => imageops::flip_horizontal(pixels),
            Self::FlipDown => imageops::flip_vertical(pixels),
            Self::Turn => imageops::rotate90(pixels),
            Self::Shift(dx, dy) => {
                RgbaImage::from_fn(width, height, |x, y| pixels[(back(x, dx, width), back(y, dy, height))])
            }
        }
    }
}

/// Pixels that lie on a frame without being part of it yet: a paste, or a selection that is being moved or turned.
/// Nothing that they cover is lost, nor any of them that goes over the edge.
#[derive(Clone)]
pub struct Floating {
    pub beneath: RgbaImage,
    pub pixels: RgbaImage,
    pub corner: CellPos,
    /// Its transparent pixels replace what is beneath them, as a paste's do.
    covers: bool,
    /// It was selected by colour, so its transparent pixels are no part of it.
    is_shaped: bool,
}

impl Floating {
    pub fn pasted(frame: RgbaImage, pixels: RgbaImage, corner: CellPos) -> Self {
        Self { beneath: frame, pixels, corner, covers: true, is_shaped: false }
    }

    /// Takes what is selected up from the frame, leaving transparency.
    pub fn lifted(mut frame: RgbaImage, selection: &Mask) -> Self {
        let area = selection.area;
        let mut pixels = cut_out(&frame, area);
        let left_out = area.cells().filter(|&pos| !selection.contains(pos));
        plot(&mut pixels, left_out.map(|pos| pos.offset(-area.min.x, -area.min.y)), CLEAR);
        plot(&mut frame, selection.pixels(), CLEAR);
        Self { beneath: frame, pixels, corner: area.min, covers: false, is_shaped: !selection.is_whole() }
    }

    /// What is selected while it floats.
    pub fn mask(&self) -> Mask {
        let is_solid =
            |pos: &CellPos| colour_at(&self.pixels, pos.offset(-self.corner.x, -self.corner.y)) != Some(CLEAR);
        let shaped = self.is_shaped.then(|| Mask::of_pixels(&self.area().cells().filter(is_solid).collect::<Vec<_>>()));
        shaped.flatten().unwrap_or(Mask::of_area(self.area()))
    }

    pub fn area(&self) -> Area {
        Area::of(self.corner, whole(&self.pixels).size())
    }

    /// Keeps its middle where it is, to the nearest pixel, so that four turns end where they began.
    pub fn transform(&mut self, transform: Transform) {
        let before = self.area().size();
        self.pixels = transform.apply(&self.pixels);
        let after = self.area().size();
        self.corner = self.corner.offset((before.width - after.width) / 2, (before.height - after.height) / 2);
    }

    /// The frame as it looks with these pixels on it.
    pub fn frame(&self) -> RgbaImage {
        let mut frame = self.beneath.clone();
        for (x, y, pixel) in self.pixels.enumerate_pixels().filter(|(.., pixel)| self.covers || pixel[3] > 0) {
            plot(&mut frame, [self.corner.offset(x as i32, y as i32)], if pixel[3] == 0 { CLEAR } else { pixel.0 });
        }
        frame
    }
}

/// Cuts a picture into frames, in reading order, and lays them in one row.
pub fn cut_into_frames(picture: &RgbaImage, [width, height]: [u32; 2]) -> Result<RgbaImage, String> {
    let columns = picture.width() / width.max(1);
    let rows = picture.height() / height.max(1);
    if columns * rows == 0 || columns * rows * width > crate::engine::limits::PICTURE_SIDE_PX {
        return Err(format!(
            "{} frames of {width} × {height} make no row of 1 to {} pixels",
            columns * rows,
            crate::engine::limits::PICTURE_SIDE_PX
        ));
    }
    let mut strip = RgbaImage::new(columns * rows * width, height);
    for frame in 0..columns * rows {
        imageops::replace(
            &mut strip,
            &*imageops::crop_imm(picture, frame % columns * width, frame / columns * height, width, height),
            (frame * width).into(),
            0,
        );
    }
    Ok(strip)
}
