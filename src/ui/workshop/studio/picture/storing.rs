//! Turns new pixels into edits of the files that they belong in.

use super::state::OpenPicture;
use super::tools::PictureTools;
use crate::authoring::edit::frames::Keys;
use crate::authoring::edit::picture_file;
use crate::authoring::workspace::Edit;
use crate::engine::content::picture::{self, Picture};
use crate::ui::workshop::action::Actions;
use crate::ui::workshop::questions;
use image::{RgbaImage, imageops};

impl PictureTools<'_> {
    /// Stores new pixels, and the sprite's `keys` that go with them. A picture that could not be read is never
    /// written over, and a user's file changes its format only after a question.
    pub(super) fn store_sheet(&mut self, label: &str, open: &OpenPicture, sheet: &RgbaImage, keys: Keys) -> Actions {
        let OpenPicture { subject, sprite } = open;
        if *sheet == sprite.picture.pixels && keys.is_empty() {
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
        let [left, top, ..] = self.open.sprite.region(self.state.options.row, self.state.options.frame);
        imageops::replace(&mut sheet, frame, left.into(), top.into());
        self.store_sheet(label, &self.open.clone(), &sheet, Keys::new())
    }
}
