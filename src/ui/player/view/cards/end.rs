//! The card at the end of a run: the result, the high scores, and the ways on.

use super::lobby;
use super::menu::{CardMenu, buttons};
use crate::engine::world::Outcome;
use crate::play::playback::Frame;
use crate::play::progress::After;
use crate::play::records::Score;
use crate::play::wording::Measure;
use crate::play::{Ending, Entry, Request};
use crate::ui::common::commands::Command;
use crate::ui::common::{dialog, look};
use crate::ui::player::action::Actions;
use crate::ui::player::context::Context;
use crate::ui::player::scores;
use egui::{Key, RichText, TextEdit, Ui};

/// How many lines of a table a card shows.
const PLACES: usize = 5;

pub fn show(ui: &mut Ui, cx: Context<'_>, menu: &mut CardMenu, frame: &Frame, ending: &Ending) -> Actions {
    let (play, words) = (cx.play, &frame.setup.theme().words);
    let won = frame.world.outcome == Outcome::Won || ending.after == Some(After::Completed);
    let is_last = matches!(ending.after, Some(After::Completed | After::GameOver));
    let title = match ending.after {
        Some(After::Completed) if play.is_celebrating() => &words.completed,
        _ if won && play.has_opponents() => &words.decided,
        Some(After::GameOver) => "Game over",
        _ if won => &words.won,
        _ => &words.lost,
    };
    let colour = if won { look::good_text(ui) } else { look::bad_text(ui) };
    let title = RichText::new(title).color(if won && play.has_opponents() { look::accent_text(ui) } else { colour });
    let reason = frame.world.reason.as_str();
    // In the workshop the board is small, and matters more than the card.
    let is_brief = play.in_workshop();
    if is_brief {
        ui.horizontal_wrapped(|ui| {
            ui.label(title);
            ui.label(reason);
        });
    } else {
        ui.label(title.size(if play.is_celebrating() { 28.0 } else { 22.0 }).strong());
        if !reason.is_empty() {
            ui.label(reason);
        }
    }
    // A game of orders that is played with the pointer has sides, so only its own summary says who won.
    let has_sides = frame.turn_based && frame.setup.rules.uses_pointer();
    let mut actions = menu.items(ui, cx, if is_brief && !has_sides { &[] } else { &frame.screen.card });
    if let Some(lives) = play.progress().lives.filter(|_| ending.after == Some(After::TryAgain)) {
        ui.label(if lives == 1 { "One life left.".into() } else { format!("{lives} lives left.") });
    }
    if !is_brief && ending.after.is_some() {
        actions.extend(high_scores(ui, cx, frame, ending, is_last));
    }
    let is_alone = cx.manifest().is_some();
    if play.is_watching() && is_alone && won {
        ui.weak("A replay wins you no level and sets no score, even if you take it over.");
    }
    if let Some(together) = play.together().filter(|together| !together.is_host()) {
        ui.weak(lobby::ended(together).unwrap_or("The host chooses what comes next."));
        buttons(ui, cx, |ui| actions.extend(lobby::ways_out(ui, cx, menu)));
        return actions;
    }
    let is_hosting = play.together().is_some();
    buttons(ui, cx, |ui| {
        let onwards = match ending.after {
            _ if is_last && is_hosting => "Play again".into(),
            _ if (is_last || play.is_watching()) && is_alone => "Back to the levels".into(),
            _ if is_last || play.is_watching() => "Back to the library".into(),
            Some(After::NextLevel) if frame.world.exit.is_some() => "Go through".into(),
            Some(After::NextLevel) => format!("Next {}", words.level),
            _ if won => "Play again".into(),
            _ => "Try again".to_owned(),
        };
        actions.extend(menu.main_button(ui, &onwards).then_some(Request::CarryOn));
        let offers = [
            (ending.after.is_none() && !play.is_watching(), Command::Switch, "Edit"),
            (
                ending.after.is_some_and(|after| after != After::TryAgain) && !(is_last && is_hosting),
                Command::Restart,
                "Play again",
            ),
            (!won && !words.why_lost.is_empty(), Command::WhyEnd, &words.why_lost),
            (won && is_brief, Command::StoreSolution, "Store as the solution"),
            (!play.is_watching(), Command::StoreWholeSolution, "Store the whole game's solution"),
            (play.is_watching() && is_alone, Command::Restart, "Play it yourself"),
            (!play.is_watching(), Command::Share, "Share this run…"),
            (is_hosting, Command::SaveGame, "Save the game and its replay"),
            (is_hosting && !is_brief, Command::Leave, "End the game for everyone"),
            (is_last && !is_brief && !is_hosting, Command::Scores, "High scores"),
            (
                ending.after.is_some() && !is_last && !is_brief && !is_hosting,
                Command::Leave,
                if is_alone { "Levels" } else { "Leave the game" },
            ),
        ];
        for (_, command, label) in offers.into_iter().filter(|(is_offered, ..)| *is_offered) {
            actions.extend(menu.command(ui, cx, command, label));
        }
        let can_hold_a_key = !cx.is_touched && cx.offer.has(Command::Rewind) && play.has_timeline();
        if !won && !is_brief && !play.is_watching() && ending.entries.is_empty() && can_hold_a_key {
            ui.weak("Hold Backspace to rewind.");
        }
    });
    actions
}

/// The table that matters now: the whole game's at its end, and otherwise that of a level which has been won.
fn high_scores(ui: &mut Ui, cx: Context<'_>, frame: &Frame, ending: &Ending, is_last: bool) -> Actions {
    let (play, measure) = (cx.play, Measure::of(&frame.setup, frame.timeline.ticks_per_second));
    let total = play.progress().score;
    let of_game = play.campaign_table().filter(|_| is_last && total > 0);
    if of_game.is_some() {
        ui.add_space(4.0);
        ui.label(RichText::new(format!("Your total: {total}")).size(20.0).strong());
    }
    let table = of_game.or(play.level_table().filter(|_| frame.world.outcome == Outcome::Won)).unwrap_or_default();
    let placed = |entry: &Entry| play.store().scores().rank(&entry.table, &entry.score).unwrap_or(0);
    let mut lines = play.store().scores().table(&table).to_vec();
    let own = ending.entries.iter().find(|entry| entry.table == table).map(|entry| {
        lines.retain(|line| !line.is_of_same_game(&entry.score));
        lines.insert(
            placed(entry).min(lines.len()),
            Score { name: play.preferences().player_name.clone(), ..entry.score.clone() },
        );
        placed(entry)
    });
    if !lines.is_empty() {
        look::section(ui, "High scores");
    }
    for (place, line) in lines.iter().enumerate().filter(|(place, _)| *place < PLACES || Some(*place) == own) {
        scores::line(ui, place, line, &measure, Some(place) == own, |_| {});
    }
    if play.together().is_some() {
        ui.weak("A network game sets no high score.");
    } else if frame.is_assisted() || play.is_tuned() || play.is_assisted() && is_last && total > 0 {
        ui.weak("Rewinding, slow motion and changes to the game set no high score.");
    }
    let Some(entry) = ending.entries.last() else { return Actions::none() };
    ui.colored_label(look::accent_text(ui), measure.praise(&entry.score, placed(entry)));
    ui.horizontal(|ui| name_field(ui, cx)).inner
}

fn name_field(ui: &mut Ui, cx: Context<'_>) -> Actions {
    let mut actions = Actions::none();
    ui.label("Your name:");
    let mut name = cx.play.preferences().player_name.clone();
    let field = ui.add(TextEdit::singleline(&mut name).char_limit(20)).accessible_name("Your name");
    if field.changed() {
        actions.push(cx.preferring(|preferences| preferences.player_name = name));
    }
    if field.gained_focus() && cx.is_touched {
        dialog::select_all(ui, &field);
    }
    if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        actions.push(Request::CarryOn);
    } else if cx.play.can_dismiss() && !cx.is_touched && ui.input(|input| input.keys_down.is_empty()) {
        // A key that is still down from playing would type over the name.
        dialog::focus_selected(ui, &field);
    }
    actions
}
