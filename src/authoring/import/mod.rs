//! Foreign level files, recognised by their content and turned into a project of ordinary scenarios.
//! A format is a module here and a line in `FORMATS`. It uses `engine`, and `edit` to write the scenarios.

mod attempts;
pub mod bdcff;
mod cave_sets;
mod caves;
mod egg_themes;
mod ini;
mod kgoldrunner;
mod sokoban;

pub use cave_sets::cave_sets;

use crate::authoring::edit::{scenario_text, toml_text};
use crate::engine::content::field;
use crate::engine::content::files::{self, Conversion, Files, Tree, Untranslated};
use crate::engine::content::grid::{Piece, Size};
use crate::engine::content::replay::Replay;
use crate::engine::content::scenario::Scenario;
use crate::engine::content::theme::Theme;
use crate::engine::content::value::Value;
use crate::engine::content::{campaign, text};
use crate::engine::limits;
use crate::engine::problem::{At, Problem, Problems, Source, suggest};
use crate::host::desktop::system;
use attempts::Attempt;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// One level of a foreign file.
#[derive(Default)]
pub struct Level {
    pub name: String,
    pub at: At,
    /// Where each row of the map, or else each object, begins in the foreign file.
    pub rows: Vec<At>,
    /// An error here costs this level only.
    pub problems: Vec<Problem>,
    /// The scenario's text; `None` for a faulty level.
    text: Option<String>,
    solution: Option<Replay>,
    /// Games that the file has for it, which only playing can tell from solutions.
    attempts: Vec<Attempt>,
    untranslated: Untranslated,
    /// What the file calls solutions of this level, and are none.
    pub failed_solutions: Vec<Problem>,
    /// The scenario's file, relative to the project.
    pub file: PathBuf,
    start: bool,
    intermission: bool,
    /// The lives that it gives when it is entered, won and lost, where that is not as usual.
    lives: [Option<i64>; 3],
    /// If it is another level over again: that one's index, and this one's difficulty. Such levels come last.
    harder: Option<(usize, u8)>,
    /// `None` goes on in order; `Some(None)` ends the game.
    next: Option<Option<usize>>,
}

/// A foreign file, and the project that it has been turned into.
#[derive(Default)]
pub struct Import {
    pub path: PathBuf,
    pub levels: Vec<Level>,
    /// Problems of the file as a whole.
    pub problems: Vec<Problem>,
    pub tree: Tree,
    name: String,
    author: String,
    description: String,
    lives: u32,
    most_lives: Option<u32>,
    extra_life_score: i64,
    /// Where the first release read this file otherwise: the names that it gave its levels, in its order, each with
    /// the level that is now the same one.
    first_names: Vec<(String, Option<usize>)>,
    /// The files that scores and saved games are stored under, where they are not the levels' own.
    stored_files: HashMap<PathBuf, PathBuf>,
}

/// How a format is told from the others, and how it is read.
struct Format {
    recognises: fn(&str) -> bool,
    read: fn(&Foreign<'_>, &Problems) -> Import,
}

/// The first that recognises a file reads it.
const FORMATS: [Format; 7] = [
    Format { recognises: bdcff::recognises, read: bdcff::read },
    Format { recognises: sokoban::slc::recognises, read: sokoban::slc::read },
    Format { recognises: caves::recognises, read: caves::read },
    Format { recognises: kgoldrunner::recognises_game, read: kgoldrunner::read_game },
    Format { recognises: kgoldrunner::recognises_level, read: kgoldrunner::read_level },
    Format { recognises: egg_themes::recognises, read: egg_themes::read },
    Format { recognises: sokoban::sok::recognises, read: sokoban::sok::read },
];

fn format_of(text: &str) -> Option<&'static Format> {
    // A map in one of our own files could pass for Sokoban.
    let is_our_key =
        |line: &str| line.split_once('=').is_some_and(|(key, _)| ["format", "theme", "extends"].contains(&key.trim()));
    if text.lines().any(is_our_key) {
        return None;
    }
    FORMATS.iter().find(|format| (format.recognises)(text))
}

/// A file's bytes, unless its name says that it is one of our own.
fn bytes_of(files: &Files, path: &Path) -> Option<files::Bytes> {
    let ours = ["toml", "rhai", "replay", "png", "bmp", "wav", "ogg", "mp3", "flac", "ttf", "otf", "md"];
    if ours.iter().any(|extension| files::has_extension(path, extension)) {
        return None;
    }
    files.disk().read(path, limits::FILE_BYTES).ok()
}

pub fn is_foreign(files: &Files, path: &Path) -> bool {
    bytes_of(files, path).is_some_and(|bytes| format_of(&text::decode(&bytes).0).is_some())
}

/// A foreign file as its readers get it.
struct Foreign<'a> {
    files: &'a Files,
    /// With any byte-order mark gone, and UTF-16 turned into UTF-8.
    bytes: Vec<u8>,
    source: Arc<Source>,
    line_starts: Vec<usize>,
    language: &'a str,
}

impl<'a> Foreign<'a> {
    fn new(files: &'a Files, path: &Path, bytes: &[u8], language: &'a str) -> Self {
        let source = Arc::new(Source { path: path.into(), text: text::decode(bytes).0 });
        let line_starts = [0].into_iter().chain(source.text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { files, bytes: text::narrow(bytes), source, line_starts, language }
    }

    /// The line with this index, counted from 0.
    fn line(&self, index: usize) -> At {
        let start = self.line_starts.get(index).copied().unwrap_or(self.source.text.len());
        At {
            source: self.source.clone(),
            span: start..start + self.source.text[start..].lines().next().map_or(0, str::len),
        }
    }

    fn theme(&self, name: &str, problems: &Problems) -> Option<Theme> {
        let path = problems.at(&self.line(0), Theme::find(self.files, self.files.builtin(), name))?;
        Theme::load(self.files, &path, problems)
    }
}

impl Level {
    /// Makes a level with `fill`, which reports to the problems that it is given.
    fn make(
        name: &str,
        at: At,
        theme: &Theme,
        size: Size,
        fill: impl FnOnce(&mut Scenario, &mut Vec<At>, &Problems),
    ) -> Self {
        let problems = Problems::default();
        let mut rows = Vec::new();
        let most = limits::MAP_SIDE_CELLS as i32;
        let text = if size.width > most || size.height > most {
            problems.error(
                &at,
                format!("this level is {} × {} cells, over the limit of {most} × {most}", size.width, size.height),
            );
            None
        } else {
            Some(scenario_text::compose(theme, name, size, |level| fill(level, &mut rows, &problems)))
        };
        Self {
            name: name.into(),
            at,
            rows,
            text: text.filter(|_| !problems.has_errors()),
            problems: problems.into_vec(),
            start: true,
            ..Self::default()
        }
    }

    fn faulty(name: &str, at: At, problems: Vec<Problem>) -> Self {
        Self { name: name.into(), at, problems, ..Self::default() }
    }

    pub fn is_sound(&self) -> bool {
        self.text.is_some()
    }

    /// From 1.
    pub fn difficulty(&self) -> u8 {
        self.harder.map_or(1, |(_, difficulty)| difficulty)
    }
}

fn piece(theme: &Theme, kind: &str) -> Result<Piece, String> {
    theme.find_kind(kind).map(Piece::new)
}

/// Sets a setting if the theme has it.
fn set(level: &mut Scenario, theme: &Theme, name: &str, value: Value) -> Result<(), String> {
    if let Some(index) = field::position(&theme.settings, name) {
        level.settings[index] = theme.settings[index].validate(value)?;
    }
    Ok(())
}

impl Import {
    /// `None` when the bytes are in no foreign format. `language` picks among translated titles.
    pub fn from_bytes(files: &Files, path: &Path, bytes: &[u8], language: &str) -> Option<Self> {
        let foreign = Foreign::new(files, path, bytes, language);
        let problems = Problems::default();
        let mut import = (format_of(&foreign.source.text)?.read)(&foreign, &problems);
        if import.levels.is_empty() && !problems.has_errors() {
            problems.error(&foreign.line(0), "this file has no levels");
        }
        import.path = path.into();
        import.problems = problems.into_vec();
        import.write_project();
        Some(import)
    }

    pub fn read(files: &Files, path: &Path) -> Option<Self> {
        Self::from_bytes(files, path, &bytes_of(files, path)?, &system::language())
    }

    /// Reads a foreign file and makes its project appear as a folder of the same name.
    pub fn mount(files: &mut Files, path: &Path) -> Option<Self> {
        Self::read(files, path).inspect(|import| import.mount_in(files))
    }

    pub fn mount_in(&self, files: &mut Files) {
        files.mount_converted(&self.path, self.tree.clone(), self.conversion());
    }

    fn conversion(&self) -> Conversion {
        let levels = || self.levels.iter().map(|level| (self.path.join(&level.file), level));
        Conversion {
            stored_as: self
                .stored_files
                .iter()
                .map(|(own, first)| (self.path.join(own), self.path.join(first)))
                .collect(),
            warnings: self.problems.iter().filter(|problem| !problem.is_error()).cloned().collect(),
            problems: levels().map(|(path, level)| (path, level.problems.clone())).collect(),
            untranslated: levels().map(|(path, level)| (path, level.untranslated.clone())).collect(),
        }
    }

    fn write_project(&mut self) {
        let folder = Path::new("scenarios").join(text::slug(files::stem(&self.path).split('.').next().unwrap_or("")));
        let file = |index: usize, name: &str| folder.join(format!("{:03}-{}.toml", index + 1, text::slug(name)));
        for (index, level) in self.levels.iter_mut().enumerate() {
            level.file = match level.harder {
                Some((same, difficulty)) => {
                    folder.join(format!("{}-at-{difficulty}.toml", files::stem(&file(same, &level.name))))
                }
                None => file(index, &level.name),
            };
            let Some(text) = &level.text else { continue };
            self.tree.insert(level.file.clone(), text.as_bytes().into());
            if let Some(solution) = &level.solution {
                self.tree.insert(level.file.with_extension("replay"), solution.to_text().as_bytes().into());
            }
        }
        let first_files: Vec<PathBuf> =
            self.first_names.iter().enumerate().map(|(index, (name, _))| file(index, name)).collect();
        self.keep_stored_files(&first_files);
        let stage = |level: &Level| campaign::Stage {
            start: level.start,
            intermission: level.intermission,
            lives_on_entering: level.lives[0],
            lives_on_winning: level.lives[1],
            lives_on_losing: level.lives[2],
            difficulty: level.difficulty(),
            next: match level.next.map(|next| next.map(|index| &self.levels[index]).filter(|next| next.is_sound())) {
                None => campaign::Next::InOrder,
                Some(Some(next)) => campaign::Next::Named(files::stem(&next.file)),
                Some(None) => campaign::Next::End,
            },
            ..campaign::Stage::new(files::stem(&level.file), At::default())
        };
        let name = if self.name.is_empty() { text::title(&files::stem(&self.path)) } else { self.name.clone() };
        let stages = self.levels.iter().filter(|level| level.is_sound()).map(stage).collect();
        let description = self.description.clone();
        let new = campaign::Campaign {
            name,
            description,
            author: self.author.clone(),
            lives: self.lives,
            most_lives: self.most_lives,
            extra_life_score: self.extra_life_score,
            stages,
            ..Default::default()
        };
        let text = toml_text::with_campaign("", &Default::default(), &new).unwrap_or_default();
        self.tree.insert(folder.join(campaign::FILE_NAME), text.as_bytes().into());
    }

    /// A level goes on being stored under the file that it first had, and never under one that another had.
    fn keep_stored_files(&mut self, first_files: &[PathBuf]) {
        let taken: HashSet<&PathBuf> = first_files.iter().collect();
        for level in self.levels.iter().filter(|level| taken.contains(&level.file)) {
            self.stored_files.insert(level.file.clone(), level.file.with_extension("new.toml"));
        }
        for (first, (_, same)) in first_files.iter().zip(&self.first_names) {
            if let Some(level) = same.and_then(|index| self.levels.get(index)) {
                self.stored_files.insert(level.file.clone(), first.clone());
            }
        }
    }

    /// The levels as the file counts them: each once, at its first difficulty.
    pub fn counted_levels(&self) -> &[Level] {
        &self.levels[..self.levels.partition_point(|level| level.harder.is_none())]
    }

    /// A level by its number from 1, or by its name.
    pub fn level(&self, wanted: &str) -> Result<&Level, String> {
        let levels = self.counted_levels();
        let numbered = wanted.parse::<usize>().ok().and_then(|number| levels.get(number.checked_sub(1)?));
        let named = || levels.iter().find(|level| level.name.to_lowercase() == wanted.trim().to_lowercase());
        numbered.or_else(named).ok_or_else(|| {
            let hint = if wanted.parse::<i64>().is_ok() {
                String::new()
            } else {
                suggest(wanted, levels.iter().map(|level| &level.name))
            };
            format!("no level `{wanted}` in this file, which has {}{hint}", text::counted(levels.len(), "level"))
        })
    }

    /// The level that has the number and the difficulty which this file had in an `earlier` reading.
    pub fn counterpart(&self, earlier: &Self, file: &Path) -> Option<&Level> {
        let place = |(index, level): (usize, &Level)| level.harder.unwrap_or((index, 1));
        let wanted =
            earlier.levels.iter().enumerate().find(|(_, level)| earlier.path.join(&level.file) == file).map(place)?;
        self.levels.iter().enumerate().find(|&entry| place(entry) == wanted).map(|(_, level)| level)
    }

    pub fn all_problems(&self) -> impl Iterator<Item = Problem> {
        // A faulty level has the same error at each difficulty.
        let levels = self.levels.iter().filter(|level| level.is_sound() || level.harder.is_none());
        self.problems.iter().chain(levels.flat_map(|level| &level.problems)).cloned()
    }

    /// A problem in a converted scenario, pointed at the foreign file.
    pub fn relocate(&self, problem: Problem) -> Problem {
        let Some(level) = self.levels.iter().find(|level| self.path.join(&level.file) == problem.file) else {
            return problem;
        };
        // A level without cells lists where each of its objects begins instead.
        let before = || {
            level
                .text
                .iter()
                .flat_map(|text| text.lines())
                .take(problem.line)
                .filter(|line| *line == "[[objects]]")
                .count()
        };
        let object = before().checked_sub(1).map(|index| (0, index as i32));
        let in_row = problem.cell.or(object).and_then(|(x, y)| {
            let row = level.rows.get(usize::try_from(y).ok()?)?;
            // A row written with counts is shorter than the level is wide.
            let line = row.source.text[row.span.start..].lines().next()?;
            let start = row.span.start + line.char_indices().nth(usize::try_from(x).ok()?).map_or(0, |(at, _)| at);
            Some(At { source: row.source.clone(), span: start..start })
        });
        let mut moved = in_row.as_ref().unwrap_or(&level.at).error(format!("in `{}`: {}", level.name, problem.message));
        moved.severity = problem.severity;
        moved.cell = problem.cell;
        moved
    }
}

pub fn unrecognised(path: &Path) -> Problem {
    Problem::in_file(
        path,
        "this is not a scenario, a pack, a BDCFF or Gnome-Stones caves file, a Sokoban collection, a KGoldrunner game or level, or an egg-O-shOOter `themes.txt`",
    )
}
