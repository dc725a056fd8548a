//! A located message: the file, line and column, what is wrong and what to do about it.

use super::platform;
use serde::Serialize;
use std::cell::RefCell;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// An error stops play; a warning does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

/// What is wrong, and where.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Problem {
    pub severity: Severity,
    #[serde(serialize_with = "serialize_path")]
    pub file: PathBuf,
    pub line: usize,
    pub column: usize,
    pub message: String,
    /// The cell that a level check points at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell: Option<(i32, i32)>,
    #[serde(skip)]
    excerpt: Option<Box<Excerpt>>,
}

/// The line that a problem stands on, cut to a readable length, and the stretch to mark in it.
#[derive(Clone, Debug, PartialEq)]
struct Excerpt {
    text: String,
    marked: Range<usize>,
}

fn serialize_path<S: serde::Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&shown(path))
}

/// A path as people would type it: relative to the working folder when it lies inside.
pub fn shown(path: &Path) -> String {
    let inside = platform::working_folder().and_then(|here| path.strip_prefix(here).ok());
    let inside = inside.filter(|rest| !rest.as_os_str().is_empty());
    inside.unwrap_or(path).display().to_string()
}

impl Problem {
    /// An error about a file as a whole.
    pub fn in_file(file: &Path, message: impl Into<String>) -> Self {
        let file = file.to_path_buf();
        let message = message.into();
        Self { severity: Severity::Error, file, line: 1, column: 1, message, cell: None, excerpt: None }
    }

    pub fn warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn place(&self) -> String {
        format!("{}:{}:{}", shown(&self.file), self.line, self.column)
    }

    /// The stretch that it marks, in bytes of its file's text.
    pub fn span_in(&self, text: &str) -> Range<usize> {
        let line_start: usize = text.split_inclusive('\n').take(self.line.saturating_sub(1)).map(str::len).sum();
        let row = text[line_start..].lines().next().unwrap_or("");
        let byte = |column: usize| line_start + row.char_indices().nth(column).map_or(row.len(), |(index, _)| index);
        let column = self.column.saturating_sub(1);
        byte(column)..byte(column + self.excerpt.as_ref().map_or(0, |excerpt| excerpt.marked.len().max(1)))
    }

    /// The line itself and, under it, the place marked.
    pub fn marked_line(&self) -> Option<(String, String)> {
        let Excerpt { text, marked } = self.excerpt.as_deref()?;
        Some((text.clone(), format!("{}{}", " ".repeat(marked.start), "^".repeat(marked.len().max(1)))))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = if self.is_error() { "error" } else { "warning" };
        write!(f, "{}: {severity}: {}", self.place(), self.message)?;
        if let Some((text, marks)) = self.marked_line() {
            write!(f, "\n{:>5} | {text}\n      | {marks}", self.line)?;
        }
        Ok(())
    }
}

/// A text file as it was read, with line ends turned into `\n`.
#[derive(Debug, Default)]
pub struct Source {
    pub path: PathBuf,
    pub text: String,
}

/// A stretch of a source.
#[derive(Clone, Debug, Default)]
pub struct At {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl At {
    pub fn start_of(source: &Arc<Source>) -> Self {
        Self { source: source.clone(), span: 0..0 }
    }

    /// The word or character at a line and column, both counted from 1.
    pub fn line_column(source: &Arc<Source>, line: usize, column: usize) -> Self {
        let text = &source.text;
        let line_start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let row = text[line_start..].lines().next().unwrap_or("");
        let offset = row.char_indices().nth(column.saturating_sub(1)).map_or(row.len(), |(index, _)| index);
        let rest = &row[offset..];
        let length = match rest.strip_prefix('"') {
            Some(quoted) => quoted.find('"').map_or(0, |end| end + 2),
            None => rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len()),
        };
        Self { source: source.clone(), span: line_start + offset..line_start + offset + length }
    }

    /// The same place, marking one character only.
    pub fn point(self) -> Self {
        Self { span: self.span.start..self.span.start, ..self }
    }

    /// A part of a text that is written here; all of this if the text is written with escapes.
    pub fn within(&self, text: &str, part: Range<usize>) -> Self {
        let offset = self.source.text.get(self.span.clone()).and_then(|written| written.find(text));
        let span = offset.map(|offset| self.span.start + offset).map(|start| start + part.start..start + part.end);
        Self { source: self.source.clone(), span: span.unwrap_or(self.span.clone()) }
    }

    pub fn line(&self) -> usize {
        self.source.text.bytes().take(self.span.start).filter(|&byte| byte == b'\n').count() + 1
    }

    pub fn error(&self, message: impl Into<String>) -> Problem {
        const CONTEXT: usize = 70;
        let text = &self.source.text;
        let start = text.floor_char_boundary(self.span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |index| index + 1);
        let row = text[line_start..].lines().next().unwrap_or("");
        let column = text[line_start..start].chars().count();
        let end = text.floor_char_boundary(self.span.end.min(line_start + row.len())).max(start);
        let skipped = column.saturating_sub(CONTEXT);
        let width = text[start..end].chars().count().min(CONTEXT);
        let visible = row.chars().skip(skipped).take(2 * CONTEXT).map(|c| if c.is_control() { ' ' } else { c });
        let excerpt = Excerpt { text: visible.collect(), marked: column - skipped..column - skipped + width };
        Problem {
            line: self.line(),
            column: column + 1,
            excerpt: (!row.is_empty()).then(|| Box::new(excerpt)),
            ..Problem::in_file(&self.source.path, message)
        }
    }
}

/// Collects problems, so that a reader can go on past the first.
#[derive(Debug, Default)]
pub struct Problems(RefCell<Vec<Problem>>);

impl Problems {
    /// More than anyone reads; it keeps a scrambled file from producing millions.
    const MOST: usize = 500;

    /// Whether further problems would be dropped.
    pub fn is_full(&self) -> bool {
        self.0.borrow().len() >= Self::MOST && self.has_errors()
    }

    pub fn add(&self, problem: Problem) {
        let room = self.0.borrow().len() < Self::MOST || (problem.is_error() && !self.has_errors());
        if room && !self.0.borrow().contains(&problem) {
            self.0.borrow_mut().push(problem);
        }
    }

    pub fn extend(&self, problems: impl IntoIterator<Item = Problem>) {
        for problem in problems {
            self.add(problem);
        }
    }

    pub fn error(&self, at: &At, message: impl Into<String>) {
        if !self.is_full() {
            self.add(at.error(message));
        }
    }

    pub fn warn(&self, at: &At, message: impl Into<String>) {
        if self.0.borrow().len() < Self::MOST {
            self.add(at.error(message).warning());
        }
    }

    /// The value, or `None` with the problem collected.
    pub fn take<T>(&self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.add(problem)).ok()
    }

    /// The value, or `None` with the message collected as an error at `at`.
    pub fn at<T>(&self, at: &At, result: Result<T, String>) -> Option<T> {
        result.map_err(|message| self.error(at, message)).ok()
    }

    pub fn has_errors(&self) -> bool {
        self.0.borrow().iter().any(Problem::is_error)
    }

    /// Everything collected, by file and line.
    pub fn into_vec(self) -> Vec<Problem> {
        let mut list = self.0.into_inner();
        list.sort_by(|a, b| (&a.file, a.line, a.column).cmp(&(&b.file, b.line, b.column)));
        list
    }
}

/// Runs a reader and gives its result only when it found no error.
pub fn strictly<T>(read: impl FnOnce(&Problems) -> Option<T>) -> Result<T, Vec<Problem>> {
    let problems = Problems::default();
    read(&problems).filter(|_| !problems.has_errors()).ok_or_else(|| problems.into_vec())
}

/// The one problem to show for a file that could not be read.
pub fn first_error(problems: Vec<Problem>, file: &Path) -> Problem {
    problems.into_iter().find(Problem::is_error).unwrap_or_else(|| Problem::in_file(file, "cannot be read"))
}

/// The end of a message about an unknown name: the closest known one, else the choices when they are few.
pub fn suggest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> String {
    let mut known: Vec<String> = known.into_iter().map(|item| item.as_ref().to_owned()).collect();
    known.dedup();
    let wanted: String = name.to_lowercase().chars().take(80).collect();
    let distance = |item: &String| strsim::damerau_levenshtein(&wanted, &item.to_lowercase());
    let close =
        known.iter().min_by_key(|item| distance(item)).filter(|item| distance(item) <= wanted.len().div_ceil(3));
    match close.or_else(|| known.iter().find(|item| wanted.len() > 3 && item.contains(&wanted))) {
        Some(best) => format!("; did you mean `{best}`?"),
        None if known.is_empty() => "; none is declared".into(),
        None if known.len() <= 16 => format!("; use one of `{}`", known.join("`, `")),
        None => "; check the spelling".into(),
    }
}

/// The whole message about an unknown name.
pub fn unknown<S: AsRef<str>>(what: &str, name: &str, known: impl IntoIterator<Item = S>) -> String {
    format!("no {what} `{name}`{}", suggest(name, known))
}
