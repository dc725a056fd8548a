//! `[solver]`: what a theme tells the search for solutions.

use super::Theme;
use super::read::read_script;
use crate::engine::content::field;
use crate::engine::content::files::Files;
use crate::engine::content::input::Input;
use crate::engine::content::node::Node;
use crate::engine::problem::{Problems, Source, unknown};
use std::sync::Arc;

/// A theme's advice to the search for a solution.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    /// Has `progress`, `hopeless` and `timed`.
    pub script: Option<Arc<Source>>,
    /// The inputs worth trying first; empty for each action by itself.
    pub moves: Vec<Input>,
    pub decision_ticks: Option<u16>,
    /// Vars that never affect play.
    pub ignore: Vec<usize>,
    /// Vars that do, but change so steadily that no position would ever be met twice.
    pub timers: Vec<usize>,
    /// The script's verdict stands until one of these vars changes; empty to ask after every decision.
    pub rejudge: Vec<usize>,
    /// The played theme's own file has the table. An inherited one knows nothing of the rules changed since.
    pub own: bool,
}

impl Solver {
    pub fn read(node: &Node, theme: &Theme, files: &Files, problems: &Problems) -> Self {
        let mut table = node.reader(problems);
        let var = |node: &Node| {
            let name = node.text(problems)?;
            let found = field::position(&theme.vars, name);
            problems.at(&node.at, found.ok_or_else(|| unknown("var", name, field::names(&theme.vars))))
        };
        let [ignore, timers, rejudge] =
            ["ignore", "timers", "rejudge"].map(|key| table.list(key).iter().filter_map(var).collect());
        let input = |node: &Node| problems.at(&node.at, Input::parse(node.text(problems)?, theme));
        let solver = Self {
            script: table.get("script").and_then(|script| read_script(script, files, problems)),
            moves: table.list("moves").iter().filter_map(input).collect(),
            decision_ticks: table.int("decision_ticks", 1..=1000).map(|ticks| ticks as u16),
            own: ["ignore", "script"]
                .iter()
                .filter_map(|key| node.get(key))
                .all(|key| key.at.source.path == theme.path()),
            ignore,
            timers,
            rejudge,
        };
        table.finish();
        solver
    }
}
