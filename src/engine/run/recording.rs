//! Inputs played from a level's start, to be kept as a replay or as a rule test.

use super::{Journey, Route, Setup};
use crate::engine::content::input::{self, Input};
use crate::engine::content::replay::{Digest, Replay};
use crate::engine::content::text::counted;
use crate::engine::content::value::Value;
use crate::engine::draw;
use crate::engine::limits;
use crate::engine::problem::Problem;
use crate::engine::world::World;
use std::sync::Arc;
use toml::{Table, Value as Toml};

/// A test pins down this many actors, oldest first; the others are only counted.
const PINNED_ACTORS: usize = 16;

/// A run from its start, with a digest of each tick.
pub struct Recording {
    /// Of its first level.
    pub setup: Setup,
    pub replay: Replay,
    /// As the inputs leave it.
    pub world: World,
}

fn table<const N: usize>(entries: [(&str, Toml); N]) -> Table {
    entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

impl Setup {
    /// A replay of this level, without digests.
    pub fn replay_of(&self, seed: u64, inputs: &[Input]) -> Replay {
        Replay {
            seed,
            theme: Some(self.theme().id.clone()),
            mods: self.theme().mod_names(),
            overrides: self.overrides.clone(),
            goals: self.goals().next().is_some(),
            arrival: self.arrival.for_level(&self.level_name(), self.theme()),
            input: input::to_lines(inputs),
            ..Replay::default()
        }
    }
}

impl Recording {
    pub fn of(setup: Setup, seed: u64, inputs: &[Input]) -> Result<Self, Problem> {
        Self::along(None, setup, seed, inputs)
    }

    /// `setup` is that of the route's first level.
    pub fn along(route: Option<Arc<Route>>, setup: Setup, seed: u64, inputs: &[Input]) -> Result<Self, Problem> {
        Self::of_journey(Journey::begin(setup.clone(), route, seed)?, setup, inputs)
    }

    /// The journey is at its start, in the level of `setup`.
    pub(super) fn of_journey(mut journey: Journey, setup: Setup, inputs: &[Input]) -> Result<Self, Problem> {
        let has_one_theme =
            journey.route.iter().flat_map(|route| route.levels()).all(|level| level.theme().id == setup.theme().id);
        let mut digests = vec![Digest::of(journey.run.hash())];
        for input in inputs {
            if !journey.run.is_over() {
                journey.play(input)?;
                digests.push(Digest::of(journey.run.hash()));
            }
        }
        let played = &inputs[..digests.len() - 1];
        let mut replay = Replay { digests, ..setup.replay_of(journey.run.seed, played) };
        replay.theme.take_if(|_| !has_one_theme);
        Ok(Self { setup, replay, world: journey.run.machine.world })
    }

    /// A rule test file with the level, the input, and all that holds at its end.
    pub fn to_test(&self) -> Result<String, Problem> {
        let level = &self.setup.level;
        let unwritable = |why: String| level.at.error(format!("cannot write this level as a test: {why}"));
        let mut test: Table =
            level.at.source.text.parse().map_err(|error: toml::de::Error| unwritable(error.to_string()))?;
        test.retain(|key, _| !["format", "theme", "password", "description", "author"].contains(&key));
        test.extend(table([
            ("name", format!("{} after {}", level.name, counted(self.world.tick as usize, "tick")).into()),
            ("seed", (self.replay.seed as i64).into()),
            ("then", vec![self.expectations()].into()),
        ]));
        test.extend((!self.replay.overrides.is_empty()).then(|| ("set".into(), self.replay.overrides.clone().into())));
        for (key, value) in self.replay.arrival.to_toml() {
            test.extend(format!("{key} = {value}").parse::<Table>().map_err(|error| unwritable(error.to_string()))?);
        }
        let mut file = table([
            ("format", limits::FORMAT.into()),
            ("theme", self.setup.theme().id.as_str().into()),
            ("test", vec![test].into()),
        ]);
        file.extend((!self.replay.mods.is_empty()).then(|| ("mods".into(), self.replay.mods.clone().into())));
        let text = toml::to_string(&file).map_err(|error| unwritable(error.to_string()))?;
        Ok(format!("# A recorded run. Under `test.then`, delete what may change, or put `?` for such cells.\n{text}"))
    }

    fn expectations(&self) -> Table {
        let world = &self.world;
        let theme = self.setup.theme();
        let plain = |value: &Value| match value {
            Value::Bool(on) => Some(Toml::from(*on)),
            Value::Int(number) => Some((*number).into()),
            Value::Float(number) => Some((*number).into()),
            _ => value.as_text().map(Toml::from),
        };
        let shown = theme.vars.iter().zip(&world.vars).filter(|(var, _)| !var.hidden);
        let vars: Table = shown.filter_map(|(var, value)| Some((var.name.to_string(), plain(value)?))).collect();
        let rows = |layer: usize| format!("{}\n", draw::map_text(world, layer, &self.setup.level, theme));
        let map: Table =
            theme.layers.iter().enumerate().map(|(index, layer)| (layer.name.clone(), rows(index).into())).collect();
        let count = |kind| world.actors.iter().filter(|actor| actor.piece.kind == kind).count() as i64;
        let kinds = theme.kind_ids().filter(|&kind| count(kind) > 0);
        let counts: Table = kinds.map(|kind| (theme[kind].name.to_string(), count(kind).into())).collect();
        let objects: Vec<Table> = (world.actors.iter().take(PINNED_ACTORS))
            .map(|actor| {
                table([
                    ("kind", theme[actor.piece.kind].name.as_str().into()),
                    ("x", actor.x.into()),
                    ("y", actor.y.into()),
                ])
            })
            .collect();
        let mut then = table([
            ("input", self.replay.input.as_str().into()),
            ("tick", (world.tick as i64).into()),
            ("outcome", world.outcome.name().into()),
            ("vars", vars.into()),
            ("map", map.into()),
            ("count", counts.into()),
            ("objects", objects.into()),
        ]);
        then.extend((!world.reason.is_empty()).then(|| ("reason".into(), world.reason.as_str().into())));
        then.extend(world.question().map(|question| ("asks".into(), question.text.as_str().into())));
        then.extend(world.exit.as_ref().map(|exit| ("goes_to".into(), exit.level.as_str().into())));
        then.retain(|_, value| {
            value.as_table().is_none_or(|own| !own.is_empty()) && value.as_array().is_none_or(|own| !own.is_empty())
        });
        then
    }
}
