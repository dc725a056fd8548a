//! The plane that everything is drawn on, and the part of it that the camera shows.

use super::World;
use crate::engine::content::grid::CellPos;
use crate::engine::content::theme::{Scene, Theme};

/// A point in cells, where whole numbers are the middles of cells, or in a scene's units.
pub type Point = [f64; 2];
/// A point on the plane: y points down, and cell 0,0 reaches from 0 to 1.
pub type Spot = [f32; 2];
/// Left, top, right and bottom on the plane.
pub type Area = [f32; 4];

pub fn to_plane(theme: &Theme, [x, y]: Point) -> Spot {
    if theme.scene.is_some() { [x as f32, -y as f32] } else { [x as f32 + 0.5, y as f32 + 0.5] }
}

pub fn from_plane(theme: &Theme, [x, y]: Spot) -> Point {
    if theme.scene.is_some() { [x.into(), (-y).into()] } else { [f64::from(x) - 0.5, f64::from(y) - 0.5] }
}

/// All of the world.
pub fn bounds(theme: &Theme, world: &World) -> Area {
    let cells = [0.0, 0.0, world.size.width as f32, world.size.height as f32];
    theme.scene.map_or(cells, |Scene([left, bottom, right, top])| [left, -top, right, -bottom].map(|side| side as f32))
}

/// Pixels of art in one unit of the plane.
pub fn art_px(theme: &Theme) -> f32 {
    if theme.scene.is_some() { 1.0 } else { theme.tile_px as f32 }
}

pub fn size_of([left, top, right, bottom]: Area) -> Spot {
    [right - left, bottom - top]
}

pub fn middle_of([left, top, right, bottom]: Area) -> Spot {
    [left.midpoint(right), top.midpoint(bottom)]
}

/// What a script's `camera` has asked for, on the plane.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aim {
    pub middle: [Option<f32>; 2],
    /// In the order of an `Area`.
    pub sides: [Option<f32>; 4],
}

impl Aim {
    /// The part of the world that the camera keeps within.
    pub fn bounds(&self, theme: &Theme, world: &World) -> Area {
        let whole = bounds(theme, world);
        let side =
            |place: usize| self.sides[place].unwrap_or(whole[place]).clamp(whole[place % 2], whole[place % 2 + 2]);
        let asked = [0, 1, 2, 3].map(side);
        if size_of(asked).iter().all(|length| *length > 0.0) { asked } else { whole }
    }

    /// Where to look, if the camera would otherwise look at `usual`.
    pub fn goal(&self, usual: Spot) -> Spot {
        [0, 1].map(|axis| self.middle[axis].unwrap_or(usual[axis]))
    }
}

/// The nearest middle for a view of that size which shows nothing beyond the bounds, or else theirs.
pub fn kept_within(bounds: Area, size: Spot, middle: Spot) -> Spot {
    [0, 1].map(|axis| match (bounds[axis] + size[axis] / 2.0, bounds[axis + 2] - size[axis] / 2.0) {
        (low, high) if low < high => middle[axis].clamp(low, high),
        _ => middle_of(bounds)[axis],
    })
}

/// The smallest area that holds some spots.
pub fn around(spots: impl Iterator<Item = Spot>) -> Option<Area> {
    spots.map(|[x, y]| [x, y, x, y]).reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

/// A camera of the theme's `view` that is always where it is going, for runs without a window.
#[derive(Clone, Copy, Debug, Default)]
pub struct SteadyCamera {
    /// Where it stays while there is nothing to follow.
    pub looks_at: Option<Spot>,
}

impl SteadyCamera {
    /// `cells` are those that the theme follows.
    pub fn view(&mut self, theme: &Theme, world: &World, cells: &[(u8, CellPos)], aim: &Aim) -> Area {
        let actors = world.followed_actors(theme).map(|actor| [actor.x, actor.y]);
        let points = cells.iter().map(|(_, pos)| [pos.x.into(), pos.y.into()]).chain(actors);
        self.looks_at = around(points.map(|point| to_plane(theme, point))).map(middle_of).or(self.looks_at);
        let bounds = aim.bounds(theme, world);
        let size = [0, 1].map(|axis| (theme.view[axis] as f32).min(size_of(bounds)[axis]));
        let middle = kept_within(bounds, size, aim.goal(self.looks_at.unwrap_or(middle_of(bounds))));
        let art = art_px(theme);
        let [left, top] = [0, 1].map(|axis| ((middle[axis] - size[axis] / 2.0) * art).round() / art);
        [left, top, left + size[0], top + size[1]]
    }
}
