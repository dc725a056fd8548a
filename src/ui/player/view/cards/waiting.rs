//! The cards of a game that waits: before a level, on a title, and in a pause.

use super::menu::{CardMenu, buttons};
use crate::play::playback::Frame;
use crate::play::wording::Measure;
use crate::play::{Request, Showing};
use crate::ui::common::commands::Command;
use crate::ui::common::{look, window};
use crate::ui::player::action::Actions;
use crate::ui::player::context::Context;
use crate::ui::player::{game_menu, menus};
use egui::{Label, RichText, Ui};

/// A game that is by itself says what it is, as there is no library around it to do so.
fn game_heading(ui: &mut Ui, cx: Context<'_>) {
    let Some(manifest) = cx.manifest() else { return };
    ui.horizontal(|ui| {
        game_menu::icon(ui, cx, 40.0);
        let title = Label::new(RichText::new(&manifest.title).size(19.0).color(look::accent_text(ui))).wrap();
        if manifest.author.is_empty() {
            ui.add(title);
        } else {
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add(title);
                ui.weak(format!("by {}", manifest.author));
            });
        }
    });
    if !manifest.description.is_empty() && cx.play.progress().stage == 0 {
        ui.weak(&manifest.description);
    }
    ui.separator();
}

pub fn intro(ui: &mut Ui, cx: Context<'_>, menu: &mut CardMenu, frame: &Frame) -> Actions {
    let level = &frame.setup.level;
    game_heading(ui, cx);
    if cx.manifest().is_none_or(|manifest| manifest.title != level.name) {
        ui.heading(RichText::new(&level.name).strong());
    }
    if let Some(campaign) = cx.play.campaign().filter(|campaign| campaign.difficulties() > 1)
        && let Some(stage) = campaign.stage_of(level.path())
    {
        ui.weak(format!("Difficulty {} of {}", campaign.stages[stage].difficulty, campaign.difficulties()));
    }
    if !level.description.is_empty() {
        ui.label(&level.description);
    }
    let mut actions = menu.items(ui, cx, &frame.screen.card);
    let table = cx.play.level_table().filter(|_| !cx.play.in_workshop());
    if let Some(best) = table.and_then(|table| cx.play.store().scores().table(&table).first()) {
        ui.colored_label(
            look::accent_text(ui),
            format!(
                "To beat: {}, by {}",
                Measure::of(&frame.setup, frame.timeline.ticks_per_second).text(best),
                best.name
            ),
        );
    }
    buttons(ui, cx, |ui| {
        actions.extend(menu.main_button(ui, "Start").then_some(Request::CarryOn));
        if cx.play.has_saved_game() {
            actions.extend(menu.command(ui, cx, Command::ResumeGame, "Resume the saved game"));
        }
        if cx.manifest().is_some() && !window::is_small(ui.ctx()) {
            actions.extend(menu.command(ui, cx, Command::Library, "Levels"));
        }
        if cx.is_touched {
            return;
        }
        let usual = match frame.setup.rules.uses_pointer() {
            true => "Click the board to start.",
            false => "Move to start.",
        };
        let how = frame.setup.theme().words.start.as_deref().unwrap_or(usual);
        ui.vertical_centered(|ui| ui.weak(format!("{}. F1 shows the keys.", how.trim_end_matches(['.', '!']))));
    });
    actions
}

/// All that lies over a campaign's title or ending.
pub fn way_on(ui: &mut Ui, cx: Context<'_>, menu: &mut CardMenu, showing: Showing) -> Actions {
    let mut actions = Actions::none();
    ui.horizontal(|ui| {
        let with_key = |words: &str, key: &str| if cx.is_touched { words.into() } else { format!("{words} ({key})") };
        let label = with_key(if showing == Showing::Title { "Start" } else { "Go on" }, "Enter");
        actions.extend(menu.main_button(ui, &label).then_some(Request::CarryOn));
        if showing == Showing::Title && cx.play.has_saved_game() {
            actions.extend(menu.command(ui, cx, Command::ResumeGame, &with_key("Resume", "F9")));
        }
    });
    actions
}

pub fn pause(ui: &mut Ui, cx: Context<'_>, menu: &mut CardMenu) -> Actions {
    let mut actions = Actions::none();
    ui.heading(RichText::new("Paused").strong());
    buttons(ui, cx, |ui| {
        actions.extend(menu.main_button(ui, "Go on").then_some(Request::CarryOn));
        let restart = if cx.play.restarting_costs() { "Restart, for a life" } else { "Restart" };
        for (command, label) in [
            (Command::Restart, restart),
            (Command::SaveGame, "Save the game"),
            (Command::Help, "Keys and objects"),
            (Command::Controls, "Change the keys…"),
            (Command::Scores, "High scores"),
            (Command::FullScreen, "Full screen"),
            (Command::Share, "Share this run…"),
            (Command::Tuning, "Tuning"),
            (Command::Library, if cx.manifest().is_some() { "Levels" } else { "Leave the game" }),
        ] {
            actions.extend(menu.command(ui, cx, command, label));
        }
    });
    actions.extend(menus::themes(ui, cx, |ui, response| menu.pressed(ui, response)));
    actions
}
