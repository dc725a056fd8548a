//! Content that is built up from differences alone, as a log, a replay's edits and a network game bring them.

use super::change::Difference;
use super::{Loader, Setup};
use crate::engine::content::arrival::Arrival;
use crate::engine::content::files::{self, Bytes, Untranslated};
use crate::engine::content::node::Node;
use crate::engine::content::rule_files::RuleFiles;
use crate::engine::content::scenario::Scenario;
use crate::engine::limits;
use crate::engine::problem::{Problem, Problems, Source, first_error, strictly};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

/// A run's content, without any disk. It may be a stranger's, so it is held to the limits of a pack.
#[derive(Default)]
pub struct WrittenContent {
    rules: RuleFiles,
    level_file: String,
    level: String,
    overrides: Vec<String>,
    untranslated: Untranslated,
    arrival: Arc<Arrival>,
    loader: Loader,
}

impl WrittenContent {
    /// The files go by their names in `RuleFiles`.
    pub fn of_files(files: BTreeMap<String, Bytes>) -> Self {
        Self { rules: RuleFiles { files, ..RuleFiles::default() }, ..Self::default() }
    }

    /// Takes a difference in, and loads the result.
    pub fn apply(&mut self, difference: &Difference) -> Result<Setup, Problem> {
        let misfit =
            |name: &str| Problem::in_file(Path::new(name), "this change was made to another version of the file");
        for (name, patch) in &difference.rule_files {
            let old = self.rules.files.remove(name).unwrap_or_default();
            if let Some(patch) = patch {
                let new = patch.apply(&old).ok_or_else(|| misfit(name))?;
                self.rules.files.insert(name.clone(), Bytes::from(new));
            }
            self.loader.forget_files();
        }
        if let Some(patch) = &difference.level {
            let new = patch.apply(self.level.as_bytes()).and_then(|bytes| String::from_utf8(bytes).ok());
            self.level = new.ok_or_else(|| misfit(&self.level_file))?;
        }
        replace_if_given(&mut self.rules.theme, &difference.theme);
        replace_if_given(&mut self.rules.mods, &difference.mods);
        replace_if_given(&mut self.level_file, &difference.level_file);
        replace_if_given(&mut self.overrides, &difference.overrides);
        replace_if_given(&mut self.untranslated, &difference.untranslated);
        replace_if_given(&mut self.arrival, &difference.arrival);
        self.check_limits()?;
        strictly(|problems| self.load(problems)).map_err(|problems| first_error(problems, Path::new(&self.level_file)))
    }

    fn check_limits(&self) -> Result<(), Problem> {
        let rules = self.rules.files.iter().map(|(name, bytes)| (name, bytes.len() as u64));
        let mut total = 0;
        for (index, (name, size)) in rules.chain([(&self.level_file, self.level.len() as u64)]).enumerate() {
            let refused = |why: String| Problem::in_file(Path::new(name), why);
            let most = files::size_limit(&files::relative(name).map_err(refused)?);
            total += size;
            if size > most {
                return Err(refused(format!("this file is over the size limit of {} MB", most >> 20)));
            }
            if index >= limits::PACK_FILES || total > limits::PACK_BYTES {
                let (count, megabytes) = (limits::PACK_FILES, limits::PACK_BYTES >> 20);
                return Err(refused(format!("the game is over the limit of {count} files or {megabytes} MB")));
            }
        }
        Ok(())
    }

    fn load(&mut self, problems: &Problems) -> Option<Setup> {
        let (files, theme) = self.rules.mount();
        self.loader.mods = self.rules.mods.iter().map(Into::into).collect();
        let rules = self.loader.rules(&files, &theme, problems)?;
        let source = Arc::new(Source { path: self.level_file.as_str().into(), text: self.level.clone() });
        let level = Scenario::read(&Node::parse(&source, problems)?, &rules.theme, problems);
        let setup = Setup { untranslated: self.untranslated.clone(), ..Setup::new(rules, level) };
        problems.at(&setup.level.at, setup.arriving(self.arrival.clone()).with_overrides(&self.overrides))
    }
}

fn replace_if_given<T: Clone>(value: &mut T, new: &Option<T>) {
    if let Some(new) = new {
        value.clone_from(new);
    }
}
