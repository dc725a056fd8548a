//! A file's form, read again only when the files have changed.

use crate::authoring::forms::Form;
use crate::engine::content::files::{Files, Revision};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct FormCache {
    read_at: Option<(PathBuf, Revision)>,
    form: Option<Form>,
}

impl FormCache {
    /// `None` for text that is not TOML.
    pub fn of(&mut self, files: &Files, path: &Path) -> Option<&Form> {
        if self.read_at.as_ref().is_none_or(|(own, revision)| own != path || *revision != files.revision()) {
            self.form = Form::read(files, path);
            self.read_at = Some((path.into(), files.revision()));
        }
        self.form.as_ref()
    }
}
