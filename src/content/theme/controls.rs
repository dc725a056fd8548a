//! A theme's actions with their keys, and which levels suit how many people.

use crate::content::field::{self, Field};
use crate::content::node::Node;
use crate::content::text;
use crate::content::value::Value;
use crate::limits;
use crate::problem::{At, Problems, unknown};

pub const PAD_BUTTONS: [&str; 12] =
    ["Up", "Down", "Left", "Right", "South", "East", "West", "North", "L", "R", "Select", "Start"];

const NAMED_KEYS: &str = "Left Right Up Down Space Enter Escape Tab Backspace Insert Delete Home End PageUp PageDown Shift ShiftLeft ShiftRight \
    Ctrl Control ControlLeft ControlRight Alt AltLeft AltRight Comma Period Minus Plus Equals Slash Backslash Semicolon Colon Quote Backtick OpenBracket CloseBracket";

/// Checks a key's name, or a chord such as `Alt+M`.
fn key_binding(text: &str) -> Result<String, String> {
    let (held, key) = text.rsplit_once('+').filter(|(_, key)| !key.is_empty()).unwrap_or(("", text));
    if let Some(odd) = held.split('+').find(|part| !["", "Ctrl", "Alt", "Shift"].contains(part)) {
        return Err(unknown("modifier", odd, ["Ctrl", "Alt", "Shift"]));
    }
    let is_function_key =
        key.strip_prefix('F').is_some_and(|number| number.parse().is_ok_and(|number: u8| (1..=24).contains(&number)));
    let is_known = (key.len() == 1 && key.is_ascii()) || is_function_key || NAMED_KEYS.split(' ').any(|own| own == key);
    if is_known { Ok(text.into()) } else { Err(unknown("key named", key, NAMED_KEYS.split(' '))) }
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
            keys: ["keys", "p2_keys", "p3_keys", "p4_keys"]
                .map(|key| {
                    table
                        .list(key)
                        .iter()
                        .filter_map(|node| problems.at(&node.at, key_binding(node.text(problems)?)))
                        .collect()
                })
                .to_vec(),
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
        let find = |name: &str| {
            field::position(settings, name).ok_or_else(|| unknown("setting", name, field::names(settings)))
        };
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
