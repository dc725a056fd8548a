//! The workshop's command line: one file for each command, and one line in `Command` and in `main`.

mod animation;
mod bench;
mod check;
mod export;
mod filming;
mod host;
mod import;
mod join;
mod level;
mod lsp;
mod new;
mod open;

mod pack;
mod run;
mod seat;
mod solve;
mod verify;

use super::output::{Done, Stop};
use super::output::{report, say};
use crate::authoring::locate;
use crate::engine::content::files::Files;
use crate::engine::problem::suggest;
use crate::host::desktop::{disk, opening, system};
use clap::{CommandFactory, Parser, Subcommand};
use std::path::PathBuf;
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
    /// Play a project, a pack or a level by itself, as its export would
    Play {
        /// A project, a pack, a level, or a built-in game's name; without one, the built-in games are listed
        path: Option<PathBuf>,
    },
    /// Play without a window, and print the final board and a summary
    Run(Box<run::Options>),
    /// Host a level for others to join over a network
    Host(Box<host::Options>),
    /// Join a game that someone is hosting
    Join(join::Options),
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
    /// Write a game as one web page or one program
    Export(export::Options),
    /// Unpack a pack, or convert a foreign level file, into a project
    #[command(visible_alias = "remix")]
    Import(import::Options),
    /// Measure how fast the bundled games run
    Bench(bench::Options),
    /// Serve an editor with problems, completion and more, over standard input and output
    Lsp {
        /// Changes nothing; some editors pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
}

/// The paths given, or the project around the working folder.
fn paths_or_project(files: &Files, given: &[PathBuf]) -> Result<Vec<PathBuf>, Stop> {
    if given.is_empty() {
        return Ok(vec![locate::default_project(files)]);
    }
    given.iter().map(|path| opening::find(files, path).map_err(Stop::Usage)).collect()
}

/// Runs a command on a thread with the stack that its scripts need.
fn headless(plain: bool, work: impl FnOnce() -> Done + Send + 'static) -> ExitCode {
    system::spawn_for("command", plain, || report(work())).join().unwrap_or(ExitCode::from(101))
}

/// Refuses a first word that is near a command's name, and names no file or level.
fn misspelt_command() -> Done {
    let word = std::env::args_os().nth(1).unwrap_or_default().to_string_lossy().into_owned();
    let commands = Arguments::command();
    let is_plain_word = !word.is_empty() && word.chars().all(char::is_alphanumeric);
    if !is_plain_word
        || word == "help"
        || commands.find_subcommand(&word).is_some()
        || opening::find(&disk::discover(), word.as_ref()).is_ok()
    {
        return Ok(());
    }
    let hint = suggest(&word, commands.get_subcommands().map(clap::Command::get_name));
    if hint.contains("did you mean") || std::env::args_os().len() > 2 {
        return Err(Stop::Usage(format!("there is no command `{word}`{hint}")));
    }
    Ok(())
}

pub fn main() -> ExitCode {
    if let Err(stop) = misspelt_command() {
        return report(Err(stop));
    }
    let arguments = Arguments::parse();
    match arguments.command {
        None => report(open::run(arguments.path, false)),
        Some(Command::Edit { path }) => report(open::run(Some(path), true)),
        Some(Command::Play { path }) => report(super::player::run(path.as_deref())),
        Some(Command::Export(options)) => headless(false, move || export::run(&options)),
        Some(Command::Run(options)) => headless(options.plain, move || run::run(&options)),
        Some(Command::Host(options)) if options.seat.has_window() => report(host::in_a_window(&options)),
        Some(Command::Host(options)) => headless(false, move || host::run(&options)),
        Some(Command::Join(options)) if options.seat.has_window() => report(join::in_a_window(&options)),
        Some(Command::Join(options)) => headless(false, move || join::run(&options)),
        Some(Command::Solve(options)) => headless(false, move || solve::run(&options)),
        Some(Command::New(options)) => headless(false, move || new::run(&options)),
        Some(Command::Pack(options)) => headless(false, move || pack::run(&options)),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "rockery", &mut script);
            say(String::from_utf8_lossy(&script));
            ExitCode::SUCCESS
        }
        Some(Command::Lsp { .. }) => headless(false, lsp::run),
        Some(Command::Import(options)) => headless(false, move || import::run(&options)),
        Some(Command::Bench(options)) => headless(true, move || bench::run(&options)),
        Some(Command::Check(options)) => headless(false, move || check::run(&options)),
        Some(Command::Verify(options)) => headless(options.plain, move || verify::run(&options)),
    }
}
