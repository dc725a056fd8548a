//! A form's rows: a label, a control and where the value comes from, with tables and lists that fold open.

use super::sheet::{CONTROL_WIDTH, Sheet};
use crate::authoring::forms::{Entries, Holds, Key, Table};
use crate::authoring::language::Symbol;
use crate::authoring::project::uses::Thing;
use crate::authoring::slots::Slot;
use crate::authoring::workspace::Edit;
use crate::engine::content::text::{self, sentence};
use crate::engine::content::value::Value;
use crate::ui::common::{icons, look};
use crate::ui::workshop::action::{Action, Naming, Question};
use crate::ui::workshop::questions;
use egui::collapsing_header::CollapsingState;
use egui::{Align, Button, CollapsingHeader, Id, Label, Layout, RichText, Ui, vec2};
use indexmap::IndexSet;

/// From the form's left edge to its controls.
const LABEL_WIDTH: f32 = 168.0;
const ORIGIN_WIDTH: f32 = 64.0;
const MOST_WIDTH: f32 = LABEL_WIDTH + CONTROL_WIDTH + ORIGIN_WIDTH + 60.0;

fn within(at: &[String], step: &str) -> Slot {
    at.iter().cloned().chain([step.to_owned()]).collect()
}

/// What egui remembers under whether the table at a slot is folded open.
pub fn fold_id(at: &[String]) -> Id {
    Id::unique(("fold", at))
}

/// The start of a row.
#[derive(Clone, Copy)]
struct Caption<'a> {
    words: &'a str,
    help: &'a str,
    /// It is the author's own name for an entry, which can be removed.
    is_entry: bool,
}

/// Lays out a sheet's rows.
pub struct Rows<'a, 'b> {
    sheet: &'a mut Sheet<'b>,
    left: f32,
}

impl<'a, 'b> Rows<'a, 'b> {
    pub fn new(ui: &mut Ui, sheet: &'a mut Sheet<'b>) -> Self {
        ui.set_max_width(ui.available_width().min(MOST_WIDTH));
        Self { sheet, left: ui.cursor().left() }
    }

    /// The keys of a table that are `wanted`: the plain ones, and then each section's under its heading.
    pub fn table(&mut self, ui: &mut Ui, at: &[String], table: &'static Table, wanted: impl Fn(&Key) -> bool) {
        let form = self.sheet.form;
        let keys: Vec<&Key> =
            table.keys.iter().filter(|key| wanted(key) && form.offers(&within(at, key.name))).collect();
        let sections: IndexSet<&str> = keys.iter().map(|key| key.section).collect();
        for &section in &sections {
            let mut rows = |ui: &mut Ui| {
                for key in keys.iter().filter(|key| key.section == section) {
                    let caption = Caption { words: key.label, help: table.help(key), is_entry: false };
                    self.any(ui, &within(at, key.name), key.holds, key.usual(), caption);
                }
            };
            if section.is_empty() || sections.len() == 1 {
                rows(ui);
            } else {
                CollapsingHeader::new(RichText::new(section).weak()).id_salt((at, section)).show(ui, rows);
            }
        }
    }

    fn any(&mut self, ui: &mut Ui, at: &[String], holds: Holds, usual: Value, caption: Caption<'_>) {
        let is_table = self.sheet.form.node(at).is_some_and(|node| node.is_table());
        match holds {
            Holds::Table(_) | Holds::TableOrOff(..) => self.folding(ui, at, holds, caption),
            Holds::Named(entries) => self.entries(ui, at, entries, caption),
            Holds::NamedOrLine(entries) if is_table => self.entries(ui, at, entries, caption),
            Holds::NamedOrLine(entries) => self.row(ui, at, caption, None, |sheet, ui, label| {
                sheet.control(ui, at, Holds::Line(&Holds::Text), Value::None, label);
                if ui.small_button("Give each its own tile").clicked() {
                    let names = sheet
                        .form
                        .node(at)
                        .into_iter()
                        .flat_map(|node| node.one_or_many())
                        .filter_map(|name| name.as_text());
                    let mut rows: Vec<(&str, Value)> = (0..)
                        .zip(names)
                        .map(|(row, name): (i64, _)| (name, Value::record([("tile", Value::list([0, row]))])))
                        .collect();
                    if rows.is_empty() {
                        rows.push(("idle", Holds::literal(entries.fresh[0].1)));
                    }
                    sheet.set(at, Value::record(rows));
                }
            }),
            Holds::List(table, fresh) => self.list(ui, at, table, fresh, caption),
            _ => self.row(ui, at, caption, None, |sheet, ui, label| sheet.control(ui, at, holds, usual, label)),
        }
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        at: &[String],
        caption: Caption<'_>,
        fold: Option<&mut CollapsingState>,
        control: impl FnOnce(&mut Sheet<'b>, &mut Ui, Id),
    ) {
        let height = ui.spacing().interact_size.y + 2.0;
        ui.horizontal_top(|ui| {
            let width = (self.left + LABEL_WIDTH - ui.cursor().left()).max(70.0);
            let words =
                if caption.is_entry { RichText::new(caption.words).monospace() } else { RichText::new(caption.words) };
            let label = ui.allocate_ui_with_layout(vec2(width, height), Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_size(vec2(width, height));
                match fold {
                    Some(fold) => look::fold_heading(ui, fold, caption.words, words),
                    None => ui.add(Label::new(words).truncate()),
                }
            });
            let mut label =
                label.inner.on_hover_ui(|ui| look::key_tip(ui, caption.help, at.last().map_or("", String::as_str)));
            if let Some((table, key)) =
                self.sheet.form.holds(at).and_then(Holds::table).and_then(|table| Some((table, main_key(table)?)))
            {
                label = label.on_hover_ui(|ui| look::key_tip(ui, table.help(key), key.name));
            }
            let room = vec2((ui.available_width() - ORIGIN_WIDTH - 10.0).max(90.0), height);
            ui.allocate_ui_with_layout(room, Layout::left_to_right(Align::Min).with_main_wrap(true), |ui| {
                ui.set_min_width(room.x);
                control(self.sheet, ui, label.id);
            });
            ui.allocate_ui_with_layout(vec2(ORIGIN_WIDTH, height), Layout::left_to_right(Align::Center), |ui| {
                self.origin(ui, at, caption)
            });
        });
        if at.len() == 1 && self.sheet.form.is_theme() && !caption.is_entry {
            ui.horizontal_top(|ui| {
                ui.add_space(LABEL_WIDTH + ui.spacing().item_spacing.x);
                ui.add(Label::new(RichText::new(look::quoted(caption.help)).small().weak()).wrap());
            });
        }
        for problem in self.sheet.problems_at(at) {
            let colour = if problem.is_error() { look::bad_text(ui) } else { ui.visuals().warn_fg_color };
            ui.colored_label(colour, sentence(&problem.message).replace("?.", "?"));
        }
    }

    /// Says that a value is inherited, or offers to take it out.
    fn origin(&mut self, ui: &mut Ui, at: &[String], caption: Caption<'_>) {
        let sheet = &mut *self.sheet;
        let is_inherited = sheet.form.is_theme() && sheet.form.is_inherited(at);
        let is_read_only = sheet.form.is_theme() && sheet.cx.workspace.is_read_only(&sheet.form.path);
        if !sheet.is_own(at) {
            if sheet.form.node(at).is_some() && (is_inherited || is_read_only) {
                ui.label(RichText::new("inherited").small().weak());
            }
        } else if caption.is_entry && !is_inherited {
            ui.spacing_mut().item_spacing.x = 0.0;
            if let Some(symbol) = Symbol::declared_at(at).filter(|_| sheet.form.is_theme())
                && icons::button(icons::ICON_EDIT, &format!("Rename {}…", caption.words)).clicked(ui)
            {
                sheet.actions.push(Question::Name(Naming::Rename(Thing::Entry(sheet.form.path.clone(), symbol))));
            }
            if icons::button(icons::ICON_DELETE, &format!("Remove {}", caption.words)).clicked(ui) {
                let is_named = matches!(sheet.form.holds(&at[..at.len() - 1]), Some(Holds::Named(_))) && at.len() <= 4;
                let removal: Action = if is_named {
                    questions::remove_entry_of_theme(sheet.cx, at).into()
                } else {
                    sheet.edit(at, None).into()
                };
                sheet.actions.push(removal);
            }
        } else {
            let reset = ui.add(Button::new(RichText::new("Reset").small().weak()).small().frame_when_inactive(false));
            if reset.on_hover_text("Take this out of the file, so that what is inherited or usual counts").clicked() {
                sheet.set(at, Value::None);
            }
        }
    }

    /// A table as one row, with its main key's control. The other keys fold out below.
    fn folding(&mut self, ui: &mut Ui, at: &[String], holds: Holds, caption: Caption<'_>) {
        let Some(table) = holds.table() else { return };
        let form = self.sheet.form;
        let node = form.node(at);
        // A list's items may be lists again, so they are only gone into once declared.
        if node.is_none() && table.short == Some("default") {
            return self.row(ui, at, caption, None, |sheet, ui, label| {
                if ui.small_button("Declare").labelled_by(label).clicked() {
                    sheet.set(&within(at, "type"), "int");
                }
            });
        }
        let is_off =
            matches!(holds, Holds::TableOrOff(..)) && node.is_some_and(|node| node.value() == Value::Bool(false));
        let main = main_key(table);
        let mut fold = CollapsingState::load_with_default_open(ui.ctx(), fold_id(at), false);
        self.row(ui, at, caption, Some(&mut fold), |sheet, ui, label| {
            if let Some(key) = main {
                sheet.control(ui, &within(at, key.name), key.holds, key.usual(), label);
            } else {
                ui.add(Label::new(RichText::new(summary(sheet, at, table)).weak()).truncate());
            }
        });
        for problem in main
            .into_iter()
            .filter(|_| node.is_some_and(|node| node.is_table()))
            .flat_map(|key| self.sheet.problems_at(&within(at, key.name)))
        {
            ui.colored_label(look::bad_text(ui), &problem.message);
        }
        let indent = ui.scope_id().with(at);
        fold.show_body_unindented(ui, |ui| {
            ui.indent(indent, |ui| {
                if let Holds::TableOrOff(_, words) = holds
                    && ui.checkbox(&mut { is_off }, words).changed()
                {
                    let edit = if is_off {
                        Edit::CreateFile(within(at, "file"), None)
                    } else {
                        self.sheet.edit(at, Some(false.into()))
                    };
                    self.sheet.actions.push(edit);
                }
                let default = within(at, "default");
                if table.short == Some("default") && self.sheet.is_own(&default) && !form.is_inherited(at) {
                    let hint = "Without a default, scripts see () until it is given a value";
                    if ui.small_button("Make it optional").on_hover_text(hint).clicked() {
                        self.sheet.set(&default, Value::None);
                    }
                }
                self.table(ui, at, table, |key| !is_off && main.is_none_or(|main| main.name != key.name));
                ui.add_space(4.0);
            });
        });
    }

    fn entries(&mut self, ui: &mut Ui, at: &[String], entries: &'static Entries, caption: Caption<'_>) {
        ui.add_space(4.0);
        look::section(ui, caption.words);
        if at.len() == 1 {
            ui.label(RichText::new(look::quoted(caption.help)).small().weak());
        }
        for name in self.sheet.form.names(at) {
            let slot = within(at, &name);
            let help = self.sheet.form.value(&within(&slot, "help"));
            let caption = Caption { words: &name, help: help.as_text().unwrap_or(""), is_entry: true };
            self.any(ui, &slot, entries.holds, Value::None, caption);
        }
        if ui.button(RichText::new(format!("Add {}…", entries.noun)).color(look::good_text(ui))).clicked() {
            self.sheet.actions.push(Question::Entry(at.into(), entries));
        }
        ui.add_space(8.0);
    }

    fn list(&mut self, ui: &mut Ui, at: &[String], table: &'static Table, fresh: &str, caption: Caption<'_>) {
        look::section(ui, caption.words);
        let count = self.sheet.form.node(at).map_or(0, |node| node.one_or_many().len());
        for index in 0..count {
            let words = (index + 1).to_string();
            self.folding(
                ui,
                &within(at, &index.to_string()),
                Holds::Table(table),
                Caption { words: &words, help: "", is_entry: true },
            );
        }
        if ui.button(RichText::new("Add one").color(look::good_text(ui))).clicked() {
            self.sheet.set(&within(at, &count.to_string()), Holds::literal(fresh));
        }
    }
}

/// The key whose control stands in a folded table's own row.
fn main_key(table: &'static Table) -> Option<&'static Key> {
    let is_main = |key: &&Key| table.short == Some(key.name) || matches!(key.holds, Holds::Keys);
    table.keys.iter().find(is_main).filter(|key| table.keys.iter().all(|other| other.unless != Some(key.name)))
}

/// A few of a table's plain values, for while it is folded.
fn summary(sheet: &Sheet<'_>, at: &[String], table: &Table) -> String {
    let said = |key: &Key| {
        let value = sheet.form.value(&within(at, key.name));
        let words = match &value {
            Value::None | Value::Record(_) => return None,
            Value::List(items) if matches!(key.holds, Holds::List(..)) => {
                return Some(text::counted(items.len(), "voice"));
            }
            _ => value.to_string(),
        };
        Some(format!("{} {words}", key.label.to_lowercase()))
    };
    table.keys.iter().filter_map(said).take(3).collect::<Vec<_>>().join(", ")
}
