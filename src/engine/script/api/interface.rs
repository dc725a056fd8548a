//! What the interface's hooks can do: fill panels, report on a level, draw, and give orders.

use super::Class::{Interface, NotesReads};
use super::Param;
use super::paths::searched_bytes;
use super::{Answer, Function, Prepared, function};
use crate::engine::content::input::Input;
use crate::engine::content::picture::{Colour, WHITE, parse_colour};
use crate::engine::content::value::{Text, Value};
use crate::engine::limits;
use crate::engine::problem::{Severity, unknown};
use crate::engine::script::machine::Machine;
use crate::engine::script::output::{Event, Form, Item, Report, Shape, Stamp};

pub fn colour(value: Option<&Value>) -> Result<Option<Colour>, String> {
    value.filter(|value| !value.is_none()).map(|value| parse_colour(&value.to_string())).transpose()
}

fn number(options: &Value, key: &str) -> Result<Option<f64>, String> {
    let finite = |value: &Value| {
        value.as_number().filter(|number| number.is_finite()).ok_or(format!("`{key}` should be a finite number"))
    };
    options.get(key).map(finite).transpose()
}

fn push<T>(list: &mut Vec<T>, item: T) -> Answer {
    list.extend((list.len() < limits::OUTPUTS).then_some(item));
    Ok(Value::None)
}

impl Machine {
    fn report(&mut self, severity: Severity, a: &[Value]) -> Answer {
        let subject = a.get(1).map(|_| self.arg(a, 1)).transpose()?;
        let cell = subject.and_then(|subject| self.cell_of(subject).ok()).map(|(layer, pos)| (usize::from(layer), pos));
        push(
            &mut self.output.reports,
            Report { severity, message: a.text(0), cell, actor: subject.and_then(|s| s.actor()) },
        )
    }

    /// `at` is the argument that holds x; y follows it.
    fn draw(&mut self, form: Form, a: &[Value], at: usize, options: &Value) -> Answer {
        let owner = self.frame.subject.actor();
        let own_depth = self.piece(self.frame.subject).map_or(100.0, |piece| self.rules.theme[piece.kind].depth);
        let mut colour = colour(options.get("colour"))?.unwrap_or(WHITE);
        colour[3] = (f64::from(colour[3]) * number(options, "opacity")?.unwrap_or(1.0)) as u8;
        let depth = number(options, "depth")?.map_or(own_depth, |depth| depth as f32);
        push(&mut self.output.shapes, Shape { form, at: [a.number(at), a.number(at + 1)], colour, depth, owner })
    }

    /// The length of one pixel of art, in the units that shapes are measured in.
    fn pixel(&self) -> f64 {
        if self.rules.theme.scene.is_some() { 1.0 } else { 1.0 / f64::from(self.rules.theme.tile_px) }
    }
}

fn draw_sprite(m: &mut Machine, a: &[Value]) -> Answer {
    let known = ["colour", "opacity", "depth", "row", "frame", "width", "height", "angle", "mirror", "part"];
    let options = a.options(3, &known)?;
    let sprite = m.rules.theme.find_sprite(a[0].as_text().unwrap_or(""))?.clone();
    let row = match options.get("row") {
        Some(Value::Text(name)) => {
            sprite.row_named(name).ok_or_else(|| unknown("row in this sprite named", name, &sprite.rows))?
        }
        _ => number(options, "row")?.unwrap_or(0.0) as u32,
    };
    let [width, height] = sprite.frame_px.map(|side| f64::from(side) * m.pixel());
    let size = match (number(options, "width")?, number(options, "height")?) {
        (Some(wide), high) => [wide, high.unwrap_or(wide * height / width)],
        (None, Some(high)) => [high * width / height, high],
        (None, None) => [width, height],
    };
    let part = options
        .get("part")
        .map_or([0.0, 0.0, 1.0, 1.0], |part| [0, 1, 2, 3].map(|at| part.items().number(at).clamp(0.0, 1.0)));
    let (frame, degrees) =
        (number(options, "frame")?.map(|frame| frame as u32), number(options, "angle")?.unwrap_or(0.0));
    let stamp =
        Stamp { sprite, row, frame, size, degrees, mirror: options.get("mirror").is_some_and(Value::is_on), part };
    m.draw(Form::Sprite(stamp), a, 1, options)
}

const OUTLINED: [&str; 4] = ["colour", "opacity", "depth", "line"];

pub fn panels() -> Vec<Function> {
    vec![
        function(
            Interface,
            "show",
            &[Param::Any.named("label"), Param::Any.named("value"), Param::Options.optional("options")],
            "Shows a value. Options: `icon` (a sprite or kind), `colour`, `bar` (0 to 1).",
            |m, a| {
                let options = a.options(2, &["icon", "colour", "bar"])?;
                let icon = options
                    .get("icon")
                    .map(|name| m.rules.theme.find_sprite(&name.to_string()).cloned())
                    .transpose()?;
                let (colour, bar) = (colour(options.get("colour"))?, number(options, "bar")?);
                push(&mut m.output.items, Item::Value { label: a.text(0), value: a.text(1), icon, colour, bar })
            },
        ),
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

pub fn drawing() -> Vec<Function> {
    vec![
        function(
            Interface,
            "draw_sprite",
            &[
                Param::Sprite.named("sprite"),
                Param::Number.named("x"),
                Param::Number.named("y"),
                Param::Options.optional("options"),
            ],
            "Draws a sprite around that point. Options: `row`, `frame`, `width`, `height`, `angle` (degrees clockwise), `mirror`, `part` (`[left, top, width, height]` as fractions). All drawing takes `colour`, `opacity` and `depth`.",
            draw_sprite,
        ),
        function(
            Interface,
            "draw_rect",
            &[
                Param::Number.named("x"),
                Param::Number.named("y"),
                Param::Number.named("width"),
                Param::Number.named("height"),
                Param::Options.optional("options"),
            ],
            "A rectangle around that point: filled, or outlined with `line` as the width.",
            |m, a| {
                let options = a.options(4, &OUTLINED)?;
                m.draw(Form::Rect([a.number(2), a.number(3)], number(options, "line")?), a, 0, options)
            },
        ),
        function(
            Interface,
            "draw_circle",
            &[
                Param::Number.named("x"),
                Param::Number.named("y"),
                Param::Number.named("radius"),
                Param::Options.optional("options"),
            ],
            "A circle, likewise.",
            |m, a| {
                let options = a.options(3, &OUTLINED)?;
                m.draw(Form::Circle(a.number(2), number(options, "line")?), a, 0, options)
            },
        ),
        function(
            Interface,
            "draw_line",
            &[
                Param::Number.named("x"),
                Param::Number.named("y"),
                Param::Number.named("x2"),
                Param::Number.named("y2"),
                Param::Options.optional("options"),
            ],
            "A line; `line` is its width.",
            |m, a| {
                let options = a.options(4, &OUTLINED)?;
                let way = [a.number(2) - a.number(0), a.number(3) - a.number(1)];
                m.draw(Form::Line(way, number(options, "line")?.unwrap_or(m.pixel())), a, 0, options)
            },
        ),
        function(
            Interface,
            "draw_text",
            &[
                Param::Any.named("text"),
                Param::Number.named("x"),
                Param::Number.named("y"),
                Param::Options.optional("options"),
            ],
            "Text around that point; `size` is its height.",
            |m, a| {
                let options = a.options(3, &["colour", "opacity", "depth", "size"])?;
                let usual = if m.rules.theme.scene.is_some() { 16.0 } else { 0.45 };
                m.draw(Form::Text(a.short_text(0), number(options, "size")?.unwrap_or(usual)), a, 1, options)
            },
        ),
        function(
            NotesReads,
            "has_sprite",
            &[Param::Any.named("name")],
            "Whether the theme has a sprite or kind of that name.",
            |m, a| {
                let (theme, name) = (&m.rules.theme, a[0].as_text().unwrap_or(""));
                Ok((theme.sprites.contains_key(name) || theme.kind_named(name).is_some()).into())
            },
        ),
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
