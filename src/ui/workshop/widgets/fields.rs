//! A form made from declarations, and the widget for each type of value.

use super::menus::{self, CONTROL_WIDTH};
use super::refusal::note_not_in_effect;
use super::scope::{Scope, colour_of_entry};
use crate::authoring::edit::colours::hex;
use crate::engine::content::field::{Field, FieldType};
use crate::engine::content::picture::{self, parse_colour};
use crate::engine::content::value::Value;

use crate::ui::common::look;
use egui::collapsing_header::CollapsingState;
use egui::{Align, DragValue, Layout, RichText, Slider, TextEdit, Ui, vec2};
use indexmap::IndexMap;

/// A range wider than this is typed or dragged, since a slider could not hit one value in it.
const SLIDER_STEPS: f64 = 400.0;
/// With less room than this, a label goes above its control.
const LEAST_LABEL_WIDTH: f32 = 64.0;

/// A field's new value.
pub struct FieldChange {
    pub value: Value,
    /// For a list, the index of the entry that was taken out.
    pub removed: Option<usize>,
}

impl From<Value> for FieldChange {
    fn from(value: Value) -> Self {
        Self { value, removed: None }
    }
}

/// What was typed into a field that cannot take it. It stays in the form, with the reason, until it is put right.
#[derive(Clone)]
struct Refused {
    /// The field's real value.
    instead_of: Value,
    typed: Value,
    why: String,
}

/// Shows a field with `show`, and gives a change only if the field takes it.
fn checked(
    ui: &mut Ui,
    field: &Field,
    value: &Value,
    show: impl FnOnce(&mut Ui, &Value) -> Option<FieldChange>,
) -> Option<FieldChange> {
    let id = ui.scope_id().with("refused");
    let mut refused =
        ui.data(|data| data.get_temp::<Option<Refused>>(id)).flatten().filter(|refused| refused.instead_of == *value);
    let mut taken = None;
    if let Some(change) = show(ui, refused.as_ref().map_or(value, |refused| &refused.typed)) {
        match field.validate(change.value.clone()) {
            Ok(new) => {
                refused = None;
                taken = (new != *value).then_some(FieldChange { value: new, ..change });
            }
            Err(why) => refused = Some(Refused { instead_of: value.clone(), typed: change.value, why }),
        }
    }
    if let Some(Refused { why, .. }) = &refused {
        ui.colored_label(look::bad_text(ui), format!("Not in effect: {why}."));
        note_not_in_effect(ui.ctx(), format!("“{}”: {why}", field.label));
    }
    ui.data_mut(|data| data.insert_temp(id, refused));
    taken
}

/// Widgets for the fields that are not hidden, under their groups. Gives the one that changed.
pub fn form<'a>(
    ui: &mut Ui,
    scope: Scope<'_>,
    fields: impl Iterator<Item = (&'a Field, &'a Value)>,
) -> Option<(usize, FieldChange)> {
    let mut groups: IndexMap<&str, Vec<_>> = IndexMap::new();
    for (index, (field, value)) in fields.enumerate().filter(|(_, (field, _))| !field.hidden) {
        groups.entry(&field.group).or_default().push((index, field, value));
    }
    let has_few_groups = groups.len() <= 3;
    let mut changed = None;
    for (number, (group, entries)) in groups.into_iter().enumerate() {
        let rows = |ui: &mut Ui| {
            for (index, field, value) in entries {
                if let Some(change) = row(ui, scope, field, value) {
                    changed = Some((index, change));
                }
            }
        };
        if group.is_empty() {
            rows(ui);
        } else {
            // A group stays open from one object to the next.
            let id = egui::Id::unique(("group of fields", group));
            let mut fold = CollapsingState::load_with_default_open(ui.ctx(), id, has_few_groups || number == 0);
            look::fold_heading(ui, &mut fold, group, RichText::new(group).strong());
            fold.show_body_unindented(ui, rows);
        }
    }
    changed
}

/// A label and a widget. Gives the new value when it changed to one that fits.
fn row(ui: &mut Ui, scope: Scope<'_>, field: &Field, value: &Value) -> Option<FieldChange> {
    ui.push_id(field.name.as_str(), |ui| checked(ui, field, value, |ui, value| labelled(ui, scope, field, value))).inner
}

fn labelled(ui: &mut Ui, scope: Scope<'_>, field: &Field, value: &Value) -> Option<FieldChange> {
    let is_tall = field.multiline || matches!(field.holds, FieldType::List(_) | FieldType::Record(_));
    let label = |ui: &mut Ui| {
        let range = field.min.zip(field.max).map(|(min, max)| format!("\nFrom {min} to {max}.")).unwrap_or_default();
        let tip = |ui: &mut Ui| look::key_tip(ui, &format!("{}{range}", field.help), &field.name);
        ui.add(egui::Label::new(&field.label).wrap()).on_hover_ui(tip);
    };
    if let (FieldType::List(item), []) = (&field.holds, &field.choices[..]) {
        label(ui);
        return Some(list(ui, scope, field, item.as_deref(), value.items()));
    }
    if is_tall {
        label(ui);
        return widget(ui, scope, field, value, &field.label).map(FieldChange::from);
    }
    let control = |ui: &mut Ui| {
        let mut given = !value.is_none();
        if field.default.is_none() {
            let switch = ui.checkbox(&mut given, if value.is_none() { "not given" } else { "" });
            if switch.accessible_name(format!("Give {}", field.label)).changed() {
                return Some(if given { field.blank() } else { Value::None });
            }
        }
        given.then(|| widget(ui, scope, field, value, &field.label)).flatten()
    };
    let row = Layout::left_to_right(Align::Center);
    let height = ui.spacing().interact_size.y + 2.0;
    let label_width = ui.available_width() - CONTROL_WIDTH - ui.spacing().item_spacing.x;
    if label_width < LEAST_LABEL_WIDTH {
        label(ui);
        return ui.horizontal(control).inner.map(FieldChange::from);
    }
    let columns = |ui: &mut Ui| {
        ui.allocate_ui_with_layout(vec2(label_width, height), row, |ui| {
            ui.set_min_size(vec2(label_width, height));
            label(ui);
        });
        ui.allocate_ui_with_layout(vec2(CONTROL_WIDTH, height), row, control).inner
    };
    ui.horizontal_top(columns).inner.map(FieldChange::from)
}

fn has_slider(field: &Field) -> bool {
    let is_number = matches!(field.holds, FieldType::Int | FieldType::Float)
        && field.choices.is_empty()
        && field.labels.is_empty()
        && field.entry_of.is_none()
        && !field.default.is_none();
    is_number
        && field.min.zip(field.max).is_some_and(|(min, max)| max - min <= SLIDER_STEPS || (min >= 0.0 && !field.fixed))
}

/// The widget alone, for a form that has its own label.
pub fn bare(ui: &mut Ui, scope: Scope<'_>, field: &Field, value: &Value, name: &str) -> Option<Value> {
    let show = |ui: &mut Ui, value: &Value| widget(ui, scope, field, value, name).map(FieldChange::from);
    checked(ui, field, value, show).map(|change| change.value)
}

fn widget(ui: &mut Ui, scope: Scope<'_>, field: &Field, value: &Value, name: &str) -> Option<Value> {
    if let Some(choices) = menus::choices(scope, field) {
        return menus::menu(ui, scope, field, value, &choices, name);
    }
    match &field.holds {
        FieldType::Text if !field.labels.is_empty() && field.labels.iter().all(|(key, _)| key.chars().count() == 1) => {
            menus::letters(ui, field, value.as_text().unwrap_or(""))
        }
        // A text whose default is a colour is taken for one.
        FieldType::Text if field.default.as_text().is_some_and(|text| parse_colour(text).is_ok()) => {
            let mut colour = parse_colour(value.as_text().unwrap_or("")).unwrap_or(picture::WHITE);
            let label = ui.weak(value.to_string()).accessible_name(name);
            super::colour::button(ui, &mut colour, label.id).then(|| hex(colour).into())
        }
        FieldType::Bool => {
            let mut on = value.is_on();
            ui.checkbox(&mut on, "").accessible_name(name).changed().then(|| on.into())
        }
        FieldType::Int | FieldType::Float => {
            let mut number = value.as_number().unwrap_or(0.0);
            let whole = field.holds == FieldType::Int;
            let range = field.min.unwrap_or(-1e15)..=field.max.unwrap_or(1e15);
            let decimals = if whole { 0 } else { 4 };
            let response = if has_slider(field) {
                let digits = (range.end().max(1.0).log10() as f32 + 1.0).floor().max(4.0);
                let number_width = if whole { 28.0 } else { 40.0 } + 8.0 * digits;
                ui.spacing_mut().slider_width = (ui.available_width() - number_width).max(40.0);
                let is_too_long_for_steps = range.end() - range.start() > SLIDER_STEPS;
                ui.add(
                    Slider::new(&mut number, range)
                        .max_decimals(decimals)
                        .logarithmic(is_too_long_for_steps)
                        .smallest_positive(1.0)
                        .clamping(egui::SliderClamping::Edits),
                )
                .accessible_name(name)
            } else {
                ui.add(
                    DragValue::new(&mut number)
                        .range(range)
                        .clamp_existing_to_range(false)
                        .max_decimals(decimals)
                        .speed(0.5),
                )
                .accessible_name(name)
            };
            response.changed().then(|| if whole { (number.round() as i64).into() } else { number.into() })
        }
        FieldType::Text | FieldType::Level | FieldType::Kind | FieldType::Sprite | FieldType::Sound => {
            let mut text = value.as_text().unwrap_or("").to_owned();
            let edit = if field.multiline {
                TextEdit::multiline(&mut text).desired_rows(3).desired_width(f32::INFINITY)
            } else {
                TextEdit::singleline(&mut text).desired_width(CONTROL_WIDTH)
            };
            ui.add(edit).accessible_name(name).changed().then(|| text.into())
        }
        FieldType::Object => {
            ui.weak("set in play");
            None
        }
        FieldType::Record(parts) => {
            let (index, new) =
                form(ui, scope, parts.iter().map(|part| (part, value.get(&part.name).unwrap_or(&part.default))))?;
            let part = |(at, part): (usize, &Field)| {
                Some((part.name.clone(), if at == index { new.value.clone() } else { value.get(&part.name)?.clone() }))
            };
            Some(Value::record(parts.iter().enumerate().filter_map(part)))
        }
        FieldType::List(item) => Some(list(ui, scope, field, item.as_deref(), value.items()).value),
    }
}

fn list(ui: &mut Ui, scope: Scope<'_>, field: &Field, declared: Option<&Field>, items: &[Value]) -> FieldChange {
    let guessed = field.item_like(items.first().or(field.default.items().first()));
    let item = declared.unwrap_or(&guessed);
    if let Some(entries) = scope.entries_for(item) {
        return menus::switches(ui, &entries, items).unwrap_or_else(|| Value::list(items.to_vec())).into();
    }
    let mut items = items.to_vec();
    let mut removed = None;
    let can_spare = field.min.is_none_or(|min| items.len() as f64 > min);
    for (index, value) in items.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            egui::Frame::new().fill(ui.visuals().window_fill).corner_radius(4).inner_margin(4).show(ui, |ui| {
                ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    let button =
                        ui.add_enabled(can_spare, egui::Button::new("×").small()).on_hover_text("Remove this entry");
                    if button.on_disabled_hover_text("The list cannot be shorter").clicked() {
                        removed = Some(index);
                    }
                    if let Some(colour) = colour_of_entry(field, index) {
                        menus::swatch(ui, colour);
                    }
                    let name = format!("{} {}", field.label, index + 1);
                    if let Some(new) = ui.vertical(|ui| widget(ui, scope, item, value, &name)).inner {
                        *value = new;
                    }
                });
            });
        });
    }
    if let Some(index) = removed {
        items.remove(index);
    }
    let room = field.max.is_none_or(|max| (items.len() as f64) < max);
    if ui.add_enabled(room, egui::Button::new(egui::RichText::new("Add").color(look::good_text(ui))).small()).clicked()
    {
        items.push(item.blank());
    }
    FieldChange { value: Value::list(items), removed }
}

/// A value in little room, such as one cell of a table.
pub fn compact(ui: &mut Ui, scope: Scope<'_>, field: &Field, value: &Value, name: &str) -> Option<Value> {
    // Without limits a number gets a small box instead of a slider; they are applied afterwards.
    let mut unbounded = field.clone();
    unbounded.min = None;
    unbounded.max = None;
    let show = |ui: &mut Ui, value: &Value| match &field.holds {
        FieldType::List(_) | FieldType::Record(_) => {
            let menu = egui::containers::menu::MenuButton::new(value.to_string().trim_matches(['[', ']']));
            let stays_open =
                egui::containers::menu::MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
            menu.config(stays_open).ui(ui, |ui| widget(ui, scope, field, value, name)).1.and_then(|shown| shown.inner)
        }
        _ => widget(ui, scope, &unbounded, value, name),
    };
    checked(ui, field, value, |ui, value| show(ui, value).map(FieldChange::from)).map(|change| change.value)
}
