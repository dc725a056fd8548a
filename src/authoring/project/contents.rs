//! A project's files by their sort, and searching them.

use crate::authoring::forms::{FileSort, Form};
use crate::authoring::locate;
use crate::authoring::slots::Slot;
use crate::engine::content::campaign::{self, Campaign};
use crate::engine::content::files::{self, Files, has_extension};
use crate::engine::content::pack::Manifest;
use crate::engine::content::role::is_picture;
use crate::engine::content::text;
use crate::engine::problem::Problems;
use crate::engine::run::Setup;
use crate::play::library;
use std::ops::Range;
use std::path::{Path, PathBuf};

const MOST_HITS: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Group {
    Themes,
    Scripts,
    Pictures,
    Sounds,
    Other,
}

impl Group {
    fn of(files: &Files, file: &Path) -> Self {
        match file {
            _ if has_extension(file, "rhai") => Self::Scripts,
            _ if is_picture(file) => Self::Pictures,
            _ if files::is_sound(file) => Self::Sounds,
            _ if file.starts_with(files.project_of(file).join("themes")) => Self::Themes,
            _ => Self::Other,
        }
    }
}

/// A file other than a level.
pub struct Listed {
    pub path: PathBuf,
    pub group: Group,
    /// It lies in another project, and the open theme inherits or names it.
    pub is_borrowed: bool,
}

/// A file that the open theme names, and that is not there.
pub struct Missing {
    pub slot: Slot,
    pub sort: FileSort,
    pub name: String,
    pub line: usize,
}

#[derive(Default)]
pub struct Contents {
    pub root: PathBuf,
    pub title: String,
    pub campaigns: Vec<Campaign>,
    pub files: Vec<Listed>,
    pub missing: Vec<Missing>,
}

/// A line that has what was searched for. Line 0 stands for the file's name.
pub struct Hit {
    pub path: PathBuf,
    pub line: usize,
    pub text: String,
    /// The bytes of the file that were found.
    pub span: Option<Range<usize>>,
}

impl Contents {
    pub fn of_title_alone(files: &Files, root: &Path) -> Self {
        Self { root: root.into(), title: Manifest::of(files, root, &Problems::default()).title, ..Self::default() }
    }

    /// Of the built-in project, it has only the open game.
    pub fn of(files: &Files, root: &Path, level: &Path, draft: Option<&Setup>) -> Self {
        let quiet = Problems::default();
        let is_builtin = root == files.builtin();
        let around = || Campaign::load(files, level.parent().unwrap_or(root), &quiet);
        let mut campaigns = if is_builtin { Vec::new() } else { library::campaigns(files, root) };
        if campaigns.iter().all(|campaign| level.parent() != Some(&campaign.folder)) {
            campaigns.push(around());
        }
        let title = if is_builtin { campaigns[0].name.clone() } else { Manifest::of(files, root, &quiet).title };

        let mut paths = if is_builtin || !files.is_project(root) { Vec::new() } else { locate::covered(files, root) };
        paths.retain(|path| path.parent() != Some(root) && !path.starts_with(root.join("scenarios")));
        let mut missing = Vec::new();
        let theme = draft.map(Setup::theme);
        paths.extend(theme.iter().flat_map(|theme| theme.chain.iter().cloned()));
        let form = theme.and_then(|theme| Form::read(files, theme.path()));
        for named in form.iter().flat_map(Form::all_files) {
            match named.find(files) {
                Some(path) => paths.push(path),
                None if missing.iter().any(|known: &Missing| known.name == named.name()) => {}
                None => missing.push(Missing {
                    name: named.name().into(),
                    line: named.node.at.line(),
                    sort: named.sort,
                    slot: named.slot,
                }),
            }
        }
        paths.sort_by_cached_key(|path| (!path.starts_with(root), text::natural_order(&path.to_string_lossy())));
        paths.dedup();
        let listed =
            |path: PathBuf| Listed { group: Group::of(files, &path), is_borrowed: !path.starts_with(root), path };
        Self { root: root.into(), title, campaigns, files: paths.into_iter().map(listed).collect(), missing }
    }

    pub fn levels(&self) -> impl Iterator<Item = PathBuf> {
        self.campaigns.iter().flat_map(|campaign| campaign.present.values().cloned())
    }

    /// Letter case is ignored. Also gives whether there are more.
    pub fn search(&self, files: &Files, wanted: &str) -> (Vec<Hit>, bool) {
        let wanted = wanted.to_lowercase();
        let has_it = |text: &str| text.to_lowercase().contains(&wanted);
        let campaigns = self.campaigns.iter().map(|campaign| campaign::file_in(files, &campaign.folder));
        let of = |is_borrowed: bool| {
            self.files.iter().filter(move |file| file.is_borrowed == is_borrowed).map(|file| file.path.clone())
        };
        let mut hits = Vec::new();
        for path in of(false).chain(campaigns).chain(self.levels()).chain(of(true)) {
            let hit = |line: usize, text: &str| Hit {
                path: path.clone(),
                line,
                text: text.trim().chars().take(160).collect(),
                span: None,
            };
            if has_it(&path.file_name().unwrap_or_default().to_string_lossy()) && files.exists(&path) {
                hits.push(hit(0, ""));
            }
            let is_text = has_extension(&path, "toml") || has_extension(&path, "rhai");
            if let Some(source) = is_text.then(|| files.source(&path, &Problems::default())).flatten() {
                let mut start = 0;
                for (number, line) in (1..).zip(source.text.split_inclusive('\n')) {
                    if has_it(line) && hits.len() <= MOST_HITS {
                        let column = line.to_ascii_lowercase().find(&wanted);
                        let span = column.map(|column| start + column..start + column + wanted.len());
                        hits.push(Hit { span, ..hit(number, line) });
                    }
                    start += line.len();
                }
            }
            if hits.len() > MOST_HITS {
                hits.truncate(MOST_HITS);
                return (hits, true);
            }
        }
        (hits, false)
    }
}
