//! Where scripts spend their time, by kind, and what keeps a kind from the memo.

use super::api::Answer;
use super::machine::Machine;
use crate::engine::content::theme::KindId;
use crate::engine::platform;
use crate::engine::problem::{At, shown};
use rhai::Position;
use serde::Serialize;
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Default)]
struct Tally {
    calls: u64,
    interpreted: u64,
    time: Duration,
    /// How often each line of each script sent a call to the interpreter.
    blamed: BTreeMap<(usize, usize), u64>,
}

#[derive(Default)]
pub struct Profile {
    /// `None` is the game script.
    tallies: BTreeMap<Option<KindId>, Tally>,
    current: Option<KindId>,
    /// The time of the calls made by the running one, which is not its own.
    nested: Duration,
}

#[derive(Clone, Debug, Serialize)]
pub struct Row {
    pub kind: String,
    pub calls: u64,
    pub ms: f64,
    /// The share of calls that were answered without the interpreter.
    pub from_memo: f64,
    /// The line that most often asked something too varied for the memo, as `file:line`.
    pub held_back_by: Option<String>,
    #[serde(skip)]
    pub at: Option<At>,
}

impl Profile {
    pub(super) fn interpreted(&mut self) {
        self.tallies.entry(self.current).or_default().interpreted += 1;
    }

    pub(super) fn blame(&mut self, script: usize, position: Position) {
        *self
            .tallies
            .entry(self.current)
            .or_default()
            .blamed
            .entry((script, position.line().unwrap_or(1)))
            .or_default() += 1;
    }
}

impl Machine {
    #[cold]
    pub(super) fn profiled(&mut self, call: impl FnOnce(&mut Self) -> Answer) -> Answer {
        let kind = self.piece(self.frame.subject).ok().map(|piece| piece.kind);
        let outer = self
            .profile
            .as_mut()
            .map(|profile| (std::mem::replace(&mut profile.current, kind), std::mem::take(&mut profile.nested)));
        let began = platform::now();
        let answer = call(self);
        let took = platform::time_since(began);
        if let Some((profile, (outer_kind, outer_nested))) = self.profile.as_mut().zip(outer) {
            let tally = profile.tallies.entry(kind).or_default();
            (tally.calls, tally.time) = (tally.calls + 1, tally.time + took.saturating_sub(profile.nested));
            (profile.current, profile.nested) = (outer_kind, outer_nested + took);
        }
        answer
    }

    /// The dearest first. Objects that sleep make no calls, and so do not count.
    pub fn profile_rows(&self) -> Vec<Row> {
        let row = |(kind, tally): (&Option<KindId>, &Tally)| {
            let worst = tally.blamed.iter().max_by_key(|(_, count)| **count);
            let at = worst.map(|(&(script, line), _)| At::line_column(&self.rules.scripts[script].source, line, 1));
            Row {
                kind: kind.map_or("(game)".into(), |kind| self.rules.theme[kind].name.to_string()),
                calls: tally.calls,
                ms: tally.time.as_secs_f64() * 1000.0,
                from_memo: 1.0 - tally.interpreted as f64 / tally.calls.max(1) as f64,
                held_back_by: at.as_ref().map(|at| format!("{}:{}", shown(&at.source.path), at.line())),
                at,
            }
        };
        let mut rows: Vec<Row> = self.profile.iter().flat_map(|profile| &profile.tallies).map(row).collect();
        rows.sort_by(|a, b| b.ms.total_cmp(&a.ms));
        rows
    }
}
