//! The words that the cards around a game use for it.

use crate::engine::content::node::Node;
use crate::engine::content::text;
use crate::engine::problem::Problems;

#[derive(Clone, Debug, PartialEq)]
pub struct Words {
    /// Nouns, in the singular.
    pub level: String,
    pub turn: String,
    /// Headings.
    pub won: String,
    pub lost: String,
    pub completed: String,
    /// In place of `won` in a network game of turns, where one person's win is another's loss.
    pub decided: String,
    /// How to begin, if not as the game's controls suggest.
    pub start: Option<String>,
    /// The button that explains a loss; empty for none.
    pub why_lost: String,
}

impl Words {
    pub fn read(node: Option<&Node>, problems: &Problems) -> Self {
        let mut table = node.map(|node| node.reader(problems));
        let mut given = |key: &'static str| table.as_mut()?.text(key);
        let level = given("level").unwrap_or("level".into());
        let won = given("won");
        let words = Self {
            decided: won.clone().unwrap_or("The game is over".into()),
            turn: given("turn").unwrap_or("move".into()),
            won: won.unwrap_or_else(|| format!("{} won!", text::title(&level))),
            lost: given("lost").unwrap_or_else(|| format!("{} lost", text::title(&level))),
            completed: given("completed").unwrap_or("You have won the game!".into()),
            start: given("start"),
            why_lost: given("why_lost").unwrap_or("What went wrong?".into()),
            level,
        };
        if let Some(table) = table {
            table.finish();
        }
        words
    }
}
