//! What a folder of BDCFF files holds, without converting any.

use super::{Foreign, Import, bdcff};
use crate::engine::content::files::{self, Files};
use crate::engine::content::text;
use crate::engine::limits;
use crate::play::library::CaveSet;
use std::path::{Path, PathBuf};

fn summary(files: &Files, path: &Path) -> Result<(Import, usize), String> {
    let bytes = files.disk().read(path, limits::CAVE_FILE_BYTES as u64).map_err(|problem| problem.message)?;
    let foreign = Foreign::new(files, path, &bytes, "");
    bdcff::recognises(&foreign.source.text).then(|| bdcff::summary(&foreign)).ok_or("this is no BDCFF file".into())
}

/// The `.bd` files in and below a folder, by name.
pub fn cave_sets(files: &Files, folder: &Path) -> Vec<CaveSet> {
    let set = |path: PathBuf| {
        let (name, author, caves, fault) = match summary(files, &path) {
            Ok((Import { name, author, .. }, caves)) => (name, author, caves, None),
            Err(why) => (String::new(), String::new(), 0, Some(why)),
        };
        let name = if name.is_empty() { text::title(&files::stem(&path)) } else { name };
        CaveSet { path, name, author, caves, fault }
    };
    let found = files.list(folder).into_iter().filter(|path| files::has_extension(path, "bd"));
    let mut sets: Vec<CaveSet> = found.map(set).collect();
    sets.sort_by_cached_key(|set| text::natural_order(&set.name));
    sets
}
