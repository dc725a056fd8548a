//! The rules: a theme with its scripts compiled and checked.

use super::engine;
use super::lint;
use crate::engine::content::theme::{KindId, Theme};
use crate::engine::content::value::Text;
use crate::engine::problem::{Problems, Source};
use indexmap::IndexSet;
use rhai::{AST, Engine};
use rustc_hash::FxBuildHasher;
use std::sync::{Arc, OnceLock};

/// A function that the engine calls by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    Start,
    Tick,
    Edited,
    Pace,
    Hud,
    Panel,
    Intro,
    Summary,
    Overlay,
    Draw,
    Click,
    Command,
    Think,
    Check,
    Stats,
}

/// Each hook's name and parameters, in the order of `Hook`.
pub const HOOKS: [(&str, &[&str]); 15] = [
    ("start", &[]),
    ("tick", &[]),
    ("edited", &[]),
    ("pace", &[]),
    ("hud", &[]),
    ("panel", &[]),
    ("intro", &[]),
    ("summary", &[]),
    ("overlay", &[]),
    ("draw", &[]),
    ("click", &["x", "y"]),
    ("command", &["name"]),
    ("think", &[]),
    ("check", &[]),
    ("stats", &[]),
];

pub struct Script {
    pub source: Arc<Source>,
    pub ast: AST,
    /// The script's functions: the number of each one's name, and its number of parameters.
    pub functions: Vec<(usize, usize)>,
    pub(super) library: Arc<OnceLock<Arc<rhai::Module>>>,
}

/// A function in a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FnId {
    pub script: usize,
    pub name: usize,
}

/// Where a kind keeps the value that a name stands for.
#[derive(Clone, Copy, Debug)]
pub enum Slot {
    Missing,
    State(u16),
    Tuning(u16),
}

pub struct Rules {
    pub theme: Arc<Theme>,
    pub(super) scripts: Vec<Script>,
    pub(super) game: Option<usize>,
    pub(super) solver: Option<usize>,
    pub(super) modules: Vec<usize>,
    pub(super) kind_scripts: Vec<Option<usize>>,
    /// For each kind, its `tick` if it has one.
    pub(super) ticks: Vec<Option<FnId>>,
    /// Hooks first, then every function that any script defines.
    pub(super) function_names: IndexSet<Text, FxBuildHasher>,
    pub(super) field_names: IndexSet<Text, FxBuildHasher>,
    slots: Vec<Vec<Slot>>,
    engine: OnceLock<Arc<Engine>>,
    stepping_engine: OnceLock<Arc<Engine>>,
}

impl Rules {
    /// The rules are fit for play only if no error was added.
    pub fn compile(theme: Theme, problems: &Problems) -> Self {
        Self::compile_after(None, theme, problems)
    }

    /// The same, sharing with an `earlier` version what has not changed: a run keeps every version that it has had, and a
    /// slider makes one for each step.
    pub fn compile_after(earlier: Option<&Self>, mut theme: Theme, problems: &Problems) -> Self {
        let mut function_names: IndexSet<Text, _> = HOOKS.iter().map(|(name, _)| (*name).into()).collect();
        let mut scripts: Vec<Script> = Vec::new();
        let mut whole = true;
        let compiler = engine::compiler();
        let mut add = |source: &mut Arc<Source>| {
            let index = scripts.iter().position(|script| script.source.path == source.path).unwrap_or_else(|| {
                let known = earlier.and_then(|earlier| earlier.compiled(source));
                let ast = known.map(|known| known.ast.clone());
                let ast = ast.or_else(|| problems.take(engine::compile(&compiler, source)));
                whole &= ast.is_some();
                let ast = ast.unwrap_or_else(AST::empty);
                let functions =
                    ast.iter_functions().map(|f| (function_names.insert_full(f.name.into()).0, f.params.len()));
                scripts.push(Script {
                    source: known.map_or(&*source, |known| &known.source).clone(),
                    functions: functions.collect(),
                    ast,
                    library: known.map(|known| known.library.clone()).unwrap_or_default(),
                });
                scripts.len() - 1
            });
            *source = scripts[index].source.clone();
            index
        };
        let game = theme.script.as_mut().map(&mut add);
        let modules = theme.modules.values_mut().map(&mut add).collect();
        let kind_scripts = theme.kinds.iter_mut().map(|kind| kind.script.as_mut().map(&mut add)).collect();
        let solver = theme.solver.script.as_mut().map(&mut add);
        let field_names: IndexSet<Text, _> =
            theme.kinds.iter().flat_map(|kind| kind.field_names()).map(Text::from).collect();
        let slots = theme.kinds.iter().map(|kind| {
            let mut slots = Vec::new();
            let state = (0..kind.state.len() as u16).map(Slot::State);
            for (name, slot) in kind.field_names().zip(state.chain((0..kind.tuning.len() as u16).map(Slot::Tuning))) {
                let index = field_names.get_index_of(name).unwrap_or(0);
                slots.resize(slots.len().max(index + 1), Slot::Missing);
                slots[index] = slot;
            }
            slots
        });
        let mut rules = Self {
            slots: slots.collect(),
            theme: Arc::new(theme),
            scripts,
            game,
            solver,
            modules,
            kind_scripts,
            ticks: Vec::new(),
            function_names,
            field_names,
            engine: OnceLock::new(),
            stepping_engine: OnceLock::new(),
        };
        rules.ticks = rules.theme.kind_ids().map(|kind| rules.kind_fn(kind, Hook::Tick as usize, 0)).collect();
        if let Some(earlier) = earlier.filter(|earlier| engine::serves_both(earlier, &rules)) {
            rules.engine = earlier.engine.clone();
        }
        // With a script missing, every call into it would be reported as well.
        if whole {
            lint::check(&rules, problems);
        }
        rules
    }

    /// The script with this path and text. One that did not compile has no functions, and is not offered.
    fn compiled(&self, source: &Source) -> Option<&Script> {
        let same = |script: &&Script| script.source.path == source.path && script.source.text == source.text;
        self.scripts.iter().find(same).filter(|script| !script.functions.is_empty())
    }

    /// A stepping engine is slow, but knows the line that it is on.
    pub(super) fn engine(&self, stepping: bool) -> &Engine {
        let slot = if stepping { &self.stepping_engine } else { &self.engine };
        slot.get_or_init(|| Arc::new(engine::build(self, stepping)))
    }

    pub(super) fn function(&self, script: Option<usize>, name: usize, params: usize) -> Option<FnId> {
        script
            .filter(|&script| self.scripts[script].functions.contains(&(name, params)))
            .map(|script| FnId { script, name })
    }

    pub(super) fn kind_fn(&self, kind: KindId, name: usize, params: usize) -> Option<FnId> {
        self.function(self.kind_scripts[usize::from(kind.0)], name, params)
    }

    pub(super) fn game_fn(&self, hook: Hook) -> Option<FnId> {
        self.function(self.game, hook as usize, HOOKS[hook as usize].1.len())
    }

    pub fn has(&self, hook: Hook) -> bool {
        self.game_fn(hook).is_some()
    }

    pub fn uses_pointer(&self) -> bool {
        self.has(Hook::Click) || self.theme.actions.values().any(|action| action.pointer.is_some())
    }

    pub fn draws_itself(&self, kind: KindId) -> bool {
        self.kind_fn(kind, Hook::Draw as usize, 0).is_some()
    }

    #[inline]
    pub(super) fn slot(&self, kind: KindId, field: usize) -> Slot {
        self.slots[usize::from(kind.0)].get(field).copied().unwrap_or(Slot::Missing)
    }
}
