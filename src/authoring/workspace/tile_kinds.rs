//! Kinds from the tiles of a sheet, and edges from a kind's tile.

use super::Workspace;
use super::new_kinds::{LABEL, Start, check_new_name, free_glyph, key_of};
use crate::authoring::edit::{edges, frames, picture_file};
use crate::authoring::slots;
use crate::engine::content::files::{self, Bytes};
use crate::engine::content::picture::{self, Picture};
use crate::engine::content::text;
use crate::engine::content::value::Value;
use image::{RgbaImage, imageops};

/// How a sheet is cut.
#[derive(Clone, Copy, PartialEq)]
pub struct TileGrid {
    pub size: [u32; 2],
    pub margin: u32,
    pub spacing: u32,
}

#[derive(Clone)]
pub struct Tile {
    pub name: String,
    /// The column and the row of its first frame.
    pub place: [u32; 2],
    pub frames: u32,
    pub is_solid: bool,
}

#[derive(Clone)]
pub struct TileKinds {
    /// What the sheet's file is to be called.
    pub file: String,
    pub bytes: Bytes,
    pub grid: TileGrid,
    pub tiles: Vec<Tile>,
    /// If not the first.
    pub layer: Option<String>,
    /// Which of the theme's starting points they begin as, if it has any.
    pub starter: usize,
}

impl TileGrid {
    /// The columns and rows of whole tiles.
    pub fn count(self, sheet: &RgbaImage) -> [u32; 2] {
        let sides = [sheet.width(), sheet.height()];
        [0, 1].map(|axis| (sides[axis].saturating_sub(self.margin) + self.spacing) / (self.size[axis] + self.spacing))
    }

    /// A tile's left and top.
    pub fn corner(self, place: [u32; 2]) -> [u32; 2] {
        [0, 1].map(|axis| self.margin + place[axis] * (self.size[axis] + self.spacing))
    }

    fn strip(self, sheet: &RgbaImage, tile: &Tile) -> RgbaImage {
        let [width, height] = self.size;
        let mut strip = RgbaImage::new(width * tile.frames, height);
        for frame in 0..tile.frames {
            let [left, top] = self.corner([tile.place[0] + frame, tile.place[1]]);
            imageops::replace(
                &mut strip,
                &*imageops::crop_imm(sheet, left, top, width, height),
                (frame * width).into(),
                0,
            );
        }
        strip
    }
}

impl Workspace {
    pub(super) fn add_tile_kinds(&mut self, kinds: &TileKinds) -> Result<(), String> {
        let TileKinds { file, bytes, grid, tiles, layer, starter } = kinds;
        let theme = self.theme()?;
        tiles.iter().try_for_each(|tile| check_new_name(&theme, &tile.name))?;
        if let Some(starter) = theme.starters.get(*starter) {
            let sheet = Picture::load(bytes, None)?;
            return tiles.iter().try_for_each(|tile| {
                self.add_kind(&tile.name, &Start::Offered(starter.clone()), None)?;
                self.give_picture(tile, &grid.strip(&sheet.pixels, tile))
            });
        }
        let own_theme = self.own_theme(LABEL)?;
        let project = self.files().project_of(&own_theme);
        let is_there = self.files().read(&project.join("assets").join(file)).is_ok_and(|own| own == *bytes);
        let name = if is_there {
            file.clone()
        } else {
            self.add_under_free_name(LABEL, &project, "assets", file, bytes.clone())
        };
        let unless = |number: u32, usual: u32| Value::from((number != usual).then_some(i64::from(number)));
        for tile in tiles {
            let sprite = Value::record([
                ("file", name.as_str().into()),
                ("tile", Value::list(tile.place.map(i64::from))),
                ("frames", unless(tile.frames, 1)),
                ("size", (grid.size != [theme.tile_px; 2]).then(|| Value::list(grid.size.map(i64::from))).into()),
                ("margin", unless(grid.margin, 0)),
                ("spacing", unless(grid.spacing, 0)),
            ]);
            let glyph = free_glyph(&*self.theme()?, &tile.name).filter(|_| theme.scene.is_none());
            let keys = [
                ("group", text::title(&files::stem(file.as_ref())).into()),
                ("glyph", glyph.map(String::from).into()),
                ("layer", layer.as_deref().into()),
                ("actor", theme.scene.map(|_| true).into()),
                ("tags", tile.is_solid.then(|| Value::list(["solid"])).into()),
                ("sprite", sprite),
            ];
            self.set_keys(&tile.name, &keys)?;
        }
        Ok(())
    }

    /// In place of the copy that a kind has of its model's.
    fn give_picture(&mut self, tile: &Tile, strip: &RgbaImage) -> Result<(), String> {
        let slot = key_of(&tile.name, &["sprite"]);
        if let Some(copy) = slots::file_of(self.files(), &*self.theme()?, &slot) {
            self.documents.edit_bytes(LABEL, &copy, None);
        }
        let keys = [("frames", i64::from(tile.frames).into())];
        self.add_file(LABEL, &slot, &format!("{}.png", tile.name), picture::encode(strip).into(), &keys)?;
        let theme = self.theme()?;
        let has_edges = theme[theme.find_kind(&tile.name)?].edges.as_ref().is_some_and(|edges| edges.sprite.is_some());
        if has_edges { self.make_edges(LABEL, &tile.name) } else { Ok(()) }
    }

    /// Edges that are the kind's alone are drawn over. New ones rank just above the ground that they fall on.
    pub(super) fn make_edges(&mut self, label: &str, name: &str) -> Result<(), String> {
        let theme = self.theme()?;
        let kind = &theme[theme.find_kind(name)?];
        let strip = edges::from_tile(&frames::pixels_of(&kind.sprite, 0, 0));
        let slot = key_of(name, &["edges"]);
        let old = kind.edges.as_ref().and_then(|edges| edges.sprite.as_ref());
        let own = old.filter(|old| !old.is_from_sheet && slots::sharers(self.files(), &theme, &slot).is_empty());
        if let Some((old, path)) = own.and_then(|old| Some((old, old.path.as_ref()?)))
            && let Ok(file) = self.files().read(path)
            && let Ok(bytes) = picture_file::rewrite(&file, &strip, old.transparent)
        {
            return self.edit_file(label, path, bytes.into());
        }
        let ground = theme.layers.get(kind.layer).and_then(|layer| theme[layer.default].edges.as_ref());
        let rank = kind.edges.as_ref().map_or(ground.map_or(0, |ground| ground.rank) + 1, |edges| edges.rank);
        let keys = [("frames", 8.into()), ("rank", rank.min(1000).into())];
        self.add_file(label, &slot, &format!("{name}_edges.png"), picture::encode(&strip).into(), &keys)
    }
}
