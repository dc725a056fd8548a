//! A world under its rules: runs hooks for the game and its objects, and knows whose script is running.

use super::api::Answer;
use super::board::Board;
use super::bytecode::{Routine, RoutineId, Site};
use super::errors::Stop;
use super::library::convert::seal;
use super::meter::Meter;
use super::output::{Event, Failure, Fault, Output, Point};
use super::plain::Interpreter;
use super::rules::{Hook, Rules};
use crate::engine::content::grid::CellPos;
use crate::engine::content::held::Held;
use crate::engine::content::input::Input;
use crate::engine::content::value::{ActorId, Text, Value};
use crate::engine::limits;
use crate::engine::problem::{At, Problem};
use crate::engine::world::plane::Area;
use crate::engine::world::{Dice, World};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Scripts may change the world.
    Rules,
    /// Scripts may only look, draw and remember.
    Interface,
    /// Constants are being worked out, and there is no world yet.
    Loading,
}

/// What a handle stands for at this moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Game,
    Cell(u8, CellPos),
    Actor(ActorId),
}

/// Where the world keeps an object: in a layer at an index, or at an index among the actors.
#[derive(Clone, Copy)]
pub enum Spot {
    Cell(u8, usize),
    Actor(usize),
    /// The game, a cell beyond the edge, or an actor that has been removed.
    Nowhere,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub subject: Subject,
    /// Where the subject was when the call began.
    pub origin: CellPos,
}

/// What the interface's hooks know and keep. None of it is part of the run.
#[derive(Clone, Debug, Default)]
pub struct Interface {
    pub pointer: Option<Point>,
    /// What the camera shows, if anyone has said.
    pub view: Option<Area>,
    /// `draw_cell` is running.
    pub(super) draws_cells: bool,
    pub editing: bool,
    /// In a network game, the seat of the person at this screen; 0 for one who watches.
    pub seat: Option<u8>,
    /// `language()` gives no particular one.
    pub neutral: bool,
    pub(super) memory: foldhash::HashMap<Text, Value>,
    pub(super) memory_bytes: usize,
}

impl Interface {
    /// Drops all that was remembered.
    pub fn forget(&mut self) {
        self.memory.clear();
        self.memory_bytes = 0;
    }
}

/// A `post` that waits: for whom, the number of the hook's name, and the arguments.
pub(super) type Post = (Subject, usize, super::api::Args);
/// What one is charged, which is its size on 64 bits wherever it runs.
pub(super) const POST_BYTES: usize = 96;
const _: () = assert!(size_of::<usize>() != 8 || size_of::<Post>() == POST_BYTES);

pub struct Machine {
    pub world: World,
    pub rules: Arc<Rules>,
    pub output: Output,
    pub interface: Interface,
    pub level_name: Text,
    /// The rate that the rules go by.
    pub ticks_per_second: f64,
    /// Call every script every tick, in rhai's own interpreter.
    pub plain: bool,
    pub profile: Option<Box<super::profile::Profile>>,
    pub(super) tracer: Option<Box<super::trace::Tracer>>,
    pub(super) lines: Option<Box<super::lines::LineNotes>>,
    /// Calls go through the profiler, the tracer or rhai's interpreter.
    is_watched: bool,
    pub(super) input: Input,
    /// During a tick, what was held in the one before.
    pub(super) held_before: Held,
    pub(super) phase: Phase,
    /// The interface's own dice.
    pub(super) spare_dice: Dice,
    pub(super) board: Board,
    pub(super) frame: Frame,
    pub(super) outer_frames: Vec<Frame>,
    /// Where the frame's subject is kept. Whatever changes either calls `find_own`.
    pub(super) own: Spot,
    /// `own` again, if that is a cell with all eight neighbours on the map, and reading those needs no more than their
    /// bits noted.
    pub(super) inner: Option<(u8, u32)>,
    pub(super) posted: VecDeque<Post>,
    /// The running object changed something, or read what would not wake it, and so cannot sleep.
    pub(super) stays_awake: bool,
    pub(super) reads: super::scan::Reads,
    /// What is left of the steps that this tick's scans can hand to their cells.
    pub(super) scan_steps: i64,
    pub(super) meter: Meter,
    /// Two for each function of each script, compiled when they are first called.
    pub(super) routines: Vec<Option<Rc<Routine>>>,
    /// Those whose frames may still hold something of the world's.
    pub(super) untidy: Vec<Rc<Routine>>,
    /// The variables that closures share.
    pub(super) shared: Vec<Value>,
    /// For each of them, whether a closure has captured it yet.
    pub(super) is_captured: Vec<bool>,
    /// The latest instruction that has no short form.
    pub(super) site: Site,
    pub(super) depth: usize,
    pub(super) module_depth: usize,
    /// Which of its functions rhai has found for each call that was handed to it.
    pub(super) caches: rhai::Caches,
    pub(super) interpreter: Interpreter,
}

const GAME: Frame = Frame { subject: Subject::Game, origin: CellPos { x: 0, y: 0 } };
/// Without short forms, or with a mark on each line, the same work takes more steps.
const TRACING_FACTOR: i64 = 20;

impl Machine {
    pub fn new(rules: Arc<Rules>, world: World) -> Self {
        Self {
            board: Board::new(&world, &rules),
            routines: vec![None; rules.routine_count()],
            ticks_per_second: rules.theme.ticks_per_second,
            world,
            rules,
            output: Output::default(),
            interface: Interface::default(),
            level_name: Text::new(),
            plain: false,
            profile: None,
            tracer: None,
            lines: None,
            is_watched: false,
            input: Input::default(),
            held_before: Held::default(),
            phase: Phase::Interface,
            spare_dice: Dice::new(0),
            frame: GAME,
            outer_frames: Vec::new(),
            own: Spot::Nowhere,
            inner: None,
            posted: VecDeque::new(),
            stays_awake: false,
            reads: Default::default(),
            scan_steps: 0,
            meter: Meter::default(),
            untidy: Vec::new(),
            shared: Vec::new(),
            is_captured: Vec::new(),
            site: Site::default(),
            depth: 0,
            module_depth: 0,
            caches: rhai::Caches::new(),
            interpreter: Interpreter::default(),
        }
    }

    /// Goes on from another world under the same rules. It takes as long as the two differ.
    pub fn load(&mut self, world: World) {
        self.board.follow(&self.world, &world, &self.rules);
        self.world = world;
    }

    /// Call this after changing the level's name or the rate, which sleepers may have read.
    pub fn wake_all(&mut self) {
        self.board.wake_all();
    }

    /// One tick. After a failure the world is half changed, and must be loaded again.
    pub fn tick(&mut self, input: &Input) -> Result<(), Fault> {
        self.output.moves.clear();
        let result =
            match self.world.question().map(|question| input.choice().filter(|&choice| choice < question.answers())) {
                None => self.with_input(input, Self::give_turns),
                Some(Some(choice)) => self.with_input(input, |machine| machine.answer(choice)),
                Some(None) => Ok(()),
            };
        self.world.end_after_questions();
        self.world.tick += 1;
        result
    }

    fn with_input(&mut self, input: &Input, work: impl FnOnce(&mut Self) -> Result<(), Fault>) -> Result<(), Fault> {
        let held = self.world.held.after(input);
        self.held_before = std::mem::replace(&mut self.world.held, held);
        self.input = input.clone();
        self.board.begin_tick();
        let result = work(self);
        self.input = Input::default();
        self.held_before = Held::default();
        result
    }

    fn give_turns(&mut self) -> Result<(), Fault> {
        self.run(Phase::Rules, |machine| match machine.rules.game_fn(Hook::Tick) {
            Some(tick) => machine.within(GAME, |machine| machine.call_tick(tick)),
            None => (0..machine.world.layers.len())
                .try_for_each(|layer| machine.scan(layer as u8))
                .and_then(|()| machine.act_actors(None)),
        })
    }

    /// What the hook asks in its turn comes before the questions that were waiting.
    fn answer(&mut self, choice: usize) -> Result<(), Fault> {
        let mut waiting = std::mem::take(&mut self.world.questions);
        if let Some(name) = &waiting.remove(0).hook {
            let hook = self.rules.answer_fn(name)?;
            let args = &[choice.into()][..self.rules.written(hook).params.len()];
            self.run(Phase::Rules, |machine| machine.call_for(Subject::Game, hook, args))?;
        }
        self.world.questions.extend(waiting);
        if self.world.questions.len() > limits::QUESTIONS {
            return Err(format!("this is over the limit of {} questions that wait", limits::QUESTIONS).into());
        }
        Ok(())
    }

    /// Calls one of the game script's hooks; nothing happens if it has none of that name.
    pub fn hook(&mut self, hook: Hook, args: &[Value]) -> Answer {
        let Some(function) = self.rules.game_fn(hook) else { return Ok(Value::None) };
        let phase =
            if matches!(hook, Hook::Start | Hook::Returned | Hook::Edited) { Phase::Rules } else { Phase::Interface };
        self.run(phase, |machine| machine.call_for(Subject::Game, function, args))
    }

    /// Calls a function of the theme's solver script, which may look at the world but not change it.
    pub fn advice(&mut self, name: &str) -> Answer {
        let name = self.rules.function_names.get_index_of(name);
        let Some(function) = name.and_then(|name| self.rules.function(self.rules.solver, name, 0)) else {
            return Ok(Value::None);
        };
        self.run(Phase::Interface, |machine| machine.call_for(Subject::Game, function, &[]))
    }

    /// Calls `fire(event)` in an actor's script, if it has that.
    pub fn fire(&mut self, actor: ActorId, event: &Value) -> Result<(), Fault> {
        let name = self.rules.function_names.get_index_of("fire");
        let function =
            self.world.actor(actor).zip(name).and_then(|(actor, name)| self.rules.kind_fn(actor.piece.kind, name, 1));
        let Some(function) = function else { return Ok(()) };
        let args = std::slice::from_ref(event);
        self.run(Phase::Rules, |machine| machine.call_for(Subject::Actor(actor), function, args).map(drop))
    }

    /// The cells with the tag that the theme's camera follows.
    pub fn followed_cells(&mut self) -> Vec<(u8, CellPos)> {
        let cells =
            self.rules.theme.follow.map(|tag| self.board.cells_with(tag, &self.world, &self.rules)).unwrap_or_default();
        cells.into_iter().take(16).map(|(index, layer)| (layer, self.world.size.pos(index as usize))).collect()
    }

    /// A failure as a problem in a file: at its line, or else at the game's script or the theme.
    pub fn problem(&self, fault: &Failure) -> Problem {
        let fallback = || self.rules.theme.script.as_ref().map_or(self.rules.theme.node.at.clone(), At::start_of);
        fault.at.clone().unwrap_or_else(fallback).error(&fault.message)
    }

    pub(super) fn run<T>(&mut self, phase: Phase, work: impl Fn(&mut Self) -> Result<T, Fault>) -> Result<T, Fault> {
        let once = |machine: &mut Self| {
            let is_traced = machine.tracer.is_some() || machine.lines.is_some();
            machine.meter.fill(limits::TICK_STEPS * if is_traced { TRACING_FACTOR } else { 1 });
            machine.scan_steps = limits::SCAN_STEPS * 2;
            machine.phase = phase;
            machine.is_watched = machine.profile.is_some() || machine.tracer.is_some() || machine.interpreter.running;
            machine.spare_dice = Dice::new(machine.world.dice.0 ^ machine.world.tick);
            machine.board.actor_indexes.begin_tick(machine.world.actors.len());
            let result = work(machine).and_then(|value| machine.deliver_posts().map(|()| value));
            machine.board.clear_acted();
            machine.posted.clear();
            machine.clear_frames();
            result.and_then(|value| machine.check_state(limits::STATE_BYTES, phase).map(|()| value))
        };
        if self.plain { self.run_plainly(once) } else { once(self) }
    }

    /// What has to be looked at now and then while scripts run.
    #[cold]
    pub(super) fn look(&mut self) -> Result<(), Fault> {
        self.meter.look()?;
        self.check_state(limits::STATE_BYTES * 2, self.phase)
    }

    #[inline(always)]
    pub(super) fn deliver_posts(&mut self) -> Result<(), Fault> {
        if self.posted.is_empty() { Ok(()) } else { self.deliver_each_post() }
    }

    #[inline(never)]
    fn deliver_each_post(&mut self) -> Result<(), Fault> {
        while let Some((subject, name, args)) = self.posted.pop_front() {
            let function = self.piece(subject).ok().and_then(|piece| self.rules.kind_fn(piece.kind, name, args.len()));
            let deliver = |machine: &mut Self| function.map(|function| machine.call_for(subject, function, &args));
            if self.tracer.is_some() { self.trace_post(deliver) } else { deliver(self) }.transpose()?;
        }
        Ok(())
    }

    pub(super) fn frame_for(&self, subject: Subject) -> Frame {
        Frame { subject, origin: self.cell_of(subject).map_or(CellPos::default(), |(_, pos)| pos) }
    }

    #[inline]
    pub(super) fn within<T>(
        &mut self,
        frame: Frame,
        work: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        if self.outer_frames.len() >= limits::HOOK_DEPTH {
            let limit = limits::HOOK_DEPTH;
            return Err(format!("hooks are nested beyond the limit of {limit}; use `post` for chain reactions").into());
        }
        self.outer_frames.push(std::mem::replace(&mut self.frame, frame));
        self.find_own();
        let result = work(self);
        self.frame = self.outer_frames.pop().unwrap_or(GAME);
        self.find_own();
        result
    }

    /// Calls a function for the object in the current frame. Its `result` has not been sealed.
    #[inline(always)]
    pub(super) fn call(&mut self, function: RoutineId, args: &[Value], result: &mut Value) -> Result<(), Fault> {
        if self.is_watched {
            return self.call_watched(function, args, result);
        }
        self.call_compiled(function, args, result)
    }

    /// What `tick` gives back is of no use, so its last expression may be anything.
    #[inline(always)]
    pub(super) fn call_tick(&mut self, function: RoutineId) -> Result<(), Fault> {
        let mut result = std::mem::ManuallyDrop::new(Value::None);
        let outcome = self.call(function, &[], &mut result);
        result.set_none();
        outcome
    }

    #[inline(always)]
    fn call_compiled(&mut self, function: RoutineId, args: &[Value], result: &mut Value) -> Result<(), Fault> {
        let failed = |machine: &Self, stop: Stop| {
            machine.in_function(stop.leaving_script(function.script as usize, &machine.rules), function)
        };
        self.run_hook(function, args, result).map_err(|stop| failed(self, stop))
    }

    #[cold]
    fn call_watched(&mut self, function: RoutineId, args: &[Value], result: &mut Value) -> Result<(), Fault> {
        let mut call = |machine: &mut Self| match machine.interpreter.running {
            true => machine.interpret(function, args).map(|value| *result = value),
            false => machine.call_compiled(function, args, result),
        };
        match (&self.tracer, &self.profile) {
            (Some(_), _) => self.trace_call(function, call),
            (_, Some(_)) => self.profiled(call),
            _ => call(self),
        }
    }

    /// A failure that has no place yet is put at the function's beginning.
    #[cold]
    pub(super) fn in_function(&self, mut fault: Fault, function: RoutineId) -> Fault {
        fault.at =
            fault.at.or_else(|| self.rules.place(function.script as usize, self.rules.written(function).body.at));
        fault
    }

    /// Calls a function with `subject` as `this`. Handles in the arguments and the result keep their meaning.
    pub(super) fn call_for(&mut self, subject: Subject, function: RoutineId, args: &[Value]) -> Answer {
        const HOOK_STEPS: usize = 20;
        self.meter.spend(HOOK_STEPS);
        let (callee, caller) = (self.frame_for(subject), self.frame);
        let args = self.all_rebased(args, Some(callee.origin))?;
        self.within(callee, |machine| {
            let mut result = Value::None;
            machine.call(function, &args, &mut result)?;
            if result.is_none() || machine.rules.written(function).name == "tick" {
                return Ok(Value::None);
            }
            let result = seal(result, &mut machine.meter).map_err(|fault| machine.in_function(fault, function))?;
            machine.rebased(&result, Some(caller.origin))
        })
    }

    pub(super) fn emit(&mut self, event: Event) -> Answer {
        if self.output.events.len() < limits::OUTPUTS {
            self.output.events.push(event);
        }
        Ok(Value::None)
    }
}
