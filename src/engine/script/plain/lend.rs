//! Lends the machine to the functions that rhai calls, which can capture nothing that is borrowed.

use crate::engine::script::machine::Machine;
use std::cell::Cell;
use std::ptr;

thread_local! {
    static LENT: Cell<*mut Machine> = const { Cell::new(ptr::null_mut()) };
}

struct Restore(*mut Machine);

impl Drop for Restore {
    fn drop(&mut self) {
        LENT.set(self.0);
    }
}

/// Makes `machine` reachable through `borrow` while `run` runs.
pub fn lend<R>(machine: &mut Machine, run: impl FnOnce() -> R) -> R {
    let _restore = Restore(LENT.replace(machine));
    run()
}

/// `None` when no machine is lent, or it is borrowed already.
#[inline]
pub fn borrow<R>(run: impl FnOnce(&mut Machine) -> R) -> Option<R> {
    let restore = Restore(LENT.replace(ptr::null_mut()));
    // SAFETY: a pointer here comes from a `&mut Machine` that `lend` holds, unused, until it has taken the
    // pointer back. It stays out of `LENT` while `run` has the reference, so that reference is the only one.
    unsafe { restore.0.as_mut() }.map(run)
}
