//! The cards of a game: the level's name, the pause, and the end. The board makes room for them at its side.

mod confetti;
mod end;
mod lobby;
pub mod menu;
mod strip;
mod waiting;

pub use strip::Strip;

use crate::play::{Ending, Pause, Request, Showing};
use crate::ui::common::{look, window};
use crate::ui::player::action::Actions;
use crate::ui::player::context::Context;
use egui::{Align2, Event, Rect, ScrollArea, Ui, Vec2, vec2};
use menu::CardMenu;

const PINNED_HEIGHT: f32 = 40.0;
const PADDING: f32 = 16.0;

#[derive(Clone, Copy)]
pub enum Card<'a> {
    Intro,
    Pause,
    /// In a network game it stands in for those two.
    Lobby,
    Shown(Showing),
    End(&'a Ending),
}

impl<'a> Card<'a> {
    pub fn due(cx: Context<'a>) -> Option<Self> {
        let play = cx.play;
        play.shown_frame().filter(|_| (play.stalled().is_none() || play.is_guest()) && !cx.asking)?;
        match play.pause() {
            _ if play.ending().is_some() => play.end_card().map(Self::End),
            _ if lobby::is_due(play) => Some(Self::Lobby),
            Pause::WithCard if !play.in_workshop() => Some(Self::Pause),
            Pause::Running if play.in_intro() => Some(Self::Intro),
            Pause::Running => {
                play.showing().filter(|_| !play.in_workshop() && play.question().is_none()).map(Self::Shown)
            }
            _ => None,
        }
    }

    pub fn stands_aside(self) -> bool {
        !matches!(self, Self::Shown(_))
    }
}

/// The card that is due, if any: in the `strip` beside the board, or without one at the board's foot.
pub fn show(ui: &Ui, cx: Context<'_>, menu: &mut CardMenu, board: Rect, strip: Option<Strip>) -> Actions {
    let actions = draw(ui, cx, menu, board, strip);
    if cx.play.can_dismiss() || cx.play.in_workshop() {
        return actions;
    }
    let is_press =
        |event: &Event| matches!(event, Event::Key { pressed: true, .. } | Event::PointerButton { pressed: true, .. });
    Actions::all(ui.input(|input| input.events.iter().any(is_press)).then_some(Request::StillPressing))
}

fn draw(ui: &Ui, cx: Context<'_>, menu: &mut CardMenu, board: Rect, strip: Option<Strip>) -> Actions {
    let play = cx.play;
    if let Some(ending) = play.ending() {
        let next = [ending.card_at, ending.guarded_until].into_iter().find(|&time| time > play.now());
        next.inspect(|&time| ui.ctx().request_repaint_after(time - play.now()));
        if play.is_celebrating() {
            confetti::paint(ui, board, play.now() - ending.card_at);
        }
    }
    let mut actions = Actions::none();
    let due = Card::due(cx).filter(|_| !cx.has_dialog).zip(play.frame());
    let id = egui::Id::unique(("card", due.map(|(card, _)| std::mem::discriminant(&card))));
    let pins_main = window::is_small(ui.ctx()) && strip.is_some() && due.is_some_and(|(card, _)| card.stands_aside());
    menu.begin(id, pins_main);
    let Some((card, frame)) = due else { return actions };
    let strip = strip.filter(|_| card.stands_aside());
    let (pivot, pos, size) = match strip {
        Some(strip) => (strip.pivot, strip.pos, strip.room - Vec2::splat(2.0 * (PADDING + 1.0))),
        None => (
            Align2::CENTER_BOTTOM,
            board.center_bottom() - vec2(0.0, 8.0),
            vec2((board.width() - 60.0).clamp(120.0, 380.0), board.height() - 70.0),
        ),
    };
    let area = egui::Area::new(id).pivot(pivot).fixed_pos(pos).constrain(false);
    let shown = area.show(ui.ctx(), |ui| {
        look::card(ui).inner_margin(if strip.is_some() { PADDING } else { 9.0 }).show(ui, |ui| {
            if let Card::Shown(showing) = card {
                return actions = waiting::way_on(ui, cx, menu, showing);
            }
            ui.set_width(size.x);
            // Without a bar that stays, nothing would say that there is more.
            ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
            let height = size.y - if pins_main { PINNED_HEIGHT } else { 0.0 };
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                actions = match card {
                    Card::End(ending) => end::show(ui, cx, menu, frame, ending),
                    Card::Lobby => lobby::show(ui, cx, menu, frame),
                    Card::Pause => waiting::pause(ui, cx, menu),
                    _ => waiting::intro(ui, cx, menu, frame),
                };
            });
            actions.extend(menu.pinned_button(ui).then_some(Request::CarryOn));
        });
    });
    if std::mem::replace(&mut menu.height, shown.response.rect.height()) != menu.height {
        ui.ctx().request_repaint();
    }
    actions
}
