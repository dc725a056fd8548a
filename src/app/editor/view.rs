//! The level as it is written, with zoom, pan, the grid and the problems' marks; and the minimap.

use crate::app::canvas::{View, WindowCanvas};
use crate::app::{App, look};
use crate::content::grid::CellPos;
use crate::draw::{self, Drawing, Motion};
use crate::sim::Setup;
use egui::{Color32, PointerButton, Pos2, Rect, Sense, Stroke, StrokeKind, TextureHandle, Ui, Vec2, vec2};

/// Pixels a cell, and for scenes pixels a unit.
const CELL_ZOOM: (f32, f32) = (5.0, 100.0);
const SCENE_ZOOM: (f32, f32) = (0.1, 6.0);

fn plane_rect(draft: &Setup) -> Rect {
    let [left, top, right, bottom] = draw::bounds(draft.theme(), &draft.start.world);
    Rect::from_min_max([left, top].into(), [right, bottom].into())
}

fn limited(draft: &Setup, zoom: f32) -> f32 {
    let (low, high) = if draft.theme().scene.is_some() { SCENE_ZOOM } else { CELL_ZOOM };
    if draft.theme().scene.is_some() { zoom } else { zoom.round() }.clamp(low, high)
}

impl App {
    /// Zooms about a point of the window, or about the middle.
    pub(super) fn zoom_by(&mut self, factor: f32, about: Option<Pos2>) {
        let (Some(view), Some(draft)) = (self.editor.view, &self.workspace.draft) else { return };
        let before = self.editor.camera.map_or(view.zoom, |(_, zoom)| zoom);
        let (about, zoom) = (about.unwrap_or(view.rect.center()), limited(draft, before * factor));
        self.editor.camera = Some((Vec2::from(view.to_plane(about)) - (about - view.rect.center()) / zoom, zoom));
    }

    /// Pans so that a cell is in view.
    pub(super) fn reveal(&mut self, pos: CellPos) {
        let (Some(view), Some(draft)) = (self.editor.view, &self.workspace.draft) else { return };
        let at = view.to_window(draw::to_plane(draft.theme(), [pos.x.into(), pos.y.into()]));
        if !view.rect.shrink(view.zoom / 2.0).contains(at) {
            let beyond = at - view.rect.shrink((view.zoom * 2.0).min(view.rect.size().min_elem() / 3.0)).clamp(at);
            self.editor.camera = Some((view.to_plane(view.rect.center() + beyond).into(), view.zoom));
        }
    }

    pub(super) fn level_view(&mut self, ui: &mut Ui, draft: &Setup) {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let (plane, theme) = (plane_rect(draft), draft.theme());
        let fitting = ((rect.size() - Vec2::splat(12.0)) / plane.size().max(Vec2::splat(1.0))).min_elem().min(64.0);
        let fitting = limited(draft, if theme.scene.is_some() { fitting } else { fitting.floor() });
        let (mut middle, zoom) = self.editor.camera.unwrap_or((plane.center().to_vec2(), fitting));
        if response.dragged_by(PointerButton::Middle)
            || (response.dragged() && ui.input(|input| input.key_down(egui::Key::Space)))
        {
            middle =
                plane.expand2(plane.size() / 2.0).clamp((middle - response.drag_delta() / zoom).to_pos2()).to_vec2();
            self.editor.camera = Some((middle, zoom));
        }
        let view = View::new(rect, middle, zoom, ui.pixels_per_point());
        self.editor.view = Some(view);
        let wheel = |event: &egui::Event| match event {
            egui::Event::MouseWheel { unit: egui::MouseWheelUnit::Point, delta, .. } => delta.y / 25.0,
            egui::Event::MouseWheel { delta, .. } => delta.y,
            _ => 0.0,
        };
        let turned: f32 = ui.input(|input| input.events.iter().map(wheel).sum());
        if turned != 0.0 && response.hovered() {
            self.zoom_by(1.2f32.powf(turned), response.hover_pos());
            ui.ctx().request_repaint();
        }

        let map = view.rect_of(draw::bounds(theme, &draft.start.world));
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0.0, ui.visuals().extreme_bg_color);
        painter.rect_filled(map, 0.0, look::colour(theme.background));
        let time_ms = if self.editor.animate { (ui.input(|input| input.time) * 1000.0) as u64 } else { 0 };
        let (rules, world, shapes, hidden) =
            (&draft.rules, &draft.start.world, &self.workspace.review.shapes, &self.editor.hidden);
        let drawing = Drawing {
            rules,
            world,
            shapes,
            motion: &Motion::default(),
            time_ms,
            editing: true,
            hidden,
            view: view.visible(),
        };
        drawing.draw(&mut WindowCanvas::new(painter.clone(), &mut self.atlas, view));
        if self.editor.animate {
            ui.ctx().request_repaint_after(std::time::Duration::from_millis(50));
        }
        if self.editor.grid && theme.scene.is_none() && zoom >= 9.0 {
            view.paint_grid(&painter, map, Color32::from_white_alpha(16));
        }
        for (problem, (x, y)) in
            self.workspace.review.checks.iter().filter_map(|problem| Some((problem, problem.cell?)))
        {
            let colour = if problem.is_error() { look::BAD } else { look::ACCENT };
            painter.rect_stroke(view.cell_rect(CellPos::new(x, y)), 2.0, Stroke::new(2.0, colour), StrokeKind::Outside);
        }
        self.use_tools(ui, view, &response);
        self.error_banner(ui, rect);
    }

    pub(super) fn minimap_panel(&mut self, ui: &mut Ui, draft: &Setup) {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let (plane, id) = (plane_rect(draft), egui::Id::unique("minimap"));
        let version =
            (std::sync::Arc::as_ptr(&draft.level) as usize, self.workspace.reloads, self.workspace.review.shapes.len());
        let kept = ui.data(|data| data.get_temp::<((usize, u64, usize), TextureHandle)>(id));
        // While a stroke lasts the old picture stays, so that painting never waits for it.
        let (_, texture) = kept.filter(|(own, _)| *own == version || self.editor.drag.is_some()).unwrap_or_else(|| {
            let picture = draw::render(&draft.rules, &draft.start.world, &self.workspace.review.shapes, 0, 300);
            let kept = (
                version,
                ui.ctx().load_texture(
                    "minimap",
                    crate::app::atlas::colour_image(&picture),
                    egui::TextureOptions::LINEAR,
                ),
            );
            ui.data_mut(|data| data.insert_temp(id, kept.clone()));
            kept
        });
        let small = View::new(
            rect,
            plane.center().to_vec2(),
            (rect.size() / plane.size().max(vec2(1.0, 1.0))).min_elem().max(0.001),
            ui.pixels_per_point(),
        );
        let map = small.rect_of(draw::bounds(draft.theme(), &draft.start.world));
        ui.painter().image(texture.id(), map, Rect::from_min_size(Pos2::ZERO, vec2(1.0, 1.0)), Color32::WHITE);
        let Some(view) = (if self.editing { self.editor.view } else { self.play.view }) else { return };
        ui.painter().rect_stroke(
            small.rect_of(view.visible()).intersect(map),
            0.0,
            Stroke::new(1.5, look::ACCENT),
            StrokeKind::Inside,
        );
        if let Some(pos) = response.interact_pointer_pos() {
            let middle = plane.clamp(small.to_plane(pos).into()).to_vec2();
            if self.editing {
                self.editor.camera = Some((middle, view.zoom))
            } else {
                self.play.camera.target = Some(middle)
            }
        }
    }
}
