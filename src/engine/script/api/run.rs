//! Calling other scripts, dice, the outcome, and feedback for the player.

use super::Class::{Effect, KeepsAwake, NotesReads};
use super::options::{Holds, Known, Options, colour};
use super::{Answer, Function, Param, Prepared, Shortcut, function, hidden};
use crate::engine::content::picture::WHITE;
use crate::engine::content::stable_hash::mix;
use crate::engine::content::theme::Kind;
use crate::engine::content::value::{List, Value};
use crate::engine::limits;
use crate::engine::script::machine::{Machine, POST_BYTES, Phase, Subject};
use crate::engine::script::output::Event;
use crate::engine::script::scan::Sweep;
use crate::engine::world::story::Exit;
use crate::engine::world::{Dice, Outcome};

const SCAN: Known =
    &[&[("top", Holds::Number), ("bottom", Holds::Number), ("unflag", Holds::Flag), ("tally", Holds::Text)]];

fn scan(m: &mut Machine, a: &[Value]) -> Answer {
    let layer = a.index(0) as u8;
    let Some(options) = a.get(1) else { return m.scan(layer).map(Value::from) };
    let (options, size) = (Options::read(Some(options), SCAN, &m.rules.theme)?, m.world.size);
    let start_of = |row: f64| row.clamp(0.0, size.height.into()) as usize * size.width as usize;
    let cells = start_of(options.number("top").unwrap_or(0.0))
        ..start_of(options.number("bottom").map_or(f64::MAX, |last| last + 1.0));
    let mut sweep = Sweep { cells, unflags: options.is_on("unflag"), worth: Default::default() };
    if let Some(name) = options.text("tally") {
        let kinds = &m.rules.theme.kinds;
        let of = |kind: &Kind| kind.tuning.iter().find(|field| field.name == name)?.default.as_int();
        if kinds.iter().all(|kind| of(kind).is_none()) {
            return Err(format!("no kind has a whole tuning value `{name}` to tally").into());
        }
        sweep.worth.extend(kinds.iter().map(|kind| of(kind).unwrap_or(0)));
        m.meter.spend(kinds.len() + sweep.cells.len() / 8);
    }
    m.scan_with(layer, &sweep).map(Value::from)
}

pub static PRINT: Function = hidden(KeepsAwake, |m, a| {
    m.meter.spend(300);
    let subject = m.frame.subject;
    let who = m.piece(subject).ok().zip(m.point_of(subject).ok());
    let who =
        who.map_or("game".into(), |(piece, [x, y])| format!("{} at {x:.0},{y:.0}", m.rules.theme[piece.kind].name));
    m.emit(Event::Print(format!("tick {}, {who}", m.world.tick + u64::from(m.phase == Phase::Rules)), a.text(0)))
});

impl Machine {
    fn dice(&mut self) -> &mut Dice {
        if self.phase == Phase::Rules { &mut self.world.dice } else { &mut self.spare_dice }
    }

    fn end(&mut self, outcome: Outcome, reason: String) -> Answer {
        self.stays_awake = true;
        if self.world.outcome == Outcome::Playing {
            (self.world.outcome, self.world.reason) = (outcome, reason.into());
        }
        Ok(Value::None)
    }
}

fn send(m: &mut Machine, a: &[Value]) -> Answer {
    let subject = m.arg(a, 0)?;
    let kind = m.kind_of(subject)?;
    match a[1].as_int().and_then(|name| m.rules.kind_fn(kind, name as usize, a.len() - 2)) {
        Some(hook) if m.piece(subject).is_ok() => m.call_for(subject, hook, &a[2..]),
        _ => Ok(Value::None),
    }
}

fn gather(m: &mut Machine, a: &[Value]) -> Answer {
    let rules = m.rules.clone();
    let mut answers = Vec::new();
    for &hook in a[0].as_int().map_or(&[][..], |name| rules.module_fns(name as usize, a.len() - 1)) {
        answers.extend(Some(m.call_for(m.frame.subject, hook, &a[1..])?).filter(|answer| !answer.is_none()));
    }
    let answers = Value::list(answers);
    m.meter.take_memory(List::bytes_for(answers.items().len()));
    Ok(answers)
}

const EXIT: Known = &[&[("at", Holds::Text)]];

fn go_to(m: &mut Machine, a: &[Value]) -> Answer {
    let at = Options::read(a.get(1), EXIT, &m.rules.theme)?.text("at").filter(|id| !id.is_empty());
    if m.world.outcome == Outcome::Playing {
        let written = m.rules.place(m.site.script as usize, m.site.at);
        m.world.exit = Some(Exit { level: a.text(0), at: at.map(String::from), written }.into());
    }
    m.end(Outcome::Won, String::new())
}

pub fn calling() -> Vec<Function> {
    vec![
        function(
            NotesReads,
            "send",
            &[
                Param::Place.named("place"),
                Param::Hook.named("hook"),
                Param::Any.optional("a"),
                Param::Any.optional("b"),
                Param::Any.optional("c"),
                Param::Any.optional("d"),
            ],
            "Calls that function in the script of the object there, and gives its result; `()` if it has none with as many parameters.",
            send,
        ).with(Shortcut::Send).handing_on(),
        function(
            Effect,
            "post",
            &[
                Param::Place.named("place"),
                Param::Hook.named("hook"),
                Param::Any.optional("a"),
                Param::Any.optional("b"),
                Param::Any.optional("c"),
                Param::Any.optional("d"),
            ],
            "`send`, but once the acting object is done. Use it for chain reactions.",
            |m, a| {
                let (subject, args) = (m.arg(a, 0)?, m.all_rebased(&a[2..], None)?);
                m.meter.take_memory(2 * POST_BYTES);
                m.posted.extend(a[1].as_int().map(|name| (subject, name as usize, args)));
                m.stays_awake = true;
                Ok(Value::None)
            },
        ).handing_on(),
        function(
            NotesReads,
            "gather",
            &[
                Param::Hook.named("hook"),
                Param::Any.optional("a"),
                Param::Any.optional("b"),
                Param::Any.optional("c"),
                Param::Any.optional("d"),
            ],
            "Calls that function in every module that has it, and lists the results other than `()`.",
            gather,
        ).handing_on(),
        function(
            Effect,
            "scan",
            &[Param::Layer.named("layer"), Param::Options.optional("options")],
            "Calls `tick` for each unflagged cell of the layer, row by row from the top left. Options: `top` and `bottom`, the first and last row; `unflag`, to clear each cell's flag as the scan leaves it; `tally`, a whole tuning value, whose sum over the cells that had a turn is given back.",
            scan,
        )
        .with_options(SCAN),
        function(
            Effect,
            "act",
            &[Param::Place.named("object")],
            "Calls one object's `tick` now, flagged or not. False when it has none.",
            |m, a| {
                m.stays_awake = true;
                m.act(m.arg(a, 0)?).map(Value::from)
            },
        ),
        function(
            Effect,
            "act_actors",
            &[Param::Tag.optional("tag")],
            "Calls `tick` for every actor, or every one with the tag, oldest first.",
            |m, a| {
                m.stays_awake = true;
                m.act_actors((!a.is_empty()).then(|| a.tag(0))).map(Value::from)
            },
        ),
    ]
}

pub fn functions() -> Vec<Function> {
    vec![
        function(KeepsAwake, "chance", &[Param::Number.named("odds")], "True with these odds, from 0 to 1.", |m, a| {
            Ok((m.dice().fraction() < a.number(0)).into())
        }),
        function(
            KeepsAwake,
            "roll",
            &[Param::Number.named("low"), Param::Number.named("high")],
            "A number between the two: whole, with both included, if both are whole.",
            |m, a| match a[0].as_int().zip(a[1].as_int()) {
                Some((low, high)) => Ok(m.dice().between(low, high).into()),
                None => {
                    let fraction = m.dice().fraction();
                    Ok(Value::from(a.number(0) + (a.number(1) - a.number(0)) * fraction))
                }
            },
        ),
        function(
            KeepsAwake,
            "pick",
            &[Param::List.named("list")],
            "One item by dice, or `()` from an empty list.",
            |m, a| match a[0].items() {
                [] => Ok(Value::None),
                items => Ok(items[m.dice().between(0, items.len() as i64 - 1) as usize].clone()),
            },
        )
        .handing_on(),
        function(
            KeepsAwake,
            "shuffled",
            &[Param::List.named("list")],
            "The items in an order given by dice.",
            |m, a| {
                let mut items = a[0].items().to_vec();
                (1..items.len()).rev().for_each(|last| items.swap(last, m.dice().between(0, last as i64) as usize));
                Ok(Value::list(items))
            },
        ),
        function(
            Effect,
            "stir_dice",
            &[Param::Whole.named("number")],
            "Makes all later rolls depend on that number too. Each level begins with the same dice, so a dungeon stirs its depth in.",
            |m, a| {
                m.stays_awake = true;
                m.world.dice = Dice::new(m.world.dice.0 ^ mix(a[0].as_int().unwrap_or(0) as u64));
                Ok(Value::None)
            },
        ),
        function(
            Effect,
            "win",
            &[Param::Any.optional("reason")],
            "Ends the run as won once this tick is over. The first outcome stands.",
            |m, a| m.end(Outcome::Won, a.text(0)),
        ),
        function(
            Effect,
            "lose",
            &[Param::Any.optional("reason")],
            "Ends it as lost. The player is shown the reason.",
            |m, a| m.end(Outcome::Lost, a.text(0)),
        ),
        function(
            Effect,
            "go_to",
            &[Param::Level.named("level"), Param::Options.optional("options")],
            "Ends it as won, and goes on to that level of the campaign with no card between. Option: `at`, the `id` of the object there where the followed one arrives. See [Worlds](scripting.md#worlds).",
            go_to,
        )
        .with_options(EXIT),
        function(KeepsAwake, "outcome", &[], "`\"playing\"`, `\"won\"` or `\"lost\"`.", |m, _| {
            Ok(m.world.outcome.name().into())
        }),
        function(KeepsAwake, "ticks_done", &[], "How many ticks came before this one.", |m, _| {
            Ok(Value::from(m.world.tick as i64))
        }),
        function(
            NotesReads,
            "ticks",
            &[Param::Number.named("seconds")],
            "That time in whole ticks, to the nearest.",
            |m, a| Ok(((a.number(0) * m.ticks_per_second).round() as i64).into()),
        ),
        function(
            NotesReads,
            "ticks_per_second",
            &[],
            "The rate of this run, as `pace` gave it before `start`; 0.0 when it ticks once for each order.",
            |m, _| Ok(m.ticks_per_second.into()),
        ),
        function(NotesReads, "level_name", &[], "The scenario's name.", |m, _| Ok(m.level_name.clone().into())),
    ]
}

pub fn feedback() -> Vec<Function> {
    vec![
        function(
            KeepsAwake,
            "flash",
            &[Param::Sprite.named("sprite"), Param::Place.optional("place")],
            "Plays a sprite's frames once, here or there.",
            |m, a| {
                let sprite = m.rules.theme.find_sprite(a[0].as_text().unwrap_or(""))?.clone();
                m.emit(Event::Flash(sprite, m.point_of(m.arg(a, 1)?)?))
            },
        ),
        function(
            KeepsAwake,
            "popup",
            &[Param::Any.named("text"), Param::Place.optional("place"), Param::Any.optional("colour")],
            "Text that floats up and fades.",
            |m, a| {
                m.emit(Event::Popup(
                    a.cut_text(0, limits::POPUP_LETTERS),
                    m.point_of(m.arg(a, 1)?)?,
                    colour(a.get(2))?.unwrap_or(WHITE),
                ))
            },
        ),
        function(KeepsAwake, "say", &[Param::Any.named("text")], "Adds a line to the player's messages.", |m, a| {
            m.emit(Event::Say(a.text(0)))
        }),
        function(
            KeepsAwake,
            "milestone",
            &[Param::Any.named("text"), Param::Flag.optional("loss")],
            "Marks this tick on the timeline as a pickup, or with `true` as a death. Points and the outcome are marked anyway.",
            |m, a| m.emit(Event::Mark(a.text(0), a.get(1).is_some_and(Value::is_on))),
        ),
        function(KeepsAwake, "shake", &[], "Shakes the view for a moment.", |m, _| m.emit(Event::Shake)),
        function(
            KeepsAwake,
            "glide",
            &[Param::Place.named("actor"), Param::List.named("route")],
            "Shows an actor travelling through these `[x, y]` points to where it now is.",
            |m, a| {
                let point = |point: &Value| [point.items().number(0), point.items().number(1)];
                m.emit(Event::Glide(m.actor_arg(a, 0)?, a[1].items().iter().map(point).collect()))
            },
        ),
        function(
            KeepsAwake,
            "signal",
            &[Param::Place.named("actor"), Param::Field.named("field"), Param::Whole.named("index")],
            "Lights up the link at that index of the actor's field, in the editor's graph.",
            |m, a| m.emit(Event::Signal(m.actor_arg(a, 0)?, m.rules.field_names[a.index(1)].to_string(), a.index(2))),
        ),
        function(
            KeepsAwake,
            "look_at",
            &[Param::Number.named("x"), Param::Number.named("y")],
            "Turns the camera to a point.",
            |m, a| m.emit(Event::LookAt([a.number(0), a.number(1)])),
        ),
    ]
}

impl Subject {
    pub(in crate::engine::script) fn actor(self) -> Option<crate::engine::content::value::ActorId> {
        if let Self::Actor(id) = self { Some(id) } else { None }
    }
}
