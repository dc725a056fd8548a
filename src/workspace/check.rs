//! Checks any file of a project, and replays its solutions and rule tests.

use super::locate::{self, Role};
use crate::content::campaign::Campaign;
use crate::content::files::{Files, has_extension};
use crate::content::input::Input;
use crate::content::node::Node;
use crate::content::pack::{Manifest, Pack};
use crate::content::replay::Replay;
use crate::content::rule_test::{self, RuleTest};
use crate::content::theme::Theme;
use crate::content::{picture, scenario, sound};
use crate::import::{self, Import};
use crate::problem::{Problem, Problems, strictly};
use crate::script::{self, Rules};
use crate::sim::setup::Loader;
use crate::sim::{Review, Run, Setup, verify};
use std::path::Path;
use std::sync::Arc;

pub struct Checker<'a> {
    pub files: &'a Files,
    pub loader: Loader,
}

/// How many solutions and tests passed, and what is wrong with the others.
#[derive(Debug, Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    pub problems: Vec<Problem>,
}

impl Tally {
    fn count(&mut self, result: Result<(), Vec<Problem>>) {
        *if result.is_ok() { &mut self.passed } else { &mut self.failed } += 1;
        self.problems.extend(result.err().into_iter().flatten());
    }
}

impl<'a> Checker<'a> {
    pub fn new(files: &'a Files) -> Self {
        Self { files, loader: Loader::default() }
    }

    /// Every problem in a file or folder, the game's own level checks included.
    pub fn check(&mut self, path: &Path, problems: &Problems) {
        let named = !self.files.is_folder(path);
        for file in locate::covered(self.files, path) {
            match locate::role(self.files, &file) {
                Role::Scenario => self.scenario(&file, problems),
                Role::Theme => drop(self.loader.rules(self.files, &file, problems)),
                Role::Campaign => self.campaign(file.parent().unwrap_or(path), problems),
                Role::Tests => drop(self.tests(&file, problems)),
                Role::Replay => drop(self.solution(&file, problems)),
                Role::Script => self.script(&file, problems),
                Role::Asset => drop(problems.take(self.asset(&file))),
                Role::Foreign => self.foreign(&file, problems),
                Role::Manifest => drop(Manifest::of(self.files, file.parent().unwrap_or(path), problems)),
                Role::Pack => match self.with_pack(&file) {
                    Ok(files) => Checker::new(&files).check(&file, problems),
                    Err(refusal) => problems.extend(refusal),
                },
                Role::Other if named => problems.add(import::unrecognised(&file)),
                Role::Other => {}
            }
        }
    }

    fn with_pack(&self, path: &Path) -> Result<Files, Vec<Problem>> {
        let mut files = self.files.clone();
        Pack::mount(&mut files, path).map(|_| files)
    }

    fn foreign(&self, path: &Path, problems: &Problems) {
        let mut files = self.files.clone();
        let Some(import) = Import::mount(&mut files, path) else { return };
        let (mut checker, converted) = (Checker::new(&files), Problems::default());
        for level in import.levels.iter().filter(|level| level.is_sound()) {
            checker.scenario(&path.join(&level.file), &converted);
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
            own.take(Run::new(setup, 1).and_then(|mut run| run.screen()));
        }
        problems.extend(own.into_vec());
    }

    /// Every position must have a level for each number of people that the game can be played by.
    pub fn campaign(&mut self, folder: &Path, problems: &Problems) {
        let campaign = Campaign::load(self.files, folder, problems);
        for stage in &campaign.stages {
            let load =
                |name: &String| self.loader.setup(self.files, &campaign.path_of(name), None, &Problems::default());
            let Some(setups) = stage.scenarios.iter().map(load).collect::<Option<Vec<Setup>>>() else { continue };
            let Some((theme, party)) =
                setups.first().and_then(|setup| Some((setup.theme(), setup.theme().party.as_ref()?)))
            else {
                continue;
            };
            for size in
                (1..=theme.players).filter(|size| !setups.iter().any(|setup| setup.party_sizes().contains(size)))
            {
                let (people, suiting) =
                    (crate::content::text::counted(size.into(), "player"), party.values_for(size).join("` or `"));
                problems.error(&stage.at, format!("this position has no level for {people}; list a `{suiting}` level with it, as in `[\"a\", \"b\"]`"));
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

    fn asset(&self, path: &Path) -> Result<(), Problem> {
        let bytes = self.files.read(path)?;
        let is_sound = has_extension(path, "wav") || has_extension(path, "ogg");
        let read = if is_sound { sound::open(&bytes).map(drop) } else { picture::decode(&bytes).map(drop) };
        read.map_err(|why| Problem::in_file(path, format!("cannot use this file: {why}")))
    }

    fn tests(&mut self, path: &Path, problems: &Problems) -> Option<(Arc<Rules>, Vec<RuleTest>)> {
        let node = Node::load(self.files, path, problems)?;
        let rules = self.loader.rules(self.files, &scenario::theme_path(self.files, &node, problems)?, problems)?;
        let tests = rule_test::read_all(&node, &rules.theme, problems);
        Some((rules, tests))
    }

    /// A replay with the scenario beside it, under the replay's theme and overrides.
    pub fn solution(&mut self, path: &Path, problems: &Problems) -> Option<(Setup, Replay, Vec<Input>)> {
        let (replay, level) = (Replay::load(self.files, path, problems)?, path.with_extension("toml"));
        if !self.files.exists(&level) {
            problems.add(
                Problem::in_file(path, "no scenario of the same name lies beside this replay; rename one of them")
                    .warning(),
            );
            return None;
        }
        let theme = replay.theme.as_ref().map(|name| Theme::find(self.files, &self.files.project_of(path), name));
        let theme = problems.at(&replay.input_at, theme.transpose())?;
        let setup = self.loader.setup(self.files, &level, theme.as_deref(), problems)?;
        let setup = problems.at(&replay.input_at, setup.with_overrides(&replay.overrides))?;
        let inputs = replay.inputs(setup.theme(), problems)?;
        Some((setup, replay, inputs))
    }

    /// Replays the solutions and runs the rule tests that a file or folder covers.
    pub fn verify(&mut self, path: &Path, plain: bool, tally: &mut Tally) {
        let mut covered = locate::covered(self.files, path);
        if !self.files.is_folder(path) && locate::role(self.files, path) == Role::Scenario {
            covered.extend(Some(path.with_extension("replay")).filter(|replay| self.files.exists(replay)));
        }
        for file in covered {
            match locate::role(self.files, &file) {
                Role::Replay => tally.count(strictly(|problems| self.solution(&file, problems)).and_then(
                    |(setup, replay, inputs)| {
                        verify::replay(setup, &replay, &inputs, plain).map_err(|problem| {
                            let cause = (problem.file != file)
                                .then(|| Problem::in_file(&file, "this solution does not win: a script failed"));
                            cause.into_iter().chain([problem]).collect()
                        })
                    },
                )),
                Role::Tests => match strictly(|problems| self.tests(&file, problems)) {
                    Ok((rules, tests)) => tests.iter().for_each(|test| {
                        tally.count(verify::rule_test(&rules, test, plain).map_err(|problem| vec![problem]))
                    }),
                    Err(problems) => tally.count(Err(problems)),
                },
                Role::Pack => match self.with_pack(&file) {
                    Ok(files) => Checker::new(&files).verify(&file, plain, tally),
                    Err(refusal) => tally.count(Err(refusal)),
                },
                Role::Other if file == path => tally.count(Err(vec![import::unrecognised(&file)])),
                _ => {}
            }
        }
    }
}
