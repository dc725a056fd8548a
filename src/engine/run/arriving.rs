//! How a run begins from what was carried in, and what it hands on.

use super::{Run, Setup};
use crate::engine::content::arrival::{Arrival, LeftLevel};
use crate::engine::content::grid::Piece;
use crate::engine::content::scenario::Object;
use crate::engine::content::value::Value;
use crate::engine::problem::{Problem, unknown};
use crate::engine::world::{Outcome, World};
use std::sync::Arc;

impl Setup {
    /// The level as it was left, unless it has been rewritten since.
    fn as_left(&self) -> Option<&LeftLevel> {
        let left = self.arrival.left.get(&self.level_name())?;
        (left.version == self.level.version(self.theme())).then_some(left)
    }

    /// The world to go on from, if the level has been here before.
    pub(super) fn remembered_world(&self) -> Option<World> {
        let mut world = World::restore(&self.as_left()?.world, self.theme())?;
        world.outcome = Outcome::Playing;
        world.reason = "".into();
        world.exit = None;
        world.settings = self.start.world.settings.clone();
        Arc::make_mut(&mut world.staging).fade = None;
        Some(world)
    }

    /// The points that the level begins with, which were counted where they were earned.
    pub fn points_brought(&self) -> i64 {
        let Some(var) = self.theme().score_var.map(|var| &self.theme().vars[var]) else { return 0 };
        let carried = self.arrival.carried.get(var.name.as_str()).filter(|_| var.carry);
        carried
            .or_else(|| self.as_left()?.world["vars"].get(var.name.as_str()))
            .and_then(|points| points.as_i64())
            .unwrap_or(0)
    }

    /// The object that `go_to` means by an `id`.
    pub fn find_entrance(&self, id: &str) -> Result<&Object, String> {
        let known = || self.level.objects.iter().filter_map(|object| object.id.as_ref());
        let missing = || unknown(&format!("object in the level `{}` with the `id`", self.level_name()), id, known());
        self.level.objects.iter().find(|object| object.id.as_deref() == Some(id)).ok_or_else(missing)
    }

    /// Brings the carried vars in, and puts the followed object at the entrance.
    pub(super) fn arrive(&self, world: &mut World) -> Result<(), Problem> {
        let theme = self.theme();
        for (var, value) in self.arrival.values(theme) {
            world.vars[var] = value;
        }
        world.held = self.arrival.held.clone();
        let Some(id) = &self.arrival.at else { return Ok(()) };
        let entrance = self.find_entrance(id).map_err(|why| self.level.at.error(why))?;
        let mut has_arrived = false;
        for actor in world.actors.iter_mut().filter(|actor| theme.follows(actor.piece.kind)) {
            actor.x = entrance.x;
            actor.y = entrance.y;
            has_arrived = true;
        }
        for (grid, layer) in world.layers.iter_mut().zip(&theme.layers) {
            let hero =
                grid.iter().find(|(_, piece)| theme.follows(piece.kind)).map(|(pos, piece)| (pos, piece.clone()));
            if let Some((pos, piece)) = hero.filter(|_| !has_arrived && world.size.index(entrance.cell()).is_some()) {
                grid.set(pos, Piece::new(layer.default));
                grid.set(entrance.cell(), piece);
                has_arrived = true;
            }
        }
        let advice = "place an object with the tag that the theme's `follow` names";
        has_arrived.then_some(()).ok_or_else(|| entrance.at.error(format!("nobody can arrive at `{id}`; {advice}")))
    }

    /// What the next level begins with, once this one has ended in that world.
    pub fn departure(&self, world: &World, remembers: bool) -> Arrival {
        let theme = self.theme();
        let mut next = (*self.arrival).clone();
        let carried = theme.vars.iter().zip(&world.vars).filter(|(var, _)| var.carry);
        next.carried.extend(carried.map(|(var, value)| (var.name.to_string(), without_actors(value).to_json())));
        next.at = world.exit.as_ref().and_then(|exit| exit.at.clone());
        next.held = if world.exit.is_some() && theme.uses.presses { world.held.clone() } else { Default::default() };
        if remembers {
            let left = LeftLevel { version: self.level.version(theme), world: world.save(theme) };
            next.left.insert(self.level_name(), Arc::new(left));
        }
        next
    }
}

/// An actor stays in its level, and its number would name another one elsewhere.
fn without_actors(value: &Value) -> Value {
    match value {
        Value::Object(_) => Value::None,
        Value::List(items) => Value::list(items.iter().map(without_actors)),
        Value::Record(entries) => Value::record(entries.iter().map(|(key, value)| (key, without_actors(value)))),
        other => other.clone(),
    }
}

impl Run {
    /// Whether no tick has been played since the level was entered.
    pub fn is_at_its_start(&self) -> bool {
        self.pristine && self.world().tick == self.journal.first_tick()
    }
}
