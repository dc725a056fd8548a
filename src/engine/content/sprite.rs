//! Sprites: parts of a picture, with a strip of frames for each pose.

use super::files::Files;
use super::node::{Data, Node, Reader};
use super::picture::{Colour, Picture, parse_colour};
use super::value::Value;
use crate::engine::limits;
use crate::engine::problem::{At, Problems};
use image::{GenericImageView, RgbaImage};
use std::path::PathBuf;
use std::sync::Arc;

const USUAL_MS: u32 = 125;
const MOST_FRAMES: i64 = 4096;

/// Something about a sprite's look that is the same for all, or that each object's state decides.
#[derive(Clone, Debug, PartialEq)]
pub enum Choice<T> {
    Always(T),
    /// A state field, or `vars.NAME`.
    By(String),
}

/// One row of a sprite: frames that lie side by side.
#[derive(Clone, Debug)]
pub struct Strip {
    /// The first frame's left and top in the picture.
    corner: [u32; 2],
    pub frames: u32,
    /// How long each frame shows; the last entry serves the rest.
    frame_ms: Vec<u32>,
    pub mirror: bool,
}

/// A picture cut into frames and rows, with their timing.
#[derive(Clone, Debug)]
pub struct Sprite {
    pub picture: Arc<Picture>,
    pub path: Option<PathBuf>,
    pub frame_px: [u32; 2],
    margin_px: u32,
    spacing_px: u32,
    /// Never empty.
    strips: Vec<Strip>,
    /// The names of the rows.
    pub rows: Vec<String>,
    /// State fields, or `vars.NAME`, whose value picks the row.
    pub by: Vec<String>,
    /// The row is picked by the cell's place.
    pub vary: bool,
    pub mirror: Choice<bool>,
    pub tint: Option<Choice<Colour>>,
    /// How far right and down of its object it is drawn.
    pub offset_px: [f64; 2],
    /// The colour of the file that is seen through.
    pub transparent: Option<Colour>,
    /// It is some tiles of a sheet, not the whole picture.
    pub is_from_sheet: bool,
    /// It was written as `false`.
    pub is_blank: bool,
    /// Nothing shows through any of its frames.
    pub opaque: bool,
    pub at: At,
}

/// The grid of a tile sheet.
struct Sheet {
    tile_px: [u32; 2],
    margin: u32,
    spacing: u32,
}

/// What a sprite's table, or that of one of its rows, says about a strip.
#[derive(Clone)]
struct Written {
    tile: Option<[u32; 2]>,
    frames: Option<u32>,
    frame_ms: Vec<u32>,
    mirror: bool,
    at: At,
}

/// Two whole numbers within a range.
pub(super) fn pair(node: &Node, example: &str, least: u32, problems: &Problems) -> Option<[u32; 2]> {
    let numbers = node.numbers::<2>(example, problems)?;
    let most = limits::PICTURE_SIDE_PX;
    let fits = numbers.iter().all(|side| side.fract() == 0.0 && (least.into()..=most.into()).contains(side));
    let wrong = || format!("these should be whole numbers from {least} to {most}, as in `{example}`");
    problems.at(&node.at, fits.then(|| numbers.map(|side| side as u32)).ok_or_else(wrong))
}

impl Written {
    fn read(table: &mut Reader<'_>) -> Self {
        let problems = table.problems;
        let tile = table.get("tile");
        Self {
            tile: tile.and_then(|tile| pair(tile, "[4, 1]", 0, problems)),
            frames: table.int("frames", 1..=MOST_FRAMES).map(|frames| frames as u32),
            frame_ms: table.list("ms").iter().filter_map(|ms| Some(ms.int(1..=600_000, problems)? as u32)).collect(),
            mirror: false,
            at: tile.unwrap_or(table.node).at.clone(),
        }
    }

    /// A row that has a table of its own, and takes what that leaves out from the sprite's.
    fn read_row(node: &Node, shared: &Self, problems: &Problems) -> Self {
        let mut table = node.reader(problems);
        let own = Self::read(&mut table);
        let mirror = table.flag("mirror").unwrap_or(false);
        table.finish();
        let frame_ms = if own.frame_ms.is_empty() { shared.frame_ms.clone() } else { own.frame_ms };
        Self { tile: own.tile.or(shared.tile), frames: own.frames.or(shared.frames), frame_ms, mirror, at: own.at }
    }
}

impl Sheet {
    /// Columns or rows.
    fn count(&self, picture: &Picture, axis: usize) -> u32 {
        let side = [picture.pixels.width(), picture.pixels.height()][axis];
        (side.saturating_sub(self.margin) + self.spacing) / (self.tile_px[axis] + self.spacing)
    }

    fn strip(&self, written: &Written, picture: &Picture) -> Result<Strip, String> {
        let [column, row] = written.tile.unwrap_or([0, 0]);
        let frames = written.frames.unwrap_or(1);
        let [columns, rows] = [0, 1].map(|axis| self.count(picture, axis));
        if column + frames > columns || row >= rows {
            let [width, height] = self.tile_px;
            let wanted = match frames {
                1 => format!("tile [{column}, {row}] lies"),
                _ => format!("{frames} frames from tile [{column}, {row}] reach"),
            };
            return Err(format!(
                "{wanted} beyond the picture, which has {columns} columns and {rows} rows of {width} × {height} \
                 pixels; count from 0, and check `size`, `margin` and `spacing`"
            ));
        }
        let side = |index: u32, axis: usize| self.margin + index * (self.tile_px[axis] + self.spacing);
        let corner = [side(column, 0), side(row, 1)];
        Ok(Strip { corner, frames, frame_ms: written.frame_ms.clone(), mirror: written.mirror })
    }
}

impl Strip {
    pub fn ms_of(&self, frame: u32) -> u32 {
        self.frame_ms.get(frame as usize).or(self.frame_ms.last()).copied().unwrap_or(USUAL_MS)
    }

    pub fn cycle_ms(&self) -> u64 {
        (0..self.frames).map(|frame| u64::from(self.ms_of(frame))).sum()
    }

    /// The frame that shows `ms` after the animation began.
    #[inline]
    pub fn frame_at(&self, ms: u64) -> u32 {
        if self.frames == 1 {
            return 0;
        }
        if self.frame_ms.len() <= 1 {
            return (ms / u64::from(self.ms_of(0)) % u64::from(self.frames)) as u32;
        }
        let mut left = ms % self.cycle_ms();
        let shows = |frame: &u32| left.checked_sub(self.ms_of(*frame).into()).map(|rest| left = rest).is_none();
        (0..self.frames).find(shows).unwrap_or(0)
    }
}

impl Sprite {
    pub fn placeholder(name: &str, at: &At) -> Self {
        Self {
            picture: Picture::placeholder(name),
            path: None,
            frame_px: [16, 16],
            margin_px: 0,
            spacing_px: 0,
            strips: vec![Strip { corner: [0, 0], frames: 1, frame_ms: Vec::new(), mirror: false }],
            rows: Vec::new(),
            by: Vec::new(),
            vary: false,
            mirror: Choice::Always(false),
            tint: None,
            offset_px: [0.0; 2],
            transparent: None,
            is_from_sheet: false,
            is_blank: false,
            opaque: false,
            at: at.clone(),
        }
    }

    pub fn outline(name: &str, at: &At) -> Self {
        Self { picture: Picture::outline(name), ..Self::placeholder(name, at) }
    }

    /// Reads a file name, a table with `file`, or `false`. What cannot be read becomes a placeholder.
    pub fn read(node: &Node, tile_px: u32, files: &Files, problems: &Problems) -> Self {
        if matches!(node.data, Data::Plain(Value::Bool(false))) {
            let picture = Picture::of(RgbaImage::new(16, 16));
            return Self { picture, is_blank: true, ..Self::placeholder("", &node.at) };
        }
        let node = node.as_table_of("file");
        let mut table = node.reader(problems);
        let file = table.require("file", "\"picture.png\"");
        let name = file.and_then(|file| file.text(problems));
        let mut sprite = Self::placeholder(name.unwrap_or(""), &node.at);
        sprite.read_look(&mut table);
        let (written, sheet) = sprite.read_layout(&mut table, tile_px);
        table.finish();

        let Some((file, name)) = file.zip(name) else { return sprite };
        sprite.path = problems.at(&file.at, files.find(&files.project_of(&file.at.source.path), "assets", name));
        let Some(path) = &sprite.path else { return sprite };
        let unusable = |why: String| format!("cannot use `{name}`: {why}");
        let bytes = files.read(path).map_err(|problem| problem.message);
        let picture = bytes.and_then(|bytes| Picture::load(&bytes, sprite.transparent));
        let Some(picture) = problems.at(&file.at, picture.map_err(unusable)) else { return sprite };
        if sprite.is_from_sheet {
            let strip = |row: &Written| problems.at(&row.at, sheet.strip(row, &picture).map_err(unusable));
            if let Some(strips) = written.iter().map(strip).collect() {
                (sprite.margin_px, sprite.spacing_px) = (sheet.margin, sheet.spacing);
                sprite.lay_out(picture, sheet.tile_px, strips);
            }
        } else {
            let cut = sprite.cut(picture, written.len() as u32, written[0].frames);
            problems.at(&file.at, cut.map_err(unusable));
            for strip in &mut sprite.strips {
                strip.frame_ms.clone_from(&written[0].frame_ms);
            }
        }
        sprite
    }

    fn read_look(&mut self, table: &mut Reader<'_>) {
        self.by = table.texts("by");
        self.transparent = table.parsed("transparent", parse_colour);
        self.mirror = match table.get("mirror").and_then(Node::as_text) {
            Some(field) => Choice::By(field.into()),
            None => Choice::Always(table.flag("mirror").unwrap_or(false)),
        };
        self.tint = table.parsed("tint", |text| {
            if text.starts_with('#') { parse_colour(text).map(Choice::Always) } else { Ok(Choice::By(text.into())) }
        });
        let offset = table.get("offset").and_then(|offset| offset.numbers("[0, -2]", table.problems));
        self.offset_px = offset.unwrap_or_default();
    }

    /// Gives at least one row.
    fn read_layout(&mut self, table: &mut Reader<'_>, tile_px: u32) -> (Vec<Written>, Sheet) {
        let problems = table.problems;
        let shared = Written::read(table);
        let mut gap = |key: &'static str| table.int(key, 0..=limits::PICTURE_SIDE_PX.into()).unwrap_or(0) as u32;
        let (margin, spacing) = (gap("margin"), gap("spacing"));
        let size = table.get("size").and_then(|size| pair(size, "[16, 16]", 1, problems));
        let sheet = Sheet { tile_px: size.unwrap_or([tile_px; 2]), margin, spacing };
        let variants = table.int("variants", 1..=256);
        self.vary = variants.is_some();
        self.is_from_sheet = ["tile", "size", "margin", "spacing"].iter().any(|key| table.get(key).is_some());
        let tables = if table.get("rows").is_some_and(Node::is_table) { table.entries("rows") } else { Vec::new() };
        if !tables.is_empty() {
            self.is_from_sheet = true;
            self.rows = tables.iter().map(|(name, _)| (*name).to_owned()).collect();
            return (tables.iter().map(|(_, row)| Written::read_row(row, &shared, problems)).collect(), sheet);
        }
        self.rows = table.texts("rows");
        let [column, top] = shared.tile.unwrap_or([0, 0]);
        let count = variants.map_or(self.rows.len().max(1) as u32, |count| count as u32);
        ((0..count).map(|row| Written { tile: Some([column, top + row]), ..shared.clone() }).collect(), sheet)
    }

    /// Makes it the whole picture. Frames are square unless their number is given or squares do not fit.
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
        let strip = |row: u32| Strip { corner: [0, row * frame_height], frames, frame_ms: Vec::new(), mirror: false };
        self.lay_out(picture, [width / frames, frame_height], (0..row_count).map(strip).collect());
        Ok(())
    }

    fn lay_out(&mut self, picture: Arc<Picture>, frame_px: [u32; 2], strips: Vec<Strip>) {
        self.picture = picture;
        self.frame_px = frame_px;
        self.strips = strips;
        let is_solid = |[left, top, width, height]: [u32; 4]| {
            self.picture.pixels.view(left, top, width, height).pixels().all(|(_, _, pixel)| pixel[3] == 255)
        };
        let is_solid_row = |row: u32| (0..self.strip(row).frames).all(|frame| is_solid(self.region(row, frame)));
        self.opaque = self.tint.is_none() && self.offset_px == [0.0; 2] && (0..self.row_count()).all(is_solid_row);
    }

    pub fn row_count(&self) -> u32 {
        self.strips.len() as u32
    }

    /// Rows go round, so any number names one.
    #[inline]
    pub fn strip(&self, row: u32) -> &Strip {
        &self.strips[(row % self.row_count()) as usize]
    }

    pub fn row_named(&self, name: &str) -> Option<u32> {
        self.rows.iter().position(|row| row == name).map(|row| row as u32)
    }

    /// A frame's left, top, width and height in the picture.
    #[inline]
    pub fn region(&self, row: u32, frame: u32) -> [u32; 4] {
        let ([width, height], strip) = (self.frame_px, self.strip(row));
        [strip.corner[0] + frame % strip.frames * (width + self.spacing_px), strip.corner[1], width, height]
    }

    /// The column and row of its sheet's tile at a pixel, and that tile's left and top.
    pub fn tile_at(&self, pixel: [u32; 2]) -> Option<([u32; 2], [u32; 2])> {
        let sheet = Sheet { tile_px: self.frame_px, margin: self.margin_px, spacing: self.spacing_px };
        let pitch = self.frame_px.map(|side| side + sheet.spacing);
        let tile = [0, 1].map(|axis| pixel[axis].saturating_sub(sheet.margin) / pitch[axis]);
        let is_whole = (0..2).all(|axis| tile[axis] < sheet.count(&self.picture, axis));
        is_whole.then(|| (tile, [0, 1].map(|axis| sheet.margin + tile[axis] * pitch[axis])))
    }

    /// The left, top, right and bottom of each row in the picture.
    pub fn row_bounds(&self) -> impl Iterator<Item = [u32; 4]> {
        (0..self.row_count()).map(|row| {
            let [last, top, width, height] = self.region(row, self.strip(row).frames - 1);
            [self.strip(row).corner[0], top, last + width, top + height]
        })
    }

    /// Whether some pixel of one file is in both.
    pub fn overlaps(&self, other: &Self) -> bool {
        let meet = |a: [u32; 4], b: [u32; 4]| (0..2).all(|axis| a[axis] < b[axis + 2] && b[axis] < a[axis + 2]);
        self.path == other.path && self.row_bounds().any(|own| other.row_bounds().any(|theirs| meet(own, theirs)))
    }

    /// The state fields and vars that it looks at.
    pub fn fields(&self) -> impl Iterator<Item = &String> {
        let mirror = if let Choice::By(field) = &self.mirror { Some(field) } else { None };
        let tint = if let Some(Choice::By(field)) = &self.tint { Some(field) } else { None };
        self.by.iter().chain(mirror).chain(tint)
    }
}
