//! What one of the studio's editors has open.

use crate::authoring::slots;
use crate::authoring::slots::Slot;
use crate::authoring::workspace::Workspace;
use crate::engine::content::picture::Picture;
use crate::engine::content::sprite::Sprite;
use std::path::{Path, PathBuf};

/// A file that the theme names, or any file.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Named(Slot),
    File(PathBuf),
}

impl Subject {
    /// By the first place in the open theme that names the file, if any does.
    pub fn of_file(workspace: &Workspace, path: &Path) -> Self {
        let slot = workspace.theme().ok().and_then(|theme| slots::naming(workspace.files(), &theme, path).next());
        slot.map_or(Self::File(path.into()), Self::Named)
    }

    pub fn slot(&self) -> Option<&Slot> {
        match self {
            Self::Named(slot) => Some(slot),
            Self::File(_) => None,
        }
    }

    /// The kind that it belongs to.
    pub fn kind(&self) -> Option<&str> {
        match self.slot()?.as_slice() {
            [table, kind, _] if table == "kinds" => Some(kind),
            _ => None,
        }
    }

    pub fn path(&self, workspace: &Workspace) -> Option<PathBuf> {
        match self {
            Self::File(path) => Some(path.clone()),
            Self::Named(slot) => slots::file_of(workspace.files(), &*workspace.theme().ok()?, slot),
        }
    }

    /// As a picture. One that cannot be read has a placeholder and no path.
    pub fn sprite(&self, workspace: &Workspace) -> Option<Sprite> {
        match self {
            Self::Named(slot) => slots::sprite_at(&*workspace.theme().ok()?, slot).map(|sprite| (**sprite).clone()),
            Self::File(path) => {
                let mut sprite = Sprite::placeholder("", &Default::default());
                let picture = workspace.files().read(path).ok().and_then(|bytes| Picture::load(&bytes, None).ok());
                if picture.is_some_and(|picture| sprite.cut(picture, 1, None).is_ok()) {
                    sprite.path = Some(path.clone());
                }
                Some(sprite)
            }
        }
    }
}
