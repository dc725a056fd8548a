//! The menu bar.

use super::action::Actions;
use super::action::WorkshopAction;
use super::context::Context;
use crate::engine::problem::shown;
use crate::engine::run::Setup;
use crate::play::Request;
use crate::ui::common::commands::{Command, MENUS, WORKSHOP_MENUS};
use egui::{Align, Button, Layout, Slider, Ui};

/// `between` fills the room between the menus and the buttons.
pub fn bar(ui: &mut Ui, cx: Context<'_>, between: impl FnOnce(&mut Ui)) -> Actions {
    let mut actions = Actions::none();
    egui::Panel::top("menus").show(ui, |ui| {
        egui::MenuBar::new().ui(ui, |ui| {
            for name in MENUS.into_iter().filter(|name| cx.play.in_workshop() || !WORKSHOP_MENUS.contains(name)) {
                ui.menu_button(name, |ui| actions.extend(menu(ui, cx, name)));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                actions.extend(quick_buttons(ui, cx));
                between(ui);
            });
        });
    });
    actions
}

/// From right to left.
fn quick_buttons(ui: &mut Ui, cx: Context<'_>) -> Actions {
    let mut actions = Actions::none();
    let mut volume = cx.play.preferences().volume;
    let mut music = cx.play.preferences().music_volume;
    ui.spacing_mut().slider_width = 70.0;
    if cx.play.good().is_some_and(|good| !good.theme().tracks.is_empty()) && !cx.play.in_workshop() {
        if ui.add(Slider::new(&mut music, 0.0..=1.0).show_value(false)).on_hover_text("The music's volume").changed() {
            actions.push(cx.preferring(|preferences| preferences.music_volume = music));
        }
        ui.label("Music");
    }
    if ui.add(Slider::new(&mut volume, 0.0..=1.0).show_value(false)).on_hover_text("Volume").changed() {
        actions.push(cx.preferring(|preferences| preferences.volume = volume));
    }
    actions.extend(cx.offer.button(ui, Command::Mute, if cx.play.preferences().muted { "Muted" } else { "Sound" }));
    if cx.play.level().is_some() {
        ui.separator();
        actions.extend(cx.offer.button(
            ui,
            Command::Switch,
            if cx.play.is_editing() { "Play (F5)" } else { "Edit (F5)" },
        ));
        actions.extend(cx.offer.button(ui, Command::Studio, "Studio"));
        actions.extend(cx.offer.button(ui, Command::Library, "Library"));
    }
    actions
}

fn menu(ui: &mut Ui, cx: Context<'_>, name: &str) -> Actions {
    let mut actions = Actions::none();
    ui.set_min_width(220.0);
    for (index, (about, standing)) in cx.offer.iter().filter(|(about, _)| about.menu == name).enumerate() {
        if about.starts_group && index > 0 {
            ui.separator();
        }
        let label = standing.detail.as_ref().map_or(about.label.into(), |detail| format!("{}: {detail}", about.label));
        let button = Button::new(label).shortcut_text(about.command.keys(ui.ctx())).selected(standing.on);
        if ui.add_enabled(standing.enabled, button).clicked() {
            actions.push(about.command);
        }
        if about.command == Command::OpenFolder {
            ui.add_enabled_ui(!cx.play.preferences().recent.is_empty(), |ui| {
                ui.menu_button("Open recent", |ui| actions.extend(recent(ui, cx)))
            });
        }
    }
    if name == "Game" && cx.play.draft().is_some() {
        ui.menu_button("Theme", |ui| actions.extend(themes(ui, cx)));
    }
    actions
}

fn recent(ui: &mut Ui, cx: Context<'_>) -> Actions {
    let mut actions = Actions::none();
    for path in &cx.play.preferences().recent {
        if ui.add(Button::new(shown(path)).wrap_mode(egui::TextWrapMode::Extend)).clicked() {
            actions.push(WorkshopAction::Open(path.clone()));
        }
    }
    actions
}

/// A button for each theme of the open level's game, to switch in mid-play.
pub fn themes(ui: &mut Ui, cx: Context<'_>) -> Actions {
    let mut actions = Actions::none();
    let Some(present) = cx.play.draft().map(Setup::theme) else { return actions };
    for theme in cx.play.themes().iter().filter(|theme| theme.game == present.game()) {
        let button = Button::selectable(theme.path == present.path(), &theme.name);
        if ui.add(button.wrap_mode(egui::TextWrapMode::Extend)).clicked() {
            actions.push(Request::ChooseTheme(Some(theme.path.clone())));
        }
    }
    actions
}
