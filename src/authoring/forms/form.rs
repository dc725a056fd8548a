//! A theme, a campaign or `pack.toml` as its form reads it. It goes by the text, so it also serves a file with errors.

use super::project_keys::{CAMPAIGN, MANIFEST};
use super::shape::{FileSort, Holds, Table};
use super::theme_keys::THEME;
use crate::authoring::edit::toml_text;
use crate::authoring::slots::Slot;
use crate::engine::content::campaign::{self, Campaign};
use crate::engine::content::files::Files;
use crate::engine::content::node::Node;
use crate::engine::content::pack::{self, Manifest};
use crate::engine::content::theme::Theme;
use crate::engine::content::value::Value;
use crate::engine::problem::{Problems, Source};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Form {
    pub path: PathBuf,
    pub table: &'static Table,
    /// What the file itself says.
    pub own: Node,
    /// The same with all that it inherits.
    merged: Node,
    pub(super) files: Files,
}

/// A file's name in a theme.
pub struct NamedFile<'a> {
    pub slot: Slot,
    pub sort: FileSort,
    pub node: &'a Node,
}

impl NamedFile<'_> {
    pub fn name(&self) -> &str {
        self.node.as_text().unwrap_or("")
    }

    pub fn find(&self, files: &Files) -> Option<PathBuf> {
        files.find(&files.project_of(&self.node.at.source.path), self.sort.folder(), self.name()).ok()
    }
}

/// The node at a slot, where a bare value stands for its table's short key.
fn lookup<'a>(node: &'a Node, holds: Holds, slot: &[String]) -> Option<&'a Node> {
    let Some((step, rest)) = slot.split_first() else { return Some(node) };
    let inner = match holds {
        Holds::List(..) => node.one_or_many().get(step.parse::<usize>().ok()?)?,
        _ if node.is_table() => node.get(step)?,
        Holds::TableOrOff(..) if node.as_text().is_none() => return None,
        _ => Some(node).filter(|_| holds.table().and_then(|table| table.short) == Some(step.as_str()))?,
    };
    lookup(inner, holds.inner(step)?, rest)
}

fn gather_files<'a>(node: &'a Node, holds: Holds, slot: &mut Slot, found: &mut Vec<NamedFile<'a>>) {
    if let Holds::File(sort) = holds {
        let is_named = node.as_text().is_some_and(|name| !name.is_empty());
        return found.extend(is_named.then(|| NamedFile { slot: slot.clone(), sort, node }));
    }
    let bare = holds.table().and_then(|table| table.short).filter(|_| !node.is_table()).map(|short| (short, node));
    for (step, inner) in node.pairs().chain(bare) {
        if let Some(holds) = holds.inner(step) {
            slot.push(step.into());
            gather_files(inner, holds, slot, found);
            slot.pop();
        }
    }
}

impl Form {
    /// A campaign's file and `pack.toml` need not exist. `None` for text that is not TOML.
    pub fn read(files: &Files, path: &Path) -> Option<Self> {
        let ignored = Problems::default();
        let folder = path.parent()?;
        let is_manifest = path.ends_with(pack::MANIFEST) && files.project_around(folder) == folder;
        let table = match path {
            _ if campaign::is_campaign(path) => &CAMPAIGN,
            _ if is_manifest => &MANIFEST,
            _ => &THEME,
        };
        let parse = |text: String| Node::parse(&Arc::new(Source { path: path.into(), text }), &ignored);
        let text = files.source(path, &ignored).map(|source| source.text.clone());
        let (own, merged) = if campaign::is_campaign(path) {
            let campaign = Campaign::load(files, folder, &ignored);
            let whole = parse(toml_text::with_campaign("", &campaign, &campaign).ok()?)?;
            let own = text.map_or(Some(whole.clone()), parse)?;
            let mut merged = own.clone();
            merged.table_mut()?.entry("levels".into()).or_insert(whole.get("levels")?.clone());
            (own, Some(merged))
        } else if is_manifest {
            (parse(text.unwrap_or_else(|| Manifest::of(files, folder, &ignored).to_text()))?, None)
        } else {
            (parse(text?)?, Theme::merged(files, path))
        };
        Some(Self {
            path: path.into(),
            table,
            merged: merged.unwrap_or_else(|| own.clone()),
            own,
            files: files.clone(),
        })
    }

    pub fn is_theme(&self) -> bool {
        std::ptr::eq(self.table, &THEME)
    }

    pub fn text(&self) -> &str {
        &self.own.at.source.text
    }

    pub fn holds(&self, slot: &[String]) -> Option<Holds> {
        Holds::Table(self.table).at(slot)
    }

    /// What the file itself has there.
    pub fn written(&self, slot: &[String]) -> Option<&Node> {
        lookup(&self.own, Holds::Table(self.table), slot)
    }

    /// What counts there, wherever it is written.
    pub fn node(&self, slot: &[String]) -> Option<&Node> {
        let is_whole = |node: &&Node| !node.is_table() && self.holds(slot).and_then(Holds::table).is_none();
        let written = self.written(slot);
        written.filter(is_whole).or_else(|| lookup(&self.merged, Holds::Table(self.table), slot)).or(written)
    }

    pub fn value(&self, slot: &[String]) -> Value {
        self.node(slot).map(Node::value).unwrap_or_default()
    }

    /// The names in a table of the author's own entries.
    pub fn names(&self, slot: &[String]) -> Vec<String> {
        self.node(slot).into_iter().flat_map(Node::pairs).map(|(name, _)| name.to_owned()).collect()
    }

    /// Whether another theme, or the kind that this one is like, has an entry too.
    pub fn is_inherited(&self, slot: &[String]) -> bool {
        let own = self.written(slot).map(|node| &node.key_at);
        let merged = lookup(&self.merged, Holds::Table(self.table), slot).map(|node| &node.key_at);
        merged.is_some_and(|merged| {
            own.is_none_or(|own| (&own.source.path, &own.span) != (&merged.source.path, &merged.span))
        })
    }

    /// Every file that it names itself.
    pub fn own_files(&self) -> Vec<NamedFile<'_>> {
        self.files_in(&self.own)
    }

    /// Every file that it uses.
    pub fn all_files(&self) -> Vec<NamedFile<'_>> {
        self.files_in(&self.merged)
    }

    fn files_in<'a>(&self, node: &'a Node) -> Vec<NamedFile<'a>> {
        let mut found = Vec::new();
        gather_files(node, Holds::Table(self.table), &mut Slot::new(), &mut found);
        found
    }
}
