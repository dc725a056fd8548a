//! Where a project names one of its things, and what its files would say if that had another name, or were gone.

use crate::authoring::edit::toml_text;
use crate::authoring::forms::Form;
use crate::authoring::language::{Document, Renaming, Rewrite, Sort, Symbol, Themes, Use, quote};
use crate::authoring::locate;
use crate::engine::content::campaign::{self, Campaign, Next};
use crate::engine::content::files::{self, Files, has_extension};
use crate::engine::content::node::Node;
use crate::engine::content::pack::Manifest;
use crate::engine::content::role::{Role, role};
use crate::engine::content::text;
use crate::engine::content::theme::Theme;
use crate::engine::problem::{At, Problems};
use crate::engine::run::{Loader, Setup};
use crate::play::standalone;
use crate::play::standalone::start_level;
use std::path::{Path, PathBuf};

/// Something that has a name in a project.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Thing {
    File(PathBuf),
    /// A kind, a var, a function or the like, with a theme or a script that names it.
    Entry(PathBuf, Symbol),
}

impl Thing {
    pub fn of_theme(theme: &Path, sort: Sort, name: &str) -> Self {
        Self::Entry(theme.into(), Symbol::new(sort, name))
    }

    /// The name that files know it by.
    pub fn name(&self, files: &Files) -> String {
        match self {
            Self::Entry(_, symbol) => symbol.name.clone(),
            Self::File(path) if has_extension(path, "toml") => files::stem(path),
            Self::File(path) => {
                let inside = path.strip_prefix(files.project_of(path)).unwrap_or(path);
                files::slashed(&inside.iter().skip(1).collect::<PathBuf>())
            }
        }
    }
}

/// The project's levels and files of tests that stand on a theme.
pub fn dependents(files: &Files, project: &Path, theme: &Path) -> Vec<Setup> {
    let mut loader = Loader::default();
    let is_level = |file: &PathBuf| has_extension(file, "toml") && !file.starts_with(project.join("themes"));
    let paths = locate::covered(files, project).into_iter().filter(is_level);
    let levels = paths.filter_map(|file| loader.setup(files, &file, None, &Problems::default()));
    levels.filter(|setup| setup.theme().chain.iter().any(|link| link == theme)).collect()
}

/// Gives some values of a TOML file new text.
fn by_place<'a>(file: &Node, values: impl Iterator<Item = &'a Node>, new: &str) -> Option<Rewrite> {
    let mut edits: Vec<_> =
        values.map(|value| (value.at.span.clone(), toml_edit::Value::from(new).to_string())).collect();
    edits.sort_by_key(|(span, _)| span.start);
    (!edits.is_empty()).then(|| Rewrite { source: file.at.source.clone(), edits })
}

/// The files that name a theme, but not the theme itself.
pub fn of_theme(files: &Files, project: &Path, theme: &Path, keys: &[&str], new: &str) -> Vec<Rewrite> {
    let names_it = |name: &&Node| {
        name.as_text().is_some_and(|name| Theme::find(files, project, name).is_ok_and(|found| found == theme))
    };
    let covered = locate::covered(files, project).into_iter();
    let texts = covered.filter(|file| file != theme && (has_extension(file, "toml") || has_extension(file, "replay")));
    let nodes = texts.filter_map(|file| Node::load(files, &file, &Problems::default()));
    nodes
        .filter_map(|node| {
            by_place(
                &node,
                keys.iter().filter_map(|key| node.get(key)).flat_map(Node::one_or_many).filter(names_it),
                new,
            )
        })
        .collect()
}

/// Of a symbol that a file names, within that file's project.
fn by_meaning(files: &Files, path: &Path, symbol: &Symbol) -> Vec<Use> {
    let mut themes = Themes::default();
    let Some(document) = Document::open(files, &mut themes, path) else { return Vec::new() };
    let has_doors = document.theme.iter().flat_map(|theme| theme.all_scripts()).any(|own| own.text.contains("go_to"));
    let mut uses = document.uses(files, &mut themes, symbol);
    uses.retain(|own| files.project_of(&own.at.source.path) == files.project_of(path));
    uses.retain(|own| symbol.sort != Sort::Level || has_doors || !own.is_doubtful);
    uses
}

fn of_file(files: &Files, project: &Path, file: &Path, new: &str) -> Vec<Rewrite> {
    let forms = files.list(&project.join("themes")).into_iter().filter_map(|theme| Form::read(files, &theme));
    let rewrite = |form: Form| {
        let naming = form.own_files().into_iter().filter(|named| named.find(files).as_deref() == Some(file));
        by_place(&form.own, naming.map(|named| named.node), new)
    };
    forms.filter_map(rewrite).collect()
}

/// `pack.toml`, if the file is its icon or the level that it starts at.
fn in_manifest(files: &Files, file: &Path, new: &str) -> Option<Rewrite> {
    let project = files.project_of(file);
    let node = Manifest::node(files, &project, &Problems::default())?;
    let written = |key: &str| node.get(key).and_then(|value| Some((value, value.as_text()?)));
    if let Some((icon, _)) =
        written("icon").filter(|(_, name)| files.find(&project, "assets", name).as_deref() == Ok(file))
    {
        return by_place(&node, [icon].into_iter(), new);
    }
    let (start, name) =
        written("start").filter(|(_, name)| start_level(files, &project, name).as_deref() == Some(file))?;
    by_place(&node, [start].into_iter(), &files::slashed(&Path::new(name).with_file_name(new)))
}

/// What becomes of the files that name a file, or may, when that has another name.
pub fn renaming(files: &Files, path: &Path, new: &str) -> Renaming {
    let project = files.project_of(path);
    let rewrites = match role(files, path) {
        Role::Scenario => {
            let mut renaming =
                Renaming::of(by_meaning(files, path, &Symbol::new(Sort::Level, &files::stem(path))), new);
            renaming.rewrites.extend(in_manifest(files, path, new));
            return renaming;
        }
        Role::Theme => of_theme(files, &project, path, &["theme", "extends", "mods"], new),
        _ => of_file(files, &project, path, new).into_iter().chain(in_manifest(files, path, new)).collect(),
    };
    Renaming { rewrites, ..Renaming::default() }
}

/// One line for each use.
pub fn listed(files: &Files, thing: &Thing) -> Vec<String> {
    let name = thing.name(files);
    let mut uses = Vec::new();
    if let Thing::Entry(theme, Symbol { sort: Sort::Kind, .. }) = thing {
        for setup in dependents(files, &files.project_of(theme), theme) {
            let world = &setup.start.world;
            let cells = world.layers.iter().flat_map(|grid| grid.pieces());
            let pieces = cells.chain(world.actors.iter().map(|actor| &actor.piece));
            let count = pieces.filter(|piece| setup.theme()[piece.kind].name == name).count();
            let file = setup.level.path().file_name().unwrap_or_default().display();
            uses.extend((count > 0).then(|| format!("{file}: {}", text::counted(count, "object"))));
        }
    }
    let places: Vec<At> = match thing {
        Thing::Entry(path, symbol) => {
            let is_a_heading = |at: &At| at.source.text[..at.span.start].ends_with("[kinds.");
            let others = by_meaning(files, path, symbol).into_iter().filter(|own| !own.declares);
            others.map(|own| own.at).filter(|at| !is_a_heading(at)).collect()
        }
        Thing::File(path) => {
            let Renaming { rewrites, doubts, .. } = renaming(files, path, &name);
            let edited =
                |Rewrite { source, edits }| edits.into_iter().map(move |(span, _)| At { source: source.clone(), span });
            rewrites.into_iter().flat_map(edited).chain(doubts).collect()
        }
    };
    uses.extend(places.iter().map(quote));
    uses.dedup();
    uses
}

/// The file and the text of a level's campaign once the level is no part of it. `None` if there is no such file.
pub fn campaign_without(files: &Files, level: &Path, also_as_title: bool) -> Option<(PathBuf, String)> {
    let old = Campaign::load(files, level.parent()?, &Problems::default());
    let path = campaign::file_in(files, &old.folder);
    let mut document = toml_text::parse(&text::decode(&files.read(&path).ok()?).0).ok()?;
    for (key, shown) in [("title", old.title_path()), ("ending", old.ending_path())] {
        if also_as_title && shown.as_deref() == Some(level) {
            document.remove(key);
        }
    }
    let mut new = old.clone();
    for stage in &mut new.stages {
        stage.scenarios.retain(|name| old.path_of(name) != level);
        if matches!(&stage.next, Next::Named(name) if old.path_of(name) == level) {
            stage.next = Next::InOrder;
        }
    }
    new.stages.retain(|stage| !stage.scenarios.is_empty());
    let new = if document.contains_key("levels") { &new } else { &old };
    Some((path, toml_text::with_campaign(&document.to_string(), &old, new).ok()?))
}

/// What becomes of the files when a level goes, with its solution. `None` is a file that is gone.
pub fn without_level(files: &Files, level: &Path) -> Vec<(PathBuf, Option<String>)> {
    let campaign = campaign_without(files, level, true).map(|(path, text)| (path, Some(text)));
    let gone =
        [level.to_path_buf(), files.with_extension(level, "replay")].into_iter().filter(|path| files.exists(path));
    campaign.into_iter().chain(manifest_without(files, level)).chain(gone.map(|path| (path, None))).collect()
}

/// The project's `pack.toml` without its `start`, if that is this level.
fn manifest_without(files: &Files, level: &Path) -> Option<(PathBuf, Option<String>)> {
    let project = files.project_of(level);
    let node = Manifest::node(files, &project, &Problems::default())?;
    standalone::start_level(files, &project, node.get("start")?.as_text()?).filter(|start| start == level)?;
    let mut document = toml_text::parse(&node.at.source.text).ok()?;
    document.remove("start");
    Some((node.at.source.path.clone(), Some(document.to_string())))
}

/// The project's own files that nothing names but this kind.
pub fn only_used_by(files: &Files, theme: &Path, kind: &str) -> Vec<PathBuf> {
    let project = files.project_of(theme);
    let (mut own, mut others) = (Vec::new(), Vec::new());
    for form in files.list(&project.join("themes")).iter().filter_map(|theme| Form::read(files, theme)) {
        for named in form.own_files() {
            let is_its = form.path == theme && named.slot.starts_with(&["kinds".into(), kind.into()]);
            if is_its { &mut own } else { &mut others }.extend(named.find(files));
        }
    }
    own.retain(|file| file.starts_with(&project) && !others.contains(file));
    own.sort();
    own.dedup();
    own
}
