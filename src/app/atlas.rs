//! Pictures on the graphics card, packed into a few large textures so that a board is one mesh.

use crate::content::picture::{Picture, Sprite};
use egui::{Color32, ColorImage, Pos2, Rect, TextureHandle, TextureId, TextureOptions, Ui, Vec2, pos2, vec2};
use rustc_hash::FxHashMap;

const PAGE_PX: usize = 1024;
/// Reloads leave old pictures behind; past this many textures, all are dropped and the ones in use come back.
const MOST_PAGES: usize = 96;

#[derive(Clone, Copy)]
pub struct Placed {
    pub texture: TextureId,
    corner: Vec2,
    page_px: Vec2,
}

impl Placed {
    /// The texture coordinates of a region of the picture, drawn in a little so that no neighbour bleeds in.
    pub fn uv(&self, [left, top, width, height]: [f32; 4]) -> Rect {
        let region = Rect::from_min_size(pos2(left, top) + self.corner, vec2(width, height)).shrink(0.02);
        Rect::from_min_max(
            (region.min.to_vec2() / self.page_px).to_pos2(),
            (region.max.to_vec2() / self.page_px).to_pos2(),
        )
    }
}

#[derive(Default)]
pub struct Atlas {
    pages: Vec<TextureHandle>,
    placed: FxHashMap<u64, Placed>,
    /// The page being filled, the next free spot on its current shelf, and that shelf's height.
    shelf: Option<(TextureHandle, [usize; 2], usize)>,
}

pub fn colour_image(pixels: &image::RgbaImage) -> ColorImage {
    ColorImage::from_rgba_unmultiplied([pixels.width() as usize, pixels.height() as usize], pixels)
}

impl Atlas {
    pub fn begin_frame(&mut self) {
        if self.pages.len() > MOST_PAGES {
            *self = Self::default();
        }
    }

    pub fn place(&mut self, ctx: &egui::Context, picture: &Picture) -> Placed {
        if let Some(placed) = self.placed.get(&picture.id) {
            return *placed;
        }
        let image = colour_image(&picture.pixels);
        let placed = if image.width().max(image.height()) > PAGE_PX / 2 {
            self.place_alone(ctx, picture)
        } else {
            self.pack(ctx, image)
        };
        self.placed.insert(picture.id, placed);
        placed
    }

    fn place_alone(&mut self, ctx: &egui::Context, picture: &Picture) -> Placed {
        let (width, height) = picture.pixels.dimensions();
        let shrink = width.max(height).div_ceil(ctx.input(|input| input.max_texture_side) as u32);
        let pixels = image::imageops::thumbnail(&picture.pixels, width.div_ceil(shrink), height.div_ceil(shrink));
        let page = ctx.load_texture(
            "picture",
            colour_image(if shrink > 1 { &pixels } else { &picture.pixels }),
            TextureOptions::NEAREST,
        );
        self.pages.push(page.clone());
        Placed { texture: page.id(), corner: Vec2::ZERO, page_px: vec2(width as f32, height as f32) }
    }

    fn pack(&mut self, ctx: &egui::Context, image: ColorImage) -> Placed {
        let [width, height] = image.size.map(|side| side + 1);
        if let Some((_, spot, shelf_height)) = self.shelf.as_mut().filter(|(_, spot, _)| spot[0] + width > PAGE_PX) {
            (*spot, *shelf_height) = ([0, spot[1] + *shelf_height], 0);
        }
        self.shelf.take_if(|(_, spot, _)| spot[1] + height > PAGE_PX);
        let (page, spot, shelf_height) = self.shelf.get_or_insert_with(|| {
            let page = ctx.load_texture(
                "atlas",
                ColorImage::filled([PAGE_PX; 2], Color32::TRANSPARENT),
                TextureOptions::NEAREST,
            );
            self.pages.push(page.clone());
            (page, [0, 0], 0)
        });
        page.set_partial(*spot, image, TextureOptions::NEAREST);
        let placed = Placed {
            texture: page.id(),
            corner: vec2(spot[0] as f32, spot[1] as f32),
            page_px: Vec2::splat(PAGE_PX as f32),
        };
        (spot[0], *shelf_height) = (spot[0] + width, height.max(*shelf_height));
        placed
    }

    /// Paints a sprite's first frame to fit a square.
    pub fn paint(&mut self, painter: &egui::Painter, sprite: &Sprite, middle: Pos2, side: f32) {
        let (placed, region) =
            (self.place(painter.ctx(), &sprite.picture), sprite.region(0, 0).map(|side| side as f32));
        let size = vec2(region[2], region[3]) * side / region[2].max(region[3]);
        painter.image(
            placed.texture,
            Rect::from_min_size((middle - size / 2.0).round(), size),
            placed.uv(region),
            Color32::WHITE,
        );
    }

    pub fn icon(&mut self, ui: &mut Ui, sprite: &Sprite, side: f32) -> egui::Response {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), egui::Sense::hover());
        self.paint(ui.painter(), sprite, rect.center(), side);
        response
    }
}
