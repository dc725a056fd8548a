//! The short forms of chains: reading along one without copying what lies on the way, and writing at its end.

use super::Registers;
use crate::engine::content::value::Value;
use crate::engine::limits;
use crate::engine::script::bytecode::{Chain, Code, Link, Reg, Step};
use crate::engine::script::library::exact_index;
use crate::engine::script::machine::Machine;

#[inline(always)]
pub(super) fn item_of<'a>(container: &'a Value, index: &Value) -> Option<&'a Value> {
    match (container, index) {
        (Value::List(list), Value::Int(index)) => list.get(exact_index(list.len(), *index)?),
        (Value::Record(table), Value::Text(key)) if key.is_short() => Some(table.find(key).unwrap_or(&Value::None)),
        _ => None,
    }
}

/// One of the library's simple functions, as a method or a property.
#[inline(always)]
fn simple(code: &Code, step: &Step, of: &Value, frame: &[Value]) -> Option<Value> {
    match (step, of) {
        (Step::Method(method), Value::Record(table)) if table.find(&method.name).is_some() => None,
        (Step::Method(method), _) => {
            method.native?.simple?(of, method.args.first().map_or(of, |arg| &frame[code.slot(*arg)]))
        }
        (_, Value::Record(_)) | (Step::Index(_), _) => None,
        (Step::Property(property), _) => property.native?.simple?(of, of),
    }
}

impl Machine {
    /// Puts what the chain reads in `result`.
    #[inline(never)]
    pub(super) fn peek(&self, code: &Code, chain: &Chain, frame: &[Value], result: &mut Value) -> Option<()> {
        let (mut at, mut links) = (&frame[code.slot(chain.root)], chain.links.iter());
        while let Some(Link { step, .. }) = links.next() {
            at = match (step, at) {
                (Step::Index(index), _) => item_of(at, &frame[code.slot(*index)])?,
                (Step::Property(property), Value::Record(table)) => table.find(&property.name).unwrap_or(&Value::None),
                (Step::Property(property), Value::Object(handle)) if let Some(field) = property.field => {
                    self.field(*handle, field)?
                }
                (Step::Property(property), Value::Opaque(_)) => self.global_property(at, property)?,
                _ => {
                    result.set(match (step, at) {
                        (Step::Property(property), Value::Object(handle)) => {
                            self.built_in(*handle, property.built_in?)?
                        }
                        _ => simple(code, step, at, frame)?,
                    });
                    for link in links {
                        result.set(simple(code, &link.step, result, frame)?);
                    }
                    return Some(());
                }
            };
        }
        result.set_to(at);
        Some(())
    }

    /// Assigns or pushes at the end of a chain, if nothing on the way has to be copied.
    #[inline(never)]
    pub(super) fn poke(&mut self, regs: &mut Registers, chain: &Chain) -> Option<()> {
        if let (&Value::Object(handle), [Link { step: Step::Property(property), .. }]) =
            (&regs[chain.root], &chain.links[..])
        {
            let assigned = chain.assigned?;
            return match property.field {
                Some(field) => self.set_field_quickly(handle, field, assigned.operator, &regs[assigned.value]),
                None => {
                    self.meter.spend(self.moving_steps());
                    self.set_position_quickly(handle, property.built_in?, assigned.operator, &regs[assigned.value])
                }
            };
        }
        // The root has a register of its own, so the frame is split around it.
        let root = regs.code.slot(chain.root);
        let (before, rest) = regs.values.split_at_mut(root);
        let (root, after) = rest.split_first_mut()?;
        poke_into(root, chain, &mut Around { code: regs.code, before, after })?;
        regs[chain.to].set_none();
        Some(())
    }
}

/// The registers before and after one that is in use.
struct Around<'a> {
    code: &'a Code,
    before: &'a mut [Value],
    after: &'a mut [Value],
}

impl Around<'_> {
    #[inline(always)]
    fn get(&mut self, reg: Reg) -> Option<&mut Value> {
        match self.code.slot(reg).checked_sub(self.before.len() + 1) {
            Some(beyond) => self.after.get_mut(beyond),
            None => self.before.get_mut(self.code.slot(reg)),
        }
    }

    #[inline(always)]
    fn pass(&mut self, reg: Reg, to: &mut Value) -> Option<()> {
        self.get(reg).map(|value| if reg.spent { to.take_from(value) } else { to.set_to(value) })
    }
}

#[inline(always)]
fn poke_into(mut at: &mut Value, chain: &Chain, regs: &mut Around) -> Option<()> {
    for link in &chain.links {
        at = match at {
            Value::List(list) => {
                let items = list.if_unshared()?;
                match &link.step {
                    Step::Index(index) => {
                        let index = exact_index(items.len(), regs.get(*index)?.as_int()?)?;
                        &mut items[index]
                    }
                    Step::Method(push) if items.len() < limits::LIST_ITEMS => {
                        items.push(Value::None);
                        return regs.pass(push.args[0], items.last_mut()?);
                    }
                    _ => return None,
                }
            }
            Value::Record(table) => match &link.step {
                Step::Index(key) if let Value::Text(key) = regs.get(*key)? => {
                    table.if_unshared()?.find_mut(key.is_short().then_some(key)?)?
                }
                Step::Property(property) => table.if_unshared()?.find_mut(&property.name)?,
                _ => return None,
            },
            _ => return None,
        };
    }
    let assigned = chain.assigned?;
    match assigned.operator {
        Some(operator) => operator.quickly(at, regs.get(assigned.value)?).map(|value| at.set_scalar(value)),
        None => regs.pass(assigned.value, at),
    }
}
