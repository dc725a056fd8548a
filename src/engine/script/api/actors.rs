//! Making, finding, moving and removing actors.

use super::Class::{Effect, KeepsAwake};
use super::Param;
use super::{Answer, Function, Prepared, function};
use crate::engine::content::theme::KindId;
use crate::engine::content::value::{ActorId, Value};
use crate::engine::limits;
use crate::engine::script::budget;
use crate::engine::script::handles::gone;
use crate::engine::script::machine::{Machine, Subject};
use crate::engine::script::output::{Fault, Point};
use crate::engine::script::rules::Slot;

impl Machine {
    pub(in crate::engine::script) fn actor_arg(&self, args: &[Value], at: usize) -> Result<ActorId, Fault> {
        if let Subject::Actor(id) = self.arg(args, at)? {
            Ok(id)
        } else {
            Err("this should be an actor, not a cell".into())
        }
    }

    pub(super) fn move_actor(&mut self, id: ActorId, [x, y]: Point) -> Answer {
        if !(x.abs() < 1e9 && y.abs() < 1e9) {
            return Err(format!("an actor cannot be at {x},{y}; look for a division by zero").into());
        }
        let index = self.world.actor_index(id).ok_or_else(gone)?;
        let actor = &mut self.world.actors[index];
        let from = actor.cell();
        (actor.x, actor.y) = (x + 0.0, y + 0.0);
        self.board.actor_moved(id, Some(from), Some(actor.cell()));
        self.stays_awake = true;
        Ok(Value::None)
    }

    pub(super) fn transform(&mut self, id: ActorId, kind: KindId, state: Option<&Value>) -> Answer {
        let piece = self.make_piece(kind, state, true)?;
        let index = self.world.actor_index(id).ok_or_else(gone)?;
        let old = std::mem::replace(&mut self.world.actors[index].piece, piece);
        self.board.counts[usize::from(old.kind.0)] -= 1;
        self.board.counts[usize::from(kind.0)] += 1;
        Ok(Value::None)
    }
}

fn touching(m: &mut Machine, a: &[Value]) -> Answer {
    let (own, reach) = (m.frame.subject, a.number(1));
    let [x, y] = m.point_of(own)?;
    let touches = |actor: &&crate::engine::world::Actor| {
        let close = (actor.x - x).abs() < reach && (actor.y - y).abs() < reach;
        close && Subject::Actor(actor.id) != own && m.rules.theme.has_tag(actor.piece.kind, a.tag(0))
    };
    if reach > 1.0 {
        budget::spend_natively(m.world.actors.len() as u64 / 8)?;
        return Ok(m.world.actors.iter().find(touches).map(|actor| actor.id).into());
    }
    let (middle, mut near) = (m.cell_of(own)?.1, smallvec::SmallVec::<[ActorId; 8]>::new());
    for (dx, dy) in (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy))) {
        near.extend_from_slice(m.board.actors_in(middle.offset(dx, dy), &m.world));
    }
    Ok(near.iter().filter_map(|&id| m.world.actor(id)).filter(touches).map(|actor| actor.id).min().into())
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
                m.board.actor_moved(id, None, m.world.actor(id).map(|actor| actor.cell()));
                m.stays_awake = true;
                m.answer_varied(id)
            },
        ),
        function(Effect, "despawn", &[Param::Place.named("actor")], "Removes an actor.", |m, a| {
            m.stays_awake = true;
            if let Some(index) = m.world.actor_index(m.actor_arg(a, 0)?) {
                let actor = m.world.actors.remove(index);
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
        ),
        function(
            KeepsAwake,
            "actor_at",
            &[Param::Place.named("place"), Param::Tag.named("tag")],
            "The oldest other actor with the tag whose nearest cell is there, or `()`.",
            |m, a| {
                let pos = m.cell_of(m.arg(a, 0)?)?.1;
                let fits = |id: &&ActorId| {
                    Subject::Actor(**id) != m.frame.subject
                        && m.world.actor(**id).is_some_and(|actor| m.rules.theme.has_tag(actor.piece.kind, a.tag(1)))
                };
                Ok(m.board.actors_in(pos, &m.world).iter().find(fits).copied().into())
            },
        ),
        function(
            KeepsAwake,
            "occupied",
            &[
                Param::Place.named("place"),
                Param::Tag.named("tag"),
                Param::Field.optional("field"),
                Param::Any.optional("value"),
            ],
            "Whether an actor with the tag has its nearest cell there; with `field`, only one whose field equals `value`.",
            |m, a| {
                let pos = m.cell_of(m.arg(a, 0)?)?.1;
                let ids: smallvec::SmallVec<[ActorId; 4]> = m.board.actors_in(pos, &m.world).into();
                Ok(ids.iter().filter_map(|&id| m.world.actor(id)).any(|actor| m.matches(actor, &a[1..])).into())
            },
        ),
        function(
            KeepsAwake,
            "actor_with",
            &[Param::Tag.named("tag"), Param::Field.named("field"), Param::Any.named("value")],
            "The oldest actor with the tag whose field equals `value`, or `()`.",
            |m, a| {
                budget::spend_natively(m.world.actors.len() as u64 / 8)?;
                Ok(m.world.actors.iter().find(|actor| m.matches(actor, a)).map(|actor| actor.id).into())
            },
        ),
        function(
            KeepsAwake,
            "actors_with",
            &[Param::Tag.named("tag"), Param::Field.named("field"), Param::Any.named("value")],
            "A list of all such actors.",
            |m, a| {
                budget::spend_natively(m.world.actors.len() as u64 / 4)?;
                let found =
                    Value::list(m.world.actors.iter().filter(|actor| m.matches(actor, a)).map(|actor| actor.id));
                m.answer_varied(found)
            },
        ),
        function(
            KeepsAwake,
            "touching",
            &[Param::Tag.named("tag"), Param::Number.named("radius")],
            "The oldest other actor with the tag that is less than `radius` away both across and down, or `()`.",
            touching,
        ),
    ]
}

impl Machine {
    /// `test` is a tag and, perhaps, a field and its value.
    fn matches(&self, actor: &crate::engine::world::Actor, test: &[Value]) -> bool {
        let (id, wanted) = (actor.piece.kind, test.get(2).unwrap_or(&Value::Bool(true)));
        let kind = &self.rules.theme[id];
        let equal = |value: &Value| {
            value == wanted || value.as_number().is_some_and(|number| Some(number) == wanted.as_number())
        };
        self.rules.theme.has_tag(id, test.tag(0))
            && (test.len() < 2
                || match self.rules.slot(id, test.index(1)) {
                    Slot::State(index) => equal(actor.piece.get(kind, index.into())),
                    Slot::Tuning(index) => equal(&kind.tuning[usize::from(index)].default),
                    Slot::Missing => false,
                })
    }
}
