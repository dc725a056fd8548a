//! Lines of sight.

use super::Class::KeepsAwake;
use super::bodies::{Body, listed};
use super::{Answer, Function, Param, Prepared, function};
use crate::engine::content::grid::CellPos;
use crate::engine::content::theme::TagId;
use crate::engine::content::value::{Handle, Value};
use crate::engine::script::machine::Machine;
use crate::engine::script::output::{Fault, Point};
use rustc_hash::FxHashSet;

/// What looking through one cell takes.
const CELL_STEPS: usize = 6;

/// What one object sees on a map.
struct Eye {
    at: CellPos,
    layer: u8,
    tag: TagId,
    /// The cells of the actors with the tag.
    occupied: FxHashSet<CellPos>,
}

impl Eye {
    fn new(m: &mut Machine, layer: u8, area: &Body, tag: TagId) -> Result<Self, Fault> {
        let around = Body { middle: area.middle, half: area.half.map(|half| half + 1.0) };
        let bodies = m.bodies_near(&around, tag);
        let occupied = bodies.iter().map(|(_, body)| CellPos::nearest(body.middle[0], body.middle[1])).collect();
        Ok(Self { at: m.cell_of(m.frame.subject)?.1, layer, tag, occupied })
    }

    fn is_blocked(&self, m: &Machine, pos: CellPos) -> bool {
        m.cell_has(self.layer, pos, self.tag) || self.occupied.contains(&pos)
    }

    /// Whether no cell between the two blocks. Where the line runs midway between two cells, it may keep to either side,
    /// so it is the same from both ends.
    fn has_line_to(&self, m: &mut Machine, to: CellPos) -> Result<bool, Fault> {
        let way = [i64::from(to.x) - i64::from(self.at.x), i64::from(to.y) - i64::from(self.at.y)];
        let length = way[0].abs().max(way[1].abs());
        m.meter.spend(CELL_STEPS * (length as usize + 1));
        m.meter.check()?;
        let cell = |step: i64, lean: i64| {
            let [dx, dy] = way.map(|side| (2 * side * step + length - lean).div_euclid(2 * length) as i32);
            self.at.offset(dx, dy)
        };
        Ok([0, 1].into_iter().any(|lean| (1..length).all(|step| !self.is_blocked(m, cell(step, lean)))))
    }

    /// A cell that blocks is also seen where the open cell in front of it is, so that walls have no gaps.
    fn sees(&self, m: &mut Machine, to: CellPos) -> Result<bool, Fault> {
        let mut is_seen = self.has_line_to(m, to)?;
        if !is_seen && m.cell_has(self.layer, to, self.tag) {
            let [dx, dy] = [self.at.x.cmp(&to.x), self.at.y.cmp(&to.y)].map(|towards| towards as i32);
            for front in [to.offset(dx, 0), to.offset(0, dy), to.offset(dx, dy)] {
                is_seen = is_seen || !self.is_blocked(m, front) && self.has_line_to(m, front)?;
            }
        }
        Ok(is_seen)
    }
}

/// Whether the line between two points passes through a body.
fn crosses(from: Point, to: Point, body: &Body) -> bool {
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    for axis in 0..2 {
        let (offset, way) = (body.middle[axis] - from[axis], to[axis] - from[axis]);
        if way == 0.0 && offset.abs() >= body.half[axis] {
            return false;
        }
        let [a, b] = [offset - body.half[axis], offset + body.half[axis]].map(|side| side / way);
        enters = enters.max(a.min(b));
        leaves = leaves.min(a.max(b));
    }
    enters < leaves
}

fn can_see(m: &mut Machine, a: &[Value]) -> Answer {
    let (target, tag) = (m.arg(a, 0)?, a.tag(1));
    let (from, to) = (m.point_of(m.frame.subject)?, m.point_of(target)?);
    let area = Body::between(from, to);
    let Some(layer) = m.own_layer()? else {
        let blocks = |(id, body): &(_, Body)| Some(*id) != target.actor() && crosses(from, to, body);
        return Ok((!m.bodies_near(&area, tag).iter().any(blocks)).into());
    };
    let pos = m.cell_of(target)?.1;
    Ok(Eye::new(m, layer, &area, tag)?.sees(m, pos)?.into())
}

fn visible(m: &mut Machine, a: &[Value]) -> Answer {
    let layer = m.own_layer()?.ok_or("this theme has a scene and no cells; use `can_see`")?;
    let radius = a.number(0).min(1e9);
    let area = Body { middle: m.point_of(m.frame.subject)?, half: [radius.max(0.0); 2] };
    let eye = Eye::new(m, layer, &area, a.tag(1))?;
    let span = |middle: i32, side: i32| {
        middle.saturating_sub(radius as i32).max(0)..=middle.saturating_add(radius as i32).min(side - 1)
    };
    let mut seen = Vec::new();
    for y in span(eye.at.y, m.world.size.height) {
        for x in span(eye.at.x, m.world.size.width) {
            let [dx, dy] = [f64::from(x) - f64::from(eye.at.x), f64::from(y) - f64::from(eye.at.y)];
            if dx * dx + dy * dy <= radius * radius && eye.sees(m, CellPos { x, y })? {
                seen.push(Handle::Cell { layer, x, y });
            }
        }
    }
    listed(seen)
}

pub fn functions() -> Vec<Function> {
    let tag = Param::Tag.named("tag");
    vec![
        function(
            KeepsAwake,
            "can_see",
            &[Param::Place.named("place"), tag],
            "Whether nothing with the tag lies between this object and that place: no cell of its layer, and no actor.",
            can_see,
        ),
        function(
            KeepsAwake,
            "visible",
            &[Param::Number.named("radius"), tag],
            "The cells of its layer within that distance that it `can_see`, in reading order. Its own is among them, and so are those that block.",
            visible,
        ),
    ]
}
