//! Pictures, colours, and sprites: sheets whose columns are frames and whose rows are poses.

use super::files::{Bytes, Files};
use super::node::{Data, Node};
use super::stable_hash::StableHash;
use crate::engine::limits;
use crate::engine::problem::{At, Problems};
use image::{ImageReader, RgbaImage};
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::{Arc, Weak};

/// Red, green, blue and opacity.
pub type Colour = [u8; 4];
pub const WHITE: Colour = [255; 4];

/// Reads `#rrggbb` or `#rrggbbaa`.
pub fn parse_colour(text: &str) -> Result<Colour, String> {
    let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
    match digits.and_then(|digits| Some((digits.len(), u32::from_str_radix(digits, 16).ok()?))) {
        Some((6, number)) => Ok((number << 8 | 0xff).to_be_bytes()),
        Some((8, number)) => Ok(number.to_be_bytes()),
        _ => Err(format!("`{text}` is not a colour; write it as `#rrggbb` or `#rrggbbaa`")),
    }
}

/// The decoded pixels of one file.
#[derive(Debug)]
pub struct Picture {
    pub pixels: RgbaImage,
    /// The same for the same file contents.
    pub id: u64,
    pub opaque: bool,
}

/// Pictures in use, so that a reload decodes only the ones that changed.
static DECODED: Mutex<BTreeMap<u64, Weak<Picture>>> = Mutex::new(BTreeMap::new());

pub fn decode(bytes: &[u8]) -> Result<RgbaImage, String> {
    let damaged =
        |error: &dyn std::fmt::Display| format!("it is not a whole PNG or BMP picture ({error}); export it again");
    let reader = || ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|error| damaged(&error));
    let (width, height) = reader()?.into_dimensions().map_err(|error| damaged(&error))?;
    if width.max(height) > limits::PICTURE_SIDE_PX || width.min(height) == 0 {
        return Err(format!("it is {width} × {height} pixels, and the limit is {} a side", limits::PICTURE_SIDE_PX));
    }
    Ok(reader()?.decode().map_err(|error| damaged(&error))?.into_rgba8())
}

/// As a PNG.
pub fn encode(pixels: &RgbaImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    // Writing to memory fails only for a picture with no pixels, which then stays an empty file.
    let _ = pixels.write_to(&mut bytes, image::ImageFormat::Png);
    bytes.into_inner()
}

impl Picture {
    /// `clear` is a colour to be seen through, for formats without transparency.
    pub fn load(bytes: &Bytes, clear: Option<Colour>) -> Result<Arc<Self>, String> {
        let id = StableHash::default().bytes(bytes).bytes(&clear.unwrap_or_default()).finish();
        if let Some(known) = DECODED.lock().get(&id).and_then(Weak::upgrade) {
            return Ok(known);
        }
        let mut pixels = decode(bytes)?;
        for pixel in pixels.pixels_mut().filter(|pixel| Some(pixel.0) == clear) {
            pixel.0 = [0; 4];
        }
        let picture = Arc::new(Self { opaque: pixels.pixels().all(|pixel| pixel[3] == 255), pixels, id });
        let mut decoded = DECODED.lock();
        decoded.retain(|_, picture| picture.strong_count() > 0);
        decoded.insert(id, Arc::downgrade(&picture));
        Ok(picture)
    }

    /// A chequered tile in a colour taken from `name`, for a kind whose picture is missing.
    pub fn placeholder(name: &str) -> Arc<Self> {
        let id = StableHash::default().text(name).finish();
        let [r, g, b, ..] = id.to_le_bytes().map(|byte| 96 + byte / 2);
        let pixels = RgbaImage::from_fn(16, 16, |x, y| match (x.min(y).min(15 - x.max(y)), (x / 4 + y / 4) % 2) {
            (0, _) => [0; 4].into(),
            (1, _) | (_, 0) => [r, g, b, 255].into(),
            _ => [r / 2, g / 2, b / 2, 255].into(),
        });
        Arc::new(Self { pixels, id, opaque: false })
    }
}

/// A picture cut into frames and rows, with their timing.
#[derive(Clone, Debug)]
pub struct Sprite {
    pub picture: Arc<Picture>,
    pub path: Option<PathBuf>,
    pub frame_px: [u32; 2],
    pub frames: u32,
    pub row_count: u32,
    pub rows: Vec<String>,
    /// How long each frame shows; the last entry serves the rest.
    pub frame_ms: Vec<u32>,
    /// State fields, or `vars.NAME`, whose value picks the row.
    pub by: Vec<String>,
    /// The row is picked by the cell's place.
    pub vary: bool,
    /// The colour of the file that is seen through.
    pub transparent: Option<Colour>,
    pub at: At,
}

impl Sprite {
    pub fn placeholder(name: &str, at: &At) -> Self {
        Self {
            picture: Picture::placeholder(name),
            path: None,
            frame_px: [16, 16],
            frames: 1,
            row_count: 1,
            rows: Vec::new(),
            frame_ms: vec![125],
            by: Vec::new(),
            vary: false,
            transparent: None,
            at: at.clone(),
        }
    }

    /// Reads a file name, or a table with `file`. What cannot be read becomes a placeholder.
    pub fn read(node: &Node, files: &Files, problems: &Problems) -> Self {
        let node =
            if node.is_table() { node.clone() } else { node.with(Data::Table([("file".into(), node.clone())].into())) };
        let mut table = node.reader(problems);
        let file = table.require("file", "\"picture.png\"");
        let name = file.and_then(|file| file.text(problems));
        let rows = table.texts("rows");
        let by = table.texts("by");
        let frames = table.int("frames", 1..=4096).map(|frames| frames as u32);
        let frame_ms: Vec<u32> =
            table.list("ms").iter().filter_map(|ms| Some(ms.int(1..=600_000, problems)? as u32)).collect();
        let vary = table.int("variants", 1..=256);
        let clear = table.parsed("transparent", parse_colour);
        table.finish();

        let mut sprite = Self {
            rows,
            by,
            vary: vary.is_some(),
            transparent: clear,
            ..Self::placeholder(name.unwrap_or(""), &node.at)
        };
        if !frame_ms.is_empty() {
            sprite.frame_ms = frame_ms;
        }
        let Some((file, name)) = file.zip(name) else { return sprite };
        sprite.path = problems.at(&file.at, files.find(&files.project_of(&file.at.source.path), "assets", name));
        let Some(path) = &sprite.path else { return sprite };
        let picture =
            files.read(path).map_err(|problem| problem.message).and_then(|bytes| Picture::load(&bytes, clear));
        let row_count = vary.map_or(sprite.rows.len().max(1) as u32, |count| count as u32);
        let cut = picture.and_then(|picture| sprite.cut(picture, row_count, frames));
        problems.at(&file.at, cut.map_err(|why| format!("cannot use `{name}`: {why}")));
        sprite
    }

    /// Frames are square unless their number is given or squares do not fit.
    pub fn cut(&mut self, picture: Arc<Picture>, row_count: u32, frames: Option<u32>) -> Result<(), String> {
        let (width, height) = picture.pixels.dimensions();
        if height % row_count != 0 {
            return Err(format!("its height of {height} pixels does not divide into {row_count} rows"));
        }
        let frame_height = height / row_count;
        let frames = frames.unwrap_or(if width % frame_height == 0 { width / frame_height } else { 1 });
        if width % frames != 0 {
            return Err(format!("its width of {width} pixels does not divide into {frames} frames"));
        }
        self.picture = picture;
        self.frames = frames;
        self.row_count = row_count;
        self.frame_px = [width / frames, frame_height];
        Ok(())
    }

    pub fn ms_of(&self, frame: u32) -> u32 {
        self.frame_ms.get(frame as usize).or(self.frame_ms.last()).copied().unwrap_or(125)
    }

    pub fn cycle_ms(&self) -> u64 {
        (0..self.frames).map(|frame| u64::from(self.ms_of(frame))).sum()
    }

    /// The frame that shows `ms` after the animation began.
    pub fn frame_at(&self, ms: u64) -> u32 {
        let mut left = ms % self.cycle_ms();
        let shows = |frame: &u32| left.checked_sub(self.ms_of(*frame).into()).map(|rest| left = rest).is_none();
        (0..self.frames).find(shows).unwrap_or(0)
    }

    pub fn row_named(&self, name: &str) -> Option<u32> {
        self.rows.iter().position(|row| row == name).map(|row| row as u32)
    }

    /// A frame's left, top, width and height in the picture.
    pub fn region(&self, row: u32, frame: u32) -> [u32; 4] {
        let [width, height] = self.frame_px;
        [frame % self.frames * width, row % self.row_count * height, width, height]
    }
}
