//! The player's two screens, the library and the game, and the actions that stay within them.

use super::action::{Action, Actions};
use super::context::Context;
use super::library::LibraryScreen;
use super::timeline::bar::TimelineBar;
use super::timeline::why;
use super::touch::TouchPad;
use super::tuning;
use super::view::PlayView;
use crate::play::{Play, Request};
use crate::ui::common::commands::Command;
use crate::ui::common::key_press::KeyPress;
use egui::{Key, Ui};

/// The player's panels, each with its own state.
#[derive(Default)]
pub struct Screens {
    pub library: LibraryScreen,
    pub view: PlayView,
    pub timeline: TimelineBar,
    pub pad: TouchPad,
    pub shows_tuning: bool,
}

impl Screens {
    /// The game with the whole window to itself.
    pub fn show_game(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let mut actions = Actions::none();
        egui::CentralPanel::no_frame().show(ui, |ui| {
            actions.extend(PlayView::score_display(ui, cx));
            if self.shows_tuning {
                actions.extend(tuning::panel(ui, cx));
            }
            actions.extend(self.pad.show(ui, cx, !PlayView::has_card_aside(cx) && !cx.asking));
            let whole = ui.available_rect_before_wrap();
            actions.extend(if cx.asking { why::side_panel(ui, cx) } else { self.view.panel_or_card(ui, cx) });
            let board = self.view.board(ui, cx);
            if let Some(board) = &board {
                let asks = cx.play.is_paused() || cx.asking && (!board.uses_pointer || cx.play.ending().is_some());
                if !asks {
                    actions.extend(self.view.point(ui, cx, board));
                } else if cx.asking || cx.manifest().is_none() && cx.play.together().is_none() {
                    // Whoever clicks on a paused game that is by itself only means to give it the keyboard.
                    actions.extend(why::ask_by_click(ui, cx, board));
                }
            }
            let rect = board.map_or(whole, |board| board.view.rect);
            actions.extend(self.timeline.show_when_wanted(ui, cx, rect));
            actions.extend(self.view.covers(ui, cx));
            self.view.error_banner(ui, cx);
            if cx.manifest().is_some() {
                cx.notices.show_over(ui, rect);
            }
        });
        actions
    }

    /// A key that neither the game nor a command has taken. `None` when it means nothing here either.
    pub fn key(&mut self, press: KeyPress, play: &Play) -> Option<Actions> {
        match press.typed {
            key if play.level().is_none() => Some(self.library.key(key, press.modifiers, play)),
            _ if play.is_editing() => Some(Actions::none()),
            key if !play.in_workshop() && self.view.card_key(key) => Some(Actions::none()),
            Key::Enter | Key::Space => Some(Actions::one(Request::Dismiss)),
            Key::Escape => Some(Actions::all(play.ending().is_none().then_some(Action::Command(Command::Pause)))),
            _ => None,
        }
    }
}
