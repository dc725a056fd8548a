//! A journal written down: all that it takes to play a run again on a machine that has none of its files.

use super::change::{Change, Difference};
use super::edits::Edit;
use super::{Run, WrittenContent};
use crate::engine::content::input::{Input, Press};
use crate::engine::problem::Problem;
use crate::engine::world::World;
use serde::{Deserialize, Serialize};

/// A run from its start up to some tick. It is no file format yet, so its shape may change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Log {
    content: Difference,
    seed: u64,
    /// The world that it began from, unless that is the level as `start` leaves it.
    world: Option<serde_json::Value>,
    entries: Vec<LogEntry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum LogEntry {
    /// Each press is an action, a player and the arguments.
    Ticks {
        count: usize,
        presses: Vec<(String, u8, Vec<i64>)>,
        automatic: bool,
    },
    Change(Change),
}

impl Run {
    /// All that has led to the present tick.
    pub fn log(&self) -> Log {
        let first_tick = self.journal.first_tick();
        let first = self.journal.keyframe(first_tick);
        let (setup, world) = first.map_or((&self.setup, self.world()), |first| (&first.setup, &first.world));
        let mut changes = self.journal.changes().filter(|(tick, _)| *tick > first_tick).peekable();
        let mut entries = Vec::new();
        for (tick, entry) in (first_tick + 1..).zip(self.journal.split_at(self.world().tick).0) {
            let written = |press: &Press| (press.action.to_string(), press.player, press.args.clone());
            let own: Vec<_> = entry.input.presses().iter().map(written).collect();
            match entries.last_mut() {
                Some(LogEntry::Ticks { count, presses, automatic })
                    if *presses == own && *automatic == entry.automatic =>
                {
                    *count += 1
                }
                _ => entries.push(LogEntry::Ticks { count: 1, presses: own, automatic: entry.automatic }),
            }
            while let Some((_, change)) = changes.next_if(|(made_at, _)| *made_at == tick) {
                entries.push(LogEntry::Change(change.clone()));
            }
        }
        Log {
            content: Difference::between(None, setup, &[]),
            seed: self.seed,
            world: (!self.pristine).then(|| world.save(setup.theme())),
            entries,
        }
    }
}

impl Log {
    /// Plays it all again.
    pub fn to_run(&self) -> Result<Run, Problem> {
        let mut content = WrittenContent::default();
        let setup = content.apply(&self.content)?;
        let mut run = match &self.world {
            None => Run::new(setup, self.seed)?,
            Some(saved) => {
                let world = World::restore(saved, setup.theme());
                let world =
                    world.ok_or_else(|| setup.level.at.error("the world that this run began from is damaged"))?;
                Run::resume(setup, self.seed, world)
            }
        };
        for entry in &self.entries {
            match entry {
                LogEntry::Ticks { count, presses, automatic } => {
                    let press = |(action, player, args): &(String, u8, Vec<i64>)| Press {
                        args: args.clone(),
                        ..Press::new(action.as_str(), *player)
                    };
                    let input: Input = presses.iter().map(press).collect();
                    for _ in 0..*count {
                        run.machine.output.events.clear();
                        run.step_with(input.clone(), *automatic)?;
                    }
                }
                LogEntry::Change(change) => Edit::load(change, &mut content)?.make(&mut run)?,
            }
        }
        Ok(run)
    }
}
