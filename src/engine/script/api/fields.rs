//! State fields, tuning values, vars and settings.

use super::Class::{Effect, NotesReads};
use super::{Answer, Function, Param, Prepared, Shortcut, function, hidden};
use crate::engine::content::field::{Field, FieldType};
use crate::engine::content::theme::Kind;
use crate::engine::content::value::Value;
use crate::engine::problem::suggest;
use crate::engine::script::handles::gone;
use crate::engine::script::library::convert::check_size;
use crate::engine::script::machine::{Machine, Phase, Spot, Subject};
use crate::engine::script::output::Fault;
use crate::engine::script::rules::Slot;

pub const BUILT_IN_FIELDS: [&str; 5] = ["x", "y", "column", "row", "kind"];

pub static GET_FIELD: Function = hidden(NotesReads, |m, a| m.get_field(m.arg(a, 0)?, a.index(1)));
// rhai writes a property back after calling a method on it, so a write is an effect only when it changes something.
pub static SET_FIELD: Function = hidden(NotesReads, |m, a| m.set_field(m.arg(a, 0)?, a.index(2), &a[1]));
pub static GET_BUILT_IN: Function = hidden(NotesReads, |m, a| m.get_built_in(m.arg(a, 0)?, a.index(1)));
pub static SET_BUILT_IN: Function = hidden(NotesReads, |m, a| m.set_built_in(m.arg(a, 0)?, a.index(2), &a[1]));
pub static GET_SETTING: Function = hidden(NotesReads, |m, a| Ok(m.world.settings[a.index(0)].clone()));
pub static GET_VAR: Function = hidden(NotesReads, |m, a| Ok(m.var(a.index(0)).clone()));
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
    /// A sealed value as the field can keep it: actors by id, and no cells.
    pub(super) fn storable(&mut self, value: &Value, field: &Field) -> Answer {
        let value = self.rebased(value, None)?;
        // The field has its own words for a number that is not finite.
        if value.summary().fleeting && !matches!(value, Value::Float(_)) {
            return Err("only finite numbers, text and actors can be stored; keep a cell's `x` and `y`".into());
        }
        let value = field.accept(value)?;
        let bytes = value.summary().bytes as usize;
        if bytes > 0 {
            check_size(&value, 0)?;
            self.note_growth(bytes);
            // A field that declares its items or parts has made them anew.
            let is_declared = matches!(&field.holds, FieldType::List(Some(_)))
                || matches!(&field.holds, FieldType::Record(parts) if !parts.is_empty());
            self.meter.spend(if is_declared { bytes / 2 } else { 0 });
        }
        self.meter.spend(field.choices.len());
        Ok(value)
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
    fn get_field(&self, subject: Subject, name: usize) -> Answer {
        let id = self.kind_of(subject)?;
        let kind = &self.rules.theme[id];
        match self.rules.slot(id, name) {
            Slot::State(slot) => {
                let index = usize::from(slot.index);
                Ok(self.piece(subject).map_or(&kind.state[index].default, |piece| piece.get(kind, index)).clone())
            }
            Slot::Tuning(index) => Ok(kind.tuning[usize::from(index)].default.clone()),
            Slot::Missing => Err(no_field(kind, &self.rules.field_names[name]).into()),
        }
    }

    fn set_field(&mut self, subject: Subject, name: usize, value: &Value) -> Answer {
        let id = self.kind_of(subject)?;
        let kind = &self.rules.theme[id];
        let slot = match self.rules.slot(id, name) {
            Slot::State(slot) => slot,
            Slot::Tuning(index) if kind.tuning[usize::from(index)].default == *value => return Ok(Value::None),
            Slot::Tuning(_) => return Err(constant(&self.rules.field_names[name]).into()),
            Slot::Missing => return Err(no_field(kind, &self.rules.field_names[name]).into()),
        };
        let index = usize::from(slot.index);
        if self.piece(subject)?.get(kind, index) == value {
            return Ok(Value::None);
        }
        let theme = self.rules.theme.clone();
        let value = self.storable(value, &theme[id].state[index])?;
        if *self.piece(subject)?.get(&theme[id], index) != value {
            self.may_change()?;
            let spot = match subject {
                Subject::Cell(layer, pos) => self.world.size.index(pos).map(|cell| Spot::Cell(layer, cell)),
                _ => subject.actor().and_then(|id| self.actor_index(id)).map(Spot::Actor),
            };
            let had_state = self.piece(subject)?.has_state();
            self.field_to_write(spot.ok_or_else(gone)?, slot, had_state).set(value);
        }
        Ok(Value::None)
    }

    fn get_built_in(&self, subject: Subject, which: usize) -> Answer {
        if BUILT_IN_FIELDS[which] == "kind" {
            return self.kind_of(subject).map(|kind| self.rules.theme[kind].name.clone().into());
        }
        self.note_read(subject);
        if which < 2 && matches!(subject, Subject::Actor(_)) {
            return Ok(self.point_of(subject)?[which].into());
        }
        let pos = self.cell_of(subject)?.1;
        Ok([pos.x, pos.y][which % 2].into())
    }

    fn set_built_in(&mut self, subject: Subject, which: usize, value: &Value) -> Answer {
        match (subject, value.as_number()) {
            _ if self.get_built_in(subject, which)? == *value => Ok(Value::None),
            (Subject::Actor(id), Some(number)) if which < 4 => {
                let mut point = self.point_of(subject)?;
                point[which % 2] = number;
                self.may_change().and_then(|()| self.move_actor(id, point))
            }
            _ => Err("only an actor's position can be set, and only to a number; use `step` or `become`".into()),
        }
    }

    fn set_var(&mut self, var: usize, value: &Value) -> Answer {
        // Whether this write changes anything depends on the var, so it counts as a read too.
        if self.var(var) == value {
            return Ok(Value::None);
        }
        let theme = self.rules.theme.clone();
        let value = self.storable(value, &theme.vars[var])?;
        if *self.var(var) != value {
            self.may_change()?;
            self.var_to_write(var).set(value);
        }
        Ok(Value::None)
    }

    fn own_field(&self, name: usize) -> Answer {
        self.get_field(self.frame.subject, name)
    }

    fn own_number(&self, name: usize) -> Result<f64, Fault> {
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
        )
        .with(Shortcut::GetField)
        .handing_on(),
        function(
            Effect,
            "set_field",
            &[Param::Place.named("object"), Param::Field.named("field"), Param::Any.named("value")],
            "`object.field = value`, likewise.",
            |m, a| m.set_field(m.arg(a, 0)?, a.index(1), &a[2]),
        )
        .handing_on(),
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
            "`this.field += amount`, for a name that is worked out.",
            |m, a| m.add_to_field(a.index(0), &a[1]),
        ),
        function(
            Effect,
            "advance",
            &[Param::Field.named("field"), Param::Field.named("rate_field"), Param::Number.named("factor")],
            "`this.field += this.rate_field * factor`, likewise.",
            |m, a| {
                let amount = m.own_number(a.index(1))? * a.number(2);
                m.add_to_field(a.index(0), &amount.into())
            },
        ),
        function(
            Effect,
            "move_to_fields",
            &[Param::Field.named("x_field"), Param::Field.named("y_field")],
            "Puts this actor where two of its fields say.",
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
            "`vars.var += amount`, for a name that is worked out.",
            |m, a| m.set_var(a.index(0), &sum(&m.world.vars[a.index(0)], &a[1])?),
        ),
        function(
            NotesReads,
            "tuning",
            &[Param::Kind.named("kind"), Param::Field.named("field")],
            "A tuning value of any kind.",
            |m, a| {
                let kind = &m.rules.theme[a.kind(0)];
                match m.rules.slot(a.kind(0), a.index(1)) {
                    Slot::Tuning(index) => Ok(kind.tuning[usize::from(index)].default.clone()),
                    _ => Err(no_field(kind, &m.rules.field_names[a.index(1)]).into()),
                }
            },
        )
        .handing_on(),
        function(
            NotesReads,
            "kinds",
            &[Param::Tag.named("tag")],
            "A list of the names of the kinds with the tag.",
            |m, a| {
                let theme = &m.rules.theme;
                m.meter.spend(theme.kinds.len());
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
