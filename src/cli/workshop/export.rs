//! `rockery export`.

use super::level;
use crate::authoring::export::{self, Form, Order};
use crate::authoring::opened::Opened;
use crate::authoring::{locate, packing};
use crate::cli::output::{Done, Stop, complain, say};
use crate::cli::player;
use crate::engine::content::files::{self, Files};
use crate::engine::problem::Problems;
use crate::host::desktop::{disk, opening};
use crate::play::standalone::gathering::Scope;
use crate::play::{library, standalone};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("form").required(true))]
pub struct Options {
    /// A project, a pack, a folder of levels, a level, or a built-in game's name; by default the project around the working folder
    path: Option<PathBuf>,
    /// Write one web page
    #[arg(long, group = "form")]
    web: bool,
    /// Write one program
    #[arg(long, group = "form")]
    exe: bool,
    /// Write one level of the theme `classic` as a BDCFF file
    #[arg(long, group = "form", conflicts_with_all = ["player", "without", "anyway"])]
    bdcff: bool,
    /// With --bdcff: which level of a pack or a foreign file [default: 1]
    #[arg(long, value_name = "LEVEL", requires = "bdcff", conflicts_with_all = ["web", "exe"])]
    level: Option<String>,
    /// With --bdcff: at which difficulty [default: 1]
    #[arg(long, value_name = "N", requires = "bdcff", conflicts_with_all = ["web", "exe"])]
    difficulty: Option<u8>,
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
    let around = || {
        Some(locate::default_project(&files)).filter(|project| files.is_project(project) && project != files.builtin())
    };
    let path = options.path.clone().or_else(around);
    let path = path.ok_or_else(|| Stop::Usage("this folder is in no project; name the game to export".into()))?;
    if options.bdcff {
        return write_cave(files, &path, options);
    }
    let game = player::find_game(&mut files, &path)?;
    let form = if options.web { Form::Page } else { Form::Program };
    let player = match &options.player {
        Some(given) if !given.is_file() => return Err(Stop::Usage(format!("there is no file `{}`", given.display()))),
        Some(given) => given.clone(),
        None => form.usual_player().map_err(Stop::Environment)?,
    };
    let scope = Scope::of(&files, &game)?;
    let usual = || form.file_name(&scope.manifest(&files, &Problems::default()).title, &player);
    // A program has no ending, so its name may be that of its project's folder.
    let beside_folder = |name: PathBuf| if name.is_dir() { format!("{}-game", name.display()).into() } else { name };
    let out = options.out.clone().unwrap_or_else(|| beside_folder(usual()));
    if out.is_dir() {
        return Err(Stop::Usage(format!("`{}` is a folder; name the file to write with --out", out.display())));
    }
    let find = |name: &String| {
        standalone::check_is_one_level(&files, &scope.project, name)
            .and_then(|()| library::find_level(&files, &scope.project, name))
            .map_err(Stop::Usage)
    };
    let files = packing::leaving_out(&files, &options.without.iter().map(find).collect::<Result<Vec<_>, _>>()?);
    let order = Order { game, form, player, out, anyway: options.anyway };
    let packed = export::write(&files, &order, &Default::default())?;
    complain(&packed.warnings);
    say(format!("exported {} to {}", packed.contents, order.out.display()));
    Ok(())
}

fn write_cave(mut files: Files, given: &Path, options: &Options) -> Done {
    let path = opening::find(&files, given).map_err(Stop::Usage)?;
    let opened = Opened::at(&mut files, &path)?;
    let level = level::pick(&opened, &files, &path, options.level.as_deref(), options.difficulty)?;
    let out = options.out.clone().unwrap_or_else(|| format!("{}.bd", files::stem(&level)).into());
    complain(&export::cave::write(&files, &level, &out)?);
    say(format!("exported 1 cave to {}", out.display()));
    Ok(())
}
