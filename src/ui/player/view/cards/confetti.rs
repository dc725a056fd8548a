//! The confetti that falls when a whole game has been won.

use crate::engine::content::stable_hash::mix;
use crate::ui::common::look;
use egui::{Color32, Rect, Shape, Stroke, Ui, Vec2, vec2};
use std::time::Duration;

const PIECES: u64 = 260;
/// The last pieces set out this long after the first.
const SHOWER_SECONDS: f32 = 5.0;
const COLOURS: [Color32; 5] = [look::ACCENT, look::GOOD, look::BAD, look::SECOND, Color32::WHITE];

pub fn paint(ui: &Ui, rect: Rect, since: Duration) {
    let painter = ui.painter_at(rect);
    for piece in 0..PIECES {
        let chance = |what: u64| (mix(piece * 8 + what) % 1000) as f32 / 1000.0;
        let age = since.as_secs_f32() + 0.5 - chance(0).powi(2) * SHOWER_SECONDS;
        let fallen = age * (0.22 + chance(1) * 0.2);
        if fallen > 1.0 {
            continue;
        }
        ui.ctx().request_repaint();
        let sway = (age * (2.0 + chance(2) * 2.0) + chance(3) * 6.0).sin() * 22.0;
        let middle = rect.lerp_inside(vec2(chance(4), fallen)) + vec2(sway, 0.0);
        let along = Vec2::angled(age * (chance(5) * 8.0 - 4.0)) * 7.0;
        let across = along.rot90() * 0.6 * (age * 6.0 + chance(6) * 6.0).cos().abs().max(0.2);
        let corners =
            vec![middle - along - across, middle - along + across, middle + along + across, middle + along - across];
        painter.add(Shape::convex_polygon(corners, COLOURS[piece as usize % COLOURS.len()], Stroke::NONE));
    }
}
