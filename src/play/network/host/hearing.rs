//! What the host makes of its guests' messages, and of their silence.

use super::Host;
use crate::engine::content::text::sentence;
use crate::engine::platform::Time;
use crate::play::network::as_one_line;
use crate::play::network::limits::{GREETING, KEPT_SEAT, NOTICE_LETTERS};
use crate::play::network::links::{Cause, LinkEvent, LinkId};
use crate::play::network::messages::{RunCount, ToGuest, ToHost};
use std::time::Duration;

/// A whole world is dear, so a guest gets at most one in this time.
const BETWEEN_CORRECTIONS: Duration = Duration::from_secs(1);

impl Host {
    fn at_link(&self, link: LinkId) -> Option<usize> {
        self.people.iter().position(|person| person.link == Some(link))
    }

    pub(super) fn take_in(&mut self, event: LinkEvent) {
        match event {
            LinkEvent::Opened(link) => self.nameless.push((link, self.now)),
            LinkEvent::Heard(link, bytes) => {
                if let Err(why) = ToHost::from_bytes(&bytes).and_then(|message| self.hear(link, message)) {
                    self.turn_away(link, &why);
                }
            }
            LinkEvent::Closed(link, Cause::Refused(why)) => self.turn_away(link, &why),
            LinkEvent::Closed(link, _) => self.let_go(link, "has dropped out"),
            LinkEvent::Failed(_) => {}
        }
    }

    pub(super) fn refuse(&mut self, link: LinkId, why: &str) {
        self.links.send(link, ToGuest::Bye(why.into()).to_bytes());
        self.links.close(link);
    }

    /// For a guest that has broken a rule.
    fn turn_away(&mut self, link: LinkId, why: &str) {
        self.refuse(link, &sentence(&format!("the host has closed the connection: {why}")));
        self.let_go(link, &format!("was turned away: {why}"));
    }

    fn let_go(&mut self, link: LinkId, how: &str) {
        self.links.close(link);
        self.nameless.retain(|(other, _)| *other != link);
        if let Some(index) = self.at_link(link) {
            self.lose(index, how);
        }
    }

    fn is_present_run(&self, run: RunCount) -> bool {
        self.history.as_ref().is_some_and(|history| history.run == run)
    }

    /// No message names a seat to act for: whatever comes over a link is its own person's.
    fn hear(&mut self, link: LinkId, message: ToHost) -> Result<(), String> {
        if let Some(place) = self.nameless.iter().position(|(other, _)| *other == link) {
            let ToHost::Hello(introduction) = message else { return Err("a guest has to give its name first".into()) };
            self.nameless.remove(place);
            if let Err(why) = self.welcome(link, introduction) {
                self.refuse(link, &why);
            }
            return Ok(());
        }
        let Some(index) = self.at_link(link) else { return Ok(()) };
        match message {
            ToHost::Hello(_) => return Err("a guest gives its name once".into()),
            ToHost::Ready => self.note_ready(index),
            ToHost::Sit(seat) => self.sit(index, seat),
            ToHost::Inputs(run, inputs) if self.is_present_run(run) && self.people[index].seat.is_some() => {
                self.people[index].pressed.add(inputs)?;
            }
            ToHost::Words { from, words, is_last } => {
                let written = self.people[index].written.as_mut().ok_or("this guest said that it plays by hand")?;
                written.add(from, words, is_last)?;
            }
            ToHost::TakeBack => self.take_back(index),
            ToHost::Differs(run, tick) if self.is_present_run(run) => self.people[index].differs_at = Some(tick),
            ToHost::Inputs(..) | ToHost::Differs(..) => {}
            ToHost::Failed(why) => self.note_failure(index, &why),
            ToHost::Ping(time) => self.links.send(link, ToGuest::Pong(time).to_bytes()),
            ToHost::Bye => self.let_go(link, "has left"),
        }
        Ok(())
    }

    /// The host hears of one for each guest and each edit.
    fn note_failure(&mut self, index: usize, why: &str) {
        if !std::mem::replace(&mut self.people[index].has_failed, true) {
            let (name, why) = (&self.people[index].name, as_one_line(why, NOTICE_LETTERS));
            self.notify(0, &format!("{name} cannot play until a script is fixed: {why}"));
        }
    }

    /// With nobody to ask, a seat is not kept for ever.
    fn seat_deadline(&self, index: usize) -> Option<Time> {
        let person = &self.people[index];
        let since = person.away_since.filter(|_| self.is_windowless() && person.is_missing() && !self.is_finished);
        since.filter(|_| person.link.is_none()).map(|since| since + KEPT_SEAT)
    }

    pub(super) fn next_deadline(&self) -> Option<Time> {
        let greetings = self.nameless.iter().map(|(_, opened)| *opened + GREETING);
        let corrections = self.people.iter().filter_map(|person| person.differs_at.map(|_| person.next_correction));
        greetings.chain(corrections).chain((0..self.people.len()).filter_map(|index| self.seat_deadline(index))).min()
    }

    pub(super) fn meet_deadlines(&mut self) {
        while let Some(&(link, _)) = self.nameless.iter().find(|(_, opened)| *opened + GREETING <= self.now) {
            self.turn_away(link, "it did not give its name in time");
        }
        for index in (0..self.people.len()).rev() {
            if self.people[index].next_correction <= self.now {
                self.put_right(index);
            }
            if self.seat_deadline(index).is_some_and(|deadline| deadline <= self.now) {
                self.unseat(self.people[index].id);
            }
        }
    }

    fn put_right(&mut self, index: usize) {
        let Some((tick, link)) = self.people[index].differs_at.take().zip(self.people[index].link) else { return };
        self.send_steps();
        let Some(run) = self.playback.run() else { return };
        self.links.send(link, ToGuest::PutRight(run.world().save(run.setup.theme())).to_bytes());
        self.people[index].next_correction = self.now + BETWEEN_CORRECTIONS;
        let notice = format!("The game of {} differed at tick {tick}, and was put right.", self.people[index].name);
        self.notify(0, &notice);
    }
}
