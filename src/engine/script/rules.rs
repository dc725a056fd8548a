//! The rules: a theme with its scripts compiled and checked.

use super::bytecode::RoutineId;
use super::calls::Calls;
use super::syntax::{self, Tree, parse};
use super::{constants, lint};
use crate::engine::content::grid::Piece;
use crate::engine::content::theme::{Kind, KindId, TagId, Theme, Uses};
use crate::engine::content::value::{Text, Value};
use crate::engine::problem::{At, Problems, Source, suggest};
use indexmap::IndexSet;
use rhai::{AST, Position};
use rustc_hash::{FxBuildHasher, FxHashMap};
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
    Returned,
    DrawCell,
    Turn,
}

/// Each hook's name and parameters, in the order of `Hook`.
pub const HOOKS: [(&str, &[&str]); 18] = [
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
    ("returned", &[]),
    ("draw_cell", &[]),
    ("turn", &[]),
];

/// What depends on a script's text alone.
#[derive(Default)]
pub(super) struct Parsed {
    pub ast: AST,
    pub tree: Tree,
}

pub(super) struct Script {
    pub source: Arc<Source>,
    pub parsed: Arc<Parsed>,
    /// The named functions as hooks, by the number of the name and the number of parameters.
    pub functions: FxHashMap<(usize, usize), RoutineId>,
    /// How many functions the scripts before it have.
    first_function: usize,
    /// One for each of the tree's constants.
    pub constants: Vec<OnceLock<Value>>,
}

impl Script {
    pub fn at(&self, position: Position) -> At {
        At::line_column(&self.source, position.line().unwrap_or(1), position.position().unwrap_or(1))
    }
}

/// Where a kind keeps the value that a name stands for.
#[derive(Clone, Copy, Debug)]
pub enum Slot {
    Missing,
    State(StateSlot),
    Tuning(u16),
}

#[derive(Clone, Copy, Debug)]
pub struct StateSlot {
    /// Among the kind's state fields.
    pub index: u16,
    /// Among those that are not `fixed`.
    pub live: Option<u8>,
    pub has_choices: bool,
    /// What a piece of this kind takes once any field has changed.
    pub state_bytes: u16,
}

pub struct Rules {
    pub theme: Arc<Theme>,
    pub(super) scripts: Vec<Script>,
    pub(super) game: Option<usize>,
    pub(super) solver: Option<usize>,
    pub(super) modules: Vec<usize>,
    pub(super) kind_scripts: Vec<Option<usize>>,
    /// For each kind, its `tick` if it has one.
    pub(super) ticks: Vec<Option<RoutineId>>,
    /// Likewise its `draw_cell`.
    pub(super) cell_drawers: Vec<Option<RoutineId>>,
    pub calls: Calls,
    /// For a name and a number of parameters, the modules' functions in the theme's order.
    in_modules: foldhash::HashMap<(usize, usize), Vec<RoutineId>>,
    /// Hooks first, then every function that any script defines.
    pub(super) function_names: IndexSet<Text, FxBuildHasher>,
    pub(super) field_names: IndexSet<Text, FxBuildHasher>,
    slots: Vec<Vec<Slot>>,
    /// The theme's `tags`, one after the other.
    pub(super) carriers: Box<[bool]>,
    /// For each layer, what lies beyond its edge.
    pub(super) outside: Vec<Piece>,
}

/// A kind's slot for each field's name, up to the last that it has.
fn slots_of(kind: &Kind, field_names: &IndexSet<Text, FxBuildHasher>) -> Vec<Slot> {
    let state = kind.state.iter().enumerate().map(|(index, field)| {
        let live = u8::try_from(kind.slot_of[index]).ok().filter(|_| !field.fixed);
        Slot::State(StateSlot {
            index: index as u16,
            live,
            has_choices: !field.choices.is_empty(),
            state_bytes: Piece::state_bytes(kind) as u16,
        })
    });
    let mut slots = Vec::new();
    for (name, slot) in kind.field_names().zip(state.chain((0..kind.tuning.len() as u16).map(Slot::Tuning))) {
        let index = field_names.get_index_of(name).unwrap_or(0);
        slots.resize(slots.len().max(index + 1), Slot::Missing);
        slots[index] = slot;
    }
    slots
}

impl Rules {
    /// The rules are fit for play only if no error was added.
    pub fn compile(theme: Theme, problems: &Problems) -> Arc<Self> {
        Self::compile_after(None, theme, problems)
    }

    /// The same, sharing with an `earlier` version what has not changed: a run keeps every version that it has had, and a
    /// slider makes one for each step.
    pub fn compile_after(earlier: Option<&Self>, mut theme: Theme, problems: &Problems) -> Arc<Self> {
        let mut scripts: Vec<Script> = Vec::new();
        let mut whole = true;
        let mut add = |source: &mut Arc<Source>| {
            let index = scripts.iter().position(|script| script.source.path == source.path).unwrap_or_else(|| {
                let known = earlier.and_then(|earlier| earlier.parsed(source));
                let read = |ast: AST| Arc::new(Parsed { tree: Tree::read(&ast), ast });
                let parsed = known.map(|known| known.parsed.clone());
                let parsed = parsed.or_else(|| problems.take(parse::strictly(source)).map(read));
                whole &= parsed.is_some();
                let parsed = parsed.unwrap_or_default();
                scripts.push(Script {
                    source: known.map_or(&*source, |known| &known.source).clone(),
                    functions: FxHashMap::default(),
                    first_function: scripts
                        .last()
                        .map_or(0, |last| last.first_function + last.parsed.tree.functions.len()),
                    constants: vec![OnceLock::new(); parsed.tree.constants.len()],
                    parsed,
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
        let field_names = theme.kinds.iter().flat_map(|kind| kind.field_names()).map(Text::from).collect();
        let calls = Calls::of(&scripts);
        let draws_cells = scripts.iter().any(|script| script.parsed.tree.function("draw_cell", 0).is_some());
        theme.uses = Uses {
            presses: ["pressed", "released", "held_for"].iter().any(|name| calls.uses(name)),
            held_for: calls.uses("held_for"),
            ask: calls.uses("ask"),
            view: calls.uses("view") || draws_cells,
        };
        let mut rules = Self {
            slots: theme.kinds.iter().map(|kind| slots_of(kind, &field_names)).collect(),
            carriers: theme.tags.values().flatten().copied().collect(),
            outside: theme.layers.iter().map(|layer| Piece::new(layer.outside)).collect(),
            theme: Arc::new(theme),
            scripts,
            game,
            solver,
            modules,
            kind_scripts,
            ticks: Vec::new(),
            cell_drawers: Vec::new(),
            calls,
            in_modules: Default::default(),
            function_names: HOOKS.iter().map(|(name, _)| (*name).into()).collect(),
            field_names,
        };
        rules.number_functions();
        let rules = Arc::new(rules);
        // With a script missing, every call into it would be reported as well.
        if whole {
            constants::work_out(&rules, problems);
            lint::check(&rules, problems);
        }
        rules
    }

    fn number_functions(&mut self) {
        for script in 0..self.scripts.len() {
            let parsed = self.scripts[script].parsed.clone();
            for (index, function) in parsed
                .tree
                .named_functions()
                .filter(|(_, function)| function.this_type.as_ref().is_none_or(|own| own == "object"))
            {
                let key = (self.function_names.insert_full(function.name.clone()).0, function.params.len());
                let routine = self.routine(script, index, true);
                self.scripts[script].functions.insert(key, routine);
            }
        }
        for (key, routine) in self.modules.iter().flat_map(|&script| &self.scripts[script].functions) {
            self.in_modules.entry(*key).or_default().push(*routine);
        }
        self.ticks = self.theme.kind_ids().map(|kind| self.kind_fn(kind, Hook::Tick as usize, 0)).collect();
        // A script may have had a helper of that name before there was such a hook.
        let is_hook = !self.calls.is_called("draw_cell") && !self.calls.is_sent("draw_cell");
        let drawer =
            |kind| self.kind_fn(kind, Hook::DrawCell as usize, 0).filter(|_| is_hook && !self.theme[kind].actor);
        self.cell_drawers = self.theme.kind_ids().map(drawer).collect();
    }

    /// The script with this path and text. One that did not parse has no functions, and is not offered.
    fn parsed(&self, source: &Source) -> Option<&Script> {
        let same = |script: &&Script| script.source.path == source.path && script.source.text == source.text;
        self.scripts.iter().find(same).filter(|script| !script.parsed.tree.functions.is_empty())
    }

    /// The form of a function to call, when its `this` is the running object or when it is not.
    pub(super) fn routine(&self, script: usize, function: usize, for_running_object: bool) -> RoutineId {
        let tree = &self.scripts[script].parsed.tree;
        let own = for_running_object && tree.keeps_this(function) || !tree.functions[function].facts.uses_this;
        let number = (self.scripts[script].first_function + function) * 2 + usize::from(own);
        RoutineId { script: script as u32, function: function as u32, number: number as u32, own }
    }

    pub(super) fn routine_count(&self) -> usize {
        self.scripts.last().map_or(0, |last| last.first_function + last.parsed.tree.functions.len()) * 2
    }

    pub(super) fn written(&self, routine: RoutineId) -> &syntax::Function {
        &self.scripts[routine.script as usize].parsed.tree.functions[routine.function as usize]
    }

    /// The script that `module::` stands for in the script `from`.
    pub(super) fn script_of(&self, module: Option<&str>, from: usize) -> Option<usize> {
        match module.map(|name| (name, self.theme.modules.get_index_of(name))) {
            Some((_, Some(module))) => Some(self.modules[module]),
            None | Some(("global", None)) => Some(from),
            Some(_) => None,
        }
    }

    pub(super) fn place(&self, script: usize, position: Position) -> Option<At> {
        Some(At::line_column(&self.scripts.get(script)?.source, position.line()?, position.position().unwrap_or(1)))
    }

    #[inline]
    pub(super) fn function(&self, script: Option<usize>, name: usize, params: usize) -> Option<RoutineId> {
        self.scripts[script?].functions.get(&(name, params)).copied()
    }

    pub(super) fn module_fns(&self, name: usize, params: usize) -> &[RoutineId] {
        self.in_modules.get(&(name, params)).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub(super) fn kind_fn(&self, kind: KindId, name: usize, params: usize) -> Option<RoutineId> {
        self.function(self.kind_scripts[usize::from(kind.0)], name, params)
    }

    pub(super) fn game_fn(&self, hook: Hook) -> Option<RoutineId> {
        self.function(self.game, hook as usize, HOOKS[hook as usize].1.len())
    }

    /// The game script's function that gets the answer to a question. It need not take the choice.
    pub(super) fn answer_fn(&self, name: &str) -> Result<RoutineId, String> {
        let number = self.function_names.get_index_of(name);
        [1, 0].into_iter().find_map(|params| self.function(self.game, number?, params)).ok_or_else(|| {
            let own = self.game.iter().flat_map(|&game| self.scripts[game].parsed.tree.named_functions());
            let hint = Some(suggest(name, own.map(|(_, function)| &function.name).filter(|own| *own != name)));
            let hint = hint.filter(|hint| hint.contains("did you mean")).unwrap_or("; add it there".into());
            format!("the game script has no `fn {name}(choice)` to take the answer{hint}")
        })
    }

    /// The kinds with the tag that are not actors.
    pub(super) fn cell_kinds(&self, tag: TagId) -> impl Iterator<Item = KindId> {
        let carriers = self.theme.kind_ids().zip(&self.theme.tags[tag.0]);
        carriers.filter(|(kind, carries)| **carries && !self.theme[*kind].actor).map(|(kind, _)| kind)
    }

    /// Where the game script has the hook.
    pub fn place_of(&self, hook: Hook) -> At {
        let found = self.game.map(|game| &self.scripts[game]).and_then(|script| {
            let mut functions = script.parsed.tree.named_functions();
            let (_, function) = functions.find(|(_, function)| function.name.as_str() == HOOKS[hook as usize].0)?;
            Some(script.at(function.body.at))
        });
        found.unwrap_or_default()
    }

    pub fn has(&self, hook: Hook) -> bool {
        self.game_fn(hook).is_some()
    }

    /// False when the game's `tick` leaves out all that would call the `tick` of actors, or of cells.
    pub fn gives_turns(&self, to_actors: bool) -> bool {
        !self.has(Hook::Tick)
            || self.calls.uses("act")
            || self.calls.uses(if to_actors { "act_actors" } else { "scan" })
    }

    pub fn uses_pointer(&self) -> bool {
        self.has(Hook::Click) || self.theme.actions.values().any(|action| action.pointer.is_some())
    }

    pub fn draws_itself(&self, kind: KindId) -> bool {
        match self.theme[kind].actor {
            true => self.kind_fn(kind, Hook::Draw as usize, 0).is_some(),
            false => self.cell_drawers[usize::from(kind.0)].is_some(),
        }
    }

    #[inline]
    pub(super) fn slot(&self, kind: KindId, field: usize) -> Slot {
        self.slots[usize::from(kind.0)].get(field).copied().unwrap_or(Slot::Missing)
    }
}
