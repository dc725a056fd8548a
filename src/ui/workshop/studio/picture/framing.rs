//! Changes to a sprite's frames, poses and size, which lay its picture out anew.

use super::state::FIRST_POSE;
use super::tools::PictureTools;
use crate::authoring::edit::frames::{self, FrameChange, Frames, Keys};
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

    pub(super) fn change_frames(&mut self, change: FrameChange) -> Actions {
        let mut frames = Frames::of(&self.open.sprite);
        let pose = self.state.options.row as usize % frames.poses.len();
        self.state.options.frame = match change {
            FrameChange::Move { to, .. } | FrameChange::Copy { to, .. } => to,
            FrameChange::Remove(frame) => frame.saturating_sub(1),
            FrameChange::Time { .. } => {
                // Poses that are listed by name alone share their timing.
                let rows = self.written("rows");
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

    /// A kind's sprite that nothing picks poses for gets a state field `pose` to do that.
    pub(super) fn add_pose(&mut self, name: &str) -> Actions {
        const LABEL: &str = "New pose";
        let (sprite, theme) = (&self.open.sprite, self.workspace.theme().ok());
        let mut frames = Frames::of(sprite);
        frames.add_pose(self.state.options.row as usize, name, FIRST_POSE);
        let kind = self.open.subject.kind().filter(|_| sprite.by.is_empty() && !sprite.vary).map(String::from);
        let has_field = |kind: &str| {
            theme.as_ref().and_then(|theme| Some(theme[theme.kind_named(kind)?].field_names().any(|own| own == "pose")))
                == Some(true)
        };
        let declaration = kind.as_deref().filter(|kind| !has_field(kind)).map(|kind| Edit::Declare {
            label: LABEL.into(),
            slot: slot(&["kinds", kind, "state", "pose"]),
            value: frames.poses[0].name.as_str().into(),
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
