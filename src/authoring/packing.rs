//! Writing a project as a pack, and a tree of files as a project.

use super::check::{Checker, Tally, WorkGauge};
use super::project::uses;
use super::{import, locate};
use crate::engine::content::files::{Files, Tree};
use crate::engine::content::pack;
use crate::engine::content::pack::{Manifest, Pack};
use crate::engine::content::role::{Role, role};
use crate::engine::content::text::counted;
use crate::engine::problem::{Problem, Problems, shown};
use crate::engine::run::verify::Mode;

use crate::engine::script;
use crate::host::desktop::{save, system};
use crate::play::library;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::sync::{Arc, mpsc};

/// A pack or an export that has been written.
pub struct Packed {
    /// How many themes, levels and solutions went in.
    pub contents: String,
    pub warnings: Vec<Problem>,
}

/// Every script and asset that a project's themes name, whatever it is called.
fn named_files(checker: &mut Checker<'_>, themes: impl Iterator<Item = PathBuf>) -> BTreeSet<PathBuf> {
    let mut named = BTreeSet::new();
    for rules in themes.filter_map(|theme| checker.loader.rules(checker.files, &theme, &Problems::default())) {
        named.extend(rules.theme.all_scripts().map(|script| script.path.clone()));
        named.extend(rules.theme.asset_paths().cloned());
    }
    named
}

/// Writes a project's content, tests and notes as a pack. Work that is cancelled fails with no problems.
pub fn write_pack(
    files: &Files,
    project: &Path,
    manifest: Manifest,
    out: &Path,
    gauge: &Arc<WorkGauge>,
) -> Result<Packed, Vec<Problem>> {
    let refused = |file: &Path, why: String| vec![Problem::in_file(file, why)];
    check_replaceable(files, out).map_err(|problem| vec![problem])?;
    let covered: Vec<(Role, PathBuf)> =
        locate::covered(files, project).into_iter().map(|file| (role(files, &file), file)).collect();
    let having = |wanted: Role| covered.iter().filter(move |(role, _)| *role == wanted).map(|(_, file)| file.clone());
    if having(Role::Scenario).chain(having(Role::Theme)).next().is_none() {
        return Err(refused(project, "there is no theme and no level here to pack; name a project's folder".into()));
    }
    // Each file is checked, and then verified.
    gauge.files.store(covered.len() * 2, Relaxed);
    let mut checker = Checker { gauge: gauge.clone(), ..Checker::new(files) };
    let problems = Problems::default();
    let named = named_files(&mut checker, having(Role::Theme));
    let is_content = |role: &Role, file: &PathBuf| ![Role::Pack, Role::Other].contains(role) || named.contains(file);
    let content = covered.iter().filter(|(role, file)| is_content(role, file)).map(|(_, file)| file.clone());
    let tree = read_tree(
        files,
        project,
        content.chain(files.loose(project).into_iter().filter(|file| pack::is_note(file))),
        &problems,
    );
    for file in having(Role::Other).filter(|file| import::is_foreign(files, file)) {
        let why = "a pack holds no foreign level files, so this is left out; convert it with `rockery import`";
        problems.add(Problem::in_file(&file, why).warning());
    }
    problems.extend(pack::unportable_names(project, &tree));
    checker.check(project, &problems);
    if problems.has_errors() {
        return Err(problems.into_vec());
    }
    let mut tally = Tally::default();
    checker.verify(project, Mode::default(), &mut tally);
    let whole = files.project_around(project);
    if whole != project && !stands_alone(files, project, &tree) {
        return Err(refused(
            project,
            format!("this folder needs files from the project around it; pack `{}`", shown(&whole)),
        ));
    }
    let bytes =
        Pack { manifest, tree }.to_bytes().map_err(|error| refused(out, format!("cannot make this pack: {error}")))?;
    // What could not be opened again, such as a pack over a limit, is not written.
    Pack::from_bytes(out, &bytes)?;
    if !gauge.is_wanted() {
        return Err(Vec::new());
    }
    save::write(out, &bytes).map_err(|problem| vec![problem])?;
    let counts = [(Role::Theme, "theme"), (Role::Scenario, "level"), (Role::Replay, "solution")];
    Ok(Packed {
        contents: counts.map(|(role, noun)| counted(having(role).count(), noun)).join(", "),
        warnings: problems.into_vec().into_iter().chain(tally.problems.into_iter().map(Problem::warning)).collect(),
    })
}

/// The levels that have errors, if those are all that stands in a pack's way and some other level is left.
pub fn unfinished_levels(files: &Files, project: &Path, problems: &[Problem]) -> Vec<PathBuf> {
    let level_of = |problem: &Problem| {
        let level = files.with_extension(&problem.file, "toml");
        (level.starts_with(project) && files.exists(&level) && role(files, &level) == Role::Scenario).then_some(level)
    };
    let levels: Option<BTreeSet<PathBuf>> =
        problems.iter().filter(|problem| problem.is_error()).map(level_of).collect();
    levels.filter(|levels| levels.len() < library::levels(files, project).len()).into_iter().flatten().collect()
}

/// The files as they would be without some levels.
pub fn leaving_out(files: &Files, levels: &[PathBuf]) -> Files {
    let mut files = files.clone();
    for level in levels {
        for (path, text) in uses::without_level(&files, level) {
            files.set_unsaved(&path, text.map(|text| text.as_bytes().into()));
        }
    }
    files
}

fn read_tree(files: &Files, project: &Path, wanted: impl Iterator<Item = PathBuf>, problems: &Problems) -> Tree {
    let mut tree = Tree::new();
    for file in wanted {
        let inside = files.stays_inside(project, &file).map_err(|why| Problem::in_file(&file, why));
        if let Some(bytes) = problems.take(inside.and_then(|()| files.read(&file)))
            && let Ok(name) = file.strip_prefix(project)
        {
            tree.insert(name.into(), bytes);
        }
    }
    tree
}

/// A pack or an export being made on another thread. Dropping this cancels it.
pub struct Packing {
    pub gauge: Arc<WorkGauge>,
    coming: Receiver<Result<Packed, Vec<Problem>>>,
}

impl Packing {
    pub fn start(work: impl FnOnce(&Arc<WorkGauge>) -> Result<Packed, Vec<Problem>> + Send + 'static) -> Self {
        let gauge = Arc::<WorkGauge>::default();
        let (results, coming) = mpsc::channel();
        let shared = gauge.clone();
        system::spawn("pack", move || {
            let asked = shared.clone();
            let write = || work(&shared);
            results.send(script::interruptible(Some(Rc::new(move || !asked.is_wanted())), write)).is_ok()
        });
        Self { gauge, coming }
    }

    /// `None` while the work goes on.
    pub fn result(&self) -> Option<Result<Packed, Vec<Problem>>> {
        match self.coming.try_recv() {
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(vec![Problem::in_file(
                &self.gauge.present.lock(),
                "a fault in Rockery stopped the work here",
            )])),
            Ok(result) => Some(result),
        }
    }
}

impl Drop for Packing {
    fn drop(&mut self) {
        self.gauge.cancelled.store(true, Relaxed);
    }
}

/// Whether the files of a folder are sound without those around them.
fn stands_alone(files: &Files, folder: &Path, tree: &Tree) -> bool {
    let mut files = files.clone();
    let problems = Problems::default();
    let root = folder.with_added_extension(pack::EXTENSION);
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

/// A pack is written only over another.
pub fn check_replaceable(files: &Files, out: &Path) -> Result<(), Problem> {
    if out.metadata().is_ok_and(|there| there.is_file() && there.len() > 0) && !pack::is_pack(files, out) {
        return Err(Problem::in_file(out, "this file is not a pack, so it is not replaced; choose another name"));
    }
    Ok(())
}
