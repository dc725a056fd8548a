//! Where each request to `Play` goes, and what becomes of each update from its playback.

use super::network::Order;
use super::playback::{Instruction, Update};
use super::request::{News, Request};
use super::state::{Pause, Play};
use crate::engine::platform::Time;
use crate::engine::script::Hook;

impl Play {
    pub fn handle(&mut self, request: impl Into<Request>) {
        match request.into() {
            request if !self.allows(&request) => {}
            Request::Begin(level) => self.begin(&level),
            Request::OpenBundle => self.open_bundle(),
            Request::FollowLink(fragment) => self.follow_link(&fragment),
            Request::Continue(folder, seed) => self.continue_game(&folder, seed),
            Request::Watch(folder, replay) => self.watch(&folder, replay),
            Request::Close => self.close(),
            Request::CloseLevel => self.close_level(),
            Request::SetMode(mode) => self.set_mode(mode),
            Request::ShowRun => self.leave_editor(),
            Request::Restart => self.give_up_and_restart(),
            Request::StartFrom(layout) => self.start_from(layout),
            Request::CarryOn => self.carry_on(),
            Request::Dismiss => self.dismiss(),
            Request::StillPressing => self.note_press(),
            Request::Keep => self.leave_game(),
            Request::KeepQuietly => drop(self.keep_game()),
            Request::SaveGame if self.together.is_some() => self.instruct(Instruction::Network(Order::Keep)),
            Request::SaveGame => self.save_game(),
            Request::ResumeGame => self.resume_game(),
            Request::SetParty(party) => self.seats.party = party,
            Request::ChooseTheme(theme) => self.choose_theme(theme),
            Request::ToggleMod(theme) => self.toggle_mod(&theme),
            Request::RememberMods(folder, mods) => self.remember_mods(&folder, &mods),
            Request::Choose(values) => {
                self.override_settings(values.into_iter().map(|(name, value)| (name, Some(value))))
            }
            Request::Override { setting, value } => self.override_settings([(setting, value.map(Into::into))]),
            Request::Tune(name, value) => self.override_settings([(name, Some(value))]),
            Request::Untune => self.untune(),
            Request::SetPreferences(preferences) => self.store.set_preferences(*preferences),
            Request::KeepPreferences => self.store.save_preferences(),
            Request::TogglePause if self.is_paused() => self.pause = Pause::Running,
            Request::TogglePause => self.pause_for_player(),
            Request::Interrupt(interrupted) => self.interrupted = interrupted,
            Request::Hide => self.hide(),
            Request::Press(source, actions) => self.press(&source, &actions),
            Request::Release(source) => self.release(|held| *held == source),
            Request::ReleaseAll => self.release(|_| true),
            Request::Point(pointer) => self.point(pointer),
            Request::Click => self.click(),
            Request::View(view) => {
                self.run.view = Some(view);
                self.instruct(Instruction::View(view));
            }
            Request::Answer(request) => self.answer(request),
            Request::ThemeCommand(_) if self.in_intro() => self.intro = false,
            Request::ThemeCommand(_) if self.is_paused() => self.pause = Pause::Running,
            Request::ThemeCommand(name) => self.instruct(Instruction::Hook(Hook::Command, vec![name.into()])),
            Request::TakeBack => self.instruct(Instruction::TakeBack),
            Request::Fire(actor, event) => self.instruct(Instruction::Fire(actor, event)),
            Request::Profile(on) => self.instruct(Instruction::Profile(on)),
            Request::Probe(probe) => self.instruct(Instruction::Probe(probe)),
            Request::ChooseObject(object) => self.instruct(Instruction::ChooseObject(object)),
            Request::Time(request) => self.travel(request),
            Request::Network(order) => self.instruct(Instruction::Network(order)),
        }
        self.tell_whether_to_wait();
    }

    /// Takes in what the run has done by now.
    pub fn advance(&mut self, now: Time) {
        self.now = now;
        for update in self.driver.receive(now) {
            self.take_in_update(update);
        }
        self.follow_question();
        if self.is_guest() {
            self.follow_host();
        } else {
            self.follow_run();
        }
        self.follow_watching();
        self.tell_whether_to_wait();
    }

    fn take_in_update(&mut self, update: Update) {
        match update {
            Update::Frame(frame) if frame.number == self.run.number => {
                if !frame.timeline.altered && self.frame().is_some_and(|old| old.timeline.altered) {
                    self.run.forecast = None;
                }
                self.run.frame = Some(frame);
                self.lingering = None;
            }
            Update::Forecast(number, forecast, journal) if number == self.run.number => {
                self.run.forecast = Some(forecast);
                self.instruct(Instruction::Adopt(number, journal));
            }
            Update::Why(number, why) if number == self.run.number => self.run.why = Some(why),
            Update::Events(events) if self.run.frame.is_some() => self.news.extend(events.into_iter().map(News::Event)),
            Update::Inputs(number, from, inputs) if number == self.run.number => {
                self.run.inputs.truncate(from);
                self.run.inputs.extend(inputs);
            }
            Update::Frame(_) | Update::Inputs(..) | Update::Forecast(..) | Update::Why(..) | Update::Events(_) => {}
            Update::Review(setup, review) => {
                if let Some(level) = self.level.as_mut().filter(|level| level.path == setup.level.path()) {
                    level.review = review;
                }
            }
            Update::Halted(watched) => {
                self.set_paused(true);
                if let Some(target) = watched {
                    self.ask_why(target);
                }
            }
            Update::Reached(script, line) => {
                self.notify(format!("Paused at line {line} of {}.", script.file_name().unwrap_or_default().display()));
                self.news.push(News::Reached(script, line));
            }
            Update::Recorded(purpose, Ok(recording)) => self.recordings.push((purpose, recording)),
            Update::Recorded(_, Err(problem)) => {
                self.notify(format!("The run cannot be played again: {}", problem.message))
            }
            Update::Stalled(problem) => self.run.stalled = problem,
            Update::Notice(notice) => self.notify(notice),
            Update::Network(report) => self.take_in_report(report),
        }
    }

    /// The one place that decides whether the run ticks.
    pub(super) fn tell_whether_to_wait(&mut self) {
        if self.together.is_some() {
            return self.announce();
        }
        let waits = self.is_paused() || self.in_intro() || self.is_editing() || self.interrupted;
        if self.told_to_wait.replace(waits) != Some(waits) {
            self.instruct(Instruction::Pause(waits));
        }
    }

    fn pause_for_player(&mut self) {
        self.pause = if self.is_in_past() { Pause::Quiet } else { Pause::WithCard };
    }

    fn hide(&mut self) {
        self.release(|_| true);
        if self.together.is_some() {
            return;
        }
        self.interrupted = true;
        let is_running = self.frame().is_some() && !self.is_editing() && !self.is_paused();
        if is_running && !self.in_intro() && self.ending().is_none() {
            self.pause_for_player();
        }
    }
}
