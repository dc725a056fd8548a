//! The host's side: it orders all input and edits, and tells its guests of each.

mod content;
mod hearing;
mod pacing;
mod people;

use super::history::History;
use super::links::{LinkId, Links};
use super::lobby::{Halt, Introduction, Lobby, PersonId};
use super::messages::{Deed, Step, ToGuest};
use super::{Order, Regulars, Report, Side, feed, from_one_seat};
use crate::engine::content::input::Input;
use crate::engine::platform::Time;
use crate::engine::problem::Problem;
use crate::engine::run::Turn;
use crate::play::playback::{Instruction, Pacer, Playback};
use crate::play::progress::Progress;
use people::Attendee;

pub struct Host {
    playback: Playback,
    links: Box<dyn Links>,
    /// The host is the first.
    people: Vec<Attendee>,
    /// Links that have yet to say who they are, each with the time that it opened.
    nameless: Vec<(LinkId, Time)>,
    arrivals: u32,
    regulars: Regulars,
    content: content::Content,
    history: Option<History>,
    /// Those that the guests have yet to be sent.
    unsent: Vec<Step>,
    turn: Turn,
    /// The seat that has given the latest ticks, and how many of them.
    streak: (Option<u8>, usize),
    /// As `Play` has last said.
    halt: Option<Halt>,
    progress: Progress,
    told: Lobby,
    is_finished: bool,
    /// What the guests are told when it is dropped.
    farewell: String,
    now: Time,
}

impl Host {
    /// It waits for `Instruction::Start`, and then for an `Order::Announce` without a halt.
    pub fn new(links: Box<dyn Links>, own: Introduction) -> Self {
        Self {
            playback: Playback::default(),
            links,
            people: vec![Attendee::host(own)],
            nameless: Vec::new(),
            arrivals: 0,
            regulars: Regulars::new(),
            content: content::Content::default(),
            history: None,
            unsent: Vec::new(),
            turn: Turn::Everyone,
            streak: (None, 0),
            halt: Some(Halt::Gathering),
            progress: Progress::default(),
            told: Lobby::default(),
            is_finished: false,
            farewell: "The host has ended the game.".into(),
            now: Time::ZERO,
        }
    }

    /// As the guests were last told.
    pub fn lobby(&self) -> &Lobby {
        &self.told
    }

    pub fn turn(&self) -> Turn {
        self.turn
    }

    /// It is about to be dropped, because a script has failed.
    pub fn end_for(&mut self, failure: &Problem) {
        self.farewell = format!("The host has ended the game, as a script has failed: {}.", super::in_short(failure));
    }

    /// Such a guest leaves by itself once it has the end of the run.
    pub fn has_guests_without_a_window(&self) -> bool {
        self.people.iter().any(|person| person.link.is_some() && person.written.is_some())
    }

    /// The seats whose written input is not used up, each with its ticks that are left.
    pub fn unused_input(&self) -> Vec<(u8, usize)> {
        let left = |person: &Attendee| person.seat.zip(person.written.as_ref().map(feed::Written::ticks_left));
        self.people.iter().filter_map(left).filter(|(_, ticks)| *ticks > 0).collect()
    }

    fn obey(&mut self, order: Order) {
        match order {
            Order::Link(event) => self.take_in(event),
            Order::Sit(seat) => self.sit(0, seat),
            Order::Expect(regulars) => self.regulars = regulars,
            Order::Unseat(id) => self.unseat(id),
            Order::Remove(id) => self.remove(id),
            Order::Announce(halt, progress) => {
                if halt.is_some() != self.halt.is_some() {
                    // So that the first order finds the level as the lobby has left it.
                    self.change_content();
                    self.playback.handle(Instruction::Pause(halt.is_some()), self.now);
                }
                self.halt = halt;
                self.progress = progress;
            }
            Order::Keep => super::report_kept(&mut self.playback, self.history.as_ref()),
        }
    }

    /// Notes what has been done to the run, for the guests to do too.
    fn note(&mut self, deed: Deed, input: Option<Input>) {
        let Some((run, history)) = self.playback.run().zip(self.history.as_mut()) else { return };
        let step = Step(deed, super::history::short_hash(run));
        match input {
            Some(input) => history.add_tick(step.clone(), input),
            None => history.add(step.clone(), Some(run.setup.clone())),
        }
        self.unsent.push(step);
        self.follow_turn();
    }

    fn follow_turn(&mut self) {
        self.playback.set_seat(self.people[0].seat);
        let turn = self.playback.attempt(|playback| playback.run_mut().map(|run| run.turn()).transpose());
        let turn = turn.flatten().unwrap_or(Turn::Nobody);
        if std::mem::replace(&mut self.turn, turn) != turn {
            self.playback.report(Report::Turn(turn));
        }
    }

    fn send_to_all(&mut self, message: &ToGuest) {
        if self.people.iter().any(|person| person.link.is_some()) {
            let bytes = message.to_bytes();
            for link in self.people.iter().filter_map(|person| person.link) {
                self.links.send(link, bytes.clone());
            }
        }
    }

    /// Any other message about the run has to follow these.
    fn send_steps(&mut self) {
        if !self.unsent.is_empty() {
            let steps = std::mem::take(&mut self.unsent);
            self.send_to_all(&ToGuest::Steps(steps));
        }
    }

    fn notify(&mut self, index: usize, notice: &str) {
        match self.people[index].link {
            Some(link) => self.links.send(link, ToGuest::Notice(notice.into()).to_bytes()),
            None if index == 0 => self.playback.report(Report::Notice(notice.into())),
            None => {}
        }
    }

    fn notify_all(&mut self, notice: &str) {
        for index in 0..self.people.len() {
            self.notify(index, notice);
        }
    }

    /// To all but the one whom it is about.
    fn announce(&mut self, about: PersonId, notice: &str) {
        for index in 0..self.people.len() {
            if self.people[index].id != about {
                self.notify(index, notice);
            }
        }
    }

    fn present_halt(&self) -> Option<Halt> {
        let between_runs = self.playback.run().is_none().then_some(Halt::Paused);
        let absence = || self.missed().map(|person| Halt::Absence(person.id));
        self.playback.is_stalled().then_some(Halt::Fault).or(self.halt.clone()).or(between_runs).or_else(absence)
    }

    /// Sends whatever is new.
    fn flush(&mut self) {
        self.send_steps();
        let lobby = Lobby {
            people: self.people.iter().map(Attendee::shown).collect(),
            you: PersonId::HOST,
            halt: self.present_halt(),
            progress: self.progress.clone(),
            speed: self.playback.speed(),
        };
        if lobby != self.told {
            for (link, you) in self.people.iter().filter_map(|person| Some((person.link?, person.id))) {
                self.links.send(link, ToGuest::Lobby(Lobby { you, ..lobby.clone() }).to_bytes());
            }
            self.playback.report(Report::Lobby(Box::new(lobby.clone())));
            self.told = lobby;
        }
        let is_finished =
            self.playback.run().is_some_and(|run| run.is_over()) || self.has_used_all_input() || self.is_at_its_limit();
        if is_finished && !self.is_finished {
            self.send_to_all(&ToGuest::Finished);
        }
        self.is_finished = is_finished;
    }
}

impl Pacer for Host {
    fn handle(&mut self, instruction: Instruction, now: Time) {
        self.now = now;
        self.playback.set_now(now);
        match instruction {
            Instruction::Network(order) => self.obey(order),
            Instruction::Start { number, setup, seed, resumed } => self.start(number, setup, seed, resumed),
            Instruction::Change(setup, repainted) => self.content.offer(setup, repainted),
            Instruction::Restyle(setup) => self.content.offer(setup, Vec::new()),
            Instruction::Fire(actor, event) => self.fire(actor, event),
            Instruction::GiveUp => {
                self.playback.handle(Instruction::GiveUp, now);
                self.note(Deed::GiveUp, None);
            }
            Instruction::TakeBack => self.take_back(0),
            // `Announce` says when to wait, and a run that is shared goes only forwards.
            Instruction::Pause(_)
            | Instruction::Step
            | Instruction::Seek(_)
            | Instruction::StepBack
            | Instruction::Rewind(_)
            | Instruction::TakeOver
            | Instruction::Loop(_)
            | Instruction::Show(..)
            | Instruction::ShowEdited(..)
            | Instruction::Foresee(_)
            | Instruction::BeginFrom(_)
            | Instruction::LeaveBackwards
            | Instruction::Return { .. } => {}
            own => self.playback.handle(from_one_seat(own), now),
        }
        self.refuse_own_orders_out_of_turn();
        self.flush();
    }

    fn next_tick(&self) -> Option<Time> {
        let next_step = self.next_step().map(|(due, _)| due);
        [next_step, self.content.due(), self.next_deadline()].into_iter().flatten().min()
    }

    fn advance(&mut self, now: Time) {
        self.now = now;
        self.playback.set_now(now);
        self.meet_deadlines();
        if self.content.due().is_some_and(|due| due <= now) {
            self.change_content();
        }
        self.make_due_ticks();
        self.flush();
    }

    fn playback(&mut self) -> &mut Playback {
        &mut self.playback
    }
}

impl Side for Host {
    fn give(&mut self, inputs: &[Input], is_last: bool, now: Time) {
        self.now = now;
        let Some(written) = &mut self.people[0].written else { return };
        if let Err(why) = written.add(written.added(), feed::words_of(inputs), is_last) {
            self.playback.report(Report::Notice(format!("Some input is left out: {why}.")));
        }
        self.flush();
    }

    fn is_finished(&self) -> bool {
        self.is_finished
    }

    fn history(&self) -> Option<&History> {
        self.history.as_ref()
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.send_to_all(&ToGuest::Bye(self.farewell.clone()));
    }
}
