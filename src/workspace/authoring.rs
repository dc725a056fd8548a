//! Edits to the open level, its theme and its campaign, each written to the file that it belongs in.

use super::Workspace;
use super::simulation::Request;
use crate::content::campaign::{self, Campaign};
use crate::content::files;
use crate::content::grid::{CellPos, Piece};
use crate::content::replay::Replay;
use crate::content::scenario::Scenario;
use crate::content::text;
use crate::content::theme::Theme;
use crate::edit::{paint, scenario_text, toml_text};
use crate::problem::{Problem, Problems, shown};
use crate::sim::Setup;
use std::path::{Path, PathBuf};

impl Workspace {
    pub fn is_read_only(&self, path: &Path) -> bool {
        self.files().is_read_only(path) && !(self.edit_builtin && path.parent().is_some_and(Path::is_dir))
    }

    /// `name.toml` in a folder, or the next numbered name that is free: `cave-7` is followed by `cave-8`.
    pub fn free_path(&self, folder: &Path, name: &str) -> PathBuf {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let (stem, digits) =
            if stem == name { (format!("{name}-"), "1") } else { (stem.to_owned(), &name[stem.len()..]) };
        let numbered = (digits.parse::<u32>().unwrap_or(1).into()..)
            .map(|number: u64| format!("{stem}{:0width$}", number + 1, width = digits.len()));
        let mut paths = [name.to_owned()].into_iter().chain(numbered).map(|name| folder.join(format!("{name}.toml")));
        paths.find(|path| !self.files().exists(path) && !campaign::is_campaign(path)).unwrap_or_default()
    }

    /// The folder that a new level of a game goes in: beside the open level if that can be written to.
    pub fn folder_for_new(&self, game: &Path) -> PathBuf {
        let same_game = self.draft.as_ref().is_some_and(|draft| draft.theme().game() == game);
        let beside =
            self.level.as_ref().filter(|level| same_game && !self.is_read_only(level)).and_then(|level| level.parent());
        let project =
            if self.files().is_read_only(game) { self.user_project.clone() } else { self.files().project_of(game) };
        beside.map_or_else(|| project.join("scenarios").join(files::stem(game)), Path::to_path_buf)
    }

    /// The open level's file, once it is one that can be edited: read-only content is copied first.
    pub(super) fn own_level(&mut self) -> Result<PathBuf, String> {
        let (path, draft) = self.level.clone().zip(self.draft.clone()).ok_or("no level is open")?;
        if !self.is_read_only(&path) {
            return Ok(path);
        }
        let project = self.files().project_of(&path);
        if self.packs.contains_key(&project) {
            return Ok(self.remix_unsaved(&project, &path));
        }
        let project = self.files().project_of(draft.theme().path());
        if project != self.files().builtin() && self.is_read_only(draft.theme().path()) {
            let needed =
                ["themes", "scripts", "assets"].iter().flat_map(|folder| self.files().list(&project.join(folder)));
            for file in needed.collect::<Vec<_>>() {
                let copy = self.user_project.join(file.strip_prefix(&project).unwrap_or(&file));
                match (self.files().read(&file), self.files().read(&copy)) {
                    (Ok(bytes), Ok(there)) if bytes != there && !files::has_extension(&file, "toml") => {
                        return Err(format!(
                            "{} belongs to another import or pack; use `rockery import` to edit this one",
                            shown(&copy)
                        ));
                    }
                    (Ok(bytes), Err(_)) => self.documents.create(&copy, bytes),
                    _ => {}
                }
            }
        }
        // The copy goes where its theme can be found, and names the theme that it is being edited under.
        let theme = draft.theme();
        let home = if self.is_read_only(theme.path()) {
            self.user_project.clone()
        } else {
            self.files().project_of(theme.path())
        };
        let copy = self.free_path(&home.join("scenarios").join(files::stem(theme.game())), &files::stem(&path));
        self.documents.create(&copy, self.retitled(&draft.level.at.source.text).as_bytes().into());
        if let Some(replay) = Replay::load(self.files(), &path.with_extension("replay"), &Problems::default()) {
            let text = Replay { theme: None, ..replay }.to_text();
            self.documents.create(&copy.with_extension("replay"), text.as_bytes().into());
        }
        self.notices.push(format!("The original stays as it is. You are editing a copy, {}", shown(&copy)));
        self.level = Some(copy.clone());
        self.loader.forget_files();
        Ok(copy)
    }

    /// Moves the open level into a copy of its whole pack, which is written with the next save.
    fn remix_unsaved(&mut self, pack: &Path, level: &Path) -> PathBuf {
        let (folder, tree) = self.remix_of(pack);
        tree.into_iter().for_each(|(name, bytes)| self.documents.create(&folder.join(name), bytes));
        let moved = |path: &Path| path.strip_prefix(pack).map_or(path.into(), |name| folder.join(name));
        (self.level, self.theme) = (Some(moved(level)), self.theme.as_deref().map(moved));
        self.notices.push(format!("The pack stays as it is. You are editing a remix, {}", shown(&folder)));
        self.projects.push(folder.clone());
        self.loader.forget_files();
        moved(level)
    }

    /// A level's text, naming the theme that has been chosen in place of its own.
    fn retitled(&self, text: &str) -> String {
        let (Some(theme), Ok(mut document)) = (&self.theme, toml_text::parse(text)) else { return text.into() };
        toml_text::set(document.as_table_mut(), "theme", Some(files::stem(theme).into()));
        document.to_string()
    }

    pub(super) fn attempt(&mut self, edit: impl FnOnce(&mut Self) -> Result<(), String>) {
        if let Err(why) = edit(self) {
            self.notices.push(text::sentence(&why));
        }
    }

    /// Changes the level and, live, the run. Edits with one label make one undo step until the gesture ends.
    pub fn edit_level(&mut self, label: &str, change: impl FnOnce(&mut Scenario, &Theme)) {
        self.attempt(|this| {
            let draft = this.draft.clone().ok_or("no level is open")?;
            let old = &draft.level;
            if this.documents.text(old.path()).is_some_and(|text| text != old.at.source.text) {
                return Err(
                    "the level's file cannot be read as it is now; mend the problem that is listed first".into()
                );
            }
            let mut new = (**old).clone();
            change(&mut new, draft.theme());
            let text = scenario_text::write(old, &new, draft.theme())?;
            if text != old.at.source.text {
                let text = if this.is_read_only(old.path()) { this.retitled(&text) } else { text };
                let path = this.own_level()?;
                this.documents.edit(label, &path, &text);
            }
            this.reload();
            Ok(())
        });
    }

    /// Places a piece. In a running game the cells change even where the level had that piece already.
    pub fn paint(&mut self, label: &str, piece: &Piece, cells: &[CellPos], live: bool) {
        if let Some(kind) =
            self.draft.as_ref().map(|draft| &draft.theme()[piece.kind]).filter(|kind| live && !kind.actor)
        {
            self.repainted = cells.iter().map(|&pos| (kind.layer, pos)).collect();
        }
        self.edit_level(label, |level, theme| cells.iter().for_each(|&pos| paint::place(level, theme, piece, pos)));
    }

    /// Empties cells on the layers that are `open`, likewise.
    pub fn erase(&mut self, cells: &[CellPos], open: impl Fn(&str) -> bool, live: bool) {
        if let Some(draft) = self.draft.as_ref().filter(|_| live) {
            let layers = draft.theme().layers.iter().enumerate().filter(|(_, layer)| open(&layer.name));
            self.repainted = layers.flat_map(|(layer, _)| cells.iter().map(move |&pos| (layer, pos))).collect();
        }
        self.edit_level("Erase", |level, theme| cells.iter().for_each(|&pos| paint::erase(level, theme, pos, &open)));
    }

    pub fn campaign(&self) -> Option<Campaign> {
        Some(Campaign::load(self.files(), self.level.as_ref()?.parent()?, &Problems::default()))
    }

    pub fn edit_campaign(&mut self, label: &str, new: &Campaign) {
        self.attempt(|this| {
            let (old, path) = (this.campaign().ok_or("no level is open")?, new.folder.join(campaign::FILE_NAME));
            let text = toml_text::with_campaign(&this.documents.text(&path).unwrap_or_default(), &old, new)?;
            this.documents.edit(label, &path, &text);
            Ok(())
        });
    }

    pub fn travel(&mut self, redo: bool) {
        self.attempt(|this| this.documents.travel(redo));
        self.reload_all();
    }

    /// Opens a new, unsaved level with this text.
    pub fn create_level(&mut self, path: &Path, text: &str) {
        self.documents.create(path, text.as_bytes().into());
        self.theme = None;
        self.open(path);
    }

    /// The open level's text under another name, and perhaps under a theme of its own that extends the present one.
    pub fn duplicate(&mut self, name: &str, own_theme: bool) -> Result<(PathBuf, String), String> {
        let draft = self.draft.clone().ok_or("no level is open")?;
        let theme = draft.theme();
        let path = self.free_path(&self.folder_for_new(theme.game()), &text::slug(name));
        let mut document = toml_text::parse(&draft.level.at.source.text)?;
        toml_text::set(document.as_table_mut(), "name", Some(name.into()));
        if own_theme {
            // A file that is not there yet cannot mark its project, so the folder is worked out with it in place.
            let mut files = self.files().clone();
            files.overlay_mut().insert(path.clone(), Some([].into()));
            let copy =
                self.free_path(&files.project_of(&path).join("themes"), &format!("{}-{}", theme.id, text::slug(name)));
            self.documents.create(
                &copy,
                toml_text::extending_theme(&format!("{}: {name}", theme.name), &theme.id).as_bytes().into(),
            );
            toml_text::set(document.as_table_mut(), "theme", Some(files::stem(&copy).into()));
        }
        Ok((path, document.to_string()))
    }

    pub fn save(&mut self) -> Result<(), Problem> {
        self.documents.save()?;
        self.watch();
        Ok(())
    }

    pub fn save_as(&mut self, path: &Path) -> Result<(), Problem> {
        if let Some(from) = self.level.clone() {
            self.documents.save_as(&from, path)?;
            self.level = Some(path.to_path_buf());
            self.reload_all();
        }
        self.save()
    }

    /// Begins the run again with the theme's hero in another cell; the level stays as it is. False when it has no hero.
    pub fn move_hero(&mut self, pos: CellPos) -> bool {
        let Some(good) = self.good.clone() else { return false };
        let theme = good.theme();
        let Some(hero) = theme.kind_ids().find(|&kind| theme[kind].unique && !theme[kind].hidden) else { return false };
        let mut level = (*good.level).clone();
        paint::place(&mut level, theme, &Piece::new(hero), pos);

        self.request(Request::Rebase(Setup::new(good.rules.clone(), level)));
        true
    }
}
