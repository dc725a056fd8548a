//! What a function is compiled to: instructions over the registers of one call.
//!
//! `Op` says what each instruction means, for any values. `vm::quick` has short forms of the common ones.

use super::api::Function;
use super::library::Native;
use super::library::operators::{Operator, Sign};
use super::vm::quick::Quick;
use crate::engine::content::value::{Closure, Text, Value};
use rhai::{Position, RangeCase};
use std::cell::{Cell, RefCell};

/// A register. Constants count down from -1; `this`, the parameters and then the other variables count up from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reg {
    pub index: i32,
    /// It holds a result that is read once, so the reader may take it rather than copy it.
    pub spent: bool,
}

impl Reg {
    pub const THIS: Self = Self::at(0);

    pub const fn at(index: i32) -> Self {
        Self { index, spent: false }
    }

    pub const fn after(self, places: i32) -> Self {
        Self::at(self.index + places)
    }

    pub const fn is_constant(self) -> bool {
        self.index < 0
    }
}

/// A place to jump to: an index into `Code::labels`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label(pub u32);

/// Where an instruction was written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Site {
    pub script: u32,
    pub at: Position,
    /// Which of `Code::inlined` it lies in.
    pub within: Option<u32>,
}

/// A call whose function was compiled in its place.
pub struct Inlined {
    pub name: Text,
    pub site: Site,
    pub of_module: bool,
}

#[rustfmt::skip]
pub enum Op {
    Move { to: Reg, from: Reg },
    Unary { to: Reg, sign: Sign, of: Reg },
    Binary { to: Reg, operator: Operator, left: Reg, right: Reg },
    /// `target += by` and its like.
    Update { target: Reg, operator: Operator, by: Reg },
    /// `value in from..until`, which is `operator`.
    InRange { to: Reg, value: Reg, from: Reg, operator: Operator, until: Reg },
    List { to: Reg, items: Box<[Reg]> },
    /// The entries are in the order of their keys.
    Map { to: Reg, entries: Box<[(Text, Reg)]> },
    Join { to: Reg, parts: Box<[Reg]> },
    /// `[dx, dy]` as the place for one of the engine's functions, with no list made.
    Offset { to: Reg, dx: Reg, dy: Reg },
    Closure { to: Reg, bare: Closure, captured: Box<[Reg]> },
    /// A constant of a script, for code that was compiled while the constants were being worked out.
    Constant { to: Reg, script: usize, constant: usize },

    /// Makes a variable one that closures share. Its register then holds a `Value::Captured`.
    Share { variable: Reg },
    Load { to: Reg, shared: Reg },
    Store { shared: Reg, from: Reg },

    Jump { to: Label },
    /// The one jump that goes back, besides `Next`. The steps that are left are looked at here.
    Repeat { to: Label },
    /// With `negated`, what is neither true nor false fails as it would under `!`.
    Branch { condition: Reg, when: bool, to: Label, negated: bool },
    BranchIfSome { value: Reg, to: Label },
    /// As `switch` compares: `1` is not `1.0`.
    BranchIfSame { value: Reg, case: Reg, to: Label },
    BranchIfWithin { value: Reg, range: RangeCase, to: Label },
    /// Begins a `for` over numbers. From `state` on lie the next number, how many are left, and the step.
    Count { state: Reg, from: Reg, until: Reg, by: Counting },
    /// Begins a `for` over any value. From `state` on lie the next index and the list, or else what `Count` leaves.
    Walk { state: Reg, over: Reg },
    /// Goes into the body with the next item, if there is one.
    Next { state: Reg, item: Reg, body: Label },

    Call(Box<ScriptCall>),
    Host { to: Reg, call: Box<HostCall> },
    Chain(Box<Chain>),
    /// Fails if the function was called without a `this`.
    NeedThis { this: Reg },
    Return { value: Reg },
    Throw { value: Reg },
    Fail(Mistake),
    /// Notes that its line has run. Only a machine that notes lines has these.
    Reach,
}

#[derive(Clone, Copy)]
pub enum Counting {
    Until,
    Through,
    /// `range(from, until, step)`
    Step(Reg),
}

/// What the compiler can tell will fail, if it is reached.
pub enum Mistake {
    NoVariable(Text),
    NoFunction(Text),
    Constant(Text),
}

/// One compiled form of one function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoutineId {
    pub script: u32,
    pub function: u32,
    /// Its place among a machine's routines.
    pub number: u32,
    /// `this` is the running object, as it is for hooks and for a module's functions.
    pub own: bool,
}

pub struct ScriptCall {
    pub to: Reg,
    pub routine: RoutineId,
    pub args: Box<[Reg]>,
    /// The function gets the running object as `this`; otherwise it gets none.
    pub gives_this: bool,
    pub of_module: bool,
}

/// A call of one of the engine's functions.
pub struct HostCall {
    pub function: &'static Function,
    pub args: Box<[Argument]>,
}

#[derive(Clone, Copy)]
pub struct Argument {
    pub reg: Reg,
    /// It is a constant that has been checked, and resolved to a number or a handle.
    pub resolved: bool,
}

/// `root[index].property.method(…)`, read or assigned to. All arguments are worked out before it begins.
pub struct Chain {
    pub to: Reg,
    pub root: Reg,
    /// The root's name, if its register holds a `Value::Captured`.
    pub shared: Option<Text>,
    pub constant: bool,
    pub links: Box<[Link]>,
    pub assigned: Option<Assigned>,
}

#[derive(Clone, Copy)]
pub struct Assigned {
    pub operator: Option<Operator>,
    pub value: Reg,
}

pub struct Link {
    pub step: Step,
    pub optional: bool,
    pub at: Position,
}

pub enum Step {
    Index(Reg),
    Property(Property),
    Method(Method),
}

impl Step {
    /// Whether it is an index, a property, or one of the library's simple functions.
    pub fn only_reads(&self) -> bool {
        let Self::Method(method) = self else { return true };
        method.own.is_empty() && method.native.is_some_and(|native| native.simple.is_some())
    }
}

/// A name after a dot, with what it means for each sort of value.
pub struct Property {
    pub name: Text,
    /// The name as a constant.
    pub key: Reg,
    pub field: Option<usize>,
    pub built_in: Option<usize>,
    pub var: Option<usize>,
    pub setting: Option<usize>,
    pub native: Option<&'static Native>,
}

/// A call that depends on its first argument. Of the meanings below, the first that fits is taken, and rhai's library last.
pub struct Method {
    pub name: Text,
    pub args: Box<[Reg]>,
    /// It was written with a dot, so a map may hold the function.
    pub dotted: bool,
    /// Its chain has a property in it, which may have to be written back.
    pub writes_back: bool,
    /// The script's own functions, those for one type first.
    pub own: Box<[u32]>,
    pub native: Option<&'static Native>,
    /// With the arguments after the first.
    pub host: Option<HostCall>,
}

/// What happens when one of a run of instructions fails. The innermost comes first.
pub struct Handler {
    pub covers: std::ops::Range<usize>,
    /// Keeps the error that was caught.
    pub caught: Reg,
    /// Where `catch` begins, and the register of its variable. `None` covers the `catch` itself, where a bare `throw`
    /// throws the caught error again.
    pub catch: Option<(Label, Option<Reg>)>,
}

#[derive(Default)]
pub struct Code {
    pub ops: Vec<Op>,
    pub sites: Vec<Site>,
    pub labels: Vec<u32>,
    pub handlers: Vec<Handler>,
    pub inlined: Vec<Inlined>,
    /// The first is register -1.
    pub constants: Vec<Value>,
    pub variables: usize,
}

impl Code {
    pub fn place(&self, label: Label) -> usize {
        self.labels[label.0 as usize] as usize
    }

    /// Where a register lies in a frame.
    pub fn slot(&self, reg: Reg) -> usize {
        self.constants.len().wrapping_add_signed(reg.index as isize)
    }

    pub fn constant(&self, reg: Reg) -> Option<&Value> {
        self.constants.get(usize::try_from(-1 - reg.index).ok()?)
    }

    pub fn new_frame(&self) -> Frame {
        self.constants.iter().rev().cloned().chain(std::iter::repeat_n(Value::None, self.variables)).collect()
    }
}

/// The registers of one call, the constants first.
pub type Frame = Box<[Value]>;

/// A function that is ready to run.
pub struct Routine {
    pub name: Text,
    pub code: Code,
    /// What a call takes besides its instructions.
    pub call_steps: usize,
    /// It looks for `this` in `Reg::THIS`.
    pub has_this: bool,
    /// One for each of the code's instructions.
    pub quick: Box<[Quick]>,
    /// Out while the routine is running.
    pub frame: Cell<Option<Frame>>,
    /// It is among the machine's `untidy` ones.
    pub is_untidy: Cell<bool>,
    /// For the calls that it makes to itself.
    pub more_frames: RefCell<Vec<Frame>>,
}
