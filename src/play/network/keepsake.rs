//! A network game as an ordinary pack, with its rules and its level as they are now, and its replay beside the level.
//! One that is not over has its `Position` too.

use super::position::{self, Position};
use super::{History, Lobby, Person};
use crate::engine::content::files::{self, EMBEDDED_ROOT, Files, Tree};
use crate::engine::content::pack::{Manifest, Pack};
use crate::engine::content::text;
use crate::engine::content::theme::Theme;
use crate::engine::limits;
use crate::engine::problem::{Problems, strictly};
use crate::engine::run::{Loader, Setup};
use crate::engine::world::{Outcome, World};
use std::path::{Path, PathBuf};

const MOST_LETTERS: usize = 40;

pub struct Keepsake {
    pub pack: Pack,
    /// Within the pack.
    pub level: PathBuf,
    /// Why there is no replay in it.
    pub lack: Option<String>,
}

/// The built-in files are left out if they are all as this program has them.
fn files_of_the_rules(setup: &Setup, files: &Files) -> Tree {
    let (mut builtin, mut own) = (Tree::new(), Tree::new());
    for (name, bytes) in &setup.theme().files.files {
        let Some((root, inner)) = name.split_once('/') else { continue };
        let tree = if root == EMBEDDED_ROOT { &mut builtin } else { &mut own };
        tree.insert(inner.into(), bytes.clone());
    }
    if builtin.iter().all(|(name, bytes)| files.read(&files.builtin().join(name)).is_ok_and(|ours| ours == *bytes)) {
        return own;
    }
    builtin.extend(own);
    builtin
}

/// The level as a replay's reader will find it in the pack.
fn as_loaded(tree: &Tree, level: &Path, like: &Setup, files: &Files) -> Option<Setup> {
    let (mut files, root) = (files.clone(), Path::new("<keepsake>"));
    files.mount(root, tree.clone());
    let theme = Theme::find(&files, root, &like.theme().id).ok()?;
    let mut loader = Loader::default();
    loader.mods = Theme::find_all(&files, root, &like.theme().mod_names()).ok()?;
    strictly(|problems: &Problems| loader.setup(&files, &root.join(level), Some(&theme), problems)).ok()
}

impl Keepsake {
    pub fn of(history: &History, world: &World, lobby: &Lobby, files: &Files) -> Self {
        let setup = &history.latest;
        let in_seat = |person: &Person| Some(format!("{} as {}", person.name, setup.seat_name(person.seat?)));
        let people: Vec<String> = lobby.people.iter().filter_map(in_seat).collect();
        let name = super::as_one_line(&setup.level.name, MOST_LETTERS);
        let stem = text::slug(&setup.level_name());
        let level = Path::new("scenarios").join(text::slug(&name)).join(stem).with_added_extension("toml");
        let mut tree = files_of_the_rules(setup, files);
        tree.insert(level.clone(), setup.level.at.source.text.as_bytes().into());
        let campaign = format!("format = {}\nname = {}\nlives = 0\n", limits::FORMAT, toml_edit::Value::from(&name));
        tree.entry(level.with_file_name("campaign.toml")).or_insert(campaign.as_bytes().into());
        let replay = history.replay(as_loaded(&tree, &level, setup, files).as_ref().unwrap_or(setup));
        let written = replay.as_ref().ok().map(|replay| files::Bytes::from(replay.to_text().as_bytes()));
        tree.extend(written.map(|bytes| (level.with_extension("replay"), bytes)));
        if world.outcome == Outcome::Playing {
            tree.insert(position::FILE.into(), Position::of(&level, setup, history.seed, world, lobby).to_bytes());
        }
        let manifest = Manifest {
            title: format!("{name} at tick {}", history.tick()),
            description: format!(
                "A network game. Who played: {}.",
                if people.is_empty() { "nobody".into() } else { people.join(", ") }
            ),
            ..Manifest::default()
        };
        Self { pack: Pack { manifest, tree }, level, lack: replay.err() }
    }
}
