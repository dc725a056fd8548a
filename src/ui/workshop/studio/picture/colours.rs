//! The column beside the canvas: previews, the mixer and the palettes.

use super::canvas::paint_frame;
use super::state::{OpenPicture, PictureOptions};
use super::tools::own_colours;
use crate::authoring::edit::colours::{PALETTE_COLOURS, hex};
use crate::engine::content::picture::Colour;
use crate::ui::common::atlas::Atlas;
use crate::ui::common::{icons, look};
use crate::ui::workshop::action::{Importing, Question};
use crate::ui::workshop::widgets::colour;
use egui::{Color32, Rect, Sense, StrokeKind, Ui, Vec2, vec2};
use std::time::Duration;

/// A picture's id, and the bounds of a sprite's rows in it.
type Origin = (u64, Vec<[u32; 4]>);

#[derive(Default)]
pub struct Colours {
    /// The open sprite's.
    own: Option<(Origin, Vec<Colour>)>,
}

/// Animated, and tiled three by three.
pub fn previews(ui: &mut Ui, atlas: &Atlas, open: &OpenPicture, options: &PictureOptions) {
    let (sprite, strip) = (&open.sprite, open.sprite.strip(options.row));
    let side = ((ui.available_width() - 18.0) / 2.0).floor();
    let size = Vec2::from(sprite.frame_px.map(|side| side as f32));
    let fitted = |room: f32| {
        size * if room >= size.max_elem() { (room / size.max_elem()).floor() } else { room / size.max_elem() }
    };
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), side + 12.0), Sense::hover());
    ui.painter().rect_filled(rect, 4.0, look::WELL);
    let paint = |middle: egui::Pos2, size: Vec2, frame: u32| {
        let rect = Rect::from_min_size((middle - size / 2.0).round(), size);
        paint_frame(ui.painter(), atlas, sprite, [options.row, frame], rect, Color32::WHITE);
    };
    let apart = vec2(side / 2.0 + 3.0, 0.0);
    paint(rect.center() - apart, fitted(side), strip.frame_at((ui.input(|input| input.time) * 1000.0) as u64));
    let tile = fitted(side / 3.0);
    for index in 0..9 {
        paint(rect.center() + apart + tile * vec2((index % 3 - 1) as f32, (index / 3 - 1) as f32), tile, options.frame);
    }
    if strip.frames > 1 {
        ui.ctx().request_repaint_after(Duration::from_millis(40));
    }
}

fn swatches(ui: &mut Ui, colours: &[Colour], ink: &mut Colour) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(1.0, 1.0);
        ui.spacing_mut().interact_size.y = 16.0;
        for &own in colours {
            let name = if own[3] == 0 { "Transparent".into() } else { hex(own) };
            let response = colour::swatch(ui, own, Vec2::splat(16.0), &name, Sense::CLICK);
            for stroke in [(3.0, Color32::BLACK), (1.5, Color32::WHITE)].into_iter().filter(|_| own == *ink) {
                ui.painter().rect_stroke(response.rect, 0.0, stroke, StrokeKind::Inside);
            }
            if response.on_hover_text(name).clicked() {
                *ink = own;
            }
        }
    });
}

impl Colours {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        open: &OpenPicture,
        options: &mut PictureOptions,
        is_drawing: bool,
    ) -> Option<Question> {
        let PictureOptions { ink, palette, .. } = options;
        colour::mixer(ui, ink);
        let taken_from = (open.sprite.picture.id, open.sprite.row_bounds().collect::<Vec<_>>());
        self.own.take_if(|(known, _)| *known != taken_from && !is_drawing);
        look::section(ui, "In this picture");
        swatches(ui, &self.own.get_or_insert_with(|| (taken_from, own_colours(&open.sprite))).1, ink);
        let buttons = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let reads = icons::button(icons::ICON_FOLDER_OPEN, "Palette file…")
                .help("Read a GIMP .gpl or a .hex palette.")
                .clicked(ui);
            let fits = !palette.contains(ink) && palette.len() < PALETTE_COLOURS;
            if icons::button(icons::ICON_ADD, "Keep the colour").enabled(fits).clicked(ui) {
                palette.push(*ink);
            }
            reads
        };
        let reads = egui::Sides::new().height(24.0).show(ui, |ui| ui.label(look::section_title("Palette")), buttons).1;
        swatches(ui, palette, ink);
        reads.then_some(Question::Import(Importing::Palette))
    }
}
