//! Foreign level files, written here as their formats describe them.

use crate::app::Window;
use crate::support::*;
use proptest::prelude::*;
use rockery::authoring::import::Import;
use rockery::host::desktop::disk;
use serde_json::json;

const CAVES: &str = include_str!("../samples/foreign/stones.caves");
const SOKOBAN: &str = include_str!("../samples/foreign/sokoban.txt");
const EGGS: &str = include_str!("../samples/foreign/themes.txt");
const DUNGEON: &str = include_str!("../samples/foreign/kgoldrunner.txt");
const COUNTED: &str = include_str!("../samples/foreign/counted.sok");
const XML: &str = include_str!("../samples/foreign/sokoban.slc");

#[test]
fn a_caves_file_is_read_as_tolerantly_as_the_original_did() {
    let project = Project::new();
    project.write("any name", CAVES);
    let first = project.run(&["any name"]);
    assert_eq!(first["layers"]["cave"][1], json!(["frame", "entrance", "diamond", "diamond", "empty", "closed_exit"]));
    assert_eq!(first["layers"]["cave"][2], json!(vec!["frame"; 6]));
    for (setting, value) in [("time", json!(20)), ("frame_rate", json!(0.25)), ("message", json!("Grüße\nzwei"))] {
        assert_eq!(first["settings"][setting], value);
    }
    let won = project.run(&["any name", "--set", "start_delay=0", "--input", "right*12"]);
    assert_eq!((&won["outcome"], &won["vars"]["score"]), (&json!("won"), &json!(12)));
    assert_eq!(project.run(&["any name", "--level", "second"])["objects"][1]["state"]["state"], 2);
    assert_eq!(project.rockery(&["run", "any name", "--level", "3"]).status, 2);
}

#[test]
fn titles_follow_the_language_and_each_has_its_own_encoding() {
    let bytes = [
        &b"[General]\nTitle[ko]=\xb5\xbf\xb1\xbc\nTitle[DE]=H\xf6hle\nTitle[zh_TW]=\xac\x7d\n"[..],
        CAVES.replace("Höhlen", "Plain").as_bytes(),
    ]
    .concat();
    for (language, title) in [("ko_KR", "동굴"), ("de_AT", "Höhle"), ("zh_TW", "洞"), ("fr", "Plain")] {
        let import = Import::from_bytes(&disk::with_embedded(), "a.caves".as_ref(), &bytes, language).unwrap();
        assert_mentions(
            str::from_utf8(&import.tree[std::path::Path::new("scenarios/a/campaign.toml")]).unwrap(),
            &[&format!("name = \"{title}\"")],
        );
    }
}

#[test]
fn a_faulty_cave_is_reported_by_line_and_costs_only_itself() {
    let project = Project::new();
    for (from, to, expected) in [
        ("Nq.", "N?.", "a.caves:46:9 error `?` is not declared"),
        ("Height=1", "Height=2", "a.caves:42:1 error `Line02` is missing"),
    ] {
        project.write("a.caves", CAVES.replace(from, to));
        assert_mentions(&project.check(&["a.caves"]).concat(), &[expected]);
        assert_eq!(["1", "2"].map(|level| project.rockery(&["run", "a.caves", "--level", level]).status), [0, 1]);
    }
}

#[test]
fn sokoban_levels_start_at_once_and_a_player_may_stand_on_a_goal() {
    let project = Project::new();
    project.write("a.txt", SOKOBAN);
    let won = project.run(&["a.txt", "--level", "Über", "--input", "right"]);
    assert_eq!((&won["outcome"], &won["vars"]["moves"], &won["vars"]["pushes"]), (&json!("won"), &json!(1), &json!(1)));
    let second = project.run(&["a.txt", "--level", "On a goal"]);
    assert_eq!(
        [&second["layers"]["cave"][1][1], &second["layers"]["goals"][1][1], &second["layers"]["cave"][2][2]],
        ["gnome", "goal", "empty"]
    );
}

#[test]
fn a_typo_in_a_sokoban_row_costs_that_level_and_no_other() {
    let project = Project::new();
    for faulty in ["#####\n#x$.#\n#####", "#####\n#@  #\n# x #\n# $.#\n#####"] {
        project.write("a.txt", format!("{faulty}\n\n#####\n#@$.#\n#####\n"));
        assert_mentions(&project.check(&["a.txt"]).concat(), &["error `x` is no Sokoban cell"]);
        assert_eq!(project.run(&["a.txt", "--level", "2", "--input", "right"])["outcome"], "won");
    }
}

#[test]
fn a_kgoldrunner_level_keeps_its_cells_and_its_first_runner() {
    let project = Project::new();
    project.write("game.txt", DUNGEON);
    let state = project.run(&["game.txt", "--level", "Start"]);
    let actors: Vec<_> = state["objects"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|o| o["kind"] == "seeker" || o["kind"] == "pirate")
        .map(|o| json!([o["kind"], o["x"], o["y"]]))
        .collect();
    assert_eq!(actors, [json!(["seeker", 1, 18]), json!(["pirate", 5, 18])]);
    assert_eq!(state["layers"]["dungeon"][18].as_array().unwrap()[9..13], ["ladder", "green_ladder", "bar", "chute"]);
    assert_eq!((&state["vars"]["gold_left"], &state["settings"]["exit"]), (&json!(2), &json!("top")));
    assert_mentions(&project.check(&["game.txt"]).concat(), &["game.txt:11:1 error this layout has 5 cells"]);
}

/// 560 cells: a floor, the row above it, and a roof.
fn layout(roof: &str, row: &str) -> String {
    format!("{roof:28}{}{row:28}{}", " ".repeat(28 * 17), "X".repeat(28))
}

#[test]
fn a_kgoldrunner_editors_level_loads_with_both_ways_to_write_an_enemy_and_gold() {
    let project = Project::new();
    project.write("own001.grl", format!("{}\nCellar\nMind the gap.\nTwice.\n", layout("", "R a E b N")));
    assert_eq!(project.check(&["own001.grl"]), [""; 0]);
    let state = project.run(&["own001.grl", "--level", "Cellar"]);
    let pirates = state["objects"].as_array().unwrap().iter().filter(|object| object["kind"] == "pirate").count();
    assert_eq!((pirates, &state["vars"]["gold_left"]), (2, &json!(2)));
    project.rockery(&["import", "own001.grl", "--out", "out"]);
    assert_mentions(&project.read("out/scenarios/own001/001-cellar.toml"), &["Mind the gap.\nTwice."]);
}

#[test]
fn what_a_kgoldrunner_game_asks_for_in_vain_is_a_warning_and_a_closed_roof_no_error() {
    let project = Project::new();
    let cells = layout(&"X".repeat(28), "R E N R");
    project.write("game.txt", format!("// G002 S own N\n// .dwf false\n// L001\n// .dwf true\n//  {cells}\n"));
    let problems = project.check(&["game.txt"]);
    let expected =
        ["promises 2 levels", "rule letter `S`", ":4:1 warning `.dwf` is not honoured", "only the first `R`"];
    assert_eq!(problems.len(), expected.len(), "{problems:?}");
    for (problem, words) in problems.iter().zip(expected) {
        assert_mentions(problem, &[" warning ", words]);
    }
}

const OLD_CAVES: &str = "[General]\nTitle=Old\nObject size=1\nPlugins=default:gnome-stones\nLifes=2\n[Objects]\nN=entrance\n\
D=opened exit\n[Caves]\nNumber=1\nCave001=Pit\n[Pit]\nWidth=2\nHeight=1\nTime=5\nDiamonds needed=0\nMagic wall time=3\n\
Amoeba slow time=4\nAmoeba max size=60\nLine01=ND\n";

#[test]
fn a_caves_file_may_have_the_keys_of_the_first_ones() {
    let project = Project::new();
    project.write("a.caves", OLD_CAVES);
    assert_eq!(project.check(&["a.caves"]), [""; 0]);
    let settings = &project.run(&["a.caves"])["settings"];
    let values =
        ["magic_wall_milling_time", "amoeba_slow_time", "amoeba_max_size"].map(|name| settings[name].as_f64().unwrap());
    assert_eq!(values, [3.0, 4.0, 60.0]);
    project.rockery(&["import", "a.caves", "--out", "out"]);
    assert_mentions(&project.read("out/scenarios/a/campaign.toml"), &["lives = 2"]);
}

#[test]
fn whatever_a_caves_file_says_in_vain_or_fails_to_say_is_a_warning() {
    let project = Project::new();
    for (from, to, says) in [
        ("Time=5", "Time=5\nGravity=2", ":16:1 warning `Gravity` means nothing"),
        ("Time=5", "Time=9\nTime=5", ":15:1 warning `Time` is given again"),
        ("Time=5", "Time=5.5", "cannot be 5.5"),
        ("Time=5\n", "", ":12:1 warning `[Pit]` has no `Time`"),
        ("Title=Old\n", "", "has no `Title`"),
        ("default:gnome-stones", "default:lasers", "no plugin `lasers`"),
        ("N=entrance", "N=lasers:entrance", "no plugin `lasers`"),
        ("Line01=ND", "Line01=NDD", "so it is cut"),
        ("Line01=ND", "Line01=ND\nLine02=ND", "`Line02` lies beyond"),
        ("Line01=ND", "Line01=ND\n[Attic]\nWidth=1", "not listed under `[Caves]`"),
        ("Line01=ND", "Line01=ND\nHeight 1", "is no `Key=value`"),
        ("[Pit]", "[Start caves]\nNumber=1\nCave001=Pot\n[Pit]", "no game starts at it"),
    ] {
        project.write("a.caves", OLD_CAVES.replace(from, to));
        let problems = project.check(&["a.caves"]);
        assert_eq!(problems.len(), 1, "{to}: {problems:?}");
        assert_mentions(&problems[0], &[" warning ", says]);
    }
}

#[test]
fn whatever_themes_txt_says_in_vain_is_a_warning() {
    let project = Project::new();
    for (line, says) in [
        ("ObjectXMin=1\nObjectXMin=2", ":3:1 warning this parameter is given again"),
        ("[Birds]\nObjectXMin 2", ":4:1 warning this line has no `=`"),
        ("ObjectMoveType=2.5", "not a whole number"),
        ("ObjectConnect=1/2", "what follows the `/`"),
        ("ObjectType_1", "cannot be inherited"),
        ("ObjectBenefitMin=1,2,3,4,5,6,7,8,9,10,11,12,13,14", "there are 13 benefits"),
    ] {
        project.write("themes.txt", format!("ObjectNumber=1\nObjectStartActive=1\n{line}\n"));
        assert_mentions(&project.check(&["themes.txt"]).concat(), &[says]);
    }
}

#[test]
fn themes_txt_gives_objects_with_their_pictures() {
    let project = Project::new();
    project.write("themes.txt", EGGS);
    image::RgbImage::new(8, 4).save(project.path("OBJECT001.BMP")).unwrap();
    let objects = project.run(&["themes.txt"])["objects"].clone();
    let egg = &objects[0]["state"];
    let chick = &objects[1]["state"];
    assert_eq!(
        (&objects[0]["x"], &egg["active"], &egg["vy_either_way"], &egg["spin_either_way"]),
        (&json!(1000), &json!(true), &json!(false), &json!(true))
    );
    assert_eq!(egg["activates"][1], json!({"becomes": 12, "on": "HT", "to": 10}));
    assert_eq!(
        [&egg["texture"][0]["sprite"], &egg["texture"][1]["missing"], &egg["benefits"][1]["replace"]],
        [&json!("object001"), &json!(2), &json!(true)]
    );
    assert_eq!(
        [&chick["inherit"], &chick["sources"][0]["letters"], &chick["hit_text_german"]],
        [&json!(["x_min"]), &json!("ad"), &json!("Tschüß")]
    );
    assert_eq!(project.run(&["themes.txt", "--input", "shoot(1000,0)"])["vars"]["points"], 50);
    let problems = project.check(&["themes.txt"]).concat();
    assert_mentions(
        &problems,
        &[
            ":1:1 warning only `Object…`",
            ":5:1 warning `object002.bmp` is not beside",
            ":8:1 warning 5000 is out of range",
            ":24:1 error `fast` should be a number",
        ],
    );
}

#[test]
fn every_format_reads_the_same_however_it_was_saved_and_imports_to_the_same_hashes() {
    for (text, input) in [(CAVES, "right*16"), (SOKOBAN, "right"), (DUNGEON, "right*20"), (EGGS, "shoot(1000,0) .*9")] {
        let project = Project::new();
        let hash = |file: &str| project.run(&[file, "--input", input])["hash"].clone();
        project.write("in/levels.txt", text);
        let clean = hash("in/levels.txt");
        project.rockery(&["import", "in/levels.txt", "--out", "out"]);
        let first = disk::with_embedded().list(&project.path("out/scenarios")).remove(0);
        assert_eq!(hash(first.to_str().unwrap()), clean);
        let shouted = |line: &str| match line.split_once('=') {
            Some((key, value)) if key.len() > 1 => format!("{}={value}\n", key.to_uppercase()),
            _ if line.starts_with('[') => format!("{}\n", line.to_uppercase()),
            _ => format!("{line}\n"),
        };
        let forms: [Vec<u8>; 6] = [
            text.replace('\n', "\r\n").into(),
            format!("\u{feff}{text}").into(),
            text.trim_end_matches('\n').into(),
            text.chars().map(|letter| letter as u8).collect(),
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.lines().map(shouted).collect::<String>().into(),
        ];
        for form in forms {
            project.write("in/levels.txt", form);
            assert_eq!(hash("in/levels.txt"), clean);
        }
    }
}

#[test]
fn an_import_makes_a_campaign_and_overwrites_nothing() {
    let project = Project::new();
    project.write("a.caves", CAVES);
    assert_eq!(project.rockery(&["import", "a.caves", "--out", "out"]).status, 0);
    let campaign = project.read("out/scenarios/a/campaign.toml");
    assert_mentions(
        &campaign,
        &[
            "lives = 2",
            r#"{ scenario = "001-first", next = "002-second" }"#,
            "start = false, intermission = true, next = false",
        ],
    );
    project.change("out/scenarios/a/001-first.toml", "First", "Mine");
    assert_eq!(project.rockery(&["import", "a.caves", "--out", "out"]).status, 1);
    assert_mentions(&project.read("out/scenarios/a/001-first.toml"), &["Mine"]);
}

#[test]
fn a_foreign_file_plays_in_the_app_undoes_step_by_step_and_reloads() {
    let project = Project::new();
    project.write("a.sok", "########\n#@ $  .#\n########\n");
    let mut window = Window::open(&project, Some("a.sok"), false);
    window.keys(&[egui::Key::ArrowRight, egui::Key::ArrowRight]);
    window.until_world("two moves are made", |world| world.tick >= 2);
    let tick = window.world().tick;
    window.keys(&[egui::Key::Backspace]);
    window.until_world("one is taken back", |world| world.tick == tick - 1);
    project.write("a.sok", "########\n#@ $  .#\n#      #\n########\n");
    window.until_world("the file is reloaded", |world| world.size.height == 4 && world.tick == tick - 1);
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn no_truncated_or_scrambled_file_makes_a_reader_panic(which in 0..7usize, keep in 0.2..1.3f64, damage in prop::collection::vec((any::<usize>(), prop_oneof![any::<u8>(), prop::sample::select(&b"\n\r=[]#,/-_\"019 "[..])]), 0..12)) {
        let mut bytes = [CAVES, SOKOBAN, DUNGEON, EGGS, COUNTED, XML, crate::bdcff::SAMPLE][which].as_bytes().to_vec();
        bytes.truncate((bytes.len() as f64 * keep) as usize);
        for (at, byte) in damage {
            let at = at % bytes.len();
            if at.is_multiple_of(2) { bytes[at] = byte } else { bytes.insert(at, byte) }
        }
        if let Some(import) = Import::from_bytes(&disk::with_embedded(), "nowhere/a".as_ref(), &bytes, "") {
            // Every level is either converted or explained.
            prop_assert!(import.levels.iter().all(|level| level.is_sound() != level.problems.iter().any(|problem| problem.is_error())));
            prop_assert!(!import.levels.is_empty() || !import.problems.is_empty());
        }
    }
}
