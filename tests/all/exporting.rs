//! `rockery export`, and the game by itself that comes of it. `.ci/browser` plays the pages.

use crate::app::Window;
use crate::seat::{Seat, game_of};
use crate::support::*;
use base64::Engine;
use rockery::engine::content::disk::Disk;
use rockery::engine::content::files::{Files, slashed};
use rockery::host::desktop::{carrying, disk};
use rockery::play::playback::InlineDriver;
use rockery::play::standalone::gathering::Scope;
use rockery::play::standalone::windowless::Windowless;
use rockery::play::standalone::{Bundle, link};
use rockery::play::storage::MemoryStorage;
use rockery::play::store::Store;
use rockery::play::{Play, Request, TimeRequest};
use std::path::{Path, PathBuf};
use std::process::Command;

const THEME: &str = r#"format = 1
script = "game.rhai"
ticks_per_second = 0
layers.cave.default = "air"
kinds.air = { glyph = ".", sprite = "boulder/earth.png", tuning = { pace = 1 } }
actions = { go.keys = ["G"], wait.keys = ["W"] }
vars.steps = 0
"#;
const SCRIPT: &str = "fn tick() { if held(\"go\") { vars.steps += at(0, 0).pace; } if vars.steps >= 2 { win(); } }";
const LEVEL: &str = "format = 1\ntheme = \"g\"\nmap.cave = \"...\"\n";
const FILES: [(&str, &str); 5] = [
    ("themes/g.toml", THEME),
    ("scripts/game.rhai", SCRIPT),
    ("scenarios/a.toml", LEVEL),
    ("scenarios/a.replay", "format = 1\ninput = \"go*2\"\n"),
    ("scenarios/b.toml", LEVEL),
];

/// With the page that the web player is built from, which has the gaps but no player.
fn project() -> Project {
    let project = Project::new();
    for (name, text) in FILES {
        project.write(&format!("g/{name}"), text);
    }
    let page = std::fs::read_to_string(repository().join("src/web/page.html")).unwrap();
    project.write("player.html", page.replace("{{engine}}", rockery::engine::MARK));
    project
}

fn export_page(project: &Project, game: &str, more: &[&str]) -> Outcome {
    project.rockery(&[&["export", game, "--web", "--player", "player.html", "--out", "out.html"], more].concat())
}

fn bundle_in_page(project: &Project, game: &str, more: &[&str]) -> Bundle {
    let done = export_page(project, game, more);
    assert_eq!(done.status, 0, "{}", done.err);
    let page = project.read("out.html");
    let text = page.split("id=\"game\">").nth(1).unwrap().split('<').next().unwrap();
    Bundle::from_bytes(Path::new("page"), &base64::prelude::BASE64_STANDARD.decode(text).unwrap()).unwrap()
}

fn names(tree: &rockery::engine::content::files::Tree) -> Vec<String> {
    tree.keys().map(|name| slashed(name)).collect()
}

#[test]
fn a_page_carries_what_its_game_uses_and_no_more() {
    let project = project();
    project.write("g/scripts/old.rhai", "fn tick() {}");
    project.write("g/README.md", "Notes");
    project.write("g/secrets.txt", "Not for players");
    assert_mentions(
        &export_page(&project, "g", &[]).out,
        &["2 levels and 1 solution", "without 1 file that it does not use"],
    );
    let bundle = bundle_in_page(&project, "g", &[]);
    assert_eq!(names(&bundle.builtin), ["assets/boulder/earth.png"]);
    let own = [
        "README.md",
        "pack.toml",
        "scenarios/a.replay",
        "scenarios/a.toml",
        "scenarios/b.toml",
        "scripts/game.rhai",
        "themes/g.toml",
    ];
    assert_eq!(names(&bundle.pack.tree), own);
    assert_eq!(bundle.icon_pixels().unwrap().dimensions(), (128, 128));
    let first = project.read("out.html");
    assert_eq!(project.rockery(&["pack", "g"]).status, 0);
    assert_eq!(export_page(&project, "g.rockery", &[]).status, 0);
    assert!(first == project.read("out.html"), "a project and its pack give the same page");
}

#[test]
fn a_level_a_folder_a_built_in_game_and_a_foreign_file_can_each_be_exported() {
    let project = project();
    project.write("g/scenarios/more/c.toml", LEVEL);
    project.write("g/drafts/d.toml", LEVEL);
    project.write("two.sok", "#####\n#@$.#\n#####\n\n######\n#@ $.#\n######\n");
    let levels = |game: &str, more: &[&str]| {
        let bundle = bundle_in_page(&project, game, more);
        (bundle.pack.manifest.title.clone(), Windowless::new(bundle.files()).levels().join(" "))
    };
    assert_eq!(levels("g", &[]), ("G".into(), "a b more/c".into()));
    assert_eq!(levels("g", &["--without", "b"]).1, "a more/c");
    assert_eq!(levels("g/scenarios/b.toml", &[]), ("B".into(), "b".into()));
    assert_eq!(levels("g/scenarios/more", &[]), ("More".into(), "more/c".into()));
    assert_eq!(levels("g/drafts/d.toml", &[]).1, "drafts/d");
    assert_eq!(levels("two.sok", &[]).1.split(' ').count(), 2);
    assert!(levels("wick/shore", &[]).1.split(' ').count() > 10, "a room brings the rooms that it leads to");
    let boulder = bundle_in_page(&project, "boulder", &[]);
    assert_eq!(boulder.pack.manifest.title, "Boulder Dash");
    let is_of_another = |name: &&String| {
        ["snake", "wick", "multiwar", "gnome", "gold_", "shooter"].iter().any(|game| name.contains(game))
    };
    assert_eq!(names(&boulder.builtin).iter().find(is_of_another), None);
    assert!(boulder.builtin.contains_key(Path::new("themes/boulder_frost.toml")), "it keeps its looks");
}

#[test]
fn errors_and_failing_solutions_stop_an_export_and_say_where() {
    let cases = [
        ("g/scripts/game.rhai", "fn tick() { wim(); }", "game.rhai:1:13"),
        ("g/scenarios/a.replay", "format = 1\ninput = \"go\"\n", "--anyway"),
        ("g/pack.toml", "format = 1\nstart = \"bb\"\n", "pack.toml:2:9: error: no level to start at named `bb`"),
        ("g/pack.toml", "format = 1\nicon = \"mine.png\"\n", "pack.toml:2:8: error: no file `mine.png`"),
        ("g/pack.toml", "format = 1\nrewind = \"no\"\n", "pack.toml:2:10"),
        ("player.html", "<p>Hello", "not Rockery's web player"),
    ];
    for (file, text, words) in cases {
        let project = project();
        project.write(file, text);
        let done = export_page(&project, "g", &[]);
        assert_mentions(&done.err, &[words]);
        assert!(done.status == 1 && !project.path("out.html").exists(), "{words}");
        assert_eq!(export_page(&project, "g", &["--anyway"]).status == 0, words == "--anyway");
    }
    let project = project();
    assert_eq!(project.rockery(&["export", "g"]).status, 2);
    assert_mentions(&project.rockery(&["export", "g", "--exe", "--out", "g/scenarios/a.toml"]).err, &["not replaced"]);
    assert_mentions(
        &project.rockery(&["export", "g", "--exe", "--player", "player.html", "--out", "x"]).err,
        &["not a program"],
    );
    project.change("player.html", rockery::engine::MARK, "rockery-engine-0");
    assert_mentions(&export_page(&project, "g", &[]).err, &["warning", "run `packaging/web` again"]);
}

#[test]
fn without_the_web_player_it_says_what_to_run() {
    let project = project();
    let copy = project.path("bin/rockery");
    std::fs::create_dir(project.path("bin")).unwrap();
    // Another process writes it, as a file that any thread here had open for writing could not be run.
    assert!(Command::new("cp").arg(env!("CARGO_BIN_EXE_rockery")).arg(&copy).status().unwrap().success());
    let export = || Command::new(&copy).args(["export", "g", "--web"]).current_dir(&project.root).output().unwrap();
    assert_mentions(
        &String::from_utf8_lossy(&export().stderr),
        &[&format!("packaging/web '{}'", project.path("bin").display())],
    );
    std::fs::rename(project.path("player.html"), project.path("bin/rockery-web-player.html")).unwrap();
    assert!(export().status.success() && project.path("g.html").exists());
}

#[test]
fn an_exported_program_replays_its_own_solutions_with_its_project_gone() {
    let project = project();
    assert_eq!(project.rockery(&["export", "snake", "--exe", "--out", "empty/first"]).status, 0);
    assert_eq!(
        project.rockery(&["export", "g", "--exe", "--player", "empty/first", "--out", "empty/second"]).status,
        0
    );
    std::fs::remove_dir_all(project.path("g")).unwrap();
    for (name, wanted) in [("first", "3 passed, 0 failed\n"), ("second", "1 passed, 0 failed\n")] {
        let done =
            Command::new(project.path("empty").join(name)).arg("verify").current_dir(project.path("empty")).output();
        assert_eq!(String::from_utf8_lossy(&done.unwrap().stdout), wanted);
    }
    let size = |name: &str| project.path(name).metadata().unwrap().len();
    assert!(size("empty/second") < size("empty/first"), "the first game has made way");
}

#[test]
fn a_player_for_windows_gets_its_ending_and_loses_its_console() {
    let project = project();
    let mut player = [&b"MZ"[..], &[0; 400]].concat();
    player[0x3c] = 0x80;
    player[0x80..0x82].copy_from_slice(b"PE");
    // The PE format has the subsystem 68 bytes into the optional header, which follows 24 bytes of other headers.
    player[0x80 + 24 + 68] = 3;
    project.write("player.exe", &player);
    assert_eq!(project.rockery(&["export", "g", "--exe", "--player", "player.exe"]).status, 0);
    player[0x80 + 24 + 68] = 2;
    assert!(std::fs::read(project.path("g.exe")).unwrap().starts_with(&player));
    let game = carrying::game_in(&project.path("g.exe")).unwrap().unwrap();
    assert_eq!(Bundle::from_bytes(Path::new("g.exe"), &game).unwrap().pack.manifest.title, "G");
}

fn alone(changes: &[(&str, &str)], storage: &MemoryStorage) -> Seat {
    let files = game_of(&[&FILES[..], changes].concat());
    let bundle = Scope::of(&files, Path::new("game")).unwrap().gather(&files).unwrap();
    let mut seat =
        Seat(Play::of_bundle(bundle, Store::open(Box::new(storage.clone())), Box::<InlineDriver>::default(), 1));
    seat.ask(Request::OpenBundle);
    seat
}

fn place(seat: &Seat) -> Option<(String, u64)> {
    Some((rockery::engine::content::files::stem(seat.0.level()?), seat.tick()))
}

#[test]
fn a_game_starts_where_its_author_says_and_then_where_it_was_left() {
    let starting = |start: &str| {
        place(&alone(&[("pack.toml", &format!("format = 1\nstart = \"{start}\""))], &MemoryStorage::default()))
    };
    assert_eq!([starting(""), starting("b"), starting("menu")], [Some(("a".into(), 0)), Some(("b".into(), 0)), None]);

    let storage = MemoryStorage::default();
    let mut seat = alone(&[], &storage);
    seat.tap("go go");
    assert_eq!(place(&alone(&[], &storage)), Some(("b".into(), 0)), "even if it ended without a word");
    seat.ask(Request::CarryOn);
    seat.tap("go");
    seat.ask(Request::KeepQuietly);
    assert_eq!(place(&alone(&[], &storage)), Some(("b".into(), 1)));
    let changed = LEVEL.replace("...", "....");
    assert_eq!(
        place(&alone(&[("scenarios/b.toml", &changed)], &storage)),
        Some(("b".into(), 0)),
        "a new version begins afresh"
    );
}

#[test]
fn games_are_stored_apart_by_title_and_author_or_by_their_id() {
    let name = |keys: &str| {
        let seat = alone(&[("pack.toml", &format!("format = 1\n{keys}"))], &MemoryStorage::default());
        seat.0.bundle().unwrap().pack.manifest.storage_name()
    };
    let all = [
        "title = '洞窟'",
        "title = '宝石'",
        "title = 'A'",
        "title = 'a'",
        "title = 'A'\nauthor = 'B'",
        "title = '../..'",
    ]
    .map(name);
    assert_eq!(all.iter().collect::<std::collections::BTreeSet<_>>().len(), all.len());
    assert!(all.iter().all(|name| name.chars().all(|letter| letter.is_alphanumeric() || letter == '-')));
    assert_eq!(name("id = 'x'\ntitle = 'A'"), name("id = 'x'\ntitle = 'B'\nauthor = 'C'"));
}

#[test]
fn tuning_lasts_from_level_to_level_and_sets_no_score() {
    let mut seat = alone(&[], &MemoryStorage::default());
    seat.ask(Request::Tune("air.pace".into(), 2.into()));
    for _ in ["a", "b"] {
        seat.tap("go");
        assert!(seat.0.ending().unwrap().entries.is_empty());
        seat.ask(Request::CarryOn);
    }
    assert!(seat.0.store().scores().tables.is_empty());
}

#[test]
fn a_link_holds_the_run_as_it_stands_after_rewinding_and_reloading() {
    let storage = MemoryStorage::default();
    let mut seat = alone(&[], &storage);
    seat.tap("wait wait wait");
    seat.ask(TimeRequest::Seek(1));
    seat.tap("go");
    seat.ask(Request::KeepQuietly);
    let mut seat = alone(&[], &storage);
    seat.tap("wait");
    let run = seat.0.run_so_far().unwrap();
    assert_eq!(run.input.split_whitespace().collect::<Vec<_>>(), ["wait", "go", "wait"]);

    let mut reader = alone(&[], &MemoryStorage::default());
    reader.ask(Request::FollowLink(link::fragment(&run).unwrap()));
    reader.wait(20);
    assert!(reader.0.is_watching() && reader.0.frame().unwrap().world.vars == seat.0.frame().unwrap().world.vars);
    assert_eq!(reader.tick(), 3);

    seat.ask(Request::Tune("air.pace".into(), 0.into()));
    assert!(seat.0.run_so_far().is_none(), "its inputs would lead elsewhere");
}

#[test]
fn a_link_that_is_damaged_or_of_another_game_says_so_and_leaves_the_game_as_it_is() {
    let mut seat = alone(&[], &MemoryStorage::default());
    seat.tap("wait");
    let mut run = seat.0.run_so_far().unwrap();
    let whole = link::fragment(&run).unwrap();
    run.level = "../<built-in>/themes/g.toml".into();
    for (fragment, words) in [
        (whole[..whole.len() - 12].into(), "cut short"),
        ("run=%%".into(), "damaged"),
        (link::fragment(&run).unwrap(), "does not have"),
    ] {
        seat.0.take_news();
        seat.ask(Request::FollowLink(fragment));
        assert!(
            seat.0
                .take_news()
                .iter()
                .any(|news| matches!(news, rockery::play::News::Notice(text) if text.contains(words)))
        );
        assert_eq!((seat.tick(), seat.0.is_watching()), (1, false));
    }
}

/// As on Windows and macOS.
#[derive(Debug)]
struct AnyCapitals;

impl Disk for AnyCapitals {
    fn is_file(&self, path: &Path) -> bool {
        path.as_os_str().eq_ignore_ascii_case("/g/assets/hero.png")
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        Some(path.as_os_str().to_ascii_lowercase().into())
    }
}

#[test]
fn a_name_in_other_capitals_is_refused_even_where_the_disk_would_take_it() {
    let files = Files::embedded().with_disk(std::sync::Arc::new(AnyCapitals));
    assert!(files.find(Path::new("/G"), "assets", "hero.png").is_ok());
    assert_mentions(
        &files.find(Path::new("/G"), "assets", "Hero.png").unwrap_err(),
        &["`assets/Hero` is spelt `assets/hero`"],
    );
}

#[test]
fn renaming_the_icon_or_the_first_level_follows_into_the_manifest() {
    let project = project();
    project.write("g/pack.toml", "format = 1\nicon = \"face.png\"\nstart = \"b\"\n");
    project.write("g/assets/face.png", std::fs::read(repository().join("assets/icon.png")).unwrap());
    for (file, new, wanted) in
        [("g/assets/face.png", "logo.png", "icon = \"logo.png\""), ("g/scenarios/b.toml", "c", "start = \"c\"")]
    {
        let renaming = rockery::authoring::project::uses::renaming(&disk::with_embedded(), &project.path(file), new);
        assert_mentions(&renaming.rewrites[0].text(), &[wanted]);
    }
}

#[test]
fn the_window_exports_and_asks_before_it_passes_over_a_failing_solution() {
    let project = project();
    project.write("g/scenarios/a.replay", "format = 1\ninput = \"go\"\n");
    let mut window = Window::open(&project, Some("g/scenarios/a.toml"), true);
    window.click("File");
    window.click("Export…");
    window.click("A program");
    window.click("Choose where…");
    window.type_text(project.path("game").to_str().unwrap());
    window.keys(&[egui::Key::Enter]);
    window.until_shown("Nothing was exported");
    assert!(!project.path("game").exists());
    window.click("Export anyway");
    window.until_shown("2 levels and 1 solution");
    assert!(carrying::game_in(&project.path("game")).unwrap().is_some());
}

#[test]
fn a_name_that_promises_something_else_is_refused_and_a_folder_is_no_obstacle() {
    let project = project();
    project.write("notes", "mine");
    for (form, out, message) in
        [("--web", "notes", "`.html`"), ("--exe", "a.exe", "not run on Windows"), ("--exe", "notes", "not replaced")]
    {
        let player: &[&str] = if form == "--web" { &["--player", "player.html"] } else { &[] };
        assert_mentions(&project.rockery(&[&["export", "g", form, "--out", out], player].concat()).err, &[message]);
    }
    assert_eq!(project.read("notes"), "mine");
    assert_mentions(&project.rockery(&["export", "g", "--exe"]).out, &["to g-game"]);
}

#[test]
fn the_start_level_can_be_left_out_and_a_name_must_mean_one_level() {
    let project = project();
    project.write("g/pack.toml", "format = 1\nstart = \"b\"\n");
    assert_eq!(bundle_in_page(&project, "g", &["--without", "b"]).pack.manifest.start, "");
    project.write("g/scenarios/more/b.toml", LEVEL);
    assert_mentions(&export_page(&project, "g", &[]).err, &["several levels", "`more/b`"]);
    assert_eq!(export_page(&project, "g", &["--without", "b"]).status, 2);
}

#[test]
fn the_icon_is_made_on_the_project_page_and_a_strip_gives_its_first_frame() {
    let project = project();
    project.write("g/pack.toml", "format = 1\n");
    let mut window = Window::open(&project, Some("g/scenarios/a.toml"), true);
    window.click("File");
    window.click("Export…");
    window.click_containing("Change the title");
    window.click("Create");
    window.chord(egui::Modifiers::COMMAND, egui::Key::S);
    eventually("the icon is saved", || {
        project.path("g/assets/icon_2.png").exists() || project.path("g/assets/icon.png").exists()
    });
    assert_mentions(&project.read("g/pack.toml"), &["icon = \"icon"]);

    project.write("g/pack.toml", "format = 1\nicon = \"classic/diamond.png\"\n");
    let icon = bundle_in_page(&project, "g", &[]).icon_pixels().unwrap();
    assert!(
        icon.pixels().filter(|pixel| pixel[3] > 0).count() > icon.len() / 4 / 4,
        "it fills a quarter of the square"
    );
}
