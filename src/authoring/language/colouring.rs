//! What the stretches of a text are, for colours and for matching brackets.

use super::in_script::GLOBALS;
use super::places;
use super::tokens::{self, Class};
use std::ops::Range;
use toml_parser::parser::EventKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    Keyword,
    Text,
    Number,
    /// A function, or a key of TOML.
    Name,
    Comment,
}

/// In order. What lies between them is plain.
pub type Shades = Vec<(Range<usize>, Shade)>;

pub fn shades(text: &str, is_script: bool) -> Shades {
    if is_script { of_script(text) } else { of_toml(text) }
}

fn of_script(text: &str) -> Shades {
    let shaded = |token: tokens::Token| {
        let shade = match token.class {
            Class::Word if text[token.span.end..].starts_with('(') => Shade::Name,
            Class::Word if GLOBALS.contains(&&text[token.span.clone()]) => Shade::Keyword,
            Class::Keyword => Shade::Keyword,
            Class::Number => Shade::Number,
            Class::Text | Class::OtherText => Shade::Text,
            Class::Comment => Shade::Comment,
            _ => return None,
        };
        Some((token.span, shade))
    };
    tokens::read(text).into_iter().filter_map(shaded).collect()
}

fn of_toml(text: &str) -> Shades {
    let mut shades = Vec::new();
    let mut in_heading = false;
    for event in places::events(text) {
        in_heading = match event.kind() {
            EventKind::StdTableOpen | EventKind::ArrayTableOpen => true,
            EventKind::Newline => false,
            _ => in_heading,
        };
        let shade = match event.kind() {
            EventKind::SimpleKey if in_heading => Shade::Keyword,
            EventKind::SimpleKey if event.encoding().is_none() => Shade::Name,
            EventKind::SimpleKey | EventKind::Scalar if event.encoding().is_some() => Shade::Text,
            EventKind::Scalar => Shade::Number,
            EventKind::Comment => Shade::Comment,
            _ => continue,
        };
        shades.push((event.span().start()..event.span().end(), shade));
    }
    shades
}

/// The shade of the stretch that a byte lies in, with that stretch.
pub fn shade_at(shades: &Shades, byte: usize) -> Option<&(Range<usize>, Shade)> {
    shades.get(shades.partition_point(|(span, _)| span.end <= byte)).filter(|(span, _)| span.contains(&byte))
}

/// The bracket beside a caret, and the one that pairs with it if any does.
pub fn brackets_at(text: &str, shades: &Shades, caret: usize) -> Option<(usize, Option<usize>)> {
    const PAIRS: [[u8; 2]; 3] = [*b"()", *b"[]", *b"{}"];
    let code = |byte: usize| text.as_bytes().get(byte).copied().filter(|_| shade_at(shades, byte).is_none());
    let bracket =
        |byte: usize| Some((byte, PAIRS.into_iter().find(|pair| code(byte).is_some_and(|own| pair.contains(&own)))?));
    let (start, pair) = caret.checked_sub(1).and_then(bracket).or_else(|| bracket(caret))?;
    let mut depth = 0;
    let closes = |&byte: &usize| {
        if pair.contains(&text.as_bytes()[byte]) && code(byte).is_some() {
            depth += if text.as_bytes()[byte] == pair[0] { 1 } else { -1 };
        }
        depth == 0
    };
    Some((
        start,
        if code(start) == Some(pair[0]) { (start..text.len()).find(closes) } else { (0..=start).rfind(closes) },
    ))
}
