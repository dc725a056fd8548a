//! Making, moving and removing actors.

use super::Class::{Effect, KeepsAwake};
use super::Param;
use super::{Answer, Function, Prepared, Shortcut, function};
use crate::engine::content::theme::KindId;
use crate::engine::content::value::{ActorId, Value};
use crate::engine::limits;
use crate::engine::script::handles::gone;
use crate::engine::script::machine::{Machine, Subject};
use crate::engine::script::output::{Fault, Point};

impl Machine {
    pub(in crate::engine::script) fn actor_arg(&self, args: &[Value], at: usize) -> Result<ActorId, Fault> {
        if let Subject::Actor(id) = self.arg(args, at)? {
            Ok(id)
        } else {
            Err("this should be an actor, not a cell".into())
        }
    }

    pub(super) fn move_actor(&mut self, id: ActorId, [x, y]: Point) -> Answer {
        let index = self.actor_index(id).ok_or_else(gone)?;
        self.meter.spend(self.moving_steps());
        let placed = self.place_actor(index, x, y).map(|()| Value::None);
        placed.ok_or_else(|| format!("an actor cannot be at {x},{y}; look for a division by zero").into())
    }

    pub(super) fn transform(&mut self, id: ActorId, kind: KindId, state: Option<&Value>) -> Answer {
        let piece = self.make_piece(kind, state, true)?;
        let index = self.world.actor_index(id).ok_or_else(gone)?;
        let old = std::mem::replace(&mut self.world.actors[index].piece, piece);
        self.board.counts[usize::from(old.kind.0)] -= 1;
        self.board.counts[usize::from(kind.0)] += 1;
        self.board.actor_indexes.note_change(id);
        Ok(Value::None)
    }
}

pub fn functions() -> Vec<Function> {
    vec![
        function(
            Effect,
            "spawn",
            &[
                Param::Kind.named("kind"),
                Param::Number.named("x"),
                Param::Number.named("y"),
                Param::Options.optional("state"),
            ],
            "Makes an actor and gives it back.",
            |m, a| {
                if m.world.actors.len() >= limits::ACTORS || m.world.next_actor == u32::MAX {
                    return Err(format!(
                        "this is over the limit of {} actors; remove the ones that are done",
                        limits::ACTORS
                    )
                    .into());
                }
                let piece = m.make_piece(a.kind(0), a.get(3), true)?;
                let id = m.world.add_actor(piece, a.number(1) + 0.0, a.number(2) + 0.0, None);
                m.board.counts[a.index(0)] += 1;
                m.board.actor_indexes.note_change(id);
                m.board.actor_moved(id, None, m.world.actor(id).map(|actor| actor.cell()));
                m.stays_awake = true;
                Ok(Value::from(id))
            },
        ),
        function(Effect, "despawn", &[Param::Place.named("actor")], "Removes an actor.", |m, a| {
            m.stays_awake = true;
            if let Some(index) = m.world.actor_index(m.actor_arg(a, 0)?) {
                m.meter.spend((m.world.actors.len() - index) / 8);
                let actor = m.world.actors.remove(index);
                m.find_own();
                m.board.actor_indexes.note_change(actor.id);
                m.board.counts[usize::from(actor.piece.kind.0)] -= 1;
                m.board.actor_moved(actor.id, Some(actor.cell()), None);
            }
            Ok(Value::None)
        }),
        function(
            KeepsAwake,
            "exists",
            &[Param::Any.named("value")],
            "Whether the value is an actor that has not been removed, or a cell on the map.",
            |m, a| Ok((matches!(a[0], Value::Object(_)) && m.piece(m.arg(a, 0)?).is_ok()).into()),
        ),
        function(
            Effect,
            "move_to",
            &[Param::Place.named("actor"), Param::Number.named("x"), Param::Number.named("y")],
            "Sets an actor's `x` and `y` at once.",
            |m, a| m.move_actor(m.actor_arg(a, 0)?, [a.number(1), a.number(2)]),
        )
        .with(Shortcut::MoveTo),
    ]
}
