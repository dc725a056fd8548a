//! `rockery export`.

use crate::authoring::export::{self, Form, Order};
use crate::authoring::packing;
use crate::cli::output::{Done, Stop, complain, say};
use crate::cli::player;
use crate::engine::problem::Problems;
use crate::host::desktop::disk;
use crate::play::library;
use crate::play::standalone::gathering::Scope;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("form").required(true))]
pub struct Options {
    /// A project, a pack, a folder of levels, a level, or a built-in game's name
    path: PathBuf,
    /// Write one web page
    #[arg(long, group = "form")]
    web: bool,
    /// Write one program
    #[arg(long, group = "form")]
    exe: bool,
    /// The file to write; NAME.zip wraps it [default: named after the game's title]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The player to put the game in: one for another desktop, or a web player that lies elsewhere
    #[arg(long, value_name = "FILE")]
    player: Option<PathBuf>,
    /// Leave this level out, such as one that is not finished; may be repeated
    #[arg(long, value_name = "LEVEL")]
    without: Vec<String>,
    /// Export even though solutions or rule tests fail
    #[arg(long)]
    anyway: bool,
}

pub fn run(options: &Options) -> Done {
    let mut files = disk::discover();
    let game = player::find_game(&mut files, &options.path)?;
    let form = if options.web { Form::Page } else { Form::Program };
    let player = match &options.player {
        Some(given) if !given.is_file() => return Err(Stop::Usage(format!("there is no file `{}`", given.display()))),
        Some(given) => given.clone(),
        None => form.usual_player().map_err(Stop::Environment)?,
    };
    let scope = Scope::of(&files, &game)?;
    let usual = || form.file_name(&scope.manifest(&files, &Problems::default()).title, &player);
    let out = options.out.clone().unwrap_or_else(usual);
    if out.is_dir() {
        return Err(Stop::Usage(format!("`{}` is a folder; name the file to write with --out", out.display())));
    }
    let find = |name: &String| library::find_level(&files, &scope.project, name).map_err(Stop::Usage);
    let files = packing::leaving_out(&files, &options.without.iter().map(find).collect::<Result<Vec<_>, _>>()?);
    let order = Order { game, form, player, out, anyway: options.anyway };
    let packed = export::write(&files, &order, &Default::default())?;
    complain(&packed.warnings);
    say(format!("exported {} to {}", packed.contents, order.out.display()));
    Ok(())
}
