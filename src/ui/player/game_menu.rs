//! What a game that is by itself has in place of the menu bar: a few buttons, and one menu.

use super::action::Actions;
use super::context::Context;
use super::menus;
use crate::ui::common::commands::Command;
use crate::ui::common::{icons, window};
use egui::{Image, Popup, PopupCloseBehavior, ScrollArea, Slider, Ui, Vec2};

/// Those that are on offer show, under their own labels where none is given.
const GROUPS: [&[(Command, &str)]; 4] = [
    &[(Command::Library, "Levels"), (Command::Restart, ""), (Command::TakeBack, ""), (Command::Rewind, "")],
    &[(Command::SaveGame, ""), (Command::ResumeGame, ""), (Command::Scores, ""), (Command::Tuning, "")],
    &[(Command::Share, ""), (Command::Remix, "")],
    &[(Command::Help, ""), (Command::Controls, ""), (Command::FullScreen, ""), (Command::Quit, "")],
];

pub fn icon(ui: &mut Ui, cx: Context<'_>, side: f32) {
    if let Some(icon) = cx.icon {
        ui.add(
            Image::new(icon).fit_to_exact_size(Vec2::splat(side)).corner_radius(side / 6.0).alt_text("The game's icon"),
        );
    }
}

/// From right to left. Nothing shows where there is a menu bar.
pub fn buttons(ui: &mut Ui, cx: Context<'_>) -> Actions {
    let mut actions = Actions::none();
    if cx.manifest().is_none() {
        return actions;
    }
    let button = icons::button(icons::ICON_MENU, "Menu").show(ui);
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        let height = ui.ctx().content_rect().bottom() - button.rect.bottom() - 24.0;
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, |ui| actions.extend(menu(ui, cx)));
    });
    if !window::is_narrow(ui.ctx()) {
        let screen =
            if window::is_full_screen(ui.ctx()) { icons::ICON_FULLSCREEN_EXIT } else { icons::ICON_FULLSCREEN };
        actions.extend(cx.offer.icon_button(ui, Command::FullScreen, screen));
        actions.extend(menus::mute_button(ui, cx));
    }
    if cx.play.level().is_some() {
        let is_playing = cx.play.ending().is_none() && !cx.play.in_intro();
        let pause = icons::button(icons::ICON_PAUSE, "Pause").on(cx.play.is_paused()).enabled(is_playing);
        actions.extend(pause.clicked(ui).then_some(Command::Pause));
    }
    ui.add_space(6.0);
    actions
}

fn menu(ui: &mut Ui, cx: Context<'_>) -> Actions {
    let mut actions = Actions::none();
    ui.set_width(240.0);
    if cx.is_touched {
        ui.spacing_mut().button_padding.y = 7.0;
    }
    for group in GROUPS {
        let is_useful = |command: Command| command != Command::ResumeGame || cx.play.has_saved_game();
        let offered: Vec<_> =
            group.iter().filter(|(command, _)| cx.offer.can(*command) && is_useful(*command)).collect();
        for &&(command, label) in &offered {
            let label = match label {
                _ if command == Command::Restart && cx.play.restarting_costs() => "Restart, for a life",
                "" => command.about().label,
                own => own,
            };
            let keys =
                if cx.is_touched || command == Command::Library { String::new() } else { command.keys(ui.ctx()) };
            if ui.add(egui::Button::new(label).shortcut_text(keys)).clicked() {
                actions.push(command);
                ui.close();
            }
        }
        if !offered.is_empty() {
            ui.separator();
        }
    }
    actions.extend(volumes(ui, cx));
    actions
}

fn volumes(ui: &mut Ui, cx: Context<'_>) -> Actions {
    let mut preferences = cx.play.preferences().clone();
    let mut volume = if preferences.muted { 0.0 } else { preferences.volume };
    ui.spacing_mut().slider_width = 170.0;
    if ui.add(Slider::new(&mut volume, 0.0..=1.0).show_value(false).text("Volume")).changed() {
        preferences.volume = volume;
        preferences.muted = false;
    }
    if cx.play.good().is_some_and(|good| !good.theme().tracks.is_empty()) {
        ui.add(Slider::new(&mut preferences.music_volume, 0.0..=1.0).show_value(false).text("Music"));
    }
    Actions::all((preferences != *cx.play.preferences()).then_some(preferences))
}
