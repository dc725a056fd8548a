//! The live edits in a replay: one line of JSON for each, with the tick that it follows.
//!
//! The level's files may have been saved since, so the first line, at tick 0, puts back whatever a later one changes.

use super::change::{Change, Difference, LayerCell, Patch};
use super::{Run, Setup, WrittenContent};
use crate::engine::content::input::Input;
use crate::engine::content::replay::Replay;
use crate::engine::content::value::{ActorId, Value};
use crate::engine::problem::{Problem, Problems};
use crate::engine::world::Tick;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
struct Line {
    tick: Tick,
    #[serde(flatten)]
    change: Change,
}

/// A change that is ready to be made.
pub enum Edit {
    Content(Setup, Vec<LayerCell>),
    Fire(ActorId, Value),
}

impl Edit {
    pub fn load(change: &Change, content: &mut WrittenContent) -> Result<Self, Problem> {
        Ok(match change {
            Change::Content(difference) => Self::Content(content.apply(difference)?, difference.repainted.clone()),
            Change::Fire { actor, event } => Self::Fire(ActorId(*actor), Value::from_json(event)),
        })
    }

    pub fn make(&self, run: &mut Run) -> Result<(), Problem> {
        match self {
            Self::Content(setup, repainted) => run.change(setup.clone(), repainted),
            Self::Fire(actor, event) => run.fire(*actor, event),
        }
    }
}

/// In the order of their ticks. It is cheap to clone.
#[derive(Clone, Default)]
pub struct Edits(Arc<Vec<(Tick, Edit)>>);

impl Edits {
    /// `setup` is the level as its files are now.
    pub fn of(replay: &Replay, setup: &Setup) -> Result<Self, Problem> {
        let mut content = None;
        let mut edits: Vec<(Tick, Edit)> = Vec::new();
        for (index, text) in replay.edits.lines().enumerate().filter(|(_, text)| !text.trim().is_empty()) {
            let damaged = |why: String| replay.edits_at.clone().point().error(format!("in edit {}: {why}", index + 1));
            let Line { tick, change } = serde_json::from_str(text).map_err(|error| damaged(error.to_string()))?;
            if edits.last().is_some_and(|(earlier, _)| *earlier > tick) {
                return Err(damaged("its tick is before that of the edit above it".into()));
            }
            let content = content.get_or_insert_with(|| WrittenContent::of_files(setup.theme().files.files.clone()));
            let edit = Edit::load(&change, content);
            edits.push((tick, edit.map_err(|problem| damaged(format!("{}: {}", problem.place(), problem.message)))?));
        }
        Ok(Self(edits.into()))
    }

    /// The replay's input, which may have any action that the rules had at some time.
    pub fn inputs(&self, replay: &Replay, setup: &Setup, problems: &Problems) -> Option<Vec<Input>> {
        if self.is_empty() {
            return replay.inputs(setup.theme(), problems);
        }
        let mut theme = setup.theme().clone();
        for (_, edit) in self.0.iter() {
            if let Edit::Content(later, _) = edit {
                theme.actions.extend(later.theme().actions.clone());
                theme.players = theme.players.max(later.theme().players);
            }
        }
        replay.inputs(&theme, problems)
    }

    /// What the run is under at its end, if any edit has changed that.
    pub fn last_content(&self) -> Option<&Setup> {
        self.0.iter().rev().find_map(|(_, edit)| if let Edit::Content(setup, _) = edit { Some(setup) } else { None })
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Makes those that follow the run's present tick.
    pub(super) fn make_due(&self, run: &mut Run) -> Result<(), Problem> {
        let now = run.world().tick;
        let due = self.0[self.0.partition_point(|(tick, _)| *tick < now)..].iter().take_while(|(tick, _)| *tick == now);
        due.map(|(_, edit)| edit).try_for_each(|edit| edit.make(run))
    }
}

/// The lines for a run that began under `start`. `base` is what the replay's level will load as.
pub fn to_text(base: &Setup, start: &Setup, changes: &[(Tick, &Change)]) -> Result<String, serde_json::Error> {
    let mut first = Difference::beside_files(start);
    let changed = changes.iter().filter_map(|(_, change)| match change {
        Change::Content(difference) => Some(difference.rule_files.keys()),
        Change::Fire { .. } => None,
    });
    for name in Difference::between(Some(base), start, &[]).rule_files.keys().chain(changed.flatten()) {
        first.rule_files.insert(name.clone(), start.theme().files.files.get(name).map(|bytes| Patch::whole(bytes)));
    }
    let first = Change::Content(first);
    let line =
        |&(tick, change): &(Tick, &Change)| Ok(serde_json::to_string(&Line { tick, change: change.clone() })? + "\n");
    [(0, &first)].iter().chain(changes).map(line).collect()
}
