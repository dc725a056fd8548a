//! The keys and texts of a TOML file, each with the keys that lead to it. It takes any text, as `tokens` does.

use std::ops::Range;
use toml_parser::decoder::Encoding;
use toml_parser::parser::{Event, EventKind, RecursionGuard, parse_document};

const DEEPEST: u32 = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Key,
    Text,
    /// A value without quotes: a number, a flag, or a word that is being typed.
    Bare,
}

pub struct Place {
    pub part: Part,
    /// Without any quotes.
    pub span: Range<usize>,
    /// From the top of the file, with no numbers for the items of lists. A key's own name comes last.
    pub keys: Vec<String>,
    /// Tells the tables in a list apart.
    pub item: usize,
}

pub fn events(text: &str) -> Vec<Event> {
    let tokens = toml_parser::Source::new(text).lex().into_vec();
    let mut events = Vec::new();
    parse_document(&tokens, &mut RecursionGuard::new(&mut events, DEEPEST), &mut ());
    events
}

fn without_quotes(event: &Event, text: &str) -> Range<usize> {
    let span = event.span().start()..event.span().end();
    let quotes = match event.encoding() {
        Some(Encoding::BasicString) => "\"",
        Some(Encoding::LiteralString) => "'",
        Some(Encoding::MlBasicString) => "\"\"\"",
        Some(Encoding::MlLiteralString) => "\'\'\'",
        None => "",
    };
    let start = (span.start + quotes.len()).min(span.end);
    start..span.end - if text[start..span.end].ends_with(quotes) { quotes.len() } else { 0 }
}

/// A table or a list that is open.
#[derive(Clone, Default)]
struct Level {
    keys: Vec<String>,
    item: usize,
    is_list: bool,
}

pub fn read(text: &str) -> Vec<Place> {
    let mut places = Vec::new();
    let mut outer: Vec<Level> = Vec::new();
    let mut level = Level::default();
    // The latest `[[heading]]` of each name.
    let mut headed_items: Vec<Level> = Vec::new();
    let mut keys = Vec::new();
    for (number, event) in (1..).zip(events(text)) {
        let span = without_quotes(&event, text);
        match event.kind() {
            EventKind::StdTableOpen | EventKind::ArrayTableOpen => {
                outer.clear();
                keys.clear();
            }
            EventKind::StdTableClose => {
                let around = headed_items.iter().rfind(|item| keys.starts_with(&item.keys));
                level = Level { keys: keys.clone(), item: around.map_or(0, |around| around.item), is_list: false };
            }
            EventKind::ArrayTableClose => {
                level = Level { keys: keys.clone(), item: number, is_list: false };
                headed_items.retain(|item| !item.keys.starts_with(&keys));
                headed_items.push(level.clone());
            }
            EventKind::InlineTableOpen | EventKind::ArrayOpen => {
                let item = if level.is_list { number } else { level.item };
                let inner = Level { keys: keys.clone(), item, is_list: event.kind() == EventKind::ArrayOpen };
                outer.push(std::mem::replace(&mut level, inner));
            }
            EventKind::InlineTableClose | EventKind::ArrayClose => level = outer.pop().unwrap_or(level),
            EventKind::ValueSep | EventKind::Newline => keys.clone_from(&level.keys),
            EventKind::SimpleKey if keys.len() < DEEPEST as usize => {
                keys.push(text[span.clone()].to_owned());
                places.push(Place { part: Part::Key, span, keys: keys.clone(), item: level.item });
            }
            EventKind::Scalar => {
                let part = if event.encoding().is_some() { Part::Text } else { Part::Bare };
                places.push(Place { part, span, keys: keys.clone(), item: level.item });
            }
            _ => {}
        }
    }
    places
}

/// The text under a key at the top of a file.
pub fn text_at<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let place = read(text).into_iter().find(|place| place.part == Part::Text && place.keys == [key])?;
    Some(&text[place.span])
}
