//! Generated programs must give the same values, effects and error lines from the bytecode and from rhai.
//!
//! `PROGRAMS=FIRST..END cargo test programs::` tries other seeds.

mod generator;
mod phrases;

use crate::readers::project;
use rockery::engine::content::input::Input;
use rockery::engine::problem::strictly;
use rockery::engine::run::{Loader, Run, Setup};
use rockery::engine::script::output::Event;
use rockery::engine::world::Dice;
use rockery::host::desktop::system;

const IN_CI: std::ops::Range<u64> = 0..4000;

fn load(script: &str) -> Result<Setup, String> {
    let (files, level) = project(&[
        ("scenarios/a.toml", phrases::LEVEL.as_bytes()),
        ("themes/a.toml", phrases::THEME.as_bytes()),
        ("scripts/tools.rhai", phrases::MODULE.as_bytes()),
        ("scripts/robot.rhai", script.as_bytes()),
    ]);
    let loaded = strictly(|problems| Loader::default().setup(&files, &level, None, problems));
    loaded.map_err(|problems| problems.iter().find(|problem| problem.is_error()).unwrap().to_string())
}

/// All that two ticks print and say, with the state or the error after each.
fn story(setup: &Setup, plain: bool) -> Vec<String> {
    let mut run = Run::new(setup.clone(), 1).unwrap();
    run.machine.plain = plain;
    let mut story = Vec::new();
    for _ in 0..2 {
        let result = run.machine.tick(&Input::default());
        for event in run.machine.output.events.drain(..) {
            if let Event::Print(_, text) | Event::Say(text) = event {
                story.push(text);
            }
        }
        story.push(format!("state {}", run.hash()));
        if let Err(fault) = result {
            let problem = run.machine.problem(&fault);
            story.push(format!("error at {}:{}: {}", problem.file.display(), problem.line, problem.message));
            break;
        }
    }
    story
}

/// Where the two first part, if they do.
fn difference(setup: &Setup) -> Option<String> {
    let [compiled, plain] = [false, true].map(|plain| story(setup, plain));
    // The bytecode has the last word on limits, and under `--plain` nothing else of such a tick is seen.
    let is_over_limit = compiled.last().is_some_and(|last| last.starts_with("error") && last.contains("limit of"));
    let [compiled, plain] = [&compiled, &plain].map(|story| &story[if is_over_limit { story.len() - 1 } else { 0 }..]);
    let at = (0..compiled.len().max(plain.len())).find(|&at| compiled.get(at) != plain.get(at))?;
    Some(format!("output {at}\n  bytecode: {:?}\n  rhai:     {:?}", compiled.get(at), plain.get(at)))
}

/// The program without the lines and the statements that the difference does not need.
fn shortened(program: &str) -> String {
    let mut parts: Vec<&str> = program[phrases::PREAMBLE.len()..].split_inclusive(['\n', ';']).collect();
    let differs = |parts: &[&str]| {
        load(&[phrases::PREAMBLE, &parts.concat()].concat()).is_ok_and(|setup| difference(&setup).is_some())
    };
    for count in [12, 9, 8, 7, 6, 5, 4, 3, 2, 1, 3, 1] {
        for start in (0..parts.len()).rev() {
            let fewer = [&parts[..start.min(parts.len())], &parts[(start + count).min(parts.len())..]].concat();
            if fewer.len() < parts.len() && differs(&fewer) {
                parts = fewer;
            }
        }
    }
    let short = parts.concat();
    let setup = load(&[phrases::PREAMBLE, &short].concat()).unwrap();
    format!("{}\n{}", short.trim_end(), difference(&setup).unwrap())
}

fn seeds() -> std::ops::Range<u64> {
    let asked = std::env::var("PROGRAMS").ok();
    let ends = asked.as_ref().and_then(|seeds| seeds.split_once(".."));
    ends.map_or(IN_CI, |(first, end)| first.parse().unwrap()..end.parse().unwrap())
}

/// A program with a few of its words swapped for others of it, or dropped.
fn mangled(seed: u64) -> String {
    let (program, mut dice) = (generator::program(seed), Dice::new(!seed));
    let mut words: Vec<&str> = program.split_inclusive([' ', '\n']).collect();
    for _ in 0..dice.between(1, 2) {
        let [at, from] = [(); 2].map(|()| dice.between(0, words.len() as i64 - 1) as usize);
        let ends_alike = |word: &&&str| word.trim_end().chars().last() == words[at].trim_end().chars().last();
        words[at] = words[from..].iter().find(ends_alike).unwrap_or(&"");
    }
    words.concat()
}

#[test]
fn mangled_programs_are_refused_or_run_without_a_panic() {
    let try_all = || {
        let ran = seeds()
            .filter_map(|seed| load(&mangled(seed)).ok())
            .filter(|setup| !story(setup, false).is_empty())
            .count();
        println!("{} programs, {ran} ran", seeds().count());
        assert!(ran * 10 >= seeds().count());
    };
    assert!(system::spawn_for("programs", false, try_all).join().is_ok());
}

#[test]
fn generated_programs_do_the_same_in_the_bytecode_and_in_rhai() {
    let seeds = seeds();
    let try_all = move || {
        let (mut refused, mut differences) = (Vec::new(), Vec::new());
        for seed in seeds.clone() {
            let program = generator::program(seed);
            match load(&program) {
                Ok(setup) => differences.extend(difference(&setup).map(|_| seed)),
                Err(problem) => refused.push(problem),
            }
        }
        let tried = seeds.count();
        println!("{tried} programs, {} refused at load, {} differ", refused.len(), differences.len());
        assert!(
            differences.is_empty(),
            "{}",
            differences
                .iter()
                .take(14)
                .map(|&seed| format!("seed {seed}: {}\n", shortened(&generator::program(seed))))
                .collect::<String>()
        );
        assert!(refused.len() * 5 <= tried, "too many do not load:\n{}", refused[..refused.len().min(20)].join("\n"));
    };
    assert!(system::spawn_for("programs", true, try_all).join().is_ok());
}

#[test]
fn not_in_reads_its_list_before_the_item_is_worked_out() {
    let setup = load("fn tick() { let list = [1]; print(list.pop() !in list); }").unwrap();
    assert_eq!(story(&setup, false)[0], "false");
    assert_eq!(difference(&setup), None);
}

#[test]
fn the_programs_of_ci_call_every_standard_function() {
    let all: String = IN_CI.map(generator::program).collect();
    let names: std::collections::BTreeSet<&str> = all.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    assert!(generator::LIBRARY.len() > 300);
    for (name, _) in generator::LIBRARY.iter() {
        assert!(names.contains(name.trim_start_matches("get$")), "nothing calls {name}");
    }
}
