//! Writes edited pixels back into a picture's file, leaving its format, palette, notes and other pixels as they are.

mod bmp;
mod png;

use super::bitmap::CLEAR;
use crate::engine::content::picture::{self, Colour};
use image::{ImageFormat, RgbaImage};
use std::io::Cursor;

/// New pixels for a file, with the ones that it has.
struct Edit<'a> {
    old: RgbaImage,
    new: &'a RgbaImage,
    /// The colour that stands for transparency in this file.
    transparent: Option<Colour>,
}

/// The pixels as a file stores them: an index or the channels, as one number each, in reading order.
type Samples = Vec<u64>;

impl Edit<'_> {
    /// What a pixel looks like: all transparent ones are alike.
    fn seen(&self, colour: Colour) -> Colour {
        if colour[3] == 0 || Some(colour) == self.transparent { CLEAR } else { colour }
    }

    /// The colour that the file must hold for a pixel to look like this.
    fn stored(&self, colour: Colour) -> Colour {
        if self.seen(colour) == CLEAR { self.transparent.unwrap_or(CLEAR) } else { colour }
    }

    /// The old sample of each pixel that has not changed, and what `sample_of` gives for the colour of the others.
    fn samples(&self, old_samples: &[u64], mut sample_of: impl FnMut(Colour) -> Option<u64>) -> Option<Samples> {
        let sample = |(x, y, pixel): (u32, u32, &image::Rgba<u8>)| match self.old.get_pixel_checked(x, y) {
            Some(old) if self.seen(old.0) == self.seen(pixel.0) => {
                old_samples.get((y * self.old.width() + x) as usize).copied()
            }
            _ => sample_of(self.stored(pixel.0)),
        };
        self.new.enumerate_pixels().map(sample).collect()
    }

    fn is_shown_by(&self, file: &[u8]) -> bool {
        picture::decode(file).is_ok_and(|read| {
            read.dimensions() == self.new.dimensions()
                && read.pixels().zip(self.new.pixels()).all(|(a, b)| self.seen(a.0) == self.seen(b.0))
        })
    }
}

/// The samples of one row, which both formats pack from the highest bit down.
fn unpack(row: &[u8], bits: usize, width: usize) -> impl Iterator<Item = u64> {
    (0..width).map(move |x| match bits {
        ..8 => u64::from(row[x * bits / 8] >> (8 - bits - x * bits % 8)) & ((1 << bits) - 1),
        _ => row[x * bits / 8..][..bits / 8].iter().fold(0, |sample, &byte| sample << 8 | u64::from(byte)),
    })
}

fn pack(samples: &[u64], bits: usize) -> Vec<u8> {
    if bits >= 8 {
        return samples.iter().flat_map(|sample| sample.to_be_bytes().into_iter().skip(8 - bits / 8)).collect();
    }
    let byte = |few: &[u64]| (1..).zip(few).map(|(place, sample)| (*sample as u8) << (8 - bits * place)).sum();
    samples.chunks(8 / bits).map(byte).collect()
}

/// The file with these pixels in it. An error names the file's format, which cannot hold them.
pub fn rewrite(file: &[u8], pixels: &RgbaImage, transparent: Option<Colour>) -> Result<Vec<u8>, String> {
    let edit = Edit { old: picture::decode(file)?, new: pixels, transparent };
    let (written, format) = match image::guess_format(file) {
        Ok(ImageFormat::Png) => (png::rewrite(file, &edit), png::describe(file)),
        Ok(ImageFormat::Bmp) => (bmp::rewrite(file, &edit), bmp::describe(file)),
        _ => (None, "a GIF".into()),
    };
    written.filter(|written| edit.is_shown_by(written)).ok_or(format)
}

/// The pixels in full colour with transparency: as a BMP if the file was one, and else as a PNG with the file's notes.
pub fn convert(file: &[u8], pixels: &RgbaImage, transparent: Option<Colour>) -> Vec<u8> {
    let mut keyed = pixels.clone();
    for pixel in keyed.pixels_mut().filter(|pixel| pixel[3] == 0) {
        pixel.0 = transparent.unwrap_or(CLEAR);
    }
    match image::guess_format(file) {
        Ok(ImageFormat::Bmp) => {
            let mut bytes = Cursor::new(Vec::new());
            // Writing to memory fails only for a picture with no pixels.
            let _ = keyed.write_to(&mut bytes, ImageFormat::Bmp);
            bytes.into_inner()
        }
        Ok(ImageFormat::Png) => png::with_notes_of(file, &picture::encode(&keyed)),
        _ => picture::encode(&keyed),
    }
}
