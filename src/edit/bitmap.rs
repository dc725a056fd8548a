//! The bitmap editor's tools, as changes to a picture, and reading palettes.

use super::paint::{self, Area};
use crate::content::grid::CellPos;
use crate::content::picture::{Colour, parse_colour};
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
        picture.get_pixel_mut_checked(x as u32, y as u32).into_iter().for_each(|pixel| *pixel = Rgba(colour));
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

/// Moves an area's pixels to `to(pixel)`, leaving transparency.
pub fn rearrange(picture: &mut RgbaImage, area: Area, to: impl Fn(CellPos) -> CellPos) {
    let before = picture.clone();
    plot(picture, area.cells(), CLEAR, false);
    for (pos, colour) in
        area.cells().filter_map(|pos| Some((pos, colour_at(&before, pos).filter(|colour| *colour != CLEAR)?)))
    {
        plot(picture, [to(pos)], colour, false);
    }
}

/// Where a pixel goes when an area is shifted with wrap-around.
pub fn wrapped(area: Area, pos: CellPos, dx: i32, dy: i32) -> CellPos {
    area.min.offset(
        (pos.x - area.min.x + dx).rem_euclid(area.size().width),
        (pos.y - area.min.y + dy).rem_euclid(area.size().height),
    )
}

/// Where a pixel goes when an area is turned a quarter clockwise about its middle.
pub fn turned(area: Area, pos: CellPos) -> CellPos {
    let off = (area.size().width - area.size().height) / 2;
    area.min.offset(area.max.y - pos.y + off, pos.x - area.min.x - off)
}

/// A sheet made of these columns of frames of the old one, which is how frames are added and removed.
pub fn with_frames(sheet: &RgbaImage, frame_width: u32, frames: &[u32]) -> RgbaImage {
    RgbaImage::from_fn(frame_width * frames.len() as u32, sheet.height(), |x, y| {
        sheet[(frames[(x / frame_width) as usize] * frame_width + x % frame_width, y)]
    })
}

/// Cuts a picture into frames, in reading order, and lays them in one row.
pub fn cut_into_frames(picture: &RgbaImage, [width, height]: [u32; 2]) -> Result<RgbaImage, String> {
    let (columns, rows) = (picture.width() / width.max(1), picture.height() / height.max(1));
    if columns * rows == 0 || columns * rows * width > crate::limits::PICTURE_SIDE_PX {
        return Err(format!(
            "{} frames of {width} × {height} make no row of 1 to {} pixels",
            columns * rows,
            crate::limits::PICTURE_SIDE_PX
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
    let mut colours = Vec::new();
    for (number, line) in (1..).zip(text.lines().map(str::trim)).skip(is_gimp.into()) {
        if line.is_empty()
            || line.starts_with(';')
            || (is_gimp && ["#", "Name:", "Columns:"].iter().any(|start| line.starts_with(start)))
        {
            continue;
        }
        let parts: Vec<u8> = line.split_whitespace().take(3).map_while(|part| part.parse().ok()).collect();
        let colour = match parts[..] {
            [red, green, blue] if is_gimp => Ok([red, green, blue, 255]),
            _ if is_gimp => Err("a colour is three numbers from 0 to 255".into()),
            _ => parse_colour(&format!("#{}", line.trim_start_matches('#'))),
        };
        colours.push(colour.map_err(|why| (number, why))?);
        if colours.len() > PALETTE_COLOURS {
            return Err((number, format!("a palette holds at most {PALETTE_COLOURS} colours")));
        }
    }
    Ok(colours)
}
