//! Going back and forth in a run, changing its past, and asking why.

use crate::properties::{LEVELS, random_inputs, retuned, scribbled};
use crate::support::*;
use proptest::prelude::*;
use rockery::engine::content::grid::CellPos;
use rockery::engine::problem::strictly;
use rockery::engine::run::Loader;
use rockery::engine::run::journal::Moment;
use rockery::engine::run::{Run, Setup};
use rockery::engine::script::trace::Target;
use rockery::engine::world::{Dice, Outcome};
use rockery::host::desktop::disk;
use rockery::play::progress::score;

/// Random play with edits and reloads in between, and the hash at each tick once its edits are made.
fn eventful(setup: &Setup, seed: u64, plain: bool) -> (Run, Vec<u64>) {
    let mut dice = Dice::new(seed);
    let mut run = Run::new(setup.clone(), seed).unwrap();
    run.machine.plain = plain;
    let mut hashes = vec![run.hash()];
    for input in random_inputs(setup.theme(), seed, 80) {
        if run.is_over() {
            break;
        }
        run.step(&input).unwrap();
        match dice.between(0, 30) {
            0 | 1 => run.change(scribbled(&run.setup, &mut dice, 4), &[]).unwrap(),
            2 => run.change(retuned(&run.setup, &mut dice), &[]).unwrap(),
            _ => {}
        }
        hashes.push(run.hash());
    }
    (run, hashes)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn seeking_to_a_tick_gives_the_hash_of_playing_to_it(level in 0..LEVELS.len(), seed: u64) {
        let (mut run, hashes) = eventful(&LEVELS[level], seed, false);
        let mut dice = Dice::new(!seed);
        for _ in 0..12 {
            let tick = dice.between(0, hashes.len() as i64 - 1) as usize;
            run.seek(tick as u64);
            prop_assert_eq!(run.hash(), hashes[tick]);
        }
        run.seek(0);
        for hash in &hashes[1..] {
            prop_assert!(run.replay_tick().unwrap());
            prop_assert_eq!(run.hash(), *hash);
        }
    }

    #[test]
    fn a_changed_past_has_the_future_of_a_run_that_was_changed_then(level in 0..LEVELS.len(), seed: u64, at in 0..40usize) {
        let setup = &LEVELS[level];
        let mut dice = Dice::new(seed);
        let mut changed = Run::new(setup.clone(), seed).unwrap();
        changed.play(&random_inputs(setup.theme(), seed, 70)).unwrap();
        let inputs = changed.inputs();
        let new = retuned(&scribbled(setup, &mut dice, 6), &mut dice);
        let at = at.min(inputs.len());
        changed.seek(at as u64);
        changed.change(new.clone(), &[]).unwrap();

        let mut straight = Run::new(setup.clone(), seed).unwrap();
        straight.play(&inputs[..at]).unwrap();
        straight.change(new, &[]).unwrap();
        for input in inputs[at..].iter() { straight.step_with(input.clone(), false).unwrap(); }

        let mut ahead = changed.fork().into_run();
        let forecast = ahead.forecast(|| true);
        prop_assert_eq!((forecast.tick, forecast.outcome), (straight.world().tick, straight.world().outcome));
        changed.journal.adopt(&ahead.journal);
        changed.seek(u64::MAX);
        prop_assert_eq!(changed.hash(), straight.hash());
    }

    #[test]
    fn why_names_the_same_lines_compiled_and_plain(level in 0..LEVELS.len(), seed: u64) {
        let [(quick, _), (plain, _)] = [false, true].map(|plain| eventful(&LEVELS[level], seed, plain));
        let world = quick.world();
        let start = &LEVELS[level].start.world;
        let theme = quick.setup.theme();
        let differs = |pos: &CellPos| world.layers[0].get(*pos).unwrap().kind != start.layers[0].get(*pos).unwrap().kind;
        let cells = world.size.cells().filter(differs).take(2).map(Target::Cell);
        let actors = world.actors.iter().rev().take(2).map(|actor| Target::Actor(actor.id));
        for target in cells.chain(actors).chain([Target::End, Target::Var(theme.vars[0].name.clone())]) {
            let why = quick.fork().why(&target);
            prop_assert_eq!(why.to_string(), plain.fork().why(&target).to_string());
            prop_assert!(why.causes.iter().all(|cause| cause.calls.is_empty() || cause.line().is_some()));
        }
    }
}

#[test]
fn in_every_game_why_finds_the_line_that_ended_a_solution_and_a_run_makes_a_test() {
    let project = Project::new();
    for game in ["boulder", "gnome_stones", "gnomekoban", "gold_seeker", "multiwar", "egg_shooter"] {
        let level = bundled(game).remove(0).level.path().file_stem().unwrap().to_str().unwrap().to_owned();
        let replay = repository().join(format!("scenarios/{game}/{level}.replay"));
        let level = format!("{game}/{level}");
        let test = format!("tests/{game}.toml");
        let report = project.run(&[&level, "--replay", replay.to_str().unwrap(), "--why", "end", "--test", &test]);
        let end = &report["why"]["changes"][0];
        assert_eq!(end["tick"], report["tick"], "{game}");
        let script = end["file"].as_str().unwrap().trim_start_matches("<built-in>/");
        let script = std::fs::read_to_string(repository().join(script)).unwrap();
        assert_mentions(script.lines().nth(end["line"].as_u64().unwrap() as usize - 1).unwrap(), &["win("]);
    }
    assert_mentions(&project.rockery(&["verify", "tests"]).out, &["6 passed, 0 failed"]);
    project.change("tests/boulder.toml", "\"won\"", "\"lost\"");
    assert_mentions(&project.rockery(&["verify", "tests"]).out, &["5 passed, 1 failed"]);
}

#[test]
fn what_killed_me_names_the_stone_its_line_and_what_it_was_told() {
    let project = Project::new();
    project.write("scenarios/a.toml", level("boulder", &["#####", "#.O.#", "#. .#", "#. .#", "#.@.#", "#####"]));
    let done = project.rockery(&["run", "scenarios/a.toml", "--ticks", "20", "--why", "end"]);
    assert_mentions(
        &done.out,
        &["the run was lost: Something fell on you, by", "by stone at 2,3", "player.rhai:", "lose("],
    );
    let done = project.rockery(&["run", "scenarios/a.toml", "--ticks", "1", "--why", "2,2"]);
    assert_mentions(&done.out, &["tick 1: empty became stone, by stone at 2,1", "is(\"down\", \"empty\") → true"]);
    for (wrong, says) in [("9,9", "beyond the map"), ("scor", "score"), ("1,x", "not a whole number")] {
        let done = project.rockery(&["run", "scenarios/a.toml", "--why", wrong]);
        assert_eq!(done.status, 2);
        assert_mentions(&done.err, &[says]);
    }
}

#[test]
fn why_follows_a_post_back_to_its_sender_and_names_an_edit() {
    let project = Project::with_robot(
        "fn tick() { if ticks_done() == 2 { post(this, \"rage\"); } }\nfn rage() {\n this.anger = 7;\n}",
    );
    let mut run = Run::new(project.setup("scenarios/a.toml"), 1).unwrap();
    play(&mut run, ".*5");
    project.change("scenarios/a.toml", "#X ", "#. ");
    run.change(project.setup("scenarios/a.toml"), &[]).unwrap();
    let why = run.fork().why(&Target::Cell(CellPos::new(1, 1)));
    let told: Vec<_> = why.causes.iter().map(|cause| (cause.tick, cause.change.as_str(), cause.by())).collect();
    assert_eq!(
        told,
        [(5, "robot became earth", "an edit".into()), (3, "robot: anger went from 0 to 7", "robot at 1,1".into())]
    );
    let functions: Vec<&str> = why.causes[1].calls.iter().map(|call| call.function.as_str()).collect();
    assert_eq!((functions, why.causes[1].line().unwrap().asked.line), (vec!["tick", "rage"], 3));
}

#[test]
fn marks_follow_the_history_and_taking_over_keeps_the_newest_rules() {
    let project = Project::new();
    project.write("scenarios/a.toml", level("boulder", &["########", "#@*..O.#", "#......#", "#......#", "########"]));
    let setup = project.setup("scenarios/a.toml");
    let mut run = Run::new(setup.clone(), 1).unwrap();
    play(&mut run, "right down");
    let hurried = setup.with_overrides(&["time=2".into()]).unwrap();
    run.change(hurried.clone(), &[]).unwrap();
    play(&mut run, ".*30");
    let marks = |run: &Run| run.journal.marks.iter().map(|mark| (mark.tick, mark.moment)).collect::<Vec<_>>();
    assert_eq!(marks(&run), [(1, Moment::Pickup), (2, Moment::Edit), (16, Moment::Death)]);
    assert!(!run.rewound);
    run.rewind(1);
    assert!(run.rewound && run.setup.same(&setup) && marks(&run).len() == 3);
    run.take_over(&hurried).unwrap();
    assert_eq!((marks(&run), run.journal.last_tick()), (vec![(1, Moment::Pickup), (1, Moment::Edit)], 1));
    play(&mut run, ".*30");
    assert_eq!(run.world().outcome, Outcome::Lost);
}

#[test]
fn a_script_that_fails_in_the_new_future_is_reported_and_stops_a_seek() {
    let project = Project::with_robot("fn tick() {}");
    let mut run = Run::new(project.setup("scenarios/a.toml"), 1).unwrap();
    play(&mut run, ".*20");
    run.seek(3);
    project.write("scripts/robot.rhai", "fn tick() {\n if ticks_done() == 9 { throw \"boom\"; }\n}");
    run.change(project.setup("scenarios/a.toml"), &[]).unwrap();
    let forecast = run.fork().into_run().forecast(|| true);
    assert_eq!((forecast.tick, forecast.failure.map(|problem| problem.line)), (9, Some(2)));
    run.seek(20);
    assert_eq!((run.world().tick, run.journal.last_tick()), (9, 20));
}

#[test]
fn a_player_that_is_put_down_anew_on_each_tick_leaves_a_trail() {
    let project = Project::new();
    project.write(
        "scenarios/a.toml",
        level("snake", &["#######", "#@    #", "#     #", "#*    #"]).replace("cave", "garden"),
    );
    let mut run = Run::new(project.setup("scenarios/a.toml"), 1).unwrap();
    play(&mut run, ". . down");
    run.seek(0);
    let trails = run.forecast(|| true).trails;
    let followed: Vec<_> = trails.iter().filter(|trail| trail.followed).map(|trail| &trail.points[..]).collect();
    assert_eq!(followed, [[[1.0, 1.0], [3.0, 1.0], [3.0, 2.0]]]);
}

#[test]
fn a_reload_that_keeps_some_scripts_sees_new_vars_and_modules_and_still_reports_a_broken_script() {
    let project = Project::with_robot("fn tick() { vars.score = extra::worth(); }");
    let theme = project.read("themes/mod.toml");
    let files = disk::with_embedded();
    let mut loader = Loader::default();
    let mut score_with = |more: &str, script: &str| {
        project.write("themes/mod.toml", format!("{theme}\n[modules]\nextra = \"extra.rhai\"\n{more}"));
        project.write("scripts/extra.rhai", script);
        loader.forget_files();
        let setup =
            strictly(|problems| loader.setup(&files, &project.path("scenarios/a.toml"), None, problems)).ok()?;
        let mut run = Run::new(setup, 1).unwrap();
        play(&mut run, ".");
        Some(score(run.world(), run.setup.theme()))
    };
    assert_eq!(score_with("", "fn worth() { 1 }"), Some(1));
    assert_eq!(score_with("", "fn worth() { 2 }"), Some(2));
    assert_eq!(score_with("[vars]\na = 3\nb = 4", "fn worth() { vars.b }"), Some(4));
    assert_eq!(score_with("[vars]\nb = 5\na = 3", "fn worth() { vars.b }"), Some(5));
    assert_eq!(score_with("", "fn worth() { 2"), None);
    assert_eq!(score_with("# again", "fn worth() { 2"), None);
}
