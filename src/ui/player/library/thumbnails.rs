//! The pictures of the levels that are in view, drawn in the background.

use super::card::Thumbnail;
use crate::engine::content::files::Files;
use crate::engine::problem::Problem;
use crate::engine::run::Loader;
use crate::play::library::{self, Card};
use crate::play::mods;
use crate::ui::common::atlas::colour_image;
use crate::ui::player::context::Context;
use indexmap::IndexMap;
use parking_lot::Mutex;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Those that were out of view longest are dropped beyond this many.
const KEPT: usize = 200;

/// What the window and the thread that draws tell each other.
#[derive(Default)]
struct Orders {
    /// The last is drawn first.
    wanted: Vec<PathBuf>,
    mods: Vec<PathBuf>,
    begun: HashSet<PathBuf>,
    drawn: Vec<(PathBuf, Result<Card, Problem>)>,
    is_drawing: bool,
}

#[derive(Default)]
pub struct Thumbnails {
    /// The one that was last in view comes last.
    kept: IndexMap<PathBuf, Thumbnail>,
    orders: Arc<Mutex<Orders>>,
    /// The folders in which a level for two has been seen.
    for_two: HashSet<PathBuf>,
    mods: Vec<PathBuf>,
}

impl Thumbnails {
    pub fn get(&self, level: &Path) -> Option<&Thumbnail> {
        self.kept.get(level)
    }

    pub fn has_seen_one_for_two(&self, folder: &Path) -> bool {
        self.for_two.contains(folder)
    }

    /// Has each drawn again when it is next in view. Until then the old one shows.
    pub fn doubt(&mut self) {
        std::mem::take(&mut self.orders).lock().wanted.clear();
        self.for_two.clear();
    }

    /// Has them drawn with these mods from now on.
    pub fn draw_under(&mut self, mods: &[PathBuf]) {
        if self.mods != mods {
            self.mods = mods.into();
            self.doubt();
        }
    }

    /// Takes in those that are ready, and asks for those in view that are not.
    pub fn follow(&mut self, ctx: &egui::Context, cx: Context<'_>, folder: &Path, in_view: Vec<PathBuf>) {
        let mut orders = self.orders.lock();
        orders.mods.clone_from(&self.mods);
        for (path, card) in std::mem::take(&mut orders.drawn) {
            if path.starts_with(folder) && card.as_ref().is_ok_and(|card| card.party_sizes.contains(&2)) {
                self.for_two.insert(folder.into());
            }
            let textured = |card: Card| {
                let texture = ctx.load_texture("thumbnail", colour_image(&card.picture), egui::TextureOptions::LINEAR);
                (card, texture)
            };
            self.kept.insert(path, card.map(textured));
            ctx.request_repaint();
        }
        for path in &in_view {
            if let Some(place) = self.kept.get_index_of(path) {
                self.kept.move_index(place, self.kept.len() - 1);
            }
        }
        for (path, _) in self.kept.drain(..self.kept.len().saturating_sub(KEPT.max(in_view.len()))) {
            orders.begun.remove(&path);
        }
        orders.wanted = in_view.into_iter().rev().filter(|path| !orders.begun.contains(path)).collect();
        if !orders.wanted.is_empty() && !std::mem::replace(&mut orders.is_drawing, true) {
            drop(orders);
            let (orders, files, ctx) = (self.orders.clone(), cx.play.files().clone(), ctx.clone());
            let mut loader = Loader::default();
            cx.devices.in_background("thumbnails", Box::new(move || draw_next(&orders, &files, &mut loader, &ctx)));
        }
    }
}

/// False when none is wanted any more.
fn draw_next(orders: &Mutex<Orders>, files: &Files, loader: &mut Loader, ctx: &egui::Context) -> bool {
    let mut taken = orders.lock();
    let next = taken.wanted.pop();
    taken.is_drawing = next.is_some();
    let Some(path) = next else { return false };
    taken.begun.insert(path.clone());
    let wanted = taken.mods.clone();
    drop(taken);
    loader.mods = mods::fitting(loader, files, &path, &wanted);
    let card = library::card(loader, files, &path);
    orders.lock().drawn.push((path, card));
    ctx.request_repaint();
    true
}
