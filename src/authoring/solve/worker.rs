//! One thread of the search: plays each move from the positions that it is given.

use super::frontier::{Ending, Position, Search, Step};
use crate::engine::content::grid::CellPos;
use crate::engine::content::input::Input;
use crate::engine::content::stable_hash::StableHash;
use crate::engine::problem::{Problem, Problems};
use crate::engine::run::{Run, Setup};
use crate::engine::script::{self, Rules};
use crate::engine::world::{Dice, Outcome, World};
use std::rc::Rc;
use std::sync::Arc;

const BATCH: usize = 8;
/// How long the quick pass waits for a level that begins with a delay, in which only its timers move.
const START_DELAY_TICKS: u16 = 2000;

struct Worker<'a> {
    search: &'a Search,
    run: Run,
    found: Vec<Position>,
    rolled: bool,
}

pub fn work(search: &Arc<Search>, setup: &Setup) {
    let asked = search.clone();
    script::interruptible(Some(Rc::new(move || asked.interruption().is_some())), || take_batches(search, setup));
}

fn take_batches(search: &Search, setup: &Setup) {
    // With rules of its own, a thread does not wait on another's reference counts.
    let rules = Rules::compile(setup.theme().clone(), &Problems::default());
    let run = Run::unstarted(Setup { rules, ..setup.clone() }, 1);
    let mut worker = Worker { search, run, found: Vec::new(), rolled: false };
    loop {
        let batch = search.take(BATCH);
        if batch.is_empty() {
            return;
        }
        let ending = batch.iter().try_for_each(|(number, position)| worker.expand(*number, position)).err();
        // A script that was interrupted has failed, which is no fault of its own.
        let ending = ending.map(|ending| match *ending {
            Ending::Failed(problem) => search.interruption().unwrap_or(Ending::Failed(problem)),
            other => other,
        });
        search.give(std::mem::take(&mut worker.found), worker.rolled, ending);
    }
}

fn failed(problem: Problem) -> Box<Ending> {
    Box::new(Ending::Failed(problem))
}

impl Worker<'_> {
    fn key(&self, world: &World) -> u64 {
        self.search.plan.key(world, self.run.setup.theme())
    }

    fn expand(&mut self, number: u32, from: &Position) -> Result<(), Box<Ending>> {
        let plan = &self.search.plan;
        if from.world.outcome != Outcome::Playing {
            return Ok(());
        }
        let ticks = if from.world.question().is_some() { 1 } else { plan.decision_ticks };
        for index in plan.inputs_in(&from.world) {
            self.run.machine.load(from.world.clone());
            let (input, mut step) = (plan.input(index), Step { from: Some(number), input: Some(index), ticks: 0 });
            while step.ticks < ticks
                && !self.run.is_over()
                && (step.ticks == 0 || self.run.world().question().is_none())
            {
                self.tick(&input, &mut step)?;
            }
            self.consider(from, step)?;
        }
        if from.step.from.is_none() && from.world.question().is_none() {
            self.rolled |= from.world.dice != Dice::new(self.search.seed);
            self.run.machine.load(from.world.clone());
            let mut step = Step { from: Some(number), input: None, ticks: 0 };
            let first = self.key(&from.world);
            while step.ticks < START_DELAY_TICKS
                && !self.run.is_over()
                && self.key(self.run.world()) == first
                && !plan.thorough
            {
                self.tick(&Input::default(), &mut step)?;
            }
            self.consider(from, step)?;
        }
        Ok(())
    }

    fn tick(&mut self, input: &Input, step: &mut Step) -> Result<(), Box<Ending>> {
        self.search.interruption().map_or(Ok(()), |ending| Err(Box::new(ending)))?;
        self.run.machine.output.events.clear();
        let thought = if input.is_empty() { self.run.think().map_err(failed)? } else { None };
        step.ticks += 1;
        let Err(fault) = self.run.machine.tick(thought.as_ref().unwrap_or(input)) else { return Ok(()) };
        let inputs = self.search.inputs(*step);
        let mut problem = self.run.machine.problem(&fault);
        problem.message += &format!(" (after the input `{}`)", crate::engine::content::input::words(&inputs).join(" "));
        Err(failed(problem))
    }

    /// Keeps the present position, unless it is lost, known or hopeless.
    fn consider(&mut self, from: &Position, step: Step) -> Result<(), Box<Ending>> {
        let world = self.run.world();
        let solver = &self.run.setup.theme().solver;
        self.rolled |= world.dice != from.world.dice;
        match world.outcome {
            Outcome::Won => return Err(Box::new(Ending::Won(self.search.inputs(step)))),
            Outcome::Playing if self.search.is_new(self.key(world)) => {}
            _ => return Ok(()),
        }
        let stands =
            !solver.rejudge.is_empty() && solver.rejudge.iter().all(|&var| world.vars[var] == from.world.vars[var]);
        let Some(progress) = from.progress.filter(|_| stands).map_or_else(|| self.judge(), |known| Ok(Some(known)))?
        else {
            return Ok(());
        };
        let place = self.place();
        let world = self.run.world().clone();
        let bytes = world.bytes_beyond(&from.world);
        self.found.push(Position { world, step, progress: Some(progress), place, bytes });
        Ok(())
    }

    /// The theme's measure of progress, or `None` for a hopeless position.
    fn judge(&mut self) -> Result<Option<i64>, Box<Ending>> {
        let mut ask = |name: &str| self.run.ask(|machine| machine.advice(name)).map_err(failed);
        if self.search.plan.prunes && ask("hopeless")?.is_on() {
            return Ok(None);
        }
        let measured = ask("progress")?.as_number().map(|progress| progress.round() as i64);
        Ok(Some(measured.unwrap_or_else(|| crate::play::progress::score(self.run.world(), self.run.setup.theme()))))
    }

    fn place(&mut self) -> u64 {
        let cells = self.run.machine.followed_cells().into_iter().map(|(_, pos)| pos);
        let theme = self.run.setup.theme();
        let actors = self.run.world().followed_actors(theme);
        let places = cells.chain(actors.map(|actor| actor.cell()));
        let grid = self.run.world().layers.first();
        let kind_at = |pos: CellPos| grid.and_then(|grid| grid.get(pos)).map_or(0, |piece| piece.kind.0.into());
        let around = |hash: StableHash, pos: CellPos| {
            let cells = (0..9).map(|index| kind_at(pos.offset(index % 3 - 1, index / 3 - 1)));
            cells.fold(hash.number(pos.x as u64).number(pos.y as u64), StableHash::number)
        };
        places.fold(StableHash::default(), around).finish()
    }
}
