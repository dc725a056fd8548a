//! A guest's side: it makes the host's ticks and edits, checks each by its hash, and sends its own seat's input.

mod clock;
mod following;
mod giving;

use super::history::History;
use super::limits::RETURN;
use super::links::{Cause, LinkEvent, LinkId, Links};
use super::lobby::{Introduction, Lobby, Wish};
use super::messages::{ToGuest, ToHost};
use super::{Order, Report, Side, from_one_seat};
use crate::engine::content::input::Input;
use crate::engine::content::text::sentence;
use crate::engine::platform::Time;
use crate::engine::run::{Turn, WrittenContent};
use crate::play::playback::{Instruction, Pacer, Playback};
use std::time::Duration;

const BETWEEN_TRIES: Duration = Duration::from_secs(1);
const BETWEEN_PINGS: Duration = Duration::from_millis(500);

/// How a guest stands with its host.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Connection {
    #[default]
    Connecting,
    /// The game is on its way.
    Receiving,
    /// With the round trip in milliseconds.
    Joined(u32),
    /// It is lost, and being tried again.
    Returning,
    /// With a sentence that says why.
    Ended(String),
}

pub struct Guest {
    playback: Playback,
    links: Box<dyn Links>,
    link: Option<LinkId>,
    introduction: Introduction,
    connection: Connection,
    lost_at: Option<Time>,
    /// When to try the host again, or to ping it.
    next_call: Option<Time>,
    content: WrittenContent,
    history: Option<History>,
    lobby: Lobby,
    turn: Turn,
    /// Its run differs from the host's, and waits to be put right.
    is_astray: bool,
    is_told_finished: bool,
    clock: clock::HostClock,
    giving: giving::Giving,
    now: Time,
}

impl Guest {
    /// It sets out for the host at once. Its frames have the run number 0.
    pub fn new(mut links: Box<dyn Links>, introduction: Introduction) -> Self {
        links.open();
        Self {
            playback: Playback::default(),
            links,
            link: None,
            introduction,
            connection: Connection::Connecting,
            lost_at: None,
            next_call: None,
            content: WrittenContent::default(),
            history: None,
            lobby: Lobby::default(),
            turn: Turn::Everyone,
            is_astray: false,
            is_told_finished: false,
            clock: clock::HostClock::default(),
            giving: giving::Giving::default(),
            now: Time::ZERO,
        }
    }

    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    pub fn lobby(&self) -> &Lobby {
        &self.lobby
    }

    fn is_joined(&self) -> bool {
        matches!(self.connection, Connection::Joined(_))
    }

    fn set_connection(&mut self, connection: Connection) {
        if self.connection != connection {
            self.playback.report(Report::Connection(connection.clone()));
            self.connection = connection;
        }
    }

    fn send(&mut self, message: &ToHost) {
        if let Some(link) = self.link {
            self.links.send(link, message.to_bytes());
        }
    }

    fn hang_up(&mut self) {
        if let Some(link) = self.link.take() {
            self.links.close(link);
        }
        self.playback.forget_guesses();
    }

    fn end(&mut self, why: String) {
        self.send(&ToHost::Bye);
        self.hang_up();
        self.next_call = None;
        self.set_connection(Connection::Ended(why));
    }

    fn take_in(&mut self, event: LinkEvent) {
        match event {
            LinkEvent::Opened(link) => {
                self.link = Some(link);
                self.send(&ToHost::Hello(self.introduction.clone()));
                if self.connection == Connection::Connecting {
                    self.set_connection(Connection::Receiving);
                }
            }
            LinkEvent::Heard(link, bytes) if self.link == Some(link) => {
                let message = ToGuest::from_bytes(&bytes).map_err(|why| format!("from the host, {why}"));
                if let Err(why) = message.and_then(|message| self.hear(message)) {
                    self.end(sentence(&why));
                }
            }
            LinkEvent::Closed(link, cause) if self.link == Some(link) => self.lose_the_host(cause),
            LinkEvent::Failed(cause) => self.lose_the_host(cause),
            LinkEvent::Heard(..) | LinkEvent::Closed(..) => {}
        }
    }

    fn lose_the_host(&mut self, cause: Cause) {
        self.hang_up();
        let lost_at = *self.lost_at.get_or_insert(self.now);
        let was_there = self.history.is_some();
        match cause {
            Cause::Lost(_) if was_there && self.now < lost_at + RETURN => {
                self.next_call = Some(if lost_at == self.now { self.now } else { self.now + BETWEEN_TRIES });
                self.set_connection(Connection::Returning);
            }
            Cause::Lost(_) if was_there => self.end("The host can no longer be reached.".into()),
            Cause::NobodyListens if was_there => self.end("The host has gone.".into()),
            Cause::NobodyListens => self.end("Nobody is hosting at that address. Check it, and its port.".into()),
            Cause::Lost(why) => self.end(format!("The host cannot be reached: {why}.")),
            Cause::Refused(why) => self.end(sentence(&why)),
        }
    }

    fn call(&mut self) {
        self.next_call = self.is_joined().then_some(self.now + BETWEEN_PINGS);
        match self.link {
            Some(_) => self.send(&ToHost::Ping(self.now.as_micros() as u64)),
            None => self.links.open(),
        }
    }

    /// The first lobby after a pack says that the guest has caught up.
    fn take_lobby(&mut self, lobby: Lobby) {
        let speed = if (0.25..=8.0).contains(&lobby.speed) { lobby.speed } else { 1.0 };
        self.playback.handle(Instruction::Speed(speed), self.now);
        if lobby.halt.is_some() != self.lobby.halt.is_some() || !self.is_joined() {
            self.playback.handle(Instruction::Pause(lobby.halt.is_some()), self.now);
            self.clock.forget_ticks();
        }
        if lobby.own_seat() != self.lobby.own_seat() {
            self.playback.forget_guesses();
        }
        // The host may have forgotten this guest by the time that it comes back.
        self.introduction.wish = lobby.own_seat().map_or(Wish::Watch, Wish::Again);
        self.playback.report(Report::Lobby(Box::new(lobby.clone())));
        self.lobby = lobby;
        if !self.is_joined() {
            self.lost_at = None;
            self.set_connection(Connection::Joined(self.clock.round_trip_ms()));
            self.call();
            self.giving.begin_again();
        }
        self.follow_turn();
    }
}

impl Pacer for Guest {
    fn handle(&mut self, instruction: Instruction, now: Time) {
        self.now = now;
        self.playback.set_now(now);
        match instruction {
            Instruction::Network(Order::Link(event)) => self.take_in(event),
            Instruction::Network(Order::Sit(seat)) => self.send(&ToHost::Sit(seat)),
            Instruction::Network(Order::Keep) => super::report_kept(&mut self.playback, self.history.as_ref()),
            Instruction::TakeBack => self.send(&ToHost::TakeBack),
            own @ (Instruction::Press(_)
            | Instruction::Release(_)
            | Instruction::Tap(_)
            | Instruction::Track(_)
            | Instruction::Pointer(_)
            | Instruction::View(_)
            | Instruction::Choose(..)
            | Instruction::Hook(..)) => {
                self.playback.handle(from_one_seat(own), now);
                self.refuse_orders_out_of_turn();
            }
            // The rules, the level and the time are the host's.
            _ => {}
        }
    }

    fn next_tick(&self) -> Option<Time> {
        [self.next_call, self.next_input(), self.next_sending()].into_iter().flatten().min()
    }

    fn advance(&mut self, now: Time) {
        self.now = now;
        self.playback.set_now(now);
        if self.next_call.is_some_and(|due| due <= now) {
            self.call();
        }
        if self.next_input().is_some_and(|due| due <= now) {
            self.take_input();
        }
        if self.next_sending().is_some_and(|due| due <= now) {
            self.send_input();
        }
    }

    fn playback(&mut self) -> &mut Playback {
        &mut self.playback
    }

    /// However many of the host's ticks have come since the last frame, the guesses are played again once.
    fn publish(&mut self, now: Time) {
        if matches!(self.connection, Connection::Joined(_) | Connection::Ended(_)) {
            if self.playback.guesses() > 0 {
                self.playback.roll_back();
            }
            let next_tick = self.next_tick();
            self.playback.publish_before(next_tick, now);
            if let Some(problem) = self.playback.take_untold_failure() {
                self.send(&ToHost::Failed(super::in_short(&problem)));
            }
        }
    }
}

impl Side for Guest {
    fn give(&mut self, inputs: &[Input], is_last: bool, now: Time) {
        self.now = now;
        self.giving.write(inputs, is_last);
    }

    fn is_finished(&self) -> bool {
        self.is_told_finished && !self.is_astray
    }

    fn history(&self) -> Option<&History> {
        self.history.as_ref()
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        self.send(&ToHost::Bye);
    }
}
