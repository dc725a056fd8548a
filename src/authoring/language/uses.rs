//! Where a name is declared, and where it is used.

use super::document::Document;
use super::symbol::{Meaning, Mention, Owners, Sort, Symbol};
use super::themes::Themes;
use crate::authoring::locate;
use crate::engine::content::files::{Files, has_extension};
use crate::engine::content::role::{Role, role};
use crate::engine::content::theme::Theme;
use crate::engine::problem::{At, Problems};
use crate::engine::script::api::directions;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Use {
    pub at: At,
    pub declares: bool,
    /// The name stands there, and may or may not mean the thing.
    pub is_doubtful: bool,
}

/// The files that a theme is made of.
fn parts(theme: &Theme) -> Vec<PathBuf> {
    let mut paths = theme.chain.clone();
    for script in theme.all_scripts() {
        if !paths.contains(&script.path) {
            paths.push(script.path.clone());
        }
    }
    paths
}

/// `None` for a file that does not have the name anywhere, and so is not worth reading closely.
fn read_if_it_has(
    files: &Files,
    path: &Path,
    name: &str,
    theme: impl FnOnce() -> Option<Arc<Theme>>,
) -> Option<Document> {
    let source = files.source(path, &Problems::default()).filter(|source| source.text.contains(name))?;
    Some(Document::new(source, role(files, path), theme()))
}

impl Document {
    fn names(&self, mention: &Mention, symbol: &Symbol) -> Option<Owners> {
        let own = self.symbol(mention).filter(|own| own.sort == symbol.sort && own.name == symbol.name)?;
        Some(own.owners)
    }

    fn declarations_of(&self, symbol: &Symbol) -> Vec<At> {
        let is_it = |mention: &&Mention| self.names(mention, symbol).is_some_and(|owners| owners.meet(&symbol.owners));
        self.mentions.iter().filter(|mention| mention.declares).filter(is_it).map(|own| self.at(&own.span)).collect()
    }

    /// The file that a symbol stands for, if it stands for one.
    pub fn file_of(&self, files: &Files, Symbol { sort, name, .. }: &Symbol) -> Option<PathBuf> {
        let project = files.project_of(self.path());
        match sort {
            Sort::File(sort) => files.find(&project, sort.folder(), name).ok(),
            Sort::Theme => Theme::find(files, &project, name).ok(),
            Sort::Module => Some(self.theme.as_ref()?.modules.get(name)?.path.clone()),
            Sort::Level => {
                self.levels(files).into_iter().find(|level| level.file_stem().is_some_and(|own| own == &**name))
            }
            _ => None,
        }
    }

    /// The levels that this file can name: those beside it, or for a script or a theme all of its project's.
    pub(super) fn levels(&self, files: &Files) -> Vec<PathBuf> {
        let all = match (self.role, self.path().parent()) {
            (Role::Scenario | Role::Campaign | Role::Replay, Some(folder)) => files.loose(folder),
            _ => files.list(&files.project_of(self.path()).join("scenarios")),
        };
        all.into_iter().filter(|file| has_extension(file, "toml") && role(files, file) == Role::Scenario).collect()
    }

    /// Where a symbol that this file names is declared: here, in its theme, or in the theme's scripts.
    pub fn definitions(&self, files: &Files, symbol: &Symbol) -> Vec<At> {
        if let Some(path) = self.file_of(files, symbol) {
            let text = files.source(&path, &Problems::default()).filter(|_| role(files, &path) != Role::Asset);
            let source = text.unwrap_or_else(|| Arc::new(crate::engine::problem::Source { path, text: String::new() }));
            return vec![At::start_of(&source)];
        }
        let mut found = self.declarations_of(symbol);
        for path in self.theme.iter().flat_map(|theme| parts(theme)).filter(|_| symbol.sort != Sort::Variable) {
            let other =
                read_if_it_has(files, &path, &symbol.name, || self.theme.clone()).filter(|_| path != self.path());
            found.extend(other.iter().flat_map(|other| other.declarations_of(symbol)));
        }
        found
    }

    /// The file of the theme that first declares a symbol. Every theme that stands on that shares it.
    fn root(&self, files: &Files, symbol: &Symbol) -> Option<PathBuf> {
        let theme = self.theme.as_ref()?;
        let declared = self.definitions(files, symbol);
        let declares = |link: &&PathBuf| declared.iter().any(|at| at.source.path == **link);
        Some(theme.chain.iter().rfind(declares).map_or(theme.game(), PathBuf::as_path).into())
    }

    /// All that may name a symbol. A script is there once for each theme that has it.
    fn company(&self, files: &Files, themes: &mut Themes, symbol: &Symbol) -> Vec<Document> {
        let itself = Document::new(self.source.clone(), self.role, self.theme.clone());
        if symbol.sort == Sort::Variable {
            return vec![itself];
        }
        let (project, root) = (files.project_of(self.path()), self.root(files, symbol));
        let is_a_file = matches!(symbol.sort, Sort::Theme | Sort::File(_));
        let stands_on_root = |theme: &Theme| is_a_file || root.as_ref().is_some_and(|root| theme.chain.contains(root));
        let mut company = vec![itself];
        let family = themes.of_project(files, &project).into_iter().chain(self.theme.clone());
        for theme in family.filter(|theme| stands_on_root(theme)) {
            let read = |path: &PathBuf| read_if_it_has(files, path, &symbol.name, || Some(theme.clone()));
            company.extend(parts(&theme).iter().filter_map(read));
        }
        let level = self.file_of(files, symbol).filter(|_| symbol.sort == Sort::Level);
        for path in locate::covered(files, &project) {
            let is_beside_the_level = level.as_ref().map(|level| level.parent() == path.parent());
            let may_name_it = match role(files, &path) {
                Role::Scenario | Role::Replay | Role::Campaign => is_beside_the_level != Some(false),
                role => role == Role::Tests,
            };
            let read = may_name_it.then(|| read_if_it_has(files, &path, &symbol.name, || themes.of_file(files, &path)));
            company.extend(
                read.flatten()
                    .filter(|own| own.role == Role::Campaign || own.theme.as_deref().is_some_and(stands_on_root)),
            );
        }
        company
    }

    /// Every place in the project, and in what it stands on, that names a symbol or may do so. By file and line.
    pub fn uses(&self, files: &Files, themes: &mut Themes, symbol: &Symbol) -> Vec<Use> {
        let company = self.company(files, themes, symbol);
        let mut certain: BTreeMap<(&Path, usize), (Use, Owners)> = BTreeMap::new();
        let mut others = Vec::new();
        for document in &company {
            for mention in document.mentions.iter().filter(|mention| document.word(mention) == symbol.name) {
                let found = Use { at: document.at(&mention.span), declares: mention.declares, is_doubtful: false };
                match document.names(mention, symbol) {
                    Some(owners) => {
                        let known = certain.entry((document.path(), mention.span.start));
                        known.or_insert((found, owners.clone())).1.take_in(&owners);
                    }
                    None => others.push((document, mention, found)),
                }
            }
        }
        others.retain(|(document, mention, _)| !certain.contains_key(&(document.path(), mention.span.start)));
        let has_rivals = others.iter().any(|(document, mention, _)| is_rival(symbol, &mention.meaning, document))
            || (symbol.sort != Sort::Field && directions::names().any(|name| name == symbol.name));
        let mut owners = symbol.owners.clone();
        let mut found = Vec::new();
        for (document, mention, own) in others {
            let is_likely = match (&mention.meaning, symbol.sort) {
                (Meaning::LikelyField, Sort::Field) => true,
                (Meaning::Unsure(_), Sort::Kind | Sort::Tag) => document.is_script(),
                (Meaning::TableKey, Sort::Kind | Sort::Tag) => false,
                (Meaning::Unsure(_), sort) if !matches!(sort, Sort::Variable | Sort::Constant | Sort::Module) => false,
                _ => continue,
            };
            let is_doubtful = has_rivals || !is_likely;
            if !is_doubtful {
                owners = Owners::Any;
            }
            found.push(Use { is_doubtful, ..own });
        }
        // A place that may mean the field of either of two kinds makes them one name.
        while certain.values().any(|(_, theirs)| owners.meet(theirs) && owners.take_in(theirs)) {}
        found.extend(certain.into_values().filter(|(_, theirs)| owners.meet(theirs)).map(|(own, _)| own));
        let place = |own: &Use| (own.at.source.path.clone(), own.at.span.start);
        found.sort_by_key(place);
        found.dedup_by_key(|own| place(own));
        found
    }
}

/// Whether a word that is spelt like a symbol shows that the spelling has another meaning too.
fn is_rival(symbol: &Symbol, meaning: &Meaning, document: &Document) -> bool {
    match meaning {
        Meaning::TableKey => true,
        _ if symbol.sort == Sort::Field => false,
        Meaning::Name(sort, _) => !matches!(sort, Sort::Variable | Sort::Constant | Sort::Module),
        Meaning::Unsure(_) => !document.is_script(),
        Meaning::Direction | Meaning::OneOf(_) => true,
        _ => false,
    }
}
