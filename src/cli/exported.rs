//! The command line of a program that `rockery export --exe` has put a game in.

use super::output::{Done, Stop, complain, report, say};
use super::player;
use crate::engine::problem::Problem;
use crate::host::desktop::{carrying, console, system};
use crate::play::standalone::Bundle;
use crate::play::standalone::windowless::Windowless;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use std::path::Path;
use std::process::ExitCode;

#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Replay the game's stored solutions, without a window
    Verify {
        /// A replay must also match its digests
        #[arg(long)]
        strict: bool,
        /// Print the counts and the problems as one line of JSON
        #[arg(long)]
        json: bool,
    },
}

fn verify(bundle: &Bundle, strict: bool, json: bool) -> Done {
    let results = Windowless::new(bundle.files()).verify(strict);
    let passed = results.iter().filter(|result| result.is_ok()).count();
    let failed = results.len() - passed;
    let problems: Vec<Problem> = results.into_iter().filter_map(Result::err).flatten().collect();
    if json {
        say(serde_json::json!({ "passed": passed, "failed": failed, "problems": problems }));
    } else {
        complain(&problems);
        say(format!("{passed} passed, {failed} failed"));
    }
    if failed == 0 { Ok(()) } else { Err(Stop::Content(Vec::new())) }
}

fn run(program: &Path, game: &[u8]) -> Done {
    let bundle = Bundle::from_bytes(program, game)?;
    let title = bundle.pack.manifest.title.replace(char::is_control, " ");
    let matches = Arguments::command().about(format!("{title}, a game made in Rockery")).get_matches();
    match Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command {
        Some(Command::Verify { strict, json }) => {
            let verified = system::spawn("verify", move || verify(&bundle, strict, json)).join();
            verified.unwrap_or_else(|_| Err(Stop::Environment("a fault in Rockery stopped the work".into())))
        }
        None => player::show(bundle),
    }
}

/// `None` if this program carries no game.
pub fn main() -> Option<ExitCode> {
    let program = std::env::current_exe().ok()?;
    let game = carrying::game_in(&program).ok()??;
    console::join_parents();
    system::install();
    Some(report(run(&program, &game)))
}
