//! Packs: writing a project as one, keeping them in the library, and unpacking one to work on.

use super::Workspace;
use super::check::{Checker, Tally};
use super::locate::{self, Role};
use crate::content::files::{self, Files, Tree};
use crate::content::pack::{self, Manifest, Pack};
use crate::content::text::{self, counted};
use crate::edit::save;
use crate::limits;
use crate::problem::{Problem, Problems, shown};
use std::path::{Path, PathBuf};

/// Writes a project's content, tests and notes as a pack. Gives what went in, and the warnings.
pub fn write_pack(
    files: &Files,
    project: &Path,
    manifest: Manifest,
    out: &Path,
) -> Result<(String, Vec<Problem>), Vec<Problem>> {
    if out.metadata().is_ok_and(|there| there.is_file() && there.len() > 0) && !pack::is_pack(out) {
        return Err(vec![Problem::in_file(out, "this file is not a pack, so it is not replaced; choose another name")]);
    }
    let is_note = |file: &PathBuf| {
        let name = files::stem(file).to_uppercase();
        ["README", "LICENSE", "LICENCE", "COPYING"].iter().any(|start| name.starts_with(start))
    };
    let content = locate::covered(files, project).into_iter().map(|file| (locate::role(files, &file), file));
    let content: Vec<(Role, PathBuf)> =
        content.filter(|(role, _)| ![Role::Foreign, Role::Pack, Role::Other].contains(role)).collect();
    let count = |wanted: Role| content.iter().filter(|(role, _)| *role == wanted).count();
    if count(Role::Scenario) + count(Role::Theme) == 0 {
        return Err(vec![Problem::in_file(
            project,
            "there is no theme and no level here to pack; name a project's folder",
        )]);
    }
    let (problems, mut checker, mut tally, mut tree) =
        (Problems::default(), Checker::new(files), Tally::default(), Tree::new());
    for file in content.iter().map(|(_, file)| file.clone()).chain(files.loose(project).into_iter().filter(is_note)) {
        let read = files
            .stays_inside(project, &file)
            .map_err(|why| Problem::in_file(&file, why))
            .and_then(|()| files.read(&file));
        tree.extend(problems.take(read).zip(file.strip_prefix(project).ok()).map(|(bytes, name)| (name.into(), bytes)));
    }
    checker.check(project, &problems);
    if problems.has_errors() {
        return Err(problems.into_vec());
    }
    checker.verify(project, false, &mut tally);
    let whole = files.project_of(&project.join(pack::MANIFEST));
    if whole != project && !stands_alone(files, project, &tree) {
        let why = format!("this folder needs files from the project around it; pack `{}`", shown(&whole));
        return Err(vec![Problem::in_file(project, why)]);
    }
    let bytes = Pack { manifest, tree }
        .to_bytes()
        .map_err(|error| vec![Problem::in_file(out, format!("cannot make this pack: {error}"))])?;
    // What could not be opened again, such as a pack over a limit, is not written.
    Pack::from_bytes(out, &bytes)?;
    save::write(out, &bytes).map_err(|problem| vec![problem])?;
    let summary = [(Role::Theme, "theme"), (Role::Scenario, "level"), (Role::Replay, "solution")]
        .map(|(role, noun)| counted(count(role), noun));
    Ok((
        summary.join(", "),
        problems.into_vec().into_iter().chain(tally.problems.into_iter().map(Problem::warning)).collect(),
    ))
}

/// Whether the files of a folder are sound without those around them.
fn stands_alone(files: &Files, folder: &Path, tree: &Tree) -> bool {
    let (mut files, problems, root) =
        (files.clone(), Problems::default(), folder.with_added_extension(pack::EXTENSION));
    files.mount(&root, tree.clone());
    Checker::new(&files).check(&root, &problems);
    !problems.has_errors()
}

/// Writes a project's files into a folder, unless that would replace any with other contents.
pub fn write_tree(tree: &Tree, folder: &Path) -> Result<(), Problem> {
    let targets = || tree.iter().map(|(name, bytes)| (folder.join(name), bytes));
    if let Some((taken, _)) =
        targets().find(|(target, bytes)| std::fs::read(target).is_ok_and(|there| there != ***bytes))
    {
        return Err(Problem::in_file(
            &taken,
            "this file exists with other contents, so nothing was written; choose another folder",
        ));
    }
    targets().try_for_each(|(target, bytes)| save::write(&target, bytes))
}

/// `name`, `name-2`, `name-3` and so on.
fn numbered(name: &str) -> impl Iterator<Item = String> {
    (1..).map(move |number: u64| if number == 1 { name.into() } else { format!("{name}-{number}") })
}

impl Workspace {
    fn shelf(&self, name: &str) -> PathBuf {
        self.user_project.with_file_name(name)
    }

    /// Takes in the packs and the remixes that the library has been given.
    pub fn open_shelves(&mut self) {
        let kept = files::loose_files(&self.shelf("packs"))
            .into_iter()
            .filter(|file| files::has_extension(file, pack::EXTENSION));
        for path in kept {
            if let Some(problem) = self.mount_pack(&path).err().and_then(|problems| problems.into_iter().next()) {
                self.notices.push(format!("{}: {}", problem.place(), problem.message));
            }
        }
        let remixes =
            std::fs::read_dir(self.shelf("projects")).into_iter().flatten().flatten().map(|entry| entry.path());
        self.projects.extend(remixes.filter(|path| path.is_dir()).collect::<std::collections::BTreeSet<_>>());
    }

    fn mount_pack(&mut self, path: &Path) -> Result<(), Vec<Problem>> {
        let manifest = Pack::mount(&mut self.documents.files, path)?;
        if self.packs.insert(path.into(), manifest).is_none() {
            self.projects.push(path.into());
        }
        Ok(())
    }

    /// Copies a pack into the library, unless it is there already, and gives the copy's path.
    pub fn add_pack(&mut self, path: &Path) -> Result<PathBuf, Vec<Problem>> {
        let bytes = files::read_disk(path, limits::PACK_BYTES).map_err(|problem| vec![problem])?;
        let name = text::slug(&Pack::from_bytes(path, &bytes)?.manifest.title);
        let mut places =
            numbered(&name).map(|name| self.shelf("packs").join(name).with_added_extension(pack::EXTENSION));
        let copy = places.find(|place| std::fs::read(place).map_or(true, |there| there == *bytes)).unwrap_or_default();
        save::write(&copy, &bytes).map_err(|problem| vec![problem])?;
        self.mount_pack(&copy).map(|()| copy)
    }

    pub fn remove_pack(&mut self, path: &Path) {
        match std::fs::remove_file(path) {
            Ok(()) => {
                self.packs.remove(path);
                self.projects.retain(|project| project != path);
            }
            Err(error) => self.notices.push(format!("The pack cannot be removed: {error}.")),
        }
    }

    /// A new project's folder, and the pack's files to go in it.
    pub(super) fn remix_of(&self, pack: &Path) -> (PathBuf, Tree) {
        let name = files::stem(pack);
        let folder = numbered(&name)
            .map(|name| self.shelf("projects").join(name))
            .find(|folder| !self.files().is_folder(folder));
        let entry = |file: PathBuf| Some((file.strip_prefix(pack).ok()?.into(), self.files().read(&file).ok()?));
        let (folder, tree) = (folder.unwrap_or_default(), self.files().list(pack).into_iter().filter_map(entry));
        let tree = super::starter::with_editor_help(self.files(), &folder, tree.collect());
        (folder, tree)
    }

    /// Unpacks a pack of the library into a project of the user's own.
    pub fn remix(&mut self, pack: &Path) -> Result<PathBuf, Problem> {
        let (folder, tree) = self.remix_of(pack);
        write_tree(&tree, &folder)?;
        self.projects.push(folder.clone());
        self.watch();
        Ok(folder)
    }
}
