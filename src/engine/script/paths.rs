//! A native shortest-path search over moves and costs that a script gives for each cell.

use super::api::Class::KeepsAwake;
use super::api::Param;
use super::api::{self, Answer, Function, Prepared, function};
use super::budget;
use super::machine::{Machine, Subject, arguments};
use super::output::Fault;
use crate::engine::content::grid::{CellPos, Size};
use crate::engine::content::value::{Handle, Opaque, Value};
use crate::engine::problem::unknown;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

const UNREACHED: u32 = u32::MAX;

/// What a script says about one cell.
#[derive(Default)]
struct Ways {
    /// `None` for a cell that cannot be entered.
    cost: Option<u32>,
    moves: Vec<(i32, i32)>,
    /// Entering the cell ends the journey.
    last: bool,
}

impl Ways {
    fn read(value: &Value) -> Result<Self, String> {
        if value.is_none() {
            return Ok(Self::default());
        }
        let options = std::slice::from_ref(value).options(0, &["cost", "moves", "last", "closed"])?;
        let moves = if matches!(value, Value::List(_)) {
            value
        } else {
            options.get("moves").ok_or("a search's hook should give a list of moves, a map with `moves`, or `()`")?
        };
        let offset = |step: &Value| match api::place(step)? {
            Handle::Beside { dx, dy } => Ok((dx, dy)),
            _ => Err("a move is a direction or `[dx, dy]`".to_owned()),
        };
        let cost = options.get("cost").map_or(Some(1), Value::as_int).filter(|cost| (0..=1000).contains(cost));
        let cost = cost.ok_or("`cost` should be a whole number from 0 to 1000")? as u32;
        let on = |key: &str| options.get(key).is_some_and(Value::is_on);
        Ok(Self {
            cost: (!on("closed")).then_some(cost),
            moves: moves.items().iter().map(offset).collect::<Result<_, _>>()?,
            last: on("last"),
        })
    }
}

/// The cheapest cost between each cell and the search's ends, and the next cell on the way to those ends.
struct Distances {
    size: Size,
    cost: Vec<u32>,
    via: Vec<u32>,
    /// The cells that were reached, cheapest first.
    reached: Vec<u32>,
    backwards: bool,
}

/// Asks the script about cells, once each, and reads each distinct answer once.
struct Survey<F> {
    ask: F,
    of_cell: Vec<u32>,
    answers: Vec<(Value, Ways)>,
}

impl<F: FnMut(usize) -> Answer> Survey<F> {
    fn ways(&mut self, cell: usize) -> Result<&Ways, Fault> {
        if self.of_cell[cell] == UNREACHED {
            let answer = (self.ask)(cell)?;
            let recent = self.answers.len().saturating_sub(24);
            // The memo gives back the very same value for the same situation, so identity is nearly always enough.
            let identical = |(known, _): &(Value, Ways)| match (known, &answer) {
                (Value::Record(a), Value::Record(b)) => Arc::ptr_eq(a, b),
                (Value::List(a), Value::List(b)) => Arc::ptr_eq(a, b),
                (known, answer) => known == answer,
            };
            let known = self.answers[recent..].iter().position(identical).map(|at| recent + at);
            self.of_cell[cell] = known.unwrap_or(self.answers.len()) as u32;
            if known.is_none() {
                self.answers.push((answer.clone(), Ways::read(&answer)?));
            }
        }
        Ok(&self.answers[self.of_cell[cell] as usize].1)
    }
}

fn search(m: &mut Machine, a: &[Value]) -> Answer {
    let options = a.options(1, &["from", "to", "limit", "args", "layer"])?;
    let (size, backwards) = (m.world.size, options.get("to").is_some());
    let ends = options.get("from").xor(options.get("to")).ok_or("a search needs either `from` or `to`")?;
    let ends = if let Value::List(many) = ends { &many[..] } else { std::slice::from_ref(ends) };
    let cell = |end: &Value| match end {
        Value::Object(handle) => m.cell_of(m.subject(*handle)?).map(|(_, pos)| size.index(pos)),
        _ => Err("`from` and `to` take an object, such as `at(x, y)`, or a list of objects".into()),
    };
    let ends: Vec<usize> = ends.iter().map(cell).filter_map(Result::transpose).collect::<Result<_, Fault>>()?;
    let limit = options.get("limit").and_then(Value::as_number).map_or(UNREACHED - 1, |limit| limit as u32);
    let layer = options.get("layer").map_or(Ok(0), |name| m.rules.theme.find_layer(&name.to_string()))? as u8;
    let args = m.rebased(&arguments(options.get("args").map_or(&[][..], Value::items).iter().cloned()), None)?;
    let rules = m.rules.clone();
    let hook = rules
        .modules
        .iter()
        .chain(&rules.game)
        .chain(&rules.solver)
        .find_map(|&script| rules.function(Some(script), a[0].as_int()? as usize, args.items().len()));
    let hook = hook.ok_or("no module or game script has this hook with as many parameters as `args` has items")?;
    budget::spend_natively(size.area() as u64 / 2)?;
    let tree = m.tree(None, hook);
    let ask = |cell: usize| m.within(m.frame_for(Subject::Cell(layer, size.pos(cell))), |m| m.call(hook, &tree, &args));
    let mut survey = Survey { ask, of_cell: vec![UNREACHED; size.area()], answers: Vec::new() };
    let field = spread(&mut survey, size, &ends, limit, backwards)?;
    m.answer_varied(Value::Opaque(Arc::new(Opaque(Box::new(field)))))
}

/// Dijkstra's algorithm. Of two equally cheap routes it keeps the one found first, in the order of the moves.
fn spread(
    survey: &mut Survey<impl FnMut(usize) -> Answer>,
    size: Size,
    ends: &[usize],
    limit: u32,
    backwards: bool,
) -> Result<Distances, Fault> {
    let mut field = Distances {
        size,
        cost: vec![UNREACHED; size.area()],
        via: vec![UNREACHED; size.area()],
        reached: Vec::new(),
        backwards,
    };
    let targets = |cell: usize, ways: &Ways| -> smallvec::SmallVec<[usize; 8]> {
        ways.moves.iter().filter_map(|&(dx, dy)| size.index(size.pos(cell).offset(dx, dy))).collect()
    };
    let mut sources: Vec<smallvec::SmallVec<[u32; 4]>> =
        vec![Default::default(); if backwards { size.area() } else { 0 }];
    for cell in 0..sources.len() {
        targets(cell, survey.ways(cell)?).into_iter().for_each(|target| sources[target].push(cell as u32));
    }
    let mut queue: BinaryHeap<Reverse<(u32, usize, usize)>> =
        ends.iter().enumerate().map(|(order, &end)| Reverse((0, order, end))).collect();
    ends.iter().for_each(|&end| field.cost[end] = 0);
    let mut order = ends.len();
    while let Some(Reverse((cost, _, cell))) = queue.pop() {
        if cost > field.cost[cell] {
            continue;
        }
        field.reached.push(cell as u32);
        let is_end = field.via[cell] == UNREACHED;
        let ways = survey.ways(cell)?;
        if ways.last && !is_end {
            continue;
        }
        let own_cost = ways.cost.or(is_end.then_some(1));
        for next in
            if backwards { sources[cell].iter().map(|&cell| cell as usize).collect() } else { targets(cell, ways) }
        {
            let step = if backwards { own_cost } else { survey.ways(next)?.cost };
            if let Some(total) =
                step.map(|step| cost.saturating_add(step)).filter(|&total| total <= limit && total < field.cost[next])
            {
                (field.cost[next], field.via[next]) = (total, cell as u32);
                queue.push(Reverse((total, order, next)));
                order += 1;
            }
        }
    }
    Ok(field)
}

fn distances(value: &Value) -> Result<&Distances, String> {
    let found = if let Value::Opaque(opaque) = value { opaque.0.downcast_ref() } else { None };
    found.ok_or_else(|| unknown("search result in", value.type_name(), ["search"]))
}

impl Distances {
    fn cell(&self, a: &[Value]) -> Option<usize> {
        self.size.index(CellPos::nearest(a.number(1), a.number(2))).filter(|&cell| self.cost[cell] != UNREACHED)
    }

    fn entry(&self, cell: u32) -> Value {
        let pos = self.size.pos(cell as usize);
        Value::list([pos.x.into(), pos.y.into(), i64::from(self.cost[cell as usize])])
    }
}

pub(super) fn functions() -> Vec<Function> {
    vec![
        function(
            KeepsAwake,
            "search",
            &[Param::Hook.named("hook"), Param::Options.named("options")],
            "Finds the cheapest routes `from` or `to` an object or a list of objects. Further options: `limit` (the greatest cost), `args` (a list for the hook), `layer`.",
            search,
        ),
        function(
            KeepsAwake,
            "cost_at",
            &[Param::Any.named("result"), Param::Number.named("x"), Param::Number.named("y")],
            "The cost of the route for that cell, or `()` when it has none.",
            |m, a| {
                let field = distances(&a[0])?;
                m.answer_varied(field.cell(a).map(|cell| i64::from(field.cost[cell])))
            },
        ),
        function(
            KeepsAwake,
            "route",
            &[Param::Any.named("result"), Param::Number.named("x"), Param::Number.named("y")],
            "That route as a list of `[x, y, cost]`, in the order of travel with both ends; empty when there is none.",
            |m, a| {
                let field = distances(&a[0])?;
                let next = |&cell: &u32| Some(field.via[cell as usize]).filter(|&next| next != UNREACHED);
                let mut route: Vec<Value> = std::iter::successors(field.cell(a).map(|cell| cell as u32), next)
                    .map(|cell| field.entry(cell))
                    .collect();
                if !field.backwards {
                    route.reverse();
                }
                m.answer_varied(Value::list(route))
            },
        ),
        function(
            KeepsAwake,
            "reached",
            &[Param::Any.named("result")],
            "Every cell with a route, as `[x, y, cost]`, cheapest first.",
            |m, a| {
                let field = distances(&a[0])?;
                m.answer_varied(Value::list(field.reached.iter().map(|&cell| field.entry(cell))))
            },
        ),
        function(
            KeepsAwake,
            "closest",
            &[
                Param::Any.named("result"),
                Param::Number.named("x"),
                Param::Number.named("y"),
                Param::Number.optional("factor"),
            ],
            "Of those, the one nearest to that point, in steps across plus `factor` (1) times steps down; the cheapest among equals.",
            |m, a| {
                let (field, factor) = (distances(&a[0])?, a.get(3).map_or(1.0, |_| a.number(3)));
                let away = |cell: &&u32| {
                    let pos = field.size.pos(**cell as usize);
                    (f64::from(pos.x) - a.number(1)).abs() + factor * (f64::from(pos.y) - a.number(2)).abs()
                };
                m.answer_varied(
                    field.reached.iter().min_by(|a, b| away(a).total_cmp(&away(b))).map(|&cell| field.entry(cell)),
                )
            },
        ),
    ]
}
