//! One form during one frame: what it reads, and the edits that it gathers.

use super::typed::Typed;
use crate::authoring::forms::{Form, Holds};
use crate::authoring::workspace::Edit;
use crate::engine::content::value::Value;
use crate::engine::problem::{At, Problem};
use crate::ui::common::look;
use crate::ui::workshop::action::{Action, Actions};
use crate::ui::workshop::context::Context;
use crate::ui::workshop::widgets;
use egui::{TextEdit, Ui};

pub const CONTROL_WIDTH: f32 = 250.0;

pub struct Sheet<'a> {
    pub cx: Context<'a>,
    pub form: &'a Form,
    /// Those in the form's file.
    problems: Vec<&'a Problem>,
    pub actions: Actions,
}

/// What a text field is like.
pub struct TextField<'a> {
    pub written: String,
    pub hint: &'a str,
    pub is_tall: bool,
    pub label: egui::Id,
}

impl<'a> Sheet<'a> {
    pub fn new(cx: Context<'a>, form: &'a Form, problems: impl IntoIterator<Item = &'a Problem>) -> Self {
        let problems = problems.into_iter().filter(|problem| problem.file == form.path).collect();
        Self { cx, form, problems, actions: Actions::none() }
    }

    /// In place of a form whose file cannot be read.
    pub fn unreadable(ui: &mut Ui, path: &std::path::Path) -> Actions {
        ui.label("This file is not valid TOML, so it has no form until its text is fixed.");
        Actions::all(look::main_button(ui, "Show the text").clicked().then(|| Action::show_line(path, 1)))
    }

    /// Whether the file itself has a key, and could do without.
    pub fn is_own(&self, at: &[String]) -> bool {
        self.form.written(at).is_some() && !self.cx.workspace.is_read_only(&self.form.path)
    }

    pub fn edit(&self, at: &[String], value: Option<Value>) -> Edit {
        match at {
            _ if !self.form.is_theme() => Edit::SetInFile(self.form.path.clone(), at.into(), value),
            [_, kind, key] if key == "glyph" => {
                Edit::SetGlyph(kind.clone(), value.and_then(|glyph| glyph.as_text()?.chars().next()))
            }
            _ => Edit::SetInTheme(at.into(), value),
        }
    }

    pub fn set(&mut self, at: &[String], value: impl Into<Value>) {
        let value: Value = value.into();
        self.actions.push(self.edit(at, (!value.is_none()).then_some(value)));
    }

    /// An empty value needs no line, unless it is to hide an inherited one.
    pub fn unless_empty(&self, at: &[String], value: Value) -> Option<Value> {
        let is_empty = value.as_text() == Some("") || matches!(&value, Value::List(items) if items.is_empty());
        let is_entry = matches!(self.form.holds(&at[..at.len() - 1]), Some(Holds::Named(_)));
        let hides = self.form.is_theme() && self.form.is_inherited(at);
        (!is_empty || is_entry || hides).then_some(value)
    }

    /// A text field. `read` makes the key's value from what is typed.
    pub fn text(
        &mut self,
        ui: &mut Ui,
        at: &[String],
        field: TextField<'_>,
        read: impl FnOnce(&str) -> Result<Value, String>,
    ) {
        let id = egui::Id::unique((&self.form.path, at));
        let typed = self.cx.typed.filter(|typed| typed.field == id);
        let mut text = typed.map_or(&field.written, |typed| &typed.text).clone();
        let edit = if field.is_tall {
            TextEdit::multiline(&mut text).desired_rows(2)
        } else {
            TextEdit::singleline(&mut text)
        };
        let most = if at.len() == 3 && at[2] == "glyph" { 1 } else { usize::MAX };
        let width = CONTROL_WIDTH.min(ui.available_width() - 8.0);
        let response =
            ui.add(edit.id(id).hint_text(field.hint).char_limit(most).desired_width(width)).labelled_by(field.label);
        if let Some(Err(why)) = typed.map(|typed| &typed.edit) {
            ui.colored_label(look::bad_text(ui), format!("Not in effect: {why}."));
            widgets::note_not_in_effect(ui.ctx(), why.clone());
        }
        if response.changed() {
            let edit = read(&text).map(|value| self.edit(at, self.unless_empty(at, value)));
            self.actions.push(Action::Type((text != field.written).then(|| Typed { field: id, text, edit })));
        }
    }

    /// The problems that lie in what is written for a key; for a table, only those at its name.
    pub fn problems_at(&self, at: &[String]) -> Vec<&'a Problem> {
        let Some(node) = self.form.written(at).filter(|_| !self.problems.is_empty()) else { return Vec::new() };
        let place = |at: &At| (at.line(), at.error("").column);
        let places = [place(&node.key_at), place(&node.at)];
        let items: Vec<_> =
            if node.is_table() { Vec::new() } else { node.one_or_many().iter().map(|item| place(&item.at)).collect() };
        let is_here =
            |problem: &&Problem| places.iter().chain(&items).any(|own| *own == (problem.line, problem.column));
        self.problems.iter().copied().filter(is_here).collect()
    }
}
