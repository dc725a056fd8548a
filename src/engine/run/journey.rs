//! A run that goes on from level to level, through a campaign.

use super::edits::Edits;
use super::{Loader, Run, Setup};
use crate::engine::content::campaign::{self, Campaign};
use crate::engine::content::files::Files;
use crate::engine::content::input::Input;
use crate::engine::limits;
use crate::engine::problem::{Problem, Problems};
use crate::engine::world::{Outcome, Tick, World};
use indexmap::IndexMap;
use std::path::Path;
use std::sync::Arc;

/// A campaign with all of its levels loaded.
pub struct Route {
    pub campaign: Campaign,
    levels: IndexMap<String, Setup>,
}

/// Where a level that has been won leads: to a stage, and to the scenarios there that may be played. `None` ends the game.
pub fn following(
    campaign: &Campaign,
    stage: usize,
    setup: &Setup,
    world: &World,
) -> Result<Option<(usize, Vec<String>)>, Problem> {
    let Some(exit) = &world.exit else {
        return Ok(campaign.after(stage).map(|next| (next, campaign.stages[next].scenarios.clone())));
    };
    let (stage, name) =
        campaign.find_level(&exit.level).map_err(|why| exit.written.as_ref().unwrap_or(&setup.level.at).error(why))?;
    Ok(Some((stage, vec![name])))
}

impl Route {
    /// `file` is the campaign's. It is fit for play only if no error was added.
    pub fn load(
        loader: &mut Loader,
        files: &Files,
        file: &Path,
        theme: Option<&Path>,
        problems: &Problems,
    ) -> Option<Self> {
        let campaign = Campaign::load(files, file.parent()?, problems);
        let mut levels = IndexMap::new();
        for name in campaign.stages.iter().flat_map(|stage| &stage.scenarios).take_while(|_| !problems.has_errors()) {
            levels.insert(name.clone(), loader.setup(files, &campaign.path_of(name), theme, problems)?);
        }
        if campaign.stages.is_empty() || campaign.stages.iter().any(|stage| stage.scenarios.is_empty()) {
            let file = campaign::file_in(files, &campaign.folder);
            problems.add(Problem::in_file(&file, "this campaign lacks a level to play; list one under `levels`"));
        }
        (!problems.has_errors()).then_some(Self { campaign, levels })
    }

    pub fn levels(&self) -> impl Iterator<Item = &Setup> {
        self.levels.values()
    }

    /// The same with overrides for every level.
    pub fn with_overrides(mut self, overrides: &[String]) -> Result<Self, String> {
        for setup in self.levels.values_mut() {
            *setup = setup.with_overrides(overrides)?;
        }
        Ok(self)
    }

    /// Of several, the first that suits one player.
    fn pick(&self, names: &[String]) -> &Setup {
        let mut all = names.iter().map(|name| &self.levels[name]);
        all.find(|setup| setup.party_sizes().contains(&1)).unwrap_or(&self.levels[&names[0]])
    }

    pub fn first(&self) -> &Setup {
        self.pick(&self.campaign.stages[0].scenarios)
    }
}

/// Without a route it is one run and no more.
pub struct Journey {
    /// Of the present level.
    pub run: Run,
    pub(super) route: Option<Arc<Route>>,
    stage: usize,
    /// In all levels.
    ticks: Tick,
    edits: Edits,
}

impl Journey {
    /// `setup` is that of the route's first level.
    pub fn begin(setup: Setup, route: Option<Arc<Route>>, seed: u64) -> Result<Self, Problem> {
        let mut journey = Self { run: Run::new(setup, seed)?, route, stage: 0, ticks: 0, edits: Edits::default() };
        journey.move_on()?;
        Ok(journey)
    }

    /// The same with a replay's edits, which are of one level.
    pub fn edited(setup: Setup, route: Option<Arc<Route>>, seed: u64, edits: &Edits) -> Result<Self, Problem> {
        if route.is_some() && !edits.is_empty() {
            return Err(setup.level.at.error("a replay with `edits` is of one level; name that, not the campaign"));
        }
        let mut journey = Self { edits: edits.clone(), ..Self::begin(setup, route, seed)? };
        edits.make_due(&mut journey.run)?;
        Ok(journey)
    }

    pub fn ticks(&self) -> Tick {
        self.ticks
    }

    /// One tick. If that wins the level, the next one is entered.
    pub fn step(&mut self, input: &Input) -> Result<(), Problem> {
        if !self.run.is_over() {
            self.run.step(input)?;
            self.ticks += 1;
            self.edits.make_due(&mut self.run)?;
            self.move_on()?;
        }
        Ok(())
    }

    /// The same, keeping no feedback.
    pub fn play(&mut self, input: &Input) -> Result<(), Problem> {
        self.run.machine.output.events.clear();
        self.step(input)
    }

    fn move_on(&mut self) -> Result<(), Problem> {
        for _ in 0..=limits::INSTANT_LEVELS {
            let (old, world) = (&self.run.setup, self.run.world());
            let Some(route) = self.route.as_ref().filter(|_| world.outcome == Outcome::Won) else { return Ok(()) };
            let Some((stage, names)) = following(&route.campaign, self.stage, old, world)? else { return Ok(()) };
            let arrival = old.departure(world, route.campaign.remembers(self.stage));
            let mut next = Run::new(route.pick(&names).arriving(arrival), self.run.seed)?;
            let machine = &mut self.run.machine;
            next.machine.plain = machine.plain;
            next.machine.profile = machine.profile.take().map(|_| Box::default());
            next.machine.output.events.splice(..0, machine.output.events.drain(..));
            self.run = next;
            self.stage = stage;
        }
        Err(too_many_instant_levels(&self.run.setup))
    }
}

pub fn too_many_instant_levels(last: &Setup) -> Problem {
    let limit = limits::INSTANT_LEVELS;
    last.level
        .at
        .error(format!("this is over the limit of {limit} levels in a row that are won before their first tick"))
}
