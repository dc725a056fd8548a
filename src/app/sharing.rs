//! Packs in the window: making one, taking one in, and its row in the library.

use super::App;
use super::dialogs::{Dialog, choice, focus_first};
use super::file_dialog::FileDialog;
use crate::content::pack::{self, Manifest};
use crate::content::text;
use crate::problem::{Problem, Problems, shown};
use crate::workspace::{library, sharing};
use egui::{TextEdit, Ui};
use std::path::{Path, PathBuf};

impl App {
    fn show_first_error(&mut self, problems: Vec<Problem>) {
        self.dialog = problems.into_iter().find(Problem::is_error).map(Dialog::Problem);
    }

    /// The project of the open level, or of the game chosen in the library, if it is the user's own.
    pub(super) fn own_project(&self) -> Option<PathBuf> {
        let inside =
            self.workspace.level.clone().or_else(|| self.library.chosen_folder().map(|folder| folder.join("x")))?;
        Some(self.workspace.files().project_of(&inside)).filter(|_| !self.workspace.files().is_read_only(&inside))
    }

    pub(super) fn begin_pack(&mut self) {
        let Some(project) = self.own_project() else { return };
        let mut manifest = Manifest::of(self.workspace.files(), &project, &Problems::default());
        if manifest.author.is_empty() {
            manifest.author = self.store.preferences.player_name.clone();
        }
        self.dialog = Some(Dialog::Pack(project, manifest, None));
    }

    /// Asks for the title and the author, and then where the pack goes.
    pub(super) fn ask_for_pack(
        &mut self,
        ui: &mut Ui,
        project: &Path,
        manifest: &mut Manifest,
        place: &mut Option<FileDialog>,
    ) -> Option<()> {
        if let Some(place) = place {
            let out = place.show(ui)?;
            match sharing::write_pack(self.workspace.files(), project, manifest.clone(), &out) {
                Ok((contents, warnings)) => {
                    self.toast(format!("Packed {contents} into {}", shown(&out)));
                    self.dialog = warnings.into_iter().next().map(Dialog::Problem);
                }
                Err(problems) => self.show_first_error(problems),
            }
            return Some(());
        }
        ui.heading("Make a pack");
        ui.label(format!(
            "One file with all of {}: its themes, levels and solutions, unsaved changes included.",
            shown(project)
        ));
        egui::Grid::new("pack").num_columns(2).show(ui, |ui| {
            for (label, value) in [
                ("Title", &mut manifest.title),
                ("Author", &mut manifest.author),
                ("Description", &mut manifest.description),
            ] {
                let label = ui.label(label);
                let field = ui.add(TextEdit::singleline(value).desired_width(f32::INFINITY)).labelled_by(label.id);
                focus_first(ui, &field);
                ui.end_row();
            }
        });
        if choice(ui, &["Choose where…", "Cancel"])? == 1 {
            return Some(());
        }
        let home = directories::UserDirs::new().map_or_else(|| project.to_path_buf(), |user| user.home_dir().into());
        *place = Some(FileDialog::save(&home.join(text::slug(&manifest.title)).with_added_extension(pack::EXTENSION)));
        None
    }

    pub(super) fn add_pack(&mut self, path: &Path) {
        let copy = match self.workspace.add_pack(path) {
            Ok(copy) => copy,
            Err(problems) => return self.show_first_error(problems),
        };
        let title = self.workspace.packs.get(&copy).map(|manifest| manifest.title.clone()).unwrap_or_default();
        if library::campaigns(self.workspace.files(), &copy).is_empty() {
            self.toast(format!(
                "{title} is in your library. It has no levels: open one of its game, and choose Game > Theme."
            ));
        } else {
            self.toast(format!("{title} is in your library."));
            self.library.select_within(&copy);
        }
    }

    /// Who made a pack, and what can be done with it.
    pub(super) fn pack_row(&mut self, ui: &mut Ui, project: &Path) {
        let Some(manifest) = self.workspace.packs.get(project).cloned() else { return };
        ui.horizontal_wrapped(|ui| {
            let by = if manifest.author.is_empty() { String::new() } else { format!(", by {}", manifest.author) };
            ui.label(format!("From the pack {}{by}. {}", manifest.title, manifest.description));
            self.pack_buttons(ui, project);
        });
    }

    pub(super) fn pack_buttons(&mut self, ui: &mut Ui, pack: &Path) {
        if ui.button("Remix").on_hover_text("Unpack it into a project of your own").clicked() {
            match self.workspace.remix(pack) {
                Ok(folder) => {
                    self.toast(format!("Your copy is in {}", shown(&folder)));
                    self.library.select_within(&folder);
                }
                Err(problem) => self.dialog = Some(Dialog::Problem(problem)),
            }
        }
        if ui.button("Remove…").clicked() {
            self.dialog = Some(Dialog::RemovePack(pack.into()));
        }
    }

    pub(super) fn ask_to_remove_pack(&mut self, ui: &mut Ui, pack: &Path) -> Option<()> {
        ui.heading("Remove this pack from the library?");
        ui.label("The library's copy is deleted. The file that you added, your remixes and your scores stay.");
        if choice(ui, &["Remove", "Cancel"])? == 0 {
            self.workspace.remove_pack(pack);
            self.library.refresh(Some(self.workspace.files().builtin().into()));
        }
        Some(())
    }
}
