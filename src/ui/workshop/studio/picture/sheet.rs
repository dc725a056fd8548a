//! A tile sheet as a whole, to read a tile's place from or to choose another.

use crate::engine::content::sprite::Sprite;
use crate::ui::common::look;
use crate::ui::workshop::context::Context;
use egui::{Color32, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

const ROOM: Vec2 = vec2(520.0, 420.0);

/// Gives the tile that was clicked.
pub fn picker(ui: &mut Ui, cx: Context<'_>, sprite: &Sprite) -> Option<[u32; 2]> {
    let pixels = &sprite.picture.pixels;
    let size = vec2(pixels.width() as f32, pixels.height() as f32);
    let zoom = (ROOM.x / size.x).floor().clamp(1.0, 4.0);
    let scrolling = ScrollArea::both().max_width(ROOM.x + 20.0).max_height(ROOM.y).min_scrolled_height(ROOM.y);
    let picked = scrolling.show(ui, |ui| {
        let (rect, response) = ui.allocate_exact_size(size * zoom, Sense::CLICK);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Sheet"));
        let placed = cx.player.atlas.place(ui.ctx(), &sprite.picture);
        ui.painter().rect_filled(rect, 0.0, look::WELL);
        ui.painter().image(placed.texture, rect, placed.uv([0.0, 0.0, size.x, size.y]), Color32::WHITE);
        let outline = |[left, top, right, bottom]: [u32; 4], colour: Color32| {
            let corners = [[left, top], [right, bottom]].map(|[x, y]| rect.min + vec2(x as f32, y as f32) * zoom);
            ui.painter().rect_stroke(Rect::from(corners), 0.0, Stroke::new(2.0, colour), StrokeKind::Inside);
        };
        sprite.row_bounds().for_each(|row| outline(row, look::SECOND));
        let pixel = (response.hover_pos()? - rect.min) / zoom;
        let (tile, [left, top]) = sprite.tile_at([pixel.x as u32, pixel.y as u32])?;
        outline([left, top, left + sprite.frame_px[0], top + sprite.frame_px[1]], Color32::WHITE);
        Some((tile, response.clicked()))
    });
    ui.label(picked.inner.map_or("Point at a tile.".into(), |(tile, _)| format!("tile = {tile:?}")));
    picked.inner.and_then(|(tile, is_clicked)| is_clicked.then_some(tile))
}
