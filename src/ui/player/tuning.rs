//! The sliders with which a player changes the kinds' tuning values, beside the running game.

use super::action::Actions;
use super::context::Context;
use super::kinds;
use crate::engine::content::field::{Field, FieldType};
use crate::engine::content::theme::Theme;
use crate::engine::content::value::Value;
use crate::play::Request;
use crate::ui::common::commands::Command;
use crate::ui::common::{icons, window};
use egui::{Align, Layout, ScrollArea, Slider, SliderClamping, Ui};

fn is_offered(field: &Field) -> bool {
    let is_simple = matches!(field.holds, FieldType::Bool | FieldType::Int | FieldType::Float);
    !field.hidden && (is_simple && field.default != Value::None || !field.choices.is_empty())
}

pub fn has_any(theme: &Theme) -> bool {
    theme.kinds.iter().any(|kind| kind.tuning.iter().any(is_offered))
}

pub fn panel(ui: &mut Ui, cx: Context<'_>) -> Actions {
    let mut actions = Actions::none();
    let Some((good, draft)) = cx.play.good().zip(cx.play.draft()) else { return actions };
    let panel = match window::is_narrow(ui.ctx()) {
        true => egui::Panel::top("tuning above").exact_size((ui.available_height() * 0.3).max(110.0)),
        false => egui::Panel::left("tuning").exact_size(250.0),
    };
    panel.resizable(false).show(ui, |ui| {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.strong("Tuning");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                actions.extend(icons::button(icons::ICON_CLOSE, "Close").clicked(ui).then_some(Command::Tuning));
                let reset = ui.add_enabled(cx.play.is_tuned(), egui::Button::new("As it was"));
                actions.extend(reset.clicked().then_some(Request::Untune));
            });
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let theme = good.theme();
            let shown = kinds::groups(theme).into_values().flatten().map(|(id, _)| id);
            for id in shown.chain(theme.kind_ids().filter(|&id| theme[id].hidden)) {
                let (kind, written) = (&theme[id], &draft.theme()[id]);
                if kind.tuning.iter().any(is_offered) {
                    ui.separator();
                    ui.horizontal(|ui| {
                        cx.atlas.icon(ui, kind.icon(), 24.0);
                        ui.strong(&kind.label);
                    });
                }
                for (field, written) in kind.tuning.iter().zip(&written.tuning).filter(|(field, _)| is_offered(field)) {
                    let value = control(ui, field, &written.default);
                    actions.extend(value.map(|value| Request::Tune(format!("{}.{}", kind.name, field.name), value)));
                }
            }
            ui.weak("A tuned game sets no high score.");
        });
    });
    actions
}

/// A number without bounds goes up to a few times what it was `written` as.
fn control(ui: &mut Ui, field: &Field, written: &Value) -> Option<Value> {
    if field.holds == FieldType::Bool {
        let mut is_on = field.default.is_on();
        return ui.checkbox(&mut is_on, &field.label).changed().then(|| is_on.into());
    }
    let label = ui.label(&field.label);
    let label = if field.help.is_empty() { label } else { label.on_hover_text(&field.help) };
    if !field.choices.is_empty() {
        let choices = |ui: &mut Ui| {
            let is_clicked =
                |choice: &&Value| ui.selectable_label(**choice == field.default, field.words_for(choice)).clicked();
            field.choices.iter().filter(is_clicked).last().cloned()
        };
        return ui.horizontal_wrapped(choices).inner;
    }
    let (mut number, usual) = (field.default.as_number()?, written.as_number()?);
    let reach = (usual.abs() * 4.0).max(if field.holds == FieldType::Int { 10.0 } else { 1.0 });
    let range = field.min.unwrap_or(if usual < 0.0 { -reach } else { 0.0 })..=field.max.unwrap_or(reach);
    ui.spacing_mut().slider_width = ui.available_width() - 80.0;
    let slider = Slider::new(&mut number, range).clamping(SliderClamping::Edits).max_decimals(3);
    let slider = if field.holds == FieldType::Int { slider.integer() } else { slider };
    let is_changed = ui.add(slider).labelled_by(label.id).changed();
    is_changed.then(|| if field.holds == FieldType::Int { (number as i64).into() } else { number.into() })
}
