//! A rule test file: small levels, the input for each, and what must hold afterwards.

use super::arrival::Arrival;
use super::field;
use super::files;
use super::grid::Piece;
use super::input::Input;
use super::node::{Node, Reader};
use super::replay::read_input;
use super::scenario::{Scenario, map_rows, read_legend};
use super::theme::{Kind, KindId, Theme};
use super::value::Value;
use crate::engine::problem::{At, Problems, unknown};
use std::collections::BTreeMap;

/// One thing that must hold.
#[derive(Clone, Debug)]
pub enum Expectation {
    /// A layer's rows as map text, where `?` matches anything.
    Map(usize, Vec<String>),
    Outcome(String),
    /// Part of what the player is told about the outcome.
    Reason(String),
    Tick(u64),
    Var(usize, Value),
    /// Some object of this kind has all these values, or values within `{ min, max }`.
    Object(KindId, Vec<(String, Value)>),
    Count(String, Value),
    /// Every one of these was played, or said, during the step.
    Sounds(Vec<String>),
    Says(String),
    /// Part of the question that waits for an answer. For these three, empty text stands for none.
    Asks(String),
    GoesTo(String),
    Music(String),
}

/// Some input, and what must hold after it.
#[derive(Clone, Debug)]
pub struct Step {
    pub inputs: Vec<Input>,
    pub expectations: Vec<(At, Expectation)>,
}

/// A small level, with the steps to play on it.
#[derive(Clone, Debug)]
pub struct RuleTest {
    pub level: Scenario,
    pub seed: u64,
    /// How many seeds to try, from `seed` on, and the least and greatest share of them that must pass.
    pub seeds: u64,
    pub share: [f64; 2],
    pub overrides: Vec<String>,
    pub arrival: Arrival,
    /// When given: one piece of text for each level check that must speak, and no other may.
    pub problems: Option<Vec<String>>,
    pub steps: Vec<Step>,
}

pub fn is_test_file(node: &Node) -> bool {
    node.get("test").is_some()
}

pub fn read_all(node: &Node, theme: &Theme, problems: &Problems) -> Vec<RuleTest> {
    let mut table = node.reader(problems);
    table.get("format");
    table.get("theme");
    table.get("mods");
    let legend = read_legend(table.entries("legend"), theme, problems);
    let tests = table.list("test").iter().map(|test| read_test(test, theme, legend.clone(), problems)).collect();
    table.finish();
    tests
}

fn read_test(node: &Node, theme: &Theme, legend: BTreeMap<char, Piece>, problems: &Problems) -> RuleTest {
    let mut table = node.reader(problems);
    let mut test = RuleTest {
        level: Scenario::read_from(&mut table, theme, legend),
        seed: table.int("seed", i64::MIN..=i64::MAX).unwrap_or(1) as u64,
        seeds: table.int("seeds", 1..=100_000).unwrap_or(1) as u64,
        share: table.get("share").and_then(|share| read_share(share, problems)).unwrap_or([1.0, 1.0]),
        overrides: table.texts("set"),
        arrival: Arrival::read(&mut table, &files::stem(&node.at.source.path)),
        problems: table.get("problems").map(|_| table.texts("problems")),
        steps: table.list("then").iter().map(|step| read_step(step.reader(problems), theme)).collect(),
    };
    test.level.at = node.get("name").map_or(&node.at, |name| &name.at).clone();
    table.finish();
    problems.at(node.get("carried").map_or(&node.at, |carried| &carried.at), test.arrival.check(theme));
    if test.problems.is_none() && test.steps.iter().all(|step| step.expectations.is_empty()) {
        problems
            .error(&test.level.at, "this test expects nothing; add `[[test.then]]` with a `map`, `vars` or `outcome`");
    }
    test
}

fn read_share(node: &Node, problems: &Problems) -> Option<[f64; 2]> {
    let [least, most] = node.numbers("[0.15, 0.25]", problems)?;
    if least <= 0.0 && most >= 1.0 {
        problems.warn(&node.at, "every share lies from 0 to 1, so this test cannot fail; narrow it");
    }
    Some([least, most])
}

/// A value to compare with. A table with a bound is a range, and then has nothing but bounds.
fn wanted(node: &Node, problems: &Problems) -> Value {
    if node.get("min").or(node.get("max")).is_some_and(|bound| bound.value().as_number().is_some()) {
        let mut range = node.reader(problems);
        for bound in ["min", "max"] {
            range.number(bound, f64::MIN..=f64::MAX);
        }
        range.finish();
    }
    node.value()
}

/// The position and state that some object of a kind must have.
fn wanted_state(entries: Vec<(&str, &Node)>, kind: &Kind, problems: &Problems) -> Vec<(String, Value)> {
    let known = || ["x", "y"].into_iter().chain(field::names(&kind.state));
    for (name, node) in entries.iter().filter(|(name, _)| known().all(|own| own != *name)) {
        problems.error(&node.key_at, unknown(&format!("state field of `{}` named", kind.name), name, known()));
    }
    entries.into_iter().map(|(name, node)| (name.to_owned(), wanted(node, problems))).collect()
}

fn read_step(mut table: Reader<'_>, theme: &Theme) -> Step {
    let problems = table.problems;
    let inputs = table.get("input").and_then(|input| read_input(input.text(problems)?, &input.at, theme, problems));
    let mut expectations = Vec::new();
    let mut expect = |node: &Node, expectation: Option<Expectation>| {
        expectations.extend(expectation.map(|e| (node.key_at.clone(), e)))
    };
    for (name, node) in table.entries("map") {
        let rows = map_rows(node, problems).0.into_iter().map(str::to_owned).collect();
        expect(node, problems.at(&node.key_at, theme.find_layer(name)).map(|layer| Expectation::Map(layer, rows)));
    }
    for (name, node) in table.entries("vars") {
        let var = field::position(&theme.vars, name).ok_or_else(|| unknown("var", name, field::names(&theme.vars)));
        expect(node, problems.at(&node.key_at, var).map(|var| Expectation::Var(var, wanted(node, problems))));
    }
    for (tag, node) in table.entries("count") {
        expect(
            node,
            problems
                .at(&node.key_at, theme.find_tag(tag))
                .map(|_| Expectation::Count(tag.into(), wanted(node, problems))),
        );
    }
    for node in table.list("objects") {
        let mut object = node.reader(problems);
        let kind = object.require("kind", "\"NAME\"").and_then(|_| object.parsed("kind", |name| theme.find_kind(name)));
        expect(node, kind.map(|kind| Expectation::Object(kind, wanted_state(object.rest(), &theme[kind], problems))));
    }
    if let Some(node) = table.get("outcome") {
        let outcomes = ["playing", "won", "lost"];
        let known = |name: &str| {
            if outcomes.contains(&name) { Ok(name.to_owned()) } else { Err(unknown("outcome", name, outcomes)) }
        };
        expect(node, table.parsed("outcome", known).map(Expectation::Outcome));
    }
    for node in ["reason", "says", "sounds"].iter().filter_map(|key| table.node.get(key)) {
        if node.one_or_many().iter().all(|part| part.as_text() == Some("")) {
            problems.warn(&node.at, "this is empty, so it always holds; say what must be there, or take it out");
        }
    }
    if let Some(node) = table.get("reason") {
        expect(node, node.text(problems).map(|reason| Expectation::Reason(reason.into())));
    }
    if let Some(node) = table.get("tick") {
        expect(node, node.int(0..=i64::MAX, problems).map(|tick| Expectation::Tick(tick as u64)));
    }
    if let Some(node) = table.get("sounds") {
        expect(node, Some(Expectation::Sounds(table.texts("sounds"))));
    }
    if let Some(node) = table.get("says") {
        expect(node, node.text(problems).map(|text| Expectation::Says(text.into())));
    }
    if let Some(node) = table.get("asks") {
        expect(node, node.text(problems).map(|text| Expectation::Asks(text.into())));
    }
    if let Some(node) = table.get("goes_to") {
        expect(node, node.text(problems).map(|level| Expectation::GoesTo(level.into())));
    }
    if let Some(node) = table.get("music") {
        expect(node, table.parsed("music", |name| theme.music_named(name)).map(Expectation::Music));
    }
    table.finish();
    Step { inputs: inputs.unwrap_or_default(), expectations }
}
