//! A world from a level, and changing the rules or the level under a world that is running.

use super::{Actor, World};
use crate::engine::content::field::{self, Field};
use crate::engine::content::grid::{CellPos, Grid, Piece};
use crate::engine::content::scenario::{Object, Scenario};
use crate::engine::content::theme::{KindId, Theme};
use crate::engine::content::value::Value;
use std::sync::Arc;

/// A level laid out for play, before any script has run.
#[derive(Clone, Debug)]
pub struct Start {
    pub world: World,
    /// For each actor, its place under `[[objects]]`; `None` for one that stands in the map.
    pub objects: Vec<Option<usize>>,
    ids: Vec<Option<String>>,
}

impl Start {
    pub fn new(level: &Scenario, theme: &Theme) -> Self {
        let world = World {
            size: level.size,
            layers: level.layers.clone(),
            settings: Arc::new(level.settings.clone()),
            ..World::empty(theme)
        };
        let mut start = Self { world, objects: Vec::new(), ids: Vec::new() };
        for (layer, pos, piece) in level.actors_in_map(theme) {
            start.world.layers[layer].set(pos, Piece::new(theme.layers[layer].default));
            start.add(&Object::new(theme, piece.clone(), pos.x.into(), pos.y.into()), None);
        }
        for (index, object) in level.objects.iter().enumerate() {
            if theme[object.piece.kind].actor {
                start.add(object, Some(index));
            } else if let Some(grid) = start.world.layers.get_mut(object.layer) {
                grid.set(object.cell(), object.piece.clone());
            }
        }
        start
    }

    fn add(&mut self, object: &Object, index: Option<usize>) {
        self.world.add_actor(object.piece.clone(), object.x, object.y, Some(self.ids.len()));
        self.ids.push(object.id.clone());
        self.objects.push(index);
    }

    /// For each actor of `old` (this level under the new rules), the actor of `new` that it has become.
    fn pair_actors(&self, old: &World, new: &Self, theme: &Theme) -> Vec<Option<usize>> {
        let mut pairs = vec![None; self.ids.len()];
        let mut taken = vec![false; new.ids.len()];
        // By id; then those that did not change; then those at the same place; then by order within the kind.
        for pass in 0..4 {
            for (from, before) in old.actors.iter().filter_map(|actor| Some((actor.origin?, actor))) {
                let matches = |&to: &usize| {
                    let after = &new.world.actors[to];
                    let alike = before.piece.kind == after.piece.kind && self.ids[from] == new.ids[to];
                    let in_place = (before.x, before.y) == (after.x, after.y);
                    !taken[to]
                        && match pass {
                            0 => alike && self.ids[from].is_some(),
                            1 => alike && in_place && before.piece.same(&after.piece, theme),
                            2 => alike && in_place,
                            _ => alike,
                        }
                };
                if pairs[from].is_none() && (pass > 0 || self.ids[from].is_some()) {
                    pairs[from] = (from..taken.len()).chain(0..from.min(taken.len())).find(matches);
                    if let Some(to) = pairs[from] {
                        taken[to] = true;
                    }
                }
            }
        }
        pairs
    }
}

/// Carries values over by name. With `follow`, a value at its old default takes the new default.
fn carry<'a>(old: impl Iterator<Item = (&'a Field, &'a Value)>, new: &[Field], follow: bool) -> Vec<(usize, Value)> {
    let carried = |(field, value): (&Field, &Value)| {
        let index = field::position(new, &field.name)?;
        Some((index, new[index].accept(value.clone()).ok()?))
    };
    old.filter(|(field, value)| !follow || field.default != **value).filter_map(carried).collect()
}

/// How far the old map moved when the level was resized: the corner that leaves most cells as they were.
fn resize_shift(old: &World, new: &World) -> CellPos {
    let dx = new.size.width - old.size.width;
    let dy = new.size.height - old.size.height;
    let kept = |shift: &CellPos| {
        let same = |(old, new): (&Grid, &Grid)| {
            old.iter()
                .filter(|(pos, piece)| new.get(pos.offset(shift.x, shift.y)).is_some_and(|p| p.kind == piece.kind))
                .count()
        };
        old.layers.iter().zip(&new.layers).map(same).sum::<usize>()
    };
    [(dx, dy), (dx, 0), (0, dy), (0, 0)]
        .map(|(x, y)| CellPos::new(x, y))
        .into_iter()
        .max_by_key(kept)
        .unwrap_or_default()
}

impl World {
    /// The same world under other rules, matching layers, kinds, fields and vars by name.
    fn migrated(&self, old: &Theme, new: &Theme, follow_defaults: bool) -> Self {
        let mut world = self.clone();
        world.vars = field::defaults(&new.vars);
        for (index, value) in carry(old.vars.iter().zip(&self.vars), &new.vars, false) {
            world.vars[index] = value;
        }
        if new.same_shape(old) {
            return world;
        }
        let successor =
            |kind: KindId| new.kind_named(&old[kind].name).filter(|&next| new[next].actor == old[kind].actor);
        let successors: Vec<Option<KindId>> = old.kind_ids().map(successor).collect();
        let piece = |piece: &Piece| {
            let kind = successors[usize::from(piece.kind.0)]?;
            Some(Piece::with_state(new, kind, carry(piece.state(&old[piece.kind]), &new[kind].state, follow_defaults)))
        };
        let grid = |layer: &crate::engine::content::theme::Layer| {
            let before = old.find_layer(&layer.name).ok().map(|index| &self.layers[index]);
            Grid::from_fn(self.size, |pos| {
                before.and_then(|grid| piece(grid.get(pos)?)).unwrap_or(Piece::new(layer.default))
            })
        };
        world.layers = new.layers.iter().map(grid).collect();
        world.actors = self
            .actors
            .iter()
            .filter_map(|actor| Some(Actor { piece: piece(&actor.piece)?, ..actor.clone() }))
            .collect();
        world
    }

    /// Swaps the rules under this run and applies the difference between two versions of its level.
    pub fn change(
        &mut self,
        old_theme: &Theme,
        old: &Start,
        theme: &Theme,
        new: &Start,
        repainted: &[(usize, CellPos)],
    ) {
        *self = self.migrated(old_theme, theme, false);
        self.settings = new.world.settings.clone();
        let mut before = old.world.migrated(old_theme, theme, true);
        if before.size != new.world.size {
            let shift = resize_shift(&before, &new.world);
            for world in [&mut before, &mut *self] {
                world.size = new.world.size;
                for (grid, layer) in world.layers.iter_mut().zip(&theme.layers) {
                    *grid = grid.resized(new.world.size, shift, layer.default);
                }
                for actor in &mut world.actors {
                    actor.x += f64::from(shift.x);
                    actor.y += f64::from(shift.y);
                }
            }
            self.actors.retain(|actor| new.world.size.index(actor.cell()).is_some());
        }
        for layer in 0..self.layers.len() {
            let forced = repainted.iter().filter(|(own, _)| *own == layer).map(|(_, pos)| *pos);
            self.change_cells(layer, &before.layers[layer], &new.world.layers[layer], forced, theme);
        }
        self.change_actors(&before, &old.pair_actors(&before, new, theme), &new.world, theme);
    }

    fn change_cells(
        &mut self,
        layer: usize,
        old: &Grid,
        new: &Grid,
        forced: impl Iterator<Item = CellPos>,
        theme: &Theme,
    ) {
        let differing = new.indices_that_differ(old).filter(|&index| !new.at(index).same(old.at(index), theme));
        let mut changed: Vec<(CellPos, &Piece)> =
            differing.map(|index| (self.size.pos(index), new.at(index))).collect();
        changed.extend(forced.filter_map(|pos| Some((pos, new.get(pos)?))));
        let grid = &mut self.layers[layer];
        let mut placed: Vec<KindId> =
            changed.iter().map(|(_, piece)| piece.kind).filter(|&kind| theme[kind].unique).collect();
        placed.dedup();
        let twins: Vec<CellPos> = grid
            .iter()
            .take_while(|_| !placed.is_empty())
            .filter(|(_, piece)| placed.contains(&piece.kind))
            .map(|(pos, _)| pos)
            .collect();
        for pos in twins {
            grid.set(pos, Piece::new(theme.layers[layer].default));
        }
        for (pos, piece) in changed {
            grid.set(pos, piece.clone());
        }
    }

    fn change_actors(&mut self, old: &World, pairs: &[Option<usize>], new: &World, theme: &Theme) {
        let mut before: Vec<Option<&Actor>> = vec![None; new.actors.len()];
        for actor in &old.actors {
            if let Some(to) = actor.origin.and_then(|from| pairs[from]) {
                before[to] = Some(actor);
            }
        }
        let mut present = vec![false; new.actors.len()];
        self.actors.retain_mut(|actor| {
            let Some(from) = actor.origin else { return true };
            actor.origin = pairs.get(from).copied().flatten();
            let Some((to, was)) = actor.origin.and_then(|to| Some((to, before[to]?))) else { return false };
            let now = &new.actors[to];
            let kind = &theme[was.piece.kind];
            present[to] = true;
            if (was.x, was.y) != (now.x, now.y) {
                actor.x = now.x;
                actor.y = now.y;
            }
            for index in (0..kind.state.len()).filter(|&index| was.piece.get(kind, index) != now.piece.get(kind, index))
            {
                if actor.piece.kind == now.piece.kind {
                    actor.piece.set(kind, index, now.piece.get(kind, index).clone());
                }
            }
            true
        });
        for (index, actor) in new.actors.iter().enumerate() {
            // One that play has removed stays away, unless the author has touched it.
            let untouched = before[index]
                .is_some_and(|was| (was.x, was.y) == (actor.x, actor.y) && was.piece.same(&actor.piece, theme));
            if !present[index] && !untouched {
                self.actors.retain(|twin| twin.piece.kind != actor.piece.kind || !theme[twin.piece.kind].unique);
                self.add_actor(actor.piece.clone(), actor.x, actor.y, Some(index));
            }
        }
    }
}
