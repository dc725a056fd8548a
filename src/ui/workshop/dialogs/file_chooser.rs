//! Choosing a file or a folder: in the desktop's own dialog where there is one, and otherwise inside the window.

use super::confirm::closing;
use crate::engine::content::files::has_extension;
use crate::engine::content::text;
use crate::host::desktop::choosing::{Answer, DesktopDialog, Wanted};
use crate::host::desktop::disk;
use crate::ui::common::{dialog, look};
use crate::ui::workshop::action::{Action, Actions};
use crate::ui::workshop::context::Context;
use egui::{Button, Key, Label, RichText, ScrollArea, TextEdit, Ui};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Default)]
enum Desktop {
    #[default]
    Untried,
    Asking(DesktopDialog),
    Unused,
}

#[derive(Clone)]
struct Entry {
    is_file: bool,
    name: OsString,
}

/// A part of a dialog.
pub struct FileChooser {
    heading: &'static str,
    /// On its main button.
    verb: &'static str,
    wanted: Wanted,
    desktop: Desktop,
    folder: PathBuf,
    name: String,
    /// The file that was clicked, whose real name may not be text.
    clicked: OsString,
    /// The folder that was listed, with its entries.
    listed: Option<(PathBuf, Vec<Entry>)>,
    /// The file that the user has been warned about replacing.
    warned: Option<PathBuf>,
    pub is_cancelled: bool,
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
    /// As a whole dialog, which closes with what `chosen` gives.
    pub fn ask(&mut self, ui: &mut Ui, cx: Context<'_>, chosen: impl FnOnce(PathBuf) -> Action) -> Actions {
        match self.show(ui, cx.uses_desktop) {
            Some(path) => closing(Actions::one(chosen(path))),
            None => Actions::all(self.is_cancelled.then_some(Action::CLOSE_DIALOG)),
        }
    }

    pub fn new(heading: &'static str, verb: &'static str, wanted: Wanted, folder: PathBuf) -> Self {
        Self {
            heading,
            verb,
            wanted,
            desktop: Desktop::Untried,
            folder,
            name: String::new(),
            clicked: OsString::new(),
            listed: None,
            warned: None,
            is_cancelled: false,
        }
    }

    pub fn save(suggestion: &Path) -> Self {
        let name = suggestion.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let extension = suggestion.extension().unwrap_or_default().to_string_lossy().into_owned();
        Self {
            name,
            ..Self::new("Save as", "Save", Wanted::NewFile(extension), suggestion.parent().unwrap_or(suggestion).into())
        }
    }

    /// True when a file is double-clicked.
    fn list(&mut self, ui: &mut Ui) -> bool {
        self.listed.take_if(|(folder, _)| *folder != self.folder);
        let (_, entries) = self.listed.get_or_insert_with(|| (self.folder.clone(), entries_of(&self.folder)));
        let mut is_confirmed = false;
        let is_wanted = |entry: &&Entry| match self.wanted {
            Wanted::File(endings @ [_, ..]) if entry.is_file => {
                endings.iter().any(|end| has_extension(Path::new(&entry.name), end))
            }
            Wanted::Folder => !entry.is_file,
            _ => true,
        };
        for entry in entries.iter().filter(is_wanted) {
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
        if let Wanted::NewFile(extension) = &self.wanted
            && !extension.is_empty()
            && !has_extension(&path, extension)
        {
            path.add_extension(extension);
        }
        path
    }

    /// The path, once one is chosen.
    pub fn show(&mut self, ui: &mut Ui, uses_desktop: bool) -> Option<PathBuf> {
        ui.heading(self.heading);
        if uses_desktop && matches!(self.desktop, Desktop::Untried) {
            self.desktop =
                Desktop::Asking(DesktopDialog::open(self.heading, self.wanted.clone(), &self.folder, &self.name));
        }
        let Desktop::Asking(dialog) = &self.desktop else { return self.show_own(ui) };
        let answer = dialog.answer();
        ui.ctx().request_repaint_after(Duration::from_millis(if answer.is_some() { 0 } else { 50 }));
        ui.label("Choose in the desktop's dialog.");
        if ui.button("Choose here instead").clicked() || answer.is_some() {
            self.desktop = Desktop::Unused;
        }
        self.is_cancelled = matches!(answer, Some(Answer::Cancelled));
        let Some(Answer::Chosen(chosen)) = answer else { return None };
        self.folder = chosen.parent().unwrap_or(&chosen).into();
        self.clicked = chosen.file_name().unwrap_or_default().into();
        self.name = self.clicked.to_string_lossy().into_owned();
        // With an ending added it may be another file, which the desktop has not asked about replacing.
        let path = self.path();
        self.warned = Some(path.clone());
        (path == disk::absolute(&chosen) || !path.exists()).then_some(path)
    }

    fn show_own(&mut self, ui: &mut Ui) -> Option<PathBuf> {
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
        let label = match self.wanted {
            Wanted::NewFile(_) if is_replacing => "This file exists. Replace it".into(),
            Wanted::File([]) | Wanted::Folder if self.name.is_empty() => format!("{} this folder", self.verb),
            _ => self.verb.to_owned(),
        };
        ui.horizontal(|ui| {
            is_confirmed |= look::main_button(ui, &label).clicked();
            self.is_cancelled = ui.button("Cancel").clicked();
        });
        let is_saving = matches!(self.wanted, Wanted::NewFile(_));
        if is_confirmed && is_saving && (self.name.trim().is_empty() || (path.exists() && !is_replacing)) {
            self.warned = Some(path);
            return None;
        }
        is_confirmed.then_some(path)
    }
}
