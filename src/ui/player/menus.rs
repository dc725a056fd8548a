//! The menu bar.

use super::action::Actions;
use super::action::WorkshopAction;
use super::context::Context;
use crate::engine::problem::shown;
use crate::play::Request;
use crate::ui::common::commands::{Code, Command, MENUS, WORKSHOP_MENUS};
use crate::ui::common::offer::Standing;
use crate::ui::common::{icons, look, window};
use egui::{Align, AtomExt, Button, Layout, Slider, Ui};

/// `between` fills the room between the menus and the buttons.
pub fn bar(ui: &mut Ui, cx: Context<'_>, between: impl FnOnce(&mut Ui)) -> Actions {
    let mut actions = Actions::none();
    if window::is_full_screen(ui.ctx()) && cx.play.level().is_some() && !cx.play.in_workshop() && !cx.play.is_paused() {
        return actions;
    }
    egui::Panel::top("menus").show(ui, |ui| {
        egui::MenuBar::new().ui(ui, |ui| {
            // Code takes the place of Tools while a text is being edited.
            let idle = if cx.offer.can(Command::Code(Code::Find)) { "Tools" } else { "Code" };
            let is_shown = |name: &&str| *name != idle && (cx.play.in_workshop() || !WORKSHOP_MENUS.contains(name));
            for name in MENUS.into_iter().filter(is_shown) {
                ui.menu_button(name, |ui| actions.extend(menu(ui, cx, name)));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                actions.extend(quick_buttons(ui, cx));
                between(ui);
                // The workshop has its status bar for them.
                if !cx.play.in_workshop() {
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| cx.notices.show(ui));
                }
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
        if ui
            .add(Slider::new(&mut music, 0.0..=1.0).show_value(false))
            .accessible_name("The music's volume")
            .on_hover_text("The music's volume")
            .changed()
        {
            actions.push(cx.preferring(|preferences| preferences.music_volume = music));
        }
        ui.label(icons::text(icons::ICON_MUSIC_NOTE));
    }
    if ui
        .add(Slider::new(&mut volume, 0.0..=1.0).show_value(false))
        .accessible_name("Volume")
        .on_hover_text("Volume")
        .changed()
    {
        actions.push(cx.preferring(|preferences| preferences.volume = volume));
    }
    actions.extend(mute_button(ui, cx));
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

pub fn mute_button(ui: &mut Ui, cx: Context<'_>) -> Option<Command> {
    let speaker = if cx.play.preferences().muted { icons::ICON_VOLUME_OFF } else { icons::ICON_VOLUME_UP };
    cx.offer.icon_button(ui, Command::Mute, speaker)
}

fn menu(ui: &mut Ui, cx: Context<'_>, name: &str) -> Actions {
    let mut actions = Actions::none();
    ui.set_min_width(220.0);
    for (index, (about, standing)) in cx.offer.iter().filter(|(about, _)| about.menu == name).enumerate() {
        if about.starts_group && index > 0 {
            ui.separator();
        }
        let label = standing.detail.as_ref().map_or(about.label.into(), |detail| format!("{}: {detail}", about.label));
        if entry(ui, &label, &about.command.keys(ui.ctx()), standing).clicked() {
            actions.push(about.command);
        }
        if about.command == Command::OpenFolder {
            ui.add_enabled_ui(!cx.play.preferences().recent.is_empty(), |ui| {
                ui.menu_button((tick(false), "Open recent"), |ui| actions.extend(recent(ui, cx)))
            });
        }
    }
    if name == "Game" && !cx.play.offered_mods().is_empty() {
        ui.menu_button((tick(false), "Themes"), |ui| actions.extend(themes(ui, cx, |_, response| response.clicked())));
    }
    actions
}

/// The room for a tick is there in every entry, so that their words line up.
fn tick(is_on: bool) -> egui::Atom<'static> {
    let size = egui::vec2(16.0, 16.0);
    if is_on {
        icons::text(icons::ICON_CHECK).size(16.0).atom_size(size)
    } else {
        egui::Atom::default().atom_size(size)
    }
}

/// A line of a menu. A switch that is on has a tick.
pub fn entry(ui: &mut Ui, label: &str, keys: &str, standing: &Standing) -> egui::Response {
    let button =
        Button::new((tick(standing.on == Some(true)), label)).shortcut_text(keys).wrap_mode(egui::TextWrapMode::Extend);
    let response = ui.add_enabled(standing.enabled, button);
    response.widget_info(|| match standing.on {
        Some(is_on) => egui::WidgetInfo::selected(egui::Role::CheckBox, standing.enabled, is_on, label),
        None => egui::WidgetInfo::labeled(egui::Role::Button, standing.enabled, label),
    });
    response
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

/// A switch for each look and rule mod that can play the open level.
pub fn themes(ui: &mut Ui, cx: Context<'_>, mut is_pressed: impl FnMut(&Ui, &egui::Response) -> bool) -> Actions {
    let mut actions = Actions::none();
    for group in cx.play.offered_mods().chunk_by(|a, b| a.is_look == b.is_look) {
        look::section(ui, if group[0].is_look { "Looks" } else { "Rule changes" });
        for laid in group {
            let response = ui.checkbox(&mut cx.play.has_on(&laid.path), laid.short_name());
            let response =
                if laid.description.is_empty() { response } else { response.on_hover_text(&laid.description) };
            if is_pressed(ui, &response) {
                actions.push(Request::ToggleMod(laid.path.clone()));
            }
        }
    }
    actions
}
