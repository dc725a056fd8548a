//! What keeps a script from hanging the program: counts of steps, and a watch on time and memory.

use crate::engine::limits;
use crate::engine::platform::{self, Time};
use std::cell::Cell;

struct Budget {
    steps: Cell<u64>,
    /// The count at which the limits are next looked at.
    next_look: Cell<u64>,
    call_ends: Cell<u64>,
    tick_ends: Cell<u64>,
    /// When the running call was first seen to be a long one.
    slow_since: Cell<Option<Time>>,
    bytes: Cell<isize>,
}

thread_local! {
    static BUDGET: Budget = const { Budget {
        steps: Cell::new(0),
        next_look: Cell::new(0),
        call_ends: Cell::new(0),
        tick_ends: Cell::new(0),
        slow_since: Cell::new(None),
        bytes: Cell::new(0),
    } };
}

const LOOK_EVERY: u64 = 256;

pub fn begin_tick(objects: usize) {
    BUDGET.with(|budget| {
        budget.steps.set(0);
        budget.bytes.set(0);
        budget.slow_since.set(None);
        budget.next_look.set(LOOK_EVERY);
        budget.call_ends.set(u64::MAX / 2);
        budget.tick_ends.set(limits::TICK_STEPS + limits::TICK_STEPS_PER_OBJECT * objects as u64);
    });
}

/// Runs a call on a budget of its own; its steps and time do not count against its caller's.
pub fn within_call<R>(run: impl FnOnce() -> R) -> R {
    let (start, ends, since) = BUDGET.with(|budget| {
        let start = budget.steps.get();
        (start, budget.call_ends.replace(start + limits::CALL_STEPS), budget.slow_since.take())
    });
    let began = since.map(|_| platform::now());
    let result = run();
    BUDGET.with(|budget| {
        budget.call_ends.set(ends + (budget.steps.get() - start));
        budget.slow_since.set(since.zip(began).map(|(since, began)| since + platform::time_since(began)));
    });
    result
}

/// Counts work. The error says which limit it passed.
#[inline]
pub fn spend(steps: u64) -> Result<(), String> {
    BUDGET.with(|budget| {
        budget.steps.set(budget.steps.get() + steps);
        if budget.steps.get() < budget.next_look.get() { Ok(()) } else { budget.look() }
    })
}

/// Counts native work against the tick alone.
pub fn spend_natively(steps: u64) -> Result<(), String> {
    BUDGET.with(|budget| budget.call_ends.set(budget.call_ends.get() + steps));
    spend(steps)
}

impl Budget {
    #[cold]
    fn look(&self) -> Result<(), String> {
        const ADVICE: &str = "look for a loop that never ends";
        let steps = self.steps.get();
        let since = self.slow_since.get().unwrap_or_else(platform::now);
        if steps > self.call_ends.get() {
            return Err(format!(
                "this script ran past the limit of {} steps in one call; {ADVICE}",
                limits::CALL_STEPS
            ));
        }
        if steps > self.tick_ends.get() {
            return Err(format!("scripts ran past the limit of {} steps in one tick; {ADVICE}", self.tick_ends.get()));
        }
        if self.bytes.get() > limits::SCRIPT_MEMORY_BYTES {
            return Err(format!("this script went over the memory limit of {} MB", limits::SCRIPT_MEMORY_BYTES >> 20));
        }
        if platform::time_since(since).as_secs_f64() > limits::CALL_SECONDS {
            return Err(format!(
                "this script ran past the time limit of {} s in one call; {ADVICE}",
                limits::CALL_SECONDS
            ));
        }
        self.slow_since.set(Some(since));
        self.next_look.set(steps + LOOK_EVERY);
        Ok(())
    }
}

/// The host's allocator reports here what this thread takes and gives back. It allocates nothing.
#[inline]
pub fn count_memory(bytes: isize) {
    BUDGET.with(|budget| {
        budget.bytes.set(budget.bytes.get().wrapping_add(bytes));
        if budget.bytes.get() > limits::SCRIPT_MEMORY_BYTES {
            budget.next_look.set(0);
        }
    });
}
