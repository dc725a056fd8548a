//! The questions that the app asks, one at a time.

use super::actions::Departure;
use super::commands::{COMMANDS, Command};
use super::file_dialog::FileDialog;
use super::{App, chrome, look, play};
use crate::content::theme::KindId;
use crate::edit::{paint, scenario_text};
use crate::problem::{Problem, shown};
use crate::store::{Recovery, Store};
use egui::text::{CCursor, CCursorRange};
use egui::{Button, Key, Response, TextEdit, Ui};
use std::path::{Path, PathBuf};

pub enum Dialog {
    Unsaved(Departure),
    Conflict(PathBuf),
    Recover(PathBuf, Recovery),
    SaveFailed(Problem),
    Problem(Problem),
    File(FileDialog),
    /// The new level's name and theme.
    New(String, Option<PathBuf>),
    /// The copy's name, and whether it gets a theme of its own.
    Duplicate(String, bool),
    /// What has been typed, and whether a try has failed.
    Password(String, bool),
    /// Cells to add at the left, top, right and bottom.
    Resize([i32; 4]),
    Replace(KindId, KindId),
    Shortcut(KindId),
    /// The binding that waits for a key.
    Controls(Option<String>),
    Palette(String, usize),
    Studio(super::studio::Question),
    /// The project, and once its title is settled, the question where the pack goes.
    Pack(PathBuf, crate::content::pack::Manifest, Option<FileDialog>),
    RemovePack(PathBuf),
    Scores,
    Help,
    Kinds,
}

/// Gives a dialog's text field the keyboard when nothing else has it.
pub fn focus_first(ui: &Ui, field: &Response) {
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
}

/// `focus_first`, with the text selected so that typing replaces it.
pub fn focus_selected(ui: &Ui, field: &Response) {
    if ui.memory(|memory| memory.focused().is_none()) && !ui.input(|input| input.pointer.any_down()) {
        let mut state = TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0usize), CCursor::new(1000usize))));
        state.store(ui.ctx(), field.id);
        field.request_focus();
    }
}

fn enter_pressed(ui: &Ui) -> bool {
    !ui.is_sizing_pass() && ui.input(|input| input.key_pressed(Key::Enter))
}

pub fn pressed_key(ui: &Ui) -> Option<Key> {
    ui.input(|input| {
        input
            .events
            .iter()
            .find_map(|event| if let egui::Event::Key { key, pressed: true, .. } = event { Some(*key) } else { None })
    })
}

/// A row of buttons. Gives the index of the one chosen; Enter chooses the first unless another has the focus.
pub fn choice(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    ui.add_space(8.0);
    let button = |ui: &mut Ui, index: usize| {
        if index == 0 { look::main_button(ui, labels[0]) } else { ui.button(labels[index]) }
    };
    let clicked: Vec<bool> =
        ui.horizontal(|ui| (0..labels.len()).map(|index| button(ui, index).clicked()).collect()).inner;
    clicked.iter().position(|&clicked| clicked).or(enter_pressed(ui).then_some(0))
}

fn name_field(ui: &mut Ui, name: &mut String) {
    let field = ui.add(TextEdit::singleline(name).hint_text("The level's name").desired_width(f32::INFINITY));
    focus_first(ui, &field);
}

impl App {
    pub(super) fn show_dialog(&mut self, ui: &Ui) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let wide = matches!(dialog, Dialog::Help | Dialog::Kinds);
        let must_answer = matches!(dialog, Dialog::Conflict(_) | Dialog::Controls(Some(_)));
        let id = egui::Id::unique(("dialog", std::mem::discriminant(&dialog)));
        let modal = egui::Modal::new(id).frame(look::card(ui)).show(ui.ctx(), |ui| {
            ui.set_width(if wide { (ui.ctx().content_rect().width() - 100.0).min(980.0) } else { 470.0 });
            self.dialog_contents(ui, &mut dialog).is_some()
        });
        if modal.inner || (!must_answer && modal.should_close()) {
            self.ctx.request_repaint();
        } else {
            self.dialog.get_or_insert(dialog);
        }
    }

    /// `Some` once the dialog is done.
    fn dialog_contents(&mut self, ui: &mut Ui, dialog: &mut Dialog) -> Option<()> {
        match dialog {
            Dialog::Unsaved(departure) => self.ask_about_unsaved(ui, departure),
            Dialog::Conflict(path) => self.ask_about_conflict(ui, path),
            Dialog::Recover(file, work) => self.offer_lost_work(ui, file, work),
            Dialog::SaveFailed(problem) => {
                ui.heading("Could not save");
                ui.label(format!("{}: {}.", shown(&problem.file), problem.message));
                ui.label("Your changes are still here.");
                choice(ui, &["Save as…", "Close"]).map(|chosen| {
                    if chosen == 0 {
                        self.perform(Command::SaveAs)
                    }
                })
            }
            Dialog::Problem(problem) => {
                chrome::problem_text(ui, problem);
                choice(ui, &["Close"]).map(drop)
            }
            Dialog::File(files) => files.show(ui).map(|path| {
                if !files.saving {
                    return self.leave_for(Departure::Open(path));
                }
                let result = self.workspace.save_as(&path);
                self.report_save(result, &shown(&path));
            }),
            Dialog::New(name, theme) => self.ask_for_new(ui, name, theme),
            Dialog::Duplicate(name, own_theme) => self.ask_for_duplicate(ui, name, own_theme),
            Dialog::Password(typed, failed) => self.ask_for_password(ui, typed, failed),
            Dialog::Resize(sides) => self.ask_for_size(ui, sides),
            Dialog::Replace(from, to) => self.ask_what_to_replace(ui, from, to),
            Dialog::Shortcut(kind) => self.ask_for_shortcut(ui, *kind),
            Dialog::Controls(waiting) => self.controls(ui, waiting),
            Dialog::Palette(query, chosen) => self.command_palette(ui, query, chosen),
            Dialog::Studio(question) => self.studio_question(ui, question),
            Dialog::Pack(project, manifest, place) => self.ask_for_pack(ui, project, manifest, place),
            Dialog::RemovePack(pack) => self.ask_to_remove_pack(ui, pack),
            Dialog::Scores => {
                ui.heading("High scores");
                for (title, key) in
                    [("This version of the level", self.level_table()), ("The whole game", self.campaign_table())]
                {
                    key.iter().for_each(|key| play::score_table(ui, title, self.store.scores.table(key)));
                }
                choice(ui, &["Close"]).map(drop)
            }
            Dialog::Help | Dialog::Kinds => {
                let height = ui.ctx().content_rect().height() - 150.0;
                let area =
                    egui::ScrollArea::both().max_height(height).min_scrolled_height(height).auto_shrink([false, true]);
                area.show(
                    ui,
                    |ui| if matches!(dialog, Dialog::Help) { self.help(ui) } else { self.kind_tables(ui, false) },
                );
                choice(ui, &["Close"]).map(drop)
            }
        }
    }

    fn ask_about_unsaved(&mut self, ui: &mut Ui, departure: &Departure) -> Option<()> {
        ui.heading("Save your changes?");
        self.workspace.documents.unsaved_paths().take(8).for_each(|path| drop(ui.label(shown(path))));
        let chosen = choice(ui, &["Save", "Discard", "Cancel"])?;
        if chosen == 1 || (chosen == 0 && self.save()) {
            self.depart(departure.clone());
        }
        Some(())
    }

    fn ask_about_conflict(&mut self, ui: &mut Ui, path: &Path) -> Option<()> {
        if !self.workspace.documents.conflicts.iter().any(|other| other == path) {
            return Some(());
        }
        ui.heading("Changed in two places");
        ui.label(format!("{} was changed outside, and cannot be merged with your unsaved edits: both touch the same place, or the result is not valid TOML.", shown(path)));
        ui.label("The version that you do not choose is kept beside the file.");
        let keep_ours = choice(ui, &["Keep my edits", "Take the outside version"])? == 0;
        match self.workspace.documents.settle(path, keep_ours) {
            Ok(copy) => self.toast(format!("The other version is in {}", shown(&copy))),
            Err(problem) => self.dialog = Some(Dialog::SaveFailed(problem)),
        }
        self.workspace.reload_all();
        Some(())
    }

    fn offer_lost_work(&mut self, ui: &mut Ui, file: &Path, work: &Recovery) -> Option<()> {
        ui.heading("Unsaved work was found");
        ui.label("Rockery stopped before these changes were saved:");
        work.files.iter().take(8).for_each(|unsaved| drop(ui.label(shown(&unsaved.path))));
        let chosen = choice(ui, &["Restore", "Discard", "Ask me next time"])?;
        if chosen == 0 {
            self.depart(Departure::Library);
            self.workspace.documents.recover(work.files.clone());
            self.store.keep_unsaved(Some(work));
            self.workspace.edit_builtin = true;
            work.level.iter().for_each(|level| self.begin_campaign(level, true));
        }
        if chosen < 2 {
            Store::drop_recovery(file);
        }
        Some(())
    }

    fn ask_for_new(&mut self, ui: &mut Ui, name: &mut String, theme: &mut Option<PathBuf>) -> Option<()> {
        ui.heading("New level");
        name_field(ui, name);
        look::section(ui, "Theme");
        ui.horizontal_wrapped(|ui| {
            // A pack's theme cannot be named from outside it.
            let packs: Vec<PathBuf> = self.workspace.packs.keys().cloned().collect();
            for (path, label, _) in
                self.themes().into_iter().filter(|(path, ..)| !packs.iter().any(|pack| path.starts_with(pack)))
            {
                if ui.selectable_label(*theme.get_or_insert_with(|| path.clone()) == path, label).clicked() {
                    *theme = Some(path);
                }
            }
        });
        if choice(ui, &["Create", "Cancel"])? == 0 {
            self.new_level(theme.as_ref()?, if name.trim().is_empty() { "Untitled" } else { name.trim() });
        }
        Some(())
    }

    fn ask_for_duplicate(&mut self, ui: &mut Ui, name: &mut String, own_theme: &mut bool) -> Option<()> {
        ui.heading("New level from this one");
        name_field(ui, name);
        ui.radio_value(own_theme, false, "Share the theme: tuning changes every level that uses it");
        ui.radio_value(own_theme, true, "Copy the theme: tuning changes the new level only");
        if choice(ui, &["Create", "Cancel"])? == 0 {
            match self.workspace.duplicate(name.trim(), *own_theme) {
                Ok((path, text)) => {
                    self.workspace.create_level(&path, &text);
                    self.begin_campaign(&path, true);
                }
                Err(why) => self.toast(why),
            }
        }
        Some(())
    }

    fn ask_for_password(&mut self, ui: &mut Ui, typed: &mut String, failed: &mut bool) -> Option<()> {
        ui.heading("This level has an edit password");
        ui.label("Its author asks you not to change it. This is a courtesy lock only: the file is plain text.");
        let field = ui.add(TextEdit::singleline(typed).password(true).char_limit(10).hint_text("Password"));
        focus_first(ui, &field);
        if *failed {
            ui.colored_label(look::BAD, "That is not the password. Capitals matter.");
        }
        if choice(ui, &["Unlock", "Cancel"])? == 0 {
            let hash = scenario_text::password_hash(typed);
            *failed = self.workspace.draft.as_ref()?.level.password.as_ref() != Some(&hash);
            (!*failed).then_some(())?;
            self.editor.unlocked.push(hash);
            self.show_workshop(true, true);
        }
        Some(())
    }

    fn ask_for_size(&mut self, ui: &mut Ui, sides: &mut [i32; 4]) -> Option<()> {
        let size = self.workspace.draft.as_ref()?.level.size;
        ui.heading("Resize");
        ui.label("Cells to add on each side. A negative number cuts them off.");
        let most = crate::limits::MAP_SIDE_CELLS as i32;
        ui.horizontal(|ui| {
            for (side, label) in sides.iter_mut().zip(["Left", "Top", "Right", "Bottom"]) {
                let label = ui.label(label);
                ui.add(egui::DragValue::new(side).range(-most..=most).speed(0.1)).labelled_by(label.id);
            }
        });
        let (width, height) = (size.width + sides[0] + sides[2], size.height + sides[1] + sides[3]);
        let fits = [width, height].iter().all(|side| (1..=most).contains(side));
        ui.label(format!(
            "{} × {} becomes {width} × {height}{}",
            size.width,
            size.height,
            if fits { "" } else { ", but a side must be from 1 to 2048" }
        ));
        if choice(ui, &["Resize", "Cancel"])? == 0 {
            fits.then_some(())?;
            self.workspace.edit_level("Resize", |level, theme| paint::resize(level, theme, *sides));
            self.editor.forget_level();
        }
        Some(())
    }

    fn ask_what_to_replace(&mut self, ui: &mut Ui, from: &mut KindId, to: &mut KindId) -> Option<()> {
        let theme = self.workspace.draft.as_ref()?.rules.theme.clone();
        ui.heading(if self.editor.selection.is_some() { "Replace in the selection" } else { "Replace everywhere" });
        ui.horizontal(|ui| {
            for (label, kind) in [("Every", &mut *from), ("becomes", &mut *to)] {
                ui.label(label);
                *kind = KindId(kind.0.min(theme.kinds.len() as u16 - 1));
                self.atlas.icon(ui, theme[*kind].icon(), 24.0);
                egui::ComboBox::from_id_salt(label).selected_text(&theme[*kind].label).height(320.0).show_ui(
                    ui,
                    |ui| {
                        theme.kind_ids().for_each(|other| drop(ui.selectable_value(kind, other, &theme[other].label)));
                    },
                );
            }
        });
        if choice(ui, &["Replace", "Cancel"])? == 0 {
            let (area, piece) = (self.working_area()?, crate::content::grid::Piece::new(*to));
            self.workspace.edit_level("Replace", |level, theme| paint::replace(level, theme, area, *from, &piece));
        }
        Some(())
    }

    fn command_palette(&mut self, ui: &mut Ui, query: &mut String, chosen: &mut usize) -> Option<()> {
        let field =
            ui.add(TextEdit::singleline(query).hint_text("Type part of a command").desired_width(f32::INFINITY));
        field.request_focus();
        let lower = query.to_lowercase();
        let fits = |label: &str| lower.split_whitespace().all(|word| label.to_lowercase().contains(word));
        let found: Vec<_> = COMMANDS
            .iter()
            .filter(|about| self.can(about.command) && fits(&format!("{} {}", about.menu, about.label)))
            .take(12)
            .collect();
        let key = pressed_key(ui);
        *chosen = (*chosen + usize::from(key == Some(Key::ArrowDown)))
            .saturating_sub(usize::from(key == Some(Key::ArrowUp)))
            .min(found.len().saturating_sub(1));
        let mut picked = found.get(*chosen).filter(|_| enter_pressed(ui));
        for (index, about) in found.iter().enumerate() {
            let button = Button::selectable(index == *chosen, format!("{}: {}", about.menu, about.label))
                .shortcut_text(about.command.keys(ui.ctx()));
            if ui.add_sized([ui.available_width(), 24.0], button).clicked() {
                picked = Some(about);
            }
        }
        picked.map(|about| self.perform(about.command))
    }
}
