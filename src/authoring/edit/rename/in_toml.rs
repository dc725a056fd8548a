//! Where a theme, a scenario, a replay or a rule test names something.

use super::{Meaning, Renamed, Sort, Wanted, replaced};
use crate::engine::content::field::{self, Field, FieldType};
use crate::engine::content::node::{Data, Node};
use crate::engine::content::theme::Theme;
use crate::engine::problem::{Problems, Source};
use std::ops::Range;
use std::sync::Arc;

struct Finder<'a> {
    theme: &'a Theme,
    wanted: Wanted<'a>,
    found: Vec<Range<usize>>,
    doubtful: Vec<usize>,
}

fn entries(table: Option<&Node>) -> Vec<(&str, &Node)> {
    table.into_iter().flat_map(Node::pairs).collect()
}

fn items(list: Option<&Node>) -> &[Node] {
    list.map_or(&[], Node::one_or_many)
}

impl Finder<'_> {
    /// Text, or a list of it.
    fn text(&mut self, node: Option<&Node>, meaning: Meaning) {
        for node in items(node).iter().filter(|node| node.as_text() == Some(self.wanted.name)) {
            match meaning {
                Meaning::It => self.found.push(node.at.span.clone()),
                Meaning::Unknown => self.doubtful.push(node.at.line()),
                Meaning::Other => {}
            }
        }
    }

    fn naming(&mut self, sort: Sort, node: Option<&Node>) {
        self.text(node, self.wanted.as_sort(sort));
    }

    /// A table whose keys are of a sort.
    fn key(&mut self, sort: Sort, table: Option<&Node>) {
        let entry = table.filter(|_| sort == self.wanted.sort).and_then(|table| table.get(self.wanted.name));
        self.found.extend(entry.map(|node| node.key_at.span.clone()));
    }

    fn value(&mut self, field: &Field, node: &Node) {
        match (&field.holds, &node.data) {
            (FieldType::List(Some(item)), Data::List(items)) => {
                for node in items {
                    self.value(item, node);
                }
            }
            (FieldType::Record(parts), Data::Table(_)) => self.values(parts, Some(node)),
            _ => self.text(Some(node), self.wanted.in_field(field)),
        }
    }

    /// A table of values for these fields.
    fn values(&mut self, fields: &[Field], table: Option<&Node>) {
        for (name, node) in entries(table) {
            if let Some(index) = field::position(fields, name) {
                self.value(&fields[index], node);
            }
        }
    }

    fn declaration(&mut self, field: &Field, node: &Node) {
        let node = field::long_form(node);
        for value in node.get("default").into_iter().chain(node.get("placed")).chain(items(node.get("choices"))) {
            self.value(field, value);
        }
        match (&field.holds, node.get("item")) {
            (FieldType::List(Some(item)), Some(node)) => self.declaration(item, node),
            (FieldType::Record(parts), _) => self.declarations(parts, node.get("fields")),
            _ => {}
        }
    }

    fn declarations(&mut self, fields: &[Field], table: Option<&Node>) {
        for (name, node) in entries(table) {
            if let Some(index) = field::position(fields, name) {
                self.declaration(&fields[index], node);
            }
        }
    }

    fn theme_file(&mut self, file: &Node) {
        let theme = self.theme;
        self.key(Sort::Kind, file.get("kinds"));
        self.key(Sort::Sound, file.get("sounds"));
        self.key(Sort::Track, file.get("tracks"));
        self.naming(Sort::Track, file.get("music"));
        for (_, starter) in entries(file.get("starters")) {
            self.naming(Sort::Kind, starter.get("like"));
            self.naming(Sort::Kind, starter.get("add_tags"));
        }
        self.naming(Sort::Kind, file.get("follow"));
        self.naming(Sort::Kind, file.get("tags"));
        self.declarations(&theme.settings, file.get("settings"));
        self.declarations(&theme.vars, file.get("vars"));
        for (_, layer) in entries(file.get("layers")) {
            for key in ["default", "outside", "frame"] {
                self.naming(Sort::Kind, layer.get(key));
            }
        }
        for (name, node) in entries(file.get("kinds")) {
            // A kind's name is a tag too, which others may carry to pass for it.
            for key in ["like", "tags", "add_tags", "remove_tags"] {
                self.naming(Sort::Kind, node.get(key));
            }
            self.key(Sort::Sound, node.get("sounds"));
            let Some(kind) = theme.kind_named(name).map(|kind| &theme[kind]) else { continue };
            self.declarations(&kind.tuning, node.get("tuning"));
            self.declarations(&kind.state, node.get("state"));
            let picks_by_kind = |by: &String| {
                let (fields, name) =
                    by.strip_prefix("vars.").map_or((&kind.state, by.as_str()), |var| (&theme.vars, var));
                field::position(fields, name).is_some_and(|index| fields[index].holds == FieldType::Kind)
            };
            if kind.sprite.by.iter().any(picks_by_kind) {
                self.naming(Sort::Kind, node.get("sprite").and_then(|sprite| sprite.get("rows")));
            }
        }
    }

    /// A kind's name, or a table of `kind` and state.
    fn piece(&mut self, node: &Node) {
        let name = node.get("kind").unwrap_or(node);
        self.naming(Sort::Kind, Some(name));
        if let Some(kind) = name.as_text().and_then(|name| self.theme.kind_named(name)) {
            self.values(&self.theme[kind].state, Some(node));
        }
    }

    /// `SETTING=VALUE` or `KIND.TUNING=VALUE`.
    fn overriding(&mut self, node: &Node) {
        let Some((target, value)) = node.as_text().and_then(|text| text.split_once('=')) else { return };
        let (fields, name) = match target.trim().split_once('.') {
            Some((kind, tuning)) => {
                if (Sort::Kind, kind) == (self.wanted.sort, self.wanted.name) {
                    self.found.push(node.at.span.clone());
                }
                (self.theme.kind_named(kind).map_or(&[][..], |kind| &self.theme[kind].tuning), tuning)
            }
            None => (&self.theme.settings[..], target.trim()),
        };
        let holds_it =
            field::position(fields, name).is_some_and(|index| self.wanted.in_field(&fields[index]) == Meaning::It);
        if holds_it && value.trim().trim_matches(['"', '\'']) == self.wanted.name {
            let equals = node.at.source.text[node.at.span.clone()].find('=').unwrap_or(0);
            self.found.push(node.at.span.start + equals..node.at.span.end);
        }
    }

    /// A scenario, a replay, a file of tests, one of its tests, or a step of one: their keys never disagree.
    fn level(&mut self, table: &Node) {
        for piece in entries(table.get("legend")).into_iter().map(|(_, piece)| piece).chain(items(table.get("objects")))
        {
            self.piece(piece);
        }
        self.values(&self.theme.settings, table.get("settings"));
        self.values(&self.theme.vars, table.get("vars"));
        self.values(&self.theme.vars, table.get("carried"));
        self.key(Sort::Kind, table.get("count"));
        self.naming(Sort::Level, table.get("goes_to"));
        self.naming(Sort::Sound, table.get("sounds"));
        self.naming(Sort::Track, table.get("music"));
        for entry in items(table.get("set")) {
            self.overriding(entry);
        }
        for inner in items(table.get("test")).iter().chain(items(table.get("then"))) {
            self.level(inner);
        }
    }
}

/// The theme is the one that the file is, or is played under.
pub fn in_toml(text: &str, is_theme: bool, wanted: Wanted<'_>, new: &str) -> Renamed {
    let Wanted { theme, name: old, .. } = wanted;
    let mut renamed = Renamed { text: text.into(), doubtful: Vec::new() };
    // A key may be written many times, as in `[kinds.a]` and `[kinds.a.state]`, and each pass finds one of them.
    for _ in text.matches(old) {
        let source = Arc::new(Source { text: renamed.text.clone(), ..Source::default() });
        let Some(file) = Node::parse(&source, &Problems::default()) else { break };
        let mut finder = Finder { theme, wanted, found: Vec::new(), doubtful: Vec::new() };
        if is_theme {
            finder.theme_file(&file)
        } else {
            finder.level(&file)
        }
        renamed.doubtful.extend(finder.doubtful);
        if finder.found.is_empty() {
            break;
        }
        renamed.text = replaced(&renamed.text, finder.found, old, new);
    }
    renamed.doubtful.sort();
    renamed.doubtful.dedup();
    renamed
}
