//! What one pass of the search tries, and what it takes two positions to be the same by.

use crate::engine::content::input::{Input, Press};
use crate::engine::content::stable_hash::StableHash;
use crate::engine::content::theme::Theme;
use crate::engine::content::value::Value;
use crate::engine::problem::Problem;
use crate::engine::run::Run;
use crate::engine::script::Hook;
use crate::engine::world::World;
use indexmap::IndexMap;
use std::ops::Range;

/// With more different inputs than this, an exhaustive search is not attempted.
const MOST_INPUTS: usize = 4096;

/// What one pass tries, and what it leaves out.
pub struct Plan {
    pub moves: Vec<Input>,
    pub decision_ticks: u16,
    pub thorough: bool,
    /// Whether positions that the theme calls hopeless are dropped.
    pub prunes: bool,
    /// For each var, whether it tells positions apart.
    counted: Vec<bool>,
    counts_ticks: bool,
}

/// Every input that players can give at once: from each player, at most one action of each group.
fn all_inputs(theme: &Theme) -> Option<Vec<Input>> {
    let mut lanes: IndexMap<(u8, &str), Vec<Press>> = IndexMap::new();
    for player in 1..=theme.players {
        for (name, action) in &theme.actions {
            let lane = (player, action.group.as_deref().unwrap_or(name));
            lanes.entry(lane).or_default().push(Press::new(name.as_str(), player));
        }
    }
    lanes.values().try_fold(vec![Input::default()], |inputs, lane| {
        let with = |press: &Press| -> Vec<Input> {
            inputs.iter().map(|input| input.presses().iter().chain([press]).cloned().collect()).collect()
        };
        let fits = inputs.len() * (lane.len() + 1) <= MOST_INPUTS;
        fits.then(|| inputs.iter().cloned().chain(lane.iter().flat_map(with)).collect())
    })
}

fn single_inputs(theme: &Theme) -> Vec<Input> {
    let actions = theme.actions.iter().filter(|(_, action)| !action.modifier);
    let each = actions.flat_map(|(name, _)| (1..=theme.players).map(|player| Press::new(name.as_str(), player)));
    [Input::default()].into_iter().chain(each.map(|press| [press].into_iter().collect())).collect()
}

impl Plan {
    /// `None` when there are too many inputs for a thorough pass.
    pub fn new(start: &mut Run, thorough: bool) -> Result<Option<Self>, Problem> {
        let rules = start.setup.rules.clone();
        let theme = &rules.theme;
        let solver = &rules.theme.solver;
        let trusted = !thorough || solver.own;
        let untimed = trusted && start.ask(|machine| machine.advice("timed"))? == Value::Bool(false);
        let timeless = !thorough || untimed;
        let mut moves = match () {
            () if thorough => all_inputs(theme).unwrap_or_default(),
            () if solver.moves.is_empty() => single_inputs(theme),
            () => solver.moves.clone(),
        };
        let waits = start.machine.ticks_per_second > 0.0 || rules.has(Hook::Think);
        if !thorough && waits && !untimed && !moves.contains(&Input::default()) {
            moves.insert(0, Input::default());
        }
        let left_out = |var: usize| trusted && solver.ignore.contains(&var) || timeless && solver.timers.contains(&var);
        Ok((!moves.is_empty()).then(|| Self {
            moves,
            decision_ticks: solver.decision_ticks.filter(|_| !thorough).unwrap_or(1),
            thorough,
            prunes: trusted,
            counted: (0..theme.vars.len()).map(|var| !left_out(var)).collect(),
            counts_ticks: !timeless && theme.all_scripts().any(|script| script.text.contains("ticks_done")),
        }))
    }

    /// Beyond the moves come the answers to a question.
    pub fn input(&self, index: u16) -> Input {
        let index = usize::from(index);
        self.moves.get(index).cloned().unwrap_or_else(|| Input::choosing(index - self.moves.len()))
    }

    /// The numbers of the inputs to try in a position.
    pub fn inputs_in(&self, world: &World) -> Range<u16> {
        let moves = self.moves.len() as u16;
        world.question().map_or(0..moves, |question| moves..moves + question.answers() as u16)
    }

    /// Equal for positions that this pass treats as one.
    pub fn key(&self, world: &World, theme: &Theme) -> u64 {
        let vars = world.vars.iter().zip(&self.counted).filter(|(_, counted)| **counted);
        let hash = vars.fold(StableHash::default(), |hash, (value, _)| value.hash(hash));
        let hash = world.layers.iter().fold(hash, |hash, grid| hash.number(grid.hash(theme)));
        let hash = world.hash_story(world.hash_actors(hash, theme), theme, theme.uses.held_for);
        let hash = if self.thorough { hash.number(world.dice.0).number(world.next_actor.into()) } else { hash };
        hash.number(if self.counts_ticks { world.tick } else { 0 }).finish()
    }
}
