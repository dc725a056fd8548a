//! The bitmap editor on screen: tools, the enlarged canvas, the previews, the frames and the palette.

use super::picture_tools::BRUSHES;
use super::{Purpose, Subject};
use crate::app::canvas::View;
use crate::app::commands::Command;
use crate::app::{App, look};
use crate::content::grid::CellPos;
use crate::content::picture::Sprite;
use crate::content::theme::Theme;
use crate::content::value::Value;
use crate::edit::bitmap;
use crate::workspace::studio::{file_slots, slot};
use egui::{Color32, Painter, PointerButton, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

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

impl App {
    fn paint_frame(&mut self, painter: &Painter, sprite: &Sprite, frame: u32, rect: Rect, tint: Color32) {
        let placed = self.atlas.place(painter.ctx(), &sprite.picture);
        painter.image(
            placed.texture,
            rect,
            placed.uv(sprite.region(self.studio.picture.row, frame).map(|side| side as f32)),
            tint,
        );
    }

    pub(in crate::app) fn picture_panel(&mut self, ui: &mut Ui, theme: &Theme) {
        if self.easel_sprite().is_none() {
            let kind = self.studio_kind(theme);
            self.studio.picture.show(Subject::Named(slot(&["kinds", &theme[kind].name, "sprite"])));
        }
        let Some(sprite) = self.easel_sprite() else { return };
        if self.studio.picture.palette.is_empty() {
            self.studio.picture.palette = bitmap::palette_of(
                [&sprite].into_iter().chain(theme.all_sprites().map(|own| &**own)).map(|own| &own.picture.pixels),
            );
        }
        self.picture_toolbar(ui, theme);
        if let Some(bytes) = self
            .studio
            .picture
            .subject
            .as_ref()
            .and_then(|subject| self.path_of(subject, "assets"))
            .map(|path| self.workspace.files().read(&path))
            && let Err(why) = bytes
                .map_err(|problem| problem.message)
                .and_then(|bytes| crate::content::picture::Picture::load(&bytes, None))
        {
            ui.colored_label(look::BAD, format!("This is a placeholder. The file cannot be used: {why}."));
        }
        let bare = egui::Frame::NONE.inner_margin(4);
        egui::Panel::bottom("frames").frame(bare).show(ui, |ui| self.frame_strip(ui, &sprite));
        egui::Panel::right("colours").exact_size(140.0).resizable(false).frame(bare).show(ui, |ui| {
            self.previews(ui, &sprite);
            egui::ScrollArea::vertical().show(ui, |ui| self.colours(ui));
        });
        self.enlarged(ui, &sprite);
    }

    fn picture_toolbar(&mut self, ui: &mut Ui, theme: &Theme) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for (brush, key) in BRUSHES {
                ui.selectable_value(&mut self.studio.picture.brush, brush, format!("{brush:?}"))
                    .on_hover_text(key.name());
            }
        });
        ui.horizontal_wrapped(|ui| {
            let easel = &mut self.studio.picture;
            ui.checkbox(&mut easel.filled, "Filled");
            ui.checkbox(&mut easel.mirrored, "Mirror").on_hover_text("Draw on both sides at once   X");
            ui.checkbox(&mut easel.onion, "Onion skin").on_hover_text("Show the frame before this one faintly   N");
            ui.menu_button("Change", |ui| {
                for command in [Command::FlipAcross, Command::FlipDown, Command::Copy, Command::Paste, Command::Delete]
                {
                    self.command_button(ui, command, command.about().label);
                }
                if ui.button("Turn clockwise").on_hover_text("T").clicked() {
                    self.transform("Turn", bitmap::turned);
                }
                for (key, dx, dy) in crate::app::editor::ARROWS {
                    if ui
                        .button(format!("Shift {}", key.name().to_lowercase()))
                        .on_hover_text("Shift and an arrow key")
                        .clicked()
                    {
                        self.transform("Shift", |area, pos| bitmap::wrapped(area, pos, dx, dy));
                    }
                }
            });
            ui.menu_button("Other pictures", |ui| {
                let others = file_slots(theme)
                    .into_iter()
                    .filter(|(slot, folder)| *folder == "assets" && slot.last().is_some_and(|key| key != "sprite"));
                egui::ScrollArea::vertical().show(ui, |ui| {
                    others
                        .filter(|(slot, _)| ui.button(slot[1..].join(": ")).clicked())
                        .for_each(|(slot, _)| self.studio.picture.show(Subject::Named(slot)));
                });
            });
            if let Some(Subject::Named(slot)) = self.studio.picture.subject.clone()
                && ui.button("Import…").on_hover_text("Cut a PNG or BMP file into frames").clicked()
            {
                self.ask(Purpose::Picture(slot));
            }
        });
    }

    fn enlarged(&mut self, ui: &mut Ui, sprite: &Sprite) {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Canvas"));
        let size = vec2(sprite.frame_px[0] as f32, sprite.frame_px[1] as f32);
        let fitting = ((rect.size() - Vec2::splat(8.0)) / size).min_elem().max(0.01);
        let view =
            View::new(rect, size / 2.0, if fitting > 1.0 { fitting.floor() } else { fitting }, ui.pixels_per_point());
        let (sheet, painter) = (view.rect_of([0.0, 0.0, size.x, size.y]), ui.painter_at(rect));
        let pixel_at = |pos: egui::Pos2| view.to_plane(pos).map(|side| side.floor() as i32);
        let over =
            response.hovered() || response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped();
        for event in ui.input(|input| input.events.clone()).into_iter().filter(|_| over) {
            let (egui::Event::PointerMoved(pos) | egui::Event::PointerButton { pos, .. }) = event else { continue };
            let ([x, y], cursor) = (pixel_at(pos), self.studio.picture.cursor);
            if CellPos::new(x, y) != cursor {
                self.stroke_to(CellPos::new(x, y));
            }
            match event {
                egui::Event::PointerButton { pressed: false, .. } => self.studio.picture.stroke = None,
                egui::Event::PointerButton { button: PointerButton::Primary, .. } => self.begin_stroke(),
                egui::Event::PointerButton { button: PointerButton::Secondary, .. } => self.pick_colour(),
                _ => {}
            }
        }
        let (sprite, frame) = (&self.easel_sprite().unwrap_or(sprite.clone()), self.studio.picture.frame);
        chequer(&painter, sheet, sprite.frame_px.map(|side| (side * 2).min(64)));
        if self.studio.picture.onion {
            self.paint_frame(&painter, sprite, frame + sprite.frames - 1, sheet, Color32::from_white_alpha(70));
        }
        self.paint_frame(&painter, sprite, frame, sheet, Color32::WHITE);
        if view.zoom >= 6.0 {
            view.paint_grid(&painter, sheet, Color32::from_black_alpha(60));
        }
        let easel = &self.studio.picture;
        let selection =
            easel.selection.map(|area| (view.cell_rect(area.min).union(view.cell_rect(area.max)), look::SECOND));
        for (rect, colour) in selection
            .into_iter()
            .chain([(view.cell_rect(easel.cursor), Color32::WHITE)])
            .filter(|(rect, _)| sheet.intersects(*rect))
        {
            painter.rect_stroke(rect, 0.0, Stroke::new(2.0, colour), StrokeKind::Middle);
        }
    }

    /// At true size, enlarged and animated, and tiled three by three.
    fn previews(&mut self, ui: &mut Ui, sprite: &Sprite) {
        let size = vec2(sprite.frame_px[0] as f32, sprite.frame_px[1] as f32);
        let (size, moving) =
            (size * (20.0 / size.max_elem()).min(1.0), sprite.frame_at((ui.input(|input| input.time) * 1000.0) as u64));
        let (rect, _) = ui.allocate_exact_size(vec2(128.0, size.y * 9.0 + 18.0), Sense::hover());
        ui.painter().rect_filled(rect, 4.0, look::WELL);
        let tiles = (0..9).map(|tile| {
            (
                vec2(6.0, size.y * 3.0 + 12.0) + size * 2.0 * vec2((tile % 3) as f32, (tile / 3) as f32),
                2.0,
                self.studio.picture.frame,
            )
        });
        for (offset, scale, frame) in [(vec2(6.0, 6.0), 1.0, self.studio.picture.frame), (vec2(38.0, 6.0), 3.0, moving)]
            .into_iter()
            .chain(tiles)
            .collect::<Vec<_>>()
        {
            self.paint_frame(
                ui.painter(),
                sprite,
                frame,
                Rect::from_min_size((rect.min + offset).round(), size * scale),
                Color32::WHITE,
            );
        }
        if sprite.frames > 1 {
            ui.ctx().request_repaint_after(std::time::Duration::from_millis(60));
        }
    }

    fn colours(&mut self, ui: &mut Ui) {
        let (mut ink, easel) = (self.studio.picture.ink(), &mut self.studio.picture);
        ui.horizontal(|ui| {
            if ui.color_edit_button_srgba_unmultiplied(&mut ink).changed() {
                easel.colour = Some(ink);
            }
            let fits = !easel.palette.contains(&ink) && easel.palette.len() < bitmap::PALETTE_COLOURS;
            easel.palette.extend(
                ui.add_enabled(fits, egui::Button::new("Keep"))
                    .on_hover_text("Add this colour to the palette")
                    .clicked()
                    .then_some(ink),
            );
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(1.0, 1.0);
            ui.spacing_mut().interact_size.y = 14.0;
            for &colour in &easel.palette {
                let (rect, response) = ui.allocate_exact_size(Vec2::splat(14.0), Sense::CLICK);
                chequer(ui.painter(), rect, [2, 2]);
                ui.painter().rect(
                    rect,
                    0.0,
                    look::colour(colour),
                    Stroke::new(if colour == ink { 2.0 } else { 0.0 }, Color32::WHITE),
                    StrokeKind::Inside,
                );
                easel.colour = response.clicked().then_some(colour).or(easel.colour);
            }
        });
        if ui.button("Palette file…").on_hover_text("Read a GIMP .gpl or a .hex palette").clicked() {
            self.ask(Purpose::Palette);
        }
    }

    fn frame_strip(&mut self, ui: &mut Ui, sprite: &Sprite) {
        let now = self.studio.picture.frame % sprite.frames;
        ui.horizontal_wrapped(|ui| {
            for frame in 0..sprite.frames.min(64) {
                let (rect, response) = ui.allocate_exact_size(Vec2::splat(36.0), Sense::CLICK);
                ui.painter().rect(
                    rect,
                    3.0,
                    look::WELL,
                    Stroke::new(if frame == now { 2.0 } else { 0.0 }, look::ACCENT),
                    StrokeKind::Inside,
                );
                self.paint_frame(ui.painter(), sprite, frame, rect.shrink(2.0), Color32::WHITE);
                self.studio.picture.frame = if response.clicked() { frame } else { self.studio.picture.frame };
            }
        });
        if matches!(&self.studio.picture.subject, Some(Subject::Named(slot)) if slot.get(2).is_some_and(|key| key == "edges"))
        {
            let sides = ["north", "east", "south", "west", "north-east", "south-east", "south-west", "north-west"];
            ui.label(format!("Drawn on a neighbour when this kind lies to its {}.", sides[now as usize % 8]));
            return;
        }
        ui.horizontal_wrapped(|ui| {
            for (label, add) in [("Add a frame", true), ("Remove it", false)] {
                if ui.add_enabled(add || sprite.frames > 1, egui::Button::new(label)).clicked() {
                    self.change_frames(add);
                }
            }
            let mut ms = sprite.ms_of(now);
            if let Some(Subject::Named(slot)) = self.studio.picture.subject.clone()
                && ui.add(egui::DragValue::new(&mut ms).range(1..=600_000).suffix(" ms")).changed()
            {
                let durations =
                    (0..sprite.frames).map(|frame| i64::from(if frame == now { ms } else { sprite.ms_of(frame) }));
                self.workspace.set_sprite_keys("Duration", &slot, &[("ms", Value::list(durations))]);
            }
            for row in (0..sprite.row_count).filter(|_| sprite.row_count > 1) {
                ui.selectable_value(
                    &mut self.studio.picture.row,
                    row,
                    sprite.rows.get(row as usize).cloned().unwrap_or(format!("variant {}", row + 1)),
                );
            }
        });
    }
}
