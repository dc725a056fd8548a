//! One level in the library: its thumbnail, its name, and how far the player has got with it.

use crate::engine::content::text::counted;
use crate::engine::content::{files, text};
use crate::engine::problem::Problem;
use crate::play::Play;
use crate::play::library::Card;
use crate::play::store::Store;
use crate::ui::common::look;
use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Response, Stroke, StrokeKind, TextureHandle, Ui, Vec2, pos2, vec2,
};
use std::path::Path;

const CAPTION_HEIGHT: f32 = 48.0;

/// A level's card with its picture on the graphics card, or why the level has none.
pub type Thumbnail = Result<(Card, TextureHandle), Problem>;

/// A word in the corner of a card, with a sentence for the pointer.
pub struct Badge {
    pub text: String,
    pub colour: Color32,
    pub detail: String,
}

/// All that is shown of one level.
pub struct LevelCard<'a> {
    pub path: &'a Path,
    /// From 1, if it is in the campaign.
    pub number: Option<usize>,
    /// `None` until it has been drawn.
    pub thumbnail: Option<&'a Thumbnail>,
    pub badge: Option<Badge>,
    /// It is the campaign's title, and so stands for the whole game.
    pub is_title: bool,
    pub is_open: bool,
    pub is_chosen: bool,
}

impl LevelCard<'_> {
    pub fn size(width: f32) -> Vec2 {
        vec2(width, (width * 0.6).floor() + CAPTION_HEIGHT)
    }

    fn card(&self) -> Option<&Card> {
        self.thumbnail?.as_ref().ok().map(|(card, _)| card)
    }

    pub fn paint(&self, ui: &Ui, play: &Play, response: &Response) {
        let rect = response.rect;
        let painter = ui.painter_at(rect);
        let well = Rect::from_min_max(rect.min, pos2(rect.max.x, rect.max.y - CAPTION_HEIGHT));
        painter.rect_filled(rect, 8.0, ui.visuals().window_fill);
        painter.rect_filled(well, egui::CornerRadius { nw: 8, ne: 8, sw: 0, se: 0 }, look::WELL);
        self.paint_picture(&painter, well);

        let name = self.card().map_or_else(|| text::title(&files::stem(self.path)), |card| card.name.clone());
        let stored_name = play.files().stored_name(self.path);
        let is_won = play.store().scores().won.contains(&stored_name);
        let write = |down: f32, text: String, size: f32, colour: Color32| {
            let mut line = LayoutJob::simple_singleline(text, FontId::proportional(size), colour);
            line.wrap = TextWrapping::truncate_at_width(rect.width() - 16.0);
            painter.galley(well.left_bottom() + vec2(10.0, down), painter.layout_job(line), colour);
        };
        write(
            6.0,
            self.number.map_or(name.clone(), |number| format!("{number}  {name}")),
            15.0,
            ui.visuals().strong_text_color(),
        );
        let colour = if is_won { look::good_text(ui) } else { ui.visuals().weak_text_color() };
        write(27.0, self.notes(play.store(), &stored_name, is_won).join(" · "), 12.0, colour);

        if let Some(badge) = &self.badge {
            let galley = painter.layout_no_wrap(badge.text.clone(), FontId::proportional(11.5), badge.colour);
            let place = Align2::RIGHT_TOP.anchor_size(well.right_top() + vec2(-12.0, 9.0), galley.size());
            painter.rect_filled(place.expand2(vec2(6.0, 2.0)), 8.0, ui.visuals().window_fill);
            painter.galley(place.min, galley, badge.colour);
        }
        let rim = if self.is_chosen || response.hovered() {
            Stroke::new(2.0, look::ACCENT)
        } else {
            ui.visuals().widgets.noninteractive.bg_stroke
        };
        painter.rect_stroke(rect, 8.0, rim, StrokeKind::Inside);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, self.is_open, &name));
    }

    fn paint_picture(&self, painter: &Painter, well: Rect) {
        match self.thumbnail {
            Some(Ok((_, texture))) => {
                let size = texture.size_vec2() * ((well.size() - vec2(12.0, 12.0)) / texture.size_vec2()).min_elem();
                let tint = if self.is_open { Color32::WHITE } else { Color32::from_gray(70) };
                let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
                painter.image(texture.id(), Rect::from_center_size(well.center(), size), whole, tint);
            }
            Some(Err(_)) => {
                painter.text(
                    well.center(),
                    Align2::CENTER_CENTER,
                    "Has a problem",
                    FontId::proportional(15.0),
                    look::BAD,
                );
            }
            None => {}
        }
    }

    fn notes(&self, store: &Store, stored_name: &str, is_won: bool) -> Vec<String> {
        let state = match (is_won, self.is_open) {
            _ if self.is_title => "Start here",
            (true, _) => "Won",
            (false, true) => "Not won yet",
            (false, false) => "Win the levels before it",
        };
        let mut notes = vec![state.to_owned()];
        if let Some(card) = self.card() {
            if !card.party_sizes.contains(&1) {
                notes.push(counted(card.party_sizes.first().map_or(2, |&size| size.into()), "player"));
            }
            if let Some(best) = store.scores().table(&card.table).first() {
                notes.push(format!("best {} by {}", card.measure.text(best), best.name));
            }
        }
        if store.has_saved_game(stored_name) {
            notes.push("saved game".into());
        }
        notes
    }

    pub fn tip(&self) -> String {
        let own = match self.thumbnail {
            Some(Ok((card, _))) => card.description.clone(),
            Some(Err(problem)) => format!("{}\n{}", problem.place(), problem.message),
            None => String::new(),
        };
        format!("{own}\n{}", self.badge.as_ref().map_or("", |badge| &badge.detail)).trim().into()
    }
}
