//! The workshop's window: it owns the workspace and every panel, and goes through one frame.
//!
//! A frame hears the input, shows the panels, and applies the actions that they return. The files beside this one say
//! what each action does. No panel ever sees the `App`.

mod actions;
mod commands;
mod files;
mod input;
mod network;
mod project;
mod remembering;
mod studio;

use super::action::{Action, Actions};
use super::action::{Departure, FileAction, Question, TypedManifest};
use super::context::{Context, Dialog};
use super::dialogs::tile_sheet;
use super::dock::{Dock, Panels};
use super::editor::bars;
use super::editor::state::EditorState;
use super::forms::typed::Typed;
use super::memory::Memory;
use super::project::library;
use super::project::state::ProjectState;
use super::project::views::ProjectViews;
use super::questions;
use super::reports::proofs::proof_colour;
use super::studio::state::StudioState;
use super::widgets;
use crate::authoring::proofs::Proof;
use crate::authoring::workspace::{Edit, Workspace};
use crate::engine::content::files::Files;
use crate::engine::content::role::is_picture;
use crate::engine::draw;
use crate::engine::platform::Time;
use crate::host::desktop::devices::DesktopDevices;
use crate::play::playback::Probe;
use crate::play::{Play, Request};
use crate::ui::common::canvas::View;
use crate::ui::common::commands::Command;
use crate::ui::common::dialog;
use crate::ui::common::{desktop, window};
use crate::ui::player::keyboard::Keyboard;
use crate::ui::player::library::card::Badge;
use crate::ui::player::menus;
use crate::ui::player::screens::Screens;
use crate::ui::player::shared::Shared;
use egui::{Pos2, Ui};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How the window starts.
pub struct Options {
    pub files: Files,
    pub data_folder: PathBuf,
    /// What to open, as the user gave it.
    pub path: Option<PathBuf>,
    pub edit: bool,
    /// Whether to look for a sound card, gamepads and the desktop's own file dialog.
    pub devices: bool,
}

/// The whole workshop.
pub struct App {
    ctx: egui::Context,
    workspace: Workspace,
    shared: Shared,
    keyboard: Keyboard,
    screens: Screens,
    editor: EditorState,
    studio: StudioState,
    /// What the run was last asked about its lines.
    probe: Probe,
    project: ProjectState,
    /// The project that the kept tabs belong to.
    tabs_of: Option<PathBuf>,
    typed: Option<Typed>,
    memory: Memory,
    memory_written: Time,
    dock: Dock,
    views: ProjectViews,
    panels: Panels,
    dialog: Option<Box<dyn Dialog>>,
    /// By project.
    typed_manifests: BTreeMap<PathBuf, TypedManifest>,
    uses_desktop: bool,
    is_quitting: bool,
}

impl App {
    pub fn new(ctx: &egui::Context, options: Options) -> Self {
        let wake = desktop::waker(ctx);
        let memory = Memory::open(&options.data_folder);
        let mut app = Self {
            ctx: ctx.clone(),
            workspace: Workspace::new(options.files, &options.data_folder, wake.clone()),
            shared: Shared::new(ctx, Box::new(DesktopDevices::open(options.devices, wake))),
            keyboard: Keyboard::default(),
            screens: Screens::default(),
            editor: EditorState::default(),
            studio: StudioState::default(),
            probe: Probe::default(),
            project: ProjectState::default(),
            tabs_of: None,
            typed: None,
            dock: Dock::from_layouts(&memory.now.layouts),
            memory,
            memory_written: Time::ZERO,
            views: ProjectViews::default(),
            panels: Panels::default(),
            dialog: None,
            typed_manifests: BTreeMap::new(),
            uses_desktop: options.devices,
            is_quitting: false,
        };
        let actions = match &options.path {
            Some(path) => app.open_path(path, options.edit),
            None => app.go_back_to_work(),
        };
        app.apply(actions);
        let lost = app.workspace.lost_work();
        app.apply(Actions::all(lost.map(questions::lost_work)));
        app
    }

    /// For what the command line has asked for besides a path.
    pub fn doing(mut self, actions: Actions) -> Self {
        self.apply(actions);
        self
    }

    pub fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    /// For tests and benchmarks, which go round the panels.
    pub fn workspace_mut(&mut self) -> &mut Workspace {
        &mut self.workspace
    }

    pub fn play(&self) -> &Play {
        self.workspace.play()
    }

    /// The level or the run, whichever shows, as it was last drawn.
    fn view(&self) -> Option<View> {
        if self.play().is_editing() { self.panels.level_view.view() } else { self.screens.view.view() }
    }

    /// Where a cell of that is in the window.
    pub fn cell_in_window(&self, x: i32, y: i32) -> Option<Pos2> {
        Some(self.view()?.to_window(draw::to_plane(self.play().draft()?.theme(), [x.into(), y.into()])))
    }

    /// Where the middle of a pixel of the open picture is in the window.
    pub fn pixel_in_window(&self, x: i32, y: i32) -> Option<Pos2> {
        Some(self.panels.picture.canvas.view?.to_window([x as f32 + 0.5, y as f32 + 0.5]))
    }

    fn is_drawing(&self) -> bool {
        self.play().in_workshop() && self.studio.is_drawing() && self.project.page.is_none()
    }

    fn has_unsaved_work(&self) -> bool {
        self.workspace.documents().is_dirty() || self.typed.is_some()
    }

    fn show(&mut self, ui: &mut Ui) -> Actions {
        let offer = self.offer();
        let cx = Context {
            player: self.shared.context(self.workspace.play(), &offer, self.dialog.is_some()),
            workspace: &self.workspace,
            editor: &self.editor,
            studio: &self.studio,
            project: &self.project,
            typed: self.typed.as_ref(),
            maximised: self.dock.maximised(),
            uses_desktop: self.uses_desktop,
            view: self.view(),
            picture_view: self.panels.picture.canvas.view,
            has_unsaved_work: self.has_unsaved_work(),
        };
        let mut own = Actions::none();
        let mut actions = Actions::all(menus::bar(ui, cx.player, |ui| own.extend(library::whose_copy(ui, cx))));
        if cx.play().level().is_none() {
            let badge = |ui: &Ui, level: &Path| {
                let proof = cx.workspace.proofs().of(level)?;
                let detail = if matches!(proof, Proof::Proven(..)) { "It can be won.".into() } else { proof.detail() };
                Some(Badge { text: proof.label().into(), colour: proof_colour(ui, proof), detail })
            };
            actions.extend(self.screens.library.show(ui, cx.player, &badge, |ui| own.extend(library::heading(ui, cx))));
        } else if cx.play().in_workshop() {
            let status = egui::Panel::bottom("status").resizable(false).exact_size(26.0);
            actions.extend(status.show(ui, |ui| ui.horizontal_centered(|ui| bars::status_bar(ui, cx)).inner).inner);
            let shows_files = offer.is_on(Command::ProjectPanel);
            actions.extend(self.views.show_around(ui, cx, shows_files.then_some(&mut self.memory.now.project_width)));
            actions.extend(match &cx.project.page {
                Some(page) => self.views.pages.show(ui, cx, page),
                None => self.dock.show(ui, cx, &mut self.panels, &mut self.screens),
            });
        } else {
            actions.extend(self.screens.show_game(ui, cx.player));
        }
        actions.extend(own);
        if let Some(open) = &mut self.dialog {
            let name = open.name().to_owned();
            let (answers, is_dismissed) = dialog::show(ui.ctx(), &name, open.manner(), |ui| open.show(ui, cx));
            actions.extend(is_dismissed.then_some(Action::CLOSE_DIALOG));
            actions.extend(answers);
        }
        widgets::end_frame(ui.ctx());
        actions
    }

    /// What needs an answer although the user has pressed nothing.
    fn window_events(&mut self) -> Actions {
        // A field is also left when its form is no longer shown.
        match &self.typed {
            Some(typed) if self.ctx.memory(|memory| memory.has_focus(typed.field)) => {
                self.ctx.request_repaint_after(Duration::from_millis(200))
            }
            _ => self.finish_typing(),
        }
        // Its dialog was closed before the game had come.
        let has_given_up_joining = self.play().is_guest() && self.play().level().is_none() && self.dialog.is_none();
        let mut actions = Actions::all(has_given_up_joining.then_some(Request::Close));
        if let Some(path) =
            self.ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_path_buf()))
        {
            let is_a_sheet = is_picture(&path) && self.play().in_workshop() && self.play().draft().is_some();
            actions.push(match is_a_sheet {
                true => {
                    tile_sheet::question(self.workspace.files(), &path).map_or_else(Action::show_problem, Action::Ask)
                }
                false => FileAction::Leave(Departure::Open(path)).into(),
            });
        }
        if let Some(path) = self.workspace.documents().conflicts().first().filter(|_| self.dialog.is_none()) {
            actions.push(Question::Conflict(path.clone()));
        }
        actions
    }

    /// The levels in view are the ones whose proofs follow every change.
    fn keep_proven(&mut self) {
        if self.play().in_workshop() {
            self.workspace.keep_open_level_proven();
        } else if let Some(campaign) = self.screens.library.chosen().filter(|_| self.play().level().is_none()) {
            self.workspace.keep_proven(&campaign.provable(self.workspace.files()).collect::<Vec<_>>());
        }
    }

    fn end_gesture_once_over(&mut self) {
        let is_busy = self.ctx.input(|input| input.pointer.any_down()) || self.ctx.text_edit_focused();
        if !is_busy && self.editor.drag.is_none() && self.studio.picture.stroke.is_none() {
            self.workspace.apply(Edit::EndGesture);
        }
    }

    fn keep_unsaved_work(&mut self) {
        if let Some(wait) = self.workspace.keep_unsaved_in_time() {
            self.ctx.request_repaint_after(wait);
        }
    }
}

impl eframe::App for App {
    /// Called before each frame, and in place of one while the window is hidden.
    fn logic(&mut self, ctx: &egui::Context, _frame: &mut eframe::Frame) {
        self.workspace.poll();
        self.apply(Actions::none());
        if window::is_asked_to_close(ctx) && !self.is_quitting {
            self.write_memory();
            self.answer_close_request();
        }
        if window::is_hidden(ctx) {
            self.finish_typing();
            let mut actions = Actions::all(self.keyboard.release_all());
            actions.extend(self.shared.wait_unseen(self.workspace.play()));
            self.apply(actions);
            self.keep_unsaved_work();
        }
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        let actions = self.window_events();
        self.apply(actions);
        self.hear_input();
        self.shared.begin_frame(self.workspace.play(), self.has_unsaved_work());
        self.keep_proven();
        self.follow_project();
        self.follow_lines();
        let actions = self.show(ui);
        if !actions.is_empty() {
            self.ctx.request_repaint();
        }
        self.apply(actions);
        let actions = self.shared.end_frame(self.workspace.play(), self.dialog.is_some());
        self.apply(Actions::all(actions));
        self.end_gesture_once_over();
        self.keep_unsaved_work();
        self.remember_window();
    }

    /// A desktop may end the program without asking, as macOS does from the Dock. The next start then offers the work.
    fn on_exit(&mut self, _gl: Option<&eframe::glow::Context>) {
        if !self.is_quitting {
            self.finish_typing();
            self.write_memory();
            self.workspace.keep_unsaved();
        }
    }
}
