//! Who is at the host's game: arriving, sitting down, dropping out and coming back.

use super::Host;
use crate::engine::platform::Time;
use crate::engine::run::Setup;
use crate::engine::world::Tick;
use crate::play::network::feed::{Pressed, Written};
use crate::play::network::limits::{GUESTS, NAME_LETTERS};
use crate::play::network::links::LinkId;
use crate::play::network::lobby::{Halt, Introduction, Person, PersonId, Wish, as_name, as_one_line};
use crate::play::network::messages::ToGuest;

/// One message carries at most this many of the steps that a newcomer has missed.
const STEPS_AT_ONCE: usize = 2000;

/// A person, with what only the host knows of them.
pub(super) struct Attendee {
    pub id: PersonId,
    pub name: String,
    pub seat: Option<u8>,
    /// `None` for the host, and for one who is away.
    pub link: Option<LinkId>,
    pub away_since: Option<Time>,
    pub is_ready: bool,
    pub pressed: Pressed,
    /// `None` for one who plays by hand.
    pub written: Option<Written>,
    /// The last word of theirs that the rules did not know.
    pub refused_word: Option<String>,
    /// They have told of a script that fails under the present content.
    pub has_failed: bool,
    /// The tick at which their run has gone astray, and the earliest time to put it right.
    pub differs_at: Option<Tick>,
    pub next_correction: Time,
    introduction: Introduction,
}

impl Attendee {
    fn new(id: PersonId, name: String, introduction: Introduction) -> Self {
        Self {
            id,
            name,
            seat: None,
            link: None,
            away_since: None,
            is_ready: false,
            pressed: Pressed::default(),
            written: introduction.is_written.then(Written::default),
            refused_word: None,
            has_failed: false,
            differs_at: None,
            next_correction: Time::ZERO,
            introduction,
        }
    }

    pub fn host(own: Introduction) -> Self {
        Self { is_ready: true, ..Self::new(PersonId::HOST, as_name(&own.name), own) }
    }

    pub fn shown(&self) -> Person {
        let is_away = self.away_since.is_some();
        Person { id: self.id, name: self.name.clone(), seat: self.seat, is_away, is_ready: self.is_ready }
    }

    pub fn forget_run(&mut self) {
        self.pressed.clear();
        self.differs_at = None;
        self.has_failed = false;
    }

    /// One whose input is all here is not missed.
    pub fn is_missing(&self) -> bool {
        self.away_since.is_some() && !self.written.as_ref().is_some_and(Written::is_complete)
    }
}

impl Host {
    fn seat_name(&self, seat: u8) -> String {
        let name = self.content.written().map(|setup| setup.seat_name(seat));
        as_one_line(&name.unwrap_or_default(), 2 * NAME_LETTERS)
    }

    /// The one that they had in a saved game comes first, and then those that the level leaves to people.
    fn first_free_seat(&self, setup: &Setup, name: &str) -> Option<u8> {
        let free = (1..=setup.seats()).filter(|&seat| self.people.iter().all(|person| person.seat != Some(seat)));
        free.min_by_key(|&seat| {
            (self.regulars.get(&seat).is_none_or(|regular| regular != name), setup.is_computers(seat))
        })
    }

    fn check_is_free(&self, seat: u8) -> Result<(), String> {
        let seats = self.content.written().map_or(0, Setup::seats);
        match self.people.iter().find(|person| person.seat == Some(seat)) {
            _ if !(1..=seats).contains(&seat) => Err(format!("There is no seat {seat}; this level has {seats}.")),
            Some(person) if person.away_since.is_some() => {
                Err(format!("Seat {seat} is kept for {}, who has dropped out.", person.name))
            }
            Some(person) => Err(format!("Seat {seat} is taken by {}.", person.name)),
            None => Ok(()),
        }
    }

    pub(super) fn seat_the_host(&mut self, setup: &Setup) {
        match std::mem::replace(&mut self.people[0].introduction.wish, Wish::Watch) {
            Wish::Any => self.people[0].seat = self.first_free_seat(setup, &self.people[0].name),
            Wish::Seat(seat) | Wish::Again(seat) => self.people[0].seat = Some(seat),
            Wish::Watch => {}
        }
    }

    fn is_under_way(&self) -> bool {
        self.halt != Some(Halt::Gathering)
    }

    /// Someone who comes to look at a game that is under way takes no seat from the computer unasked.
    fn seat_for(&self, introduction: &Introduction) -> Result<Option<u8>, String> {
        let free = self.content.written().and_then(|setup| self.first_free_seat(setup, &as_name(&introduction.name)));
        match introduction.wish {
            Wish::Seat(seat) => self.check_is_free(seat).map(|()| Some(seat)),
            Wish::Again(seat) => Ok(self.check_is_free(seat).ok().map(|()| seat)),
            Wish::Any if introduction.is_written => {
                free.map(Some).ok_or("Every seat is taken. To watch, use --watch --json.".into())
            }
            Wish::Any => Ok(free.filter(|_| !self.is_under_way())),
            Wish::Watch => Ok(None),
        }
    }

    /// The same program again, or one that was started anew under the name of someone who is away.
    fn known_as(&self, introduction: &Introduction) -> Option<usize> {
        let is_same_program = |person: &Attendee| person.introduction.key == introduction.key;
        let is_same_name = |person: &Attendee| {
            let suits = introduction.wish == Wish::Any || person.seat.map(Wish::Seat) == Some(introduction.wish);
            person.away_since.is_some() && person.introduction.name == introduction.name && suits
        };
        let guests = &self.people[1..];
        guests.iter().position(is_same_program).or(guests.iter().position(is_same_name)).map(|index| index + 1)
    }

    fn unused_name(&self, wanted: &str) -> String {
        let wanted = as_name(wanted);
        let numbered = (2..).map(|number| format!("{wanted} {number}"));
        let mut names = [wanted.clone()].into_iter().chain(numbered);
        names.find(|name| self.people.iter().all(|person| person.name != *name)).unwrap_or_default()
    }

    /// The error is for the guest.
    pub(super) fn welcome(&mut self, link: LinkId, introduction: Introduction) -> Result<(), String> {
        self.send_steps();
        let known = self.known_as(&introduction);
        if known.is_none() && self.people.len() > GUESTS {
            return Err(format!("The game is full: it takes {GUESTS} guests."));
        }
        let seat = if known.is_none() { self.seat_for(&introduction)? } else { None };
        self.send_the_game(link)?;
        let index = known.unwrap_or(self.people.len());
        if let Some(person) = self.people.get_mut(index) {
            if person.introduction.key != introduction.key {
                person.written = introduction.is_written.then(Written::default);
                person.introduction = introduction;
            }
            person.is_ready = false;
            person.forget_run();
            if let Some(old) = person.link.take() {
                self.links.close(old);
            }
        } else {
            self.arrivals += 1;
            let name = self.unused_name(&introduction.name);
            let role = seat.map_or("to watch".into(), |seat| format!("as {}", self.seat_name(seat)));
            let person = Attendee { seat, ..Attendee::new(PersonId(self.arrivals), name, introduction) };
            self.announce(person.id, &format!("{} has joined {role}.", person.name));
            self.people.push(person);
            self.content.reseat();
        }
        self.people[index].link = Some(link);
        // Even if nothing in it is new, as it tells the guest that it has caught up.
        self.told.people.clear();
        self.is_finished = false;
        Ok(())
    }

    fn send_the_game(&mut self, link: LinkId) -> Result<(), String> {
        let history = self.history.as_ref().ok_or("The host's level has errors. Try again once it runs.")?;
        let pack = self.content.pack_of(history.start()).map_err(|why| format!("The game cannot be packed: {why}."))?;
        self.links.send(link, pack);
        self.links.send(link, ToGuest::Begin(Box::new(history.beginning())).to_bytes());
        for steps in history.steps().chunks(STEPS_AT_ONCE) {
            self.links.send(link, ToGuest::Steps(steps.into()).to_bytes());
        }
        Ok(())
    }

    pub(super) fn note_ready(&mut self, index: usize) {
        let person = &mut self.people[index];
        person.is_ready = true;
        if person.away_since.take().is_some() {
            let (id, notice) = (person.id, format!("{} is back.", person.name));
            self.announce(id, &notice);
        } else if person.seat.is_none() && person.written.is_none() && self.is_under_way() {
            self.notify(index, "The game has begun, so you are watching. P shows the seats.");
        }
    }

    pub(super) fn sit(&mut self, index: usize, seat: Option<u8>) {
        match seat.filter(|_| self.people[index].seat != seat).map_or(Ok(()), |seat| self.check_is_free(seat)) {
            Ok(()) => {
                self.people[index].seat = seat;
                self.people[index].pressed.clear();
                self.content.reseat();
                self.follow_turn();
            }
            Err(why) => self.notify(index, &why),
        }
    }

    fn guest_with(&self, id: PersonId) -> Option<usize> {
        self.people.iter().position(|person| person.id == id && id != PersonId::HOST)
    }

    /// The seat goes to the computer, or to whoever takes it.
    pub(super) fn unseat(&mut self, id: PersonId) {
        let Some(index) = self.guest_with(id) else { return };
        let Some(seat) = self.people[index].seat else { return };
        let has_computer = self.content.written().is_some_and(|setup| setup.theme().seats.computer.is_some());
        let (seat, name) = (self.seat_name(seat), &self.people[index].name);
        let notice = match has_computer {
            true => format!("The computer plays {seat} in place of {name}."),
            false => format!("{name} no longer plays {seat}."),
        };
        self.sit(index, None);
        self.notify_all(&notice);
        self.people[index].away_since = None;
        if self.people[index].link.is_none() {
            self.people.remove(index);
        }
    }

    pub(super) fn remove(&mut self, id: PersonId) {
        let Some(index) = self.guest_with(id) else { return };
        let person = self.people.remove(index);
        if let Some(link) = person.link {
            self.refuse(link, "The host has removed you from the game.");
        }
        self.announce(id, &format!("{} was removed from the game.", person.name));
        self.content.reseat();
    }

    /// A guest's link is gone. `how` follows their name in a notice.
    pub(super) fn lose(&mut self, index: usize, how: &str) {
        let is_over = self.playback.run().is_some_and(|run| run.is_over()) || self.is_finished;
        let keeps_seat = self.is_under_way() && self.people[index].seat.is_some();
        let person = &mut self.people[index];
        let (id, notice) = (person.id, format!("{} {how}.", person.name));
        person.link = None;
        person.is_ready = false;
        person.forget_run();
        person.away_since.get_or_insert(self.now);
        if !keeps_seat {
            self.people.remove(index);
            self.content.reseat();
        }
        if !(is_over && self.is_windowless()) {
            self.announce(id, &notice);
        }
    }
}
