//! A script as the compiler sees it: rhai's syntax tree with its variables resolved and its chains laid flat.

pub mod parse;
mod read;
mod walk;

use super::library::operators::{Operator, Sign};
use crate::engine::content::value::{Text, Value};
use rhai::{FnPtr, Position, RangeCase};
use rustc_hash::FxHashMap;
use triomphe::Arc;

#[derive(Default)]
pub struct Tree {
    /// Named functions, closures, and one for the value of each constant.
    pub functions: Vec<Function>,
    /// The constants at the top of the file, in order, each with the function that works it out.
    pub constants: Vec<(Text, usize)>,
    variables: Vec<Variable>,
    /// The named functions of each name.
    named: FxHashMap<Text, Vec<usize>>,
    constant_named: FxHashMap<Text, usize>,
    /// A named function assigns to `this` itself.
    replaces_this: bool,
}

pub struct Function {
    pub name: Text,
    /// As in `fn int.double()`.
    pub this_type: Option<Text>,
    /// A closure's begin with the variables that it captures.
    pub params: Vec<VariableId>,
    pub captured: usize,
    pub body: Node,
    pub facts: Facts,
}

/// What a function's body holds.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    pub nodes: usize,
    pub uses_this: bool,
    pub replaces_this: bool,
    /// It calls another of the script's functions as `this.name()`.
    pub passes_this: bool,
    pub catches: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VariableId(u32);

#[derive(Default)]
pub struct Variable {
    pub name: Text,
    pub constant: bool,
    /// It may change after it is declared.
    pub written: bool,
    pub captured: bool,
    /// A `for` gives it a new value in each round.
    pub of_loop: bool,
}

impl Variable {
    /// Closures get a copy of a variable that never changes, and share the others.
    pub fn is_shared(&self) -> bool {
        (self.written || self.of_loop) && self.captured
    }
}

pub struct Node {
    pub form: Form,
    pub at: Position,
    /// Working it out may change a variable.
    pub writes: bool,
}

pub enum Form {
    Constant(Value),
    Variable(VariableId),
    /// A constant of the file or of a module, a function, or one of `vars`, `settings` and `me`.
    Named(Option<Text>, Text),
    This,
    /// Text with `${…}` in it.
    Joined(Vec<Node>),
    List(Vec<Node>),
    Map(Vec<(Text, Node)>),
    Unary(Sign, Box<Node>),
    Binary(Operator, Box<[Node; 2]>),
    And(Vec<Node>),
    Or(Vec<Node>),
    /// `a ?? b`
    FirstOf(Vec<Node>),
    Call(Call),
    Closure(Arc<FnPtr>, usize, Vec<VariableId>),
    Chain(Box<Node>, Vec<Link>),
    Assign(Box<Assignment>),
    Let(VariableId, Box<Node>),
    Block(Vec<Node>),
    /// The condition, and the two branches.
    If(Box<[Node; 3]>),
    Switch(Box<Switch>),
    Loop(Box<Loop>),
    Break(Box<Node>),
    Continue,
    /// What is tried, the variable for the error, and what follows one.
    Try(Box<Node>, Option<VariableId>, Box<Node>),
    Throw(Box<Node>),
    Return(Box<Node>),
}

pub struct Call {
    pub module: Option<Text>,
    pub name: Text,
    pub args: Vec<Node>,
    /// The first argument is a variable that the library may change, as in `push(list, 1)`.
    pub lends_first: bool,
    /// It was written as `item !in list`, which rhai takes for an operator, unlike `in`.
    pub is_operator: bool,
}

/// One `[index]`, `.property` or `.method()`.
pub struct Link {
    pub step: Step,
    /// Written with `?`, so that `()` ends the chain.
    pub optional: bool,
    pub at: Position,
}

pub enum Step {
    Index(Node),
    Property(Text),
    Method(Text, Vec<Node>),
}

pub struct Assignment {
    pub root: Node,
    pub links: Vec<Link>,
    pub operator: Option<Operator>,
    pub value: Node,
}

pub struct Switch {
    pub value: Node,
    pub arms: Vec<Arm>,
    pub otherwise: Option<usize>,
}

pub struct Arm {
    pub values: Vec<Value>,
    pub ranges: Vec<RangeCase>,
    pub condition: Node,
    pub body: Node,
}

pub struct Loop {
    pub head: Head,
    pub body: Node,
}

pub enum Head {
    While(Node),
    /// `do`, with the value of the condition that repeats it.
    Do(Node, bool),
    For {
        item: VariableId,
        counter: Option<VariableId>,
        over: Node,
        body_nodes: usize,
    },
}

impl Tree {
    pub fn variable(&self, id: VariableId) -> &Variable {
        &self.variables[id.0 as usize]
    }

    pub fn has_variable(&self, name: &str) -> bool {
        self.variables.iter().any(|variable| variable.name.as_str() == name)
    }

    /// The functions of that name and number of parameters, those for one type of `this` included.
    pub fn overloads(&self, name: &str, params: usize) -> impl Iterator<Item = usize> {
        self.all_named(name).iter().copied().filter(move |&function| self.functions[function].params.len() == params)
    }

    /// With each one's place among all functions.
    pub fn named_functions(&self) -> impl Iterator<Item = (usize, &Function)> {
        self.functions.iter().enumerate().take(self.named.values().map(Vec::len).sum())
    }

    pub fn all_named(&self, name: &str) -> &[usize] {
        self.named.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn function(&self, name: &str, params: usize) -> Option<usize> {
        self.overloads(name, params).find(|&function| self.functions[function].this_type.is_none())
    }

    /// The place among `constants` of the last one of that name.
    pub fn constant(&self, name: &str) -> Option<usize> {
        self.constant_named.get(name).copied()
    }

    /// Whether `this` is the same object all through the function.
    pub fn keeps_this(&self, function: usize) -> bool {
        let facts = self.functions[function].facts;
        !(facts.replaces_this || facts.passes_this && self.replaces_this)
    }
}
