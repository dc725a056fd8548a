//! The values of a cave's keys, as the lines of its file leave them.

use super::colours;
use super::elements::Element;
use super::key_table::{self as table, Key, Sort};
use super::sections::Line;
use super::{DIFFICULTIES, Warnings};
use crate::engine::content::value::Value;
use crate::engine::problem::{At, suggest, unknown};
use std::collections::BTreeMap;

/// In a cave these come first, in this order, wherever they stand. Of the game's keys only the first does.
const FIRST: [&str; 6] = ["Engine", "Size", "SlimePermeability", "SlimePermeabilityC64", "CaveDelay", "FrameTime"];
pub const MILLION: f64 = 1e6;

/// The value of one part of a key.
#[derive(Clone, Default)]
pub struct Part {
    /// For each difficulty. A flag is 0 or 1.
    numbers: [i64; DIFFICULTIES as usize],
    /// `None` where the word names none that is known.
    pub element: Option<Element>,
    /// As the file has them.
    pub key: String,
    pub word: String,
    pub at: At,
}

#[derive(Clone)]
pub struct Keys {
    parts: BTreeMap<&'static str, Part>,
    pub is_slime_predictable: bool,
    /// By their settings.
    pub colours: Vec<(&'static str, String)>,
}

pub fn flag(word: &str) -> Option<bool> {
    match word.to_ascii_lowercase().as_str() {
        "true" | "on" | "yes" | "1" => Some(true),
        "false" | "off" | "no" | "0" => Some(false),
        _ => None,
    }
}

fn find(lists: [&'static [Key]; 2], name: &str) -> Option<&'static Key> {
    lists.into_iter().flatten().find(|key| key.name.eq_ignore_ascii_case(name))
}

impl Default for Keys {
    fn default() -> Self {
        let mut keys = Self { parts: BTreeMap::new(), is_slime_predictable: true, colours: Vec::new() };
        for key in table::KEYS.iter().chain(table::EFFECTS) {
            keys.parts.extend(key.parts.iter().map(|(name, _)| (*name, Part::default())));
            keys.preset(key.name);
        }
        keys
    }
}

impl Keys {
    pub fn part(&self, name: &str) -> &Part {
        &self.parts[name]
    }

    pub fn number(&self, name: &str, difficulty: u8) -> i64 {
        self.part(name).numbers[usize::from(difficulty - 1)]
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.number(name, 1) != 0
    }

    pub fn is(&self, name: &str, word: &str) -> bool {
        self.part(name).word.eq_ignore_ascii_case(word)
    }

    /// A part as the theme's settings hold it.
    pub fn value(&self, name: &str, sort: Sort, difficulty: u8) -> Value {
        match sort {
            Sort::Flag => self.is_on(name).into(),
            Sort::Number | Sort::Chance | Sort::Share => self.number(name, difficulty).into(),
            Sort::Word => self.part(name).word.to_ascii_lowercase().into(),
            Sort::Thing | Sort::Result => Element::to_value(self.part(name).element),
        }
    }

    pub fn of_game(lines: &[Line], warnings: &Warnings<'_>) -> Self {
        let mut keys = Self::default();
        for line in in_order(lines, &FIRST[..1]) {
            keys.apply(line, warnings);
        }
        keys
    }

    /// These keys with a cave's over them.
    pub fn in_cave(&self, lines: &[Line], warnings: &Warnings<'_>) -> Self {
        let mut keys = self.clone();
        for line in in_order(lines, &FIRST) {
            keys.apply(line, warnings);
            if line.is("SlimePermeability") || line.is("SlimePermeabilityC64") {
                keys.is_slime_predictable = line.is("SlimePermeabilityC64");
            } else if line.is("CaveDelay") && keys.is("scheduling", "ms") {
                keys.preset("CaveScheduling=plck");
            } else if line.is("FrameTime") {
                keys.preset("CaveScheduling=ms");
            }
        }
        keys
    }

    fn apply(&mut self, line: &Line, warnings: &Warnings<'_>) {
        if let Err((word, why)) = self.try_line(line, warnings) {
            warnings.add(&line.place_of(word), format!("this is ignored, as {why}"));
        }
    }

    /// An error has the word that it is about.
    fn try_line<'a>(&mut self, line: &'a Line, warnings: &Warnings<'_>) -> Result<(), (&'a str, String)> {
        let mut words = line.words();
        let name = line.key().to_ascii_lowercase();
        if let Some(key) = find([table::KEYS, table::OLD_KEYS], &name) {
            return self.set(key, words, line);
        }
        let first = words.next().unwrap_or_default();
        let is_on = || flag(first).ok_or((first, format!("`{first}` is neither `true` nor `false`")));
        match name.as_str() {
            "effect" => match find([table::EFFECTS, table::OLD_EFFECTS], first) {
                Some(effect) => return self.set(effect, words, line),
                None => { /* The other effects belong to elements that are refused. */ }
            },
            "engine" => {
                let engine = table::ENGINES.iter().find(|(name, _)| name.eq_ignore_ascii_case(first));
                let missing =
                    || (first, format!("there is {}", unknown("engine", first, table::ENGINES.map(|(name, _)| name))));
                engine
                    .ok_or_else(missing)?
                    .1
                    .iter()
                    .flat_map(|keys| keys.split_whitespace())
                    .for_each(|key| self.preset(key));
            }
            "colors" => self.colours = colours::read(&line.words().collect::<Vec<_>>()).map_err(|why| (first, why))?,
            "snapexplosions" => self.preset(if is_on()? { "SnapEffect=EXPLOSION1" } else { "SnapEffect" }),
            "bd1scheduling" if is_on()? && self.is("scheduling", "plck") => self.preset("CaveScheduling=bd1"),
            "bd1scheduling" => {}
            _ if name.ends_with(".sound") || warnings.is_full() => {}
            _ if table::OF_NO_EFFECT.iter().any(|start| name.starts_with(&start.to_ascii_lowercase())) => {}
            _ => {
                let key = &line.key()[..line.key().floor_char_boundary(40)];
                let hint = suggest(key, table::KEYS.iter().map(|key| key.name));
                return Err((key, format!("`{}` is no key of a cave{hint}", key.escape_debug())));
            }
        }
        Ok(())
    }

    /// Sets a key from one of our own words: `Key=1,2`, or `Key` for its default.
    fn preset(&mut self, word: &str) {
        let (name, value) = word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value)));
        let Some(key) = find([table::KEYS, table::EFFECTS], name) else { return };
        match key.parts {
            [(cells, Sort::Share)] => self.part_mut(cells).numbers.fill(table::USUAL_AMOEBA_CELLS),
            _ => drop(self.set(key, value.unwrap_or(key.default).split([' ', ',']), &Line::default())),
        }
    }

    fn part_mut(&mut self, name: &'static str) -> &mut Part {
        self.parts.entry(name).or_default()
    }

    fn set<'a>(
        &mut self,
        key: &Key,
        words: impl Iterator<Item = &'a str>,
        line: &Line,
    ) -> Result<(), (&'a str, String)> {
        let count = if key.is_by_difficulty { DIFFICULTIES.into() } else { key.parts.len() };
        for (index, word) in words.take(count).enumerate() {
            let ((name, sort), from) = if key.is_by_difficulty { (key.parts[0], index) } else { (key.parts[index], 0) };
            let number = self.read(name, sort, word).map_err(|wanted| (word, format!("`{word}` is not {wanted}")))?;
            let element = if sort == Sort::Result { Element::named_as_result(word) } else { Element::named(word) };
            let mut numbers = self.part(name).numbers;
            numbers[from..].fill(number);
            *self.part_mut(name) =
                Part { numbers, element, key: line.key().into(), word: word.into(), at: line.place_of(word) };
        }
        Ok(())
    }

    /// A word's number, or else what it should have been.
    fn read(&self, name: &str, sort: Sort, word: &str) -> Result<i64, &'static str> {
        let share_of = |whole: f64| {
            let fraction = word.parse::<f64>().ok().filter(|fraction| (0.0..=1.0).contains(fraction));
            fraction.map(|fraction| (fraction * whole + 0.5) as i64).ok_or("a fraction from 0 to 1")
        };
        match sort {
            Sort::Flag => flag(word).map(i64::from).ok_or("`true` or `false`"),
            Sort::Number => word.parse::<i32>().map(i64::from).map_err(|_| "a whole number"),
            Sort::Chance => share_of(MILLION),
            Sort::Share => share_of((self.number("WIDTH", 1) * self.number("HEIGHT", 1)) as f64),
            Sort::Word if name == "scheduling" && !table::SCHEDULINGS.contains(&&*word.to_ascii_lowercase()) => {
                Err("one of ms, bd1, bd2, plck, crdr7, bd1atari and bd2ckatari")
            }
            Sort::Word | Sort::Thing | Sort::Result => Ok(0),
        }
    }
}

fn in_order<'a>(lines: &'a [Line], first: &[&str]) -> Vec<&'a Line> {
    let mut lines: Vec<&Line> = lines.iter().collect();
    lines.sort_by_cached_key(|line| first.iter().position(|key| line.is(key)).unwrap_or(first.len()));
    lines
}
