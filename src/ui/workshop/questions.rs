//! The questions that are answered with a button.

use super::action::Actions;
use super::action::{Confirmation, Departure, FileAction};
use crate::authoring::edit::documents::Documents;
use crate::authoring::recovery::LostWork;
use crate::authoring::workspace::Edit;
use crate::engine::content::text::counted;
use crate::engine::problem::{Problem, shown};

use crate::ui::common::commands::Command;
use std::path::{Path, PathBuf};

const MOST_FILES_LISTED: usize = 8;

fn cancel() -> (&'static str, Actions) {
    ("Cancel", Actions::none())
}

fn listed<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> impl Iterator<Item = String> {
    paths.take(MOST_FILES_LISTED).map(|path| shown(path))
}

pub fn unsaved(documents: &Documents, departure: Departure) -> Confirmation {
    Confirmation {
        heading: "Save your changes?".into(),
        paragraphs: listed(documents.unsaved_paths()).collect(),
        details: Vec::new(),
        choices: vec![
            ("Save", Actions::one(FileAction::SaveAndLeave(departure.clone()))),
            ("Discard", Actions::one(FileAction::DiscardAndLeave(departure))),
            cancel(),
        ],
    }
}

pub fn lost_work(lost: LostWork) -> Confirmation {
    let files = listed(lost.work.files.iter().map(|file| &file.path));
    Confirmation {
        heading: "Unsaved work was found".into(),
        paragraphs: ["Rockery stopped before these changes were saved:".into()].into_iter().chain(files).collect(),
        details: Vec::new(),
        choices: vec![
            ("Restore", Actions::one(FileAction::Restore(lost.clone()))),
            ("Discard", Actions::one(FileAction::DiscardLostWork(lost))),
            ("Ask me next time", Actions::none()),
        ],
    }
}

pub fn save_failed(problem: &Problem) -> Confirmation {
    Confirmation {
        heading: "Could not save".into(),
        paragraphs: vec![
            format!("{}: {}.", shown(&problem.file), problem.message),
            "Your changes are still here.".into(),
        ],
        details: Vec::new(),
        choices: vec![("Save as…", Actions::one(Command::SaveAs)), ("Close", Actions::none())],
    }
}

/// About an entry of a list setting that objects belong to.
pub fn remove_entry(name: &str, objects: usize, removal: Actions) -> Confirmation {
    Confirmation {
        heading: format!("Remove {name}?"),
        paragraphs: vec![format!("Its {} in the level will go too.", counted(objects, "object"))],
        details: Vec::new(),
        choices: vec![("Remove", removal), cancel()],
    }
}

pub fn remove_kind(kind: &str, uses: Vec<String>) -> Confirmation {
    let effect = if uses.is_empty() {
        "Nothing uses it."
    } else {
        "It leaves these levels; lines that name it are left for you to fix."
    };
    Confirmation {
        heading: format!("Remove `{kind}`?"),
        paragraphs: vec![effect.into()],
        details: uses,
        choices: vec![("Remove", Actions::one(Edit::RemoveKind(kind.into()))), cancel()],
    }
}

/// About the lines that still have a kind's old name.
pub fn leftovers(old: &str, lines: Vec<String>) -> Confirmation {
    Confirmation {
        heading: "Renamed, except perhaps here".into(),
        paragraphs: vec![format!("`{old}` names something else too. These lines were left, as they may mean either:")],
        details: lines,
        choices: vec![("Close", Actions::none())],
    }
}

/// About a picture whose present `format` cannot take some edits.
pub fn convert(path: &Path, format: &str, edits: Actions) -> Confirmation {
    Confirmation {
        heading: format!("Convert {}?", path.file_name().unwrap_or_default().display()),
        paragraphs: vec![format!(
            "It is {format}, which cannot hold this change. Converted, it has every colour and transparency."
        )],
        details: vec!["Undo brings the old file back.".into()],
        choices: vec![("Convert", edits), cancel()],
    }
}

pub fn remove_pack(pack: PathBuf) -> Confirmation {
    Confirmation {
        heading: "Remove this pack from the library?".into(),
        paragraphs: vec![
            "The library's copy is deleted. The file that you added, your remixes and your scores stay.".into(),
        ],
        details: Vec::new(),
        choices: vec![("Remove", Actions::one(FileAction::RemovePack(pack))), cancel()],
    }
}
