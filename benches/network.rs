//! What a network game sends, and what rolling back costs a guest, at 150 ms of round trip: `cargo bench --bench network`.
//! The network and its clock are simulated, and the work is real. It fails if a guest's work does not fit in a frame.

#[allow(dead_code)]
#[path = "../tests/all/network/wires.rs"]
mod wires;

use rockery::engine::problem::strictly;
use rockery::engine::run::{Loader, Setup};
use rockery::engine::script::Hook;
use rockery::engine::world::{Dice, Outcome};
use rockery::host::desktop::disk;
use rockery::play::playback::Instruction;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;
use wires::{Game, Who};

const ROUND_TRIP_MS: u64 = 150;
const FRAME: Duration = Duration::from_micros(16_667);
const SECONDS: u64 = 120;
const BETWEEN_KEYS_MS: u64 = 250;
/// Each with its guests, and a pace in place of its own.
const CASES: [(&str, usize, Option<f64>); 4] = [
    ("boulder/after-you", 1, None),
    ("boulder/the-deep", 1, None),
    ("boulder/the-deep", 1, Some(60.0)),
    ("multiwar/five-realms", 4, None),
];

/// The pace is written into the level's text, as that is what guests get.
fn load(name: &str, pace: Option<f64>) -> Setup {
    let mut files = disk::with_embedded();
    let path = files.builtin().join(Path::new("scenarios").join(name)).with_extension("toml");
    if let Some(pace) = pace {
        let level = files.read(&path).expect("the level is built in");
        files.set_unsaved(&path, Some([format!("ticks_per_second = {pace}\n").as_bytes(), &level].concat().into()));
    }
    strictly(|problems| Loader::default().setup(&files, &path, None, problems)).expect("the level is sound")
}

/// Lets go of one direction and holds another, or gives an order.
fn press_something(game: &mut Game, who: Who, dice: &mut Dice) {
    const WORDS: [&str; 5] = ["up", "down", "left", "right", "skip_unit"];
    if game.run(0).setup.rules.uses_pointer() {
        return game.tell(who, Instruction::Hook(Hook::Command, vec![WORDS[dice.between(0, 4) as usize].into()]));
    }
    let held = dice.between(0, 3) as usize;
    for (index, direction) in WORDS[..4].iter().enumerate() {
        game.hold(who, direction, index == held);
    }
}

fn main() -> ExitCode {
    println!("| level | joining | to a guest | from a guest | ticks ahead | a guest's work: 99% | longest |");
    let mut fits = true;
    for (name, guests, pace) in CASES {
        let setup = load(name, pace);
        let mut game = Game::started(&setup, guests, ROUND_TRIP_MS, 1);
        let joining = std::mem::take(&mut game.net().bytes)[0] / guests;
        game.net().jitter = Duration::from_millis(10);
        game.seen[1].work.clear();
        let (mut dice, mut ahead) = (Dice::new(2), 0);
        for round in 0..SECONDS * 1000 / BETWEEN_KEYS_MS {
            if game.run(0).is_over() {
                game.tell(0, Instruction::Start { number: 0, setup: setup.clone(), seed: round, resumed: None });
            }
            for who in 0..=guests {
                press_something(&mut game, who, &mut dice);
            }
            for _ in 0..BETWEEN_KEYS_MS / 10 {
                game.pass(10);
                let frame = game.seen[1].frame.as_ref();
                let running = frame.filter(|frame| frame.world.outcome == Outcome::Playing);
                ahead = ahead.max(running.map_or(0, |frame| frame.shown_world().tick - frame.world.tick));
            }
        }
        let has_differed = game.seen.iter().flat_map(|seen| &seen.notices).any(|notice| notice.contains("differ"));
        assert!(!has_differed, "a guest of {name} had to be put right");
        let [to, from] = game.net().bytes.map(|bytes| bytes / guests / SECONDS as usize);
        let work = &mut game.seen[1].work;
        work.sort();
        let [most, longest] = [99, 100].map(|share| work[(work.len() - 1) * share / 100]);
        let name = pace.map_or(name.into(), |pace| format!("{name} at {pace} ticks a second"));
        println!("| {name} | {} KB | {to} B/s | {from} B/s | {ahead} | {most:.2?} | {longest:.2?} |", joining / 1000);
        fits &= longest < FRAME;
    }
    if fits { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
