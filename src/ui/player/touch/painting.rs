//! How the touch controls look.

use super::controls::{Control, Gives};
use crate::ui::common::look;
use egui::{Align, Color32, FontId, Rect, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo};

/// The ground, and what is drawn on it.
fn colours(ui: &Ui, is_held: bool) -> (Color32, Color32) {
    if is_held { (look::ACCENT, look::WELL) } else { (ui.visuals().widgets.hovered.bg_fill, ui.visuals().text_color()) }
}

/// For screen readers. The fingers are followed apart from egui's one pointer.
fn name(ui: &Ui, rect: Rect, label: &str) {
    let response =
        ui.interact(rect, egui::Id::unique(("touch", label, rect.min.x as i32, rect.min.y as i32)), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label));
}

/// The game's own panels have clipped the `ui` by now.
fn painter(ui: &Ui) -> egui::Painter {
    ui.ctx().layer_painter(ui.layer_id())
}

pub fn cross(ui: &Ui, rect: Rect, directions: &[(Vec2, Control)], held: &[Gives]) {
    let (painter, arm) = (painter(ui), rect.width() / 3.0);
    if !directions.is_empty() {
        painter.circle_filled(rect.center(), rect.width() / 2.0, ui.visuals().window_fill);
    }
    for (way, control) in directions {
        let (ground, ink) = colours(ui, held.contains(&control.gives));
        let middle = rect.center() + *way * arm * 0.95;
        let key = Rect::from_center_size(middle, Vec2::splat(arm * 0.94));
        painter.rect_filled(key, 12.0, ground);
        let corners = [*way * 10.0, way.rot90() * 10.0 - *way * 6.0, -way.rot90() * 10.0 - *way * 6.0];
        painter.add(Shape::convex_polygon(corners.map(|corner| middle + corner).into(), ink, Stroke::NONE));
        name(ui, key, &control.label);
    }
}

pub fn button(ui: &Ui, rect: Rect, label: &str, is_held: bool) {
    let (painter, (ground, ink)) = (painter(ui), colours(ui, is_held));
    let is_small = rect.width() > rect.height() + 1.0;
    let ground = if is_small && !is_held { ui.visuals().widgets.inactive.weak_bg_fill } else { ground };
    painter.rect_filled(rect, rect.height() / 2.0, ground);
    let size = if is_small { 13.0 } else { (rect.width() / 5.0).clamp(10.0, 16.0) };
    let mut job = egui::text::LayoutJob::simple(label.into(), FontId::proportional(size), ink, rect.width() - 10.0);
    job.halign = Align::Center;
    job.wrap.max_rows = 2;
    let galley = painter.layout_job(job);
    painter.galley(rect.center() - Vec2::Y * galley.size().y / 2.0, galley, ink);
    name(ui, rect, label);
}
