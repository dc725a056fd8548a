//! The one level that `run` and `solve` work on.

use super::{Stop, complain};
use crate::content::files::{self, Files};
use crate::content::pack::{self, Pack};
use crate::content::text;
use crate::content::theme::Theme;
use crate::import::{self, Import};
use crate::problem::{Problem, Problems, shown, suggest};
use crate::sim::Setup;
use crate::sim::setup::Loader;
use crate::workspace::{library, locate};
use std::path::{Path, PathBuf};

pub fn load(files: &Files, path: &Path, level: Option<&str>, theme: Option<&str>) -> Result<Setup, Stop> {
    if files.is_folder(path) {
        return Err(Stop::Usage(format!("`{}` is a folder; name one scenario in it", shown(path))));
    }
    let mut files = files.clone();
    let path = &scenario_in(level, &mut files, path)?;
    let theme = theme.map(|name| find_theme(&mut files, path, name)).transpose()?;
    let problems = Problems::default();
    let setup = Loader::default().setup(&files, path, theme.as_deref(), &problems).filter(|_| !problems.has_errors());
    let Some(setup) = setup else {
        let misfit = theme.and_then(|theme| of_another_game(&files, path, &theme));
        return Err(problems.into_vec().into_iter().chain(misfit).collect::<Vec<_>>().into());
    };
    complain(&problems.into_vec());
    Ok(setup)
}

/// Says so if a theme is no mod of the game that a level was made for.
fn of_another_game(files: &Files, level: &Path, theme: &Path) -> Option<Problem> {
    let (mut loader, quiet) = (Loader::default(), Problems::default());
    let (own, other) = (loader.setup(files, level, None, &quiet)?, loader.rules(files, theme, &quiet)?);
    let why = format!("this theme does not extend `{}`, which the level was made for", own.theme().id);
    (own.theme().game() != other.theme.game()).then(|| Problem::in_file(theme, why))
}

/// The scenario to play: the file itself, or the chosen level of a pack or a foreign file, which is then mounted.
fn scenario_in(level: Option<&str>, files: &mut Files, path: &Path) -> Result<PathBuf, Stop> {
    if pack::is_pack(path) {
        Pack::mount(files, path)?;
        return level_of_pack(files, path, level.unwrap_or("1")).map_err(Stop::Usage);
    }
    let Some(import) = Import::mount(files, path) else {
        return match level {
            _ if locate::role(files, path) == locate::Role::Other => Err(import::unrecognised(path).into()),
            Some(level) if level != "1" => Err(Stop::Usage(
                "--level is for packs and foreign files, which hold several levels; leave it out".into(),
            )),
            _ => Ok(path.into()),
        };
    };
    if import.levels.is_empty() {
        return Err(import.problems.into());
    }
    let level = import.level(level.unwrap_or("1")).map_err(Stop::Usage)?;
    let problems = [import.problems.as_slice(), &level.problems].concat();
    if problems.iter().any(Problem::is_error) {
        return Err(problems.into());
    }
    complain(&problems);
    Ok(path.join(&level.file))
}

/// A level by its number from 1, its name, or its file's name.
fn level_of_pack(files: &Files, pack: &Path, wanted: &str) -> Result<PathBuf, String> {
    let levels: Vec<PathBuf> = library::campaigns(files, pack).iter().flat_map(|campaign| campaign.paths()).collect();
    if levels.is_empty() {
        return Err(format!(
            "this pack has no levels; to try its rules, name a level and add `--theme {}`",
            shown(pack)
        ));
    }
    let numbered = wanted.parse::<usize>().ok().and_then(|number| levels.get(number.checked_sub(1)?));
    let is_named = |level: &&PathBuf| {
        let name = library::written_name(files, level).map(|name| text::slug(&name));
        level.with_extension("").ends_with(wanted.trim_end_matches(".toml")) || name == Some(text::slug(wanted))
    };
    numbered.or_else(|| levels.iter().find(is_named)).cloned().ok_or_else(|| {
        let hint = suggest(wanted, levels.iter().map(|level| files::stem(level)));
        format!("no level `{wanted}` in this pack, which has {}{hint}", text::counted(levels.len(), "level"))
    })
}

/// A theme of the scenario's project, of the working folder's, a built-in one, a theme's file, or a pack's first.
fn find_theme(files: &mut Files, scenario: &Path, name: &str) -> Result<PathBuf, Stop> {
    let path = files::absolute(Path::new(name));
    if pack::is_pack(&path) {
        Pack::mount(files, &path)?;
        let first = files.list(&path.join("themes")).into_iter().find(|file| files::has_extension(file, "toml"));
        return first.ok_or_else(|| Stop::Usage(format!("the pack `{name}` has no theme")));
    }
    if name.ends_with(".toml") && path.is_file() {
        return Ok(path);
    }
    Theme::find(files, &files.project_of(scenario), name)
        .or_else(|why| Theme::find(files, &locate::default_project(files), name).map_err(|_| Stop::Usage(why)))
}
