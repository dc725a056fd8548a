//! BDCFF files: reading, drawing, refusing, the campaign, the library's folders, and export.

use crate::app::Window;
use crate::support::*;
use egui::Key;
use egui_kittest::kittest::Queryable;
use rockery::authoring::import::Import;
use rockery::engine::content::campaign::Campaign;
use rockery::engine::problem::Problems;
use rockery::host::desktop::disk;
use rockery::play::library;
use rockery::play::progress::{After, Progress};
use serde_json::{Value, json};

pub const SAMPLE: &str = include_str!("../samples/foreign/caves.bd");

fn with_sample() -> Project {
    let project = Project::new();
    project.write("a.bd", SAMPLE);
    project
}

fn with_cave(lines: &str) -> Project {
    let project = Project::new();
    project.write("a.bd", format!("[BDCFF]\nVersion=0.5\n[game]\n[cave]\nName=One\n{lines}\n[/cave]\n"));
    project
}

/// The rows that `run` prints, with `|` between them.
fn board(project: &Project, args: &[&str]) -> String {
    let done = project.rockery(&[&["run", "a.bd"], args].concat());
    assert_eq!(done.status, 0, "{}", done.err);
    done.out.lines().take_while(|line| !line.contains(" at tick ")).collect::<Vec<_>>().join("|")
}

#[test]
fn keys_come_from_the_engine_the_game_and_the_cave_at_each_difficulty() {
    let project = with_sample();
    assert_eq!(board(&project, &[]), "WWWWWWW|WPddX#W|WR wWWW|WWWWWWW");
    let settings =
        |difficulty: &str| project.run(&["a.bd", "--level", "mapped", "--difficulty", difficulty])["settings"].clone();
    let (first, last) = (settings("1"), settings("5"));
    for (name, at_first, at_last) in [
        ("time", json!(20), json!(18)),
        ("cave_delay", json!(9), json!(6)),
        ("time_value", json!(1), json!(5)),
        ("scheduling", json!("ms"), json!("ms")),
        ("edges", json!("ring"), json!("ring")),
        ("extra_diamond_value", json!(7), json!(7)),
        ("steel_colour", json!("#102030"), json!("#102030")),
        ("hidden_right", json!(1), json!(1)),
    ] {
        assert_eq!((&first[name], &last[name]), (&at_first, &at_last), "{name}");
    }
    assert_eq!(first["explosion_leaves"], json!({"kind": "diamond_birth", "state": 1}));
    assert_eq!(project.rockery(&["run", "a.bd", "--difficulty", "6"]).status, 2);
    assert_mentions(&project.rockery(&["run", "a.bd", "--level", "5"]).err, &["4 levels"]);
}

#[test]
fn a_cave_is_filled_by_the_generator_and_then_drawn_on() {
    let project = with_sample();
    // Seed 10 gives 5 for the border's cell, and then 147, 108, 205, 121 and 110.
    let first = board(&project, &["--level", "2"]);
    assert!(first.starts_with("WWWWWWWWWW|W r  r:::W|Www"), "{first}");
    assert!(first.contains("|WPX") && !first.contains('j'), "{first}");
    assert_eq!(board(&project, &["--level", "2", "--difficulty", "5"]).matches('j').count(), 2);
}

#[test]
fn each_object_draws_what_the_format_says() {
    for (keys, objects, wanted) in [
        ("", "Line=4 2 0 0 WALL", "w....|.ww..|...ww"),
        ("", "Rectangle=3 2 0 0 WALL", "wwww.|w..w.|wwww."),
        ("", "FillRect=0 0 3 2 NONE DIAMOND", ".....|.dd..|....."),
        ("", "Raster=0 0 3 2 2 2 WALL", "w.w.w|.....|w.w.w"),
        ("", "Point=1 1 WALL\nAdd=1 0 WALL WALL", ".....|.wwww|....."),
        ("", "Point=1 1 WALL\nAddBackward=1 0 WALL WALL", ".....|.ww..|....."),
        ("", "Line=2 0 2 2 WALL\nFloodFill=0 0 DIAMOND DIRT", "ddw..|ddw..|ddw.."),
        ("", "Line=2 0 2 2 WALL\nPoint=3 1 SLIME\nBoundaryFill=4 0 DIAMOND WALL", "..wdd|..wdd|..wdd"),
        ("", "Point=0 0 WALL\nCopyPaste=0 0 1 1 3 1 mirror flip", "w....|.....|....w"),
        ("", "Point=2 0 WALL\nRandomFillC64=0 0 4 0 10 0 0 0 0 SLIME DIAMOND 120 DIRT", "dswss|.....|....."),
        ("", "Point=5 0 WALL", ".....|.....|....."),
        ("BorderProperties.objectwraparound=on", "Point=5 -1 WALL", ".....|.....|w...."),
        ("Engine=BD1", "Point=5 0 WALL\nPoint=5 2 SLIME", ".....|w....|....."),
    ] {
        let project = with_cave(&format!("Size=5 3\nInitialBorder=DIRT\n{keys}\n[objects]\n{objects}\n[/objects]"));
        assert_eq!(board(&project, &[]), wanted, "{objects}");
    }
}

#[test]
fn a_refused_cave_is_named_and_costs_only_itself() {
    let project = with_sample();
    let refused = project.rockery(&["run", "a.bd", "--level", "3"]);
    assert_eq!(refused.status, 1);
    assert_mentions(&refused.err, &["a.bd:66:11", "`Haunted`", "`Skeleton`"]);
    assert_eq!(project.run(&["a.bd", "--level", "4"])["settings"]["intermission"], true);
    for (lines, thing) in [
        ("[map]\nWgW\n[/map]", "GHOST"),
        ("[map]\nW?W\n[/map]", "`?`"),
        ("RandSeed=1 -1", "RandSeed"),
        ("Gravitation=up", "Gravitation=up"),
        ("SlimeProperties=BOULDER NUT", "NUT"),
        ("[objects]\n[Level=5]\nMaze=1 1 5 5\n[/objects]", "Maze"),
        ("[objects]\nLine=1 1 x 2 WALL\n[/objects]", "Line"),
        ("Size=100000 100000", "Size"),
        ("[objects]\nFillRect=0 0 2000000000 2000000000 WALL\n[/objects]", "draw more than"),
    ] {
        let done = with_cave(lines).rockery(&["run", "a.bd"]);
        assert_eq!(done.status, 1, "{lines}");
        assert_mentions(&done.err, &["`One`", thing]);
    }
    let harmless = with_cave("AcidProperties=NUT\nSlimeProperties=NUT NUT\nEffect=DIRTLOOKSLIKEeffect NUT");
    assert_eq!(harmless.run(&["a.bd"])["settings"]["acid_food"]["kind"], "");
}

#[test]
fn what_is_ignored_is_said_and_where() {
    let project = with_cave("CaveTime=50 x 30\nCaveTiem=5\nPushingBoulderProb=2\nFrameTime=-4\nCharset=Original");
    let done = project.rockery(&["run", "a.bd", "--difficulty", "3", "--json"]);
    assert_mentions(&done.err, &["a.bd:6:13", "not a whole number", "`CaveTime`", "from 0 to 1", "0 is used"]);
    assert!(!done.err.contains("Charset"));
    let settings = serde_json::from_str::<Value>(&done.out).unwrap()["settings"].clone();
    assert_eq!((&settings["time"], &settings["push_chance"]), (&json!(50), &json!(250_000)));
}

#[test]
fn an_oversized_file_gets_a_located_error() {
    let project = Project::new();
    for (text, message) in [
        ("[cave]\n".repeat(1001), "a.bd:1002:1"),
        (";\n".repeat(3 << 20), "limit of 4 MB"),
        (";\n".repeat(100_000), "a.bd:100001:1"),
        ("[cave]\nSize=512 512\n".repeat(30), "split the file"),
    ] {
        project.write("a.bd", format!("[BDCFF]\n{text}"));
        assert_mentions(&project.rockery(&["run", "a.bd", "--level", "30"]).err, &[message]);
    }
    let endless = "[replay]\nSuccess=true\nMovements=.999999\n".repeat(50);
    project.write("a.bd", format!("[BDCFF]\n[cave]\nSize=99 99\n{endless}[cave]\n{endless}"));
    assert_eq!(project.check(&["a.bd"]).iter().filter(|problem| problem.contains("too long to try")).count(), 2);
}

#[test]
fn any_line_ending_and_a_mixture_of_encodings_read_the_same() {
    let project = with_sample();
    let wanted = board(&project, &[]);
    for text in [SAMPLE.replace('\n', "\r\n"), SAMPLE.replace('\n', "\r"), format!("\u{feff}{}", SAMPLE.to_lowercase())]
    {
        project.write("a.bd", text.replace("wwwwwww\nwpddx!w\nwr ww", "WWWWWWW\nWPddX!W\nWR wW"));
        assert_eq!(board(&project, &[]), wanted);
    }
    project.write("a.bd", b"[BDCFF]\n[cave]\nName=H\xf6hle\n[cave]\nName=Gr\xc3\xbcn\n");
    for name in ["Höhle", "Grün"] {
        assert_mentions(&project.rockery(&["run", "a.bd", "--level", name]).out, &[name]);
    }
}

#[test]
fn replays_that_win_become_solutions_and_the_others_are_named() {
    let project = with_sample();
    assert_mentions(&project.rockery(&["verify", "a.bd"]).out, &["1 passed"]);
    let done = project.rockery(&["import", "a.bd", "--out", "out"]);
    assert_mentions(&done.out, &["3 of 4 levels"]);
    assert_mentions(&done.err, &["a.bd:37:1", "not kept"]);
    assert!(!project.read("out/scenarios/a/001-mapped.replay").contains("left"), "it ends at the win");
    assert_eq!(project.rockery(&["verify", "--strict", "out"]).status, 0);
    assert_eq!(project.run(&["out/scenarios/a/001-mapped.toml", "--difficulty", "2"])["settings"]["time"], 19);
    project.write("cut.bd", &SAMPLE[..100]);
    assert_eq!(project.rockery(&["verify", "cut.bd"]).status, 1);
}

#[test]
fn the_campaign_goes_round_at_rising_difficulty_with_the_files_lives() {
    let project = with_sample();
    let mut files = disk::with_embedded();
    Import::mount(&mut files, &project.path("a.bd")).unwrap();
    let campaign = Campaign::load(&files, &project.path("a.bd/scenarios/a"), &Problems::default());
    assert_eq!((&*campaign.author, &*campaign.description), ("Zoë", "Two lines\nof story."));
    assert_eq!(campaign.stages.iter().map(|stage| stage.start).take(3).collect::<Vec<_>>(), [true, false, true]);
    assert_eq!(
        [2, 14].map(|last| campaign.after(last).map(|next| campaign.stages[next].difficulty)),
        [Some(2), Some(5)]
    );
    assert_eq!(campaign.after(14), Some(12));

    let mut game = Progress::new(&campaign, 1);
    assert_eq!((game.finish(&campaign, false, 30, Some(2)), game.lives, game.score), (After::TryAgain, Some(1), 30));
    assert_eq!((game.finish(&campaign, true, 70, Some(2)), game.lives), (After::NextLevel, Some(2)), "for 100 points");
    let mut lost = game.clone();
    assert_eq!((lost.finish(&campaign, false, 0, Some(3)), lost.lives), (After::NextLevel, Some(2)));
    assert_eq!((game.finish(&campaign, true, 0, Some(3)), game.lives), (After::NextLevel, Some(3)));
    assert_eq!((game.finish(&campaign, true, 900, Some(4)), game.lives), (After::NextLevel, Some(4)), "at most");
}

/// Exports a level, and asserts that the file is the same cave.
fn assert_comes_back(project: &Project, level: &[&str]) {
    let done = project.rockery(&[&["export"], level, &["--bdcff", "--out", "out.bd"]].concat());
    assert_eq!(done.status, 0, "{}", done.err);
    let [before, after] =
        [level, &["out.bd", "--difficulty", "4"]].map(|level| project.run(&[level, &["--ticks", "40"]].concat()));
    for part in ["settings", "layers", "objects", "vars", "hash"] {
        assert_eq!(before[part], after[part], "{level:?}: {part}");
    }
}

#[test]
fn an_exported_level_reads_back_the_same() {
    let project = with_sample();
    let assert_is_proven = || assert_mentions(&project.rockery(&["verify", "out.bd"]).out, &["1 passed"]);
    assert_comes_back(&project, &["a.bd", "--level", "1"]);
    assert_is_proven();
    assert_comes_back(&project, &["a.bd", "--level", "2", "--difficulty", "2"]);
    for setup in bundled("scenarios/classic") {
        assert_comes_back(&project, &[&format!("classic/{}", setup.level_name())]);
        assert_is_proven();
    }
    let settings = "settings = { slime_predictable = false, slime_mask = 3, slime_chance = 1, amoeba_most_cells = 77, \
        dirt_looks = \"wall\", biter_food = { kind = \"firefly\", state = 2 }, slime_passes = [], hidden_top = 1 }\n[map]";
    project.write("odd.toml", level("classic", &["WWWWW", "WPu!W", "WWWWW"]).replace("[map]", settings));
    assert_comes_back(&project, &["odd.toml"]);
}

#[test]
fn what_bdcff_cannot_hold_is_not_exported_and_no_other_file_is_replaced() {
    let project = with_sample();
    project
        .write("themes/more.toml", "format = 1\nextends = \"classic\"\nkinds.nut = { glyph = \"n\", sprite = false }");
    project.write("scenarios/nut.toml", level("more", &["WnW"]));
    project.write("scenarios/plain.toml", level("classic", &["WPW"]));
    for (level, out, message) in [
        ("scenarios/nut.toml", "out.bd", "no element for `nut`"),
        ("snake/lawn", "out.bd", "theme `classic`"),
        ("scenarios/plain.toml", "a.bd", "not replaced"),
    ] {
        let done = project.rockery(&["export", level, "--bdcff", "--out", out]);
        assert_eq!(done.status, 1);
        assert_mentions(&done.err, &[message]);
    }
    assert!(!project.path("out.bd").exists() && project.read("a.bd") == SAMPLE);
}

#[test]
fn a_folders_list_says_which_files_cannot_be_read() {
    let project = Project::new();
    project.write("caves/good.bd", SAMPLE);
    project.write("caves/huge.bd", SAMPLE.repeat((5 << 20) / SAMPLE.len()));
    project.write("caves/other.bd", "a shopping list");
    let mut window = Window::open(&project, None, false);
    window.drop_file(&project.path("caves"));
    window.until_shown("in 3 files");
    assert!(window.shows("4 MB") && window.shows("This is no BDCFF file."));
}

#[test]
fn a_dropped_folder_is_listed_and_searched_and_stays() {
    let project = Project::new();
    project.write("caves/deep/a.BD", SAMPLE.replace("Skeleton", "WALL"));
    project.write("caves/b.bd", "[BDCFF]\n[game]\nName=Other\nAuthor=Kim\n[cave]\n");
    let mut window = Window::open(&project, None, false);
    window.drop_file(&project.path("caves"));
    window.until_shown("5 caves in 2 files");
    assert!(window.shows("Kim") && window.shows("Zoë"));
    window.type_text("zoË sam");
    assert!(!window.shows("Kim"));
    window.keys(&[Key::Enter]);
    window.until_shown("by Zoë");
    window.click("Difficulty 3");
    window.keys(&[Key::Enter]);
    window.until_shown("Difficulty 3 of 5");
    project.change("caves/deep/a.BD", "Size=7 4", "Size=7 5");
    window.until_world("the file is reloaded", |world| world.size.height == 5);
    project.change("caves/deep/a.BD", "WPddX!W", "WPdd?!W");
    window.until_shown("The last good version");
    project.write("caves/deep/a.BD", SAMPLE.replace("Name=Mapped", "Name=Moved").replace("[/game]", "[cave]\n[/cave]"));
    window.until_shown("Moved (3)");
    drop(window);

    let mut window = Window::open(&project, None, false);
    window.click_containing("2 files");
    window.click("Take off the list");
    assert!(!window.shows("2 files") && project.store().preferences().shelves.is_empty());
}

#[test]
fn the_window_exports_the_open_level() {
    let project = Project::new();
    project.write("scenarios/a.toml", level("classic", &["WWWWW", "WPdXW", "WWWWW"]));
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    window.click("File");
    window.click("Export as BDCFF…");
    window.type_text(project.path("a.bd").to_str().unwrap());
    window.keys(&[Key::Enter]);
    window.until_shown("Exported to");
    assert_eq!(board(&project, &[]), "WWWWW|WPdXW|WWWWW");
}

#[test]
fn the_edited_caves_of_a_set_gather_in_one_project() {
    let project = Project::new();
    project.write("a.bd", SAMPLE.replace("Skeleton", "WALL"));
    for name in ["Mapped", "Bonus"] {
        let mut window = Window::open(&project, Some("a.bd"), false);
        window.until_shown(name);
        window.click(name);
        window.keys(&[Key::F5]);
        window.click_cell(0, 0);
        window.chord(egui::Modifiers::COMMAND, Key::S);
        window.until_shown("Saved");
    }
    let copies = project.store().preferences().projects.clone();
    assert_eq!(copies.len(), 1);
    assert_eq!(
        disk::entries(&copies[0].join("scenarios/classic"))
            .iter()
            .filter(|file| file.extension().unwrap() == "toml")
            .count(),
        2
    );
}

#[test]
fn a_files_replay_is_watched_from_the_menu_and_a_card_shows_only_what_play_does() {
    let project = with_sample();
    let mut files = disk::with_embedded();
    let import = Import::mount(&mut files, &project.path("a.bd")).unwrap();
    let card = library::card(&mut Default::default(), &files, &import.path.join(&import.levels[0].file)).unwrap();
    assert_eq!(card.picture.width() * 4, card.picture.height() * 5, "five of its seven columns");

    project.write("a.bd", SAMPLE.replace("Skeleton", "WALL"));
    let mut window = Window::open(&project, Some("a.bd"), false);
    window.until_shown("Mapped");
    window.click("Mapped");
    window.until_shown("Difficulty 1 of 5");
    // The menu, not the top bar's word.
    window.0.get_all_by_label("Time").next().unwrap().click();
    window.settle();
    window.click("Watch the solution");
    window.until_world("it is won", |world| world.outcome == rockery::engine::world::Outcome::Won);
}
