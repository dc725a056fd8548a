//! Finding objects by their tag, by where they are, and by a field.

use super::Class::KeepsAwake;
use super::{Answer, Function, Param, Prepared, Shortcut, function};
use crate::engine::content::grid::CellPos;
use crate::engine::content::theme::TagId;
use crate::engine::content::value::{ActorId, Handle, Value};
use crate::engine::limits;
use crate::engine::script::actor_index::{self, FEW, Order};
use crate::engine::script::errors::too_long;
use crate::engine::script::machine::{Machine, Subject};
use crate::engine::script::output::{Fault, Point};
use crate::engine::script::rules::{Rules, Slot};
use crate::engine::world::Actor;
use smallvec::SmallVec;

/// What listing one object takes.
const FOUND_STEPS: usize = 12;

/// The nearest so far: how many steps away, its rank among equally near ones, the object, and the way to it.
type Nearest = Option<(f64, u64, Handle, Point)>;

fn consider(nearest: &mut Nearest, rank: u64, handle: Handle, way: Point) {
    let away = way[0].abs() + way[1].abs();
    if nearest.is_none_or(|(best, best_rank, ..)| (away, rank) < (best, best_rank)) {
        *nearest = Some((away, rank, handle, way));
    }
}

fn field_of<'a>(rules: &'a Rules, actor: &'a Actor, field: usize) -> Option<&'a Value> {
    let kind = &rules.theme[actor.piece.kind];
    match rules.slot(actor.piece.kind, field) {
        Slot::State(state) => Some(actor.piece.get(kind, state.index.into())),
        Slot::Tuning(index) => Some(&kind.tuning[usize::from(index)].default),
        Slot::Missing => None,
    }
}

/// `test` is a tag and, perhaps, a field and its value.
fn matches(rules: &Rules, actor: &Actor, test: &[Value]) -> bool {
    let wanted = test.get(2).unwrap_or(&Value::Bool(true));
    let equal =
        |value: &Value| value == wanted || value.as_number().is_some_and(|number| Some(number) == wanted.as_number());
    rules.theme.has_tag(actor.piece.kind, test.tag(0))
        && (test.len() < 2 || field_of(rules, actor, test.index(1)).is_some_and(equal))
}

/// What `matches` takes.
fn matching_steps(test: &[Value]) -> usize {
    2 + test.get(2).map_or(0, |wanted| wanted.summary().bytes as usize / 16)
}

impl Machine {
    /// The first `most` actors that match, oldest first.
    fn matching(&mut self, test: &[Value], most: usize) -> SmallVec<[ActorId; 4]> {
        let (rules, world, tag) = (&*self.rules, &self.world, test.tag(0));
        let mut tried = 0;
        let fits = |actor: &&Actor| {
            tried += 1;
            matches(rules, actor, test)
        };
        let found = if world.actors.len() <= FEW {
            world.actors.iter().filter(fits).map(|actor| actor.id).take(most).collect()
        } else {
            let field = test.get(1).map(|_| test.index(1));
            let key = |actor: &Actor| {
                let value = field.map_or(Some(&Value::None), |field| field_of(rules, actor, field));
                value.filter(|_| rules.theme.has_tag(actor.piece.kind, tag)).map(actor_index::value_key)
            };
            let index = self.board.actor_indexes.sorted(
                tag,
                field.map_or(Order::Age, Order::Field),
                world,
                &mut self.meter,
                key,
            );
            let ids = index.with_key(actor_index::value_key(test.get(2).unwrap_or(&Value::None)));
            ids.filter_map(|id| world.actor(id)).filter(fits).map(|actor| actor.id).take(most).collect()
        };
        self.meter.spend(tried * matching_steps(test) * if world.actors.len() <= FEW { 1 } else { 5 });
        found
    }

    /// Shows `visit` the other actors with the tag, and the way to each, but for those that cannot matter.
    fn around<T>(
        &mut self,
        tag: TagId,
        found: &mut T,
        is_too_far: impl Fn(&T, Point) -> bool,
        visit: impl Fn(&mut T, ActorId, Point),
    ) -> Result<(), Fault> {
        let (own, [x, y]) = (self.frame.subject.actor(), self.point_of(self.frame.subject)?);
        let has_tag = |actor: &Actor| self.rules.theme.has_tag(actor.piece.kind, tag);
        let visit = |found: &mut T, id: ActorId, at: Point| visit(found, id, [at[0] - x, at[1] - y]);
        if self.world.actors.len() <= FEW {
            self.meter.spend(self.world.actors.len());
            for actor in self.world.actors.iter().filter(|actor| has_tag(actor) && Some(actor.id) != own) {
                visit(found, actor.id, [actor.x, actor.y]);
            }
        } else {
            let key = |actor: &Actor| has_tag(actor).then(|| actor_index::place_key(actor));
            let index = self.board.actor_indexes.sorted(tag, Order::Place, &self.world, &mut self.meter, key);
            index.around([x, y], own, &mut self.meter, found, is_too_far, visit);
        }
        Ok(())
    }

    /// Row by row outwards, the two cells of each kind that lie next to the point's column.
    fn nearest_cell(&mut self, tag: TagId, [x, y]: Point, nearest: &mut Nearest) {
        let (size, own) = (self.world.size, self.frame.subject);
        let home = CellPos::nearest(
            x.clamp(0.0, (size.width - 1).max(0).into()),
            y.clamp(0.0, (size.height - 1).max(0).into()),
        );
        let first_of = |row: i32, column: i32| ((row * size.width + column) as u32, 0u8);
        self.meter.spend(self.rules.theme.kinds.len() / 4);
        for kind in self.rules.cell_kinds(tag) {
            let places = self.board.places_of(kind, &self.world);
            let row_beyond = |row: i32, downwards: bool| {
                let found = if downwards {
                    places.range(first_of(row + 1, 0)..).next()
                } else {
                    places.range(..first_of(row, 0)).next_back()
                };
                found.map(|(index, _)| size.pos(*index as usize).y)
            };
            let gap = |row: i32| (f64::from(row) - y).abs();
            let mut sides = [row_beyond(home.y, false), row_beyond(home.y - 1, true)];
            while let Some((side, row)) =
                (0..2).filter_map(|side| Some((side, sides[side]?))).min_by(|a, b| gap(a.1).total_cmp(&gap(b.1)))
            {
                if nearest.is_some_and(|(best, ..)| gap(row) > best) {
                    break;
                }
                // A cell's layers lie side by side, and one of them may be the asker.
                let enough = self.world.layers.len() + 1;
                let left = places.range(first_of(row, 0)..first_of(row, home.x)).rev().take(enough);
                let right = places.range(first_of(row, home.x)..first_of(row + 1, 0)).take(enough);
                for &(index, layer) in left.chain(right) {
                    let pos = size.pos(index as usize);
                    if own != Subject::Cell(layer, pos) {
                        let handle = Handle::Cell { layer, x: pos.x, y: pos.y };
                        consider(
                            nearest,
                            u64::from(index) << 8 | u64::from(layer),
                            handle,
                            [f64::from(pos.x) - x, f64::from(pos.y) - y],
                        );
                    }
                }
                self.meter.spend(60);
                sides[side] = row_beyond(row, side == 1);
            }
        }
    }

    /// The nearest other object with the tag, and the way to it. Among equals, cells come first, and then the oldest.
    fn nearest(&mut self, tag: TagId) -> Result<Option<(Handle, Point)>, Fault> {
        let mut nearest = None;
        self.nearest_cell(tag, self.point_of(self.frame.subject)?, &mut nearest);
        let is_too_far = |nearest: &Nearest, least: Point| nearest.is_some_and(|(best, ..)| least[0] + least[1] > best);
        let visit = |nearest: &mut Nearest, id: ActorId, way| {
            consider(nearest, 1 << 60 | u64::from(id.0), Handle::Actor(id), way)
        };
        self.around(tag, &mut nearest, is_too_far, visit)?;
        Ok(nearest.map(|(.., handle, way)| (handle, way)))
    }

    fn count(&mut self, tag: TagId) -> i64 {
        self.meter.spend(self.board.counts.len() / 4);
        let carriers = self.rules.theme.tags[tag.0].iter().zip(&self.board.counts);
        carriers.filter(|(carries, _)| **carries).map(|(_, count)| count).sum()
    }

    /// The actors whose nearest cell is the place in the first argument.
    fn actors_at(&mut self, a: &[Value], but: Option<ActorId>) -> Result<Option<ActorId>, Fault> {
        let pos = self.cell_of(self.arg(a, 0)?)?.1;
        let ids = self.board.actors_in(pos, &self.world);
        let fits = |id: &ActorId| {
            Some(*id) != but && self.world.actor(*id).is_some_and(|actor| matches(&self.rules, actor, &a[1..]))
        };
        let place = ids.iter().position(fits);
        self.meter.spend(place.unwrap_or(ids.len()) * matching_steps(&a[1..]) * 5);
        Ok(place.map(|place| ids[place]))
    }
}

fn find(m: &mut Machine, a: &[Value]) -> Answer {
    let count = m.count(a.tag(0)) as usize;
    if count > limits::LIST_ITEMS {
        return Err(too_long("list", limits::LIST_ITEMS, "items"));
    }
    m.meter.spend(count * FOUND_STEPS);
    let (cells, size) = (m.board.cells_with(a.tag(0), &m.world, &m.rules), m.world.size);
    let actors = if cells.len() < count { m.matching(a, usize::MAX) } else { SmallVec::new() };
    let cells = cells.into_iter().map(|(index, layer)| {
        let CellPos { x, y } = size.pos(index as usize);
        Handle::Cell { layer, x, y }
    });
    Ok(Value::list(cells.chain(actors.into_iter().map(Handle::Actor))))
}

fn touching(m: &mut Machine, a: &[Value]) -> Answer {
    let (reach, [x, y]) = (a.number(1), m.point_of(m.frame.subject)?);
    let touches = |way: Point| way[0].abs() < reach && way[1].abs() < reach;
    // In a crowd, one of the oldest is near enough.
    let own = m.frame.subject.actor();
    let is_first = |actor: &&Actor| {
        Some(actor.id) != own
            && touches([actor.x - x, actor.y - y])
            && m.rules.theme.has_tag(actor.piece.kind, a.tag(0))
    };
    let mut oldest = m.world.actors.iter().take(FEW).find(is_first).map(|actor| actor.id);
    m.meter.spend(m.world.actors.len().min(FEW));
    if oldest.is_none() && m.world.actors.len() > FEW {
        let visit = |oldest: &mut Option<ActorId>, id: ActorId, way| {
            if touches(way) && oldest.is_none_or(|known| id < known) {
                *oldest = Some(id);
            }
        };
        m.around(a.tag(0), &mut oldest, |_, least| !touches(least), visit)?;
    }
    Ok(oldest.into())
}

fn toward(m: &mut Machine, a: &[Value]) -> Answer {
    let [dx, dy] = m.nearest(a.tag(0))?.map_or([0.0; 2], |(_, way)| way);
    let across = (dx != 0.0).then_some(if dx < 0.0 { "left" } else { "right" });
    let down = (dy != 0.0).then_some(if dy < 0.0 { "up" } else { "down" });
    Ok(Value::list(if dx.abs() >= dy.abs() { [across, down] } else { [down, across] }.into_iter().flatten()))
}

pub fn functions() -> Vec<Function> {
    let tag = Param::Tag.named("tag");
    let by_field = [tag, Param::Field.named("field"), Param::Any.named("value")];
    vec![
        function(KeepsAwake, "count", &[tag], "How many cells and actors have the tag.", |m, a| {
            Ok(m.count(a.tag(0)).into())
        }),
        function(
            KeepsAwake,
            "find",
            &[tag],
            "A list of the cells with the tag, in reading order, then the actors with it, oldest first.",
            find,
        ),
        function(
            KeepsAwake,
            "nearest",
            &[tag],
            "The nearest other object with the tag, counting steps across and down, or `()`.",
            |m, a| Ok(m.nearest(a.tag(0))?.map(|(handle, _)| handle).into()),
        ),
        function(
            KeepsAwake,
            "toward",
            &[tag],
            "Up to two directions that lead to the nearest object with the tag, the longer way first.",
            toward,
        ),
        function(
            KeepsAwake,
            "actor_at",
            &[Param::Place.named("place"), tag],
            "The oldest other actor with the tag whose nearest cell is there, or `()`.",
            |m, a| Ok(m.actors_at(a, m.frame.subject.actor())?.into()),
        ),
        function(
            KeepsAwake,
            "occupied",
            &[Param::Place.named("place"), tag, Param::Field.optional("field"), Param::Any.optional("value")],
            "Whether an actor with the tag has its nearest cell there; with `field`, only one whose field equals `value`.",
            |m, a| Ok(m.actors_at(a, None)?.is_some().into()),
        ).with(Shortcut::Occupied),
        function(
            KeepsAwake,
            "actor_with",
            &by_field,
            "The oldest actor with the tag whose field equals `value`, or `()`.",
            |m, a| Ok(m.matching(a, 1).first().copied().into()),
        ),
        function(KeepsAwake, "actors_with", &by_field, "A list of all such actors.", |m, a| {
            Ok(Value::list(m.matching(a, usize::MAX)))
        }),
        function(
            KeepsAwake,
            "touching",
            &[tag, Param::Number.named("radius")],
            "The oldest other actor with the tag that is less than `radius` away both across and down, or `()`.",
            touching,
        ),
    ]
}
