//! Files and places as editors name them: by URI, and by line and UTF-16 unit.

use crate::engine::content::files::{EMBEDDED_ROOT, Files, slashed};
use crate::engine::problem::At;
use crate::host::desktop::{disk, save, system};
use lsp_types::{Location, Position, Range, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// An open file keeps the URI that the editor knows it by, which may lead through a link.
#[derive(Default)]
pub struct Addresses {
    pub open: BTreeMap<PathBuf, Uri>,
}

/// An editor can show only what is on disk, so a built-in file gets a copy here.
fn copies() -> PathBuf {
    disk::absolute(&system::data_folder().join("built-in"))
}

/// `None` for what is no file, such as a buffer without a name.
pub fn path_of(uri: &Uri) -> Option<PathBuf> {
    uri.scheme().filter(|scheme| scheme.eq_lowercase("file"))?;
    let path = percent_decode_str(uri.path().as_str()).decode_utf8_lossy();
    let path = disk::absolute(path.strip_prefix('/').filter(|_| cfg!(windows)).unwrap_or(&path).as_ref());
    Some(path.strip_prefix(copies()).map_or(path.clone(), |name| Path::new(EMBEDDED_ROOT).join(name)))
}

fn copy_of(files: &Files, path: &Path) -> Option<PathBuf> {
    let copy = copies().join(path.strip_prefix(EMBEDDED_ROOT).ok()?);
    let bytes = files.read(path).ok()?;
    if files.read(&copy).ok().as_ref() != Some(&bytes) {
        // It is read-only, which keeps it from being written over, and there may be none yet.
        let _ = std::fs::remove_file(&copy);
        save::write(&copy, &bytes).ok()?;
        let mut permissions = copy.metadata().ok()?.permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(&copy, permissions).ok()?;
    }
    Some(copy)
}

impl Addresses {
    pub fn uri_of(&self, files: &Files, path: &Path) -> Option<Uri> {
        if let Some(known) = self.open.get(path) {
            return Some(known.clone());
        }
        let path = slashed(&if path.starts_with(EMBEDDED_ROOT) { copy_of(files, path)? } else { path.into() });
        format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED)).parse().ok()
    }

    pub fn location(&self, files: &Files, at: &At) -> Option<Location> {
        Some(Location::new(self.uri_of(files, &at.source.path)?, range_of(&at.source.text, &at.span)))
    }
}

/// A position beyond its line is the line's end.
pub fn byte_at(text: &str, position: Position) -> usize {
    let start: usize = text.split_inclusive('\n').take(position.line as usize).map(str::len).sum();
    let mut units = 0;
    let is_there = |letter: char| {
        units += letter.len_utf16();
        letter == '\n' || units > position.character as usize
    };
    text[start..].find(is_there).map_or(text.len(), |length| start + length)
}

pub fn range_of(text: &str, span: &std::ops::Range<usize>) -> Range {
    let position = |byte: usize| {
        let in_line = text[..byte].rsplit('\n').next().unwrap_or("");
        Position::new(text[..byte].matches('\n').count() as u32, in_line.encode_utf16().count() as u32)
    };
    Range::new(position(span.start), position(span.end))
}
