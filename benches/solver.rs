//! How many levels the solver wins: `cargo bench --bench solver -- SECONDS (GAME | FILE)…`, where `GAME` is a bundled
//! game and `FILE` a foreign level file.

use rockery::authoring::import::Import;
use rockery::authoring::solve::{DEFAULT_MEGABYTES, Limits, Verdict, solve};

use rockery::engine::problem::strictly;
use rockery::engine::run::Loader;
use rockery::host::desktop::disk;
use rockery::play::library;
use std::path::{Path, PathBuf};
use std::time::Instant;

fn measure(name: &str, seconds: f64) {
    let mut files = disk::with_embedded();
    let mut loader = Loader::default();
    let path = disk::absolute(Path::new(name));
    let folder =
        if Import::mount(&mut files, &path).is_some() { path } else { files.builtin().join("scenarios").join(name) };
    let campaigns = library::campaigns(&files, &files.project_around(&folder));
    let levels: Vec<PathBuf> =
        campaigns.iter().flat_map(|campaign| campaign.paths()).filter(|level| level.starts_with(&folder)).collect();
    assert!(!levels.is_empty(), "`{name}` has no levels");
    let mut solved = 0;
    for level in &levels {
        let setup = strictly(|problems| loader.setup(&files, level, None, problems)).expect("the level is sound");
        let began = Instant::now();
        let verdict =
            solve(&setup, 1, Limits::new(seconds, DEFAULT_MEGABYTES), &Default::default()).expect("no script fails");
        solved += usize::from(matches!(verdict, Verdict::Solved { .. }));
        println!("  {}: {} after {:.1} s", setup.level.name, verdict.name(), began.elapsed().as_secs_f64());
    }
    println!("{name}: {solved} of {} at {seconds} s each", levels.len());
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    let seconds = arguments.first().map_or(60.0, |text| text.parse().expect("the first argument is the seconds"));
    let names = arguments.get(1..).filter(|names| !names.is_empty()).map(<[String]>::to_vec);
    let names = names.unwrap_or_else(|| ["boulder", "gnome_stones", "gold_seeker"].map(String::from).into());
    let measure_all = move || {
        for name in &names {
            measure(name, seconds);
        }
    };
    assert!(rockery::host::desktop::system::spawn("benchmark", measure_all).join().is_ok());
}
