//! `campaign.toml`: the order of a folder's scenarios, their start points, the lives, and the title and the ending.

use super::files::{self, Files};
use super::node::{Data, Node};
use super::value::Value;
use super::{pack, rule_test, text};
use crate::engine::problem::{At, Problems, Source, unknown};
use indexmap::IndexMap;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub const FILE_NAME: &str = "campaign.toml";
const LIVES_GIVEN: std::ops::RangeInclusive<i64> = -9..=9;

/// Where a game goes after a stage.
#[derive(Clone, Debug, PartialEq)]
pub enum Next {
    /// The following position in the list.
    InOrder,
    Named(String),
    End,
}

/// One position in a campaign. It has several scenarios when they suit different numbers of people.
#[derive(Clone, Debug)]
pub struct Stage {
    pub scenarios: Vec<String>,
    pub start: bool,
    /// Losing it moves on.
    pub intermission: bool,
    /// The lives that it gives when it is entered, won and lost, where that is not as usual.
    pub lives_on_entering: Option<i64>,
    pub lives_on_winning: Option<i64>,
    pub lives_on_losing: Option<i64>,
    /// From 1. Each difficulty has the campaign's levels over again, in the same order.
    pub difficulty: u8,
    /// Whether it is found as it was left, if that is not as the campaign says.
    pub remember: Option<bool>,
    pub next: Next,
    pub at: At,
}

/// A folder of levels, as one game.
#[derive(Clone, Debug, Default)]
pub struct Campaign {
    pub folder: PathBuf,
    pub name: String,
    pub description: String,
    pub author: String,
    /// Zero for as many tries as it takes.
    pub lives: u32,
    pub most_lives: Option<u32>,
    /// A life for each so many points; zero for none.
    pub extra_life_score: i64,
    /// The place in the library; lower comes first.
    pub order: i64,
    pub stages: Vec<Stage>,
    /// Its levels are found as they were left.
    pub remember: bool,
    /// The scenarios that are shown before the first level, and after the last.
    pub title: Option<String>,
    pub ending: Option<String>,
    /// The folder's scenarios that no stage names. Each is played by itself.
    pub unlisted: Vec<String>,
    /// The files of the folder's scenarios, by name.
    pub present: IndexMap<String, PathBuf>,
}

impl Stage {
    pub fn new(scenario: String, at: At) -> Self {
        Self {
            scenarios: vec![scenario],
            start: true,
            intermission: false,
            lives_on_entering: None,
            lives_on_winning: None,
            lives_on_losing: None,
            difficulty: 1,
            remember: None,
            next: Next::InOrder,
            at,
        }
    }

    /// Reads a name, a list of names, or a table with `scenario`.
    fn read(node: &Node, problems: &Problems) -> Self {
        let node = node.as_table_of("scenario");
        let mut table = node.reader(problems);
        let at = table.require("scenario", "\"NAME\"").map_or(&node.at, |names| &names.at).clone();
        let stage = Self {
            scenarios: table.texts("scenario").iter().map(|name| bare(name)).collect(),
            start: table.flag("start").unwrap_or(true),
            intermission: table.flag("intermission").unwrap_or(false),
            lives_on_entering: table.int("lives_on_entering", LIVES_GIVEN),
            lives_on_winning: table.int("lives_on_winning", LIVES_GIVEN),
            lives_on_losing: table.int("lives_on_losing", LIVES_GIVEN),
            difficulty: table.int("difficulty", 1..=9).unwrap_or(1) as u8,
            remember: table.flag("remember"),
            next: match table.get("next") {
                Some(Node { data: Data::Plain(Value::Bool(false)), .. }) => Next::End,
                Some(next) => next.text(problems).map_or(Next::End, |name| Next::Named(bare(name))),
                None => Next::InOrder,
            },
            at,
        };
        table.finish();
        stage
    }
}

/// A scenario's name, with or without its file's ending.
fn bare(name: &str) -> String {
    files::without_extension(name, "toml").unwrap_or(name).to_owned()
}

pub fn is_campaign(path: &Path) -> bool {
    files::has_extension(path, "toml") && path.file_stem() == Path::new(FILE_NAME).file_stem()
}

/// The file that holds a folder's campaign, or would.
pub fn file_in(files: &Files, folder: &Path) -> PathBuf {
    files.with_extension(&folder.join(FILE_NAME), "toml")
}

/// The scenarios that lie directly in a folder, in natural order. At the top of a project other TOML files lie
/// among them.
fn scenarios_in(files: &Files, folder: &Path) -> IndexMap<String, PathBuf> {
    let mut found = files.loose(folder);
    found.retain(|file| {
        files::has_extension(file, "toml") && !is_campaign(file) && !pack::is_about_project(files, file)
    });
    if files.is_project(folder) {
        let is_level = |node: Node| node.get("theme").is_some() && !rule_test::is_test_file(&node);
        found.retain(|file| Node::load(files, file, &Problems::default()).is_none_or(is_level));
    }
    found.sort_by_cached_key(|file| text::natural_order(&files::stem(file)));
    found.into_iter().map(|file| (files::stem(&file), file)).collect()
}

impl Campaign {
    /// A folder without `campaign.toml` is a campaign of its scenarios by name.
    pub fn load(files: &Files, folder: &Path, problems: &Problems) -> Self {
        let path = file_in(files, folder);
        let named_after = if folder.ends_with("scenarios") { folder.parent().unwrap_or(folder) } else { folder };
        let nowhere = At::start_of(&Arc::new(Source { path: path.clone(), text: String::new() }));
        let present = scenarios_in(files, folder);
        let mut campaign = Self {
            folder: folder.to_path_buf(),
            name: text::title(&files::stem(named_after)),
            order: 1000,
            stages: present.keys().map(|name| Stage::new(name.clone(), nowhere.clone())).collect(),
            present,
            ..Self::default()
        };
        let Some(node) = files.exists(&path).then(|| Node::load(files, &path, problems)).flatten() else {
            return campaign;
        };
        let mut table = node.reader(problems);
        if !table.format() {
            return campaign;
        }
        campaign.name = table.text("name").unwrap_or(campaign.name);
        campaign.description = table.text("description").unwrap_or_default();
        campaign.author = table.text("author").unwrap_or_default();
        campaign.lives = table.int("lives", 0..=999).unwrap_or(3) as u32;
        campaign.most_lives = table.int("most_lives", 1..=999).map(|lives| lives as u32);
        campaign.extra_life_score = table.int("extra_life_score", 0..=i64::MAX).unwrap_or(0);
        campaign.order = table.int("order", 0..=1_000_000).unwrap_or(campaign.order);
        campaign.remember = table.flag("remember").unwrap_or(false);
        campaign.title = table.parsed("title", |name| campaign.find(files, &bare(name)));
        campaign.ending = table.parsed("ending", |name| campaign.find(files, &bare(name)));
        let shows: Vec<PathBuf> = campaign.title_path().into_iter().chain(campaign.ending_path()).collect();
        campaign.stages.retain(|stage| stage.scenarios.iter().all(|name| !shows.contains(&campaign.present[name])));
        if let Some(levels) = table.get("levels") {
            campaign.stages = levels.one_or_many().iter().map(|level| Stage::read(level, problems)).collect();
        }
        table.finish();
        campaign.check_names(files, problems);
        let listed: HashSet<PathBuf> = campaign.paths().chain(shows).collect();
        let unlisted = campaign.present.iter().filter(|(_, path)| !listed.contains(*path));
        campaign.unlisted = unlisted.map(|(name, _)| name.clone()).collect();
        campaign
    }

    /// The name again, if it is that of a scenario.
    fn find(&self, files: &Files, name: &str) -> Result<String, String> {
        files::relative(name)?;
        let missing = || unknown("scenario beside this file named", name, self.present.keys());
        files.exists(&self.path_of(name)).then(|| name.to_owned()).ok_or_else(missing)
    }

    fn check_names(&self, files: &Files, problems: &Problems) {
        for stage in &self.stages {
            for name in &stage.scenarios {
                problems.at(&stage.at, self.find(files, name));
                if [&self.title, &self.ending].into_iter().flatten().any(|shown| shown == name) {
                    problems.error(&stage.at, format!("`{name}` is the title or the ending; take it out of `levels`"));
                }
            }
            if let Next::Named(next) = &stage.next
                && self.stage_named(next).is_none()
            {
                let known = self.stages.iter().flat_map(|stage| &stage.scenarios);
                problems.error(&stage.at, unknown("level in this campaign for `next` named", next, known));
            }
        }
    }

    pub fn path_of(&self, scenario: &str) -> PathBuf {
        let usual = || self.folder.join(files::relative(&format!("{scenario}.toml")).unwrap_or_default());
        self.present.get(scenario).cloned().unwrap_or_else(usual)
    }

    pub fn stage_named(&self, scenario: &str) -> Option<usize> {
        self.stages.iter().position(|stage| stage.scenarios.iter().any(|name| name == scenario))
    }

    pub fn stage_of(&self, path: &Path) -> Option<usize> {
        self.stages.iter().position(|stage| stage.scenarios.iter().any(|name| self.path_of(name) == path))
    }

    pub fn after(&self, stage: usize) -> Option<usize> {
        match &self.stages.get(stage)?.next {
            Next::InOrder => Some(stage + 1).filter(|&next| next < self.stages.len()),
            Next::Named(name) => self.stage_named(name),
            Next::End => None,
        }
    }

    /// The stage that `go_to` means by a name, and the scenario in it.
    pub fn find_level(&self, name: &str) -> Result<(usize, String), String> {
        let known = || self.stages.iter().flat_map(|stage| &stage.scenarios);
        let missing = || unknown(&format!("level in the campaign `{}` named", self.name), name, known());
        Ok((self.stage_named(&bare(name)).ok_or_else(missing)?, bare(name)))
    }

    /// The highest.
    pub fn difficulties(&self) -> u8 {
        self.stages.iter().map(|stage| stage.difficulty).max().unwrap_or(1)
    }

    /// A stage's place among those of its difficulty, from 0.
    pub fn place_of(&self, stage: usize) -> usize {
        self.stages[..stage].iter().filter(|other| other.difficulty == self.stages[stage].difficulty).count()
    }

    /// The same level at another difficulty.
    pub fn at_difficulty(&self, level: &Path, difficulty: u8) -> Option<PathBuf> {
        let mut stages = self.stages.iter().filter(|stage| stage.difficulty == difficulty);
        Some(self.path_of(stages.nth(self.place_of(self.stage_of(level)?))?.scenarios.first()?))
    }

    pub fn remembers(&self, stage: usize) -> bool {
        self.stages.get(stage).and_then(|stage| stage.remember).unwrap_or(self.remember)
    }

    pub fn title_path(&self) -> Option<PathBuf> {
        self.title.as_ref().map(|name| self.path_of(name))
    }

    pub fn ending_path(&self) -> Option<PathBuf> {
        self.ending.as_ref().map(|name| self.path_of(name))
    }

    /// Where a game begins: at the title, or else at the first level.
    pub fn opening_path(&self) -> Option<PathBuf> {
        self.title_path().or_else(|| self.paths().next())
    }

    /// The files of the stages' scenarios, in order.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.stages.iter().flat_map(|stage| &stage.scenarios).map(|name| self.path_of(name))
    }

    pub fn unlisted_paths(&self) -> impl Iterator<Item = PathBuf> {
        self.unlisted.iter().map(|name| self.path_of(name))
    }

    /// What can have a solution: the campaign's own file if it has one, and its levels.
    pub fn provable(&self, files: &Files) -> impl Iterator<Item = PathBuf> {
        let own = Some(file_in(files, &self.folder)).filter(|file| files.exists(&files.with_extension(file, "replay")));
        own.into_iter().chain(self.all_paths())
    }

    /// Every level of the folder: those of the stages, then the others.
    pub fn all_paths(&self) -> impl Iterator<Item = PathBuf> {
        self.paths().chain(self.unlisted_paths())
    }
}
