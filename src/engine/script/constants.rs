//! Works out the constants at the top of each script, at load and with no world.

use super::library::convert::{check_size, sealed_if_possible, to_rhai};
use super::machine::{Machine, Phase};
use super::output::Fault;
use super::rules::Rules;
use crate::engine::content::value::Value;
use crate::engine::limits;
use crate::engine::problem::{At, Problems};
use crate::engine::world::World;
use std::sync::Arc;

pub fn work_out(rules: &Arc<Rules>, problems: &Problems) {
    let of_script = |script: usize| (0..rules.scripts[script].constants.len()).map(move |constant| (script, constant));
    let mut waiting: Vec<(usize, usize)> = (0..rules.scripts.len()).flat_map(of_script).collect();
    if waiting.is_empty() {
        return;
    }
    let mut machine = Machine::new(rules.clone(), World::empty(&rules.theme));
    machine.phase = Phase::Loading;
    machine.meter.fill(limits::CONSTANT_STEPS);
    // One may need a module's that comes later, so those that fail are tried again while any other succeeds.
    loop {
        let mut failures = Vec::new();
        let tried = waiting.len();
        waiting.retain(|&(script, constant)| {
            let failure = (failures.len() < 20).then(|| machine.work_out(script, constant).err());
            let is_done = matches!(failure, Some(None));
            failures.extend(failure.flatten().map(|fault| (script, constant, fault)));
            !is_done
        });
        if waiting.len() == tried || waiting.is_empty() {
            for (script, constant, fault) in failures {
                let tree = &rules.scripts[script].parsed.tree;
                let own = || rules.place(script, tree.functions[tree.constants[constant].1].body.at);
                let at = fault.at.or_else(own).unwrap_or_else(|| At::start_of(&rules.scripts[script].source));
                problems.error(&at, fault.message);
            }
            return;
        }
    }
}

fn holds_closure(value: &Value) -> bool {
    match value {
        Value::Closure(closure) => closure.function.is_some(),
        Value::Record(table) => table.values().any(holds_closure),
        _ => value.items().iter().any(holds_closure),
    }
}

impl Machine {
    fn work_out(&mut self, script: usize, constant: usize) -> Result<(), Fault> {
        let rules = self.rules.clone();
        let function = rules.routine(script, rules.scripts[script].parsed.tree.constants[constant].1, false);
        let mut value = Value::None;
        self.run_hook(function, &[], &mut value).map_err(|stop| stop.leaving_script(script, &rules))?;
        // `--plain` needs it as rhai's value, so it must not be too large for that.
        drop(to_rhai(&value, &mut self.meter)?);
        if holds_closure(&value) {
            return Err("a constant cannot hold a closure; write a function, and name it with `Fn(\"name\")`".into());
        }
        let value = sealed_if_possible(value);
        check_size(&value, 0)?;
        rules.scripts[script].constants[constant].get_or_init(|| value);
        Ok(())
    }
}
