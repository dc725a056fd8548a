//! The sections and keys of a caves file, whose values each have an encoding of their own.

use super::Foreign;
use crate::engine::problem::{At, Problems};
use encoding_rs::*;
use indexmap::IndexMap;
use std::cell::{Cell, OnceCell};

/// One `Key=value` line.
pub struct Entry {
    /// The key as it is written.
    pub key: String,
    pub value: String,
    /// The value's place.
    pub at: At,
    /// The whole line.
    pub line: At,
    /// Whether the reader has asked for it.
    pub used: Cell<bool>,
    /// Another spelling of the key, which the section has as well.
    gives_way_to: OnceCell<String>,
}

/// A `[Name]` line with the entries under it.
#[derive(Default)]
pub struct Section {
    pub name: String,
    pub at: At,
    /// In the file's order, repeats included.
    pub entries: Vec<Entry>,
    by_key: IndexMap<String, usize>,
}

/// The encoding that translators of a language used before UTF-8.
fn encoding_of(language: &str) -> &'static Encoding {
    match language.split(['_', '-', '.', '@']).next().unwrap_or("") {
        "zh" if language.contains("tw") || language.contains("hk") => BIG5,
        "zh" => GBK,
        "ko" => EUC_KR,
        "ja" => EUC_JP,
        "ru" => KOI8_R,
        "uk" => KOI8_U,
        "bg" | "be" | "mk" => WINDOWS_1251,
        "pl" | "cs" | "sk" | "hu" | "sl" | "hr" | "ro" => ISO_8859_2,
        "lt" | "lv" => ISO_8859_13,
        "el" => ISO_8859_7,
        "tr" => WINDOWS_1254,
        _ => WINDOWS_1252,
    }
}

fn decode(bytes: &[u8], language: &str) -> String {
    str::from_utf8(bytes)
        .map_or_else(|_| encoding_of(language).decode_without_bom_handling(bytes).0.into_owned(), str::to_owned)
}

fn unescape(text: &str) -> String {
    text.split("\\\\").map(|part| part.replace("\\n", "\n").replace("\\r", "\r")).collect::<Vec<_>>().join("\\")
}

/// The sections by their names in lower case. Repeated sections merge.
pub fn read(foreign: &Foreign<'_>, problems: &Problems) -> IndexMap<String, Section> {
    let mut sections = IndexMap::<String, Section>::new();
    let mut current = None;
    let end = if foreign.bytes.contains(&b'\n') { b'\n' } else { b'\r' };
    for (index, line) in foreign.bytes.split(|&byte| byte == end).enumerate() {
        let line: Vec<u8> = line.iter().copied().filter(|&byte| byte != b'\r').collect();
        let equals = line.iter().position(|&byte| byte == b'=');
        let head = decode(&line[..equals.unwrap_or(line.len())], "");
        let is_header = |name: &&str| name.contains(']') && (equals.is_none() || !name.starts_with(']'));
        if let Some(name) =
            head.trim_start().strip_prefix('[').filter(is_header).and_then(|rest| rest.split(']').next())
        {
            let entry = sections.entry(name.trim().to_lowercase());
            current = Some(entry.index());
            entry.or_insert_with(|| Section {
                name: name.trim().into(),
                at: foreign.line(index),
                ..Section::default()
            });
        } else if let Some((equals, section)) = equals.zip(current).filter(|_| !head.contains('#')) {
            let lower = head.trim().to_lowercase();
            let language = lower.split_once('[').map_or("", |(_, language)| language.trim_end_matches(']'));
            let mut at = foreign.line(index);
            at.span.start += at.source.text[at.span.clone()].find('=').map_or(0, |equals| equals + 1);
            let section = &mut sections[section];
            let value = unescape(&decode(&line[equals + 1..], language));
            section.entries.push(Entry {
                value,
                key: head,
                at,
                line: foreign.line(index),
                used: Cell::new(false),
                gives_way_to: OnceCell::new(),
            });
            section.by_key.insert(lower.trim_start_matches('_').into(), section.entries.len() - 1);
        } else if !head.trim().is_empty() && !head.contains('#') && !head.trim_start().starts_with(';') {
            let why = if equals.is_some() { "comes before any `[Section]`" } else { "is no `Key=value`" };
            problems.warn(&foreign.line(index), format!("this line {why}, so it is passed over"));
        }
    }
    sections
}

impl Section {
    pub fn empty(name: &str, at: At) -> Self {
        Self { name: name.into(), at, ..Self::default() }
    }
    fn using(&self, index: usize) -> &Entry {
        self.entries[index].used.set(true);
        &self.entries[index]
    }

    /// The last entry with this key, given in lower case.
    pub fn get(&self, key: &str) -> Option<&Entry> {
        self.by_key.get(key).map(|&index| self.using(index))
    }

    /// The first of these spellings of a key that the section has.
    pub fn get_any(&self, keys: &[&str]) -> Option<&Entry> {
        let mut given = keys.iter().filter_map(|key| self.by_key.get(*key));
        let first = self.using(*given.next()?);
        for &other in given {
            self.entries[other].gives_way_to.get_or_init(|| first.key.trim().to_owned());
        }
        Some(first)
    }

    /// `key###`, with any number of leading zeros.
    pub fn numbered(&self, key: &str, number: usize) -> Option<&Entry> {
        (1..=4)
            .filter_map(|width| self.by_key.get(&format!("{key}{number:0width$}")))
            .max()
            .map(|&index| self.using(index))
    }

    /// The entry for `de_AT`, else for `de`, else the plain one.
    pub fn translated(&self, key: &str, language: &str) -> Option<&Entry> {
        for (_, &index) in self.by_key.iter().filter(|(own, _)| own.split('[').next() == Some(key)) {
            self.using(index);
        }
        let language = language.to_lowercase();
        let tries = [language.as_str(), language.split('_').next().unwrap_or("")];
        tries.iter().find_map(|language| self.get(&format!("{key}[{language}]"))).or(self.get(key))
    }

    /// Warns of each entry that nobody asked for.
    pub fn warn_of_unused(&self, problems: &Problems) {
        for (index, entry) in self.entries.iter().enumerate().filter(|(_, entry)| !entry.used.get()) {
            let key = entry.key.trim();
            let lower = key.to_lowercase();
            let is_numbered = ["line", "cave"]
                .iter()
                .any(|start| lower.strip_prefix(start).is_some_and(|rest| rest.parse::<u32>().is_ok()));
            let why = match self.by_key.get(lower.trim_start_matches('_')) {
                Some(&last) if last != index => "is given again further down".into(),
                _ if let Some(other) = entry.gives_way_to.get() => format!("is also given as `{other}`"),
                _ if is_numbered => "lies beyond this section's `Height` or `Number`".into(),
                _ => "means nothing here".into(),
            };
            problems.warn(&entry.line, format!("`{key}` {why}, so it is passed over"));
        }
    }
}
