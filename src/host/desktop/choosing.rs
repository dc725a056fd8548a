//! The desktop's own dialog for choosing a file.

use super::system;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

/// The library answers a desktop that has no dialog as it does a Cancel, only sooner than a person could.
const TOO_SOON: Duration = Duration::from_millis(600);

#[derive(Clone, Debug, PartialEq)]
pub enum Wanted {
    /// With these endings, or any.
    File(&'static [&'static str]),
    Folder,
    /// With this ending.
    NewFile(String),
}

pub enum Answer {
    Chosen(PathBuf),
    Cancelled,
    NoDialog,
}

/// It waits on a thread of its own, so that the window goes on being drawn.
pub struct DesktopDialog(Receiver<Answer>);

impl DesktopDialog {
    pub fn open(title: &str, wanted: Wanted, folder: &Path, name: &str) -> Self {
        let folder = folder.ancestors().find(|folder| folder.is_dir()).unwrap_or(folder);
        let dialog = rfd::FileDialog::new().set_title(title).set_directory(folder);
        let name = name.to_owned();
        let (answers, coming) = mpsc::channel();
        system::spawn("file dialog", move || {
            let began = Instant::now();
            let chosen = match wanted {
                Wanted::File([]) => dialog.pick_file(),
                Wanted::File(extensions) => dialog.add_filter(extensions.join(", "), extensions).pick_file(),
                Wanted::Folder => dialog.pick_folder(),
                Wanted::NewFile(_) => dialog.set_file_name(name).save_file(),
            };
            let otherwise = if began.elapsed() < TOO_SOON { Answer::NoDialog } else { Answer::Cancelled };
            answers.send(chosen.map_or(otherwise, Answer::Chosen)).is_ok()
        });
        Self(coming)
    }

    /// `None` while it is open.
    pub fn answer(&self) -> Option<Answer> {
        match self.0.try_recv() {
            Err(TryRecvError::Empty) => None,
            answer => Some(answer.unwrap_or(Answer::NoDialog)),
        }
    }
}
