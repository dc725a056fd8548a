//! What the panels know of the open project, and which of its documents have tabs.

use crate::authoring::exits;
use crate::authoring::project::contents::Contents;
use crate::authoring::project::differences::{self, Differences};
use crate::authoring::workspace::Workspace;
use crate::engine::content::files::Revision;
use crate::engine::content::theme::Theme;
use crate::engine::platform::{self, Time};
use crate::engine::problem::{Problem, Problems};
use crate::engine::run::Loader;
use crate::play::library::ThemeChoice;
use crate::ui::workshop::studio::state::StudioState;
use crate::ui::workshop::tab::Tab;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// While one file goes on changing, the project is read again no oftener than this.
const READ_EVERY: Duration = Duration::from_millis(400);

/// What the project was last read for.
#[derive(Clone, Default, PartialEq)]
struct Reading {
    root: PathBuf,
    folder: PathBuf,
    theme: Option<PathBuf>,
    in_workshop: bool,
}

#[derive(Default)]
pub struct ProjectState {
    pub contents: Contents,
    /// It can be changed without making a copy.
    pub is_own: bool,
    pub differences: Option<Differences>,
    /// About the open level's doors.
    pub door_problems: Vec<Problem>,
    /// Those that its levels can name.
    pub themes: Vec<ThemeChoice>,
    /// The documents that keep their tabs when another comes to the front.
    pub kept: Vec<PathBuf>,
    /// A campaign's file or `pack.toml`, whose page shows in place of the editors.
    pub page: Option<PathBuf>,
    /// How often it has been read.
    pub readings: u64,
    loader: Loader,
    reading: Reading,
    read_at: (Revision, Time),
    theme_names: Vec<String>,
}

impl ProjectState {
    /// Reads the project of the open level, or else the one that the library shows. Gives the time after which to call
    /// it again, if that is needed.
    pub fn follow(&mut self, workspace: &Workspace, in_library: Option<&Path>, is_drawing: bool) -> Option<Duration> {
        let (files, play) = (workspace.files(), workspace.play());
        let folder = play.level().and_then(Path::parent).or(in_library).filter(|_| !play.is_guest())?;
        let theme = play.draft().map(|draft| draft.theme().path().to_path_buf());
        let is_same_place = (folder, &theme, play.in_workshop())
            == (&self.reading.folder, &self.reading.theme, self.reading.in_workshop);
        let (revision, when) = self.read_at;
        if is_same_place && revision == files.revision() {
            return None;
        }
        if is_same_place
            && files.only_change_since(revision).is_some()
            && (is_drawing || platform::time_since(when) < READ_EVERY)
        {
            return Some(READ_EVERY);
        }
        let root = workspace.project().unwrap_or_else(|| files.project_around(folder));
        self.is_own = !workspace.is_read_only(&root.join("themes/any"))
            || play.level().is_some_and(|level| !workspace.is_read_only(level));
        self.differences = differences::of(files, play.library(), &root).filter(|_| self.is_own);
        self.contents = match play.level().filter(|_| play.in_workshop()) {
            Some(level) => Contents::of(files, &root, level, play.draft()),
            None => Contents::of_title_alone(files, &root),
        };
        self.door_problems = self.check_doors(workspace);
        let names = if play.in_workshop() { Theme::names(files, &root) } else { Vec::new() };
        if names != self.theme_names || root != self.reading.root {
            let is_nameable = |theme: &&ThemeChoice| {
                names.iter().any(|name| Theme::find(files, &root, name).is_ok_and(|path| path == theme.path))
            };
            self.themes =
                if names.is_empty() { Vec::new() } else { play.themes().iter().filter(is_nameable).cloned().collect() };
            self.theme_names = names;
        }
        self.reading = Reading { root, folder: folder.into(), theme, in_workshop: play.in_workshop() };
        self.read_at = (files.revision(), platform::now());
        self.readings += 1;
        None
    }

    fn check_doors(&mut self, workspace: &Workspace) -> Vec<Problem> {
        let problems = Problems::default();
        if let Some(draft) = workspace.play().draft().filter(|draft| draft.rules.calls.uses("go_to"))
            && let Some(campaign) =
                self.contents.campaigns.iter().find(|own| draft.level.path().parent() == Some(&own.folder))
        {
            let load = |path: &Path| self.loader.setup(workspace.files(), path, None, &Problems::default());
            exits::check(draft, campaign, load, &problems);
        }
        problems.into_vec()
    }

    /// The document in front.
    pub fn front(&self, workspace: &Workspace, studio: &StudioState) -> Option<PathBuf> {
        let of_studio = || {
            let file = match studio.front {
                Some(Tab::Script) => studio.script(workspace).path(workspace),
                Some(Tab::Picture) => studio.picture(workspace).and_then(|open| open.subject.path(workspace)),
                _ => None,
            };
            file.or_else(|| Some(workspace.theme().ok()?.path().into()))
        };
        self.page
            .clone()
            .or_else(|| studio.open.then(of_studio).flatten())
            .or(workspace.play().level().map(PathBuf::from))
    }

    pub fn keep(&mut self, path: &Path) {
        if !self.kept.iter().any(|kept| kept == path) {
            self.kept.push(path.into());
        }
    }

    /// Those that are kept, and then the open level and the document in front if they are not.
    pub fn tabs(&self, workspace: &Workspace, studio: &StudioState) -> Vec<PathBuf> {
        let mut tabs = self.kept.clone();
        for path in [workspace.play().level().map(PathBuf::from), self.front(workspace, studio)].into_iter().flatten() {
            if !tabs.contains(&path) {
                tabs.push(path);
            }
        }
        tabs
    }
}
