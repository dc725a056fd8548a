//! Keeps levels proven: replays their solutions in the background, stores new ones, and runs the solver.

use super::latest::{Latest, Wanted};
use super::{Wake, Workspace, library};
use crate::content::files::{self, Files};
use crate::content::input::Input;
use crate::content::replay::Replay;
use crate::content::stable_hash::StableHash;
use crate::content::text::counted;
use crate::edit::save;
use crate::problem::{Problem, Problems, first_error, shown, strictly};
use crate::script;
use crate::sim::setup::Loader;
use crate::sim::{Recording, Setup, verify};
use crate::solve::{self, Gauge, Limits, Verdict};
use crate::world::{Outcome, Tick};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

/// Replaying waits this long for a stroke or a slider to come to rest.
const QUIET: Duration = Duration::from_millis(150);

#[derive(Clone, Debug, PartialEq)]
pub enum Proof {
    Unproven,
    /// With the solution's length.
    Proven(Tick),
    /// Where it first goes wrong, and how.
    Broken(Tick, String),
}

impl Proof {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Unproven => "unproven",
            Self::Proven(_) => "proven",
            Self::Broken(..) => "broken",
        }
    }

    pub fn detail(&self) -> String {
        match self {
            Self::Unproven => "No solution is stored.".into(),
            Self::Proven(ticks) => format!("Its solution wins in {}.", counted(*ticks as usize, "tick")),
            Self::Broken(_, why) => crate::content::text::sentence(why),
        }
    }
}

/// A level's solution under the level's own theme.
pub fn solution(loader: &mut Loader, files: &Files, level: &Path) -> Result<(Setup, Replay, Vec<Input>), Problem> {
    let read = |problems: &Problems| {
        let replay = Replay::load(files, &level.with_extension("replay"), problems)?;
        let setup = loader.setup(files, level, None, problems)?;
        let setup = problems.at(&replay.input_at, setup.with_overrides(&replay.overrides))?;
        let inputs = replay.inputs(setup.theme(), problems)?;
        Some((setup, replay, inputs))
    };
    strictly(read).map_err(|problems| first_error(problems, level))
}

#[derive(Default)]
struct Prover {
    loader: Loader,
    /// Each level's last result, with a hash of all that it depends on.
    known: HashMap<PathBuf, (u64, Proof)>,
}

impl Prover {
    /// `None` when the answer is no longer wanted.
    fn prove(&mut self, files: &Files, level: &Path, wanted: Wanted<'_>) -> Option<Proof> {
        if !files.exists(&level.with_extension("replay")) {
            return Some(Proof::Unproven);
        }
        let (setup, replay, inputs) = match solution(&mut self.loader, files, level) {
            Ok(solution) => solution,
            Err(problem) => return Some(Proof::Broken(0, problem.message)),
        };
        let texts = StableHash::default().text(&setup.level.at.source.text).text(&replay.input_at.source.text);
        let hash = texts.number(setup.theme().fingerprint).finish();
        if self.known.get(level).is_none_or(|(known, _)| *known != hash) {
            let trial = verify::Trial::of(setup, &replay, &inputs, false, wanted);
            wanted().then_some(())?;
            let broken = |why: String| Proof::Broken(trial.first_difference.unwrap_or(trial.tick), why);
            self.known.insert(level.into(), (hash, trial.shortfall().map_or(Proof::Proven(trial.tick), broken)));
        }
        self.known.get(level).map(|(_, proof)| proof.clone())
    }
}

/// A search for a solution of the open level.
pub struct Solving {
    pub setup: Setup,
    pub gauge: Arc<Gauge>,
    pub began: Instant,
    pub limits: Limits,
    pub verdict: Option<Result<Verdict, Problem>>,
    coming: Receiver<Result<Verdict, Problem>>,
}

impl Drop for Solving {
    fn drop(&mut self) {
        self.gauge.cancelled.store(true, Relaxed);
    }
}

/// A level, its name if it has one, and what replaying its solution showed.
type Finding = (PathBuf, Option<String>, Proof);

pub struct Proofs {
    pub of: HashMap<PathBuf, Proof>,
    pub names: HashMap<PathBuf, Option<String>>,
    pub solving: Option<Solving>,
    /// The levels, and the versions of the files, that were last asked about.
    asked: (Vec<PathBuf>, [u64; 2]),
    prover: Latest<Prover>,
    results: (Sender<Finding>, Receiver<Finding>),
    wake: Wake,
}

impl Proofs {
    pub(super) fn new(wake: Wake) -> Self {
        let (of, names, asked) = Default::default();
        Self { of, names, solving: None, asked, prover: Latest::new("proofs"), results: mpsc::channel(), wake }
    }

    pub(super) fn poll(&mut self) {
        for (level, name, proof) in self.results.1.try_iter() {
            self.names.insert(level.clone(), name);
            self.of.insert(level, proof);
        }
        if let Some(solving) = self.solving.as_mut().filter(|solving| solving.verdict.is_none()) {
            solving.verdict = solving.coming.try_recv().ok();
        }
    }
}

impl Workspace {
    /// Has these levels' proofs follow every change, first things first. It costs nothing while all stays the same.
    pub fn keep_proven(&mut self, levels: &[PathBuf]) {
        let versions = [self.documents.revision, self.disk_changes];
        if (self.proofs.asked.0.as_slice(), self.proofs.asked.1) == (levels, versions) {
            return;
        }
        self.proofs.asked = (levels.to_vec(), versions);
        let (files, levels) = (self.files().clone(), levels.to_vec());
        let (results, wake) = (self.proofs.results.0.clone(), self.proofs.wake.clone());
        self.proofs.prover.submit(move |prover, wanted| {
            std::thread::sleep(QUIET);
            prover.loader.forget_files();
            for level in levels.into_iter().take_while(|_| wanted()) {
                let Some(proof) = prover.prove(&files, &level, wanted) else { continue };
                let name = library::written_name(&files, &level);
                if results.send((level, name, proof)).is_ok() {
                    wake();
                }
            }
        });
    }

    pub fn solve(&mut self, limits: Limits) {
        let Some(setup) = self.good.clone() else { return };
        let ((verdicts, coming), gauge) = (mpsc::channel(), Arc::new(Gauge::default()));
        let (level, shared, wake) = (setup.clone(), gauge.clone(), self.proofs.wake.clone());
        script::spawn("search", move || {
            verdicts.send(solve::solve(&level, 1, limits, &shared)).map(|()| wake()).is_ok()
        });
        self.proofs.solving = Some(Solving { setup, gauge, began: Instant::now(), limits, verdict: None, coming });
    }

    /// Puts a solution beside the open level, as an edit that is saved and undone like any other.
    pub fn store_solution(&mut self, replay: &Replay) {
        self.attempt(|this| {
            let path = this.own_level()?;
            let own = this.loader.setup(&this.documents.files, &path, None, &Problems::default());
            if own.zip(this.good.as_ref()).is_some_and(|(own, played)| own.theme().id != played.theme().id) {
                return Err("this was won under another theme than the level's own, so it proves nothing".into());
            }
            let path = path.with_extension("replay");
            this.documents.edit("Store the solution", &path, &Replay { theme: None, ..replay.clone() }.to_text());
            this.documents.end_gesture();
            this.reload();
            this.notices.push("The solution is stored with the level. Ctrl+S saves it.".into());
            Ok(())
        });
    }

    pub(super) fn store_if_won(&mut self, recording: &Recording) {
        if recording.world.outcome == Outcome::Won {
            return self.store_solution(&recording.replay);
        }
        let why = "These inputs do not win from the start of the level as it is now. Restart, and win it once more.";
        self.notices.push(why.into());
    }

    /// Writes a rule test into the project that the level's theme can be found from.
    pub(super) fn save_test(&mut self, recording: &Recording) {
        self.attempt(|this| {
            let (level, theme) = (recording.setup.level.path(), recording.setup.theme().path());
            let is_foreign = this.files().project_of(theme) != this.files().builtin() && this.is_read_only(theme);
            let level = if is_foreign { this.own_level()? } else { level.to_path_buf() };
            let own = [&level, theme].into_iter().find(|path| !this.is_read_only(path));
            let project = own.map_or(this.user_project.clone(), |path| this.files().project_of(path));
            let path = this.free_path(&project.join("tests"), &format!("{}-1", files::stem(&level)));
            recording
                .to_test()
                .and_then(|text| save::write(&path, text.as_bytes()))
                .map_err(|problem| problem.message)?;
            // The test names a theme that has only now been copied out of its pack or foreign file.
            if is_foreign {
                this.save().map_err(|problem| problem.message)?;
            }
            let unsaved = if this.documents.is_dirty() { " once you have saved your changes" } else { "" };
            this.notices.push(format!("Saved the run as {}. `rockery verify` runs it{unsaved}.", shown(&path)));
            Ok(())
        });
    }
}
