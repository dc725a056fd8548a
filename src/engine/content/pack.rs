//! A pack: a project as one zip file, with its title and author in `pack.toml`.

use super::files::{self, FOLDERS, Files, Tree};
pub use super::manifest::{MANIFEST, Manifest};
use super::node::Node;
use super::text;
use crate::engine::limits;
use crate::engine::problem::{Problem, Problems, Source, strictly};
use std::collections::{BTreeSet, HashMap};
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

pub const EXTENSION: &str = "rockery";

/// A pack, unzipped.
#[derive(Clone, Debug)]
pub struct Pack {
    pub manifest: Manifest,
    pub tree: Tree,
}

/// Whether this is a project's `pack.toml` or an editor's settings, and not a level or a theme that happens to be called so.
pub fn is_about_project(files: &Files, path: &Path) -> bool {
    let is_content = |node: Node| ["theme", "extends", "kinds"].iter().any(|key| node.get(key).is_some());
    [MANIFEST, "taplo.toml", "Rhai.toml"].iter().any(|name| files.project_of(path).join(name) == path)
        && !Node::load(files, path, &Problems::default()).is_some_and(is_content)
}

/// By its name, or by a zip's first bytes.
pub fn is_pack(files: &Files, path: &Path) -> bool {
    let disk = files.disk();
    disk.is_file(path) && (files::has_extension(path, EXTENSION) || disk.starts_with(path, b"PK\x03\x04"))
}

/// A read-me or a licence, which goes along with a project.
pub fn is_note(file: &Path) -> bool {
    let name = files::stem(file).to_uppercase();
    ["README", "LICENSE", "LICENCE", "COPYING"].iter().any(|start| name.starts_with(start))
}

/// The files that archivers and desktops add of their own accord.
fn is_litter(name: &Path) -> bool {
    name.iter().any(|part| part.as_encoded_bytes().starts_with(b".") || part == "__MACOSX")
}

/// Every entry is looked at before any is unpacked, and none is believed about its own size.
fn unzip(bytes: &[u8]) -> Result<Tree, String> {
    let damaged = |error: &dyn std::fmt::Display| format!("this is not a pack, or it is damaged: {error}");
    let too_large = || format!("this pack is over the limit of {} MB when unpacked", limits::PACK_BYTES >> 20);
    let mut zip = ZipArchive::new(Cursor::new(bytes))
        .map_err(|_| damaged(&"its list of files cannot be read; fetch it again"))?;
    if zip.len() > limits::PACK_FILES {
        return Err(format!("this pack is over the limit of {} files", limits::PACK_FILES));
    }
    let mut wanted = Vec::new();
    let mut declared = 0u64;
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(|error| damaged(&error))?;
        let name = entry.name().map_err(|error| damaged(&error))?.into_owned();
        let path = files::relative(&name).map_err(|why| format!("this pack is refused: {why}"))?;
        if entry.is_symlink() {
            return Err(format!("this pack is refused: `{name}` is a link; a pack holds ordinary files only"));
        }
        declared = declared.saturating_add(entry.size());
        if !entry.is_dir() && !is_litter(&path) && path.file_name().is_some() {
            wanted.push((index, name, path, entry.size()));
        }
    }
    if declared > limits::PACK_BYTES {
        return Err(too_large());
    }
    let mut tree = Tree::new();
    for (index, name, path, size) in wanted {
        let most = files::size_limit(Path::new(&name));
        if size > most {
            return Err(format!("`{name}` in this pack is over the size limit of {} MB", most >> 20));
        }
        let mut contents = Vec::new();
        let entry = zip.by_index(index).map_err(|error| damaged(&error))?;
        entry.take(size + 1).read_to_end(&mut contents).map_err(|error| damaged(&error))?;
        if contents.len() as u64 != size {
            return Err(damaged(&format!("`{name}` does not have the size that it claims")));
        }
        if tree.insert(path, contents.into()).is_some() {
            return Err(format!("this pack is refused: it holds `{name}` twice"));
        }
    }
    match tree.keys().find(|path| path.ancestors().skip(1).any(|folder| tree.contains_key(folder))) {
        Some(path) => Err(format!("this pack is refused: a folder of `{}` is also a file", files::slashed(path))),
        None => Ok(tree),
    }
}

/// Why Windows or macOS would not take a name, if so.
fn unportable(name: &str) -> Option<String> {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_uppercase();
    let is_port = ["COM", "LPT"]
        .iter()
        .any(|port| stem.strip_prefix(port).is_some_and(|number| matches!(number.as_bytes(), [b'1'..=b'9'])));
    if is_port || ["CON", "PRN", "AUX", "NUL"].contains(&stem.as_str()) {
        return Some(format!("Windows keeps the name `{stem}` for a device"));
    }
    if let Some(odd) = name.chars().find(|letter| letter.is_control() || "<>\"|?*\\".contains(*letter)) {
        return Some(format!("Windows allows no `{}` in a name", odd.escape_debug()));
    }
    if name.contains(char::REPLACEMENT_CHARACTER) {
        return Some("its name is not UTF-8".into());
    }
    name.ends_with(['.', ' ']).then(|| "Windows drops a dot or a space at the end of a name".into())
}

/// A warning for each file or folder of a project that will not unpack everywhere.
pub fn unportable_names(project: &Path, tree: &Tree) -> Vec<Problem> {
    let entries: BTreeSet<&Path> = tree.keys().flat_map(|file| file.ancestors()).collect();
    let mut met: HashMap<String, &Path> = HashMap::new();
    let mut warnings = Vec::new();
    for entry in entries {
        let twin = met.insert(files::slashed(entry).to_lowercase(), entry);
        let clash = twin.map(|twin| format!("Windows and macOS cannot tell it from `{}`", files::slashed(twin)));
        if let Some(why) = clash.or_else(|| unportable(&entry.file_name()?.to_string_lossy())) {
            let message = format!("`{}` will not unpack everywhere: {why}; rename it", files::slashed(entry));
            warnings.push(Problem::in_file(&project.join(entry), message).warning());
        }
    }
    warnings
}

/// A project that was zipped together with its own folder.
fn without_wrapper(tree: Tree) -> Tree {
    let first = tree.keys().next().and_then(|path| path.iter().next()).map(PathBuf::from).unwrap_or_default();
    let is_wrapper = !FOLDERS.iter().any(|folder| first == Path::new(folder)) && !tree.contains_key(&first);
    let inner: Option<Tree> =
        tree.iter().map(|(path, bytes)| Some((path.strip_prefix(&first).ok()?.into(), bytes.clone()))).collect();
    inner.filter(|_| is_wrapper).unwrap_or(tree)
}

impl Pack {
    pub fn from_bytes(path: &Path, bytes: &[u8]) -> Result<Self, Vec<Problem>> {
        let tree = without_wrapper(unzip(bytes).map_err(|why| vec![Problem::in_file(path, why)])?);
        if tree.is_empty() {
            return Err(vec![Problem::in_file(path, "this pack is empty")]);
        }
        let source = tree
            .get(Path::new(MANIFEST))
            .map(|bytes| Source { path: path.join(MANIFEST), text: text::decode(bytes).0 });
        let manifest = strictly(|problems| {
            let node = source.and_then(|source| Node::parse(&Arc::new(source), problems));
            Some(Manifest::read(node.as_ref(), path, problems))
        })?;
        Ok(Self { manifest, tree })
    }

    pub fn read(files: &Files, path: &Path) -> Result<Self, Vec<Problem>> {
        Self::from_bytes(path, &files.disk().read(path, limits::PACK_BYTES).map_err(|problem| vec![problem])?)
    }

    /// Reads a pack and makes it appear as a folder of the same name.
    pub fn mount(files: &mut Files, path: &Path) -> Result<Manifest, Vec<Problem>> {
        let Self { manifest, tree } = Self::read(files, path)?;
        files.mount(path, tree);
        Ok(manifest)
    }

    /// The same project always gives the same bytes.
    pub fn to_bytes(&self) -> std::io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let mut tree = self.tree.clone();
        tree.insert(MANIFEST.into(), self.manifest.to_text().as_bytes().into());
        for (path, bytes) in &tree {
            zip.start_file(
                files::slashed(path),
                SimpleFileOptions::default().last_modified_time(zip::DateTime::default()),
            )?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}
