//! A world as JSON, by names, so that it can be read under later rules.

use super::{Actor, Dice, World};
use crate::engine::content::field::Field;
use crate::engine::content::grid::{Grid, Piece, Size};
use crate::engine::content::theme::Theme;
use crate::engine::content::value::{ActorId, Value};
use crate::engine::limits;
use serde::de::{Deserialize, DeserializeOwned};
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value as Json, json};
use std::sync::Arc;

fn named<'a>(values: impl Iterator<Item = (&'a Field, &'a Value)>) -> Json {
    Json::Object(values.map(|(field, value)| (field.name.to_string(), value.to_json())).collect())
}

fn read_named(fields: &[Field], json: &Json) -> Vec<Value> {
    let read = |field: &Field| field.accept(Value::from_json(json.get(field.name.as_str())?)).ok();
    fields.iter().map(|field| read(field).unwrap_or_else(|| field.default.clone())).collect()
}

/// For what the first saved games lack. `None` when it is there and damaged.
fn read_if_there<T: DeserializeOwned + Default>(json: &Json) -> Option<T> {
    Option::<T>::deserialize(json).ok().map(Option::unwrap_or_default)
}

fn coordinate(number: f64) -> Json {
    if number.fract() == 0.0 && number.abs() < 1e15 { json!(number as i64) } else { json!(number) }
}

/// What `run --json` prints. Each row and object is made as it is written.
pub struct Report<'a> {
    world: &'a World,
    theme: &'a Theme,
    /// Keys that follow the world's own.
    pub more: serde_json::Map<String, Json>,
}

/// A list of what a function's iterator gives.
struct Listed<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Listed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

impl Report<'_> {
    fn objects(&self) -> impl Iterator<Item = Json> {
        let theme = self.theme;
        let object = move |piece: &Piece, x: f64, y: f64| {
            let kind = &theme[piece.kind];
            json!({"kind": kind.name.as_str(), "x": coordinate(x), "y": coordinate(y), "state": named(piece.state(kind))})
        };
        let cells = self.world.layers.iter().zip(&theme.layers).flat_map(move |(grid, layer)| {
            grid.iter().filter(|(_, piece)| !theme[piece.kind].state.is_empty()).map(move |(pos, piece)| {
                let mut cell = object(piece, pos.x.into(), pos.y.into());
                if theme.layers.len() > 1 {
                    cell["layer"] = json!(layer.name);
                }
                cell
            })
        });
        self.world.actors.iter().map(move |actor| object(&actor.piece, actor.x, actor.y)).chain(cells)
    }
}

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (world, theme) = (self.world, self.theme);
        let width = world.size.width as usize;
        let rows = |layer: usize| {
            let name = move |index: usize| theme[world.layers[layer].at(index).kind].name.as_str();
            let row = move |y: usize| (y * width..(y + 1) * width).map(name).collect::<Vec<_>>();
            Listed(move || (0..world.size.height as usize).map(row))
        };
        let layers: Vec<_> = theme.layers.iter().enumerate().map(|(index, layer)| (&layer.name, rows(index))).collect();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("tick", &world.tick)?;
        map.serialize_entry("outcome", &world.outcome)?;
        map.serialize_entry("hash", &format!("{:016x}", world.hash(theme)))?;
        map.serialize_entry("settings", &named(theme.settings.iter().zip(world.settings.iter())))?;
        map.serialize_entry("vars", &named(theme.vars.iter().zip(&world.vars)))?;
        map.serialize_entry("layers", &Keyed(layers))?;
        map.serialize_entry("objects", &Listed(|| self.objects()))?;
        if let Some(question) = world.question() {
            map.serialize_entry("question", &json!({ "text": question.text, "choices": question.choices }))?;
        }
        if let Some(exit) = &world.exit {
            map.serialize_entry("go_to", exit)?;
        }
        for (key, value) in &self.more {
            map.serialize_entry(key, value)?;
        }
        map.end()
    }
}

/// A map that keeps its order.
struct Keyed<K, V>(Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for Keyed<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl World {
    pub fn report<'a>(&'a self, theme: &'a Theme) -> Report<'a> {
        Report { world: self, theme, more: serde_json::Map::new() }
    }

    /// The report, with everything else that carrying on needs.
    pub fn save(&self, theme: &Theme) -> Json {
        let mut saved = json!(self.report(theme));
        saved["dice"] = json!(self.dice.0);
        saved["size"] = json!([self.size.width, self.size.height]);
        saved["reason"] = json!(self.reason.as_str());
        saved["next_actor"] = json!(self.next_actor);
        saved["held"] = json!(self.held);
        saved["questions"] = json!(self.questions);
        saved["due_end"] = json!(self.due_end);
        saved["staging"] = json!(self.staging);
        for (index, actor) in self.actors.iter().enumerate() {
            saved["objects"][index]["actor"] = json!(actor.id.0);
            saved["objects"][index]["origin"] = json!(actor.origin);
        }
        saved
    }

    /// Kinds and fields that the theme no longer has are dropped. `None` when this is no saved world.
    pub fn restore(saved: &Json, theme: &Theme) -> Option<Self> {
        let side = |index: usize| saved["size"][index].as_u64().filter(|&side| side <= limits::MAP_SIDE_CELLS as u64);
        let size = Size::new(side(0)? as i32, side(1)? as i32);
        let kind =
            |name: &Json, actor: bool| theme.kind_named(name.as_str()?).filter(|&kind| theme[kind].actor == actor);
        let grid = |layer: &crate::engine::content::theme::Layer| {
            let rows = &saved["layers"][&layer.name];
            Grid::from_fn(size, |pos| {
                Piece::new(kind(&rows[pos.y as usize][pos.x as usize], false).unwrap_or(layer.default))
            })
        };
        let mut world = Self {
            tick: saved["tick"].as_u64()?,
            outcome: serde_json::from_value(saved["outcome"].clone()).ok()?,
            reason: saved["reason"].as_str()?.into(),
            dice: Dice(saved["dice"].as_u64()?),
            size,
            layers: theme.layers.iter().map(grid).collect(),
            actors: Vec::new(),
            next_actor: saved["next_actor"].as_u64()?.try_into().ok()?,
            settings: Arc::new(read_named(&theme.settings, &saved["settings"])),
            vars: read_named(&theme.vars, &saved["vars"]),
            held: read_if_there(&saved["held"])?,
            questions: read_if_there(&saved["questions"])?,
            due_end: read_if_there(&saved["due_end"])?,
            exit: read_if_there(&saved["go_to"])?,
            staging: read_if_there(&saved["staging"])?,
        };

        for object in saved["objects"].as_array()? {
            let id = object["actor"].as_u64();
            let Some(kind) = kind(&object["kind"], id.is_some()) else { continue };
            let piece = Piece::with_state(
                theme,
                kind,
                read_named(&theme[kind].state, &object["state"]).into_iter().enumerate(),
            );
            let origin = object["origin"].as_u64().map(|origin| origin as usize);
            let actor = Actor {
                id: ActorId(id.unwrap_or(0) as u32),
                piece,
                x: object["x"].as_f64()?,
                y: object["y"].as_f64()?,
                origin,
            };
            let layer = object["layer"].as_str().map_or(Some(0), |name| theme.find_layer(name).ok());
            match (id, layer.and_then(|layer| world.layers.get_mut(layer))) {
                (Some(_), _) => world.actors.push(actor),
                (None, Some(grid)) => grid.set(actor.cell(), actor.piece),
                (None, None) => {}
            }
        }
        world.actors.sort_by_key(|actor| actor.id);
        Some(world)
    }
}
