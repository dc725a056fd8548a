//! What the brushes do from a press to its release.

use super::state::{Brush, BrushStroke, OpenPicture, PictureOptions};
use super::tools::PictureTools;
use crate::authoring::edit::bitmap::{self, CLEAR};
use crate::authoring::edit::colours;
use crate::authoring::edit::frames::Keys;
use crate::authoring::edit::mask::Mask;
use crate::authoring::edit::paint::{self, Area};
use crate::authoring::slots::slot;
use crate::authoring::workspace::Edit;
use crate::engine::content::grid::CellPos;
use crate::engine::content::picture::Colour;
use crate::ui::workshop::action::Actions;
use crate::ui::workshop::studio::subject::Subject;
use image::RgbaImage;

/// The pixels that a stroke has covered so far.
fn covered(stroke: &BrushStroke, options: &PictureOptions) -> Vec<CellPos> {
    let PictureOptions { brush, size, filled, .. } = *options;
    let (from, to) = (stroke.path[0], stroke.path[stroke.path.len() - 1]);
    let area = Area::between(from, to);
    let middle_line = match brush {
        Brush::Fill | Brush::Recolour => return bitmap::same_colour(&stroke.frame, from, brush == Brush::Recolour),
        Brush::Rectangle if filled => {
            return area.within(bitmap::whole(&stroke.frame)).into_iter().flat_map(Area::cells).collect();
        }
        Brush::Ellipse if filled => return bitmap::ellipse(area, true),
        Brush::Pencil if size == 1 && options.is_pixel_perfect => bitmap::without_corners(&stroke.path),
        Brush::Line => paint::line(from, to),
        Brush::Rectangle => area.cells().filter(|&pos| area.is_rim(pos)).collect(),
        Brush::Ellipse => bitmap::ellipse(area, false),
        _ => stroke.path.clone(),
    };
    let dab = bitmap::dab(CellPos::default(), size);
    middle_line.into_iter().flat_map(|middle| dab.iter().map(move |pos| middle.offset(pos.x, pos.y))).collect()
}

impl PictureTools<'_> {
    pub(super) fn pick_colour(&mut self) {
        if let Some(colour) = bitmap::colour_at(&self.frame_pixels(), self.state.cursor) {
            self.state.options.ink = colour;
        }
    }

    pub(super) fn begin_stroke(&mut self, adds: bool) -> Actions {
        let (from, frame, brush) = (self.state.cursor, self.frame_pixels(), self.state.options.brush);
        let selects = matches!(brush, Brush::Select | Brush::Wand);
        // Drawing puts a paste down.
        if !selects && self.still_floating(&frame).is_some() {
            self.state.selection = None;
        }
        let grabs = selects && !adds && self.state.selection.as_ref().is_some_and(|selection| selection.contains(from));
        let mut actions = Actions::one(Edit::EndGesture);
        match (brush, bitmap::colour_at(&frame, from)) {
            (Brush::Hand, _) => {}
            (Brush::Wand, colour) if !grabs => {
                let mut pixels = if colour.is_some() { bitmap::same_colour(&frame, from, true) } else { Vec::new() };
                pixels.extend(self.state.selection.iter().filter(|_| adds).flat_map(Mask::pixels));
                self.state.selection = Mask::of_pixels(&pixels);
            }
            (Brush::Recolour, colour) if self.state.selection.is_none() => {
                actions.extend(colour.map_or(Actions::none(), |colour| self.recolour(colour)));
            }
            _ => {
                self.state.stroke = Some(BrushStroke { path: vec![from], frame, held: grabs.then(|| self.lift()) });
                actions.extend(self.draw_stroke());
            }
        }
        actions
    }

    /// A mere click with Select drops the selection.
    pub(super) fn end_stroke(&mut self) {
        let is_a_click = self.state.stroke.take().is_some_and(|stroke| stroke.path.len() == 1 && stroke.held.is_none());
        self.state.selection.take_if(|_| is_a_click && self.state.options.brush == Brush::Select);
    }

    /// Moves the cursor, and any stroke with it.
    pub(super) fn stroke_along(&mut self, places: &[CellPos]) -> Actions {
        let mut has_moved = false;
        for &place in places {
            let last = std::mem::replace(&mut self.state.cursor, place);
            if let Some(stroke) = self.state.stroke.as_mut().filter(|_| last != place) {
                stroke.path.extend(paint::line(last, place).into_iter().skip(1));
                has_moved = true;
            }
        }
        if has_moved { self.draw_stroke() } else { Actions::none() }
    }

    /// All of it is drawn afresh on the frame as it was, so the game shows a shape while it is dragged.
    fn draw_stroke(&mut self) -> Actions {
        let Some(stroke) = &self.state.stroke else { return Actions::none() };
        let (from, to, options) = (stroke.path[0], self.state.cursor, &self.state.options);
        if let Some(mut floating) = stroke.held.clone() {
            floating.corner = floating.corner.offset(to.x - from.x, to.y - from.y);
            return self.float("Move", floating);
        }
        match options.brush {
            Brush::Picker => self.pick_colour(),
            Brush::Select => {
                self.state.floating = None;
                self.state.selection = Area::between(from, to).within(bitmap::whole(&stroke.frame)).map(Mask::of_area);
            }
            brush => {
                let mut frame = stroke.frame.clone();
                let mut pixels = covered(stroke, options);
                if options.mirrored {
                    let last = frame.width() as i32 - 1;
                    pixels.extend(pixels.clone().into_iter().map(|pos| CellPos::new(last - pos.x, pos.y)));
                }
                pixels.retain(|&pos| brush != Brush::Dither || bitmap::is_dithered(pos, options.quarters));
                pixels.retain(|&pos| self.state.selection.as_ref().is_none_or(|selection| selection.contains(pos)));
                bitmap::plot(&mut frame, pixels, if brush == Brush::Eraser { CLEAR } else { options.ink });
                return self.store_frame("Draw", &frame);
            }
        }
        Actions::none()
    }

    /// In all of the sprite's frames, and in a kind's edges with its sprite. Transparency changes in this sprite alone.
    fn recolour(&mut self, from: Colour) -> Actions {
        let PictureOptions { ink, with_shades, .. } = self.state.options;
        let other_key = if self.open.is_edges() { "sprite" } else { "edges" };
        let other = self
            .open
            .subject
            .kind()
            .filter(|_| from != CLEAR)
            .map(|kind| Subject::Named(slot(&["kinds", kind, other_key])));
        let other = other.and_then(|subject| Some(OpenPicture { sprite: subject.sprite(self.workspace)?, subject }));
        let all: Vec<OpenPicture> = [self.open.clone()].into_iter().chain(other).collect();
        let mut actions = Actions::none();
        for of_one_file in all.chunk_by(|a, b| a.sprite.path == b.sprite.path) {
            let old = &of_one_file[0].sprite.picture.pixels;
            let mut sheet: RgbaImage = old.clone();
            for [left, top, right, bottom] in of_one_file.iter().flat_map(|open| open.sprite.row_bounds()) {
                for place in (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y))) {
                    sheet[place].0 = colours::recoloured(old[place].0, from, ink, with_shades);
                }
            }
            actions.extend(self.store_sheet("Recolour", &of_one_file[0], &sheet, Keys::new()));
        }
        actions
    }
}
