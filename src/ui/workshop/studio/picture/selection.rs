//! The selection in a picture: copying, pasting, moving and turning it.

use super::state::Brush;
use super::tools::PictureTools;
use crate::authoring::edit::bitmap::Transform;
use crate::authoring::edit::bitmap::{self, CLEAR, Floating};
use crate::authoring::edit::frames::Frames;
use crate::authoring::edit::mask::Mask;
use crate::authoring::workspace::Edit;
use crate::engine::content::grid::CellPos;
use crate::ui::common::atlas::colour_image;
use crate::ui::common::clipboard;
use crate::ui::common::commands::Command;
use crate::ui::workshop::action::{Action, Actions, Question};
use egui::ColorImage;
use image::RgbaImage;

impl PictureTools<'_> {
    /// The selection, or else the whole frame.
    fn working_area(&self, frame: &RgbaImage) -> Mask {
        self.state.selection.clone().unwrap_or(Mask::of_area(bitmap::whole(frame)))
    }

    /// What floats on this frame. Any other change to the frame or the selection has put it down.
    pub(super) fn still_floating(&self, frame: &RgbaImage) -> Option<Floating> {
        let floating = self.state.floating.as_ref()?;
        (self.state.selection == Some(floating.mask()) && floating.frame() == *frame).then(|| floating.clone())
    }

    /// What floats, or else the working area, lifted.
    pub(super) fn lift(&self) -> Floating {
        let frame = self.frame_pixels();
        let selection = self.working_area(&frame);
        self.still_floating(&frame).unwrap_or_else(|| Floating::lifted(frame, &selection))
    }

    pub(super) fn float(&mut self, label: &str, floating: Floating) -> Actions {
        let actions = self.store_frame(label, &floating.frame());
        self.state.selection = Some(floating.mask());
        self.state.floating = Some(floating);
        actions
    }

    pub(super) fn transform(&mut self, transform: Transform) -> Actions {
        let mut floating = self.lift();
        let whole = bitmap::whole(&floating.beneath);
        let had_selection = self.state.selection.is_some();
        floating.transform(transform);
        let label = match transform {
            Transform::FlipAcross | Transform::FlipDown => "Flip",
            Transform::Turn => "Turn",
            Transform::Shift(..) => "Shift",
        };
        let actions = self.float(label, floating);
        self.state.selection.take_if(|selection| !had_selection && selection.area == whole);
        actions
    }

    /// Lets the clipboard's picture float at the selection or the cursor, ready to be dragged. Without one, it is the last pixels
    /// that were copied here, as some desktops pass on only text.
    pub fn paste(&mut self, image: Option<&ColorImage>) -> Actions {
        // The window's colours round soft transparency, so our own copy is the better one.
        let own =
            self.state.copied.clone().filter(|own| image.is_none_or(|image| colour_image(own).pixels == image.pixels));
        let foreign = image.and_then(|image| {
            let bytes = image.pixels.iter().flat_map(|pixel| pixel.to_srgba_unmultiplied()).collect();
            RgbaImage::from_raw(image.width() as u32, image.height() as u32, bytes)
        });
        let Some(pixels) = own.or(foreign) else {
            return Actions::one(Action::notify("The clipboard holds no picture."));
        };
        let frame = self.frame_pixels();
        let mut actions = Actions::one(Edit::EndGesture);
        if pixels.width() > frame.width() || pixels.height() > frame.height() {
            actions.push(Action::notify("The paste is larger than the frame. Drag it to choose the part that stays."));
        }
        let within = |place: i32, room: u32, side: u32| place.min(room as i32 - side as i32).max(0);
        let CellPos { x, y } = self.state.cursor;
        let at_cursor =
            CellPos::new(within(x, frame.width(), pixels.width()), within(y, frame.height(), pixels.height()));
        let corner = self.state.selection.as_ref().map_or(at_cursor, |selection| selection.area.min);
        self.state.options.brush = Brush::Select;
        actions.extend(self.float("Paste", Floating::pasted(frame, pixels, corner)));
        actions
    }

    fn copy(&mut self, ctx: &egui::Context) {
        let pixels = self.lift().pixels;
        ctx.copy_image(colour_image(&pixels));
        self.state.copied = Some(pixels);
    }

    /// What floats leaves what was beneath it.
    fn erase(&mut self) -> Actions {
        let mut frame = self.frame_pixels();
        let selection = self.working_area(&frame);
        match self.still_floating(&frame) {
            Some(floating) => frame = floating.beneath,
            None => bitmap::plot(&mut frame, selection.pixels(), CLEAR),
        }
        self.store_frame("Erase", &frame)
    }

    /// The editing commands, as the bitmap editor means them. `None` for any other.
    pub fn perform(&mut self, command: Command, ctx: &egui::Context) -> Option<Actions> {
        match command {
            Command::Copy => self.copy(ctx),
            Command::Cut => {
                self.copy(ctx);
                return Some(self.erase());
            }
            Command::Delete | Command::Clear => return Some(self.erase()),
            Command::Paste => clipboard::ask_for_paste(ctx),
            Command::SelectAll => self.state.selection = Some(Mask::of_area(bitmap::whole(&self.frame_pixels()))),
            Command::FlipAcross => return Some(self.transform(Transform::FlipAcross)),
            Command::FlipDown => return Some(self.transform(Transform::FlipDown)),
            Command::Turn => return Some(self.transform(Transform::Turn)),
            Command::Resize => return Some(Actions::one(Question::CanvasSize(Frames::of(&self.open.sprite)))),
            _ => return None,
        }
        Some(Actions::none())
    }
}
