//! Where scripts spend their time, by kind, and which line most often takes the slow way.

use super::bytecode::Site;
use super::machine::Machine;
use crate::engine::content::theme::KindId;
use crate::engine::platform;
use crate::engine::problem::{At, shown};
use serde::Serialize;
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Default)]
struct Tally {
    calls: u64,
    /// The calls in which every instruction had its short form.
    quick: u64,
    time: Duration,
    /// How often each line of each script had an instruction carried out in full.
    blamed: BTreeMap<(usize, usize), u64>,
}

#[derive(Default)]
pub struct Profile {
    /// `None` is the game script.
    tallies: BTreeMap<Option<KindId>, Tally>,
    current: Option<KindId>,
    /// The running call has had an instruction carried out in full.
    slowed: bool,
    /// The time of the calls made by the running one, which is not its own.
    nested: Duration,
}

#[derive(Clone, Debug, Serialize)]
pub struct Row {
    pub kind: String,
    pub calls: u64,
    pub ms: f64,
    /// The share of calls that ran in short forms alone. The JSON key is older than the bytecode.
    #[serde(rename = "from_memo")]
    pub quick: f64,
    /// The line that most often had no short form, as `file:line`.
    pub held_back_by: Option<String>,
    #[serde(skip)]
    pub at: Option<At>,
}

impl Profile {
    #[cold]
    pub(super) fn note_full_step(&mut self, site: Site) {
        self.slowed = true;
        let line = (site.script as usize, site.at.line().unwrap_or(1));
        *self.tallies.entry(self.current).or_default().blamed.entry(line).or_default() += 1;
    }
}

impl Machine {
    #[cold]
    pub(super) fn profiled<T>(&mut self, call: impl FnOnce(&mut Self) -> T) -> T {
        let kind = self.piece(self.frame.subject).ok().map(|piece| piece.kind);
        let Some(profile) = &mut self.profile else { return call(self) };
        let outer_kind = std::mem::replace(&mut profile.current, kind);
        let outer_slowed = std::mem::replace(&mut profile.slowed, self.interpreter.running);
        let outer_nested = std::mem::take(&mut profile.nested);
        let began = platform::now();
        let answer = call(self);
        let took = platform::time_since(began);
        if let Some(profile) = &mut self.profile {
            let tally = profile.tallies.entry(kind).or_default();
            tally.calls += 1;
            tally.quick += u64::from(!profile.slowed);
            tally.time += took.saturating_sub(profile.nested);
            profile.current = outer_kind;
            profile.slowed = outer_slowed;
            profile.nested = outer_nested + took;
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
                quick: tally.quick as f64 / tally.calls.max(1) as f64,
                held_back_by: at.as_ref().map(|at| format!("{}:{}", shown(&at.source.path), at.line())),
                at,
            }
        };
        let mut rows: Vec<Row> = self.profile.iter().flat_map(|profile| &profile.tallies).map(row).collect();
        rows.sort_by(|a, b| b.ms.total_cmp(&a.ms));
        rows
    }
}
