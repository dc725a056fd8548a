//! Watches one thing through a tick, and notes which script line changed it and what that script had been told.

use super::api::{self, Function, Param};
use super::bytecode::{RoutineId, Site};
use super::machine::{Machine, Subject};
use crate::engine::content::field;
use crate::engine::content::grid::{CellPos, Piece};
use crate::engine::content::theme::Theme;
use crate::engine::content::value::{ActorId, Handle, Text, Value};
use crate::engine::problem::{At, Problem};
use crate::engine::script::output::Point;
use crate::engine::world::{Outcome, Tick};
use std::collections::VecDeque;

/// How many of a call's latest questions are kept.
const QUESTIONS: usize = 8;
const ANSWER_CHARS: usize = 60;

/// What can be asked about, or watched.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// On every layer, with the actors that stand in it.
    Cell(CellPos),
    Actor(ActorId),
    Var(Text),
    /// The outcome, and the loss of what the camera follows.
    End,
}

/// A target's state, in words that outlast a reload.
#[derive(Clone, Debug, PartialEq)]
pub struct TargetState {
    pub objects: Vec<Seen>,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Seen {
    pub kind: Text,
    pub actor: Option<ActorId>,
    pub state: Vec<(Text, Value)>,
}

/// One use of the gate, and its answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// The place, with the question as its message.
    pub asked: Problem,
    /// `None` for what gives no answer, or has not given it yet.
    pub answer: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// The kind and where it stood when it was called; `None` for the game script.
    pub who: Option<(Text, Point)>,
    pub function: Text,
    /// Oldest first. The last one made the change, or the call that did.
    pub questions: Vec<Question>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cause {
    /// The first tick that shows the change.
    pub tick: Tick,
    pub change: String,
    /// From the object whose turn it was to the one that made the change. Empty for an edit.
    pub calls: Vec<Call>,
}

#[derive(Clone)]
struct Asked {
    site: Site,
    text: String,
    answer: Option<String>,
}

#[derive(Clone)]
struct Running {
    who: Option<(Text, Point)>,
    function: RoutineId,
    asked: VecDeque<Asked>,
}

pub(super) struct Tracer {
    target: Target,
    state: TargetState,
    running: Vec<Running>,
    /// For each `post` that waits, the calls that led to it.
    posters: VecDeque<Vec<Running>>,
    causes: Vec<Cause>,
}

/// A value as a script would write it, cut to a few words.
pub fn short(value: &Value) -> String {
    let text = match value {
        Value::Text(text) => format!("\"{text}\""),
        Value::Float(number) => ((number * 1000.0).round() / 1000.0).to_string(),
        Value::None => "()".into(),
        other => other.to_string(),
    };
    text.char_indices().nth(ANSWER_CHARS).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
}

impl Seen {
    fn of(piece: &Piece, actor: Option<ActorId>, theme: &Theme) -> Self {
        let kind = &theme[piece.kind];
        let state = piece.state(kind).map(|(field, value)| (field.name.as_str().into(), value.clone())).collect();
        Self { kind: kind.name.clone(), actor, state }
    }

    /// Each field with its value.
    pub fn fields(&self) -> Vec<String> {
        self.state.iter().map(|(name, value)| format!("{name} = {}", short(value))).collect()
    }

    fn change_to(&self, new: &Self) -> String {
        if self.kind != new.kind {
            return format!("{} became {}", self.kind, new.kind);
        }
        let changed = self.state.iter().zip(&new.state).filter(|(old, new)| old != new);
        let words = changed.map(|((name, old), (_, new))| format!("{name} went from {} to {}", short(old), short(new)));
        format!("{}: {}", self.kind, words.collect::<Vec<_>>().join(", "))
    }
}

impl TargetState {
    /// What became of a target, if anything worth telling.
    pub fn change_to(&self, new: &Self, target: &Target) -> Option<String> {
        let words = match target {
            _ if self == new => return None,
            Target::Var(name) => vec![format!("{name} went from {} to {}", short(&self.value), short(&new.value))],
            Target::End if self.value != new.value => vec![format!("the run was {}", new.value)],
            Target::End if new.objects.len() >= self.objects.len() => return None,
            Target::End => vec![format!(
                "{} was replaced or removed",
                self.objects.iter().find(|old| !new.objects.contains(old)).unwrap_or(&self.objects[0]).kind
            )],
            Target::Cell(_) | Target::Actor(_) => {
                let [old_cells, new_cells] =
                    [self, new].map(|state| state.objects.iter().filter(|seen| seen.actor.is_none()));
                let twin =
                    |seen: &Seen, state: &Self| state.objects.iter().find(|other| other.actor == seen.actor).cloned();
                let cells =
                    old_cells.zip(new_cells).filter(|(old, new)| old != new).map(|(old, new)| old.change_to(new));
                let gone =
                    if matches!(target, Target::Cell(_)) { ["went away", "came"] } else { ["was removed", "was made"] };
                let old_actors =
                    self.objects.iter().filter(|old| old.actor.is_some()).filter_map(|old| match twin(old, new) {
                        Some(new) => (*old != new).then(|| old.change_to(&new)),
                        None => Some(format!("{} {}", old.kind, gone[0])),
                    });
                let new_actors = new.objects.iter().filter(|new| new.actor.is_some() && twin(new, self).is_none());
                cells.chain(old_actors).chain(new_actors.map(|new| format!("{} {}", new.kind, gone[1]))).collect()
            }
        };
        (!words.is_empty()).then(|| words.join("; "))
    }
}

impl Machine {
    pub fn state_of(&mut self, target: &Target) -> TargetState {
        let (world, theme) = (&self.world, &self.rules.theme);
        let bare = |piece: &Piece, actor| Seen { kind: theme[piece.kind].name.clone(), actor, state: Vec::new() };
        let (objects, value) = match target {
            Target::Cell(pos) => {
                let cells =
                    world.layers.iter().filter_map(|grid| grid.get(*pos)).map(|piece| Seen::of(piece, None, theme));
                let actors = world.actors.iter().filter(|actor| actor.cell() == *pos);
                (cells.chain(actors.map(|actor| bare(&actor.piece, Some(actor.id)))).collect(), Value::None)
            }
            Target::Actor(id) => {
                let placed = world.actor(*id).map(|actor| {
                    let mut seen = Seen::of(&actor.piece, Some(*id), theme);
                    seen.state.splice(..0, [("x".into(), actor.x.into()), ("y".into(), actor.y.into())]);
                    seen
                });
                (placed.into_iter().collect(), Value::None)
            }
            Target::Var(name) => {
                (Vec::new(), field::position(&theme.vars, name).map_or(Value::None, |var| world.vars[var].clone()))
            }
            Target::End => {
                let followed = theme.kind_ids().filter(|&kind| theme.follows(kind));
                let each = followed.flat_map(|kind| {
                    std::iter::repeat_n(
                        bare(&Piece::new(kind), None),
                        self.board.counts[usize::from(kind.0)].clamp(0, 64) as usize,
                    )
                });
                let reason = if world.reason.is_empty() {
                    String::new()
                } else {
                    format!(": {}", world.reason.trim_end_matches('.'))
                };
                let outcome = (world.outcome != Outcome::Playing).then(|| format!("{}{reason}", world.outcome.name()));
                (each.collect(), outcome.map_or(Value::None, |outcome| outcome.as_str().into()))
            }
        };
        TargetState { objects, value }
    }

    /// Does `work` with no short forms, and lists what changed the target, oldest first.
    pub fn traced(&mut self, target: &Target, work: impl FnOnce(&mut Self)) -> Vec<Cause> {
        let (state, (running, posters, causes)) = (self.state_of(target), Default::default());
        self.tracer = Some(Box::new(Tracer { target: target.clone(), state, running, posters, causes }));
        let routines = std::mem::replace(&mut self.routines, vec![None; self.rules.routine_count()]);
        work(self);
        self.routines = routines;
        self.tracer.take().map(|tracer| tracer.causes).unwrap_or_default()
    }

    fn who(&self, subject: Subject) -> Option<(Text, Point)> {
        Some((self.rules.theme[self.piece(subject).ok()?.kind].name.clone(), self.point_of(subject).ok()?))
    }

    #[cold]
    pub(super) fn trace_call<T>(&mut self, function: RoutineId, work: impl FnOnce(&mut Self) -> T) -> T {
        let running = Running { who: self.who(self.frame.subject), function, asked: VecDeque::new() };
        self.tracer.iter_mut().for_each(|tracer| tracer.running.push(running.clone()));
        let result = work(self);
        self.tracer.iter_mut().for_each(|tracer| drop(tracer.running.pop()));
        result
    }

    /// Delivers a post as if its sender were still running.
    #[cold]
    pub(super) fn trace_post<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.tracer.as_mut().map(|tracer| {
            let senders = tracer.posters.pop_front().unwrap_or_default();
            std::mem::replace(&mut tracer.running, senders)
        });
        let result = work(self);
        if let Some((tracer, outer)) = self.tracer.as_mut().zip(outer) {
            tracer.running = outer;
        }
        result
    }

    #[cold]
    pub(super) fn traced_gate(&mut self, function: &'static Function, args: &[Value]) -> api::Answer {
        self.trace_question(function, args);
        self.pass_gate(function, args).inspect(|answer| self.trace_answer(answer))
    }

    fn trace_question(&mut self, function: &'static Function, args: &[Value]) {
        let asked = Asked { site: self.site, text: self.question(function, args), answer: None };
        if let Some(running) = self.tracer.as_mut().and_then(|tracer| tracer.running.last_mut()) {
            running.asked.drain(..running.asked.len().saturating_sub(QUESTIONS - 1));
            running.asked.push_back(asked);
        }
    }

    fn trace_answer(&mut self, answer: &Value) {
        let Some(mut tracer) = self.tracer.take() else { return };
        if let Some(asked) = tracer.running.last_mut().and_then(|running| running.asked.back_mut()) {
            asked.answer = (!answer.is_none()).then(|| self.told(answer));
        }
        if self.posted.len() > tracer.posters.len() {
            // A chain reaction is told by how it began and how it ended.
            let mut senders = tracer.running.clone();
            senders.drain(3.min(senders.len())..senders.len().saturating_sub(2).max(3.min(senders.len())));
            tracer.posters.push_back(senders);
        }
        let state = self.state_of(&tracer.target);
        if let Some(change) = tracer.state.change_to(&state, &tracer.target) {
            let first = tracer.running.iter().position(|running| running.who.is_some()).unwrap_or(0);
            let calls = tracer.running[first..].iter().map(|running| self.call_of(running)).collect();
            tracer.causes.push(Cause { tick: self.world.tick + 1, change, calls });
        }
        tracer.state = state;
        self.tracer = Some(tracer);
    }

    fn call_of(&self, running: &Running) -> Call {
        let question = |asked: &Asked| {
            let start = || At::start_of(&self.rules.scripts[asked.site.script as usize].source);
            let at = self.rules.place(asked.site.script as usize, asked.site.at).unwrap_or_else(start);
            Question { asked: at.error(&asked.text), answer: asked.answer.clone() }
        };
        let function = self.rules.written(running.function).name.clone();
        Call { who: running.who.clone(), function, questions: running.asked.iter().map(question).collect() }
    }

    fn told(&self, value: &Value) -> String {
        let Value::Object(handle) = value else { return short(value) };
        let who = self.subject(*handle).ok().and_then(|subject| self.who(subject));
        who.map_or("nothing".into(), |(kind, [x, y])| format!("{kind} at {x:.0},{y:.0}"))
    }

    /// A use of the gate as a script would write it.
    fn question(&self, function: &'static Function, args: &[Value]) -> String {
        let (rules, theme) = (&self.rules, &self.rules.theme);
        let number = |value: &Value| value.as_int().unwrap_or(0) as usize;
        let place = |value: &Value| match value {
            Value::Object(Handle::This) => "this".into(),
            Value::Object(Handle::Beside { dx, dy }) => {
                api::directions::name_of(*dx, *dy).map_or_else(|| format!("[{dx}, {dy}]"), |name| format!("\"{name}\""))
            }
            Value::Object(_) => format!("({})", self.told(value)),
            _ => short(value),
        };
        let is = |known: &'static Function| std::ptr::eq(function, known);
        let last = args.last().map_or(0, number);
        let property = match () {
            () if is(&api::GET_FIELD) || is(&api::SET_FIELD) => {
                format!("{}.{}", place(&args[0]), rules.field_names[last])
            }
            () if is(&api::GET_BUILT_IN) || is(&api::SET_BUILT_IN) => {
                format!("{}.{}", place(&args[0]), api::BUILT_IN_FIELDS[last])
            }
            () if is(&api::GET_VAR) || is(&api::SET_VAR) => format!("vars.{}", theme.vars[last].name),
            () if is(&api::GET_SETTING) => format!("settings.{}", theme.settings[last].name),
            () if is(&api::PRINT) => format!("print({})", short(&args[0])),
            () if is(&api::SAME) => format!("{} {} {}", place(&args[0]), ["!=", "=="][last.min(1)], place(&args[1])),
            () => {
                let argument = |(index, value): (usize, &Value)| {
                    let name: Option<&str> = match function
                        .parameters
                        .get(index)
                        .map(|parameter| parameter.holds)
                        .filter(|_| value.as_int().is_some())
                    {
                        Some(Param::Tag) => theme.tags.get_index(number(value)).map(|(tag, _)| tag.as_str()),
                        Some(Param::Kind) => Some(&theme.kinds[number(value)].name),
                        Some(Param::Layer) => Some(&theme.layers[number(value)].name),
                        Some(Param::Hook) => Some(&rules.function_names[number(value)]),
                        Some(Param::Field) => Some(&rules.field_names[number(value)]),
                        Some(Param::Var) => Some(&theme.vars[number(value)].name),
                        Some(Param::Setting) => Some(&theme.settings[number(value)].name),
                        _ => None,
                    };
                    name.map_or_else(|| place(value), |name| format!("\"{name}\""))
                };
                format!("{}({})", function.name, args.iter().enumerate().map(argument).collect::<Vec<_>>().join(", "))
            }
        };
        let written = is(&api::SET_FIELD) || is(&api::SET_BUILT_IN) || is(&api::SET_VAR);
        if written { format!("{property} = {}", place(&args[args.len() - 2])) } else { property }
    }
}
