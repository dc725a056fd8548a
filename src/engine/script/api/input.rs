//! The players' input, and questions to them.

use super::Class::{Effect, KeepsAwake};
use super::{Answer, Function, Param, Prepared, function};
use crate::engine::content::value::Value;
use crate::engine::limits;
use crate::engine::script::machine::Machine;
use crate::engine::world::story::Question;

/// The action and the player that the arguments name.
fn action(a: &[Value]) -> (&str, u8) {
    (a[0].as_text().unwrap_or(""), a.get(1).and_then(Value::as_int).unwrap_or(1).clamp(0, 255) as u8)
}

fn ask(m: &mut Machine, a: &[Value]) -> Answer {
    let choices = a.get(1).map_or(&[][..], Value::items);
    if choices.len() > limits::CHOICES {
        return Err(format!("this is over the limit of {} choices", limits::CHOICES).into());
    }
    if m.world.questions.len() >= limits::QUESTIONS {
        return Err(format!("this is over the limit of {} questions that wait", limits::QUESTIONS).into());
    }
    let question = Question {
        text: a.cut_text(0, limits::TEXT_LETTERS),
        choices: (0..choices.len()).map(|choice| choices.cut_text(choice, limits::POPUP_LETTERS)).collect(),
        hook: Some(a.text(2)).filter(|hook| !hook.is_empty()),
    };
    m.world.questions.push(question.into());
    m.stays_awake = true;
    Ok(Value::None)
}

pub fn functions() -> Vec<Function> {
    let of_action = [Param::Action.named("action"), Param::Whole.optional("player")];
    vec![
        function(
            KeepsAwake,
            "held",
            &of_action,
            "Whether the action is held in this tick, by player 1 or the one given.",
            |m, a| {
                let (name, player) = action(a);
                Ok(m.input.find(name, player).is_some().into())
            },
        ),
        function(
            KeepsAwake,
            "pressed",
            &of_action,
            "Whether it is held in this tick, and was not in the one before.",
            |m, a| {
                let (name, player) = action(a);
                Ok((m.input.find(name, player).is_some() && m.held_before.ticks(name, player) == 0).into())
            },
        ),
        function(KeepsAwake, "released", &of_action, "The reverse.", |m, a| {
            let (name, player) = action(a);
            Ok((m.input.find(name, player).is_none() && m.held_before.ticks(name, player) > 0).into())
        }),
        function(
            KeepsAwake,
            "held_for",
            &of_action,
            "The ticks for which it has been held, this one included; 0 when it is not.",
            |m, a| {
                let (name, player) = action(a);
                Ok(i64::from(m.world.held.ticks(name, player)).into())
            },
        ),
        function(
            KeepsAwake,
            "given",
            &of_action,
            "The list of the action's arguments if it is given in this tick, else `()`.",
            |m, a| {
                let (name, player) = action(a);
                Ok(m.input.find(name, player).map(|press| Value::list(press.args.iter().copied())).into())
            },
        ),
        function(KeepsAwake, "any_input", &[], "Whether this tick has any input.", |m, _| {
            Ok((!m.input.is_empty()).into())
        }),
        function(
            Effect,
            "ask",
            &[Param::Any.named("text"), Param::List.optional("choices"), Param::Answer.optional("hook")],
            "Once this tick is over, play waits for one of the choices; with none it shows a message. The game script's `hook(choice)` is then called, with a number from 0. See [Talking](scripting.md#talking).",
            ask,
        ),
    ]
}
