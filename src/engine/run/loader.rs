//! Loads themes and levels, reading and compiling a theme only when its files may have changed.

use super::Setup;
use crate::engine::content::files::{self, Files, Revision};
use crate::engine::content::node::Node;
use crate::engine::content::scenario::{self, Scenario};
use crate::engine::content::theme::Theme;
use crate::engine::problem::{Problem, Problems};
use crate::engine::script::Rules;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

type Reading = (Option<Arc<Rules>>, Vec<Problem>);

/// A cache of themes. It follows one `Files` and its later versions.
#[derive(Default)]
pub struct Loader {
    /// These are laid over every theme that it loads.
    pub mods: Vec<PathBuf>,
    compiled: Vec<(Arc<Rules>, Vec<Problem>)>,
    /// The themes that have been read, each by its file and then its mods', with what was wrong with them.
    read: HashMap<Vec<PathBuf>, Reading>,
    /// The files as they were for those.
    revision: Revision,
}

impl Loader {
    /// Has every theme read again, in case the disk has changed unannounced.
    pub fn forget_files(&mut self) {
        self.read.clear();
    }

    /// A stroke in a level must not wait for its theme's pictures to be read again.
    fn follow(&mut self, files: &Files) {
        let is_no_theme = |file: &Path| {
            files::has_extension(file, "toml")
                && !file.iter().any(|part| part == "themes")
                && !self.read.keys().flatten().any(|read| read == file)
        };
        if files.revision() != self.revision && !files.only_change_since(self.revision).is_some_and(is_no_theme) {
            self.forget_files();
        }
        self.revision = files.revision();
    }

    /// Loads under these mods for a while.
    pub fn with_mods<T>(&mut self, mods: Vec<PathBuf>, load: impl FnOnce(&mut Self) -> T) -> T {
        let usual = std::mem::replace(&mut self.mods, mods);
        let loaded = load(self);
        self.mods = usual;
        loaded
    }

    pub fn rules(&mut self, files: &Files, path: &Path, problems: &Problems) -> Option<Arc<Rules>> {
        self.follow(files);
        let key = [&[path.to_path_buf()][..], &self.mods].concat();
        if !self.read.contains_key(&key) {
            let own = Problems::default();
            let rules = Theme::load_with(files, path, &self.mods, &own).map(|theme| self.compile(theme, &own));
            self.read.insert(key.clone(), (rules, own.into_vec()));
        }
        let (rules, found) = &self.read[&key];
        problems.extend(found.iter().cloned());
        rules.clone()
    }

    fn compile(&mut self, mut theme: Theme, problems: &Problems) -> Arc<Rules> {
        let known = self
            .compiled
            .iter()
            .position(|(rules, _)| rules.theme.path() == theme.path() && rules.theme.mods == theme.mods);
        let (rules, found) = match known.map(|index| self.compiled.swap_remove(index)) {
            Some((rules, found)) if rules.theme.is_same(&theme) => (rules, found),
            outdated => {
                let earlier = outdated.map(|(rules, _)| rules);
                if let Some(earlier) = &earlier {
                    theme.files.share_with(&earlier.theme.files);
                }
                let found = Problems::default();
                (Rules::compile_after(earlier.as_deref(), theme, &found), found.into_vec())
            }
        };
        problems.extend(found.iter().cloned());
        self.compiled.push((rules.clone(), found));
        rules
    }

    /// Loads a scenario under its own theme or another. It is fit for play only if no error was added.
    pub fn setup(&mut self, files: &Files, path: &Path, theme: Option<&Path>, problems: &Problems) -> Option<Setup> {
        self.setup_after(None, files, path, theme, problems)
    }

    /// The same, sharing with an `earlier` version the text and the rows that have not changed. That makes an edit quick,
    /// and a run keeps every version.
    pub fn setup_after(
        &mut self,
        earlier: Option<&Setup>,
        files: &Files,
        path: &Path,
        theme: Option<&Path>,
        problems: &Problems,
    ) -> Option<Setup> {
        let source = files.source(path, problems)?;
        let known = earlier
            .map(|earlier| &earlier.level.at.source)
            .filter(|known| known.path == source.path && known.text == source.text);
        let node = Node::parse(known.unwrap_or(&source), problems)?;
        let theme = match theme {
            Some(theme) => node.reader(problems).format().then(|| theme.to_path_buf())?,
            None => scenario::theme_path(files, &node, problems)?,
        };
        let rules = self.rules(files, &theme, problems)?;
        let earlier = earlier.filter(|earlier| rules.theme.same_shape(earlier.theme()));
        let level = Scenario::read_after(earlier.map(|earlier| &*earlier.level), &node, &rules.theme, problems);
        let untranslated = files.conversion_of(path).and_then(|conversion| conversion.untranslated.get(path));
        Some(Setup { untranslated: untranslated.cloned().unwrap_or_default(), ..Setup::new(rules, level) })
    }
}
