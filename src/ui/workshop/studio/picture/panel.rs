//! The bitmap editor on screen: tools, the enlarged canvas, the previews, the frames and the palette.

use super::sheet;
use super::state::{BRUSHES, OpenPicture, PictureAction, PictureOptions};
use crate::authoring::edit::bitmap;
use crate::authoring::edit::bitmap::Transform;
use crate::authoring::slots;
use crate::authoring::slots::{Slot, file_slots};
use crate::authoring::workspace::Edit;
use crate::engine::content::files::Files;
use crate::engine::content::grid::CellPos;
use crate::engine::content::node::Node;
use crate::engine::content::picture::Picture;
use crate::engine::content::sprite::Strip;
use crate::engine::content::theme::Theme;
use crate::engine::content::value::Value;
use crate::engine::run::Setup;
use crate::ui::common::canvas::View;
use crate::ui::common::commands::Command;
use crate::ui::common::key_press::ARROWS;
use crate::ui::common::look;
use crate::ui::workshop::action::Actions;
use crate::ui::workshop::action::{Importing, Question, StudioAction};
use crate::ui::workshop::context::{Context, Panel};
use crate::ui::workshop::studio::sharing;
use crate::ui::workshop::studio::subject::Subject;
use egui::Event;
use egui::{
    Button, Color32, DragValue, Painter, PointerButton, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, vec2,
};
use std::path::Path;
use std::time::Duration;

fn chequer(painter: &Painter, rect: Rect, squares: [u32; 2]) {
    let size = rect.size() / vec2(squares[0] as f32, squares[1] as f32);
    painter.rect_filled(rect, 0.0, Color32::from_gray(58));
    for (x, y) in (0..squares[1]).flat_map(|y| (y % 2..squares[0]).step_by(2).map(move |x| (x, y))) {
        painter.rect_filled(
            Rect::from_min_size(rect.min + size * vec2(x as f32, y as f32), size),
            0.0,
            Color32::from_gray(74),
        );
    }
}

const MOST_FRAMES_SHOWN: u32 = 64;
const EDGE_SIDES: [&str; 8] =
    ["north", "east", "south", "west", "north-east", "south-east", "south-west", "north-west"];

/// Its state is `PictureState`, since keys and commands reach that too.
#[derive(Default)]
pub struct PicturePanel;

impl Panel for PicturePanel {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>, draft: &Setup) -> Actions {
        let Some(open) = cx.studio.picture(cx.workspace) else { return Actions::none() };
        let theme = draft.theme();
        let mut parts = Parts { cx, open: &open, options: cx.studio.picture.options.clone(), actions: Actions::none() };
        if parts.options.palette.is_empty() {
            let sprites = [&open.sprite].into_iter().chain(theme.all_sprites().map(|sprite| &**sprite));
            parts.options.palette = bitmap::palette_of(sprites.map(|sprite| &sprite.picture.pixels));
        }
        ui.horizontal_wrapped(|ui| parts.brushes(ui));
        ui.horizontal_wrapped(|ui| parts.switches(ui, theme));
        parts.actions.extend(sharing::row(ui, cx.workspace.files(), theme, &open.subject));
        if let Some(why) = open.subject.path(cx.workspace).and_then(|path| why_unusable(cx.workspace.files(), &path)) {
            ui.colored_label(look::BAD, format!("This is a placeholder. The file cannot be used: {why}."));
        }
        let bare = egui::Frame::NONE.inner_margin(4);
        egui::Panel::bottom("frames").frame(bare).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| parts.frames(ui));
            ui.horizontal_wrapped(|ui| parts.timing(ui));
        });
        egui::Panel::right("colours").exact_size(140.0).resizable(false).frame(bare).show(ui, |ui| {
            parts.previews(ui);
            ScrollArea::vertical().show(ui, |ui| parts.colours(ui));
        });
        parts.canvas(ui);
        let has_changed = parts.options != cx.studio.picture.options;
        let mut actions = Actions::all(has_changed.then_some(PictureAction::SetOptions(parts.options)));
        actions.extend(parts.actions);
        actions
    }
}

fn why_unusable(files: &Files, path: &Path) -> Option<String> {
    files.read(path).map_err(|problem| problem.message).and_then(|bytes| Picture::load(&bytes, None)).err()
}

/// The parts of the panel, during one frame.
struct Parts<'a> {
    cx: Context<'a>,
    open: &'a OpenPicture,
    /// As the controls leave them.
    options: PictureOptions,
    actions: Actions,
}

impl Parts<'_> {
    fn paint_frame(&self, painter: &Painter, frame: u32, rect: Rect, tint: Color32) {
        let sprite = &self.open.sprite;
        let placed = self.cx.player.atlas.place(painter.ctx(), &sprite.picture);
        painter.image(
            placed.texture,
            rect,
            placed.uv(sprite.region(self.options.row, frame).map(|side| side as f32)),
            tint,
        );
    }

    fn strip(&self) -> &Strip {
        self.open.sprite.strip(self.options.row)
    }

    fn frame_size(&self) -> Vec2 {
        self.open.sprite.frame_px.map(|side| side as f32).into()
    }

    fn brushes(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (brush, key) in BRUSHES {
            ui.selectable_value(&mut self.options.brush, brush, format!("{brush:?}")).on_hover_text(key.name());
        }
    }

    fn switches(&mut self, ui: &mut Ui, theme: &Theme) {
        ui.checkbox(&mut self.options.filled, "Filled");
        ui.checkbox(&mut self.options.mirrored, "Mirror").on_hover_text("Draw on both sides at once   X");
        ui.checkbox(&mut self.options.onion, "Onion skin").on_hover_text("Show the frame before this one faintly   N");
        ui.menu_button("Change", |ui| self.change_menu(ui));
        ui.menu_button("Other pictures", |ui| ScrollArea::vertical().show(ui, |ui| self.other_pictures(ui, theme)));
        if self.open.sprite.is_from_sheet {
            ui.menu_button("Tile", |ui| self.tile_menu(ui));
        }
        if let Some(slot) = self.open.subject.slot()
            && ui.button("Import…").on_hover_text("Cut a PNG or BMP file into frames").clicked()
        {
            self.actions.push(Question::Import(Importing::Picture(slot.clone())));
        }
    }

    /// Where the sprite is written, unless each row has its own tile and timing.
    fn slot_of_all_rows(&self) -> Option<Slot> {
        let (slot, theme) = self.open.subject.slot().zip(self.cx.workspace.theme().ok())?;
        let rows = slots::node_at(&theme, slot).and_then(|node| node.get("rows"));
        (!rows.is_some_and(Node::is_table)).then(|| slot.clone())
    }

    fn tile_menu(&mut self, ui: &mut Ui) {
        let (tile, slot) = (sheet::picker(ui, self.cx, &self.open.sprite), self.slot_of_all_rows());
        if slot.is_none() {
            ui.weak("Each row names its own tile in the theme's text.");
        }
        if let Some((tile, slot)) = tile.zip(slot) {
            let keys = vec![("tile", Value::list(tile.map(i64::from)))];
            self.actions.push(Edit::SetSpriteKeys { label: "Tile".into(), slot, keys });
        }
    }

    fn change_menu(&mut self, ui: &mut Ui) {
        for command in [Command::FlipAcross, Command::FlipDown, Command::Copy, Command::Paste, Command::Delete] {
            self.actions.extend(self.cx.player.offer.labelled_button(ui, command));
        }
        if ui.button("Turn clockwise").on_hover_text("T").clicked() {
            self.actions.push(PictureAction::Transform(Transform::Turn));
        }
        for (key, dx, dy) in ARROWS {
            if ui
                .button(format!("Shift {}", key.name().to_lowercase()))
                .on_hover_text("Shift and an arrow key")
                .clicked()
            {
                self.actions.push(PictureAction::Transform(Transform::Shift(dx, dy)));
            }
        }
    }

    /// Those that are no kind's own sprite.
    fn other_pictures(&mut self, ui: &mut Ui, theme: &Theme) {
        for slot in file_slots(theme) {
            let is_other = !slots::names_a_script(&slot) && slot.last().is_some_and(|key| key != "sprite");
            if is_other && ui.button(slot[1..].join(": ")).clicked() {
                self.actions.push(StudioAction::ShowPicture(Subject::Named(slot)));
            }
        }
    }

    fn canvas(&mut self, ui: &mut Ui) {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Canvas"));
        let size = self.frame_size();
        let fitting = ((rect.size() - Vec2::splat(8.0)) / size).min_elem().max(0.01);
        let view =
            View::new(rect, size / 2.0, if fitting > 1.0 { fitting.floor() } else { fitting }, ui.pixels_per_point());
        let is_ours =
            response.hovered() || response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped();
        if is_ours && !self.cx.player.has_dialog {
            self.follow_pointer(ui, view);
        }
        let sprite = &self.open.sprite;
        let sheet = view.rect_of([0.0, 0.0, size.x, size.y]);
        let painter = ui.painter_at(rect);
        chequer(&painter, sheet, sprite.frame_px.map(|side| (side * 2).min(64)));
        if self.options.onion {
            self.paint_frame(
                &painter,
                self.options.frame + self.strip().frames - 1,
                sheet,
                Color32::from_white_alpha(70),
            );
        }
        self.paint_frame(&painter, self.options.frame, sheet, Color32::WHITE);
        if view.zoom >= 6.0 {
            view.paint_grid(&painter, sheet, Color32::from_black_alpha(60));
        }
        let outline = |rect: Rect, colour: Color32| {
            if sheet.intersects(rect) {
                painter.rect_stroke(rect, 0.0, Stroke::new(2.0, colour), StrokeKind::Middle);
            }
        };
        let state = &self.cx.studio.picture;
        if let Some(area) = state.selection {
            outline(view.cell_rect(area.min).union(view.cell_rect(area.max)), look::SECOND);
        }
        outline(view.cell_rect(state.cursor), Color32::WHITE);
    }

    fn follow_pointer(&mut self, ui: &Ui, view: View) {
        for event in ui.input(|input| input.events.clone()) {
            let (Event::PointerMoved(pos) | Event::PointerButton { pos, .. }) = event else { continue };
            let [x, y] = view.to_plane(pos).map(|side| side.floor() as i32);
            self.actions.push(PictureAction::PointAt(CellPos::new(x, y)));
            self.actions.extend(match event {
                Event::PointerButton { pressed: false, .. } => Some(PictureAction::EndStroke),
                Event::PointerButton { button: PointerButton::Primary, .. } => Some(PictureAction::BeginStroke),
                Event::PointerButton { button: PointerButton::Secondary, .. } => Some(PictureAction::PickColour),
                _ => None,
            });
        }
    }

    /// At true size, enlarged and animated, and tiled three by three.
    fn previews(&self, ui: &mut Ui) {
        let size = self.frame_size() * (20.0 / self.frame_size().max_elem()).min(1.0);
        let (rect, _) = ui.allocate_exact_size(vec2(128.0, size.y * 9.0 + 18.0), Sense::hover());
        ui.painter().rect_filled(rect, 4.0, look::WELL);
        let paint = |offset: Vec2, scale: f32, frame: u32| {
            self.paint_frame(
                ui.painter(),
                frame,
                Rect::from_min_size((rect.min + offset).round(), size * scale),
                Color32::WHITE,
            );
        };
        paint(vec2(6.0, 6.0), 1.0, self.options.frame);
        paint(vec2(38.0, 6.0), 3.0, self.strip().frame_at((ui.input(|input| input.time) * 1000.0) as u64));
        for tile in 0..9 {
            paint(
                vec2(6.0, size.y * 3.0 + 12.0) + size * 2.0 * vec2((tile % 3) as f32, (tile / 3) as f32),
                2.0,
                self.options.frame,
            );
        }
        if self.strip().frames > 1 {
            ui.ctx().request_repaint_after(Duration::from_millis(60));
        }
    }

    fn colours(&mut self, ui: &mut Ui) {
        let PictureOptions { ink, palette, .. } = &mut self.options;
        ui.horizontal(|ui| {
            let mut mixed = *ink;
            if ui.color_edit_button_srgba_unmultiplied(&mut mixed).changed() {
                *ink = mixed;
            }
            let fits = !palette.contains(ink) && palette.len() < bitmap::PALETTE_COLOURS;
            if ui.add_enabled(fits, Button::new("Keep")).on_hover_text("Add this colour to the palette").clicked() {
                palette.push(*ink);
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(1.0, 1.0);
            ui.spacing_mut().interact_size.y = 14.0;
            for &colour in palette.iter() {
                let (rect, response) = ui.allocate_exact_size(Vec2::splat(14.0), Sense::CLICK);
                chequer(ui.painter(), rect, [2, 2]);
                let rim = Stroke::new(if colour == *ink { 2.0 } else { 0.0 }, Color32::WHITE);
                ui.painter().rect(rect, 0.0, look::colour(colour), rim, StrokeKind::Inside);
                if response.clicked() {
                    *ink = colour;
                }
            }
        });
        if ui.button("Palette file…").on_hover_text("Read a GIMP .gpl or a .hex palette").clicked() {
            self.actions.push(Question::Import(Importing::Palette));
        }
    }

    fn present_frame(&self) -> u32 {
        self.options.frame % self.strip().frames
    }

    fn frames(&mut self, ui: &mut Ui) {
        for frame in 0..self.strip().frames.min(MOST_FRAMES_SHOWN) {
            let (rect, response) = ui.allocate_exact_size(Vec2::splat(36.0), Sense::CLICK);
            let rim = Stroke::new(if frame == self.present_frame() { 2.0 } else { 0.0 }, look::ACCENT);
            ui.painter().rect(rect, 3.0, look::WELL, rim, StrokeKind::Inside);
            self.paint_frame(ui.painter(), frame, rect.shrink(2.0), Color32::WHITE);
            if response.clicked() {
                self.options.frame = frame;
            }
        }
    }

    /// The frames' number and durations, and the rows. The frames of edges are sides instead.
    fn timing(&mut self, ui: &mut Ui) {
        let OpenPicture { subject, sprite } = self.open;
        let present = self.present_frame();
        if subject.slot().is_some_and(|slot| slot.get(2).is_some_and(|key| key == "edges")) {
            ui.label(format!("Drawn on a neighbour when this kind lies to its {}.", EDGE_SIDES[present as usize % 8]));
            return;
        }
        let why_not = "This sprite is cut from a sheet. Set its `frames` in the theme.";
        if ui.add_enabled(!sprite.is_from_sheet, Button::new("Add a frame")).on_disabled_hover_text(why_not).clicked() {
            self.actions.push(PictureAction::AddFrame);
        }
        if ui.add_enabled(self.strip().frames > 1 && !sprite.is_from_sheet, Button::new("Remove it")).clicked() {
            self.actions.push(PictureAction::RemoveFrame);
        }
        let mut ms = self.strip().ms_of(present);
        if let Some(slot) = self.slot_of_all_rows()
            && ui.add(DragValue::new(&mut ms).range(1..=600_000).suffix(" ms")).changed()
        {
            let durations = (0..self.strip().frames)
                .map(|frame| i64::from(if frame == present { ms } else { self.strip().ms_of(frame) }));
            self.actions.push(Edit::SetSpriteKeys {
                label: "Duration".into(),
                slot,
                keys: vec![("ms", Value::list(durations))],
            });
        }
        if sprite.row_count() > 1 {
            for row in 0..sprite.row_count() {
                let name = sprite.rows.get(row as usize).cloned().unwrap_or(format!("variant {}", row + 1));
                ui.selectable_value(&mut self.options.row, row, name);
            }
        }
    }
}
