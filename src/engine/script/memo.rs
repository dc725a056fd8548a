//! The memo: calls recorded as a tree of question, answer, next question, so that a situation seen once never
//! enters the interpreter again.

use super::api::{Args, Function};
use super::quick::Quick;
use super::rules::Rules;
use crate::engine::content::value::Value;
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

/// A question with more answers than this is too varied to be worth a branch for each.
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

/// The answers that lead to a node, last first, ending with the call's arguments.
pub struct Trail {
    pub answer: Value,
    pub earlier: Option<Rc<Trail>>,
}

pub struct Node {
    /// The answer that leads here; at a root, the call's arguments.
    pub answer: Value,
    pub step: Step,
    pub quick: Quick,
    pub next: Branches,
    pub trail: Rc<Trail>,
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

    #[inline(always)]
    fn first(&self, fits: impl Fn(&Value) -> bool) -> Option<&Node> {
        let mut node = self.0.get()?;
        while !fits(&node.answer) {
            node = node.sibling.0.get()?;
        }
        Some(node)
    }

    #[inline]
    pub fn find(&self, answer: &Value) -> Option<&Node> {
        self.first(|own| own == answer)
    }

    #[inline(always)]
    pub fn after(&self, answer: bool) -> Option<&Node> {
        self.first(|own| matches!(own, Value::Bool(own) if *own == answer))
    }

    /// `find` for the answers that can be told apart at a glance. It may miss one that `find` would find.
    #[inline(always)]
    pub fn find_identical(&self, answer: &Value) -> Option<&Node> {
        match answer {
            Value::Bool(on) => self.after(*on),
            Value::None => self.first(Value::is_none),
            Value::Int(number) => self.first(|own| own.as_int() == Some(*number)),
            Value::Text(text) => self.first(|own| matches!(own, Value::Text(own) if own.ptr_eq(text))),
            _ => None,
        }
    }
}

impl Tree {
    pub fn has_room(&self, at: &Branches, all_nodes: usize) -> bool {
        self.nodes.get() < TREE_NODES && all_nodes < ALL_NODES && at.iter().count() < BRANCHES
    }

    /// Adds a path: each step with the answer that leads to it. Gives the number of new nodes.
    pub fn grow<'a>(
        &'a self,
        mut after: Option<&'a Node>,
        path: impl Iterator<Item = (Value, Step)>,
        rules: &Rules,
    ) -> usize {
        let before = self.nodes.get();
        for (answer, step) in path {
            let at = after.map_or(&self.roots, |node| &node.next);
            // A nested call of the same hook may have added this part meanwhile.
            let node = at.find(&answer).unwrap_or_else(|| {
                self.nodes.set(self.nodes.get() + 1);
                let quick =
                    if let Step::Ask(function, args) = &step { Quick::of(function, args, rules) } else { Quick::No };
                let trail = Rc::new(Trail { answer: answer.clone(), earlier: after.map(|node| node.trail.clone()) });
                let free = at.iter().last().map_or(at, |last| &last.sibling);
                free.0.get_or_init(|| {
                    Box::new(Node {
                        answer,
                        step,
                        quick,
                        trail,
                        next: Branches::default(),
                        sibling: Branches::default(),
                    })
                })
            });
            after = Some(node);
        }
        self.nodes.get() - before
    }
}
