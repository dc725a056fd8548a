//! How the window was left, in `window.json`: its size, its panels, and each project's tabs.

use super::layout::Layout;
use super::tab::Screen;
use crate::host::desktop::storage::FolderStorage;
use crate::play::storage::JsonFiles;
use crate::play::stored_path;
use crate::ui::common::window::Shape;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const FILE: &str = "window.json";
const MOST_PROJECTS: usize = 30;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Remembered {
    pub shape: Option<Shape>,
    pub layouts: BTreeMap<Screen, Layout>,
    /// `None` until the user has shown or hidden the project's panel.
    pub shows_project: Option<bool>,
    pub project_width: Option<u32>,
    /// The latest comes first.
    pub projects: Vec<OpenTabs>,
    /// The first of those was being edited.
    pub was_at_work: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpenTabs {
    #[serde(with = "stored_path")]
    pub project: PathBuf,
    #[serde(with = "stored_path")]
    pub level: PathBuf,
    #[serde(with = "stored_path")]
    pub front: PathBuf,
    #[serde(with = "stored_path::list")]
    pub tabs: Vec<PathBuf>,
}

impl Remembered {
    pub fn tabs_of(&self, project: &Path) -> Option<&OpenTabs> {
        self.projects.iter().find(|open| open.project == project)
    }

    pub fn note(&mut self, open: OpenTabs) {
        if self.projects.first() != Some(&open) {
            self.projects.retain(|other| other.project != open.project);
            self.projects.insert(0, open);
            self.projects.truncate(MOST_PROJECTS);
        }
    }
}

pub struct Memory {
    pub now: Remembered,
    written: Remembered,
    files: JsonFiles,
}

impl Memory {
    pub fn open(data_folder: &Path) -> Self {
        let mut files = JsonFiles::new(Box::new(FolderStorage::new(data_folder)));
        let now: Remembered = files.read(FILE).unwrap_or_default();
        Self { written: now.clone(), now, files }
    }

    pub fn has_changed(&self) -> bool {
        self.now != self.written
    }

    /// Gives what the user should be told about the file.
    pub fn write(&mut self) -> Vec<String> {
        if self.has_changed() {
            self.files.write(FILE, &self.now);
            self.written = self.now.clone();
        }
        self.files.take_notices()
    }
}

/// The size to open the window at.
pub fn window_shape(data_folder: &Path) -> Option<Shape> {
    let stored: serde_json::Value = serde_json::from_slice(&std::fs::read(data_folder.join(FILE)).ok()?).ok()?;
    Shape::deserialize(&stored["shape"]).ok()
}
