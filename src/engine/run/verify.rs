//! Checks that a replay still wins, and that rule tests hold.

use super::{Journey, Review, Run, Setup, Solution};
use crate::engine::audio;
use crate::engine::content::grid::Piece;

use crate::engine::content::replay::{Digest, Replay};
use crate::engine::content::rule_test::{Expectation, RuleTest};
use crate::engine::content::theme::Theme;
use crate::engine::content::value::{Text, Value};
use crate::engine::draw;
use crate::engine::problem::Problem;
use crate::engine::script::Rules;
use crate::engine::script::output::Event;
use crate::engine::world::{Outcome, Tick, World};
use std::sync::Arc;

/// How a replay fared.
#[derive(Default)]
pub struct Trial {
    /// The ticks that were played, in all levels.
    pub tick: Tick,
    /// Where it ended, if it is a campaign's.
    level: Option<String>,
    pub first_difference: Option<Tick>,
    outcome: Outcome,
    reason: Text,
    failure: Option<Problem>,
}

impl Trial {
    /// Plays a replay for as long as `go_on` says so.
    pub fn of(solution: &Solution, plain: bool, go_on: impl Fn() -> bool) -> Self {
        let Solution { route, replay, inputs, .. } = solution;
        let mut journey = match solution.journey() {
            Ok(journey) => journey,
            Err(problem) => return Self { failure: Some(problem), ..Self::default() },
        };
        journey.run.machine.plain = plain;
        let differs = |journey: &Journey| {
            let recorded = replay.digests.get(journey.ticks() as usize);
            recorded.is_some_and(|digest| *digest != Digest::of(journey.run.hash())).then_some(journey.ticks())
        };
        let mut first_difference = differs(&journey);
        let played = inputs.iter().take_while(|_| go_on()).try_for_each(|input| {
            journey.play(input).map(|()| first_difference = first_difference.or_else(|| differs(&journey)))
        });
        let (tick, level) = (journey.ticks(), route.as_ref().map(|_| journey.run.setup.level_name()));
        let World { outcome, reason, .. } = journey.run.machine.world;
        Self { tick, level, first_difference, outcome, reason, failure: played.err() }
    }

    /// Then one that does not win never has: it is the record of a run, and no solution that has broken.
    pub fn is_as_recorded(&self, replay: &Replay) -> bool {
        self.failure.is_none() && departure(self, replay).is_none()
    }

    /// Why it is no solution; `None` if it won.
    pub fn shortfall(&self) -> Option<String> {
        let reason = &self.reason;
        let tick = self.level.iter().fold(self.tick.to_string(), |tick, level| format!("{tick} in `{level}`"));
        Some(match (&self.failure, self.outcome) {
            (Some(problem), _) => format!("a script fails after tick {tick}: {}", problem.message),
            (_, Outcome::Won) => return None,
            (_, Outcome::Lost) if reason.is_empty() => format!("it loses at tick {tick}"),
            (_, Outcome::Lost) => format!("it loses at tick {tick} ({reason})"),
            (_, Outcome::Playing) => format!("its input ends at tick {tick} with the run undecided"),
        })
    }
}

/// How solutions and rule tests are run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mode {
    /// With rhai's own interpreter.
    pub plain: bool,
    /// A replay must also match its digests, tick for tick.
    pub strict: bool,
}

/// How a replay that wins departs from its digests, if it does.
fn departure(trial: &Trial, replay: &Replay) -> Option<String> {
    let stored = replay.digests.len();
    let played = trial.tick as usize + 1;
    match trial.first_difference {
        Some(tick) => Some(format!("it differs from its digests, first at tick {tick}")),
        None if stored == 0 => Some("it has no digests to compare".into()),
        None => (stored != played).then(|| format!("it has {stored} digests for the {played} states of its run")),
    }
}

/// A replay passes if it wins. Unless the mode is strict, its digests serve only to say where a failure began.
pub fn solution(solution: &Solution, mode: Mode, go_on: impl Fn() -> bool) -> Result<(), Problem> {
    let replay = &solution.replay;
    let mut trial = Trial::of(solution, mode.plain, go_on);
    trial.failure.take().map_or(Ok(()), Err)?;
    let Some(end) = trial.shortfall() else {
        let Some(how) = departure(&trial, replay).filter(|_| mode.strict) else { return Ok(()) };
        let advice = "if the change is meant, record it again with `rockery run --replay --record`";
        return Err(replay.input_at.clone().point().error(format!("this solution wins, but {how}; {advice}")));
    };
    let unknown =
        if replay.digests.is_empty() { "it has no digests to compare" } else { "no tick differs from the recording" };
    let cause =
        (trial.first_difference).map_or(unknown.into(), |tick| format!("the first tick that differs is {tick}"));
    Err(replay
        .input_at
        .clone()
        .point()
        .error(format!("this solution does not win: {end}; {cause}; fix the level or the rules, or record it again")))
}

pub fn rule_test(rules: &Arc<Rules>, test: &RuleTest, plain: bool, go_on: impl Fn() -> bool) -> Result<(), Problem> {
    let level = &test.level;
    let failed = |message: String| level.at.error(format!("test `{}` failed: {message}", level.name));
    let setup = Setup::new(rules.clone(), level.clone()).with_overrides(&test.overrides).map_err(failed)?;
    let setup = setup.arriving(test.arrival.clone());
    if let Some(wanted) = &test.problems {
        let Review { checks, failures, .. } = Review::of(&setup);
        failures.into_iter().next().map_or(Ok(()), Err)?;
        let said: Vec<&str> = checks.iter().map(|check| check.message.as_str()).collect();
        let matches = |said: &str, wanted: &String| said.contains(wanted.as_str());
        if !wanted.iter().all(|w| said.iter().any(|s| matches(s, w)))
            || !said.iter().all(|s| wanted.iter().any(|w| matches(s, w)))
        {
            return Err(failed(format!("the level checks said {said:?}, not {wanted:?}")));
        }
    }
    let mut mismatches = Vec::new();
    for seed in (0..test.seeds).map(|offset| test.seed.wrapping_add(offset)).take_while(|_| go_on()) {
        mismatches.extend(play_test(&setup, test, seed, plain)?);
    }
    let share = 1.0 - mismatches.len() as f64 / test.seeds as f64;
    match mismatches.into_iter().next() {
        _ if (test.share[0]..=test.share[1]).contains(&share) => Ok(()),
        Some(mismatch) if test.share[0] == 1.0 => Err(mismatch),
        _ => Err(failed(format!(
            "it held for {share:.3} of {} seeds, not for {} to {}",
            test.seeds, test.share[0], test.share[1]
        ))),
    }
}

/// The first expectation that does not hold. A script error is an `Err`, whatever share is asked for.
fn play_test(setup: &Setup, test: &RuleTest, seed: u64, plain: bool) -> Result<Option<Problem>, Problem> {
    let mut run = Run::new(setup.clone(), seed)?;
    run.machine.plain = plain;
    for step in &test.steps {
        step.inputs.iter().try_for_each(|input| run.step(input))?;
        for (at, expectation) in &step.expectations {
            if let Some(found) = mismatch(&run, expectation) {
                let name = &test.level.name;
                let tick = run.world().tick;
                return Ok(Some(
                    at.error(format!("test `{name}` failed at tick {tick} with seed {seed}: found {found}")),
                ));
            }
        }
        run.machine.output.events.clear();
    }
    Ok(None)
}

fn fits(found: &Value, wanted: &Value) -> bool {
    let bound = |key: &str| wanted.get(key).and_then(Value::as_number);
    match (found.as_number(), wanted.as_number()) {
        (Some(found), Some(wanted)) => (found - wanted).abs() < 1e-6,
        (Some(found), None) if bound("min").or(bound("max")).is_some() => {
            bound("min").is_none_or(|min| found >= min) && bound("max").is_none_or(|max| found <= max)
        }
        _ if matches!((found, wanted), (Value::List(_), Value::List(_))) => {
            found.items().len() == wanted.items().len()
                && found.items().iter().zip(wanted.items()).all(|(a, b)| fits(a, b))
        }
        _ => found == wanted,
    }
}

fn object_value(theme: &Theme, (piece, x, y): (&Piece, f64, f64), name: &str) -> Value {
    match name {
        "x" => x.into(),
        "y" => y.into(),
        _ => piece.named(&theme[piece.kind], name).cloned().unwrap_or_default(),
    }
}

/// What was found instead of what was expected.
fn mismatch(run: &Run, expectation: &Expectation) -> Option<String> {
    let world = run.world();
    let theme = run.setup.theme();
    let events = &run.machine.output.events;
    let cells =
        world.layers.iter().flat_map(|grid| grid.iter()).map(|(pos, piece)| (piece, pos.x.into(), pos.y.into()));
    let objects = cells.chain(world.actors.iter().map(|actor| (&actor.piece, actor.x, actor.y)));
    let unless = |holds: bool, found: String| (!holds).then_some(found);
    match expectation {
        Expectation::Outcome(wanted) => unless(world.outcome.name() == wanted, world.outcome.name().into()),
        Expectation::Reason(wanted) => {
            unless(world.reason.contains(wanted), format!("the reason {:?}", world.reason.as_str()))
        }
        Expectation::Tick(wanted) => unless(world.tick == *wanted, format!("tick {}", world.tick)),
        Expectation::Var(var, wanted) => unless(fits(&world.vars[*var], wanted), world.vars[*var].to_string()),
        Expectation::Count(tag, wanted) => {
            let tag = theme.find_tag(tag).ok()?;
            let count = objects.filter(|(piece, ..)| theme.has_tag(piece.kind, tag)).count();
            unless(fits(&count.into(), wanted), count.to_string())
        }
        Expectation::Object(kind, wanted) => {
            let values =
                |object| wanted.iter().map(|(name, _)| (name, object_value(theme, object, name))).collect::<Vec<_>>();
            let found: Vec<_> = objects.filter(|(piece, ..)| piece.kind == *kind).map(values).collect();
            let holds = found
                .iter()
                .any(|values| values.iter().zip(wanted).all(|((_, found), (_, wanted))| fits(found, wanted)));
            unless(holds, Value::list(found.into_iter().take(8).map(Value::record)).to_string())
        }
        Expectation::Sounds(wanted) => {
            let played: Vec<&String> = events
                .iter()
                .filter_map(|event| if let Event::Sound(name, _) = event { Some(name) } else { None })
                .collect();
            unless(wanted.iter().all(|name| played.contains(&name)), format!("{played:?}"))
        }
        Expectation::Says(wanted) => {
            let said: Vec<&String> = events
                .iter()
                .filter_map(|event| if let Event::Say(text) = event { Some(text) } else { None })
                .collect();
            unless(said.iter().any(|text| text.contains(wanted)), format!("{said:?}"))
        }
        Expectation::Asks(wanted) => match world.question() {
            Some(asked) => {
                unless(!wanted.is_empty() && asked.text.contains(wanted), format!("the question {:?}", asked.text))
            }
            None => unless(wanted.is_empty(), "no question".into()),
        },
        Expectation::GoesTo(wanted) => {
            let level = world.exit.as_ref().map_or("", |exit| &exit.level);
            unless(level == wanted, format!("{level:?}"))
        }
        Expectation::Music(wanted) => {
            let track = audio::track_name(theme, &run.setup.level, world);
            unless(track == wanted, format!("{track:?}"))
        }
        Expectation::Map(layer, rows) => {
            let grid = &world.layers[*layer];
            let glyphs = run.setup.level.glyphs(theme);
            let holds = rows.len() == world.size.height as usize
                && rows.iter().all(|row| row.trim_end().chars().count() <= world.size.width as usize)
                && grid.iter().all(|(pos, piece)| {
                    let glyph = rows[pos.y as usize].chars().nth(pos.x as usize);
                    let wanted = glyph.and_then(|glyph| glyphs.get(&glyph)).map(|piece| piece.kind);
                    let wanted =
                        wanted.or(glyph.is_none_or(|glyph| glyph == ' ').then_some(theme.layers[*layer].default));
                    let stands_here =
                        |kind| world.actors.iter().any(|actor| actor.piece.kind == kind && actor.cell() == pos);
                    glyph == Some('?') || wanted.is_some_and(|kind| kind == piece.kind || stands_here(kind))
                });
            unless(holds, format!("this map:\n{}", draw::map_text(world, *layer, &run.setup.level, theme)))
        }
    }
}
