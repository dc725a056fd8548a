//! What `rockery new` writes: a project that plays at once, with help for text editors.

use super::edit::{scenario_text, toml_text};
use crate::engine::content::files::{Files, Tree};
use crate::engine::content::pack::Manifest;
use crate::engine::content::replay::Replay;
use crate::engine::content::theme::Theme;
use crate::engine::content::{campaign, files, pack, text};
use crate::engine::problem::{Problem, Problems, strictly};
use crate::engine::run::{Loader, Solution, verify};
use crate::engine::script::Rules;
use crate::engine::script::api;
use crate::play::library;
use std::path::{Path, PathBuf};
use std::sync::Arc;

macro_rules! templates {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("../../templates/", $name)))),*] };
}

const EDITOR_HELP: [(&str, &str); 7] = templates![
    "taplo.toml",
    "Rhai.toml",
    "schemas/theme.json",
    "schemas/scenario.json",
    "schemas/campaign.json",
    "schemas/test.json",
    "schemas/pack.json"
];
const DEFINITIONS: &str = "definitions/rockery.d.rhai";
/// `GAME` in their names and text stands for the theme's name, and `TITLE` for the project's.
const COMMON: [(&str, &str); 1] = templates!["README.md"];
/// The games that a project can begin as. A file's name starts with its template's.
const GAMES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/templates.rs"));
/// The first is the usual one.
pub const TEMPLATES: [Template; 5] = [
    Template { name: "gems", label: "Gems", help: "A hero who collects gems on a grid." },
    Template { name: "blank", label: "Blank", help: "Floor, walls and the arrow keys. The rest is yours." },
    Template { name: "puzzle", label: "Puzzle", help: "Crates to push, in turns." },
    Template {
        name: "platformer",
        label: "Platformer",
        help: "Running and jumping, with ledges and a moving platform.",
    },
    Template {
        name: "adventure",
        label: "Adventure",
        help: "Rooms seen from above, with a key and someone to talk to.",
    },
];

pub struct Template {
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
}

/// What a new project begins as.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// A game of its own: one of `TEMPLATES`.
    Template(&'a str),
    /// A change to this built-in theme.
    Theme(&'a Path),
}

/// The files of a new project in `folder`.
pub fn project(files: &Files, folder: &Path, title: &str, origin: Origin<'_>) -> Result<Tree, Vec<Problem>> {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let mut game = text::slug(&name).replace('-', "_");
    if Theme::find(files, files.builtin(), &game).is_ok() {
        game = format!("my_{game}");
    }
    let mut tree = Tree::new();
    let mut add =
        |name: &str, text: &str| drop(tree.insert(name.replace("GAME", &game).into(), text.as_bytes().into()));
    // The title goes in last and once, so that nothing in it is taken for a mark.
    let filled = |text: &str| {
        let quoted = toml_edit::Value::from(title).to_string();
        let named = text.replace("GAME", &game);
        named.split("\"TITLE\"").map(|part| part.replace("TITLE", title)).collect::<Vec<_>>().join(&quoted)
    };
    for (name, text) in COMMON {
        add(name, &filled(text));
    }
    add(
        pack::MANIFEST,
        &format!("#:schema schemas/pack.json\n{}", Manifest { title: title.into(), ..Manifest::default() }.to_text()),
    );
    match origin {
        Origin::Template(template) => {
            for (path, text) in GAMES {
                if let Some((_, name)) = path.split_once('/').filter(|(own, _)| *own == template) {
                    add(name, &filled(&String::from_utf8_lossy(text)));
                }
            }
        }
        Origin::Theme(parent) => {
            let rules = strictly(|problems| Loader::default().rules(files, parent, problems))?;
            add(
                "themes/GAME.toml",
                &format!("#:schema ../schemas/theme.json\n{}", toml_text::extending_theme(title, &rules.theme.id)),
            );
            let levels = levels_from(files, &rules, &game).map_err(|why| vec![Problem::in_file(parent, why)])?;
            for (name, text) in levels {
                add(&format!("scenarios/GAME/{name}"), &text);
            }
        }
    }
    Ok(with_editor_help(files, folder, tree))
}

/// Whether a new project can go there.
pub fn is_free(folder: &Path) -> bool {
    !folder.is_file() && ["themes", "scenarios"].iter().all(|part| !folder.join(part).exists())
}

/// Adds what text editors use, and packs leave out: the schemas, and definitions for the project's first theme.
pub fn with_editor_help(files: &Files, folder: &Path, mut tree: Tree) -> Tree {
    let mut written = files.clone();
    written.mount(folder, tree.clone());
    let mut themes = tree.keys().filter(|name| name.starts_with("themes"));
    let theme = themes.find_map(|name| Theme::load(&written, &folder.join(name), &Problems::default()));
    let definitions = theme.map(|theme| api::definitions(&theme));
    for (name, text) in EDITOR_HELP.into_iter().chain(definitions.as_deref().map(|text| (DEFINITIONS, text))) {
        tree.entry(name.into()).or_insert_with(|| text.as_bytes().into());
    }
    tree
}

/// The names and texts of the first built-in level of a theme's game, under the theme `game`, and of its solution if that
/// still wins. Rooms that doors link come all together, with their campaign.
fn levels_from(files: &Files, rules: &Arc<Rules>, game: &str) -> Result<Vec<(String, String)>, String> {
    let mut loader = Loader::default();
    let theme = &rules.theme;
    let quiet = Problems::default();
    let paths = library::levels(files, files.builtin());
    let levels: Vec<_> = paths.iter().filter_map(|path| loader.setup(files, path, None, &quiet)).collect();
    let own = levels.iter().find(|level| level.theme().path() == theme.path());
    let first = own.or_else(|| levels.iter().find(|level| theme.chain.iter().any(|path| path == level.theme().path())));
    let under_game = |text: &str| -> Result<String, String> {
        let mut document = toml_text::parse(text)?;
        toml_text::set(document.as_table_mut(), "theme", Some(game.into()));
        Ok(format!("#:schema ../../schemas/scenario.json\n{document}"))
    };
    let mut solution = |name: &str, level: &Path| {
        let solution = Solution::load(&mut loader, files, level, Some(theme.path()), &quiet)?;
        verify::solution(&solution, verify::Mode::default(), || true).ok()?;
        // The theme may differ from the one that it was recorded under.
        let recorded = solution.record().ok()?.replay;
        Some((format!("{name}.replay"), Replay { theme: None, ..recorded }.to_text()))
    };
    let Some(first) = first else {
        return Ok(vec![("first.toml".into(), under_game(&scenario_text::blank(theme, "First", theme.new_size))?)]);
    };
    let mut written = Vec::new();
    let mut taken = vec![("first".to_owned(), first)];
    if let Some(folder) = first.level.path().parent().filter(|_| rules.calls.uses("go_to")) {
        let rooms = levels.iter().filter(|level| level.level.path().parent() == Some(folder));
        taken = rooms.map(|room| (room.level_name(), room)).collect();
        let file = campaign::file_in(files, folder);
        let text = files.read(&file).map_err(|problem| problem.message)?;
        let mut document = toml_text::parse(&String::from_utf8_lossy(&text))?;
        document.retain(|key, _| !["name", "order"].contains(&key));
        written.push(("campaign.toml".into(), document.to_string()));
        written.extend(solution("campaign", &file));
    }
    for (name, level) in taken {
        written.push((format!("{name}.toml"), under_game(&level.level.at.source.text)?));
        written.extend(solution(&name, level.level.path()));
    }
    Ok(written)
}

/// The level that a new project begins with.
pub fn first_of(tree: &Tree) -> Option<&PathBuf> {
    let levels = tree.keys().filter(|path| path.starts_with("scenarios") && files::has_extension(path, "toml"));
    levels.min_by_key(|path| (files::stem(path) != "first", files::stem(path) != "title"))
}
