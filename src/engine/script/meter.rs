//! Counts what scripts do and the memory that they take, in steps, so that a limit is passed on every machine or on none.

use super::output::{Failure, Fault};
use crate::engine::limits;
use std::cell::RefCell;
use std::rc::Rc;

/// Asked now and then while scripts run; true stops them with a failure.
pub type Interrupt = Rc<dyn Fn() -> bool>;

thread_local! {
    static INTERRUPT: RefCell<Option<Interrupt>> = const { RefCell::new(None) };
}

/// Does `work` with an interrupt for every script that it runs, or with none.
pub fn interruptible<T>(interrupt: Option<Interrupt>, work: impl FnOnce() -> T) -> T {
    let outer = INTERRUPT.replace(interrupt);
    let result = work();
    INTERRUPT.set(outer);
    result
}

/// Steps between two looks at the interrupt.
const LOOK_EVERY: i64 = 500_000;

#[derive(Default)]
pub struct Meter {
    pub left: i64,
    /// It is time to `look` when fewer steps than this are left.
    pub floor: i64,
    allowed: i64,
}

impl Meter {
    /// For work whose size has been bounded already.
    pub fn unlimited() -> Self {
        Self { left: i64::MAX / 2, ..Self::default() }
    }

    pub fn fill(&mut self, steps: i64) {
        self.left = steps;
        self.allowed = steps;
        self.floor = (steps - LOOK_EVERY).max(0);
    }

    /// Going below zero is noticed by the next `check`, so what is spent at once must be bounded by other limits.
    #[inline(always)]
    pub fn spend(&mut self, steps: usize) {
        self.left -= steps as i64;
    }

    #[inline(always)]
    pub fn take_memory(&mut self, bytes: usize) {
        self.spend(bytes / limits::BYTES_PER_STEP);
    }

    #[inline(always)]
    pub fn is_due(&self) -> bool {
        self.left < self.floor
    }

    #[inline(always)]
    pub fn check(&mut self) -> Result<(), Fault> {
        if self.is_due() { self.look() } else { Ok(()) }
    }

    #[cold]
    pub fn look(&mut self) -> Result<(), Fault> {
        if self.left < 0 {
            return Err(Failure::over_limit(format!(
                "scripts ran past the limit of {} steps at a time; look for a loop that never ends, or for long lists \
                 and texts that are made again and again",
                self.allowed
            )));
        }
        self.floor = (self.left - LOOK_EVERY).max(0);
        self.heed_interrupt()
    }

    pub fn heed_interrupt(&self) -> Result<(), Fault> {
        let is_asked_to_stop = INTERRUPT.with_borrow(|interrupt| interrupt.as_ref().is_some_and(|ask| ask()));
        if is_asked_to_stop { Err(Failure::interrupted()) } else { Ok(()) }
    }
}
