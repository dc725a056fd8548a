//! Opening, saving under another name, and settling a conflict.

use super::confirm::closing;
use super::file_chooser::FileChooser;
use crate::authoring::workspace::Workspace;
use crate::engine::problem::shown;
use crate::host::desktop::choosing::Wanted;
use crate::host::desktop::system;
use crate::ui::common::dialog;
use crate::ui::common::dialog::Manner;
use crate::ui::workshop::action::{Action, Actions};
use crate::ui::workshop::action::{Departure, FileAction};
use crate::ui::workshop::context::{Context, Dialog};
use egui::Ui;
use std::path::{Path, PathBuf};

/// Asks for anything to open.
pub struct Open(FileChooser);

impl Open {
    /// It begins beside the open level if that is the user's own, and otherwise in the working folder.
    pub fn new(workspace: &Workspace, wanted: Wanted) -> Self {
        let beside = workspace.play().level().filter(|level| !workspace.is_read_only(level)).and_then(Path::parent);
        let folder = beside.filter(|folder| folder.is_dir()).map_or_else(system::working_folder, PathBuf::from);
        let heading =
            if wanted == Wanted::Folder { "Open a project's folder" } else { "Open a project, a pack or a level" };
        Self(FileChooser::new(heading, "Open", wanted, folder))
    }
}

impl Dialog for Open {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        self.0.ask(ui, cx, |path| FileAction::Leave(Departure::Open(path)).into())
    }
}

/// Asks for the level's new file.
pub struct SaveAs(FileChooser);

impl SaveAs {
    pub fn new(suggestion: &Path) -> Self {
        Self(FileChooser::save(suggestion))
    }
}

impl Dialog for SaveAs {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        self.0.ask(ui, cx, |path| FileAction::SaveAs(path).into())
    }
}

/// It closes by itself if the file is put right outside.
pub struct Conflict(pub PathBuf);

impl Dialog for Conflict {
    fn manner(&self) -> Manner {
        Manner::MustAnswer
    }

    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        if !cx.workspace.documents().conflicts().contains(&self.0) {
            return Actions::one(Action::CLOSE_DIALOG);
        }
        ui.heading("Changed in two places");
        ui.label(format!(
            "{} was changed outside, and cannot be merged with your unsaved edits: both touch the same place, or the \
             result is not valid TOML.",
            shown(&self.0)
        ));
        ui.label("The version that you do not choose is kept beside the file.");
        let Some(chosen) = dialog::choice(ui, &["Keep my edits", "Take the outside version"]) else {
            return Actions::none();
        };
        closing(Actions::one(FileAction::Settle { path: self.0.clone(), keep_ours: chosen == 0 }))
    }
}
