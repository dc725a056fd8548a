//! The rows under the canvas: the frames, to choose and to drag, their timing, and the poses.

use super::canvas::{lower_terrains, paint_frame, terrains};
use super::state::{OpenPicture, PictureAction, PictureOptions};
use crate::authoring::edit::edges::SIDES;
use crate::authoring::edit::frames::FrameChange;
use crate::authoring::workspace::Edit;
use crate::engine::content::theme::{Kind, Theme};
use crate::ui::common::atlas::Atlas;
use crate::ui::common::{icons, look};
use crate::ui::workshop::action::{Actions, Naming, Question};
use egui::{Align2, Color32, DragValue, FontId, Rect, Response, ScrollArea, Sense, StrokeKind, Ui, Vec2, vec2};

const THUMBNAIL: f32 = 40.0;

/// The frame that is being dragged.
struct Dragged(usize);

pub struct Strip<'a> {
    pub atlas: &'a Atlas,
    pub theme: &'a Theme,
    pub open: &'a OpenPicture,
    pub options: &'a mut PictureOptions,
    pub actions: &'a mut Actions,
}

impl Strip<'_> {
    pub fn show(&mut self, ui: &mut Ui) {
        if let Some(terrains) = terrains(self.theme, self.open, self.options) {
            ui.horizontal_wrapped(|ui| self.sides(ui, terrains));
            ui.horizontal_wrapped(|ui| self.about_edges(ui, terrains));
            return;
        }
        ScrollArea::horizontal().show(ui, |ui| ui.horizontal(|ui| self.frames(ui)));
        ui.horizontal_wrapped(|ui| self.poses(ui));
    }

    fn count(&self) -> usize {
        self.open.sprite.strip(self.options.row).frames as usize
    }

    fn present(&self) -> usize {
        self.options.frame as usize % self.count()
    }

    fn paint(&self, painter: &egui::Painter, frame: usize, rect: Rect) {
        let size = Vec2::from(self.open.sprite.frame_px.map(|side| side as f32));
        let fitted = Rect::from_center_size(rect.center(), size * rect.width() / size.max_elem());
        paint_frame(painter, self.atlas, &self.open.sprite, [self.options.row, frame as u32], fitted, Color32::WHITE);
    }

    /// `corner` is written on it.
    fn thumbnail(&mut self, ui: &mut Ui, frame: usize, name: &str, corner: &str, ground: Option<&Kind>) -> Response {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(THUMBNAIL), Sense::CLICK | Sense::DRAG);
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let is_present = frame == self.present();
        response.widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, true, is_present, name));
        let painter = ui.painter();
        painter.rect(rect, 3.0, look::WELL, (if is_present { 2.0 } else { 0.0 }, look::ACCENT), StrokeKind::Inside);
        if let Some(ground) = ground {
            self.atlas.paint(painter, &ground.sprite, rect.center(), THUMBNAIL - 8.0);
        }
        self.paint(painter, frame, rect.shrink(4.0));
        let label = painter.layout_no_wrap(corner.into(), FontId::proportional(10.0), Color32::WHITE);
        let place = if ground.is_some() { Align2::CENTER_CENTER } else { Align2::RIGHT_BOTTOM };
        let place = place.align_size_within_rect(label.size(), rect.shrink(3.0));
        painter.rect_filled(place.expand2(vec2(2.0, 0.0)), 2.0, look::SHADE);
        painter.galley(place.min, label, Color32::WHITE);
        if response.clicked() {
            self.options.frame = frame as u32;
        }
        response
    }

    fn frames(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 3.0;
        let (count, present) = (self.count(), self.present());
        let copies = ui.input(|input| input.modifiers.command);
        let mut change = None;
        for frame in 0..count {
            let response = self.thumbnail(ui, frame, &format!("Frame {}", frame + 1), &(frame + 1).to_string(), None);
            response.dnd_set_drag_payload(Dragged(frame));
            if let Some(pointer) = ui.ctx().pointer_interact_pos().filter(|_| response.dragged()) {
                let above = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, response.id));
                self.paint(&above, frame, Rect::from_min_size(pointer + vec2(6.0, -34.0), Vec2::splat(32.0)));
            }
            if let Some(from) = response.dnd_hover_payload::<Dragged>().map(|dragged| dragged.0) {
                let x = if from <= frame { response.rect.right() + 1.5 } else { response.rect.left() - 1.5 };
                ui.painter().vline(x, response.rect.y_range(), (3.0, look::SECOND));
            }
            match response.dnd_release_payload::<Dragged>().map(|dragged| dragged.0) {
                Some(from) if copies => {
                    change = Some(FrameChange::Copy { from, to: frame + usize::from(from <= frame) })
                }
                Some(from) if from != frame => change = Some(FrameChange::Move { from, to: frame }),
                _ => drop(response.on_hover_text("Drag to move it; with Ctrl, to copy it.")),
            }
        }
        // Either takes the present frame when it is clicked, or the one that is dropped on it.
        let target = |ui: &mut Ui, button: icons::IconButton<'_>| {
            let response = button.on(egui::DragAndDrop::has_payload_of_type::<Dragged>(ui.ctx())).show(ui);
            response.dnd_release_payload::<Dragged>().map(|dragged| dragged.0).or(response.clicked().then_some(present))
        };
        let add = icons::button(icons::ICON_LIBRARY_ADD, "Add a frame")
            .help("A copy of this one, or of one that is dropped here.");
        change = target(ui, add).map(|from| FrameChange::Copy { from, to: from + 1 }).or(change);
        let remove =
            icons::button(icons::ICON_DELETE, "Remove the frame").help("This one, or one that is dropped here.");
        change = target(ui, remove.enabled(count > 1)).map(FrameChange::Remove).or(change);
        self.actions.extend(change.map(PictureAction::Frames));
    }

    fn poses(&mut self, ui: &mut Ui) {
        let (OpenPicture { subject, sprite }, frame) = (self.open, self.present());
        if subject.slot().is_none() {
            return;
        }
        ui.spacing_mut().item_spacing.x = 3.0;
        let mut ms = sprite.strip(self.options.row).ms_of(frame as u32);
        let field = ui.add_enabled(self.count() > 1, DragValue::new(&mut ms).range(1..=600_000).suffix(" ms"));
        if field.accessible_name("Duration").on_hover_text("How long this frame shows").changed() {
            self.actions.push(PictureAction::Frames(FrameChange::Time { frame, ms }));
        }
        ui.separator();
        for row in (0..sprite.row_count()).filter(|_| sprite.row_count() > 1) {
            let name = sprite.rows.get(row as usize).cloned().unwrap_or(format!("variant {}", row + 1));
            ui.selectable_value(&mut self.options.row, row, name);
        }
        if sprite.vary && ui.button("Add a variant").clicked() {
            self.actions.push(PictureAction::AddPose(String::new()));
        } else if !sprite.vary && ui.button("Add a pose…").clicked() {
            self.actions.push(Question::Name(Naming::Pose(sprite.rows.clone())));
        }
        let remove = icons::button(
            icons::ICON_PLAYLIST_REMOVE,
            if sprite.vary { "Remove the variant" } else { "Remove the pose" },
        );
        if sprite.row_count() > 1 && remove.clicked(ui) {
            self.actions.push(PictureAction::RemovePose);
        }
    }

    fn sides(&mut self, ui: &mut Ui, [_, neighbour]: [&Kind; 2]) {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (frame, (short, name, _)) in SIDES.into_iter().enumerate().take(self.count()) {
            self.thumbnail(ui, frame, &format!("The {name} edge"), short, Some(neighbour));
        }
    }

    fn about_edges(&mut self, ui: &mut Ui, [own, neighbour]: [&Kind; 2]) {
        ui.label(format!("With {} to the {} of", own.label, SIDES[self.present() % 8].1));
        let entries = |ui: &mut Ui| {
            for kind in lower_terrains(self.theme, own) {
                ui.selectable_value(&mut self.options.neighbour, Some(kind.name.to_string()), &kind.label);
            }
        };
        let words = if neighbour.name == own.name { "nothing of lower rank" } else { &neighbour.label };
        egui::ComboBox::from_id_salt("neighbour")
            .selected_text(words)
            .show_ui(ui, entries)
            .response
            .accessible_name("Neighbour");
        let rank_of = |kind: &Kind| kind.edges.as_ref().map(|edges| edges.rank);
        let others = self.theme.kinds.iter().filter_map(|kind| Some(format!("\n{}: {}", kind.label, rank_of(kind)?)));
        let tip = format!("Edges fall on neighbours of lower rank.{}", others.take(24).collect::<String>());
        let mut rank = rank_of(own).unwrap_or(0);
        let field = ui.add(DragValue::new(&mut rank).range(0..=1000).speed(0.1).prefix("rank "));
        if field.accessible_name("Rank").on_hover_text(tip).changed() {
            let ranked = |slot: &Vec<String>| Edit::SetSpriteKeys {
                label: "Rank".into(),
                slot: slot.clone(),
                keys: vec![("rank", rank.into())],
            };
            self.actions.extend(self.open.subject.slot().map(ranked));
        }
        if ui.button("Make from the tile").on_hover_text("Draws all eight anew, from the kind's own picture").clicked()
        {
            self.actions.push(Edit::MakeEdges(own.name.to_string()));
        }
    }
}
