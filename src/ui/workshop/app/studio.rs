//! The ways into the studio, and what its actions do.

use super::App;
use crate::authoring::slots::Slot;
use crate::authoring::workspace::Edit;
use crate::engine::content::files::has_extension;
use crate::engine::content::role::is_picture;
use crate::engine::content::text;
use crate::engine::content::theme::Kind;
use crate::play::playback::Probe;
use crate::play::{Mode, Request};
use crate::ui::workshop::action::{Action, Actions};
use crate::ui::workshop::action::{FileAction, StudioAction};
use crate::ui::workshop::editor::state::shown_world;
use crate::ui::workshop::forms::rows::fold_id;
use crate::ui::workshop::history;
use crate::ui::workshop::studio::code::live;
use crate::ui::workshop::studio::code::panel::Destination;
use crate::ui::workshop::studio::subject::Subject;
use crate::ui::workshop::tab::Tab;
use egui::collapsing_header::CollapsingState;
use std::path::{Path, PathBuf};

impl App {
    pub(super) fn carry_out_in_studio(&mut self, action: StudioAction) -> Actions {
        match action {
            StudioAction::Open(tab) => {
                let asks_for_password =
                    self.set_mode(if self.play().mode() == Mode::Test { Mode::Test } else { Mode::Edit });
                self.studio.open = self.play().in_workshop();
                self.studio.front = Some(tab);
                self.project.page = None;
                self.dock.bring_to_front(tab);
                return asks_for_password;
            }
            StudioAction::Close => {
                self.studio.open = false;
                self.project.page = None;
            }
            StudioAction::InFront(tab) => self.studio.front = Some(tab),
            StudioAction::ChooseKind(name) => self.studio.choose_kind(&name),
            StudioAction::ShowScript(path) => self.show_script(path),
            StudioAction::ShowSpan(path, span) => return self.show_text(path, Destination::Span(span)),
            StudioAction::SetStops(stops) => self.studio.stops = stops,
            StudioAction::Pick(is_picking) => self.studio.is_picking = is_picking,
            StudioAction::ShowPicture(subject) => self.studio.show_picture(subject),
            StudioAction::StoreText(path, text) => return self.store_text(path, &text),
            StudioAction::ShowKey(slot) => return self.show_key(slot),
        }
        Actions::none()
    }

    fn show_key(&mut self, slot: Slot) -> Actions {
        for end in 1..=slot.len() {
            let mut fold = CollapsingState::load_with_default_open(&self.ctx, fold_id(&slot[..end]), true);
            fold.set_open(true);
            fold.store(&self.ctx);
        }
        let tab = match slot.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["kinds", kind, ..] => {
                self.studio.choose_kind(kind);
                Tab::Kind
            }
            ["sounds", _] if !self.studio.is_showing(Tab::Setup) => {
                self.panels.sounds.choose(slot.clone());
                Tab::Sounds
            }
            ["sprites", _] if !self.studio.is_showing(Tab::Setup) => {
                self.studio.show_picture(Subject::Named(slot.clone()));
                Tab::Picture
            }
            _ => {
                self.panels.setup.turn_to(slot.first().map_or("", String::as_str));
                Tab::Setup
            }
        };
        Actions::one(StudioAction::Open(tab))
    }

    /// The chosen kind's own script stays that, and so keeps its warning about other kinds.
    fn show_script(&mut self, path: PathBuf) {
        self.studio.other_script = None;
        if self.studio.script(&self.workspace).path(&self.workspace).as_ref() != Some(&path) {
            self.studio.other_script = Some(path);
        }
    }

    pub(super) fn show_text(&mut self, path: PathBuf, destination: Destination) -> Actions {
        self.show_script(path);
        self.panels.script.destination = Some(destination);
        Actions::one(StudioAction::Open(Tab::Script))
    }

    pub(super) fn is_coding(&self) -> bool {
        self.play().in_workshop() && self.studio.is_showing(Tab::Script) && self.project.page.is_none()
    }

    /// Has the run follow its lines while they show, and pause at the marked ones in a test.
    pub(super) fn follow_lines(&mut self) {
        let is_test = self.play().mode() == Mode::Test;
        let stops = if is_test { self.studio.stops.clone() } else { Vec::new() };
        let probe = Probe { is_shown: is_test && self.is_coding(), stops };
        self.studio.is_picking &= probe.is_shown;
        if probe != self.probe {
            self.probe = probe.clone();
            self.workspace.handle(Request::Probe(probe));
        }
    }

    fn store_text(&mut self, path: PathBuf, text: &str) -> Actions {
        if has_extension(&path, "toml") && self.workspace.is_read_only(&path) {
            return Actions::one(Action::notify(
                "This file is built in. Change a cell or a value first, which gives you one of your own.",
            ));
        }
        let form = self.workspace.files().read(&path).map(|bytes| text::decode(&bytes).1).unwrap_or_default();
        self.workspace.apply(Edit::File {
            label: "Typing".into(),
            path: path.clone(),
            bytes: form.encode(text).into(),
        });
        if self.studio.other_script.is_some() {
            self.studio.other_script = self.workspace.own_copy_of(&path).or(Some(path));
        }
        Actions::none()
    }

    /// Opens a theme, a script or a picture in its editor, with a level beside it.
    pub(super) fn edit_in_studio(&mut self, path: &Path) -> Actions {
        if !self.workspace.begin_level_showing(path) {
            return Actions::none();
        }
        if let Some(kind) = Subject::of_file(&self.workspace, path).kind() {
            self.studio.choose_kind(kind);
        }
        if is_picture(path) {
            history::show_picture(&self.workspace, &self.studio, path)
        } else if self.workspace.theme().is_ok_and(|theme| theme.path() == path) {
            Actions::all([StudioAction::ShowScript(path.into()), StudioAction::Open(Tab::Kind)])
        } else {
            self.show_text(path.into(), Destination::Line { line: 1, to_type: true })
        }
    }

    /// Opens the script of whatever is under the cursor, in the run or in the level.
    pub(super) fn edit_behaviour(&mut self) -> Actions {
        let Some((theme, world)) = shown_world(self.workspace.play()) else { return Actions::none() };
        let pos = self.editor.cursor;
        let actors =
            world.actors.iter().filter(|actor| actor.cell() == pos || theme.scene.is_some()).map(|actor| &actor.piece);
        let cells = world.layers.iter().filter_map(|grid| grid.get(pos));
        let kinds: Vec<&Kind> = actors.chain(cells).map(|piece| &theme[piece.kind]).collect();
        let Some(kind) = kinds.iter().find(|kind| kind.script.is_some()).or(kinds.first()) else {
            return Actions::none();
        };
        if let Some(script) = &kind.script {
            let tick = script.text.lines().position(|line| line.starts_with("fn tick"));
            let line = tick.map_or(1, |index| index + 1);
            self.panels.script.destination = Some(Destination::Line { line, to_type: true });
        }
        let object = live::object_at(theme, world, [pos.x.into(), pos.y.into()]).filter(|_| !self.play().is_editing());
        Actions::all(object.map(Request::ChooseObject))
            .then(StudioAction::ChooseKind(kind.name.to_string()))
            .then(StudioAction::Open(Tab::Script))
    }

    /// Hands the file in front to another program. It is saved first, as a copy if it is built in.
    pub(super) fn open_outside(&mut self) -> Actions {
        let is_text = !self.studio.is_drawing();
        let subject = if is_text {
            Some(self.studio.script(&self.workspace))
        } else {
            self.studio.picture(&self.workspace).map(|open| open.subject)
        };
        let in_studio = subject.filter(|_| self.studio.open).and_then(|subject| subject.path(&self.workspace));
        let Some(path) = in_studio.or(self.play().level().map(PathBuf::from)) else { return Actions::none() };
        let is_toml = has_extension(&path, "toml");
        if let Ok(bytes) = self.workspace.files().read(&path)
            && self.workspace.is_read_only(&path)
            && !is_toml
        {
            self.workspace.apply(Edit::File { label: "Copy".into(), path: path.clone(), bytes });
        }
        match self.workspace.own_copy_of(&path).filter(|own| !is_toml || *own == path) {
            Some(own) => self.save(Actions::one(FileAction::OpenOutside { path: own, is_text })),
            None => {
                Actions::one(Action::notify("This file is built in. Change something in it first, which makes a copy."))
            }
        }
    }
}
