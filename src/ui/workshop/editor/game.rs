//! The running game as a tab of the workshop, where the pointer can also paint.

use super::pointer;
use crate::ui::player::timeline::why;
use crate::ui::player::view::PlayView;
use crate::ui::workshop::action::Actions;
use crate::ui::workshop::context::Context;
use crate::ui::workshop::studio::code::live;
use egui::Ui;

pub fn show(ui: &mut Ui, cx: Context<'_>, view: &mut PlayView) -> Actions {
    let play = cx.play();
    let mut actions = Actions::all(PlayView::score_display(ui, cx.player));
    actions.extend(PlayView::side_panel(ui, cx.player));
    if let Some(board) = view.board(ui, cx.player) {
        let is_waiting = play.is_paused() || play.ending().is_some();
        if let Some(frame) = play.frame() {
            live::mark_chosen(ui, frame, board.view);
        }
        if let Some(frame) = play.frame().filter(|_| cx.studio.is_picking) {
            actions.extend(live::pick(ui, frame, &board));
        } else if cx.player.asking && (is_waiting || !board.uses_pointer) {
            actions.extend(why::ask_by_click(ui, cx.player, &board));
        } else if board.uses_pointer && !cx.editor.options.paint_in_play {
            actions.extend(view.point(ui, cx.player, &board));
        } else if let Some(draft) = play.draft() {
            actions.extend(pointer::use_tools(ui, cx, draft, board.view, &board.response));
        }
    }
    actions.extend(view.covers(ui, cx.player));
    // In the studio the game is small, and the list of problems lies right under it.
    if !cx.studio.open {
        view.error_banner(ui, cx.player);
    }
    actions
}
