//! Playing a bundle with no window: for an exported program's `verify`, and for a page's `window.rockery`.

use super::{ROOT, start_level};
use crate::engine::content::campaign;
use crate::engine::content::files::{self, Files};
use crate::engine::content::input;
use crate::engine::content::replay::Replay;
use crate::engine::problem::{Problem, strictly};
use crate::engine::run::verify::{self, Mode};
use crate::engine::run::{Loader, Route, Solution};
use crate::play::library;
use crate::play::playback::COMPUTER_ORDER;
use serde_json::{Value as Json, json};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A bundle's files, with the themes that have been read from them.
pub struct Windowless {
    files: Files,
    loader: Loader,
}

fn as_text(problems: Vec<Problem>) -> String {
    problems.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n")
}

/// What `run --json` prints, and how long the input takes to play in seconds.
fn play(solution: &Solution) -> Result<(Json, f64), Problem> {
    let (is_campaign, inputs) = (solution.route.is_some(), &solution.inputs);
    let mut journey = solution.journey()?;
    let mut seconds = 0.0;
    for input in inputs {
        if journey.run.is_over() {
            break;
        }
        let rate = journey.run.machine.ticks_per_second;
        seconds += if rate > 0.0 { rate.recip() } else { COMPUTER_ORDER.as_secs_f64() };
        journey.play(input)?;
    }
    let run = &journey.run;
    let mut report = run.world().report(run.setup.theme());
    if is_campaign {
        report.more.insert("level".into(), run.setup.level_name().into());
    }
    Ok((json!(report), seconds))
}

impl Windowless {
    pub fn new(files: Files) -> Self {
        Self { files, loader: Loader::default() }
    }

    fn name_of(file: &Path) -> String {
        let root = Path::new(ROOT);
        let inner = file.strip_prefix(root.join("scenarios")).or_else(|_| file.strip_prefix(root)).unwrap_or(file);
        files::slashed(&inner.with_extension(""))
    }

    pub fn levels(&self) -> Vec<String> {
        library::levels(&self.files, Path::new(ROOT)).iter().map(|level| Self::name_of(level)).collect()
    }

    fn replays(&self) -> Vec<PathBuf> {
        self.files.list(Path::new(ROOT)).into_iter().filter(|file| files::has_extension(file, "replay")).collect()
    }

    /// The names of the levels and the campaigns that have one.
    pub fn solutions(&self) -> Vec<String> {
        self.replays().iter().map(|replay| Self::name_of(replay)).collect()
    }

    /// A level or a campaign by its file's name, or else a level as `run --level` takes it.
    fn find(&self, name: &str) -> Result<PathBuf, String> {
        let (root, bare) = (Path::new(ROOT), files::without_extension(name, "toml").unwrap_or(name));
        let campaigns = library::campaigns(&self.files, root);
        let mut whole = campaigns.iter().map(|own| campaign::file_in(&self.files, &own.folder));
        let by_file =
            start_level(&self.files, root, bare).or_else(|| whole.find(|own| own.with_extension("").ends_with(bare)));
        by_file.map_or_else(|| library::find_level(&self.files, root, name), Ok)
    }

    /// What `run --json` prints for this input.
    pub fn run(&mut self, name: &str, input: &str, seed: u64) -> Result<Json, String> {
        let path = self.find(name)?;
        let loaded = strictly(|problems| {
            if !campaign::is_campaign(&path) {
                return Some((self.loader.setup(&self.files, &path, None, problems)?, None));
            }
            let route = Route::load(&mut self.loader, &self.files, &path, None, problems)?;
            Some((route.first().clone(), Some(Arc::new(route))))
        });
        let (setup, route) = loaded.map_err(as_text)?;
        let inputs = input::parse_text(input, setup.theme())
            .map_err(|error| format!("in the input, at `{}`: {}", &input[error.span], error.message))?;
        let replay = Replay { seed, ..Replay::default() };
        Ok(play(&Solution { setup, route, replay, inputs, edits: Default::default() })
            .map_err(|problem| problem.to_string())?
            .0)
    }

    /// The same for a stored solution, with the `seconds` that it takes to play.
    pub fn replay(&mut self, name: &str) -> Result<Json, String> {
        let solution = self.solution(&self.find(name)?).map_err(as_text)?;
        let (mut report, seconds) = play(&solution).map_err(|problem| problem.to_string())?;
        report["seconds"] = seconds.into();
        Ok(report)
    }

    fn solution(&mut self, path: &Path) -> Result<Solution, Vec<Problem>> {
        strictly(|problems| Solution::load(&mut self.loader, &self.files, path, None, problems))
    }

    /// Whether each solution wins.
    pub fn verify(&mut self, strict: bool) -> Vec<Result<(), Vec<Problem>>> {
        let wins = |solution: Solution| {
            verify::solution(&solution, Mode { strict, plain: false }, || true).map_err(|why| vec![why])
        };
        self.replays().iter().map(|replay| self.solution(replay).and_then(wins)).collect()
    }
}
