//! Adding to a theme: a kind, a script, an entry of one of its tables, and a key for an action.

use super::confirm::{closing, or_cancel};
use crate::authoring::forms::{Entries, Holds};
use crate::authoring::slots::{Slot, slot};
use crate::authoring::workspace::{Edit, Start, check_new_name};
use crate::engine::content::keys::Chord;
use crate::engine::content::text::{self, sentence};
use crate::engine::content::theme::{RESERVED_FIELDS, Theme};
use crate::engine::content::value::Value;
use crate::ui::common::dialog::Manner;
use crate::ui::common::key_press::{KeyPress, is_modifier, key_name};
use crate::ui::common::{dialog, look};
use crate::ui::workshop::action::{Action, Actions, ProjectAction, StudioAction};
use crate::ui::workshop::context::{Context, Dialog};
use crate::ui::workshop::editor::state::{EditorAction, Side};
use crate::ui::workshop::tab::Tab;
use egui::{Key, Ui};

/// A name that is being typed, and why the last try was refused.
#[derive(Default)]
pub struct NameField {
    pub typed: String,
    refusal: String,
}

impl NameField {
    pub fn with(typed: String) -> Self {
        Self { typed, refusal: String::new() }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let field = ui.add(egui::TextEdit::singleline(&mut self.typed).hint_text("Name").desired_width(f32::INFINITY));
        dialog::focus_selected(ui, &field);
        if !self.refusal.is_empty() {
            ui.colored_label(look::bad_text(ui), &self.refusal);
        }
    }

    /// `Old wall` as `old_wall`.
    pub fn identifier(&self) -> String {
        self.typed.trim().to_lowercase().replace([' ', '-'], "_")
    }

    pub fn buttons(&mut self, ui: &mut Ui, accept: impl FnOnce(&Self) -> Result<Actions, String>) -> Actions {
        or_cancel(ui, "OK", || accept(self).map_err(|why| self.refusal = sentence(&why)).ok())
    }
}

/// Adds a kind, and turns to it.
pub fn add_kind(theme: &Theme, name: String, start: Start, layer: Option<String>) -> Result<Actions, String> {
    check_new_name(theme, &name)?;
    Ok(Actions::one(Edit::AddKind { name: name.clone(), start, layer })
        .then(StudioAction::ChooseKind(name.clone()))
        .then(EditorAction::Hold(Side::Left, name))
        .then(StudioAction::Open(Tab::Kind)))
}

#[derive(Default)]
pub struct NewKind {
    name: NameField,
    start: usize,
    layer: Option<usize>,
}

impl Dialog for NewKind {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let Some(draft) = cx.play().draft() else { return Actions::one(Action::CLOSE_DIALOG) };
        let theme = draft.theme();
        ui.heading("New kind");
        self.name.show(ui);
        look::section(ui, "It begins as");
        let starts = Start::all(&draft.rules);
        egui::Grid::new("starts").num_columns(2).show(ui, |ui| {
            for (index, (label, help)) in starts.iter().map(Start::words).enumerate() {
                ui.radio_value(&mut self.start, index, label);
                ui.add(egui::Label::new(egui::RichText::new(help).weak()).wrap());
                ui.end_row();
            }
        });
        let has_a_choice = theme.layers.len() > 1 && theme.starters.is_empty();
        if has_a_choice {
            let top = (0..theme.layers.len()).max_by(|a, b| theme.layers[*a].depth.total_cmp(&theme.layers[*b].depth));
            let hero = theme.kinds.iter().find(|kind| kind.unique).map(|kind| kind.layer);
            let chosen = self.layer.get_or_insert(hero.or(top).unwrap_or(0));
            ui.horizontal_wrapped(|ui| {
                ui.label("On the layer");
                for (index, layer) in theme.layers.iter().enumerate() {
                    ui.selectable_value(chosen, index, &layer.name);
                }
            });
        }
        let layer = self.layer.and_then(|index| theme.layers.get(index)).map(|layer| layer.name.clone());
        let start = starts.get(self.start).cloned().unwrap_or(Start::Still);
        self.name.buttons(ui, |name| add_kind(theme, name.identifier(), start, layer))
    }
}

/// A script only runs once the theme names it, so this asks what it is for.
#[derive(Default)]
pub struct NewScript {
    name: NameField,
    /// `None` for a module.
    purpose: Option<Slot>,
}

impl Dialog for NewScript {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let Some(theme) = cx.theme() else { return Actions::one(Action::CLOSE_DIALOG) };
        ui.heading("New script");
        self.name.show(ui);
        ui.radio_value(&mut self.purpose, None, "A module: functions that other scripts share");
        if theme.script.is_none() {
            ui.radio_value(
                &mut self.purpose,
                Some(slot(&["script"])),
                "The game script: winning, the top bar, and the order of a tick",
            );
        }
        look::section(ui, "Or the script of");
        ui.horizontal_wrapped(|ui| {
            for kind in theme.kinds.iter().filter(|kind| kind.script.is_none()) {
                ui.selectable_value(&mut self.purpose, Some(slot(&["kinds", &kind.name, "script"])), &kind.label);
            }
        });
        self.name.buttons(ui, |name| {
            let name = name.identifier().trim_end_matches(".rhai").to_owned();
            let at = self.purpose.clone().unwrap_or_else(|| slot(&["modules", &name]));
            let is_named_for_its_purpose = name.is_empty() && self.purpose.is_some();
            if !text::is_identifier(&name) && !is_named_for_its_purpose {
                return Err(text::IDENTIFIER_RULE.into());
            }
            if self.purpose.is_none() && theme.modules.contains_key(&name) {
                return Err(format!("there is a module `{name}` already"));
            }
            let file = (!name.is_empty()).then(|| format!("{name}.rhai"));
            Ok(Actions::one(Edit::CreateFile(at.clone(), file)).then(ProjectAction::ShowNamed(at)))
        })
    }
}

pub struct NewEntry {
    table: Slot,
    entries: &'static Entries,
    name: NameField,
    fresh: usize,
}

impl NewEntry {
    pub fn new(table: Slot, entries: &'static Entries) -> Self {
        Self { table, entries, name: NameField::default(), fresh: 0 }
    }
}

/// Where an entry of that name goes, or why none can.
fn place_for(theme: &Theme, table: &[String], name: &NameField) -> Result<Slot, String> {
    let sort = table.last().map_or("", String::as_str);
    let is_a_value = ["labels", "fits", "rows"].contains(&sort);
    let name = if is_a_value { name.typed.trim().to_owned() } else { name.identifier() };
    let at = [table, std::slice::from_ref(&name)].concat();
    let is_of_kind = ["tuning", "state"].contains(&sort);
    let kind = table.get(1).and_then(|kind| theme.kind_named(kind)).filter(|_| is_of_kind);
    match () {
        _ if name.is_empty() || !(is_a_value || text::is_identifier(&name)) => Err(text::IDENTIFIER_RULE.into()),
        _ if is_of_kind && RESERVED_FIELDS.contains(&name.as_str()) => {
            Err(format!("every object has `{name}` already"))
        }
        _ if theme.node.find(&at).is_some()
            || kind.is_some_and(|kind| theme[kind].field_names().any(|own| own == name)) =>
        {
            Err(format!("`{name}` is taken"))
        }
        _ => Ok(at),
    }
}

impl Dialog for NewEntry {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let Some(theme) = cx.theme() else { return Actions::one(Action::CLOSE_DIALOG) };
        ui.heading(format!("Add {}", self.entries.noun));
        self.name.show(ui);
        ui.horizontal_wrapped(|ui| {
            for (index, (label, _)) in self.entries.fresh.iter().enumerate().filter(|(_, (label, _))| !label.is_empty())
            {
                ui.radio_value(&mut self.fresh, index, *label);
            }
        });
        let value = Holds::literal(self.entries.fresh[self.fresh].1);
        self.name.buttons(ui, |name| {
            let at = place_for(theme, &self.table, name)?;
            Ok(Actions::one(Edit::AddEntry(at.clone(), value)).then(StudioAction::ShowKey(at)))
        })
    }
}

/// Waits for a key, or for a chord.
pub struct BindKey {
    pub at: Slot,
    pub keys: Vec<Value>,
    /// A modifier counts as the key if it is let go with no other.
    pub modifier: Option<Key>,
}

impl Dialog for BindKey {
    fn manner(&self) -> Manner {
        Manner::MustAnswer
    }

    fn show(&mut self, ui: &mut Ui, _cx: Context<'_>) -> Actions {
        ui.heading(format!("A key for {}", self.at[1]));
        ui.label("Press the key, with any of Ctrl, Alt and Shift.");
        let mut name = None;
        if let Some(press) = KeyPress::first(ui) {
            let held = [
                (press.modifiers.ctrl || press.modifiers.command, "Ctrl+"),
                (press.modifiers.alt, "Alt+"),
                (press.modifiers.shift, "Shift+"),
            ];
            let chord: String = held.into_iter().filter_map(|(is_held, word)| is_held.then_some(word)).collect();
            self.modifier = Some(press.place).filter(|key| is_modifier(*key));
            name = self.modifier.is_none().then(|| format!("{chord}{}", key_name(press.place)));
        }
        name = name.or_else(|| self.modifier.filter(|key| !ui.input(|input| input.key_down(*key))).map(key_name));
        let cancel = ui.add(egui::Button::new("Cancel").sense(egui::Sense::CLICK));
        let Some(name) = name.filter(|name| Chord::check(name).is_ok()).map(Value::from) else {
            return Actions::all(cancel.clicked().then_some(Action::CLOSE_DIALOG));
        };
        let keys = self.keys.iter().filter(|key| **key != name).cloned().chain([name.clone()]);
        closing(Actions::one(Edit::SetInTheme(self.at.clone(), Some(Value::list(keys)))))
    }
}
