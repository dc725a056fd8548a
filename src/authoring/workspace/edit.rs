//! Every change that a panel can ask for. Edits with one label make one undo step until the gesture ends.

use super::Workspace;
use super::form_edits::label_for;
use super::new_kinds::Start;
use super::tile_kinds::TileKinds;
use crate::authoring::edit::documents::{Direction, UndoStep};
use crate::authoring::edit::frames::Keys;
use crate::authoring::project::differences::WayBack;
use crate::authoring::project::uses::Thing;
use crate::authoring::slots::{Slot, slot};
use crate::engine::content::campaign::Campaign;
use crate::engine::content::files::Bytes;
use crate::engine::content::grid::{CellPos, Piece};
use crate::engine::content::replay::Replay;
use crate::engine::content::scenario::Scenario;
use crate::engine::content::theme::Theme;
use crate::engine::content::value::Value;
use std::path::PathBuf;
use std::sync::Arc;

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
    /// Likewise, as a part of the undo step with this label.
    Declare {
        label: String,
        slot: Slot,
        value: Value,
    },
    /// Sets a key of a campaign or `pack.toml`, whose file is made if need be.
    SetInFile(PathBuf, Slot, Option<Value>),
    /// Adds an entry to one of the theme's tables, with whatever else it needs to work.
    AddEntry(Slot, Value),
    /// Takes one out, and the levels' values for it.
    RemoveEntry(Slot),
    /// Makes the file that a slot of the theme names, or else a new one for it, perhaps under this name.
    CreateFile(Slot, Option<String>),
    /// Copies a file from elsewhere into the project's assets, for a slot if one is given.
    Import(Option<Slot>, String, Bytes),
    Duplicate(Thing),
    Delete(Thing),
    /// Goes back to the original game in these ways.
    Revert(Vec<WayBack>),
    /// Puts the open level under the theme of this name.
    UseTheme(String),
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
    /// With the layer that it goes on, if not the first.
    AddKind {
        name: String,
        start: Start,
        layer: Option<String>,
    },
    /// Adds a kind for each of some tiles of a sheet.
    AddTileKinds(Box<TileKinds>),
    /// Gives a kind edges that are made from its own picture.
    MakeEdges(String),
    /// Takes a kind out of the theme and out of every level. Scripts that name it are left for their author to fix.
    /// The files go with it.
    RemoveKind(String, Vec<PathBuf>),
    /// Gives a kind another glyph, or with `None` the one that it inherits. The levels that have it keep it.
    SetGlyph(String, Option<char>),
    /// Makes a theme that only extends the present one, and puts the level under it.
    NewTheme(String),
    StoreSolution(Box<Replay>),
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
        Self::SetInTheme(slot(&["kinds", kind, "tuning", name, "default"]), Some(value))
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
            Edit::SetInTheme(slot, value) => this.set_in_theme(&label_for(&slot), &slot, value.as_ref()),
            Edit::Declare { label, slot, value } => this.set_in_theme(&label, &slot, Some(&value)),
            Edit::SetInFile(path, slot, value) => this.set_in_file(&path, &slot, value.as_ref()),
            Edit::AddEntry(slot, value) => this.add_entry(&slot, value),
            Edit::RemoveEntry(slot) => this.remove_entry(&slot),
            Edit::CreateFile(slot, name) => this.make_file("New file", &slot, name),
            Edit::Import(slot, name, bytes) => this.import_file(slot.as_deref(), &name, bytes),
            Edit::Duplicate(thing) => this.duplicate(&thing),
            Edit::Delete(thing) => this.delete(&thing),
            Edit::Revert(ways) => this.revert(&ways),
            Edit::UseTheme(name) => this.use_theme("Theme", &name),
            Edit::SetSpriteKeys { label, slot, keys } => this.set_sprite_keys(&label, &slot, &keys),
            Edit::File { label, path, bytes } => this.edit_file(&label, &path, bytes),
            Edit::AddFile { label, slot, name, bytes, keys } => this.add_file(&label, &slot, &name, bytes, &keys),
            Edit::CopyFile(slot) => this.unshare_file(&slot),
            Edit::AddScript(kind) => this.add_wanderer_script("New script", &kind),
            Edit::AddKind { name, start, layer } => this.add_kind(&name, &start, layer.as_deref()),
            Edit::AddTileKinds(kinds) => this.add_tile_kinds(&kinds),
            Edit::MakeEdges(kind) => this.make_edges("Edges", &kind),
            Edit::RemoveKind(kind, files) => this.remove_kind(&kind, &files),
            Edit::SetGlyph(kind, glyph) => this.set_glyph(&kind, glyph),
            Edit::NewTheme(name) => this.new_theme(&name),
            Edit::StoreSolution(replay) => this.store_solution(*replay),
            Edit::EndGesture => {
                this.documents.end_gesture();
                Ok(())
            }
        });
    }

    /// Undoes or redoes one step, and gives what that changed.
    pub fn step(&mut self, direction: Direction) -> Option<UndoStep> {
        let mut made = None;
        self.attempt(|this| {
            made = this.documents.step(direction)?;
            let changes = made.iter().flat_map(|step| &step.changes);
            let come = changes.filter(|change| change.before.is_none()).map(|change| change.path.clone());
            this.keep_a_level_open(&come.collect::<Vec<_>>());
            Ok(())
        });
        made
    }
}
