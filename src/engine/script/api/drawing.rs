//! Drawing sprites, shapes and text.

use super::Class::{Interface, NotesReads};
use super::interface::push;
use super::options::{Holds, Known, Options};
use super::{Answer, Function, Param, Prepared, function};
use crate::engine::content::font::lines;
use crate::engine::content::picture::{BLACK, WHITE};
use crate::engine::content::theme::Theme;
use crate::engine::content::value::Value;
use crate::engine::limits;
use crate::engine::problem::unknown;
use crate::engine::script::machine::{Machine, Subject};
use crate::engine::script::output::{Align, Anchor, Form, Owner, Point, Shape, Stamp, Writing};

/// Over the layers and the actors.
const OVERLAY_DEPTH: f32 = 100.0;

pub(super) const PAINT: &[(&str, Holds)] =
    &[("colour", Holds::Colour), ("opacity", Holds::Number), ("depth", Holds::Number)];
const PLACING: &[(&str, Holds)] = &[("screen", Holds::Flag), ("parallax", Holds::Pair)];
const OUTLINED: Known = &[PAINT, PLACING, &[("line", Holds::Number)]];
const SPRITE: Known = &[
    PAINT,
    PLACING,
    &[("row", Holds::Any), ("frame", Holds::Number), ("width", Holds::Number), ("height", Holds::Number)],
    &[("angle", Holds::Number), ("mirror", Holds::Any), ("part", Holds::Any)],
    &[("repeat", Holds::Word(&["across", "down", "both"]))],
];
const TEXT: Known = &[
    PAINT,
    PLACING,
    &[("size", Holds::Number), ("width", Holds::Number), ("font", Holds::Font), ("outline", Holds::ColourOrFalse)],
    &[("align", Holds::Word(&["left", "centre", "right"]))],
];

impl Machine {
    pub(super) fn draw(&mut self, form: Form, at: Point, options: Options<'_>) -> Answer {
        let theme = &self.rules.theme;
        let (owner, own_depth) = match (self.frame.subject, self.piece(self.frame.subject)) {
            (Subject::Actor(id), Ok(piece)) => (Owner::Actor(id), theme[piece.kind].depth),
            (Subject::Cell(layer, pos), _) if self.interface.draws_cells => {
                (Owner::Cell(layer, pos), theme.layers[usize::from(layer)].depth)
            }
            (_, piece) => (Owner::Nobody, piece.map_or(OVERLAY_DEPTH, |piece| theme[piece.kind].depth)),
        };
        let anchor = match options.pair("parallax") {
            _ if options.is_on("screen") => Anchor::Screen,
            Some(shares) => Anchor::Parallax(shares.map(|share| share as f32)),
            None => Anchor::World,
        };
        let usual_depth = match form {
            Form::Darkness => OVERLAY_DEPTH - 10.0,
            _ if anchor == Anchor::Screen => OVERLAY_DEPTH,
            _ => own_depth,
        };
        let mut colour = options.colour("colour").unwrap_or(if matches!(form, Form::Darkness) { BLACK } else { WHITE });
        colour[3] = (f64::from(colour[3]) * options.number("opacity").unwrap_or(1.0)) as u8;
        let depth = options.number("depth").map_or(usual_depth, |depth| depth as f32);
        push(&mut self.output.shapes, Shape { form, at, colour, depth, owner, anchor })
    }
}

fn draw_sprite(m: &mut Machine, a: &[Value]) -> Answer {
    let theme = &m.rules.theme;
    let options = Options::read(a.get(3), SPRITE, theme)?;
    let mut stamp = Stamp::of(theme.find_sprite(a[0].as_text().unwrap_or(""))?.clone(), theme.pixel());
    stamp.row = match options.get("row") {
        Some(Value::Text(name)) => {
            stamp.sprite.row_named(name).ok_or_else(|| unknown("row in this sprite named", name, &stamp.sprite.rows))?
        }
        Some(other) => other.as_number().ok_or("`row` should be a name or a number")? as u32,
        None => 0,
    };
    let [width, height] = stamp.size;
    stamp.size = match (options.number("width"), options.number("height")) {
        (Some(wide), high) => [wide, high.unwrap_or(wide * height / width)],
        (None, Some(high)) => [high * width / height, high],
        (None, None) => [width, height],
    };
    if let Some(part) = options.get("part") {
        stamp.part = [0, 1, 2, 3].map(|at| part.items().number(at).clamp(0.0, 1.0));
    }
    stamp.frame = options.number("frame").map(|frame| frame as u32);
    stamp.degrees = options.number("angle").unwrap_or(0.0);
    stamp.mirror = options.is_on("mirror");
    stamp.repeat =
        ["across", "down"].map(|way| options.text("repeat").is_some_and(|asked| [way, "both"].contains(&asked)));
    m.draw(Form::Sprite(stamp), a.point(1), options)
}

fn writing(a: &[Value], options: Options<'_>, theme: &Theme) -> Result<Writing, String> {
    let font = options.text("font").map_or(Ok(theme.lettering.usual()), |name| theme.lettering.find(name))?;
    let align = match options.text("align") {
        Some("left") => Align::Left,
        Some("right") => Align::Right,
        _ => Align::Centre,
    };
    Ok(Writing {
        text: a.cut_text(0, limits::TEXT_LETTERS),
        height: options.number("size").unwrap_or_else(|| theme.text_height(font)),
        font: font.clone(),
        align,
        width: options.number("width"),
        outline: options.get("outline").map_or(Some(BLACK), |_| options.colour("outline")),
    })
}

fn text_size(m: &mut Machine, a: &[Value]) -> Answer {
    let writing = writing(a, Options::read(a.get(1), TEXT, &m.rules.theme)?, &m.rules.theme)?;
    m.meter.spend(writing.text.len() * 10);
    Ok(Value::list(lines::size_of(&writing.lines()).map(|side| f64::from(side) * writing.height)))
}

pub fn functions() -> Vec<Function> {
    let number = |name| Param::Number.named(name);
    let [x, y, options] = [number("x"), number("y"), Param::Options.optional("options")];
    vec![
        function(
            Interface,
            "draw_sprite",
            &[Param::Sprite.named("sprite"), x, y, options],
            "Draws a sprite around that point. Options: `row`, `frame`, `width`, `height`, `angle` (degrees clockwise), `mirror`, `part` (`[left, top, width, height]` as fractions), `repeat` (`\"across\"`, `\"down\"` or `\"both\"`, to fill the view).",
            draw_sprite,
        )
        .with_options(SPRITE),
        function(
            Interface,
            "draw_rect",
            &[x, y, number("width"), number("height"), options],
            "A rectangle around that point: filled, or outlined with `line` as the width.",
            |m, a| {
                let options = Options::read(a.get(4), OUTLINED, &m.rules.theme)?;
                m.draw(Form::Rect(a.point(2), options.number("line")), a.point(0), options)
            },
        )
        .with_options(OUTLINED),
        function(Interface, "draw_circle", &[x, y, number("radius"), options], "A circle, likewise.", |m, a| {
            let options = Options::read(a.get(3), OUTLINED, &m.rules.theme)?;
            m.draw(Form::Circle(a.number(2), options.number("line")), a.point(0), options)
        })
        .with_options(OUTLINED),
        function(
            Interface,
            "draw_line",
            &[x, y, number("x2"), number("y2"), options],
            "A line; `line` is its width.",
            |m, a| {
                let options = Options::read(a.get(4), OUTLINED, &m.rules.theme)?;
                let way = [a.number(2) - a.number(0), a.number(3) - a.number(1)];
                m.draw(Form::Line(way, options.number("line").unwrap_or(m.rules.theme.pixel())), a.point(0), options)
            },
        )
        .with_options(OUTLINED),
        function(
            Interface,
            "draw_text",
            &[Param::Any.named("text"), x, y, options],
            "Text, with the middle of its first line at that point. `\\n` breaks a line. Options: `size` (the letters' height), `align` (`\"left\"`, `\"centre\"` or `\"right\"`: which part lies at `x`), `width` (to wrap at), `font`, `outline` (a colour or `false`; black by default).",
            |m, a| {
                let options = Options::read(a.get(3), TEXT, &m.rules.theme)?;
                m.draw(Form::Text(writing(a, options, &m.rules.theme)?), a.point(1), options)
            },
        )
        .with_options(TEXT),
        function(
            Interface,
            "text_size",
            &[Param::Any.named("text"), options],
            "`[width, height]` of what `draw_text` would draw with these options.",
            text_size,
        )
        .with_options(TEXT),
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
    ]
}
