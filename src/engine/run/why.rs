//! Answers "why?": finds the ticks at which something changed, then plays each again under the tracer.

use super::{Fork, Run};
use crate::engine::content::field;
use crate::engine::content::grid::CellPos;
use crate::engine::content::theme::Theme;
use crate::engine::problem::{shown, unknown};
use crate::engine::script::trace::{Call, Cause, Question, Target, TargetState};
use crate::engine::world::{Tick, World};
use serde_json::json;

/// How many changes are explained, and how many ticks back they are looked for.
pub const CHANGES: usize = 12;
pub const HORIZON: Tick = 20_000;

/// The answer to "why?": a target's state, and its latest changes.
#[derive(Clone, Debug, PartialEq)]
pub struct Why {
    pub target: Target,
    pub tick: Tick,
    pub state: TargetState,
    /// Newest first.
    pub causes: Vec<Cause>,
    /// The tick at which the search stopped.
    pub since: Tick,
}

impl Target {
    /// Reads `X,Y`, a var's name or `end`. In a scene, a point stands for the actor nearest to it.
    pub fn parse(text: &str, world: &World, theme: &Theme) -> Result<Self, String> {
        let Some((x, y)) = text.split_once(',') else {
            return match field::position(&theme.vars, text) {
                Some(_) => Ok(Self::Var(text.into())),
                None if text == "end" => Ok(Self::End),
                None => Err(format!(
                    "write `X,Y`, `end` or a var's name; there is {}",
                    unknown("var", text, field::names(&theme.vars))
                )),
            };
        };
        let number = |text: &str| text.trim().parse::<i32>().map_err(|_| format!("`{text}` is not a whole number"));
        let pos = CellPos::new(number(x)?, number(y)?);
        if theme.scene.is_some() {
            let away =
                |actor: &crate::engine::world::Actor| (actor.x - f64::from(pos.x)).hypot(actor.y - f64::from(pos.y));
            let nearest = world.actors.iter().min_by(|a, b| away(a).total_cmp(&away(b)));
            return nearest.map(|actor| Self::Actor(actor.id)).ok_or("this scene has no actors".into());
        }
        let right = world.size.width - 1;
        let bottom = world.size.height - 1;
        let outside = || format!("{text} is beyond the map, whose cells go from 0,0 to {right},{bottom}");
        world.size.index(pos).map(|_| Self::Cell(pos)).ok_or_else(outside)
    }
}

impl std::fmt::Display for Target {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Cell(pos) => write!(f, "Cell {},{}", pos.x, pos.y),
            Self::Actor(id) => write!(f, "Actor {}", id.0),
            Self::Var(name) => write!(f, "Var {name}"),
            Self::End => write!(f, "The end"),
        }
    }
}

impl Call {
    pub fn who(&self) -> String {
        self.who.as_ref().map_or("the game".into(), |(kind, [x, y])| format!("{kind} at {x:.0},{y:.0}"))
    }
}

impl Cause {
    /// The object whose turn it was.
    pub fn by(&self) -> String {
        self.calls.first().map_or("an edit".into(), Call::who)
    }

    /// The line that made the change.
    pub fn line(&self) -> Option<&Question> {
        self.calls.last()?.questions.last()
    }
}

impl Question {
    pub fn text(&self) -> String {
        self.answer.iter().fold(self.asked.message.clone(), |asked, answer| format!("{asked} → {answer}"))
    }
}

impl Fork {
    pub fn why(self, target: &Target) -> Why {
        let mut run = self.into_run();
        let tick = run.world().tick;
        let state = run.machine.state_of(target);
        let mut causes = Vec::new();
        let mut since = tick;
        while causes.len() < CHANGES && since > run.journal.earliest_tick() && tick - since < HORIZON {
            run.restore(since - 1);
            let start = run.world().tick;
            for (changed, edit) in run.changes_until(since, target).into_iter().rev() {
                if causes.len() < CHANGES {
                    causes.extend(edit.map(|change| Cause { tick: changed, change, calls: Vec::new() }));
                    causes.extend(run.trace(changed, target).into_iter().rev());
                }
            }
            since = start;
        }
        causes.truncate(CHANGES);
        Why { target: target.clone(), tick, state, causes, since }
    }
}

impl Run {
    /// Plays on, and lists the ticks that touch the target, each with what an edit after it changed.
    fn changes_until(&mut self, end: Tick, target: &Target) -> Vec<(Tick, Option<String>)> {
        let mut found = Vec::new();
        let mut before = self.machine.state_of(target);
        while self.world().tick < end && self.replay_input().unwrap_or(false) {
            self.machine.output.events.clear();
            let played = self.machine.state_of(target);
            // One thing may leave a cell and its like arrive within a tick.
            let passed = self.machine.output.moves.iter().any(|step| *target == Target::Cell(step.to));
            let after = if self.replay_edit() { self.machine.state_of(target) } else { played.clone() };
            let edit = played.change_to(&after, target);
            if passed || edit.is_some() || before != played {
                found.push((self.world().tick, edit));
            }
            before = after;
        }
        found
    }

    fn trace(&mut self, tick: Tick, target: &Target) -> Vec<Cause> {
        self.seek(tick - 1);
        let before = self.world().clone();
        let input = self.journal.split_at(tick - 1).1[0].input.clone();
        let causes = self.machine.traced(target, |machine| drop(machine.tick(&input)));
        self.machine.load(before);
        causes
    }
}

impl Why {
    pub fn to_json(&self) -> serde_json::Value {
        let question = |question: &Question| {
            let Question { asked, answer } = question;
            json!({ "file": shown(&asked.file), "line": asked.line, "asked": asked.message, "answer": answer })
        };
        let call = |call: &Call| {
            let questions: Vec<_> = call.questions.iter().map(question).collect();
            json!({ "who": call.who(), "function": call.function.as_str(), "questions": questions })
        };
        let cause = |cause: &Cause| {
            let line = cause.line().map(|line| &line.asked);
            let calls = cause.calls.iter().map(call).collect::<Vec<_>>();
            let file = line.map(|line| shown(&line.file));
            let line = line.map(|line| line.line);
            json!({ "tick": cause.tick, "change": cause.change, "by": cause.by(), "file": file, "line": line, "calls": calls })
        };
        let changes: Vec<_> = self.causes.iter().map(cause).collect();
        json!({ "about": self.target.to_string(), "state": self.state(), "changes": changes })
    }

    /// The target as it is now: a line for each object, or the value.
    pub fn state(&self) -> Vec<String> {
        let objects =
            self.state.objects.iter().filter(|_| self.target != Target::End).map(|seen| match seen.fields() {
                fields if fields.is_empty() => seen.kind.to_string(),
                fields => format!("{} ({})", seen.kind, fields.join(", ")),
            });
        let lines: Vec<String> =
            objects.chain((!self.state.value.is_none()).then(|| self.state.value.to_string())).collect();
        let nothing = if self.target == Target::End { "still playing" } else { "nothing" };
        if lines.is_empty() { vec![nothing.into()] } else { lines }
    }
}

impl std::fmt::Display for Why {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} at tick {}: {}", self.target, self.tick, self.state().join("; "))?;
        if self.causes.is_empty() {
            write!(f, "\nNo change since tick {}.", self.since)?;
        }
        for cause in &self.causes {
            write!(f, "\n\ntick {}: {}, by {}", cause.tick, cause.change, cause.by())?;
            for call in &cause.calls {
                write!(f, "\n  {}, in `{}`", call.who(), call.function)?;
                for question in &call.questions {
                    write!(f, "\n    {}:{}  {}", shown(&question.asked.file), question.asked.line, question.text())?;
                }
            }
        }
        Ok(())
    }
}
