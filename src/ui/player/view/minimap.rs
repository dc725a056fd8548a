//! The small map in a corner of a level that is much larger than the view.

use crate::engine::draw::Area;
use crate::engine::platform::{self, Time};
use crate::engine::script::output::Form;
use crate::engine::world::plane;
use crate::play::playback::Frame;
use crate::ui::common::canvas::View;
use crate::ui::common::{look, overview};
use egui::{
    Align2, Color32, Pos2, Rect, Sense, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui, Vec2, pos2, vec2,
};
use std::time::Duration;

const MOST_SIZE: Vec2 = vec2(200.0, 160.0);
/// It shows while less than this share of the level is in view.
const SHARE_IN_VIEW: f32 = 0.6;
/// Its picture is drawn again after this long, and a microsecond more for each cell.
const REST: Duration = Duration::from_millis(120);

#[derive(Default)]
pub struct Minimap {
    picture: Option<(TextureHandle, Time)>,
    is_on_the_left: bool,
}

/// A game that hides parts of its level, by darkness or by its camera, would be given away.
fn is_wanted(frame: &Frame, view: View) -> bool {
    let (theme, size) = (frame.setup.theme(), frame.world.size);
    let in_view = (view.rect.size() / view.zoom / vec2(size.width as f32, size.height as f32)).min(Vec2::splat(1.0));
    let hides = frame.screen.aim != Default::default()
        || frame.screen.shapes.iter().any(|shape| matches!(shape.form, Form::Darkness));
    theme.minimap
        && theme.scene.is_none()
        && in_view.x * in_view.y < SHARE_IN_VIEW
        && !hides
        && view.rect.width() > 3.0 * MOST_SIZE.x
}

impl Minimap {
    pub fn show(&mut self, ui: &Ui, frame: &Frame, view: View, heroes: Option<Area>) {
        if !is_wanted(frame, view) {
            return self.picture = None;
        }
        let world = frame.shown_world();
        let cells = vec2(world.size.width as f32, world.size.height as f32);
        let rest = REST + Duration::from_micros((cells.x * cells.y) as u64);
        self.picture.take_if(|(_, since)| platform::time_since(*since) > rest);
        let (texture, _) = self.picture.get_or_insert_with(|| {
            let options = TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
            (
                ui.ctx().load_texture("minimap", overview::picture(frame.setup.theme(), world, &[], false), options),
                platform::now(),
            )
        });
        let scale = (MOST_SIZE / cells).min_elem();
        let scale = if scale > 1.0 { scale.floor() } else { scale };
        let corner = |on_the_left: bool| {
            let align = if on_the_left { Align2::LEFT_TOP } else { Align2::RIGHT_TOP };
            align.align_size_within_rect(cells * scale, view.rect.shrink(12.0))
        };
        // It gets out of the way of a hero who comes near.
        let hero = heroes.map(|heroes| view.to_window(plane::middle_of(heroes)));
        self.is_on_the_left ^=
            hero.is_some_and(|hero| corner(self.is_on_the_left).expand(view.zoom * 2.0).contains(hero));
        let rect = corner(self.is_on_the_left);
        let place = |spot: [f32; 2]| rect.min + Vec2::from(spot) * scale;
        let painter = ui.painter_at(rect.expand(3.0));
        painter.rect(rect.expand(3.0), 4.0, look::SHADE, Stroke::new(1.5, Color32::LIGHT_GRAY), StrokeKind::Inside);
        painter.image(
            texture.id(),
            rect,
            Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            Color32::from_white_alpha(225),
        );
        let [left, top, right, bottom] = view.visible();
        let in_view = Rect::from_min_max(place([left, top]), place([right, bottom])).intersect(rect);
        painter.rect_stroke(in_view, 0.0, Stroke::new(3.0, Color32::BLACK), StrokeKind::Middle);
        painter.rect_stroke(in_view, 0.0, Stroke::new(1.0, Color32::WHITE), StrokeKind::Middle);
        for (_, cell) in frame.followed.iter().take(8) {
            painter.circle(
                place([cell.x as f32 + 0.5, cell.y as f32 + 0.5]),
                3.0,
                Color32::WHITE,
                Stroke::new(1.0, Color32::BLACK),
            );
        }
        ui.interact(rect, ui.scope_id().with("minimap"), Sense::hover())
            .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Map"));
    }
}
