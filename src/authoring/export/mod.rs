//! Writes a game as one web page or one program, or a level as a BDCFF cave.

pub mod cave;
mod page;
mod program;

pub use page::web_player;

use super::check::{Checker, Tally, WorkGauge};
use super::locate;
use super::packing::Packed;
use crate::engine::content::files::{self, Files};
use crate::engine::content::pack;
use crate::engine::content::role::{Role, role};
use crate::engine::content::text::{self, counted};
use crate::engine::problem::{Problem, Problems, strictly};
use crate::engine::run::verify::Mode;
use crate::host::desktop::{disk, save};
use crate::play::library;
use crate::play::standalone::gathering::Scope;
use crate::play::standalone::windowless::Windowless;
use crate::play::standalone::{Bundle, ROOT};
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use zip::write::SimpleFileOptions;

/// How the message begins that says that only solutions and rule tests stand in the way.
const UNPROVEN: &str = "nothing was exported, as";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Page,
    Program,
}

/// What is to be exported, and how.
#[derive(Clone)]
pub struct Order {
    /// A project, a folder of levels or a level. A pack has to be mounted.
    pub game: PathBuf,
    pub form: Form,
    /// The web player's file, or the program to put the game in.
    pub player: PathBuf,
    /// With `.zip` at its end, the page or the program is wrapped.
    pub out: PathBuf,
    /// Solutions and rule tests that fail are only warnings.
    pub anyway: bool,
}

impl Form {
    /// The player that this machine has for it, or what to do about there being none.
    pub fn usual_player(self) -> Result<PathBuf, String> {
        match self {
            Self::Page => web_player(),
            Self::Program => {
                std::env::current_exe().map_err(|error| format!("cannot find this program's file: {error}"))
            }
        }
    }

    pub fn file_name(self, title: &str, player: &Path) -> PathBuf {
        let extension = match self {
            Self::Page => "html",
            Self::Program if program::is_for_windows(player) => "exe",
            Self::Program => "",
        };
        PathBuf::from(text::slug(title)).with_extension(extension)
    }
}

impl Order {
    /// A file's ending must not promise something else, and a program replaces only a program.
    fn check_out(&self) -> Result<(), String> {
        let ends_in = |endings: &[&str]| endings.iter().any(|ending| files::has_extension(&self.out, ending));
        let is_there = self.out.metadata().is_ok_and(|there| there.len() > 0);
        Err(match self.form {
            _ if ends_in(&["zip"]) => return Ok(()),
            Form::Page if ends_in(&["html", "htm"]) => return Ok(()),
            Form::Page => "a page's name ends in `.html`, or in `.zip` to wrap it",
            Form::Program if program::is_for_windows(&self.player) && !ends_in(&["exe"]) => {
                "a Windows program's name ends in `.exe`, or in `.zip` to wrap it"
            }
            Form::Program if ends_in(&["exe"]) && !program::is_for_windows(&self.player) => {
                "this would not run on Windows; leave `.exe` out, or choose a player that was built for Windows"
            }
            Form::Program if ends_in(&["html", "htm", pack::EXTENSION]) => {
                "this is no name for a program; leave its ending out"
            }
            Form::Program if is_there && !program::is_one(&self.out) => {
                "this file is not a program, so it is not replaced; choose another name"
            }
            Form::Program => return Ok(()),
        }
        .into())
    }
}

/// Whether an export that was refused with these would go through `anyway`.
pub fn is_only_unproven(problems: &[Problem]) -> bool {
    problems.last().is_some_and(|last| last.message.starts_with(UNPROVEN))
}

/// Checks and verifies first. Work that is cancelled fails with no problems.
pub fn write(files: &Files, order: &Order, gauge: &Arc<WorkGauge>) -> Result<Packed, Vec<Problem>> {
    let refused = |file: &Path, why: String| vec![Problem::in_file(file, why)];
    let scope = Scope::of(files, &order.game).map_err(|problem| vec![problem])?;
    let covered = locate::covered(files, &scope.part);
    let out = disk::absolute(&order.out);
    if out == disk::absolute(&order.player)
        || out == order.game
        || covered.contains(&out) && role(files, &out) != Role::Other
    {
        return Err(refused(
            &order.out,
            "the export is made from this file, so it is not replaced; choose another name".into(),
        ));
    }
    let player = std::fs::read(&order.player)
        .map_err(|error| refused(&order.player, format!("cannot read this player: {error}")))?;
    order.check_out().map_err(|why| refused(&order.out, why))?;
    // Each file is checked, and then verified.
    gauge.files.store(covered.len() * 2, Relaxed);
    let mut warnings = prove(files, &scope, order.anyway, gauge)?;
    let bundle = scope.gather(files)?;
    let game = bundle.to_bytes().map_err(|error| refused(&order.out, format!("cannot pack this game: {error}")))?;
    let opened = open_again(&order.out, &game)?;
    if !has_this_engine(&player) {
        let advice =
            if order.form == Form::Page { "run `packaging/web` again" } else { "use the player of this release" };
        let why =
            format!("this player was not built with this Rockery's engine, so the game may not run in it; {advice}");
        warnings.push(Problem::in_file(&order.player, why).warning());
    }
    let made = match order.form {
        Form::Page => page::fill(&player, &bundle, &game),
        Form::Program => program::fill(player, &game),
    };
    let made = made.map_err(|why| refused(&order.player, why))?;
    if !gauge.is_wanted() {
        return Err(Vec::new());
    }
    let bytes = store(order, &bundle, made).map_err(|problem| vec![problem])?;
    Ok(Packed { contents: contents(files, &scope, &bundle, &opened, bytes), warnings })
}

/// Gives the warnings.
fn prove(files: &Files, scope: &Scope, anyway: bool, gauge: &Arc<WorkGauge>) -> Result<Vec<Problem>, Vec<Problem>> {
    let mut checker = Checker { gauge: gauge.clone(), ..Checker::new(files) };
    let problems = Problems::default();
    checker.check(&scope.part, &problems);
    if problems.has_errors() {
        return Err(problems.into_vec());
    }
    let mut tally = Tally::default();
    checker.verify(&scope.part, Mode::default(), &mut tally);
    if tally.failed > 0 && !anyway {
        let why = format!("{UNPROVEN} {} of its solutions and tests failed; fix them, or add `--anyway`", tally.failed);
        return Err(tally.problems.into_iter().chain([Problem::in_file(&scope.part, why)]).collect());
    }
    Ok(problems.into_vec().into_iter().chain(tally.problems.into_iter().map(Problem::warning)).collect())
}

/// What a player could not open, such as a game over a limit or one that lacks a file, is not written.
fn open_again(out: &Path, game: &[u8]) -> Result<Windowless, Vec<Problem>> {
    let files = Bundle::from_bytes(out, game)?.files();
    let mut checker = Checker::new(&files);
    let levels = library::levels(&files, Path::new(ROOT));
    strictly(|problems| {
        levels.iter().try_for_each(|level| checker.loader.setup(&files, level, None, problems).map(drop))
    })?;
    Ok(Windowless::new(files))
}

fn has_this_engine(player: &[u8]) -> bool {
    memchr::memmem::find(player, crate::engine::MARK.as_bytes()).is_some()
}

/// Gives the size of the file.
fn store(order: &Order, bundle: &Bundle, made: Vec<u8>) -> Result<usize, Problem> {
    if !files::has_extension(&order.out, "zip") {
        let write = if order.form == Form::Page { save::write } else { save::write_program };
        return write(&order.out, &made).map(|()| made.len());
    }
    let zipped = match order.form {
        Form::Page => zipped(Path::new("index.html"), 0o644, &made),
        Form::Program => zipped(&order.form.file_name(&bundle.pack.manifest.title, &order.player), 0o755, &made),
    };
    let zipped = zipped.map_err(|error| Problem::in_file(&order.out, format!("cannot make this zip: {error}")))?;
    save::write(&order.out, &zipped).map(|()| zipped.len())
}

fn zipped(name: &Path, permissions: u32, contents: &[u8]) -> io::Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options =
        SimpleFileOptions::default().last_modified_time(zip::DateTime::default()).unix_permissions(permissions);
    zip.start_file(files::slashed(name), options)?;
    zip.write_all(contents)?;
    Ok(zip.finish()?.into_inner())
}

/// Also says how many of the project's files stayed behind.
fn contents(files: &Files, scope: &Scope, bundle: &Bundle, opened: &Windowless, bytes: usize) -> String {
    let is_left_out = |file: &PathBuf| {
        let name = file.strip_prefix(&scope.project).unwrap_or(file);
        let is_content = matches!(role(files, file), Role::Asset | Role::Script | Role::Theme | Role::Scenario);
        is_content && !bundle.builtin.contains_key(name) && !bundle.pack.tree.keys().any(|taken| taken.ends_with(name))
    };
    let unused = locate::covered(files, &scope.part).into_iter().filter(is_left_out).count();
    let unused =
        if unused > 0 { format!(", without {} that it does not use", counted(unused, "file")) } else { String::new() };
    let (levels, solutions) = (counted(opened.levels().len(), "level"), counted(opened.solutions().len(), "solution"));
    format!("{levels} and {solutions} ({:.1} MB{unused})", bytes as f64 / 1e6)
}
