//! The memo: calls recorded as a tree of question, answer, next question, so that a situation seen once never
//! enters the interpreter again.

use super::api::{Args, Function};
use crate::content::value::Value;
use std::cell::{Cell, OnceCell};

/// A question with more answers than this is too wide to be worth a branch for each.
const BRANCHES: usize = 24;
const TREE_NODES: usize = 8192;
/// For all of one machine's trees together; about 25 MB.
const ALL_NODES: usize = 200_000;
/// A call that asks more than this is recorded only so far.
pub const DEPTH: usize = 120;

pub enum Step {
    Ask(&'static Function, Args),
    Return(Value),
    /// From here on the script has to run.
    Interpret,
}

pub struct Node {
    /// The answer that leads here; at a root, the call's arguments.
    pub answer: Value,
    pub step: Step,
    pub next: Branches,
    sibling: Branches,
}

/// The nodes that can follow a question. They are only ever added to, so a walk can hold on to them.
#[derive(Default)]
pub struct Branches(OnceCell<Box<Node>>);

#[derive(Default)]
pub struct Tree {
    pub roots: Branches,
    nodes: Cell<usize>,
}

impl Branches {
    fn iter(&self) -> impl Iterator<Item = &Node> {
        std::iter::successors(self.0.get(), |node| node.sibling.0.get()).map(|node| &**node)
    }

    #[inline]
    pub fn find(&self, answer: &Value) -> Option<&Node> {
        let mut node = self.0.get()?;
        while node.answer != *answer {
            node = node.sibling.0.get()?;
        }
        Some(node)
    }
}

impl Tree {
    pub fn has_room(&self, at: &Branches, all_nodes: usize) -> bool {
        self.nodes.get() < TREE_NODES && all_nodes < ALL_NODES && at.iter().count() < BRANCHES
    }

    /// Adds a path: each step with the answer that leads to it. Gives the number of new nodes.
    pub fn grow(&self, mut at: &Branches, path: impl Iterator<Item = (Value, Step)>) -> usize {
        let before = self.nodes.get();
        for (answer, step) in path {
            // A nested call of the same hook may have added this part meanwhile.
            let node = at.find(&answer).unwrap_or_else(|| {
                self.nodes.set(self.nodes.get() + 1);
                let free = at.iter().last().map_or(at, |last| &last.sibling);
                free.0.get_or_init(|| {
                    Box::new(Node { answer, step, next: Branches::default(), sibling: Branches::default() })
                })
            });
            at = &node.next;
        }
        self.nodes.get() - before
    }
}
