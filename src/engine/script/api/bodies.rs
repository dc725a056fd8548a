//! Bodies: an actor's `box`, and a cell's square.

use super::Class::{Effect, KeepsAwake};
use super::{Answer, Function, Param, Prepared, function};
use crate::engine::content::grid::CellPos;
use crate::engine::content::theme::TagId;
use crate::engine::content::value::{ActorId, Handle, Value};
use crate::engine::limits;
use crate::engine::script::actor_index::{self, FEW, Order};
use crate::engine::script::errors::too_long;
use crate::engine::script::machine::{Machine, Subject};
use crate::engine::script::output::{Fault, Point};
use crate::engine::world::Actor;
use std::ops::RangeInclusive;

/// Bodies that reach less far than this into each other only touch. That absorbs the rounding of sums.
const SLACK: f64 = 1e-6;
const ACTOR_STEPS: usize = 8;

/// A rectangle around a point.
#[derive(Clone, Copy)]
pub(super) struct Body {
    pub middle: Point,
    pub half: Point,
}

impl Body {
    pub fn between(a: Point, b: Point) -> Self {
        Self {
            middle: [0, 1].map(|axis| a[axis].midpoint(b[axis])),
            half: [0, 1].map(|axis| (a[axis] - b[axis]).abs() / 2.0),
        }
    }

    /// Negative where they reach into each other along that axis.
    fn gap(&self, other: &Self, axis: usize) -> f64 {
        (other.middle[axis] - self.middle[axis]).abs() - self.half[axis] - other.half[axis]
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.gap(other, 0) < -SLACK && self.gap(other, 1) < -SLACK
    }

    /// The coordinate of the side that lies forwards (1) or backwards (-1) along an axis.
    fn side(&self, axis: usize, sign: f64) -> f64 {
        self.middle[axis] + sign * self.half[axis]
    }

    /// What lies ahead of a side, up to a distance.
    fn ahead(&self, axis: usize, distance: f64) -> Self {
        let mut ahead = *self;
        ahead.middle[axis] = self.side(axis, distance.signum()) + distance / 2.0;
        ahead.half[axis] = distance.abs() / 2.0;
        ahead
    }

    /// The columns or the rows that it reaches into.
    fn span(&self, axis: usize) -> RangeInclusive<i64> {
        let first = (self.side(axis, -1.0) + 0.5 + SLACK).floor();
        first as i64..=(self.side(axis, 1.0) - 0.5 - SLACK).ceil() as i64
    }
}

impl Machine {
    pub(super) fn body_of(&self, actor: &Actor) -> Body {
        Body { middle: [actor.x, actor.y], half: self.rules.theme[actor.piece.kind].body.map(|side| side / 2.0) }
    }

    fn own_body(&self) -> Result<Body, Fault> {
        match self.frame.subject {
            Subject::Actor(id) => Ok(self.body_of(self.actor(id)?)),
            cell => Ok(Body { middle: self.point_of(cell)?, half: [0.5; 2] }),
        }
    }

    /// The other actors with the tag that may touch an area, oldest first.
    pub(super) fn bodies_near(&mut self, area: &Body, tag: TagId) -> Vec<(ActorId, Body)> {
        let theme = &self.rules.theme;
        self.meter.spend(theme.kinds.len() / 4);
        let is_present =
            |kind: &_| theme[*kind].actor && theme.has_tag(*kind, tag) && self.board.counts[usize::from(kind.0)] > 0;
        let largest = theme.kind_ids().filter(is_present).flat_map(|kind| theme[kind].body).reduce(f64::max);
        let Some(largest) = largest else { return Vec::new() };
        let has_tag = |actor: &Actor| theme.has_tag(actor.piece.kind, tag);
        let ids: Vec<ActorId> = if self.world.actors.len() <= FEW {
            self.meter.spend(self.world.actors.len());
            self.world.actors.iter().filter(|actor| has_tag(actor)).map(|actor| actor.id).collect()
        } else {
            let key = |actor: &Actor| has_tag(actor).then(|| actor_index::place_key(actor));
            let index = self.board.actor_indexes.sorted(tag, Order::Place, &self.world, &mut self.meter, key);
            let [least, most] =
                [-1.0, 1.0].map(|sign| [0, 1].map(|axis| area.side(axis, sign) + sign * (largest / 2.0 + SLACK)));
            index.within(least, most, &mut self.meter)
        };
        self.meter.spend(ids.len() * ACTOR_STEPS);
        let others = ids.into_iter().filter(|id| Some(*id) != self.frame.subject.actor());
        others.filter_map(|id| Some((id, self.body_of(self.world.actor(id)?)))).collect()
    }

    /// The running object's layer, unless the theme has a scene.
    pub(super) fn own_layer(&self) -> Result<Option<u8>, Fault> {
        Ok(Some(self.cell_of(self.frame.subject)?.0).filter(|_| !self.world.layers.is_empty()))
    }

    pub(super) fn cell_has(&self, layer: u8, pos: CellPos, tag: TagId) -> bool {
        let layer = usize::from(layer);
        let piece = self.world.layers[layer].get(pos).unwrap_or(&self.rules.outside[layer]);
        self.rules.theme.has_tag(piece.kind, tag)
    }

    /// All that lies beyond an edge is alike, so one column or row of it stands for the rest.
    fn nearest_line(&self, line: i64, axis: usize) -> i32 {
        line.clamp(-1, [self.world.size.width, self.world.size.height][axis].into()) as i32
    }

    fn near_span(&self, body: &Body, axis: usize) -> RangeInclusive<i32> {
        self.nearest_line(*body.span(axis).start(), axis)..=self.nearest_line(*body.span(axis).end(), axis)
    }

    /// The near side of the first column or row ahead that has a cell with the tag in the body's way.
    fn wall_ahead(&mut self, body: &Body, axis: usize, distance: f64, tag: TagId) -> Result<Option<f64>, Fault> {
        let Some(layer) = self.own_layer()? else { return Ok(None) };
        let (sign, across) = (distance.signum(), self.near_span(body, 1 - axis));
        let mut line = if sign > 0.0 { body.span(axis).end() + 1 } else { body.span(axis).start() - 1 };
        let side_of = |line: i64| line as f64 - sign * 0.5;
        while (side_of(line) - body.side(axis, sign)) * sign < distance.abs() {
            let near = self.nearest_line(line, axis);
            let pos = |other: i32| if axis == 0 { CellPos::new(near, other) } else { CellPos::new(other, near) };
            self.meter.spend(across.clone().count() * 2);
            self.meter.check()?;
            if across.clone().any(|other| self.cell_has(layer, pos(other), tag)) {
                return Ok(Some(side_of(line)));
            }
            let next = self.nearest_line(i64::from(near) + sign as i64, axis);
            if next == near {
                break;
            }
            line = next.into();
        }
        Ok(None)
    }

    /// Moves a body along one axis. True if something stopped it.
    fn sweep(&mut self, body: &mut Body, axis: usize, distance: f64, tag: TagId) -> Result<bool, Fault> {
        if distance == 0.0 {
            return Ok(false);
        }
        let sign = distance.signum();
        let room = |side: &f64| (side - body.side(axis, sign)) * sign;
        let others = self.bodies_near(&body.ahead(axis, distance.clamp(-1e10, 1e10)), tag);
        let in_line = others.iter().filter(|(_, other)| body.gap(other, 1 - axis) < -SLACK);
        let sides = in_line.map(|(_, other)| other.side(axis, -sign)).filter(|side| room(side) >= -SLACK);
        let sides = sides.chain(self.wall_ahead(body, axis, distance, tag)?);
        let first = sides.filter(|side| room(side) < distance.abs()).min_by(|a, b| room(a).total_cmp(&room(b)));
        body.middle[axis] = first.map_or(body.middle[axis] + distance, |side| side - sign * body.half[axis]);
        Ok(first.is_some())
    }

    /// The other cells of the running object's layer that have the tag and reach into an area, in reading order.
    fn cells_in(&mut self, area: &Body, tag: TagId) -> Result<Vec<Handle>, Fault> {
        let Some(layer) = self.own_layer()? else { return Ok(Vec::new()) };
        let [columns, rows] = [0, 1].map(|axis| self.near_span(area, axis));
        self.meter.spend(columns.clone().count() * rows.clone().count() * 2);
        self.meter.check()?;
        let all = rows.flat_map(|y| columns.clone().map(move |x| CellPos::new(x, y)));
        let found =
            all.filter(|&pos| self.cell_has(layer, pos, tag) && Subject::Cell(layer, pos) != self.frame.subject);
        Ok(found.take(limits::LIST_ITEMS + 1).map(|CellPos { x, y }| Handle::Cell { layer, x, y }).collect())
    }

    /// How a way along an axis looks on screen.
    fn side_name(&self, axis: usize, sign: f64) -> &'static str {
        match axis {
            0 if sign < 0.0 => "left",
            0 => "right",
            _ if (sign < 0.0) == self.rules.theme.scene.is_some() => "down",
            _ => "up",
        }
    }
}

pub(super) fn listed(objects: Vec<Handle>) -> Answer {
    if objects.len() > limits::LIST_ITEMS {
        return Err(too_long("list", limits::LIST_ITEMS, "items"));
    }
    Ok(Value::list(objects))
}

fn slide(m: &mut Machine, a: &[Value]) -> Answer {
    let id = m.frame.subject.actor().ok_or("only an actor can slide; move a cell with `step`")?;
    let (mut body, mut hit) = (m.own_body()?, Vec::new());
    for (axis, distance) in a.point(0).into_iter().enumerate() {
        if m.sweep(&mut body, axis, distance, a.tag(2))? {
            hit.push(m.side_name(axis, distance));
        }
    }
    m.move_actor(id, body.middle)?;
    Ok(Value::list(hit))
}

fn overlapping(m: &mut Machine, a: &[Value]) -> Answer {
    let body = m.own_body()?;
    let others = m.bodies_near(&body, a.tag(0));
    Ok(Value::list(others.iter().filter(|(_, other)| body.overlaps(other)).map(|(id, _)| *id)))
}

fn against(m: &mut Machine, a: &[Value]) -> Answer {
    let (axis, sign) = match a.handle(0) {
        Handle::Beside { dx: dx @ (-1 | 1), dy: 0 } => (0, f64::from(dx)),
        Handle::Beside { dx: 0, dy: dy @ (-1 | 1) } => {
            (1, f64::from(if m.rules.theme.scene.is_some() { -dy } else { dy }))
        }
        _ => return Err("a side is `\"up\"`, `\"down\"`, `\"left\"` or `\"right\"`".into()),
    };
    let (body, tag) = (m.own_body()?, a.tag(1));
    let is_flush = |side: f64| (side - body.side(axis, sign)).abs() <= SLACK;
    let rim = body.ahead(axis, sign * SLACK * 4.0);
    let is_at_a_cell = is_flush((body.side(axis, sign) - 0.5).round() + 0.5);
    let mut found = if is_at_a_cell { m.cells_in(&rim, tag)? } else { Vec::new() };
    let touches = |other: &Body| is_flush(other.side(axis, -sign)) && body.gap(other, 1 - axis) < -SLACK;
    found.extend(m.bodies_near(&rim, tag).iter().filter(|(_, other)| touches(other)).map(|(id, _)| Handle::Actor(*id)));
    listed(found)
}

pub fn functions() -> Vec<Function> {
    let tag = Param::Tag.named("tag");
    vec![
        function(
            Effect,
            "slide",
            &[Param::Number.named("dx"), Param::Number.named("dy"), tag],
            "Moves this actor across, then up or down, stopping flush at cells of its layer and at bodies with the tag, at any speed. What it already overlaps does not stop it. Gives the sides that were hit, such as `[\"down\"]`.",
            slide,
        ),
        function(
            KeepsAwake,
            "overlapping",
            &[tag],
            "The other actors with the tag whose bodies overlap this one's, oldest first. Bodies that only touch do not.",
            overlapping,
        ),
        function(
            KeepsAwake,
            "overlapping_cells",
            &[tag],
            "The same for the cells of its layer, in reading order.",
            |m, a| listed(m.cells_in(&m.own_body()?, a.tag(0))?),
        ),
        function(
            KeepsAwake,
            "against",
            &[Param::Place.named("side"), tag],
            "The cells and then the actors with the tag that lie flush against that side of this body: with `\"down\"` what it stands on, and with `\"up\"` what rides on it.",
            against,
        ),
    ]
}
