//! Where content comes from: the disk, the bundled project, mounted packs and unsaved edits.

use super::text;
use crate::limits;
use crate::problem::{At, Problem, Problems, Source, shown, suggest};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, LazyLock};

pub type Bytes = Arc<[u8]>;
/// A project held in memory, by paths relative to its root.
pub type Tree = BTreeMap<PathBuf, Bytes>;

pub const FOLDERS: [&str; 4] = ["scripts", "themes", "scenarios", "assets"];
const EMBEDDED_ROOT: &str = "<built-in>";

static EMBEDDED: LazyLock<Arc<Tree>> = LazyLock::new(|| {
    let bundled: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));
    Arc::new(bundled.iter().map(|(name, bytes)| (PathBuf::from(name), Bytes::from(*bytes))).collect())
});

/// A view of all files. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Files {
    builtin: PathBuf,
    mounts: BTreeMap<PathBuf, Arc<Tree>>,
    /// Unsaved contents, which hide what is on disk. `None` is a file that saving will delete.
    overlay: BTreeMap<PathBuf, Option<Bytes>>,
}

/// The repository that the working folder or this program lies in.
fn checkout() -> Option<PathBuf> {
    let is_checkout = |folder: &&Path| {
        let manifest = std::fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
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
    let resolved = existing.and_then(|folder| Some((folder.canonicalize().ok()?, path.strip_prefix(folder).ok()?)));
    resolved.map_or_else(|| path.clone(), |(folder, rest)| folder.components().chain(rest.components()).collect())
}

/// A name from a content file as a path that cannot leave its folder.
pub fn relative(name: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(name.replace('\\', "/"));
    let stays = path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    if !stays || name.is_empty() || name.contains([':', '\0']) {
        return Err(format!("`{name}` is not a name inside the project; leave out `..`, drives and a leading `/`"));
    }
    Ok(path.components().filter(|part| *part != Component::CurDir).collect())
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// A relative path as content files write it.
pub fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

impl Files {
    /// In a checkout the built-in project is the one on disk; elsewhere it is compiled in.
    pub fn discover() -> Self {
        checkout().map_or_else(Self::embedded, |root| Self::with_builtin(&root))
    }

    pub fn embedded() -> Self {
        let mounts = BTreeMap::from([(PathBuf::from(EMBEDDED_ROOT), EMBEDDED.clone())]);
        Self { builtin: EMBEDDED_ROOT.into(), mounts, overlay: BTreeMap::new() }
    }

    pub fn with_builtin(root: &Path) -> Self {
        Self { builtin: absolute(root), mounts: BTreeMap::new(), overlay: BTreeMap::new() }
    }

    pub fn builtin(&self) -> &Path {
        &self.builtin
    }

    /// Makes a project in memory appear as the folder `root`.
    pub fn mount(&mut self, root: &Path, tree: Tree) {
        self.mounts.insert(root.to_path_buf(), Arc::new(tree));
    }

    pub fn mount_roots(&self) -> impl Iterator<Item = &Path> {
        self.mounts.keys().map(PathBuf::as_path).filter(|root| *root != self.builtin)
    }

    fn mounted<'a>(&self, path: &'a Path) -> Option<(&Path, &Tree, &'a Path)> {
        self.mounts.iter().find_map(|(root, tree)| Some((root.as_path(), &**tree, path.strip_prefix(root).ok()?)))
    }

    /// Whether the file is bundled, packed or imported, so that editing it needs a copy.
    pub fn is_read_only(&self, path: &Path) -> bool {
        self.mounted(path).is_some() || self.project_of(path) == self.builtin
    }

    pub fn overlay(&self) -> &BTreeMap<PathBuf, Option<Bytes>> {
        &self.overlay
    }

    pub fn overlay_mut(&mut self) -> &mut BTreeMap<PathBuf, Option<Bytes>> {
        &mut self.overlay
    }

    pub fn exists(&self, path: &Path) -> bool {
        match (self.overlay.get(path), self.mounted(path)) {
            (Some(unsaved), _) => unsaved.is_some(),
            (None, Some((_, tree, rest))) => tree.contains_key(rest),
            (None, None) => path.is_file(),
        }
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        let holds = |file: &Path, folder: &Path| file != folder && file.starts_with(folder);
        match self.mounted(path) {
            Some((_, tree, rest)) => rest.as_os_str().is_empty() || tree.keys().any(|file| holds(file, rest)),
            None => path.is_dir() || self.overlay.keys().any(|file| holds(file, path)),
        }
    }

    pub fn read(&self, path: &Path) -> Result<Bytes, Problem> {
        let missing = || Problem::in_file(path, "there is no such file");
        match (self.overlay.get(path), self.mounted(path)) {
            (Some(unsaved), _) => unsaved.clone().ok_or_else(missing),
            (None, Some((_, tree, rest))) => tree.get(rest).cloned().ok_or_else(missing),
            (None, None) => read_disk(path, limits::FILE_BYTES),
        }
    }

    pub fn source(&self, path: &Path, problems: &Problems) -> Option<Arc<Source>> {
        let (text, form) = text::decode(&problems.take(self.read(path))?);
        let source = Arc::new(Source { path: path.to_path_buf(), text });
        if let Some(start) = source.text.find(|c: char| !c.is_ascii()).filter(|_| form.is_guessed()) {
            let at = At { source: source.clone(), span: start..start };
            problems.warn(&at, "this file is not UTF-8 and was read as Latin-1; save it as UTF-8");
        }
        Some(source)
    }

    /// Every file below a folder, sorted. Hidden files and links to folders are left out.
    pub fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let mut found = Vec::new();
        match self.mounted(folder) {
            Some((root, tree, rest)) => found.extend(tree.keys().filter(|f| f.starts_with(rest)).map(|f| root.join(f))),
            None => walk(folder, &mut found),
        }
        found.extend(self.overlay.keys().filter(|file| file.starts_with(folder)).cloned());
        found.retain(|file| !matches!(self.overlay.get(file), Some(None)));
        found.sort();
        found.dedup();
        found
    }

    /// The files that lie directly in a folder, sorted.
    pub fn loose(&self, folder: &Path) -> Vec<PathBuf> {
        let saved = if self.mounted(folder).is_some() { self.list(folder) } else { loose_files(folder) };
        let all: BTreeSet<PathBuf> = saved.into_iter().chain(self.overlay.keys().cloned()).collect();
        all.into_iter().filter(|file| file.parent() == Some(folder) && self.exists(file)).collect()
    }

    /// The nearest folder above a file that holds `themes/` or `scenarios/`, else the file's own folder.
    pub fn project_of(&self, file: &Path) -> PathBuf {
        if let Some((root, ..)) = self.mounted(file) {
            return root.to_path_buf();
        }
        let is_root = |folder: &&Path| ["themes", "scenarios"].iter().any(|part| self.is_folder(&folder.join(part)));
        file.ancestors().skip(1).find(is_root).or(file.parent()).unwrap_or(file).to_path_buf()
    }

    /// Finds `folder/name` in a project, then in the built-in one.
    pub fn find(&self, project: &Path, folder: &str, name: &str) -> Result<PathBuf, String> {
        let inner = Path::new(folder).join(relative(name)?);
        for root in [project, &self.builtin] {
            let path = root.join(&inner);
            if self.exists(&path) {
                return self.stays_inside(root, &path).map(|()| path);
            }
        }
        let known = [project, &self.builtin].into_iter().flat_map(|root| self.names_in(&root.join(folder)));
        Err(format!("no file `{name}` under `{folder}/`{}", suggest(name, known)))
    }

    /// Refuses a link that leads out of the project.
    pub fn stays_inside(&self, project: &Path, path: &Path) -> Result<(), String> {
        match (path.canonicalize(), project.canonicalize()) {
            (Ok(real), Ok(root)) if !real.starts_with(&root) => {
                Err(format!("`{}` is a link that leads out of the project; copy the file in", shown(path)))
            }
            _ => Ok(()),
        }
    }

    /// The files below a folder, as names relative to it.
    pub fn names_in(&self, folder: &Path) -> Vec<String> {
        self.list(folder).iter().filter_map(|file| file.strip_prefix(folder).ok()).map(slashed).collect()
    }
}

/// Reads an ordinary file of at most `most` bytes.
pub fn read_disk(path: &Path, most: u64) -> Result<Bytes, Problem> {
    let failed = |error: std::io::Error| match error.kind() {
        std::io::ErrorKind::NotFound => Problem::in_file(path, "there is no such file"),
        _ => Problem::in_file(path, format!("cannot read this file: {error}")),
    };
    let about = std::fs::metadata(path).map_err(failed)?;
    if !about.is_file() {
        return Err(Problem::in_file(path, "this is not an ordinary file"));
    }
    if about.len() > most {
        return Err(Problem::in_file(path, format!("this file is over the size limit of {} MB", most >> 20)));
    }
    std::fs::read(path).map(Bytes::from).map_err(failed)
}

fn walk(folder: &Path, found: &mut Vec<PathBuf>) {
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') || name.ends_with('~') {
            continue;
        }
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            walk(&entry.path(), found);
        } else if entry.path().is_file() {
            found.push(entry.path());
        }
    }
}

/// The files that lie directly in a folder on disk.
pub fn loose_files(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut found: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    found.sort();
    found
}
