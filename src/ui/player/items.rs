//! The items that scripts fill the score display, the side panel and the cards with.

use super::action::{Action, Actions};
use super::bindings;
use super::commands;
use super::context::Context;
use crate::engine::content::picture::Colour;
use crate::engine::script::output::{Choice, Item};
use crate::play::{Play, Request};
use crate::ui::common::{look, window};
use egui::{Align, Button, Label, Layout, RichText, Ui};

fn tinted(text: RichText, colour: Option<Colour>, ui: &Ui) -> RichText {
    colour.map_or(text.clone().strong(), |colour| text.color(look::on_panel(ui, look::colour(colour))))
}

fn bar(ui: &mut Ui, fraction: f64, colour: Option<Colour>, width: f32) {
    ui.add(
        egui::ProgressBar::new(fraction as f32)
            .desired_width(width)
            .desired_height(6.0)
            .fill(colour.map_or(look::ACCENT, look::colour)),
    );
}

/// Shows items side by side.
pub fn row(ui: &mut Ui, cx: Context<'_>, items: &[Item]) -> Actions {
    let mut actions = Actions::none();
    let is_roomy = ui.available_width() > 150.0 * items.len() as f32;
    for item in items {
        match item {
            Item::Value { label, value, icon, colour, bar: fraction } => {
                if let Some(icon) = icon {
                    cx.atlas.icon(ui, icon, if window::is_small(ui.ctx()) { 22.0 } else { 32.0 }).on_hover_text(label);
                }
                if (is_roomy || icon.is_none()) && !label.is_empty() {
                    ui.weak(label);
                }
                let size = if value.len() > 14 || window::is_small(ui.ctx()) { 15.0 } else { 19.0 };
                ui.add(Label::new(tinted(RichText::new(value).size(size), *colour, ui)).truncate());
                if let Some(fraction) = fraction.filter(|_| is_roomy) {
                    bar(ui, fraction, *colour, 56.0);
                }
            }
            Item::Note(text) => {
                ui.add(Label::new(text).truncate());
            }
            other => actions.extend(show(ui, cx, other)),
        }
        ui.add_space(if is_roomy { 14.0 } else { 4.0 });
    }
    actions
}

/// Shows items one under the other.
pub fn column(ui: &mut Ui, cx: Context<'_>, items: &[Item]) -> Actions {
    Actions::all(items.iter().filter_map(|item| show(ui, cx, item)))
}

fn show(ui: &mut Ui, cx: Context<'_>, item: &Item) -> Option<Action> {
    match item {
        Item::Value { label, value, icon, colour, bar: fraction } => {
            ui.horizontal(|ui| {
                if let Some(icon) = icon {
                    cx.atlas.icon(ui, icon, 20.0);
                }
                ui.label(label);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.add(Label::new(tinted(RichText::new(value), *colour, ui)).truncate())
                });
            });
            if let Some(fraction) = fraction {
                bar(ui, *fraction, *colour, ui.available_width());
            }
        }
        Item::Heading(text, colour) => {
            ui.add_space(5.0);
            ui.label(tinted(RichText::new(text).size(17.0), *colour, ui));
        }
        Item::Note(text) => {
            ui.label(text);
        }
        Item::Button { label, command } => {
            let button = Button::new(label)
                .shortcut_text(key_of(cx.play, command).filter(|_| !cx.is_touched).unwrap_or_default());
            return ui.add(button).clicked().then(|| commands::of_theme(command));
        }
        Item::Choice(choice) => {
            let row = |ui: &mut Ui| ui.horizontal_wrapped(|ui| answers(ui, choice)).inner;
            return ui.add_enabled_ui(!cx.play.is_guest(), row).inner;
        }
        Item::Toggle(index) => {
            let good = cx.play.good()?;
            let field = good.theme().settings.get(*index)?;
            let mut on = good.level.settings[*index].is_on();
            let switch = ui.add_enabled(!cx.play.is_guest(), egui::Checkbox::new(&mut on, &field.label));
            let is_flipped =
                switch.on_hover_text(&field.help).on_disabled_hover_text("The host decides this.").changed();
            return stepped(cx.play, item, 0).filter(|_| is_flipped);
        }
    }
    None
}

fn key_of(play: &Play, command: &str) -> Option<String> {
    let theme = play.good()?.theme();
    let bound = bindings::bound(play.preferences(), theme, command, theme.commands.get(command)?, 1);
    bound.into_iter().next().map(|binding| binding.label)
}

fn answers(ui: &mut Ui, choice: &Choice) -> Option<Action> {
    let label = Label::new(tinted(RichText::new(&choice.label), choice.colour, ui)).truncate();
    ui.allocate_ui_with_layout([84.0, 20.0].into(), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(84.0);
        ui.add(label)
    });
    ui.spacing_mut().item_spacing.x = 2.0;
    let mut given = None;
    for (index, answer) in choice.answers.iter().enumerate() {
        let button = ui.selectable_label(choice.present == Some(index), &answer.label);
        if button.accessible_name(format!("{}: {}", choice.label, answer.label)).clicked() {
            given = Some(Request::Choose(answer.values.clone()).into());
        }
    }
    given
}

/// What an item does when it is pressed (0), or pushed to the left (-1) or the right (1).
pub fn stepped(play: &Play, item: &Item, step: isize) -> Option<Action> {
    Some(match item {
        Item::Button { command, .. } if step == 0 => commands::of_theme(command),
        Item::Toggle(index) => {
            let good = play.good()?;
            let setting = good.theme().settings.get(*index)?.name.to_string();
            Request::Override { setting, value: Some(!good.level.settings[*index].is_on()) }.into()
        }
        Item::Choice(Choice { answers, present, .. }) => {
            let next = present.map_or(0, |present| present + if step < 0 { answers.len() - 1 } else { 1 });
            Request::Choose(answers.get(next.checked_rem(answers.len())?)?.values.clone()).into()
        }
        _ => return None,
    })
}
