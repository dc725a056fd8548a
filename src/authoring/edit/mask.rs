//! A selection of pixels, of any shape.

use super::paint::Area;
use crate::engine::content::grid::CellPos;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Mask {
    /// The least rectangle around it.
    pub area: Area,
    /// For each pixel of that, whether it is selected; `None` when all are.
    inside: Option<Arc<[bool]>>,
}

impl Mask {
    pub fn of_area(area: Area) -> Self {
        Self { area, inside: None }
    }

    /// `None` for no pixels.
    pub fn of_pixels(pixels: &[CellPos]) -> Option<Self> {
        let area = Area::around(pixels.iter().copied())?;
        let mut inside = vec![false; area.size().area()];
        for index in pixels.iter().filter_map(|pos| area.size().index(pos.offset(-area.min.x, -area.min.y))) {
            inside[index] = true;
        }
        Some(Self { area, inside: inside.contains(&false).then(|| inside.into()) })
    }

    pub fn is_whole(&self) -> bool {
        self.inside.is_none()
    }

    pub fn contains(&self, pos: CellPos) -> bool {
        let index = self.area.size().index(pos.offset(-self.area.min.x, -self.area.min.y));
        index.is_some_and(|index| self.inside.as_ref().is_none_or(|inside| inside[index]))
    }

    pub fn pixels(&self) -> impl Iterator<Item = CellPos> {
        self.area.cells().filter(|&pos| self.contains(pos))
    }

    /// The sides between what is selected and what is not, within an area, each by the corners at its ends.
    pub fn outline(&self, within: Area) -> impl Iterator<Item = [CellPos; 2]> {
        within.cells().flat_map(move |pos| {
            let side = move |(dx, dy): (i32, i32)| {
                (self.contains(pos) != self.contains(pos.offset(-dx, -dy))).then(|| [pos, pos.offset(dy, dx)])
            };
            [(1, 0), (0, 1)].into_iter().filter_map(side)
        })
    }
}
