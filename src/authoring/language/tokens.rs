//! Cuts a script into tokens. Unlike rhai's own reader it takes any text, since half-typed scripts need help most.

use super::symbol::is_word;
use std::ops::Range;

pub const KEYWORDS: [&str; 21] = [
    "fn", "let", "const", "if", "else", "for", "in", "while", "loop", "do", "until", "return", "break", "continue",
    "switch", "try", "catch", "throw", "true", "false", "private",
];
/// Longer ones first.
const SIGNS: [&str; 19] =
    ["..=", "::", "==", "!=", "<=", ">=", "=>", "&&", "||", "..", "?.", "??", "+=", "-=", "*=", "/=", "%=", "|=", "&="];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Word,
    Keyword,
    Number,
    /// In quotes, with nothing worked out in it. The closing quote may be missing.
    Text,
    /// A letter in single quotes, raw text, or a part of text that has `${…}` in it.
    OtherText,
    Comment,
    Sign,
    Open,
    Close,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub class: Class,
    pub span: Range<usize>,
}

/// Up to and with the closing quote; without one, to the end of the line.
fn quoted_length(text: &str, quote: char) -> usize {
    let mut letters = text.char_indices().skip(1);
    while let Some((index, letter)) = letters.next() {
        match letter {
            '\\' => drop(letters.next()),
            '\n' => return index,
            _ if letter == quote => return index + 1,
            _ => {}
        }
    }
    text.len()
}

fn block_comment_length(text: &str) -> usize {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 && at < text.len() {
        match &text.as_bytes()[at..] {
            [b'/', b'*', ..] => (depth, at) = (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    at
}

fn word_length(text: &str) -> usize {
    text.find(|letter| !is_word(letter)).unwrap_or(text.len())
}

fn number_length(text: &str) -> usize {
    let whole = word_length(text);
    let fraction =
        text[whole..].strip_prefix('.').filter(|rest| rest.starts_with(|digit: char| digit.is_ascii_digit()));
    whole + fraction.map_or(0, |fraction| 1 + word_length(fraction))
}

fn raw_text_length(text: &str) -> Option<usize> {
    let hashes = &text[..text.bytes().take(8).take_while(|&byte| byte == b'#').count()];
    let inner = text[hashes.len()..].strip_prefix('"')?;
    Some(inner.find(&format!("\"{hashes}")).map_or(text.len(), |end| end + 2 * hashes.len() + 2))
}

/// Of text in backticks, from `skipped` bytes on: as far as the next `${`, or up to and with the closing backtick.
fn template_length(text: &str, skipped: usize) -> (usize, bool) {
    let ends = |&(index, letter): &(usize, char)| letter == '`' || text[index..].starts_with("${");
    match text.char_indices().skip(skipped).find(ends) {
        Some((index, '`')) => (index + 1, true),
        Some((index, _)) => (index, false),
        None => (text.len(), true),
    }
}

fn next_token(rest: &str, first: char) -> (Class, usize) {
    match first {
        '/' if rest.starts_with("//") => (Class::Comment, rest.find('\n').unwrap_or(rest.len())),
        '/' if rest.starts_with("/*") => (Class::Comment, block_comment_length(rest)),
        '"' => (Class::Text, quoted_length(rest, '"')),
        '\'' => (Class::OtherText, quoted_length(rest, '\'')),
        '`' => match template_length(rest, 1) {
            (length, true) => (Class::Text, length),
            (length, false) => (Class::OtherText, length),
        },
        '#' | '$' if rest[1..].starts_with('{') => (Class::Open, 2),
        '#' if let Some(length) = raw_text_length(rest) => (Class::OtherText, length),
        '(' | '[' | '{' => (Class::Open, 1),
        ')' | ']' | '}' => (Class::Close, 1),
        '0'..='9' => (Class::Number, number_length(rest)),
        _ if KEYWORDS.contains(&&rest[..word_length(rest)]) => (Class::Keyword, word_length(rest)),
        _ if is_word(first) => (Class::Word, word_length(rest)),
        _ => (Class::Sign, SIGNS.iter().find(|sign| rest.starts_with(**sign)).map_or(first.len_utf8(), |s| s.len())),
    }
}

pub fn read(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    // For each open brace, whether text in backticks goes on after it.
    let mut braces = Vec::new();
    let mut at = 0;
    while let Some((skipped, first)) = text[at..].char_indices().find(|(_, letter)| !letter.is_whitespace()) {
        let start = at + skipped;
        let (class, length) = next_token(&text[start..], first);
        at = start + length;
        tokens.push(Token { class, span: start..at });
        if class == Class::Open && text[..at].ends_with('{') {
            braces.push(first == '$');
        } else if first == '}' && braces.pop() == Some(true) {
            let end = at + template_length(&text[at..], 0).0;
            tokens.push(Token { class: Class::OtherText, span: at..end });
            at = end;
        }
    }
    tokens
}
