//! A run can be written down and played again elsewhere, and content is known by what it holds.

use crate::support::*;
use rockery::authoring::import::Import;
use rockery::engine::content::grid::CellPos;
use rockery::engine::problem::strictly;
use rockery::engine::run::log::Log;
use rockery::engine::run::{Loader, Run, Solution};
use rockery::host::desktop::disk;
use std::path::Path;

fn sent(run: &Run) -> Run {
    let text = serde_json::to_string(&run.log()).unwrap();
    serde_json::from_str::<Log>(&text).unwrap().to_run().unwrap()
}

#[test]
fn edits_toggles_and_new_rules_are_played_again_without_their_files() {
    let project = Project::with_robot("fn tick() { this.anger += this.stride; }");
    let mut run = Run::new(project.setup("scenarios/a.toml"), 7).unwrap();
    play(&mut run, "left . left");
    project.change("scenarios/a.toml", "#X ", "#XO");
    run.change(project.setup("scenarios/a.toml"), &[(0, CellPos::new(3, 1))]).unwrap();
    play(&mut run, ".*2");
    project.write("scripts/robot.rhai", "fn tick() { this.anger += 100 * this.stride; }");
    run.change(project.setup("scenarios/a.toml"), &[]).unwrap();
    play(&mut run, "right");
    run.change(run.setup.with_overrides(&["robot.stride=3".into()]).unwrap(), &[]).unwrap();
    play(&mut run, ".");
    let text = serde_json::to_string(&run.log()).unwrap();
    assert!(!text.contains("mon proj"), "it names no folder of this machine");
    drop(project);

    let mut copy = sent(&run);
    let robot = copy.world().layers[0].get(CellPos::new(1, 1)).unwrap();
    assert_eq!(robot.named(&copy.setup.theme()[robot.kind], "anger").unwrap().as_int(), Some(5 + 100 + 300));
    assert_eq!(copy.setup.identity(), run.setup.identity());
    for tick in (0..=7).rev() {
        run.seek(tick);
        copy.seek(tick);
        assert_eq!(copy.hash(), run.hash(), "at tick {tick}");
    }
}

#[test]
fn a_change_in_the_past_and_a_resumed_world_are_written_down_too() {
    let project = Project::with_robot("fn tick() { this.anger += this.stride; }");
    let setup = project.setup("scenarios/a.toml");
    let mut first = Run::new(setup.clone(), 1).unwrap();
    play(&mut first, "left*2");
    let mut run = Run::resume(setup.clone(), 1, first.world().clone());
    play(&mut run, ".*3");
    run.change(setup.with_overrides(&["robot.stride=9".into()]).unwrap(), &[]).unwrap();
    run.seek(3);
    run.change(setup.with_overrides(&["robot.stride=2".into()]).unwrap(), &[]).unwrap();
    run.seek(5);
    assert_eq!((sent(&run).hash(), run.world().tick), (run.hash(), 5));
}

#[test]
fn a_solution_of_every_bundled_game_is_played_again_from_its_log() {
    let files = disk::with_embedded();
    let campaigns = rockery::play::library::campaigns(&files, files.builtin());
    assert!(campaigns.len() >= 5);
    for campaign in campaigns {
        let level = campaign.paths().next().unwrap();
        let solution =
            strictly(|problems| Solution::load(&mut Loader::default(), &files, &level, None, problems)).unwrap();
        let mut run = Run::new(solution.setup, solution.replay.seed).unwrap();
        run.play(&solution.inputs).unwrap();
        assert_eq!(sent(&run).hash(), run.hash(), "{}", level.display());
    }
}

#[test]
fn identity_goes_by_contents_and_not_by_place() {
    let identity = |project: &Project| project.setup("scenarios/a.toml").identity();
    let first = identity(&Project::with_robot("fn tick() {}"));
    let project = Project::with_robot("fn tick() {}");
    assert_eq!(identity(&project), first);
    let mut seen = vec![first];
    for (file, from, to) in [
        ("scripts/robot.rhai", "{}", "{ 1; }"),
        ("themes/mod.toml", "default = 1", "default = 2"),
        ("scenarios/a.toml", "X ", "X."),
    ] {
        project.change(file, from, to);
        assert!(!seen.contains(&identity(&project)), "{file}");
        seen.push(identity(&project));
    }
    let level = "scenarios/boulder/first-steps.toml";
    let embedded = disk::with_embedded();
    let checkout = disk::with_embedded().with_builtin(repository().into());
    assert_eq!(
        load(&embedded, &embedded.builtin().join(level)).identity(),
        load(&checkout, &repository().join(level)).identity()
    );
}

#[test]
fn identity_is_the_same_in_every_language() {
    let caves = "[General]\nPlugins=default:gnome-stones\n[Objects]\nN=entrance\n[Caves]\nNumber=1\nCave001=Pit\n\
        [Pit]\nWidth=1\nHeight=1\nMessage=Dig\nMessage[de]=Grabe\nLine01=N\n";
    let [plain, german] = ["", "de"].map(|language| {
        let mut files = disk::with_embedded();
        let import = Import::from_bytes(&files, Path::new("a.caves"), caves.as_bytes(), language).unwrap();
        import.mount_in(&mut files);
        load(&files, &import.path.join(&import.levels[0].file))
    });
    assert_mentions(&german.level.at.source.text, &["Grabe"]);
    assert_eq!(plain.identity(), german.identity());
}
