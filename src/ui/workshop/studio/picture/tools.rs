//! What the bitmap editor's brushes and keys do. They only build edits.

use super::state::{BRUSHES, Brush, BrushStroke, OpenPicture, PictureAction, PictureOptions, PictureState};
use crate::authoring::edit::bitmap::Transform;
use crate::authoring::edit::bitmap::{self, CLEAR};
use crate::authoring::edit::paint::Area;
use crate::authoring::edit::{paint, picture_file};
use crate::authoring::workspace::{Edit, Keys, Workspace};
use crate::engine::content::grid::CellPos;
use crate::engine::content::picture;
use crate::engine::content::picture::Picture;
use crate::engine::content::sprite::Strip;
use crate::engine::content::value::Value;
use crate::engine::limits;
use crate::ui::common::key_press::arrow_step;
use crate::ui::workshop::action::Actions;
use crate::ui::workshop::questions;
use egui::{Key, Modifiers};
use image::{RgbaImage, imageops};

/// The bitmap editor's state, at work on one version of a picture. Make it anew once its edits have been applied.
pub struct PictureTools<'a> {
    pub state: &'a mut PictureState,
    pub workspace: &'a Workspace,
    pub open: OpenPicture,
}

/// The next or the previous of `count` places, going round.
fn turn(place: usize, count: usize, forwards: bool) -> usize {
    let count = count.max(1);
    (place + if forwards { 1 } else { count - 1 }) % count
}

impl PictureTools<'_> {
    pub fn act(&mut self, action: PictureAction) -> Actions {
        match action {
            PictureAction::SetOptions(options) => self.state.options = options,
            PictureAction::PointAt(pos) if pos == self.state.cursor => {}
            PictureAction::PointAt(pos) => return self.stroke_to(pos),
            PictureAction::BeginStroke => return self.begin_stroke(),
            PictureAction::EndStroke => self.state.stroke = None,
            PictureAction::PickColour => self.pick_colour(),
            PictureAction::Transform(transform) => return self.transform(transform),
            PictureAction::AddFrame => return self.repeat_frame(2),
            PictureAction::RemoveFrame => return self.repeat_frame(0),
        }
        Actions::none()
    }

    fn strip(&self) -> &Strip {
        self.open.sprite.strip(self.state.options.row)
    }

    fn frame_area(&self) -> Area {
        let options = &self.state.options;
        let [left, top, width, height] = self.open.sprite.region(options.row, options.frame).map(|side| side as i32);
        Area::between(CellPos::new(left, top), CellPos::new(left + width - 1, top + height - 1))
    }

    pub(super) fn frame_pixels(&self) -> RgbaImage {
        bitmap::cut_out(&self.open.sprite.picture.pixels, self.frame_area())
    }

    /// Stores new pixels, and the sprite's `keys` that go with them. A picture that could not be read is never
    /// written over, and a user's file changes its format only after a question.
    fn store_sheet(&mut self, label: &str, sheet: &RgbaImage, keys: Keys) -> Actions {
        let OpenPicture { subject, sprite } = &self.open;
        if *sheet == sprite.picture.pixels {
            return Actions::none();
        }
        let label = label.to_owned();
        let slot = subject.slot().cloned();
        let file = sprite.path.clone().and_then(|path| Some((self.workspace.files().read(&path).ok()?, path)));
        let Some((file, path)) = file.filter(|(bytes, _)| Picture::load(bytes, sprite.transparent).is_ok()) else {
            let bytes = picture::encode(sheet).into();
            return Actions::all(slot.map(|slot| Edit::AddFile {
                label,
                name: format!("{}.png", slot[1]),
                slot,
                bytes,
                keys,
            }));
        };
        let (bytes, old_format) = match picture_file::rewrite(&file, sheet, sprite.transparent) {
            Ok(bytes) => (bytes, None),
            Err(format) => (picture_file::convert(&file, sheet, sprite.transparent), Some(format)),
        };
        let mut edits = Actions::one(Edit::File { label: label.clone(), path: path.clone(), bytes: bytes.into() });
        if let Some(slot) = slot.filter(|_| !keys.is_empty()) {
            edits.push(Edit::SetSpriteKeys { label, slot, keys });
        }
        let Some(format) = old_format.filter(|_| !self.workspace.is_read_only(&path)) else { return edits };
        self.state.stroke = None;
        Actions::one(questions::convert(&path, &format, edits))
    }

    pub(super) fn store_frame(&mut self, label: &str, frame: &RgbaImage) -> Actions {
        let mut sheet = self.open.sprite.picture.pixels.clone();
        let corner = self.frame_area().min;
        imageops::replace(&mut sheet, frame, corner.x.into(), corner.y.into());
        self.store_sheet(label, &sheet, Keys::new())
    }

    fn pick_colour(&mut self) {
        if let Some(colour) = bitmap::colour_at(&self.frame_pixels(), self.state.cursor) {
            self.state.options.ink = colour;
        }
    }

    fn begin_stroke(&mut self) -> Actions {
        let from = self.state.cursor;
        let grabs =
            self.state.options.brush == Brush::Select && self.state.selection.is_some_and(|area| area.contains(from));
        self.state.stroke = Some(BrushStroke { from, frame: self.frame_pixels(), held: grabs.then(|| self.lift()) });
        let mut actions = Actions::one(Edit::EndGesture);
        actions.extend(self.stroke_to(from));
        actions
    }

    /// Moves the cursor. A shape is drawn afresh on the frame as it was, so the game shows it while it is dragged.
    fn stroke_to(&mut self, to: CellPos) -> Actions {
        let last = std::mem::replace(&mut self.state.cursor, to);
        let Some(BrushStroke { from, mut frame, held }) = self.state.stroke.clone() else { return Actions::none() };
        let PictureOptions { brush, ink, filled, mirrored, .. } = self.state.options;
        let area = Area::between(from, to);
        let pixels = match (brush, held) {
            (Brush::Picker, _) => {
                self.pick_colour();
                return Actions::none();
            }
            (Brush::Select, Some(mut floating)) => {
                floating.corner = floating.corner.offset(to.x - from.x, to.y - from.y);
                return self.float("Move", floating);
            }
            (Brush::Select, None) => {
                self.state.floating = None;
                self.state.selection = Some(area);
                return Actions::none();
            }
            (Brush::Pencil | Brush::Eraser, _) => {
                frame = self.frame_pixels();
                paint::line(last, to)
            }
            (Brush::Line, _) => paint::line(from, to),
            (Brush::Rectangle, _) => area.cells().filter(|&pos| filled || area.is_rim(pos)).collect(),
            (Brush::Ellipse, _) => bitmap::ellipse(area, filled),
            (Brush::Fill | Brush::Recolour, _) => bitmap::same_colour(&frame, from, brush == Brush::Recolour),
        };
        bitmap::plot(&mut frame, pixels, if brush == Brush::Eraser { CLEAR } else { ink }, mirrored);
        self.store_frame("Draw", &frame)
    }

    /// Has the present frame so many times in every row.
    fn repeat_frame(&mut self, times: usize) -> Actions {
        let sprite = &self.open.sprite;
        let present = self.state.options.frame % self.strip().frames;
        let frames: Vec<u32> =
            (0..self.strip().frames).flat_map(|frame| vec![frame; if frame == present { times } else { 1 }]).collect();
        if sprite.is_from_sheet || !(1..=limits::PICTURE_SIDE_PX).contains(&(frames.len() as u32 * sprite.frame_px[0]))
        {
            return Actions::none();
        }
        let durations = Value::list(frames.iter().map(|&frame| i64::from(self.strip().ms_of(frame))));
        let sheet = bitmap::with_frames(&sprite.picture.pixels, sprite.frame_px[0], &frames);
        self.state.options.frame = (present + times as u32).saturating_sub(1);
        self.store_sheet("Frames", &sheet, vec![("frames", frames.len().into()), ("ms", durations)])
    }

    /// `None` when the key means nothing to the bitmap editor.
    pub fn key(&mut self, key: Key, modifiers: Modifiers) -> Option<Actions> {
        if modifiers.command || modifiers.alt {
            return None;
        }
        let sprite = &self.open.sprite;
        if let Some((dx, dy)) = arrow_step(key) {
            let [width, height] = sprite.frame_px.map(|side| side as i32);
            let CellPos { x, y } = self.state.cursor.offset(dx, dy);
            let to = CellPos::new(x.clamp(0, width - 1), y.clamp(0, height - 1));
            return Some(if modifiers.shift { self.transform(Transform::Shift(dx, dy)) } else { self.stroke_to(to) });
        }
        let frames = self.strip().frames;
        let options = &mut self.state.options;
        match key {
            Key::Enter if self.state.stroke.is_some() => self.state.stroke = None,
            Key::Enter => return Some(self.begin_stroke()),
            Key::Space => return Some(self.begin_stroke().then(PictureAction::EndStroke)),
            Key::Escape => {
                self.state.stroke = None;
                self.state.selection = None;
            }
            Key::OpenBracket | Key::CloseBracket => {
                let place = options.palette.iter().position(|colour| *colour == options.ink).unwrap_or(0);
                options.ink = *options.palette.get(turn(place, options.palette.len(), key == Key::CloseBracket))?;
            }
            Key::Comma | Key::Period => {
                options.frame = turn(options.frame as usize, frames as usize, key == Key::Period) as u32
            }
            Key::PageUp | Key::PageDown => {
                options.row = turn(options.row as usize, sprite.row_count() as usize, key == Key::PageDown) as u32
            }
            Key::T => return Some(self.transform(Transform::Turn)),
            Key::X => options.mirrored ^= true,
            Key::N => options.onion ^= true,
            _ => {
                options.brush = BRUSHES.iter().find(|(_, own)| *own == key)?.0;
                self.state.stroke = None;
            }
        }
        Some(Actions::none())
    }
}
