//! A sprite taken apart into its poses and frames, to be rearranged and laid out again.

use super::bitmap;
use super::paint::Area;
use crate::engine::content::sprite::Sprite;
use crate::engine::content::value::Value;
use crate::engine::limits;
use image::{RgbaImage, imageops};

/// Keys of a sprite, with their values. `Value::None` takes a key out.
pub type Keys = Vec<(&'static str, Value)>;

#[derive(Clone)]
pub struct Frame {
    pub pixels: RgbaImage,
    pub ms: u32,
}

#[derive(Clone)]
pub struct Pose {
    /// Empty for the only one, and for a variant.
    pub name: String,
    pub frames: Vec<Frame>,
    is_mirrored: bool,
}

pub struct Frames {
    pub poses: Vec<Pose>,
    are_variants: bool,
    /// An actor is drawn as large as a sheet's tile, so such a sprite has to go on giving its `size`.
    has_size: bool,
}

/// A change to the frames of one pose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FrameChange {
    Move { from: usize, to: usize },
    Copy { from: usize, to: usize },
    Remove(usize),
    Time { frame: usize, ms: u32 },
}

impl Pose {
    fn durations(&self) -> Value {
        let mut all: Vec<i64> = self.frames.iter().map(|frame| frame.ms.into()).collect();
        while matches!(all[..], [.., a, b] if a == b) {
            all.pop();
        }
        if let [only] = all[..] { only.into() } else { Value::list(all) }
    }

    fn change(&mut self, change: FrameChange) {
        let last = self.frames.len() - 1;
        match change {
            FrameChange::Move { from, to } => {
                let frame = self.frames.remove(from.min(last));
                self.frames.insert(to.min(last), frame);
            }
            FrameChange::Copy { from, to } => self.frames.insert(to.min(last + 1), self.frames[from.min(last)].clone()),
            FrameChange::Remove(frame) if last > 0 => drop(self.frames.remove(frame.min(last))),
            FrameChange::Remove(_) => {}
            FrameChange::Time { frame, ms } => self.frames[frame.min(last)].ms = ms,
        }
    }
}

/// A sprite's table of `rows`, with one key of one pose set.
pub fn with_in_row(rows: &Value, pose: &str, key: &str, value: Value) -> Value {
    let with = |table: Option<&Value>, key: &str, value: Value| {
        let entries =
            table.and_then(|table| if let Value::Record(entries) = table { Some(entries.iter()) } else { None });
        Value::record(
            entries.into_iter().flatten().map(|(key, value)| (key.clone(), value.clone())).chain([(key.into(), value)]),
        )
    };
    with(Some(rows), pose, with(rows.get(pose), key, value))
}

pub fn pixels_of(sprite: &Sprite, row: u32, frame: u32) -> RgbaImage {
    let [left, top, width, height] = sprite.region(row, frame);
    imageops::crop_imm(&sprite.picture.pixels, left, top, width, height).to_image()
}

/// Whether its picture holds anything else.
pub fn has_neighbours(sprite: &Sprite) -> bool {
    let bounds: Vec<[u32; 4]> = sprite.row_bounds().collect();
    let is_own = |x: u32, y: u32| {
        bounds.iter().any(|[left, top, right, bottom]| (*left..*right).contains(&x) && (*top..*bottom).contains(&y))
    };
    sprite.picture.pixels.enumerate_pixels().any(|(x, y, pixel)| pixel[3] > 0 && !is_own(x, y))
}

impl Frames {
    pub fn of(sprite: &Sprite) -> Self {
        let pose = |row: u32| {
            let strip = sprite.strip(row);
            let frame = |frame: u32| Frame { pixels: pixels_of(sprite, row, frame), ms: strip.ms_of(frame) };
            let name = sprite.rows.get(row as usize).cloned().unwrap_or_default();
            Pose { name, frames: (0..strip.frames).map(frame).collect(), is_mirrored: strip.mirror }
        };
        Self {
            poses: (0..sprite.row_count()).map(pose).collect(),
            are_variants: sprite.vary,
            has_size: sprite.is_from_sheet,
        }
    }

    pub fn pictures(&self) -> impl Iterator<Item = &RgbaImage> {
        self.poses.iter().flat_map(|pose| &pose.frames).map(|frame| &frame.pixels)
    }

    /// Variants stay in step, since they share their timing.
    pub fn change(&mut self, pose: usize, change: FrameChange) {
        for (_, own) in self.poses.iter_mut().enumerate().filter(|(index, _)| self.are_variants || *index == pose) {
            own.change(change);
        }
    }

    /// Adds a copy of a pose at the end. One that had no name is called `first` from now on.
    pub fn add_pose(&mut self, like: usize, name: &str, first: &str) {
        if !self.are_variants && self.poses[0].name.is_empty() {
            self.poses[0].name = first.into();
        }
        self.poses.push(Pose { name: name.into(), ..self.poses[like % self.poses.len()].clone() });
    }

    fn redraw(&mut self, draw: impl Fn(&RgbaImage) -> RgbaImage) {
        for frame in self.poses.iter_mut().flat_map(|pose| &mut pose.frames) {
            frame.pixels = draw(&frame.pixels);
        }
    }

    /// Makes each frame this area of itself, which may reach beyond it.
    pub fn crop(&mut self, area: Area) {
        self.redraw(|pixels| bitmap::cut_out(pixels, area));
    }

    pub fn scale(&mut self, [width, height]: [u32; 2]) {
        self.redraw(|pixels| imageops::resize(pixels, width, height, imageops::Nearest));
    }

    /// Says why frames of this size would make too large a picture.
    pub fn check_size(&self, [width, height]: [u32; 2]) -> Result<[u32; 2], String> {
        let columns = self.poses.iter().map(|pose| pose.frames.len()).max().unwrap_or(1) as u32;
        let whole = [width * columns, height * self.poses.len() as u32];
        let too_large = || {
            format!(
                "its picture would be {} × {} pixels, and the limit is {} each way",
                whole[0],
                whole[1],
                limits::PICTURE_SIDE_PX
            )
        };
        whole.iter().all(|side| *side <= limits::PICTURE_SIDE_PX).then_some(whole).ok_or_else(too_large)
    }

    /// The durations as keys of a sprite whose frames stay where they are. `rows` is what it has under that key.
    pub fn timing(&self, rows: &Value) -> Keys {
        let Value::Record(_) = rows else { return vec![("ms", self.poses[0].durations())] };
        let timed = |rows: Value, pose: &Pose| with_in_row(&rows, &pose.name, "ms", pose.durations());
        vec![("rows", self.poses.iter().fold(rows.clone(), timed))]
    }

    /// A picture with a row for each pose, and the keys that cut it up again.
    pub fn laid_out(&self) -> Result<(RgbaImage, Keys), String> {
        let first = &self.poses[0];
        let (width, height) = first.frames[0].pixels.dimensions();
        let [whole_width, whole_height] = self.check_size([width, height])?;
        let mut sheet = RgbaImage::new(whole_width, whole_height);
        for (row, pose) in (0..).zip(&self.poses) {
            for (column, frame) in (0..).zip(&pose.frames) {
                imageops::replace(&mut sheet, &frame.pixels, i64::from(column * width), i64::from(row * height));
            }
        }
        let is_even = self.poses.iter().all(|pose| {
            !pose.is_mirrored && pose.frames.len() == first.frames.len() && pose.durations() == first.durations()
        });
        let row = |(row, pose): (i64, &Pose)| {
            let own = [
                ("tile", Value::list([0, row])),
                ("frames", pose.frames.len().into()),
                ("ms", pose.durations()),
                ("mirror", pose.is_mirrored.then_some(true).into()),
            ];
            (pose.name.clone(), Value::record(own))
        };
        let rows = match is_even {
            _ if first.name.is_empty() => Value::None,
            true => Value::list(self.poses.iter().map(|pose| pose.name.as_str())),
            false => Value::record((0..).zip(&self.poses).map(row)),
        };
        let mut keys = vec![
            ("rows", rows),
            ("frames", is_even.then_some(first.frames.len()).into()),
            ("ms", if is_even && first.frames.len() > 1 { first.durations() } else { Value::None }),
            ("size", (self.has_size || !is_even).then(|| Value::list([width, height].map(i64::from))).into()),
            ("variants", self.are_variants.then_some(self.poses.len()).into()),
        ];
        keys.extend(["tile", "margin", "spacing"].map(|key| (key, Value::None)));
        Ok((sheet, keys))
    }
}
