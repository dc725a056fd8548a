//! Rules and a level, loaded and ready to be run.

use crate::content::files::Files;
use crate::content::node::Node;
use crate::content::scenario::{self, Scenario};
use crate::content::theme::Theme;
use crate::problem::{Problem, Problems};
use crate::script::Rules;
use crate::world::Start;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone)]
pub struct Setup {
    pub rules: Arc<Rules>,
    pub level: Arc<Scenario>,
    pub start: Arc<Start>,
    /// `SETTING=VALUE` and `KIND.TUNING=VALUE`, already applied.
    pub overrides: Vec<String>,
}

/// Loads themes, compiling each only when its files have changed since it was last asked for.
#[derive(Default)]
pub struct Loader {
    compiled: Vec<(Arc<Rules>, Vec<Problem>)>,
    /// The themes read since `forget_files`, with what was wrong with them.
    read: Vec<(PathBuf, Option<Arc<Rules>>, Vec<Problem>)>,
}

impl Loader {
    /// Call this when a theme, script or asset may have changed.
    pub fn forget_files(&mut self) {
        self.read.clear();
    }

    pub fn rules(&mut self, files: &Files, path: &Path, problems: &Problems) -> Option<Arc<Rules>> {
        let index = self.read.iter().position(|(known, ..)| known == path).unwrap_or_else(|| {
            let own = Problems::default();
            let rules = Theme::load(files, path, &own).map(|theme| self.compile(theme, &own));
            self.read.push((path.to_path_buf(), rules, own.into_vec()));
            self.read.len() - 1
        });
        problems.extend(self.read[index].2.iter().cloned());
        self.read[index].1.clone()
    }

    fn compile(&mut self, theme: Theme, problems: &Problems) -> Arc<Rules> {
        let outdated =
            |rules: &Rules| rules.theme.path() == theme.path() && rules.theme.fingerprint != theme.fingerprint;
        let earlier = self.compiled.extract_if(.., |(rules, _)| outdated(rules)).last().map(|(rules, _)| rules);
        let known = self.compiled.iter().position(|(rules, _)| rules.theme.fingerprint == theme.fingerprint);
        let index = known.unwrap_or_else(|| {
            let own = Problems::default();
            self.compiled.push((Arc::new(Rules::compile_after(earlier.as_deref(), theme, &own)), own.into_vec()));
            self.compiled.len() - 1
        });
        problems.extend(self.compiled[index].1.iter().cloned());
        self.compiled[index].0.clone()
    }

    /// Loads a scenario under its own theme or another. It is fit for play only if no error was added.
    pub fn setup(&mut self, files: &Files, path: &Path, theme: Option<&Path>, problems: &Problems) -> Option<Setup> {
        let node = Node::load(files, path, problems)?;
        let theme = match theme {
            Some(theme) => node.reader(problems).format().then(|| theme.to_path_buf())?,
            None => scenario::theme_path(files, &node, problems)?,
        };
        let rules = self.rules(files, &theme, problems)?;
        let level = Scenario::read(&node, &rules.theme, problems);
        Some(Setup::new(rules, level))
    }
}

impl Setup {
    pub fn new(rules: Arc<Rules>, level: Scenario) -> Self {
        Self { start: Arc::new(Start::new(&level, &rules.theme)), rules, level: Arc::new(level), overrides: Vec::new() }
    }

    pub fn theme(&self) -> &Theme {
        &self.rules.theme
    }

    /// The same with `SETTING=VALUE` and `KIND.TUNING=VALUE` applied.
    pub fn with_overrides(&self, overrides: &[String]) -> Result<Self, String> {
        if overrides.is_empty() {
            return Ok(self.clone());
        }
        let (mut level, mut tuned) = ((*self.level).clone(), None);
        for entry in overrides {
            let (name, value) =
                entry.split_once('=').ok_or(format!("write `{entry}` as `SETTING=VALUE` or `KIND.TUNING=VALUE`"))?;
            match name.trim().split_once('.') {
                Some((kind, tuning)) => {
                    tuned.get_or_insert_with(|| self.theme().clone()).set_tuning(kind, tuning, value.trim())?
                }
                None => level.set(self.theme(), name.trim(), value.trim())?,
            }
        }
        // The scripts are the ones that were checked already, so compiling them again finds nothing new.
        let rules =
            tuned.map_or_else(|| self.rules.clone(), |theme| Arc::new(Rules::compile(theme, &Problems::default())));
        Ok(Self { overrides: [&self.overrides, overrides].concat(), ..Self::new(rules, level) })
    }

    /// The same, holding on to `earlier`'s cells where they are equal, since a run keeps every version.
    pub fn sharing_with(self, earlier: Option<&Self>) -> Self {
        let Some(earlier) = earlier.filter(|earlier| Arc::ptr_eq(&earlier.rules, &self.rules)) else { return self };
        let mut level = Arc::unwrap_or_clone(self.level);
        level.layers.iter_mut().zip(&earlier.level.layers).for_each(|(own, theirs)| own.share_with(theirs));
        Self::new(self.rules, level)
    }

    /// Whether both would play and look alike.
    pub fn same(&self, other: &Self) -> bool {
        self.theme().fingerprint == other.theme().fingerprint
            && self.level.path() == other.level.path()
            && self.level.at.source.text == other.level.at.source.text
            && self.overrides == other.overrides
    }

    /// The numbers of people that this level suits.
    pub fn party_sizes(&self) -> &[u8] {
        self.theme().party.as_ref().map_or(&[1], |party| party.sizes(&self.level.settings))
    }
}
