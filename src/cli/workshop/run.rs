//! `rockery run`.

use super::animation::Animation;
use super::level;
use crate::cli::output::{Done, Stop};
use crate::cli::output::{report, say, say_json};
use crate::engine::content::files::Files;
use crate::engine::content::input;
use crate::engine::content::input::Input;
use crate::engine::content::picture;
use crate::engine::content::replay::Replay;
use crate::engine::content::theme::Theme;
use crate::engine::problem::{Problem, strictly};
use crate::engine::run::{Run, Screen, Setup};
use crate::engine::script::output::{Event, Item};
use crate::engine::script::trace::Target;
use crate::engine::{draw, limits};
use crate::host::desktop::watch::Watcher;
use crate::host::desktop::{disk, opening, save};
use std::path::{Path, PathBuf};

const PNG_SIDE_PX: u32 = 2400;
const GIF_SIDE_PX: u32 = 800;
/// A longer run skips ticks, to keep its GIF to about this many frames.
const GIF_FRAMES: usize = 600;

#[derive(clap::Args)]
pub struct Options {
    /// A scenario's file, a built-in name (GAME/LEVEL), a pack, or a foreign level file
    scenario: PathBuf,
    /// Which level of a pack or a foreign file: a number from 1, or a name [default: 1]
    #[arg(long, value_name = "LEVEL")]
    level: Option<String>,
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
    /// Override SETTING=VALUE or KIND.TUNING=VALUE; repeatable
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// Play under another theme
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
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

struct Job {
    setup: Setup,
    seed: u64,
    inputs: Vec<Input>,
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
    let theme = options.theme.as_ref().map(|name| disk::absolute(Path::new(name))).filter(|file| file.is_file());
    let watched: Vec<&Path> = [&path].into_iter().chain(&replay).chain(&theme).map(PathBuf::as_path).collect();
    let mut last: Option<Job> = None;
    loop {
        watcher.watch(&[&files.project_of(&path), files.builtin()], &watched);
        for failure in watcher.take_failures() {
            eprintln!("rockery: {failure}");
        }
        match prepare(options, &files, &path) {
            // This command's own output may lie in a watched folder, and is no reason to run again.
            Ok(job)
                if last.as_ref().is_some_and(|last| {
                    last.setup.same(&job.setup) && (last.seed, &last.inputs) == (job.seed, &job.inputs)
                }) => {}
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

fn prepare(options: &Options, files: &Files, path: &Path) -> Result<Job, Stop> {
    let replay = match &options.replay {
        Some(file) if !file.exists() => {
            return Err(Stop::Usage(format!("there is no replay file `{}`", file.display())));
        }
        Some(file) => Some(strictly(|problems| Replay::load(files, &disk::absolute(file), problems))?),
        None => None,
    };
    let theme = options.theme.as_ref().or(replay.as_ref().and_then(|replay| replay.theme.as_ref()));
    let mut setup = level::load(files, path, options.level.as_deref(), theme.map(String::as_str))?;
    let mut inputs = input::parse_text(options.input.as_deref().unwrap_or(""), setup.theme()).map_err(|error| {
        Stop::Usage(format!(
            "in --input, at `{}`: {}",
            options.input.as_ref().map_or("", |text| &text[error.span]),
            error.message
        ))
    })?;
    if let Some(replay) = &replay {
        setup = setup.with_overrides(&replay.overrides).map_err(|why| replay.input_at.error(why))?;
        inputs = strictly(|problems| replay.inputs(setup.theme(), problems))?;
    }
    inputs.resize(options.ticks.map_or(inputs.len(), |ticks| ticks as usize), Input::default());
    let setup = setup.with_overrides(&options.set).map_err(|why| Stop::Usage(format!("in --set: {why}")))?;
    Ok(Job { setup, seed: options.seed.or(replay.map(|replay| replay.seed)).unwrap_or(1), inputs })
}

fn picture_of(run: &mut Run, side_px: u32) -> Result<image::RgbaImage, Problem> {
    let shapes = run.screen()?.shapes;
    let time_ms = (run.world().tick as f64 * tick_ms(run)) as u64;
    Ok(draw::render(&run.setup.rules, run.world(), &shapes, time_ms, side_px))
}

fn tick_ms(run: &Run) -> f64 {
    if run.machine.ticks_per_second > 0.0 { 1000.0 / run.machine.ticks_per_second } else { 200.0 }
}

fn play(options: &Options, job: &Job) -> Done {
    let mut run = Run::new(job.setup.clone(), job.seed)?;
    run.machine.plain = options.plain;
    run.machine.profile = options.profile.then(Box::default);
    let stride = job.inputs.len().div_ceil(GIF_FRAMES).max((30.0 / tick_ms(&run)).ceil() as usize);
    let mut animation = options.gif.as_deref().map(Animation::begin).transpose()?;
    for (index, input) in job.inputs.iter().map(Some).chain([None]).enumerate() {
        let input = input.filter(|_| !run.is_over());
        if let Some(animation) = animation.as_mut().filter(|_| index % stride == 0 || input.is_none()) {
            let ms = if input.is_none() { 1000.0 } else { tick_ms(&run) * stride as f64 };
            animation.add(picture_of(&mut run, GIF_SIDE_PX)?, ms as u32)?;
        }
        let stepped = input.map(|input| run.step(input));
        for event in run.machine.output.events.drain(..) {
            match event {
                Event::Print(who, text) => eprintln!("{who}: {text}"),
                Event::Say(text) if !options.json => say(text),
                _ => {}
            }
        }
        let Some(stepped) = stepped else { break };
        stepped?;
    }
    if let Some(path) = &options.png {
        save::write(path, &picture::encode(&picture_of(&mut run, PNG_SIDE_PX)?))?;
    }
    animation.map(Animation::finish).transpose()?;
    if let Some(path) = &options.record {
        save::write(path, run.record()?.replay.to_text().as_bytes())?;
    }
    if let Some(path) = &options.test {
        save::write(path, run.record()?.to_test()?.as_bytes())?;
    }
    let target = options.why.as_ref().map(|text| Target::parse(text, run.world(), run.setup.theme())).transpose();
    let why = target.map_err(|why| Stop::Usage(format!("in --why: {why}")))?.map(|target| run.fork().why(&target));
    let profile = run.machine.profile_rows();
    if options.json {
        let mut report = run.world().report(run.setup.theme());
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
    if options.hud {
        let Screen { hud, panel, card, .. } = run.screen()?;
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
        Item::Toggle(setting) => format!("[{}]", theme.settings[*setting].label),
    }
}

fn summarise(run: &Run) {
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
    let vars = theme.vars.iter().zip(&world.vars).filter(|(var, _)| !var.hidden);
    say(vars.map(|(var, value)| format!("{} = {value}", var.name)).collect::<Vec<_>>().join(", "));
}
