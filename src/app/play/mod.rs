//! Playing in the window: the course of a game, from its first card to its high score.

mod camera;
mod cards;
mod effects;
mod view;

pub use cards::{items, score_table, score_text};

use super::App;
use super::actions::Departure;
use super::canvas::View;
use crate::content::campaign::Campaign;
use crate::content::grid::CellPos;
use crate::content::input::Press;
use crate::problem::Problems;
use crate::sim::progress::{self, After, Progress};
use crate::store::{SavedGame, Score};
use crate::workspace::simulation::Request;
use crate::world::{Outcome, World};
use std::path::Path;
use std::time::{Duration, Instant};

/// How long a level's name shows before a real-time game starts by itself.
const INTRO: Duration = Duration::from_secs(3);

/// How a run ended, and what comes next.
pub struct Ending {
    since: Instant,
    /// `None` for a test in the workshop, which costs no life.
    after: Option<After>,
    /// The high-score tables that this result enters, once the player has given a name.
    entries: Vec<(String, Score)>,
    /// What to go back to if the run is rewound.
    before: Progress,
}

pub struct Play {
    /// How many people want to play, and how many this level has.
    pub party: u8,
    pub people: u8,
    pub paused: bool,
    /// The pause was asked for as such, and shows its card. One that the timeline made leaves the board clear.
    pub menu: bool,
    pub intro: Option<Instant>,
    pub ending: Option<Ending>,
    pub camera: camera::Camera,
    pub effects: effects::Effects,
    pub view: Option<View>,
    /// The actions that are held, each with the key or button that holds it.
    pub held: Vec<(String, Press)>,
    /// Those of them that the game has not been told of, as Shift, Ctrl or Alt may be meant for the app.
    pub withheld: Vec<Press>,
    pub pointer: Option<CellPos>,
    campaign: Option<Campaign>,
    progress: Progress,
    /// Some run of this game was edited or rewound, so the game sets no high score.
    edited: bool,
    clock_ms: f64,
    told_paused: Option<bool>,
}

impl Default for Play {
    fn default() -> Self {
        let (intro, ending, camera, effects, view, held, pointer, campaign, progress) = Default::default();
        Self {
            party: 1,
            people: 1,
            paused: false,
            menu: true,
            intro,
            ending,
            camera,
            effects,
            view,
            held,
            withheld: Vec::new(),
            pointer,
            campaign,
            progress,
            edited: false,
            clock_ms: 0.0,
            told_paused: None,
        }
    }
}

pub fn fresh_seed() -> u64 {
    std::time::UNIX_EPOCH.elapsed().map_or(1, |since| since.as_millis() as u64 % 1_000_000_000)
}

impl App {
    /// Starts a game at a scenario, within the campaign of its folder.
    pub(super) fn begin_campaign(&mut self, path: &Path, edit: bool) {
        let campaign = path.parent().map(|folder| Campaign::load(self.workspace.files(), folder, &Problems::default()));
        let placed = campaign.and_then(|campaign| Some((campaign.stage_of(path)?, campaign)));
        self.play.progress =
            placed.as_ref().map_or_else(Progress::default, |(stage, campaign)| Progress::new(campaign, *stage));
        (self.play.campaign, self.play.edited, self.workshop, self.editing) =
            (placed.map(|(_, campaign)| campaign), false, false, false);
        self.enter_level(path);
        if edit {
            self.show_workshop(true, true);
        }
    }

    fn enter_level(&mut self, path: &Path) {
        self.workspace.open(path);
        self.editor.forget_level();
        self.reset_timeline();
        self.play.people = self.play.party;
        if let Some(draft) = self.workspace.draft.clone() {
            let sizes = draft.party_sizes();
            if let Some(party) = &draft.theme().party {
                self.play.people =
                    sizes.iter().copied().find(|&size| size == self.play.party).or(sizes.first().copied()).unwrap_or(1);
                if sizes.len() > 1 {
                    self.workspace.overrides =
                        vec![format!("{}={}", draft.theme().settings[party.setting].name, self.play.people)];
                    self.workspace.reload();
                }
            } else {
                self.play.people = draft.theme().players;
            }
        }
        self.start_run(fresh_seed(), None);
    }

    pub(super) fn start_run(&mut self, seed: u64, saved: Option<World>) {
        let play = &mut self.play;
        (play.paused, play.intro, play.ending, play.pointer) = (false, Some(Instant::now()), None, None);
        play.told_paused = None;
        play.camera.reset();
        play.effects.clear();
        self.sync_pause();
        self.workspace.start(seed, saved);
    }

    pub(super) fn restart(&mut self) {
        match self.play.ending.as_ref().and_then(|ending| ending.after) {
            Some(After::TryAgain) | None => self.start_run(fresh_seed(), None),
            Some(_) => {
                self.enter_scores();
                self.workspace.level.clone().into_iter().for_each(|level| self.begin_campaign(&level, false));
            }
        }
    }

    pub(super) fn sync_pause(&mut self) {
        // An edit can turn a level for one into a level for two, so the keys follow it.
        if let Some(good) =
            self.workspace.good.as_ref().filter(|good| good.theme().party.is_some() && good.party_sizes().len() == 1)
        {
            self.play.people = good.party_sizes()[0];
        }
        let paused = self.play.paused || self.play.intro.is_some() || self.editing || self.dialog.is_some();
        if self.play.told_paused.replace(paused) != Some(paused) {
            self.workspace.request(Request::Pause(paused));
        }
    }

    /// Takes in what the run has done since the last frame.
    pub(super) fn follow_run(&mut self) {
        self.take_events();
        if let Some(watched) = self.workspace.halted.take() {
            self.set_paused(true);
            watched.into_iter().for_each(|target| self.ask_why(target));
        }
        let Some(frame) = &self.workspace.frame else { return };
        if let Some(since) = self.play.intro.filter(|_| !frame.turn_based && !self.editing) {
            self.play.intro.take_if(|_| since.elapsed() >= INTRO);
            self.ctx.request_repaint_after(INTRO.saturating_sub(since.elapsed()));
        }
        self.play.edited |= frame.timeline.rewound;
        if frame.world.outcome == Outcome::Playing || frame.timeline.looped.is_some() {
            self.enter_scores();
            self.play.ending.take().into_iter().for_each(|ending| self.play.progress = ending.before);
        } else if self.play.ending.is_none() {
            self.play.intro = None;
            self.end_run();
        }
    }

    pub(super) fn level_table(&self) -> Option<String> {
        let draft = self.workspace.draft.as_ref()?;
        let (level, version) = (self.workspace.key_of(draft.level.path()), draft.level.version(draft.theme()));
        Some(format!("{level}@{version:016x}{}", self.table_of_theme()))
    }

    pub(super) fn campaign_table(&self) -> Option<String> {
        self.play
            .campaign
            .as_ref()
            .map(|campaign| self.workspace.key_of(&campaign.folder) + self.table_of_theme().as_str())
    }

    /// Another theme may have easier rules, so its scores go in tables of their own.
    fn table_of_theme(&self) -> String {
        self.workspace.theme.as_ref().map(|theme| format!("#{}", self.workspace.key_of(theme))).unwrap_or_default()
    }

    fn end_run(&mut self) {
        let Some(frame) = &self.workspace.frame else { return };
        let (won, points) = (frame.world.outcome == Outcome::Won, progress::score(&frame.world, frame.setup.theme()));
        let (ticks, edited, key) =
            (frame.world.tick, frame.edited || frame.timeline.rewound, self.workspace.key_of(frame.setup.level.path()));
        let mut ending =
            Ending { since: Instant::now(), after: None, entries: Vec::new(), before: self.play.progress.clone() };
        if !self.workshop && !self.workspace.documents.is_dirty() {
            self.play.edited |= edited;
            let alone = if won { After::Completed } else { After::TryAgain };
            let after =
                self.play.campaign.as_ref().map_or(alone, |campaign| self.play.progress.finish(campaign, won, points));
            let score = |points: i64| Score { name: String::new(), points, ticks };
            ending.entries.extend(self.level_table().filter(|_| won && !edited).map(|table| (table, score(points))));
            let game_over = matches!(after, After::GameOver | After::Completed)
                && !self.play.edited
                && self.play.progress.score > 0;
            ending.entries.extend(
                self.campaign_table().filter(|_| game_over).map(|table| (table, score(self.play.progress.score))),
            );
            ending.entries.retain(|(table, score)| self.store.scores.rank(table, score).is_some());
            ending.after = Some(after);
            let reached: Vec<String> = self.stage_paths().iter().map(|path| self.workspace.key_of(path)).collect();
            self.store.update_scores(|scores| {
                scores.won.extend(won.then_some(key));
                scores.reached.extend(reached);
            });
        }
        self.play.ending = Some(ending);
    }

    fn stage_paths(&self) -> Vec<std::path::PathBuf> {
        let Some(campaign) = &self.play.campaign else { return Vec::new() };
        campaign
            .stages
            .get(self.play.progress.stage)
            .iter()
            .flat_map(|stage| &stage.scenarios)
            .map(|name| campaign.path_of(name))
            .collect()
    }

    fn enter_scores(&mut self) {
        let entries = self.play.ending.as_mut().map(|ending| std::mem::take(&mut ending.entries)).unwrap_or_default();
        let name = self.store.preferences.player_name.clone();
        if !entries.is_empty() {
            self.store.update_scores(|scores| {
                entries.into_iter().for_each(|(table, score)| scores.add(&table, Score { name: name.clone(), ..score }))
            });
        }
    }

    /// Enter, Space or the card's main button.
    pub(super) fn carry_on(&mut self) {
        self.enter_scores();
        match self.play.ending.as_ref().map(|ending| ending.after) {
            None => (self.play.intro, self.play.paused) = (None, false),
            Some(Some(After::NextLevel)) if !self.workspace.documents.is_dirty() => {
                let (paths, party, workspace) = (self.stage_paths(), self.play.party, &mut self.workspace);
                let suits = |path: &&std::path::PathBuf| {
                    let setup = workspace.loader.setup(&workspace.documents.files, path, None, &Problems::default());
                    setup.is_some_and(|setup| setup.party_sizes().contains(&party))
                };
                paths.iter().find(suits).or(paths.first()).into_iter().for_each(|path| self.enter_level(path));
            }
            Some(Some(After::TryAgain) | None) => self.restart(),
            Some(_) => self.leave_for(Departure::Library),
        }
    }

    pub(super) fn give_up(&mut self) {
        self.enter_scores();
        self.leave_for(Departure::Library);
    }

    pub(super) fn save_game(&mut self) {
        let Some(frame) = self.workspace.frame.as_ref().filter(|frame| frame.world.outcome == Outcome::Playing) else {
            return;
        };
        let game = SavedGame {
            level: self.workspace.key_of(frame.setup.level.path()),
            theme: frame.setup.theme().id.clone(),
            overrides: self.workspace.overrides.clone(),
            party: self.play.people,
            seed: frame.seed,
            edited: frame.edited || frame.timeline.rewound,
            progress: self.play.progress.clone(),
            world: frame.world.save(frame.setup.theme()),
        };
        if self.store.save_game(&game) {
            self.toast("The game is saved. F9 on this level resumes it.");
        }
    }

    pub(super) fn resume_game(&mut self) {
        let Some(level) = self.workspace.level.clone() else { return };
        let Some(game) = self.store.saved_game(&self.workspace.key_of(&level)) else {
            return self.toast("This level has no saved game.");
        };
        let theme = self.themes().into_iter().find(|(path, ..)| crate::content::files::stem(path) == game.theme);
        self.workspace.choose_theme(theme.map(|(path, ..)| path));
        self.workspace.overrides = game.overrides;
        self.workspace.reload_all();
        match self.workspace.good.as_ref().and_then(|good| World::restore(&game.world, good.theme())) {
            Some(world) => {
                (self.play.progress, self.play.people, self.editing) = (game.progress, game.party, false);
                self.start_run(game.seed, Some(world));
                self.workspace.request(Request::MarkEdited(game.edited));
                (self.play.intro, self.play.paused, self.play.menu) = (None, true, true);
            }
            None => self.toast("The saved game cannot be resumed under this level's theme as it is now."),
        }
    }
}
