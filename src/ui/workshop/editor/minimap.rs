//! The whole level in small, with the part that is in view.

use super::view::plane_rect;
use crate::engine::content::scenario::Scenario;
use crate::engine::draw::{self, Drawing, Software};
use crate::engine::run::Setup;
use crate::ui::common::atlas::colour_image;
use crate::ui::common::canvas::View;
use crate::ui::common::{look, overview};
use crate::ui::player::action::CameraMove;
use crate::ui::workshop::action::Actions;
use crate::ui::workshop::action::ViewMove;
use crate::ui::workshop::context::{Context, Panel};
use egui::{Color32, Pos2, Rect, Sense, Stroke, StrokeKind, TextureHandle, Ui, vec2};
use std::sync::Arc;

const SIDE_PX: u32 = 300;

/// The Minimap tab.
#[derive(Default)]
pub struct MinimapPanel {
    drawn: Option<Drawn>,
}

/// A picture, and what it was drawn from.
struct Drawn {
    level: Arc<Scenario>,
    shapes: usize,
    texture: TextureHandle,
}

impl Panel for MinimapPanel {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>, draft: &Setup) -> Actions {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let shapes = cx.play().review().map_or(&[][..], |review| &review.shapes);
        // While a stroke lasts the old picture stays, so that painting never waits for it.
        if cx.editor.drag.is_none() {
            self.drawn.take_if(|drawn| !Arc::ptr_eq(&drawn.level, &draft.level) || drawn.shapes != shapes.len());
        }
        let drawn = self.drawn.get_or_insert_with(|| {
            let (theme, world) = (draft.theme(), &draft.start.world);
            let picture = match world.size.width.max(world.size.height) as u32 > SIDE_PX {
                true => overview::picture(theme, world, &[], true),
                false => colour_image(&Software::of(&Drawing::still(&draft.rules, world, shapes), SIDE_PX).image),
            };
            let texture = ui.ctx().load_texture("minimap", picture, egui::TextureOptions::LINEAR);
            Drawn { level: draft.level.clone(), shapes: shapes.len(), texture }
        });
        let plane = plane_rect(draft);
        let zoom = (rect.size() / plane.size().max(vec2(1.0, 1.0))).min_elem().max(0.001);
        let small = View::new(rect, plane.center().to_vec2(), zoom, ui.pixels_per_point());
        let map = small.rect_of(draw::bounds(draft.theme(), &draft.start.world));
        ui.painter().image(drawn.texture.id(), map, Rect::from_min_size(Pos2::ZERO, vec2(1.0, 1.0)), Color32::WHITE);
        if let Some(view) = cx.view {
            ui.painter().rect_stroke(
                small.rect_of(view.visible()).intersect(map),
                0.0,
                Stroke::new(1.5, look::ACCENT),
                StrokeKind::Inside,
            );
        }
        match response.interact_pointer_pos().map(|pos| plane.clamp(small.to_plane(pos).into()).to_vec2()) {
            Some(middle) if cx.play().is_editing() => Actions::one(ViewMove::Centre(middle)),
            Some(middle) => Actions::one(CameraMove::To(middle)),
            None => Actions::none(),
        }
    }
}
