//! `rockery run`.

use super::filming::{Film, Lens, Soundtrack};
use super::level;
use crate::cli::output::{Done, Stop};
use crate::cli::output::{report, say, say_json};
use crate::engine::content::files::Files;
use crate::engine::content::input;
use crate::engine::content::input::Input;
use crate::engine::content::picture;
use crate::engine::content::replay::Replay;
use crate::engine::content::theme::Theme;
use crate::engine::problem::strictly;
use crate::engine::run::edits::Edits;
use crate::engine::run::{Journey, Run, Screen, Setup, Solution};
use crate::engine::script::output::ChoiceAnswer;
use crate::engine::script::output::{Event, Item};
use crate::engine::script::trace::Target;
use crate::engine::{draw, limits};
use crate::host::desktop::watch::Watcher;
use crate::host::desktop::{disk, opening, save};
use std::path::{Path, PathBuf};

const PNG_SIDE_PX: u32 = 2400;

#[derive(clap::Args)]
pub struct Options {
    /// A scenario's or a campaign's file, a built-in name (GAME/LEVEL), a pack, or a foreign level file
    scenario: PathBuf,
    #[command(flatten)]
    level: level::Options,
    /// One word for each tick, such as "right*3 . fire+left"
    #[arg(long, value_name = "TEXT", conflicts_with = "replay")]
    input: Option<String>,
    /// Take the input, seed, theme and overrides from a replay file
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// How many ticks to run in all [default: as many as the input has]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=limits::INPUT_TICKS as u64))]
    ticks: Option<u64>,
    /// The seed of the dice [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the run as a replay file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write the run as a rule test
    #[arg(long, value_name = "FILE")]
    test: Option<PathBuf>,
    /// Write the final board as a picture
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write the whole run as an animation
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Have --png and --gif show what the camera does, not the whole level
    #[arg(long)]
    view: bool,
    /// Write what the run sounds like, music included
    #[arg(long, value_name = "FILE")]
    wav: Option<PathBuf>,
    /// Explain the latest changes to a cell, to a var, or how the run ended
    #[arg(long, value_name = "X,Y|VAR|end", allow_hyphen_values = true)]
    why: Option<String>,
    /// Also print the score display, the side panel and the card, as the theme's scripts fill them
    #[arg(long, conflicts_with = "json")]
    hud: bool,
    /// Run again after every saved change
    #[arg(long)]
    watch: bool,
    /// Use rhai's own interpreter, and call every script every tick
    #[arg(long)]
    pub plain: bool,
    /// Show the time and the calls of each kind
    #[arg(long)]
    profile: bool,
    /// Print the final state as one line of JSON
    #[arg(long)]
    json: bool,
}

fn levels(job: &Solution) -> impl Iterator<Item = &Setup> {
    [&job.setup].into_iter().chain(job.route.iter().flat_map(|route| route.levels()))
}

fn is_same(one: &Solution, other: &Solution) -> bool {
    (one.replay.seed, &one.replay.edits, &one.inputs) == (other.replay.seed, &other.replay.edits, &other.inputs)
        && levels(one).count() == levels(other).count()
        && levels(one).zip(levels(other)).all(|(own, theirs)| own.same(theirs))
}

pub fn run(options: &Options) -> Done {
    let files = disk::discover();
    let path = opening::find(&files, &options.scenario).map_err(Stop::Usage)?;
    if let Some(taken) = options.test.as_ref().filter(|test| test.exists()) {
        return Err(Stop::Usage(format!(
            "`{}` exists, and may hold other tests; give --test a new name",
            taken.display()
        )));
    }
    if !options.watch {
        return play(options, &prepare(options, &files, &path)?);
    }
    let (sender, changes) = std::sync::mpsc::channel();
    let watcher = Watcher::new(move || sender.send(()).unwrap_or(()));
    let replay = options.replay.as_deref().map(disk::absolute);
    let named = options.level.theme.iter().chain(&options.level.mods);
    let theme: Vec<PathBuf> = named.map(|name| disk::absolute(Path::new(name))).filter(|file| file.is_file()).collect();
    let watched: Vec<&Path> = [&path].into_iter().chain(&replay).chain(&theme).map(PathBuf::as_path).collect();
    let mut last: Option<Solution> = None;
    loop {
        watcher.watch(&[&files.project_of(&path), files.builtin()], &watched);
        for failure in watcher.take_failures() {
            eprintln!("rockery: {failure}");
        }
        match prepare(options, &files, &path) {
            // This command's own output may lie in a watched folder, and is no reason to run again.
            Ok(job) if last.as_ref().is_some_and(|last| is_same(last, &job)) => {}
            Ok(job) => {
                report(play(options, &job));
                last = Some(job);
            }
            Err(stop) => {
                report(Err(stop));
                last = None;
            }
        }
        if changes.recv().is_err() {
            return Ok(());
        }
    }
}

fn prepare(options: &Options, files: &Files, path: &Path) -> Result<Solution, Stop> {
    let replay = match &options.replay {
        Some(file) if !file.exists() => {
            return Err(Stop::Usage(format!("there is no replay file `{}`", file.display())));
        }
        Some(file) => Some(strictly(|problems| Replay::load(files, &disk::absolute(file), problems))?),
        None => None,
    };
    let level::Loaded { setup, route } = options.level.load(files, path, replay.as_ref())?;
    if route.is_some() && options.test.is_some() {
        return Err(Stop::Usage("a rule test is of one level; name that, or use --record for the campaign".into()));
    }
    let edits = replay.as_ref().map(|replay| Edits::of(replay, &setup)).transpose()?.unwrap_or_default();
    if !edits.is_empty() && options.test.is_some() {
        return Err(Stop::Usage("a rule test cannot hold the edits that this replay has".into()));
    }
    let mut inputs = match &replay {
        Some(replay) => strictly(|problems| edits.inputs(replay, &setup, problems))?,
        None => read_input(options.input.as_deref().unwrap_or(""), setup.theme())?,
    };
    inputs.resize(options.ticks.map_or(inputs.len(), |ticks| ticks as usize), Input::default());
    let mut replay = replay.unwrap_or(Replay { seed: 1, ..Replay::default() });
    replay.seed = options.seed.unwrap_or(replay.seed);
    Ok(Solution { setup, route, replay, inputs, edits })
}

pub(super) fn read_input(text: &str, theme: &Theme) -> Result<Vec<Input>, Stop> {
    input::parse_text(text, theme)
        .map_err(|error| Stop::Usage(format!("in --input, at `{}`: {}", &text[error.span], error.message)))
}

/// Plays the input, and writes the pictures and the sound that were asked for.
fn film(options: &Options, job: &Solution, lens: &mut Lens) -> Result<Journey, Stop> {
    let mut journey = job.journey()?;
    journey.run.machine.plain = options.plain;
    journey.run.machine.profile = options.profile.then(Box::default);
    let mut film = options.gif.as_deref().map(|path| Film::begin(path, &journey.run, job.inputs.len())).transpose()?;
    let mut soundtrack = options.wav.as_deref().map(Soundtrack::begin).transpose()?;
    let pass_on_events = |run: &mut Run, lens: &mut Lens, soundtrack: &mut Option<Soundtrack<'_>>| {
        for event in std::mem::take(&mut run.machine.output.events) {
            lens.hear(&event, run);
            soundtrack.iter_mut().for_each(|soundtrack| soundtrack.hear(&event));
            match event {
                Event::Print(who, text) => eprintln!("{who}: {text}"),
                Event::Say(text) if !options.json => say(text),
                _ => {}
            }
        }
        lens.follow(run);
    };
    pass_on_events(&mut journey.run, lens, &mut soundtrack);
    for (index, input) in job.inputs.iter().enumerate() {
        if journey.run.is_over() {
            break;
        }
        if let Some(film) = &mut film {
            film.before_tick(index, &mut journey.run, lens)?;
        }
        let stepped = journey.step(input);
        pass_on_events(&mut journey.run, lens, &mut soundtrack);
        stepped?;
        if let Some(soundtrack) = &mut soundtrack {
            soundtrack.after_tick(&journey.run)?;
        }
    }
    if let Some(path) = &options.png {
        save::write(path, &picture::encode(&lens.picture(&mut journey.run, PNG_SIDE_PX)?))?;
    }
    film.map(|film| film.finish(&mut journey.run, lens)).transpose()?;
    soundtrack.map(Soundtrack::finish).transpose()?;
    Ok(journey)
}

fn play(options: &Options, job: &Solution) -> Done {
    let mut lens = Lens::new(options.view);
    let journey = film(options, job, &mut lens)?;
    let (ticks, mut run) = (journey.ticks(), journey.run);
    if let Some(path) = &options.record {
        let recording = if job.route.is_some() || !job.edits.is_empty() { job.record()? } else { run.record()? };
        save::write(path, recording.replay.to_text().as_bytes())?;
    }
    if let Some(path) = &options.test {
        save::write(path, run.record()?.to_test()?.as_bytes())?;
    }
    let target = options.why.as_ref().map(|text| Target::parse(text, run.world(), run.setup.theme())).transpose();
    let why = target.map_err(|why| Stop::Usage(format!("in --why: {why}")))?.map(|target| run.fork().why(&target));
    let profile = run.machine.profile_rows();
    if options.json {
        let mut report = run.world().report(run.setup.theme());
        if job.route.is_some() {
            report.more.insert("level".into(), run.setup.level_name().into());
        }
        if options.profile {
            report.more.insert("profile".into(), serde_json::json!(profile));
        }
        if let Some(why) = why {
            report.more.insert("why".into(), why.to_json());
        }
        say_json(&report);
        return Ok(());
    }
    summarise(&run);
    if job.route.is_some() {
        say(format!("The campaign: {} after {ticks} ticks", run.world().outcome.name()));
    }
    if options.hud {
        let Screen { hud, panel, card, .. } = lens.screen(&mut run)?.0;
        for item in [hud, panel, card].iter().flatten() {
            say(item_text(item, run.setup.theme()));
        }
    }
    if let Some(why) = why {
        say(format!("\n{why}"));
    }
    if options.profile {
        say(format!("\n{:<20} {:>10} {:>10} {:>10}  held back by", "kind", "ms", "calls", "fast path"));
    }
    for row in profile {
        say(format!(
            "{:<20} {:>10.2} {:>10} {:>9.1}%  {}",
            row.kind,
            row.ms,
            row.calls,
            row.quick * 100.0,
            row.held_back_by.unwrap_or_default()
        ));
    }
    Ok(())
}

fn item_text(item: &Item, theme: &Theme) -> String {
    match item {
        Item::Value { label, value, .. } => format!("{label}: {value}"),
        Item::Heading(text, _) | Item::Note(text) => text.clone(),
        Item::Button { label, .. } => format!("[{label}]"),
        Item::Choice(choice) => {
            let answers = choice.answers.iter().enumerate();
            let marked = |(index, answer): (usize, &ChoiceAnswer)| {
                if choice.present == Some(index) { format!("[{}]", answer.label) } else { answer.label.clone() }
            };
            format!("{}: {}", choice.label, answers.map(marked).collect::<Vec<_>>().join(" "))
        }
        Item::Toggle(setting) => format!("[{}]", theme.settings[*setting].label),
    }
}

pub(super) fn summarise(run: &Run) {
    let world = run.world();
    let theme = run.setup.theme();
    for (index, layer) in theme.layers.iter().enumerate() {
        if theme.layers.len() > 1 {
            say(format!("{}:", layer.name));
        }
        say(draw::map_text(world, index, &run.setup.level, theme));
    }
    let reason = if world.reason.is_empty() { String::new() } else { format!(" ({})", world.reason) };
    say(format!(
        "{}: {}{reason} at tick {}, hash {:016x}",
        run.setup.level.name,
        world.outcome.name(),
        world.tick,
        run.hash()
    ));
    if let Some(question) = world.question() {
        say(format!("It asks: {}", question.text));
        for (number, choice) in
            question.choices.iter().map(String::as_str).chain(["(go on)"]).take(question.answers()).enumerate()
        {
            say(format!("  choose({number}): {choice}"));
        }
    }
    if let Some(exit) = &world.exit {
        say(format!(
            "It goes on to `{}`{}",
            exit.level,
            exit.at.iter().map(|id| format!(", at `{id}`")).collect::<String>()
        ));
    }
    let vars = theme.vars.iter().zip(&world.vars).filter(|(var, _)| !var.hidden);
    say(vars.map(|(var, value)| format!("{} = {value}", var.name)).collect::<Vec<_>>().join(", "));
}
