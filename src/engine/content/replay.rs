//! A replay file: the seed, theme, overrides and input of a run, with a short digest of each tick's state.

use super::arrival::Arrival;
use super::files::{self, Files};
use super::input::{self, Input};
use super::node::Node;
use super::theme::Theme;
use crate::engine::limits;
use crate::engine::problem::{At, Problems};
use std::path::Path;

const DIGITS: &[u8; 64] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";

/// Eighteen bits of a state's hash, as three characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest([u8; 3]);

impl Digest {
    pub fn of(hash: u64) -> Self {
        Self([0, 6, 12].map(|shift| DIGITS[(hash >> shift) as usize % 64]))
    }
}

/// A replay file as it is written. `run::Solution` is one that is ready to be played.
#[derive(Clone, Debug, Default)]
pub struct Replay {
    pub seed: u64,
    pub theme: Option<String>,
    /// The themes that are laid over that, in order.
    pub mods: Vec<String>,
    /// `SETTING=VALUE` and `KIND.TUNING=VALUE`.
    pub overrides: Vec<String>,
    /// It was played for the level's goals. One that was not is judged without them, unless it is the level's solution.
    pub goals: bool,
    pub arrival: Arrival,
    /// Input text, which only a theme can give meaning to.
    pub input: String,
    /// What was changed during the run, which `run::edits` reads.
    pub edits: String,
    /// One for the start, and one after each tick.
    pub digests: Vec<Digest>,
    pub input_at: At,
    pub edits_at: At,
    pub theme_at: At,
    pub mods_at: At,
}

/// Reads input text that stands in a file, pointing at the faulty word.
pub fn read_input(text: &str, at: &At, theme: &Theme, problems: &Problems) -> Option<Vec<Input>> {
    problems.take(input::parse_text(text, theme).map_err(|error| at.within(text, error.span).error(error.message)))
}

impl Replay {
    pub fn load(files: &Files, path: &Path, problems: &Problems) -> Option<Self> {
        let node = Node::load(files, path, problems)?;
        let mut table = node.reader(problems);
        table.format().then_some(())?;
        let input_at = table.require("input", "\"right*3\"").map(|input| input.at.clone());
        let digests: Vec<u8> =
            table.text("digests").unwrap_or_default().bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
        let replay = Self {
            seed: table.int("seed", i64::MIN..=i64::MAX).unwrap_or(1) as u64,
            theme: table.text("theme"),
            mods: table.texts("mods"),
            mods_at: node.get("mods").map(|mods| mods.at.clone()).unwrap_or_default(),
            overrides: table.texts("set"),
            goals: table.flag("goals").unwrap_or(false),
            arrival: Arrival::read(&mut table, &files::stem(path)),
            input: table.text("input").unwrap_or_default(),
            edits: table.text("edits").unwrap_or_default(),
            edits_at: node.get("edits").map(|edits| edits.at.clone()).unwrap_or_default(),
            digests: digests.as_chunks().0.iter().copied().map(Digest).collect(),
            input_at: input_at.unwrap_or_default(),
            theme_at: node.get("theme").map(|theme| theme.at.clone()).unwrap_or_default(),
        };
        table.finish();
        Some(replay)
    }

    pub fn inputs(&self, theme: &Theme, problems: &Problems) -> Option<Vec<Input>> {
        read_input(&self.input, &self.input_at, theme, problems)
    }

    pub fn to_text(&self) -> String {
        let mut text = format!("format = {}\n", limits::FORMAT);
        if let Some(theme) = &self.theme {
            text += &format!("theme = {}\n", toml_edit::Value::from(theme));
        }
        if !self.mods.is_empty() {
            text += &format!("mods = {}\n", self.mods.iter().collect::<toml_edit::Array>());
        }
        // TOML's integers are signed, so the upper half of the seeds is written as negative numbers.
        text += &format!("seed = {}\n", self.seed as i64);
        if !self.overrides.is_empty() {
            text += &format!("set = {}\n", self.overrides.iter().collect::<toml_edit::Array>());
        }
        if self.goals {
            text += "goals = true\n";
        }
        for (key, value) in self.arrival.to_toml() {
            text += &format!("{key} = {value}\n");
        }
        text += &format!("\ninput = '''\n{}'''\n", self.input);
        if !self.edits.is_empty() {
            text += "\n# What was changed during the run, one edit on each line.\n";
            text += &format!("edits = {}\n", toml_edit::Value::from(&self.edits));
        }
        if self.digests.is_empty() {
            return text;
        }
        text += "\n";
        text += "# Three characters of the state's hash for each tick, to find where a failure began.\ndigests = '''\n";
        for line in self.digests.chunks(32) {
            text.extend(line.iter().flat_map(|digest| digest.0).map(char::from).chain(['\n']));
        }
        text + "'''\n"
    }
}
