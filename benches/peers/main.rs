//! Sets scripts beside the same in Lua and Rust, and measures how the engine scales: `cargo bench --bench peers`.
//! Names after `--` choose parts: `life`, `balls`, `moves`, `settled`, `avalanche`, `scaling` and `window`.

mod cases;
mod native;
mod window;

use rockery::engine::content::input::{Input, parse_text};
use rockery::engine::problem::strictly;
use rockery::engine::run::Loader;
use rockery::engine::run::{Run, Setup};
use rockery::engine::world::Dice;
use rockery::host::desktop::disk;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const REPEATS: usize = 7;

/// A scratch project.
pub struct Bench(tempfile::TempDir);

fn in_repository(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn load(path: &Path) -> Setup {
    strictly(|problems| Loader::default().setup(&disk::with_embedded(), path, None, problems))
        .expect("the benchmark's level is sound")
}

fn level(theme: &str, layer: &str, map: &str) -> String {
    let time = if layer == "cave" { "settings.time = 9999\n" } else { "" };
    format!("format = 1\ntheme = \"{theme}\"\n{time}map.{layer} = '''\n{map}\n'''\n")
}

impl Bench {
    fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.0.path().join(name);
        rockery::host::desktop::save::write(&path, text.as_bytes()).expect("the scratch folder can be written to");
        path
    }

    fn cave(&self, theme: &str, map: &str) -> Setup {
        load(&self.write("scenarios/cave.toml", &level(theme, "cave", map)))
    }
}

fn least<T>(repeats: usize, mut work: impl FnMut() -> T) -> Duration {
    let once = |_| {
        let began = Instant::now();
        std::hint::black_box(work());
        began.elapsed()
    };
    (0..repeats).map(once).min().unwrap_or_default()
}

/// A framed 150 × 150 cave with 15% stones, 5% diamonds and ghosts, in the corner of a map of earth and resting stones.
fn cave(side: usize, earth: bool, ghosts: usize) -> String {
    let mut dice = Dice::new(9);
    let mut cell = |x: usize, y: usize| match (x.max(y), x.min(y), dice.fraction()) {
        (149, ..) | (_, 0, _) => b'#',
        (150.., ..) => {
            if x.is_multiple_of(3) && y.is_multiple_of(2) {
                b'O'
            } else {
                b'.'
            }
        }
        (.., ..0.15) => b'O',
        (.., ..0.2) => b'*',
        (.., ..0.8) if earth => b'.',
        _ => b' ',
    };
    let mut rows: Vec<Vec<u8>> = (0..150).map(|y| (0..150).map(|x| cell(x, y)).collect()).collect();
    for (y, x) in (0..side).flat_map(|y| (0..side).map(move |x| (y, x))).filter(|(y, x)| *x.max(y) >= 150) {
        rows.resize(rows.len().max(y + 1), Vec::new());
        rows[y].push(cell(x, y));
    }
    let mut dice = Dice::new(10);
    let mut placed = 0;
    while placed < ghosts {
        let spot = &mut rows[dice.between(1, 148) as usize][dice.between(1, 148) as usize];
        placed += usize::from(*spot == b' ');
        *spot = if *spot == b' ' { b'b' } else { *spot };
    }
    rows.iter().map(|row| String::from_utf8_lossy(row)).collect::<Vec<_>>().join("\n")
}

/// The least time for a tick after `warm_up` ticks, compiling included; and the last run.
fn tick_time(setup: &Setup, warm_up: usize, inputs: &[Input]) -> (Duration, Run) {
    let once = |_| {
        let mut run = Run::new(setup.clone(), 1).expect("the level starts");
        run.play(&idle(warm_up)).expect("no script fails");
        let began = Instant::now();
        run.play(inputs).expect("no script fails");
        assert_eq!(run.world().tick as usize, warm_up + inputs.len(), "the run ended early");
        (began.elapsed() / inputs.len() as u32, run)
    };
    (0..REPEATS).map(once).min_by_key(|(time, _)| *time).expect("there are repeats")
}

fn idle(ticks: usize) -> Vec<Input> {
    vec![Input::default(); ticks]
}

/// Prints our speed beside the peers'. Each must end on the same `result`. `lua` is a script and its first argument.
fn compare(
    title: &str,
    ticks: usize,
    (ours, result): (Duration, String),
    mut native: impl FnMut() -> String,
    lua: [&OsStr; 2],
) {
    let mut theirs = String::new();
    let mut peers = vec![("Rust".to_owned(), least(REPEATS, || theirs = native()), theirs)];
    for words in [&["luajit"][..], &["luajit", "-joff"], &["lua5.4"]] {
        let mut command = std::process::Command::new(words[0]);
        command.args(&words[1..]).args(lua).args([ticks, REPEATS].map(|count| count.to_string()));
        let Ok(output) = command.output() else {
            println!("{} is not installed, and is left out", words[0]);
            continue;
        };
        let text = String::from_utf8_lossy(&output.stdout);
        let (seconds, theirs) = text.split_once('\n').expect("the script prints a time and a result");
        peers.push((
            words.join(" "),
            Duration::from_secs_f64(seconds.parse().expect("a time")),
            theirs.trim_end().into(),
        ));
    }
    println!("{title}, {ticks} ticks: {:.0} ticks a second", 1.0 / ours.as_secs_f64());
    for (peer, time, theirs) in peers {
        assert!(theirs == result, "{peer} ends on another result");
        let times = time.div_duration_f64(ours) / ticks as f64;
        println!("  {peer}: {:.0}; ours is {times:.2} × that", ticks as f64 / time.as_secs_f64());
    }
}

fn compare_case(case: &cases::Case) {
    let setup = load(&in_repository(&format!("benches/peers/scenarios/{}.toml", case.name)));
    let (ours, run) = tick_time(&setup, 0, &idle(case.ticks));
    let native = || (case.native)(std::hint::black_box(case.ticks)).to_string();
    let script = in_repository("benches/peers/cases.lua");
    compare(
        case.title,
        case.ticks,
        (ours, (case.checksum)(&run).to_string()),
        native,
        [script.as_ref(), case.name.as_ref()],
    );
}

fn compare_cave(bench: &Bench, title: &str, map: &str, ticks: usize) {
    let (ours, run) = tick_time(&bench.cave("boulder", map), 0, &idle(ticks));
    let board = rockery::engine::draw::map_text(run.world(), 0, &run.setup.level, run.setup.theme());
    let native = || {
        let mut cave = native::Cave::new(map);
        for _ in 0..ticks {
            cave.tick();
        }
        cave.map()
    };
    let (script, map) = (in_repository("benches/peers/boulder.lua"), bench.write("map.txt", map));
    compare(title, ticks, (ours, board), native, [script.as_ref(), map.as_ref()]);
}

/// A level with a tenth of its actors of some kind, and the level itself.
fn tenfold(name: &str, many: &Setup, tag: &str, input: &str) {
    let theme = many.theme();
    let mut level = (*many.level).clone();
    let mut seen = 0usize;
    let tag = theme.find_tag(tag).expect("the theme has the tag");
    let mut keeps = |kind| {
        seen += usize::from(theme.has_tag(kind, tag));
        !theme.has_tag(kind, tag) || seen.is_multiple_of(10)
    };
    level.objects.retain(|object| keeps(object.piece.kind));
    for (grid, (before, layer)) in level.layers.iter_mut().zip(many.level.layers.iter().zip(&theme.layers)) {
        before
            .iter()
            .filter(|(_, piece)| !keeps(piece.kind))
            .for_each(|(pos, _)| grid.set(pos, rockery::engine::content::grid::Piece::new(layer.default)));
    }
    let inputs = parse_text(input, theme).expect("the input is sound");
    let [few, all] = [&Setup::new(many.rules.clone(), level), many].map(|setup| tick_time(setup, 0, &inputs).0);
    println!("{name}: {} take {few:.1?} a tick, {seen} take {all:.1?}: {:.1} ×", seen / 10, all.div_duration_f64(few));
}

fn scaling(bench: &Bench, settled: &str) {
    let [small, large] =
        [settled, &cave(1000, true, 200)].map(|map| tick_time(&bench.cave("boulder", map), 1, &idle(1000)).0);
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim();
    println!(
        "after the first tick, 150 × 150 takes {small:.1?} a tick and 1000 × 1000 {large:.1?}: {:.2} ×; peak memory {peak}",
        large.div_duration_f64(small)
    );

    let bare = cave(150, true, 2000).replace(['O', '*'], ".");
    tenfold("ghosts", &bench.cave("boulder", &bare), "blue_ghost", ".*500");
    let legend = "[legend]\n\"#\" = \"frame\"\n\".\" = \"dirt\"\nb = \"firefly\"\n";
    tenfold(
        "fireflies",
        &load(&bench.write("scenarios/flies.toml", &format!("{}{legend}", level("gnome_stones", "cave", &bare)))),
        "firefly",
        ".*500",
    );
    tenfold("shooter objects", &load(&in_repository("benches/levels/shooter-200.toml")), "object", ".*600");
    tenfold(
        "MultiWar units, with the computer's thought",
        &load(&in_repository("benches/multiwar/scenarios/crowd.toml")),
        "unit",
        ".*40",
    );
    let seeker = load(&in_repository("benches/levels/seeker-5.toml"));
    let mut crowded = (*seeker.level).clone();
    let pirates: Vec<_> =
        seeker.start.world.actors.iter().filter(|actor| seeker.theme()[actor.piece.kind].name == "pirate").collect();
    crowded.objects.extend(pirates.repeat(9).iter().map(|actor| {
        rockery::engine::content::scenario::Object::new(seeker.theme(), actor.piece.clone(), actor.x, actor.y)
    }));
    tenfold("pirates", &Setup::new(seeker.rules.clone(), crowded), "pirate", "left*600");
    println!(
        "Gold Seeker with 5 pirates: {:.1?} a tick",
        tick_time(&seeker, 0, &parse_text("left*600", seeker.theme()).expect("sound input")).0
    );
}

fn measure() {
    let asked: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_asked = |part: &str| asked.is_empty() || asked.iter().any(|word| word == part);
    let bench = Bench(tempfile::tempdir().expect("a scratch folder"));
    let settled = cave(150, true, 200);
    if is_asked("scaling") {
        scaling(&bench, &settled);
    }
    for case in cases::CASES.iter().filter(|case| is_asked(case.name)) {
        compare_case(case);
    }
    if is_asked("avalanche") {
        compare_cave(&bench, "avalanche", &cave(150, false, 200), 50);
    }
    if is_asked("settled") {
        compare_cave(&bench, "settled cave", &settled, 1000);
    }
    if is_asked("window") {
        window::measure(&bench, &settled);
    }
}

fn main() {
    assert!(rockery::host::desktop::system::spawn("benchmark", measure).join().is_ok());
}
