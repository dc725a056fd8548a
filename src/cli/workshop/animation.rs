//! A GIF that is written frame by frame, and put in its place when it is whole.

use crate::engine::problem::Problem;
use crate::host::desktop::save;
use image::codecs::gif::{GifEncoder, Repeat};
use image::{RgbaImage, imageops};
use std::fs::File;
use std::io::{BufWriter, Seek};
use std::path::Path;

pub struct Animation<'a> {
    path: &'a Path,
    scratch: File,
    encoder: GifEncoder<BufWriter<File>>,
    size: Option<(u32, u32)>,
}

fn failed(path: &Path, error: impl std::fmt::Display) -> Problem {
    Problem::in_file(path, format!("cannot make this animation: {error}"))
}

fn fitted(picture: RgbaImage, width: u32, height: u32) -> RgbaImage {
    let scaled = image::DynamicImage::from(picture).resize(width, height, imageops::FilterType::Nearest);
    let mut framed = RgbaImage::from_pixel(width, height, image::Rgba([0, 0, 0, 255]));
    imageops::overlay(
        &mut framed,
        &scaled,
        ((width - scaled.width()) / 2).into(),
        ((height - scaled.height()) / 2).into(),
    );
    framed
}

impl<'a> Animation<'a> {
    pub fn begin(path: &'a Path) -> Result<Self, Problem> {
        let scratch = tempfile::tempfile().map_err(|error| failed(path, error))?;
        let writer = scratch.try_clone().map_err(|error| failed(path, error))?;
        let mut encoder = GifEncoder::new_with_speed(BufWriter::new(writer), 20);
        encoder.set_repeat(Repeat::Infinite).map_err(|error| failed(path, error))?;
        Ok(Self { path, scratch, encoder, size: None })
    }

    pub fn add(&mut self, picture: RgbaImage, ms: u32) -> Result<(), Problem> {
        // The levels of a campaign differ in size, and a GIF has one.
        let (width, height) = *self.size.get_or_insert(picture.dimensions());
        let picture = if picture.dimensions() == (width, height) { picture } else { fitted(picture, width, height) };
        let frame = image::Frame::from_parts(picture, 0, 0, image::Delay::from_numer_denom_ms(ms, 1));
        self.encoder.encode_frame(frame).map_err(|error| failed(self.path, error))
    }

    pub fn finish(mut self) -> Result<(), Problem> {
        drop(self.encoder);
        self.scratch.rewind().map_err(|error| failed(self.path, error))?;
        save::write_from(self.path, self.scratch)
    }
}
