//! The theme studio: kinds, their pictures, their scripts and their sounds, beside the running game.

mod code;
mod dialogs;
mod kinds;
mod picture;
mod picture_tools;
mod script;
mod sounds;

pub use dialogs::{Purpose, Question};

use super::App;
use super::editor::Tab;
use crate::content::files::has_extension;
use crate::content::theme::{KindId, Theme};
use crate::workspace::studio::{Slot, file_slots, slot};
use egui_dock::{DockState, NodeIndex};
use std::path::{Path, PathBuf};

/// What an editor has open: a file that the theme names, or any file.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Named(Slot),
    File(PathBuf),
}

#[derive(Default)]
pub struct Studio {
    pub open: bool,
    pub dock: Option<DockState<Tab>>,
    /// The tab in the middle, as it was last drawn.
    pub front: Option<Tab>,
    kind: String,
    new_field: String,
    /// The kind that the list was last scrolled to.
    shown_kind: String,
    picture: picture_tools::Easel,
    script: script::Desk,
    sound: Option<Slot>,
}

pub fn layout() -> DockState<Tab> {
    let mut dock = DockState::new(vec![Tab::Kind, Tab::Picture, Tab::Script, Tab::Table, Tab::Sounds]);
    let tree = dock.main_surface_mut();
    let [middle, _] = tree.split_left(NodeIndex::root(), 0.165, vec![Tab::Kinds]);
    let [_, right] = tree.split_right(middle, 0.665, vec![Tab::View]);
    tree.split_below(right, 0.55, vec![Tab::Problems, Tab::Console, Tab::Why, Tab::Proofs]);
    dock
}

impl App {
    pub(super) fn open_studio(&mut self, tab: Tab) {
        self.show_workshop(true, self.editing || !self.workshop);
        (self.studio.open, self.editor.wanted_tab) = (self.workshop, Some(tab));
    }

    /// Opens a theme, a script or a picture in its editor, with a level beside it.
    pub(super) fn edit_in_studio(&mut self, path: &Path) {
        let Some((level, theme)) = self.workspace.stage_for(path) else { return };
        self.workspace.theme = theme;
        self.begin_campaign(&level, true);
        let theme = self.workspace.current_theme().ok();
        let named = theme.as_ref().and_then(|theme| {
            file_slots(theme)
                .into_iter()
                .find(|(slot, folder)| self.workspace.file_of(theme, slot, folder).as_deref() == Some(path))
        });
        if let Some([table, kind, _]) = named.as_ref().map(|(slot, _)| &slot[..])
            && table == "kinds"
        {
            self.choose_kind(kind);
        }
        if has_extension(path, "png") || has_extension(path, "bmp") {
            self.studio.picture.show(named.map_or(Subject::File(path.into()), |(slot, _)| Subject::Named(slot)));
            self.open_studio(Tab::Picture);
        } else if theme.is_some_and(|theme| theme.path() == path) {
            self.studio.script.subject = Some(Subject::File(path.into()));
            self.open_studio(Tab::Kind);
        } else {
            self.go_to_line(path, 1);
        }
    }

    fn choose_kind(&mut self, name: &str) {
        self.studio.kind = name.into();
        self.studio.picture.show(Subject::Named(slot(&["kinds", name, "sprite"])));
        self.studio.script.subject = Some(Subject::Named(slot(&["kinds", name, "script"])));
    }

    /// The kind that the studio is about: the chosen one, or else the first with a script.
    fn studio_kind(&mut self, theme: &Theme) -> KindId {
        let chosen = theme.kind_named(&self.studio.kind);
        let own =
            theme.kind_ids().filter(|&kind| theme.chain.len() > 1 && theme[kind].at.source.path == theme.path()).last();
        let kind = chosen.or(own).or(theme.kind_ids().find(|&kind| theme[kind].script.is_some())).unwrap_or(KindId(0));
        if chosen.is_none() {
            self.studio.kind = theme[kind].name.to_string();
        }
        kind
    }

    /// Opens the script of whatever is under the cursor, in the run or in the level.
    pub(super) fn edit_behaviour(&mut self) {
        let running =
            self.workspace.frame.as_ref().filter(|_| !self.editing).map(|frame| (frame.setup.theme(), &frame.world));
        let Some((theme, world)) =
            running.or(self.workspace.draft.as_ref().map(|draft| (draft.theme(), &draft.start.world)))
        else {
            return;
        };
        let pos = self.cursor();
        let actors =
            world.actors.iter().filter(|actor| actor.cell() == pos || theme.scene.is_some()).map(|actor| &actor.piece);
        let kinds: Vec<_> = actors
            .chain(world.layers.iter().filter_map(|grid| grid.get(pos)))
            .map(|piece| &theme[piece.kind])
            .collect();
        let Some(kind) = kinds.iter().find(|kind| kind.script.is_some()).or(kinds.first()).map(|kind| (*kind).clone())
        else {
            return;
        };
        self.choose_kind(&kind.name);
        self.studio.script.wanted_line = kind.script.map(|script| {
            script.text.lines().position(|line| line.starts_with("fn tick")).map_or(1, |index| index + 1)
        });
        self.open_studio(Tab::Script);
    }

    pub(super) fn go_to_line(&mut self, path: &Path, line: usize) {
        (self.studio.script.subject, self.studio.script.wanted_line) = (Some(Subject::File(path.into())), Some(line));
        self.open_studio(Tab::Script);
    }

    fn path_of(&self, subject: &Subject, folder: &str) -> Option<PathBuf> {
        match subject {
            Subject::File(path) => Some(path.clone()),
            Subject::Named(slot) => self.workspace.file_of(&*self.workspace.current_theme().ok()?, slot, folder),
        }
    }

    /// Hands a file to the program that the desktop has for it, or to `$VISUAL`. It is saved first, as a copy if it is built in.
    pub(super) fn open_outside(&mut self) {
        let is_picture = self.studio.front == Some(Tab::Picture);
        let subject = if is_picture { self.studio.picture.subject.clone() } else { self.studio.script.subject.clone() };
        let chosen = subject
            .filter(|_| self.studio.open)
            .and_then(|subject| self.path_of(&subject, if is_picture { "assets" } else { "scripts" }));
        let Some(mut path) = chosen.or(self.workspace.level.clone()) else { return };
        if let Some(bytes) = self
            .workspace
            .files()
            .read(&path)
            .ok()
            .filter(|_| self.workspace.is_read_only(&path) && !has_extension(&path, "toml"))
        {
            path = self.workspace.edit_file("Copy", &path, bytes);
        }
        if self.workspace.is_read_only(&path) {
            return self.toast("This file is built in. Change something in it first, which makes a copy.");
        }
        let desktop = if cfg!(target_os = "macos") {
            "open"
        } else if cfg!(windows) {
            "explorer"
        } else {
            "xdg-open"
        };
        let program = std::env::var("VISUAL")
            .ok()
            .filter(|program| !is_picture && !program.trim().is_empty())
            .unwrap_or(desktop.into());
        let mut words = program.split_whitespace();
        if self.save()
            && let Err(error) =
                std::process::Command::new(words.next().unwrap_or(desktop)).args(words).arg(&path).spawn()
        {
            self.toast(format!("Cannot start `{program}`: {error}. Set VISUAL to your editor."));
        }
    }
}
