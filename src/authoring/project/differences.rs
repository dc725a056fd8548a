//! How a project differs from the game that it is a copy or a mod of, and the way back from each difference.

use crate::authoring::edit::toml_text;
use crate::authoring::forms::{Form, Holds};
use crate::authoring::locate;
use crate::authoring::slots::Slot;
use crate::engine::content::campaign;
use crate::engine::content::files::{self, Bytes, Files, has_extension};
use crate::engine::content::node::Node;
use crate::engine::content::pack::Manifest;
use crate::engine::content::theme::Theme;
use crate::engine::content::value::Value;
use crate::engine::content::{scenario, text};
use crate::engine::problem::Problems;
use crate::play::library::{self, Library};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The keys that a copy has of its own, and that are no change to the game.
const OWN_KEYS: [&str; 5] = ["format", "name", "extends", "theme", "order"];

pub struct Differences {
    /// The original's name, and the folder that it is played from.
    pub original: String,
    pub folder: PathBuf,
    pub list: Vec<Difference>,
}

pub struct Difference {
    pub what: String,
    /// `4 → 6`, `added`
    pub how: String,
    pub file: PathBuf,
    pub line: usize,
    /// For a text, the lines that went and came, each after `-` or `+`.
    pub lines: Vec<String>,
    /// `None` for something of the project's own, which is deleted like any other.
    pub way_back: Option<WayBack>,
}

#[derive(Clone)]
pub enum WayBack {
    /// Takes a key out of a theme.
    Key(PathBuf, Slot),
    /// Gives a file these contents, or deletes it.
    File(PathBuf, Option<Bytes>),
}

fn shortly(value: &Value) -> String {
    let whole = value.to_toml().map_or("nothing".into(), |value| value.to_string());
    if whole.chars().count() > 40 { whole.chars().take(39).chain(['…']).collect() } else { whole }
}

fn compare_keys(own: &Form, original: &Form, node: &Node, slot: &mut Slot, list: &mut Vec<Difference>) {
    let holds = own.holds(slot);
    let table = holds.and_then(Holds::table);
    let is_container = matches!(holds, Some(Holds::Named(_))) || (table.is_some() && original.node(slot).is_some());
    let bare = table
        .and_then(|table| table.short)
        .filter(|_| node.as_text().is_some() || !node.is_table() && !matches!(holds, Some(Holds::TableOrOff(..))));
    if is_container && (node.is_table() || bare.is_some()) {
        for (key, inner) in node.pairs().chain(bare.map(|short| (short, node))) {
            slot.push(key.into());
            if slot.len() > 1 || !OWN_KEYS.contains(&key) {
                compare_keys(own, original, inner, slot, list);
            }
            slot.pop();
        }
        return;
    }
    let (was, now) = (original.value(slot), node.value());
    if was == now || was.as_number().is_some_and(|was| Some(was) == now.as_number()) {
        return;
    }
    let is_plain = |key: &&str| !["kinds", "tuning", "state", "default"].contains(key);
    let words: Vec<&str> = slot.iter().map(String::as_str).filter(is_plain).collect();
    let is_new = was.is_none() && table.is_some();
    let is_own_thing = is_new && slot.len() == 2 && ["kinds", "layers"].contains(&slot[0].as_str());
    list.push(Difference {
        what: text::title(&words.join(": ")),
        how: if is_new { "added".into() } else { format!("{} to {}", shortly(&was), shortly(&now)) },
        file: own.path.clone(),
        line: node.key_at.line(),
        lines: Vec::new(),
        way_back: (!is_own_thing).then(|| WayBack::Key(own.path.clone(), slot.clone())),
    });
}

/// The original's text, under the names that the copy has of its own.
fn named_as(own: &str, original: &str, keys: &[&str]) -> Option<String> {
    let (own, mut document) = (toml_text::parse(own).ok()?, toml_text::parse(original).ok()?);
    for key in keys {
        toml_text::set(document.as_table_mut(), key, own.get(key).and_then(|item| item.as_value()).cloned());
    }
    Some(document.to_string())
}

/// `None` if the two are the same.
fn compare_files(files: &Files, project: &Path, file: &Path, original: &Path) -> Option<Difference> {
    let (own, mut was) = (files.read(file).ok(), files.read(original).ok());
    let text_of = |bytes: &Option<Bytes>| text::decode(bytes.as_deref().unwrap_or_default()).0;
    let is_toml = has_extension(file, "toml");
    if is_toml && own.is_some() && was.is_some() {
        let is_named_anew = campaign::is_campaign(file) || file.starts_with(project.join("themes"));
        let keys: &[&str] = if is_named_anew { &["name", "order"] } else { &["theme"] };
        was = named_as(&text_of(&own), &text_of(&was), keys).map(|text| text.as_bytes().into()).or(was);
    }
    let is_text = is_toml || has_extension(file, "rhai");
    if own == was || (is_text && text_of(&own) == text_of(&was)) {
        return None;
    }
    let (mut lines, mut first) = (Vec::new(), 1);
    if is_text && own.is_some() && was.is_some() {
        let (before, after) = (text_of(&was), text_of(&own));
        let patch = diffy::DiffOptions::new().set_context_len(0).create_patch(&before, &after);
        first = patch.hunks().first().map_or(1, |hunk| hunk.new_range().start().max(1));
        lines =
            patch.to_string().lines().skip(2).filter(|line| line.starts_with(['-', '+'])).map(String::from).collect();
    }
    let how = match (&was, &own) {
        (None, _) => "added",
        (_, None) => "deleted",
        _ => "changed",
    };
    // A name that the project lacks finds the built-in script or picture again.
    let is_found_anyway = files.project_of(original) == files.builtin() && !is_toml;
    let way_back = was.map(|was| WayBack::File(file.into(), Some(was).filter(|_| !is_found_anyway)));
    let what = files::slashed(file.strip_prefix(project).ok()?);
    Some(Difference { what, how: how.into(), file: file.into(), line: first, lines, way_back })
}

fn content_names(files: &Files, project: &Path) -> BTreeSet<PathBuf> {
    let content = locate::covered(files, project).into_iter();
    let content = content.filter(|file| file.parent() != Some(project) && !has_extension(file, "replay"));
    content.filter_map(|file| Some(file.strip_prefix(project).ok()?.into())).collect()
}

fn from_project(files: &Files, project: &Path, source: &Path, original: String) -> Differences {
    let mut names = content_names(files, project);
    names.extend(content_names(files, source));
    let list = names.iter().filter_map(|name| compare_files(files, project, &project.join(name), &source.join(name)));
    Differences { original, folder: source.into(), list: list.collect() }
}

fn from_builtin(files: &Files, project: &Path) -> Option<Differences> {
    let quiet = Problems::default();
    let builtin = files.builtin();
    let mut list = Vec::new();
    let mut game = None;
    for theme in files.list(&project.join("themes")).iter().filter_map(|file| Theme::load(files, file, &quiet)) {
        let Some(parent) = theme.chain.iter().find(|link| link.starts_with(builtin)) else { continue };
        if let Some((own, original)) = Form::read(files, theme.path()).zip(Form::read(files, parent)) {
            compare_keys(&own, &original, &own.own, &mut Slot::new(), &mut list);
        }
        game.get_or_insert(theme.game().to_path_buf());
    }
    let (mut copied, mut other_levels) = (None, Vec::new());
    for name in content_names(files, project)
        .into_iter()
        .filter(|name| !name.starts_with("themes") && !name.starts_with("tests"))
    {
        let original = builtin.join(&name);
        let folder =
            original.parent().filter(|folder| name.starts_with("scenarios") && !files.loose(folder).is_empty());
        if files.exists(&original) || folder.is_some() {
            copied = copied.or(folder.map(PathBuf::from));
            list.extend(compare_files(files, project, &project.join(&name), &original));
        } else if name.starts_with("scenarios") && !campaign::is_campaign(&name) {
            other_levels.push(project.join(&name));
        }
    }
    let game_of = |level: PathBuf| {
        let theme = scenario::own_theme(files, &level)?;
        Some(Theme::load(files, &theme, &quiet)?.game().to_path_buf())
    };
    if game.is_none() && copied.is_none() {
        return None;
    }
    let mut campaigns = library::campaigns(files, builtin).into_iter();
    let is_named_for_it = |campaign: &campaign::Campaign| {
        game.as_ref().is_some_and(|game| files::stem(game) == files::stem(&campaign.folder))
    };
    let original = campaigns.clone().find(is_named_for_it).or_else(|| match game {
        Some(_) => campaigns.find(|campaign| campaign.paths().next().and_then(game_of) == game),
        None => campaigns.find(|campaign| Some(&campaign.folder) == copied.as_ref()),
    })?;
    for level in other_levels {
        list.extend(compare_files(files, project, &level, &original.folder.join(level.file_name()?)));
    }
    Some(Differences { original: original.name, folder: original.folder, list })
}

/// `None` for a game of its own.
pub fn of(files: &Files, library: &Library, project: &Path) -> Option<Differences> {
    let title_of = |project: &Path| Manifest::of(files, project, &Problems::default());
    let wanted = title_of(project).remix_of;
    let others = library.projects().iter().filter(|other| *other != project && !wanted.is_empty());
    match others.into_iter().find(|other| title_of(other).title == wanted) {
        _ if project == files.builtin() => None,
        Some(source) => Some(from_project(files, project, source, wanted)),
        None => from_builtin(files, project),
    }
}

impl Differences {
    /// `3 changes to Boulder Dash`
    pub fn summary(&self) -> String {
        match self.list.len() {
            0 => format!("a copy of {}", self.original),
            count => format!("{} to {}", text::counted(count, "change"), self.original),
        }
    }
}
