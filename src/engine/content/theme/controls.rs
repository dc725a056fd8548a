//! A theme's actions with their keys, and which levels suit how many people.

use super::{Kind, Theme};
use crate::engine::content::field::{self, Field};
use crate::engine::content::keys::{self, Chord};
use crate::engine::content::node::Node;
use crate::engine::content::text;
use crate::engine::content::value::Value;
use crate::engine::limits;
use crate::engine::problem::{At, Problems, unknown};

pub const PAD_BUTTONS: [&str; 12] =
    ["Up", "Down", "Left", "Right", "South", "East", "West", "North", "L", "R", "Select", "Start"];

/// The keys of a theme's actions and commands that hold each player's bindings.
const KEY_LISTS: [&str; 4] = ["keys", "p2_keys", "p3_keys", "p4_keys"];
/// The editor moves its cursor and works its tools with these, so they cannot place a kind.
const EDITOR_KEYS: [&str; 9] = ["Escape", "Enter", "Tab", "Up", "Down", "Left", "Right", "OpenBracket", "CloseBracket"];

/// Whether a key can be a kind's shortcut in the editor.
pub fn suits_shortcut(key: &str) -> bool {
    let name = keys::usual_name(key);
    let is_modifier = ["Shift", "Control", "Alt"].iter().any(|modifier| name.starts_with(modifier));
    (keys::exists(&name) || keys::exists(&name.to_uppercase())) && !is_modifier && !EDITOR_KEYS.contains(&name.as_str())
}

/// Warns of each key and shortcut that can never take effect.
pub(super) fn warn_of_dead_keys(theme: &Theme, problems: &Problems) {
    // A command gets its key before any action does, and the first command before the others.
    let mut commands: Vec<(Chord, &str)> = Vec::new();
    for (table, entries) in [("commands", &theme.commands), ("actions", &theme.actions)] {
        for (name, action) in entries {
            let lists = KEY_LISTS.iter().filter_map(|list| theme.node.get(table)?.get(name)?.get(list));
            for (node, text) in lists.flat_map(Node::one_or_many).filter_map(|node| Some((node, node.as_text()?))) {
                let chord = Chord::of(text);
                let why = match commands
                    .iter()
                    .find(|(taken, owner)| *taken == chord && (table == "actions" || owner != name))
                {
                    _ if Chord::check(text).is_err() => None,
                    _ if !keys::exists(&chord.key) => {
                        Some("no key has this symbol to itself; name the key that it is on, as in `Shift+8`".into())
                    }
                    Some((_, owner)) => Some(format!("the command `{owner}` has this key; choose another")),
                    None if table == "actions" && !action.args.is_empty() && action.pointer.is_none() => {
                        Some("a key cannot give the action its `args`; add a `pointer`, or use a command".into())
                    }
                    None => None,
                };
                if let Some(why) = why {
                    problems.warn(&node.at, format!("`{text}` can never fire `{name}`: {why}"));
                }
                if table == "commands" {
                    commands.push((chord, name));
                }
            }
        }
    }
    for (index, kind) in theme.kinds.iter().enumerate() {
        let Some(shortcut) = &kind.shortcut else { continue };
        let has_it = |other: &&Kind| other.shortcut.as_ref().is_some_and(|own| keys::same_key(own, shortcut));
        let why = match theme.kinds[index + 1..].iter().find(has_it) {
            _ if !suits_shortcut(shortcut) => "the editor has no such key to spare; use a letter or a digit".into(),
            Some(other) => format!("`{}` has it too; choose another", other.name),
            None => continue,
        };
        let written = theme.node.get("kinds").and_then(|kinds| kinds.get(&kind.name)?.get("shortcut"));
        problems.warn(
            written.map_or(&kind.at, |node| &node.at),
            format!("`{shortcut}` can never place `{}`: {why}", kind.name),
        );
    }
}

/// The pointer gesture that gives an action, with the pointer's place as its two arguments.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pointer {
    Move,
    Click,
}

/// An action of the game, or a command of its interface.
#[derive(Clone, Debug)]
pub struct Action {
    pub label: String,
    pub help: String,
    /// Each player's keys.
    pub keys: Vec<Vec<String>>,
    pub pad: Vec<String>,
    pub args: Vec<String>,
    /// Of the actions in one group, only the one pressed last is held.
    pub group: Option<String>,
    pub pointer: Option<Pointer>,
    /// It only changes what other actions do, so alone it is no order.
    pub modifier: bool,
    pub at: At,
}

impl Action {
    pub fn read(name: &str, node: &Node, problems: &Problems) -> Self {
        if !text::is_identifier(name) {
            problems.error(&node.key_at, format!("input text cannot hold `{name}`; {}", text::IDENTIFIER_RULE));
        }
        let mut table = node.reader(problems);
        let key = |node: &Node| {
            let text = node.text(problems)?;
            problems.at(&node.at, Chord::check(text)).map(|()| text.to_owned())
        };
        let button = |node: &Node| {
            let name = node.text(problems)?;
            let known = PAD_BUTTONS.contains(&name).then(|| name.to_owned());
            problems.at(&node.at, known.ok_or_else(|| unknown("gamepad button", name, PAD_BUTTONS)))
        };
        let gesture = |name: &str| match name {
            "move" => Ok(Pointer::Move),
            "click" => Ok(Pointer::Click),
            _ => Err(unknown("pointer gesture", name, ["move", "click"])),
        };
        let action = Self {
            label: table.text("label").unwrap_or_else(|| text::title(name)),
            help: table.text("help").unwrap_or_default(),
            keys: KEY_LISTS.map(|list| table.list(list).iter().filter_map(key).collect()).to_vec(),
            pad: table.list("pad").iter().filter_map(button).collect(),
            args: table.texts("args"),
            group: table.text("group"),
            pointer: table.parsed("pointer", gesture),
            modifier: table.flag("modifier").unwrap_or(false),
            at: node.key_at.clone(),
        };
        table.finish();
        if action.pointer.is_some() && action.args.len() != 2 {
            problems.error(&node.key_at, "an action given by the pointer needs `args = [\"x\", \"y\"]`");
        }
        action
    }
}

fn find_setting(settings: &[Field], name: &str) -> Result<usize, String> {
    field::position(settings, name).ok_or_else(|| unknown("setting", name, field::names(settings)))
}

/// The list settings by which a level tells a network game of its seats.
#[derive(Clone, Debug, Default)]
pub struct SeatSettings {
    /// It has a name for each seat.
    pub names: Option<usize>,
    /// It has the numbers of the seats that the computer plays.
    pub computer: Option<usize>,
}

impl SeatSettings {
    pub fn read(node: &Node, settings: &[Field], problems: &Problems) -> Self {
        let mut table = node.reader(problems);
        let find_list = |name: &str| {
            let is_list = |index: &usize| matches!(settings[*index].default, Value::List(_));
            Some(find_setting(settings, name)?).filter(is_list).ok_or(format!("the setting `{name}` has to be a list"))
        };
        let [names, computer] = ["names", "computer"].map(|key| table.parsed(key, find_list));
        table.finish();
        Self { names, computer }
    }
}

/// How a level tells the number of people that it suits.
#[derive(Clone, Debug)]
pub struct Party {
    /// The setting that the app sets to the number of people playing.
    pub setting: usize,
    by: usize,
    fits: Vec<(String, Vec<u8>)>,
}

impl Party {
    pub fn read(node: &Node, settings: &[Field], problems: &Problems) -> Option<Self> {
        let mut table = node.reader(problems);
        let find = |name: &str| find_setting(settings, name);
        let [setting, by] =
            ["setting", "by"].map(|key| table.require(key, "\"SETTING\"").and_then(|_| table.parsed(key, find)));
        let size = |node: &Node| node.int(1..=limits::PLAYERS.into(), problems).map(|size| size as u8);
        let sizes =
            |(value, node): (&str, &Node)| (value.to_owned(), node.one_or_many().iter().filter_map(size).collect());
        let fits = table.entries("fits").into_iter().map(sizes).collect();
        table.finish();
        Some(Self { setting: setting?, by: by?, fits })
    }

    /// The numbers of people that a level with these settings suits.
    pub fn sizes(&self, settings: &[Value]) -> &[u8] {
        let value = settings[self.by].to_string();
        self.fits.iter().find(|(own, _)| *own == value).map_or(&[1], |(_, sizes)| sizes)
    }

    /// The values of the deciding setting that suit `size` people.
    pub fn values_for(&self, size: u8) -> Vec<&str> {
        self.fits.iter().filter(|(_, sizes)| sizes.contains(&size)).map(|(value, _)| value.as_str()).collect()
    }
}
