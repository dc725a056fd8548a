//! The enlarged frame, with its zoom and pan, and the pointer on it.

use super::state::{Brush, OpenPicture, PictureAction, PictureOptions};
use crate::authoring::edit::bitmap;
use crate::authoring::edit::edges::SIDES;
use crate::authoring::edit::mask::Mask;
use crate::authoring::edit::paint::Area;
use crate::engine::content::grid::{CellPos, Size};
use crate::engine::content::sprite::Sprite;
use crate::engine::content::theme::{Kind, Theme};
use crate::ui::common::atlas::Atlas;
use crate::ui::common::canvas::View;
use crate::ui::common::look;
use crate::ui::workshop::action::Actions;
use crate::ui::workshop::context::Context;
use crate::ui::workshop::plane::{in_window, wheel_turn};
use crate::ui::workshop::studio::subject::Subject;
use crate::ui::workshop::widgets::colour::checker;
use egui::{
    Color32, CursorIcon, Event, Painter, PointerButton, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2,
};

/// Points to a pixel.
const ZOOMS: [f32; 17] =
    [0.125, 0.25, 0.5, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 20.0, 24.0, 32.0, 48.0, 64.0, 96.0];
const MOST_OUTLINE_SIDES: usize = 20_000;

pub fn paint_frame(
    painter: &Painter,
    atlas: &Atlas,
    sprite: &Sprite,
    [row, frame]: [u32; 2],
    rect: Rect,
    tint: Color32,
) {
    let placed = atlas.place(painter.ctx(), &sprite.picture);
    painter.image(placed.texture, rect, placed.uv(sprite.region(row, frame).map(|side| side as f32)), tint);
}

/// For edges: their own kind, and the one that they are shown on.
pub fn terrains<'a>(theme: &'a Theme, open: &OpenPicture, options: &PictureOptions) -> Option<[&'a Kind; 2]> {
    let own = &theme[theme.kind_named(open.subject.kind().filter(|_| open.is_edges())?)?];
    let chosen = lower_terrains(theme, own).find(|kind| Some(kind.name.as_str()) == options.neighbour.as_deref());
    Some([own, chosen.or(lower_terrains(theme, own).next()).unwrap_or(own)])
}

/// Those that a kind's edges fall on, the ground first.
pub fn lower_terrains<'a>(theme: &'a Theme, own: &'a Kind) -> impl Iterator<Item = &'a Kind> {
    let rank = |kind: &Kind| kind.edges.as_ref().map_or(0, |edges| edges.rank);
    let ground = theme.layers.get(own.layer).map(|layer| &theme[layer.default]);
    let others = theme
        .kinds
        .iter()
        .filter(move |kind| kind.edges.is_some() && ground.is_none_or(|ground| ground.name != kind.name));
    ground.into_iter().chain(others).filter(move |kind| rank(kind) < rank(own))
}

#[derive(Default)]
pub struct Canvas {
    /// The pixel in the middle and the zoom; `None` fits the frame in.
    camera: Option<(Vec2, f32)>,
    /// As it was last drawn.
    pub view: Option<View>,
    /// What the camera is for, and where the cursor was.
    shown: Option<(Subject, [u32; 2])>,
    cursor: CellPos,
    /// What the wheel has turned that is not a whole step yet.
    turn: f32,
}

impl Canvas {
    pub fn fit(&mut self) {
        self.camera = None;
    }

    /// About a point of the window, or else the middle.
    pub fn zoom(&mut self, steps: isize, about: Option<Pos2>) {
        let Some(view) = self.view else { return };
        let now = self.camera.map_or(view.zoom, |(_, zoom)| zoom);
        let place = if steps > 0 {
            ZOOMS.partition_point(|zoom| *zoom <= now) as isize - 1
        } else {
            ZOOMS.partition_point(|zoom| *zoom < now) as isize
        };
        let zoom = ZOOMS[(place + steps).clamp(0, ZOOMS.len() as isize - 1) as usize];
        let point = about.unwrap_or(view.rect.center());
        self.camera = Some((Vec2::from(view.to_plane(point)) - (point - view.rect.center()) / zoom, zoom));
    }

    /// `bounds` is all that there is to see, in pixels of the frame.
    fn follow_pointer(&mut self, ui: &Ui, response: &Response, bounds: Rect, brush: Brush) -> View {
        if response.hovered() {
            self.turn += wheel_turn(ui);
        }
        if self.turn.abs() >= 1.0 {
            self.zoom(self.turn as isize, response.hover_pos());
            self.turn = 0.0;
        }
        let fitting = ((response.rect.size() - Vec2::splat(12.0)) / bounds.size()).min_elem().max(0.01);
        let (mut middle, zoom) =
            self.camera.unwrap_or((bounds.center().to_vec2(), if fitting > 1.0 { fitting.floor() } else { fitting }));
        if response.dragged_by(PointerButton::Middle) || (brush == Brush::Hand && response.dragged()) {
            middle = bounds.clamp((middle - response.drag_delta() / zoom).to_pos2()).to_vec2();
            self.camera = Some((middle, zoom));
        }
        *self.view.insert(View::new(response.rect, middle, zoom, ui.pixels_per_point()))
    }

    /// Keeps the cursor in view as the arrow keys move it.
    fn follow_cursor(&mut self, ui: &Ui, cursor: CellPos) {
        let has_moved = std::mem::replace(&mut self.cursor, cursor) != cursor
            && ui.input(|input| !input.keys_down.is_empty() && !input.pointer.any_down());
        if let Some(((middle, zoom), view)) = self.camera.as_mut().zip(self.view).filter(|_| has_moved) {
            let at = view.cell_rect(cursor).center();
            *middle += (at - view.rect.shrink(zoom.min(view.rect.size().min_elem() / 2.0)).clamp(at)) / *zoom;
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: Context<'_>,
        theme: &Theme,
        open: &OpenPicture,
        options: &PictureOptions,
    ) -> Actions {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Canvas"));
        let (sprite, state, atlas) = (&open.sprite, &cx.studio.picture, cx.player.atlas);
        if self.shown.replace((open.subject.clone(), sprite.frame_px)) != self.shown {
            self.fit();
        }
        let whole = Rect::from_min_size(Pos2::ZERO, sprite.frame_px.map(|side| side as f32).into());
        let terrains = terrains(theme, open, options);
        let beside =
            whole.translate(Vec2::from(SIDES[options.frame as usize % 8].2.map(|way| way as f32)) * whole.size());
        self.follow_cursor(ui, state.cursor);
        let bounds =
            if terrains.is_some() { whole.union(beside).intersect(whole.expand2(whole.size() * 0.4)) } else { whole };
        let view = self.follow_pointer(ui, &response, bounds, options.brush);
        let (painter, sheet) = (ui.painter_at(rect), in_window(view, whole));
        painter.rect_filled(rect, 4.0, ui.visuals().extreme_bg_color);
        checker(&painter, sheet);
        if let Some([own, neighbour]) = terrains {
            paint_frame(
                &painter.with_clip_rect(in_window(view, bounds).intersect(rect)),
                atlas,
                &own.sprite,
                [0, 0],
                in_window(view, beside),
                Color32::WHITE,
            );
            if neighbour.name != own.name {
                paint_frame(&painter, atlas, &neighbour.sprite, [0, 0], sheet, Color32::WHITE);
            }
        } else if options.onion {
            let before = options.frame + sprite.strip(options.row).frames - 1;
            paint_frame(&painter, atlas, sprite, [options.row, before], sheet, Color32::from_white_alpha(70));
        }
        paint_frame(&painter, atlas, sprite, [options.row, options.frame], sheet, Color32::WHITE);
        if view.zoom >= 8.0 && cx.editor.options.grid {
            view.paint_grid(&painter, sheet, Color32::from_black_alpha(45));
        }
        painter.rect_stroke(sheet, 0.0, (1.0, ui.visuals().weak_text_color()), StrokeKind::Outside);
        if let Some(selection) = &state.selection {
            outline(&painter, view, selection, look::SECOND);
        }
        let is_wide = matches!(options.brush, Brush::Pencil | Brush::Eraser | Brush::Dither | Brush::Line);
        let is_inside = Size::new(whole.width() as i32, whole.height() as i32).index(state.cursor).is_some();
        let dab = Mask::of_pixels(&bitmap::dab(state.cursor, if is_wide { options.size } else { 1 }));
        if let Some(dab) = dab.filter(|_| is_inside && options.brush != Brush::Hand) {
            outline(&painter, view, &dab, Color32::WHITE);
        }
        let is_ours =
            response.hovered() || response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped();
        response.on_hover_cursor(if options.brush == Brush::Hand { CursorIcon::Grab } else { CursorIcon::Crosshair });
        if is_ours && !cx.player.has_dialog { strokes(ui, view) } else { Actions::none() }
    }
}

fn outline(painter: &Painter, view: View, mask: &Mask, colour: Color32) {
    let [left, top, right, bottom] = view.visible().map(|side| side as i32);
    let visible = Area::between(CellPos::new(left - 1, top - 1), CellPos::new(right + 1, bottom + 1));
    let Some(within) = Area::between(mask.area.min, mask.area.max.offset(1, 1)).within(visible) else { return };
    let rect = view.cell_rect(mask.area.min).union(view.cell_rect(mask.area.max));
    let sides = (!mask.is_whole()).then(|| mask.outline(within).take(MOST_OUTLINE_SIDES));
    let sides: Vec<[Pos2; 2]> =
        sides.into_iter().flatten().map(|ends| ends.map(|end| view.cell_rect(end).min)).collect();
    for stroke in [Stroke::new(3.0, look::SHADE), Stroke::new(1.5, colour)] {
        if mask.is_whole() || sides.len() == MOST_OUTLINE_SIDES {
            painter.rect_stroke(rect, 0.0, stroke, StrokeKind::Middle);
        }
        painter.extend(sides.iter().map(|&ends| egui::Shape::line_segment(ends, stroke)));
    }
}

/// The moves of one frame go together, so that a large picture is stored once for all of them.
fn strokes(ui: &Ui, view: View) -> Actions {
    let mut actions = Actions::none();
    let mut places = Vec::new();
    for event in ui.input(|input| input.events.clone()) {
        let (Event::PointerMoved(pos) | Event::PointerButton { pos, .. }) = event else { continue };
        let [x, y] = view.to_plane(view.rect.expand(40.0).clamp(pos)).map(|side| side.floor() as i32);
        places.push(CellPos::new(x, y));
        let then = match event {
            Event::PointerButton { button: PointerButton::Primary, pressed: false, .. } => PictureAction::EndStroke,
            Event::PointerButton { button: PointerButton::Primary, modifiers, .. } => {
                PictureAction::BeginStroke { adds: modifiers.shift }
            }
            Event::PointerButton { button: PointerButton::Secondary, pressed: true, .. } => PictureAction::PickColour,
            _ => continue,
        };
        actions.extend([PictureAction::PointAlong(std::mem::take(&mut places)), then]);
    }
    actions.extend((!places.is_empty()).then_some(PictureAction::PointAlong(places)));
    actions
}
