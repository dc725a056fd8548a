//! What a run remembers: its inputs and changes, snapshots along the way, and the moments worth marking.

use super::Setup;
use super::change::Change;
use crate::engine::content::input::Input;
use crate::engine::content::value::Text;
use crate::engine::world::{Tick, World};
use std::sync::Arc;
use std::time::Duration;

/// A snapshot is kept after this much work, so going back never replays for long. It has no bearing on results.
const KEYFRAME_WORK: Duration = Duration::from_millis(12);
const KEYFRAME_BYTES: usize = 150 << 20;

pub(super) struct Keyframe {
    pub world: World,
    pub setup: Setup,
    /// The start, an edit or a reload: replaying inputs alone would not lead here.
    pub essential: bool,
}

impl Keyframe {
    /// Roughly the memory that it holds beyond what it shares with the one before.
    fn bytes_beyond(&self, earlier: &Self) -> usize {
        self.world.bytes_beyond(&earlier.world) + self.setup.bytes_beyond(&earlier.setup)
    }
}

#[derive(Clone)]
pub(super) struct Entry {
    pub input: Input,
    /// The theme's `think` gave this input.
    pub automatic: bool,
}

/// What a mark on the timeline stands for, the least weighty first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Moment {
    Pickup,
    Edit,
    Reload,
    Death,
    Win,
}

/// A moment worth showing on the timeline.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub tick: Tick,
    pub moment: Moment,
    pub text: Text,
}

/// A run's history. Its start, inputs and changes say all; the snapshots only make going back quick.
#[derive(Clone)]
pub struct Journal {
    pub(super) entries: Vec<Entry>,
    /// Each with the tick that it follows.
    changes: Vec<(Tick, Arc<Change>)>,
    /// Each with the bytes that it adds to those before. The first is the start.
    keyframes: Vec<(Arc<Keyframe>, usize)>,
    /// The run cannot go back before this tick, as the edits up to it have been dropped for want of room.
    earliest: Tick,
    pub marks: Arc<Vec<Mark>>,
    /// The last tick that has been played under the present rules. Inputs beyond it date from before a change.
    pub known: Tick,
    /// Counts the times that the future was dropped or changed.
    pub version: u64,
    work: Duration,
    spacing: Duration,
}

impl Default for Journal {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            changes: Vec::new(),
            keyframes: Vec::new(),
            earliest: 0,
            marks: Arc::default(),
            known: 0,
            version: 0,
            work: Duration::ZERO,
            spacing: KEYFRAME_WORK,
        }
    }
}

impl Journal {
    pub fn first_tick(&self) -> Tick {
        self.keyframes.first().map_or(0, |(keyframe, _)| keyframe.world.tick)
    }

    /// How far back the run can go.
    pub fn earliest_tick(&self) -> Tick {
        self.earliest.max(self.first_tick())
    }

    /// What the snapshots hold beyond the start.
    pub fn snapshot_bytes(&self) -> usize {
        self.keyframes.iter().map(|(_, bytes)| bytes).sum()
    }

    pub fn last_tick(&self) -> Tick {
        self.first_tick() + self.entries.len() as Tick
    }

    pub fn changes(&self) -> impl Iterator<Item = (Tick, &Change)> {
        self.changes.iter().map(|(tick, change)| (*tick, &**change))
    }

    pub(super) fn note_change(&mut self, tick: Tick, change: Change) {
        self.changes.push((tick, Arc::new(change)));
    }

    /// The entries that lead up to a tick, and those that follow it.
    pub(super) fn split_at(&self, tick: Tick) -> (&[Entry], &[Entry]) {
        self.entries.split_at((tick.saturating_sub(self.first_tick()) as usize).min(self.entries.len()))
    }

    /// The latest snapshot at or before a tick.
    pub(super) fn keyframe(&self, tick: Tick) -> Option<&Arc<Keyframe>> {
        let until = self.keyframes.partition_point(|(keyframe, _)| keyframe.world.tick <= tick);
        self.keyframes[..until].last().map(|(keyframe, _)| keyframe)
    }

    pub(super) fn push(&mut self, input: Input, automatic: bool) {
        // A held key costs one allocation, however long it is held.
        let input =
            self.entries.last().map(|last| &last.input).filter(|last| **last == input).cloned().unwrap_or(input);
        self.entries.push(Entry { input, automatic });
    }

    pub(super) fn mark(&mut self, tick: Tick, moment: Moment, text: impl Into<Text>) {
        let marks = Arc::make_mut(&mut self.marks);
        marks.pop_if(|last| (last.tick, last.moment) == (tick, moment));
        marks.push(Mark { tick, moment, text: text.into() });
    }

    /// Notes a tick that was played for the first time, and what it cost.
    pub(super) fn played(&mut self, world: &World, setup: &Setup, work: Duration) {
        self.known = world.tick;
        self.work += work;
        if self.work >= self.spacing {
            self.keep(world, setup, false);
        }
    }

    pub(super) fn keep(&mut self, world: &World, setup: &Setup, essential: bool) {
        let replaced = self.keyframes.pop_if(|(last, _)| last.world.tick == world.tick);
        let essential = essential || replaced.is_some_and(|(keyframe, _)| keyframe.essential);
        self.add(Arc::new(Keyframe { world: world.clone(), setup: setup.clone(), essential }));
        self.known = world.tick;
        self.work = Duration::ZERO;
        self.make_room();
    }

    fn add(&mut self, keyframe: Arc<Keyframe>) {
        let bytes = self.keyframes.last().map_or(0, |(last, _)| keyframe.bytes_beyond(last));
        self.keyframes.push((keyframe, bytes));
    }

    /// Drops every other snapshot that only saves time. If that is not enough, the older part of the history goes.
    fn make_room(&mut self) {
        if self.snapshot_bytes() <= KEYFRAME_BYTES {
            return;
        }
        let all = std::mem::take(&mut self.keyframes);
        let optional: usize = all.iter().filter(|(keyframe, _)| !keyframe.essential).map(|(_, bytes)| bytes).sum();
        let last = all.len() - 1;
        let is_thinned = optional > KEYFRAME_BYTES / 4;
        if is_thinned {
            self.spacing = self.spacing.saturating_mul(2);
        } else {
            self.earliest = self.earliest.max(all[all.len().div_ceil(4).min(last)].0.world.tick);
        }
        for (place, (keyframe, _)) in all.into_iter().enumerate() {
            let tick = keyframe.world.tick;
            let is_needed =
                keyframe.essential || tick == self.earliest || !is_thinned || (last - place).is_multiple_of(2);
            if place == 0 || tick >= self.earliest && is_needed {
                self.add(keyframe);
            }
        }
    }

    /// Forgets what was worked out beyond a tick, but not the inputs.
    pub(super) fn doubt_after(&mut self, tick: Tick) {
        while self.keyframes.pop_if(|(keyframe, _)| keyframe.world.tick > tick).is_some() {}
        self.changes.retain(|(made_at, _)| *made_at <= tick);
        if self.known > tick {
            Arc::make_mut(&mut self.marks).retain(|mark| mark.tick <= tick);
            // How much work lies behind the last snapshot is no longer known.
            self.work = self.spacing;
        }
        self.known = tick;
        self.version += 1;
    }

    pub(super) fn forget_after(&mut self, tick: Tick) {
        if tick < self.last_tick() {
            self.doubt_after(tick);
            self.entries.truncate(self.split_at(tick).0.len());
        }
    }

    /// Takes over what a copy of this journal has worked out further ahead.
    pub fn adopt(&mut self, copy: &Self) {
        if copy.version == self.version && copy.known > self.known {
            let known = std::mem::replace(&mut self.known, copy.known);
            self.keyframes.extend(copy.keyframes.iter().filter(|(keyframe, _)| keyframe.world.tick > known).cloned());
            self.make_room();
            Arc::make_mut(&mut self.marks).extend(copy.marks.iter().filter(|mark| mark.tick > known).cloned());
            self.work = self.spacing;
        }
    }
}
