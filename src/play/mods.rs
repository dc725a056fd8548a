//! The looks and rule mods that a player has put on: which are on offer, and keeping them on from level to level.

use super::playback::Instruction;
use super::state::Play;
use crate::engine::content::campaign::Campaign;
use crate::engine::content::files::{self, Files};
use crate::engine::content::scenario::own_theme;
use crate::engine::content::theme::Laid;
use crate::engine::problem::{Problems, first_error, strictly};
use crate::engine::run::Loader;
use std::path::{Path, PathBuf};

fn can_play(loader: &mut Loader, files: &Files, level: &Path, mods: Vec<PathBuf>) -> bool {
    loader.with_mods(mods, |loader| strictly(|problems| loader.setup(files, level, None, problems)).is_ok())
}

/// Those of the `themes` that are for a level's game. It is quick, as it loads none of them.
pub fn candidates(files: &Files, level: &Path, themes: &[PathBuf]) -> Vec<Laid> {
    own_theme(files, level).map(|own| Laid::all_over(files, &own, themes)).unwrap_or_default()
}

/// Those of them that can play the level, the looks first.
pub fn offered(loader: &mut Loader, files: &Files, level: &Path, themes: &[PathBuf]) -> Vec<Laid> {
    let (mut offered, ignored) = (candidates(files, level, themes), Problems::default());
    let Some(folder) = level.parent() else { return offered };
    // A theme that other levels of the game are made for is a part of that game, not a change to it.
    let in_use: Vec<_> =
        Campaign::load(files, folder, &ignored).paths().take(200).filter_map(|path| own_theme(files, &path)).collect();
    offered.retain(|laid| {
        (laid.is_look || !in_use.contains(&laid.path)) && can_play(loader, files, level, vec![laid.path.clone()])
    });
    offered.sort_by_key(|laid| !laid.is_look);
    offered
}

/// As many of the `wanted` as can play a level together. One with errors of its own keeps them all.
pub fn fitting(loader: &mut Loader, files: &Files, level: &Path, wanted: &[PathBuf]) -> Vec<PathBuf> {
    if wanted.is_empty() || can_play(loader, files, level, wanted.into()) || !can_play(loader, files, level, Vec::new())
    {
        return wanted.into();
    }
    wanted.iter().fold(Vec::new(), |kept, path| {
        let more = [&kept[..], std::slice::from_ref(path)].concat();
        if can_play(loader, files, level, more.clone()) { more } else { kept }
    })
}

impl Play {
    /// For the open level.
    pub fn offered_mods(&self) -> &[Laid] {
        self.offered.get_or_init(|| {
            let Some(level) = self.level().filter(|_| !self.is_guest()) else { return Vec::new() };
            offered(&mut Loader::default(), &self.files, level, &self.library.theme_paths(&self.files, Some(level)))
        })
    }

    /// Whether the open level is played with this theme, laid over its own or in place of it.
    pub fn has_on(&self, theme: &Path) -> bool {
        self.chosen_theme() == Some(theme) || self.loader.mods.iter().any(|path| path == theme)
    }

    /// The themes that go by these names in stored files. Those that are not here are left out.
    pub(super) fn themes_named(&self, names: &[String]) -> Vec<PathBuf> {
        let all = if names.is_empty() { Vec::new() } else { self.library.theme_paths(&self.files, self.level()) };
        names.iter().filter_map(|name| all.iter().find(|path| self.files.stored_name(path) == *name)).cloned().collect()
    }

    pub(super) fn names_of(&self, themes: &[PathBuf]) -> Vec<String> {
        themes.iter().map(|path| self.files.stored_name(path)).collect()
    }

    /// What the player last chose for the game in a folder.
    pub fn remembered_mods(&self, folder: &Path) -> Vec<PathBuf> {
        self.themes_named(self.preferences().mods.get(&self.files.stored_name(folder)).map_or(&[], Vec::as_slice))
    }

    pub(super) fn remember_mods(&mut self, folder: &Path, mods: &[PathBuf]) {
        let (mut preferences, game) = (self.preferences().clone(), self.files.stored_name(folder));
        preferences.mods.insert(game, self.names_of(mods));
        preferences.mods.retain(|_, mods| !mods.is_empty());
        self.store.set_preferences(preferences);
    }

    /// Lays the game's mods over the open level, for its next reading.
    pub(super) fn fit_mods(&mut self) {
        let Some(level) = self.level().map(PathBuf::from) else { return };
        self.loader.mods = fitting(&mut self.loader, &self.files, &level, &self.mods);
        let Some(left_out) = self.mods.iter().find(|path| !self.loader.mods.contains(path)).cloned() else { return };
        let loaded = self.loader.with_mods(vec![left_out.clone()], |loader| {
            strictly(|problems| loader.setup(&self.files, &level, None, problems))
        });
        let why = loaded
            .err()
            .map(|problems| first_error(problems, &left_out))
            .map(|problem| format!(" {}: {}", problem.place(), problem.message));
        self.notify(format!(
            "The theme `{}` cannot play this level, so it is off here.{}",
            files::stem(&left_out),
            why.unwrap_or_default()
        ));
    }

    pub(super) fn drop_mods_that_are_gone(&mut self) {
        for gone in self.mods.extract_if(.., |path| !self.files.exists(path)).collect::<Vec<_>>() {
            self.notify(format!("The theme `{}` is no longer here, so it is off.", files::stem(&gone)));
        }
        self.loader.mods.retain(|path| self.files.exists(path));
    }

    pub(super) fn set_mods(&mut self, mods: Vec<PathBuf>) {
        self.mods = mods;
        self.fit_mods();
        self.reload(&[]);
    }

    pub(super) fn toggle_mod(&mut self, theme: &Path) {
        let Some(folder) = self.level().and_then(Path::parent).map(PathBuf::from) else { return };
        let present: Vec<PathBuf> = self.theme.iter().chain(&self.mods).cloned().collect();
        if self.in_workshop() {
            self.mods.clear();
            self.fit_mods();
            return self.choose_theme((!present.iter().any(|path| path == theme)).then(|| theme.into()));
        }
        let mods = toggled(&present, theme, self.offered_mods());
        let only_restyles =
            self.theme.is_none() && self.offered_mods().iter().any(|laid| laid.path == theme && laid.is_look);
        self.remember_mods(&folder, &mods);
        self.theme = None;
        self.mods = mods;
        self.fit_mods();
        self.reload_with(false, |setup| {
            if only_restyles { Instruction::Restyle(setup) } else { Instruction::Change(setup, Vec::new()) }
        });
    }

    /// The workshop edits one theme. In mid-play that is the last mod, if the level could name it; else the level's own.
    pub(super) fn fold_mods(&mut self) {
        let Some(draft) = self.draft().filter(|_| !self.loader.mods.is_empty()).cloned() else { return };
        let has_begun = self.frame().is_some_and(|frame| frame.timeline.last > 0);
        self.mods.clear();
        self.fit_mods();
        let extends_own = |laid: &&Laid| {
            let rules = self.loader.rules(&self.files, &laid.path, &Problems::default());
            has_begun && rules.is_some_and(|rules| rules.theme.chain.iter().any(|link| link == draft.theme().path()))
        };
        let kept = draft.theme().mods.iter().rfind(extends_own).map(|laid| laid.path.clone());
        let off: Vec<String> =
            draft.theme().mods.iter().filter(|laid| Some(&laid.path) != kept.as_ref()).map(Laid::short_name).collect();
        if !off.is_empty() {
            self.notify(format!("Off in the workshop, which edits one theme at a time: {}.", off.join(", ")));
        }
        self.choose_theme(kept);
    }

    /// The names of all that makes the rules other than the game's own.
    pub fn changed_rules(&self) -> Vec<String> {
        let Some(good) = self.good() else { return Vec::new() };
        let theme = self.theme.as_ref().map(|path| self.offered_mods().iter().find(|laid| laid.path == *path));
        let theme = theme.filter(|laid| laid.is_none_or(|laid| !laid.is_look)).map(|_| good.theme().name.clone());
        let mods = good.theme().mods.iter().filter(|laid| !laid.is_look).map(Laid::short_name);
        theme.into_iter().chain(mods).chain((!self.choices().is_empty()).then(|| "your settings".into())).collect()
    }
}

/// The mods that are `on`, with one put on or off. A look takes the place of any other, and comes before the rules.
pub fn toggled(on: &[PathBuf], theme: &Path, offered: &[Laid]) -> Vec<PathBuf> {
    let is_look = |path: &Path| offered.iter().any(|laid| laid.path == path && laid.is_look);
    let stays = |path: &&PathBuf| *path != theme && !(is_look(theme) && is_look(path));
    let added = (!on.iter().any(|path| path == theme)).then(|| theme.to_path_buf());
    let mut mods: Vec<PathBuf> = on.iter().filter(stays).cloned().chain(added).collect();
    mods.sort_by_key(|path| !is_look(path));
    mods
}
