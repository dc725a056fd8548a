//! Pictures and colours.

use super::files::Bytes;
use super::stable_hash::StableHash;
use crate::engine::limits;
use image::{ImageReader, RgbaImage};
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::{Arc, Weak};

/// Red, green, blue and opacity.
pub type Colour = [u8; 4];
pub const WHITE: Colour = [255; 4];
pub const BLACK: Colour = [0, 0, 0, 255];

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
        let picture = Arc::new(Self { pixels, id });
        let mut decoded = DECODED.lock();
        decoded.retain(|_, picture| picture.strong_count() > 0);
        decoded.insert(id, Arc::downgrade(&picture));
        Ok(picture)
    }

    /// One that the engine has made.
    pub fn of(pixels: RgbaImage) -> Arc<Self> {
        let id = StableHash::default().bytes(&pixels).number(pixels.width().into()).finish();
        Arc::new(Self { pixels, id })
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
        Arc::new(Self { pixels, id })
    }

    /// The dashed rim of the `placeholder`, for what is meant to have no look.
    pub fn outline(name: &str) -> Arc<Self> {
        let tile = Self::placeholder(name);
        let is_dash = |x: u32, y: u32| x.min(y).min(15 - x.max(y)) == 1 && (x + y) % 4 < 2;
        Self::of(RgbaImage::from_fn(16, 16, |x, y| if is_dash(x, y) { tile.pixels[(x, y)] } else { [0; 4].into() }))
    }
}
