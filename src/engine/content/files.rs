//! Where content comes from: the disk, the bundled project, mounted packs and unsaved edits.

use super::disk::{Disk, NoDisk, no_such_file};
use super::node::Node;
use super::text;
use crate::engine::limits;
use crate::engine::problem::{At, Problem, Problems, Source, shown, suggest};
use parking_lot::Mutex;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

/// A file's contents, cheap to share.
pub type Bytes = Arc<[u8]>;
/// A project held in memory, by paths relative to its root.
pub type Tree = BTreeMap<PathBuf, Bytes>;

pub const FOLDERS: [&str; 4] = ["scripts", "themes", "scenarios", "assets"];
/// Where the built-in project appears when it lies in memory.
pub const EMBEDDED_ROOT: &str = "<built-in>";

/// The web player has none: a page brings the built-in files that its game uses.
#[cfg(not(target_arch = "wasm32"))]
static EMBEDDED: std::sync::LazyLock<Arc<Tree>> = std::sync::LazyLock::new(|| {
    let bundled: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));
    Arc::new(bundled.iter().map(|(name, bytes)| (PathBuf::from(name), Bytes::from(*bytes))).collect())
});

/// A view of all files. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Files {
    builtin: PathBuf,
    disk: Arc<dyn Disk>,
    mounts: BTreeMap<PathBuf, Arc<Tree>>,
    conversions: BTreeMap<PathBuf, Arc<Conversion>>,
    /// Unsaved contents, which hide what is on disk. `None` is a file that saving will delete.
    overlay: BTreeMap<PathBuf, Option<Bytes>>,
    revision: Revision,
    /// The file that the latest changes were all made to, and the revision before them.
    streak: Option<(PathBuf, Revision)>,
    /// Where to note each file that is read.
    reads: Option<Arc<Mutex<Tree>>>,
}

/// Goes up whenever any file may have changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Revision(u64);

/// What a project that was made from another program's file has to say beyond its own files. Levels go by their paths.
#[derive(Debug, Default)]
pub struct Conversion {
    /// The paths that scores and saved games are stored under, where they are not the levels' own.
    pub stored_as: BTreeMap<PathBuf, PathBuf>,
    /// About the file as a whole.
    pub warnings: Vec<Problem>,
    pub problems: BTreeMap<PathBuf, Vec<Problem>>,
    pub untranslated: BTreeMap<PathBuf, Untranslated>,
}

/// The original text of each setting that a level has in the user's language.
pub type Untranslated = BTreeMap<String, String>;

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

/// A file's name without this ending, in any letter case.
pub fn without_extension<'a>(name: &'a str, extension: &str) -> Option<&'a str> {
    let (stem, own) = name.rsplit_once('.')?;
    own.eq_ignore_ascii_case(extension).then_some(stem)
}

pub const SOUND_EXTENSIONS: [&str; 4] = ["wav", "ogg", "mp3", "flac"];

pub fn is_sound(path: &Path) -> bool {
    SOUND_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

/// The most bytes that a file of this name may have.
pub fn size_limit(path: &Path) -> u64 {
    if is_sound(path) { limits::SOUND_FILE_BYTES } else { limits::FILE_BYTES }
}

/// A relative path as content files write it.
pub fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

impl Files {
    /// The built-in project that is compiled in, and nothing else.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn embedded() -> Self {
        Self::in_memory(EMBEDDED.clone())
    }

    /// With this as the built-in project.
    pub fn in_memory(builtin: Arc<Tree>) -> Self {
        Self {
            builtin: EMBEDDED_ROOT.into(),
            disk: Arc::new(NoDisk),
            mounts: BTreeMap::from([(PathBuf::from(EMBEDDED_ROOT), builtin)]),
            conversions: BTreeMap::new(),
            overlay: BTreeMap::new(),
            revision: Revision::default(),
            streak: None,
            reads: None,
        }
    }

    /// Reads whatever is not in memory from a disk.
    pub fn with_disk(self, disk: Arc<dyn Disk>) -> Self {
        Self { disk, ..self }
    }

    /// Takes the built-in project from a folder.
    pub fn with_builtin(mut self, root: PathBuf) -> Self {
        self.mounts.remove(&self.builtin);
        Self { builtin: root, ..self }
    }

    pub fn disk(&self) -> &dyn Disk {
        &*self.disk
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// The one file that has changed since then, if it is known that no other has.
    pub fn only_change_since(&self, revision: Revision) -> Option<&Path> {
        self.streak.as_ref().filter(|(_, before)| *before <= revision).map(|(path, _)| path.as_path())
    }

    /// Says that any file may have changed.
    pub fn touch(&mut self) {
        self.revision.0 += 1;
        self.streak = None;
    }

    fn touch_one(&mut self, path: &Path) {
        if self.streak.as_ref().is_none_or(|(own, _)| own != path) {
            self.streak = Some((path.into(), self.revision));
        }
        self.revision.0 += 1;
    }

    /// Does some reading, and also gives the files that it read.
    pub fn noting_reads<T>(&self, read: impl FnOnce(&Self) -> T) -> (T, Tree) {
        let reads = Arc::new(Mutex::new(Tree::new()));
        let result = read(&Self { reads: Some(reads.clone()), ..self.clone() });
        let read = std::mem::take(&mut *reads.lock());
        if let Some(outer) = &self.reads {
            outer.lock().extend(read.clone());
        }
        (result, read)
    }

    pub fn builtin(&self) -> &Path {
        &self.builtin
    }

    /// Makes a project in memory appear as the folder `root`.
    pub fn mount(&mut self, root: &Path, tree: Tree) {
        self.mounts.insert(root.to_path_buf(), Arc::new(tree));
        self.touch();
    }

    pub fn mount_converted(&mut self, root: &Path, tree: Tree, conversion: Conversion) {
        self.conversions.insert(root.into(), Arc::new(conversion));
        self.mount(root, tree);
    }

    pub fn conversion_of(&self, path: &Path) -> Option<&Conversion> {
        self.conversions.iter().find(|(root, _)| path.starts_with(root)).map(|(_, conversion)| &**conversion)
    }

    /// The name that scores and saved games know a level or a folder by. It stays the same wherever the built-in
    /// project lies, and whatever a foreign level has come to be called.
    pub fn stored_name(&self, path: &Path) -> String {
        let renamed = self.conversion_of(path).and_then(|conversion| conversion.stored_as.get(path));
        let path = renamed.map_or(path, PathBuf::as_path);
        slashed(path.strip_prefix(&self.builtin).unwrap_or(path))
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

    pub fn unsaved(&self) -> &BTreeMap<PathBuf, Option<Bytes>> {
        &self.overlay
    }

    pub fn has_unsaved(&self) -> bool {
        !self.overlay.is_empty()
    }

    /// Hides what is on disk behind other contents, or with `None` behind nothing.
    pub fn set_unsaved(&mut self, path: &Path, contents: Option<Bytes>) {
        self.overlay.insert(path.into(), contents);
        self.touch_one(path);
    }

    pub fn drop_unsaved(&mut self, path: &Path) {
        self.overlay.remove(path);
        self.touch_one(path);
    }

    pub fn exists(&self, path: &Path) -> bool {
        match (self.overlay.get(path), self.mounted(path)) {
            (Some(unsaved), _) => unsaved.is_some(),
            (None, Some((_, tree, rest))) => tree.contains_key(rest),
            (None, None) => self.disk.is_file(path),
        }
    }

    /// The path with another ending: in capitals if that is how the file is there, and otherwise as given.
    pub fn with_extension(&self, path: &Path, extension: &str) -> PathBuf {
        let spellings = [extension.to_owned(), extension.to_uppercase(), text::title(extension)];
        let found = spellings.iter().map(|spelling| path.with_extension(spelling)).find(|path| self.exists(path));
        found.unwrap_or_else(|| path.with_extension(extension))
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        let holds = |file: &Path, folder: &Path| file != folder && file.starts_with(folder);
        match self.mounted(path) {
            Some((_, tree, rest)) => rest.as_os_str().is_empty() || tree.keys().any(|file| holds(file, rest)),
            None => self.disk.is_folder(path) || self.overlay.keys().any(|file| holds(file, path)),
        }
    }

    pub fn read(&self, path: &Path) -> Result<Bytes, Problem> {
        let bytes = match (self.overlay.get(path), self.mounted(path)) {
            (Some(unsaved), _) => unsaved.clone().ok_or_else(|| no_such_file(path)),
            (None, Some((_, tree, rest))) => tree.get(rest).cloned().ok_or_else(|| no_such_file(path)),
            (None, None) => self.disk.read(path, size_limit(path)),
        }?;
        if let Some(reads) = &self.reads {
            reads.lock().insert(path.into(), bytes.clone());
        }
        Ok(bytes)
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
            None => found = self.disk.files_below(folder),
        }
        found.extend(self.overlay.keys().filter(|file| file.starts_with(folder)).cloned());
        found.retain(|file| !matches!(self.overlay.get(file), Some(None)));
        found.sort();
        found.dedup();
        found
    }

    /// The files that lie directly in a folder, sorted.
    pub fn loose(&self, folder: &Path) -> Vec<PathBuf> {
        let saved = if self.mounted(folder).is_some() { self.list(folder) } else { self.disk.files_in(folder) };
        let all: BTreeSet<PathBuf> = saved.into_iter().chain(self.overlay.keys().cloned()).collect();
        all.into_iter().filter(|file| file.parent() == Some(folder) && self.exists(file)).collect()
    }

    /// Whether a folder holds `themes/` or `scenarios/`.
    pub fn is_project(&self, folder: &Path) -> bool {
        ["themes", "scenarios"].iter().any(|part| self.is_folder(&folder.join(part)))
    }

    /// The nearest project that a file lies in, else the file's own folder.
    pub fn project_of(&self, file: &Path) -> PathBuf {
        match self.mounted(file) {
            Some((root, ..)) => root.into(),
            None => self.project_around(file.parent().unwrap_or(file)),
        }
    }

    /// The nearest project that is this folder or holds it, else the folder itself.
    pub fn project_around(&self, folder: &Path) -> PathBuf {
        let mount = self.mounted(folder).map(|(root, ..)| root);
        mount.or_else(|| folder.ancestors().find(|above| self.is_project(above))).unwrap_or(folder).into()
    }

    /// Finds `folder/name` in a project, then in the built-in one.
    pub fn find(&self, project: &Path, folder: &str, name: &str) -> Result<PathBuf, String> {
        let inner = Path::new(folder).join(relative(name)?);
        if let Some(found) = self.find_by(project, |root| root.join(&inner)) {
            return found;
        }
        let known = [project, &self.builtin].into_iter().flat_map(|root| self.names_in(&root.join(folder)));
        Err(format!("no file `{name}` under `{folder}/`{}", suggest(name, known)))
    }

    /// Reads the file under `assets/` that a value in a theme names.
    pub fn asset(&self, name: &Node, problems: &Problems) -> Option<(PathBuf, Bytes)> {
        let text = name.text(problems)?;
        let path = problems.at(&name.at, self.find(&self.project_of(&name.at.source.path), "assets", text))?;
        let bytes = self.read(&path).map_err(|problem| format!("cannot use `{text}`: {}", problem.message));
        Some((path, problems.at(&name.at, bytes)?))
    }

    /// The file that `within` gives for a project, else the one for the built-in project. `None` if neither is there.
    pub fn find_by(&self, project: &Path, within: impl Fn(&Path) -> PathBuf) -> Option<Result<PathBuf, String>> {
        let mut places = [project, &self.builtin].into_iter().map(|root| (root, within(root)));
        let (root, path) = places.find(|(_, path)| self.exists(path))?;
        Some(self.stays_inside(root, &path).and_then(|()| self.has_its_capitals(root, &path)).map(|()| path))
    }

    /// Windows and macOS find a file whatever its capitals, and then a pack or another desktop would not.
    fn has_its_capitals(&self, project: &Path, path: &Path) -> Result<(), String> {
        let inner = |path: &Path, root: &Path| Some(slashed(&path.strip_prefix(root).ok()?.with_extension("")));
        let real = self.disk.real_path(path).zip(self.disk.real_path(project));
        let Some((real, written)) = real.and_then(|(real, root)| inner(&real, &root)).zip(inner(path, project)) else {
            return Ok(());
        };
        let is_a_link = || self.disk.files_below(project).iter().any(|file| file == path);
        if real != written && real.to_lowercase() == written.to_lowercase() && !is_a_link() {
            return Err(format!("`{written}` is spelt `{real}` on disk; give it the same capitals in both places"));
        }
        Ok(())
    }

    /// Refuses a link that leads out of the project.
    pub fn stays_inside(&self, project: &Path, path: &Path) -> Result<(), String> {
        match (self.disk.real_path(path), self.disk.real_path(project)) {
            (Some(real), Some(root)) if !real.starts_with(&root) => {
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
