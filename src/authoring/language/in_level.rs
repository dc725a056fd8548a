//! What the keys and texts of a scenario, a replay or a file of rule tests stand for. Their keys never disagree.

use super::in_toml::Toml;
use super::places::{self, Part, Place};
use super::symbol::{Meaning, Owners, Sort, named, part_of};
use crate::authoring::forms::Keys;
use crate::engine::content::field::Field;
use crate::engine::content::theme::RESERVED_FIELDS;
use std::collections::HashMap;
use std::ops::Range;

fn value_of(field: Option<&Field>, inner: &[&str]) -> Meaning {
    field.and_then(|field| part_of(field, inner)).map_or(Meaning::UNSURE, Meaning::held_by)
}

impl<'a> Toml<'a> {
    /// `schema` names the file's format.
    pub fn read_level(&mut self, schema: &'static str) {
        let places = places::read(self.text);
        let kind_of = |place: &'_ Place| {
            let (last, table) = place.keys.split_last()?;
            (place.part == Part::Text && last == "kind").then(|| ((place.item, table.to_vec()), place.span.clone()))
        };
        let kinds: HashMap<(usize, Vec<String>), Range<usize>> = places.iter().filter_map(kind_of).collect();
        for place in &places {
            let steps = place.steps();
            let (keys, definition) = match &steps[..] {
                ["test", "then", keys @ ..] if !keys.is_empty() => (keys, "step"),
                ["test", keys @ ..] if !keys.is_empty() => (keys, "test"),
                keys => (keys, ""),
            };
            let (["objects", within @ ..] | ["legend", _, within @ ..]) = keys else {
                self.in_level(place, keys, Keys::of(schema, definition));
                continue;
            };
            if within.is_empty() && place.part == Part::Key {
                self.in_level(place, keys, Keys::of(schema, definition));
                continue;
            }
            let kind = kinds.get(&(place.item, place.keys[..steps.len() - within.len()].to_vec()));
            let owners = kind.map_or(Owners::Any, |kind| Owners::one(&self.text[kind.clone()]));
            let own_keys = Keys::of("scenario", if keys[0] == "objects" { "object" } else { "piece" });
            self.in_piece(place, within, owners, own_keys);
        }
    }

    /// A kind's name, or a table of `kind` and state.
    fn in_piece(&mut self, place: &Place, keys: &[&str], owners: Owners, own_keys: Keys) {
        let span = place.span.clone();
        match (place.part, keys) {
            (Part::Key, [name]) => {
                if !RESERVED_FIELDS.contains(name) {
                    self.add(span.clone(), Meaning::Name(Sort::Field, owners));
                }
                self.add(span, Meaning::Key(own_keys));
            }
            (Part::Key, _) => self.add(span, Meaning::TableKey),
            (_, [] | ["kind"]) => self.add_value(place, Meaning::of(Sort::Kind)),
            (_, ["layer"]) => self.add_value(place, Meaning::of(Sort::Layer)),
            (_, ["id"]) => self.add_value(place, Meaning::Words),
            (_, [name, inner @ ..]) => {
                let field = self.theme.and_then(|theme| owners.fields(theme).find(|field| field.name == *name));
                self.add_value(place, value_of(field, inner));
            }
        }
    }

    fn in_level(&mut self, place: &Place, keys: &[&str], own_keys: Keys) {
        let span = place.span.clone();
        if place.part == Part::Key {
            let meaning = match keys {
                [_] => Meaning::Key(own_keys),
                ["settings", _] => Meaning::of(Sort::Setting),
                ["vars" | "carried", _] => Meaning::of(Sort::Var),
                ["count", _] => Meaning::of(Sort::Tag),
                ["map", _] => Meaning::of(Sort::Layer),
                ["held", _] => return self.add_actions(&span),
                ["legend", _] => Meaning::Words,
                _ => Meaning::TableKey,
            };
            return self.add(span, meaning);
        }
        let meaning = match keys {
            ["theme" | "mods"] => return self.add_file_name(span, Sort::Theme),
            ["input"] => return self.add_actions(&span),
            ["set"] => return self.overriding(span),
            ["music"] => Meaning::of(Sort::Track),
            ["goes_to"] => Meaning::of(Sort::Level),
            ["sounds"] => Meaning::of(Sort::Sound),
            ["outcome"] => Meaning::OneOf(&["playing", "won", "lost"]),
            ["settings", name, inner @ ..] => {
                value_of(self.theme.and_then(|theme| named(&theme.settings, name)), inner)
            }
            ["vars" | "carried", name, inner @ ..] => {
                value_of(self.theme.and_then(|theme| named(&theme.vars, name)), inner)
            }
            _ => Meaning::Words,
        };
        self.add_value(place, meaning);
    }

    /// `SETTING=VALUE` or `KIND.TUNING=VALUE`.
    fn overriding(&mut self, span: Range<usize>) {
        let text = self.text;
        let trimmed = |part: &'a str| {
            let part = part.trim().trim_matches(['"', '\'', '\\']);
            let start = part.as_ptr().addr() - text.as_ptr().addr();
            (part, start..start + part.len())
        };
        let written = &text[span];
        let (target, value) = written.split_once('=').map_or((written, None), |(target, value)| (target, Some(value)));
        let field = match target.split_once('.').map(|(kind, tuning)| (trimmed(kind), trimmed(tuning))) {
            Some(((kind, kind_at), (name, name_at))) => {
                self.add(kind_at, Meaning::of(Sort::Kind));
                self.add(name_at, Meaning::Name(Sort::Field, Owners::one(kind)));
                self.theme.and_then(|theme| Owners::one(kind).fields(theme).find(|field| field.name == name))
            }
            None => {
                let (name, at) = trimmed(target);
                self.add(at, Meaning::of(Sort::Setting));
                self.theme.and_then(|theme| named(&theme.settings, name))
            }
        };
        if let Some((_, at)) = value.map(trimmed) {
            self.add(at, value_of(field, &[]));
        }
    }
}
