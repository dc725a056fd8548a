//! `rockery new`.

use crate::authoring::packing;
use crate::authoring::starter::{self, Origin, TEMPLATES};
use crate::cli::output::{Done, Stop};
use crate::cli::output::{quoted, say};
use crate::engine::content::theme::Theme;
use crate::engine::content::{files, text};
use crate::host::desktop::disk;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// The project's folder; it is made if it does not exist
    dir: PathBuf,
    /// Build on this built-in theme, instead of a small game of the project's own
    #[arg(long, value_name = "THEME")]
    from: Option<String>,
    /// The game to begin with
    #[arg(long, value_name = "NAME", value_parser = TEMPLATES.map(|template| template.name), default_value = TEMPLATES[0].name, conflicts_with = "from")]
    template: String,
}

pub fn run(options: &Options) -> Done {
    let files = disk::discover();
    let folder = disk::absolute(&options.dir);
    if !starter::is_free(&folder) {
        return Err(Stop::Usage(format!(
            "`{}` is a file or a project already; name a new folder",
            options.dir.display()
        )));
    }
    let from = options.from.as_ref().map(|name| Theme::find(&files, files.builtin(), name));
    let from = from.transpose().map_err(Stop::Usage)?;
    let title = text::title(&folder.file_name().unwrap_or_default().to_string_lossy());
    let origin = from.as_deref().map_or(Origin::Template(&options.template), Origin::Theme);
    let tree = starter::project(&files, &folder, &title, origin)?;
    packing::write_tree(&tree, &folder)?;
    let first = starter::first_of(&tree).cloned().unwrap_or_default();
    let level = quoted(&options.dir.join(&first));
    let game = files::stem(first.parent().unwrap_or(&first));
    say(format!("made {}; its README.md says what is in it", quoted(&options.dir)));
    say(format!("its theme is `{game}`"));
    say(format!("  rockery {level}        plays it\n  rockery edit {level}   edits it"));
    Ok(())
}
