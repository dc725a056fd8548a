//! What a command prints, and the status that it exits with.

use crate::engine::problem::Problem;
use std::io::Write;
use std::process::ExitCode;

/// Why a command did not succeed.
pub enum Stop {
    /// Errors in the content, or in a script; exit status 1.
    Content(Vec<Problem>),
    /// A wrong call; exit status 2.
    Usage(String),
    /// Something that the machine lacks; exit status 1.
    Environment(String),
}

/// What every command returns.
pub type Done = Result<(), Stop>;

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Self::Content(vec![problem])
    }
}

impl From<Vec<Problem>> for Stop {
    fn from(problems: Vec<Problem>) -> Self {
        Self::Content(problems)
    }
}

/// Prints a line; a reader that has gone away, such as `head`, is no error.
pub fn say(line: impl std::fmt::Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

/// The same for a line of JSON, which is written as it is made.
#[cfg(feature = "workshop")]
pub fn say_json(value: &impl serde::Serialize) {
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    let _ = serde_json::to_writer(&mut out, value);
    let _ = writeln!(out).and_then(|()| out.flush());
}

/// A path as it would be typed into a shell.
#[cfg(feature = "workshop")]
pub fn quoted(path: &std::path::Path) -> String {
    let text = path.display().to_string();
    if text.contains(' ') { format!("'{text}'") } else { text }
}

pub fn complain(problems: &[Problem]) {
    for problem in problems {
        let _ = writeln!(std::io::stderr(), "{problem}");
    }
}

pub fn report(done: Done) -> ExitCode {
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(Stop::Content(problems)) => {
            complain(&problems);
            ExitCode::from(1)
        }
        Err(Stop::Environment(message)) => {
            eprintln!("rockery: {message}");
            ExitCode::from(1)
        }
        Err(Stop::Usage(message)) => {
            eprintln!("rockery: {message}");
            ExitCode::from(2)
        }
    }
}
