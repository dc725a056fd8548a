//! A guest doing as the host has done, and being put right when that leads elsewhere.

use super::{Connection, Guest};
use crate::engine::content::files;
use crate::engine::content::input::Input;
use crate::engine::content::pack::{MANIFEST, Pack};
use crate::engine::problem::{Problem, first_error};
use crate::engine::run::change::Change;
use crate::engine::run::edits::Edit;
use crate::engine::run::{Setup, Turn, WrittenContent};
use crate::engine::world::World;
use crate::play::network::history::{History, short_hash};
use crate::play::network::limits::{EDIT_BYTES, GUESTS, NAME_LETTERS, NOTICE_LETTERS, RUN_TICKS};
use crate::play::network::messages::{Beginning, Deed, Step, ToGuest, ToHost};
use crate::play::network::{Report, as_one_line, in_short};
use crate::play::playback::{Instruction, Resumed};
use std::path::Path;
use std::time::Duration;

const OUT_OF_ORDER: &str = "the host has sent its messages in the wrong order";

fn unplayable(problem: &Problem) -> String {
    format!("the host's game cannot be played here: {}", in_short(problem))
}

/// Who sits where is a setting too, but the lobby tells of that.
fn what_has_changed(change: &Change, before: &Setup) -> Option<&'static str> {
    let seating = before.theme().seats.computer.map(|setting| format!("{}=", before.theme().settings[setting].name));
    let but_seating = |overrides: &[String]| -> Vec<String> {
        let is_seating = |entry: &String| seating.as_ref().is_some_and(|start| entry.starts_with(start));
        overrides.iter().filter(|entry| !is_seating(entry)).cloned().collect()
    };
    let Change::Content(difference) = change else { return None };
    Some(match difference {
        _ if !difference.rule_files.is_empty() => "the rules",
        _ if difference.level.is_some() || !difference.repainted.is_empty() => "the level",
        _ => (but_seating(difference.overrides.as_ref()?) != but_seating(&before.overrides)).then_some("a setting")?,
    })
}

impl Guest {
    /// An error ends the connection.
    pub(super) fn hear(&mut self, message: ToGuest) -> Result<(), String> {
        match message {
            ToGuest::Pack(zip) => self.take_pack(&zip)?,
            ToGuest::Begin(beginning) => self.begin(*beginning)?,
            ToGuest::Steps(steps) => {
                steps.into_iter().try_for_each(|step| self.take_step(step))?;
                self.follow_turn();
            }
            ToGuest::Lobby(mut lobby) => {
                self.history.as_ref().ok_or(OUT_OF_ORDER)?;
                lobby.people.truncate(GUESTS + 1);
                for person in &mut lobby.people {
                    // The host adds a number to a name that is taken.
                    person.name = as_one_line(&person.name, NAME_LETTERS + 3);
                }
                self.take_lobby(lobby);
            }
            ToGuest::PutRight(saved) => self.put_right(&saved)?,
            ToGuest::Pong(sent) => {
                self.clock.note_round_trip(self.now.saturating_sub(Duration::from_micros(sent)));
                if self.is_joined() {
                    self.set_connection(Connection::Joined(self.clock.round_trip_ms()));
                }
            }
            ToGuest::Notice(notice) => self.playback.report(Report::Notice(as_one_line(&notice, NOTICE_LETTERS))),
            ToGuest::Finished => self.is_told_finished = self.history.is_some(),
            ToGuest::Bye(why) => self.end(as_one_line(&why, NOTICE_LETTERS)),
        }
        Ok(())
    }

    fn take_pack(&mut self, zip: &[u8]) -> Result<(), String> {
        let name = Path::new("its pack");
        let mut pack = Pack::from_bytes(name, zip).map_err(|problems| unplayable(&first_error(problems, name)))?;
        pack.tree.remove(Path::new(MANIFEST));
        let files = pack.tree.into_iter().map(|(name, bytes)| (files::slashed(&name), bytes));
        self.content = WrittenContent::of_files(files.collect());
        Ok(())
    }

    fn begin(&mut self, mut beginning: Beginning) -> Result<(), String> {
        let content = std::mem::take(&mut beginning.content);
        let setup = self.content.apply(&content).map_err(|problem| unplayable(&problem))?;
        let restore = |saved| {
            World::restore(saved, setup.theme())
                .filter(|world| world.tick <= u32::MAX.into())
                .ok_or("the host's saved game is damaged")
        };
        let world = beginning.world.as_ref().map(restore).transpose()?;
        let first_tick = world.as_ref().map_or(0, |world| world.tick);
        let resumed = world.map(|world| Box::new(Resumed { world, edited: false }));
        self.playback.forget_guesses();
        self.playback
            .handle(Instruction::Start { number: 0, setup: setup.clone(), seed: beginning.seed, resumed }, self.now);
        self.playback.run().ok_or("the host's game cannot be started here")?;
        if self.history.as_ref().is_none_or(|earlier| earlier.run != beginning.run) {
            self.playback.report(Report::RunBegun);
        }
        let hash = beginning.hash;
        self.history = Some(History::new(beginning, setup, first_tick));
        self.is_astray = false;
        self.is_told_finished = false;
        self.clock.forget_ticks();
        self.giving.forget_run();
        self.compare(true, hash);
        self.follow_turn();
        Ok(())
    }

    fn take_step(&mut self, step: Step) -> Result<(), String> {
        let has_caught_up = self.is_joined();
        let history = self.history.as_mut().ok_or(OUT_OF_ORDER)?;
        if history.ticks_played() >= RUN_TICKS || history.edit_bytes() > EDIT_BYTES {
            return Err(format!("this run is over the limit of {RUN_TICKS} ticks or {} MB of edits", EDIT_BYTES >> 20));
        }
        let hash = step.1;
        // A run that is astray waits for the host's world, but its history and its content go on.
        let done = match &step.0 {
            Deed::Tick(word) | Deed::Thought(word) => {
                let input = Input::parse(word, history.latest.theme())
                    .map_err(|_| "the host has sent input that its game lacks")?;
                let automatic = matches!(step.0, Deed::Thought(_));
                let player = self.lobby.own_seat().map_or(0, |seat| history.latest.player_of(seat));
                history.add_tick(step, input.clone());
                self.clock.note_tick(self.now, self.playback.tick_length());
                !self.is_astray && self.playback.confirm(input, automatic, player).is_ok()
            }
            Deed::Change(change) => {
                let edit = Edit::load(change, &mut self.content).map_err(|problem| unplayable(&problem))?;
                let notice =
                    what_has_changed(change, &history.latest).filter(|_| has_caught_up && history.ticks_played() > 0);
                if let Some(what) = notice {
                    self.playback.report(Report::Notice(format!("The host has changed {what}.")));
                }
                history.add(step, if let Edit::Content(setup, _) = &edit { Some(setup.clone()) } else { None });
                self.playback.note_edit(&edit);
                !self.is_astray && self.playback.make_edit(&edit).is_ok()
            }
            Deed::GiveUp => {
                history.add(step, None);
                self.playback.handle(Instruction::GiveUp, self.now);
                true
            }
            &Deed::Back(tick) => {
                history.add(step, None);
                !self.is_astray && self.playback.go_back_to(tick).is_ok()
            }
        };
        self.giving.note_step();
        self.compare(done, hash);
        if let Some(run) = self.playback.run_mut().filter(|_| !has_caught_up) {
            run.machine.output.events.clear();
        }
        Ok(())
    }

    fn compare(&mut self, is_done: bool, hash: u32) {
        let Some((history, run)) = self.history.as_ref().zip(self.playback.run()).filter(|_| !self.is_astray) else {
            return;
        };
        if !is_done || short_hash(run) != hash {
            let (run, tick) = (history.run, history.tick());
            self.is_astray = true;
            self.playback.forget_guesses();
            let notice = format!("Your game differs from the host's at tick {tick}, and is being put right.");
            self.playback.report(Report::Notice(notice));
            self.send(&ToHost::Differs(run, tick));
        }
    }

    fn put_right(&mut self, saved: &serde_json::Value) -> Result<(), String> {
        let history = self.history.as_ref().ok_or(OUT_OF_ORDER)?;
        let world = World::restore(saved, history.latest.theme()).filter(|world| world.tick == history.tick());
        self.playback.put_right(world.ok_or("the world that the host has sent is damaged")?);
        self.is_astray = false;
        self.giving.note_step();
        self.follow_turn();
        Ok(())
    }

    /// A `turn` that fails is the host's to report.
    pub(super) fn follow_turn(&mut self) {
        self.playback.set_seat(self.lobby.own_seat());
        let turn = self.playback.run_mut().and_then(|run| run.turn().ok()).unwrap_or(Turn::Nobody);
        if std::mem::replace(&mut self.turn, turn) != turn {
            self.playback.report(Report::Turn(turn));
        }
        if self.playback.is_stepwise() || !self.is_acting() {
            self.playback.forget_guesses();
        }
        if !self.is_acting() {
            self.playback.forget_own_orders();
        }
    }
}
