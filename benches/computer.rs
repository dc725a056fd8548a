//! Measures MultiWar's computer: `cargo bench --bench computer`.

use rockery::engine::content::input::Input;
use rockery::engine::problem::{Problem, strictly};
use rockery::engine::run::Loader;
use rockery::engine::run::{Run, Setup};
use rockery::host::desktop::disk;
use std::path::Path;
use std::time::{Duration, Instant};

const GAMES: u64 = 200;
/// No game comes near this; it ends one whose players have stopped giving orders.
const MOST_TICKS: u64 = 100_000;

fn load(name: &str, brains: [&str; 2]) -> Setup {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/multiwar/scenarios").join(name);
    let setup = strictly(|problems| Loader::default().setup(&disk::with_embedded(), &path, None, problems))
        .expect("the benchmark's project is sound");
    setup.with_overrides(&[format!("brains={brains:?}")]).expect("the theme has `brains`")
}

fn var(run: &Run, name: &str) -> i64 {
    run.world().var(run.setup.theme(), name).and_then(|value| value.as_int()).unwrap_or(0)
}

/// Each seed is played twice, once from each side.
fn wins_against(opponent: &str) -> Result<u64, Problem> {
    let mut wins = 0;
    for (team, brains) in [(1, ["computer", opponent]), (2, [opponent, "computer"])] {
        let setup = load("arena.toml", brains);
        for seed in 1..=GAMES / 2 {
            let mut run = Run::new(setup.clone(), seed)?;
            while !run.is_over() && run.world().tick < MOST_TICKS {
                run.play(&[Input::default()])?;
            }
            wins += u64::from(var(&run, "winner") == team);
        }
    }
    Ok(wins)
}

/// The longest that one team thought over a whole turn, in a whole game.
fn longest_turn() -> Result<Duration, Problem> {
    let mut run = Run::new(load("crowd.toml", ["computer"; 2]), 1)?;
    let mut turns = std::collections::BTreeMap::<(i64, i64), Duration>::new();
    loop {
        let turn = (var(&run, "round"), var(&run, "team"));
        let began = Instant::now();
        let Some(order) = run.think()? else { return Ok(turns.into_values().max().unwrap_or_default()) };
        *turns.entry(turn).or_default() += began.elapsed();
        run.step_with(order, true)?;
    }
}

fn main() {
    let measure = || -> Result<(), Problem> {
        println!("longest turn of thought, 40 units a team on 50 × 50: {:.0?}", longest_turn()?);
        for opponent in ["random", "charger"] {
            println!("wins against {opponent}: {} of {GAMES}", wins_against(opponent)?);
        }
        Ok(())
    };
    if let Err(problem) =
        rockery::host::desktop::system::spawn("benchmark", measure).join().expect("the benchmark panicked")
    {
        eprintln!("{problem}");
        std::process::exit(1);
    }
}
