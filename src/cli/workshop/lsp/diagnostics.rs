//! Finds the problems that `rockery check` would, on a thread of its own.

use super::addresses::range_of;
use crate::authoring::check::Checker;
use crate::authoring::locate;
use crate::engine::content::files::{EMBEDDED_ROOT, Files};
use crate::engine::content::role::{Role, role};
use crate::engine::problem::{Problem, Problems};
use crate::engine::run::Loader;
use crate::host::desktop::latest::Wanted;
use lsp_types::{Diagnostic, DiagnosticSeverity};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// What is wrong in some files.
pub struct Findings {
    pub by_file: BTreeMap<PathBuf, Vec<Diagnostic>>,
    /// No other file has any problem.
    pub is_whole: bool,
}

fn diagnostics(files: &Files, problems: Vec<Problem>) -> BTreeMap<PathBuf, Vec<Diagnostic>> {
    let mut by_file = BTreeMap::new();
    for group in problems.chunk_by(|a, b| a.file == b.file) {
        let source = files.source(&group[0].file, &Problems::default()).unwrap_or_default();
        let diagnostic = |problem: &Problem| Diagnostic {
            range: range_of(&source.text, &problem.span_in(&source.text)),
            severity: Some(if problem.is_error() { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING }),
            source: Some("rockery".into()),
            message: problem.message.clone(),
            ..Diagnostic::default()
        };
        by_file.insert(group[0].file.clone(), group.iter().map(diagnostic).collect());
    }
    by_file
}

/// Reports on the open files at once, and then on all of their projects.
pub fn find(files: &Files, open: &[PathBuf], loader: &mut Loader, is_wanted: Wanted<'_>, report: impl Fn(Findings)) {
    let mut checker = Checker { loader: std::mem::take(loader), ..Checker::new(files) };
    let problems = Problems::default();
    let ours = open.iter().filter(|path| role(files, path) != Role::Other && !path.starts_with(EMBEDDED_ROOT));
    for path in ours.clone() {
        checker.check(path, &problems);
    }
    let first = problems.into_vec();
    let mut by_file = diagnostics(files, first.clone());
    report(Findings {
        by_file: open.iter().map(|path| (path.clone(), by_file.remove(path).unwrap_or_default())).collect(),
        is_whole: false,
    });
    let problems = Problems::default();
    problems.extend(first);
    let projects: BTreeSet<PathBuf> =
        ours.map(|path| files.project_of(path)).filter(|own| files.is_project(own)).collect();
    let covered = projects.iter().flat_map(|project| locate::covered(files, project));
    for path in covered.filter(|path| role(files, path) != Role::Other).take_while(|_| is_wanted()) {
        checker.check(&path, &problems);
    }
    if is_wanted() {
        report(Findings { by_file: diagnostics(files, problems.into_vec()), is_whole: true });
    }
    *loader = checker.loader;
}
