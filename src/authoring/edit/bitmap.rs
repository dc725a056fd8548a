//! The bitmap editor's tools, as changes to a picture, and reading palettes.

use super::paint::{self, Area};
use crate::engine::content::grid::CellPos;
use crate::engine::content::picture::{Colour, parse_colour};
use image::{Rgba, RgbaImage, imageops};

pub const PALETTE_COLOURS: usize = 256;
pub const CLEAR: Colour = [0; 4];

pub fn whole(picture: &RgbaImage) -> Area {
    Area::between(CellPos::default(), CellPos::new(picture.width() as i32 - 1, picture.height() as i32 - 1))
}

/// All fully transparent pixels count as one colour.
pub fn colour_at(picture: &RgbaImage, pos: CellPos) -> Option<Colour> {
    picture.get_pixel_checked(pos.x as u32, pos.y as u32).map(|pixel| if pixel[3] == 0 { CLEAR } else { pixel.0 })
}

/// With `mirrored`, each pixel is drawn on the other side too.
pub fn plot(picture: &mut RgbaImage, pixels: impl IntoIterator<Item = CellPos>, colour: Colour, mirrored: bool) {
    let last = picture.width() as i32 - 1;
    for (x, y) in
        pixels.into_iter().flat_map(|pos| [(pos.x, pos.y), (if mirrored { last - pos.x } else { pos.x }, pos.y)])
    {
        if let Some(pixel) = picture.get_pixel_mut_checked(x as u32, y as u32) {
            *pixel = Rgba(colour);
        }
    }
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
}

impl Floating {
    pub fn pasted(frame: RgbaImage, pixels: RgbaImage, corner: CellPos) -> Self {
        Self { beneath: frame, pixels, corner, covers: true }
    }

    /// Takes an area up from the frame, leaving transparency.
    pub fn lifted(mut frame: RgbaImage, area: Area) -> Self {
        let pixels = cut_out(&frame, area);
        plot(&mut frame, area.cells(), CLEAR, false);
        Self { beneath: frame, pixels, corner: area.min, covers: false }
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
            plot(
                &mut frame,
                [self.corner.offset(x as i32, y as i32)],
                if pixel[3] == 0 { CLEAR } else { pixel.0 },
                false,
            );
        }
        frame
    }
}

/// A sheet made of these columns of frames of the old one, which is how frames are added and removed.
pub fn with_frames(sheet: &RgbaImage, frame_width: u32, frames: &[u32]) -> RgbaImage {
    RgbaImage::from_fn(frame_width * frames.len() as u32, sheet.height(), |x, y| {
        sheet[(frames[(x / frame_width) as usize] * frame_width + x % frame_width, y)]
    })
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

/// Transparency, then the pictures' colours in the order that they are met.
pub fn palette_of<'a>(pictures: impl Iterator<Item = &'a RgbaImage>) -> Vec<Colour> {
    let mut found = indexmap::IndexSet::from([CLEAR]);
    for pixel in pictures.flat_map(|picture| picture.pixels().take(100_000)).filter(|pixel| pixel[3] == 255) {
        if found.insert(pixel.0) && found.len() == PALETTE_COLOURS {
            break;
        }
    }
    found.into_iter().collect()
}

/// Reads a GIMP palette, or one `RRGGBB` to a line. An error comes with its line.
pub fn read_palette(text: &str) -> Result<Vec<Colour>, (usize, String)> {
    let is_gimp = text.starts_with("GIMP Palette");
    let mut channels = 3;
    let mut colours = Vec::new();
    for (number, line) in (1..).zip(text.lines().map(str::trim)).skip(is_gimp.into()) {
        let is_note = is_gimp && ["#", "Name:", "Columns:"].iter().any(|start| line.starts_with(start));
        if line.is_empty() || line.starts_with(';') || is_note {
            continue;
        }
        if let Some(named) = line.strip_prefix("Channels:").filter(|_| is_gimp) {
            channels = match named.trim() {
                "RGB" => 3,
                "RGBA" => 4,
                other => return Err((number, format!("the channels are `RGB` or `RGBA`, not `{other}`"))),
            };
            continue;
        }
        let parts: Vec<u8> = line.split_whitespace().take(channels).map_while(|part| part.parse().ok()).collect();
        let colour = match parts[..] {
            _ if !is_gimp => parse_colour(&format!("#{}", line.trim_start_matches('#'))),
            [red, green, blue] if channels == 3 => Ok([red, green, blue, 255]),
            [red, green, blue, opacity] => Ok([red, green, blue, opacity]),
            _ => Err(format!("a colour is {channels} numbers from 0 to 255")),
        };
        colours.push(colour.map_err(|why| (number, why))?);
        if colours.len() > PALETTE_COLOURS {
            return Err((number, format!("a palette holds at most {PALETTE_COLOURS} colours")));
        }
    }
    if colours.is_empty() { Err((1, "this palette has no colours".into())) } else { Ok(colours) }
}
