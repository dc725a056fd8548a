//! What the timeline draws over the board: the new future after a change, and where in time the run is.

use crate::app::canvas::View;
use crate::app::{App, look};
use crate::draw;
use crate::script::trace::Target;
use crate::sim::Forecast;
use crate::world::Outcome;
use egui::{Align2, Color32, FontId, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, vec2};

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

impl App {
    /// Where in time the run is, and what can be done there.
    pub(in crate::app) fn timeline_hint(&self) -> Option<&'static str> {
        match () {
            () if self.timeline.rewinding.is_some() => Some("Rewinding"),
            () if self.workshop && self.play.ending.is_some() => {
                Some("Hold Backspace to rewind, or drag the timeline.")
            }
            () if self.is_looping() => Some("Looping. A change now applies from the start of the loop."),
            () if !self.is_in_past() => {
                (self.play.paused && (self.workshop || !self.play.menu) && self.play.ending.is_none())
                    .then_some("Paused. Move, or press P, to go on.")
            }
            () if self.play.paused && self.workshop => {
                Some("Change anything to see the new future, or move to take over.")
            }
            () if self.play.paused => Some("Move to take over from here, or press P to watch."),
            () => Some("Playing back. Move to take over."),
        }
    }

    pub(in crate::app) fn timeline_overlay(&mut self, ui: &Ui, view: View) {
        let Some(frame) = &self.workspace.frame else { return };
        let (theme, painter) = (frame.setup.theme(), ui.painter_at(view.rect));
        let place = |point| view.to_window(draw::to_plane(theme, point));
        let forecast = self.workspace.forecast.as_ref().filter(|_| frame.timeline.altered);
        for followed in [false, true] {
            for (forecast, trail) in
                forecast.iter().flat_map(|forecast| forecast.trails.iter().map(move |trail| (forecast, trail)))
            {
                let points: Vec<Pos2> =
                    trail.points.iter().filter(|_| trail.followed == followed).copied().map(place).collect();
                let Some(&end) = points.last() else { continue };
                let (width, ink) =
                    if followed { (3.0, colour(forecast)) } else { (1.5, Color32::from_white_alpha(190)) };
                for stroke in [Stroke::new(width + 2.0, Color32::from_black_alpha(130)), Stroke::new(width, ink)] {
                    painter.extend(points.windows(2).map(|ends| Shape::line_segment([ends[0], ends[1]], stroke)));
                }
                if followed && forecast.outcome == Outcome::Lost {
                    look::cross(&painter, end, 8.0, Stroke::new(6.0, Color32::BLACK));
                    look::cross(&painter, end, 7.0, Stroke::new(3.5, ink));
                } else {
                    painter.circle(end, width * 2.0, ink, Stroke::new(1.0, Color32::BLACK));
                }
            }
        }
        let ring = match self.timeline.about.as_ref().filter(|_| self.timeline.asking) {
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
        let state = self.timeline_hint().filter(|_| !self.workshop);
        let note = forecast
            .map(|forecast| (verdict(forecast), colour(forecast)))
            .or(state.map(|state| (state.into(), look::ACCENT)));
        if let Some((text, ink)) = note {
            let galley = painter.layout(text, FontId::proportional(14.0), Color32::WHITE, view.rect.width() - 50.0);
            // The note keeps out of the half in which the player's trail ends.
            let end = forecast.and_then(|forecast| forecast.trails.iter().rfind(|trail| trail.followed)?.points.last());
            let high = end.is_some_and(|&end| place(end).y > view.rect.center().y);
            let side = if high { Align2::CENTER_TOP } else { Align2::CENTER_BOTTOM };
            let rect = side.align_size_within_rect(galley.size(), view.rect.shrink(12.0));
            painter.rect(rect.expand2(vec2(10.0, 5.0)), 6.0, look::SHADE, Stroke::new(1.5, ink), StrokeKind::Inside);
            painter.galley(rect.min, galley, Color32::WHITE);
        }
    }
}
