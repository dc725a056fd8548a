//! The script reference's tables, made from the declarations.

use super::SECTIONS;
use super::cells::PLAIN;

/// The Markdown that `docs/script-reference.md` ends with.
pub fn reference() -> String {
    let table = |title: &str, rows: Vec<(&str, &str)>| {
        let rows: String = rows.iter().map(|(signature, help)| format!("| `{signature}` | {help} |\n")).collect();
        format!("\n## {title}\n\n| function | what it does |\n|---|---|\n{rows}")
    };
    let gated = SECTIONS.iter().map(|(title, all)| table(title, all.iter().map(|f| (f.signature, f.help)).collect()));
    gated.chain([table("Directions", PLAIN.to_vec())]).collect()
}
