//! Opening any path in the workspace: what gets listed in the library, and where the window should go.

use super::Workspace;
use crate::authoring::edit::scenario_text;
use crate::authoring::import::Import;
use crate::authoring::opened::Opened;
use crate::authoring::slots;
use crate::engine::content::campaign::Campaign;
use crate::engine::content::files::{Files, has_extension};
use crate::engine::content::role::Role;
use crate::engine::content::role::is_picture;
use crate::engine::content::theme::Theme;
use crate::engine::content::{pack, scenario};
use crate::engine::problem::{Problem, Problems, first_error, shown};
use crate::play::{Request, library};
use std::path::{Path, PathBuf};

/// Where an opened path leads.
pub enum Destination {
    /// The library, at the first game in or below a folder.
    Library(PathBuf),
    Level(PathBuf),
    /// A level, with its solution on the timeline.
    Solution(PathBuf),
    /// A theme, a script or a picture.
    Studio(PathBuf),
    /// A foreign file's levels that can be played, and all that is wrong with it.
    Foreign {
        levels: Vec<PathBuf>,
        problems: Vec<Problem>,
    },
    Refused(Problem),
    /// A notice says why.
    Nowhere,
}

impl Workspace {
    /// Closes what is open. `named_by_path` says that the user did not give a built-in name.
    pub fn open(&mut self, path: &Path, named_by_path: bool) -> Destination {
        self.close();
        self.remember_recent(path);
        self.edits_builtin = named_by_path;
        let destination =
            if pack::is_pack(self.files(), path) { self.open_pack(path) } else { self.open_in_place(path) };
        self.watch();
        self.sync();
        destination.unwrap_or_else(|problems| Destination::Refused(first_error(problems, path)))
    }

    fn open_pack(&mut self, path: &Path) -> Result<Destination, Vec<Problem>> {
        let (copy, title) = self.add_pack(path)?;
        if library::campaigns(self.files(), &copy).is_empty() {
            self.play.notify(format!(
                "{title} is in your library. It has no levels: open one of its game, and choose Game > Theme."
            ));
            return Ok(Destination::Nowhere);
        }
        self.play.notify(format!("{title} is in your library."));
        self.sync();
        self.play.offer_position(&copy, &title).map_err(|problem| vec![problem])?;
        Ok(Destination::Library(copy))
    }

    fn open_in_place(&mut self, path: &Path) -> Result<Destination, Vec<Problem>> {
        let opened = Opened::at(self.documents.files_mut(), path)?;
        let has_no_levels = |files: &Files| !files.is_project(path) && library::campaigns(files, path).is_empty();
        if matches!(opened, Opened::Folder) && has_no_levels(self.files()) && self.add_shelf(path) {
            return Ok(Destination::Library(path.into()));
        }
        let files = self.documents.files();
        let project =
            if matches!(opened, Opened::Folder) { files.project_around(path) } else { files.project_of(path) };
        match opened {
            Opened::File(Role::Scenario) => drop(self.play.library_mut().add_level(files, path)),
            _ => self.play.library_mut().add(files, &project),
        }
        Ok(match opened {
            Opened::Folder | Opened::Pack(_) => Destination::Library(path.into()),
            Opened::Foreign(import) => {
                let levels = import
                    .counted_levels()
                    .iter()
                    .filter(|level| level.is_sound())
                    .map(|level| path.join(&level.file))
                    .collect();
                let problems = import.all_problems().collect();
                self.keep_import(*import);
                Destination::Foreign { levels, problems }
            }
            Opened::File(Role::Scenario) => Destination::Level(path.into()),
            Opened::File(Role::Replay) => Destination::Solution(files.with_extension(path, "toml")),
            Opened::File(Role::Theme | Role::Script) => Destination::Studio(path.into()),
            Opened::File(Role::Asset) if is_picture(path) => Destination::Studio(path.into()),
            Opened::File(Role::Campaign) => {
                let campaign = Campaign::load(files, path.parent().unwrap_or(&project), &Problems::default());
                campaign.title_path().map_or(Destination::Library(campaign.folder), Destination::Level)
            }
            Opened::File(Role::Asset | Role::Tests | Role::Pack | Role::Manifest) => Destination::Library(project),
            Opened::File(Role::Other) => {
                self.play.notify(format!(
                    "{} is not a project, a pack, a scenario or a level file that Rockery knows.",
                    shown(path)
                ));
                Destination::Nowhere
            }
        })
    }

    /// A foreign file that has become unreadable stays as it was.
    pub(super) fn import_again(&mut self) {
        let paths: Vec<PathBuf> = self.imports.iter().map(|import| import.path.clone()).collect();
        for path in paths {
            if let Some(mut import) = Import::mount(self.documents.files_mut(), &path) {
                import.keep_winning_replays(self.documents.files_mut());
                self.keep_import(import);
            }
        }
    }

    fn keep_import(&mut self, import: Import) {
        let old = self.imports.extract_if(.., |other| other.path == import.path).next().unwrap_or_default();
        // A level's file is named after it, so one that has been renamed is found again by its number.
        if let Some(level) = self.play.level().and_then(|open| import.counterpart(&old, open)) {
            self.move_level(&import.path.join(&level.file));
        }
        self.imports.push(import);
    }

    /// Begins a game at a level that shows a theme, a script or a picture. False when there is none.
    pub fn begin_level_showing(&mut self, path: &Path) -> bool {
        let files = self.files();
        let project = files.project_of(path);
        let levels = [project.as_path(), files.builtin()].map(|root| library::levels(files, root)).concat();
        let theme = theme_using(files, path);
        let found = match &theme {
            Some(theme) => theme
                .chain
                .iter()
                .find_map(|link| levels.iter().find(|level| scenario::own_theme(files, level).as_ref() == Some(link))),
            None => levels.first(),
        };
        match (found, theme) {
            (Some(level), theme) => {
                let other = theme
                    .map(|theme| theme.path().to_path_buf())
                    .filter(|theme| scenario::own_theme(files, level).as_ref() != Some(theme));
                let level = level.clone();
                self.show_level(&level);
                self.handle(Request::ChooseTheme(other));
                self.handle(Request::Restart);
            }
            (None, Some(theme)) => {
                let level = self.free_path(&project.join("scenarios"), "untitled");
                self.documents
                    .create(&level, scenario_text::blank(&theme, "Untitled", theme.new_size).as_bytes().into());
                self.show_level(&level);
            }
            (None, None) => return false,
        }
        true
    }
}

/// The theme that a file is, or the first in its project that names it.
fn theme_using(files: &Files, path: &Path) -> Option<Theme> {
    let mut candidates = files.list(&files.project_of(path).join("themes"));
    candidates.push(path.into());
    candidates.retain(|file| has_extension(file, "toml"));
    let mut themes = candidates.iter().filter_map(|file| Theme::load(files, file, &Problems::default()));
    themes.find(|theme| theme.path() == path || slots::naming(files, theme, path).next().is_some())
}
