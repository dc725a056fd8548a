//! The one level that `run` and `solve` work on.

use crate::authoring::locate;
use crate::authoring::opened::{NoLevel, Opened};
use crate::cli::output::Stop;
use crate::cli::output::complain;
use crate::engine::content::files::Files;
use crate::engine::content::pack::Pack;
use crate::engine::content::theme::Theme;
use crate::engine::content::{files, pack};
use crate::engine::problem::{Problem, Problems};
use crate::engine::run::{Loader, Setup};
use crate::host::desktop::disk;
use std::path::{Path, PathBuf};

impl From<NoLevel> for Stop {
    fn from(why: NoLevel) -> Self {
        match why {
            NoLevel::Usage(message) => Self::Usage(message),
            NoLevel::Faulty(problems) => Self::Content(problems),
        }
    }
}

pub fn load(files: &Files, path: &Path, level: Option<&str>, theme: Option<&str>) -> Result<Setup, Stop> {
    let mut files = files.clone();
    let (path, warnings) = Opened::at(&mut files, path)?.level(&files, path, level.unwrap_or("1"))?;
    complain(&warnings);
    let theme = theme.map(|name| find_theme(&mut files, &path, name)).transpose()?;
    let problems = Problems::default();
    let setup = Loader::default().setup(&files, &path, theme.as_deref(), &problems).filter(|_| !problems.has_errors());
    let Some(setup) = setup else {
        let misfit = theme.and_then(|theme| of_another_game(&files, &path, &theme));
        return Err(problems.into_vec().into_iter().chain(misfit).collect::<Vec<_>>().into());
    };
    complain(&problems.into_vec());
    Ok(setup)
}

/// Says so if a theme is no mod of the game that a level was made for.
fn of_another_game(files: &Files, level: &Path, theme: &Path) -> Option<Problem> {
    let mut loader = Loader::default();
    let quiet = Problems::default();
    let own = loader.setup(files, level, None, &quiet)?;
    let other = loader.rules(files, theme, &quiet)?;
    let why = format!("this theme does not extend `{}`, which the level was made for", own.theme().id);
    (own.theme().game() != other.theme.game()).then(|| Problem::in_file(theme, why))
}

/// A theme of the scenario's project, of the working folder's, a built-in one, a theme's file, or a pack's first.
fn find_theme(files: &mut Files, scenario: &Path, name: &str) -> Result<PathBuf, Stop> {
    let path = disk::absolute(Path::new(name));
    if pack::is_pack(files, &path) {
        Pack::mount(files, &path)?;
        let first = files.list(&path.join("themes")).into_iter().find(|file| files::has_extension(file, "toml"));
        return first.ok_or_else(|| Stop::Usage(format!("the pack `{name}` has no theme")));
    }
    if files::has_extension(&path, "toml") && path.is_file() {
        return Ok(path);
    }
    Theme::find(files, &files.project_of(scenario), name)
        .or_else(|why| Theme::find(files, &locate::default_project(files), name).map_err(|_| Stop::Usage(why)))
}
