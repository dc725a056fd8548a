//! Which files a command covers.

use crate::engine::content::files::{FOLDERS, Files, has_extension};
use crate::engine::content::role::{Role, role};
use crate::host::desktop::opening;
use std::path::{Path, PathBuf};

/// The files that a path covers: itself, a project's content and tests, or all below any other folder.
pub fn covered(files: &Files, path: &Path) -> Vec<PathBuf> {
    if !files.is_folder(path) {
        return vec![path.to_path_buf()];
    }
    if !files.is_project(path) {
        return files.list(path);
    }
    let loose =
        files.loose(path).into_iter().filter(|file| has_extension(file, "toml") || has_extension(file, "replay"));
    let tests = files.list(&path.join("tests")).into_iter().filter(|file| role(files, file) == Role::Tests);
    FOLDERS.iter().flat_map(|folder| files.list(&path.join(folder))).chain(loose).chain(tests).collect()
}

/// What `check` and `verify` cover when given no path: the project around the working folder, else the built-in one.
pub fn default_project(files: &Files) -> PathBuf {
    let here = opening::project_here(files);
    let role_of_toml = |file: &PathBuf| if has_extension(file, "toml") { role(files, file) } else { Role::Other };
    let has_content = files.is_project(&here)
        || files.list(&here.join("tests")).iter().any(|file| role_of_toml(file) == Role::Tests)
        || files.loose(&here).iter().any(|file| role_of_toml(file) != Role::Other);
    if has_content { here } else { files.builtin().to_path_buf() }
}
