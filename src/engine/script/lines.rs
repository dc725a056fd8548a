//! Notes which lines of the scripts run, and for whom. A machine that does so compiles a mark before each statement.

use super::machine::{Machine, Subject};
use super::output::Move;
use super::rules::Rules;
use super::syntax::{Form, Node};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct LineNotes {
    object: Option<Subject>,
    /// How many of the tick's moves `object` has been followed through.
    moves_seen: usize,
    /// By script and line: whether it ran for the object, and the first object that it ran for.
    lines: BTreeMap<(u32, usize), (bool, Subject)>,
}

/// A line that has run.
#[derive(Clone, Debug, PartialEq)]
pub struct Reached {
    pub script: Arc<Path>,
    /// From 1.
    pub line: usize,
    pub for_the_object: bool,
    /// The first that it ran for, where that is by now.
    pub first: Subject,
}

impl Subject {
    /// Where a cell is after these moves.
    pub fn after(self, moves: &[Move]) -> Self {
        let follow = |own, step: &Move| {
            if own == Self::Cell(step.layer, step.from) { Self::Cell(step.layer, step.to) } else { own }
        };
        moves.iter().fold(self, follow)
    }
}

impl Machine {
    /// From now on it notes lines. It takes more steps for the same work, so it must not be the run's own machine.
    pub fn note_lines(&mut self, object: Option<Subject>) {
        if self.lines.is_none() {
            self.routines.fill(None);
        }
        self.output.moves.clear();
        self.lines = Some(Box::new(LineNotes { object, ..LineNotes::default() }));
    }

    #[cold]
    pub(super) fn note_line(&mut self) {
        let Some((notes, line)) = self.lines.as_mut().zip(self.site.at.line()) else { return };
        let moves = self.output.moves.get(notes.moves_seen..).unwrap_or_default();
        notes.moves_seen += moves.len();
        notes.object = notes.object.map(|object| object.after(moves));
        let subject = self.frame.subject;
        notes.lines.entry((self.site.script, line)).or_insert((false, subject)).0 |= notes.object == Some(subject);
    }

    pub fn lines_reached(&self) -> Vec<Reached> {
        let scripts: Vec<Arc<Path>> = self.rules.scripts.iter().map(|own| own.source.path.as_path().into()).collect();
        let reached = |(&(script, line), &(for_the_object, first)): (&(u32, usize), &(bool, Subject))| Reached {
            script: scripts[script as usize].clone(),
            line,
            for_the_object,
            first: first.after(&self.output.moves),
        };
        self.lines.iter().flat_map(|notes| &notes.lines).map(reached).collect()
    }
}

impl Rules {
    /// The lines of a script that can be noted.
    pub fn lines_with_code(&self, path: &Path) -> BTreeSet<usize> {
        let mut lines = BTreeSet::new();
        let mut note = |node: &Node| match &node.form {
            Form::Block(statements) => lines.extend(statements.iter().chain([node]).filter_map(|own| own.at.line())),
            Form::Switch(switch) => lines.extend(switch.arms.iter().filter_map(|arm| arm.body.at.line())),
            _ => {}
        };
        for script in self.scripts.iter().filter(|script| script.source.path == path) {
            for function in &script.parsed.tree.functions {
                function.body.walk(&mut note);
            }
        }
        lines
    }
}
