//! Foreign level files, recognised by their content and turned into a project of ordinary scenarios.

mod caves;
mod egg_themes;
mod ini;
mod kgoldrunner;
mod sokoban;

use crate::content::field;
use crate::content::files::{self, Files, Tree};
use crate::content::grid::{Piece, Size};
use crate::content::scenario::Scenario;
use crate::content::theme::Theme;
use crate::content::value::Value;
use crate::content::{campaign, text};
use crate::edit::{scenario_text, toml_text};
use crate::problem::{At, Problem, Problems, Source, suggest};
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
    /// The scenario's file, relative to the project.
    pub file: PathBuf,
    start: bool,
    intermission: bool,
    /// `None` goes on in order; `Some(None)` ends the game.
    next: Option<Option<usize>>,
}

#[derive(Default)]
pub struct Import {
    pub path: PathBuf,
    pub levels: Vec<Level>,
    /// Problems of the file as a whole.
    pub problems: Vec<Problem>,
    pub tree: Tree,
    name: String,
    description: String,
    lives: u32,
    extra_life_score: i64,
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

impl Foreign<'_> {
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
        let (problems, mut rows) = (Problems::default(), Vec::new());
        let most = crate::limits::MAP_SIDE_CELLS as i32;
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
        let source = Arc::new(Source { path: path.into(), text: text::decode(bytes).0 });
        let line_starts = [0].into_iter().chain(source.text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let foreign = Foreign { files, bytes: text::narrow(bytes), source, line_starts, language };
        // A map in one of our own files could pass for Sokoban.
        if foreign.source.text.lines().any(|line| {
            line.split_once('=').is_some_and(|(key, _)| ["format", "theme", "extends"].contains(&key.trim()))
        }) {
            return None;
        }
        let problems = Problems::default();
        let readers = [caves::read, kgoldrunner::read, egg_themes::read, sokoban::read];
        let mut import = readers.iter().find_map(|read| read(&foreign, &problems))?;
        if import.levels.is_empty() && !problems.has_errors() {
            problems.error(&foreign.line(0), "this file has no levels");
        }
        (import.path, import.problems) = (path.into(), problems.into_vec());
        import.write_project();
        Some(import)
    }

    pub fn read(files: &Files, path: &Path) -> Option<Self> {
        let is_ours = ["toml", "rhai", "replay", "png", "bmp", "wav", "ogg", "md"]
            .iter()
            .any(|extension| files::has_extension(path, extension));
        Self::from_bytes(
            files,
            path,
            &files::read_disk(path, crate::limits::FILE_BYTES).ok().filter(|_| !is_ours)?,
            &text::language(),
        )
    }

    /// Reads a foreign file and makes its project appear as a folder of the same name.
    pub fn mount(files: &mut Files, path: &Path) -> Option<Self> {
        Self::read(files, path).inspect(|import| files.mount(path, import.tree.clone()))
    }

    fn write_project(&mut self) {
        let folder = Path::new("scenarios").join(text::slug(files::stem(&self.path).split('.').next().unwrap_or("")));
        for (index, level) in self.levels.iter_mut().enumerate() {
            level.file = folder.join(format!("{:03}-{}.toml", index + 1, text::slug(&level.name)));
            self.tree.extend(level.text.as_ref().map(|text| (level.file.clone(), text.as_bytes().into())));
        }
        let stage = |level: &Level| campaign::Stage {
            start: level.start,
            intermission: level.intermission,
            next: match level.next.map(|next| next.map(|index| &self.levels[index]).filter(|next| next.is_sound())) {
                None => campaign::Next::InOrder,
                Some(Some(next)) => campaign::Next::Named(files::stem(&next.file)),
                Some(None) => campaign::Next::End,
            },
            ..campaign::Stage::new(files::stem(&level.file), At::default())
        };
        let name = if self.name.is_empty() { text::title(&files::stem(&self.path)) } else { self.name.clone() };
        let (stages, description) =
            (self.levels.iter().filter(|level| level.is_sound()).map(stage).collect(), self.description.clone());
        let new = campaign::Campaign {
            name,
            description,
            lives: self.lives,
            extra_life_score: self.extra_life_score,
            stages,
            ..Default::default()
        };
        let text = toml_text::with_campaign("", &Default::default(), &new).unwrap_or_default();
        self.tree.insert(folder.join(campaign::FILE_NAME), text.as_bytes().into());
    }

    /// A level by its number from 1, or by its name.
    pub fn level(&self, wanted: &str) -> Result<&Level, String> {
        let numbered = wanted.parse::<usize>().ok().and_then(|number| self.levels.get(number.checked_sub(1)?));
        let named = || self.levels.iter().find(|level| level.name.to_lowercase() == wanted.trim().to_lowercase());
        numbered.or_else(named).ok_or_else(|| {
            let hint = if wanted.parse::<i64>().is_ok() {
                String::new()
            } else {
                suggest(wanted, self.levels.iter().map(|level| &level.name))
            };
            format!("no level `{wanted}` in this file, which has {}{hint}", text::counted(self.levels.len(), "level"))
        })
    }

    pub fn all_problems(&self) -> impl Iterator<Item = Problem> {
        self.problems.iter().chain(self.levels.iter().flat_map(|level| &level.problems)).cloned()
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
            let start =
                row.span.start + row.source.text[row.span.start..].char_indices().nth(usize::try_from(x).ok()?)?.0;
            Some(At { source: row.source.clone(), span: start..start })
        });
        let mut moved = in_row.as_ref().unwrap_or(&level.at).error(format!("in `{}`: {}", level.name, problem.message));
        (moved.severity, moved.cell) = (problem.severity, problem.cell);
        moved
    }
}

pub fn unrecognised(path: &Path) -> Problem {
    Problem::in_file(
        path,
        "this is not a scenario, a pack, a caves file, a Sokoban collection, a KGoldrunner game or an egg-O-shOOter `themes.txt`",
    )
}
