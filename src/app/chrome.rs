//! What surrounds every screen: the menu bar, notices, and the way that a problem is shown.

use super::actions::Departure;
use super::commands::{COMMANDS, Command, MENUS};
use super::{App, look};
use crate::content::theme::Theme;
use crate::problem::{Problem, Problems, shown};
use egui::{Align, Align2, Button, Layout, RichText, Ui, vec2};
use std::path::PathBuf;
use std::time::Duration;

const TOAST: Duration = Duration::from_secs(4);

pub fn problem_text(ui: &mut Ui, problem: &Problem) {
    ui.label(RichText::new(problem.place()).color(if problem.is_error() {
        look::BAD
    } else {
        ui.visuals().warn_fg_color
    }));
    ui.label(&problem.message);
    if let Some((line, marks)) = problem.marked_line() {
        ui.add(egui::Label::new(RichText::new(format!("{line}\n{marks}")).monospace()).extend());
    }
}

impl App {
    pub(super) fn command_button(&mut self, ui: &mut Ui, command: Command, label: &str) {
        let button = Button::new(label).selected(self.is_on(command) == Some(true));
        let tip = format!("{}   {}", command.about().label, command.keys(ui.ctx()));
        if ui.add_enabled(self.can(command), button).on_hover_text(tip).clicked() {
            self.perform(command);
        }
    }

    fn menu(&mut self, ui: &mut Ui, menu: &str) {
        ui.set_min_width(220.0);
        for (index, about) in COMMANDS.iter().filter(|about| about.menu == menu).enumerate() {
            if about.starts_group && index > 0 {
                ui.separator();
            }
            let step = matches!(about.command, Command::Undo | Command::Redo)
                .then(|| self.workspace.documents.next_label(about.command == Command::Redo));
            let label = step.flatten().map_or(about.label.into(), |step| format!("{}: {step}", about.label));
            let button = Button::new(label)
                .shortcut_text(about.command.keys(ui.ctx()))
                .selected(self.is_on(about.command) == Some(true));
            if ui.add_enabled(self.can(about.command), button).clicked() {
                self.perform(about.command);
            }
            if about.command == Command::Open {
                ui.add_enabled_ui(!self.store.preferences.recent.is_empty(), |ui| {
                    ui.menu_button("Open recent", |ui| self.recent_menu(ui))
                });
            }
        }
        if menu == "Game" && self.workspace.draft.is_some() {
            ui.menu_button("Theme", |ui| self.theme_menu(ui));
        }
    }

    fn recent_menu(&mut self, ui: &mut Ui) {
        for path in self.store.preferences.recent.clone() {
            if ui.add(Button::new(shown(&path)).wrap_mode(egui::TextWrapMode::Extend)).clicked() {
                self.leave_for(Departure::Open(path));
            }
        }
    }

    /// The themes that a level here can name, then the library's others: each one's file, name and game.
    /// They are read again only when files change.
    pub(super) fn themes(&mut self) -> Vec<(PathBuf, String, PathBuf)> {
        let files = self.workspace.files();
        let project = self.workspace.level.as_ref().map(|level| files.project_of(level));
        let project = project.or(self.workspace.projects.last().cloned()).unwrap_or_default();
        let key =
            egui::Id::unique((&project, &self.workspace.projects, self.workspace.disk_changes, files.overlay().len()));
        let read = || {
            let named_in = |project| {
                Theme::names(files, project).into_iter().filter_map(move |name| Theme::find(files, project, &name).ok())
            };
            let found: indexmap::IndexSet<PathBuf> = [&project]
                .into_iter()
                .chain(&self.workspace.projects)
                .map(PathBuf::as_path)
                .flat_map(named_in)
                .collect();
            let themes = found.into_iter().filter_map(|path| Theme::load(files, &path, &Problems::default()));
            themes
                .map(|theme| (theme.path().to_path_buf(), theme.name.clone(), theme.game().to_path_buf()))
                .collect::<Vec<_>>()
        };
        self.ctx.data_mut(|data| data.get_temp_mut_or_insert_with(key, read).clone())
    }

    /// Switches the theme in mid-play.
    pub(super) fn theme_menu(&mut self, ui: &mut Ui) {
        let Some(draft) = self.workspace.draft.clone() else { return };
        for (path, name, _) in self.themes().into_iter().filter(|(.., game)| game == draft.theme().game()) {
            if ui
                .add(Button::selectable(path == draft.theme().path(), name).wrap_mode(egui::TextWrapMode::Extend))
                .clicked()
            {
                self.workspace.choose_theme(Some(path));
            }
        }
    }

    pub(super) fn menu_bar(&mut self, ui: &mut Ui) {
        egui::Panel::top("menus").show(ui, |ui| {
            egui::MenuBar::new().ui(ui, |ui| {
                let workshop = self.workshop;
                for menu in MENUS.into_iter().filter(|menu| workshop || !["Edit", "Tools", "Theme"].contains(menu)) {
                    ui.menu_button(menu, |ui| self.menu(ui, menu));
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.spacing_mut().slider_width = 70.0;
                    ui.add(egui::Slider::new(&mut self.store.preferences.volume, 0.0..=1.0).show_value(false))
                        .on_hover_text("Volume");
                    self.command_button(
                        ui,
                        Command::Mute,
                        if self.store.preferences.muted { "Muted" } else { "Sound" },
                    );
                    if self.workspace.level.is_some() {
                        ui.separator();
                        self.command_button(ui, Command::Switch, if self.editing { "Play (F5)" } else { "Edit (F5)" });
                        self.command_button(ui, Command::Studio, "Studio");
                        self.command_button(ui, Command::Library, "Library");
                    }
                });
            });
        });
    }

    pub(super) fn show_toasts(&mut self, ui: &Ui) {
        let notices: Vec<String> = self.workspace.notices.drain(..).chain(self.store.notices.drain(..)).collect();
        notices.into_iter().for_each(|notice| self.toast(notice));
        self.toasts.retain(|(text, since)| since.elapsed() < TOAST + Duration::from_millis(text.len() as u64 * 30));
        if self.toasts.is_empty() {
            return;
        }
        self.ctx.request_repaint_after(Duration::from_millis(500));
        let area = egui::Area::new(egui::Id::unique("toasts")).anchor(Align2::RIGHT_BOTTOM, vec2(-12.0, -70.0));
        area.order(egui::Order::Tooltip).interactable(false).show(ui.ctx(), |ui| {
            ui.set_max_width(420.0);
            for (text, _) in self.toasts.iter().rev().take(3) {
                egui::Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| ui.label(text));
            }
        });
    }
}
