//! What the keys and texts of a theme, a campaign or `pack.toml` stand for, by the tables that describe their forms.

use super::places::{self, Part, Place};
use super::symbol::{Meaning, Mention, Owners, Sort, actions_in, named, part_of};
use crate::authoring::forms::{Among, Holds, Table};
use crate::engine::content::field::{Field, FieldType};
use crate::engine::content::files::without_extension;
use crate::engine::content::theme::Theme;
use std::collections::HashSet;
use std::ops::Range;

/// Gathers the mentions of one TOML file.
pub struct Toml<'a> {
    pub text: &'a str,
    pub theme: Option<&'a Theme>,
    pub found: Vec<Mention>,
}

impl Place {
    pub fn steps(&self) -> Vec<&str> {
        self.keys.iter().map(String::as_str).collect()
    }
}

/// What some keys lead to. A list counts as its items do.
fn holds_at(table: &'static Table, keys: &[&str]) -> Option<Holds> {
    let unlisted = |holds| if let Holds::List(table, _) = holds { Holds::Table(table) } else { holds };
    keys.iter().try_fold(Holds::Table(table), |holds, key| holds.inner(key).map(unlisted))
}

/// The declaration that some keys within one lead to, and the keys that are left.
fn innermost<'a, 'b>(field: &'a Field, keys: &'b [&'b str]) -> (&'a Field, &'b [&'b str]) {
    match (&field.holds, keys) {
        (FieldType::List(Some(item)), ["item", rest @ ..]) => innermost(item, rest),
        (FieldType::Record(parts), ["fields", name, rest @ ..]) if let Some(part) = named(parts, name) => {
            innermost(part, rest)
        }
        _ => (field, keys),
    }
}

impl<'a> Toml<'a> {
    pub fn add(&mut self, span: Range<usize>, meaning: Meaning) {
        self.found.push(Mention { span, meaning, declares: false });
    }

    pub fn add_actions(&mut self, span: &Range<usize>) {
        for word in actions_in(&self.text[span.clone()]) {
            self.add(span.start + word.start..span.start + word.end, Meaning::of(Sort::Action));
        }
    }

    /// For a file that has a form.
    pub fn read_form(&mut self, table: &'static Table) {
        let mut declared = HashSet::new();
        for place in places::read(self.text) {
            if place.part != Part::Key {
                self.value(table, &place);
                continue;
            }
            let meaning = self.of_key(table, &place.steps());
            let names_an_entry = matches!(meaning, Meaning::Name(..)) && place.keys.len() <= 4;
            let declares = names_an_entry && declared.insert(place.keys);
            self.found.push(Mention { span: place.span, meaning, declares });
        }
    }

    /// The kind, and those that have its fields by being `like` it.
    fn with_heirs(&self, kind: &str) -> Owners {
        let Some(theme) = self.theme else { return Owners::one(kind) };
        let model = |own: &&'a str| theme.node.find(&["kinds", own, "like"])?.as_text();
        let is_heir = |own: &&'a str| std::iter::successors(Some(*own), model).take(64).any(|model| model == kind);
        let names = theme.kinds.iter().map(|own| own.name.as_str());
        Owners::Only(names.filter(is_heir).map(String::from).chain([kind.into()]).collect())
    }

    fn of_key(&self, table: &'static Table, keys: &[&str]) -> Meaning {
        let around = &keys[..keys.len() - 1];
        match (around, holds_at(table, around)) {
            (["kinds", kind, "state" | "tuning"], _) => Meaning::Name(Sort::Field, self.with_heirs(kind)),
            (["kinds", _, "sounds"], _) => Meaning::of(Sort::Sound),
            (["kinds", kind, _, "rows"], _) => self.of_pose(kind, keys[keys.len() - 1]),
            ([name], Some(Holds::Named(_))) if let Some(sort) = Sort::of_table(name) => Meaning::of(sort),
            ([declaration @ .., "labels"], Some(Holds::Named(_))) => {
                self.declared(declaration).unwrap_or(Meaning::Words)
            }
            (_, Some(holds)) if let Some(table) = holds.table() => Meaning::Key(table.described_keys()),
            _ => Meaning::TableKey,
        }
    }

    /// A pose is named by a value of the fields that pick it, or like one of them that is true.
    fn of_pose(&self, kind: &str, pose: &str) -> Meaning {
        let Some((theme, kind)) = self.theme.and_then(|theme| Some((theme, &theme[theme.kind_named(kind)?]))) else {
            return Meaning::Words;
        };
        match kind.sprite.by.iter().find(|by| by.strip_prefix("vars.").unwrap_or(by) == pose) {
            Some(by) if by == pose => return Meaning::Name(Sort::Field, self.with_heirs(&kind.name)),
            Some(_) => return Meaning::of(Sort::Var),
            None => {}
        }
        let field =
            |by: &String| by.strip_prefix("vars.").map_or(named(&kind.state, by), |var| named(&theme.vars, var));
        Meaning::agreed(kind.sprite.by.iter().filter_map(field).map(Meaning::held_by))
    }

    /// Of a value that a declaration gives, if the keys lead to one.
    fn declared(&self, keys: &[&str]) -> Option<Meaning> {
        let theme = self.theme?;
        let (field, rest) = match keys {
            ["vars", name, rest @ ..] => (named(&theme.vars, name)?, rest),
            ["settings", name, rest @ ..] => (named(&theme.settings, name)?, rest),
            ["kinds", kind, "state" | "tuning", name, rest @ ..] => {
                (Owners::one(kind).fields(theme).find(|field| field.name == *name)?, rest)
            }
            _ => return None,
        };
        let (field, inner) = match innermost(field, rest) {
            (field, inner @ [] | ["default" | "placed" | "choices", inner @ ..]) => (field, inner),
            _ => return None,
        };
        Some(part_of(field, inner).map_or(Meaning::UNSURE, Meaning::held_by))
    }

    fn value(&mut self, table: &'static Table, place: &Place) {
        let keys = place.steps();
        let (span, written) = (place.span.clone(), &self.text[place.span.clone()]);
        let holds = holds_at(table, &keys);
        let holds = holds.and_then(|holds| holds.table().map_or(Some(holds), |table| holds.inner(table.short?)));
        let own_field = match keys[..] {
            ["kinds", kind, ..] if keys.last() != Some(&"link") => Meaning::Name(Sort::Field, self.with_heirs(kind)),
            _ => Meaning::of(Sort::Field),
        };
        let meaning = match (&keys[..], holds) {
            _ if let Some(meaning) = self.declared(&keys) => meaning,
            (["solver", "moves"], _) => return self.add_actions(&span),
            (["kinds", kind, _, "rows"], _) => self.of_pose(kind, written),
            ([.., key @ ("tags" | "add_tags" | "remove_tags")], _) => {
                let is_kind = self.theme.is_some_and(|theme| theme.kind_named(written).is_some());
                let declares = *key != "remove_tags" && !is_kind;
                return self.found.push(Mention { span, meaning: Meaning::of(Sort::Tag), declares });
            }
            (_, Some(Holds::File(sort))) => Meaning::of(Sort::File(sort)),
            (_, Some(Holds::One(_) | Holds::Many(_) | Holds::ColourOrField)) if written.starts_with("vars.") => {
                return self.add(span.start + "vars.".len()..span.end, Meaning::of(Sort::Var));
            }
            (_, Some(Holds::One(_) | Holds::Many(_) | Holds::ColourOrField)) if written.starts_with("settings.") => {
                return self.add(span.start + "settings.".len()..span.end, Meaning::of(Sort::Setting));
            }
            (_, Some(Holds::ColourOrField)) if !written.starts_with('#') => own_field,
            (_, Some(Holds::One(among) | Holds::Many(among))) => match among {
                Among::Fixed(words) => Meaning::OneOf(words),
                Among::Kinds | Among::CellKinds => Meaning::of(Sort::Kind),
                Among::Tags => Meaning::of(Sort::Tag),
                Among::Layers => Meaning::of(Sort::Layer),
                Among::Vars => Meaning::of(Sort::Var),
                Among::Settings => Meaning::of(Sort::Setting),
                Among::Tracks => Meaning::of(Sort::Track),
                Among::Fonts => Meaning::of(Sort::Font),
                Among::Themes => return self.add_file_name(span, Sort::Theme),
                Among::Levels | Among::Next => return self.add_file_name(span, Sort::Level),
                Among::Starts => Meaning::Words,
                Among::Wraps => Meaning::OneOf(&["none", "around", "ring"]),
                Among::State | Among::StateOrVars | Among::Mirror => own_field,
            },
            (_, Some(Holds::Flag)) => Meaning::OneOf(&["true", "false"]),
            _ => Meaning::Words,
        };
        self.add_value(place, meaning);
    }

    /// Numbers and flags name nothing.
    pub fn add_value(&mut self, place: &Place, meaning: Meaning) {
        let written = &self.text[place.span.clone()];
        if place.part == Part::Text || (written.starts_with(char::is_alphabetic) && written.parse::<bool>().is_err()) {
            self.add(place.span.clone(), meaning);
        }
    }

    /// A level or a theme may be named with its file's ending.
    pub fn add_file_name(&mut self, span: Range<usize>, sort: Sort) {
        let written = &self.text[span.clone()];
        self.add(
            span.start..span.start + without_extension(written, "toml").unwrap_or(written).len(),
            Meaning::of(sort),
        );
    }
}
