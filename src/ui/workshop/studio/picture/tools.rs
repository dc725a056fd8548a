//! What the bitmap editor's brushes and keys do. They only build edits.

use super::state::{BRUSHES, LARGEST_BRUSH, OpenPicture, PictureAction, PictureState};
use crate::authoring::edit::bitmap::{CLEAR, Transform};
use crate::authoring::edit::colours;
use crate::authoring::edit::frames::{self, Frames};
use crate::authoring::workspace::Workspace;
use crate::engine::content::grid::CellPos;
use crate::engine::content::picture::Colour;
use crate::engine::content::sprite::Sprite;
use crate::ui::common::key_press::arrow_step;
use crate::ui::workshop::action::Actions;
use egui::{Key, Modifiers};
use image::RgbaImage;
use indexmap::IndexSet;

const MOST_OWN_COLOURS: usize = 35;

/// The bitmap editor's state, at work on one version of a picture. Make it anew once its edits have been applied.
pub struct PictureTools<'a> {
    pub state: &'a mut PictureState,
    pub workspace: &'a Workspace,
    pub open: OpenPicture,
}

/// Transparency, and the colours that a sprite has.
pub fn own_colours(sprite: &Sprite) -> Vec<Colour> {
    [CLEAR].into_iter().chain(colours::palette_of(Frames::of(sprite).pictures(), MOST_OWN_COLOURS)).collect()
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
            PictureAction::PointAlong(places) => return self.stroke_along(&places),
            PictureAction::BeginStroke { adds } => return self.begin_stroke(adds),
            PictureAction::EndStroke => self.end_stroke(),
            PictureAction::PickColour => self.pick_colour(),
            PictureAction::Transform(transform) => return self.transform(transform),
            PictureAction::Frames(change) => return self.change_frames(change),
            PictureAction::Crop(area) => return self.crop(area),
            PictureAction::Scale(size) => return self.reshape("Resize", |frames| frames.scale(size)),
            PictureAction::AddPose(name) => return self.add_pose(&name),
            PictureAction::RemovePose => return self.remove_pose(),
        }
        Actions::none()
    }

    pub(super) fn frame_pixels(&self) -> RgbaImage {
        frames::pixels_of(&self.open.sprite, self.state.options.row, self.state.options.frame)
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
            return Some(if modifiers.shift {
                self.transform(Transform::Shift(dx, dy))
            } else {
                self.stroke_along(&[to])
            });
        }
        let frames = sprite.strip(self.state.options.row).frames;
        let options = &mut self.state.options;
        match key {
            Key::Enter if self.state.stroke.is_some() => self.state.stroke = None,
            Key::Enter => return Some(self.begin_stroke(modifiers.shift)),
            Key::Space => return Some(self.begin_stroke(modifiers.shift).then(PictureAction::EndStroke)),
            Key::Escape => {
                self.state.stroke = None;
                self.state.selection = None;
            }
            Key::OpenBracket | Key::CloseBracket => {
                let all: IndexSet<Colour> =
                    own_colours(sprite).into_iter().chain(options.palette.iter().copied()).collect();
                options.ink =
                    all[turn(all.get_index_of(&options.ink).unwrap_or(0), all.len(), key == Key::CloseBracket)];
            }
            Key::Num9 => options.size = (options.size - 1).max(1),
            Key::Num0 => options.size = (options.size + 1).min(LARGEST_BRUSH),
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
                options.brush = BRUSHES.iter().find(|about| about.key == key)?.brush;
                self.state.stroke = None;
            }
        }
        Some(Actions::none())
    }
}
