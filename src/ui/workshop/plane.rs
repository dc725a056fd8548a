//! A plane to pan and zoom, for the link graph and the map of rooms.

use crate::ui::common::canvas::View;
use crate::ui::common::icons;
use egui::{Rect, Sense, Ui, Vec2};

const ZOOM: (f32, f32) = (0.15, 2.5);
const MARGIN: f32 = 14.0;

/// How far the wheel has been turned in this frame, in notches.
pub fn wheel_turn(ui: &Ui) -> f32 {
    let turn = |event: &egui::Event| match event {
        egui::Event::MouseWheel { unit: egui::MouseWheelUnit::Point, delta, .. } => delta.y / 25.0,
        egui::Event::MouseWheel { delta, .. } => delta.y,
        _ => 0.0,
    };
    ui.input(|input| input.events.iter().map(turn).sum())
}

#[derive(Default)]
enum Camera {
    /// As much as can be shown while its words can still be read, from the top left.
    #[default]
    Readable,
    Whole,
    At {
        middle: Vec2,
        zoom: f32,
    },
}

#[derive(Default)]
pub struct Plane {
    camera: Camera,
    view: Option<View>,
}

impl Plane {
    fn look_at(&mut self, change: impl FnOnce(&mut Vec2, &mut f32, View)) {
        let Some(view) = self.view else { return };
        let (mut middle, mut zoom) = match self.camera {
            Camera::At { middle, zoom } => (middle, zoom),
            _ => (view.to_plane(view.rect.center()).into(), view.zoom),
        };
        change(&mut middle, &mut zoom, view);
        self.camera = Camera::At { middle, zoom };
    }

    /// Pans, if a part of the plane is not wholly in view.
    pub fn reveal(&mut self, part: Rect) {
        if self.view.is_some_and(|view| !view.rect.contains_rect(in_window(view, part))) {
            self.look_at(|middle, _, _| *middle = part.center().to_vec2());
        }
    }

    pub fn buttons(&mut self, ui: &mut Ui) {
        for (icon, name, factor) in [(icons::ICON_ZOOM_OUT, "Zoom out", 0.8), (icons::ICON_ZOOM_IN, "Zoom in", 1.25)] {
            if icons::button(icon, name).clicked(ui) {
                self.look_at(|_, zoom, _| *zoom = (*zoom * factor).clamp(ZOOM.0, ZOOM.1));
            }
        }
        if icons::button(icons::ICON_FIT_SCREEN, "Show all of it").help("The wheel zooms, and a drag pans.").clicked(ui)
        {
            self.camera = Camera::Whole;
        }
    }

    /// Takes the rest of the room, for something with these bounds. Painting is then clipped to it.
    pub fn show(&mut self, ui: &mut Ui, bounds: Rect, least_readable_zoom: f32) -> View {
        let (rect, response) = ui.allocate_exact_size(ui.available_size().max(Vec2::splat(40.0)), Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Diagram"));
        ui.shrink_clip_rect(rect);
        ui.painter().rect_filled(rect, 4.0, ui.visuals().extreme_bg_color);
        if response.dragged() {
            self.look_at(|middle, zoom, _| {
                *middle = bounds.clamp((*middle - response.drag_delta() / *zoom).to_pos2()).to_vec2()
            });
        }
        let turn = wheel_turn(ui);
        if let Some(point) =
            ui.input(|input| input.pointer.hover_pos()).filter(|_| turn != 0.0 && ui.rect_contains_pointer(rect))
        {
            self.look_at(|middle, zoom, view| {
                *zoom = (*zoom * 1.15f32.powf(turn)).clamp(ZOOM.0, ZOOM.1);
                *middle = Vec2::from(view.to_plane(point)) - (point - rect.center()) / *zoom;
            });
        }
        let room = rect.size() - Vec2::splat(2.0 * MARGIN);
        let fitting = (room / bounds.size().max(Vec2::splat(1.0))).min_elem().clamp(ZOOM.0, 1.25);
        let (middle, zoom) = match self.camera {
            Camera::At { middle, zoom } => (middle, zoom),
            Camera::Whole => (bounds.center().to_vec2(), fitting),
            Camera::Readable => {
                let zoom = fitting.max(least_readable_zoom);
                (bounds.center().to_vec2().min(bounds.min.to_vec2() + room / zoom / 2.0), zoom)
            }
        };
        *self.view.insert(View::new(rect, middle, zoom, ui.pixels_per_point()))
    }
}

/// Where a part of the plane lies in the window.
pub fn in_window(view: View, part: Rect) -> Rect {
    view.rect_of([part.min.x, part.min.y, part.max.x, part.max.y])
}

/// The head of an arrow that ends at `tip`, coming from the direction of `from`.
pub fn arrow_head(painter: &egui::Painter, from: egui::Pos2, tip: egui::Pos2, length: f32, colour: egui::Color32) {
    let way = (tip - from).normalized() * length;
    let corners = vec![tip, tip - way + way.rot90() * 0.5, tip - way - way.rot90() * 0.5];
    painter.add(egui::Shape::convex_polygon(corners, colour, egui::Stroke::NONE));
}
