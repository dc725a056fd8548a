//! The widgets for a value that is chosen, not typed.

use super::scope::{Choice, Scope};
use crate::engine::content::field::{Field, FieldType};
use crate::engine::content::value::Value;
use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, Color32, ComboBox, PopupCloseBehavior, Response, Sense, Ui, Vec2};

/// The controls of a form are all this wide, so that they line up.
pub const CONTROL_WIDTH: f32 = 150.0;
const EMBLEM: f32 = 20.0;

pub fn swatch(ui: &mut Ui, colour: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(14.0), Sense::hover());
    ui.painter().circle(rect.center(), 6.0, colour, (1.0, Color32::from_black_alpha(120)));
    response
}

/// All that a field can hold, if that is few enough things to list.
pub fn choices(scope: Scope<'_>, field: &Field) -> Option<Vec<Choice>> {
    let theme = scope.theme;
    let in_words = |value: Value| Choice::new(value.clone(), field.words_for(&value));
    let or_none = |names: Vec<&str>| {
        [Choice::new("", "none")].into_iter().chain(names.into_iter().map(|name| in_words(name.into()))).collect()
    };
    if let Some(listed) = scope.entries_for(field).or_else(|| scope.objects_for(field)) {
        return Some(listed);
    }
    Some(match &field.holds {
        _ if !field.choices.is_empty() => field.choices.iter().cloned().map(in_words).collect(),
        FieldType::Int if !field.labels.is_empty() => {
            let numbers = field.labels.iter().filter_map(|(number, _)| number.parse::<i64>().ok());
            numbers.map(|number| in_words(number.into())).collect()
        }
        FieldType::Kind => theme.kinds.iter().map(|kind| Choice::new(kind.name.clone(), &kind.label)).collect(),
        FieldType::Sprite => {
            let of_kinds =
                theme.kinds.iter().filter(|kind| !kind.hidden && !theme.sprites.contains_key(kind.name.as_str()));
            or_none(theme.sprites.keys().map(String::as_str).chain(of_kinds.map(|kind| kind.name.as_str())).collect())
        }
        FieldType::Sound => or_none(theme.sounds.keys().map(String::as_str).collect()),
        FieldType::Level => {
            or_none(scope.campaign?.stages.iter().flat_map(|stage| &stage.scenarios).map(String::as_str).collect())
        }
        _ => return None,
    })
}

/// The picture or the colour that goes with a choice.
fn emblem(ui: &mut Ui, scope: Scope<'_>, field: &Field, choice: &Choice, side: f32) -> Option<Response> {
    let name = choice.value.as_text().unwrap_or("");
    let sprite = match field.holds {
        FieldType::Sprite => scope.theme.find_sprite(name).ok(),
        FieldType::Kind => scope.theme.kind_named(name).map(|kind| scope.theme[kind].icon()),
        _ => None,
    };
    match sprite {
        Some(sprite) => Some(scope.atlas.icon(ui, sprite, side)),
        None => choice.colour.map(|colour| swatch(ui, colour)),
    }
}

pub fn menu(
    ui: &mut Ui,
    scope: Scope<'_>,
    field: &Field,
    value: &Value,
    choices: &[Choice],
    name: &str,
) -> Option<Value> {
    let present = choices.iter().find(|choice| choice.value == *value);
    let words = present.map_or_else(|| field.words_for(value), |choice| choice.words.clone());
    let mut chosen = None;
    let mut show = |ui: &mut Ui| {
        let left = ui.cursor().left();
        if let Some(present) = present {
            emblem(ui, scope, field, present, EMBLEM);
        }
        let width = (CONTROL_WIDTH - (ui.cursor().left() - left)).min(ui.available_width().max(90.0));
        let menu = ComboBox::from_id_salt("choice").selected_text(&words).width(width).height(360.0).truncate();
        let entries = |ui: &mut Ui| {
            for choice in choices {
                ui.horizontal(|ui| {
                    let picture = emblem(ui, scope, field, choice, 26.0).map(|picture| picture.interact(Sense::CLICK));
                    let entry = Button::selectable(choice.value == *value, &choice.words);
                    let entry = ui.add(entry.wrap_mode(egui::TextWrapMode::Extend));
                    if entry.clicked() || picture.is_some_and(|picture| picture.clicked()) {
                        chosen = Some(choice.value.clone());
                    }
                });
            }
        };
        let size = egui::vec2(width, ui.spacing().interact_size.y);
        ui.allocate_ui(size, |ui| menu.show_ui(ui, entries).response.accessible_name(name).on_hover_text(&words));
    };
    if ui.layout().is_horizontal() {
        show(ui)
    } else {
        ui.horizontal(show);
    }
    chosen
}

/// Text whose letters are switches.
pub fn letters(ui: &mut Ui, field: &Field, text: &str) -> Option<Value> {
    let words = if text.is_empty() { "none".into() } else { field.words_for(&text.into()) };
    let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let mut changed = None;
    let button = |ui: &mut Ui| {
        MenuButton::from_button(Button::new(&words).truncate()).config(stays_open).ui(ui, |ui| {
            for (letter, label) in &field.labels {
                let mut on = text.contains(letter);
                if ui.checkbox(&mut on, label).changed() {
                    changed = Some(if on { format!("{text}{letter}") } else { text.replace(letter, "") }.into());
                }
            }
        })
    };
    ui.allocate_ui(egui::vec2(CONTROL_WIDTH, ui.spacing().interact_size.y), button).inner.0.on_hover_text(&words);
    changed
}

/// A list of entries' numbers, as a switch for each entry.
pub fn switches(ui: &mut Ui, entries: &[Choice], items: &[Value]) -> Option<Value> {
    let mut changed = None;
    let strays = items.iter().filter(|item| entries.iter().all(|entry| entry.value != **item));
    let strays: Vec<Choice> = strays.map(|item| Choice::new(item.clone(), item.to_string())).collect();
    for entry in entries.iter().chain(&strays) {
        ui.horizontal(|ui| {
            let mut on = items.contains(&entry.value);
            if ui.checkbox(&mut on, &entry.words).changed() {
                let others = items.iter().filter(|item| **item != entry.value).cloned();
                changed = Some(Value::list(others.chain(on.then(|| entry.value.clone()))));
            }
            if let Some(colour) = entry.colour {
                swatch(ui, colour);
            }
        });
    }
    changed
}
