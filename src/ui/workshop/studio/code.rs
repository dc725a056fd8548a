//! Colours for rhai and TOML, and the names that the script editor completes and explains.

use crate::engine::content::theme::Theme;
use crate::engine::script::api;
use crate::ui::common::look;
use egui::TextFormat;
use egui::text::LayoutJob;
use egui::{Color32, FontId, Stroke, Ui};

pub const FONT: FontId = FontId::monospace(13.0);
const KEYWORDS: [&str; 19] = [
    "fn", "let", "const", "if", "else", "for", "in", "while", "loop", "return", "break", "continue", "switch", "this",
    "me", "vars", "settings", "true", "false",
];

pub fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// `faulty` lines, counted from 1, are underlined, and whatever equals `found` is marked.
pub fn highlight(ui: &Ui, text: &str, is_toml: bool, faulty: &[usize], found: &str) -> LayoutJob {
    let shades: [u32; 4] = if ui.visuals().dark_mode {
        [0xd79af0, 0x9fd98a, 0xf0b24a, 0x7cc0f5]
    } else {
        [0x8a2fb0, 0x2d7a1f, 0xa35c00, 0x1565b0]
    };
    let [keyword, quoted, number, function] = shades.map(|rgb| look::colour((rgb << 8 | 0xff).to_be_bytes()));
    let mut job = LayoutJob::default();
    for (index, line) in text.split_inclusive('\n').enumerate() {
        let underline = if faulty.contains(&(index + 1)) { Stroke::new(1.5, look::BAD) } else { Stroke::NONE };
        let mut rest = line;
        while let Some(first) = rest.chars().next() {
            let word = rest.find(|letter| !is_word(letter)).unwrap_or(rest.len());
            let (length, color) = match first {
                _ if rest.starts_with(if is_toml { "# " } else { "//" }) => {
                    (rest.len(), ui.visuals().weak_text_color())
                }
                '[' if is_toml && rest.len() == line.len() => (rest.len(), keyword),
                '"' | '`' => (rest[1..].find(first).map_or(rest.len(), |end| end + 2), quoted),
                '0'..='9' => (word, number),
                _ if word == 0 => (first.len_utf8(), ui.visuals().text_color()),
                _ if KEYWORDS.contains(&&rest[..word]) => (word, keyword),
                _ if rest[word..].starts_with(if is_toml { " =" } else { "(" }) => (word, function),
                _ => (word, ui.visuals().text_color()),
            };
            let marked = !found.is_empty() && rest[..length].to_lowercase().contains(found);
            let background = if marked { ui.visuals().selection.bg_fill } else { Color32::TRANSPARENT };
            job.append(
                &rest[..length],
                0.0,
                TextFormat { font_id: FONT, color, underline, background, ..Default::default() },
            );
            rest = &rest[length..];
        }
    }
    job
}

/// Every name that a script can use, with a line on what it is.
pub fn names(theme: &Theme) -> Vec<(String, String)> {
    let plain = api::PLAIN.map(|(signature, help)| (signature.to_owned(), help));
    let functions = api::functions().map(|function| (function.signature(), function.help)).chain(plain);
    let mut names: Vec<(String, String)> = functions
        .map(|(signature, help)| (signature.split('(').next().unwrap_or("").into(), format!("{signature}: {help}")))
        .collect();
    names.extend(theme.kinds.iter().map(|kind| (kind.name.to_string(), format!("A kind. {}", kind.help))));
    let of_kinds = theme.kinds.iter().flat_map(|kind| [("State", &kind.state), ("Tuning", &kind.tuning)]);
    for (what, fields) in [("A var", &theme.vars), ("A setting", &theme.settings)].into_iter().chain(of_kinds) {
        names.extend(
            fields
                .iter()
                .map(|field| (field.name.to_string(), format!("{what}: {}. {}", field.type_name(), field.help))),
        );
    }
    let plain: [(&str, Vec<&String>); 5] = [
        ("A tag.", theme.tags.keys().collect()),
        ("A sound.", theme.sounds.keys().collect()),
        ("A sprite.", theme.sprites.keys().collect()),
        ("A module.", theme.modules.keys().collect()),
        ("An action.", theme.actions.keys().collect()),
    ];
    names.extend(
        plain.into_iter().flat_map(|(what, all)| all.into_iter().map(move |name| (name.clone(), what.to_owned()))),
    );
    let mut seen = std::collections::HashSet::new();
    names.retain(|(name, _)| seen.insert(name.clone()));
    names
}
