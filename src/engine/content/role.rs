//! What a file is to a project, by its name, its place and its contents.

use super::files::{Files, has_extension, is_sound};
use super::node::Node;
use super::{campaign, pack, rule_test};
use crate::engine::problem::Problems;
use std::path::Path;

/// The kinds of file that Rockery reads.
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
    /// None of ours. It may be a level file of another program.
    Other,
}

pub fn role(files: &Files, path: &Path) -> Role {
    let lies_in = |folder: &str| path.starts_with(files.project_of(path).join(folder));
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "rhai" => Role::Script,
        "replay" => Role::Replay,
        "png" | "bmp" | "ttf" | "otf" => Role::Asset,
        _ if is_sound(path) => Role::Asset,
        "toml" if campaign::is_campaign(path) => Role::Campaign,
        "toml" if lies_in("themes") => Role::Theme,
        "toml" if pack::is_about_project(files, path) => {
            if path.ends_with(pack::MANIFEST) {
                Role::Manifest
            } else {
                Role::Other
            }
        }
        _ if pack::is_pack(files, path) => Role::Pack,

        "toml" if lies_in("scenarios") => Role::Scenario,
        "toml" => match Node::load(files, path, &Problems::default()) {
            Some(node) if rule_test::is_test_file(&node) => Role::Tests,
            // A slip for `[[test]]`, which the reader of tests reports.
            Some(node) if node.get("tests").is_some() => Role::Tests,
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

pub fn is_picture(path: &Path) -> bool {
    has_extension(path, "png") || has_extension(path, "bmp")
}
