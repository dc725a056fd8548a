//! Large levels and long runs cost what has changed, and stay inside their budgets.

use crate::editing::{editing, put};
use crate::limits::game;
use crate::support::*;
use rockery::authoring::edit::documents::Direction;
use rockery::authoring::recovery::{Recovery, UnsavedWork};
use rockery::engine::content::input::Input;
use rockery::engine::run::Run;

const BUDGET: usize = 150 << 20;

/// Rows that all differ, so that nothing is small by being repeated.
fn large_level(side: usize) -> String {
    let row = |y: usize| (0..side).map(|x| if x < 12 && y >> x & 1 == 1 { '#' } else { '.' }).collect::<String>();
    let rows: Vec<String> = (0..side).map(|y| if y == 0 { format!("@{}", &row(0)[1..]) } else { row(y) }).collect();
    level("mod", &rows.iter().map(String::as_str).collect::<Vec<_>>())
}

#[test]
fn painting_a_large_level_keeps_only_what_changed() {
    let text = large_level(1000);
    let (project, mut workspace) = editing(&text);
    for n in 0..20 {
        put(&mut workspace, "solid_wall", 500, n * 40);
    }
    assert!(workspace.documents().history_bytes() < text.len() * 2, "{}", workspace.documents().history_bytes());

    let path = project.path("scenarios/a.toml");
    let work = UnsavedWork { level: Some(path.clone()), files: workspace.documents().unsaved() };
    Recovery::open(&project.path("data")).keep(&work);
    let kept = std::fs::read_dir(project.path("data/recovery")).unwrap().flatten().filter(|file| file.path().is_file());
    assert!(kept.map(|file| file.metadata().unwrap().len()).sum::<u64>() < 200_000);
    eventually("the lock is gone", || project.lost_work().is_some());
    let found = project.lost_work().unwrap().work.files.remove(0);
    assert!(found.bytes == work.files[0].bytes && found.base.as_deref() == Some(text.as_bytes()));

    for _ in 0..20 {
        workspace.step(Direction::Undo);
    }
    assert!(workspace.documents().text(&path) == Some(text));
}

#[test]
fn the_recovery_file_is_written_only_when_the_work_has_changed() {
    let (project, mut workspace) = editing(&large_level(20));
    let mut recovery = Recovery::open(&project.path("data"));
    let mut is_written_after_painting = |x: i32| {
        put(&mut workspace, "stone", x, 1);
        recovery.keep(&UnsavedWork { level: None, files: workspace.documents().unsaved() });
        let mut files = std::fs::read_dir(project.path("data/recovery")).unwrap().flatten().map(|file| file.path());
        let file = files.find(|file| file.extension().is_some_and(|end| end == "json")).unwrap();
        let is_written = std::fs::read(&file).unwrap() != b"{}";
        std::fs::write(file, "{}").unwrap();
        is_written
    };
    assert_eq!([15, 15, 16].map(&mut is_written_after_painting), [true, false, true]);
}

#[test]
fn lists_in_fields_count_towards_the_timelines_budget() {
    let cell = "fn tick() { let all = []; all.pad(2000, ticks_done()); this.store = all; }";
    let project = game(20, "fn tick() { scan(\"floor\"); }", cell);
    let mut run = Run::new(project.setup("scenarios/a.toml"), 1).unwrap();
    let mut hash_at_50 = 0;
    for _ in 0..150 {
        run.step(&Input::default()).unwrap();
        assert!(run.journal.snapshot_bytes() <= BUDGET);
        hash_at_50 = if run.machine.world.tick == 50 { run.hash() } else { hash_at_50 };
    }
    assert!(run.journal.snapshot_bytes() > 400 * 2000 * 8, "a snapshot holds its lists");
    run.seek(50);
    assert_eq!(run.hash(), hash_at_50);
}

#[test]
fn edits_in_play_stay_inside_the_timelines_budget() {
    let project = Project::with_robot("");
    project.write("scenarios/a.toml", large_level(1000));
    let mut run = Run::new(project.setup("scenarios/a.toml"), 1).unwrap();
    for n in 0..60 {
        run.step(&Input::default()).unwrap();
        let tuned = run.setup.with_overrides(&[format!("robot.stride={}", 1 + n % 9)]).unwrap();
        run.change(tuned, &[]).unwrap();
        assert!(run.journal.snapshot_bytes() <= BUDGET);
    }
    let hash = run.hash();
    run.seek(58);
    run.seek(60);
    assert_eq!(run.hash(), hash);
}

#[test]
fn a_picture_of_endless_drawing_is_that_of_its_allowed_part() {
    for shape in ["draw_rect(2, 2, 9, 9, #{ opacity: 0.01 })", "draw_text(long, 2, 2, #{ opacity: 0.01 })"] {
        let picture = |count: usize| {
            let script = format!(
                "fn overlay() {{ let long = \"\"; long.pad(2000, \"x\"); for n in 0..{count} {{ {shape}; }} }}"
            );
            let project = game(4, &script, "");
            assert_eq!(project.rockery(&["run", "scenarios/a.toml", "--ticks", "1", "--png", "a.png"]).status, 0);
            std::fs::read(project.path("a.png")).unwrap()
        };
        assert!(picture(200) == picture(40_000) && picture(200) != picture(0), "{shape}");
    }
}
