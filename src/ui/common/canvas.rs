//! Draws a world into part of the window.

use super::atlas::{Atlas, Placed};
use super::look::colour;
use crate::engine::content::grid::CellPos;
use crate::engine::content::picture::Colour;
use crate::engine::content::theme::Theme;
use crate::engine::draw::{self, Area, Canvas, Quad, Spot};
use egui::epaint::Vertex;
use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Stroke, Vec2, vec2};

/// Where the plane lies in the window.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub rect: Rect,
    origin: Pos2,
    /// Points in one unit of the plane.
    pub zoom: f32,
}

impl View {
    /// The plane's corner is put on a whole pixel, so that art stays crisp.
    pub fn new(rect: Rect, middle: Vec2, zoom: f32, pixels_per_point: f32) -> Self {
        Self { rect, origin: ((rect.center() - middle * zoom) * pixels_per_point).round() / pixels_per_point, zoom }
    }

    pub fn to_window(self, spot: Spot) -> Pos2 {
        self.origin + Vec2::from(spot) * self.zoom
    }

    pub fn to_plane(self, pos: Pos2) -> Spot {
        ((pos - self.origin) / self.zoom).into()
    }

    /// The cell under a point of the window; in a scene, the nearest whole coordinates.
    pub fn cell_at(self, theme: &Theme, pos: Pos2) -> CellPos {
        let [x, y] = draw::from_plane(theme, self.to_plane(pos));
        CellPos::nearest(x, y)
    }

    pub fn cell_rect(self, pos: CellPos) -> Rect {
        Rect::from_min_size(self.to_window([pos.x as f32, pos.y as f32]), Vec2::splat(self.zoom))
    }

    pub fn rect_of(self, [left, top, right, bottom]: Area) -> Rect {
        Rect::from_two_pos(self.to_window([left, top]), self.to_window([right, bottom]))
    }

    /// Lines between the whole units of the plane, over the part of it that lies at `area`.
    pub fn paint_grid(self, painter: &Painter, area: Rect, colour: Color32) {
        let shown = area.intersect(self.rect);
        let line = Stroke::new(1.0, colour);
        let count = (area.size() / self.zoom).round();
        for x in 0..=count.x as u32 {
            painter.vline(area.min.x + x as f32 * self.zoom, shown.y_range(), line);
        }
        for y in 0..=count.y as u32 {
            painter.hline(shown.x_range(), area.min.y + y as f32 * self.zoom, line);
        }
    }

    pub fn visible(self) -> Area {
        self.area_of(self.rect)
    }

    pub fn area_of(self, rect: Rect) -> Area {
        let [left, top] = self.to_plane(rect.min);
        let [right, bottom] = self.to_plane(rect.max);
        [left, top, right, bottom]
    }
}

/// Gathers quads into meshes, and paints them when it is dropped.
pub struct WindowCanvas<'a> {
    painter: Painter,
    atlas: &'a Atlas,
    view: View,
    mesh: Mesh,
    last: Option<(u64, Placed)>,
}

impl<'a> WindowCanvas<'a> {
    pub fn new(painter: Painter, atlas: &'a Atlas, view: View) -> Self {
        Self { painter, atlas, view, mesh: Mesh::default(), last: None }
    }

    /// The painter, once the quads so far have gone before whatever it draws next.
    fn flushed(&mut self) -> &Painter {
        if !self.mesh.is_empty() {
            self.painter.add(std::mem::take(&mut self.mesh));
        }
        &self.painter
    }
}

impl Drop for WindowCanvas<'_> {
    fn drop(&mut self) {
        self.flushed();
    }
}

impl Canvas for WindowCanvas<'_> {
    fn quad(&mut self, quad: &Quad<'_>) {
        let known = self.last.filter(|(id, _)| *id == quad.picture.id).map(|(_, placed)| placed);
        let placed = known.unwrap_or_else(|| self.atlas.place(self.painter.ctx(), quad.picture));
        self.last = Some((quad.picture.id, placed));
        if self.mesh.texture_id != placed.texture {
            self.flushed();
            self.mesh.texture_id = placed.texture;
        }
        let uv = placed.uv(quad.region);
        let middle = self.view.to_window(quad.middle);
        let half = Vec2::from(quad.size) * self.view.zoom / 2.0;
        let (sin, cos) = if quad.radians == 0.0 { (0.0, 1.0) } else { quad.radians.sin_cos() };
        let across = vec2(cos, sin) * half.x;
        let down = vec2(-sin, cos) * half.y;
        let color = colour(quad.colour);
        let first = self.mesh.vertices.len() as u32;
        let corners = [
            (-across - down, uv.left_top()),
            (across - down, uv.right_top()),
            (down - across, uv.left_bottom()),
            (across + down, uv.right_bottom()),
        ];
        self.mesh.vertices.extend(corners.map(|(offset, uv)| Vertex { pos: middle + offset, uv, color }));
        self.mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
    }

    fn rect(&mut self, middle: Spot, size: Spot, fill: Colour) {
        let rect = Rect::from_center_size(self.view.to_window(middle), Vec2::from(size).abs() * self.view.zoom);
        self.flushed().rect_filled(rect, 0.0, colour(fill));
    }

    fn circle(&mut self, middle: Spot, radius: f32, line: Option<f32>, ink: Colour) {
        let middle = self.view.to_window(middle);
        let zoom = self.view.zoom;
        let (fill, stroke) = line
            .map_or((colour(ink), Stroke::NONE), |line| (Color32::TRANSPARENT, Stroke::new(line * zoom, colour(ink))));
        self.flushed().circle(middle, radius * zoom, fill, stroke);
    }

    fn line(&mut self, from: Spot, to: Spot, width: f32, ink: Colour) {
        let ends = [from, to].map(|end| self.view.to_window(end));
        let stroke = Stroke::new(width * self.view.zoom, colour(ink));
        self.flushed().line_segment(ends, stroke);
    }

    /// The system's fonts may have it.
    fn foreign_letter(&mut self, letter: char, middle: Spot, height: f32, ink: Colour) {
        let middle = self.view.to_window(middle);
        let font = FontId::proportional((height * self.view.zoom).round().clamp(6.0, 120.0));
        self.flushed().text(middle, Align2::CENTER_CENTER, letter, font, colour(ink));
    }

    fn scale(&self) -> f32 {
        self.view.zoom * self.painter.pixels_per_point()
    }
}
