//! What `rockery new` writes: a project that plays at once, with help for text editors.

use super::edit::{scenario_text, toml_text};
use crate::engine::content::files::{Files, Tree};
use crate::engine::content::pack::Manifest;
use crate::engine::content::replay::Replay;
use crate::engine::content::theme::Theme;
use crate::engine::content::{files, pack, text};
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
const OWN_GAME: [(&str, &str); 7] = templates![
    "themes/GAME.toml",
    "scripts/GAME/game.rhai",
    "scripts/GAME/hero.rhai",
    "scripts/GAME/gem.rhai",
    "scenarios/GAME/first.toml",
    "scenarios/GAME/first.replay",
    "tests/GAME.toml",
];

/// The files of a new project in `folder`: a small game of its own, or a change to the built-in theme `from`.
pub fn project(files: &Files, folder: &Path, from: Option<&Path>) -> Result<Tree, Vec<Problem>> {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let title = text::title(&name);
    let mut game = text::slug(&name).replace('-', "_");
    if Theme::find(files, files.builtin(), &game).is_ok() {
        game = format!("my_{game}");
    }
    let mut tree = Tree::new();
    let mut add =
        |name: &str, text: &str| drop(tree.insert(name.replace("GAME", &game).into(), text.as_bytes().into()));
    let filled = |text: &str| {
        text.replace("GAME", &game)
            .replace("\"TITLE\"", &toml_edit::Value::from(&title).to_string())
            .replace("TITLE", &title)
    };
    for (name, text) in COMMON {
        add(name, &filled(text));
    }
    add(
        pack::MANIFEST,
        &format!("#:schema schemas/pack.json\n{}", Manifest { title: title.clone(), ..Manifest::default() }.to_text()),
    );
    match from {
        None => {
            for (name, text) in OWN_GAME {
                add(name, &filled(text));
            }
        }
        Some(parent) => {
            let rules = strictly(|problems| Loader::default().rules(files, parent, problems))?;
            let (level, solution) =
                first_level(files, &rules, &game).map_err(|why| vec![Problem::in_file(parent, why)])?;
            add(
                "themes/GAME.toml",
                &format!("#:schema ../schemas/theme.json\n{}", toml_text::extending_theme(&title, &rules.theme.id)),
            );
            add("scenarios/GAME/first.toml", &format!("#:schema ../../schemas/scenario.json\n{level}"));
            if let Some(solution) = solution {
                add("scenarios/GAME/first.replay", &solution);
            }
        }
    }
    Ok(with_editor_help(files, folder, tree))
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

/// The first built-in level of a theme's game, under the theme `game`, and its solution if that still wins.
fn first_level(files: &Files, rules: &Arc<Rules>, game: &str) -> Result<(String, Option<String>), String> {
    let mut loader = Loader::default();
    let theme = &rules.theme;
    let quiet = Problems::default();
    let paths = library::levels(files, files.builtin());
    let levels: Vec<_> = paths.iter().filter_map(|path| loader.setup(files, path, None, &quiet)).collect();
    let own = levels.iter().find(|level| level.theme().path() == theme.path());
    let level = own.or_else(|| levels.iter().find(|level| theme.chain.iter().any(|path| path == level.theme().path())));
    let text = level.map_or_else(|| scenario_text::blank(theme, "First"), |level| level.level.at.source.text.clone());
    let mut document = toml_text::parse(&text)?;
    toml_text::set(document.as_table_mut(), "theme", Some(game.into()));
    let solution = level.and_then(|level| {
        let solution = Solution::load(&mut loader, files, level.level.path(), Some(theme.path()), &quiet)?;
        verify::solution(&solution, verify::Mode::default(), || true).ok()?;
        // The theme may differ from the one that it was recorded under.
        let recorded = solution.record().ok()?.replay;
        Some(Replay { theme: None, ..recorded }.to_text())
    });
    Ok((document.to_string(), solution))
}

/// The level that a new project begins with.
pub fn first_of(tree: &Tree) -> Option<&PathBuf> {
    tree.keys().find(|path| path.starts_with("scenarios") && files::has_extension(path, "toml"))
}
