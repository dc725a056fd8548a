//! The user's projects: making one, and which of them the library lists.

use super::Workspace;
use crate::authoring::edit::toml_text;
use crate::authoring::starter::{self, Origin};
use crate::authoring::{locate, packing};
use crate::engine::content::campaign;
use crate::engine::content::files::{self, Tree};
use crate::engine::content::pack::{self, Manifest};
use crate::engine::content::text;
use crate::engine::problem::{Problem, Problems, first_error, shown};
use crate::host::desktop::disk;
use std::path::{Path, PathBuf};

/// Folders in the data folder: where projects go unless the user says otherwise, and where removed ones do.
const PROJECTS: &str = "projects";
const REMOVED: &str = "removed";
/// The one project that earlier versions kept all of a user's work in.
const FIRST_PROJECT: &str = "my-project";

/// `name`, `name-2`, `name-3` and so on.
pub(super) fn numbered(name: &str) -> impl Iterator<Item = String> {
    (1..).map(move |number: u64| if number == 1 { name.into() } else { format!("{name}-{number}") })
}

/// What a new project begins as.
#[derive(Clone, Debug, PartialEq)]
pub enum Basis {
    Template(&'static str),
    /// A mod of this built-in theme.
    Theme(PathBuf),
    /// A copy of a pack or of another project.
    Project(PathBuf),
}

#[derive(Clone, Debug)]
pub struct NewProject {
    pub title: String,
    pub folder: PathBuf,
    pub basis: Basis,
}

impl Workspace {
    pub fn usual_home_of_projects(&self) -> PathBuf {
        self.data_folder.join(PROJECTS)
    }

    /// A folder that no project has, and the title with its number.
    pub fn free_project(&self, title: &str) -> (PathBuf, String) {
        let titles = (1..).map(|number| if number == 1 { title.into() } else { format!("{title} {number}") });
        let short: String = title.chars().take(50).collect();
        let slug = text::slug(&short);
        let folders = numbered(&slug).map(|name| self.usual_home_of_projects().join(name));
        folders.zip(titles).find(|(folder, _)| !self.files().is_folder(folder)).unwrap_or_default()
    }

    pub fn list_project(&mut self, project: &Path) {
        self.play.library_mut().add(self.documents.files(), project);
    }

    /// Has the library list a project at every later start too.
    pub(super) fn remember_project(&mut self, project: &Path) {
        let mut preferences = self.play.preferences().clone();
        preferences.projects.retain(|other| other != project && other.is_dir());
        if project != self.files().builtin() {
            preferences.projects.push(project.into());
        }
        self.play.handle(preferences);
    }

    pub(super) fn list_stored_projects(&mut self) {
        let stored = disk::entries(&self.usual_home_of_projects());
        let folders = [vec![self.data_folder.join(FIRST_PROJECT)], stored, self.play.preferences().projects.clone()];
        for folder in folders.concat().iter().filter(|folder| folder.is_dir()) {
            self.list_project(folder);
        }
    }

    /// The files of a pack or a project, as those of a copy that has a title of its own.
    pub(super) fn copy_of_project(&self, source: &Path, folder: &Path, title: &str) -> Tree {
        let files = self.files();
        let paths = if self.is_read_only(&source.join(pack::MANIFEST)) {
            files.list(source)
        } else {
            locate::covered(files, source)
        };
        let entry = |file: PathBuf| Some((file.strip_prefix(source).ok()?.into(), files.read(&file).ok()?));
        let mut tree: Tree = paths.into_iter().filter_map(entry).collect();
        let original = Manifest::of(files, source, &Problems::default());
        for (name, bytes) in
            tree.iter_mut().filter(|(name, _)| name.starts_with("themes") || campaign::is_campaign(name))
        {
            let Ok(mut document) = toml_text::parse(&text::decode(bytes).0) else { continue };
            let own = document.get("name").and_then(|name| name.as_str()).map(String::from);
            let own = own.or_else(|| name.starts_with("themes").then(|| text::title(&files::stem(name))));
            let renamed = own.map(|own| if own == original.title { title.into() } else { format!("{title}: {own}") });
            toml_text::set(document.as_table_mut(), "name", renamed.map(Into::into));
            *bytes = document.to_string().as_bytes().into();
        }
        let manifest =
            Manifest { title: title.into(), remix_of: original.title.clone(), id: String::new(), ..original };
        tree.insert(pack::MANIFEST.into(), manifest.to_text().as_bytes().into());
        starter::with_editor_help(files, folder, tree)
    }

    /// Writes a project and lists it.
    pub fn create_project(&mut self, new: &NewProject) -> Result<(), Problem> {
        let NewProject { title, folder, basis } = new;
        if !starter::is_free(folder) {
            return Err(Problem::in_file(folder, "this is a file or a project already; choose another name or folder"));
        }
        let from = |origin: Origin<'_>| starter::project(self.files(), folder, title, origin);
        let tree = match basis {
            Basis::Template(name) => from(Origin::Template(name)),
            Basis::Theme(theme) => from(Origin::Theme(theme)),
            Basis::Project(source) => Ok(self.copy_of_project(source, folder, title)),
        };
        packing::write_tree(&tree.map_err(|problems| first_error(problems, folder))?, folder)?;
        let folder = disk::absolute(folder);
        self.list_project(&folder);
        self.remember_project(&folder);
        self.read_disk_again();
        Ok(())
    }

    /// Whether the library lists it just for where it lies.
    pub fn is_stored(&self, project: &Path) -> bool {
        project.parent() == Some(&self.usual_home_of_projects()) || project == self.data_folder.join(FIRST_PROJECT)
    }

    /// Takes a project out of the library. Its files are never deleted.
    pub fn remove_project(&mut self, project: &Path) {
        if self.is_stored(project) {
            let (bin, name) =
                (self.data_folder.join(REMOVED), project.file_name().unwrap_or_default().to_string_lossy());
            let place = numbered(&name).map(|name| bin.join(name)).find(|place| !place.exists()).unwrap_or_default();
            match std::fs::create_dir_all(&bin).and_then(|()| std::fs::rename(project, &place)) {
                Ok(()) => self.play.notify(format!("Its files are now in {}", shown(&place))),
                Err(error) => return self.play.notify(format!("The project cannot be moved: {error}.")),
            }
        }
        let mut preferences = self.play.preferences().clone();
        preferences.projects.retain(|other| other != project);
        self.play.handle(preferences);
        self.play.library_mut().remove(project);
        self.read_disk_again();
    }
}
