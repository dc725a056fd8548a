//! Goes along a chain of indices, properties and methods, changing values in place just where rhai would.

use super::Registers;
use super::calls::Called;
use crate::engine::content::value::{List, Table, Text, Value};
use crate::engine::script::api::{self, Function};
use crate::engine::script::bytecode::{Assigned, Chain, Link, Property, Site, Step};
use crate::engine::script::errors::{Outcome, Stop};
use crate::engine::script::library::convert::seal;
use crate::engine::script::library::engine::{self, Settings, Vars, mismatch};
use crate::engine::script::library::exact_index;
use crate::engine::script::machine::Machine;
use rhai::{EvalAltResult, Position};
use std::mem::take;

/// The rest of a chain.
#[derive(Clone, Copy)]
struct Rest<'a> {
    links: &'a [Link],
    assigned: Option<Assigned>,
    /// The value that it starts from belongs to a constant.
    constant: bool,
    /// Where the whole chain, or its assignment, was written.
    site: Site,
}

impl Rest<'_> {
    /// Whether it does no more than hand back the value that it starts from.
    fn is_empty(&self) -> bool {
        self.links.is_empty() && self.assigned.is_none()
    }
}

/// Whether nothing has changed `after`, a copy of `before`. Changing a copy of a list or map makes it another.
fn is_untouched(before: &Value, after: &Value) -> bool {
    match (before, after) {
        (Value::List(before), Value::List(after)) => before.is(after),
        (Value::Record(before), Value::Record(after)) => before.is(after),
        (Value::Closure(before), Value::Closure(after)) => triomphe::Arc::ptr_eq(before, after),
        _ => before == after,
    }
}

/// A property that the engine answers: how to read and to write it, its number, and whether it belongs to an object.
struct Gated {
    get: &'static Function,
    set: Option<&'static Function>,
    number: usize,
}

impl Property {
    fn gated(&self, of: &Value) -> Option<Gated> {
        let (get, set, number) = match of {
            Value::Object(_) if self.field.is_some() => (&api::GET_FIELD, Some(&api::SET_FIELD), self.field),
            Value::Object(_) => (&api::GET_BUILT_IN, Some(&api::SET_BUILT_IN), self.built_in),
            _ if engine::is::<Vars>(of) => (&api::GET_VAR, Some(&api::SET_VAR), self.var),
            _ if engine::is::<Settings>(of) => (&api::GET_SETTING, None, self.setting),
            _ => return None,
        };
        Some(Gated { get, set, number: number? })
    }
}

impl Machine {
    #[inline(never)]
    pub(super) fn run_chain(&mut self, regs: &mut Registers, chain: &Chain) -> Outcome {
        let rest = Rest { links: &chain.links, assigned: chain.assigned, constant: chain.constant, site: self.site };
        self.meter.spend(chain.links.len() * 3);
        if let Some(name) = &chain.shared {
            // In `push(list, 1)`, rhai hands over a copy from the moment that a closure has captured `list`.
            if let (Value::Captured(number), [Link { step: Step::Method(method), .. }]) =
                (&regs[chain.root], &chain.links[..])
                && !method.dotted
                && self.is_captured.get(*number as usize) == Some(&true)
            {
                let mut copy = self.shared_variable(&regs[chain.root], name)?.clone();
                return Ok(self.follow(regs, &mut copy, rest)?.0);
            }
            let mut root = std::mem::replace(self.shared_variable(&regs[chain.root], name)?, Value::Absent);
            let result = self.follow(regs, &mut root, rest);
            if let Value::Captured(number) = regs[chain.root] {
                self.shared[number as usize] = root;
            }
            return Ok(result?.0);
        }
        let is_kept = !chain.root.spent && !chain.root.is_constant();
        let mut root = if is_kept { take(&mut regs[chain.root]) } else { regs.take(chain.root) };
        let result = self.follow(regs, &mut root, rest);
        if is_kept {
            regs[chain.root].set(root);
        }
        Ok(result?.0)
    }

    fn follow(&mut self, regs: &mut Registers, target: &mut Value, rest: Rest) -> Called {
        let Some((link, links)) = rest.links.split_first() else { return self.finish(regs, target, rest) };
        if link.optional && target.is_none() {
            return Ok((Value::None, false));
        }
        let site = Site { at: link.at, ..rest.site };
        let rest = Rest { links, ..rest };
        self.site = site;
        let result = match (&link.step, target) {
            (Step::Method(method), target) => match self.call_method(regs, method, target, rest.constant) {
                Ok((mut answer, _)) if !rest.is_empty() => {
                    self.follow(regs, &mut answer, Rest { constant: false, ..rest })
                }
                called => called,
            },
            (Step::Property(property), Value::Record(table)) => self.follow_entry(regs, table, &property.name, rest),
            (Step::Property(property), target) => self.follow_property(regs, target, property, rest),
            (Step::Index(index), target) => match (target, regs.take(*index)) {
                (Value::List(list), Value::Int(index)) => self.follow_item(regs, list, index, rest),
                (Value::Record(table), Value::Text(key)) => self.follow_entry(regs, table, &key, rest),
                (Value::List(_), index) => Err(mismatch("i64", &index)),
                (Value::Record(_), index) => Err(mismatch("string", &index)),
                (target, index) => self.follow_foreign_item(regs, target, index, rest),
            },
        };
        result.map_err(|stop| stop.placed(site, &self.rules))
    }

    fn finish(&mut self, regs: &mut Registers, target: &mut Value, rest: Rest) -> Called {
        let Some(Assigned { operator, value }) = rest.assigned else { return Ok((target.clone(), false)) };
        match operator {
            Some(operator) => {
                self.update(operator, target, regs.take(value)).map_err(|stop| stop.placed(rest.site, &self.rules))?;
            }
            None => target.set(regs.take(value)),
        }
        Ok((Value::None, true))
    }

    /// Goes on with a copy of an item, and gives that back too if it has changed.
    fn follow_copy(&mut self, regs: &mut Registers, item: &Value, rest: Rest) -> (Called, Option<Value>) {
        let mut copy = item.clone();
        if rest.is_empty() {
            return (Ok((copy, false)), None);
        }
        (self.follow(regs, &mut copy, rest), Some(copy).filter(|copy| !is_untouched(item, copy)))
    }

    fn follow_item(&mut self, regs: &mut Registers, list: &mut List, index: i64, rest: Rest) -> Called {
        let outside = || Stop::from(EvalAltResult::ErrorArrayBounds(list.len(), index, Position::NONE));
        let index = exact_index(list.len(), index).ok_or_else(outside)?;
        if list.is_open_and_unshared() {
            return self.follow(regs, &mut list.open()[index], rest);
        }
        let (result, changed) = self.follow_copy(regs, &list[index], rest);
        if let Some(changed) = changed {
            self.open_list(list)[index] = changed;
        }
        result
    }

    fn follow_entry(&mut self, regs: &mut Registers, table: &mut Table, key: &Text, rest: Rest) -> Called {
        if rest.links.is_empty() && rest.assigned.is_some() {
            let entry = self.entry(table, key)?;
            return self.finish(regs, entry, rest);
        }
        self.meter.spend(key.len() / 16);
        if table.is_open_and_unshared() {
            return self.follow(regs, table.open().find_mut(key).unwrap_or(&mut Value::None), rest);
        }
        let (result, changed) = self.follow_copy(regs, table.find(key).unwrap_or(&Value::None), rest);
        if let Some(changed) = changed.filter(|_| table.find(key).is_some()) {
            *self.entry(table, key)? = changed;
        }
        result
    }

    /// A character or a part of a text, a bit, or a byte of a blob.
    fn follow_foreign_item(&mut self, regs: &mut Registers, target: &mut Value, index: Value, rest: Rest) -> Called {
        let letter = match (&*target, &index) {
            (Value::Text(text), &Value::Int(index)) if (0..text.len() as i64).contains(&index) => {
                self.meter.spend(index as usize / 4);
                text.chars().nth(index as usize)
            }
            _ => None,
        };
        let is_only_written =
            rest.links.is_empty() && rest.assigned.is_some_and(|assigned| assigned.operator.is_none());
        let item = match letter {
            _ if is_only_written => Value::Absent,
            Some(letter) => letter.into(),
            None => self.foreign_helper("Item", &[target.clone(), index.clone()])?,
        };
        let (result, changed) = self.follow_copy(regs, &item, rest);
        if let Some(changed) = changed {
            *target = self.foreign_helper("WithItem", &[target.clone(), index, changed])?;
        }
        result
    }

    /// A property of anything but a map is read, worked on, and then written back.
    fn follow_property(&mut self, regs: &mut Registers, target: &mut Value, property: &Property, rest: Rest) -> Called {
        let site = self.site;
        let gated = property.gated(target);
        let object = matches!(target, Value::Object(_)).then(|| target.clone());
        let is_assigned = rest.links.is_empty() && rest.assigned.is_some();
        let mut value = match &gated {
            _ if is_assigned && rest.assigned.is_some_and(|assigned| assigned.operator.is_none()) => Value::None,
            Some(gated) => {
                self.gate(gated.get, &object.iter().cloned().chain([gated.number.into()]).collect::<api::Args>())?
            }
            None => match property.native.and_then(|native| native.simple?(target, &Value::None)) {
                Some(value) => value,
                None => self.foreign_call(&format!("get${}", property.name), target, &[], false)?,
            },
        };
        if rest.is_empty() {
            return Ok((value, false));
        }
        let (result, writes_back) = self.follow(regs, &mut value, Rest { constant: false, ..rest })?;
        self.site = site;
        match gated.and_then(|gated| Some((gated.set?, gated.number))) {
            Some((set, number)) if writes_back => {
                let value = seal(value, &mut self.meter)?;
                self.gate(set, &object.into_iter().chain([value, number.into()]).collect::<api::Args>())?;
            }
            None if is_assigned => {
                drop(self.foreign_call(&format!("set${}", property.name), target, &[value], false)?)
            }
            _ => {}
        }
        Ok((result, writes_back))
    }
}
