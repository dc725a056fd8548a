//! The workshop's dialogs.

mod adding;
mod canvas_size;
mod confirm;
mod export;
mod export_cave;
mod file_chooser;
mod files;
mod level;
pub mod network;
mod new_level;
mod new_project;
mod pack;
mod studio;
pub mod tile_sheet;

use super::action::{Actions, Question};
use super::context::{Context, Dialog};
use crate::authoring::workspace::Workspace;
use crate::host::desktop::choosing::Wanted;
use crate::ui::common::dialog::Manner;
use crate::ui::player::dialogs as player;
use egui::Ui;

pub fn open(question: Question, workspace: &Workspace) -> Box<dyn Dialog> {
    match question {
        Question::Confirm(confirmation) => Box::new(confirmation),
        Question::Conflict(path) => Box::new(files::Conflict(path)),
        Question::Open => Box::new(files::Open::new(workspace, Wanted::File(&[]))),
        Question::OpenFolder => Box::new(files::Open::new(workspace, Wanted::Folder)),
        Question::SaveAs(suggestion) => Box::new(files::SaveAs::new(&suggestion)),
        Question::NewProject => Box::new(new_project::NewProject::new(workspace)),
        Question::NewLevel(folder) => Box::new(new_level::NewLevel::new(workspace, folder, false)),
        Question::NewCampaign => Box::new(new_level::NewLevel::new(workspace, None, true)),
        Question::NewKind => Box::<adding::NewKind>::default(),
        Question::NewScript => Box::<adding::NewScript>::default(),
        Question::Entry(table, entries) => Box::new(adding::NewEntry::new(table, entries)),
        Question::BindKey(at, keys) => Box::new(adding::BindKey { at, keys, modifier: None }),
        Question::Duplicate => Box::new(level::Duplicate::new(workspace.play())),
        Question::Password => Box::<level::Password>::default(),
        Question::Resize => Box::<level::Resize>::default(),
        Question::Replace { from, to } => Box::new(level::Replace { from, to }),
        Question::Shortcut(kind) => Box::new(level::Shortcut(kind)),
        Question::Name(naming) => Box::new(studio::Name::new(naming, workspace)),
        Question::Import(importing) => Box::new(studio::Import::new(importing)),
        Question::Cut(slot, pixels) => Box::new(studio::Cut::new(slot, pixels, workspace)),
        Question::CanvasSize(frames) => Box::new(canvas_size::CanvasSize::new(frames)),
        Question::TileSheet(path, bytes, picture) => {
            Box::new(tile_sheet::TileSheet::new(path, bytes, picture, workspace))
        }
        Question::Pack(project, manifest) => Box::new(pack::MakePack::new(project, *manifest)),
        Question::ExportCave(level) => Box::new(export_cave::ExportCave::new(level)),
        Question::Host(shown) => Box::new(network::HostGame::new(workspace, shown.as_deref())),
        Question::Join(joining) => Box::new(network::JoinGame::new(workspace.play(), joining)),
        Question::Export(game) => Box::new(export::Export::new(workspace.files(), game)),
    }
}

/// The player's dialogs show in the workshop too.
impl Dialog for Box<dyn player::Dialog> {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        Actions::all((**self).show(ui, cx.player))
    }

    fn manner(&self) -> Manner {
        (**self).manner()
    }

    fn name(&self) -> &str {
        (**self).name()
    }
}
