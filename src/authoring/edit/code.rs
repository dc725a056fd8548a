//! What keys do to code: closing brackets, indenting, and turning lines into comments. Places are counted in bytes.

use crate::authoring::language::colouring::{self, Shade};
use crate::authoring::language::is_word;
use std::ops::Range;

const STEP: usize = 4;
const PAIRS: [(char, char); 5] = [('(', ')'), ('[', ']'), ('{', '}'), ('"', '"'), ('`', '`')];

/// A text with its selection.
#[derive(Clone, Debug, Default)]
pub struct Buffer {
    pub text: String,
    /// The end of the selection that stays put.
    pub anchor: usize,
    pub caret: usize,
    /// It is rhai, and not TOML.
    pub is_script: bool,
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// The stretch of an old text that a new one replaces, and where that ends in the new.
pub fn difference(old: &str, new: &str) -> (Range<usize>, usize) {
    let same = |(a, b): (char, char)| (a == b).then(|| a.len_utf8());
    let start: usize = old.chars().zip(new.chars()).map_while(same).sum();
    let rest: usize = old[start..].chars().rev().zip(new[start..].chars().rev()).map_while(same).sum();
    (start..old.len() - rest, new.len() - rest)
}

/// What becomes of a line's number, from 1, when a text changes. `None` if the line has gone.
pub fn line_after(old: &str, new: &str, line: usize) -> Option<usize> {
    let (old, new): (Vec<&str>, Vec<&str>) = (old.split('\n').collect(), new.split('\n').collect());
    let above = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let below = old[above..].iter().rev().zip(new[above..].iter().rev()).take_while(|(a, b)| a == b).count();
    match line {
        _ if line <= above => Some(line),
        _ if line > old.len() - below => Some(line + new.len() - old.len()),
        _ => (line <= new.len() - below).then_some(line),
    }
}

/// Every place that has a text, in order and apart.
pub fn matches(text: &str, wanted: &str, minds_case: bool) -> Vec<Range<usize>> {
    let same = |a: char, b: char| a == b || (!minds_case && a.to_lowercase().eq(b.to_lowercase()));
    let mut found: Vec<Range<usize>> = Vec::new();
    for (start, _) in text.char_indices().filter(|_| !wanted.is_empty()) {
        let mut letters = text[start..].chars();
        if found.last().is_none_or(|last| last.end <= start)
            && wanted.chars().all(|b| letters.next().is_some_and(|a| same(a, b)))
        {
            found.push(start..text.len() - letters.as_str().len());
        }
    }
    found
}

impl Buffer {
    pub fn selection(&self) -> Range<usize> {
        self.anchor.min(self.caret)..self.anchor.max(self.caret)
    }

    pub fn select(&mut self, span: Range<usize>) {
        self.anchor = self.text.floor_char_boundary(span.start);
        self.caret = self.text.floor_char_boundary(span.end);
    }

    /// The caret goes to the end of what is new.
    pub fn replace(&mut self, span: Range<usize>, new: &str) {
        let end = span.start + new.len();
        self.text.replace_range(span, new);
        self.select(end..end);
    }

    fn line_start(&self, byte: usize) -> usize {
        self.text[..byte].rfind('\n').map_or(0, |end| end + 1)
    }

    /// The caret's line and column, from 1.
    pub fn place(&self) -> (usize, usize) {
        let before = &self.text[..self.caret];
        (before.matches('\n').count() + 1, before[self.line_start(self.caret)..].chars().count() + 1)
    }

    /// To the first letter of a line, from 1.
    pub fn go_to_line(&mut self, line: usize) {
        let start: usize = self.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let first = start + indent_of(&self.text[start..]).len();
        self.select(first..first);
    }

    /// To the line's first letter, or from there to its very start.
    pub fn home(&mut self, selects: bool) {
        let start = self.line_start(self.caret);
        let first = start + indent_of(&self.text[start..]).len();
        self.caret = if self.caret == first { start } else { first };
        if !selects {
            self.anchor = self.caret;
        }
    }

    /// The comment or the text in quotes that a letter typed now would be part of.
    fn words_around(&self) -> Option<Shade> {
        let trial = [&self.text[..self.caret], "_", &self.text[self.caret..]].concat();
        let shades = colouring::shades(&trial, self.is_script);
        let shade = colouring::shade_at(&shades, self.caret).map(|(_, shade)| *shade);
        shade.filter(|shade| matches!(shade, Shade::Comment | Shade::Text))
    }

    /// Whether every such bracket is closed already.
    fn is_balanced(&self, (open, close): (char, char)) -> bool {
        let shades = colouring::shades(&self.text, self.is_script);
        let count = |wanted: char| {
            self.text.match_indices(wanted).filter(|(at, _)| colouring::shade_at(&shades, *at).is_none()).count()
        };
        count(open) <= count(close)
    }

    pub fn type_letter(&mut self, letter: char) {
        let selection = self.selection();
        let pair = PAIRS.into_iter().find(|pair| pair.0 == letter || pair.1 == letter);
        match pair {
            Some((open, close)) if letter == open && !selection.is_empty() => {
                self.text.insert(selection.end, close);
                self.text.insert(selection.start, open);
                self.select(selection.start + 1..selection.end + 1);
            }
            Some(pair) if selection.is_empty() => self.type_bracket(letter, pair),
            _ => self.replace(selection, letter.encode_utf8(&mut [0; 4])),
        }
    }

    fn type_bracket(&mut self, letter: char, (open, close): (char, char)) {
        let (caret, start) = (self.caret, self.line_start(self.caret));
        let (before, after) = self.text.split_at(caret);
        let (around, is_quote) = (self.words_around(), open == close);
        let is_on_a_blank_line = indent_of(&before[start..]).len() == caret - start;
        // A closing bracket that was put in for its writer may lie a line further down by now.
        let skipped = if is_on_a_blank_line && !is_quote { after.len() - after.trim_start().len() } else { 0 };
        let is_there = letter == close && after[skipped..].starts_with(close) && !before.ends_with('\\');
        if is_there
            && if is_quote { around == Some(Shade::Text) } else { around.is_none() && self.is_balanced((open, close)) }
        {
            let own_line = self.line_start(caret + skipped);
            if own_line > start {
                self.text.replace_range(start..own_line, "");
            }
            let end = caret + skipped + 1 - (own_line - start);
            return self.select(end..end);
        }
        let has_room = after.chars().next().is_none_or(|next| next.is_whitespace() || ")]},;".contains(next));
        let follows_a_word = is_quote && before.ends_with(|last| is_word(last) || last == open);
        if letter == open && around.is_none() && has_room && !follows_a_word {
            self.replace(caret..caret, &String::from_iter([open, close]));
            return self.select(caret + 1..caret + 1);
        }
        self.replace(caret..caret, letter.encode_utf8(&mut [0; 4]));
        if is_on_a_blank_line && letter == close && !is_quote {
            let shades = colouring::shades(&self.text, self.is_script);
            if let Some((_, Some(partner))) = colouring::brackets_at(&self.text, &shades, self.caret) {
                let indent = indent_of(&self.text[self.line_start(partner)..]).to_owned();
                self.replace(start..self.caret, &format!("{indent}{letter}"));
            }
        }
    }

    /// The new line is indented as this one, and further after an open bracket. Its closing one gets a line of its own.
    pub fn new_line(&mut self) {
        let selection = self.selection();
        let line = &self.text[self.line_start(selection.start)..selection.start];
        let indent = indent_of(line).to_owned();
        let opened =
            PAIRS[..3].iter().find(|(open, _)| line.trim_end().ends_with(*open) && self.words_around().is_none());
        let after = self.text[selection.end..].trim_start_matches(' ');
        let is_closed = opened.is_some_and(|(_, close)| after.starts_with(*close));
        let blanks = if indent == line { line.len() } else { 0 };
        let span = selection.start - blanks..self.text.len() - after.len();
        self.replace(span, &format!("\n{indent}{}", " ".repeat(if opened.is_some() { STEP } else { 0 })));
        if is_closed {
            self.text.insert_str(self.caret, &format!("\n{indent}"));
        }
    }

    /// It takes an empty pair of brackets as one, and indentation a step at a time.
    pub fn backspace(&mut self) {
        let Range { start, end } = self.selection();
        let (line, after) = (&self.text[self.line_start(start)..start], &self.text[end..]);
        let span = match self.text[..start].chars().next_back() {
            Some(last) if start == end && PAIRS.iter().any(|pair| pair.0 == last && after.starts_with(pair.1)) => {
                start - 1..end + 1
            }
            Some(' ') if start == end && line.bytes().all(|byte| byte == b' ') => {
                start - 1 - (line.len() - 1) % STEP..end
            }
            Some(last) if start == end => start - last.len_utf8()..end,
            _ => start..end,
        };
        self.replace(span, "");
    }

    /// Where each line begins that the selection touches. One that it only reaches the start of is left out.
    fn selected_lines(&self) -> Vec<usize> {
        let Range { start, end } = self.selection();
        let breaks = self.text[start..end].match_indices('\n').map(|(at, _)| start + at + 1).filter(|&line| line < end);
        [self.line_start(start)].into_iter().chain(breaks).collect()
    }

    fn line_at(&self, start: usize) -> &str {
        self.text[start..].split('\n').next().unwrap_or("")
    }

    /// Changes a stretch, and keeps the selection on the same letters.
    fn splice(&mut self, span: Range<usize>, new: &str) {
        let is_a_caret = self.anchor == self.caret;
        for end in [&mut self.anchor, &mut self.caret] {
            if *end > span.start || (is_a_caret && *end == span.start) {
                *end = (*end).max(span.end) - span.len() + new.len();
            }
        }
        self.text.replace_range(span, new);
    }

    /// Without a selection, spaces to the next step.
    pub fn tab(&mut self) {
        if self.anchor != self.caret {
            return self.indent();
        }
        self.replace(self.selection(), &" ".repeat(STEP - (self.place().1 - 1) % STEP));
    }

    pub fn indent(&mut self) {
        for start in self.selected_lines().into_iter().rev() {
            if !self.line_at(start).is_empty() || self.anchor == self.caret {
                self.splice(start..start, &" ".repeat(STEP));
            }
        }
    }

    pub fn outdent(&mut self) {
        for start in self.selected_lines().into_iter().rev() {
            let line = self.line_at(start);
            let spaces = line.bytes().take(STEP).take_while(|&byte| byte == b' ').count();
            self.splice(start..start + if line.starts_with('\t') { 1 } else { spaces }, "");
        }
    }

    /// The selected lines, without the last one's end.
    fn whole_lines(&self) -> Range<usize> {
        let starts = self.selected_lines();
        let last = starts[starts.len() - 1];
        starts[0]..last + self.line_at(last).len()
    }

    /// Swaps the selected lines with the one below or above them.
    pub fn move_lines(&mut self, down: bool) {
        let Range { start, end } = self.whole_lines();
        let (anchor, caret) = (self.anchor, self.caret);
        if down && end < self.text.len() {
            let other = self.line_at(end + 1).to_owned();
            self.text.replace_range(end..end + 1 + other.len(), "");
            self.text.insert_str(start, &format!("{other}\n"));
            self.select(anchor + other.len() + 1..caret + other.len() + 1);
        } else if !down && start > 0 {
            let above = self.line_start(start - 1);
            let other = self.line_at(above).to_owned();
            self.text.insert_str(end, &format!("\n{other}"));
            self.text.replace_range(above..start, "");
            self.select(anchor - other.len() - 1..caret - other.len() - 1);
        }
    }

    /// The selection goes to the copy, below.
    pub fn duplicate_lines(&mut self) {
        let lines = self.whole_lines();
        let copy = format!("{}\n", &self.text[lines.clone()]);
        self.text.insert_str(lines.start, &copy);
        self.select(self.anchor + copy.len()..self.caret + copy.len());
    }

    pub fn delete_lines(&mut self) {
        let Range { start, end } = self.whole_lines();
        self.replace(if end < self.text.len() { start..end + 1 } else { start.saturating_sub(1)..end }, "");
    }

    /// Makes the selected lines comments, or code again if all of them are.
    pub fn toggle_comment(&mut self) {
        let mark = if self.is_script { "//" } else { "#" };
        let mut lines = self.selected_lines();
        if lines.len() > 1 {
            lines.retain(|&start| !self.line_at(start).trim().is_empty());
        }
        let are_comments = lines.iter().all(|&start| self.line_at(start).trim_start().starts_with(mark));
        let column = lines.iter().map(|&start| indent_of(self.line_at(start)).len()).min().unwrap_or(0);
        for start in lines.into_iter().rev() {
            let first = start + indent_of(self.line_at(start)).len();
            if are_comments {
                let has_space = self.text[first + mark.len()..].starts_with(' ');
                self.splice(first..first + mark.len() + usize::from(has_space), "");
            } else {
                self.splice(start + column..start + column, &format!("{mark} "));
            }
        }
    }
}
