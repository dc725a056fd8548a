//! Checks any file of a project, and replays its solutions and rule tests.

use super::import::Import;
use super::opened::Opened;
use super::{exits, import, locate};
use crate::engine::content::campaign::{Campaign, Stage};
use crate::engine::content::files::{self, Files, has_extension};
use crate::engine::content::node::Node;
use crate::engine::content::role::{self, Role, role};
use crate::engine::content::rule_test;
use crate::engine::content::rule_test::RuleTest;
use crate::engine::content::theme::Theme;
use crate::engine::content::{font, picture, scenario, sound, text};
use crate::engine::problem::{Problem, Problems, strictly};
use crate::engine::run::verify::{self, Mode};
use crate::engine::run::{Loader, Review, Run, Setup, Solution};
use crate::engine::script;
use crate::engine::script::Rules;
use crate::play::standalone::checked_manifest;
use parking_lot::Mutex;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// Checks and verifies files, reading each theme once.
pub struct Checker<'a> {
    pub files: &'a Files,
    pub loader: Loader,
    /// Hears of each file as its turn comes, and may stop the work.
    pub gauge: Arc<WorkGauge>,
    /// The campaign of the level that was last checked.
    pub around: Option<Campaign>,
}

/// How far work on another thread has got.
#[derive(Default)]
pub struct WorkGauge {
    pub files_done: AtomicUsize,
    pub files: AtomicUsize,
    pub present: Mutex<PathBuf>,
    pub cancelled: AtomicBool,
}

impl WorkGauge {
    pub fn is_wanted(&self) -> bool {
        !self.cancelled.load(Relaxed)
    }

    /// False when the work has been cancelled.
    fn begin(&self, file: &Path) -> bool {
        self.files_done.fetch_add(1, Relaxed);
        *self.present.lock() = file.into();
        self.is_wanted()
    }
}

/// How many solutions and tests passed, and what is wrong with the others.
#[derive(Debug, Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    pub problems: Vec<Problem>,
}

impl Tally {
    pub fn count(&mut self, result: Result<(), Vec<Problem>>) {
        match result {
            Ok(()) => self.passed += 1,
            Err(problems) => {
                self.failed += 1;
                self.problems.extend(problems);
            }
        }
    }
}

impl<'a> Checker<'a> {
    pub fn new(files: &'a Files) -> Self {
        Self { files, loader: Loader::default(), gauge: Arc::default(), around: None }
    }

    /// Every problem in a file or folder, the game's own level checks included.
    pub fn check(&mut self, path: &Path, problems: &Problems) {
        let named = !self.files.is_folder(path);
        for file in locate::covered(self.files, path) {
            if !self.gauge.begin(&file) {
                return;
            }
            match role(self.files, &file) {
                Role::Scenario => self.scenario(&file, problems),
                Role::Theme => drop(self.loader.rules(self.files, &file, problems)),
                Role::Campaign => self.campaign(file.parent().unwrap_or(path), problems),
                Role::Tests => drop(self.tests(&file, problems)),
                Role::Replay => drop(Solution::load(&mut self.loader, self.files, &file, None, problems)),
                Role::Script => self.script(&file, problems),
                Role::Asset => drop(problems.take(asset(self.files, &file))),

                Role::Manifest => drop(checked_manifest(self.files, file.parent().unwrap_or(path), problems)),
                Role::Pack | Role::Other => self.check_inside(&file, named, problems),
            }
        }
    }

    /// A pack or a foreign file. Any other file is an error if it was `named`, and not if it only lies in a folder.
    fn check_inside(&self, path: &Path, named: bool, problems: &Problems) {
        let mut files = self.files.clone();
        match Opened::at(&mut files, path) {
            Ok(Opened::Pack(_)) => Checker::new(&files).check(path, problems),
            Ok(Opened::Foreign(import)) => Checker::new(&files).foreign(&import, problems),
            Ok(_) if named => problems.add(import::unrecognised(path)),
            Ok(_) => {}
            Err(refusal) => problems.extend(refusal),
        }
    }

    fn foreign(&mut self, import: &Import, problems: &Problems) {
        let converted = Problems::default();
        for level in import.levels.iter().filter(|level| level.is_sound()) {
            self.scenario(&import.path.join(&level.file), &converted);
        }
        problems.extend(
            import.all_problems().chain(converted.into_vec().into_iter().map(|problem| import.relocate(problem))),
        );
    }

    fn scenario(&mut self, path: &Path, problems: &Problems) {
        let own = Problems::default();
        if let Some(setup) = self.loader.setup(self.files, path, None, &own).filter(|_| !own.has_errors()) {
            let review = Review::of(&setup);
            own.extend(review.checks.into_iter().chain(review.failures));
            own.take(Run::new(setup.clone(), 1).and_then(|mut run| run.screen()));
            self.exits(&setup, &own);
        }
        problems.extend(own.into_vec());
    }

    fn exits(&mut self, setup: &Setup, problems: &Problems) {
        let Some(folder) = setup.level.path().parent().filter(|_| setup.rules.calls.uses("go_to")) else { return };
        if self.around.as_ref().is_none_or(|campaign| campaign.folder != folder) {
            self.around = Some(Campaign::load(self.files, folder, &Problems::default()));
        }
        let load = |path: &Path| self.loader.setup(self.files, path, None, &Problems::default());
        if let Some(campaign) = &self.around {
            exits::check(setup, campaign, load, problems);
        }
    }

    /// A campaign is for each number of people that one of its levels is made for alone, and must have a level for that
    /// number at every position. Levels that suit several numbers ask for no more than one of them.
    pub fn campaign(&mut self, folder: &Path, problems: &Problems) {
        let campaign = Campaign::load(self.files, folder, problems);
        let mut positions: Vec<(&Stage, Vec<Setup>)> = Vec::new();
        for stage in &campaign.stages {
            let load =
                |name: &String| self.loader.setup(self.files, &campaign.path_of(name), None, &Problems::default());
            let setups = stage.scenarios.iter().map(load).collect::<Option<Vec<Setup>>>();
            positions.extend(
                setups
                    .filter(|setups| setups.first().is_some_and(|setup| setup.theme().party.is_some()))
                    .map(|setups| (stage, setups)),
            );
        }
        let suits = |setups: &[Setup], size: u8| setups.iter().any(|setup| setup.party_sizes().contains(&size));
        let is_whole = |size: &u8| positions.iter().all(|(_, setups)| suits(setups, *size));
        let levels = positions.iter().flat_map(|(_, setups)| setups);
        let stranded = levels.filter(|level| !level.party_sizes().iter().any(is_whole));
        let wanted: BTreeSet<u8> = stranded.flat_map(|level| level.party_sizes().first().copied()).collect();
        for (stage, setups) in &positions {
            for &size in wanted.iter().filter(|size| !suits(setups, **size)) {
                let people = text::counted(size.into(), "player");
                let suiting = setups[0]
                    .theme()
                    .party
                    .as_ref()
                    .map(|party| party.values_for(size).join("` or `"))
                    .unwrap_or_default();
                let advice = format!("list a `{suiting}` level with it, as in `[\"a\", \"b\"]`");
                problems
                    .error(&stage.at, format!("this position has no level for {people}, though another has; {advice}"));
            }
        }
    }

    /// A script is checked with each theme that uses it, or else for its syntax alone.
    fn script(&mut self, path: &Path, problems: &Problems) {
        let project = self.files.project_of(path);
        let mut used = false;
        for theme in self.files.list(&project.join("themes")).iter().filter(|file| has_extension(file, "toml")) {
            let own = Problems::default();
            let rules = self.loader.rules(self.files, theme, &own);
            used |= rules.is_some_and(|rules| rules.theme.all_scripts().any(|script| script.path == path));
            problems.extend(own.into_vec().into_iter().filter(|problem| problem.file == path));
        }
        if let Some(source) = self.files.source(path, problems).filter(|_| !used) {
            problems.take(script::check_syntax(&source));
            let original = path.strip_prefix(&project).map(|name| self.files.builtin().join(name));
            if original.is_ok_and(|original| original != path && self.files.exists(&original)) {
                let why = "this copy of a built-in script is not used; name it in your theme, as a kind's `script` or under `[modules]`";
                problems.add(Problem::in_file(path, why).warning());
            }
        }
    }

    fn tests(&mut self, path: &Path, problems: &Problems) -> Option<(Arc<Rules>, Vec<RuleTest>)> {
        let node = Node::load(self.files, path, problems)?;
        let theme = scenario::theme_path(self.files, &node, problems)?;
        let mods = Theme::find_all(self.files, &self.files.project_of(path), &node.reader(problems).texts("mods"));
        let mods = problems.at(node.get("mods").map_or(&node.at, |mods| &mods.at), mods)?;
        let rules = self.loader.with_mods(mods, |loader| loader.rules(self.files, &theme, problems))?;
        let tests = rule_test::read_all(&node, &rules.theme, problems);
        Some((rules, tests))
    }

    /// Replays the solutions and runs the rule tests that a file or folder covers.
    pub fn verify(&mut self, path: &Path, mode: Mode, tally: &mut Tally) {
        let mut covered = locate::covered(self.files, path);
        if !self.files.is_folder(path) && [Role::Scenario, Role::Campaign].contains(&role(self.files, path)) {
            covered.extend(Some(self.files.with_extension(path, "replay")).filter(|replay| self.files.exists(replay)));
        }
        for file in covered {
            if !self.gauge.begin(&file) {
                return;
            }
            match role(self.files, &file) {
                Role::Replay => tally.count(self.verify_solution(&file, mode)),
                Role::Tests => match strictly(|problems| self.tests(&file, problems)) {
                    Ok((rules, tests)) => {
                        for test in &tests {
                            let result = verify::rule_test(&rules, test, mode.plain, || self.gauge.is_wanted());
                            tally.count(result.map_err(|problem| vec![problem]));
                        }
                    }
                    Err(problems) => tally.count(Err(problems)),
                },
                Role::Pack => self.verify_inside(&file, mode, tally),
                Role::Other if file == path => self.verify_inside(&file, mode, tally),
                _ => {}
            }
        }
    }

    fn verify_inside(&self, path: &Path, mode: Mode, tally: &mut Tally) {
        let mut files = self.files.clone();
        match Opened::at(&mut files, path) {
            Ok(Opened::Pack(_)) => Checker::new(&files).verify(path, mode, tally),
            Ok(Opened::Foreign(import)) => {
                if import.levels.is_empty() {
                    return tally.count(Err(import.problems));
                }
                for problem in import.levels.into_iter().flat_map(|level| level.failed_solutions) {
                    tally.count(Err(vec![problem]));
                }
                // Its solutions come without digests.
                Checker::new(&files).verify(path, Mode { strict: false, ..mode }, tally);
            }
            Ok(_) => tally.count(Err(vec![import::unrecognised(path)])),
            Err(refusal) => tally.count(Err(refusal)),
        }
    }

    fn verify_solution(&mut self, file: &Path, mode: Mode) -> Result<(), Vec<Problem>> {
        let solution = strictly(|problems| Solution::load(&mut self.loader, self.files, file, None, problems))?;
        verify::solution(&solution, mode, || self.gauge.is_wanted()).map_err(|problem| {
            let cause =
                (problem.file != file).then(|| Problem::in_file(file, "this solution does not win: a script failed"));
            cause.into_iter().chain([problem]).collect()
        })
    }
}

/// Whether a picture, a sound or a font can be read.
pub fn asset(files: &Files, path: &Path) -> Result<(), Problem> {
    let bytes = files.read(path)?;
    let read = match path {
        _ if files::is_sound(path) => sound::open(&bytes).map(drop),
        _ if role::is_picture(path) => picture::decode(&bytes).map(drop),
        _ => font::open(&bytes).map(drop),
    };
    read.map_err(|why| Problem::in_file(path, format!("cannot use this file: {why}")))
}
