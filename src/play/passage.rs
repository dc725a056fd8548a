//! Going from one level of a campaign to another: onwards, back in time, and through the title and the ending.

use super::game::{Game, Showing, Visit};
use super::playback::Instruction;
use super::progress::Progress;
use super::request::{Mode, News};
use super::state::{Pause, Play};
use crate::engine::content::arrival::Arrival;
use crate::engine::content::campaign;
use crate::engine::content::campaign::Campaign;
use crate::engine::content::replay::Replay;
use crate::engine::limits;
use crate::engine::problem::{Problem, Problems, first_error, strictly};
use crate::engine::run::{Route, journey};
use crate::engine::world::Outcome;
use std::path::{Path, PathBuf};
use std::sync::Arc;

impl Play {
    /// A level that has to be reached begins with what was carried there, or else with what its solution has.
    pub(super) fn arrival_to_begin_with(&self, level: &Path) -> Arrival {
        let stage = self.game.campaign.as_ref().and_then(|campaign| campaign.stages.get(campaign.stage_of(level)?));
        let reached = || self.store.scores().carried_to.get(&self.files.stored_name(level)).cloned();
        let of_solution =
            || Replay::load(&self.files, &self.files.with_extension(level, "replay"), &Problems::default());
        let arrival =
            stage.filter(|stage| !stage.start).and_then(|_| reached().or_else(|| Some(of_solution()?.arrival)));
        arrival
            .map(|arrival| Arrival { carried: arrival.carried, at: arrival.at, ..Arrival::default() })
            .unwrap_or_default()
    }

    /// Where to begin again, in a campaign whose levels make no sense one by one.
    pub(super) fn opening_of_a_world(&self) -> Option<PathBuf> {
        let is_world = self.game.showing.is_some() || self.good().is_some_and(|good| !good.arrival.is_empty());
        self.game.campaign.as_ref().filter(|_| is_world)?.opening_path()
    }

    pub(super) fn has_taken_a_door(&self) -> bool {
        self.frame().is_some_and(|frame| frame.world.exit.is_some())
    }

    /// Before a door is followed: its author may have added the room since, or be editing a copy of the world.
    pub(super) fn read_campaign_again(&mut self) {
        let Some(now) = self.level().map(|level| Game::at(&self.files, level, self.game.seed)) else { return };
        if now.campaign.is_some() {
            self.game.campaign = now.campaign;
            self.game.progress.stage = now.progress.stage;
        }
    }

    /// The first edit of a built-in game copies all of it, and the levels that follow are then the copy's.
    pub(super) fn follow_a_whole_copy(&mut self) {
        let Some((campaign, folder)) = self.game.campaign.as_ref().zip(self.level().and_then(Path::parent)) else {
            return;
        };
        let stages = |folder: &Path| Campaign::load(&self.files, folder, &Problems::default()).stages.len();
        if folder != campaign.folder && stages(folder) >= campaign.stages.len() {
            self.read_campaign_again();
        }
    }

    /// The stage and the scenarios that the run leads to, if it moves on.
    pub(super) fn way_on(&self) -> Result<Option<(usize, Vec<String>)>, Problem> {
        let Some((campaign, frame)) = self.game.campaign.as_ref().zip(self.frame()) else { return Ok(None) };
        let next = journey::following(campaign, self.game.progress.stage, &frame.setup, &frame.world)?;
        if next.is_some()
            && self.game.instant_levels >= limits::INSTANT_LEVELS
            && frame.timeline.first == frame.world.tick
        {
            return Err(journey::too_many_instant_levels(&frame.setup));
        }
        Ok(next)
    }

    /// What the next level begins with. A lost level hands on only what it was given.
    pub(super) fn departure(&self, stage: usize) -> Option<Arrival> {
        let (campaign, frame) = self.game.campaign.as_ref().zip(self.frame())?;
        Some(match frame.world.outcome {
            Outcome::Lost => Arrival { at: None, held: Default::default(), ..(*frame.setup.arrival).clone() },
            _ => frame.setup.departure(&frame.world, self.game.showing.is_none() && campaign.remembers(stage)),
        })
    }

    /// Of the scenarios that come next, the first that suits the party.
    pub(super) fn suitable_level(&mut self) -> Option<PathBuf> {
        let paths = self.game.next_paths();
        let suitable = paths.iter().filter(|_| paths.len() > 1).find(|path| {
            let setup = self.loader.setup(&self.files, path, None, &Problems::default());
            setup.is_some_and(|setup| setup.party_sizes().contains(&self.seats.party))
        });
        suitable.or(paths.first()).cloned()
    }

    /// Puts the run that has ended aside, and opens another scenario with what it hands on.
    fn move_on_to(&mut self, path: &Path, before: Progress) {
        let Some((level, frame)) = self.level.as_ref().zip(self.frame()) else { return };
        let arrival = self.departure(before.stage).unwrap_or_default();
        let (by_door, was_instant) = (frame.world.exit.is_some(), frame.timeline.first == frame.world.tick);
        let visit = Visit { path: level.path.clone(), arrival: level.arrival.clone(), progress: before, by_door };
        self.game.visits.push(visit);
        self.game.instant_levels = if was_instant { self.game.instant_levels + 1 } else { 0 };
        self.game.plays_back &= self.is_in_past();
        self.instruct(Instruction::LeaveOnwards { hands_on: self.game.plays_back });
        if by_door || self.game.plays_back {
            self.forget_watches();
        } else {
            self.reset_timeline();
        }
        self.open_level(path, arrival.into());
        // The password has only been given for the level before.
        if self.draft().is_some_and(|draft| draft.level.password.is_some()) {
            self.mode = Mode::Play;
        }
        self.start_afresh();
        self.intro &= !self.game.plays_back;
    }

    pub(super) fn enter_next_level(&mut self) {
        if let Some((path, before)) = self.suitable_level().zip(self.ending().map(|ending| ending.before.clone())) {
            self.move_on_to(&path, before);
        }
    }

    /// Keeps the last card back while the campaign's ending is shown, if it has one.
    pub(super) fn show_ending(&mut self) {
        let Some(path) = self.game.campaign.as_ref().and_then(|campaign| campaign.ending_path()) else { return };
        let Some(finale) = self.game.ending.take() else { return };
        self.game.showing = Some(Showing::Ending);
        self.move_on_to(&path, finale.before.clone());
        self.game.finale = Some(finale);
    }

    /// Goes from the title into the game, or from the ending to the last card. False if neither is being shown.
    pub(super) fn end_showing(&mut self) -> bool {
        match self.game.showing.filter(|_| !self.in_workshop()) {
            Some(Showing::Title) => self.leave_title(),
            Some(Showing::Ending) => self.game.ending = self.game.ending.take().or(self.game.finale.take()),
            None => return false,
        }
        true
    }

    fn leave_title(&mut self) {
        self.read_campaign_again();
        let named = if self.has_taken_a_door() { self.way_on() } else { Ok(None) };
        let Some(campaign) = &self.game.campaign else { return };
        let first = || campaign.stages.first().map(|stage| (0, stage.scenarios.clone()));
        let (stage, names) = match named.map(|named| named.or_else(first)) {
            Ok(next) => next.unwrap_or_default(),
            Err(problem) => return self.run.stalled = Some(problem),
        };
        self.game.progress = Progress::new(campaign, stage);
        self.game.next = names;
        let arrival = Arrival { held: Default::default(), ..self.departure(stage).unwrap_or_default() };
        let Some(path) = self.suitable_level() else { return self.notify("This campaign has no level to play.") };
        self.game.showing = None;
        self.game.is_from_the_start = stage == 0;
        self.instruct(Instruction::Stop);
        self.reset_timeline();
        self.open_level(&path, arrival.into());
        self.start_afresh();
        self.intro = false;
    }

    /// Whether the run is at its start, and the level before it can be taken up again.
    pub fn can_go_back_a_level(&self) -> bool {
        let is_at_start = self
            .frame()
            .is_some_and(|frame| frame.world.tick <= frame.timeline.first && frame.timeline.earlier_levels > 0);
        is_at_start && self.has_timeline() && !self.game.visits.is_empty() && self.game.showing.is_none()
    }

    /// False, with nothing done, if it cannot.
    pub(super) fn go_back_a_level(&mut self) -> bool {
        let Some(visit) = self.can_go_back_a_level().then(|| self.game.visits.pop()).flatten() else { return false };
        self.instruct(Instruction::LeaveBackwards);
        self.game.progress = visit.progress;
        self.game.ending = None;
        self.game.plays_back = true;
        self.forget_watches();
        self.open_level(&visit.path, visit.arrival);
        self.news.push(News::RunStarted);
        self.pause = Pause::Quiet;
        self.intro = false;
        self.tell_whether_to_wait();
        self.instruct(Instruction::Return { number: self.run.number, latest: self.good().cloned() });
        true
    }

    /// Whether the game has been played from its first level to its last, with all of its inputs still there.
    pub fn is_whole(&self) -> bool {
        let is_won = self.game.showing == Some(Showing::Ending)
            || self.frame().is_some_and(|frame| frame.world.outcome == Outcome::Won)
                && matches!(self.way_on(), Ok(None));
        let has_all_inputs = self.frame().is_some_and(|frame| frame.timeline.earlier_levels == self.game.visits.len());
        self.game.is_from_the_start && is_won && has_all_inputs
    }

    pub(super) fn record_journey(&mut self) {
        let Some(folder) = self.game.campaign.as_ref().filter(|_| self.is_whole()).map(|campaign| &campaign.folder)
        else {
            return;
        };
        let file = campaign::file_in(&self.files, folder);
        let route =
            strictly(|problems| Route::load(&mut self.loader, &self.files, &file, self.theme.as_deref(), problems));
        let route = match route {
            Ok(route) => Arc::new(route),
            Err(problems) => return self.news.push(News::Problem(first_error(problems, &file))),
        };
        let first =
            self.game.visits.first().map(|visit| &visit.arrival).or(self.level.as_ref().map(|level| &level.arrival));
        let setup = route.first().arriving(first.cloned().unwrap_or_default());
        self.instruct(Instruction::RecordJourney { route, setup, with_present: self.game.showing.is_none() });
    }
}
