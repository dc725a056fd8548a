//! Help while typing: what could be written at the caret, what a word is, and the call that the caret is in.

use super::document::Document;
use super::entries::{Entry, Group, functions_of, variable_entry};
use super::in_script::{Receiver, STEPS, Script};
use super::manual;
use super::outline::Call;
use super::symbol::{Meaning, Owners, Sort, is_word};
use super::tokens::{Class, KEYWORDS};
use crate::engine::content::field::FieldType;
use crate::engine::content::files::Files;
use crate::engine::problem::Source;
use crate::engine::script::api::{self, Param};
use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

/// Put in at the caret, so that there is a word to judge even where none has been begun.
const STAND_IN: &str = "Q";

#[derive(Clone, Debug, PartialEq)]
pub struct Completion {
    pub entry: Entry,
    /// What to write: the name, in quotes if it needs them and has none yet.
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Completions {
    /// What any of them replaces.
    pub span: Range<usize>,
    /// The likeliest first, whatever has been typed.
    pub all: Vec<Completion>,
}

/// The function that a call goes to.
#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    pub entry: Entry,
    /// Where each parameter stands in the entry's title.
    pub parameters: Vec<Range<usize>>,
    /// The one that the caret is at.
    pub active: usize,
}

fn bare(entries: Vec<Entry>) -> Vec<Completion> {
    entries.into_iter().map(|entry| Completion { text: entry.name.clone(), entry }).collect()
}

fn quoted(entries: Vec<Entry>) -> Vec<Completion> {
    let text = |name: &str| if name.parse::<bool>().is_ok() { name.into() } else { format!("\"{name}\"") };
    entries.into_iter().map(|entry| Completion { text: text(&entry.name), entry }).collect()
}

impl Document {
    pub fn completions(&self, files: &Files, caret: usize) -> Completions {
        let (before, after) = self.text().split_at(caret);
        let source = Source { path: self.path().into(), text: [before, STAND_IN, after].concat() };
        let trial = Document::new(Arc::new(source), self.role, self.theme.clone());
        let mentions: Vec<_> = trial.mentions.iter().filter(|mention| mention.span.contains(&caret)).collect();
        let Some(first) = mentions.first() else { return Completions::default() };
        let has_quotes = before[..first.span.start].ends_with(['"', '\'', '`']);
        let is_a_path = matches!(first.meaning, Meaning::Name(Sort::File(_) | Sort::Level | Sort::Theme, _));
        let rest = after.trim_start_matches(|letter| is_word(letter) || (is_a_path && "/.-".contains(letter)));
        let entries = || mentions.iter().flat_map(|mention| trial.entries(files, &mention.meaning)).collect();
        let mut all = match trial.script() {
            Some(script) if !has_quotes && !script.outline.is_map_key(script.token_at(caret)) => {
                trial.words_at(files, &script, script.token_at(caret))
            }
            None if !has_quotes && trial.is_a_value(first.span.start) => quoted(entries()),
            _ => bare(entries()),
        };
        let typed = &trial.text()[first.span.clone()];
        let mut seen = HashSet::new();
        all.retain(|own| own.entry.name != typed && seen.insert(own.text.clone()));
        Completions { span: first.span.start..self.text().len() - rest.len(), all }
    }

    fn is_a_value(&self, start: usize) -> bool {
        let places = super::places::read(self.text());
        places.iter().any(|place| place.span.start == start && place.part == super::places::Part::Bare)
    }

    /// What a word of a script that is not in quotes could be.
    fn words_at(&self, files: &Files, script: &Script<'_>, index: usize) -> Vec<Completion> {
        let outline = &script.outline;
        let names = |sort: Sort, owners: Owners| self.entries(files, &Meaning::Name(sort, owners));
        if outline.variable(index).is_some_and(|variable| variable.name == index) {
            return Vec::new();
        }
        match outline.before(index) {
            "fn" => {
                let hooks = manual::hooks(script.theme.map(|theme| (theme, script.path)));
                let missing = hooks.filter(|hook| outline.functions_named(&hook.name).next().is_none());
                let has_brackets = outline.word(index + 1) == "(";
                let text = |hook: &Entry| if has_brackets { hook.name.clone() } else { hook.title.clone() };
                missing.map(|entry| Completion { text: text(&entry), entry }).collect()
            }
            "::" => {
                let owners = Owners::scripts(script.module(outline.before(index - 1)));
                bare([names(Sort::Function, owners.clone()), names(Sort::Constant, owners)].concat())
            }
            "." | "?." => bare(self.members(files, script, script.receiver(index.wrapping_sub(2), STEPS))),
            _ => {
                let visible = outline.variables.iter().rev().filter(|variable| variable.visible.contains(&index));
                let mut words: Vec<Entry> = visible.map(|variable| variable_entry(outline, variable)).collect();
                words.extend(manual::globals());
                words.extend(functions_of(outline));
                words.extend(names(Sort::Module, Owners::Any));
                words.extend(KEYWORDS.map(|word| Entry::new(Group::Keyword, word, word, "")));
                words.extend(manual::FUNCTIONS.iter().cloned());
                [quoted(self.entries(files, &script.of_value(index, index, STEPS))), bare(words)].concat()
            }
        }
    }

    /// What can follow a dot.
    fn members(&self, files: &Files, script: &Script<'_>, receiver: Receiver<'_>) -> Vec<Entry> {
        let names = |sort: Sort, owners: Owners| self.entries(files, &Meaning::Name(sort, owners));
        let takes_an_object = |entry: &&Entry| {
            let first = api::named(&entry.name).and_then(|function| function.parameters.first());
            first.is_some_and(|first| first.holds == Param::Place)
        };
        let of_rhai = manual::FUNCTIONS.iter().filter(|entry| api::named(&entry.name).is_none());
        let of_objects = manual::PROPERTIES.iter().chain(manual::FUNCTIONS.iter().filter(takes_an_object));
        let mut members = match &receiver {
            Receiver::Vars => return names(Sort::Var, Owners::Any),
            Receiver::Settings => return names(Sort::Setting, Owners::Any),
            Receiver::Table(table) => match table.map(|table| &table.holds) {
                Some(FieldType::Record(parts)) => {
                    parts.iter().map(|part| Entry::of_field(Sort::Field, "part", part)).collect()
                }
                _ => Vec::new(),
            },
            Receiver::Object(owners) => names(Sort::Field, owners.clone()),
            Receiver::Unknown => names(Sort::Field, Owners::Any),
        };
        if !matches!(receiver, Receiver::Table(_)) {
            members.extend(of_objects.cloned().chain(functions_of(&script.outline)));
        }
        members.extend(of_rhai.cloned());
        members
    }

    /// What the word at a place is, and where it stands.
    pub fn help_at(&self, files: &Files, byte: usize) -> Option<(Entry, Range<usize>)> {
        self.mentions_at(byte).find_map(|mention| {
            let word = self.word(mention);
            let symbol = self.likely_symbol(mention);
            let meaning = symbol.map_or(mention.meaning.clone(), |symbol| Meaning::Name(symbol.sort, symbol.owners));
            let mut entries = match (&meaning, self.script()) {
                (Meaning::Name(Sort::Variable, _), Some(script)) => {
                    vec![variable_entry(&script.outline, script.outline.variable(script.token_at(mention.span.start))?)]
                }
                _ => self.entries(files, &meaning),
            };
            if mention.declares && matches!(meaning, Meaning::Name(Sort::Function, _)) {
                entries.splice(..0, manual::hooks(self.theme.as_deref().map(|theme| (theme, self.path()))));
            }
            let entry =
                entries.into_iter().find(|entry| entry.name == word && (entry.title != word || !entry.help.is_empty()));
            Some((entry?, mention.span.clone()))
        })
    }

    pub fn signature_at(&self, files: &Files, caret: usize) -> Option<Signature> {
        let script = self.script()?;
        let outline = &script.outline;
        let last = outline.tokens.partition_point(|token| token.span.start < caret).checked_sub(1)?;
        let innermost = if outline.is(last, Class::Open) { Some(last) } else { outline.parent(last) };
        let around = std::iter::successors(innermost, |&open| outline.parent(open));
        let call: Call =
            around.take_while(|&open| outline.word(open) != "{").find_map(|open| outline.call_opened_by(open))?;
        let mention = self.mentions_at(outline.tokens[call.name].span.end).next()?;
        let place = outline.argument_at(&call, caret);
        let entries = self.entries(files, &mention.meaning).into_iter();
        let signatures = entries.filter(|entry| entry.name == outline.word(call.name) && entry.title.ends_with(')'));
        let signature = |entry: Entry| {
            let counts_receiver =
                call.is_method && (api::named(&entry.name).is_some() && entry.group == Group::Function);
            Signature { parameters: parameters_in(&entry.title), active: place + usize::from(counts_receiver), entry }
        };
        signatures.map(signature).min_by_key(|own| own.parameters.len() <= own.active)
    }
}

fn parameters_in(signature: &str) -> Vec<Range<usize>> {
    let mut start = signature.find('(').map_or(0, |open| open + 1);
    let list = signature[start..].trim_end_matches(')');
    let span = |parameter: &str| {
        start += parameter.len() + 2;
        start - parameter.len() - 2..start - 2
    };
    list.split(", ").filter(|parameter| !parameter.is_empty()).map(span).collect()
}

impl Script<'_> {
    /// The number of the token that has a byte in it, or else of the next.
    fn token_at(&self, byte: usize) -> usize {
        self.outline.tokens.partition_point(|token| token.span.end <= byte)
    }
}
