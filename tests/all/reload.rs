//! Hot reload: real files, the real watcher and the simulation's thread.

use crate::support::*;
use rockery::authoring::workspace::Workspace;
use rockery::engine::content::value::Value;
use rockery::engine::run::Run;
use rockery::host::desktop::disk;
use rockery::play::Request;
use rockery::play::TimeRequest;
use std::sync::Arc;

pub fn open(project: &Project, level: &str) -> Workspace {
    let mut workspace = Workspace::new(disk::with_embedded(), &project.path("data"), Arc::new(|| ()));
    workspace.handle(Request::Begin(project.path(level)));
    workspace.handle(TimeRequest::SetPaused(true));
    until(&mut workspace, "the run starts", |workspace| workspace.play().frame().is_some());
    workspace
}

#[track_caller]
pub fn until(workspace: &mut Workspace, what: &str, holds: impl Fn(&Workspace) -> bool) {
    eventually(what, || {
        workspace.poll();
        holds(workspace)
    });
}

pub fn step(workspace: &mut Workspace) {
    let tick = workspace.play().frame().unwrap().world.tick;
    workspace.handle(TimeRequest::Step);
    until(workspace, "a tick is made", |workspace| {
        workspace.play().frame().unwrap().world.tick > tick || workspace.play().stalled().is_some()
    });
}

pub fn robot(workspace: &Workspace, field: &str) -> Value {
    let frame = workspace.play().frame().unwrap();
    let theme = frame.setup.theme();
    frame.world.layers[0].pieces().find_map(|piece| piece.named(&theme[piece.kind], field)).cloned().unwrap_or_default()
}

#[track_caller]
fn reloaded(workspace: &mut Workspace, save: impl FnOnce()) {
    let before = workspace.play().versions();
    save();
    until(workspace, "the save is taken in", |workspace| workspace.play().versions() > before);
}

#[test]
fn a_new_field_gets_its_default_and_the_state_is_kept() {
    let project = Project::with_robot("fn tick() { this.anger += 1; }");
    let mut workspace = open(&project, "scenarios/a.toml");
    step(&mut workspace);
    reloaded(&mut workspace, || project.change("themes/mod.toml", "anger = 0", "patience = 40\nanger = 0"));
    reloaded(&mut workspace, || {
        drop(project.write("scripts/robot.rhai", "fn tick() { this.anger += this.patience; }"))
    });
    step(&mut workspace);
    assert_eq!(robot(&workspace, "anger"), Value::Int(41));
}

#[test]
fn a_changed_value_applies_on_the_next_tick() {
    let project = Project::with_robot("fn tick() { this.anger += this.stride + settings.diamonds_needed; }");
    let mut workspace = open(&project, "scenarios/a.toml");
    step(&mut workspace);
    reloaded(&mut workspace, || project.change("themes/mod.toml", "default = 1", "default = 5"));
    reloaded(&mut workspace, || project.change("scenarios/a.toml", "[map]", "[settings]\ndiamonds_needed = 10\n[map]"));
    step(&mut workspace);
    assert_eq!(robot(&workspace, "anger"), Value::Int(16));
}

#[test]
fn a_broken_save_leaves_the_last_good_version_running() {
    let project = Project::with_robot("fn tick() { this.anger += 1; }");
    let mut workspace = open(&project, "scenarios/a.toml");
    project.write("scripts/robot.rhai", "fn tick() {\n  this.anger += ;\n}");
    until(&mut workspace, "the error shows", |workspace| workspace.play().errors().any(|problem| problem.line == 2));
    step(&mut workspace);
    assert_eq!(robot(&workspace, "anger"), Value::Int(1));
    project.write("scripts/robot.rhai", "fn tick() { this.anger += 1; }");
    until(&mut workspace, "the error goes", |workspace| workspace.play().errors().count() == 0);
}

#[test]
fn every_way_of_saving_gives_one_reload() {
    let project = Project::with_robot("fn tick() { this.anger = 0; }");
    let mut workspace = open(&project, "scenarios/a.toml");
    let script = project.path("scripts/robot.rhai");
    let ways: [&dyn Fn(&str); 3] = [
        &|text| std::fs::write(&script, text).unwrap(),
        &|text| std::fs::rename(project.write("scripts/robot.tmp", text), &script).unwrap(),
        &|text| {
            std::fs::rename(&script, project.path("scripts/robot.rhai.bak")).unwrap();
            std::fs::write(&script, text).unwrap();
        },
    ];
    for (number, save) in (1..).zip(ways) {
        let before = workspace.play().versions();
        reloaded(&mut workspace, || save(&format!("fn tick() {{ this.anger = {number}; }}")));
        let seen = workspace.disk_changes();
        project.write("scripts/notes.txt", "a change that means nothing");
        until(&mut workspace, "all events are in", |workspace| workspace.disk_changes() > seen);
        step(&mut workspace);
        assert_eq!((workspace.play().versions() - before, robot(&workspace, "anger")), (1, Value::Int(number)));
    }
}

#[test]
fn an_endless_loop_pauses_the_run_names_its_line_and_rolls_the_tick_back() {
    let project = Project::with_robot("fn tick() {\n  this.anger += 1;\n  while this.anger == 2 { }\n}");
    let mut workspace = open(&project, "scenarios/a.toml");
    step(&mut workspace);
    step(&mut workspace);
    assert_eq!(workspace.play().stalled().map(|problem| problem.line), Some(3));
    reloaded(&mut workspace, || drop(project.write("scripts/robot.rhai", "fn tick() { this.anger += 10; }")));
    until(&mut workspace, "the run goes on", |workspace| workspace.play().stalled().is_none());
    step(&mut workspace);
    assert_eq!((workspace.play().frame().unwrap().world.tick, robot(&workspace, "anger")), (2, Value::Int(11)));
}

#[test]
fn a_saved_sprite_or_sound_reaches_the_run() {
    let project = Project::with_robot("");
    let picture = |red: u8| {
        rockery::engine::content::picture::encode(&image::RgbaImage::from_pixel(16, 16, [red, 0, 0, 255].into()))
    };
    let sound = |name: &str| std::fs::read(repository().join("assets/boulder/sounds").join(name)).unwrap();
    project.write("assets/robot.png", picture(1));
    project.write("assets/beep.wav", sound("dig.wav"));
    project.change("themes/mod.toml", "glyph", "sprite = \"robot.png\"\nsounds.beep = \"beep.wav\"\nglyph");
    let mut workspace = open(&project, "scenarios/a.toml");
    let kind = |workspace: &Workspace| workspace.play().frame().unwrap().setup.theme().kinds.last().unwrap().clone();
    let before = kind(&workspace).sounds["beep"].samples().data;
    project.write("assets/robot.png", picture(200));
    project.write("assets/beep.wav", sound("win.wav"));
    until(&mut workspace, "both are in use", |workspace| {
        kind(workspace).sprite.picture.pixels[(0, 0)][0] == 200
            && kind(workspace).sounds["beep"].samples().data.len() > before.len()
    });
}

#[test]
fn a_changed_scenario_changes_only_its_changed_cells() {
    let project = Project::new();
    project.write("scenarios/a.toml", level("boulder", &["#######", "#@....#", "#######"]));
    let mut run = Run::new(project.setup("scenarios/a.toml"), 1).unwrap();
    play(&mut run, "right*2");
    for (map, expected) in [
        (["#######", "#@...W#", "#######"], "#######\n#  @.W#\n#######"),
        (["W#######", "W#@...W#", "W#######"], "W#######\nW#  @.W#\nW#######"),
        (["W#######", "W# ..@W#", "W#######"], "W#######\nW#   @W#\nW#######"),
    ] {
        project.write("scenarios/a.toml", level("boulder", &map));
        run.change(project.setup("scenarios/a.toml"), &[]).unwrap();
        assert_eq!(rows(&run), expected);
    }
}

/// What the user has been told since the last call.
pub fn notices(workspace: &mut Workspace) -> Vec<String> {
    let text = |news| if let rockery::play::News::Notice(text) = news { Some(text) } else { None };
    workspace.take_news().into_iter().filter_map(text).collect()
}
