//! Form widgets made from a theme's declarations.

use crate::app::look;
use crate::content::field::{Field, FieldType};
use crate::content::theme::Theme;
use crate::content::value::Value;
use egui::{Align, DragValue, Layout, Slider, TextEdit, Ui};

/// A range wider than this is typed or dragged, since a slider could not hit one value in it.
const SLIDER_STEPS: f64 = 400.0;

/// Widgets for the fields that are not hidden, under their groups. Gives the one that changed.
pub fn form<'a>(
    ui: &mut Ui,
    theme: &Theme,
    fields: impl Iterator<Item = (&'a Field, &'a Value)>,
) -> Option<(usize, Value)> {
    let mut groups: indexmap::IndexMap<&str, Vec<_>> = Default::default();
    fields
        .enumerate()
        .filter(|(_, (field, _))| !field.hidden)
        .for_each(|entry| groups.entry(&entry.1.0.group).or_default().push(entry));
    let (mut changed, few) = (None, groups.len() <= 3);
    for (number, (group, entries)) in groups.into_iter().enumerate() {
        let mut rows = |ui: &mut Ui| {
            for (index, (field, value)) in &entries {
                changed = row(ui, theme, field, value).map(|value| (*index, value)).or(changed.take());
            }
        };
        if group.is_empty() {
            rows(ui)
        } else {
            drop(egui::CollapsingHeader::new(group).default_open(few || number == 0).show(ui, rows))
        }
    }
    changed
}

/// A label and a widget. Gives the new value when it changed to one that fits.
pub fn row(ui: &mut Ui, theme: &Theme, field: &Field, value: &Value) -> Option<Value> {
    let is_tall = field.multiline || matches!(field.holds, FieldType::List(_) | FieldType::Record(_));
    let label = |ui: &mut Ui| {
        let range = field.min.zip(field.max).map(|(min, max)| format!("\nFrom {min} to {max}.")).unwrap_or_default();
        ui.add(egui::Label::new(&field.label).truncate())
            .on_hover_text(format!("{}{range}\n`{}`", field.help, field.name).trim())
            .id
    };
    let changed = ui.push_id(field.name.as_str(), |ui| {
        if is_tall || (has_slider(field) && !field.default.is_none()) {
            let id = label(ui);
            return widget(ui, theme, field, value, id);
        }
        let sides = egui::Sides::new().shrink_left();
        sides
            .show(ui, label, |ui| {
                let id = ui.scope_id();
                let mut given = !value.is_none();
                let switched = field.default.is_none()
                    && ui.checkbox(&mut given, "").on_hover_text("Whether a value is given").changed();
                if switched {
                    Some(if given { field.blank() } else { Value::None })
                } else {
                    given.then(|| widget(ui, theme, field, value, id)).flatten()
                }
            })
            .1
    });
    changed.inner.and_then(|new| field.validate(new).ok()).filter(|new| new != value)
}

fn has_slider(field: &Field) -> bool {
    let is_number = matches!(field.holds, FieldType::Int | FieldType::Float)
        && field.choices.is_empty()
        && !field.default.is_none();
    is_number
        && field.min.zip(field.max).is_some_and(|(min, max)| max - min <= SLIDER_STEPS || (min >= 0.0 && !field.fixed))
}

fn menu(ui: &mut Ui, value: &Value, choices: impl Iterator<Item = Value>) -> Option<Value> {
    let mut chosen = value.clone();
    egui::ComboBox::from_id_salt("choice").selected_text(value.to_string()).width(110.0).truncate().show_ui(ui, |ui| {
        choices.for_each(|choice| drop(ui.selectable_value(&mut chosen, choice.clone(), choice.to_string())));
    });
    Some(chosen)
}

fn widget(ui: &mut Ui, theme: &Theme, field: &Field, value: &Value, label: egui::Id) -> Option<Value> {
    let names = |names: Vec<&String>| {
        [""].into_iter().chain(names.into_iter().map(String::as_str)).map(Value::from).collect::<Vec<_>>().into_iter()
    };
    match &field.holds {
        _ if !field.choices.is_empty() => menu(ui, value, field.choices.iter().cloned()),
        FieldType::Kind => menu(ui, value, theme.kinds.iter().map(|kind| kind.name.clone().into())),
        FieldType::Sprite => menu(ui, value, names(theme.sprites.keys().collect())),
        FieldType::Sound => menu(ui, value, names(theme.sounds.keys().collect())),
        FieldType::Bool => {
            let mut on = value.is_on();
            ui.checkbox(&mut on, "").changed().then(|| on.into())
        }
        FieldType::Int | FieldType::Float => {
            let (mut number, whole) = (value.as_number().unwrap_or(0.0), field.holds == FieldType::Int);
            let range = field.min.unwrap_or(-1e15)..=field.max.unwrap_or(1e15);
            let decimals = if whole { 0 } else { 4 };
            let response = if has_slider(field) {
                ui.spacing_mut().slider_width = (ui.available_width() - 72.0).max(40.0);
                let wide = range.end() - range.start() > SLIDER_STEPS;
                ui.add(
                    Slider::new(&mut number, range)
                        .max_decimals(decimals)
                        .logarithmic(wide)
                        .smallest_positive(1.0)
                        .clamping(egui::SliderClamping::Edits),
                )
                .labelled_by(label)
            } else {
                ui.add(
                    DragValue::new(&mut number)
                        .range(range)
                        .clamp_existing_to_range(false)
                        .max_decimals(decimals)
                        .speed(0.5),
                )
            };
            response.changed().then(|| if whole { (number.round() as i64).into() } else { number.into() })
        }
        FieldType::Text => {
            let mut text = value.as_text().unwrap_or("").to_owned();
            let edit = if field.multiline {
                TextEdit::multiline(&mut text).desired_rows(3).desired_width(f32::INFINITY)
            } else {
                TextEdit::singleline(&mut text).desired_width(110.0)
            };
            ui.add(edit).changed().then(|| text.into())
        }
        FieldType::Object => {
            ui.weak("set in play");
            None
        }
        FieldType::Record(parts) => {
            let (index, new) =
                form(ui, theme, parts.iter().map(|part| (part, value.get(&part.name).unwrap_or(&part.default))))?;
            let part = |(at, part): (usize, &Field)| {
                Some((part.name.clone(), if at == index { new.clone() } else { value.get(&part.name)?.clone() }))
            };
            Some(Value::record(parts.iter().enumerate().filter_map(part)))
        }
        FieldType::List(item) => list(ui, theme, field, item.as_deref(), value.items()),
    }
}

fn list(ui: &mut Ui, theme: &Theme, field: &Field, declared: Option<&Field>, items: &[Value]) -> Option<Value> {
    let guessed = field.item_like(items.first().or(field.default.items().first()));
    let (item, mut items) = (declared.unwrap_or(&guessed), items.to_vec());
    let mut removed = None;
    for (index, value) in items.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            egui::Frame::new().fill(ui.visuals().window_fill).corner_radius(4).inner_margin(4).show(ui, |ui| {
                ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    removed =
                        ui.small_button("×").on_hover_text("Remove this entry").clicked().then_some(index).or(removed);
                    let id = ui.scope_id();
                    ui.vertical(|ui| widget(ui, theme, item, value, id).into_iter().for_each(|new| *value = new));
                });
            });
        });
    }
    removed.into_iter().for_each(|index| drop(items.remove(index)));
    let room = field.max.is_none_or(|max| (items.len() as f64) < max);
    if ui.add_enabled(room, egui::Button::new(egui::RichText::new("Add").color(look::good_text(ui))).small()).clicked()
    {
        items.push(item.blank());
    }
    Some(Value::list(items))
}

/// A field's default as one cell of a table.
pub fn cell(ui: &mut Ui, theme: &Theme, field: &Field) -> Option<Value> {
    let (label, mut unbounded) = (ui.scope_id(), field.clone());
    // Without limits a number gets a small box instead of a slider; they are applied afterwards.
    (unbounded.min, unbounded.max) = (None, None);
    let changed = match &field.holds {
        FieldType::List(_) | FieldType::Record(_) => {
            let menu = ui.menu_button(field.default.to_string().trim_matches(['[', ']']), |ui| {
                widget(ui, theme, field, &field.default, label)
            });
            menu.inner.flatten()
        }
        _ => widget(ui, theme, &unbounded, &field.default, label),
    };
    changed.and_then(|new| field.validate(new).ok()).filter(|new| *new != field.default)
}
