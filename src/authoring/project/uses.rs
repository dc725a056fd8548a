//! Where a project names one of its things, and what its files would say if that had another name, or were gone.

use crate::authoring::edit::rename::{self, Renamed, Sort, Wanted};
use crate::authoring::edit::toml_text;
use crate::authoring::forms::Form;
use crate::authoring::locate;
use crate::engine::content::campaign::{self, Campaign, Next};
use crate::engine::content::files::{self, Files, has_extension};
use crate::engine::content::node::Node;
use crate::engine::content::role::{Role, role};
use crate::engine::content::text;
use crate::engine::content::theme::Theme;
use crate::engine::problem::Problems;
use crate::engine::run::{Loader, Setup};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Something that has a name in a project.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Thing {
    File(PathBuf),
    /// A kind, a sound or a track of the theme in that file.
    Entry(PathBuf, Sort, String),
}

impl Thing {
    /// The name that files know it by.
    pub fn name(&self, files: &Files) -> String {
        match self {
            Self::Entry(_, _, name) => name.clone(),
            Self::File(path) if has_extension(path, "toml") => files::stem(path),
            Self::File(path) => {
                let inside = path.strip_prefix(files.project_of(path)).unwrap_or(path);
                files::slashed(&inside.iter().skip(1).collect::<PathBuf>())
            }
        }
    }
}

/// A file's text, before and after a renaming.
pub struct Rewrite {
    pub path: PathBuf,
    before: String,
    pub after: Renamed,
}

impl Rewrite {
    fn quote(&self, text: &str, line: usize) -> String {
        let name = self.path.file_name().unwrap_or_default().display();
        format!("{name}:{line}: {}", text.lines().nth(line - 1).unwrap_or("").trim())
    }

    /// The lines that have the old name as text which may or may not mean it.
    pub fn doubts(&self) -> impl Iterator<Item = String> {
        self.after.doubtful.iter().map(|&line| self.quote(&self.after.text, line))
    }
}

/// A file that may name something of a theme.
pub struct Dependent {
    pub path: PathBuf,
    /// The theme that it is, or is played under.
    theme: Arc<Theme>,
    /// For a scenario or a file of tests.
    pub level: Option<Setup>,
}

/// The project's themes, scripts, levels, replays and tests that stand on a theme.
pub fn dependents(files: &Files, project: &Path, theme: &Path) -> Vec<Dependent> {
    let mut loader = Loader::default();
    let ignored = Problems::default();
    let stands_on = |other: &Theme| other.chain.iter().any(|link| link == theme);
    let mut found = Vec::new();
    for file in locate::covered(files, project).into_iter().filter(|file| has_extension(file, "toml")) {
        if file.starts_with(project.join("themes")) {
            let Some(rules) = loader.rules(files, &file, &ignored).filter(|rules| stands_on(&rules.theme)) else {
                continue;
            };
            let paths = rules.theme.all_scripts().map(|script| script.path.clone()).chain([file]);
            found.extend(paths.map(|path| Dependent { path, theme: rules.theme.clone(), level: None }));
        } else if let Some(setup) = loader.setup(files, &file, None, &ignored).filter(|setup| stands_on(setup.theme()))
        {
            let theme = setup.rules.theme.clone();
            found.push(Dependent { path: files.with_extension(&file, "replay"), theme: theme.clone(), level: None });
            found.push(Dependent { path: file, theme, level: Some(setup) });
        }
    }
    found.retain(|file| file.path.starts_with(project) && files.exists(&file.path));
    found.sort_by(|a, b| a.path.cmp(&b.path));
    found.dedup_by(|a, b| a.path == b.path);
    found
}

fn by_meaning(files: &Files, dependents: Vec<Dependent>, sort: Sort, name: &str, new: &str) -> Vec<Rewrite> {
    let rewrite = |Dependent { path, theme, .. }| {
        let before = text::decode(&files.read(&path).ok()?).0;
        let wanted = Wanted { theme: &theme, sort, name };
        let after = if has_extension(&path, "toml") || has_extension(&path, "replay") {
            rename::in_toml(&before, path == theme.path(), wanted, new)
        } else {
            rename::in_script(&before, wanted, new)
        };
        Some(Rewrite { path, before, after })
    };
    dependents.into_iter().filter_map(rewrite).collect()
}

/// Gives some values of a TOML file new text.
fn by_place<'a>(file: &Node, values: impl Iterator<Item = &'a Node>, new: &str) -> Rewrite {
    let source = &file.at.source;
    let mut spans: Vec<Range<usize>> = values.map(|value| value.at.span.clone()).collect();
    spans.sort_by_key(|span| span.start);
    let mut text = source.text.clone();
    for span in spans.into_iter().rev() {
        text.replace_range(span, &toml_edit::Value::from(new).to_string());
    }
    Rewrite { path: source.path.clone(), before: source.text.clone(), after: Renamed { text, doubtful: Vec::new() } }
}

/// The files that name a theme, but not the theme itself.
pub fn of_theme(files: &Files, project: &Path, theme: &Path, keys: &[&str], new: &str) -> Vec<Rewrite> {
    let names_it = |name: &&Node| {
        name.as_text().is_some_and(|name| Theme::find(files, project, name).is_ok_and(|found| found == theme))
    };
    let covered = locate::covered(files, project).into_iter();
    let texts = covered.filter(|file| file != theme && (has_extension(file, "toml") || has_extension(file, "replay")));
    let nodes = texts.filter_map(|file| Node::load(files, &file, &Problems::default()));
    let rewrites = nodes.map(|node| by_place(&node, keys.iter().filter_map(|key| node.get(key)).filter(names_it), new));
    rewrites.filter(|rewrite| rewrite.after.text != rewrite.before).collect()
}

fn of_level(files: &Files, project: &Path, level: &Path, new: &str) -> Vec<Rewrite> {
    let (name, folder) = (files::stem(level), level.parent().unwrap_or(project));
    let quiet = Problems::default();
    let mut rewrites = Vec::new();
    if let Some(rules) = Loader::default().setup(files, level, None, &quiet).map(|setup| setup.rules)
        && rules.calls.uses("go_to")
    {
        let mut dependents = dependents(files, project, rules.theme.game());
        dependents
            .retain(|file| !file.path.starts_with(project.join("scenarios")) || file.path.parent() == Some(folder));
        rewrites = by_meaning(files, dependents, Sort::Level, &name, new);
    }
    if let Some(node) = Node::load(files, &campaign::file_in(files, folder), &quiet) {
        let stages = node.get("levels").map_or(&[][..], Node::one_or_many);
        let in_stages = stages.iter().flat_map(|stage| [stage.get("scenario").or(Some(stage)), stage.get("next")]);
        let all = in_stages.chain([node.get("title"), node.get("ending")]).flatten().flat_map(Node::one_or_many);
        let is_it = |text: &str| files::without_extension(text, "toml").unwrap_or(text) == name;
        rewrites.push(by_place(&node, all.filter(|value| value.as_text().is_some_and(is_it)), new));
    }
    rewrites
}

fn of_file(files: &Files, project: &Path, file: &Path, new: &str) -> Vec<Rewrite> {
    let forms = files.list(&project.join("themes")).into_iter().filter_map(|theme| Form::read(files, &theme));
    let rewrite = |form: Form| {
        let naming = form.own_files().into_iter().filter(|named| named.find(files).as_deref() == Some(file));
        by_place(&form.own, naming.map(|named| named.node), new)
    };
    forms.map(rewrite).collect()
}

/// The files that name a thing, or may.
pub fn rewrites(files: &Files, thing: &Thing, new: &str) -> Vec<Rewrite> {
    let (Thing::File(path) | Thing::Entry(path, ..)) = thing;
    let project = files.project_of(path);
    let mut all = match (thing, role(files, path)) {
        (Thing::Entry(_, sort, name), _) => by_meaning(files, dependents(files, &project, path), *sort, name, new),
        (_, Role::Scenario) => of_level(files, &project, path, new),
        (_, Role::Theme) => of_theme(files, &project, path, &["theme", "extends"], new),
        _ => of_file(files, &project, path, new),
    };
    all.retain(|rewrite| rewrite.after.text != rewrite.before || !rewrite.after.doubtful.is_empty());
    all
}

/// One line for each use.
pub fn listed(files: &Files, thing: &Thing) -> Vec<String> {
    let name = thing.name(files);
    let mut uses = Vec::new();
    if let Thing::Entry(theme, Sort::Kind, _) = thing {
        for setup in dependents(files, &files.project_of(theme), theme).into_iter().filter_map(|file| file.level) {
            let world = &setup.start.world;
            let cells = world.layers.iter().flat_map(|grid| grid.pieces());
            let pieces = cells.chain(world.actors.iter().map(|actor| &actor.piece));
            let count = pieces.filter(|piece| setup.theme()[piece.kind].name == name).count();
            let file = setup.level.path().file_name().unwrap_or_default().display();
            uses.extend((count > 0).then(|| format!("{file}: {}", text::counted(count, "object"))));
        }
    }
    let is_its_own = |line: &str| {
        let declares = line.starts_with("[kinds.") || line.split('=').next().is_some_and(|key| key.trim() == name);
        declares && matches!(thing, Thing::Entry(..))
    };
    for rewrite in rewrites(files, thing, &format!("{name}_renamed")) {
        for (number, (line, changed)) in (1..).zip(rewrite.before.lines().zip(rewrite.after.text.lines())) {
            if (line != changed && !is_its_own(line)) || rewrite.after.doubtful.contains(&number) {
                uses.push(rewrite.quote(&rewrite.before, number));
            }
        }
    }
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
    campaign.into_iter().chain(gone.map(|path| (path, None))).collect()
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
