//! The workshop's dialogs.

mod confirm;
mod file_chooser;
mod files;
mod level;
mod pack;
mod studio;

use super::action::{Actions, Question};
use super::context::{Context, Dialog};
use crate::authoring::workspace::Workspace;
use crate::ui::common::dialog::Manner;
use crate::ui::player::dialogs as player;
use egui::Ui;

pub fn open(question: Question, workspace: &Workspace) -> Box<dyn Dialog> {
    match question {
        Question::Confirm(confirmation) => Box::new(confirmation),
        Question::Conflict(path) => Box::new(files::Conflict(path)),
        Question::Open => Box::new(files::Open::new(workspace)),
        Question::SaveAs(suggestion) => Box::new(files::SaveAs::new(&suggestion)),
        Question::NewLevel => Box::new(level::NewLevel::new(workspace.play())),
        Question::Duplicate => Box::new(level::Duplicate::new(workspace.play())),
        Question::Password => Box::<level::Password>::default(),
        Question::Resize => Box::<level::Resize>::default(),
        Question::Replace { from, to } => Box::new(level::Replace { from, to }),
        Question::Shortcut(kind) => Box::new(level::Shortcut(kind)),
        Question::Name(naming) => Box::new(studio::Name::new(naming)),
        Question::Import(importing) => Box::new(studio::Import::new(importing)),
        Question::Cut(slot, pixels) => Box::new(studio::Cut::new(slot, pixels, workspace)),
        Question::Pack(project, manifest) => Box::new(pack::MakePack::new(project, manifest)),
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
