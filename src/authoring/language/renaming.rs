//! Gives a thing another name. Only what names it changes: an action or a word for the player that is spelt the same stays.

use super::document::Document;
use super::in_script::GLOBALS;
use super::manual;
use super::symbol::{Owners, Sort, Symbol};
use super::themes::Themes;
use super::uses::Use;
use crate::authoring::solutions;
use crate::engine::content::field::FieldType;
use crate::engine::content::files::Files;
use crate::engine::content::text;
use crate::engine::content::theme::{RESERVED_FIELDS, Theme};
use crate::engine::problem::{At, Source};
use crate::engine::script::{self, api};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// New text for some stretches of a file.
pub struct Rewrite {
    pub source: Arc<Source>,
    /// In order, and apart.
    pub edits: Vec<(Range<usize>, String)>,
}

impl Rewrite {
    pub fn text(&self) -> String {
        let (mut text, mut done) = (String::new(), 0);
        for (span, new) in &self.edits {
            text += &self.source.text[done..span.start];
            text += new;
            done = span.end;
        }
        text + &self.source.text[done..]
    }
}

#[derive(Default)]
pub struct Renaming {
    pub rewrites: Vec<Rewrite>,
    /// The places that have the old name as text which may or may not mean the thing. They are left as they are.
    pub doubts: Vec<At>,
    /// The solutions that it keeps from winning.
    pub broken: Vec<PathBuf>,
}

impl Renaming {
    pub fn of(uses: Vec<Use>, new: &str) -> Self {
        let mut renaming = Self::default();
        for Use { at, is_doubtful, .. } in uses {
            let edit = (at.span.clone(), written_as(&at, new));
            match renaming.rewrites.last_mut() {
                _ if is_doubtful => renaming.doubts.push(at),
                Some(last) if last.source.path == at.source.path => last.edits.push(edit),
                _ => renaming.rewrites.push(Rewrite { source: at.source, edits: vec![edit] }),
            }
        }
        renaming
    }

    fn renew_solutions(&mut self, before: &Files, project: &Path) {
        let mut after = before.clone();
        for rewrite in &self.rewrites {
            after.set_unsaved(&rewrite.source.path, Some(rewrite.text().into_bytes().into()));
        }
        let renewed = solutions::renew(before, &after, project);
        self.broken = renewed.broken;
        for (replay, text) in renewed.replays {
            let earlier = self.rewrites.extract_if(.., |rewrite| rewrite.source.path == replay.path).next();
            let source = earlier.map_or(replay, |earlier| earlier.source);
            self.rewrites.push(Rewrite { edits: vec![(0..source.text.len(), text)], source });
        }
    }

    /// A line for each place that its author should look at.
    pub fn leftovers(&self) -> Vec<String> {
        let broken = |path: &PathBuf| {
            format!("{}: this solution no longer wins", path.file_name().unwrap_or_default().display())
        };
        self.doubts.iter().map(quote).chain(self.broken.iter().map(broken)).collect()
    }
}

/// The names of files may have what must be escaped between double quotes.
fn written_as(at: &At, new: &str) -> String {
    if at.source.text[..at.span.start].ends_with('"') {
        new.replace('\\', "\\\\").replace('"', "\\\"")
    } else {
        new.into()
    }
}

/// `file:line: text`, for a list.
pub fn quote(at: &At) -> String {
    let name = at.source.path.file_name().unwrap_or_default().display();
    format!("{name}:{}: {}", at.line(), at.source.text.lines().nth(at.line() - 1).unwrap_or("").trim())
}

impl Document {
    /// Says why a symbol cannot be renamed, as far as that is plain without looking for its uses.
    pub fn check_renamable(&self, files: &Files, symbol: &Symbol) -> Result<(), String> {
        let name = &symbol.name;
        if matches!(symbol.sort, Sort::Level | Sort::Theme | Sort::File(_)) {
            return Err(format!(
                "`{name}` names a file; rename it in Rockery's project panel, which changes its uses too"
            ));
        }
        if symbol.sort == Sort::Function && self.is_hook(symbol) {
            return Err(format!("Rockery calls the hook `{name}` by that name, so it has to keep it"));
        }
        let leads_to_a_level =
            |theme: &Arc<Theme>| symbol.owners.fields(theme).any(|field| field.holds == FieldType::Level);
        if symbol.sort == Sort::Field && name == "at" && self.theme.as_ref().is_some_and(leads_to_a_level) {
            return Err(
                "beside a field of the type `level`, Rockery knows an entrance by the name `at`, so it has to stay"
                    .into(),
            );
        }
        if self.definitions(files, symbol).is_empty() {
            return Err(format!("no {} `{name}` is declared", symbol.sort.noun()));
        }
        Ok(())
    }

    fn is_hook(&self, symbol: &Symbol) -> bool {
        let Some(theme) = &self.theme else { return manual::hooks(None).any(|hook| hook.name == symbol.name) };
        let mut scripts = theme.all_scripts().filter(|script| symbol.owners.meet(&Owners::scripts([&*script.path])));
        scripts.any(|script| manual::hooks(Some((theme, &script.path))).any(|hook| hook.name == symbol.name))
    }

    /// Says why a symbol cannot have this name.
    pub fn check_new_name(&self, files: &Files, symbol: &Symbol, new: &str) -> Result<(), String> {
        if !text::is_identifier(new) {
            return Err(text::IDENTIFIER_RULE.into());
        }
        let renamed = Symbol { name: new.into(), ..symbol.clone() };
        let parses = |text: String| script::parse(&text).is_some();
        let is_reserved = match symbol.sort {
            Sort::Variable | Sort::Constant | Sort::Module => GLOBALS.contains(&new) || !parses(format!("let {new};")),
            Sort::Function => {
                api::named(new).is_some() || self.is_hook(&renamed) || !parses(format!("fn {new}() {{}}"))
            }
            Sort::Field if RESERVED_FIELDS.contains(&new) => true,
            Sort::Field | Sort::Var | Sort::Setting => !parses(format!("me.{new}")),
            _ => false,
        };
        if is_reserved {
            return Err(format!("`{new}` is a word of Rockery's or rhai's own; choose another name"));
        }
        let is_taken = match symbol.sort {
            Sort::Variable | Sort::Constant => self.has_variable_near(symbol, new),
            Sort::Kind | Sort::Tag => self.theme.as_ref().is_some_and(|theme| theme.tags.contains_key(new)),
            _ => false,
        };
        if is_taken || (symbol.sort != Sort::Variable && !self.definitions(files, &renamed).is_empty()) {
            return Err(format!("`{new}` is taken; choose another name"));
        }
        Ok(())
    }

    /// Whether another variable of that name is used or declared where this one can be seen.
    fn has_variable_near(&self, symbol: &Symbol, name: &str) -> bool {
        let Some(script) = self.script() else { return false };
        let outline = &script.outline;
        let own = outline.variables.iter().filter(|own| match own.is_global {
            true => symbol.sort == Sort::Constant && outline.word(own.name) == symbol.name,
            false => symbol.owners == Owners::one(own.name),
        });
        let mut near = own.flat_map(|own| own.name.min(own.visible.start)..own.visible.end);
        near.any(|index| outline.word(index) == name && outline.variable(index).is_some())
    }

    pub fn rename(&self, files: &Files, themes: &mut Themes, symbol: &Symbol, new: &str) -> Result<Renaming, String> {
        self.check_renamable(files, symbol)?;
        self.check_new_name(files, symbol, new)?;
        let project = files.project_of(self.path());
        let (uses, foreign): (Vec<Use>, Vec<Use>) = self
            .uses(files, themes, symbol)
            .into_iter()
            .partition(|own| files.project_of(&own.at.source.path) == project);
        if let Some(fixed) = foreign.iter().find(|own| own.declares).or(foreign.iter().find(|own| !own.is_doubtful)) {
            let file = fixed.at.source.path.file_name().unwrap_or_default().display();
            return Err(format!(
                "the built-in {file} has `{}` too, in line {}, so the name has to stay",
                symbol.name,
                fixed.at.line()
            ));
        }
        // Other kinds and scripts may have come to share the name, and may have the new one already.
        for declaration in uses.iter().filter(|own| own.declares && own.at.source.path != self.path()) {
            let other = Document::read(files, &declaration.at.source.path, self.theme.clone());
            if let Some((other, (own, _))) =
                other.and_then(|other| other.symbol_at(declaration.at.span.start).map(|own| (other, own)))
            {
                other.check_renamable(files, &own)?;
                other.check_new_name(files, &own, new)?;
            }
        }
        let mut renaming = Renaming::of(uses, new);
        if !matches!(symbol.sort, Sort::Variable | Sort::Constant | Sort::Module) {
            renaming.renew_solutions(files, &project);
        }
        if let Some(doubt) = renaming.doubts.first().filter(|_| !renaming.broken.is_empty()) {
            let (name, line) = (&symbol.name, quote(doubt));
            return Err(format!(
                "the game would break, as `{name}` also stands for something else in a line such as {line}"
            ));
        }
        Ok(renaming)
    }
}
