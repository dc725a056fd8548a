//! A script or a TOML file, with what each of its words stands for.

use super::in_script::Script;
use super::in_toml::Toml;
use super::symbol::{Meaning, Mention, Owners, Sort, Symbol};
use super::themes::Themes;
use crate::authoring::forms::{CAMPAIGN, MANIFEST, THEME};
use crate::engine::content::files::Files;
use crate::engine::content::role::{Role, role};
use crate::engine::content::theme::Theme;
use crate::engine::problem::{At, Problems, Source};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

/// Places in it are counted in bytes.
pub struct Document {
    pub source: Arc<Source>,
    pub(super) role: Role,
    /// The theme that it is, belongs to, or is played under.
    pub theme: Option<Arc<Theme>>,
    pub(super) mentions: Vec<Mention>,
}

impl Document {
    pub fn read(files: &Files, path: &Path, theme: Option<Arc<Theme>>) -> Option<Self> {
        Some(Self::new(files.source(path, &Problems::default())?, role(files, path), theme))
    }

    /// Under the theme that it belongs to.
    pub fn open(files: &Files, themes: &mut Themes, path: &Path) -> Option<Self> {
        Self::read(files, path, themes.of_file(files, path))
    }

    pub fn new(source: Arc<Source>, role: Role, theme: Option<Arc<Theme>>) -> Self {
        let mut toml = Toml { text: &source.text, theme: theme.as_deref(), found: Vec::new() };
        match role {
            Role::Script => toml.found = Script::new(&source.text, &source.path, theme.as_deref()).mentions(),
            Role::Theme => toml.read_form(&THEME),
            Role::Campaign => toml.read_form(&CAMPAIGN),
            Role::Manifest => toml.read_form(&MANIFEST),
            Role::Scenario => toml.read_level("scenario"),
            Role::Tests | Role::Replay => toml.read_level("test"),
            Role::Asset | Role::Pack | Role::Other => {}
        }
        Self { mentions: toml.found, source, role, theme }
    }

    pub fn text(&self) -> &str {
        &self.source.text
    }

    pub fn path(&self) -> &Path {
        &self.source.path
    }

    pub fn is_script(&self) -> bool {
        self.role == Role::Script
    }

    pub(super) fn script(&self) -> Option<Script<'_>> {
        self.is_script().then(|| Script::new(self.text(), self.path(), self.theme.as_deref()))
    }

    pub(super) fn at(&self, span: &Range<usize>) -> At {
        At { source: self.source.clone(), span: span.clone() }
    }

    pub(super) fn word(&self, mention: &Mention) -> &str {
        &self.text()[mention.span.clone()]
    }

    /// A caret at either end of a word is in it.
    pub(super) fn mentions_at(&self, byte: usize) -> impl Iterator<Item = &Mention> {
        self.mentions.iter().filter(move |mention| (mention.span.start..=mention.span.end).contains(&byte))
    }

    /// What a mention names for certain.
    pub(super) fn symbol(&self, mention: &Mention) -> Option<Symbol> {
        let Meaning::Name(sort, owners) = &mention.meaning else { return None };
        let name = self.word(mention);
        Some(Symbol { sort: sort.of_name(name, self.theme.as_deref()), name: name.into(), owners: owners.clone() })
    }

    /// What a mention names, or most likely names.
    pub(super) fn likely_symbol(&self, mention: &Mention) -> Option<Symbol> {
        let name = self.word(mention);
        match mention.meaning {
            Meaning::LikelyField => Some(Symbol { sort: Sort::Field, name: name.into(), owners: Owners::Any }),
            Meaning::Unsure(_) if self.theme.as_ref()?.tags.contains_key(name) => {
                Some(Symbol::new(Sort::Tag.of_name(name, self.theme.as_deref()), name))
            }
            _ => self.symbol(mention).filter(|_| !name.is_empty()),
        }
    }

    /// The thing that is named at a place, and where that name stands.
    pub fn symbol_at(&self, byte: usize) -> Option<(Symbol, Range<usize>)> {
        self.mentions_at(byte).find_map(|mention| Some((self.likely_symbol(mention)?, mention.span.clone())))
    }
}
