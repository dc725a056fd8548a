//! What the project's actions do: going from document to document, and from project to project.

use super::App;
use crate::authoring::forms::Form;
use crate::authoring::language::Sort;
use crate::authoring::project::uses::Thing;
use crate::authoring::slots::Slot;
use crate::engine::content::files::{self, Files};
use crate::engine::content::pack::Manifest;
use crate::engine::content::role::{Role, is_picture, role};
use crate::engine::content::sound::{Sound, Voice};
use crate::engine::content::text::sentence;
use crate::engine::content::{campaign, pack};
use crate::engine::problem::Problems;
use crate::host::desktop::disk;
use crate::play::{Mode, Request, library};
use crate::ui::workshop::action::{Action, Actions, ProjectAction, StudioAction};
use crate::ui::workshop::editor::state::{EditorAction, Side};
use crate::ui::workshop::studio::subject::Subject;
use crate::ui::workshop::tab::Tab;
use crate::ui::workshop::{history, questions};
use std::path::{Path, PathBuf};

/// A campaign and `pack.toml` have a page before they have a file.
fn can_be_shown(files: &Files, path: &Path) -> bool {
    let is_page = campaign::is_campaign(path) || path.ends_with(pack::MANIFEST);
    files.exists(path) || (is_page && path.parent().is_some_and(|folder| !files.list(folder).is_empty()))
}

impl App {
    pub(super) fn carry_out_in_project(&mut self, action: ProjectAction) -> Actions {
        self.finish_typing();
        match action {
            ProjectAction::Show(path) => return self.show_document(path),
            ProjectAction::ShowLevel(path) => {
                self.workspace.show_level(&path);
                // A host sees the lobby, which the editor would hide.
                let mode = if self.play().together().is_some() { Mode::Test } else { Mode::Edit };
                return Actions::one(StudioAction::Close).then(Action::SetMode(mode));
            }
            ProjectAction::ShowNamed(slot) => return self.show_named(&slot),
            ProjectAction::CloseTab(path) => return self.close_tab(&path),
            ProjectAction::MoveTab { from, to } => {
                let kept = &mut self.project.kept;
                let place = kept.iter().position(|kept| *kept == to).unwrap_or(kept.len());
                kept.retain(|kept| *kept != from);
                kept.insert(place.min(kept.len()), from);
            }
            ProjectAction::Rename(thing, new) => return self.rename(&thing, new),
            ProjectAction::Edit(project) => return self.edit_project(&project),
            ProjectAction::Create(new) => {
                self.close_level();
                return match self.workspace.create_project(&new) {
                    Ok(()) => self.edit_project(&disk::absolute(&new.folder)),
                    Err(problem) => Actions::one(Action::show_problem(problem)),
                };
            }
            ProjectAction::Remove(project) => {
                self.workspace.remove_project(&project);
                self.screens.library.choose_within(self.workspace.files().builtin());
            }
        }
        Actions::none()
    }

    /// Reads the project again if it has changed, and keeps its tabs in step.
    pub(super) fn follow_project(&mut self) {
        let in_library = self.screens.library.chosen().map(|campaign| campaign.folder.as_path());
        let is_drawing = self.editor.drag.is_some() || self.studio.picture.stroke.is_some();
        let readings = self.project.readings;
        if let Some(wait) = self.project.follow(&self.workspace, in_library, is_drawing) {
            self.ctx.request_repaint_after(wait);
        }
        if self.play().in_workshop() && (readings != self.project.readings || self.tabs_of.is_none()) {
            self.follow_tabs();
        }
        let front = self.project.front(&self.workspace, &self.studio);
        if let Some(front) = front.filter(|front| self.workspace.documents().was_just_edited(front)) {
            self.project.keep(&front);
        }
    }

    fn follow_tabs(&mut self) {
        let (files, Some(root)) = (self.workspace.files(), self.workspace.project()) else { return };
        // A file that has been copied into the project hands its tab on to the copy.
        let own_version = |path: &PathBuf| {
            let copy = path.strip_prefix(files.project_of(path)).map(|name| root.join(name));
            copy.ok()
                .filter(|copy| self.workspace.is_read_only(path) && can_be_shown(files, copy))
                .unwrap_or(path.clone())
        };
        let mut kept = std::mem::take(&mut self.project.kept);
        if self.tabs_of.replace(root.clone()).is_none() {
            let remembered = self.memory.now.tabs_of(&root).filter(|_| root != files.builtin());
            kept.splice(..0, remembered.into_iter().flat_map(|open| open.tabs.clone()));
            kept.extend(self.workspace.play().level().map(PathBuf::from));
        }
        let belongs = |path: &PathBuf| {
            path.starts_with(&root) || (path.starts_with(files.builtin()) && role(files, path) != Role::Scenario)
        };
        for path in kept.iter().map(own_version).filter(|path| belongs(path) && can_be_shown(files, path)) {
            self.project.keep(&path);
        }
        self.project.page = self.project.page.as_ref().map(own_version).filter(|page| can_be_shown(files, page));
    }

    fn show_document(&mut self, path: PathBuf) -> Actions {
        let files = self.workspace.files();
        if !can_be_shown(files, &path) {
            return Actions::one(Action::notify(format!(
                "There is no file {}.",
                path.file_name().unwrap_or_default().display()
            )));
        }
        let role = role(files, &path);
        if role == Role::Asset && !is_picture(&path) {
            let sound = files.read(&path).ok().filter(|_| files::is_sound(&path));
            return Actions::all(
                sound.map(|bytes| Action::listen(Sound::new(Voice::File(path, bytes), 1.0, Default::default()))),
            );
        }
        self.project.keep(&path);
        let edit = Actions::one(Action::SetMode(Mode::Edit));
        let is_open_theme = self.workspace.theme().is_ok_and(|theme| theme.path() == path);
        match role {
            Role::Scenario if self.play().level() == Some(&path) && self.play().in_workshop() => {
                Actions::one(StudioAction::Close)
            }
            Role::Scenario => {
                let show = || Actions::one(ProjectAction::ShowLevel(path.clone()));
                let question = questions::cut_short(&self.play().guests_in_mid_play(), "Change the level", show());
                question.map_or_else(show, Actions::one)
            }
            Role::Campaign | Role::Manifest => {
                self.project.page = Some(path);
                edit
            }
            Role::Theme
                if is_open_theme
                    || (!self.workspace.is_read_only(&path) && self.workspace.begin_level_showing(&path)) =>
            {
                let front = self.studio.front.filter(|tab| [Tab::Kind, Tab::Table, Tab::Sounds].contains(tab));
                Actions::one(StudioAction::Open(front.unwrap_or(Tab::Setup)))
            }
            Role::Asset => history::show_picture(&self.workspace, &self.studio, &path),
            _ => {
                let kind =
                    Subject::of_file(&self.workspace, &path).kind().map(|kind| StudioAction::ChooseKind(kind.into()));
                Actions::all(kind.into_iter().chain([StudioAction::ShowScript(path), StudioAction::Open(Tab::Script)]))
            }
        }
    }

    fn show_named(&mut self, slot: &Slot) -> Actions {
        let files = self.workspace.files();
        if let Some(project) =
            self.play().level().filter(|_| *slot == [Manifest::ICON]).map(|level| files.project_of(level))
        {
            let icon = files.find(&project, "assets", &Manifest::of(files, &project, &Problems::default()).icon);
            return icon.map_or(Actions::none(), |icon| self.show_document(icon));
        }
        let form = self.workspace.theme().ok().and_then(|theme| Form::read(files, theme.path()));
        let named = form.iter().flat_map(Form::all_files).find(|named| named.slot == *slot);
        let Some(path) = named.and_then(|named| named.find(files)) else { return Actions::none() };
        if !is_picture(&path) {
            return self.show_document(path);
        }
        // A sheet has many sprites, so it is the slot that says which.
        self.project.keep(&path);
        Actions::all([
            StudioAction::ShowPicture(Subject::Named(slot[..slot.len() - 1].into())),
            StudioAction::Open(Tab::Picture),
        ])
    }

    /// What is unsaved in it stays in the project.
    fn close_tab(&mut self, path: &Path) -> Actions {
        let tabs = self.project.tabs(&self.workspace, &self.studio);
        let is_front = self.project.front(&self.workspace, &self.studio).as_deref() == Some(path);
        let is_the_level = self.play().level() == Some(path);
        let place = tabs.iter().position(|tab| tab == path).unwrap_or(0);
        let mut others = tabs[..place].iter().rev().chain(&tabs[place..]).filter(|tab| *tab != path);
        let next = others.find(|tab| !is_the_level || role(self.workspace.files(), tab) == Role::Scenario).cloned();
        let Some(next) = next else {
            return Actions::one(Action::notify(
                "One level stays open, for the game to run in. Ctrl+L goes to the library.",
            ));
        };
        self.project.kept.retain(|kept| kept != path);
        if is_the_level && !is_front {
            self.workspace.show_level(&next);
        }
        Actions::all(is_front.then_some(ProjectAction::Show(next)))
    }

    pub(super) fn turn_tab(&self, steps: isize) -> Actions {
        let tabs = self.project.tabs(&self.workspace, &self.studio);
        let front = self.project.front(&self.workspace, &self.studio);
        let place = tabs.iter().position(|tab| Some(tab) == front.as_ref());
        Actions::all(place.map(|place| {
            ProjectAction::Show(tabs[(place as isize + steps).rem_euclid(tabs.len() as isize) as usize].clone())
        }))
    }

    fn rename(&mut self, thing: &Thing, new: String) -> Actions {
        let old = thing.name(self.workspace.files());
        let moved = if let Thing::File(path) = thing {
            self.workspace.renamed_path(path, &new).ok().map(|to| (path, to))
        } else {
            None
        };
        let doubtful = match self.workspace.rename(thing, &new) {
            Ok(doubtful) => doubtful,
            Err(why) => return Actions::one(Action::notify(sentence(&why))),
        };
        let mut actions = Actions::all((!doubtful.is_empty()).then(|| questions::leftovers(&old, doubtful)));
        if let Some((from, to)) = moved {
            for open in self.project.kept.iter_mut().chain(&mut self.studio.other_script).filter(|open| *open == from) {
                *open = to.clone();
            }
        } else if matches!(thing, Thing::Entry(_, symbol) if symbol.sort == Sort::Kind) {
            actions = actions.then(StudioAction::ChooseKind(new.clone())).then(EditorAction::Hold(Side::Left, new));
        }
        actions
    }

    fn edit_project(&mut self, project: &Path) -> Actions {
        let files = self.workspace.files();
        let left = self.memory.now.tabs_of(project).filter(|open| files.exists(&open.level)).cloned();
        let first = || library::levels(files, project).into_iter().next();
        let Some(level) = left.as_ref().map(|open| open.level.clone()).or_else(first) else {
            let theme = files.list(&project.join("themes")).into_iter().next();
            return theme.map_or(Actions::none(), |theme| self.edit_in_studio(&theme));
        };
        let front = left.map(|open| open.front).filter(|front| can_be_shown(files, front));
        self.workspace.list_project(project);
        let mut actions = Actions::one(Request::Begin(level)).then(Action::SetMode(Mode::Edit));
        actions.extend(front.map(ProjectAction::Show));
        actions
    }
}
