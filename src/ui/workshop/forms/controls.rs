//! The control for each sort of plain value.

use super::sheet::{CONTROL_WIDTH, Sheet, TextField};
use crate::authoring::edit::colours::hex;
use crate::authoring::forms::{Among, Holds, type_key};
use crate::engine::content::field::{Field, FieldType};
use crate::engine::content::picture::parse_colour;
use crate::engine::content::text;
use crate::engine::content::value::Value;
use crate::ui::workshop::action::Question;
use crate::ui::workshop::widgets;
use egui::{Button, ComboBox, DragValue, Id, Ui};

/// A value or a list of them, as a list.
fn items_of(value: &Value) -> Vec<Value> {
    match value {
        Value::List(items) => items.to_vec(),
        Value::None => Vec::new(),
        one => vec![one.clone()],
    }
}

fn as_line(value: &Value) -> String {
    items_of(value).iter().map(Value::to_string).collect::<Vec<_>>().join(", ")
}

fn number_value(number: f64) -> Value {
    if number.fract() == 0.0 { Value::Int(number as i64) } else { number.into() }
}

fn read_word(word: &str, holds: Holds) -> Result<Value, String> {
    match holds {
        Holds::Whole(least, most) => {
            let number = word.parse().ok().filter(|number| (least..=most).contains(number));
            number.map(Value::Int).ok_or(format!("`{word}` is not a whole number from {least} to {most}"))
        }
        Holds::Number(least, most) => {
            let number = word.parse().ok().filter(|number| (least..=most).contains(number));
            number.map(number_value).ok_or(format!("`{word}` is not a number from {least} to {most}"))
        }
        Holds::Colour => parse_colour(word).map(|_| word.into()),
        _ => Ok(word.into()),
    }
}

fn read_line(line: &str, holds: Holds) -> Result<Value, String> {
    let words = line.split(", ").flat_map(str::split_whitespace).map(|word| word.trim_end_matches(','));
    let words = words.flat_map(|word| if word.contains('(') { vec![word] } else { word.split(',').collect() });
    words
        .filter(|word| !word.is_empty())
        .map(|word| read_word(word, holds))
        .collect::<Result<Vec<_>, _>>()
        .map(Value::list)
}

/// Choices may have spaces in them.
fn read_choices(line: &str, field: &Field) -> Result<Value, String> {
    let mut free = field.clone();
    free.choices.clear();
    let choices = line.split(',').map(str::trim).filter(|choice| !choice.is_empty()).map(|choice| free.parse(choice));
    choices.collect::<Result<Vec<_>, _>>().map(Value::list)
}

fn drag(ui: &mut Ui, holds: Holds, value: &Value, name: &str, label: Id) -> Option<Value> {
    let (range, decimals) = match holds {
        Holds::Whole(least, most) => (least as f64..=most as f64, 0),
        Holds::Number(least, most) => (least..=most, 3),
        _ => return None,
    };
    let mut number = value.as_number().unwrap_or(0.0);
    let speed = if range.end() - range.start() <= 4.0 || number.fract() != 0.0 { 0.01 } else { 0.2 };
    let field = DragValue::new(&mut number).range(range).clamp_existing_to_range(false).speed(speed);
    let field = field.max_decimals(decimals).custom_formatter(|number, _| number.to_string());
    let prefix = if name.is_empty() { String::new() } else { format!("{name} ") };
    let has_changed = ui.add(field.prefix(prefix)).labelled_by(label).changed();
    let scale = 10f64.powi(decimals as i32);
    has_changed.then(|| number_value((number * scale).round() / scale))
}

/// What a key that has no value starts from.
fn first_value(holds: Holds) -> Value {
    match holds {
        Holds::Whole(least, most) => Value::Int(1.clamp(least, most)),
        Holds::Number(least, most) => number_value(1f64.clamp(least, most)),
        Holds::Several([_, _, _, _], _) => Value::list([-400i64, -225, 400, 225]),
        Holds::Several(names, each) => Value::list(names.iter().map(|_| first_value(*each))),
        _ => "#ffffff".into(),
    }
}

fn colour(ui: &mut Ui, value: &Value, label: Id) -> Option<Value> {
    let mut colour = parse_colour(value.as_text()?).unwrap_or([255; 4]);
    let has_changed = widgets::colour::button(ui, &mut colour, label);
    has_changed.then(|| hex(colour).into())
}

impl Sheet<'_> {
    /// `usual` is what counts while the key has no value.
    pub(super) fn control(&mut self, ui: &mut Ui, at: &[String], holds: Holds, usual: Value, label: Id) {
        let written = self.form.value(at);
        let value = if written.is_none() { self.implied(at).unwrap_or(usual) } else { written };
        let text_field = |written: String, hint: &'static str| TextField { written, hint, is_tall: false, label };
        let changed = match holds {
            Holds::Whole(..) | Holds::Number(..) | Holds::Several(..) | Holds::Colour if value.is_none() => {
                ui.add(Button::new("Set").small()).labelled_by(label).clicked().then(|| self.first_value(at, holds))
            }
            Holds::Flag => {
                let mut on = value.is_on();
                ui.checkbox(&mut on, "").labelled_by(label).changed().then(|| on.into())
            }
            Holds::Whole(..) | Holds::Number(..) => drag(ui, self.narrowed(at, holds), &value, "", label),
            Holds::Several(names, each) => {
                let mut numbers = items_of(&value);
                numbers.resize(names.len(), first_value(*each));
                let mut has_changed = false;
                for (name, number) in names.iter().zip(&mut numbers) {
                    if let Some(new) = drag(ui, *each, number, name, label) {
                        *number = new;
                        has_changed = true;
                    }
                }
                has_changed.then(|| Value::list(numbers))
            }
            Holds::Text | Holds::Prose => {
                let written = value.as_text().unwrap_or("").to_owned();
                let is_tall = matches!(holds, Holds::Prose);
                return self.text(ui, at, TextField { is_tall, ..text_field(written, "") }, |text| Ok(text.into()));
            }
            Holds::Line(each) => {
                return self.text(ui, at, text_field(as_line(&value), ""), |line| read_line(line, *each));
            }
            Holds::Colour => {
                let mixed = colour(ui, &value, label);
                let read = |text: &str| read_word(text.trim(), Holds::Colour);
                ui.allocate_ui([100.0, 20.0].into(), |ui| {
                    self.text(ui, at, text_field(value.to_string(), "#rrggbb"), read)
                });
                mixed
            }
            Holds::ColourOrField => {
                let is_colour = value.as_text().is_some_and(|text| text.starts_with('#'));
                let chosen = self.menu(ui, at, Among::StateOrVars, &value, label);
                let mixed = if is_colour {
                    colour(ui, &value, label)
                } else {
                    ui.button("A colour").clicked().then(|| "#ffffff".into())
                };
                chosen.or(mixed)
            }
            Holds::One(among) => self.menu(ui, at, among, &value, label),
            Holds::Many(among) => return self.several(ui, at, &value, Some(among)),
            Holds::Keys => return self.several(ui, at, &value, None),
            Holds::Choices => {
                let Some(field) = self.form.declaration_around(at) else { return };
                let field_text = text_field(as_line(&value), "any; or a list, with commas");
                return self.text(ui, at, field_text, |line| read_choices(line, &field));
            }
            Holds::Declared => self.declared(ui, at, &value, label),
            Holds::File(sort) => return self.file(ui, at, sort, label),
            _ => None,
        };
        if let Some(new) = changed {
            self.set(at, new);
        }
    }

    /// What follows from the other keys, for one that is left out.
    fn implied(&self, at: &[String]) -> Option<Value> {
        match at {
            [.., key] if key == "type" => Some(type_key(&self.form.declaration_around(at)?.holds).into()),
            [kinds, kind, key] if kinds == "kinds" && key == "name" => Some(text::title(kind).into()),
            _ => None,
        }
    }

    /// A declaration's limits start where its default fits.
    fn first_value(&self, at: &[String], holds: Holds) -> Value {
        let default = self.form.declaration_around(at).map(|field| field.default.as_number().unwrap_or(0.0));
        match (default, at.last().map(String::as_str)) {
            (Some(default), Some("min")) => number_value(default.min(0.0).floor()),
            (Some(default), Some("max")) => number_value(default.max(100.0).ceil()),
            _ => first_value(holds),
        }
    }

    /// A fraction among its limits would turn a whole number into any number.
    fn narrowed(&self, at: &[String], holds: Holds) -> Holds {
        let is_whole = self.form.declaration_around(at).is_some_and(|field| field.holds != FieldType::Float);
        if is_whole { Holds::Whole(-1_000_000_000_000, 1_000_000_000_000) } else { holds }
    }

    fn menu(&mut self, ui: &mut Ui, at: &[String], among: Among, value: &Value, label: Id) -> Option<Value> {
        let mut chosen = None;
        let menu =
            ComboBox::from_id_salt(at).selected_text(among.words_for(value)).width(150.0).height(360.0).truncate();
        let entries = |ui: &mut Ui| {
            let is_needed = at.last().is_some_and(|key| ["default", "type"].contains(&key.as_str()));
            let none = (self.is_own(at) && !is_needed).then_some(Value::None);
            let choices = self.form.choices(among, at);
            if choices.is_empty() {
                ui.weak("There is none to choose yet.");
            }
            for choice in none.into_iter().chain(choices) {
                if ui.selectable_label(choice == *value, among.words_for(&choice)).clicked() && choice != *value {
                    chosen = Some(choice);
                }
            }
        };
        menu.show_ui(ui, entries).response.labelled_by(label);
        chosen
    }

    /// Names that a click takes away, and a way to add one: from a menu, or else by pressing a key.
    fn several(&mut self, ui: &mut Ui, at: &[String], value: &Value, among: Option<Among>) {
        let before = items_of(value);
        let mut items = before.clone();
        items.retain(|item| !ui.button(format!("{item}  ×")).on_hover_text("Take it away").clicked());
        if let Some(among) = among {
            ui.menu_button("Add…", |ui| {
                let others = self.form.choices(among, at).into_iter().filter(|choice| !before.contains(choice));
                egui::ScrollArea::vertical()
                    .show(ui, |ui| items.extend(others.filter(|choice| ui.button(choice.to_string()).clicked())));
            });
        } else if ui.button("Add a key…").clicked() {
            self.actions.push(Question::BindKey(at.into(), before.clone()));
        }
        if items != before {
            let list = self.unless_empty(at, Value::list(items));
            self.set(at, list);
        }
    }

    fn declared(&mut self, ui: &mut Ui, at: &[String], value: &Value, label: Id) -> Option<Value> {
        let (field, scope) = self.form.declaration_around(at).zip(self.cx.scope())?;
        if value.is_none() {
            return ui.add(Button::new("Set").small()).labelled_by(label).clicked().then(|| field.blank());
        }
        let value = field.validate(value.clone()).unwrap_or_else(|_| field.blank());
        let column = |ui: &mut Ui| {
            ui.set_max_width(CONTROL_WIDTH.min(ui.available_width()));
            ui.push_id(at, |ui| widgets::bare(ui, scope, &field, &value, &field.label)).inner
        };
        ui.vertical(column).inner
    }
}
