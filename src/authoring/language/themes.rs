//! Which theme a file belongs to.

use super::places;
use crate::engine::content::campaign::{self, Campaign};
use crate::engine::content::files::{Files, has_extension};
use crate::engine::content::role::{Role, role};
use crate::engine::content::theme::Theme;
use crate::engine::problem::Problems;
use crate::engine::run::Loader;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A cache of themes. While one's text cannot be read, it has the last version that could.
#[derive(Default)]
pub struct Themes {
    pub loader: Loader,
    last_read: HashMap<PathBuf, Arc<Theme>>,
}

impl Themes {
    pub fn at(&mut self, files: &Files, path: &Path) -> Option<Arc<Theme>> {
        let quiet = Problems::default();
        if let Some(rules) = self.loader.rules(files, path, &quiet) {
            self.last_read.insert(path.into(), rules.theme.clone());
        } else if !self.last_read.contains_key(path) {
            let mut saved = files.clone();
            saved.drop_unsaved(path);
            self.last_read.insert(path.into(), Arc::new(Theme::load(&saved, path, &quiet)?));
        }
        self.last_read.get(path).cloned()
    }

    pub fn of_project(&mut self, files: &Files, project: &Path) -> Vec<Arc<Theme>> {
        let paths = files.list(&project.join("themes")).into_iter().filter(|file| has_extension(file, "toml"));
        paths.filter_map(|path| self.at(files, &path)).collect()
    }

    /// For a script, the plainest theme that has it. One that no theme names yet gets the project's first.
    pub fn of_file(&mut self, files: &Files, path: &Path) -> Option<Arc<Theme>> {
        let project = files.project_of(path);
        match role(files, path) {
            Role::Theme => self.at(files, path),
            Role::Script => {
                let all = self.of_project(files, &project);
                let naming = all.iter().filter(|theme| theme.all_scripts().any(|script| script.path == path));
                naming.min_by_key(|theme| theme.chain.len()).or(all.first()).cloned()
            }
            Role::Scenario | Role::Tests => self.named_by(files, path),
            Role::Campaign => self.of_first_level(files, path),
            Role::Replay => self.named_by(files, path).or_else(|| {
                let level = files.with_extension(path, "toml");
                if campaign::is_campaign(&level) {
                    self.of_first_level(files, path)
                } else {
                    self.named_by(files, &level)
                }
            }),
            _ => None,
        }
    }

    fn of_first_level(&mut self, files: &Files, beside: &Path) -> Option<Arc<Theme>> {
        self.named_by(files, &Campaign::load(files, beside.parent()?, &Problems::default()).all_paths().next()?)
    }

    fn named_by(&mut self, files: &Files, path: &Path) -> Option<Arc<Theme>> {
        let source = files.source(path, &Problems::default())?;
        let theme = Theme::find(files, &files.project_of(path), places::text_at(&source.text, "theme")?).ok()?;
        self.at(files, &theme)
    }
}
