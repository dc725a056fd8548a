//! Reading and changing cells, and directions.

use super::Class::{Effect, KeepsAwake, NotesReads};
use super::Param;
use super::{Answer, Function, Prepared, function};
use crate::engine::content::grid::{CellPos, Piece};
use crate::engine::content::theme::{KindId, TagId};
use crate::engine::content::value::{Handle, Value};
use crate::engine::problem::unknown;
use crate::engine::script::budget;
use crate::engine::script::call::Native;
use crate::engine::script::machine::{Machine, Subject};
use crate::engine::script::output::{Fault, Move, Point};

/// Clockwise from the top.
const DIRECTIONS: [(&str, i32, i32); 9] = [
    ("up", 0, -1),
    ("up_right", 1, -1),
    ("right", 1, 0),
    ("down_right", 1, 1),
    ("down", 0, 1),
    ("down_left", -1, 1),
    ("left", -1, 0),
    ("up_left", -1, -1),
    ("here", 0, 0),
];

fn direction(name: &str) -> Result<usize, String> {
    let found = DIRECTIONS.iter().position(|(own, ..)| *own == name);
    found.ok_or_else(|| unknown("direction", name, DIRECTIONS.map(|(name, ..)| name)))
}

pub(in crate::engine::script) fn direction_name(dx: i32, dy: i32) -> Option<&'static str> {
    DIRECTIONS.iter().find(|own| (own.1, own.2) == (dx, dy)).map(|own| own.0)
}

/// A direction, an offset `[dx, dy]` or an object.
pub(in crate::engine::script) fn place(value: &Value) -> Result<Handle, String> {
    match (value, value.items()) {
        (Value::Object(handle), _) => Ok(*handle),
        (Value::Text(name), _) => {
            direction(name).map(|at| Handle::Beside { dx: DIRECTIONS[at].1, dy: DIRECTIONS[at].2 })
        }
        (_, [Value::Int(dx), Value::Int(dy)]) => {
            let [dx, dy] = [dx, dy].map(|&offset| offset.clamp(-1 << 20, 1 << 20) as i32);
            Ok(Handle::Beside { dx, dy })
        }
        _ => Err(format!("a place is a direction, `[dx, dy]` or an object, not {}", value.type_name())),
    }
}

pub const PLAIN: [(&str, &str); 5] = [
    ("turn_right(direction)", "The direction a quarter-turn clockwise."),
    ("turn_left(direction)", "The direction a quarter-turn anticlockwise."),
    ("opposite(direction)", "The direction a half-turn away."),
    ("dx(direction)", "-1, 0 or 1: how far the direction leads to the right."),
    ("dy(direction)", "-1, 0 or 1: how far the direction leads down."),
];

/// Functions that touch no world, and so need no gate.
pub fn register_plain(module: &mut rhai::Module) {
    for (name, eighths) in [("turn_right", 2), ("turn_left", 6), ("opposite", 4)] {
        let turned: Vec<rhai::ImmutableString> =
            (0..9).map(|at| DIRECTIONS[if at == 8 { 8 } else { (at + eighths) % 8 }].0.into()).collect();
        module.set_native_fn(name, move |name: &str| -> Native { Ok(turned[direction(name)?].clone().into()) });
    }
    module.set_native_fn("dx", |name: &str| Ok(i64::from(DIRECTIONS[direction(name)?].1)));
    module.set_native_fn("dy", |name: &str| Ok(i64::from(DIRECTIONS[direction(name)?].2)));
}

impl Machine {
    /// Only a change in the eight cells around a sleeper wakes it, so one that reads further stays awake.
    #[inline(always)]
    pub(in crate::engine::script) fn note_read(&mut self, subject: Subject) {
        let from_corner = |at: i32, middle: i32| at.wrapping_sub(middle).wrapping_add(1) as u32;
        match subject {
            Subject::Cell(_, pos)
                if from_corner(pos.x, self.sleeper.x).max(from_corner(pos.y, self.sleeper.y)) <= 2 =>
            {
                self.cells_read |= 1 << (from_corner(pos.y, self.sleeper.y) * 3 + from_corner(pos.x, self.sleeper.x));
            }
            _ => self.stays_awake = true,
        }
    }

    #[inline]
    pub(in crate::engine::script) fn kind_of(&mut self, subject: Subject) -> Result<KindId, Fault> {
        self.note_read(subject);
        match subject {
            Subject::Cell(layer, pos) => {
                let grid = self.world.layers.get(usize::from(layer)).ok_or("this theme has a scene and no cells")?;
                Ok(grid
                    .get(pos)
                    .map_or_else(|| self.rules.theme.layers[usize::from(layer)].outside, |piece| piece.kind))
            }
            _ => self.piece(subject).map(|piece| piece.kind),
        }
    }

    #[inline]
    fn is(&mut self, subject: Subject, tag: TagId) -> Result<bool, Fault> {
        self.kind_of(subject).map(|kind| self.rules.theme.has_tag(kind, tag))
    }

    /// A cell's layer and index, unless it lies beyond the edge.
    #[inline]
    fn cell_index(&self, subject: Subject) -> Result<Option<(u8, usize)>, Fault> {
        self.cell_of(subject).map(|(layer, pos)| self.world.size.index(pos).map(|index| (layer, index)))
    }

    #[inline(always)]
    fn replace(&mut self, layer: u8, index: usize, piece: Piece) -> Piece {
        let kind = piece.kind;
        let old = std::mem::replace(self.world.layers[usize::from(layer)].at_mut(index), piece);
        self.board.cell_changed(layer, index, old.kind, kind, &self.rules);
        self.stays_awake = true;
        old
    }

    /// A piece of a kind, with the state that a script's map gives.
    pub(in crate::engine::script) fn make_piece(
        &self,
        kind: KindId,
        state: Option<&Value>,
        actor: bool,
    ) -> Result<Piece, Fault> {
        let declared = &self.rules.theme[kind];
        if declared.actor != actor {
            let advice = if actor { "is a cell; use `put`" } else { "is an actor; use `spawn`" };
            return Err(format!("`{}` {advice}", declared.name).into());
        }
        let mut piece = Piece::new(kind);
        if let Some(Value::Record(given)) = state {
            for (name, value) in given.iter() {
                let index = crate::engine::content::field::position(&declared.state, name)
                    .ok_or_else(|| super::fields::no_field(declared, name))?;
                piece.set(declared, index, declared.state[index].accept(self.storable(value)?)?);
            }
        }
        Ok(piece)
    }

    fn put(&mut self, subject: Subject, kind: KindId, state: Option<&Value>) -> Answer {
        let piece = self.make_piece(kind, state, false)?;
        if let Some((layer, index)) = self.cell_index(subject)? {
            self.replace(layer, index, piece);
            self.board.set_acted(layer, index, true);
        }
        Ok(Value::None)
    }

    fn shift(&mut self, from: Subject, to: Subject) -> Answer {
        let Subject::Cell(layer, from) = from else {
            return Err("only cells can step; move an actor by its `x` and `y`".into());
        };
        Ok(self.shift_cell(layer, from, self.cell_of(to)?.1).into())
    }

    /// False, with nothing done, unless both cells are on the map and differ.
    pub(in crate::engine::script) fn shift_cell(&mut self, layer: u8, from: CellPos, to: CellPos) -> bool {
        let Some((source, target)) = self.world.size.index(from).zip(self.world.size.index(to)).filter(|_| from != to)
        else {
            return false;
        };
        let piece = self.replace(layer, source, Piece::new(self.rules.theme.layers[usize::from(layer)].default));
        let (kind, replaced) = (piece.kind, self.replace(layer, target, piece).kind);
        self.board.set_acted(layer, target, true);
        for frame in self
            .outer_frames
            .iter_mut()
            .chain([&mut self.frame])
            .filter(|frame| frame.subject == Subject::Cell(layer, from))
        {
            frame.subject = Subject::Cell(layer, to);
        }
        self.output.moves.push(Move { layer, from, to, kind, replaced });
        true
    }

    pub(in crate::engine::script) fn point_of(&self, subject: Subject) -> Result<Point, Fault> {
        match subject {
            Subject::Actor(id) => {
                self.world.actor(id).map(|actor| [actor.x, actor.y]).ok_or_else(crate::engine::script::handles::gone)
            }
            _ => self.cell_of(subject).map(|(_, pos)| [pos.x.into(), pos.y.into()]),
        }
    }

    /// Every cell with the tag in reading order, then every actor with it.
    fn find(&mut self, tag: TagId) -> Result<impl Iterator<Item = (Handle, Point)>, Fault> {
        let cells = self.board.cells_with(tag, &self.world, &self.rules);
        budget::spend_natively((cells.len() + self.world.actors.len()) as u64 / 4)?;
        let (size, theme) = (self.world.size, &self.rules.theme);
        let cells = cells.into_iter().map(move |(layer, index)| (layer, size.pos(index as usize)));
        let actors = self.world.actors.iter().filter(move |actor| theme.has_tag(actor.piece.kind, tag));
        Ok((cells.map(|(layer, CellPos { x, y })| (Handle::Cell { layer, x, y }, [x.into(), y.into()])))
            .chain(actors.map(|actor| (Handle::Actor(actor.id), [actor.x, actor.y]))))
    }

    /// The nearest other object with the tag, and the way to it.
    fn nearest(&mut self, tag: TagId) -> Result<Option<(Handle, Point)>, Fault> {
        let own = self.frame.subject;
        let [x, y] = self.point_of(own)?;
        let is_own = |handle: &Handle| match *handle {
            Handle::Cell { layer, x, y } => own == Subject::Cell(layer, CellPos { x, y }),
            Handle::Actor(id) => own == Subject::Actor(id),
            _ => false,
        };
        let ways =
            self.find(tag)?.filter(|(handle, _)| !is_own(handle)).map(|(handle, at)| (handle, [at[0] - x, at[1] - y]));
        Ok(ways.min_by(|(_, a), (_, b)| (a[0].abs() + a[1].abs()).total_cmp(&(b[0].abs() + b[1].abs()))))
    }
}

pub fn functions() -> Vec<Function> {
    vec![
        function(
            NotesReads,
            "is",
            &[Param::Place.named("place"), Param::Tag.named("tag")],
            "Whether the object there is of that kind or carries that tag.",
            |m, a| Ok(m.is(m.arg(a, 0)?, a.tag(1))?.into()),
        ),
        function(
            NotesReads,
            "next_to",
            &[Param::Tag.named("tag")],
            "Whether one of the four cells beside this one has the tag.",
            |m, a| {
                let (layer, pos) = m.cell_of(m.frame.subject)?;
                for (dx, dy) in [(0, -1), (1, 0), (0, 1), (-1, 0)] {
                    if m.is(Subject::Cell(layer, pos.offset(dx, dy)), a.tag(0))? {
                        return Ok(true.into());
                    }
                }
                Ok(false.into())
            },
        ),
        function(
            NotesReads,
            "cell",
            &[Param::Place.named("place"), Param::Layer.optional("layer")],
            "The cell there as an object, on this layer or another. It stays put when `this` moves.",
            |m, a| {
                let (own, pos) = m.cell_of(m.arg(a, 0)?)?;
                m.stays_awake |= matches!(a.handle(0), Handle::Actor(_));
                let layer = if a.len() > 1 { a.index(1) as u8 } else { own };
                Ok(Handle::Near {
                    layer,
                    dx: pos.x.wrapping_sub(m.frame.origin.x),
                    dy: pos.y.wrapping_sub(m.frame.origin.y),
                }
                .into())
            },
        ),
        function(
            NotesReads,
            "at",
            &[Param::Number.named("x"), Param::Number.named("y"), Param::Layer.optional("layer")],
            "The cell nearest to that position, on the first layer or the one named.",
            |_, a| {
                let CellPos { x, y } = CellPos::nearest(a.number(0), a.number(1));
                Ok(Handle::Cell { layer: a.index(2) as u8, x, y }.into())
            },
        ),
        function(
            NotesReads,
            "inside",
            &[Param::Place.named("place")],
            "Whether the place is on the map. Beyond the edge lies the layer's `outside` kind.",
            |m, a| {
                m.stays_awake |= matches!(a.handle(0), Handle::Actor(_));
                Ok(m.cell_index(m.arg(a, 0)?)?.is_some().into())
            },
        ),
        function(
            Effect,
            "step",
            &[Param::Place.named("to")],
            "Moves this cell there, replacing what was there and leaving the layer's default kind. False beyond the edge.",
            |m, a| m.shift(m.frame.subject, m.arg(a, 0)?),
        ),
        function(
            Effect,
            "shift",
            &[Param::Place.named("from"), Param::Place.named("to")],
            "`step` for another cell.",
            |m, a| m.shift(m.arg(a, 0)?, m.arg(a, 1)?),
        ),
        function(
            Effect,
            "put",
            &[Param::Place.named("place"), Param::Kind.named("kind"), Param::Options.optional("state")],
            "Replaces a cell with a new object. Does nothing beyond the edge.",
            |m, a| m.put(m.arg(a, 0)?, a.kind(1), a.get(2)),
        ),
        function(
            Effect,
            "become",
            &[Param::Kind.named("kind"), Param::Options.optional("state")],
            "Replaces this cell, or this actor's kind and state.",
            |m, a| match m.frame.subject {
                Subject::Actor(id) => m.transform(id, a.kind(0), a.get(1)),
                cell => m.put(cell, a.kind(0), a.get(1)),
            },
        ),
        function(
            NotesReads,
            "acted",
            &[Param::Place.named("place")],
            "Whether the cell is flagged in this tick. `step`, `shift`, `put` and `become` flag their target, and `scan` passes over flagged cells.",
            |m, a| {
                let subject = m.arg(a, 0)?;
                let acted = m
                    .cell_index(subject)?
                    .is_some_and(|(layer, index)| m.board.layers[usize::from(layer)].acted.get(index));
                m.note_read(subject);
                m.stays_awake |= acted;
                Ok(acted.into())
            },
        ),
        function(
            Effect,
            "set_acted",
            &[Param::Place.named("place"), Param::Flag.named("on")],
            "Sets or clears a cell's flag. All flags clear when the tick ends.",
            |m, a| {
                if let Some((layer, index)) = m.cell_index(m.arg(a, 0)?)? {
                    m.board.set_acted(layer, index, a[1].is_on());
                    m.board.wake_around(index);
                }
                m.stays_awake = true;
                Ok(Value::None)
            },
        ),
        function(KeepsAwake, "count", &[Param::Tag.named("tag")], "How many cells and actors have the tag.", |m, a| {
            let carriers = m.rules.theme.tags[a.index(0)].iter().zip(&m.board.counts);
            Ok(carriers.filter(|(carries, _)| **carries).map(|(_, count)| count).sum::<i64>().into())
        }),
        function(
            KeepsAwake,
            "find",
            &[Param::Tag.named("tag")],
            "A list of the cells with the tag, in reading order, then the actors with it, oldest first.",
            |m, a| {
                let found = Value::list(m.find(a.tag(0))?.map(|(handle, _)| handle));
                m.answer_varied(found)
            },
        ),
        function(
            KeepsAwake,
            "nearest",
            &[Param::Tag.named("tag")],
            "The nearest other object with the tag, counting steps across and down, or `()`.",
            |m, a| {
                let found = m.nearest(a.tag(0))?;
                m.answer_varied(found.map(|(handle, _)| handle))
            },
        ),
        function(
            KeepsAwake,
            "toward",
            &[Param::Tag.named("tag")],
            "Up to two directions that lead to the nearest object with the tag, the longer way first.",
            |m, a| {
                let [dx, dy] = m.nearest(a.tag(0))?.map_or([0.0; 2], |(_, way)| way);
                let across = (dx != 0.0).then_some(if dx < 0.0 { "left" } else { "right" });
                let down = (dy != 0.0).then_some(if dy < 0.0 { "up" } else { "down" });
                Ok(Value::list(
                    if dx.abs() >= dy.abs() { [across, down] } else { [down, across] }.into_iter().flatten(),
                ))
            },
        ),
        function(NotesReads, "map_width", &[], "The map's width in cells.", |m, _| Ok(m.world.size.width.into())),
        function(NotesReads, "map_height", &[], "The map's height in cells.", |m, _| Ok(m.world.size.height.into())),
    ]
}
