//! A cave while it is being drawn.

use super::elements::Element;

pub type Point = (i64, i64);

/// The cells that are left to be drawn have run out.
pub struct TooMuch;

/// The predictable generator, as its two bytes.
#[derive(Clone, Copy)]
pub struct Generator(pub u16);

impl Generator {
    pub fn seeded(seed: i64) -> Self {
        Self(seed.rem_euclid(1 << 16) as u16)
    }

    fn draw(&mut self) -> i64 {
        let [high, low] = self.0.to_be_bytes().map(u16::from);
        let carried = |sum: u16| sum % 256 + sum / 256;
        let new_low = carried(low + 128 * (low % 2)) + 19;
        let new_high = (carried(high + new_low / 256 + 128 * (high % 2)) + low / 2) % 256;
        self.0 = new_high * 256 + new_low % 256;
        new_high.into()
    }

    /// The last pair's element whose limit is above the number that is drawn.
    pub fn pick<T: Copy>(&mut self, pairs: &[(T, i64)], otherwise: T) -> T {
        let number = self.draw();
        pairs.iter().rfind(|(_, limit)| *limit > number).map_or(otherwise, |(element, _)| *element)
    }
}

/// What lies beyond the edges.
#[derive(Clone, Copy)]
pub struct Edges {
    /// Each row runs on into the next.
    pub is_ring: bool,
    /// What is drawn off the board comes back onto it.
    pub objects_wrap: bool,
}

pub struct Board {
    pub width: i64,
    pub height: i64,
    pub cells: Vec<Element>,
    edges: Edges,
    /// How many more cells may be drawn or looked at.
    pub steps_left: i64,
}

impl Board {
    pub fn filled((width, height): Point, element: Element, edges: Edges, steps_left: i64) -> Self {
        Self { width, height, cells: vec![element; (width * height) as usize], edges, steps_left }
    }

    pub fn spend(&mut self, steps: i64) -> Result<(), TooMuch> {
        self.steps_left = self.steps_left.saturating_sub(steps);
        if self.steps_left < 0 { Err(TooMuch) } else { Ok(()) }
    }

    pub fn index(&self, (x, y): Point) -> Option<usize> {
        ((0..self.width).contains(&x) && (0..self.height).contains(&y)).then(|| (y * self.width + x) as usize)
    }

    pub fn point(&self, index: usize) -> Point {
        (index as i64 % self.width, index as i64 / self.width)
    }

    /// The place through the sides, which may still lie above or below the cave.
    fn through_sides(&self, (x, y): Point) -> Point {
        (x.rem_euclid(self.width), if self.edges.is_ring { y + x.div_euclid(self.width) } else { y })
    }

    pub fn get(&self, point: Point) -> Element {
        let (x, y) = self.through_sides(point);
        self.cells[(y.rem_euclid(self.height) * self.width + x) as usize]
    }

    /// `None` draws nothing.
    pub fn draw(&mut self, point: Point, element: Option<Element>) {
        let (x, y) = if self.edges.objects_wrap { self.through_sides(point) } else { point };
        let y = if self.edges.objects_wrap && !self.edges.is_ring { y.rem_euclid(self.height) } else { y };
        if let Some((index, element)) = self.index((x, y)).zip(element) {
            self.cells[index] = element;
        }
    }
}
