//! Reading and changing cells.

use super::Class::{Effect, NotesReads};
use super::{Answer, Function, Param, Prepared, Shortcut, function};
use crate::engine::content::grid::{CellPos, Piece};
use crate::engine::content::theme::{KindId, TagId};
use crate::engine::content::value::{Handle, Value};
use crate::engine::script::machine::{Machine, Spot, Subject};
use crate::engine::script::output::{Fault, Move, Point};

impl Machine {
    #[inline]
    pub(in crate::engine::script) fn kind_of(&self, subject: Subject) -> Result<KindId, Fault> {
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
    fn is(&self, subject: Subject, tag: TagId) -> Result<bool, Fault> {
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
        &mut self,
        kind: KindId,
        state: Option<&Value>,
        actor: bool,
    ) -> Result<Piece, Fault> {
        let theme = self.rules.theme.clone();
        let declared = &theme[kind];
        if declared.actor != actor {
            let advice = if actor { "is a cell; use `put`" } else { "is an actor; use `spawn`" };
            return Err(format!("`{}` {advice}", declared.name).into());
        }
        let mut piece = Piece::new(kind);
        if let Some(Value::Record(given)) = state {
            self.meter.take_memory(Piece::state_bytes(declared));
            self.board.state_bytes += Piece::state_bytes(declared);
            for (name, value) in given.iter() {
                let index = crate::engine::content::field::position(&declared.state, name)
                    .ok_or_else(|| super::fields::no_field(declared, name))?;
                piece.set(declared, index, self.storable(value, &declared.state[index])?);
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
        let (grid, left) =
            (&mut self.world.layers[usize::from(layer)], self.rules.theme.layers[usize::from(layer)].default);
        let piece = std::mem::replace(grid.at_mut(source), Piece::new(left));
        let kind = piece.kind;
        let replaced = std::mem::replace(grid.at_mut(target), piece).kind;
        self.board.cell_moved(layer, [source, target], [kind, left, replaced], &self.rules);
        self.stays_awake = true;
        let (old, new) = (Subject::Cell(layer, from), Subject::Cell(layer, to));
        for frame in self.outer_frames.iter_mut().filter(|frame| frame.subject == old) {
            frame.subject = new;
        }
        if self.frame.subject == old {
            self.frame.subject = new;
            self.own = Spot::Cell(layer, target);
            self.inner = self.world.size.is_inner(to).then_some((layer, target as u32));
        }
        self.output.moves.push(Move { layer, from, to, kind, replaced });
        true
    }

    pub(in crate::engine::script) fn point_of(&self, subject: Subject) -> Result<Point, Fault> {
        match subject {
            Subject::Actor(id) => self.actor(id).map(|actor| [actor.x, actor.y]),
            _ => self.cell_of(subject).map(|(_, pos)| [pos.x.into(), pos.y.into()]),
        }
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
        ).with(Shortcut::Is),
        function(
            NotesReads,
            "next_to",
            &[Param::Tag.named("tag")],
            "Whether one of the four cells beside this one has the tag.",
            |m, a| {
                let (layer, pos) = m.cell_of(m.frame.subject)?;
                for (dx, dy) in [(0, -1), (1, 0), (0, 1), (-1, 0)] {
                    if m.is(Subject::Cell(layer, m.wrapped(pos.offset(dx, dy))), a.tag(0))? {
                        return Ok(true.into());
                    }
                }
                Ok(false.into())
            },
        ).with(Shortcut::NextTo),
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
        ).with(Shortcut::Cell),
        function(
            NotesReads,
            "beside",
            &[Param::Place.named("object"), Param::Place.named("place")],
            "The cell at that direction or offset from another object, as in `door.beside(\"left\")`.",
            |m, a| {
                let Handle::Beside { dx, dy } = a.handle(1) else {
                    return Err("this should be a direction or `[dx, dy]`, not an object".into());
                };
                let (layer, pos) = m.cell_of(m.arg(a, 0)?)?;
                m.stays_awake |= matches!(a.handle(0), Handle::Actor(_));
                let CellPos { x, y } = pos.offset(dx, dy);
                Ok(Handle::Cell { layer, x, y }.into())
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
        ).with(Shortcut::At),
        function(
            NotesReads,
            "inside",
            &[Param::Place.named("place")],
            "Whether the place is on the map. Beyond the edge lies the layer's `outside` kind, unless the theme's `wrap` joins the edges.",
            |m, a| {
                m.stays_awake |= matches!(a.handle(0), Handle::Actor(_));
                Ok(m.cell_index(m.arg(a, 0)?)?.is_some().into())
            },
        ).with(Shortcut::Inside),
        function(
            Effect,
            "step",
            &[Param::Place.named("to")],
            "Moves this cell there, replacing what was there and leaving the layer's default kind. False beyond the edge.",
            |m, a| m.shift(m.frame.subject, m.arg(a, 0)?),
        ).with(Shortcut::Step),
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
        function(NotesReads, "map_width", &[], "The map's width in cells.", |m, _| Ok(m.world.size.width.into()))
            .with(Shortcut::MapWidth),
        function(NotesReads, "map_height", &[], "The map's height in cells.", |m, _| Ok(m.world.size.height.into()))
            .with(Shortcut::MapHeight),
    ]
}
