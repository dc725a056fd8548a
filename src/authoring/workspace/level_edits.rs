//! Edits to the open level and its campaign, and new levels.

use super::Workspace;
use crate::authoring::edit::{paint, scenario_text, toml_text};
use crate::engine::content::campaign::Campaign;
use crate::engine::content::files::has_extension;
use crate::engine::content::grid::{CellPos, Piece};
use crate::engine::content::replay::Replay;
use crate::engine::content::scenario::Scenario;
use crate::engine::content::theme::Theme;
use crate::engine::content::{campaign, files, text};
use crate::engine::problem::{Problem, Problems, first_error, shown};
use crate::engine::run::Setup;
use crate::engine::run::change::LayerCell;
use crate::play::Request;
use std::path::{Path, PathBuf};
use std::sync::Arc;

impl Workspace {
    /// `name.toml` in a folder, or the next numbered name that is free: `cave-7` is followed by `cave-8`.
    pub fn free_path(&self, folder: &Path, name: &str) -> PathBuf {
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let (stem, digits) =
            if stem == name { (format!("{name}-"), "1") } else { (stem.to_owned(), &name[stem.len()..]) };
        let first: u64 = digits.parse::<u32>().unwrap_or(1).into();
        let numbered = (first + 1..).map(|number| format!("{stem}{number:0width$}", width = digits.len()));
        let mut paths = [name.to_owned()].into_iter().chain(numbered).map(|name| folder.join(format!("{name}.toml")));
        let is_taken = |path: &Path| self.files().exists(&self.files().with_extension(path, "toml"));
        paths.find(|path| !is_taken(path) && !campaign::is_campaign(path)).unwrap_or_default()
    }

    /// The folder that a new level of a game goes in: beside the open level if that can be written to.
    pub fn folder_for_new(&self, game: &Path) -> PathBuf {
        let is_same_game = self.play.draft().is_some_and(|draft| draft.theme().game() == game);
        if let Some(beside) =
            self.play.level().filter(|level| is_same_game && !self.is_read_only(level)).and_then(Path::parent)
        {
            return beside.into();
        }
        let project = if self.files().is_read_only(game) { self.user_project() } else { self.files().project_of(game) };
        project.join("scenarios").join(files::stem(game))
    }

    /// The open level's file, once it is one that can be edited: read-only content is copied first.
    pub(super) fn own_level(&mut self) -> Result<PathBuf, String> {
        let draft = self.draft()?;
        let path = self.play.level().unwrap_or(draft.level.path()).to_path_buf();
        if !self.is_read_only(&path) {
            return Ok(path);
        }
        let project = self.files().project_of(&path);
        if self.play.library().packs().contains_key(&project) {
            return Ok(self.remix_unsaved(&project, &path));
        }
        // The copy goes where its theme can be found, and names the theme that it is being edited under.
        let theme = draft.theme();
        let home = if self.is_read_only(theme.path()) {
            self.copy_imported_rules(theme)?;
            self.user_project()
        } else {
            self.files().project_of(theme.path())
        };
        let folder = home.join("scenarios").join(files::stem(theme.game()));
        let copy = match path.parent().filter(|_| draft.rules.calls.uses("go_to")) {
            Some(world) => self.copy_world(world, &folder).join(path.file_name().unwrap_or_default()),
            None => {
                let copy = self.free_path(&folder, &files::stem(&path));
                self.copy_level(&path, &draft.level.at.source.text, &copy);
                copy
            }
        };
        self.play.notify(format!("The original stays as it is. You are editing a copy, {}", shown(&copy)));
        self.move_level(&copy);
        Ok(copy)
    }

    /// With its solution.
    fn copy_level(&mut self, path: &Path, text: &str, copy: &Path) {
        let text = if campaign::is_campaign(path) { text.into() } else { self.naming_chosen_theme(text) };
        self.documents.create(copy, text.as_bytes().into());
        if let Some(replay) =
            Replay::load(self.files(), &self.files().with_extension(path, "replay"), &Problems::default())
        {
            let text = Replay { theme: None, ..replay }.to_text();
            self.documents.create(&copy.with_extension("replay"), text.as_bytes().into());
        }
    }

    /// Doors name other rooms, so all go together, into the first free folder of `wanted`, `wanted-2` and so on.
    fn copy_world(&mut self, world: &Path, wanted: &Path) -> PathBuf {
        let numbered = (2..).map(|number| wanted.with_file_name(format!("{}-{number}", files::stem(wanted))));
        let mut folders = [wanted.to_path_buf()].into_iter().chain(numbered);
        let folder = folders.find(|folder| self.files().list(folder).is_empty()).unwrap_or_default();
        for path in self.files().list(world).iter().filter(|path| has_extension(path, "toml")) {
            if let Some((text, name)) = self.documents.text(path).zip(path.strip_prefix(world).ok()) {
                self.copy_level(path, &text, &folder.join(name));
            }
        }
        folder
    }

    pub(super) fn move_level(&mut self, to: &Path) {
        self.play.relocate(to.into(), self.play.chosen_theme().map(PathBuf::from));
    }

    /// A theme that came with a pack or a foreign file can only be named by the user's levels once they have a copy.
    fn copy_imported_rules(&mut self, theme: &Theme) -> Result<(), String> {
        let project = self.files().project_of(theme.path());
        if project == self.files().builtin() {
            return Ok(());
        }
        for file in ["themes", "scripts", "assets"].map(|folder| self.files().list(&project.join(folder))).concat() {
            let copy = self.user_project().join(file.strip_prefix(&project).unwrap_or(&file));
            match (self.files().read(&file), self.files().read(&copy)) {
                (Ok(bytes), Ok(there)) if bytes != there && !has_extension(&file, "toml") => {
                    return Err(format!(
                        "{} belongs to another import or pack; use `rockery import` to edit this one",
                        shown(&copy)
                    ));
                }
                (Ok(bytes), Err(_)) => self.documents.create(&copy, bytes),
                _ => {}
            }
        }
        Ok(())
    }

    /// A level's text, naming the theme that has been chosen in place of its own.
    fn naming_chosen_theme(&self, text: &str) -> String {
        let (Some(theme), Ok(mut document)) = (self.play.chosen_theme(), toml_text::parse(text)) else {
            return text.into();
        };
        toml_text::set(document.as_table_mut(), "theme", Some(files::stem(theme).into()));
        document.to_string()
    }

    /// Whether the level's file has changed since it was last read.
    fn is_behind(&self) -> bool {
        let Some(draft) = self.play.draft() else { return false };
        self.documents.text(draft.level.path()).is_some_and(|text| text != draft.level.at.source.text)
    }

    /// Takes in a change from outside that the watcher has yet to report. False if there is none.
    fn catch_up(&mut self) -> bool {
        let is_behind = self.is_behind();
        if is_behind {
            self.read_disk_again();
        }
        is_behind
    }

    pub(super) fn edit_level(
        &mut self,
        label: &str,
        base: Option<Arc<Scenario>>,
        change: impl FnOnce(&mut Scenario, &Theme),
    ) -> Result<(), String> {
        if self.catch_up() {
            return Err(if self.is_behind() {
                "the level's file cannot be read as it is now; fix the problem that is listed first".into()
            } else {
                "the level was changed outside at this very moment; make your change again".into()
            });
        }
        let draft = self.draft()?;
        let base = base.as_ref().unwrap_or(&draft.level);
        let mut new = (**base).clone();
        change(&mut new, draft.theme());
        let text = scenario_text::write(base, &new, draft.theme())?;
        if text != draft.level.at.source.text {
            let text = if self.is_read_only(base.path()) { self.naming_chosen_theme(&text) } else { text };
            let path = self.own_level()?;
            self.documents.edit(label, &path, &text);
        }
        Ok(())
    }

    /// Painting goes by cells, so it can go on after a change from outside.
    pub(super) fn paint(&mut self, label: &str, piece: &Piece, cells: &[CellPos]) -> Result<(), String> {
        self.catch_up();
        let theme = self.theme()?;
        self.edit_level(label, None, |level, theme| {
            for &pos in cells {
                paint::place(level, theme, piece, pos);
            }
        })?;
        let kind = &theme[piece.kind];
        if !kind.actor {
            self.repaint(&[kind.layer], cells);
        }
        Ok(())
    }

    pub(super) fn erase(&mut self, cells: &[CellPos], closed_layers: &[String]) -> Result<(), String> {
        self.catch_up();
        let theme = self.theme()?;
        let is_open = |layer: &str| closed_layers.iter().all(|closed| closed != layer);
        self.edit_level("Erase", None, |level, theme| {
            for &pos in cells {
                paint::erase(level, theme, pos, is_open);
            }
        })?;
        let layers: Vec<usize> = (0..theme.layers.len()).filter(|&layer| is_open(&theme.layers[layer].name)).collect();
        self.repaint(&layers, cells);
        Ok(())
    }

    /// Has a running game take cells from the level, whatever it has made of them since.
    fn repaint(&mut self, layers: &[usize], cells: &[CellPos]) {
        if !self.play.is_editing() {
            let cells: Vec<LayerCell> =
                layers.iter().flat_map(|&layer| cells.iter().map(move |&pos| (layer, pos))).collect();
            self.sync_repainting(&cells);
        }
    }

    /// The campaign of the open level's folder.
    pub fn campaign(&self) -> Option<Campaign> {
        Some(Campaign::load(self.files(), self.play.level()?.parent()?, &Problems::default()))
    }

    pub(super) fn edit_campaign(&mut self, new: &Campaign) -> Result<(), String> {
        let old = self.campaign().ok_or("no level is open")?;
        let path = campaign::file_in(self.files(), &new.folder);
        let text = toml_text::with_campaign(&self.documents.text(&path).unwrap_or_default(), &old, new)?;
        self.documents.edit("Campaign", &path, &text);
        Ok(())
    }

    /// Begins a game at a new, unsaved level with this text.
    pub fn create_level(&mut self, path: &Path, text: &str) {
        self.play.handle(Request::Close);
        self.documents.create(path, text.as_bytes().into());
        self.sync();
        self.handle(Request::Begin(path.into()));
    }

    /// The same with a blank level for a theme. Unsaved changes are dropped.
    pub fn create_blank_level(&mut self, theme: &Path, name: &str) -> Result<(), Problem> {
        let problems = Problems::default();
        let loaded = Theme::load(self.files(), theme, &problems);
        let theme = loaded.ok_or_else(|| first_error(problems.into_vec(), theme))?;
        let is_own = !self.files().is_read_only(theme.path());
        let folder = self.folder_for_new(if is_own { theme.path() } else { theme.game() });
        let path = self.free_path(&folder, &text::slug(name));
        self.documents.discard();
        self.create_level(&path, &scenario_text::blank(&theme, name));
        Ok(())
    }

    /// The same with a copy of the open level, perhaps under a theme of its own that extends the present one.
    pub fn duplicate_level(&mut self, name: &str, with_own_theme: bool) -> Result<(), String> {
        let draft = self.draft()?;
        let theme = draft.theme();
        let path = self.free_path(&self.folder_for_new(theme.game()), &text::slug(name));
        let mut document = toml_text::parse(&draft.level.at.source.text)?;
        toml_text::set(document.as_table_mut(), "name", Some(name.into()));
        if with_own_theme {
            // A file that is not there yet cannot mark its project, so the folder is worked out with it in place.
            let mut files = self.files().clone();
            files.set_unsaved(&path, Some([].into()));
            let copy =
                self.free_path(&files.project_of(&path).join("themes"), &format!("{}-{}", theme.id, text::slug(name)));
            let text = toml_text::extending_theme(&format!("{}: {name}", theme.name), &theme.id);
            self.documents.create(&copy, text.as_bytes().into());
            toml_text::set(document.as_table_mut(), "theme", Some(files::stem(&copy).into()));
        }
        self.create_level(&path, &document.to_string());
        Ok(())
    }

    /// The level with the theme's hero in another cell, for a run to start from. `None` when it has no hero.
    pub fn layout_with_hero_at(&self, pos: CellPos) -> Option<Setup> {
        let good = self.play.good()?;
        let theme = good.theme();
        let hero = theme.kind_ids().find(|&kind| theme[kind].unique && !theme[kind].hidden)?;
        let mut level = (*good.level).clone();
        paint::place(&mut level, theme, &Piece::new(hero), pos);
        Some(Setup::new(good.rules.clone(), level))
    }
}
