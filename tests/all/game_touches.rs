//! What the bundled games show that rule tests cannot see, and the fairness of MultiWar's boards.

use crate::support::*;
use rockery::engine::content::input::Input;
use rockery::engine::run::{Run, Setup};
use rockery::engine::script::output::{Form, Item};

fn built_in(game: &str, level: &str, overrides: &[&str]) -> Setup {
    let setup = bundled(game).into_iter().find(|setup| setup.level_name() == level).unwrap();
    setup.with_overrides(&overrides.iter().map(ToString::to_string).collect::<Vec<_>>()).unwrap()
}

fn texts(run: &mut Run) -> Vec<String> {
    let shapes = run.whole_screen().unwrap().shapes.into_iter();
    shapes
        .filter_map(|shape| if let Form::Text(writing) = shape.form { Some(writing.text.to_string()) } else { None })
        .collect()
}

#[test]
fn boulder_dash_points_the_way_home_once_the_houses_are_open_and_out_of_sight() {
    let shapes = |needed: &str, view| {
        let mut run = Run::new(built_in("boulder", "the-deep", &[needed]), 1).unwrap();
        play(&mut run, ".*2");
        run.machine.interface.view = Some(view);
        run.screen().unwrap().shapes.len()
    };
    let (corner, all) = ([0.0, 0.0, 20.0, 12.0], [0.0, 0.0, 200.0, 200.0]);
    assert!(shapes("diamonds_needed=0", corner) > shapes("diamonds_needed=9", corner));
    assert_eq!(shapes("diamonds_needed=0", all), shapes("diamonds_needed=9", all));
}

#[test]
fn a_gnome_stones_entrance_counts_down() {
    let mut run = Run::new(bundled("gnome_stones").remove(0), 1).unwrap();
    let mut seen = Vec::new();
    for _ in 0..20 {
        seen.push(texts(&mut run).concat());
        play(&mut run, ".");
    }
    seen.dedup();
    assert_eq!(seen, ["3", "2", "1", ""]);
}

#[test]
fn every_gnomekoban_puzzle_shows_its_par() {
    for setup in bundled("gnomekoban") {
        let hud = Run::new(setup, 1).unwrap().screen().unwrap().hud;
        assert!(hud.iter().any(|item| matches!(item, Item::Value { label, .. } if label == "Par")));
    }
}

/// The mean of a kind's first picture where it is opaque, from 0 to 255.
fn mean_colour(setup: &Setup, kind: &str) -> [f64; 3] {
    let sprite = &setup.theme()[setup.theme().kind_named(kind).unwrap()].sprite;
    let [left, top, width, height] = sprite.region(0, 0);
    let picture = image::imageops::crop_imm(&sprite.picture.pixels, left, top, width, height).to_image();
    let opaque: Vec<_> = picture.pixels().filter(|pixel| pixel[3] > 128).collect();
    [0, 1, 2].map(|part| opaque.iter().map(|pixel| f64::from(pixel[part])).sum::<f64>() / opaque.len() as f64)
}

#[test]
fn pirates_are_far_brighter_than_the_dungeon_and_boulders_are_grey_on_brown_soil() {
    let dungeon = bundled("gold_seeker").remove(0);
    let brightness = |kind| mean_colour(&dungeon, kind).iter().sum::<f64>() / 3.0;
    assert!(brightness("pirate") > brightness("empty") + 100.0 && brightness("pirate") > brightness("brick") + 40.0);
    let cave = bundled("gnome_stones").remove(0);
    let warmth = |kind| mean_colour(&cave, kind)[0] - mean_colour(&cave, kind)[2];
    assert!(warmth("boulder").abs() < 20.0 && warmth("dirt") > 50.0);
}

fn is_fair(board: &str) {
    let setup = built_in("multiwar", board, &["computer=[1,2]"]);
    let mut wins = [0; 2];
    for seed in 1..=100 {
        let mut run = Run::new(setup.clone(), seed).unwrap();
        while !run.is_over() && run.world().tick < 5000 {
            run.step(&Input::default()).unwrap();
        }
        match run.world().var(setup.theme(), "winner").unwrap().as_int() {
            Some(team @ (1 | 2)) => wins[team as usize - 1] += 1,
            _ => assert!(run.is_over()),
        }
    }
    assert!(wins.iter().all(|wins| (30..=60).contains(wins)), "{wins:?}");
}

#[test]
fn the_gull_islands_are_fair() {
    is_fair("gull-islands");
}

#[test]
fn the_high_pass_is_fair() {
    is_fair("high-pass");
}

#[test]
fn heron_fen_is_fair() {
    is_fair("heron-fen");
}
