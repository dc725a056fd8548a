//! Every change that a panel can ask for. Edits with one label make one undo step until the gesture ends.

use super::Workspace;
use crate::authoring::edit::documents::{Direction, UndoStep};
use crate::authoring::slots::Slot;
use crate::engine::content::campaign::Campaign;
use crate::engine::content::files::Bytes;
use crate::engine::content::grid::{CellPos, Piece};
use crate::engine::content::replay::Replay;
use crate::engine::content::scenario::Scenario;
use crate::engine::content::text;
use crate::engine::content::theme::Theme;
use crate::engine::content::value::Value;
use std::path::PathBuf;
use std::sync::Arc;

/// Keys of a sprite, with their values.
pub type Keys = Vec<(&'static str, Value)>;

type LevelChange = Box<dyn FnOnce(&mut Scenario, &Theme)>;

/// A change to the open level, its theme or its campaign. What is read-only is copied first.
pub enum Edit {
    /// Makes the level what `change` makes of it, or of `base`, an earlier version of it.
    Level {
        label: String,
        base: Option<Arc<Scenario>>,
        change: LevelChange,
    },
    /// In a running game the cells change even where the level had that piece already.
    Paint {
        label: String,
        piece: Piece,
        cells: Vec<CellPos>,
    },
    /// Empties cells on all layers but the named ones, likewise.
    Erase {
        cells: Vec<CellPos>,
        closed_layers: Vec<String>,
    },
    Campaign(Box<Campaign>),
    /// Sets a key of the theme; `None` goes back to what is inherited.
    SetInTheme(Slot, Option<Value>),
    /// Sets the default of a kind's field in its `tuning` or `state` table, keeping the rest of its declaration.
    SetDefault {
        kind: String,
        table: &'static str,
        name: String,
        value: Value,
    },
    /// Sets keys of a sprite, writing the sprite out in full if the theme only inherits it.
    SetSpriteKeys {
        label: String,
        slot: Slot,
        keys: Keys,
    },
    /// Gives a script or a picture new contents.
    File {
        label: String,
        path: PathBuf,
        bytes: Bytes,
    },
    /// Adds a file to the project under a free name, and names it in a slot along with `keys`.
    AddFile {
        label: String,
        slot: Slot,
        name: String,
        bytes: Bytes,
        keys: Keys,
    },
    /// Gives a kind's slot a copy of the file that it shares with others.
    CopyFile(Slot),
    /// Gives a kind a script that works, to be changed from there.
    AddScript(String),
    /// A copy of `like` with pictures of its own, or else a new kind with a script.
    AddKind {
        name: String,
        like: Option<String>,
    },
    /// Takes a kind out of the theme and out of every level. Scripts that name it are left for their author to fix.
    RemoveKind(String),
    /// Gives a kind another glyph, or with `None` the one that it inherits. The levels that have it keep it.
    SetGlyph(String, Option<char>),
    /// Makes a theme that only extends the present one, and puts the level under it.
    NewTheme(String),
    StoreSolution(Replay),
    /// The next edit begins a new undo step.
    EndGesture,
}

impl Edit {
    pub fn level(label: &str, change: impl FnOnce(&mut Scenario, &Theme) + 'static) -> Self {
        Self::Level { label: label.into(), base: None, change: Box::new(change) }
    }

    pub fn level_from(label: &str, base: Arc<Scenario>, change: impl FnOnce(&mut Scenario, &Theme) + 'static) -> Self {
        Self::Level { label: label.into(), base: Some(base), change: Box::new(change) }
    }

    pub fn tune(kind: &str, name: &str, value: Value) -> Self {
        Self::SetDefault { kind: kind.into(), table: "tuning", name: name.into(), value }
    }
}

impl Workspace {
    /// Changes the files and, live, the run. An edit that cannot be made leaves a notice.
    pub fn apply(&mut self, edit: Edit) {
        self.attempt(|this| match edit {
            Edit::Level { label, base, change } => this.edit_level(&label, base, change),
            Edit::Paint { label, piece, cells } => this.paint(&label, &piece, &cells),
            Edit::Erase { cells, closed_layers } => this.erase(&cells, &closed_layers),
            Edit::Campaign(campaign) => this.edit_campaign(&campaign),
            Edit::SetInTheme(slot, value) => {
                this.set_in_theme(&text::title(slot.last().map_or("", String::as_str)), &slot, value.as_ref())
            }
            Edit::SetDefault { kind, table, name, value } => this.set_default(&kind, table, &name, &value),
            Edit::SetSpriteKeys { label, slot, keys } => this.set_sprite_keys(&label, &slot, &keys),
            Edit::File { label, path, bytes } => this.edit_file(&label, &path, bytes),
            Edit::AddFile { label, slot, name, bytes, keys } => this.add_file(&label, &slot, &name, bytes, &keys),
            Edit::CopyFile(slot) => this.unshare_file(&slot),
            Edit::AddScript(kind) => this.add_script("New script", &kind),
            Edit::AddKind { name, like } => this.add_kind(&name, like.as_deref()),
            Edit::RemoveKind(kind) => this.remove_kind(&kind),
            Edit::SetGlyph(kind, glyph) => this.set_glyph(&kind, glyph),
            Edit::NewTheme(name) => this.new_theme(&name),
            Edit::StoreSolution(replay) => this.store_solution(replay),
            Edit::EndGesture => {
                this.documents.end_gesture();
                Ok(())
            }
        });
    }

    /// Undoes or redoes one step, and gives what that changed.
    pub fn step(&mut self, direction: Direction) -> Option<UndoStep> {
        let mut made = None;
        self.attempt(|this| this.documents.step(direction).map(|step| made = step));
        made
    }
}
