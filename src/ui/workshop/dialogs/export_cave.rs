//! Asks where the open level is to go as a BDCFF file, and writes it.

use super::file_chooser::FileChooser;
use crate::authoring::export::cave;
use crate::engine::content::files;
use crate::engine::problem::shown;
use crate::host::desktop::system;
use crate::ui::workshop::action::{Action, Actions};
use crate::ui::workshop::context::{Context, Dialog};
use egui::Ui;
use std::path::PathBuf;

pub struct ExportCave {
    level: PathBuf,
    chooser: FileChooser,
}

impl ExportCave {
    pub fn new(level: PathBuf) -> Self {
        let file = system::home_folder().unwrap_or_default().join(format!("{}.bd", files::stem(&level)));
        Self { level, chooser: FileChooser::save(&file) }
    }
}

impl Dialog for ExportCave {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        self.chooser.ask(ui, cx, |out| match cave::write(cx.workspace.files(), &self.level, &out) {
            Ok(warnings) if warnings.is_empty() => Action::notify(format!("Exported to {}.", shown(&out))),
            Ok(warnings) => Action::show_problems(format!("Exported to {}", shown(&out)), warnings),
            Err(problems) => Action::show_problems("Nothing was exported".to_owned(), problems),
        })
    }
}
