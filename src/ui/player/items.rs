//! The items that scripts fill the score display, the side panel and the cards with; and tables of high scores.

use super::action::{Action, Actions};
use super::bindings;
use super::commands;
use super::context::Context;
use crate::engine::content::picture::Colour;
use crate::engine::script::output::Item;
use crate::play::records::Score;
use crate::play::{Play, Request};
use crate::ui::common::look;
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
                    cx.atlas.icon(ui, icon, 32.0).on_hover_text(label);
                }
                if (is_roomy || icon.is_none()) && !label.is_empty() {
                    ui.weak(label);
                }
                let size = if value.len() > 14 { 15.0 } else { 19.0 };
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
            let button = Button::new(label).shortcut_text(key_of(cx.play, command).unwrap_or_default());
            return ui.add(button).clicked().then(|| commands::of_theme(command));
        }
        Item::Choice(_) => {}
        Item::Toggle(index) => {
            let good = cx.play.good()?;
            let field = good.theme().settings.get(*index)?;
            let mut on = good.level.settings[*index].is_on();
            let is_flipped = ui.checkbox(&mut on, &field.label).on_hover_text(&field.help).changed();
            return is_flipped.then(|| Request::Override { setting: field.name.to_string(), value: Some(on) }.into());
        }
    }
    None
}

fn key_of(play: &Play, command: &str) -> Option<String> {
    let theme = play.good()?.theme();
    let bound = bindings::bound(play.preferences(), theme, command, theme.commands.get(command)?, 1);
    bound.into_iter().next().map(|binding| binding.label)
}

/// The points, or in a game without points the ticks that it took.
pub fn score_text(score: &Score) -> String {
    if score.points == 0 { format!("{} ticks", score.ticks) } else { score.points.to_string() }
}

pub fn score_table(ui: &mut Ui, title: &str, scores: &[Score]) {
    look::section(ui, title);
    if scores.is_empty() {
        ui.weak("No scores yet.");
    }
    for (place, score) in scores.iter().enumerate() {
        ui.horizontal(|ui| {
            ui.label(format!("{}.  {}", place + 1, score.name));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.strong(score_text(score)));
        });
    }
}
