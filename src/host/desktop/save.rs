//! Safe saving: after a crash at any moment, a file is the old one or the new one, whole.

use crate::engine::problem::Problem;
use std::path::Path;
use std::{fs, io};

/// Writes beside the file and renames over it, making the folders that it needs.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    write_from(path, bytes)
}

/// The same with contents that need not be in memory.
pub fn write_from(path: &Path, contents: impl io::Read) -> Result<(), Problem> {
    let failed = |error| Problem::in_file(path, format!("cannot save: {error}; choose another place, or fix this one"));
    replace(path, contents).map_err(failed)
}

/// Saves a file that can then be run.
pub fn write_program(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    write(path, bytes)?;
    #[cfg(unix)]
    if path.is_file() {
        let allowed = fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755));
        allowed.map_err(|error| Problem::in_file(path, format!("cannot let this file be run: {error}")))?;
    }
    Ok(())
}

fn replace(path: &Path, mut contents: impl io::Read) -> io::Result<()> {
    // Saving through a link changes its target, as an editor would.
    let path = dunce::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|about| !about.is_file() && !about.is_dir()) {
        return io::copy(&mut contents, &mut fs::File::create(path)?).map(drop);
    }
    if existing.as_ref().is_some_and(|about| about.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let create = |path: &Path| fs::File::options().write(true).create_new(true).open(path);
    let mut file = tempfile::Builder::new().prefix(".saving-").make_in(folder, create)?;
    io::copy(&mut contents, &mut file)?;
    if let Some(about) = existing.filter(fs::Metadata::is_file) {
        file.as_file().set_permissions(about.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|failed| failed.error)
}
