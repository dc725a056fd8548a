//! The panels that a game's scripts fill: the score display above the board, and the side panel.

use super::company;
use crate::play::{Play, Showing};
use crate::ui::common::commands::Command;
use crate::ui::common::{look, window};
use crate::ui::player::action::Actions;
use crate::ui::player::context::Context;
use crate::ui::player::{game_menu, items};
use egui::{Align, Label, Layout, RichText, ScrollArea, Ui, vec2};

const PANEL_WIDTH: f32 = 250.0;
/// In a narrow window the side panel lies under the board, with this share of the height.
const PANEL_SHARE: f32 = 0.36;
const ROW_HEIGHT: f32 = 32.0;
const MOST_IN_A_NARROW_ROW: usize = 4;

fn bar_frame(ui: &Ui) -> egui::Frame {
    let margin =
        if window::is_small(ui.ctx()) { egui::Margin::symmetric(8, 3) } else { egui::Margin::symmetric(14, 6) };
    egui::Frame::side_top_panel(ui.style()).inner_margin(margin)
}

/// In a narrow window the scripts' items get a row of their own.
pub fn score_display(ui: &mut Ui, cx: Context<'_>) -> Actions {
    let mut actions = Actions::none();
    let hud = cx.play.shown_frame().map_or(&[][..], |frame| &frame.screen.hud);
    let is_narrow = window::is_narrow(ui.ctx());
    egui::Panel::top("score display").frame(bar_frame(ui)).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.set_height(ROW_HEIGHT);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                actions.extend(game_menu::buttons(ui, cx));
                actions.extend(company::button(ui, cx));
                game_so_far(ui, cx.play);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    actions.extend(items::row(ui, cx, if is_narrow { &[] } else { hud }));
                    if let Some(draft) =
                        cx.play.draft().filter(|_| ui.available_width() > if is_narrow { 40.0 } else { 120.0 })
                    {
                        let name = Label::new(RichText::new(&draft.level.name).size(16.0)).truncate();
                        let side = if is_narrow { *ui.layout() } else { Layout::right_to_left(Align::Center) };
                        ui.with_layout(side, |ui| ui.add(name));
                    }
                });
            });
        });
        if is_narrow && !hud.is_empty() {
            for row in hud.chunks(hud.len().div_ceil(hud.len().div_ceil(MOST_IN_A_NARROW_ROW))) {
                ui.horizontal(|ui| actions.extend(items::row(ui, cx, row)));
            }
        }
    });
    actions
}

/// Its width, or its height where it lies under the board; 0 if there is none.
pub fn side_panel_size(ui: &Ui, cx: Context<'_>) -> f32 {
    match cx.play.shown_frame().filter(|frame| !frame.screen.panel.is_empty()) {
        None => 0.0,
        Some(_) if window::is_narrow(ui.ctx()) => (ui.available_height() * PANEL_SHARE).round(),
        Some(_) if cx.play.in_workshop() => 190.0,
        Some(_) => PANEL_WIDTH,
    }
}

pub fn side_panel(ui: &mut Ui, cx: Context<'_>) -> Actions {
    let mut actions = Actions::none();
    let Some(frame) = cx.play.shown_frame().filter(|frame| !frame.screen.panel.is_empty()) else { return actions };
    let panel = if window::is_narrow(ui.ctx()) {
        egui::Panel::bottom("game panel below")
    } else {
        egui::Panel::right("game panel")
    };
    panel.exact_size(side_panel_size(ui, cx)).resizable(false).frame(bar_frame(ui)).show(ui, |ui| {
        if frame.turn_based {
            actions.extend(cx.offer.button(ui, Command::TakeBack, "Take back"));
        }
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| actions.extend(items::column(ui, cx, &frame.screen.panel)));
    });
    actions
}

/// The lives, the total and any change to the rules, from right to left.
fn game_so_far(ui: &mut Ui, play: &Play) {
    let progress = play.progress();
    let lives = progress.lives.map(|lives| ("Lives", i64::from(lives)));
    let total = (progress.score > 0).then_some(("Total", progress.score));
    for (label, value) in lives
        .into_iter()
        .chain(total)
        .filter(|_| !play.in_workshop() && !play.is_watching() && play.showing() != Some(Showing::Title))
    {
        ui.label(RichText::new(value.to_string()).size(19.0).strong());
        ui.weak(label);
        ui.add_space(10.0);
    }
    let changes = play.changed_rules();
    let flags = [
        play.watched_run()
            .map(|[run, runs]| if runs > 1 { format!("Replay {run} of {runs}") } else { "Replay".into() }),
        (!changes.is_empty()).then(|| match window::is_small(ui.ctx()) {
            true => "Tuned".into(),
            false => format!("Other rules: {}", changes.join(", ")),
        }),
    ];
    for flag in flags.into_iter().flatten() {
        let (room, label) = (
            vec2((ui.available_width() / 5.0).max(52.0), 20.0),
            Label::new(RichText::new(flag).color(look::accent_text(ui))),
        );
        ui.allocate_ui(room, |ui| ui.add(label.truncate()));
        ui.add_space(10.0);
    }
}
