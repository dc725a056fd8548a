//! A BDCFF file's lines, sorted into the sections that they stand in.

use crate::authoring::import::Foreign;
use crate::engine::content::text;
use crate::engine::problem::At;

/// A line that says something: a row of a map, or `Key=value`.
#[derive(Clone, Default)]
pub struct Line {
    pub text: String,
    pub at: At,
}

impl Line {
    pub fn key(&self) -> &str {
        self.text.split('=').next().unwrap_or_default().trim_ascii_end()
    }

    pub fn value(&self) -> &str {
        self.text.split_once('=').map_or("", |(_, value)| value.trim_start())
    }

    pub fn is(&self, key: &str) -> bool {
        self.key().eq_ignore_ascii_case(key)
    }

    pub fn words(&self) -> std::str::SplitAsciiWhitespace<'_> {
        self.value().split_ascii_whitespace()
    }

    /// Where one of its words stands, or its key.
    pub fn place_of(&self, word: &str) -> At {
        let start = self.text.rfind(word).unwrap_or(0);
        self.at.within(&self.text, start..start + word.len())
    }
}

/// The last line that has a key.
pub fn last<'a>(lines: &'a [Line], key: &str) -> Option<&'a Line> {
    lines.iter().rfind(|line| line.is(key))
}

/// A bit for each difficulty, the lowest for the first.
#[derive(Clone, Copy)]
pub struct Difficulties(u8);

impl Difficulties {
    const ALL: Self = Self(u8::MAX);

    fn listed(list: &str) -> Self {
        let numbers = list.split(',').filter_map(|number| number.trim().parse::<u8>().ok());
        Self(numbers.filter(|number| (1..=super::DIFFICULTIES).contains(number)).fold(0, |bits, n| bits | 1 << (n - 1)))
    }

    pub fn include(self, difficulty: u8) -> bool {
        self.0 & 1 << (difficulty - 1) != 0
    }
}

#[derive(Default)]
pub struct CaveLines {
    pub at: At,
    pub keys: Vec<Line>,
    pub map: Vec<Line>,
    pub objects: Vec<(Difficulties, Line)>,
    /// Where each begins, and its keys.
    pub replays: Vec<(At, Vec<Line>)>,
}

#[derive(Default)]
pub struct Sections {
    /// The keys of the set, and those that are defaults for its caves.
    pub game: Vec<Line>,
    pub map_codes: Vec<Line>,
    pub caves: Vec<CaveLines>,
    /// Lines that mean nothing where they stand.
    pub strays: Vec<Line>,
}

/// The innermost section that is open.
#[derive(Clone, Copy, Default)]
enum Inner {
    #[default]
    None,
    MapCodes,
    Map,
    Objects(Difficulties),
    Replay,
    Skipped,
}

#[derive(Default)]
struct Reading {
    sections: Sections,
    has_game_begun: bool,
    is_in_cave: bool,
    inner: Inner,
}

impl Sections {
    pub fn of(foreign: &Foreign<'_>) -> Self {
        // One file may hold lines in UTF-8 and lines in Latin-1, so each is decoded by itself.
        let written = foreign.bytes.split(|byte| b"\r\n".contains(byte)).filter(|line| !line.is_empty());
        let places = (0..foreign.line_starts.len()).map(|index| foreign.line(index)).filter(|at| !at.span.is_empty());
        let mut reading = Reading::default();
        for (bytes, at) in written.zip(places) {
            reading.take(&text::decode(bytes).0, at);
        }
        reading.sections
    }
}

impl Reading {
    fn take(&mut self, written: &str, at: At) {
        let is_row = matches!(self.inner, Inner::Map);
        let text = if is_row { written } else { written.trim_ascii() };
        if let Some(tag) = text.strip_prefix('[') {
            self.tag(tag.split(']').next().unwrap_or_default(), at);
        } else if is_row || !(text.is_empty() || text.starts_with(';')) {
            let stray = self.file(Line { text: text.into(), at });
            self.sections.strays.extend(stray);
        }
    }

    /// Gives the line back if it belongs nowhere.
    fn file(&mut self, line: Line) -> Option<Line> {
        let Sections { game, map_codes, caves, .. } = &mut self.sections;
        match (self.inner, caves.last_mut().filter(|_| self.is_in_cave)) {
            (Inner::Skipped, _) => {}
            (Inner::MapCodes, _) => map_codes.push(line),
            (Inner::Map, Some(cave)) => cave.map.push(line),
            (Inner::Objects(difficulties), Some(cave)) => cave.objects.push((difficulties, line)),
            (Inner::Replay, Some(cave)) => cave.replays.last_mut()?.1.push(line),
            (Inner::None, Some(cave)) => cave.keys.push(line),
            (Inner::None, None) if self.has_game_begun || line.is("Version") || line.is("Engine") => game.push(line),
            _ => return Some(line),
        }
        None
    }

    fn tag(&mut self, tag: &str, at: At) {
        let (name, list) = tag.split_once('=').unwrap_or((tag, ""));
        self.inner = match (name.trim().to_ascii_lowercase().as_str(), self.inner) {
            ("game" | "/game" | "/cave", _) => {
                (self.has_game_begun, self.is_in_cave) = (true, false);
                Inner::None
            }
            ("cave", _) => {
                self.sections.caves.push(CaveLines { at, ..CaveLines::default() });
                self.is_in_cave = true;
                Inner::None
            }
            ("replay", _) => match self.sections.caves.last_mut().filter(|_| self.is_in_cave) {
                Some(cave) => {
                    cave.replays.push((at, Vec::new()));
                    Inner::Replay
                }
                None => Inner::Skipped,
            },
            ("mapcodes", _) => Inner::MapCodes,
            ("map", _) => Inner::Map,
            ("objects", _) | ("/level", Inner::Objects(_)) => Inner::Objects(Difficulties::ALL),
            ("level", Inner::Objects(_)) => Inner::Objects(Difficulties::listed(list)),
            ("highscore" | "demo", _) => Inner::Skipped,
            ("/mapcodes" | "/map" | "/objects" | "/replay" | "/highscore" | "/demo", _) => Inner::None,
            (_, same) => same,
        };
    }
}
