//! Does again what a run has just done, to learn which lines that took. The run itself is never touched, so looking
//! changes neither its result nor what it may spend.

use super::Run;
use crate::engine::content::value::Value;
use crate::engine::script::{Hook, Reached, Subject};
use crate::engine::world::{Dice, World};

/// On a larger map, cells that sleep are left asleep, and so show no lines.
const MOST_CELLS_WOKEN: usize = 256 * 256;

/// Keeps its compiled scripts from one use to the next.
#[derive(Default)]
pub struct Shadow(Option<Run>);

impl Shadow {
    fn watch(&mut self, run: &Run, world: World, object: Option<Subject>, work: impl FnOnce(&mut Run)) -> Vec<Reached> {
        let shadow = self.0.get_or_insert_with(|| Run::unstarted(run.setup.clone(), run.seed));
        shadow.install(run.setup.clone(), world);
        if shadow.world().size.area() <= MOST_CELLS_WOKEN {
            shadow.machine.wake_all();
        }
        shadow.machine.interface = run.machine.interface.clone();
        shadow.machine.note_lines(object);
        work(shadow);
        shadow.machine.output.events.clear();
        shadow.machine.lines_reached()
    }

    /// Those of the tick that led to the present one, or of `start`, and of drawing it. `before` saves going back for
    /// the world that the tick began with. `object` is where it was then. A failure leaves the lines up to it.
    pub fn of_last_tick(&mut self, run: &Run, before: Option<World>, object: Option<Subject>) -> Vec<Reached> {
        let tick = run.world().tick;
        let Some(entry) = run.journal.split_at(tick).0.last() else {
            let start = World { dice: Dice::new(run.seed), ..run.setup.start.world.clone() };
            return self.watch(run, start, object, |shadow| {
                drop(shadow.machine.hook(Hook::Start, &[]).map(|_| shadow.screen()))
            });
        };
        let before = before.unwrap_or_else(|| {
            let mut earlier = run.fork().into_run();
            earlier.seek(tick - 1);
            let mut world = earlier.world().clone();
            world.change(earlier.setup.theme(), &earlier.setup.start, run.setup.theme(), &run.setup.start, &[]);
            world
        });
        self.watch(run, before, object, |shadow| {
            if entry.automatic {
                drop(shadow.think());
            }
            drop(shadow.machine.tick(&entry.input).map(|()| shadow.screen()));
        })
    }

    /// Those that one of the interface's hooks would take now.
    pub fn of_hook(&mut self, run: &Run, hook: Hook, args: &[Value], object: Option<Subject>) -> Vec<Reached> {
        self.watch(run, run.world().clone(), object, |shadow| drop(shadow.machine.hook(hook, args)))
    }
}
