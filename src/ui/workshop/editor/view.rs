//! The level as it is written, with zoom, pan, the grid and the problems' marks.

use super::pointer;
use super::state::{EditorState, Side};
use crate::authoring::edit::paint;
use crate::engine::content::grid::CellPos;
use crate::engine::content::theme::Theme;
use crate::engine::draw;
use crate::engine::draw::{Drawing, Motion};
use crate::engine::run::Setup;
use crate::ui::common::canvas::{View, WindowCanvas};
use crate::ui::common::look;
use crate::ui::common::overview::Overview;
use crate::ui::player::view::error_banner;
use crate::ui::workshop::action::Actions;
use crate::ui::workshop::action::ViewMove;
use crate::ui::workshop::context::{Context, Panel};
use crate::ui::workshop::plane::wheel_turn;
use egui::{Color32, Key, PointerButton, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2};
use std::collections::HashMap;
use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

/// Pixels a cell, and for scenes pixels a unit.
const CELL_ZOOM: (f32, f32) = (5.0, 100.0);
const SCENE_ZOOM: (f32, f32) = (0.1, 6.0);
/// With more cells than this in view, each is a dot.
const MOST_CELLS_DRAWN: f32 = 60_000.0;
const DIMMED: f32 = 0.25;

pub fn plane_rect(draft: &Setup) -> Rect {
    let [left, top, right, bottom] = draw::bounds(draft.theme(), &draft.start.world);
    Rect::from_min_max([left, top].into(), [right, bottom].into())
}

fn fitting_zoom(draft: &Setup, room: Rect) -> f32 {
    ((room.size() - Vec2::splat(12.0)) / plane_rect(draft).size().max(Vec2::splat(1.0))).min_elem().clamp(0.001, 64.0)
}

/// Cells are whole pixels, except where the map needs less than the usual least to fit.
fn limited(draft: &Setup, room: Rect, zoom: f32, whole: fn(f32) -> f32) -> f32 {
    let (low, high) = if draft.theme().scene.is_some() { SCENE_ZOOM } else { CELL_ZOOM };
    if draft.theme().scene.is_some() || zoom < low { zoom } else { whole(zoom) }
        .clamp(low.min(fitting_zoom(draft, room)), high)
}

/// The layers to hide in each pass of drawing, from the lowest up, and how strongly that pass shows.
fn passes(editor: &EditorState, theme: &Theme) -> Vec<(Vec<String>, f32)> {
    let (all, hidden) = (paint::layers(theme), &editor.options.hidden_layers);
    let own =
        editor.brush(Side::Left).and_then(|brush| all.iter().position(|name| name == theme.editor_layer(brush.kind)));
    let Some(own) = own.filter(|_| editor.options.dims_other_layers) else { return vec![(hidden.clone(), 1.0)] };
    let only = |shown: Range<usize>| [&all[..shown.start], &all[shown.end..], hidden].concat();
    let parts = [(0..own, DIMMED), (own..own + 1, 1.0), (own + 1..all.len(), DIMMED)];
    parts.into_iter().filter(|(shown, _)| !shown.is_empty()).map(|(shown, opacity)| (only(shown), opacity)).collect()
}

/// A ring for each object whose kind has a `mark`.
fn paint_marks(painter: &egui::Painter, view: View, draft: &Setup, hidden_layers: &[String]) {
    let (theme, world) = (draft.theme(), &draft.start.world);
    let cells =
        world.layers.iter().flat_map(|grid| grid.iter()).map(|(pos, piece)| (piece.kind, [pos.x.into(), pos.y.into()]));
    let radius = if theme.scene.is_some() { 12.0 } else { view.zoom * 0.4 };
    for (kind, place) in cells.chain(world.actors.iter().map(|actor| (actor.piece.kind, [actor.x, actor.y]))) {
        if let Some(colour) =
            theme[kind].mark.filter(|_| hidden_layers.iter().all(|name| name != theme.editor_layer(kind)))
        {
            let middle = view.to_window(draw::to_plane(theme, place));
            painter.circle_stroke(middle, radius - 1.0, Stroke::new(radius / 4.0 + 2.0, look::SHADE));
            painter.circle_stroke(middle, radius, Stroke::new(radius / 4.0, look::colour(colour)));
        }
    }
}

#[derive(Clone, Copy)]
struct Camera {
    /// On the plane.
    middle: Vec2,
    zoom: f32,
}

/// The tab that shows the level while it is being edited.
#[derive(Default)]
pub struct LevelView {
    /// `None` fits the level in.
    camera: Option<Camera>,
    /// In place of fitting it in, until the pointer leaves: a panel that grows below must not move it under the pointer.
    steadied: Option<Camera>,
    view: Option<View>,
    overview: Overview,
    level: PathBuf,
    /// Of the levels that were shown before.
    cameras: HashMap<PathBuf, Option<Camera>>,
}

impl LevelView {
    /// As it was last drawn.
    pub fn view(&self) -> Option<View> {
        self.view
    }

    /// Each level has a camera of its own. A copy keeps that of its original, so that it stays put in mid-stroke.
    fn follow_level(&mut self, draft: &Setup) {
        let path = draft.level.path();
        if self.level != path {
            let earlier = std::mem::replace(&mut self.level, path.into());
            let as_copy = self.camera.filter(|_| earlier.file_name() == path.file_name());
            self.steadied.take_if(|_| earlier.file_name() != path.file_name());
            self.cameras.insert(earlier, self.camera);
            self.camera = self.cameras.get(path).copied().unwrap_or(as_copy);
        }
    }

    pub fn move_camera(&mut self, change: ViewMove, draft: &Setup) {
        match (change, self.view) {
            (ViewMove::Fit, _) => (self.camera, self.steadied) = (None, None),
            (_, None) => {}
            (ViewMove::Centre(middle), Some(view)) => self.camera = Some(Camera { middle, zoom: view.zoom }),
            (ViewMove::Zoom(factor), Some(view)) => self.zoom_about(view.rect.center(), factor, view, draft),
            (ViewMove::Reveal(pos), Some(view)) => {
                let at = view.to_window(draw::to_plane(draft.theme(), [pos.x.into(), pos.y.into()]));
                if !view.rect.shrink(view.zoom / 2.0).contains(at) {
                    let margin = (view.zoom * 2.0).min(view.rect.size().min_elem() / 3.0);
                    let beyond = at - view.rect.shrink(margin).clamp(at);
                    self.camera =
                        Some(Camera { middle: view.to_plane(view.rect.center() + beyond).into(), zoom: view.zoom });
                }
            }
        }
    }

    fn zoom_about(&mut self, point: Pos2, factor: f32, view: View, draft: &Setup) {
        let zoom = limited(draft, view.rect, self.camera.map_or(view.zoom, |camera| camera.zoom) * factor, f32::round);
        self.camera =
            Some(Camera { middle: Vec2::from(view.to_plane(point)) - (point - view.rect.center()) / zoom, zoom });
    }

    /// Pans and zooms by the pointer, and gives this frame's view.
    fn follow_pointer(&mut self, ui: &Ui, draft: &Setup, response: &Response) -> View {
        let plane = plane_rect(draft);
        let fitting = limited(draft, response.rect, fitting_zoom(draft, response.rect), f32::floor);
        self.steadied.take_if(|_| !response.contains_pointer() || self.camera.is_some());
        let has_another_height =
            |old: &View| old.rect != response.rect && old.rect.with_max_y(response.rect.bottom()) == response.rect;
        if let Some(old) = self.view.filter(|old| has_another_height(old) && response.contains_pointer()) {
            let camera = Some(Camera { middle: old.to_plane(response.rect.center()).into(), zoom: old.zoom });
            *(if self.camera.is_some() { &mut self.camera } else { &mut self.steadied }) = camera;
        }
        let mut camera =
            self.camera.or(self.steadied).unwrap_or(Camera { middle: plane.center().to_vec2(), zoom: fitting });
        if response.dragged_by(PointerButton::Middle)
            || (response.dragged() && ui.input(|input| input.key_down(Key::Space)))
        {
            let dragged = camera.middle - response.drag_delta() / camera.zoom;
            camera.middle = plane.expand2(plane.size() / 2.0).clamp(dragged.to_pos2()).to_vec2();
            self.camera = Some(camera);
        }
        let view = View::new(response.rect, camera.middle, camera.zoom, ui.pixels_per_point());
        let turn = wheel_turn(ui);
        if let Some(point) = response.hover_pos().filter(|_| turn != 0.0) {
            self.zoom_about(point, 1.2f32.powf(turn), view, draft);
            ui.ctx().request_repaint();
        }
        view
    }
}

impl Panel for LevelView {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>, draft: &Setup) -> Actions {
        self.follow_level(draft);
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let view = self.follow_pointer(ui, draft, &response);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Map"));
        self.view = Some(view);
        let theme = draft.theme();
        let options = &cx.editor.options;
        let review = cx.play().review();
        let map = view.rect_of(draw::bounds(theme, &draft.start.world));
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0.0, ui.visuals().extreme_bg_color);
        painter.rect_filled(map, 0.0, look::colour(theme.background));
        let drawing = Drawing {
            rules: &draft.rules,
            world: &draft.start.world,
            shapes: review.map_or(&[], |review| &review.shapes),
            motion: &Motion::default(),
            time_ms: if options.animate { (ui.input(|input| input.time) * 1000.0) as u64 } else { 0 },
            editing: true,
            hidden: &options.hidden_layers,
            plain_marks: options.plain_marks,
            view: view.visible(),
        };
        if theme.scene.is_none() && map.intersect(rect).area() > MOST_CELLS_DRAWN * view.zoom * view.zoom {
            let whole = Rect::from_min_size(Pos2::ZERO, Vec2::splat(1.0));
            painter.image(self.overview.texture(ui.ctx(), draft, &options.hidden_layers), map, whole, Color32::WHITE);
        } else {
            for (hidden, opacity) in passes(cx.editor, theme) {
                let mut painter = painter.clone();
                painter.multiply_opacity(opacity);
                Drawing { hidden: &hidden, ..drawing }.draw(&mut WindowCanvas::new(painter, cx.player.atlas, view));
            }
        }
        if options.plain_marks {
            paint_marks(&painter, view, draft, &options.hidden_layers);
        }
        if options.animate {
            ui.ctx().request_repaint_after(Duration::from_millis(50));
        }
        if options.grid && theme.scene.is_none() && view.zoom >= 9.0 {
            view.paint_grid(&painter, map, Color32::from_white_alpha(16));
        }
        for problem in review.into_iter().flat_map(|review| &review.checks) {
            let Some((x, y)) = problem.cell else { continue };
            let colour = if problem.is_error() { look::BAD } else { look::ACCENT };
            painter.rect_stroke(view.cell_rect(CellPos::new(x, y)), 2.0, Stroke::new(2.0, colour), StrokeKind::Outside);
        }
        let actions = pointer::use_tools(ui, cx, draft, view, &response);
        if !cx.studio.open {
            error_banner(ui, cx.play(), rect);
        }
        actions
    }
}
