//! A host and its guests on a simulated network, with a clock of their own. The benchmark uses it too.

use rockery::engine::content::input::Press;
use rockery::engine::platform::Time;
use rockery::engine::run::{Run, Setup};
use rockery::engine::world::Dice;
use rockery::host::desktop::network::RECORD_BYTES;
use rockery::play::network::{Cause, Guest, Halt, Host, Introduction, LinkEvent, LinkId, Links, Order, Report, Wish};
use rockery::play::playback::{Frame, Instruction, Pacer, Update};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// The host is 0, and the guests count from 1.
pub type Who = usize;

pub struct Net {
    now: Time,
    pub dice: Dice,
    pub one_way: Duration,
    pub jitter: Duration,
    /// The share of messages that are held up for up to two seconds, and all behind them too.
    pub stalls: f64,
    /// Those whose calls do not get through.
    pub cut_off: BTreeSet<Who>,
    /// For each link its guest, and when the last message to the host and to the guest arrives.
    links: BTreeMap<LinkId, (Who, [Time; 2])>,
    under_way: BTreeMap<(Time, u64), (Who, Option<LinkId>, LinkEvent)>,
    posted: u64,
    /// From the host, and from all guests.
    pub bytes: [usize; 2],
}

impl Net {
    fn post(&mut self, at: Time, to: Who, link: Option<LinkId>, event: LinkEvent) {
        self.posted += 1;
        self.under_way.insert((at, self.posted), (to, link, event));
    }

    fn carry(&mut self, from: Who, link: LinkId, event: LinkEvent) {
        let is_stalled = self.dice.fraction() < self.stalls;
        let late = if is_stalled { Duration::from_secs(2) } else { self.jitter }.mul_f64(self.dice.fraction());
        let Some((guest, last)) = self.links.get_mut(&link) else { return };
        let (to, last) = if from == 0 { (*guest, &mut last[1]) } else { (0, &mut last[0]) };
        *last = (*last).max(self.now + self.one_way + late);
        let at = *last;
        self.post(at, to, Some(link), event);
    }

    /// What is on its way is lost, and each end notices in its own time.
    pub fn drop_link_of(&mut self, guest: Who) {
        let Some((link, _)) = self.links.extract_if(.., |_, (own, _)| *own == guest).last() else { return };
        self.under_way.retain(|_, (_, on, event)| *on != Some(link) || matches!(event, LinkEvent::Opened(_)));
        for end in [0, guest] {
            let at = self.now + 2 * self.one_way + Duration::from_secs(2).mul_f64(self.dice.fraction());
            self.post(at, end, None, LinkEvent::Closed(link, Cause::Lost("the wire was cut".into())));
        }
    }

    /// As if a guest's program had sent it.
    pub fn forge(&mut self, guest: Who, message: &[u8]) {
        let link = *self.links.iter().rfind(|(_, (own, _))| *own == guest).expect("the guest has a link").0;
        self.carry(guest, link, LinkEvent::Heard(link, Arc::new(message.into())));
    }
}

struct Wire(Who, Arc<Mutex<Net>>);

fn lock(net: &Mutex<Net>) -> MutexGuard<'_, Net> {
    net.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

impl Links for Wire {
    fn send(&mut self, link: LinkId, message: Arc<[u8]>) {
        let mut net = lock(&self.1);
        net.bytes[self.0.min(1)] += message.len() + RECORD_BYTES;
        net.carry(self.0, link, LinkEvent::Heard(link, Arc::new(message.to_vec())));
    }

    fn close(&mut self, link: LinkId) {
        let mut net = lock(&self.1);
        net.carry(self.0, link, LinkEvent::Closed(link, Cause::Lost("it was closed".into())));
        net.links.remove(&link);
    }

    fn open(&mut self) {
        let mut net = lock(&self.1);
        let (link, at) = (LinkId(net.posted), net.now + 2 * net.one_way);
        if net.cut_off.contains(&self.0) {
            return net.post(at, self.0, None, LinkEvent::Failed(Cause::Lost("there is no route".into())));
        }
        net.links.insert(link, (self.0, [at; 2]));
        for end in [0, self.0] {
            net.post(at, end, Some(link), LinkEvent::Opened(link));
        }
    }
}

/// What one side's window would have been given.
#[derive(Default)]
pub struct Seen {
    pub frame: Option<Box<Frame>>,
    pub notices: Vec<String>,
    /// The real time that each moment's work has taken, where there was any.
    pub work: Vec<Duration>,
}

pub struct Game {
    net: Arc<Mutex<Net>>,
    pub host: Host,
    pub guests: Vec<Guest>,
    pub seen: Vec<Seen>,
}

fn person(name: &str, wish: Wish, key: usize) -> Introduction {
    Introduction { name: name.into(), wish, key: key as u64, is_written: false }
}

impl Game {
    /// In its lobby, with the host alone.
    pub fn new(setup: &Setup, round_trip_ms: u64, seed: u64) -> Self {
        let net = Arc::new(Mutex::new(Net {
            now: Duration::from_secs(1),
            dice: Dice::new(seed),
            one_way: Duration::from_millis(round_trip_ms) / 2,
            jitter: Duration::ZERO,
            stalls: 0.0,
            cut_off: BTreeSet::new(),
            links: BTreeMap::new(),
            under_way: BTreeMap::new(),
            posted: 0,
            bytes: [0; 2],
        }));
        let host = Host::new(Box::new(Wire(0, net.clone())), person("Host", Wish::Any, 0));
        let mut game = Self { net, host, guests: Vec::new(), seen: vec![Seen::default()] };
        game.tell(0, Instruction::Start { number: 0, setup: setup.clone(), seed, resumed: None });
        game
    }

    /// Under way, with so many guests in the first free seats.
    pub fn started(setup: &Setup, guests: usize, round_trip_ms: u64, seed: u64) -> Self {
        let mut game = Self::new(setup, round_trip_ms, seed);
        for _ in 0..guests {
            game.join("Guest", Wish::Any);
        }
        game.pass(3000);
        game.halt(None);
        game
    }

    pub fn net(&self) -> MutexGuard<'_, Net> {
        lock(&self.net)
    }

    pub fn join(&mut self, name: &str, wish: Wish) -> Who {
        let who = self.guests.len() + 1;
        self.guests.push(Guest::new(Box::new(Wire(who, self.net.clone())), person(name, wish, who)));
        self.seen.push(Seen::default());
        who
    }

    fn side(&mut self, who: Who) -> &mut dyn Pacer {
        if who == 0 { &mut self.host } else { &mut self.guests[who - 1] }
    }

    pub fn run(&mut self, who: Who) -> &mut Run {
        self.side(who).playback().run_mut().expect("it has the game")
    }

    pub fn tell(&mut self, who: Who, instruction: Instruction) {
        let now = self.net().now;
        self.side(who).handle(instruction, now);
    }

    pub fn halt(&mut self, halt: Option<Halt>) {
        self.tell(0, Instruction::Network(Order::Announce(halt, Default::default())));
    }

    pub fn hold(&mut self, who: Who, action: &str, is_down: bool) {
        let press = Press::new(action, 1);
        self.tell(who, if is_down { Instruction::Press(press) } else { Instruction::Release(press) });
    }

    /// Lets so many milliseconds go by.
    pub fn pass(&mut self, time_ms: u64) {
        let end = self.net().now + Duration::from_millis(time_ms);
        loop {
            let next_tick = (0..self.seen.len()).filter_map(|who| self.side(who).next_tick()).min();
            let mut net = self.net();
            let next = net.under_way.keys().next().map(|(at, _)| *at).into_iter().chain(next_tick).min();
            net.now = next.unwrap_or(end).clamp(net.now, end);
            let now = net.now;
            let mut arrived: Vec<_> = net.under_way.extract_if(..=(now, u64::MAX), |_, _| true).collect();
            drop(net);
            for who in 0..self.seen.len() {
                let own = arrived.extract_if(.., |(_, (to, ..))| *to == who);
                self.work(who, own.map(|(_, (.., event))| event).collect(), now);
            }
            if now == end {
                return;
            }
        }
    }

    fn work(&mut self, who: Who, events: Vec<LinkEvent>, now: Time) {
        let (began, side) = (Instant::now(), self.side(who));
        let is_due = |side: &dyn Pacer| side.next_tick().is_some_and(|due| due <= now);
        let has_work = !events.is_empty() || is_due(side);
        for event in events {
            side.handle(Instruction::Network(Order::Link(event)), now);
        }
        for round in 0.. {
            if !is_due(side) {
                break;
            }
            assert!(round < 1000, "side {who} always has something due, and would keep a core busy");
            side.advance(now);
        }
        side.publish(now);
        let updates = side.playback().take_updates();
        let seen = &mut self.seen[who];
        seen.work.extend(has_work.then(|| began.elapsed()));
        for update in updates {
            match update {
                Update::Frame(frame) => seen.frame = Some(frame),
                Update::Network(Report::Notice(notice)) => seen.notices.push(notice),
                _ => {}
            }
        }
    }
}
