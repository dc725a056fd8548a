//! The command line: one file for each command.

mod bench;
mod check;
mod import;
mod level;
mod new;
mod open;
mod pack;
mod run;
mod solve;
mod verify;

use crate::content::files::Files;
use crate::problem::Problem;
use crate::script;
use crate::workspace::locate;
use clap::{CommandFactory, Parser, Subcommand};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// A workshop for 2D games, whose rules and levels reload while you play.
#[derive(Parser)]
#[command(name = "rockery", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// A project, pack, scenario or level file to open; without one, the app opens its library
    path: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Open the app with a scenario, theme, script or picture in its editor
    Edit { path: PathBuf },
    /// Play without a window, and print the final board and a summary
    Run(Box<run::Options>),
    /// Report every problem in themes, scripts, scenarios and assets
    Check(check::Options),
    /// Replay every stored solution and run every rule test
    Verify(verify::Options),
    /// Search for a solution, and print its input
    Solve(solve::Options),
    /// Start a project that already plays
    New(new::Options),
    /// Write a project as one .rockery file
    Pack(pack::Options),
    /// Unpack a pack, or convert a foreign level file, into a project
    #[command(visible_alias = "remix")]
    Import(import::Options),
    /// Measure how fast the bundled games run
    Bench(bench::Options),
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
}

/// Why a command did not succeed.
enum Stop {
    /// Errors in the content, or in a script; exit status 1.
    Content(Vec<Problem>),
    /// A wrong call; exit status 2.
    Usage(String),
    /// Something that the machine lacks; exit status 1.
    Environment(String),
}

type Done = Result<(), Stop>;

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
fn say(line: impl std::fmt::Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

/// A path as it would be typed into a shell.
fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    if text.contains(' ') { format!("'{text}'") } else { text }
}

fn complain(problems: &[Problem]) {
    problems.iter().for_each(|problem| drop(writeln!(std::io::stderr(), "{problem}")));
}

fn report(done: Done) -> ExitCode {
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

/// The paths given, or the project around the working folder.
fn paths_or_project(files: &Files, given: &[PathBuf]) -> Result<Vec<PathBuf>, Stop> {
    if given.is_empty() {
        return Ok(vec![locate::default_project(files)]);
    }
    given.iter().map(|path| locate::find(files, path).map_err(Stop::Usage)).collect()
}

/// Runs a command on a thread with the stack that scripts need.
fn headless(work: impl FnOnce() -> Done + Send + 'static) -> ExitCode {
    script::spawn("command", || report(work())).join().unwrap_or(ExitCode::from(101))
}

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    match arguments.command {
        None => report(open::run(arguments.path, false)),
        Some(Command::Edit { path }) => report(open::run(Some(path), true)),
        Some(Command::Run(options)) => headless(move || run::run(&options)),
        Some(Command::Solve(options)) => headless(move || solve::run(&options)),
        Some(Command::New(options)) => headless(move || new::run(&options)),
        Some(Command::Pack(options)) => headless(move || pack::run(&options)),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "rockery", &mut script);
            say(String::from_utf8_lossy(&script));
            ExitCode::SUCCESS
        }
        Some(Command::Import(options)) => headless(move || import::run(&options)),
        Some(Command::Bench(options)) => headless(move || bench::run(&options)),
        Some(Command::Check(options)) => headless(move || check::run(&options)),
        Some(Command::Verify(options)) => headless(move || verify::run(&options)),
    }
}
