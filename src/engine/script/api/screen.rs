//! The view as a whole: the camera, darkness and light, and fades.

use super::Class::{Effect, Interface};
use super::drawing::PAINT;
use super::options::{Holds, Known, Options, colour};
use super::{Answer, Function, Param, Prepared, function};
use crate::engine::content::grid::CellPos;
use crate::engine::content::picture::BLACK;
use crate::engine::content::value::Value;
use crate::engine::script::machine::Machine;
use crate::engine::script::output::{Fault, Form, Light};
use crate::engine::world::plane::{self, Aim, Area, SteadyCamera};
use crate::engine::world::story::Fade;
use std::sync::Arc;

const CAMERA: Known = &[
    &[("x", Holds::Number), ("y", Holds::Number)],
    &[("left", Holds::Number), ("top", Holds::Number), ("right", Holds::Number), ("bottom", Holds::Number)],
];
const DARKNESS: Known = &[PAINT];
const LIGHT: Known = &[&[("opacity", Holds::Number)]];

impl Machine {
    /// What the camera shows; where nobody has said, what it would.
    pub(in crate::engine::script) fn view(&mut self) -> Area {
        self.interface.view.unwrap_or_else(|| self.view_of(&mut SteadyCamera::default()))
    }

    /// What a camera shows now, as the latest drawing has aimed it.
    pub fn view_of(&mut self, camera: &mut SteadyCamera) -> Area {
        let cells = self.followed_cells();
        camera.view(&self.rules.theme, &self.world, &cells, &self.output.aim)
    }

    fn listed_cell(&self, item: &Value) -> Result<CellPos, Fault> {
        match (item, item.items()) {
            (Value::Object(handle), _) => Ok(self.cell_of(self.subject(*handle)?)?.1),
            (_, [x, y, ..]) if let Some((x, y)) = x.as_number().zip(y.as_number()) => Ok(CellPos::nearest(x, y)),
            _ => Err(format!("a cell in this list is an object or `[x, y]`, not {}", item.type_name()).into()),
        }
    }

    fn fade(&mut self, covers: bool, a: &[Value]) -> Answer {
        let (colour, ticks) = (colour(a.get(1))?.unwrap_or(BLACK), a.number(0).min(1e6) * self.ticks_per_second);
        Arc::make_mut(&mut self.world.staging).fade = Some(Fade { colour, covers, began: self.world.tick, ticks });
        self.stays_awake = true;
        Ok(Value::None)
    }
}

fn view(m: &mut Machine, _: &[Value]) -> Answer {
    m.meter.spend(m.world.actors.len() + 100);
    let area = m.view();
    let [x, y] = plane::from_plane(&m.rules.theme, plane::middle_of(area));
    let [width, height] = plane::size_of(area).map(f64::from);
    Ok(Value::record([("x", x), ("y", y), ("width", width), ("height", height)].map(|(key, side)| (key, side.into()))))
}

fn camera(m: &mut Machine, a: &[Value]) -> Answer {
    let theme = &m.rules.theme;
    let options = Options::read(a.first(), CAMERA, theme)?;
    let on_plane = |key: &str, axis: usize| options.number(key).map(|side| plane::to_plane(theme, [side; 2])[axis]);
    // The cells that are named are shown whole.
    let half = if theme.scene.is_some() { 0.0 } else { 0.5 };
    let sides = [("left", 0, -half), ("top", 1, -half), ("right", 0, half), ("bottom", 1, half)];
    m.output.aim = Aim {
        middle: [on_plane("x", 0), on_plane("y", 1)],
        sides: sides.map(|(key, axis, outwards)| on_plane(key, axis).map(|side| side + outwards)),
    };
    Ok(Value::None)
}

fn light_cells(m: &mut Machine, a: &[Value]) -> Answer {
    let options = Options::read(a.get(1), LIGHT, &m.rules.theme)?;
    let light = match &a[0] {
        Value::Text(tag) => Light::Tagged(m.rules.theme.find_tag(tag)?),
        Value::List(cells) => Light::Cells(cells.iter().map(|cell| m.listed_cell(cell)).collect::<Result<_, _>>()?),
        other => return Err(format!("this should be a list of cells or a tag, not {}", other.type_name()).into()),
    };
    m.draw(Form::Light(light), [0.0; 2], options)
}

pub fn functions() -> Vec<Function> {
    let options = Param::Options.optional("options");
    let fading = [Param::Number.named("seconds"), Param::Any.optional("colour")];
    vec![
        function(
            Interface,
            "view",
            &[],
            "`#{ x, y, width, height }` of what the camera shows, with `x` and `y` at its middle.",
            view,
        ),
        function(
            Interface,
            "camera",
            &[Param::Options.named("options")],
            "In `overlay` or `draw`, for this drawing: keeps the camera within the columns and rows `left`, `top`, `right` and `bottom`, and has it look at `x` and `y` in place of what it follows. Each is optional.",
            camera,
        )
        .with_options(CAMERA),
        function(
            Interface,
            "darkness",
            &[options],
            "Covers the view, but for where there is light. Options: `colour` (black), `opacity` (1), `depth` (90).",
            |m, a| m.draw(Form::Darkness, [0.0; 2], Options::read(a.first(), DARKNESS, &m.rules.theme)?),
        )
        .with_options(DARKNESS),
        function(
            Interface,
            "light",
            &[Param::Number.named("x"), Param::Number.named("y"), Param::Number.named("radius"), options],
            "A round light in the darkness. Option: `opacity`, its strength from 0 to 1.",
            |m, a| {
                let options = Options::read(a.get(3), LIGHT, &m.rules.theme)?;
                m.draw(Form::Light(Light::Round(a.number(2))), a.point(0), options)
            },
        )
        .with_options(LIGHT),
        function(
            Interface,
            "light_cells",
            &[Param::Any.named("cells"), options],
            "Likewise lights a list of cells or of `[x, y]`, such as `visible` gives, or all cells with a tag on any layer.",
            light_cells,
        )
        .with_options(LIGHT),
        function(
            Effect,
            "fade_out",
            &fading,
            "In the rules: covers the view with black or that colour, over that time. A game of turns does not wait.",
            |m, a| m.fade(true, a),
        ),
        function(Effect, "fade_in", &fading, "The reverse.", |m, a| m.fade(false, a)),
    ]
}
