//! Fonts: the two that are bundled, and a theme's own, from a picture or from a TrueType or OpenType file.

pub mod lines;

use super::files::Files;
use super::node::Node;
use super::picture::{Picture, parse_colour};
use super::stable_hash::StableHash;
use crate::engine::limits;
use crate::engine::problem::Problems;
use ab_glyph::{Font as _, FontArc, ScaleFont};
use image::{Rgba, RgbaImage};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

pub const BUNDLED: [&str; 2] = ["pixel", "smooth"];
/// The pixel font's letters have a ninth row, which hangs below their size.
const PIXEL_ROWS: u32 = 9;
const PIXEL_SIZE: u32 = 8;
const MOST_RASTERS: usize = 4000;

pub static PIXEL: LazyLock<Arc<Font>> = LazyLock::new(|| Arc::new(pixel_font(include_str!("pixel.txt"))));
pub static SMOOTH: LazyLock<Arc<Font>> = LazyLock::new(|| {
    let outlines = FontArc::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the bundled font is sound");
    Arc::new(Font { letters: Letters::outlines(outlines), path: None, id: 1 })
});

/// One letter, ready to be drawn. Its lengths are in heights of the text.
#[derive(Clone)]
pub struct Glyph {
    pub picture: Arc<Picture>,
    /// Left, top, width and height in pixels.
    pub region: [u32; 4],
    /// From the pen, at the top of the text.
    pub corner: [f32; 2],
    /// Of one pixel of the picture.
    pub pixel: f32,
}

#[derive(Debug)]
enum Letters {
    /// For each letter, its left, top, width and height. `gap` pixels follow it.
    Pixels { picture: Arc<Picture>, regions: FxHashMap<char, [u32; 4]>, size_px: u32, gap: u32 },
    /// With the letters that have been drawn lately, by their height in pixels.
    Outlines { font: FontArc, rasters: Mutex<FxHashMap<(char, u32), Option<Raster>>> },
}

#[derive(Clone, Debug)]
struct Raster {
    picture: Arc<Picture>,
    corner_px: [f32; 2],
}

#[derive(Debug)]
pub struct Font {
    letters: Letters,
    pub path: Option<PathBuf>,
    /// The same for the same file contents.
    pub id: u64,
}

/// `text` has blocks: a line of letters, and then their rows of `#` and `.`, all parted by spaces.
fn pixel_font(text: &str) -> Font {
    let blocks: Vec<&str> = text.split("\n\n").collect();
    let width = text.lines().map(str::len).max().unwrap_or(0) as u32;
    let mut pixels = RgbaImage::new(width, blocks.len() as u32 * (PIXEL_ROWS + 1) + PIXEL_ROWS);
    let mut regions = FxHashMap::from_iter([(' ', [0, pixels.height() - PIXEL_ROWS, 3, PIXEL_ROWS])]);
    for (block, top) in blocks.iter().zip((0..).step_by(PIXEL_ROWS as usize + 1)) {
        let (names, rows) = block.split_once('\n').unwrap_or_default();
        let mut left = 0;
        for (letter, first_row) in names.chars().step_by(2).zip(rows.split_whitespace()) {
            regions.insert(letter, [left, top, first_row.len() as u32, PIXEL_ROWS]);
            left += first_row.len() as u32 + 1;
        }
        for (row, y) in rows.lines().zip(top..) {
            for (x, _) in row.match_indices('#') {
                pixels.put_pixel(x as u32, y, Rgba([255; 4]));
            }
        }
    }
    let letters = Letters::Pixels { picture: Picture::of(pixels), regions, size_px: PIXEL_SIZE, gap: 1 };
    Font { letters, path: None, id: 0 }
}

impl Letters {
    fn outlines(font: FontArc) -> Self {
        Self::Outlines { font, rasters: Mutex::default() }
    }

    /// Letters that lie in a grid, in reading order. Unless they are `fixed`, each is as wide as its ink.
    fn in_grid(picture: Arc<Picture>, [width, height]: [u32; 2], letters: &str, fixed: bool) -> Result<Self, String> {
        let (columns, rows) = (picture.pixels.width() / width, picture.pixels.height() / height);
        if columns * rows == 0 {
            return Err(format!("it is smaller than one letter of {width} × {height} pixels; check `size`"));
        }
        let region = |place: u32| {
            let (left, top) = (place % columns * width, place / columns * height);
            let has_ink = |x: &u32| (top..top + height).any(|y| picture.pixels.get_pixel(*x, y)[3] > 0);
            match (left..left + width).find(has_ink).zip((left..left + width).rfind(has_ink)) {
                _ if fixed => [left, top, width, height],
                Some((first, last)) => [first, top, last + 1 - first, height],
                None => [left, top, width.div_ceil(3), height],
            }
        };
        let regions = letters.chars().filter(|letter| *letter != '\n').zip((0..columns * rows).map(region)).collect();
        Ok(Self::Pixels { picture, regions, size_px: height, gap: u32::from(!fixed) })
    }
}

fn rasterise(font: &FontArc, letter: char, height_px: u32) -> Option<Raster> {
    let scaled = font.as_scaled(height_px as f32);
    let mut glyph = scaled.scaled_glyph(letter);
    glyph.position.y = scaled.ascent().round();
    let outline = scaled.outline_glyph(glyph)?;
    let bounds = outline.px_bounds();
    // A font may claim any size for a letter.
    let [width, height] = [bounds.width(), bounds.height()].map(|side| side as u32);
    (width.min(height) > 0 && width.max(height) <= height_px * 4).then_some(())?;
    let mut pixels = RgbaImage::new(width, height);
    outline.draw(|x, y, cover| {
        if let Some(pixel) = pixels.get_pixel_mut_checked(x, y) {
            *pixel = Rgba([255, 255, 255, (cover.sqrt() * 255.0) as u8]);
        }
    });
    Some(Raster { picture: Picture::of(pixels), corner_px: [bounds.min.x, bounds.min.y] })
}

impl Font {
    /// Reads a file name, or a table with `file`. What cannot be read becomes the pixel font.
    pub fn read(node: &Node, files: &Files, problems: &Problems) -> Arc<Self> {
        Self::read_file(&node.as_table_of("file"), files, problems).map_or_else(|| PIXEL.clone(), Arc::new)
    }

    fn read_file(node: &Node, files: &Files, problems: &Problems) -> Option<Self> {
        let mut table = node.reader(problems);
        let file = table.require("file", "\"font.ttf\"");
        let size = table.get("size").and_then(|size| super::sprite::pair(size, "[8, 8]", 1, problems));
        let letters = table.text("letters").unwrap_or_else(|| (' '..='~').collect());
        let fixed = table.flag("fixed").unwrap_or(false);
        let clear = table.parsed("transparent", parse_colour);
        table.finish();
        let (path, bytes) = files.asset(file?, problems)?;
        let read = match size {
            _ if !super::role::is_picture(&path) => open(&bytes).map(Letters::outlines),
            Some(size) => Picture::load(&bytes, clear).and_then(|sheet| Letters::in_grid(sheet, size, &letters, fixed)),
            None => Err("a font in a picture needs the size of a letter, as in `size = [8, 8]`".into()),
        };
        let letters = problems.at(&file?.at, read.map_err(|why| format!("cannot use this font: {why}")))?;
        Some(Self { letters, path: Some(path), id: StableHash::default().bytes(&bytes).finish() })
    }

    /// The height of its letters in pixels, if it is made of pixels.
    pub fn size_px(&self) -> Option<u32> {
        if let Letters::Pixels { size_px, .. } = self.letters { Some(size_px) } else { None }
    }

    /// The room that follows a letter's ink, in heights of the text.
    pub fn gap(&self) -> f32 {
        if let Letters::Pixels { size_px, gap, .. } = self.letters { gap as f32 / size_px as f32 } else { 0.0 }
    }

    /// How far a letter moves the pen, in heights of the text. `None` if the font lacks it.
    pub fn advance(&self, letter: char) -> Option<f32> {
        match &self.letters {
            Letters::Pixels { regions, size_px, gap, .. } => {
                regions.get(&letter).map(|[_, _, width, _]| (width + gap) as f32 / *size_px as f32)
            }
            Letters::Outlines { font, .. } => {
                Some(font.glyph_id(letter)).filter(|id| id.0 != 0).map(|id| font.as_scaled(1.0).h_advance(id))
            }
        }
    }

    /// For text that will be so many pixels high on the screen. `None` for a letter without ink.
    pub fn glyph(&self, letter: char, height_px: f32) -> Option<Glyph> {
        match &self.letters {
            Letters::Pixels { picture, regions, size_px, .. } => {
                let region = *regions.get(&letter).filter(|_| letter != ' ')?;
                Some(Glyph { picture: picture.clone(), region, corner: [0.0; 2], pixel: 1.0 / *size_px as f32 })
            }
            Letters::Outlines { font, rasters } => {
                let drawn_px = height_px.round().clamp(4.0, limits::LETTER_PX);
                let mut rasters = rasters.lock();
                if rasters.len() >= MOST_RASTERS {
                    rasters.clear();
                }
                let key = (letter, drawn_px as u32);
                let Raster { picture, corner_px } =
                    rasters.entry(key).or_insert_with(|| rasterise(font, letter, key.1)).clone()?;
                // Near its own size it is drawn pixel for pixel, which keeps it sharp.
                let pixel = 1.0 / if (drawn_px - height_px).abs() <= 0.5 { height_px } else { drawn_px };
                let region = [0, 0, picture.pixels.width(), picture.pixels.height()];
                Some(Glyph { picture, region, corner: corner_px.map(|side| side * pixel), pixel })
            }
        }
    }
}

pub fn open(bytes: &[u8]) -> Result<FontArc, String> {
    FontArc::try_from_vec(bytes.to_vec()).map_err(|_| "it is not a whole TrueType or OpenType font".into())
}
