//! The questions that are answered with a button.

use super::action::{Actions, Confirmation, Departure, FileAction, ProjectAction};
use super::context::Context;
use crate::authoring::edit::documents::Documents;
use crate::authoring::language::Sort;
use crate::authoring::project::contents::Hit;
use crate::authoring::project::differences::WayBack;
use crate::authoring::project::uses::{self, Thing};
use crate::authoring::recovery::LostWork;
use crate::authoring::workspace::{Edit, Workspace};
use crate::engine::content::files::Files;
use crate::engine::content::text::{counted, sentence};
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

fn name_in_project(files: &Files, path: &Path) -> String {
    path.strip_prefix(files.project_of(path)).unwrap_or(path).display().to_string()
}

/// For a host who is about to end the run of these guests.
fn left_behind(guests: &[&str]) -> Option<String> {
    let count = counted(guests.len(), "guest");
    (!guests.is_empty()).then(|| format!("You are hosting {count}, in mid-play. This ends the run for them too."))
}

/// `None` without guests.
pub fn cut_short(guests: &[&str], deed: &'static str, actions: Actions) -> Option<Confirmation> {
    Some(Confirmation {
        heading: format!("{deed} for everyone?"),
        paragraphs: vec![left_behind(guests)?],
        details: guests.iter().map(|name| (*name).into()).collect(),
        choices: vec![(deed, actions), ("Save the game", Actions::one(Command::SaveGame)), cancel()],
    })
}

pub fn unsaved(documents: &Documents, project: &str, guests: &[&str], departure: Departure) -> Confirmation {
    let details: Vec<String> = documents.unsaved_paths().map(|path| name_in_project(documents.files(), path)).collect();
    Confirmation {
        heading: "Save your changes?".into(),
        paragraphs: [format!("{project} has {} unsaved.", counted(details.len(), "file"))]
            .into_iter()
            .chain(left_behind(guests))
            .collect(),
        details,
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

pub fn remove_kind(files: &Files, theme: &Path, kind: &str) -> Confirmation {
    let details = uses::listed(files, &Thing::of_theme(theme, Sort::Kind, kind));
    let effect = if details.is_empty() {
        "Nothing uses it."
    } else {
        "It leaves these levels; lines that name it are left for you to fix."
    };
    let mut paragraphs = vec![effect.to_owned()];
    let removal = |files: Vec<PathBuf>| Actions::one(Edit::RemoveKind(kind.into(), files));
    let own = uses::only_used_by(files, theme, kind);
    let choices = if own.is_empty() {
        vec![("Remove", removal(own)), cancel()]
    } else {
        let names: Vec<String> = own.iter().map(|file| name_in_project(files, file)).collect();
        paragraphs.push(format!("Only this kind uses {}.", names.join(" and ")));
        vec![("Remove it and its files", removal(own)), ("Remove only the kind", removal(Vec::new())), cancel()]
    };
    Confirmation { heading: format!("Remove `{kind}`?"), paragraphs, details, choices }
}

pub fn delete(workspace: &Workspace, thing: Thing) -> Confirmation {
    let name = thing.name(workspace.files());
    let effect = match workspace.effect_of_deleting(&thing) {
        Ok(effect) => effect,
        Err(why) => return notice(format!("`{name}` cannot be deleted"), sentence(&why), Vec::new()),
    };
    let details = uses::listed(workspace.files(), &thing);
    let effect =
        if details.is_empty() { "Nothing names it.".into() } else { format!("It is named in these places. {effect}") };
    Confirmation {
        heading: format!("Delete `{name}`?"),
        paragraphs: vec![effect, "Ctrl+Z brings it back.".into()],
        details,
        choices: vec![("Delete", Actions::one(Edit::Delete(thing))), cancel()],
    }
}

/// About a layer, a var or any other entry of one of the theme's tables.
pub fn remove_entry_of_theme(cx: Context<'_>, at: &[String]) -> Confirmation {
    let name = at.last().map_or("", String::as_str);
    let (hits, _) = cx.project.contents.search(cx.workspace.files(), name);
    let has_the_word =
        |line: &str| line.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|word| word == name);
    let quote =
        |hit: &Hit| format!("{}:{}: {}", hit.path.file_name().unwrap_or_default().display(), hit.line, hit.text);
    let is_elsewhere = |path: &Path| cx.theme().is_none_or(|theme| theme.path() != path);
    let details: Vec<String> =
        hits.iter().filter(|hit| is_elsewhere(&hit.path) && has_the_word(&hit.text)).map(quote).collect();
    let effect = match details.is_empty() {
        true => "No script and no level has this word.",
        false => "These lines have the word. What levels say about it goes too; scripts are left for you to fix.",
    };
    Confirmation {
        heading: format!("Remove `{name}`?"),
        paragraphs: vec![effect.into()],
        details,
        choices: vec![("Remove", Actions::one(Edit::RemoveEntry(at.into()))), cancel()],
    }
}

pub fn revert_all(original: &str, ways: Vec<WayBack>) -> Confirmation {
    Confirmation {
        heading: format!("Take back {}?", counted(ways.len(), "change")),
        paragraphs: vec![format!(
            "The project goes back to being {original}, apart from what you have added. Ctrl+Z undoes this."
        )],
        details: Vec::new(),
        choices: vec![("Take them back", Actions::one(Edit::Revert(ways))), cancel()],
    }
}

pub fn remove_project(workspace: &Workspace, project: &Path, title: &str) -> Confirmation {
    let effect = match workspace.is_stored(project) {
        true => format!(
            "Its folder is moved to {}, and nothing is deleted.",
            shown(&workspace.data_folder().join("removed"))
        ),
        false => format!("Its files stay in {}, and File > Open a folder… brings it back.", shown(project)),
    };
    Confirmation {
        heading: format!("Remove {title} from the library?"),
        paragraphs: vec![effect],
        details: Vec::new(),
        choices: vec![("Remove", Actions::one(ProjectAction::Remove(project.into()))), cancel()],
    }
}

fn notice(heading: String, paragraph: String, details: Vec<String>) -> Confirmation {
    Confirmation { heading, paragraphs: vec![paragraph], details, choices: vec![("Close", Actions::none())] }
}

/// About the lines that still have an old name.
pub fn leftovers(old: &str, lines: Vec<String>) -> Confirmation {
    let why = format!("`{old}` may name something else too. These lines were left, as they may mean either:");
    notice("Renamed, except perhaps here".into(), why, lines)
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
