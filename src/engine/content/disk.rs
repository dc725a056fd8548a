//! The files outside memory, as the host lets content see them.

use super::files::Bytes;
use crate::engine::problem::Problem;
use std::path::{Path, PathBuf};

/// A place to read files from. By default it has none.
pub trait Disk: std::fmt::Debug + Send + Sync {
    fn is_file(&self, _path: &Path) -> bool {
        false
    }

    fn is_folder(&self, _path: &Path) -> bool {
        false
    }

    /// An ordinary file of at most this size.
    fn read(&self, path: &Path, _most_bytes: u64) -> Result<Bytes, Problem> {
        Err(no_such_file(path))
    }

    fn starts_with(&self, _path: &Path, _bytes: &[u8]) -> bool {
        false
    }

    /// The files that lie directly in a folder, sorted.
    fn files_in(&self, _folder: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    /// The files anywhere below a folder, without hidden ones and those behind links to folders.
    fn files_below(&self, _folder: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    /// The path with every link followed, if it leads anywhere.
    fn real_path(&self, _path: &Path) -> Option<PathBuf> {
        None
    }
}

/// For content that lies wholly in memory.
#[derive(Debug)]
pub struct NoDisk;

impl Disk for NoDisk {}

pub fn no_such_file(path: &Path) -> Problem {
    Problem::in_file(path, "there is no such file")
}
