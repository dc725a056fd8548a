//! The cards over the board: the level's name, the pause, and the end.

use crate::engine::world::Outcome;
use crate::play::playback::Frame;
use crate::play::progress::After;
use crate::play::records::Score;
use crate::play::{Ending, Pause, Request, Showing};
use crate::ui::common::commands::Command;
use crate::ui::common::{dialog, look};
use crate::ui::player::action::Actions;
use crate::ui::player::context::Context;
use crate::ui::player::items::{self, score_text};
use crate::ui::player::menus;
use egui::{Align2, Key, Rect, RichText, ScrollArea, TextEdit, Ui, vec2};
use std::time::Duration;

/// The last moment of a run stays in plain sight this long before its card comes.
const LAST_LOOK: Duration = Duration::from_millis(600);

enum Card<'a> {
    Intro,
    Pause,
    Shown(Showing),
    End(&'a Ending),
}

/// The card that is due, if any, within the board's rectangle.
pub fn show(ui: &Ui, cx: Context<'_>, rect: Rect) -> Actions {
    let play = cx.play;
    let mut actions = Actions::none();
    let Some(frame) = play.frame().filter(|_| !cx.has_dialog && play.stalled().is_none() && !cx.asking) else {
        return actions;
    };
    let is_small = play.in_workshop();
    let (card, is_at_foot) = match (play.ending(), play.pause()) {
        (Some(ending), _) if play.now() < ending.since + LAST_LOOK => {
            ui.ctx().request_repaint_after(ending.since + LAST_LOOK - play.now());
            return actions;
        }
        (Some(ending), _) => (Card::End(ending), is_small || play.showing().is_some()),
        (None, Pause::WithCard) if !is_small => (Card::Pause, false),
        (None, Pause::Running) if play.in_intro() => (Card::Intro, !has_sides(frame)),
        (None, Pause::Running)
            if let Some(showing) = play.showing().filter(|_| !is_small && play.question().is_none()) =>
        {
            (Card::Shown(showing), true)
        }
        (None, _) => return actions,
    };
    let (pivot, pos) = if is_at_foot {
        (Align2::CENTER_BOTTOM, rect.center_bottom() - vec2(0.0, if is_small { 6.0 } else { 18.0 }))
    } else {
        (Align2::CENTER_CENTER, rect.center())
    };
    let area = egui::Area::new(egui::Id::unique(("card", std::mem::discriminant(&card))));
    area.pivot(pivot).fixed_pos(pos).constrain_to(rect).show(ui.ctx(), |ui| {
        if let Card::Shown(showing) = card {
            return actions = look::card(ui).inner_margin(8).show(ui, |ui| way_on(ui, cx, showing)).inner;
        }
        look::card(ui).inner_margin(if is_small { 10 } else { 18 }).show(ui, |ui| {
            ui.set_width((rect.width() - 60.0).clamp(120.0, 380.0));
            let height = rect.height() - 70.0;
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                actions = match card {
                    Card::Intro => intro(ui, cx, frame),
                    Card::Pause => pause(ui, cx),
                    Card::Shown(_) => Actions::none(),
                    Card::End(ending) => end(ui, cx, frame, ending),
                };
            });
        });
    });
    actions
}

/// A game of orders that is played with the pointer has sides, so its own summary says who won.
fn has_sides(frame: &Frame) -> bool {
    frame.turn_based && frame.setup.rules.uses_pointer()
}

fn intro(ui: &mut Ui, cx: Context<'_>, frame: &Frame) -> Actions {
    let level = &frame.setup.level;
    ui.heading(RichText::new(&level.name).strong());
    if !level.description.is_empty() {
        ui.label(&level.description);
    }
    let mut actions = items::column(ui, cx, &frame.screen.card);
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        if frame.turn_based && look::main_button(ui, "Start").clicked() {
            actions.push(Request::CarryOn);
        }
        if cx.play.has_saved_game() {
            actions.extend(cx.offer.labelled_button(ui, Command::ResumeGame));
        }
        ui.weak(if frame.turn_based { "F1 shows the keys." } else { "Move to start. F1 shows the keys." });
    });
    actions
}

/// All that lies over a campaign's title or ending.
fn way_on(ui: &mut Ui, cx: Context<'_>, showing: Showing) -> Actions {
    let mut actions = Actions::none();
    ui.horizontal(|ui| {
        if look::main_button(ui, if showing == Showing::Title { "Start (Enter)" } else { "Go on (Enter)" }).clicked() {
            actions.push(Request::CarryOn);
        }
        if showing == Showing::Title && cx.play.has_saved_game() {
            actions.extend(cx.offer.button(ui, Command::ResumeGame, "Continue (F9)"));
        }
    });
    actions
}

fn pause(ui: &mut Ui, cx: Context<'_>) -> Actions {
    let mut actions = Actions::none();
    ui.heading(RichText::new("Paused").strong());
    ui.vertical_centered_justified(|ui| {
        ui.spacing_mut().button_padding.y = 6.0;
        if look::main_button(ui, "Go on").clicked() {
            actions.push(Request::CarryOn);
        }
        for command in
            [Command::Restart, Command::SaveGame, Command::Help, Command::Controls, Command::Scores, Command::Library]
        {
            actions.extend(cx.offer.labelled_button(ui, command));
        }
    });
    look::section(ui, "Theme");
    ui.horizontal_wrapped(|ui| actions.extend(menus::themes(ui, cx)));
    actions
}

fn end(ui: &mut Ui, cx: Context<'_>, frame: &Frame, ending: &Ending) -> Actions {
    let won = frame.world.outcome == Outcome::Won || ending.after == Some(After::Completed);
    let (title, button) = match ending.after {
        Some(After::NextLevel) if frame.world.exit.is_some() => ("Level won!", "Go through"),
        Some(After::NextLevel) if has_sides(frame) => ("The game is over", "Next scenario"),
        Some(After::Completed) => ("You have won the game!", "Back to the library"),
        Some(After::GameOver) => ("Game over", "Back to the library"),
        Some(After::NextLevel) => (if won { "Level won!" } else { "On to the next level" }, "Next level"),
        _ if won => ("Level won!", "Play again"),
        _ => ("Level lost", "Try again"),
    };
    let title = RichText::new(title).color(if won { look::good_text(ui) } else { look::bad_text(ui) });
    let reason = frame.world.reason.as_str();
    // In the workshop the board is small, and matters more than the card.
    let is_brief = cx.play.in_workshop();
    if is_brief {
        ui.horizontal_wrapped(|ui| {
            ui.label(title);
            ui.label(reason);
        });
    } else {
        ui.heading(title);
        if !reason.is_empty() {
            ui.label(reason);
        }
    }
    let mut actions = items::column(ui, cx, if is_brief && !has_sides(frame) { &[] } else { &frame.screen.card });
    if let Some(lives) = cx.play.progress().lives.filter(|_| ending.after == Some(After::TryAgain)) {
        ui.label(if lives == 1 { "One life left.".into() } else { format!("{lives} lives left.") });
    }
    if let Some((table, score)) = ending.entries.last() {
        actions.extend(high_score(ui, cx, table, score));
    }
    ui.add_space(if is_brief { 0.0 } else { 6.0 });
    if ending.after.is_some() && cx.play.is_assisted() && !is_brief {
        ui.weak("A game that was rewound or edited sets no high score.");
    }
    ui.horizontal_wrapped(|ui| {
        if look::main_button(ui, button).on_hover_text("Enter").clicked() {
            actions.push(Request::CarryOn);
        }
        actions.extend(match ending.after {
            None => cx.offer.button(ui, Command::Switch, "Edit"),
            Some(After::TryAgain) => cx.offer.button(ui, Command::Leave, "Library"),
            Some(_) => cx.offer.button(ui, Command::Restart, "Play again"),
        });
        if !won {
            actions.extend(cx.offer.button(ui, Command::WhyEnd, "What killed me?"));
        } else if is_brief {
            actions.extend(cx.offer.button(ui, Command::StoreSolution, "Store as the solution"));
        }
        if cx.offer.can(Command::StoreWholeSolution) {
            actions.extend(cx.offer.button(ui, Command::StoreWholeSolution, "Store the whole game's solution"));
        }
    });
    if !won && !is_brief {
        ui.weak("Hold Backspace to rewind.");
    }
    actions
}

/// The best three, and a field for the player's name.
fn high_score(ui: &mut Ui, cx: Context<'_>, table: &str, score: &Score) -> Actions {
    let mut actions = Actions::none();
    let scores = cx.play.store().scores();
    let best = scores.table(table);
    if !best.is_empty() {
        items::score_table(ui, "High scores", &best[..best.len().min(3)]);
    }
    ui.horizontal(|ui| {
        let place = scores.rank(table, score).unwrap_or(0) + 1;
        ui.label(format!("Place {place}, with {}. Your name:", score_text(score)));
        let mut name = cx.play.preferences().player_name.clone();
        let field = ui.add(TextEdit::singleline(&mut name).char_limit(20));
        if field.changed() {
            actions.push(cx.preferring(|preferences| preferences.player_name = name));
        }
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            actions.push(Request::CarryOn);
        } else {
            dialog::focus_selected(ui, &field);
        }
    });
    actions
}
