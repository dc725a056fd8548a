//! What the interface's hooks can do: fill panels, report on a level, follow the pointer, and give orders.

use super::Class::Interface;
use super::Param;
use super::options::{Holds, Known, Options, colour};
use super::paths::searched_bytes;
use super::{Answer, Function, Prepared, function};
use crate::engine::content::field;
use crate::engine::content::input::Input;
use crate::engine::content::value::{Text, Value};
use crate::engine::limits;
use crate::engine::problem::{Severity, unknown};
use crate::engine::script::machine::Machine;
use crate::engine::script::output::{Choice, ChoiceAnswer, Event, Item, Report};

pub(super) fn push<T>(list: &mut Vec<T>, item: T) -> Answer {
    list.extend((list.len() < limits::OUTPUTS).then_some(item));
    Ok(Value::None)
}

impl Machine {
    fn choice(&mut self, a: &[Value]) -> Answer {
        const SHAPE: &str =
            "each answer of a `choice` is a label and the settings that it gives, as in `[\"Hard\", #{ lives: 1 }]`";
        let declared = &self.rules.theme.settings;
        let mut choice = Choice { label: a.text(0), colour: colour(a.get(2))?, answers: Vec::new(), present: None };
        for answer in a[1].items() {
            let [label, Value::Record(given)] = answer.items() else { return Err(SHAPE.to_owned().into()) };
            let (mut values, mut is_present) = (Vec::new(), true);
            for (name, value) in given.iter() {
                let index =
                    field::position(declared, name).ok_or_else(|| unknown("setting", name, field::names(declared)))?;
                let value = declared[index].validate(value.clone())?;
                is_present &= self.world.settings[index] == value;
                values.push((name.to_string(), value));
            }
            choice.present = choice.present.or(is_present.then_some(choice.answers.len()));
            choice.answers.push(ChoiceAnswer { label: label.to_string(), values });
        }
        if choice.answers.is_empty() {
            return Err(SHAPE.to_owned().into());
        }
        push(&mut self.output.items, Item::Choice(choice))
    }

    fn report(&mut self, severity: Severity, a: &[Value]) -> Answer {
        let subject = a.get(1).map(|_| self.arg(a, 1)).transpose()?;
        let cell = subject.and_then(|subject| self.cell_of(subject).ok()).map(|(layer, pos)| (usize::from(layer), pos));
        push(
            &mut self.output.reports,
            Report { severity, message: a.text(0), cell, actor: subject.and_then(|s| s.actor()) },
        )
    }
}

const SHOWN: Known = &[&[("icon", Holds::Sprite), ("colour", Holds::Colour), ("bar", Holds::Number)]];

pub fn panels() -> Vec<Function> {
    vec![
        function(
            Interface,
            "show",
            &[Param::Any.named("label"), Param::Any.named("value"), Param::Options.optional("options")],
            "Shows a value. Options: `icon` (a sprite or kind), `colour`, `bar` (0 to 1).",
            |m, a| {
                let options = Options::read(a.get(2), SHOWN, &m.rules.theme)?;
                let icon = options
                    .get("icon")
                    .map(|name| m.rules.theme.find_sprite(&name.to_string()).cloned())
                    .transpose()?;
                let (colour, bar) = (options.colour("colour"), options.number("bar"));
                push(&mut m.output.items, Item::Value { label: a.text(0), value: a.text(1), icon, colour, bar })
            },
        )
        .with_options(SHOWN),
        function(
            Interface,
            "heading",
            &[Param::Any.named("text"), Param::Any.optional("colour")],
            "Starts a part of a panel.",
            |m, a| push(&mut m.output.items, Item::Heading(a.text(0), colour(a.get(1))?)),
        ),
        function(Interface, "note", &[Param::Any.named("text")], "Shows a line or a paragraph.", |m, a| {
            push(&mut m.output.items, Item::Note(a.text(0)))
        }),
        function(
            Interface,
            "button",
            &[Param::Any.named("label"), Param::Command.named("command")],
            "A button that gives one of the theme's commands.",
            |m, a| push(&mut m.output.items, Item::Button { label: a.text(0), command: a.text(1) }),
        ),
        function(
            Interface,
            "toggle",
            &[Param::Setting.named("setting")],
            "A switch with which the player changes a true-or-false setting in mid-play.",
            |m, a| push(&mut m.output.items, Item::Toggle(a.index(0))),
        ),
        function(
            Interface,
            "choice",
            &[Param::Any.named("label"), Param::Any.named("answers"), Param::Any.optional("colour")],
            "A row of answers for the player to choose from. Each is a label and a map of the settings that it gives.",
            |m, a| m.choice(a),
        ),
        function(
            Interface,
            "error",
            &[Param::Any.named("text"), Param::Place.optional("place")],
            "In `check`: reports an error in the level.",
            |m, a| m.report(Severity::Error, a),
        ),
        function(
            Interface,
            "warn",
            &[Param::Any.named("text"), Param::Place.optional("place")],
            "In `check`: reports a warning.",
            |m, a| m.report(Severity::Warning, a),
        ),
        function(Interface, "language", &[], "The user's language, such as `\"de\"`.", |m, _| {
            let language = if m.interface.neutral { "" } else { crate::engine::platform::language() };
            Ok(language.split('_').next().into())
        }),
    ]
}

pub fn pointing() -> Vec<Function> {
    vec![
        function(
            Interface,
            "pointer",
            &[],
            "`[x, y]` of the cell or point under the pointer, as whole numbers, or `()`.",
            |m, _| {
                let pointer = m.interface.pointer.map(|point| Value::list(point.map(|side| side as i64)));
                Ok(Value::from(pointer))
            },
        ),
        function(
            Interface,
            "editing",
            &[],
            "Whether the editor is showing the level as written, before `start`.",
            |m, _| Ok(m.interface.editing.into()),
        ),
        function(
            Interface,
            "own_seat",
            &[],
            "In a [network game](network.md#making-a-game-for-it), the seat of the person at this screen, or 0 for one who watches; otherwise `()`.",
            |m, _| Ok(Value::from(m.interface.seat.map(|seat| Value::from(i64::from(seat))))),
        ),
        function(
            Interface,
            "remember",
            &[Param::Any.named("key"), Param::Any.named("value")],
            "Keeps a value for the interface, outside the run. Restarting or taking back forgets it.",
            |m, a| {
                let value = m.rebased(&a[1], None)?;
                if m.interface.memory.len() >= limits::LIST_ITEMS {
                    return Err(format!("this is over the limit of {} remembered values", limits::LIST_ITEMS).into());
                }
                let key = Text::from(a.text(0));
                let bytes = |value: &Value| value.summary().bytes as usize + searched_bytes(value) + key.heap_bytes();
                let freed = m.interface.memory.get(&key).map_or(0, bytes);
                let total = m.interface.memory_bytes - freed + bytes(&value);
                if total > limits::STATE_BYTES {
                    return Err(
                        format!("what is remembered is over the limit of {} MB", limits::STATE_BYTES >> 20).into()
                    );
                }
                m.interface.memory_bytes = total;
                m.interface.memory.insert(key, value);
                Ok(Value::None)
            },
        ),
        function(
            Interface,
            "recall",
            &[Param::Any.named("key")],
            "What was remembered under that key, or `()`.",
            |m, a| {
                let value = m.interface.memory.get(a.text(0).as_str()).cloned();
                Ok(Value::from(value))
            },
        ),
        function(
            Interface,
            "order",
            &[Param::Any.named("text")],
            "In `click`, `command` or `think`: gives one word of input text, such as `\"move(1,2,3,4)\"`, as a tick's input.",
            |m, a| m.emit(Event::Order(Input::parse(&a.text(0), &m.rules.theme)?)),
        ),
    ]
}
