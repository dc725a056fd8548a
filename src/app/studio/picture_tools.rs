//! What the bitmap editor's tools and keys do.

use super::Subject;
use crate::app::App;
use crate::app::commands::Command;
use crate::app::editor::Tab;
use crate::content::grid::CellPos;
use crate::content::picture::{self, Colour, Picture, Sprite};
use crate::content::value::Value;
use crate::edit::bitmap::{self, CLEAR};
use crate::edit::paint::{self, Area};
use egui::{Key, Modifiers};
use image::{RgbaImage, imageops};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Brush {
    #[default]
    Pencil,
    Eraser,
    Line,
    Rectangle,
    Ellipse,
    Fill,
    Recolour,
    Picker,
    Select,
}

pub const BRUSHES: [(Brush, Key); 9] = [
    (Brush::Pencil, Key::P),
    (Brush::Eraser, Key::E),
    (Brush::Line, Key::L),
    (Brush::Rectangle, Key::R),
    (Brush::Ellipse, Key::O),
    (Brush::Fill, Key::F),
    (Brush::Recolour, Key::C),
    (Brush::Picker, Key::I),
    (Brush::Select, Key::S),
];

#[derive(Default)]
pub struct Easel {
    pub subject: Option<Subject>,
    pub row: u32,
    pub frame: u32,
    pub brush: Brush,
    /// `None` until one is chosen.
    pub colour: Option<Colour>,
    pub palette: Vec<Colour>,
    pub filled: bool,
    pub mirrored: bool,
    pub onion: bool,
    pub cursor: CellPos,
    pub selection: Option<Area>,
    /// Where the stroke began, the frame as it was then, and the selection that it moves.
    pub stroke: Option<(CellPos, RgbaImage, Option<Area>)>,
    copied: Option<RgbaImage>,
}

impl Easel {
    pub fn show(&mut self, subject: Subject) {
        (self.subject, self.row, self.frame, self.selection, self.stroke) = (Some(subject), 0, 0, None, None);
    }

    pub fn ink(&self) -> Colour {
        self.colour.unwrap_or([0xf0, 0xb2, 0x4a, 0xff])
    }
}

impl App {
    /// The picture being edited. One that cannot be read has a placeholder and no path.
    pub(super) fn easel_sprite(&self) -> Option<Sprite> {
        let theme = self.workspace.current_theme().ok();
        match self.studio.picture.subject.as_ref()? {
            Subject::Named(slot) => {
                let theme = theme?;
                let Some(key) = slot.get(2) else {
                    return theme.sprites.get(slot.get(1)?).map(|sprite| (**sprite).clone());
                };
                let kind = &theme[theme.kind_named(&slot[1])?];
                let sprite = match key.as_str() {
                    "edges" => kind.edges.as_ref()?.sprite.as_ref(),
                    "editor_sprite" => kind.editor_sprite.as_ref(),
                    _ => Some(&kind.sprite),
                };
                sprite.map(|sprite| (**sprite).clone())
            }
            Subject::File(path) => {
                let mut sprite = Sprite::placeholder("", &Default::default());
                let picture = self.workspace.files().read(path).ok().and_then(|bytes| Picture::load(&bytes, None).ok());
                sprite.path = picture.and_then(|picture| sprite.cut(picture, 1, None).ok()).map(|()| path.clone());
                Some(sprite)
            }
        }
    }

    fn frame_area(&self, sprite: &Sprite) -> Area {
        let [left, top, width, height] =
            sprite.region(self.studio.picture.row, self.studio.picture.frame).map(|side| side as i32);
        Area::between(CellPos::new(left, top), CellPos::new(left + width - 1, top + height - 1))
    }

    fn frame_pixels(&self) -> Option<RgbaImage> {
        self.easel_sprite().map(|sprite| bitmap::cut_out(&sprite.picture.pixels, self.frame_area(&sprite)))
    }

    /// A picture that could not be read is never written over.
    fn store_sheet(&mut self, label: &str, sprite: &Sprite, sheet: &RgbaImage) {
        match (&sprite.path, self.studio.picture.subject.clone()) {
            _ if *sheet == sprite.picture.pixels => {}
            (Some(path), _)
                if self.workspace.files().read(path).is_ok_and(|bytes| Picture::load(&bytes, None).is_ok()) =>
            {
                drop(self.workspace.edit_file(label, path, picture::encode_like(path, sheet).into()));
            }
            (_, Some(Subject::Named(slot))) => self.workspace.add_file(
                label,
                &slot,
                "assets",
                &format!("{}.png", slot[1]),
                picture::encode(sheet).into(),
                &[],
            ),
            _ => {}
        }
    }

    fn change_frame(&mut self, label: &str, change: impl FnOnce(&mut RgbaImage)) {
        let Some((sprite, mut pixels)) = self.easel_sprite().zip(self.frame_pixels()) else { return };
        change(&mut pixels);
        let (mut sheet, corner) = (sprite.picture.pixels.clone(), self.frame_area(&sprite).min);
        imageops::replace(&mut sheet, &pixels, corner.x.into(), corner.y.into());
        self.store_sheet(label, &sprite, &sheet);
    }

    pub(super) fn pick_colour(&mut self) {
        self.studio.picture.colour = self
            .frame_pixels()
            .and_then(|pixels| bitmap::colour_at(&pixels, self.studio.picture.cursor))
            .or(self.studio.picture.colour);
    }

    pub(super) fn begin_stroke(&mut self) {
        let (Some(pixels), easel) = (self.frame_pixels(), &mut self.studio.picture) else { return };
        self.workspace.documents.end_gesture();
        easel.stroke = Some((easel.cursor, pixels, easel.selection.filter(|area| area.contains(easel.cursor))));
        self.stroke_to(self.studio.picture.cursor);
    }

    /// Moves the cursor. A shape is drawn afresh on the frame as it was, so the game shows it while it is dragged.
    pub(super) fn stroke_to(&mut self, to: CellPos) {
        let easel = &mut self.studio.picture;
        let last = std::mem::replace(&mut easel.cursor, to);
        let Some((from, before, held)) = easel.stroke.clone() else { return };
        let (brush, area, filled, mirrored) = (easel.brush, Area::between(from, to), easel.filled, easel.mirrored);
        let (ink, (dx, dy)) =
            (if brush == Brush::Eraser { CLEAR } else { easel.ink() }, (to.x - from.x, to.y - from.y));
        let pixels = match brush {
            Brush::Picker => return self.pick_colour(),
            Brush::Pencil | Brush::Eraser => {
                return self.change_frame("Draw", |frame| bitmap::plot(frame, paint::line(last, to), ink, mirrored));
            }
            Brush::Line => paint::line(from, to),
            Brush::Rectangle => area.cells().filter(|&pos| filled || area.is_rim(pos)).collect(),
            Brush::Ellipse => bitmap::ellipse(area, filled),
            Brush::Fill | Brush::Recolour => bitmap::same_colour(&before, from, brush == Brush::Recolour),
            Brush::Select => {
                easel.selection = Some(held.map_or(area, |held| Area::of(held.min.offset(dx, dy), held.size())));
                Vec::new()
            }
        };
        self.change_frame("Draw", |frame| {
            *frame = before;
            bitmap::plot(frame, pixels, ink, mirrored);
            held.filter(|_| brush == Brush::Select)
                .into_iter()
                .for_each(|held| bitmap::rearrange(frame, held, |pos| pos.offset(dx, dy)));
        });
    }

    pub(super) fn transform(&mut self, label: &str, to: impl Fn(Area, CellPos) -> CellPos) {
        let selection = self.studio.picture.selection;
        self.change_frame(label, |frame| {
            let area = selection.unwrap_or(bitmap::whole(frame));
            bitmap::rearrange(frame, area, |pos| to(area, pos));
        });
    }

    /// Repeats the present frame in every row, or takes it out.
    pub(super) fn change_frames(&mut self, add: bool) {
        let Some(sprite) = self.easel_sprite().filter(|sprite| {
            if add {
                sprite.picture.pixels.width() + sprite.frame_px[0] <= crate::limits::PICTURE_SIDE_PX
            } else {
                sprite.frames > 1
            }
        }) else {
            return;
        };
        let now = self.studio.picture.frame % sprite.frames;
        let frames: Vec<u32> = (0..sprite.frames)
            .flat_map(|frame| vec![frame; if frame != now { 1 } else { 2 * usize::from(add) }])
            .collect();
        self.store_sheet("Frames", &sprite, &bitmap::with_frames(&sprite.picture.pixels, sprite.frame_px[0], &frames));
        if let Some(Subject::Named(slot)) = self.studio.picture.subject.clone() {
            let durations = Value::list(frames.iter().map(|&frame| i64::from(sprite.ms_of(frame))));
            self.workspace.set_sprite_keys("Frames", &slot, &[("frames", frames.len().into()), ("ms", durations)]);
        }
        self.studio.picture.frame = if add { now + 1 } else { now.saturating_sub(1) };
    }

    pub(in crate::app) fn is_drawing(&self) -> bool {
        self.studio.open && self.workshop && self.studio.front == Some(Tab::Picture)
    }

    pub(in crate::app) fn is_in_stroke(&self) -> bool {
        self.studio.picture.stroke.is_some()
    }

    /// The editing commands, as the bitmap editor means them. False for any other.
    pub(in crate::app) fn perform_on_picture(&mut self, command: Command) -> bool {
        let Some(pixels) = self.frame_pixels().filter(|_| self.is_drawing()) else { return false };
        let area = self.studio.picture.selection.unwrap_or(bitmap::whole(&pixels));
        if matches!(command, Command::Copy | Command::Cut) {
            self.studio.picture.copied = Some(bitmap::cut_out(&pixels, area));
            // The window hears of Ctrl+V only when the system's clipboard holds text.
            self.ctx.copy_text("(pixels copied in Rockery)".into());
        }
        match (command, self.studio.picture.copied.clone()) {
            (Command::Copy, _) | (Command::Paste, None) => {}
            (Command::Cut | Command::Delete | Command::Clear, _) => {
                self.change_frame("Erase", |frame| bitmap::plot(frame, area.cells(), CLEAR, false))
            }
            (Command::Paste, Some(copied)) => {
                self.change_frame("Paste", |frame| {
                    imageops::replace(frame, &copied, area.min.x.into(), area.min.y.into())
                });
                self.studio.picture.selection = Some(Area::of(area.min, bitmap::whole(&copied).size()));
            }
            (Command::SelectAll, _) => self.studio.picture.selection = Some(bitmap::whole(&pixels)),
            (Command::FlipAcross, _) => {
                self.transform("Flip", |area, pos| CellPos::new(area.min.x + area.max.x - pos.x, pos.y))
            }
            (Command::FlipDown, _) => {
                self.transform("Flip", |area, pos| CellPos::new(pos.x, area.min.y + area.max.y - pos.y))
            }
            _ => return false,
        }
        true
    }

    /// False when the key means nothing to the bitmap editor.
    pub(in crate::app) fn picture_key(&mut self, key: Key, modifiers: Modifiers) -> bool {
        let Some(sprite) = self.easel_sprite().filter(|_| !modifiers.command && !modifiers.alt) else { return false };
        let (easel, [width, height]) = (&mut self.studio.picture, sprite.frame_px.map(|side| side as i32));
        let arrow = crate::app::editor::ARROWS.iter().find(|(own, ..)| *own == key).map(|&(_, dx, dy)| (dx, dy));
        let turn = |now: usize, count: usize, forwards: bool| {
            (now + if forwards { 1 } else { count.max(1) - 1 }) % count.max(1)
        };
        match (key, arrow, BRUSHES.iter().find(|(_, own)| *own == key)) {
            (_, Some((dx, dy)), _) if modifiers.shift => {
                self.transform("Shift", |area, pos| bitmap::wrapped(area, pos, dx, dy))
            }
            (_, Some((dx, dy)), _) => {
                let to =
                    CellPos::new((easel.cursor.x + dx).clamp(0, width - 1), (easel.cursor.y + dy).clamp(0, height - 1));
                self.stroke_to(to);
            }
            (_, _, Some((brush, _))) => (easel.brush, easel.stroke) = (*brush, None),
            (Key::Enter, ..) if easel.stroke.is_some() => easel.stroke = None,
            (Key::Enter, ..) => self.begin_stroke(),
            (Key::Space, ..) => {
                self.begin_stroke();
                self.studio.picture.stroke = None;
            }
            (Key::Escape, ..) => (easel.stroke, easel.selection) = (None, None),
            (Key::OpenBracket | Key::CloseBracket, ..) => {
                let now = easel.palette.iter().position(|colour| *colour == easel.ink()).unwrap_or(0);
                easel.colour = easel.palette.get(turn(now, easel.palette.len(), key == Key::CloseBracket)).copied();
            }
            (Key::Comma | Key::Period, ..) => {
                easel.frame = turn(easel.frame as usize, sprite.frames as usize, key == Key::Period) as u32
            }
            (Key::PageUp | Key::PageDown, ..) => {
                easel.row = turn(easel.row as usize, sprite.row_count as usize, key == Key::PageDown) as u32
            }
            (Key::T, ..) => self.transform("Turn", bitmap::turned),
            (Key::X, ..) => easel.mirrored ^= true,
            (Key::N, ..) => easel.onion ^= true,
            _ => return false,
        }
        true
    }
}
