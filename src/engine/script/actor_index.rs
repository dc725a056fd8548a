//! Finds actors by their place or by a field's value without going through all of them.
//!
//! An index is made when a script first needs it, and is brought up to date when it is next used. What a search is
//! charged depends on the world and on this tick alone, never on whether its index was there already.

use super::meter::Meter;
use crate::engine::content::stable_hash::StableHash;
use crate::engine::content::theme::TagId;
use crate::engine::content::value::{ActorId, Value};
use crate::engine::script::output::Point;
use crate::engine::world::{Actor, World};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::ops::Bound::{Excluded, Included, Unbounded};

/// Up to this many actors are simply gone through.
pub const FEW: usize = 48;
const ENTRY_STEPS: usize = 40;
const LOOK_UP_STEPS: usize = 20;

/// What the actors with a tag are sorted by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Order {
    Place,
    Field(usize),
    Age,
}

/// For a place: the column, then `y`, then `x`.
pub type Key = [i64; 3];
type Entry = (Key, ActorId);

const OLDEST: ActorId = ActorId(0);
const NEWEST: ActorId = ActorId(u32::MAX);

#[derive(Default)]
pub struct Index {
    entries: BTreeSet<Entry>,
    keys: FxHashMap<ActorId, Key>,
    /// How many of the changes it has taken in.
    seen: usize,
    /// How many changes this tick had seen when it was last used, if it has been.
    used_at: Option<usize>,
}

#[derive(Default)]
pub struct ActorIndexes {
    indexes: FxHashMap<(usize, Order), Index>,
    /// The actors that have changed, while there is any index.
    changed: Vec<ActorId>,
    /// How many of them some index has taken in.
    read: usize,
    changes_in_tick: usize,
}

/// A whole number that sorts as the float does; applied twice, it gives the float's bits back.
fn sortable(bits: i64) -> i64 {
    bits ^ (((bits >> 63) as u64) >> 1) as i64
}

fn side_key(side: f64) -> i64 {
    sortable((side + 0.0).to_bits() as i64)
}

fn point_of(key: &Key) -> Point {
    [key[2], key[1]].map(|side| f64::from_bits(sortable(side) as u64))
}

pub fn place_key(actor: &Actor) -> Key {
    [actor.x.floor() as i64, side_key(actor.y), side_key(actor.x)]
}

/// Equal values have equal keys. Those that take long to hash all share one.
pub fn value_key(value: &Value) -> Key {
    let hash = match value.as_number() {
        Some(number) => (number + 0.0).to_bits(),
        None if value.summary().bytes < 256 => value.hash(StableHash::default()).finish(),
        None => 0,
    };
    [hash as i64, 0, 0]
}

impl ActorIndexes {
    #[inline(always)]
    pub fn note_change(&mut self, id: ActorId) {
        self.changes_in_tick += 1;
        if !self.indexes.is_empty() {
            self.log(id);
        }
    }

    #[inline(never)]
    fn log(&mut self, id: ActorId) {
        if self.changed.len() >= crate::engine::limits::ACTORS * 16 {
            self.forget();
        } else if self.changed.last() != Some(&id) || self.changed.len() == self.read {
            self.changed.push(id);
        }
    }

    /// Has every index made anew when it is next used.
    pub fn forget(&mut self) {
        self.changed.clear();
        self.read = 0;
        for index in self.indexes.values_mut() {
            *index = Index { seen: usize::MAX, used_at: index.used_at, ..Index::default() };
        }
    }

    /// Drops the indexes once the changes have piled up, as they may no longer be needed.
    pub fn begin_tick(&mut self, actors: usize) {
        self.changes_in_tick = 0;
        if self.changed.len() > actors * 4 || self.indexes.len() > 32 {
            *self = Self::default();
        }
        for index in self.indexes.values_mut() {
            index.used_at = None;
        }
    }

    /// `key` gives `None` for an actor that does not belong in it.
    pub fn sorted(
        &mut self,
        tag: TagId,
        order: Order,
        world: &World,
        meter: &mut Meter,
        key: impl Fn(&Actor) -> Option<Key>,
    ) -> &Index {
        let index =
            self.indexes.entry((tag.0, order)).or_insert_with(|| Index { seen: usize::MAX, ..Index::default() });
        let behind = index.used_at.map_or(usize::MAX, |then| self.changes_in_tick - then);
        meter.spend(LOOK_UP_STEPS + behind.min(world.actors.len()) * ENTRY_STEPS);
        index.used_at = Some(self.changes_in_tick);
        match self.changed.get(index.seen..).filter(|changed| changed.len() <= world.actors.len()) {
            Some(changed) => {
                for &id in changed {
                    index.put(id, world.actor(id).and_then(&key));
                }
            }
            None => {
                index.keys = world.actors.iter().filter_map(|actor| Some((actor.id, key(actor)?))).collect();
                index.entries = index.keys.iter().map(|(id, key)| (*key, *id)).collect();
            }
        }
        self.read = self.changed.len();
        index.seen = self.read;
        index
    }
}

impl Index {
    fn put(&mut self, id: ActorId, key: Option<Key>) {
        let old = match key {
            Some(key) => self.keys.insert(id, key),
            None => self.keys.remove(&id),
        };
        if old != key {
            if let Some(old) = old {
                self.entries.remove(&(old, id));
            }
            self.entries.extend(key.map(|key| (key, id)));
        }
    }

    /// Oldest first.
    pub fn with_key(&self, key: Key) -> impl Iterator<Item = ActorId> {
        self.entries.range((key, OLDEST)..=(key, NEWEST)).map(|(_, id)| *id)
    }

    /// The next key beyond `from`, upwards or downwards.
    fn next_key(&self, from: Key, upwards: bool, inclusive: bool) -> Option<Key> {
        let found = match (upwards, inclusive) {
            (true, true) => self.entries.range((Included((from, OLDEST)), Unbounded)).next(),
            (true, false) => self.entries.range((Excluded((from, NEWEST)), Unbounded)).next(),
            (false, _) => self.entries.range(..(from, OLDEST)).next_back(),
        };
        found.map(|(key, _)| *key)
    }

    /// The actors in the columns from one point to another, and between their heights, oldest first.
    pub fn within(&self, least: Point, most: Point, meter: &mut Meter) -> Vec<ActorId> {
        let mut found = Vec::new();
        let mut next = self.next_key([least[0].floor() as i64, i64::MIN, i64::MIN], true, true);
        while let Some([column, ..]) = next.filter(|key| key[0] <= most[0].floor() as i64) {
            let [first, last] =
                [([column, side_key(least[1]), i64::MIN], OLDEST), ([column, side_key(most[1]), i64::MAX], NEWEST)];
            found.extend(self.entries.range(first..=last).map(|(_, id)| *id));
            meter.spend(LOOK_UP_STEPS * 2);
            next = self.next_key([column, i64::MAX, i64::MAX], true, false);
        }
        found.sort();
        found
    }

    /// Shows `visit` the oldest actor but `own` at each place around a point, column by column and outwards.
    /// `is_too_far` gets a distance across and one down that the places still to come are at least away.
    pub fn around<T>(
        &self,
        [x, y]: Point,
        own: Option<ActorId>,
        meter: &mut Meter,
        found: &mut T,
        is_too_far: impl Fn(&T, Point) -> bool,
        visit: impl Fn(&mut T, ActorId, Point),
    ) {
        let home = x.floor() as i64;
        let column_beyond = |column: i64, rightwards: bool| {
            let edge = [column, if rightwards { i64::MAX } else { i64::MIN }, 0];
            self.next_key(edge, rightwards, false).map(|key| key[0])
        };
        let gap = |column: i64| (column as f64 - x).max(x - (column as f64 + 1.0)).max(0.0);
        let mut sides = [column_beyond(home, false), Some(home)];
        while let Some((side, column)) =
            (0..2).filter_map(|side| Some((side, sides[side]?))).min_by(|a, b| gap(a.1).total_cmp(&gap(b.1)))
        {
            if is_too_far(found, [gap(column), 0.0]) {
                return;
            }
            for downwards in [true, false] {
                let mut next = self.next_key([column, side_key(y), i64::MIN], downwards, true);
                meter.spend(LOOK_UP_STEPS);
                while let Some(key) = next
                    .filter(|key| key[0] == column && !is_too_far(found, [gap(column), (point_of(key)[1] - y).abs()]))
                {
                    if let Some(id) = self.with_key(key).find(|id| Some(*id) != own) {
                        visit(found, id, point_of(&key));
                    }
                    meter.spend(LOOK_UP_STEPS * 2);
                    next = self.next_key(key, downwards, false);
                }
            }
            sides[side] = column_beyond(column, side == 1);
        }
    }
}
