//! Saving, opening, creating, and the ways out of a level.

use super::App;
use crate::authoring::workspace::Destination;
use crate::engine::content::files;
use crate::engine::content::pack::{self, Manifest};
use crate::engine::content::role::{Role, is_picture, role};
use crate::engine::content::text::{counted, sentence};
use crate::engine::problem::{Problem, Problems, shown};
use crate::host::desktop::{disk, opening, system};
use crate::play::{Mode, Request};
use crate::ui::workshop::action::{Action, Actions};
use crate::ui::workshop::action::{Departure, FileAction, ProjectAction, Question, TypedManifest};
use crate::ui::workshop::questions;
use crate::ui::workshop::studio::state::StudioState;
use crate::ui::workshop::widgets;
use egui::ViewportCommand;
use std::path::{Path, PathBuf};

impl App {
    pub(super) fn carry_out_on_files(&mut self, action: FileAction) -> Actions {
        match action {
            FileAction::Leave(departure) => {
                self.finish_typing();
                let (documents, guests) = (self.workspace.documents(), self.play().guests_in_mid_play());
                if let Departure::Open(path) = &departure
                    && let Some(path) = self.in_open_project(path)
                {
                    Actions::one(ProjectAction::Show(path))
                } else if documents.is_dirty() {
                    Actions::one(questions::unsaved(documents, &self.project.contents.title, &guests, departure))
                } else if let Some(question) = questions::cut_short(
                    &guests,
                    "End the game",
                    Actions::one(FileAction::DiscardAndLeave(departure.clone())),
                ) {
                    Actions::one(question)
                } else {
                    self.depart(departure)
                }
            }
            FileAction::SaveAndLeave(departure) => self.save(Actions::one(FileAction::DiscardAndLeave(departure))),
            FileAction::DiscardAndLeave(departure) => self.depart(departure),
            FileAction::SaveAs(path) => {
                let saved = self.workspace.save_as(&path);
                self.report_save(saved, &shown(&path), Actions::none())
            }
            FileAction::Settle { path, keep_ours } => match self.workspace.settle(&path, keep_ours) {
                Ok(copy) => Actions::one(Action::notify(format!("The other version is in {}", shown(&copy)))),
                Err(problem) => Actions::one(questions::save_failed(&problem)),
            },
            FileAction::Restore(lost) => {
                self.close_level();
                self.workspace.restore(&lost);
                Actions::all(self.play().level().map(|_| Action::SetMode(Mode::Edit)))
            }
            FileAction::DiscardLostWork(lost) => {
                lost.discard();
                Actions::none()
            }
            FileAction::CreateLevel(new) => {
                if !self.workspace.takes_level_under(&new.theme) {
                    self.close_level();
                }
                let made = self.workspace.create_level(&new);
                self.show_new_level(made)
            }
            FileAction::DuplicateLevel { name, with_own_theme } => {
                let made = self.workspace.duplicate_level(&name, with_own_theme);
                self.show_new_level(made)
            }
            FileAction::RemovePack(pack) => {
                self.workspace.remove_pack(&pack);
                self.screens.library.choose_within(self.workspace.files().builtin());
                Actions::none()
            }
            FileAction::OpenOutside { path, is_text } => {
                Actions::all(system::open_outside(&path, is_text).err().map(Action::notify))
            }
            FileAction::KeepManifest(project, manifest) => {
                self.typed_manifests.insert(project, *manifest);
                Actions::none()
            }
        }
    }

    fn show_new_level(&self, made: Result<(), String>) -> Actions {
        match made {
            Ok(()) => Actions::all(self.play().level().map(|level| ProjectAction::Show(level.into()))),
            Err(why) => Actions::one(Action::notify(sentence(&why))),
        }
    }

    /// A file of the project that is being edited needs only a tab.
    fn in_open_project(&self, given: &Path) -> Option<PathBuf> {
        let (files, path) = (self.workspace.files(), disk::absolute(given));
        let has_an_editor = [Role::Scenario, Role::Campaign, Role::Theme, Role::Script].contains(&role(files, &path))
            || is_picture(&path);
        let is_inside = self.project.is_own
            && files.is_project(&self.project.contents.root)
            && files.project_of(&path) == self.project.contents.root;
        (self.play().in_workshop() && is_inside && has_an_editor && files.exists(&path)).then_some(path)
    }

    /// Gives `afterwards` only if all could be saved.
    pub(super) fn save(&mut self, afterwards: Actions) -> Actions {
        let name = |path: &PathBuf| {
            let what = if self.workspace.files().exists(path) { "" } else { "the deletion of " };
            format!("{what}{}", path.file_name().unwrap_or_default().display())
        };
        let names: Vec<String> = self.workspace.documents().unsaved_paths().map(name).collect();
        let names = if names.len() > 3 { counted(names.len(), "file") } else { names.join(", ") };
        let place =
            self.workspace.project().filter(|_| !names.is_empty()).map(|project| format!(" in {}", shown(&project)));
        let saved = self.workspace.save();
        self.report_save(saved, &format!("{names}{}", place.unwrap_or_default()), afterwards)
    }

    fn report_save(&self, saved: Result<(), Problem>, names: &str, afterwards: Actions) -> Actions {
        let refused = widgets::not_in_effect(&self.ctx);
        let notice = match saved {
            Ok(()) if !refused.is_empty() => format!("Saved, except for {}.", refused.join(", and ")),
            Ok(()) if names.is_empty() => "Everything is saved.".into(),
            Ok(()) => format!("Saved {names}"),
            // A conflict has a dialog of its own.
            Err(_) if !self.workspace.documents().conflicts().is_empty() => return Actions::none(),
            Err(problem) => return Actions::one(questions::save_failed(&problem)),
        };
        Actions::all([Action::notify(notice)].into_iter().chain(afterwards))
    }

    /// The project of the open level, or of the game chosen in the library, if it is the user's own.
    pub(super) fn own_project(&self) -> Option<PathBuf> {
        let files = self.workspace.files();
        let project = match self.play().level() {
            Some(_) => self.workspace.project()?,
            None => files.project_around(&self.screens.library.chosen()?.folder),
        };
        (project != files.builtin() && files.mount_roots().all(|root| root != project)).then_some(project)
    }

    /// The user's own project, or else the folder of the game that is open or chosen.
    pub(super) fn game_to_export(&self) -> Option<PathBuf> {
        let chosen = || self.screens.library.chosen().map(|campaign| campaign.folder.as_path());
        self.own_project().or_else(|| self.play().level().map_or_else(chosen, Path::parent).map(PathBuf::from))
    }

    pub(super) fn pack_question(&self) -> Option<Question> {
        let project = self.own_project()?;
        let written = Manifest::of(self.workspace.files(), &project, &Problems::default());
        let earlier = self.typed_manifests.get(&project).filter(|earlier| earlier.written == written);
        let mut typed = earlier.map_or(&written, |earlier| &earlier.typed).clone();
        if typed.author.is_empty() {
            typed.author = self.play().preferences().player_name.clone();
        }
        Some(Question::Pack(project, Box::new(TypedManifest { written, typed })))
    }

    /// Lets the window close, unless there is unsaved work or a hosted game to ask about.
    pub(super) fn answer_close_request(&mut self) {
        self.finish_typing();
        self.workspace.handle(Request::KeepQuietly);
        if self.workspace.documents().is_dirty() || !self.play().guests_in_mid_play().is_empty() {
            for command in [ViewportCommand::CancelClose, ViewportCommand::Minimized(false), ViewportCommand::Focus] {
                self.ctx.send_viewport_cmd(command);
            }
            self.apply(Actions::one(FileAction::Leave(Departure::Quit)));
        }
    }

    pub(super) fn close_level(&mut self) {
        self.screens.library.return_from(self.workspace.play());
        self.workspace.close();
        self.studio = StudioState::default();
        self.dock.maximise(None);
        self.project.page = None;
        self.project.kept.clear();
        self.tabs_of = None;
    }

    fn depart(&mut self, departure: Departure) -> Actions {
        self.workspace.handle(Request::Keep);
        match departure {
            Departure::Open(path) => return self.open_path(&path, self.play().is_editing()),
            Departure::NewProject => return Actions::one(Question::NewProject),
            Departure::Browse(folder) => {
                self.close_level();
                self.screens.library.choose_within(&folder);
            }
            Departure::Library => self.close_level(),
            Departure::Quit => {
                self.write_memory();
                self.is_quitting = true;
                self.workspace.close();
                self.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
        Actions::none()
    }

    /// Opens whatever a path or a built-in name stands for.
    pub(super) fn open_path(&mut self, given: &Path, edit: bool) -> Actions {
        let path = match opening::find(self.workspace.files(), given) {
            Ok(path) => path,
            Err(why) => return Actions::one(Action::notify(sentence(&why))),
        };
        self.close_level();
        let begin = |level: PathBuf| {
            Actions::all([Request::Begin(level).into()].into_iter().chain(edit.then_some(Action::SetMode(Mode::Edit))))
        };
        match self.workspace.open(&path, given.exists()) {
            Destination::Library(folder) => {
                self.screens.library.choose_within(&folder);
                let files = self.workspace.files();
                let is_project =
                    files.is_project(&folder) && !self.workspace.is_read_only(&folder.join(pack::MANIFEST));
                Actions::all((edit && is_project).then_some(ProjectAction::Edit(folder)))
            }
            Destination::Level(level) => begin(level),
            Destination::Solution(level) => begin(level.clone()).then(Action::ShowSolution(level)),
            Destination::Studio(file) => self.edit_in_studio(&file),
            Destination::Foreign { levels, problems } => {
                let mut actions = Actions::none();
                // A file with several levels opens in the library, where its start can be chosen.
                match levels.first() {
                    Some(first) if edit || levels.len() == 1 => actions = begin(first.clone()),
                    Some(_) => self.screens.library.choose_within(&path),
                    None => {}
                }
                actions.extend(report_foreign(&path, problems));
                actions
            }
            Destination::Refused(problem) => Actions::one(Action::show_problem(problem)),
            Destination::Nowhere => Actions::none(),
        }
    }
}

fn report_foreign(path: &Path, problems: Vec<Problem>) -> Option<Action> {
    if problems.iter().any(Problem::is_error) {
        return Some(Action::show_problems(format!("Not all of {} can be played", files::stem(path)), problems));
    }
    let (first, count) = (sentence(&problems.first()?.message), counted(problems.len(), "warning"));
    Some(Action::notify(format!("This file has {count}; the editor shows each level's under Problems. {first}")))
}
