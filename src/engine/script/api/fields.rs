//! State fields, tuning values, vars and settings.

use super::Class::{Effect, NotesReads};
use super::Param;
use super::{Answer, Function, Prepared, function, hidden};
use crate::engine::content::field;
use crate::engine::content::theme::Kind;
use crate::engine::content::value::{Handle, Value};
use crate::engine::problem::suggest;
use crate::engine::script::handles::gone;
use crate::engine::script::machine::{Machine, Phase, Subject};
use crate::engine::script::output::Fault;
use crate::engine::script::rules::Slot;

pub const BUILT_IN_FIELDS: [&str; 5] = ["x", "y", "column", "row", "kind"];

pub static GET_FIELD: Function = hidden(NotesReads, |m, a| m.get_field(m.arg(a, 0)?, a.index(1)));
// rhai writes a property back after calling a method on it, so a write is an effect only when it changes something.
pub static SET_FIELD: Function = hidden(NotesReads, |m, a| m.set_field(m.arg(a, 0)?, a.index(2), &a[1]));
pub static GET_BUILT_IN: Function = hidden(NotesReads, |m, a| m.get_built_in(m.arg(a, 0)?, a.index(1)));
pub static SET_BUILT_IN: Function = hidden(NotesReads, |m, a| m.set_built_in(m.arg(a, 0)?, a.index(2), &a[1]));
pub static GET_SETTING: Function = hidden(NotesReads, |m, a| Ok(m.world.settings[a.index(0)].clone()));
pub static GET_VAR: Function = hidden(NotesReads, |m, a| Ok(m.get_var(a.index(0))));
pub static SET_VAR: Function = hidden(NotesReads, |m, a| m.set_var(a.index(1), &a[0]));
pub static SAME: Function = hidden(NotesReads, |m, a| Ok(((m.arg(a, 0)? == m.arg(a, 1)?) == a[2].is_on()).into()));

pub fn no_field(kind: &Kind, name: &str) -> String {
    format!(
        "`{}` has no state field or tuning value `{name}`{}",
        kind.name,
        suggest(name, kind.field_names().chain(BUILT_IN_FIELDS))
    )
}

fn sum(a: &Value, b: &Value) -> Result<Value, String> {
    match (a, b, a.as_number().zip(b.as_number())) {
        (Value::Int(a), Value::Int(b), _) => a.checked_add(*b).map(Value::Int).ok_or("this sum is too large".into()),
        (.., Some((a, b))) => Ok(Value::Float(a + b)),
        _ => Err(format!("cannot add to {}", a.type_name())),
    }
}

impl Machine {
    /// A value as the world can keep it: actors by id, and no cells.
    #[inline]
    pub(super) fn storable(&self, value: &Value) -> Answer {
        fn lasts(value: &Value) -> bool {
            match value {
                Value::Object(Handle::Actor(_)) => true,
                Value::Object(_) | Value::Opaque(_) => false,
                Value::Float(number) => number.is_finite(),
                Value::Record(entries) => entries.values().all(lasts),
                _ => value.items().iter().all(lasts),
            }
        }
        if matches!(value, Value::Bool(_) | Value::Int(_) | Value::Float(_) | Value::Text(_)) {
            return Ok(value.clone());
        }
        let value = self.rebased(value, None)?;
        if lasts(&value) {
            Ok(value)
        } else {
            Err("only finite numbers, text and actors can be stored; keep a cell's `x` and `y`".into())
        }
    }

    #[inline]
    fn may_change(&mut self) -> Result<(), Fault> {
        self.stays_awake = true;
        if self.phase == Phase::Rules {
            Ok(())
        } else {
            Err("this would change the run, which only the rules may do; use `remember`".into())
        }
    }

    #[inline]
    fn get_field(&mut self, subject: Subject, name: usize) -> Answer {
        let id = self.kind_of(subject)?;
        let kind = &self.rules.theme[id];
        let value = match self.rules.slot(id, name) {
            Slot::State(index) => self
                .piece(subject)
                .map_or(&kind.state[usize::from(index)].default, |piece| piece.get(kind, index.into())),
            Slot::Tuning(index) => return Ok(kind.tuning[usize::from(index)].default.clone()),
            Slot::Missing => return Err(no_field(kind, &self.rules.field_names[name]).into()),
        }
        .clone();
        self.too_varied |= matches!(value, Value::Float(number) if number != 0.0);
        Ok(value)
    }

    #[inline]
    fn set_field(&mut self, subject: Subject, name: usize, value: &Value) -> Answer {
        let id = self.kind_of(subject)?;
        let kind = &self.rules.theme[id];
        let index = match self.rules.slot(id, name) {
            Slot::State(index) => usize::from(index),
            Slot::Tuning(index) if kind.tuning[usize::from(index)].default == *value => return Ok(Value::None),
            Slot::Tuning(_) => return Err(constant(&self.rules.field_names[name]).into()),
            Slot::Missing => return Err(no_field(kind, &self.rules.field_names[name]).into()),
        };
        let current = self.piece(subject)?.get(kind, index);
        if current == value {
            return Ok(Value::None);
        }
        let value = kind.state[index].accept(self.storable(value)?)?;
        if *current == value {
            return Ok(Value::None);
        }
        self.may_change()?;
        let piece = match subject {
            Subject::Cell(layer, pos) => {
                let cell = self.world.size.index(pos).ok_or_else(gone)?;
                self.board.wake_around(cell);
                self.world.layers[usize::from(layer)].at_mut(cell)
            }
            Subject::Actor(id) => {
                self.world.actor_index(id).map(|index| &mut self.world.actors[index].piece).ok_or_else(gone)?
            }
            Subject::Game => return Ok(Value::None),
        };
        piece.set(&self.rules.theme[id], index, value);
        Ok(Value::None)
    }

    fn get_built_in(&mut self, subject: Subject, which: usize) -> Answer {
        if BUILT_IN_FIELDS[which] == "kind" {
            return self.kind_of(subject).map(|kind| self.rules.theme[kind].name.clone().into());
        }
        self.note_read(subject);
        if which < 2 && matches!(subject, Subject::Actor(_)) {
            return self.answer_varied(self.point_of(subject)?[which]);
        }
        let pos = self.cell_of(subject)?.1;
        self.answer_varied([pos.x, pos.y][which % 2])
    }

    fn set_built_in(&mut self, subject: Subject, which: usize, value: &Value) -> Answer {
        let was_too_varied = self.too_varied;
        let unchanged = self.get_built_in(subject, which)? == *value;
        self.too_varied = was_too_varied;
        match (subject, value.as_number()) {
            _ if unchanged => Ok(Value::None),
            (Subject::Actor(id), Some(number)) if which < 4 => {
                let mut point = self.point_of(subject)?;
                point[which % 2] = number;
                self.may_change().and_then(|()| self.move_actor(id, point))
            }
            _ => Err("only an actor's position can be set, and only to a number; use `step` or `become`".into()),
        }
    }

    #[inline]
    fn get_var(&mut self, var: usize) -> Value {
        self.vars_read |= 1 << var.min(63);
        self.world.vars[var].clone()
    }

    fn set_var(&mut self, var: usize, value: &Value) -> Answer {
        let value = self.rules.theme.vars[var].accept(self.storable(value)?)?;
        // Whether this write changes anything depends on the var, so it counts as a read too.
        if self.get_var(var) != value {
            self.may_change()?;
            self.world.vars[var] = value;
            self.board.var_changed(var);
        }
        Ok(Value::None)
    }

    /// Reads a field for a calculation whose result the script does not see.
    fn own_field(&mut self, name: usize) -> Answer {
        let was_too_varied = self.too_varied;
        let value = self.get_field(self.frame.subject, name);
        self.too_varied = was_too_varied;
        value
    }

    fn own_number(&mut self, name: usize) -> Result<f64, Fault> {
        let value = self.own_field(name)?;
        value.as_number().ok_or_else(|| {
            format!("`{}` holds {}, not a number", self.rules.field_names[name], value.type_name()).into()
        })
    }

    fn add_to_field(&mut self, name: usize, amount: &Value) -> Answer {
        let total = sum(&self.own_field(name)?, amount)?;
        self.set_field(self.frame.subject, name, &total)
    }
}

pub fn constant(name: &str) -> String {
    format!("`{name}` is a tuning value, which play cannot change; declare it under `state` instead")
}

pub fn functions() -> Vec<Function> {
    vec![
        function(
            NotesReads,
            "has",
            &[Param::Place.named("object"), Param::Field.named("field")],
            "Whether the object's kind has that state field or tuning value.",
            |m, a| {
                let kind = m.kind_of(m.arg(a, 0)?)?;
                Ok((!matches!(m.rules.slot(kind, a.index(1)), Slot::Missing)).into())
            },
        ),
        function(
            NotesReads,
            "get_field",
            &[Param::Place.named("object"), Param::Field.named("field")],
            "`object.field`, for a name that is worked out.",
            |m, a| m.get_field(m.arg(a, 0)?, a.index(1)),
        ),
        function(
            Effect,
            "set_field",
            &[Param::Place.named("object"), Param::Field.named("field"), Param::Any.named("value")],
            "`object.field = value`, likewise.",
            |m, a| m.set_field(m.arg(a, 0)?, a.index(1), &a[2]),
        ),
        function(
            Effect,
            "count_down",
            &[Param::Field.named("field")],
            "Lowers this object's field by 1 if it is above 0. True in the call that brings it to 0.",
            |m, a| {
                let left = m.own_number(a.index(0))?;
                if left > 0.0 {
                    m.add_to_field(a.index(0), &if left < 1.0 { (-left).into() } else { Value::Int(-1) })?;
                }
                Ok((left > 0.0 && left <= 1.0).into())
            },
        ),
        function(
            NotesReads,
            "running",
            &[Param::Field.named("field")],
            "Whether this object's field is above 0.",
            |m, a| Ok((m.own_number(a.index(0))? > 0.0).into()),
        ),
        function(
            Effect,
            "add_field",
            &[Param::Field.named("field"), Param::Number.named("amount")],
            "Adds to this object's field without reading it.",
            |m, a| m.add_to_field(a.index(0), &a[1]),
        ),
        function(
            Effect,
            "advance",
            &[Param::Field.named("field"), Param::Field.named("rate_field"), Param::Number.named("factor")],
            "Adds `rate_field` × `factor` to this object's field without reading either.",
            |m, a| {
                let amount = m.own_number(a.index(1))? * a.number(2);
                m.add_to_field(a.index(0), &amount.into())
            },
        ),
        function(
            Effect,
            "move_to_fields",
            &[Param::Field.named("x_field"), Param::Field.named("y_field")],
            "Puts this actor where two of its fields say, without reading them.",
            |m, a| {
                let point = [m.own_number(a.index(0))?, m.own_number(a.index(1))?];
                m.move_actor(m.actor_arg(&[], 0)?, point)
            },
        ),
        function(
            NotesReads,
            "compare",
            &[Param::Field.named("field"), Param::Field.named("low_field"), Param::Field.named("high_field")],
            "-1 when this object's field is at or below `low_field`, 1 when at or above `high_field`, else 0.",
            |m, a| {
                let [value, low, high] =
                    [m.own_number(a.index(0))?, m.own_number(a.index(1))?, m.own_number(a.index(2))?];
                Ok(if value <= low { -1 } else { i32::from(value >= high) }.into())
            },
        ),
        function(
            Effect,
            "add_var",
            &[Param::Var.named("var"), Param::Number.named("amount")],
            "Adds to a var without reading it.",
            |m, a| m.set_var(a.index(0), &sum(&m.world.vars[a.index(0)], &a[1])?),
        ),
        function(
            NotesReads,
            "tuning",
            &[Param::Kind.named("kind"), Param::Field.named("field")],
            "A tuning value of any kind.",
            |m, a| {
                let (kind, name) = (&m.rules.theme[a.kind(0)], &m.rules.field_names[a.index(1)]);
                Ok(kind.tuning[field::position(&kind.tuning, name).ok_or_else(|| no_field(kind, name))?]
                    .default
                    .clone())
            },
        ),
        function(
            NotesReads,
            "kinds",
            &[Param::Tag.named("tag")],
            "A list of the names of the kinds with the tag.",
            |m, a| {
                let theme = &m.rules.theme;
                Ok(Value::list(
                    theme.kind_ids().filter(|&kind| theme.has_tag(kind, a.tag(0))).map(|kind| theme[kind].name.clone()),
                ))
            },
        ),
        function(NotesReads, "label", &[Param::Kind.named("kind")], "The kind's `name`, as people see it.", |m, a| {
            Ok(m.rules.theme[a.kind(0)].label.as_str().into())
        }),
    ]
}
