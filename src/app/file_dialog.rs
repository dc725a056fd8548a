//! Choosing a file or a folder, inside the window, so that it works on every desktop.

use super::look;
use crate::content::files;
use egui::{Button, Key, RichText, Ui};
use std::path::{Path, PathBuf};

const IMPORT: &str = "Import a file";

pub struct FileDialog {
    pub saving: bool,
    title: &'static str,
    folder: PathBuf,
    name: String,
    /// What a saved file's name must end in.
    extension: String,
    /// The folder that was listed, with its entries: whether each is a file, and its name.
    listed: Option<(PathBuf, Vec<(bool, String)>)>,
    /// The file that the user has been warned about replacing.
    warned: Option<PathBuf>,
}

impl FileDialog {
    pub fn choose(title: &'static str, folder: PathBuf) -> Self {
        Self { saving: false, title, folder, name: String::new(), extension: String::new(), listed: None, warned: None }
    }

    pub fn import(folder: PathBuf) -> Self {
        Self::choose(IMPORT, folder)
    }

    pub fn save(suggestion: &Path) -> Self {
        let name = suggestion.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let extension = suggestion.extension().unwrap_or_default().to_string_lossy().into_owned();
        Self {
            saving: true,
            name,
            extension,
            ..Self::choose("Save as", suggestion.parent().unwrap_or(suggestion).into())
        }
    }

    fn entries(&mut self) -> Vec<(bool, String)> {
        self.listed.take_if(|(folder, _)| *folder != self.folder);
        let list = || {
            let entries = std::fs::read_dir(&self.folder).into_iter().flatten().flatten();
            let mut entries: Vec<_> = entries
                .map(|entry| (!entry.path().is_dir(), entry.file_name().to_string_lossy().into_owned()))
                .collect();
            entries.retain(|(_, name)| !name.starts_with('.') && !name.ends_with(".replay"));
            entries.sort();
            (self.folder.clone(), entries)
        };
        self.listed.get_or_insert_with(list).1.clone()
    }

    /// The path, once one is chosen.
    pub fn show(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        ui.heading(self.title);
        ui.horizontal(|ui| {
            if ui.button("Up").clicked() {
                self.folder.pop();
            }
            ui.add(egui::Label::new(self.folder.display().to_string()).truncate());
        });
        let mut confirmed = false;
        egui::Frame::canvas(ui.style()).inner_margin(4).show(ui, |ui| {
            egui::ScrollArea::vertical().max_height(260.0).min_scrolled_height(260.0).auto_shrink(false).show(
                ui,
                |ui| {
                    for (is_file, name) in self.entries() {
                        let text =
                            if is_file { RichText::new(&name) } else { RichText::new(format!("{name}/")).strong() };
                        let entry = ui.add(Button::selectable(name == self.name, text));
                        confirmed |= is_file && entry.double_clicked();
                        match (entry.clicked(), is_file) {
                            (true, true) => self.name = name,
                            (true, false) => self.folder.push(name),
                            _ => {}
                        }
                    }
                },
            );
        });
        let typed = ui.add(
            egui::TextEdit::singleline(&mut self.name)
                .hint_text("A name, or a whole path")
                .desired_width(f32::INFINITY),
        );
        confirmed |= typed.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        super::dialogs::focus_selected(ui, &typed);
        let mut path = files::absolute(&self.folder.join(self.name.trim()));
        if self.saving && !files::has_extension(&path, &self.extension) {
            path.add_extension(&self.extension);
        }
        let replacing = self.warned.as_ref() == Some(&path);
        let label = match (self.saving, self.name.is_empty()) {
            (true, _) if replacing => "This file exists. Replace it",
            (true, _) => "Save",
            _ if self.title == IMPORT => "Import",
            (false, true) => "Open this folder",
            (false, false) => "Open",
        };
        confirmed |= look::main_button(ui, label).clicked();
        if confirmed && self.saving && (self.name.trim().is_empty() || (path.exists() && !replacing)) {
            self.warned = Some(path);
            return None;
        }
        confirmed.then_some(path)
    }
}
