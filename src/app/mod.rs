//! The window. This is the only module that knows egui; it shows the workspace and submits edits to it.

mod actions;
mod atlas;
mod canvas;
mod chrome;
mod commands;
mod dialogs;
mod editor;
mod file_dialog;
mod gamepad;
mod help;
mod keys;
mod library;
mod look;
mod play;
mod sharing;
mod studio;
mod timeline;

use crate::audio::Audio;
use crate::content::files::Files;
use crate::store::{Preferences, Recovery, Store};
use crate::workspace::{Wake, Workspace};
use dialogs::Dialog;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// How often unsaved work is copied aside in case of a crash.
const RECOVERY_EVERY: Duration = Duration::from_millis(700);

pub struct Options {
    pub files: Files,
    pub store: PathBuf,
    pub path: Option<PathBuf>,
    pub edit: bool,
    /// Whether to look for a sound card and gamepads.
    pub devices: bool,
}

pub struct App {
    pub workspace: Workspace,
    pub store: Store,
    ctx: egui::Context,
    wake: Wake,
    audio: Audio,
    atlas: atlas::Atlas,
    gamepads: gamepad::Gamepads,
    library: library::Library,
    play: play::Play,
    timeline: timeline::Timeline,
    editor: editor::Editor,
    studio: studio::Studio,
    /// The editor's panels are shown.
    workshop: bool,
    /// The level is shown as written, and the run waits.
    editing: bool,
    dialog: Option<Dialog>,
    toasts: Vec<(String, Instant)>,
    saved_preferences: Preferences,
    recovery_kept: (u64, Instant),
    quitting: bool,
    title: String,
}

/// Opens the window and returns when it is closed.
pub fn run(options: Options) -> Result<(), String> {
    let icon = options
        .files
        .read(&options.files.builtin().join("assets/icon.png"))
        .ok()
        .and_then(|bytes| crate::content::picture::decode(&bytes).ok());
    let icon = icon.map(|icon| egui::IconData { width: icon.width(), height: icon.height(), rgba: icon.into_raw() });
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("rockery")
        .with_inner_size([1280.0, 760.0])
        .with_min_inner_size([800.0, 520.0]);
    let native = eframe::NativeOptions { viewport: viewport.with_icon(icon.unwrap_or_default()), ..Default::default() };
    eframe::run_native("Rockery", native, Box::new(|context| Ok(Box::new(App::new(&context.egui_ctx, options)))))
        .map_err(|error| error.to_string())
}

impl App {
    pub fn new(ctx: &egui::Context, options: Options) -> Self {
        look::install(ctx);
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        let (store, waker) = (Store::open(&options.store), ctx.clone());
        let wake: Wake = Arc::new(move || waker.request_repaint());
        let mut app = Self {
            workspace: Workspace::new(options.files, store.project(), wake.clone()),
            saved_preferences: store.preferences.clone(),
            store,
            ctx: ctx.clone(),
            audio: if options.devices { Audio::open() } else { Audio::default() },
            atlas: Default::default(),
            gamepads: gamepad::Gamepads::new(options.devices, wake.clone()),
            wake,
            library: Default::default(),
            play: Default::default(),
            timeline: Default::default(),
            editor: Default::default(),
            studio: Default::default(),
            workshop: false,
            editing: false,
            dialog: None,
            toasts: Vec::new(),
            recovery_kept: (0, Instant::now()),
            quitting: false,
            title: String::new(),
        };
        app.workspace.open_shelves();
        app.workspace.watch();
        if let Some(path) = &options.path {
            app.open_path(path, options.edit);
        }
        if let Some((file, work)) = app.store.lost_work() {
            app.dialog = Some(Dialog::Recover(file, work));
        }
        app
    }

    /// Where a cell of the level or the run is in the window, as it was last drawn.
    pub fn cell_in_window(&self, x: i32, y: i32) -> Option<egui::Pos2> {
        let view = if self.editing { self.editor.view } else { self.play.view }?;
        Some(view.to_window(crate::draw::to_plane(self.workspace.draft.as_ref()?.theme(), [x.into(), y.into()])))
    }

    fn toast(&mut self, text: impl Into<String>) {
        let text = text.into();
        self.toasts.retain(|(other, _)| *other != text);
        self.toasts.push((text, Instant::now()));
        self.ctx.request_repaint();
    }

    fn remember_recent(&mut self, path: &Path) {
        let recent = &mut self.store.preferences.recent;
        if path.exists() {
            recent.retain(|other| other != path);
            recent.insert(0, path.to_path_buf());
            recent.truncate(10);
        }
    }

    /// Writes what has to outlast this program: preferences, and a copy of unsaved work.
    fn keep_files(&mut self) {
        if self.store.preferences != self.saved_preferences && !self.ctx.input(|input| input.pointer.any_down()) {
            self.store.save_preferences();
            self.saved_preferences = self.store.preferences.clone();
        }
        let (documents, (revision, when)) = (&self.workspace.documents, self.recovery_kept);
        if documents.revision == revision {
            return;
        }
        if documents.is_dirty() && when.elapsed() < RECOVERY_EVERY {
            return self.ctx.request_repaint_after(RECOVERY_EVERY);
        }
        self.keep_unsaved();
    }

    fn keep_unsaved(&mut self) {
        let documents = &self.workspace.documents;
        let work =
            documents.is_dirty().then(|| Recovery { level: self.workspace.level.clone(), files: documents.unsaved() });
        self.store.keep_unsaved(work.as_ref());
        self.recovery_kept = (documents.revision, Instant::now());
    }

    fn window_events(&mut self) {
        if let Some(path) =
            self.ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_path_buf()))
        {
            self.leave_for(actions::Departure::Open(path));
        }
        if self.ctx.input(|input| input.viewport().close_requested())
            && !self.quitting
            && self.workspace.documents.is_dirty()
        {
            self.ctx.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            self.leave_for(actions::Departure::Quit);
        }
        if let Some(path) = self.workspace.documents.conflicts.first().filter(|_| self.dialog.is_none()) {
            self.dialog = Some(Dialog::Conflict(path.clone()));
        }
        let unsaved = if self.workspace.documents.is_dirty() { " •" } else { "" };
        let title = self
            .workspace
            .draft
            .as_ref()
            .map_or("Rockery".into(), |draft| format!("{}{unsaved} - Rockery", draft.level.name));
        if title != self.title {
            self.ctx.send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

/// A panic unwinds through here, so even the edits of its last moment are offered at the next start.
impl Drop for App {
    fn drop(&mut self) {
        if std::thread::panicking() && self.workspace.documents.is_dirty() {
            self.keep_unsaved();
            eprintln!("rockery: your unsaved work is kept, and will be offered at the next start");
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _frame: &mut eframe::Frame) {
        self.ctx.set_theme(if self.store.preferences.dark { egui::Theme::Dark } else { egui::Theme::Light });
        self.atlas.begin_frame();
        self.workspace.poll();
        self.window_events();
        self.handle_input();
        self.follow_run();
        self.menu_bar(ui);
        match (&self.workspace.level, self.workshop) {
            (None, _) => self.library_screen(ui),
            (Some(_), true) => self.workshop_screen(ui),
            (Some(_), false) => drop(egui::CentralPanel::no_frame().show(ui, |ui| self.play_view(ui))),
        }
        self.show_dialog(ui);
        self.show_toasts(ui);
        self.sync_pause();
        if !self.ctx.input(|input| input.pointer.any_down())
            && !self.ctx.text_edit_focused()
            && self.editor.drag.is_none()
            && !self.is_in_stroke()
        {
            self.workspace.documents.end_gesture();
        }
        self.keep_files();
    }
}
