//! The sections and keys of a caves file, whose values each have an encoding of their own.

use super::Foreign;
use crate::problem::At;
use encoding_rs::*;
use indexmap::IndexMap;

pub struct Entry {
    /// The key as it is written.
    pub key: String,
    pub value: String,
    /// The value's place.
    pub at: At,
}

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
pub fn read(foreign: &Foreign<'_>) -> IndexMap<String, Section> {
    let (mut sections, mut current) = (IndexMap::<String, Section>::new(), None);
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
            section.entries.push(Entry { value: unescape(&decode(&line[equals + 1..], language)), key: head, at });
            section.by_key.insert(lower.trim_start_matches('_').into(), section.entries.len() - 1);
        }
    }
    sections
}

impl Section {
    /// The last entry with this key, given in lower case.
    pub fn get(&self, key: &str) -> Option<&Entry> {
        self.by_key.get(key).map(|&index| &self.entries[index])
    }

    /// `key###`, with any number of leading zeros.
    pub fn numbered(&self, key: &str, number: usize) -> Option<&Entry> {
        (1..=4)
            .filter_map(|width| self.by_key.get(&format!("{key}{number:0width$}")))
            .max()
            .map(|&index| &self.entries[index])
    }

    /// The entry for `de_AT`, else for `de`, else the plain one.
    pub fn translated(&self, key: &str, language: &str) -> Option<&Entry> {
        let language = language.to_lowercase();
        let tries = [language.as_str(), language.split('_').next().unwrap_or("")];
        tries.iter().find_map(|language| self.get(&format!("{key}[{language}]"))).or(self.get(key))
    }
}
