//! What is built in, with a line of help each. Hooks, properties and rhai's functions are read from the reference.

use super::entries::{Entry, Group};
use crate::engine::content::theme::Theme;
use crate::engine::script::api;
use std::path::Path;
use std::sync::LazyLock;

const REFERENCE: &str = include_str!("../../../docs/script-reference.md");
const OF_SOLVER: [(&str, &str); 3] = [
    ("progress()", "A whole number that is higher nearer to a win."),
    ("hopeless()", "Whether the position can no longer be won."),
    ("timed()", "Whether it makes any difference, in this level, when a move is made."),
];

fn from_signature(signature: &str, help: &str, group: Group) -> Entry {
    let name = signature.split('(').next().unwrap_or(signature);
    Entry::new(group, name, signature, &without_links(help))
}

/// `[words](page)` as `words`.
fn without_links(help: &str) -> String {
    let Some((before, rest)) = help.split_once("](") else { return help.into() };
    let (plain, words) = before.rsplit_once('[').unwrap_or(("", before));
    [plain, words, &without_links(rest.split_once(')').map_or("", |(_, rest)| rest))].concat()
}

/// The cells of each row of the reference's table whose first column has this title.
fn table(title: &str) -> impl Iterator<Item = Vec<&'static str>> {
    let head = format!("| {title} |");
    let rows = REFERENCE.lines().skip_while(move |line| !line.starts_with(&head)).skip(2);
    rows.map_while(|line| Some(line.strip_prefix("| ")?.strip_suffix(" |")?.split(" | ").collect()))
}

/// What stands between backticks.
fn code_in(cell: &str) -> impl Iterator<Item = &str> {
    cell.split('`').skip(1).step_by(2)
}

fn hooks_under(title: &str) -> Vec<Entry> {
    let entries = |row: Vec<&'static str>| {
        let help = format!("A hook. Called {}.", row[row.len() - 1]);
        code_in(row[0]).filter(|code| code.ends_with(')')).map(move |call| from_signature(call, &help, Group::Hook))
    };
    table(title).flat_map(entries).collect()
}

static OF_KINDS: LazyLock<Vec<Entry>> = LazyLock::new(|| hooks_under("in a kind's script"));
static OF_GAME: LazyLock<Vec<Entry>> = LazyLock::new(|| hooks_under("in the game script"));

/// The hooks that a script of a theme can have; without one, all.
pub fn hooks(script: Option<(&Theme, &Path)>) -> impl Iterator<Item = Entry> + use<> {
    let is = |pick: fn(&Theme) -> Vec<&Path>| script.is_none_or(|(theme, path)| pick(theme).contains(&path));
    let is_game = is(|theme| theme.script.iter().map(|own| &*own.path).collect());
    let is_solver = is(|theme| theme.solver.script.iter().map(|own| &*own.path).collect());
    let is_module = script.is_some() && is(|theme| theme.modules.values().map(|own| &*own.path).collect());
    let is_kinds = is(|theme| theme.kinds.iter().filter_map(|kind| Some(&*kind.script.as_ref()?.path)).collect())
        || !(is_game || is_solver || is_module);
    let of_solver =
        OF_SOLVER.iter().filter(move |_| is_solver).map(|(call, help)| from_signature(call, help, Group::Hook));
    let listed = OF_KINDS.iter().filter(move |_| is_kinds).chain(OF_GAME.iter().filter(move |_| is_game));
    listed.cloned().chain(of_solver)
}

/// Rockery's functions, then the most useful of rhai's.
pub static FUNCTIONS: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let gated = api::functions().map(|function| from_signature(&function.signature(), function.help, Group::Function));
    let plain = api::PLAIN.iter().chain(&api::MATHS).map(|(call, help)| from_signature(call, help, Group::Function));
    let of_rhai = table("for").flat_map(|row| {
        let is_function = |code: &&str| code.split('(').next().is_some_and(crate::engine::content::text::is_identifier);
        let help = format!("One of rhai's functions for {}.", row[0]);
        code_in(row[1]).filter(is_function).map(move |call| from_signature(call, &help, Group::Function))
    });
    let print = from_signature("print(text)", "Writes a line to the Console.", Group::Function);
    gated.chain(plain).chain(of_rhai).chain([print]).collect()
});

/// Those of every object.
pub static PROPERTIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let entries = |row: Vec<&'static str>| {
        let names = code_in(row[0]).filter_map(|code| code.strip_prefix("object.")).filter(|name| *name != "NAME");
        let help = crate::engine::content::text::sentence(row[1]);
        names.map(move |name| Entry::new(Group::Property, name, &format!("object.{name}"), &help))
    };
    table("property").flat_map(entries).collect()
});

pub fn globals() -> [Entry; 4] {
    [
        ("this", "The object whose script runs. It follows the object as it moves."),
        ("me", "The object whose script runs. Unlike `this`, it also works in helpers and closures."),
        ("vars", "The run's vars, as the theme declares them."),
        ("settings", "The level's settings, which scripts can only read."),
    ]
    .map(|(name, help)| Entry::new(Group::Variable, name, name, help))
}
