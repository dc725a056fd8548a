//! Reading from the real disk.

use super::system;
use crate::engine::content::disk::{Disk, no_such_file};
use crate::engine::content::files::{Bytes, EMBEDDED_ROOT, Files};
use crate::engine::problem::Problem;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// This machine's file system.
#[derive(Debug)]
pub struct RealDisk;

/// The disk, with the built-in project that is compiled in. The engine has its clock from here on.
pub fn with_embedded() -> Files {
    system::install();
    Files::embedded().with_disk(Arc::new(RealDisk))
}

/// In a checkout the built-in project is the one on disk; elsewhere it is compiled in.
pub fn discover() -> Files {
    match checkout() {
        Some(root) => with_embedded().with_builtin(absolute(&root)),
        None => with_embedded(),
    }
}

/// The repository that the working folder or this program lies in.
pub fn checkout() -> Option<PathBuf> {
    let is_checkout = |folder: &&Path| {
        let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
        manifest.lines().any(|line| line.trim() == r#"name = "rockery""#) && folder.join("themes").is_dir()
    };
    let starts = [std::env::current_dir().ok(), std::env::current_exe().ok()];
    starts.iter().flatten().find_map(|start| start.ancestors().find(is_checkout).map(Path::to_path_buf))
}

/// The path from the root, with links in its folders followed, so that one file has one name.
pub fn absolute(path: &Path) -> PathBuf {
    if path.starts_with(EMBEDDED_ROOT) {
        return path.to_path_buf();
    }
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_path_buf());
    let existing = path.ancestors().find(|folder| folder.is_dir());
    let resolved =
        existing.and_then(|folder| Some((dunce::canonicalize(folder).ok()?, path.strip_prefix(folder).ok()?)));
    resolved.map_or_else(|| path.clone(), |(folder, rest)| folder.components().chain(rest.components()).collect())
}

/// The files and folders that lie directly in a folder, sorted.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut found: Vec<PathBuf> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    found.sort();
    found
}

impl Disk for RealDisk {
    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn read(&self, path: &Path, most_bytes: u64) -> Result<Bytes, Problem> {
        let failed = |error: std::io::Error| match error.kind() {
            std::io::ErrorKind::NotFound => no_such_file(path),
            _ => Problem::in_file(path, format!("cannot read this file: {error}")),
        };
        let about = fs::metadata(path).map_err(failed)?;
        if !about.is_file() {
            return Err(Problem::in_file(path, "this is not an ordinary file"));
        }
        if about.len() > most_bytes {
            return Err(Problem::in_file(path, format!("this file is over the size limit of {} MB", most_bytes >> 20)));
        }
        fs::read(path).map(Bytes::from).map_err(failed)
    }

    fn starts_with(&self, path: &Path, bytes: &[u8]) -> bool {
        let mut start = vec![0; bytes.len()];
        fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == bytes
    }

    fn files_in(&self, folder: &Path) -> Vec<PathBuf> {
        entries(folder).into_iter().filter(|path| path.is_file()).collect()
    }

    fn files_below(&self, folder: &Path) -> Vec<PathBuf> {
        let mut found = Vec::new();
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with('.') || name.ends_with('~') {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                found.append(&mut self.files_below(&entry.path()));
            } else if entry.path().is_file() {
                found.push(entry.path());
            }
        }
        found
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        dunce::canonicalize(path).ok()
    }
}
