//! Edits to the open level and its campaign, and new levels.

use super::Workspace;
use super::copying::under_theme;
use super::projects::numbered;
use crate::authoring::edit::{paint, scenario_text, toml_text};
use crate::authoring::slots::slot;
use crate::engine::content::campaign::Campaign;
use crate::engine::content::grid::{CellPos, Piece};
use crate::engine::content::role::{Role, role};
use crate::engine::content::scenario::Scenario;
use crate::engine::content::theme::Theme;
use crate::engine::content::{campaign, files, text};
use crate::engine::problem::{Problems, first_error};
use crate::engine::run::Setup;
use crate::engine::run::change::LayerCell;
use crate::play::library::{self, ThemeChoice};
use crate::play::{Mode, Request};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What a blank level is to be.
#[derive(Clone)]
pub struct NewLevel {
    pub name: String,
    pub theme: ThemeChoice,
    pub size: [i32; 2],
    /// Where it goes, if not beside the open level.
    pub folder: Option<PathBuf>,
    /// The name of a new campaign for it to begin.
    pub campaign: Option<String>,
}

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

    pub(super) fn move_level(&mut self, to: &Path) {
        self.play.relocate(to.into(), self.play.chosen_theme().map(PathBuf::from));
    }

    /// Goes on with another level of the same project, keeping all that is unsaved.
    pub fn show_level(&mut self, level: &Path) {
        let was_in_workshop = self.play.in_workshop();
        self.play.handle(Request::CloseLevel);
        self.sync();
        self.handle(Request::Begin(level.into()));
        if was_in_workshop {
            self.handle(Request::SetMode(Mode::Edit));
        }
    }

    /// If an edit has taken the open level away, goes to a level among the files that have `come`, or else to any.
    pub(super) fn keep_a_level_open(&mut self, come: &[PathBuf]) {
        let files = self.files();
        if self.play.chosen_theme().is_some_and(|theme| !files.exists(theme)) {
            self.play.handle(Request::ChooseTheme(None));
        }
        let files = self.files();
        let Some(gone) = self.play.level().filter(|level| !files.exists(level)) else { return };
        let beside = gone.parent().map(|folder| Campaign::load(files, folder, &Problems::default()));
        let levels = come.iter().filter(|file| files.exists(file) && role(files, file) == Role::Scenario).cloned();
        let mut levels = levels.chain(beside.iter().flat_map(Campaign::all_paths)).filter(|level| files.exists(level));
        let other = levels.next().or_else(|| library::levels(files, &files.project_of(gone)).into_iter().next());
        drop(levels);
        if let Some(other) = other {
            self.show_level(&other);
        }
    }

    pub(super) fn use_theme(&mut self, label: &str, name: &str) -> Result<(), String> {
        let level = self.own_level()?;
        let text = under_theme(&self.documents.text(&level).unwrap_or_default(), name)?;
        self.documents.edit(label, &level, &text);
        self.play.relocate(level, None);
        Ok(())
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
        let path = self.own_file(&campaign::file_in(self.files(), &new.folder))?;
        let old = Campaign::load(self.files(), path.parent().unwrap_or(&path), &Problems::default());
        // Only the order of the levels is changed this way, and a copy has a name of its own.
        let new = Campaign { stages: new.stages.clone(), ..old.clone() };
        let text = toml_text::with_campaign(&self.documents.text(&path).unwrap_or_default(), &old, &new)?;
        self.documents.edit("Campaign", &path, &text);
        Ok(())
    }

    /// Adds a level's file, and the level to the end of its campaign.
    pub(super) fn add_level(&mut self, label: &str, path: &Path, text: &str) -> Result<(), String> {
        self.documents.edit(label, path, text);
        let folder = path.parent().unwrap_or(path);
        let campaign = Campaign::load(self.files(), folder, &Problems::default());
        if campaign.stage_of(path).is_none() {
            let last = slot(&["levels", &campaign.stages.len().to_string()]);
            self.write_key(label, &campaign::file_in(self.files(), folder), &last, Some(&files::stem(path).into()))?;
        }
        Ok(())
    }

    /// Whether a new level under this theme joins the project that is open.
    pub fn takes_level_under(&self, theme: &ThemeChoice) -> bool {
        let Some((level, project)) = self.play.level().zip(self.project()) else { return false };
        let is_nameable = [&project, self.files().builtin()].contains(&&*self.files().project_of(&theme.path));
        let is_same_game = self.play.draft().is_some_and(|draft| draft.theme().game() == theme.game);
        is_nameable && (is_same_game || !self.is_read_only(level))
    }

    /// Makes a blank level, and goes to it. Outside the open project, it drops unsaved changes.
    pub fn create_level(&mut self, new: &NewLevel) -> Result<(), String> {
        let problems = Problems::default();
        let loaded = Theme::load(self.files(), &new.theme.path, &problems);
        let theme = loaded.ok_or_else(|| first_error(problems.into_vec(), &new.theme.path).message)?;
        let text = scenario_text::blank(&theme, &new.name, new.size);
        let name = text::slug(&new.name);
        if !self.takes_level_under(&new.theme) {
            self.close();
            let folder = self.folder_for_first_level(&theme);
            let path = self.free_path(&folder, &name);
            self.add_level("New level", &path, &text)?;
            self.documents.forget_history();
            self.show_level(&path);
            return Ok(());
        }
        let beside = self.own_level()?;
        let folder = match &new.campaign {
            Some(campaign) => self.add_campaign(&beside, campaign)?,
            None => {
                self.own_file(&new.folder.as_ref().map_or(beside, |folder| folder.join("level")))?.with_file_name("")
            }
        };
        let path = self.free_path(folder.components().as_path(), &name);
        self.add_level("New level", &path, &text)?;
        self.documents.end_gesture();
        self.show_level(&path);
        Ok(())
    }

    /// Gives its folder.
    fn add_campaign(&mut self, beside: &Path, name: &str) -> Result<PathBuf, String> {
        let scenarios = self.files().project_of(beside).join("scenarios");
        let folder = numbered(&text::slug(name))
            .map(|name| scenarios.join(name))
            .find(|folder| self.files().list(folder).is_empty());
        let campaign = Campaign { folder: folder.unwrap_or_default(), name: name.into(), ..Campaign::default() };
        let text = toml_text::with_campaign("", &campaign, &campaign)?;
        self.documents.edit("New level", &campaign.folder.join(campaign::FILE_NAME), &text);
        Ok(campaign.folder)
    }

    /// Makes a copy of the open level and goes to it, perhaps under a theme of its own that extends the present one.
    pub fn duplicate_level(&mut self, name: &str, with_own_theme: bool) -> Result<(), String> {
        const LABEL: &str = "New level";
        let theme = self.theme()?;
        let original = self.own_level()?;
        let path = self.free_path(original.parent().unwrap_or(&original), &text::slug(name));
        let mut document = toml_text::parse(&self.documents.text(&original).unwrap_or_default())?;
        toml_text::set(document.as_table_mut(), "name", Some(name.into()));
        if with_own_theme {
            let themes = self.files().project_of(&path).join("themes");
            let copy = self.free_path(&themes, &format!("{}-{}", theme.id, text::slug(name)));
            self.documents.edit(
                LABEL,
                &copy,
                &toml_text::extending_theme(&format!("{}: {name}", theme.name), &theme.id),
            );
            toml_text::set(document.as_table_mut(), "theme", Some(files::stem(&copy).into()));
        }
        self.add_level(LABEL, &path, &document.to_string())?;
        self.documents.end_gesture();
        self.show_level(&path);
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
