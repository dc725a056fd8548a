//! All that has happened in the present run. The host sends it to whoever comes late, and anyone makes a replay of it.

use super::messages::{Beginning, Deed, RunCount, Step};
use crate::engine::content::input::Input;
use crate::engine::content::replay::{Digest, Replay};
use crate::engine::run::change::{Change, Difference};
use crate::engine::run::{Run, Setup, edits};
use crate::engine::world::Tick;

#[derive(Clone)]
pub struct History {
    pub run: RunCount,
    pub seed: u64,
    /// What it began under, and what it is under now.
    start: Setup,
    pub latest: Setup,
    saved_world: Option<serde_json::Value>,
    first_tick: Tick,
    first_hash: u32,
    steps: Vec<Step>,
    /// One for each of the steps that are ticks.
    inputs: Vec<Input>,
    edit_bytes: usize,
}

pub fn short_hash(run: &Run) -> u32 {
    run.hash() as u32
}

fn is_tick(step: &Step) -> bool {
    matches!(step.0, Deed::Tick(_) | Deed::Thought(_))
}

impl History {
    /// `first_tick` and `hash` are those of the world that it begins with.
    pub fn new(beginning: Beginning, setup: Setup, first_tick: Tick) -> Self {
        Self {
            run: beginning.run,
            seed: beginning.seed,
            start: setup.clone(),
            latest: setup,
            saved_world: beginning.world,
            first_tick,
            first_hash: beginning.hash,
            steps: Vec::new(),
            inputs: Vec::new(),
            edit_bytes: 0,
        }
    }

    pub fn start(&self) -> &Setup {
        &self.start
    }

    /// For one who has the files of `start`.
    pub fn beginning(&self) -> Beginning {
        let content = Difference::beside_files(&self.start);
        Beginning { run: self.run, content, seed: self.seed, world: self.saved_world.clone(), hash: self.first_hash }
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn tick(&self) -> Tick {
        self.first_tick.saturating_add(self.inputs.len() as Tick)
    }

    pub fn ticks_played(&self) -> usize {
        self.inputs.len()
    }

    pub fn edit_bytes(&self) -> usize {
        self.edit_bytes
    }

    pub fn add_tick(&mut self, step: Step, input: Input) {
        self.steps.push(step);
        self.inputs.push(input);
    }

    /// Any step but a tick, with the content that it leads to if that is new.
    pub fn add(&mut self, step: Step, setup: Option<Setup>) {
        if let Some(setup) = setup {
            self.latest = setup;
        }
        match &step.0 {
            Deed::Back(tick) => {
                while self.tick() > *tick && self.steps.pop_if(|last| is_tick(last)).is_some() {
                    self.inputs.pop();
                }
                return;
            }
            Deed::Change(change) if let Change::Content(difference) = &**change => {
                // A run that is changed before its first tick begins anew, so the lobby leaves no trace.
                if self.steps.is_empty() && self.saved_world.is_none() {
                    self.start = self.latest.clone();
                    self.first_hash = step.1;
                    return;
                }
                self.edit_bytes += difference.bytes();
            }
            _ => {}
        }
        self.edit_bytes += size_of::<Change>();
        self.steps.push(step);
    }

    /// Whether a person has given one of the last so many steps, all of which are ticks.
    pub fn has_order_within(&self, ticks: usize) -> bool {
        let last = self.steps.iter().rev().take(ticks).take_while(|step| is_tick(step));
        last.into_iter().any(|step| matches!(step.0, Deed::Tick(_)))
    }

    /// `base` is what the replay's level will load as.
    pub fn replay(&self, base: &Setup) -> Result<Replay, String> {
        if self.saved_world.is_some() {
            return Err("this game went on from a saved one, so it has no replay from its start".into());
        }
        let mut hashes = vec![self.first_hash];
        let mut changes = Vec::new();
        for step in &self.steps {
            if let Deed::Change(change) = &step.0 {
                changes.push((hashes.len() as Tick - 1, &**change));
                hashes.pop();
            }
            hashes.extend((step.0 != Deed::GiveUp).then_some(step.1));
        }
        let digests = hashes.into_iter().map(|hash| Digest::of(hash.into())).collect();
        if changes.is_empty() && base.theme().identity == self.start.theme().identity {
            return Ok(Replay { digests, ..self.start.replay_of(self.seed, &self.inputs) });
        }
        let edits = edits::to_text(base, &self.start, &changes).map_err(|error| error.to_string())?;
        Ok(Replay { digests, edits, overrides: Vec::new(), ..base.replay_of(self.seed, &self.inputs) })
    }
}
