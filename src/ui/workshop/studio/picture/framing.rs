//! Changes to a sprite's frames, poses and size, which lay its picture out anew.

use super::state::FIRST_POSE;
use super::tools::PictureTools;
use crate::authoring::edit::frames::{self, FrameChange, Frames, Keys};
use crate::authoring::edit::paint::Area;
use crate::authoring::slots::{self, slot};
use crate::authoring::workspace::Edit;
use crate::engine::content::picture;
use crate::engine::content::sprite::Sprite;
use crate::engine::content::text::sentence;
use crate::engine::content::value::Value;
use crate::ui::workshop::action::{Action, Actions};

impl PictureTools<'_> {
    /// What the theme has under a key of the sprite.
    fn written(&self, key: &str) -> Value {
        let (at, theme) = (self.open.subject.slot(), self.workspace.theme().ok());
        at.zip(theme).and_then(|(at, theme)| Some(slots::node_at(&theme, at)?.get(key)?.value())).unwrap_or_default()
    }

    /// A sprite that shares its file gets one of its own, so that the others stay as they are.
    fn store_frames(&mut self, label: &str, frames: &Frames, mut more: Keys) -> Actions {
        let (sheet, mut keys) = match frames.laid_out() {
            Ok(laid_out) => laid_out,
            Err(why) => return Actions::one(Action::notify(sentence(&why))),
        };
        keys.append(&mut more);
        self.state.selection = None;
        let (sprite, theme) = (&self.open.sprite, self.workspace.theme().ok());
        let is_other = |other: &Sprite| {
            other.path == sprite.path
                && (&other.at.source.path, &other.at.span) != (&sprite.at.source.path, &sprite.at.span)
        };
        let is_shared = theme.iter().flat_map(|theme| theme.all_sprites()).any(|other| is_other(other))
            || frames::has_neighbours(sprite);
        let mut actions = Actions::one(Edit::EndGesture);
        match self.open.subject.slot().filter(|_| is_shared && sprite.path.is_some()) {
            Some(at) => {
                let kept = ["by", "mirror", "tint", "offset", "rank"].map(|key| (key, self.written(key)));
                let kept: Keys = kept.into_iter().filter(|(key, _)| keys.iter().all(|(own, _)| own != key)).collect();
                keys.splice(..0, kept);
                let name = format!("{}{}.png", at[1], if self.open.is_edges() { "_edges" } else { "" });
                actions.push(Edit::AddFile {
                    label: label.into(),
                    slot: at.clone(),
                    name,
                    bytes: picture::encode(&sheet).into(),
                    keys,
                });
                actions.push(Action::notify("This sprite shared its file with others, and now has one of its own."));
            }
            None => actions.extend(self.store_sheet(label, &self.open.clone(), &sheet, keys)),
        }
        actions
    }

    pub(super) fn reshape(&mut self, label: &str, change: impl FnOnce(&mut Frames)) -> Actions {
        let mut frames = Frames::of(&self.open.sprite);
        change(&mut frames);
        self.store_frames(label, &frames, Keys::new())
    }

    /// An actor that is drawn as large as its frames stays where it was.
    pub(super) fn crop(&mut self, area: Area) -> Actions {
        let (sprite, theme) = (&self.open.sprite, self.workspace.theme().ok());
        let kind = theme
            .as_ref()
            .zip(self.open.subject.kind())
            .and_then(|(theme, kind)| Some(&theme[theme.kind_named(kind)?]));
        let has_own_size = sprite.is_from_sheet && kind.is_some_and(|kind| kind.actor && kind.size.is_none());
        let ends = [area.min.x + area.max.x + 1, area.min.y + area.max.y + 1];
        let offset = [0, 1]
            .map(|axis| sprite.offset_px[axis] as i64 + (i64::from(ends[axis]) - i64::from(sprite.frame_px[axis])) / 2);
        let keys = has_own_size.then(|| ("offset", (offset != [0, 0]).then(|| Value::list(offset)).into()));
        let mut frames = Frames::of(sprite);
        frames.crop(area);
        self.store_frames("Resize", &frames, Vec::from_iter(keys))
    }

    pub(super) fn change_frames(&mut self, change: FrameChange) -> Actions {
        let mut frames = Frames::of(&self.open.sprite);
        let pose = self.state.options.row as usize % frames.poses.len();
        self.state.options.frame = match change {
            FrameChange::Move { to, .. } | FrameChange::Copy { to, .. } => to,
            FrameChange::Remove(frame) => frame.saturating_sub(1),
            FrameChange::Time { .. } => {
                // Poses that are listed by name alone share their timing, so each needs a table of its own.
                let rows = self.written("rows");
                if matches!(rows, Value::List(_)) && frames.poses.len() > 1 {
                    frames.change(pose, change);
                    return self.store_frames("Duration", &frames, Keys::new());
                }
                frames.change(if matches!(rows, Value::Record(_)) { pose } else { 0 }, change);
                let timed = |slot: &Vec<String>| Edit::SetSpriteKeys {
                    label: "Duration".into(),
                    slot: slot.clone(),
                    keys: frames.timing(&rows),
                };
                return Actions::all(self.open.subject.slot().map(timed));
            }
        } as u32;
        frames.change(pose, change);
        self.store_frames("Frames", &frames, Keys::new())
    }

    /// A kind's sprite that nothing picks poses for gets a state field `pose` to do that. A field with choices gets one more.
    pub(super) fn add_pose(&mut self, name: &str) -> Actions {
        const LABEL: &str = "New pose";
        let (sprite, theme) = (&self.open.sprite, self.workspace.theme().ok());
        let mut frames = Frames::of(sprite);
        frames.add_pose(self.state.options.row as usize, name, FIRST_POSE);
        let kind = self.open.subject.kind().filter(|_| sprite.by.is_empty() && !sprite.vary).map(String::from);
        let declaration = self.open.subject.kind().zip(theme).and_then(|(own, theme)| {
            let by = sprite.by.first().map_or("pose", String::as_str);
            let at = slot(&["kinds", own, "state", by]);
            let poses = || frames.poses.iter().map(|pose| Value::from(pose.name.as_str()));
            let (slot, value) = match theme[theme.kind_named(own)?].state.iter().find(|field| field.name == by) {
                None if kind.is_some() => {
                    (at, Value::record([("default", poses().next()?), ("choices", Value::list(poses()))]))
                }
                Some(field) if field.choices.first().is_some_and(|choice| choice.as_text().is_some()) => {
                    let new = poses().filter(|pose| !field.choices.contains(pose));
                    ([at, slot(&["choices"])].concat(), Value::list(field.choices.iter().cloned().chain(new)))
                }
                _ => return None,
            };
            Some(Edit::Declare { label: LABEL.into(), slot, value })
        });
        self.state.options.row = frames.poses.len() as u32 - 1;
        let mut actions =
            self.store_frames(LABEL, &frames, Vec::from_iter(kind.as_ref().map(|_| ("by", "pose".into()))));
        actions.extend(declaration);
        actions
            .extend(kind.map(|_| Action::notify(format!("Its script shows this pose with this.pose = \"{name}\";"))));
        actions
    }

    pub(super) fn remove_pose(&mut self) -> Actions {
        let row = (self.state.options.row % self.open.sprite.row_count()) as usize;
        self.state.options.row = 0;
        self.reshape("Remove a pose", |frames| {
            if frames.poses.len() > 1 {
                frames.poses.remove(row);
            }
        })
    }
}
