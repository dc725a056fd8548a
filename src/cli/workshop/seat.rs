//! What `rockery host` and `rockery join` share: one seat's options, and playing it without a window.

use super::run::{read_input, summarise};
use crate::authoring::packing;
use crate::cli::output::{Done, Stop, report, say, say_json};
use crate::engine::content::files::Files;
use crate::engine::content::input::Input;
use crate::engine::content::theme::Theme;
use crate::engine::limits;
use crate::engine::problem::Problem;
use crate::engine::script::output::Event;
use crate::host::desktop::playback_thread::Mailbox;
use crate::host::desktop::{network, save, system};
use crate::play::network::keepsake::Keepsake;
use crate::play::network::{Introduction, Lobby, Report, Side, Wish};
use crate::play::playback::Update;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// As `--input`, it stands for standard input.
const LINES: &str = "-";
const LONGEST_WAIT: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
pub struct Options {
    /// What joining takes [default for the host: a fresh one]
    #[arg(long, value_name = "TEXT")]
    pub code: Option<String>,
    /// The seat to take, from 1 [default: the first free one]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(limits::SEATS)))]
    pub seat: Option<u8>,
    /// Take no seat
    #[arg(long, conflicts_with_all = ["seat", "input"])]
    pub watch: bool,
    /// The name that the others see
    #[arg(long, value_name = "TEXT")]
    pub name: Option<String>,
    /// Play the seat without a window, by words written as player 1's; `-` reads them from standard input as they come
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    input: Option<String>,
    /// Play without a window, and print the final state as one line of JSON
    #[arg(long)]
    json: bool,
    /// Without a window: write the whole game as a replay file
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Without a window: write the game and its replay as a pack
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

impl Options {
    pub fn has_window(&self) -> bool {
        self.input.is_none() && !self.json
    }

    pub fn check_for_a_window(&self) -> Done {
        if self.record.is_some() || self.save.is_some() {
            return Err(Stop::Usage(
                "--record and --save go with --input or --json; in the window, use Save the game".into(),
            ));
        }
        if !system::has_display() {
            return Err(Stop::Environment("there is no display; to play without a window, add --input TEXT".into()));
        }
        Ok(())
    }

    pub fn check_files(&self, files: &Files) -> Done {
        Ok(self.save.iter().try_for_each(|path| packing::check_replaceable(files, path))?)
    }

    pub fn wish(&self) -> Wish {
        if self.watch { Wish::Watch } else { self.seat.map_or(Wish::Any, Wish::Seat) }
    }

    pub fn introduction(&self, usual_name: &str) -> Result<Introduction, Stop> {
        network::introduction(self.name.as_deref().unwrap_or(usual_name), self.wish(), true).map_err(Stop::Environment)
    }

    /// All of `--input`, unless it comes from standard input.
    pub fn written_input(&self, theme: &Theme) -> Result<Option<Vec<Input>>, Stop> {
        let text = Some(self.input.as_deref().unwrap_or("")).filter(|text| *text != LINES);
        text.map(|text| read_own_input(text, theme)).transpose()
    }
}

fn read_own_input(text: &str, theme: &Theme) -> Result<Vec<Input>, Stop> {
    let inputs = read_input(text, theme)?;
    match inputs.iter().find(|input| input.presses().iter().any(|press| press.player != 1)) {
        Some(word) => {
            Err(Stop::Usage(format!("in --input, at `{word}`: write a seat's input as player 1's, without `p2.`")))
        }
        None => Ok(inputs),
    }
}

/// One side of a game, on the command's own thread.
pub struct Windowless<'a, S> {
    pub side: S,
    options: &'a Options,
    mailbox: Mailbox,
    /// Of standard input, until it ends.
    lines: Option<Receiver<String>>,
    has_given: bool,
    has_left_out_a_line: bool,
    is_interrupted: Arc<AtomicBool>,
}

impl<'a, S: Side> Windowless<'a, S> {
    pub fn new(side: S, mailbox: Mailbox, options: &'a Options) -> Result<Self, Stop> {
        let is_interrupted = system::interruption().map_err(|error| Stop::Environment(error.to_string()))?;
        let lines = (options.input.as_deref() == Some(LINES)).then(|| {
            let ((sender, lines), waker) = (mpsc::channel(), mailbox.sender.clone());
            system::spawn("input", move || {
                for line in std::io::stdin().lines().map_while(Result::ok) {
                    drop((sender.send(line), waker.send(None)));
                }
            });
            lines
        });
        Ok(Self { side, options, mailbox, lines, has_given: false, has_left_out_a_line: false, is_interrupted })
    }

    /// The words can only be read once there are rules to read them by.
    fn give_input(&mut self) -> Done {
        let Some(rules) = self.side.history().map(|history| history.latest.rules.clone()) else { return Ok(()) };
        if !std::mem::replace(&mut self.has_given, true) {
            let all = self.options.written_input(&rules.theme)?;
            self.side.give(all.as_deref().unwrap_or_default(), all.is_some(), system::now());
        }
        while let Some(lines) = &self.lines {
            match lines.try_recv() {
                Ok(line) => match read_own_input(&line, &rules.theme) {
                    Ok(inputs) => self.side.give(&inputs, false, system::now()),
                    Err(stop) => {
                        report(Err(stop));
                        eprintln!("That line is left out, and the game goes on.");
                        self.has_left_out_a_line = true;
                    }
                },
                Err(mpsc::TryRecvError::Empty) => break,
                Err(mpsc::TryRecvError::Disconnected) => {
                    self.side.give(&[], true, system::now());
                    self.lines = None;
                }
            }
        }
        Ok(())
    }

    /// Waits for something to happen, and deals with it. Gives the failure of a script, if there is one.
    pub fn step(&mut self) -> Result<Option<Problem>, Stop> {
        if self.is_interrupted.load(Ordering::Relaxed) {
            return Err(self.stopped("Interrupted."));
        }
        self.give_input()?;
        let wait =
            self.side.next_tick().map_or(LONGEST_WAIT, |due| due.saturating_sub(system::now()).min(LONGEST_WAIT));
        if let Ok(Some(instruction)) = self.mailbox.inbox.recv_timeout(wait) {
            self.side.handle(instruction, system::now());
        }
        self.side.advance(system::now());
        let playback = self.side.playback();
        for event in playback.run_mut().map(|run| std::mem::take(&mut run.machine.output.events)).unwrap_or_default() {
            match event {
                Event::Print(who, text) => eprintln!("{who}: {text}"),
                Event::Say(text) if !self.options.json => say(text),
                _ => {}
            }
        }
        let mut failure = None;
        for update in playback.take_updates() {
            match update {
                Update::Network(Report::Notice(notice)) => eprintln!("{notice}"),
                Update::Stalled(problem) => failure = problem,
                _ => {}
            }
        }
        Ok(failure)
    }

    /// For a game that ends before its time, with a sentence that says why.
    pub fn stopped(&self, why: &str) -> Stop {
        let tick = self.side.history().map(|history| format!(" The game was at tick {}.", history.tick()));
        Stop::Environment(format!("{why}{}", tick.unwrap_or_default()))
    }

    /// Prints what `run` would if the game was played out, and writes the files that were asked for in any case.
    pub fn conclude(&mut self, played: Done, lobby: &Lobby, files: &Files) -> Done {
        if played.is_ok() {
            self.print();
        }
        match (played, self.keep(lobby, files)) {
            (Ok(()), Ok(())) if self.has_left_out_a_line => Err(Stop::Usage("some of --input was left out".into())),
            (Ok(()), kept) => kept,
            (stopped, kept) => {
                report(kept);
                stopped
            }
        }
    }

    fn print(&mut self) {
        match self.side.playback().run() {
            Some(run) if self.options.json => say_json(&run.world().report(run.setup.theme())),
            Some(run) => summarise(run),
            None => {}
        }
    }

    fn keep(&mut self, lobby: &Lobby, files: &Files) -> Done {
        let world = self.side.playback().run().map(|run| run.world().clone());
        let Some((history, world)) = self.side.history().zip(world) else { return Ok(()) };
        if let Some(path) = &self.options.save {
            let bytes = Keepsake::of(history, &world, lobby, files).pack.to_bytes();
            save::write(path, &bytes.map_err(|error| Problem::in_file(path, error.to_string()))?)?;
        }
        if let Some(path) = &self.options.record {
            let replay = history.replay(&history.latest).map_err(|why| Problem::in_file(path, why))?;
            save::write(path, replay.to_text().as_bytes())?;
        }
        Ok(())
    }
}
