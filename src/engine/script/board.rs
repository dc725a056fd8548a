//! What the machine derives from the world to work fast: who is awake, who has acted, and where things are.

use super::bits::Bits;
use super::rules::Rules;
use crate::engine::content::grid::CellPos;
use crate::engine::content::theme::{KindId, TagId};
use crate::engine::content::value::ActorId;
use crate::engine::world::World;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::collections::BTreeSet;

pub struct LayerFlags {
    /// Cells whose kind has a `tick`.
    pub ticking: Bits,
    /// A call that changed nothing is not repeated until something that it read has changed.
    pub awake: Bits,
    pub acted: Bits,
    /// For each sleeper, a bit for each cell of its 3 × 3 that it read, in reading order. A row and a cell of padding at
    /// both ends spare the tests for the map's edge; at its sides a change spills into other rows, which is harmless.
    listening: Vec<u16>,
}

/// A layer and a cell's index in it.
pub type CellKey = (u8, u32);
type ActorsByCell = FxHashMap<CellPos, SmallVec<[ActorId; 2]>>;

#[derive(Default)]
pub struct Board {
    pub layers: Vec<LayerFlags>,
    width: usize,
    /// The words of `acted` that are not zero.
    flagged: Vec<(u8, u32)>,
    /// For each var, the sleepers that read it. Vars beyond the 63rd share the last entry.
    watchers: Vec<FxHashSet<CellKey>>,
    /// Cells and actors of each kind.
    pub counts: Vec<i64>,
    /// The cells of each kind that a script has searched for.
    places: Vec<Option<BTreeSet<CellKey>>>,
    actors_by_cell: Option<ActorsByCell>,
}

impl Board {
    pub fn new(world: &World, rules: &Rules) -> Self {
        let (cells, width, kinds) = (world.size.area(), world.size.width as usize, rules.theme.kinds.len());
        let watchers = vec![FxHashSet::default(); world.vars.len().min(64)];
        let mut board = Self { width, watchers, counts: vec![0; kinds], places: vec![None; kinds], ..Self::default() };
        for grid in &world.layers {
            let [mut ticking, awake, acted] = [false, true, false].map(|full| Bits::new(cells, full));
            for (index, piece) in grid.pieces().enumerate() {
                board.counts[usize::from(piece.kind.0)] += 1;
                if rules.ticks[usize::from(piece.kind.0)].is_some() {
                    ticking.set(index, true);
                }
            }
            board.layers.push(LayerFlags { ticking, awake, acted, listening: vec![0; cells + 2 * width + 2] });
        }
        world.actors.iter().for_each(|actor| board.counts[usize::from(actor.piece.kind.0)] += 1);
        board
    }

    /// Wakes a cell that has changed, and the neighbours that read it.
    #[inline(always)]
    pub fn wake_around(&mut self, index: usize) {
        for flags in &mut self.layers {
            flags.awake.set(index, true);
            for row in 0..3 {
                let first = index + row * self.width;
                let masks = &flags.listening[first..first + 3];
                let heard = |column: usize| u64::from(masks[column] >> (8 - row * 3 - column) & 1) << column;
                flags.awake.set_three(first as isize - self.width as isize - 1, heard(0) | heard(1) | heard(2));
            }
        }
    }

    #[inline(always)]
    pub fn cell_changed(&mut self, layer: u8, index: usize, old: KindId, new: KindId, rules: &Rules) {
        self.wake_around(index);
        let (old, new) = (usize::from(old.0), usize::from(new.0));
        self.layers[usize::from(layer)].ticking.set(index, rules.ticks[new].is_some());
        self.counts[old] -= 1;
        self.counts[new] += 1;
        if let Some(places) = &mut self.places[old] {
            places.remove(&(layer, index as u32));
        }
        if let Some(places) = &mut self.places[new] {
            places.insert((layer, index as u32));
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
    #[inline]
    pub fn put_to_sleep(&mut self, layer: u8, index: usize, cells: u16, mut vars: u64) {
        let flags = &mut self.layers[usize::from(layer)];
        flags.awake.set(index, false);
        flags.listening[index + self.width + 1] = cells;
        while vars != 0 {
            self.watchers[vars.trailing_zeros() as usize].insert((layer, index as u32));
            vars &= vars - 1;
        }
    }

    pub fn var_changed(&mut self, var: usize) {
        let watchers = &mut self.watchers[var.min(63)];
        if !watchers.is_empty() {
            watchers.drain().for_each(|(layer, index)| self.layers[usize::from(layer)].awake.set(index as usize, true));
        }
    }

    /// The cells that carry a tag, in reading order.
    pub fn cells_with(&mut self, tag: TagId, world: &World, rules: &Rules) -> SmallVec<[CellKey; 4]> {
        let mut found = SmallVec::<[CellKey; 4]>::new();
        for kind in rules.theme.kind_ids().filter(|&kind| rules.theme.has_tag(kind, tag) && !rules.theme[kind].actor) {
            found.extend(
                self.places[usize::from(kind.0)]
                    .get_or_insert_with(|| {
                        let layers = world.layers.iter().enumerate();
                        let cells = layers
                            .flat_map(|(layer, grid)| grid.pieces().enumerate().map(move |cell| (layer as u8, cell)));
                        cells
                            .filter(|(_, (_, piece))| piece.kind == kind)
                            .map(|(layer, (index, _))| (layer, index as u32))
                            .collect()
                    })
                    .iter()
                    .copied(),
            );
        }
        found.sort_unstable_by_key(|&(layer, index)| (index, layer));
        found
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
            ids.retain(|other| *other != id);
            if ids.is_empty() {
                by_cell.remove(&from);
            }
        }
        if let Some(ids) = to.map(|to| by_cell.entry(to).or_default()) {
            ids.insert(ids.partition_point(|other| *other < id), id);
        }
    }
}
