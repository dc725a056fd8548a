//! The level or the campaign that `run` and `solve` work on.

use crate::authoring::locate;
use crate::authoring::opened::{NoLevel, Opened};
use crate::cli::output::Stop;
use crate::cli::output::complain;
use crate::engine::content::arrival::Arrival;
use crate::engine::content::campaign::Campaign;
use crate::engine::content::files::Files;
use crate::engine::content::pack::Pack;
use crate::engine::content::replay::Replay;
use crate::engine::content::theme::Theme;
use crate::engine::content::{campaign, files, pack};
use crate::engine::problem::{Problem, Problems};
use crate::engine::run::{Loader, Route, Setup};
use crate::host::desktop::disk;
use std::path::{Path, PathBuf};
use std::sync::Arc;

impl From<NoLevel> for Stop {
    fn from(why: NoLevel) -> Self {
        match why {
            NoLevel::Usage(message) => Self::Usage(message),
            NoLevel::Faulty(problems) => Self::Content(problems),
        }
    }
}

/// The options that say how a level is played.
#[derive(clap::Args)]
pub struct Options {
    /// Which level of a pack or a foreign file: a number from 1, or a name [default: 1]
    #[arg(long, value_name = "LEVEL")]
    level: Option<String>,
    /// Which difficulty, where a campaign or a foreign file has several [default: 1]
    #[arg(long, value_name = "N")]
    difficulty: Option<u8>,
    /// Override SETTING=VALUE or KIND.TUNING=VALUE; repeatable
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// Begin with this value in a var that carries; repeatable
    #[arg(long, value_name = "VAR=VALUE")]
    carry: Vec<String>,
    /// Begin at the object with this id, as `go_to` would
    #[arg(long, value_name = "ID")]
    at: Option<String>,
    /// Play under another theme
    #[arg(long, value_name = "NAME")]
    pub theme: Option<String>,
    /// Lay a theme's own keys over the level's theme; repeatable
    #[arg(long = "mod", value_name = "NAME")]
    pub mods: Vec<String>,
}

/// A level, or a campaign with its first one.
pub struct Loaded {
    pub setup: Setup,
    pub route: Option<Arc<Route>>,
}

impl Options {
    /// Whether none is given.
    pub fn is_empty(&self) -> bool {
        let lists = [&self.set, &self.carry, &self.mods];
        let texts = [&self.level, &self.at, &self.theme];
        lists.iter().all(|list| list.is_empty()) && texts.iter().all(|text| text.is_none()) && self.difficulty.is_none()
    }

    /// The options win over what a replay says.
    pub fn load(&self, files: &Files, path: &Path, replay: Option<&Replay>) -> Result<Loaded, Stop> {
        let mut files = files.clone();
        let opened = Opened::without_replays(&mut files, path)?;
        let path = pick(&opened, &files, path, self.level.as_deref(), self.difficulty)?;
        let theme = self.theme.as_ref().or(replay.and_then(|replay| replay.theme.as_ref()));
        let theme = theme.map(|name| find_theme(&mut files, &path, name)).transpose()?;
        let mods = replay.filter(|_| self.mods.is_empty()).map_or(&self.mods, |replay| &replay.mods);
        let problems = Problems::default();
        let (loader, other) = (&mut Loader::default(), theme.as_deref());
        loader.mods = mods.iter().map(|name| find_theme(&mut files, &path, name)).collect::<Result<_, _>>()?;
        let loaded = match campaign::is_campaign(&path) {
            true => {
                Route::load(loader, &files, &path, other, &problems).map(|route| (route.first().clone(), Some(route)))
            }
            false => loader.setup(&files, &path, other, &problems).map(|setup| (setup, None)),
        };
        let Some((mut setup, mut route)) = loaded.filter(|_| !problems.has_errors()) else {
            let misfit = theme.and_then(|theme| of_another_game(&files, &path, &theme));
            return Err(problems.into_vec().into_iter().chain(misfit).collect::<Vec<_>>().into());
        };
        complain(&problems.into_vec());
        let goals = setup.goals().filter(|_| replay.is_some_and(|replay| !replay.goals));
        let without_goals: Vec<String> =
            goals.map(|field| format!("{}={}", field.name, field.default.to_json())).collect();
        let mut apply = |overrides: &[String]| -> Result<(), String> {
            setup = setup.with_overrides(overrides)?;
            route = route.take().map(|route| route.with_overrides(overrides)).transpose()?;
            Ok(())
        };
        if let Some(replay) = replay {
            apply(&[&without_goals[..], &replay.overrides].concat()).map_err(|why| replay.input_at.error(why))?;
        }
        apply(&self.set).map_err(|why| Stop::Usage(format!("in --set: {why}")))?;
        Ok(Loaded { setup: setup.arriving(self.arrival(&setup, replay)?), route: route.map(Arc::new) })
    }

    fn arrival(&self, setup: &Setup, replay: Option<&Replay>) -> Result<Arrival, Stop> {
        let mut arrival = Arrival::default();
        if let Some(replay) = replay {
            replay.arrival.check(setup.theme()).map_err(|why| replay.input_at.error(why))?;
            arrival = replay.arrival.clone();
            // The replay's file need not be named as the level's is.
            arrival.left = arrival.left.into_values().map(|left| (setup.level_name(), left)).collect();
        }
        for entry in &self.carry {
            arrival.carry(entry, setup.theme()).map_err(|why| Stop::Usage(format!("in --carry: {why}")))?;
        }
        if let Some(id) = &self.at {
            setup.find_entrance(id).map_err(|why| Stop::Usage(format!("in --at: {why}")))?;
            arrival.at = Some(id.clone());
        }
        Ok(arrival)
    }
}

/// The file of the level that `--level` and `--difficulty` mean. Warnings about it are printed.
pub fn pick(
    opened: &Opened,
    files: &Files,
    path: &Path,
    level: Option<&str>,
    difficulty: Option<u8>,
) -> Result<PathBuf, Stop> {
    let (path, warnings) = opened.level(files, path, level.unwrap_or("1"))?;
    complain(&warnings);
    let Some((difficulty, folder)) = difficulty.zip(path.parent()) else { return Ok(path) };
    let campaign = Campaign::load(files, folder, &Problems::default());
    let alone = || (difficulty == 1).then(|| path.clone());
    campaign.at_difficulty(&path, difficulty).or_else(alone).ok_or_else(|| {
        Stop::Usage(match campaign.difficulties() {
            1 => "this level has one difficulty; leave --difficulty out".into(),
            highest => format!("--difficulty is from 1 to {highest}, and is for one level"),
        })
    })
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
