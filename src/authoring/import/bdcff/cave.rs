//! One cave: whether it can be played here, its board at each difficulty, and its settings.

use super::board::{Board, Edges, Generator, Point};
use super::elements::Element;
use super::key_table::{self as table, Sort};
use super::keys::Keys;
use super::objects::Object;
use super::sections::{CaveLines, Difficulties, Line};
use super::{DIFFICULTIES, Refusal};
use crate::engine::content::value::Value;
use crate::engine::limits;
use crate::engine::problem::At;
use std::collections::HashMap;

/// Where the generator stands after a map.
const MAP_SEED: i64 = 30;
/// What the first version of the format makes of an intermission that is drawn: its size, and the last cell that shows.
const OLD_INTERMISSION: [i64; 6] = [40, 22, 0, 0, 19, 11];

/// The characters of the maps of one file, each with its element or else the name that is unknown.
pub struct MapCodes(HashMap<char, Result<Element, String>>);

impl MapCodes {
    pub fn with(lines: &[Line]) -> Self {
        let usual = Element::all().filter_map(|element| Some((element.map_character()?, Ok(element))));
        let own = lines.iter().filter_map(|line| {
            let name = line.words().next().unwrap_or_default();
            Some((line.key().parse().ok()?, Element::named(name).ok_or_else(|| name.to_owned())))
        });
        Self(usual.chain([('g', Err("GHOST".into()))]).chain(own).collect())
    }
}

/// What a cave is before its objects are drawn.
enum Ground {
    Map(Vec<Vec<Element>>),
    Random { fill: Element, pairs: Vec<(Element, i64)> },
}

pub struct Cave<'a> {
    keys: &'a Keys,
    size: Point,
    /// Left, top, right and bottom.
    shown: [i64; 4],
    is_old_intermission: bool,
    border: Element,
    ground: Ground,
    objects: Vec<(Difficulties, Object, &'a At)>,
}

/// A cave at one difficulty.
pub struct Drawn {
    pub board: Board,
    pub settings: Vec<(&'static str, Value)>,
}

/// Gathers what a cave is refused for.
#[derive(Default)]
struct Refusals(Vec<Refusal>);

impl Refusals {
    const MOST: usize = 8;

    fn add(&mut self, refusal: Refusal) {
        if self.0.len() < Self::MOST && self.0.iter().all(|other| other.what != refusal.what) {
            self.0.push(refusal);
        }
    }

    fn element(&mut self, keys: &Keys, name: &str) -> Element {
        let part = keys.part(name);
        if part.element.is_none() {
            self.add(Refusal::of_word(&part.at, &part.word));
        }
        part.element.unwrap_or_default()
    }

    fn map(&mut self, rows: &[Line], (width, height): Point, codes: &MapCodes) -> Ground {
        let mut cell = |row: &Line, (offset, code): (usize, char)| {
            let what = match codes.0.get(&code) {
                Some(Ok(element)) => return *element,
                _ if self.0.len() == Self::MOST => return Element::default(),
                Some(Err(name)) => format!("`{name}` (`{}` in the map)", code.escape_debug()),
                None => format!("the map character `{}`", code.escape_debug()),
            };
            self.add(Refusal::new(&row.at.within(&row.text, offset..offset + code.len_utf8()), what));
            Element::default()
        };
        let row = |row: &Line| row.text.char_indices().take(width as usize).map(|code| cell(row, code)).collect();
        Ground::Map(rows.iter().take(height as usize).map(row).collect())
    }

    fn random_fill(&mut self, keys: &Keys) -> Ground {
        if (1..=DIFFICULTIES).any(|difficulty| keys.number("SEED", difficulty) < 0) {
            let seed = keys.part("SEED");
            self.add(Refusal::new(&seed.at, format!("a negative seed in `{}`", seed.key)));
        }
        let fill = self.element(keys, "FILL");
        let pair =
            |[(element, _), (limit, _)]: &[(&str, Sort); 2]| (self.element(keys, element), keys.number(limit, 1));
        Ground::Random { fill, pairs: table::RANDOM_FILL.as_chunks().0.iter().map(pair).collect() }
    }

    fn rules(&mut self, keys: &Keys) {
        let results = settings_in_keys().filter(|(_, sort)| *sort == Sort::Result).map(|(name, _)| name);
        for name in results.chain(slime_pairs(keys).map(|[_, below]| below)) {
            self.element(keys, name);
        }
        let is_hammered = keys.is_on("WALLS_REAPPEAR") && keys.is("scheduling", "crdr7");
        for (name, is_refused) in [("GRAVITATION", !keys.is("GRAVITATION", "down")), ("WALLS_REAPPEAR", is_hammered)] {
            let part = keys.part(name);
            if is_refused {
                self.add(Refusal::of_word(&part.at, &format!("{}={}", part.key, part.word)));
            }
        }
    }
}

/// The parts that are settings as they stand.
fn settings_in_keys() -> impl Iterator<Item = (&'static str, Sort)> {
    let parts = table::KEYS.iter().chain(table::EFFECTS).flat_map(|key| key.parts).copied();
    parts.filter(|(name, _)| name.starts_with(char::is_lowercase))
}

/// The parts of the pairs that can happen here.
fn slime_pairs(keys: &Keys) -> impl Iterator<Item = [&'static str; 2]> {
    let pairs = table::SLIME_PAIRS.as_chunks().0.iter().map(|[(above, _), (below, _)]| [*above, *below]);
    pairs.filter(|[above, _]| keys.part(above).element.is_some())
}

impl<'a> Cave<'a> {
    /// `is_old` says that the file is of the format's first version.
    pub fn read(lines: &'a CaveLines, keys: &'a Keys, codes: &MapCodes, is_old: bool) -> Result<Self, Vec<Refusal>> {
        let is_old_intermission = is_old && keys.is_on("intermission") && lines.map.is_empty();
        let [width, height, shown @ ..] =
            if is_old_intermission { OLD_INTERMISSION } else { table::SIZE.map(|(name, _)| keys.number(name, 1)) };
        let most = limits::CAVE_SIDE_CELLS;
        if ![width, height].iter().all(|side| (1..=most).contains(side)) {
            let what = format!("a `Size` of {width} × {height} cells, not from 1 × 1 to {most} × {most}");
            return Err(vec![Refusal::new(&keys.part("WIDTH").at, what)]);
        }
        let mut refusals = Refusals::default();
        let size = (width, height);
        let ground =
            if lines.map.is_empty() { refusals.random_fill(keys) } else { refusals.map(&lines.map, size, codes) };
        let border = refusals.element(keys, "BORDER");
        let mut objects = Vec::new();
        for (difficulties, line) in &lines.objects {
            match Object::read(line) {
                Ok(object) => objects.push((*difficulties, object, &line.at)),
                Err(refusal) => refusals.add(refusal),
            }
        }
        refusals.rules(keys);
        let cave = Self { keys, size, shown, is_old_intermission, border, ground, objects };
        if refusals.0.is_empty() { Ok(cave) } else { Err(refusals.0) }
    }

    pub fn area(&self) -> i64 {
        self.size.0 * self.size.1
    }

    /// An error is the object at which `steps` ran out.
    pub fn draw(&self, difficulty: u8, steps: i64) -> Result<Drawn, &'a At> {
        let edges = Edges { is_ring: self.keys.is_on("LINESHIFT"), objects_wrap: self.keys.is_on("OBJECTS_WRAP") };
        let mut board = Board::filled(self.size, self.border, edges, steps);
        let generator = self.lay_ground(&mut board, difficulty);
        for (_, object, at) in self.objects.iter().filter(|(drawn_at, ..)| drawn_at.include(difficulty)) {
            object.draw(&mut board, difficulty).map_err(|_| *at)?;
        }
        for index in (0..board.cells.len()).filter(|_| self.is_old_intermission) {
            let (x, y) = board.point(index);
            if x >= self.shown[2] || y >= self.shown[3] {
                board.cells[index] = self.border;
            }
        }
        Ok(Drawn { board, settings: self.settings(difficulty, generator) })
    }

    /// Gives the cave's generator as this leaves it.
    fn lay_ground(&self, board: &mut Board, difficulty: u8) -> Generator {
        let (width, height) = self.size;
        match &self.ground {
            Ground::Map(rows) => {
                for (cells, row) in board.cells.chunks_mut(width as usize).zip(rows) {
                    cells[..row.len()].copy_from_slice(row);
                }
                Generator::seeded(MAP_SEED)
            }
            Ground::Random { fill, pairs } => {
                let mut generator = Generator::seeded(self.keys.number("SEED", difficulty));
                for (x, y) in (1..height - 1).flat_map(|y| (0..width).map(move |x| (x, y))) {
                    let element = generator.pick(pairs, *fill);
                    board.draw((x, y), (x > 0 && x < width - 1).then_some(element));
                }
                generator
            }
        }
    }

    fn settings(&self, difficulty: u8, generator: Generator) -> Vec<(&'static str, Value)> {
        let keys = self.keys;
        let generator = match keys.number("SLIME_SEED", difficulty) {
            -1 => generator,
            seed => Generator::seeded(seed),
        };
        let element = |name: &str| Element::to_value(keys.part(name).element);
        let pair = |[above, below]: [&str; 2]| Value::record([("above", element(above)), ("below", element(below))]);
        let [left, top, right, bottom] = self.shown;
        let margins = |one: i64, other: i64, length: i64| {
            let [first, last] = [one.min(other), one.max(other)].map(|cell| cell.clamp(0, length - 1));
            (first.into(), (length - 1 - last).into())
        };
        let (across, down) = (margins(left, right, self.size.0), margins(top, bottom, self.size.1));
        let others = [
            ("edges", if keys.is_on("LINESHIFT") { "ring" } else { "around" }.into()),
            ("hidden_left", across.0),
            ("hidden_top", down.0),
            ("hidden_right", across.1),
            ("hidden_bottom", down.1),
            ("slime_predictable", keys.is_slime_predictable.into()),
            ("slime_seed", i64::from(generator.0).into()),
            ("slime_passes", Value::list(slime_pairs(keys).map(pair))),
        ];
        let looks = table::LOOKS.map(|(part, name)| (name, keys.part(part).element.map_or("", Element::kind).into()));
        let colours = keys.colours.iter().map(|(name, colour)| (*name, colour.as_str().into()));
        let own = settings_in_keys().map(|(name, sort)| (name, keys.value(name, sort, difficulty)));
        own.chain(others).chain(looks).chain(colours).collect()
    }
}
