//! TOML as a tree that remembers where each part was written, and a reader that notices unknown keys.

use super::files::Files;
use super::value::Value;
use crate::engine::limits;
use crate::engine::problem::{At, Problems, Source, suggest};
use indexmap::IndexMap;
use std::path::Path;
use std::sync::Arc;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// A TOML value that knows where it was written.
#[derive(Clone, Debug)]
pub struct Node {
    pub at: At,
    /// Where the key that holds this node stands.
    pub key_at: At,
    pub data: Data,
}

/// What a `Node` holds.
#[derive(Clone, Debug)]
pub enum Data {
    Plain(Value),
    List(Vec<Node>),
    Table(IndexMap<String, Node>),
}

impl Node {
    pub fn load(files: &Files, path: &Path, problems: &Problems) -> Option<Self> {
        Self::parse(&files.source(path, problems)?, problems)
    }

    pub fn parse(source: &Arc<Source>, problems: &Problems) -> Option<Self> {
        match DeTable::parse(&source.text) {
            Ok(table) => {
                let data = convert_table(source, table.get_ref(), problems);
                Some(Self { at: At::start_of(source), key_at: At::start_of(source), data })
            }
            Err(error) => {
                let at = At { source: source.clone(), span: error.span().unwrap_or(0..0) };
                let near = source.text.get(at.span.clone()).unwrap_or_default();
                let follows_backslash = source
                    .text
                    .get(..at.span.start)
                    .is_some_and(|before| before.trim_end_matches(char::is_alphanumeric).ends_with('\\'));
                let hint = if follows_backslash {
                    "; in a path, write `/` or use 'single quotes'"
                } else if near.contains('\u{a0}') {
                    "; there is a no-break space here, so retype it as a plain one"
                } else if near.contains(['“', '”', '‘', '’']) {
                    "; these quotes are curly, so retype them as straight ones"
                } else {
                    ""
                };
                problems.error(&at, format!("this is not valid TOML: {}{hint}", error.message().trim()));
                None
            }
        }
    }

    /// A new node that stands at the same place.
    pub fn with(&self, data: Data) -> Self {
        Self { at: self.at.clone(), key_at: self.key_at.clone(), data }
    }

    /// The node if it is a table, and otherwise a table that holds it under `key`.
    pub fn as_table_of(&self, key: &str) -> Self {
        if self.is_table() { self.clone() } else { self.with(Data::Table([(key.into(), self.clone())].into())) }
    }

    pub fn is_table(&self) -> bool {
        matches!(self.data, Data::Table(_))
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        if let Data::Table(entries) = &self.data { entries.get(key) } else { None }
    }

    /// The node that some keys lead to. A number picks an item of a list.
    pub fn find(&self, keys: &[impl AsRef<str>]) -> Option<&Node> {
        keys.iter().map(AsRef::as_ref).try_fold(self, |node, key| match (&node.data, key.parse::<usize>()) {
            (Data::List(items), Ok(index)) => items.get(index),
            _ => node.get(key),
        })
    }

    /// A table's entries; none for anything else.
    pub fn pairs(&self) -> impl Iterator<Item = (&str, &Node)> {
        let table = if let Data::Table(entries) = &self.data { Some(entries) } else { None };
        table.into_iter().flatten().map(|(key, node)| (key.as_str(), node))
    }

    pub fn table_mut(&mut self) -> Option<&mut IndexMap<String, Node>> {
        if let Data::Table(entries) = &mut self.data { Some(entries) } else { None }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Data::Plain(value) = &self.data { value.as_text() } else { None }
    }

    /// A list's items, or the node itself: a list of one needs no brackets.
    pub fn one_or_many(&self) -> &[Node] {
        if let Data::List(items) = &self.data { items } else { std::slice::from_ref(self) }
    }

    pub fn value(&self) -> Value {
        match &self.data {
            Data::Plain(value) => value.clone(),
            Data::List(items) => Value::list(items.iter().map(Node::value)),
            Data::Table(entries) => Value::record(entries.iter().map(|(key, node)| (key, node.value()))),
        }
    }

    fn expect<T>(&self, found: Option<T>, wanted: &str, problems: &Problems) -> Option<T> {
        if found.is_none() {
            problems.error(&self.at, format!("this should be {wanted}, not {}", self.value().type_name()));
        }
        found
    }

    pub fn text(&self, problems: &Problems) -> Option<&str> {
        self.expect(self.as_text(), "text in quotes", problems)
    }

    pub fn number(&self, range: std::ops::RangeInclusive<f64>, problems: &Problems) -> Option<f64> {
        let number = self.expect(self.value().as_number(), "a number", problems)?;
        if !range.contains(&number) {
            problems.error(&self.at, format!("this should be from {} to {}", range.start(), range.end()));
            return None;
        }
        Some(number)
    }

    pub fn int(&self, range: std::ops::RangeInclusive<i64>, problems: &Problems) -> Option<i64> {
        let number = self.expect(self.value().as_int(), "a whole number", problems)?;
        self.number(*range.start() as f64..=*range.end() as f64, problems).map(|_| number)
    }

    /// A list of exactly `N` numbers.
    pub fn numbers<const N: usize>(&self, example: &str, problems: &Problems) -> Option<[f64; N]> {
        let numbers: Option<Vec<f64>> = self.value().items().iter().map(Value::as_number).collect();
        let found = numbers.and_then(|numbers| numbers.try_into().ok());
        if found.is_none() {
            problems.error(&self.at, format!("this should be {N} numbers, as in `{example}`"));
        }
        found
    }

    pub fn entries(&self, problems: &Problems) -> impl Iterator<Item = (&str, &Node)> + use<'_> {
        self.expect(self.is_table().then_some(()), "a table", problems);
        self.pairs()
    }

    pub fn reader<'a>(&'a self, problems: &'a Problems) -> Reader<'a> {
        self.expect(self.is_table().then_some(()), "a table", problems);
        Reader { node: self, problems, asked: Vec::new() }
    }
}

fn convert_table(source: &Arc<Source>, table: &DeTable<'_>, problems: &Problems) -> Data {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    let convert_entry = |(key, value): (&Spanned<toml::de::DeString<'_>>, _)| {
        let key_at = At { source: source.clone(), span: key.span() };
        (key.get_ref().to_string(), Node { key_at, ..convert(source, value, problems) })
    };
    Data::Table(entries.into_iter().map(convert_entry).collect())
}

fn convert(source: &Arc<Source>, value: &Spanned<DeValue<'_>>, problems: &Problems) -> Node {
    let at = At { source: source.clone(), span: value.span() };
    let number = |parsed: Option<Value>| {
        let parsed = parsed.ok_or_else(|| "this number is too large, or not finite".to_owned());
        Data::Plain(problems.at(&at, parsed).unwrap_or(Value::Int(0)))
    };
    let data = match value.get_ref() {
        DeValue::String(text) => Data::Plain(text.as_ref().into()),
        DeValue::Integer(int) => number(i64::from_str_radix(int.as_str(), int.radix()).ok().map(Value::Int)),
        DeValue::Float(float) => number(float.as_str().parse().ok().filter(|n: &f64| n.is_finite()).map(Value::Float)),
        DeValue::Boolean(on) => Data::Plain(Value::Bool(*on)),
        DeValue::Datetime(date) => Data::Plain(date.to_string().into()),
        DeValue::Array(items) => Data::List(items.iter().map(|item| convert(source, item, problems)).collect()),
        DeValue::Table(table) => convert_table(source, table, problems),
    };
    Node { key_at: at.clone(), at, data }
}

/// Reads a table key by key. `finish` reports the keys that nobody asked for.
pub struct Reader<'a> {
    pub node: &'a Node,
    pub problems: &'a Problems,
    asked: Vec<&'static str>,
}

impl<'a> Reader<'a> {
    pub fn get(&mut self, key: &'static str) -> Option<&'a Node> {
        self.asked.push(key);
        self.node.get(key)
    }

    pub fn require(&mut self, key: &'static str, example: &str) -> Option<&'a Node> {
        let found = self.get(key);
        if found.is_none() && self.node.is_table() {
            self.problems.error(&self.node.key_at, format!("`{key}` is missing; add `{key} = {example}`"));
        }
        found
    }

    /// Checks the file's `format`. False when the file is too new to be read.
    pub fn format(&mut self) -> bool {
        let Some(node) = self.require("format", "1") else { return true };
        let too_new = node.int(1..=i64::MAX, self.problems).filter(|&version| version > limits::FORMAT);
        too_new.inspect(|&version| self.problems.error(&node.at, newer_format(version))).is_none()
    }

    pub fn text(&mut self, key: &'static str) -> Option<String> {
        self.get(key)?.text(self.problems).map(str::to_owned)
    }

    pub fn texts(&mut self, key: &'static str) -> Vec<String> {
        self.list(key).iter().filter_map(|item| item.text(self.problems)).map(str::to_owned).collect()
    }

    pub fn flag(&mut self, key: &'static str) -> Option<bool> {
        let node = self.get(key)?;
        let on = if let Data::Plain(Value::Bool(on)) = node.data { Some(on) } else { None };
        node.expect(on, "`true` or `false`", self.problems)
    }

    pub fn int(&mut self, key: &'static str, range: std::ops::RangeInclusive<i64>) -> Option<i64> {
        self.get(key)?.int(range, self.problems)
    }

    pub fn number(&mut self, key: &'static str, range: std::ops::RangeInclusive<f64>) -> Option<f64> {
        self.get(key)?.number(range, self.problems)
    }

    pub fn list(&mut self, key: &'static str) -> &'a [Node] {
        self.get(key).map_or(&[], Node::one_or_many)
    }

    pub fn entries(&mut self, key: &'static str) -> Vec<(&'a str, &'a Node)> {
        self.get(key).map(|node| node.entries(self.problems).collect()).unwrap_or_default()
    }

    /// Reads text and turns it into something else, reporting a failure at the text.
    pub fn parsed<T>(&mut self, key: &'static str, parse: impl FnOnce(&str) -> Result<T, String>) -> Option<T> {
        let node = self.get(key)?;
        self.problems.at(&node.at, parse(node.text(self.problems)?))
    }

    /// The entries that nobody asked for.
    pub fn rest(&self) -> Vec<(&'a str, &'a Node)> {
        let Data::Table(entries) = &self.node.data else { return Vec::new() };
        entries.iter().map(|(key, node)| (key.as_str(), node)).filter(|(key, _)| !self.asked.contains(key)).collect()
    }

    pub fn finish(self) {
        for (key, node) in self.rest() {
            self.problems.error(&node.key_at, format!("unknown key `{key}`{}", suggest(key, &self.asked)));
        }
    }
}

pub fn newer_format(version: i64) -> String {
    format!("this file has format {version}, and this Rockery reads up to format {}; update Rockery", limits::FORMAT)
}
