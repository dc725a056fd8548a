//! The files that a theme was read from, under names that do not say where they lay.

use super::files::{self, Bytes, EMBEDDED_ROOT, Files, Tree};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Stands for the theme's own project, as `EMBEDDED_ROOT` does for the built-in one.
const PROJECT_ROOT: &str = "<project>";

/// All that it takes to read a theme again, on any machine.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RuleFiles {
    /// The name of the theme's own file.
    pub theme: String,
    /// Likewise of the mods that were laid over it.
    pub mods: Vec<String>,
    pub files: BTreeMap<String, Bytes>,
}

impl RuleFiles {
    /// `read` is what loading the theme at this path read, by full paths.
    pub fn of(files: &Files, theme: &Path, mods: &[PathBuf], read: Tree) -> Self {
        let mut roots =
            vec![(files.project_of(theme), PROJECT_ROOT.to_owned()), (files.builtin().into(), EMBEDDED_ROOT.into())];
        for project in mods.iter().map(|path| files.project_of(path)) {
            if roots.iter().all(|(root, _)| *root != project) {
                roots.push((project, format!("<project {}>", roots.len())));
            }
        }
        let name_of = |path: &Path| {
            // One project may lie inside the other.
            let holders = roots.iter().filter(|(root, _)| path.starts_with(root));
            let (root, name) = holders.max_by_key(|(root, _)| root.as_os_str().len()).unwrap_or(&roots[0]);
            files::slashed(&Path::new(name).join(path.strip_prefix(root).unwrap_or(path)))
        };
        Self {
            theme: name_of(theme),
            mods: mods.iter().map(|path| name_of(path)).collect(),
            files: read.into_iter().map(|(path, bytes)| (name_of(&path), bytes)).collect(),
        }
    }

    /// Holds on to `earlier`'s copy of each file that is the same, since a run keeps every version of its rules.
    pub fn share_with(&mut self, earlier: &Self) {
        for (name, bytes) in &mut self.files {
            if let Some(same) = earlier.files.get(name).filter(|theirs| *theirs == bytes) {
                *bytes = same.clone();
            }
        }
    }

    /// These files and no others, with the path of the theme among them.
    pub fn mount(&self) -> (Files, PathBuf) {
        let below = |root: &str| -> Tree {
            let entry = |(name, bytes): (&String, &Bytes)| {
                Some((Path::new(name).strip_prefix(root).ok()?.into(), bytes.clone()))
            };
            self.files.iter().filter_map(entry).collect()
        };
        let mut files = Files::in_memory(Arc::new(below(EMBEDDED_ROOT)));
        let of_mods =
            self.mods.iter().filter_map(|name| name.split('/').next()).filter(|root| root.starts_with("<project"));
        for root in of_mods.chain([PROJECT_ROOT]) {
            files.mount(Path::new(root), below(root));
        }
        (files, self.theme.as_str().into())
    }
}
