//! The looks and the rule mods of the chosen game, each with a picture and a line about it.

use crate::engine::content::theme::Laid;
use crate::engine::run::Loader;
use crate::play::{Request, library, mods};
use crate::ui::common::atlas::colour_image;
use crate::ui::common::{icons, look};
use crate::ui::player::action::Actions;
use crate::ui::player::context::Context;
use egui::text::LayoutJob;
use egui::{
    Align2, Color32, FontId, Pos2, Rect, Response, Sense, Stroke, StrokeKind, TextureHandle, Ui, Vec2, pos2, vec2,
};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

const PICTURE: Vec2 = vec2(84.0, 72.0);
const HEADING: f32 = 20.0;
const WIDTHS: std::ops::RangeInclusive<f32> = 230.0..=340.0;

struct Tile {
    /// `None` for the game's own look.
    laid: Option<Laid>,
    picture: Option<TextureHandle>,
}

struct Ordered {
    tiles: Arc<OnceLock<Vec<Tile>>>,
    /// Their room is kept while they are awaited, so that the levels do not move under the pointer.
    expects_some: bool,
}

/// Those of each game, by its first level, worked out in the background.
#[derive(Default)]
pub struct ThemeShelf(HashMap<PathBuf, Ordered>);

impl ThemeShelf {
    fn order(&mut self, ui: &Ui, cx: Context<'_>, level: &Path) -> &Ordered {
        self.0.entry(level.into()).or_insert_with(|| {
            let tiles = Arc::<OnceLock<_>>::default();
            let (done, ctx, level) = (tiles.clone(), ui.ctx().clone(), level.to_path_buf());
            let files = cx.play.files().clone();
            let themes = cx.play.library().theme_paths(&files, Some(&level));
            let expects_some = !mods::candidates(&files, &level, &themes).is_empty();
            let work = move || {
                let loader = &mut Loader::default();
                let offered = mods::offered(loader, &files, &level, &themes);
                let own = offered.first().is_some_and(|laid| laid.is_look).then_some(None);
                let tile = |laid: Option<Laid>| {
                    let paths = laid.iter().map(|laid| laid.path.clone()).collect();
                    let picture = loader
                        .with_mods(paths, |loader| library::close_up(loader, &files, &level, PICTURE.x / PICTURE.y));
                    Tile {
                        laid,
                        picture: picture.map(|picture| {
                            ctx.load_texture("theme", colour_image(&picture), egui::TextureOptions::LINEAR)
                        }),
                    }
                };
                done.get_or_init(|| own.into_iter().chain(offered.into_iter().map(Some)).map(tile).collect());
                ctx.request_repaint();
                false
            };
            cx.devices.in_background("themes", Box::new(work));
            Ordered { tiles, expects_some }
        })
    }

    pub fn show(&mut self, ui: &mut Ui, cx: Context<'_>, folder: &Path, level: &Path, on: &[PathBuf]) -> Actions {
        let mut actions = Actions::none();
        let Ordered { tiles, expects_some } = self.order(ui, cx, level);
        let Some(tiles) = tiles.get() else {
            if *expects_some {
                ui.allocate_space(vec2(0.0, HEADING + PICTURE.y));
            }
            return actions;
        };
        let offered: Vec<Laid> = tiles.iter().filter_map(|tile| tile.laid.clone()).collect();
        let look = offered.iter().find(|laid| laid.is_look && on.contains(&laid.path));
        let gap = ui.spacing().item_spacing.x;
        let most = ((ui.available_width() + gap) / (WIDTHS.start() + gap)).floor().max(1.0);
        let columns = most.min(tiles.len().max(1) as f32);
        let size = vec2(((ui.available_width() + gap) / columns - gap - 4.0).floor().min(*WIDTHS.end()), PICTURE.y);
        let heading =
            |tile: &Tile| if tile.laid.as_ref().is_none_or(|laid| laid.is_look) { "Looks" } else { "Rule changes" };
        let mut last_heading = "";
        for row in tiles.chunks(columns as usize) {
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = gap;
                for group in row.chunk_by(|a, b| heading(a) == heading(b)) {
                    ui.vertical(|ui| {
                        ui.spacing_mut().item_spacing.y = 0.0;
                        ui.allocate_ui(vec2(size.x, HEADING), |ui| {
                            ui.set_height(HEADING);
                            if std::mem::replace(&mut last_heading, heading(&group[0])) != last_heading {
                                ui.label(look::section_title(last_heading));
                            }
                        });
                        ui.horizontal(|ui| {
                            for tile in group {
                                let is_on = tile.laid.as_ref().map_or(look.is_none(), |laid| on.contains(&laid.path));
                                let is_clicked = tile.show(ui, size, is_on).clicked();
                                let toggled = tile
                                    .laid
                                    .as_ref()
                                    .or(look)
                                    .filter(|_| is_clicked)
                                    .map(|laid| mods::toggled(on, &laid.path, &offered));
                                actions.extend(toggled.map(|mods| Request::RememberMods(folder.into(), mods)));
                            }
                        });
                    });
                }
            });
        }
        actions
    }
}

impl Tile {
    fn show(&self, ui: &mut Ui, size: Vec2, is_on: bool) -> Response {
        let (name, description) = match &self.laid {
            Some(laid) => (laid.short_name(), laid.description.as_str()),
            None => ("Its own look".into(), "The game as it was drawn."),
        };
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        let (painter, visuals) = (ui.painter_at(rect), ui.visuals());
        painter.rect_filled(rect, 8.0, visuals.window_fill);
        if let Some(picture) = &self.picture {
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            painter.image(picture.id(), Rect::from_min_size(rect.min, PICTURE).shrink(4.0), whole, Color32::WHITE);
        }
        let corner = rect.min + vec2(PICTURE.x + 4.0, 5.0);
        painter.text(corner, Align2::LEFT_TOP, &name, FontId::proportional(14.5), visuals.strong_text_color());
        let mut job = LayoutJob::simple(
            description.into(),
            FontId::proportional(11.5),
            visuals.text_color(),
            rect.right() - corner.x - 6.0,
        );
        job.wrap.max_rows = 3;
        painter.galley(corner + vec2(0.0, 20.0), painter.layout_job(job), visuals.text_color());
        if is_on {
            let tick = egui::WidgetText::from(icons::text(icons::ICON_CHECK).size(18.0)).into_galley(
                ui,
                None,
                f32::INFINITY,
                egui::TextStyle::Body,
            );
            painter.galley_with_override_text_color(rect.right_top() + vec2(-25.0, 4.0), tick, look::accent_text(ui));
        }
        let rim = if is_on || response.hovered() {
            Stroke::new(1.5, look::ACCENT)
        } else {
            visuals.widgets.noninteractive.bg_stroke
        };
        painter.rect_stroke(rect, 8.0, rim, StrokeKind::Inside);
        response.widget_info(|| egui::WidgetInfo::selected(egui::Role::CheckBox, true, is_on, &name));
        if description.is_empty() { response } else { response.on_hover_text(description) }
    }
}
