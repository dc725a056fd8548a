//! A world under its rules: runs hooks for the game and its objects, and knows whose script is running.

use super::api::Answer;
use super::board::Board;
use super::budget;
use super::call::{Session, Tape};
use super::memo::Tree;
use super::output::{Event, Failure, Fault, Output, Point};
use super::rules::{FnId, Hook, Rules};
use crate::engine::content::grid::CellPos;
use crate::engine::content::input::Input;
use crate::engine::content::theme::{KindId, TagId};
use crate::engine::content::value::{ActorId, Text, Value};
use crate::engine::limits;
use crate::engine::problem::{At, Problem};
use crate::engine::world::{Dice, World};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Scripts may change the world.
    Rules,
    /// Scripts may only look, draw and remember.
    Interface,
}

/// What a handle stands for at this moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Game,
    Cell(u8, CellPos),
    Actor(ActorId),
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
    pub editing: bool,
    pub memory: FxHashMap<Text, Value>,
}

pub struct Machine {
    pub world: World,
    pub rules: Arc<Rules>,
    pub output: Output,
    pub interface: Interface,
    pub level_name: Text,
    pub ticks_per_second: f64,
    /// Call every script every tick, with no short cuts.
    pub plain: bool,
    pub profile: Option<Box<super::profile::Profile>>,
    pub(super) tracer: Option<Box<super::trace::Tracer>>,
    pub(super) input: Input,
    pub(super) phase: Phase,
    /// The interface's own dice.
    pub(super) spare_dice: Dice,
    pub(super) board: Board,
    pub(super) frame: Frame,
    pub(super) outer_frames: Vec<Frame>,
    pub(super) posted: VecDeque<(Subject, usize, Value)>,
    /// The running object changed something, or read what would not wake it, and so cannot sleep.
    pub(super) stays_awake: bool,
    pub(super) cells_read: u16,
    pub(super) vars_read: u64,
    pub(super) sleeper: CellPos,
    /// The last answer was one of too many to be worth a branch in the memo.
    pub(super) too_varied: bool,
    pub(super) tape: Tape,
    pub(super) memo_nodes: usize,
    tick_trees: Rc<[Tree]>,
    trees: FxHashMap<(Option<KindId>, FnId), Rc<Tree>>,
    #[allow(clippy::vec_box)] // A session is large, and moves in and out on every call.
    pub(super) sessions: Vec<Vec<Box<Session>>>,
    pub(super) script: usize,
    pub(super) depth: usize,
    pub(super) failure: Option<Fault>,
    pub(super) stepping: bool,
    pub(super) last_step: Option<(usize, rhai::Position)>,
}

const GAME: Frame = Frame { subject: Subject::Game, origin: CellPos { x: 0, y: 0 } };

impl Machine {
    pub fn new(rules: Arc<Rules>, world: World) -> Self {
        Self {
            board: Board::new(&world, &rules),
            tick_trees: rules.ticks.iter().map(|_| Tree::default()).collect(),
            sessions: rules.scripts.iter().map(|_| Vec::new()).collect(),
            ticks_per_second: rules.theme.ticks_per_second,
            world,
            rules,
            output: Output::default(),
            interface: Interface::default(),
            level_name: Text::new(),
            plain: false,
            profile: None,
            tracer: None,
            input: Input::default(),
            phase: Phase::Interface,
            spare_dice: Dice::new(0),
            frame: GAME,
            outer_frames: Vec::new(),
            posted: VecDeque::new(),
            stays_awake: false,
            cells_read: 0,
            vars_read: 0,
            sleeper: CellPos::default(),
            too_varied: false,
            tape: Tape::default(),
            memo_nodes: 0,
            trees: FxHashMap::default(),
            script: 0,
            depth: 0,
            failure: None,
            stepping: false,
            last_step: None,
        }
    }

    /// Goes on from another world under the same rules, keeping the memo.
    pub fn load(&mut self, world: World) {
        self.board = Board::new(&world, &self.rules);
        self.world = world;
    }

    /// One tick. After a failure the world is half changed, and must be loaded again.
    pub fn tick(&mut self, input: &Input) -> Result<(), Fault> {
        self.input = input.clone();
        self.output.moves.clear();
        let result = self.run(Phase::Rules, |machine| match machine.rules.game_fn(Hook::Tick) {
            Some(tick) => machine.call_for(Subject::Game, tick, &Value::None).map(drop),
            None => (0..machine.world.layers.len())
                .try_for_each(|layer| machine.scan(layer as u8))
                .and_then(|()| machine.act_actors(None)),
        });
        self.input = Input::default();
        self.world.tick += 1;
        result
    }

    /// Calls one of the game script's hooks; nothing happens if it has none of that name.
    pub fn hook(&mut self, hook: Hook, args: &[Value]) -> Answer {
        let Some(function) = self.rules.game_fn(hook) else { return Ok(Value::None) };
        let phase = if matches!(hook, Hook::Start | Hook::Edited) { Phase::Rules } else { Phase::Interface };
        self.run(phase, |machine| machine.call_for(Subject::Game, function, &arguments(args.iter().cloned())))
    }

    /// Calls a function of the theme's solver script, which may look at the world but not change it.
    pub fn advice(&mut self, name: &str) -> Answer {
        let name = self.rules.function_names.get_index_of(name);
        let Some(function) = name.and_then(|name| self.rules.function(self.rules.solver, name, 0)) else {
            return Ok(Value::None);
        };
        self.run(Phase::Interface, |machine| machine.call_for(Subject::Game, function, &Value::None))
    }

    /// Calls `fire(event)` in an actor's script, if it has that.
    pub fn fire(&mut self, actor: ActorId, event: &Value) -> Result<(), Fault> {
        let name = self.rules.function_names.get_index_of("fire");
        let function =
            self.world.actor(actor).zip(name).and_then(|(actor, name)| self.rules.kind_fn(actor.piece.kind, name, 1));
        let Some(function) = function else { return Ok(()) };
        self.run(Phase::Rules, |machine| {
            machine.call_for(Subject::Actor(actor), function, &Value::list([event.clone()])).map(drop)
        })
    }

    /// The cells with the tag that the theme's camera follows.
    pub fn followed_cells(&mut self) -> Vec<(u8, CellPos)> {
        let cells =
            self.rules.theme.follow.map(|tag| self.board.cells_with(tag, &self.world, &self.rules)).unwrap_or_default();
        cells.into_iter().take(16).map(|(layer, index)| (layer, self.world.size.pos(index as usize))).collect()
    }

    /// Has every actor that draws itself do so.
    pub fn draw_actors(&mut self) -> Result<(), Fault> {
        self.run(Phase::Interface, |machine| {
            for index in 0..machine.world.actors.len() {
                let actor = &machine.world.actors[index];
                if let Some(draw) = machine.rules.kind_fn(actor.piece.kind, Hook::Draw as usize, 0) {
                    machine.call_for(Subject::Actor(actor.id), draw, &Value::None)?;
                }
            }
            Ok(())
        })
    }

    fn run<T>(&mut self, phase: Phase, work: impl FnOnce(&mut Self) -> Result<T, Fault>) -> Result<T, Fault> {
        budget::begin_tick(self.world.size.area() * self.world.layers.len() + self.world.actors.len());
        self.phase = phase;
        self.spare_dice = Dice::new(self.world.dice.0 ^ self.world.tick);
        let result = work(self).and_then(|value| self.deliver_posts().map(|()| value));
        self.board.clear_acted();
        self.posted.clear();
        result
    }

    /// Finds the line of a failure by doing the same `work` again, slowly, from the world as it was before.
    pub fn locate<T>(&mut self, fault: Fault, work: impl FnOnce(&mut Self) -> Result<T, Fault>) -> Problem {
        let (world, plain, output) = (self.world.clone(), self.plain, std::mem::take(&mut self.output));
        (self.plain, self.stepping) = (true, true);
        let located = work(self).err().filter(|again| again.at.is_some()).unwrap_or(fault);
        (self.plain, self.stepping, self.last_step, self.output) = (plain, false, None, output);
        self.load(world);
        let fallback = || self.rules.theme.script.as_ref().map_or(self.rules.theme.node.at.clone(), At::start_of);
        located.at.clone().unwrap_or_else(fallback).error(located.message)
    }

    /// Lets every awake cell of a layer that has not acted yet do so, in reading order.
    pub(super) fn scan(&mut self, layer: u8) -> Result<(), Fault> {
        self.within(self.frame, |machine| machine.scan_cells(layer))
    }

    /// Each cell in turn takes over the current frame.
    fn scan_cells(&mut self, layer: u8) -> Result<(), Fault> {
        let words = self.board.layers[usize::from(layer)].awake.words.len();
        let (trees, mut acts) = (self.tick_trees.clone(), 0);
        self.deliver_posts()?;
        if self.plain {
            self.board.layers[usize::from(layer)].awake.words.fill(u64::MAX);
        }
        let mut word = 0;
        while let Some(skipped) =
            self.board.layers[usize::from(layer)].awake.words[word..].iter().position(|&bits| bits != 0)
        {
            word += skipped;
            let mut ahead = u64::MAX;
            loop {
                let flags = &mut self.board.layers[usize::from(layer)];
                flags.awake.words[word] &= flags.ticking.words[word];
                let due = flags.awake.words[word] & !flags.acted.words[word] & ahead;
                if due == 0 {
                    break;
                }
                ahead = !1 << due.trailing_zeros();
                let index = word * 64 + due.trailing_zeros() as usize;
                self.tick_cell(layer, index, &trees)?;
                acts += 1;
            }
            word += 1;
        }
        self.stays_awake = true;
        Ok(budget::spend_natively(acts * 4 + words as u64 / 8)?)
    }

    #[inline]
    fn tick_cell(&mut self, layer: u8, index: usize, trees: &[Tree]) -> Result<(), Fault> {
        let kind = usize::from(self.world.layers[usize::from(layer)].at(index).kind.0);
        let Some(tick) = self.rules.ticks[kind] else { return Ok(()) };
        let origin = self.world.size.pos(index);
        (self.stays_awake, self.cells_read, self.vars_read, self.sleeper) = (false, 0, 0, origin);
        self.frame = Frame { subject: Subject::Cell(layer, origin), origin };
        self.call(tick, &trees[kind], &Value::None)?;
        if !self.stays_awake {
            self.board.put_to_sleep(layer, index, self.cells_read, self.vars_read);
        }
        if self.posted.is_empty() { Ok(()) } else { self.deliver_posts() }
    }

    pub(super) fn act_actors(&mut self, tag: Option<TagId>) -> Result<(), Fault> {
        let chosen = self
            .world
            .actors
            .iter()
            .filter(|actor| tag.is_none_or(|tag| self.rules.theme.has_tag(actor.piece.kind, tag)));
        let ids: Vec<ActorId> = chosen.map(|actor| actor.id).collect();
        budget::spend_natively(ids.len() as u64)?;
        ids.into_iter().try_for_each(|id| self.act(Subject::Actor(id)).map(drop))
    }

    /// Calls an object's `tick`. False when it has none.
    pub(super) fn act(&mut self, subject: Subject) -> Result<bool, Fault> {
        let Ok(kind) = self.piece(subject).map(|piece| usize::from(piece.kind.0)) else { return Ok(false) };
        let Some(tick) = self.rules.ticks[kind] else { return Ok(false) };
        let trees = self.tick_trees.clone();
        self.within(self.frame_for(subject), |machine| machine.call(tick, &trees[kind], &Value::None))?;
        self.stays_awake = true;
        self.deliver_posts().map(|()| true)
    }

    #[inline]
    fn deliver_posts(&mut self) -> Result<(), Fault> {
        while let Some((subject, name, args)) = self.posted.pop_front() {
            // Posts that never end are the fault of the script that posted last, not of the one that began the scan.
            let poster = || self.last_step.and_then(|(script, position)| self.place(script, position));
            budget::spend_natively(20).map_err(|message| Box::new(Failure { message, at: poster() }))?;
            let function =
                self.piece(subject).ok().and_then(|piece| self.rules.kind_fn(piece.kind, name, args.items().len()));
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
        if self.outer_frames.len() >= limits::CALL_DEPTH {
            return Err(format!(
                "hooks are nested beyond the limit of {}; use `post` for chain reactions",
                limits::CALL_DEPTH
            )
            .into());
        }
        self.outer_frames.push(std::mem::replace(&mut self.frame, frame));
        let result = work(self);
        self.frame = self.outer_frames.pop().unwrap_or(GAME);
        result
    }

    pub(super) fn tree(&mut self, kind: Option<KindId>, function: FnId) -> Rc<Tree> {
        self.trees.entry((kind, function)).or_default().clone()
    }

    /// Calls a function with `subject` as `this`. Handles in the arguments and the result keep their meaning.
    pub(super) fn call_for(&mut self, subject: Subject, function: FnId, args: &Value) -> Answer {
        budget::spend_natively(4)?;
        let tree = self.tree(self.piece(subject).ok().map(|piece| piece.kind), function);
        let (callee, caller) = (self.frame_for(subject), self.frame);
        let args = self.rebased(args, Some(callee.origin))?;
        self.within(callee, |machine| {
            machine.call(function, &tree, &args).and_then(|value| machine.rebased(&value, Some(caller.origin)))
        })
    }

    pub(super) fn emit(&mut self, event: Event) -> Answer {
        if self.output.events.len() < limits::OUTPUTS {
            self.output.events.push(event);
        }
        Ok(Value::None)
    }
}

/// A call's arguments as one value, which is how the memo looks them up.
pub(super) fn arguments(args: impl ExactSizeIterator<Item = Value>) -> Value {
    if args.len() == 0 { Value::None } else { Value::list(args) }
}
