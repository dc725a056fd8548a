//! BDCFF, the Boulder Dash community's format, as levels of the theme `classic`. This only reads keys and draws objects:
//! every rule of the game is in `scripts/classic/`.

mod board;
mod cave;
mod colours;
mod elements;
mod key_table;
mod keys;
mod level_text;
mod objects;
mod replays;
mod sections;
pub mod writing;

use super::{Foreign, Import, Level};
use crate::engine::limits;
use crate::engine::problem::{At, Problem, Problems};
use cave::{Cave, MapCodes};
use keys::Keys;
use level_text::LevelWriter;
use sections::{CaveLines, Line, Sections, last};
use std::cell::Cell;

pub const THEME: &str = "classic";
const DIFFICULTIES: u8 = 5;

pub(super) fn recognises(text: &str) -> bool {
    text.lines().any(|line| line.trim().eq_ignore_ascii_case("[BDCFF]"))
}

/// Something in a cave that it cannot be played with.
struct Refusal {
    at: At,
    /// It completes "this cave uses".
    what: String,
}

impl Refusal {
    fn new(at: &At, what: String) -> Self {
        Self { at: at.clone(), what }
    }

    fn of_word(at: &At, word: &str) -> Self {
        Self::new(at, format!("`{}`", word[..word.floor_char_boundary(60)].escape_debug()))
    }
}

/// Warns until a file has had its share, as finding each one's line takes time.
struct Warnings<'a> {
    problems: &'a Problems,
    left: &'a Cell<usize>,
}

impl Warnings<'_> {
    const IN_A_FILE: usize = 200;

    fn is_full(&self) -> bool {
        self.left.get() == 0
    }

    fn add(&self, at: &At, message: String) {
        match self.left.replace(self.left.get().saturating_sub(1)) {
            0 => {}
            1 => self.problems.warn(at, format!("{message}; further warnings about this file are left out")),
            _ => self.problems.warn(at, message),
        }
    }
}

/// The texts of some keys, one below the other. In a story, `\n` ends a line.
fn prose(lines: &[Line], keys: &[&str]) -> String {
    let unescaped = |text: &str| {
        let pieces = text.split("\\\\").map(|piece| piece.replace("\\n", "\n").replace("\\\"", "\""));
        pieces.collect::<Vec<_>>().join("\\")
    };
    let written = keys.iter().flat_map(|key| lines.iter().filter(|line| line.is(key) && !line.value().is_empty()));
    let texts = written.map(|line| if line.is("Description") { line.value().into() } else { unescaped(line.value()) });
    texts.collect::<Vec<_>>().join("\n")
}

const PROSE: [&str; 3] = ["Description", "Story", "Remark"];

fn text_of(lines: &[Line], key: &str) -> String {
    last(lines, key).map(Line::value).unwrap_or_default().into()
}

/// What a file says of itself.
fn heading(game: &[Line], warnings: &Warnings<'_>) -> Import {
    let number = |key: &str, index: usize, usual: u32| {
        let Some((line, word)) = last(game, key).and_then(|line| Some((line, line.words().nth(index)?))) else {
            return usual;
        };
        word.parse().unwrap_or_else(|_| {
            warnings.add(&line.place_of(word), format!("`{word}` is not a whole number from 0 up; {usual} is used"));
            usual
        })
    };
    let notes = last(game, "Date").into_iter().chain(last(game, "WWW")).filter(|line| !line.value().is_empty());
    let notes = notes.map(|line| format!("\n{}: {}", line.key(), line.value()));
    Import {
        name: text_of(game, "Name"),
        author: text_of(game, "Author"),
        description: (prose(game, &PROSE) + notes.collect::<String>().as_str()).trim().into(),
        lives: number("Lives", 0, 3).clamp(1, 999),
        most_lives: Some(number("Lives", 1, 9).clamp(1, 999)),
        extra_life_score: number("BonusLife", 0, 500).into(),
        ..Import::default()
    }
}

/// A file's name and author, and how many caves it has, without drawing them.
pub(super) fn summary(foreign: &Foreign<'_>) -> (Import, usize) {
    let sections = Sections::of(foreign);
    (heading(&sections.game, &Warnings { problems: &Problems::default(), left: &Cell::new(0) }), sections.caves.len())
}

/// What the caves of one file have in common.
struct Set<'a> {
    keys: Keys,
    codes: MapCodes,
    is_old: bool,
    author: &'a str,
    writer: LevelWriter<'a>,
    warnings_left: &'a Cell<usize>,
    /// What the file's caves may still take to draw.
    steps_left: i64,
}

pub(super) fn read(foreign: &Foreign<'_>, problems: &Problems) -> Import {
    if foreign.bytes.len() > limits::CAVE_FILE_BYTES {
        problems
            .error(&foreign.line(0), format!("this file is over the limit of {} MB", limits::CAVE_FILE_BYTES >> 20));
        return Import::default();
    }
    if foreign.line_starts.len() > limits::CAVE_FILE_LINES {
        let why = format!("this file has more than {} lines; split it here", limits::CAVE_FILE_LINES);
        problems.error(&foreign.line(limits::CAVE_FILE_LINES), why);
        return Import::default();
    }
    let sections = Sections::of(foreign);
    if let Some(cave) = sections.caves.get(limits::CAVES) {
        problems.error(&cave.at, format!("this file has more than {} caves; split it here", limits::CAVES));
        return Import::default();
    }
    let warnings = Warnings { problems, left: &Cell::new(Warnings::IN_A_FILE) };
    let mut import = heading(&sections.game, &warnings);
    let odd_codes = sections.map_codes.iter().filter(|line| !line.is("Length") && line.key().chars().count() != 1);
    for line in sections.strays.iter().chain(odd_codes) {
        warnings.add(&line.at, "this line means nothing where it stands; it is ignored".into());
    }
    let Some(theme) = foreign.theme(THEME, problems) else { return import };
    let Some(writer) = problems.at(&foreign.line(0), LevelWriter::new(&theme)) else { return import };
    let mut set = Set {
        keys: Keys::of_game(&sections.game, &warnings),
        codes: MapCodes::with(&sections.map_codes),
        is_old: last(&sections.game, "Version").is_none_or(|line| line.value() == "0.32"),
        author: &import.author,
        writer,
        warnings_left: warnings.left,
        steps_left: limits::CAVE_FILE_STEPS,
    };
    let mut levels: Vec<Level> = (0..).zip(&sections.caves).flat_map(|(index, cave)| set.levels(index, cave)).collect();
    levels.sort_by_key(Level::difficulty);
    // After the last cave at the highest difficulty comes the first again.
    let hardest = levels.iter().position(|level| level.is_sound() && level.difficulty() == DIFFICULTIES);
    if let Some(level) = levels.iter_mut().rfind(|level| level.is_sound()) {
        level.next = Some(hardest);
    }
    import.levels = levels;
    import
}

impl Set<'_> {
    /// A level for each difficulty.
    fn levels(&mut self, index: usize, lines: &CaveLines) -> Vec<Level> {
        let name = Some(text_of(&lines.keys, "Name")).filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| format!("Cave {}", index + 1));
        let problems = Problems::default();
        match self.convert(index, &name, lines, &Warnings { problems: &problems, left: self.warnings_left }) {
            Ok(mut levels) => {
                levels[0].problems = problems.into_vec();
                levels
            }
            Err(problem) => (1..=DIFFICULTIES)
                .map(|difficulty| Level {
                    harder: (difficulty > 1).then_some((index, difficulty)),
                    ..Level::faulty(&name, lines.at.clone(), vec![problem.clone()])
                })
                .collect(),
        }
    }

    fn convert(
        &mut self,
        index: usize,
        name: &str,
        lines: &CaveLines,
        warnings: &Warnings<'_>,
    ) -> Result<Vec<Level>, Problem> {
        let refused = |at: &At, why: &str| at.error(format!("cave {}, `{name}`, cannot be played: {why}", index + 1));
        let keys = self.keys.in_cave(&lines.keys, warnings);
        let cave = Cave::read(lines, &keys, &self.codes, self.is_old).map_err(|refusals| {
            let things: Vec<&str> = refusals.iter().map(|refusal| refusal.what.as_str()).collect();
            refused(&refusals[0].at, &format!("it uses {}", things.join(", ")))
        })?;
        let author = Some(text_of(&lines.keys, "Author")).filter(|author| !author.is_empty() && author != self.author);
        let description =
            prose(&lines.keys, &PROSE) + author.map(|author| format!("\nBy {author}")).unwrap_or_default().as_str();
        let warn = |setting: &str, why: String| warnings.add(&keys.part(setting).at, why);
        let lives = |given: bool| keys.is_on("intermission").then_some(given.into());
        let mut levels = Vec::new();
        for difficulty in 1..=DIFFICULTIES {
            // A cell that is kept costs more than one that is drawn over.
            self.steps_left -= cave.area() * 4;
            if self.steps_left < 0 {
                return Err(refused(&lines.at, "the caves before it are as much as one file may draw; split the file"));
            }
            let steps = self.steps_left.min(limits::CAVE_STEPS);
            let drawn = cave.draw(difficulty, steps);
            self.steps_left -= steps - drawn.as_ref().map_or(0, |drawn| drawn.board.steps_left);
            let drawn = drawn.map_err(|at| refused(at, &format!("its objects draw more than {steps} cells")))?;
            let title = if difficulty > 1 { format!("{name} ({difficulty})") } else { name.into() };
            levels.push(Level {
                name: name.into(),
                at: lines.at.clone(),
                rows: lines.map.iter().take(drawn.board.height as usize).map(|row| row.at.clone()).collect(),
                text: Some(self.writer.text(&title, description.trim(), drawn, warn)),
                harder: (difficulty > 1).then_some((index, difficulty)),
                start: keys.is_on("SELECTABLE"),
                intermission: keys.is_on("intermission"),
                lives: [lives(keys.is_on("LIFE_ON_ENTERING")), lives(keys.is_on("LIFE_ON_WINNING")), lives(false)],
                ..Level::default()
            });
        }
        for (difficulty, attempt) in lines.replays.iter().filter_map(|(at, lines)| replays::read(at, lines, warnings)) {
            levels[usize::from(difficulty - 1)].attempts.push(attempt);
        }
        Ok(levels)
    }
}
