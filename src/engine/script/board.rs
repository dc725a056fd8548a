//! What the machine derives from the world to work fast: who is awake, who has acted, and where things are.

use super::actor_index::ActorIndexes;
use super::bits::Bits;
use super::bytecode::Site;
use super::rules::Rules;
use crate::engine::content::grid::CellPos;
use crate::engine::content::theme::{KindId, TagId, Wrap};
use crate::engine::content::value::ActorId;
use crate::engine::world::World;
use smallvec::SmallVec;
use std::collections::BTreeSet;

pub struct LayerFlags {
    /// Cells whose kind has a `tick`.
    pub ticking: Bits,
    /// A call that changed nothing is not repeated until something that it read has changed.
    pub awake: Bits,
    pub acted: Bits,
    /// For each cell, a bit for each cell of its 3 × 3, in reading order, that has gone to sleep after reading it. It may
    /// have woken since. A row and a cell of padding at both ends spare the tests for the map's edge; at its sides a
    /// sleeper is noted in other rows, which is harmless.
    listeners: Vec<u16>,
}

impl LayerFlags {
    #[inline(always)]
    fn wake_around(&mut self, index: usize, width: usize) {
        self.awake.set(index, true);
        let mut listeners = std::mem::take(&mut self.listeners[index + width + 1]);
        while listeners != 0 {
            let bit = listeners.trailing_zeros() as usize;
            self.awake.set(index + bit / 3 * width + bit % 3 - width - 1, true);
            listeners &= listeners - 1;
        }
    }
}

/// The sleepers that read one var.
#[derive(Clone, Default)]
struct Watchers {
    /// Empty until there has been one.
    layers: Vec<Bits>,
    any: bool,
}

/// A cell's index and its layer, which sort in reading order.
pub type CellKey = (u32, u8);
type ActorsByCell = foldhash::HashMap<CellPos, SmallVec<[ActorId; 2]>>;

#[derive(Default)]
pub struct Board {
    pub layers: Vec<LayerFlags>,
    width: usize,
    /// As the theme and the level's settings have it.
    pub wrap: Wrap,
    /// For each of the nine cells around and at a cell, its bit and how far away its index is. Sixteen spare a bounds check.
    pub neighbours: [(u16, i32); 16],
    /// A bit for each var that changed in this tick, in the one before, and in the one before that.
    changed_vars: [u64; 3],
    /// The words of `acted` that are not zero.
    flagged: Vec<(u8, u32)>,
    /// For each var, the sleepers that read it. Vars beyond the 63rd share the last entry.
    watchers: Vec<Watchers>,
    /// Cells and actors of each kind.
    pub counts: Vec<i64>,
    /// The cells of each kind that a script has searched for.
    places: Vec<Option<BTreeSet<CellKey>>>,
    actors_by_cell: Option<ActorsByCell>,
    pub actor_indexes: ActorIndexes,
    /// At least the bytes of the run's state: what was last measured, and all that has been stored since.
    pub state_bytes: usize,
    /// Where a script last stored a list, a map or a long text.
    pub last_growth: Site,
}

impl Board {
    pub fn new(world: &World, rules: &Rules) -> Self {
        let (cells, width, kinds) = (world.size.area(), world.size.width as usize, rules.theme.kinds.len());
        let watchers = vec![Watchers::default(); world.vars.len().min(64)];
        let mut board = Self { width, watchers, counts: vec![0; kinds], places: vec![None; kinds], ..Self::default() };
        board.wrap = rules.theme.wrap.of(&world.settings);
        for place in 0..9 {
            board.neighbours[place as usize] = (1 << place, (place / 3 - 1) * world.size.width + place % 3 - 1);
        }
        for grid in &world.layers {
            let [mut ticking, awake, acted] = [false, true, false].map(|full| Bits::new(cells, full));
            for (index, piece) in grid.pieces().enumerate() {
                board.counts[usize::from(piece.kind.0)] += 1;
                if rules.ticks[usize::from(piece.kind.0)].is_some() {
                    ticking.set(index, true);
                }
            }
            board.layers.push(LayerFlags { ticking, awake, acted, listeners: vec![0; cells + 2 * width + 2] });
        }
        board.count_actors(world, 1);
        board.state_bytes = world.state_bytes(&rules.theme);
        board
    }

    fn count_actors(&mut self, world: &World, each: i64) {
        for actor in &world.actors {
            self.counts[usize::from(actor.piece.kind.0)] += each;
        }
    }

    /// Becomes the board of another world under the same rules. Sleepers that the difference does not touch sleep on.
    pub fn follow(&mut self, old: &World, new: &World, rules: &Rules) {
        if old.size != new.size || old.settings != new.settings {
            *self = Self::new(new, rules);
            return;
        }
        for (layer, (before, after)) in old.layers.iter().zip(&new.layers).enumerate() {
            for index in after.indices_that_differ(before) {
                self.cell_changed(layer as u8, index, before.at(index).kind, after.at(index).kind, rules);
                self.state_bytes += after.at(index).bytes(&rules.theme);
            }
        }
        for var in (0..new.vars.len()).filter(|&var| old.vars[var] != new.vars[var]) {
            self.var_changed(var);
        }
        self.count_actors(old, -1);
        self.count_actors(new, 1);
        self.actors_by_cell = None;
        self.actor_indexes.forget();
        self.state_bytes += new.bytes_outside_cells(&rules.theme);
    }

    pub fn begin_tick(&mut self) {
        self.changed_vars = [0, self.changed_vars[0], self.changed_vars[1]];
    }

    /// The vars that keep changing. A cell that read one would be woken at once, so it saves the work of going to sleep.
    #[inline(always)]
    pub fn busy_vars(&self) -> u64 {
        self.changed_vars[1] & self.changed_vars[2]
    }

    pub fn wake_all(&mut self) {
        for flags in &mut self.layers {
            flags.awake.words.fill(u64::MAX);
        }
    }

    /// Wakes a cell that has changed, and the neighbours that read it.
    #[inline(never)]
    pub fn wake_around(&mut self, index: usize) {
        for flags in &mut self.layers {
            flags.wake_around(index, self.width);
        }
    }

    pub fn cell_changed(&mut self, layer: u8, index: usize, old: KindId, new: KindId, rules: &Rules) {
        self.wake_around(index);
        self.layers[usize::from(layer)].ticking.set(index, rules.ticks[usize::from(new.0)].is_some());
        self.counts[usize::from(old.0)] -= 1;
        self.counts[usize::from(new.0)] += 1;
        self.note_place((index as u32, layer), old, new);
    }

    /// A cell of the first kind has moved, leaving the second and replacing the third. It has then acted.
    #[inline(always)]
    pub fn cell_moved(
        &mut self,
        layer: u8,
        [from, to]: [usize; 2],
        [kind, left, replaced]: [KindId; 3],
        rules: &Rules,
    ) {
        for flags in &mut self.layers {
            flags.wake_around(from, self.width);
            flags.wake_around(to, self.width);
        }
        let ticking = &mut self.layers[usize::from(layer)].ticking;
        ticking.set(from, rules.ticks[usize::from(left.0)].is_some());
        ticking.set(to, rules.ticks[usize::from(kind.0)].is_some());
        self.set_acted(layer, to, true);
        if left != replaced {
            self.counts[usize::from(replaced.0)] -= 1;
            self.counts[usize::from(left.0)] += 1;
        }
        self.note_place((from as u32, layer), kind, left);
        self.note_place((to as u32, layer), replaced, kind);
    }

    #[inline(always)]
    fn note_place(&mut self, cell: CellKey, old: KindId, new: KindId) {
        if let Some(places) = &mut self.places[usize::from(old.0)] {
            places.remove(&cell);
        }
        if let Some(places) = &mut self.places[usize::from(new.0)] {
            places.insert(cell);
        }
    }

    #[inline(always)]
    pub fn set_acted(&mut self, layer: u8, index: usize, acted: bool) {
        let bits = &mut self.layers[usize::from(layer)].acted;
        if bits.words[index / 64] == 0 {
            self.flagged.push((layer, (index / 64) as u32));
        }
        bits.set(index, acted);
    }

    pub fn clear_acted(&mut self) {
        for (layer, word) in self.flagged.drain(..) {
            self.layers[usize::from(layer)].acted.words[word as usize] = 0;
        }
    }

    /// `cells` and `vars` have a bit for each neighbour and each var that the sleeper read.
    #[inline(always)]
    pub fn put_to_sleep(&mut self, layer: u8, index: usize, cells: u16, mut vars: u64) {
        let flags = &mut self.layers[usize::from(layer)];
        flags.awake.set(index, false);
        for row in 0..if cells == 0 { 0 } else { 3 } {
            // Seen from the cell that it read, the sleeper lies the opposite way.
            let read = &mut flags.listeners[index + row * self.width..][..3];
            for (column, listeners) in read.iter_mut().enumerate() {
                *listeners |= (cells >> (row * 3 + column) & 1) << (8 - row * 3 - column);
            }
        }
        while vars != 0 {
            let watchers = &mut self.watchers[vars.trailing_zeros() as usize];
            if watchers.layers.is_empty() {
                watchers.layers =
                    self.layers.iter().map(|flags| Bits::new(flags.awake.words.len() * 64, false)).collect();
            }
            watchers.layers[usize::from(layer)].set(index, true);
            watchers.any = true;
            vars &= vars - 1;
        }
    }

    #[inline]
    pub fn var_changed(&mut self, var: usize) {
        self.changed_vars[0] |= 1 << var.min(63);
        let watchers = &mut self.watchers[var.min(63)];
        if std::mem::take(&mut watchers.any) {
            for (flags, watching) in self.layers.iter_mut().zip(&mut watchers.layers) {
                for (awake, watching) in flags.awake.words.iter_mut().zip(&mut watching.words) {
                    *awake |= std::mem::take(watching);
                }
            }
        }
    }

    /// The cells of a kind, in reading order.
    pub fn places_of(&mut self, kind: KindId, world: &World) -> &BTreeSet<CellKey> {
        let is_absent = self.counts[usize::from(kind.0)] == 0;
        self.places[usize::from(kind.0)].get_or_insert_with(|| {
            let layers = world.layers.iter().enumerate().filter(|_| !is_absent);
            let cells = layers.flat_map(|(layer, grid)| grid.pieces().enumerate().map(move |cell| (layer as u8, cell)));
            cells
                .filter(|(_, (_, piece))| piece.kind == kind)
                .map(|(layer, (index, _))| (index as u32, layer))
                .collect()
        })
    }

    /// The cells that carry a tag, in reading order.
    pub fn cells_with(&mut self, tag: TagId, world: &World, rules: &Rules) -> SmallVec<[CellKey; 4]> {
        let mut found = SmallVec::<[CellKey; 4]>::new();
        for kind in rules.cell_kinds(tag) {
            found.extend(self.places_of(kind, world).iter().copied());
        }
        found.sort();
        found
    }

    #[inline(always)]
    pub fn knows_actors_by_cell(&self) -> bool {
        self.actors_by_cell.is_some()
    }

    /// The actors whose nearest cell this is, oldest first.
    pub fn actors_in(&mut self, pos: CellPos, world: &World) -> &[ActorId] {
        let by_cell = self.actors_by_cell.get_or_insert_with(|| {
            let mut by_cell = ActorsByCell::default();
            world.actors.iter().for_each(|actor| by_cell.entry(actor.cell()).or_default().push(actor.id));
            by_cell
        });
        by_cell.get(&pos).map_or(&[], |ids| ids)
    }

    pub fn actor_moved(&mut self, id: ActorId, from: Option<CellPos>, to: Option<CellPos>) {
        let Some(by_cell) = self.actors_by_cell.as_mut().filter(|_| from != to) else { return };
        if let Some((from, ids)) = from.and_then(|from| Some((from, by_cell.get_mut(&from)?))) {
            if let Ok(place) = ids.binary_search(&id) {
                ids.remove(place);
            }
            if ids.is_empty() {
                by_cell.remove(&from);
            }
        }
        if let Some(ids) = to.map(|to| by_cell.entry(to).or_default()) {
            ids.insert(ids.partition_point(|other| *other < id), id);
        }
    }
}
