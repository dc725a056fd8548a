//! The words that can stand somewhere, each with a line on what it is. Completion lists them, and help picks one.

use super::document::Document;
use super::manual;
use super::outline::Outline;
use super::symbol::{Meaning, Owners, Sort};
use crate::engine::content::field::Field;
use crate::engine::content::files::{self, Files, has_extension};
use crate::engine::content::font;
use crate::engine::content::theme::{Action, Kind, Theme};
use crate::engine::problem::Problems;
use crate::engine::script::api::directions;
use std::path::Path;

/// What sort of word it is, for an icon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Function,
    Hook,
    Property,
    Variable,
    Keyword,
    /// A key of a format or of a map of options.
    Key,
    /// One of a few words.
    Choice,
    Name(Sort),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub group: Group,
    pub name: String,
    /// A signature, or the like for other things.
    pub title: String,
    /// It may have `code` between backticks.
    pub help: String,
}

impl Entry {
    pub(super) fn new(group: Group, name: &str, title: &str, help: &str) -> Self {
        Self { group, name: name.into(), title: title.into(), help: help.trim().into() }
    }

    fn named(sort: Sort, name: &str, help: &str) -> Self {
        Self::new(Group::Name(sort), name, &format!("{} {name}", sort.noun()), help)
    }

    pub(super) fn choice(word: &str) -> Self {
        Self::new(Group::Choice, word, word, "")
    }

    pub(super) fn of_field(sort: Sort, noun: &str, field: &Field) -> Self {
        let default = field.default.to_toml().map(|value| format!(" = {}", value.to_string().trim()));
        let default = default.filter(|default| default.len() < 40).unwrap_or_default();
        let title = format!("{noun} {}{default}", field.name);
        let choices: Vec<String> = field.choices.iter().take(12).map(|choice| format!("`{choice}`")).collect();
        let holds =
            if choices.is_empty() { field.type_name().into() } else { format!("one of {}", choices.join(", ")) };
        let help =
            if field.help.is_empty() { String::new() } else { format!("{}.\n\n", field.help.trim_end_matches('.')) };
        Self::new(Group::Name(sort), &field.name, &title, &format!("{help}Holds {holds}."))
    }

    fn of_kind(kind: &Kind) -> Self {
        let tags = if kind.tags.is_empty() { String::new() } else { format!("Tags: {}.", kind.tags.join(", ")) };
        Self::named(Sort::Kind, &kind.name, &format!("{}. {}\n\n{tags}", kind.label, kind.help))
    }

    fn of_action(sort: Sort, (name, action): (&String, &Action)) -> Self {
        let keys =
            action.keys.first().filter(|keys| !keys.is_empty()).map(|keys| format!("Keys: {}.", keys.join(", ")));
        Self::named(sort, name, &format!("{}\n\n{}", action.help, keys.unwrap_or_default()))
    }
}

fn tags(theme: &Theme) -> impl Iterator<Item = Entry> {
    theme.tags.iter().skip(theme.kinds.len()).map(|(name, carriers)| {
        let kinds = theme.kinds.iter().zip(carriers).filter(|(_, carries)| **carries);
        let names: Vec<&str> = kinds.map(|(kind, _)| kind.name.as_str()).collect();
        let help = if names.is_empty() { "No kind has it yet.".into() } else { format!("Of {}.", names.join(", ")) };
        Entry::named(Sort::Tag, name, &help)
    })
}

fn of_theme(sort: Sort, owners: &Owners, theme: &Theme) -> Vec<Entry> {
    let kinds = theme.kinds.iter().map(Entry::of_kind);
    let plain = |names: Vec<&String>| names.into_iter().map(|name| Entry::named(sort, name, "")).collect::<Vec<_>>();
    let declared = |fields: &[Field]| fields.iter().map(|field| Entry::of_field(sort, sort.noun(), field)).collect();
    match sort {
        Sort::Kind => kinds.collect(),
        Sort::Tag => kinds.chain(tags(theme)).collect(),
        Sort::Layer => plain(theme.layers.iter().map(|layer| &layer.name).collect()),
        Sort::Var => declared(&theme.vars),
        Sort::Setting => declared(&theme.settings),
        Sort::Field => {
            let kinds = theme.kinds.iter().filter(|kind| owners.includes(&kind.name));
            let tables = kinds.flat_map(|kind| [("state", &kind.state), ("tuning", &kind.tuning)]);
            tables
                .flat_map(|(noun, fields)| fields.iter().map(move |field| Entry::of_field(sort, noun, field)))
                .collect()
        }
        Sort::Action => theme.actions.iter().map(|action| Entry::of_action(sort, action)).collect(),
        Sort::Command => theme.commands.iter().map(|command| Entry::of_action(sort, command)).collect(),
        Sort::Sound => {
            plain(theme.sounds.keys().chain(theme.kinds.iter().flat_map(|kind| kind.sounds.keys())).collect())
        }
        Sort::Track => plain(theme.tracks.keys().collect()),
        Sort::Sprite => plain(theme.sprites.keys().collect()).into_iter().chain(kinds).collect(),
        Sort::Font => plain(font::BUNDLED.map(String::from).iter().chain(theme.lettering.fonts.keys()).collect()),
        Sort::Module => {
            let about =
                |text: &str| text.lines().next().and_then(|line| line.strip_prefix("//")).unwrap_or("").to_owned();
            theme.modules.iter().map(|(name, script)| Entry::named(sort, name, &about(&script.text))).collect()
        }
        _ => Vec::new(),
    }
}

pub(super) fn functions_of(outline: &Outline<'_>) -> Vec<Entry> {
    let entry = |own: &super::outline::Function| {
        let (name, signature) = (outline.word(own.name), outline.signature(own));
        Entry::new(Group::Name(Sort::Function), name, &signature, &outline.comment_above(own.name))
    };
    outline.functions.iter().map(entry).collect()
}

pub(super) fn variable_entry(outline: &Outline<'_>, variable: &super::outline::Variable) -> Entry {
    let group = Group::Name(if variable.is_global { Sort::Constant } else { Sort::Variable });
    let line: String = outline.line_of(variable.name).chars().take(100).collect();
    let help = if variable.is_global { outline.comment_above(variable.name) } else { String::new() };
    Entry::new(group, outline.word(variable.name), &line, &help)
}

impl Document {
    /// The functions or the constants of some scripts.
    fn in_scripts(&self, files: &Files, sort: Sort, owners: &Owners) -> Vec<Entry> {
        let mut paths: Vec<&Path> =
            self.theme.iter().flat_map(|theme| theme.all_scripts()).map(|own| &*own.path).collect();
        paths.push(self.path());
        paths.retain(|path| owners.meet(&Owners::scripts([*path])));
        paths.sort();
        paths.dedup();
        let read = |path: &Path| {
            let source =
                if path == self.path() { self.source.clone() } else { files.source(path, &Problems::default())? };
            let outline = Outline::of(&source.text);
            let constants =
                outline.variables.iter().filter(|own| own.is_global).map(|own| variable_entry(&outline, own));
            Some(if sort == Sort::Function { functions_of(&outline) } else { constants.collect() })
        };
        paths.into_iter().filter_map(read).flatten().collect()
    }

    fn names_of(&self, files: &Files, sort: Sort, owners: &Owners) -> Vec<Entry> {
        let project = files.project_of(self.path());
        let names: Vec<String> = match sort {
            Sort::Function | Sort::Constant => return self.in_scripts(files, sort, owners),
            Sort::Level => self.levels(files).iter().map(|level| files::stem(level)).collect(),
            Sort::Theme => Theme::names(files, &project),
            Sort::File(sort) => {
                let all =
                    [&project, files.builtin()].into_iter().flat_map(|root| files.names_in(&root.join(sort.folder())));
                all.filter(|name| sort.extensions().iter().any(|ending| has_extension(name.as_ref(), ending))).collect()
            }
            _ => return self.theme.as_ref().map_or(Vec::new(), |theme| of_theme(sort, owners, theme)),
        };
        names.iter().map(|name| Entry::named(sort, name, "")).collect()
    }

    /// All that has a meaning. A name may be there more than once.
    pub(super) fn entries(&self, files: &Files, meaning: &Meaning) -> Vec<Entry> {
        match meaning {
            Meaning::Name(sort, owners) => self.names_of(files, *sort, owners),
            Meaning::LikelyField => self.names_of(files, Sort::Field, &Owners::Any),
            Meaning::BuiltIn => {
                let listed = manual::PROPERTIES.iter().chain(manual::FUNCTIONS.iter());
                listed.cloned().chain(manual::globals()).collect()
            }
            Meaning::Direction => directions::names()
                .map(|name| Entry::new(Group::Choice, name, &format!("direction {name}"), ""))
                .collect(),
            Meaning::Key(keys) => keys.iter().map(|(key, help)| Entry::new(Group::Key, key, key, help)).collect(),
            Meaning::Option(function) => {
                let entry =
                    |(name, _): (&str, _)| Entry::new(Group::Key, name, &format!("option {name}"), function.help);
                function.options().map(entry).collect()
            }
            Meaning::OneOf(words) => words.iter().map(|word| Entry::choice(word)).collect(),
            Meaning::Unsure(choices) => choices.iter().map(|word| Entry::choice(word)).collect(),
            Meaning::TableKey | Meaning::Words => Vec::new(),
        }
    }
}
