//! Pictures on the graphics card, packed into a few large textures so that a board is one mesh.

use crate::engine::content::picture::Picture;
use crate::engine::content::sprite::Sprite;
use egui::{Color32, ColorImage, Pos2, Rect, TextureHandle, TextureId, TextureOptions, Ui, Vec2, pos2, vec2};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

const PAGE_PX: usize = 1024;
/// Reloads leave old pictures behind; past this many textures, all are dropped and the ones in use come back.
const MOST_PAGES: usize = 96;

/// Where a picture lies on the graphics card.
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

/// A cache of pictures, which anything that draws may fill.
#[derive(Default)]
pub struct Atlas(RefCell<Pages>);

#[derive(Default)]
struct Pages {
    pages: Vec<TextureHandle>,
    placed: FxHashMap<u64, Placed>,
    filling: Option<OpenPage>,
}

/// A page is filled in rows.
struct OpenPage {
    texture: TextureHandle,
    free_spot: [usize; 2],
    row_height: usize,
}

pub fn colour_image(pixels: &image::RgbaImage) -> ColorImage {
    ColorImage::from_rgba_unmultiplied([pixels.width() as usize, pixels.height() as usize], pixels)
}

impl Pages {
    fn place(&mut self, ctx: &egui::Context, picture: &Picture) -> Placed {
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
        if let Some(page) = self.filling.as_mut().filter(|page| page.free_spot[0] + width > PAGE_PX) {
            page.free_spot = [0, page.free_spot[1] + page.row_height];
            page.row_height = 0;
        }
        self.filling.take_if(|page| page.free_spot[1] + height > PAGE_PX);
        let page = self.filling.get_or_insert_with(|| {
            let blank = ColorImage::filled([PAGE_PX; 2], Color32::TRANSPARENT);
            let texture = ctx.load_texture("atlas", blank, TextureOptions::NEAREST);
            self.pages.push(texture.clone());
            OpenPage { texture, free_spot: [0, 0], row_height: 0 }
        });
        page.texture.set_partial(page.free_spot, image, TextureOptions::NEAREST);
        let corner = Vec2::from(page.free_spot.map(|side| side as f32));
        page.free_spot[0] += width;
        page.row_height = page.row_height.max(height);
        Placed { texture: page.texture.id(), corner, page_px: Vec2::splat(PAGE_PX as f32) }
    }
}

impl Atlas {
    pub fn begin_frame(&self) {
        if self.0.borrow().pages.len() > MOST_PAGES {
            self.0.take();
        }
    }

    pub fn place(&self, ctx: &egui::Context, picture: &Picture) -> Placed {
        self.0.borrow_mut().place(ctx, picture)
    }

    /// Paints a sprite's first frame to fit a square.
    pub fn paint(&self, painter: &egui::Painter, sprite: &Sprite, middle: Pos2, side: f32) {
        self.paint_row(painter, sprite, 0, middle, side);
    }

    pub fn paint_row(&self, painter: &egui::Painter, sprite: &Sprite, row: u32, middle: Pos2, side: f32) {
        let placed = self.place(painter.ctx(), &sprite.picture);
        let region = sprite.region(row, 0).map(|side| side as f32);
        let size = vec2(region[2], region[3]) * side / region[2].max(region[3]);
        painter.image(
            placed.texture,
            Rect::from_min_size((middle - size / 2.0).round(), size),
            placed.uv(region),
            Color32::WHITE,
        );
    }

    pub fn icon(&self, ui: &mut Ui, sprite: &Sprite, side: f32) -> egui::Response {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), egui::Sense::hover());
        self.paint(ui.painter(), sprite, rect.center(), side);
        response
    }
}
