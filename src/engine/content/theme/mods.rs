//! Mods: themes whose own keys are laid over a level's theme, several at a time.

use super::inherit;
use crate::engine::content::files::{self, Files};
use crate::engine::content::node::Node;
use crate::engine::content::text;
use crate::engine::problem::Problems;
use std::path::{Path, PathBuf};

/// What a theme says of itself, which is not laid over another.
const OWN_KEYS: [&str; 4] = ["format", "name", "description", "extends"];
/// The keys of a theme, and of a kind, that change only how a game looks and sounds.
const LOOKS: [&str; 14] = [
    "background",
    "tile_px",
    "view",
    "minimap",
    "play_out",
    "sprites",
    "sounds",
    "tracks",
    "music",
    "victory_music",
    "fonts",
    "font",
    "ask",
    "words",
];
const LOOKS_OF_A_KIND: [&str; 9] =
    ["name", "help", "group", "shortcut", "sprite", "editor_sprite", "edges", "sounds", "mark"];

/// A theme as something to lay over another.
#[derive(Clone, Debug, PartialEq)]
pub struct Laid {
    pub path: PathBuf,
    pub name: String,
    pub description: String,
    /// It changes no rule.
    pub is_look: bool,
}

impl Laid {
    /// What each of the `themes` adds to the one at `own`, leaving out those that cannot be read or are another game's.
    pub fn all_over(files: &Files, own: &Path, themes: &[PathBuf]) -> Vec<Self> {
        let ignored = Problems::default();
        let Some((chain, _)) = inherit::chain_of(files, own, &ignored) else { return Vec::new() };
        themes.iter().filter_map(|path| read(files, &chain, std::slice::from_ref(path), &ignored)?.0.pop()).collect()
    }

    /// `Frost` for `Boulder Dash: Frost`.
    pub fn short_name(&self) -> String {
        let own = self.name.rsplit(": ").next().unwrap_or(&self.name);
        own.chars().take(1).flat_map(char::to_uppercase).chain(own.chars().skip(1)).collect()
    }
}

fn is_look(node: &Node) -> bool {
    let only_restyles = |(_, kind): (&str, &Node)| kind.pairs().all(|(key, _)| LOOKS_OF_A_KIND.contains(&key));
    node.pairs().all(|(key, inner)| match key {
        "kinds" => inner.pairs().all(only_restyles),
        _ => OWN_KEYS.contains(&key) || LOOKS.contains(&key),
    })
}

/// Also gives the tables to lay over the `chain`, in order: each mod's own, after those of any theme that it extends and
/// that is not there yet.
pub fn read(files: &Files, chain: &[PathBuf], mods: &[PathBuf], problems: &Problems) -> Option<(Vec<Laid>, Vec<Node>)> {
    let mut present = chain.to_vec();
    let (mut all, mut overlays) = (Vec::new(), Vec::<Node>::new());
    for path in mods {
        let (own_chain, nodes) = inherit::chain_of(files, path, problems)?;
        let root = nodes.last()?;
        if own_chain.last() != chain.last() && root.get("layers").or(root.get("scene")).is_some() {
            let game = files::stem(chain.last()?);
            problems.error(
                &nodes[0].at,
                format!("this theme belongs to another game than `{game}`, so it is no mod of it"),
            );
            return None;
        }
        let said = |key: &str| nodes[0].get(key).and_then(Node::as_text).map(String::from);
        let name = said("name").unwrap_or_else(|| text::title(&files::stem(path)));
        let description = said("description").unwrap_or_default();
        let new: Vec<_> = own_chain.into_iter().zip(nodes).rev().filter(|(link, _)| !present.contains(link)).collect();
        if new.is_empty() {
            continue;
        }
        all.push(Laid { path: path.clone(), name, description, is_look: new.iter().all(|(_, node)| is_look(node)) });
        let of_other_mods = overlays.len();
        for (link, mut node) in new {
            node.table_mut()?.retain(|key, _| !OWN_KEYS.contains(&key.as_str()));
            for earlier in &overlays[..of_other_mods] {
                warn_of_clashes(earlier, &node, &mut Vec::new(), problems);
            }
            present.push(link);
            overlays.push(node);
        }
    }
    Some((all, overlays))
}

fn warn_of_clashes<'a>(earlier: &Node, later: &'a Node, keys: &mut Vec<&'a str>, problems: &Problems) {
    // Tags add up, and another file takes the place of a whole sprite or sound.
    for (key, new) in later.pairs().filter(|(key, _)| !["add_tags", "remove_tags"].contains(key)) {
        let Some(old) = earlier.get(key).filter(|_| key != "tags" || !keys.is_empty()) else { continue };
        keys.push(key);
        if old.is_table() && new.is_table() && new.get("file").is_none() {
            warn_of_clashes(old, new, keys, problems);
        } else {
            let [first, second] = [old, new].map(|node| files::stem(&node.at.source.path));
            let key = keys.join(".");
            problems.warn(
                &new.key_at,
                format!("the mods `{first}` and `{second}` both set `{key}`; the later, `{second}`, wins"),
            );
        }
        keys.pop();
    }
}
