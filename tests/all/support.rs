//! A scratch project, and ways to run things in it.

use rockery::authoring::recovery::{LostWork, Recovery};
use rockery::engine::content::files::Files;
use rockery::engine::content::input::parse_text;
use rockery::engine::problem::strictly;
use rockery::engine::run::Loader;
use rockery::engine::run::{Run, Setup};
use rockery::host::desktop::disk;
use rockery::host::desktop::storage::FolderStorage;
use rockery::play::store::Store;
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

pub struct Project {
    _folder: tempfile::TempDir,
    pub root: PathBuf,
}

pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn level(theme: &str, rows: &[&str]) -> String {
    format!("format = 1\ntheme = \"{theme}\"\n\n[map]\ncave = '''\n{}\n'''\n", rows.join("\n"))
}

impl Project {
    pub fn new() -> Self {
        let folder = tempfile::Builder::new().prefix("mon projét ").tempdir().unwrap();
        Self { root: disk::absolute(folder.path()), _folder: folder }
    }

    /// Boulder Dash with one more kind, `robot` (glyph `X`), that runs this script, and a level with one in it.
    pub fn with_robot(script: &str) -> Self {
        let project = Self::new();
        project.write("themes/mod.toml", ROBOT_THEME);
        project.write("scripts/robot.rhai", script);
        project.write("scenarios/a.toml", level("mod", &["########", "#X    @#", "########"]));
        project
    }

    /// A game of the files `themes/g.toml`, `scripts/game.rhai` and `scenarios/a.toml`. Its kinds are `air` (`.`), which
    /// is not drawn, and those that `theme` adds.
    pub fn with_game(theme: &str, script: &str, rows: &[&str]) -> Self {
        let project = Self::new();
        let base = "format = 1\nscript = \"game.rhai\"\nlayers.cave.default = \"air\"\n";
        project.write("themes/g.toml", format!("{base}kinds.air = {{ glyph = \".\", sprite = false }}\n{theme}"));
        project.write("scripts/game.rhai", script);
        project.write("scenarios/a.toml", level("g", rows));
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn change(&self, name: &str, from: &str, to: &str) {
        assert!(self.read(name).contains(from), "{name} lacks {from}");
        self.write(name, self.read(name).replace(from, to));
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rockery"));
        command.args(args).current_dir(&self.root).env("XDG_DATA_HOME", self.path("data")).env("LC_ALL", "C");
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("LANGUAGE");
        command
    }

    pub fn rockery(&self, args: &[&str]) -> Outcome {
        let done = self.command(args).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Outcome { status: done.status.code().unwrap_or(-1), out: text(&done.stdout), err: text(&done.stderr) }
    }

    /// What `run --json` prints.
    pub fn run(&self, args: &[&str]) -> Value {
        let done = self.rockery(&[&["run", "--json"], args].concat());
        assert_eq!(done.status, 0, "{}", done.err);
        serde_json::from_str(&done.out).unwrap()
    }

    /// What `check --json` prints, each problem as `file:line:column severity message`.
    pub fn check(&self, args: &[&str]) -> Vec<String> {
        let report: Value = serde_json::from_str(&self.rockery(&[&["check", "--json"], args].concat()).out).unwrap();
        let line = |p: &Value| {
            format!(
                "{}:{}:{} {} {}",
                p["file"].as_str().unwrap(),
                p["line"],
                p["column"],
                p["severity"].as_str().unwrap(),
                p["message"].as_str().unwrap()
            )
        };
        report["problems"].as_array().unwrap().iter().map(line).collect()
    }

    /// What the window has stored for the player.
    pub fn store(&self) -> Store {
        store_in(&self.path("data"))
    }

    pub fn lost_work(&self) -> Option<LostWork> {
        Recovery::open(&self.path("data")).lost_work()
    }

    pub fn setup(&self, name: &str) -> Setup {
        load(&disk::with_embedded(), &self.path(name))
    }
}

pub const ROBOT_THEME: &str = r#"format = 1
extends = "boulder"

[kinds.robot]
glyph = "X"
script = "robot.rhai"

[kinds.robot.tuning]
stride = { default = 1, min = 1, max = 9 } # cells a tick

[kinds.robot.state]
anger = 0
"#;

pub fn store_in(folder: &Path) -> Store {
    Store::open(Box::new(FolderStorage::new(folder)))
}

pub fn load(files: &Files, path: &Path) -> Setup {
    strictly(|problems| Loader::default().setup(files, path, None, problems)).unwrap()
}

/// Every bundled level below a folder of `scenarios/`. Titles and endings are no levels.
pub fn bundled(folder: &str) -> Vec<Setup> {
    let files = disk::with_embedded();
    let mut loader = Loader::default();
    let paths = files.list(&files.builtin().join("scenarios").join(folder));
    let levels = paths.iter().filter(|path| path.extension().unwrap() == "toml" && !path.ends_with("campaign.toml"));
    let is_shown = |path: &&PathBuf| ["title.toml", "ending.toml"].iter().any(|name| path.ends_with(name));
    levels
        .filter(|path| !is_shown(path))
        .map(|path| strictly(|problems| loader.setup(&files, path, None, problems)).unwrap())
        .collect()
}

pub fn play(run: &mut Run, input: &str) {
    run.play(&parse_text(input, run.setup.theme()).unwrap()).unwrap();
}

pub fn rows(run: &Run) -> String {
    rockery::engine::draw::map_text(run.world(), 0, &run.setup.level, run.setup.theme())
}

/// Waits for something that another thread does. The limit only keeps a broken test from hanging.
pub fn in_time(mut holds: impl FnMut() -> bool) -> bool {
    let patience = std::env::var("PATIENCE_SECONDS").map_or(60, |seconds| seconds.parse().unwrap());
    let began = Instant::now();
    while !holds() {
        if began.elapsed() > Duration::from_secs(patience) {
            return false;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    true
}

#[track_caller]
pub fn eventually(what: &str, holds: impl FnMut() -> bool) {
    assert!(in_time(holds), "it never came true that {what}");
}

#[track_caller]
pub fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is missing from:\n{text}");
    }
}

/// Settings for a property test that always tries the same cases.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(20);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 50,
        ..Default::default()
    }
}
