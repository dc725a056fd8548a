//! A level from so far away that each cell is one dot of its kind's colour.

use crate::engine::content::grid::Piece;
use crate::engine::content::scenario::Scenario;
use crate::engine::content::theme::{Kind, Theme};
use crate::engine::run::Setup;
use crate::engine::world::World;
use crate::ui::common::look;
use egui::{Color32, ColorImage, TextureHandle, TextureId, TextureOptions};
use std::sync::Arc;

#[derive(Default)]
pub struct Overview {
    /// With the level and the hidden layers that it was drawn for.
    drawn: Option<(Arc<Scenario>, Vec<String>, TextureHandle)>,
}

fn mean_colour(kind: &Kind, is_editing: bool) -> Color32 {
    let sprite = kind.editor_sprite.as_ref().filter(|_| is_editing).unwrap_or(&kind.sprite);
    let [left, top, width, height] = sprite.region(0, 0);
    let pixels = image::imageops::crop_imm(&sprite.picture.pixels, left, top, width, height).to_image();
    let sum = |part: usize| pixels.pixels().map(|pixel| u64::from(pixel[part]) * u64::from(pixel[3])).sum::<u64>();
    let opacity: u64 = pixels.pixels().map(|pixel| u64::from(pixel[3])).sum();
    let [red, green, blue] = [0, 1, 2].map(|part| (sum(part) / opacity.max(1)) as u8);
    // A small thing has to show too, so half of a cell counts as all of it.
    Color32::from_rgba_unmultiplied(red, green, blue, (opacity * 2 / (pixels.len() as u64 / 4).max(1)).min(255) as u8)
}

pub fn picture(theme: &Theme, world: &World, hidden: &[String], is_editing: bool) -> ColorImage {
    let is_seen = |kind| is_editing || !(theme[kind].invisible || theme[kind].sprite.is_blank);
    let is_shown = |kind| is_seen(kind) && hidden.iter().all(|name| name != theme.editor_layer(kind));
    let colours: Vec<Color32> = theme
        .kind_ids()
        .map(|kind| if is_shown(kind) { mean_colour(&theme[kind], is_editing) } else { Color32::TRANSPARENT })
        .collect();
    let mut image =
        ColorImage::filled([world.size.width as usize, world.size.height as usize], look::colour(theme.background));
    let lay = |dot: &mut Color32, piece: &Piece| *dot = dot.blend(colours[usize::from(piece.kind.0)]);
    let mut layers: Vec<_> = world.layers.iter().zip(&theme.layers).collect();
    layers.sort_by(|a, b| a.1.depth.total_cmp(&b.1.depth));
    for (grid, _) in layers {
        for (dot, piece) in image.pixels.iter_mut().zip(grid.pieces()) {
            lay(dot, piece);
        }
    }
    for (index, actor) in world.actors.iter().filter_map(|actor| Some((world.size.index(actor.cell())?, actor))) {
        lay(&mut image.pixels[index], &actor.piece);
    }
    image
}

impl Overview {
    pub fn texture(&mut self, ctx: &egui::Context, draft: &Setup, hidden: &[String]) -> TextureId {
        self.drawn.take_if(|(level, was_hidden, _)| !Arc::ptr_eq(level, &draft.level) || was_hidden != hidden);
        let draw = || {
            let options = TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
            (
                draft.level.clone(),
                hidden.to_vec(),
                ctx.load_texture("overview", picture(draft.theme(), &draft.start.world, hidden, true), options),
            )
        };
        self.drawn.get_or_insert_with(draw).2.id()
    }
}
