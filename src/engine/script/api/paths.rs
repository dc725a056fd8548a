//! A native shortest-path search over moves and costs that a script gives for each cell.

use super::Class::KeepsAwake;
use super::{Answer, Function, Param, Prepared, directions, function};
use crate::engine::content::grid::{CellPos, Size};
use crate::engine::content::value::{Handle, Value};
use crate::engine::limits;
use crate::engine::problem::unknown;
use crate::engine::script::bytecode::RoutineId;
use crate::engine::script::errors::too_long;
use crate::engine::script::machine::{Frame, Machine, Subject};
use crate::engine::script::output::Fault;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

const UNREACHED: u32 = u32::MAX;

/// What one move takes to read and to follow.
const MOVE_STEPS: usize = 8;

/// What a script says about one cell.
#[derive(Clone, Default)]
struct Ways {
    /// `None` for a cell that cannot be entered.
    cost: Option<u32>,
    /// The cells that its moves lead to, among `Survey::targets`.
    targets: Range<u32>,
    /// Entering the cell ends the journey.
    last: bool,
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

/// Asks the script about cells, once each.
struct Survey<'a> {
    machine: &'a mut Machine,
    hook: RoutineId,
    args: &'a [Value],
    layer: u8,
    /// For each cell, its place among `answers`.
    of_cell: Vec<u32>,
    answers: Vec<Ways>,
    targets: Vec<u32>,
    /// Most hooks give the very same list of moves again and again.
    last_moves: Value,
    last_offsets: Vec<(i32, i32)>,
}

impl Survey<'_> {
    #[inline(always)]
    fn ways(&mut self, cell: usize) -> Result<&Ways, Fault> {
        if self.of_cell[cell] == UNREACHED {
            self.ask(cell)?;
        }
        Ok(&self.answers[self.of_cell[cell] as usize])
    }

    #[inline(never)]
    fn ask(&mut self, cell: usize) -> Result<(), Fault> {
        let origin = self.machine.world.size.pos(cell);
        self.machine.frame = Frame { subject: Subject::Cell(self.layer, origin), origin };
        self.machine.find_own();
        let mut answer = Value::None;
        self.machine.call(self.hook, self.args, &mut answer)?;
        let ways = self.read(&answer, origin)?;
        self.of_cell[cell] = self.answers.len() as u32;
        self.answers.push(ways);
        Ok(())
    }

    fn read(&mut self, answer: &Value, from: CellPos) -> Result<Ways, String> {
        const WANTED: &str = "a search's hook should give a list of moves, a map with `moves`, or `()`";
        let (mut moves, mut cost, mut last, mut closed) = (answer, Some(1), false, false);
        match answer {
            Value::None => return Ok(Ways::default()),
            Value::List(_) => {}
            Value::Record(options) => {
                for (key, value) in options.iter() {
                    match key.as_str() {
                        "moves" => moves = value,
                        "cost" => cost = value.as_int().or(value.is_none().then_some(1)),
                        "last" => last = value.is_on(),
                        "closed" => closed = value.is_on(),
                        _ => return Err(unknown("option", key, ["cost", "moves", "last", "closed"])),
                    }
                }
                if moves.is_none() || std::ptr::eq(moves, answer) {
                    return Err(WANTED.into());
                }
            }
            _ => return Err(WANTED.into()),
        }
        let cost =
            cost.filter(|cost| (0..=1000).contains(cost)).ok_or("`cost` should be a whole number from 0 to 1000")?;
        let (size, first) = (self.machine.world.size, self.targets.len() as u32);
        self.machine.meter.spend((moves.items().len() + 4) * MOVE_STEPS);
        if !matches!((moves, &self.last_moves), (Value::List(moves), Value::List(last)) if moves.is(last)) {
            let offset = |step: &Value| match directions::place(step)? {
                Handle::Beside { dx, dy } => Ok((dx, dy)),
                _ => Err("a move is a direction or `[dx, dy]`".to_owned()),
            };
            self.last_offsets.clear();
            for step in moves.items() {
                self.last_offsets.push(offset(step)?);
            }
            self.last_moves.set_to(moves);
        }
        for &(dx, dy) in &self.last_offsets {
            if let Some(target) = size.index(self.machine.wrapped(from.offset(dx, dy))) {
                self.targets.push(target as u32);
            }
        }
        Ok(Ways { cost: (!closed).then_some(cost as u32), targets: first..self.targets.len() as u32, last })
    }

    /// For each cell in turn, the cells that lead to it; and where each cell's begin among them.
    fn sources(&mut self) -> Result<(Vec<u32>, Vec<u32>), Fault> {
        let cells = self.of_cell.len();
        for cell in 0..cells {
            self.ways(cell)?;
        }
        let mut starts = vec![0; cells + 2];
        for &target in &self.targets {
            starts[target as usize + 2] += 1;
        }
        for cell in 2..starts.len() {
            starts[cell] += starts[cell - 1];
        }
        let mut sources = vec![0; self.targets.len()];
        for (cell, ways) in self.answers.iter().enumerate() {
            for at in ways.targets.clone() {
                let free = &mut starts[self.targets[at as usize] as usize + 1];
                sources[*free as usize] = cell as u32;
                *free += 1;
            }
        }
        Ok((sources, starts))
    }
}

fn search(m: &mut Machine, a: &[Value]) -> Answer {
    let options = a.options(1, &["from", "to", "limit", "stop_at", "args", "layer"])?;
    let (size, backwards) = (m.world.size, options.get("to").is_some());
    let ends = options.get("from").xor(options.get("to")).ok_or("a search needs either `from` or `to`")?;
    let ends = if let Value::List(many) = ends { &many[..] } else { std::slice::from_ref(ends) };
    let cell = |end: &Value| match end {
        Value::Object(handle) => m.cell_of(m.subject(*handle)?).map(|(_, pos)| size.index(pos)),
        _ => {
            Err("`from` and `to` take an object, such as `at(x, y)`, or a list of objects, and `stop_at` takes one"
                .into())
        }
    };
    let ends: Vec<usize> = ends.iter().map(cell).filter_map(Result::transpose).collect::<Result<_, Fault>>()?;
    let stop_at = options.get("stop_at").map(cell).transpose()?.flatten();
    let limit = options.get("limit").and_then(Value::as_number).map_or(UNREACHED - 1, |limit| limit as u32);
    let layer = options.get("layer").map_or(Ok(0), |name| m.rules.theme.find_layer(&name.to_string()))? as u8;
    let args = m.all_rebased(options.get("args").map_or(&[][..], Value::items), None)?;
    let rules = m.rules.clone();
    let hook = a[0].as_int().and_then(|name| {
        let in_module = rules.module_fns(name as usize, args.len()).first().copied();
        let in_script = |script| rules.function(script, name as usize, args.len());
        in_module.or_else(|| in_script(rules.game)).or_else(|| in_script(rules.solver))
    });
    let hook = hook.ok_or("no module or game script has this hook with as many parameters as `args` has items")?;
    m.meter.take_memory(size.area() * 4 * size_of::<u32>());
    m.meter.check()?;
    let field = m.within(m.frame, |machine| {
        let of_cell = vec![UNREACHED; size.area()];
        let mut survey = Survey {
            machine,
            hook,
            args: &args,
            layer,
            of_cell,
            answers: Vec::new(),
            targets: Vec::new(),
            last_moves: Value::None,
            last_offsets: Vec::new(),
        };
        spread(&mut survey, size, &ends, (limit, stop_at), backwards)
    })?;
    Ok(Value::opaque(field))
}

/// Dijkstra's algorithm. Of two equally cheap routes it keeps the one found first, in the order of the moves.
fn spread(
    survey: &mut Survey,
    size: Size,
    ends: &[usize],
    (limit, stop_at): (u32, Option<usize>),
    backwards: bool,
) -> Result<Distances, Fault> {
    let unreached = vec![UNREACHED; size.area()];
    let mut field = Distances { size, cost: unreached.clone(), via: unreached, reached: Vec::new(), backwards };
    let (sources, starts) = if backwards { survey.sources()? } else { Default::default() };
    // The cost, then the order in which it was found, and the cell.
    let mut queue = BinaryHeap::new();
    for (order, &end) in ends.iter().enumerate() {
        field.cost[end] = 0;
        queue.push(Reverse((order as u64, end as u32)));
    }
    let mut order = ends.len() as u64;
    while let Some(Reverse((rank, cell))) = queue.pop() {
        let (cost, index) = ((rank >> 32) as u32, cell as usize);
        if cost > field.cost[index] {
            continue;
        }
        field.reached.push(cell);
        if stop_at == Some(index) {
            // What still waits has no cheapest route yet.
            for Reverse((rank, waiting)) in queue {
                if (rank >> 32) as u32 == field.cost[waiting as usize] && waiting != cell {
                    field.cost[waiting as usize] = UNREACHED;
                }
            }
            break;
        }
        let is_end = field.via[index] == UNREACHED;
        let ways = survey.ways(index)?.clone();
        if ways.last && !is_end {
            continue;
        }
        let own_cost = ways.cost.or(is_end.then_some(1));
        let moves = if backwards { starts[index]..starts[index + 1] } else { ways.targets };
        survey.machine.meter.spend(moves.len() * 2);
        survey.machine.meter.check()?;
        for at in moves {
            let next = if backwards { sources[at as usize] } else { survey.targets[at as usize] } as usize;
            let step = if backwards { own_cost } else { survey.ways(next)?.cost };
            if let Some(total) =
                step.map(|step| cost.saturating_add(step)).filter(|&total| total <= limit && total < field.cost[next])
            {
                field.cost[next] = total;
                field.via[next] = cell;
                queue.push(Reverse((u64::from(total) << 32 | order, next as u32)));
                order += 1;
            }
        }
    }
    Ok(field)
}

/// The memory of the search results in a value.
pub(super) fn searched_bytes(value: &Value) -> usize {
    match value {
        _ if !value.summary().fleeting => 0,
        Value::Record(entries) => entries.values().map(searched_bytes).sum(),
        Value::List(items) => items.iter().map(searched_bytes).sum(),
        _ => value.inside::<Distances>().map_or(0, |field| field.cost.len() * 3 * size_of::<u32>()),
    }
}

fn distances(value: &Value) -> Result<&Distances, String> {
    value.inside().ok_or_else(|| unknown("search result in", value.type_name(), ["search"]))
}

impl Distances {
    fn cell(&self, a: &[Value]) -> Option<usize> {
        self.size.index(CellPos::nearest(a.number(1), a.number(2))).filter(|&cell| self.cost[cell] != UNREACHED)
    }

    fn entries(&self, cells: &[u32]) -> Answer {
        if cells.len() > limits::LIST_ITEMS {
            return Err(too_long("list", limits::LIST_ITEMS, "items"));
        }
        Ok(Value::list(cells.iter().map(|&cell| self.entry(cell))))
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
            "Finds the cheapest routes `from` or `to` an object or a list of objects. Further options: `limit` (the greatest cost), `stop_at` (an object; the search ends once that has its route), `args` (a list for the hook), `layer`.",
            search,
        ),
        function(
            KeepsAwake,
            "cost_at",
            &[Param::Any.named("result"), Param::Number.named("x"), Param::Number.named("y")],
            "The cost of the route for that cell, or `()` when it has none.",
            |_, a| {
                let field = distances(&a[0])?;
                Ok(Value::from(field.cell(a).map(|cell| i64::from(field.cost[cell]))))
            },
        ),
        function(
            KeepsAwake,
            "route",
            &[Param::Any.named("result"), Param::Number.named("x"), Param::Number.named("y")],
            "That route as a list of `[x, y, cost]`, in the order of travel with both ends; empty when there is none.",
            |_, a| {
                let field = distances(&a[0])?;
                let next = |&cell: &u32| Some(field.via[cell as usize]).filter(|&next| next != UNREACHED);
                let mut route: Vec<u32> = std::iter::successors(field.cell(a).map(|cell| cell as u32), next).collect();
                if !field.backwards {
                    route.reverse();
                }
                field.entries(&route)
            },
        ),
        function(
            KeepsAwake,
            "reached",
            &[Param::Any.named("result")],
            "Every cell with a route, as `[x, y, cost]`, cheapest first.",
            |_, a| {
                let field = distances(&a[0])?;
                field.entries(&field.reached)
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
                m.meter.spend(field.reached.len() * 4);
                let away = |cell: &&u32| {
                    let pos = field.size.pos(**cell as usize);
                    (f64::from(pos.x) - a.number(1)).abs() + factor * (f64::from(pos.y) - a.number(2)).abs()
                };
                Ok(Value::from(
                    field.reached.iter().min_by(|a, b| away(a).total_cmp(&away(b))).map(|&cell| field.entry(cell)),
                ))
            },
        ),
    ]
}
