//! Finds what a user means by a path or a name.

use super::{disk, system};
use crate::engine::content::campaign;
use crate::engine::content::files::{self, Files};
use crate::engine::problem::{shown, suggest};
use std::path::{Path, PathBuf};

/// The project around the working folder, else that folder itself.
pub fn project_here(files: &Files) -> PathBuf {
    files.project_around(&disk::absolute(&system::working_folder()))
}

/// A file or folder that exists, or a scenario's name, `GAME/LEVEL`.
pub fn find(files: &Files, given: &Path) -> Result<PathBuf, String> {
    let path = disk::absolute(given);
    if path.exists() {
        return Ok(path);
    }
    let name = files::slashed(given);
    let here = project_here(files).join("scenarios");
    let builtin = files.builtin().join("scenarios");
    let named = [&here, &builtin].into_iter().filter_map(|root| {
        let path = root.join(files::relative(&name).ok()?);
        Some([path.clone(), files.with_extension(&path.with_added_extension("toml"), "toml")])
    });
    named.flatten().find(|path| files.exists(path) || files.is_folder(path)).ok_or_else(|| {
        let known = files.names_in(&builtin).into_iter().filter(|name| !campaign::is_campaign(Path::new(name)));
        let hint = suggest(&name, known.filter_map(|name| name.strip_suffix(".toml").map(str::to_owned)));
        format!("there is no file or built-in scenario `{}`{hint}", shown(given))
    })
}
