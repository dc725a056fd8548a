//! Reloading goes on whatever happens to the project's folders.

use crate::reload::{notices, open, robot, step, until};
use crate::support::*;
use rockery::authoring::workspace::Edit;
use rockery::authoring::workspace::Workspace;
use rockery::engine::content::grid::{CellPos, Piece};
use rockery::host::desktop::disk;
use rockery::play::Request;
use std::fs;
use std::sync::Arc;

fn script(anger: i64) -> String {
    format!("fn tick() {{ this.anger = {anger}; }}")
}

#[track_caller]
fn takes_in(workspace: &mut Workspace, anger: i64) {
    until(workspace, &format!("version {anger} is in use"), |workspace| {
        workspace.play().good().unwrap().theme().all_scripts().any(|own| own.text == script(anger))
    });
    step(workspace);
    assert_eq!(robot(workspace, "anger").as_int(), Some(anger));
}

#[test]
fn a_folder_that_is_deleted_and_made_again_is_still_watched() {
    let project = Project::with_robot(&script(0));
    let mut workspace = open(&project, "scenarios/a.toml");
    for round in [10, 20, 30] {
        fs::remove_dir_all(project.path("scripts")).unwrap();
        project.write("scripts/robot.rhai", script(round));
        takes_in(&mut workspace, round);
        project.write("scripts/robot.rhai", script(round + 1));
        takes_in(&mut workspace, round + 1);
    }
}

#[test]
fn a_project_that_is_moved_away_and_back_or_replaced_is_still_watched() {
    let outer = Project::new();
    let fill = |anger: i64| {
        outer.write("work/game/themes/mod.toml", ROBOT_THEME);
        outer.write("work/game/scenarios/a.toml", level("mod", &["#X @#"]));
        outer.write("work/game/scripts/robot.rhai", script(anger));
    };
    fill(0);
    let mut workspace = open(&outer, "work/game/scenarios/a.toml");
    fs::rename(outer.path("work/game"), outer.path("away")).unwrap();
    until(&mut workspace, "the level is missed", |workspace| workspace.play().errors().count() > 0);
    fs::rename(outer.path("away"), outer.path("work/game")).unwrap();
    outer.write("work/game/scripts/robot.rhai", script(1));
    takes_in(&mut workspace, 1);

    // No event at all tells of a change above the project.
    fs::rename(outer.path("work"), outer.path("old work")).unwrap();
    fill(2);
    takes_in(&mut workspace, 2);
    outer.write("work/game/scripts/robot.rhai", script(3));
    takes_in(&mut workspace, 3);
}

#[cfg(unix)]
#[test]
fn saving_the_target_of_a_link_reloads() {
    let project = Project::with_robot("");
    project.write("lib/deep/real.rhai", script(0));
    fs::remove_file(project.path("scripts/robot.rhai")).unwrap();
    std::os::unix::fs::symlink("deep/real.rhai", project.path("lib/robot.rhai")).unwrap();
    std::os::unix::fs::symlink("../lib/robot.rhai", project.path("scripts/robot.rhai")).unwrap();
    let mut workspace = open(&project, "scenarios/a.toml");
    project.write("lib/deep/real.rhai", script(1));
    takes_in(&mut workspace, 1);
    fs::rename(project.write("lib/deep/new", script(2)), project.path("lib/deep/real.rhai")).unwrap();
    takes_in(&mut workspace, 2);
}

#[test]
fn a_cell_painted_just_after_an_outside_change_is_kept_along_with_it() {
    let project = Project::with_robot("");
    let mut workspace = open(&project, "scenarios/a.toml");
    project.change("scenarios/a.toml", "#X    @#", "#X  * @#");
    let stone = Piece::new(workspace.theme().unwrap().kind_named("stone").unwrap());
    workspace.apply(Edit::Paint { label: "Pencil".into(), piece: stone.clone(), cells: vec![CellPos::new(2, 1)] });
    workspace.save().unwrap();
    assert_mentions(&project.read("scenarios/a.toml"), &["#XO * @#"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_watch_that_cannot_be_set_is_reported() {
    let project = Project::with_robot("");
    // Two deep folders, one moved into the other, make a path that is too long for the system to watch.
    let deep = vec!["a".repeat(200); 12].join("/");
    project.write(&format!("scripts/{deep}/a"), "");
    project.write(&format!("spare/{deep}/a"), "");
    fs::rename(project.path("spare"), project.path(&format!("scripts/{deep}/spare"))).unwrap();
    let mut workspace = Workspace::new(disk::with_embedded(), &project.path("data"), Arc::new(|| ()));
    workspace.handle(Request::Begin(project.path("scenarios/a.toml")));
    assert_mentions(&notices(&mut workspace).concat(), &["Cannot watch all of", "scripts"]);
    // The failure is met at each renewal of the watches, and must not set off another.
    std::thread::sleep(std::time::Duration::from_millis(500));
    for _ in 0..50 {
        workspace.poll();
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert!(workspace.disk_changes() <= 2 && notices(&mut workspace).is_empty());
}
