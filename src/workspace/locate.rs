//! Works out what a path or a name stands for.

use crate::content::campaign;
use crate::content::files::{self, FOLDERS, Files, has_extension};
use crate::content::node::Node;
use crate::content::{pack, rule_test};
use crate::import::Import;
use crate::problem::{Problems, shown, suggest};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Scenario,
    Campaign,
    Theme,
    Tests,
    Script,
    Replay,
    Asset,
    Pack,
    /// A project's `pack.toml`.
    Manifest,
    /// A level file of another program.
    Foreign,
    Other,
}

pub fn role(files: &Files, path: &Path) -> Role {
    let lies_in = |folder: &str| path.starts_with(files.project_of(path).join(folder));
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "rhai" => Role::Script,
        "replay" => Role::Replay,
        "png" | "bmp" | "wav" | "ogg" => Role::Asset,
        "toml" if campaign::is_campaign(path) => Role::Campaign,
        "toml" if lies_in("themes") => Role::Theme,
        "toml" if pack::is_about_project(files, path) => {
            if path.ends_with(pack::MANIFEST) {
                Role::Manifest
            } else {
                Role::Other
            }
        }
        _ if pack::is_pack(path) => Role::Pack,
        _ if Import::read(files, path).is_some() => Role::Foreign,
        "toml" if lies_in("scenarios") => Role::Scenario,
        "toml" => match Node::load(files, path, &Problems::default()) {
            Some(node) if rule_test::is_test_file(&node) => Role::Tests,
            // Tests that no longer parse must fail, not drop out of sight.
            None if files.source(path, &Problems::default()).is_some_and(|source| source.text.contains("[[test")) => {
                Role::Tests
            }
            Some(node) if node.get("extends").or(node.get("kinds")).is_some() => Role::Theme,
            Some(node) if ["theme", "map", "objects", "format"].iter().all(|key| node.get(key).is_none()) => {
                Role::Other
            }
            _ => Role::Scenario,
        },
        _ if Node::load(files, path, &Problems::default()).is_some_and(|node| node.get("theme").is_some())
            && !lies_in("scenarios") =>
        {
            Role::Scenario
        }
        _ => Role::Other,
    }
}

/// A file or folder that exists, or a built-in name, `GAME/LEVEL`.
pub fn find(files: &Files, given: &Path) -> Result<PathBuf, String> {
    let name = files::slashed(given);
    let (path, builtin) = (files::absolute(given), files.builtin().join("scenarios"));
    if path.exists() {
        return Ok(path);
    }
    let here = files.project_of(&files::absolute(Path::new("x"))).join("scenarios");
    let named = [&here, &builtin].into_iter().flat_map(|root| {
        [&name, &format!("{name}.toml")].map(|name| files::relative(name).map(|name| root.join(name)))
    });
    named.flatten().find(|path| files.exists(path) || files.is_folder(path)).ok_or_else(|| {
        let known = files.names_in(&builtin).into_iter().filter(|name| !campaign::is_campaign(Path::new(name)));
        let hint = suggest(&name, known.filter_map(|name| name.strip_suffix(".toml").map(str::to_owned)));
        format!("there is no file or built-in scenario `{}`{hint}", shown(given))
    })
}

/// The files that a path covers: itself, a project's content and tests, or all below any other folder.
pub fn covered(files: &Files, path: &Path) -> Vec<PathBuf> {
    if !files.is_folder(path) {
        return vec![path.to_path_buf()];
    }
    if !["themes", "scenarios"].iter().any(|part| files.is_folder(&path.join(part))) {
        return files.list(path);
    }
    let loose =
        files.loose(path).into_iter().filter(|file| has_extension(file, "toml") || has_extension(file, "replay"));
    let tests = files.list(&path.join("tests")).into_iter().filter(|file| role(files, file) == Role::Tests);
    FOLDERS.iter().flat_map(|folder| files.list(&path.join(folder))).chain(loose).chain(tests).collect()
}

/// What `check` and `verify` cover when given no path: the project around the working folder, else the built-in one.
pub fn default_project(files: &Files) -> PathBuf {
    let here = files.project_of(&files::absolute(Path::new("x")));
    let has_content = ["themes", "scenarios"].iter().any(|part| here.join(part).is_dir())
        || files::loose_files(&here).iter().any(|file| has_extension(file, "toml") && role(files, file) != Role::Other);
    if has_content { here } else { files.builtin().to_path_buf() }
}
