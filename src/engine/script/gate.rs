//! The one gate: every read, roll and effect of a script passes through here, or through `vm::world`, which mirrors it.

use super::api::{Answer, Class, Function, Param};
use super::library::convert::seal;
use super::machine::{Machine, Phase};
use super::output::Fault;
use crate::engine::content::value::Value;

/// What a call of one of the engine's functions takes, besides what that function counts itself.
const GATE_STEPS: usize = 10;
/// What looking up a name takes that was not written out.
const NAME_STEPS: usize = 10;

impl Machine {
    /// An argument as the engine's functions get it.
    #[inline]
    pub(super) fn resolve(&mut self, param: Param, value: Value) -> Result<Value, Fault> {
        let value = seal(value, &mut self.meter)?;
        if let Value::Text(text) = &value {
            let searched = if param == Param::Sound { self.rules.theme.kinds.len() } else { 0 };
            self.meter.spend(NAME_STEPS + searched + text.len() / 16);
        }
        Ok(param.resolve(&self.rules, value)?)
    }

    #[inline(always)]
    pub(super) fn gate(&mut self, function: &'static Function, args: &[Value]) -> Answer {
        if self.tracer.is_some() {
            return self.traced_gate(function, args);
        }
        self.pass_gate(function, args)
    }

    #[inline(always)]
    pub(super) fn pass_gate(&mut self, function: &Function, args: &[Value]) -> Answer {
        match (function.class, self.phase) {
            (Class::Effect, Phase::Rules) | (Class::NotesReads, Phase::Rules | Phase::Interface) => {}
            (Class::KeepsAwake, Phase::Rules | Phase::Interface) | (Class::Interface, Phase::Interface) => {
                self.stays_awake = true
            }
            _ => return Err(self.refusal(function)),
        }
        self.meter.spend(GATE_STEPS + args.iter().map(|arg| argument_steps(function, arg)).sum::<usize>());
        self.meter.check()?;
        let answer = (function.run)(self, args)?;
        if !function.hands_on {
            self.meter.take_memory(if matches!(answer, Value::List(_)) { answer.summary().bytes as usize } else { 0 });
        }
        Ok(answer)
    }

    #[cold]
    fn refusal(&self, function: &Function) -> Fault {
        match self.phase {
            Phase::Loading => {
                "a constant is worked out at load, so it cannot ask about the game; use a function".into()
            }
            Phase::Interface => {
                "this would change the run, which only the rules may do: `start`, `tick`, `edited` and their like, and what they call".into()
            }
            Phase::Rules => {
                let name = function.name;
                format!("`{name}` belongs to the interface, so the rules cannot use it; see the script reference")
                    .into()
            }
        }
    }
}

/// What it takes to copy a text, and to compare a list or a map, or else to go through it or write it out.
#[inline]
fn argument_steps(function: &Function, arg: &Value) -> usize {
    match arg {
        _ if arg.is_plain() => 0,
        _ if function.hands_on => arg.summary().bytes as usize / 32,
        Value::Text(text) => text.len() / 2,
        _ => arg.summary().bytes as usize * 2,
    }
}
