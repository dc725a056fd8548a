//! Choosing a file or a folder, inside the window, so that it works on every desktop.

use crate::engine::content::files::has_extension;
use crate::engine::content::text;
use crate::host::desktop::{disk, system};
use crate::ui::common::{dialog, look};
use egui::{Button, Key, Label, RichText, ScrollArea, TextEdit, Ui};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

enum Purpose {
    Open,
    Import,
    /// The name must end in this.
    Save {
        extension: String,
    },
}

#[derive(Clone)]
struct Entry {
    is_file: bool,
    name: OsString,
}

/// A part of a dialog.
pub struct FileChooser {
    purpose: Purpose,
    folder: PathBuf,
    name: String,
    /// The file that was clicked, whose real name may not be text.
    clicked: OsString,
    /// The folder that was listed, with its entries.
    listed: Option<(PathBuf, Vec<Entry>)>,
    /// The file that the user has been warned about replacing.
    warned: Option<PathBuf>,
}

/// Folders first, without hidden files and replays.
fn entries_of(folder: &Path) -> Vec<Entry> {
    let paths = disk::entries(folder).into_iter().filter(|path| !has_extension(path, "replay"));
    let mut entries: Vec<Entry> = paths
        .map(|path| Entry { is_file: !path.is_dir(), name: path.file_name().unwrap_or_default().into() })
        .collect();
    entries.retain(|entry| !entry.name.as_encoded_bytes().starts_with(b"."));
    entries.sort_by_cached_key(|entry| (entry.is_file, text::natural_order(&entry.name.to_string_lossy())));
    entries
}

impl FileChooser {
    pub fn open(folder: PathBuf) -> Self {
        Self {
            purpose: Purpose::Open,
            folder,
            name: String::new(),
            clicked: OsString::new(),
            listed: None,
            warned: None,
        }
    }

    pub fn import() -> Self {
        Self { purpose: Purpose::Import, ..Self::open(system::working_folder()) }
    }

    pub fn save(suggestion: &Path) -> Self {
        let name = suggestion.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let extension = suggestion.extension().unwrap_or_default().to_string_lossy().into_owned();
        Self {
            purpose: Purpose::Save { extension },
            name,
            ..Self::open(suggestion.parent().unwrap_or(suggestion).into())
        }
    }

    /// True when a file is double-clicked.
    fn list(&mut self, ui: &mut Ui) -> bool {
        self.listed.take_if(|(folder, _)| *folder != self.folder);
        let (_, entries) = self.listed.get_or_insert_with(|| (self.folder.clone(), entries_of(&self.folder)));
        let mut is_confirmed = false;
        for entry in entries {
            let name = entry.name.to_string_lossy();
            let text = if entry.is_file { RichText::new(&*name) } else { RichText::new(format!("{name}/")).strong() };
            let response = ui.add(Button::selectable(name == self.name, text));
            is_confirmed |= entry.is_file && response.double_clicked();
            if response.clicked() && entry.is_file {
                self.name = name.into_owned();
                self.clicked = entry.name.clone();
            } else if response.clicked() {
                self.folder.push(&entry.name);
            }
        }
        is_confirmed
    }

    fn path(&self) -> PathBuf {
        let name = if self.clicked.to_string_lossy() == self.name { &*self.clicked } else { self.name.trim().as_ref() };
        let mut path = disk::absolute(&self.folder.join(name));
        if let Purpose::Save { extension } = &self.purpose
            && !has_extension(&path, extension)
        {
            path.add_extension(extension);
        }
        path
    }

    /// The path, once one is chosen. Cancel dismisses the dialog.
    pub fn show(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        ui.heading(match self.purpose {
            Purpose::Open => "Open a project, a pack or a level",
            Purpose::Import => "Import a file",
            Purpose::Save { .. } => "Save as",
        });
        ui.horizontal(|ui| {
            if ui.button("Up").clicked() {
                self.folder.pop();
            }
            ui.add(Label::new(self.folder.display().to_string()).truncate());
        });
        let area = ScrollArea::vertical().max_height(260.0).min_scrolled_height(260.0).auto_shrink(false);
        let mut is_confirmed = egui::Frame::canvas(ui.style())
            .inner_margin(4)
            .show(ui, |ui| area.show(ui, |ui| self.list(ui)).inner)
            .inner;
        let field = ui.add(
            TextEdit::singleline(&mut self.name).hint_text("A name, or a whole path").desired_width(f32::INFINITY),
        );
        is_confirmed |= field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        dialog::focus_selected(ui, &field);
        let path = self.path();
        let is_replacing = self.warned.as_ref() == Some(&path);
        let label = match self.purpose {
            Purpose::Save { .. } if is_replacing => "This file exists. Replace it",
            Purpose::Save { .. } => "Save",
            Purpose::Import => "Import",
            Purpose::Open if self.name.is_empty() => "Open this folder",
            Purpose::Open => "Open",
        };
        ui.horizontal(|ui| {
            is_confirmed |= look::main_button(ui, label).clicked();
            if ui.button("Cancel").clicked() {
                ui.close();
            }
        });
        let is_saving = matches!(self.purpose, Purpose::Save { .. });
        if is_confirmed && is_saving && (self.name.trim().is_empty() || (path.exists() && !is_replacing)) {
            self.warned = Some(path);
            return None;
        }
        is_confirmed.then_some(path)
    }
}
