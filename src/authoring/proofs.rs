//! Keeps levels proven: replays their solutions in the background, and runs the solver.

use super::solve;
use super::solve::{Gauge, Limits, Verdict};
use crate::engine::content::campaign;
use crate::engine::content::files::{Files, Revision};
use crate::engine::content::stable_hash::StableHash;
use crate::engine::content::text::{counted, sentence};
use crate::engine::platform::Time;
use crate::engine::problem::{Problem, first_error, strictly};
use crate::engine::run::{Loader, Setup, Solution, verify};
use crate::engine::world::Tick;
use crate::host::desktop::latest::{Latest, Wanted};
use crate::host::desktop::system;
use crate::host::desktop::system::Wake;
use crate::play::library;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, mpsc};
use std::time::Duration;

/// Replaying waits this long for a stroke or a slider to come to rest.
const QUIET: Duration = Duration::from_millis(150);

/// What replaying a level's stored solution has shown.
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

    /// For a level's badge, where a bare "Broken" would seem to mean the level.
    pub fn label(&self) -> &'static str {
        match self {
            Self::Unproven => "Unproven",
            Self::Proven(_) => "Proven",
            Self::Broken(..) => "Proof broken",
        }
    }

    pub fn detail(&self) -> String {
        match self {
            Self::Unproven => "No solution is stored.".into(),
            Self::Proven(ticks) => format!("Its solution wins in {}.", counted(*ticks as usize, "tick")),
            Self::Broken(_, why) => sentence(why),
        }
    }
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
        if !files.exists(&files.with_extension(level, "replay")) {
            return Some(Proof::Unproven);
        }
        let solution = match strictly(|problems| Solution::load(&mut self.loader, files, level, None, problems)) {
            Ok(solution) => solution,
            Err(problems) => return Some(Proof::Broken(0, first_error(problems, level).message)),
        };
        let Solution { setup, route, replay, .. } = &solution;
        let own =
            StableHash::default().text(&replay.input_at.source.text).bytes(&files.read(level).unwrap_or_default());
        let levels = route.iter().flat_map(|route| route.levels()).chain([setup]);
        let hash = levels
            .fold(own, |hash, setup| hash.text(&setup.level.at.source.text).number(setup.theme().identity))
            .finish();
        if self.known.get(level).is_none_or(|(known, _)| *known != hash) {
            let trial = verify::Trial::of(&solution, false, wanted);
            if !wanted() {
                return None;
            }
            let broken = |why: String| Proof::Broken(trial.first_difference.unwrap_or(trial.tick), why);
            let proof = match trial.shortfall() {
                None => Proof::Proven(trial.tick),
                Some(_) if trial.is_as_recorded(replay) && !replay.goals => Proof::Unproven,
                Some(why) => broken(why),
            };
            self.known.insert(level.into(), (hash, proof));
        }
        self.known.get(level).map(|(_, proof)| proof.clone())
    }
}

/// A search for a solution of the open level.
pub struct Solving {
    pub setup: Setup,
    pub gauge: Arc<Gauge>,
    pub began: Time,
    pub limits: Limits,
    pub verdict: Option<Result<Verdict, Problem>>,
    coming: Receiver<Result<Verdict, Problem>>,
}

impl Drop for Solving {
    fn drop(&mut self) {
        self.gauge.cancelled.store(true, Relaxed);
    }
}

/// A level's name, if its file gives one, and what replaying its solution showed.
pub struct Finding {
    pub name: Option<String>,
    pub proof: Proof,
}

/// The proofs of the levels that are being followed, and the search for a new solution.
pub struct Proofs {
    findings: HashMap<PathBuf, Finding>,
    solving: Option<Solving>,
    /// First things first.
    followed: Vec<PathBuf>,
    /// The files as they were when those were last asked about.
    revision: Revision,
    prover: Latest<Prover>,
    results: Sender<(PathBuf, Finding)>,
    coming: Receiver<(PathBuf, Finding)>,
    wake: Wake,
}

impl Proofs {
    pub fn new(wake: Wake) -> Self {
        let (results, coming) = mpsc::channel();
        Self {
            findings: HashMap::new(),
            solving: None,
            followed: Vec::new(),
            revision: Revision::default(),
            prover: Latest::new("proofs"),
            results,
            coming,
            wake,
        }
    }

    pub fn finding(&self, level: &Path) -> Option<&Finding> {
        self.findings.get(level)
    }

    pub fn of(&self, level: &Path) -> Option<&Proof> {
        self.finding(level).map(|finding| &finding.proof)
    }

    pub fn followed(&self) -> &[PathBuf] {
        &self.followed
    }

    /// How many of the followed levels are broken.
    pub fn broken(&self) -> usize {
        self.followed.iter().filter(|level| matches!(self.of(level), Some(Proof::Broken(..)))).count()
    }

    pub fn solving(&self) -> Option<&Solving> {
        self.solving.as_ref()
    }

    /// Takes in results. A search is about one version of a level, and is dropped once another is `open`.
    pub fn poll(&mut self, open: Option<&Setup>) {
        self.findings.extend(self.coming.try_iter());
        self.solving.take_if(|solving| open.is_none_or(|open| !open.same(&solving.setup)));
        if let Some(solving) = self.solving.as_mut().filter(|solving| solving.verdict.is_none()) {
            solving.verdict = solving.coming.try_recv().ok();
        }
    }

    /// Has these levels' proofs follow every change. It costs nothing while all stays the same.
    pub fn follow(&mut self, files: &Files, levels: &[PathBuf]) {
        if self.followed == levels && self.revision == files.revision() {
            return;
        }
        self.followed = levels.to_vec();
        self.revision = files.revision();
        let files = files.clone();
        let levels = levels.to_vec();
        let results = self.results.clone();
        let wake = self.wake.clone();
        self.prover.submit(move |prover, wanted| {
            std::thread::sleep(QUIET);
            for level in levels.into_iter().take_while(|_| wanted()) {
                let Some(proof) = prover.prove(&files, &level, wanted) else { continue };
                let is_whole = campaign::is_campaign(&level);
                let name = if is_whole { Some("The whole game".into()) } else { library::written_name(&files, &level) };
                if results.send((level, Finding { name, proof })).is_ok() {
                    wake();
                }
            }
        });
    }

    pub fn solve(&mut self, setup: Setup, limits: Limits) {
        let (verdicts, coming) = mpsc::channel();
        let gauge = Arc::new(Gauge::default());
        self.solving = Some(Solving {
            setup: setup.clone(),
            gauge: gauge.clone(),
            began: system::now(),
            limits,
            verdict: None,
            coming,
        });
        let wake = self.wake.clone();
        system::spawn("search", move || {
            if verdicts.send(solve::solve(&setup, 1, limits, &gauge)).is_ok() {
                wake();
            }
        });
    }

    pub fn cancel_search(&self) {
        if let Some(solving) = &self.solving {
            solving.gauge.cancelled.store(true, Relaxed);
        }
    }
}
