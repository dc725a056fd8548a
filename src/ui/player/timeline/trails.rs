//! What the timeline draws over the board: the new future after a change, and where in time the run is.

use crate::engine::draw;
use crate::engine::run::Forecast;
use crate::engine::script::output::Point;
use crate::engine::script::trace::Target;
use crate::engine::world::Outcome;
use crate::play::playback::Frame;
use crate::play::{Pause, Play};
use crate::ui::common::canvas::View;
use crate::ui::common::look;
use crate::ui::player::context::Context;
use egui::Shape;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, vec2};

pub(super) fn colour(forecast: &Forecast) -> Color32 {
    match forecast.outcome {
        _ if forecast.failure.is_some() => look::BAD,
        Outcome::Lost => look::BAD,
        Outcome::Won => look::GOOD,
        Outcome::Playing => look::SECOND,
    }
}

fn verdict(forecast: &Forecast) -> String {
    let Forecast { tick, reason, .. } = forecast;
    match (&forecast.failure, forecast.outcome) {
        (Some(problem), _) => format!("A script fails after tick {tick}: {}", problem.message),
        (_, Outcome::Won) => format!("The same inputs win at tick {tick}"),
        (_, Outcome::Lost) if reason.is_empty() => format!("The same inputs lose at tick {tick}"),
        (_, Outcome::Lost) => format!("The same inputs lose at tick {tick}: {reason}"),
        _ if forecast.whole => format!("The same inputs survive to tick {tick}, where they end"),
        _ => format!("The same inputs survive to tick {tick} so far…"),
    }
}

/// Where in time the run is, and what can be done there.
pub fn hint(play: &Play) -> Option<&'static str> {
    let shows_pause_card = play.pause() == Pause::WithCard && !play.in_workshop();
    Some(if play.is_rewinding() {
        "Rewinding"
    } else if play.in_workshop() && play.ending().is_some() && play.has_timeline() {
        "Hold Backspace to rewind, or drag the timeline."
    } else if play.is_looping() {
        "Looping. A change now applies from the start of the loop."
    } else if !play.is_in_past() {
        return (play.is_paused() && !shows_pause_card && play.ending().is_none())
            .then_some("Paused. Move, or press P, to go on.");
    } else if !play.is_paused() {
        "Playing back. Move to take over."
    } else if play.in_workshop() {
        "Press P to watch, move to take over, or edit to see the new future."
    } else {
        "Move to take over from here, or press P to watch."
    })
}

pub fn overlay(ui: &Ui, cx: Context<'_>, frame: &Frame, view: View) {
    let theme = frame.setup.theme();
    let painter = ui.painter_at(view.rect);
    let place = |point: Point| view.to_window(draw::to_plane(theme, point));
    let forecast = cx.play.forecast();
    if let Some(forecast) = forecast {
        // The player's trail lies on top.
        for followed in [false, true] {
            for trail in forecast.trails.iter().filter(|trail| trail.followed == followed) {
                paint_trail(&painter, forecast, followed, &trail.points.iter().copied().map(place).collect::<Vec<_>>());
            }
        }
    }
    let ring = match cx.play.asked().filter(|_| cx.asking) {
        Some(Target::Cell(pos)) => Some(view.cell_rect(*pos)),
        Some(Target::Actor(id)) => {
            let side = if theme.scene.is_some() { 40.0 } else { view.zoom };
            frame.world.actor(*id).map(|actor| Rect::from_center_size(place([actor.x, actor.y]), vec2(side, side)))
        }
        _ => None,
    };
    if let Some(ring) = ring {
        painter.rect_stroke(ring, 3.0, Stroke::new(2.5, look::SECOND), StrokeKind::Outside);
    }
    if let Some(forecast) = forecast {
        // The note keeps out of the half in which the player's trail ends.
        let end = forecast.trails.iter().rfind(|trail| trail.followed).and_then(|trail| trail.points.last());
        let ends_low = end.is_some_and(|&end| place(end).y > view.rect.center().y);
        let side = if ends_low { Align2::CENTER_TOP } else { Align2::CENTER_BOTTOM };
        paint_note(&painter, view.rect, side, verdict(forecast), colour(forecast));
    } else if let Some(hint) = hint(cx.play).filter(|_| !cx.play.in_workshop()) {
        paint_note(&painter, view.rect, Align2::CENTER_BOTTOM, hint.into(), look::ACCENT);
    }
}

fn paint_trail(painter: &Painter, forecast: &Forecast, followed: bool, points: &[Pos2]) {
    let Some(&end) = points.last() else { return };
    let (width, ink) = if followed { (3.0, colour(forecast)) } else { (1.5, Color32::from_white_alpha(190)) };
    for stroke in [Stroke::new(width + 2.0, Color32::from_black_alpha(130)), Stroke::new(width, ink)] {
        painter.extend(points.windows(2).map(|ends| Shape::line_segment([ends[0], ends[1]], stroke)));
    }
    if followed && forecast.outcome == Outcome::Lost {
        look::cross(painter, end, 8.0, Stroke::new(6.0, Color32::BLACK));
        look::cross(painter, end, 7.0, Stroke::new(3.5, ink));
    } else {
        painter.circle(end, width * 2.0, ink, Stroke::new(1.0, Color32::BLACK));
    }
}

fn paint_note(painter: &Painter, board: Rect, side: Align2, text: String, rim: Color32) {
    let galley = painter.layout(text, FontId::proportional(14.0), Color32::WHITE, board.width() - 50.0);
    let rect = side.align_size_within_rect(galley.size(), board.shrink(12.0));
    painter.rect(rect.expand2(vec2(10.0, 5.0)), 6.0, look::SHADE, Stroke::new(1.5, rim), StrokeKind::Inside);
    painter.galley(rect.min, galley, Color32::WHITE);
}
