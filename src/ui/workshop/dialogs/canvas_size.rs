//! Asks for a new size for a sprite's frames.

use super::confirm::or_cancel;
use crate::authoring::edit::frames::Frames;
use crate::authoring::edit::paint::Area;
use crate::engine::content::grid::{CellPos, Size};
use crate::engine::content::text::sentence;
use crate::engine::limits;
use crate::ui::common::{icons, look};
use crate::ui::workshop::action::Actions;
use crate::ui::workshop::context::{Context, Dialog};
use crate::ui::workshop::studio::picture::state::PictureAction;
use egui::{DragValue, Grid, Ui};

const ANCHORS: [[(&str, icons::Icon); 3]; 3] = [
    [("Top left", icons::ICON_NORTH_WEST), ("Top", icons::ICON_NORTH), ("Top right", icons::ICON_NORTH_EAST)],
    [("Left", icons::ICON_WEST), ("Middle", icons::ICON_FILTER_CENTER_FOCUS), ("Right", icons::ICON_EAST)],
    [("Bottom left", icons::ICON_SOUTH_WEST), ("Bottom", icons::ICON_SOUTH), ("Bottom right", icons::ICON_SOUTH_EAST)],
];

pub struct CanvasSize {
    frames: Frames,
    old: [u32; 2],
    new: [u32; 2],
    /// Where the picture stays, in halves of the way across and down.
    anchor: [i32; 2],
    scales: bool,
}

impl CanvasSize {
    pub fn new(frames: Frames) -> Self {
        let old = frames.pictures().next().map_or([1, 1], |frame| frame.dimensions().into());
        Self { frames, old, new: old, anchor: [1, 1], scales: false }
    }

    fn anchors(&mut self, ui: &mut Ui) {
        Grid::new("anchors").spacing([1.0, 1.0]).min_col_width(28.0).show(ui, |ui| {
            for (y, row) in (0..).zip(ANCHORS) {
                for (x, (name, icon)) in (0..).zip(row) {
                    if icons::button(icon, name).on(self.anchor == [x, y]).enabled(!self.scales).clicked(ui) {
                        self.anchor = [x, y];
                    }
                }
                ui.end_row();
            }
        });
    }
}

impl Dialog for CanvasSize {
    fn show(&mut self, ui: &mut Ui, _cx: Context<'_>) -> Actions {
        ui.heading("Resize the canvas");
        ui.weak(format!("Each frame is {} × {} pixels now.", self.old[0], self.old[1]));
        Grid::new("size").num_columns(2).show(ui, |ui| {
            for (side, name) in self.new.iter_mut().zip(["Width", "Height"]) {
                let label = ui.label(name);
                ui.add(DragValue::new(side).range(1..=limits::PICTURE_SIDE_PX).suffix(" px")).labelled_by(label.id);
                ui.end_row();
            }
            ui.label("The picture");
            ui.checkbox(&mut self.scales, "Scale it to the new size");
            ui.end_row();
            ui.label("It stays at");
            self.anchors(ui);
            ui.end_row();
        });
        let fits = self.frames.check_size(self.new).map_err(|why| ui.colored_label(look::bad_text(ui), sentence(&why)));
        let [left, top] = [0, 1].map(|axis| (self.old[axis] as i32 - self.new[axis] as i32) * self.anchor[axis] / 2);
        let area = Area::of(CellPos::new(left, top), Size::new(self.new[0] as i32, self.new[1] as i32));
        let change = if self.scales { PictureAction::Scale(self.new) } else { PictureAction::Crop(area) };
        or_cancel(ui, "Resize", || fits.ok().map(|_| Actions::one(change)))
    }
}
