//! `boulder.lua`, line for line, as a straightforward full scan in Rust.

const GLYPHS: &[u8; 8] = b" .#O*$b%";
const EMPTY: u8 = 0;
const BORDER: u8 = 2;
const STONE: u8 = 3;
const GREEN: u8 = 4;
const BLUE: u8 = 5;
const GHOST: u8 = 6;
const FIRE: u8 = 7;
const RESTING: u8 = 0;
const FALLING: u8 = 1;
const LAST_STAGE: u8 = 2;
const PRIMED: u8 = 3;

pub struct Cave {
    width: usize,
    kind: Vec<u8>,
    state: Vec<u8>,
    leaves: Vec<u8>,
    acted: Vec<u32>,
    now: u32,
}

impl Cave {
    pub fn new(map: &str) -> Self {
        let kind: Vec<u8> = map
            .bytes()
            .filter_map(|glyph| GLYPHS.iter().position(|&own| own == glyph))
            .map(|kind| kind as u8)
            .collect();
        let width = map.lines().next().map_or(0, str::len);
        let cells = kind.len();
        Self { width, kind, state: vec![0; cells], leaves: vec![EMPTY; cells], acted: vec![0; cells], now: 0 }
    }

    pub fn map(&self) -> String {
        let row = |row: &[u8]| row.iter().map(|&kind| char::from(GLYPHS[usize::from(kind)])).collect::<String>();
        self.kind.chunks(self.width).map(row).collect::<Vec<_>>().join("\n")
    }

    fn shift(&mut self, from: usize, to: usize, state: u8) {
        self.kind[to] = self.kind[from];
        self.state[to] = state;
        self.acted[to] = self.now;
        self.kind[from] = EMPTY;
    }

    fn ignite(&mut self, at: usize, stage: u8, leaves: u8) {
        self.kind[at] = FIRE;
        self.state[at] = stage;
        self.leaves[at] = leaves;
        self.acted[at] = self.now;
    }

    fn detonate(&mut self, at: usize) {
        let up = at - self.width;
        let down = at + self.width;
        self.state[at] = 0;
        for near in [up - 1, up, up + 1, at - 1, at + 1, down - 1, down, down + 1] {
            match self.kind[near] {
                GHOST => self.ignite(near, PRIMED, BLUE),
                FIRE if self.state[near] == PRIMED => {}
                FIRE if self.leaves[near] == BLUE => self.ignite(near, 0, BLUE),
                BORDER => {}
                _ => self.ignite(near, 0, GREEN),
            }
        }
    }

    fn settle(&mut self, at: usize) {
        let down = at + self.width;
        let below = self.kind[down];
        if below == EMPTY {
            return self.shift(at, down, FALLING);
        }
        if std::mem::replace(&mut self.state[at], RESTING) == FALLING {
            if below == GHOST {
                self.ignite(down, PRIMED, BLUE);
                return self.detonate(down);
            } else if below == BLUE {
                self.kind[down] = EMPTY;
                return;
            }
        }
        if (STONE..=BLUE).contains(&below) {
            if self.kind[at - 1] == EMPTY && self.kind[down - 1] == EMPTY {
                self.shift(at, at - 1, RESTING);
            } else if self.kind[at + 1] == EMPTY && self.kind[down + 1] == EMPTY {
                self.shift(at, at + 1, RESTING);
            }
        }
    }

    fn roam(&mut self, at: usize) {
        let around = [at - self.width, at + 1, at + self.width, at - 1];
        let dir = self.state[at];
        match [(dir + 1) % 4, dir].into_iter().find(|&way| self.kind[around[usize::from(way)]] == EMPTY) {
            Some(way) => self.shift(at, around[usize::from(way)], way),
            None => self.state[at] = (dir + 3) % 4,
        }
    }

    pub fn tick(&mut self) {
        self.now += 1;
        for at in self.width..self.kind.len() - self.width {
            match self.kind[at] {
                kind if kind < STONE || self.acted[at] == self.now => {}
                ..=BLUE => self.settle(at),
                GHOST => self.roam(at),
                _ if self.state[at] == PRIMED => self.detonate(at),
                _ if self.state[at] < LAST_STAGE => self.state[at] += 1,
                _ => (self.kind[at], self.state[at]) = (self.leaves[at], RESTING),
            }
        }
    }
}
