//! The room that the board gives up for a card: at its side, or in a narrow window under it.

use super::menu::CardMenu;
use crate::ui::common::window;
use egui::{Align2, Pos2, Ui, Vec2, vec2};

const WIDTH: f32 = 384.0;
/// The most that it takes of the width, or of the height.
const SHARE_BESIDE: f32 = 0.5;
const SHARE_UNDER: f32 = 0.62;
const MARGIN: f32 = 12.0;

#[derive(Clone, Copy)]
pub struct Strip {
    /// It has begun to slide in.
    pub is_out: bool,
    /// While no card stands beside the board.
    pub usual_board_width: f32,
    /// Which point of the card goes where, and how large the card may be.
    pub(super) pivot: Align2,
    pub(super) pos: Pos2,
    pub(super) room: Vec2,
}

impl Strip {
    /// It grows out of a side panel of the size `usual`.
    pub fn make_room(ui: &mut Ui, is_due: bool, usual: f32, card: &CardMenu) -> Self {
        let (whole, ctx) = (ui.available_rect_before_wrap(), ui.ctx().clone());
        let (id, seconds) = (egui::Id::unique("card's strip"), ui.style().animation_time * 1.5);
        let out = ctx.animate_bool_with_time_and_easing(id, is_due, seconds, egui::emath::easing::cubic_out);
        let is_out = out > 0.0;
        let margins = Vec2::splat(2.0 * MARGIN);
        let (panel, strip) = if window::is_narrow(&ctx) {
            let room = vec2(whole.width(), whole.height() * SHARE_UNDER) - margins;
            let height = egui::lerp(usual..=card.height.min(room.y) + margins.y, out).round();
            let pos = whole.center_bottom() + vec2(0.0, MARGIN - height);
            let strip = Self { is_out, usual_board_width: whole.width(), pivot: Align2::CENTER_TOP, pos, room };
            (egui::Panel::bottom("card's strip below").exact_size(height), strip)
        } else {
            let room = vec2(WIDTH.min(whole.width() * SHARE_BESIDE), whole.height()) - margins;
            let width = egui::lerp(usual..=room.x + margins.x, out).round();
            let pos = whole.right_center() + vec2(MARGIN - width, 0.0);
            let strip =
                Self { is_out, usual_board_width: whole.width() - usual, pivot: Align2::LEFT_CENTER, pos, room };
            (egui::Panel::right("card's strip").exact_size(width), strip)
        };
        if is_out {
            let frame = egui::Frame::new().fill(ui.visuals().panel_fill);
            panel.resizable(false).show_separator_line(false).frame(frame).show(ui, |_| {});
        }
        strip
    }
}
