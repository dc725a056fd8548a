//! Sokoban files: every level, title and solution in them arrives, or a message says why not.

use crate::support::*;
use rockery::authoring::import::Import;
use rockery::host::desktop::disk;
use serde_json::Value;

const PORCH: &str = "#####\n#@$.#\n#####\n";

fn import(text: &str) -> Import {
    Import::from_bytes(&disk::with_embedded(), "a.sok".as_ref(), text.as_bytes(), "").unwrap()
}

/// The names of the levels, where `B` on a line of its own stands for a board.
fn names(text: &str) -> Vec<String> {
    let text: String = text.lines().map(|line| if line == "B" { PORCH.into() } else { format!("{line}\n") }).collect();
    import(&text).levels.into_iter().map(|level| level.name).collect()
}

/// A level's rows, read back from the game.
fn board(text: &str, level: &str) -> String {
    let project = Project::new();
    project.write("a", text);
    let layers = &project.run(&["a", "--level", level])["layers"];
    let square = |(thing, floor): (&Value, &Value)| match (thing.as_str().unwrap(), floor == "goal") {
        ("wall", _) => '#',
        ("gnome", on_goal) => {
            if on_goal {
                '+'
            } else {
                '@'
            }
        }
        ("crate", on_goal) => {
            if on_goal {
                '*'
            } else {
                '$'
            }
        }
        (_, on_goal) => {
            if on_goal {
                '.'
            } else {
                '-'
            }
        }
    };
    let rows = layers["cave"].as_array().unwrap().iter().zip(layers["goals"].as_array().unwrap());
    let row = |(things, floors): (&Value, &Value)| {
        things.as_array().unwrap().iter().zip(floors.as_array().unwrap()).map(square).collect()
    };
    rows.map(row).collect::<Vec<String>>().join("|")
}

#[test]
fn a_sound_level_has_no_warning_and_nor_has_its_conversion() {
    let project = Project::new();
    project.write("a.txt", "; Gate\n ####\n##  #\n#@$.#\n#####\n");
    assert_eq!(project.check(&["a.txt"]), [""; 0]);
    assert_eq!(project.rockery(&["import", "a.txt", "--out", "out"]).err, "");
    assert_eq!(project.check(&["out"]), [""; 0]);
}

#[test]
fn every_way_of_writing_a_board_gives_its_squares() {
    for (text, expected) in [
        ("6#\n#@$-.#\n6#\n", "######|#@$-.#|######"),
        ("6#|#@$-.#|6#|\n", "######|#@$-.#|######"),
        ("2(3#)|#p2(b)#|#2.2-#|6#\n", "######|#@$$#-|#..--#|######"),
        ("#####\n#Pb_#\nB   B\n#####\n", "#####|#+$-#|*---*|#####"),
        ("#####\n#@$.#\n#####\n-\n:: an island\n###\n", "#####|#@$.#|#####|-----|###--"),
        ("*****\n*@$.*\n*****\n", "*****|*@$.*|*****"),
        ("\t#####\n\t#@$.#\n\t#####\n", "#####|#@$.#|#####"),
        ("##### ; top\n#@$.# ; an easy one, this\n#   #;\n#####\n", "#####|#@$.#|#---#|#####"),
        (
            "<SokobanLevels><Level><L> ####</L><L>#@$.#</L><L/><L>&#35;###</L></Level></SokobanLevels>",
            "-####|#@$.#|-----|####-",
        ),
    ] {
        assert_eq!(board(text, "1"), expected, "{text}");
    }
    let mixed = format!("{PORCH}\n7#|#@$2-.#|7#\n\n{PORCH}-----\n{PORCH}");
    assert_eq!((import(&mixed).levels.len(), board(&mixed, "2").as_str()), (4, "#######|#@$--.#|#######"));
}

#[test]
fn titles_go_to_the_levels_that_they_belong_to() {
    for (text, expected) in [
        ("B\n\nTitle: Ash\nAuthor: X\n\nB\n\nTitle: Elm\nAuthor: X", ["Ash", "Elm"]),
        ("B\nTitle: Ash\nB\nTitle: Elm", ["Ash", "Elm"]),
        ("Title: Ash\nAuthor: X\nB\n\nTitle: Elm\nAuthor: X\nB", ["Ash", "Elm"]),
        ("Title: Trees\n\nB\nTitle: Ash\n\nB\nTitle: Elm", ["Ash", "Elm"]),
        ("About this file\n\nAct 1: Ash\n\nB\nA note\n\n:: nothing\nElm\nB", ["Act 1: Ash", "Elm"]),
        ("; 3 'Old ash'\n\nB\n\n; =======\n\nB", ["3 'Old ash'", "Level 2"]),
        ("'Ash'\n=====\nB\n\n*****\n\n7\nB", ["Ash", "Level 7"]),
        ("Ash\n\nB\nAuthor: X\n\nB", ["Ash", "Level 2"]),
        ("Ash\n\nB\n\nDull\n\nB", ["Ash", "Dull"]),
        ("Ash\n\nB\n\nSolution\nR\n\nB\n\nSolution\nR", ["Ash", "Level 2"]),
    ] {
        assert_eq!(names(text), expected, "{text}");
    }
}

#[test]
fn solutions_become_replays_and_notes_descriptions() {
    let project = Project::new();
    let long = "########\n#@ $  .#\n#      #\n########\n";
    let text = format!(
        "Made in a shed\n\nLong\n{long}Author: X\n\nSolution\n2(du)r\n3R\n\nSnapshot 1\nrRrLLuuddrrllu\n\nShort\n{PORCH}\nSolution: R\n"
    );
    project.write("a.sok", text);
    let done = project.rockery(&["import", "a.sok", "--out", "out"]);
    assert_mentions(&done.err, &["a.sok:15:1: warning: these moves do not solve"]);
    assert_eq!(project.rockery(&["verify", "--strict", "out"]).out, "2 passed, 0 failed\n");
    assert_eq!(project.rockery(&["verify", "a.sok"]).out, "2 passed, 0 failed\n");
    assert_mentions(&project.read("out/scenarios/a/001-long.replay"), &["down up down up right*4"]);
    assert_mentions(&project.read("out/scenarios/a/001-long.toml"), &["description = \"Author: X\""]);
    assert_mentions(&project.read("out/scenarios/a/campaign.toml"), &["description = \"Made in a shed\""]);
}

#[test]
fn a_faulty_board_is_an_error_of_its_own_and_never_vanishes() {
    for (faulty, says) in [
        ("7#|#@$x-.#|7#", "`x` is no Sokoban cell"),
        ("5#|#@2($.#|5#", "a count or a bracket"),
        ("#####\n#@$.x\n#####", "`x` is no Sokoban cell"),
        ("#@$.#|99999999999999999999(99#)", "over the limit"),
        ("#@$.#|3000#", "over the limit"),
        ("5#|#-$.#|5#", "0 players"),
        ("#####\n\t#@$.#\n#####", "`\\t` is no Sokoban cell"),
        ("#####\n#@$.# an easy one, this\n#####", "`a` is no Sokoban cell"),
    ] {
        let import = import(&format!("{faulty}\n\n{PORCH}"));
        assert_eq!(import.levels.iter().map(|level| level.is_sound()).collect::<Vec<_>>(), [false, true], "{faulty}");
        assert_mentions(&import.levels[0].problems[0].message, &[says]);
    }
}

#[test]
fn an_xml_collection_has_its_names_and_plays_up_to_any_damage() {
    let level = |id: &str| {
        format!("<Level Id=\"{id}\" Width=\"5\" Height=\"3\">\n<L>#####</L><L>#@$.#</L><L>#####</L></Level>\n")
    };
    let head =
        "<?xml version=\"1.0\"?>\n<SokobanLevels><Title>Nuts &amp; bolts</Title>\n<LevelCollection Copyright=\"X\">\n";
    let text = format!("{head}{}{}</LevelCollection></SokobanLevels>", level("A &lt; B"), level("2"));
    let whole = import(&text);
    assert_eq!(whole.levels.iter().map(|level| level.name.as_str()).collect::<Vec<_>>(), ["A < B", "Level 2"]);
    let campaign = str::from_utf8(&whole.tree[std::path::Path::new("scenarios/a/campaign.toml")]).unwrap();
    assert_mentions(campaign, &["name = \"Nuts & bolts\"", "Copyright: X"]);
    assert_eq!(whole.all_problems().count(), 0);

    let cut = import(&text[..text.len() - 60]);
    assert_eq!(cut.levels.iter().map(|level| level.is_sound()).collect::<Vec<_>>(), [true, false]);
    assert_eq!(cut.levels[1].problems[0].line, 7);
}

fn warnings(bytes: &[u8]) -> Vec<(usize, String)> {
    let import = Import::from_bytes(&disk::with_embedded(), "a.sok".as_ref(), bytes, "").unwrap();
    import.all_problems().map(|problem| (problem.line, problem.message)).collect()
}

#[test]
fn what_looks_like_a_slip_gets_a_warning_at_its_line() {
    let xml = b"<?xml version='1.0' encoding='windows-1251'?><SokobanLevels><Level Id='\xc4\xee\xec'>\
        <L>#####</L><L>#@$.#</L><L>#####</L></Level></SokobanLevels>";
    for (bytes, line, says) in [
        (format!("{PORCH}\n####\n#  #\n####\n").as_bytes(), 5, "no player, crate or goal"),
        (b"######\n#@$. #\n#  \n######\n", 2, "look for a missing `#`"),
        (xml, 1, "not `windows-1251`"),
    ] {
        let [(found, message)] = &warnings(bytes)[..] else { panic!("{says}: {:?}", warnings(bytes)) };
        assert_eq!(*found, line, "{message}");
        assert_mentions(message, &[says]);
    }
}

#[test]
fn a_solution_may_be_wrapped_anywhere_and_may_walk_into_walls() {
    let project = Project::new();
    for moves in ["3\nR", "2(\nR)R", "R2(R\n)", "uRdRlrR", "RR\nR\n7"] {
        project.write("a.sok", format!("#######\n#@$  .#\n#######\nSolution\n{moves}\n{PORCH}"));
        assert_eq!(project.rockery(&["verify", "--strict", "a.sok"]).out, "1 passed, 0 failed\n", "{moves}");
    }
}

#[test]
fn verifying_fails_on_a_solution_that_does_not_win() {
    let project = Project::new();
    project.write("a.sok", format!("{PORCH}Solution: R\n\n{PORCH}Solution: L\n\n#####\n#@$x#\n#####\nSolution: R\n"));
    let done = project.rockery(&["verify", "a.sok"]);
    assert_eq!(done.out, "1 passed, 2 failed\n");
    assert_mentions(
        &done.err,
        &["a.sok:9:1: error: this solution does not win", "a.sok:14:1: error: this solution cannot"],
    );
}
