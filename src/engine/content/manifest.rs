//! `pack.toml`: what a project says about itself, and how it is played when it is by itself.

use super::files::{self, Files};
use super::node::Node;
use super::{stable_hash, text};
use crate::engine::limits;
use crate::engine::problem::Problems;
use std::path::Path;

pub const MANIFEST: &str = "pack.toml";

/// What `pack.toml` says.
#[derive(Clone, Debug, PartialEq)]
pub struct Manifest {
    pub title: String,
    pub author: String,
    pub description: String,
    /// The title of the pack or project that this began as a copy of.
    pub remix_of: String,
    /// What its players' progress is stored under, in place of the title and the author.
    pub id: String,
    /// A picture under `assets/`.
    pub icon: String,
    /// A level's name, or `menu`.
    pub start: String,
    /// Whether players are offered the timeline, the tuning sliders, and the pack.
    pub rewind: bool,
    pub tuning: bool,
    pub remix: bool,
}

impl Default for Manifest {
    fn default() -> Self {
        Self {
            title: String::new(),
            author: String::new(),
            description: String::new(),
            remix_of: String::new(),
            id: String::new(),
            icon: String::new(),
            start: String::new(),
            rewind: true,
            tuning: false,
            remix: true,
        }
    }
}

impl Manifest {
    /// The key that names its picture.
    pub const ICON: &str = "icon";

    /// A project's own, or one with the project's name for a title.
    pub fn of(files: &Files, project: &Path, problems: &Problems) -> Self {
        Self::read(Self::node(files, project, problems).as_ref(), project, problems)
    }

    /// The project's file, if it has one.
    pub fn node(files: &Files, project: &Path, problems: &Problems) -> Option<Node> {
        let path = project.join(MANIFEST);
        files.exists(&path).then(|| Node::load(files, &path, problems)).flatten()
    }

    pub(super) fn read(node: Option<&Node>, project: &Path, problems: &Problems) -> Self {
        let named = Self { title: text::title(&files::stem(project)), ..Self::default() };
        let Some(mut table) = node.map(|node| node.reader(problems)) else { return named };
        if !table.format() {
            return named;
        }
        let manifest = Self {
            title: table.text("title").filter(|title| !title.is_empty()).unwrap_or(named.title),
            author: table.text("author").unwrap_or_default(),
            description: table.text("description").unwrap_or_default(),
            remix_of: table.text("remix_of").unwrap_or_default(),
            id: table.text("id").unwrap_or_default(),
            icon: table.text("icon").unwrap_or_default(),
            start: table.text("start").unwrap_or_default(),
            rewind: table.flag("rewind").unwrap_or(named.rewind),
            tuning: table.flag("tuning").unwrap_or(named.tuning),
            remix: table.flag("remix").unwrap_or(named.remix),
        };
        table.finish();
        manifest
    }

    /// Keys that came later are written only where they are set, so that an older Rockery opens other packs.
    pub fn to_text(&self) -> String {
        let always = [("title", &self.title), ("author", &self.author), ("description", &self.description)];
        let texts = [("remix_of", &self.remix_of), ("id", &self.id), ("icon", &self.icon), ("start", &self.start)];
        let mut text = format!("format = {}\n", limits::FORMAT);
        for (key, value) in always.into_iter().chain(texts.into_iter().filter(|(_, value)| !value.is_empty())) {
            text += &format!("{key} = {}\n", toml_edit::Value::from(value));
        }
        let usual = Self::default();
        let flags = [
            ("rewind", self.rewind, usual.rewind),
            ("tuning", self.tuning, usual.tuning),
            ("remix", self.remix, usual.remix),
        ];
        for (key, value, _) in flags.into_iter().filter(|(_, value, usual)| value != usual) {
            text += &format!("{key} = {value}\n");
        }
        text
    }

    /// What tells its players' files from those of other games. It is fit for a file's name.
    pub fn storage_name(&self) -> String {
        let (name, author) = if self.id.is_empty() { (&self.title, &*self.author) } else { (&self.id, "") };
        let readable: String = text::slug(name).chars().take(32).collect();
        format!("{readable}-{:08x}", stable_hash::of_text(&format!("{name}\n{author}")) as u32)
    }
}
