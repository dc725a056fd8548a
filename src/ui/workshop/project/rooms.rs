//! The map of rooms: levels as thumbnails, and their doors as arrows.

use super::pictures::LevelPictures;
use crate::authoring::project::rooms::Room;
use crate::ui::common::look;
use crate::ui::workshop::action::{Actions, ProjectAction};
use crate::ui::workshop::context::Context;
use crate::ui::workshop::plane::{self, Plane};
use egui::text::LayoutJob;
use egui::{Align, FontId, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

const ROOM: Vec2 = vec2(150.0, 100.0);
const PITCH: Vec2 = vec2(186.0, 136.0);

#[derive(Default)]
pub struct RoomMap {
    plane: Plane,
    pictures: LevelPictures,
}

/// Where a line from a rectangle's middle towards a point leaves it.
fn edge_towards(rect: Rect, point: Pos2) -> Pos2 {
    let way = point - rect.center();
    rect.center() + way / (way.abs() / (rect.size() / 2.0)).max_elem().max(0.001)
}

impl RoomMap {
    pub fn show(&mut self, ui: &mut Ui, cx: Context<'_>, rooms: &[Room]) -> Actions {
        ui.horizontal(|ui| {
            ui.strong("Rooms");
            self.plane.buttons(ui);
        });
        let place =
            |room: &Room| Rect::from_min_size((Vec2::from(room.place.map(|side| side as f32)) * PITCH).to_pos2(), ROOM);
        let view = self.plane.show(ui, rooms.iter().map(place).fold(Rect::NOTHING, Rect::union), 0.36);
        let rects: Vec<Rect> = rooms.iter().map(|room| plane::in_window(view, place(room))).collect();
        let mut actions = Actions::none();
        for (room, rect) in rooms.iter().zip(&rects).filter(|(_, rect)| rect.intersects(view.rect)) {
            actions.extend(self.room(ui, cx, room, *rect));
        }
        let colour = look::accent_text(ui);
        for (from, room) in rects.iter().zip(rooms) {
            for to in room.doors.iter().map(|(to, _)| rects[*to]) {
                let (start, end) = (edge_towards(*from, to.center()), edge_towards(to, from.center()));
                ui.painter().line_segment([start, end], Stroke::new(1.5, colour));
                plane::arrow_head(ui.painter(), start, end, 9.0 * view.zoom.clamp(0.6, 1.0), colour);
            }
        }
        self.pictures.end_frame(ui.ctx(), cx);
        actions
    }

    fn room(&mut self, ui: &Ui, cx: Context<'_>, room: &Room, rect: Rect) -> Option<ProjectAction> {
        let response = ui.interact(rect, egui::Id::unique(("room", &room.path)), Sense::CLICK);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Room: {}", room.name)));
        let (painter, visuals) = (ui.painter(), ui.visuals());
        let rim = match () {
            _ if !room.dead_ends.is_empty() => Stroke::new(2.0, look::BAD),
            _ if response.hovered() || cx.play().level() == Some(&room.path) => Stroke::new(2.0, look::SECOND),
            _ => visuals.widgets.noninteractive.bg_stroke,
        };
        painter.rect(rect, 6.0, visuals.window_fill, rim, StrokeKind::Outside);
        let size = (13.0 * rect.width() / ROOM.x).clamp(10.0, 15.0).round();
        let mut job =
            LayoutJob::simple(room.name.clone(), FontId::proportional(size), visuals.text_color(), rect.width() - 4.0);
        job.halign = Align::Center;
        job.wrap.max_rows = if rect.width() < 50.0 { 0 } else { 2 };
        let words = painter.layout_job(job);
        let picture = Rect::from_min_max(rect.min, rect.max - vec2(0.0, words.size().y + 2.0)).shrink(3.0);
        self.pictures.paint(painter, &room.path, picture);
        painter.galley(rect.center_bottom() - vec2(0.0, words.size().y + 2.0), words, visuals.text_color());
        let missing =
            room.dead_ends.iter().map(|name| format!("\nA door leads to `{name}`, which is not in the campaign."));
        response
            .on_hover_text(format!("{}{}", room.name, missing.collect::<String>()))
            .clicked()
            .then(|| ProjectAction::Show(room.path.clone()))
    }
}
