//! The thumbnails of a project's levels, which follow its edits.

use crate::engine::content::{files, text};
use crate::ui::common::look;
use crate::ui::player::library::thumbnails::Thumbnails;
use crate::ui::workshop::context::Context;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, pos2};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct LevelPictures {
    thumbnails: Thumbnails,
    reading: u64,
    in_view: Vec<PathBuf>,
}

impl LevelPictures {
    /// Its own name, once that is known.
    pub fn name(&self, level: &Path) -> String {
        let card = self.thumbnails.get(level).and_then(|thumbnail| thumbnail.as_ref().ok());
        card.map_or_else(|| text::title(&files::stem(level)), |(card, _)| card.name.clone())
    }

    pub fn paint(&mut self, painter: &Painter, level: &Path, rect: Rect) {
        self.in_view.push(level.into());
        painter.rect_filled(rect, 3.0, look::WELL);
        match self.thumbnails.get(level) {
            Some(Ok((_, texture))) => {
                let size = texture.size_vec2() * (rect.size() / texture.size_vec2()).min_elem();
                let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
                painter.image(texture.id(), Rect::from_center_size(rect.center(), size), whole, Color32::WHITE);
            }
            Some(Err(_)) => {
                painter.text(rect.center(), Align2::CENTER_CENTER, "!", FontId::proportional(16.0), look::BAD);
            }
            None => {}
        }
    }

    /// Has those that were painted in this frame drawn, or drawn again.
    pub fn end_frame(&mut self, ctx: &egui::Context, cx: Context<'_>) {
        if !cx.workspace.has_half_written_script()
            && std::mem::replace(&mut self.reading, cx.project.readings) != cx.project.readings
        {
            self.thumbnails.doubt();
        }
        self.thumbnails.follow(ctx, cx.player, &cx.project.contents.root, std::mem::take(&mut self.in_view));
    }
}
