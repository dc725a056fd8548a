//! `[starters]`: what a new kind of this game can begin as.

use super::{KindId, Theme};
use crate::engine::content::node::Node;
use crate::engine::content::text;
use crate::engine::problem::Problems;

/// A starting point that the editor offers for a new kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Starter {
    pub label: String,
    pub help: String,
    pub like: KindId,
    pub add_tags: Vec<String>,
}

impl Starter {
    pub fn read(name: &str, node: &Node, theme: &Theme, problems: &Problems) -> Option<Self> {
        let mut table = node.reader(problems);
        let label = table.text("name").unwrap_or_else(|| text::title(name));
        let help = table.text("help").unwrap_or_default();
        let like = table.require("like", "\"KIND\"").and_then(|_| table.parsed("like", |name| theme.find_kind(name)));
        let add_tags = table.texts("add_tags");
        table.finish();
        Some(Self { label, help, like: like?, add_tags })
    }
}
