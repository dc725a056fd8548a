//! The keys of each format with their descriptions, as the JSON Schemas have them.

use serde_json::Value;
use std::sync::LazyLock;

static SCHEMAS: LazyLock<Value> = LazyLock::new(|| {
    let read = |text: &str| serde_json::from_str::<Value>(text).unwrap_or_default();
    serde_json::json!({
        "theme": read(include_str!("../../../templates/schemas/theme.json")),
        "campaign": read(include_str!("../../../templates/schemas/campaign.json")),
        "pack": read(include_str!("../../../templates/schemas/pack.json")),
        "scenario": read(include_str!("../../../templates/schemas/scenario.json")),
        "test": read(include_str!("../../../templates/schemas/test.json")),
    })
});

/// Those of one table.
#[derive(Clone, Copy)]
pub struct Keys(&'static Value);

impl Keys {
    /// By the schema's name, and that of the definition in it; empty for its top.
    pub fn of(schema: &str, definition: &str) -> Self {
        let table = if definition.is_empty() { &SCHEMAS[schema] } else { &SCHEMAS[schema]["definitions"][definition] };
        Self(&table["properties"])
    }

    /// Each with its description.
    pub fn iter(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let keys = self.0.as_object().into_iter().flatten();
        keys.map(|(name, key)| (name.as_str(), key["description"].as_str().unwrap_or("")))
    }
}
