//! What an hour of play costs the timeline, and how fast a changed past is played again: `cargo bench --bench timeline`.
//! Each game is measured in a process of its own, so that one's freed memory does not hide the next one's.

use rockery::engine::content::input::{Input, Press};
use rockery::engine::problem::strictly;
use rockery::engine::run::Loader;
use rockery::engine::run::{Run, Setup};
use rockery::engine::world::{Dice, Outcome};
use rockery::host::desktop::disk;
use std::path::Path;
use std::time::{Duration, Instant};

/// A busy level of each game, with the overrides that keep it going.
const LEVELS: [(&str, &[&str]); 5] = [
    ("benches/levels/cave-40x22.toml", &[]),
    ("scenarios/gnome_stones/butterfly-house.toml", &["time=0"]),
    ("benches/levels/seeker-5.toml", &[]),
    ("scenarios/multiwar/five-realms.toml", &["computer=[1,2,3,4,5]", "rounds=9999"]),
    ("scenarios/egg_shooter/gull-regatta.toml", &["time=3600"]),
];
const SEEKS: usize = 200;
const SLIDER_STEPS: usize = 100;
/// The computer's pace in a game that ticks on orders.
const ORDERS_A_SECOND: f64 = 1.0 / 0.28;

fn load(name: &str, overrides: &[&str]) -> Setup {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
    let setup = strictly(|problems| Loader::default().setup(&disk::with_embedded(), &path, None, problems));
    let overrides: Vec<String> = overrides.iter().map(|entry| (*entry).into()).collect();
    setup.expect("the level is sound").with_overrides(&overrides).expect("the overrides fit")
}

/// Zero where the system does not tell.
fn resident_megabytes() -> f64 {
    let status = if cfg!(target_os = "linux") { std::fs::read_to_string("/proc/self/status").ok() } else { None };
    let line = status.as_deref().and_then(|status| status.lines().find(|line| line.starts_with("VmRSS")));
    line.and_then(|line| line.split_whitespace().nth(1)?.parse::<f64>().ok()).unwrap_or(0.0) / 1024.0
}

/// Seeded play that never ends: a move that ends the run is rewound, as a player would, and another is tried.
/// A war between computers is played only until it is decided.
fn play(setup: Setup, seconds: f64) -> Run {
    let theme = setup.rules.theme.clone();
    let mut run = Run::new(setup, 1).expect("it starts");
    let mut dice = Dice::new(3);
    let rate = Some(run.machine.ticks_per_second).filter(|&rate| rate > 0.0).unwrap_or(ORDERS_A_SECOND);
    let steers = |action: &&rockery::engine::content::theme::Action| {
        action.group.is_some() || action.pointer == Some(rockery::engine::content::theme::Pointer::Move)
    };
    let actions: Vec<_> = theme.actions.iter().filter(|(_, action)| steers(action)).collect();
    let mut input = Input::default();
    let mut setbacks = 0;
    while (run.world().tick as f64) < seconds * rate - 2.0 {
        if let Some((name, action)) = actions.get(dice.between(0, actions.len() as i64 * 3) as usize) {
            let args = action.args.iter().map(|_| dice.between(-200, 200)).collect();
            input = [Press { args, ..Press::new(name.as_str(), 1) }].into_iter().collect();
        }
        run.play(std::slice::from_ref(&input)).expect("no script fails");
        if run.world().outcome != Outcome::Playing {
            if run.machine.ticks_per_second == 0.0 {
                break;
            }
            setbacks += 1;
            assert!(setbacks < 100_000, "the level cannot be kept going beyond tick {}", run.world().tick);
            run.seek(run.world().tick.saturating_sub(dice.between(2, 40) as u64));
        }
    }
    run
}

fn hour(name: &str, overrides: &[&str]) {
    let setup = load(name, overrides);
    let before = resident_megabytes();
    let mut run = play(setup, 3600.0);
    let ticks = run.world().tick;
    let megabytes = resident_megabytes() - before;
    let mut dice = Dice::new(4);
    let seek = |_| {
        let tick = dice.between(0, ticks as i64) as u64;
        let began = Instant::now();
        run.seek(tick);
        began.elapsed()
    };
    let mut times: Vec<Duration> = (0..SEEKS).map(seek).collect();
    times.sort();
    let game = &run.setup.theme().name;
    let median = times[SEEKS / 2];
    let slowest = times[SEEKS - 1];
    println!(
        "{game}: {ticks} ticks take {megabytes:.0} MB; a seek takes {median:.1?}, the slowest of {SEEKS} {slowest:.1?}"
    );
}

/// From new rules at tick 1 to the whole forecast.
fn changed_past() {
    let mut run = play(load(LEVELS[0].0, &[]), 300.0);
    let last = run.world().tick;
    let once = |_| {
        let rules = load(LEVELS[0].0, &[]);
        run.seek(1);
        let began = Instant::now();
        run.change(rules, &[]).expect("the rules fit");
        let forecast = run.fork().into_run().forecast(|| true);
        assert_eq!(forecast.tick, last, "the run ended early");
        began.elapsed()
    };
    let mut times: Vec<Duration> = (0..9).map(once).collect();
    times.sort();
    println!("five minutes, {last} ticks, are played again in {:.1?}, the slowest of 9 in {:.1?}", times[4], times[8]);
}

/// What the journal keeps while a slider of the theme is dragged in a running game, one step on each tick.
fn dragged_slider() {
    let mut files = disk::with_embedded();
    let mut loader = Loader::default();
    let level = Path::new(env!("CARGO_MANIFEST_DIR")).join(LEVELS[2].0);
    let theme = "themes/gold_seeker.toml";
    let theme = files.builtin().join(theme);
    let mut run = play(load(LEVELS[2].0, &[]), 0.0);
    let text = files.read(&theme).expect("it is built in");
    let before = resident_megabytes();
    for step in 0..SLIDER_STEPS {
        files.set_unsaved(&theme, Some([&text[..], format!("# {step}").as_bytes()].concat().into()));
        loader.forget_files();
        let setup =
            strictly(|problems| loader.setup(&files, &level, Some(&theme), problems)).expect("the level is sound");
        run.change(setup, &[]).and_then(|()| run.play(&[Input::default()])).expect("no script fails");
    }
    let ticks = run.world().tick;
    let megabytes = resident_megabytes() - before;
    println!("{SLIDER_STEPS} versions of the theme in {ticks} ticks take {megabytes:.0} MB");
}

fn main() {
    if let Some(index) = std::env::args().nth(1).and_then(|text| text.parse::<usize>().ok()) {
        let measure = move || match LEVELS.get(index) {
            Some((name, overrides)) => hour(name, overrides),
            None if index == LEVELS.len() => changed_past(),
            None => dragged_slider(),
        };
        return assert!(rockery::host::desktop::system::spawn("benchmark", measure).join().is_ok());
    }
    for index in 0..LEVELS.len() + 2 {
        let child = std::env::current_exe()
            .and_then(|program| std::process::Command::new(program).arg(index.to_string()).status());
        assert!(child.is_ok_and(|status| status.success()));
    }
}
