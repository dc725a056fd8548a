//! What stands above the levels of a game that is by itself.

use super::games::Game;
use crate::ui::common::{look, window};
use crate::ui::player::action::Actions;
use crate::ui::player::context::Context;
use crate::ui::player::game_menu;
use egui::{Align, Label, Layout, RichText, Ui};

/// Its icon, title and author, and its menu.
pub fn title_bar(ui: &mut Ui, cx: Context<'_>) -> Actions {
    let mut actions = Actions::none();
    let Some(manifest) = cx.manifest() else { return actions };
    let (icon, letters, margin) = if window::is_small(ui.ctx()) { (44.0, 22.0, 10) } else { (64.0, 32.0, 20) };
    let frame = egui::Frame::side_top_panel(ui.style()).inner_margin(margin).fill(ui.visuals().window_fill);
    egui::Panel::top("title").frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            game_menu::icon(ui, cx, icon);
            ui.add_space(4.0);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                actions = game_menu::buttons(ui, cx);
                let title =
                    Label::new(RichText::new(&manifest.title).size(letters).color(look::accent_text(ui))).truncate();
                if manifest.author.is_empty() {
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(title));
                } else {
                    ui.with_layout(Layout::top_down(Align::Min), |ui| {
                        ui.spacing_mut().item_spacing.y = 2.0;
                        ui.add(title);
                        ui.add(Label::new(RichText::new(format!("by {}", manifest.author)).weak()).truncate());
                    });
                }
            });
        });
    });
    actions
}

/// Gives the campaign that was clicked.
pub fn tabs(ui: &mut Ui, games: &[Game], chosen: usize) -> Option<usize> {
    let row = |ui: &mut Ui| {
        let is_clicked = |&index: &usize| {
            ui.selectable_label(index == chosen, RichText::new(&games[index].name).size(16.0)).clicked()
        };
        (0..games.len()).filter(is_clicked).last()
    };
    ui.horizontal_wrapped(row).inner
}
