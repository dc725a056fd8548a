//! What the commands do, and the ways into and out of a level.

use super::App;
use super::commands::{Command, Needs};
use super::dialogs::Dialog;
use super::editor::Tab;
use super::file_dialog::FileDialog;
use super::studio::Purpose;
use crate::content::files;
use crate::content::theme::Theme;
use crate::edit::scenario_text;
use crate::problem::{Problem, Problems, shown};
use crate::workspace::locate::{self, Role};
use crate::workspace::simulation::Request;
use crate::world::Outcome;
use std::path::{Path, PathBuf};

/// Something that closes the open level, and so has to ask about unsaved work first.
#[derive(Clone, Debug)]
pub enum Departure {
    Library,
    Open(PathBuf),
    New,
    Quit,
}

impl App {
    pub(super) fn can(&self, command: Command) -> bool {
        let (documents, frame) = (&self.workspace.documents, self.workspace.frame.as_ref());
        let open = match command.about().needs {
            Needs::Nothing => true,
            Needs::Level => self.workspace.level.is_some(),
            Needs::Run => self.workspace.level.is_some() && !self.editing,
            Needs::Workshop => self.workspace.level.is_some() && self.workshop,
        };
        open && match command {
            Command::Undo | Command::Redo => documents.next_label(command == Command::Redo).is_some(),
            Command::TakeBack => {
                frame.is_some_and(|frame| frame.turn_based) && self.play.ending.is_none() && !self.is_in_past()
            }
            Command::Rewind | Command::StepBack => frame.is_some_and(|frame| frame.world.tick > frame.timeline.first),
            Command::Loop | Command::SaveTest => frame.is_some_and(|frame| frame.timeline.last > frame.timeline.first),
            Command::TakeOver => self.is_in_past() || self.is_looping(),
            Command::WhyEnd => frame.is_some_and(|frame| frame.world.outcome != Outcome::Playing),
            Command::StoreSolution => self.workshop && frame.is_some_and(|frame| frame.world.outcome == Outcome::Won),
            Command::Pack => self.own_project().is_some(),
            Command::Solve => self.workspace.good.is_some(),
            Command::Resize
            | Command::FlipAcross
            | Command::FlipDown
            | Command::Replace
            | Command::SelectAll
            | Command::PlayFromHere => {
                self.is_drawing() || self.workspace.draft.as_ref().is_some_and(|draft| draft.theme().scene.is_none())
            }
            _ => true,
        }
    }

    /// For a command that is a switch, whether it is on.
    pub(super) fn is_on(&self, command: Command) -> Option<bool> {
        Some(match command {
            Command::Tool(tool) => self.editor.tool == tool,
            Command::Workshop => self.workshop,
            Command::Studio => self.workshop && self.studio.open,
            Command::Pause => self.play.paused,
            Command::Loop => self.is_looping(),
            Command::Why => self.timeline.asking,
            Command::Timeline => self.store.preferences.timeline,
            Command::Grid => self.editor.grid,
            Command::Animate => self.editor.animate,
            Command::Dark => self.store.preferences.dark,
            Command::Mute => self.store.preferences.muted,
            Command::Messages => self.store.preferences.messages,
            _ => return None,
        })
    }

    pub(super) fn perform(&mut self, command: Command) {
        if !self.can(command) {
            return;
        }
        self.ctx.request_repaint();
        if self.perform_on_picture(command) || self.perform_on_timeline(command) {
            return;
        }
        match command {
            Command::Studio if self.studio.open && self.workshop => self.studio.open = false,
            Command::Studio => self.open_studio(Tab::Kind),
            Command::Behaviour => self.edit_behaviour(),
            Command::Outside => self.open_outside(),
            Command::NewKind => self.ask(Purpose::NewKind),
            Command::NewTheme => self.ask(Purpose::NewTheme),
            Command::Library => self.leave_for(Departure::Library),
            Command::New => self.leave_for(Departure::New),
            Command::Quit => self.leave_for(Departure::Quit),
            Command::Open => {
                self.dialog =
                    Some(Dialog::File(FileDialog::choose("Open a project, a pack or a level", self.usual_folder())))
            }
            Command::Save => drop(self.save()),
            Command::SaveAs => self.ask_where_to_save(),
            Command::Duplicate if self.is_locked() => self.dialog = Some(Dialog::Password(String::new(), false)),
            Command::Duplicate => {
                self.dialog = self
                    .workspace
                    .draft
                    .as_ref()
                    .map(|draft| Dialog::Duplicate(format!("{} 2", draft.level.name), false))
            }
            Command::Undo | Command::Redo => self.workspace.travel(command == Command::Redo),
            Command::Switch => self.show_workshop(true, !self.editing),
            Command::Workshop => self.show_workshop(!self.workshop, false),
            Command::Pause => (self.play.paused, self.play.menu) = (!self.play.paused, !self.is_in_past()),
            Command::Step => {
                self.set_paused(true);
                self.workspace.request(Request::Step);
            }
            Command::Restart => self.restart(),
            Command::TakeBack => self.workspace.request(Request::TakeBack),
            Command::Leave => self.give_up(),
            Command::SaveGame => self.save_game(),
            Command::ResumeGame => self.resume_game(),
            Command::Scores => self.dialog = Some(Dialog::Scores),
            Command::Controls => self.dialog = Some(Dialog::Controls(None)),
            Command::Help => self.dialog = Some(Dialog::Help),
            Command::Kinds => self.dialog = Some(Dialog::Kinds),
            Command::Palette => self.dialog = Some(Dialog::Palette(String::new(), 0)),
            Command::Pack => self.begin_pack(),
            Command::Solve => self.solve(),
            Command::Timeline => self.store.preferences.timeline ^= true,
            Command::Dark => self.store.preferences.dark ^= true,
            Command::Mute => self.store.preferences.muted ^= true,
            Command::Messages => self.store.preferences.messages ^= true,
            Command::ZoomIn | Command::ZoomOut | Command::Fit if !self.editing => {
                self.play.camera.closer = if command == Command::Fit {
                    0
                } else {
                    self.play.camera.closer + if command == Command::ZoomIn { 1 } else { -1 }
                };
            }
            _ => self.perform_in_editor(command),
        }
    }

    fn usual_folder(&self) -> PathBuf {
        let own = self
            .workspace
            .level
            .as_ref()
            .filter(|level| !self.workspace.is_read_only(level))
            .and_then(|level| level.parent());
        own.filter(|folder| folder.is_dir())
            .map_or_else(|| std::env::current_dir().unwrap_or_default(), Path::to_path_buf)
    }

    fn ask_where_to_save(&mut self) {
        let (Some(level), Some(draft)) = (&self.workspace.level, &self.workspace.draft) else { return };
        let suggestion =
            self.workspace.free_path(&self.workspace.folder_for_new(draft.theme().game()), &files::stem(level));
        self.dialog = Some(Dialog::File(FileDialog::save(&suggestion)));
    }

    pub(super) fn save(&mut self) -> bool {
        let names: Vec<String> = self.workspace.documents.unsaved_paths().map(|path| shown(path)).collect();
        let result = self.workspace.save();
        self.report_save(result, &names.join(", "))
    }

    pub(super) fn report_save(&mut self, result: Result<(), Problem>, names: &str) -> bool {
        match &result {
            Ok(()) if names.is_empty() => self.toast("Everything is saved."),
            Ok(()) => self.toast(format!("Saved {names}")),
            Err(_) if !self.workspace.documents.conflicts.is_empty() => {}
            Err(problem) => self.dialog = Some(Dialog::SaveFailed(problem.clone())),
        }
        if let Some(level) = self.workspace.level.clone().filter(|_| result.is_ok() && !names.is_empty()) {
            self.remember_recent(&level);
        }
        self.workspace.reload_all();
        result.is_ok()
    }

    fn is_locked(&self) -> bool {
        let password = self.workspace.draft.as_ref().and_then(|draft| draft.level.password.as_ref());
        password.is_some_and(|password| !self.editor.unlocked.contains(password))
    }

    pub(super) fn show_workshop(&mut self, workshop: bool, editing: bool) {
        if workshop && !self.workshop && self.is_locked() {
            self.dialog = Some(Dialog::Password(String::new(), false));
            return;
        }
        let resumes = self.editing && !editing;
        (self.workshop, self.editing, self.editor.drag) = (workshop, editing, None);
        if resumes {
            self.play.paused = false;
            if self.play.ending.is_some() {
                self.restart();
            }
            self.play.intro = None;
        }
    }

    pub(super) fn leave_for(&mut self, departure: Departure) {
        if self.workspace.documents.is_dirty() {
            self.dialog = Some(Dialog::Unsaved(departure))
        } else {
            self.depart(departure)
        }
    }

    pub(super) fn depart(&mut self, departure: Departure) {
        match departure {
            Departure::Open(path) => self.open_path(&path, self.editing),
            Departure::New => {
                self.dialog = Some(Dialog::New(
                    String::new(),
                    self.workspace.draft.as_ref().map(|draft| draft.theme().path().into()),
                ))
            }
            Departure::Library => {
                let folder = self.workspace.level.as_ref().and_then(|level| level.parent()).map(Path::to_path_buf);
                self.workspace.close();
                self.workspace.documents.discard();
                (self.workshop, self.editing, self.workspace.theme, self.workspace.edit_builtin) = Default::default();
                self.library.refresh(folder.filter(|folder| self.workspace.files().is_folder(folder)));
                self.studio = Default::default();
            }
            Departure::Quit => {
                self.quitting = true;
                self.store.keep_unsaved(None);
                self.ctx.send_viewport_cmd(egui::ViewportCommand::Close);
            }
        }
    }

    /// Opens whatever a path stands for: a project, a pack, a campaign, a scenario or a theme.
    pub(super) fn open_path(&mut self, given: &Path, edit: bool) {
        let path = match locate::find(self.workspace.files(), given) {
            Ok(path) => path,
            Err(why) => return self.toast(crate::content::text::sentence(&why)),
        };
        self.depart(Departure::Library);
        self.remember_recent(&path);
        self.workspace.edit_builtin = given.exists();
        let role = locate::role(self.workspace.files(), &path);
        if role == Role::Pack {
            return self.add_pack(&path);
        }
        if role == Role::Foreign {
            self.workspace.import(&path);
        }
        let files = self.workspace.files();
        let is_folder = role != Role::Foreign && files.is_folder(&path);
        let project = files.project_of(&if is_folder { path.join("x") } else { path.clone() });
        if project != files.builtin() && !self.workspace.projects.contains(&project) {
            self.workspace.projects.push(project.clone());
            self.workspace.watch();
        }
        match role {
            _ if is_folder => self.library.select_within(&path),
            Role::Scenario => self.begin_campaign(&path, edit),
            Role::Foreign => self.open_foreign(&path, edit),
            Role::Replay => {
                self.begin_campaign(&path.with_extension("toml"), edit);
                self.show_solution(&path.with_extension("toml"));
            }
            Role::Theme | Role::Script => self.edit_in_studio(&path),
            Role::Asset if !["wav", "ogg"].iter().any(|sound| files::has_extension(&path, sound)) => {
                self.edit_in_studio(&path)
            }
            Role::Campaign => self.library.select_within(path.parent().unwrap_or(&project)),
            Role::Asset | Role::Tests | Role::Pack | Role::Manifest => self.library.select_within(&project),
            Role::Other => self.toast(format!(
                "{} is not a project, a pack, a scenario or a level file that Rockery knows.",
                shown(&path)
            )),
        }
    }

    /// A file with several levels opens in the library, where its start can be chosen.
    fn open_foreign(&mut self, path: &Path, edit: bool) {
        let Some(import) = self.workspace.imports.iter().find(|import| import.path == path) else { return };
        let sound: Vec<PathBuf> =
            import.levels.iter().filter(|level| level.is_sound()).map(|level| path.join(&level.file)).collect();
        let error = import.all_problems().find(Problem::is_error);
        match sound.first() {
            Some(first) if edit || sound.len() == 1 => self.begin_campaign(first, edit),
            Some(_) => self.library.select_within(path),
            None => {}
        }
        self.dialog = error.map(Dialog::Problem);
    }

    pub(super) fn new_level(&mut self, theme: &Path, name: &str) {
        let problems = Problems::default();
        let Some(theme) = Theme::load(self.workspace.files(), theme, &problems) else {
            self.dialog = problems.into_vec().into_iter().next().map(Dialog::Problem);
            return;
        };
        let is_own = !self.workspace.files().is_read_only(theme.path());
        let folder = self.workspace.folder_for_new(if is_own { theme.path() } else { theme.game() });
        let path = self.workspace.free_path(&folder, &crate::content::text::slug(name));
        self.workspace.documents.discard();
        self.workspace.create_level(&path, &scenario_text::blank(&theme, name));
        self.begin_campaign(&path, true);
    }
}
