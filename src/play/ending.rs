//! The end of a run: what it counts for, when its card comes, and what puts that away.

use super::game::Ending;
use super::playback::{Frame, Instruction};
use super::progress::{self, After, Progress};
use super::records::Score;
use super::request::{Mode, News};
use super::state::{Pause, Play};
use crate::engine::audio::Ambience;
use crate::engine::platform::Time;
use crate::engine::world::Outcome;
use std::time::Duration;

/// The last moment of a run stays in plain sight at least this long before its card comes.
const LAST_LOOK: Duration = Duration::from_millis(600);
/// Presses that follow each other within this are those of a player who is still playing.
const STILL_PRESSING: Duration = Duration::from_millis(450);

impl Ending {
    /// For a run that has just ended, and has yet to be counted.
    pub(super) fn of(frame: &Frame, now: Time, before: Progress) -> Self {
        let card_at = now + LAST_LOOK.max(Duration::from_secs_f64(frame.setup.theme().play_out));
        Self { card_at, guarded_until: card_at, after: None, entries: Vec::new(), before }
    }
}

impl Play {
    pub(super) fn undo_ending(&mut self) {
        self.enter_scores();
        if let Some(undone) = self.game.ending.take() {
            self.game.progress = undone.before;
        }
    }

    /// Counts the run that has ended. A level that leads straight on gets no card.
    pub(super) fn end_run(&mut self) {
        if self.has_taken_a_door() && !self.is_paused() {
            self.read_campaign_again();
        }
        self.follow_a_whole_copy();
        let Some(frame) = &self.run.frame else { return };
        let mut ending = Ending::of(frame, self.now, self.game.progress.clone());
        if self.is_watching() {
            return self.game.ending = Some(ending);
        }
        let won = frame.world.outcome == Outcome::Won;
        let next = match self.way_on() {
            Ok(next) => next,
            Err(problem) => return self.run.stalled = Some(problem),
        };
        let result = Score { points: self.points_of_run(), ticks: frame.world.tick, ..Score::default() };
        let is_door = next.is_some() && frame.world.exit.is_some();
        let is_earned = won && !frame.timeline.only_watched;
        let is_alone = self.together.is_none();
        let is_fair = is_earned
            && is_alone
            && !frame.is_assisted()
            && !self.is_tuned()
            && !is_door
            && frame.setup.arrival.is_empty();
        let level = self.files.stored_name(frame.setup.level.path());
        let is_test = self.in_workshop() || self.files.has_unsaved();
        let plays_on = won && next.is_some() && self.game.plays_back && self.is_in_past();
        let leads_on = plays_on || is_door && !self.in_workshop();
        if leads_on && self.is_paused() {
            return;
        }
        // A test costs no life, so it too could improve a total.
        self.game.assisted = self.total_is_assisted() || is_test || !is_alone;
        self.game.played_under = Some(self.rules_suffix());
        self.note_played_run();
        let (stage, names) = next.unzip();
        self.game.next = names.unwrap_or_default();
        let arrival = self.departure(ending.before.stage);
        if !is_test || is_door || plays_on {
            let after = self.game.finish_run(won, result.points, stage);
            ending.after = Some(after);
            self.game.next.retain(|_| after == After::NextLevel);
        }
        if let Some(after) = ending.after.filter(|_| !is_test) {
            ending.entries = self.high_scores(result, is_fair, after);
            self.note_progress(is_earned.then_some(level), arrival);
        }
        let after = ending.after;
        self.game.ending = Some(ending);
        if matches!(after, Some(After::Completed | After::GameOver)) {
            self.forget_kept_game();
        }
        if std::mem::take(&mut self.run.is_given_up) && after == Some(After::TryAgain) {
            self.notify("Restarting has cost a life.");
            self.start_afresh();
        } else if leads_on {
            self.enter_next_level();
        } else if after == Some(After::Completed) {
            self.show_ending();
        }
    }

    /// What the present run adds to the total.
    pub(super) fn points_of_run(&self) -> i64 {
        self.frame().map_or(0, |frame| {
            progress::score(&frame.world, frame.setup.theme()).saturating_sub(frame.setup.points_brought())
        })
    }

    /// Where lives count, a run that is under way is lost before it begins again.
    pub fn restarting_costs(&self) -> bool {
        let is_under_way =
            self.frame().is_some_and(|frame| frame.world.tick > 0 && frame.world.outcome == Outcome::Playing);
        let counts =
            self.mode == Mode::Play && !self.files.has_unsaved() && !self.is_watching() && self.showing().is_none();
        is_under_way && counts && self.game.progress.lives.is_some() && self.stalled().is_none() && !self.is_looping()
    }

    pub(super) fn give_up_and_restart(&mut self) {
        if self.restarting_costs() {
            self.run.is_given_up = true;
            self.instruct(Instruction::GiveUp);
        } else {
            self.restart();
        }
    }

    /// The ending, once it has played out.
    pub fn end_card(&self) -> Option<&Ending> {
        self.ending().filter(|ending| ending.card_at <= self.now)
    }

    /// Whether the player has stopped pressing the game's keys, so that the next one is meant for the card.
    pub fn can_dismiss(&self) -> bool {
        self.ending().is_none_or(|ending| ending.guarded_until <= self.now)
    }

    pub(super) fn dismiss(&mut self) {
        if self.can_dismiss() || self.in_workshop() { self.carry_on() } else { self.note_press() }
    }

    pub(super) fn note_press(&mut self) {
        if let Some(ending) = self.game.ending.as_mut().filter(|ending| self.now < ending.guarded_until) {
            ending.guarded_until = ending.card_at.max(self.now + STILL_PRESSING);
        }
    }

    /// Whether the campaign has been won, and that is being celebrated.
    pub fn is_celebrating(&self) -> bool {
        let is_completed = self.end_card().is_some_and(|ending| ending.after == Some(After::Completed));
        self.game.campaign.is_some() && is_completed && !self.has_opponents()
    }

    /// The music and the looping sounds that belong to this moment.
    pub fn ambience(&self) -> Ambience {
        let Some(frame) = self.shown_frame() else { return Ambience::default() };
        let (theme, usual) = (frame.setup.theme(), Ambience::of(frame.setup.theme(), &frame.setup.level, &frame.world));
        let of_victory = theme.tracks.get(&theme.victory_music).filter(|_| self.is_celebrating()).cloned();
        Ambience { track: of_victory.or(usual.track.clone()), ..usual }
    }

    pub(super) fn carry_on(&mut self) {
        if self.is_guest() {
            return self.pause = Pause::Running;
        }
        let Some(ending) = self.ending() else {
            let is_waiting = self.in_intro() || self.is_paused();
            self.end_gathering();
            self.intro = false;
            self.pause = Pause::Running;
            if !is_waiting {
                self.end_showing();
            }
            return;
        };
        let is_door = self.has_taken_a_door();
        let after = ending.after;
        self.enter_scores();
        match after {
            _ if self.is_watching() => self.news.push(News::GameFinished),
            Some(After::TryAgain) | None => self.restart(),
            Some(After::NextLevel) if is_door || !self.files.has_unsaved() => self.enter_next_level(),
            Some(After::Completed | After::GameOver) if self.together.is_some() => self.restart(),
            Some(_) => self.news.push(News::GameFinished),
        }
    }
}
