//! What a host does with garbage, silence, floods, wrong codes and other versions, and a guest with a bad host.

use super::process::{CODE, Process};
use super::walkers;
use crate::support::*;
use rockery::engine::content::pack::{Manifest, Pack};
use rockery::host::desktop::network::{Dialler, Listener};
use rockery::play::network::messages::{ToGuest, ToHost};
use rockery::play::network::{Introduction, LinkEvent, LinkId, Links, Wish};
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::Duration;

const LEVEL: &str = "scenarios/a.toml";
const PATIENCE: Duration = Duration::from_secs(60);

/// A game in the middle of its run, which `finish` plays to its end.
struct UnderWay {
    project: Project,
    host: Process,
    guest: Process,
}

impl UnderWay {
    fn new() -> Self {
        let project = walkers();
        let mut host = Process::host(&project, LEVEL, &["--input", "-"]);
        let guest = host.join(&project, &["--input", "go*20"]);
        host.give("go*10");
        host.until_it_says("has joined");
        Self { project, host, guest }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(self.host.address()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    #[track_caller]
    fn finish(mut self) {
        self.host.give_last(". go");
        let alone = self.project.run(&[LEVEL, "--input", "go+p2.go*10 p2.go go+p2.go p2.go*8"]);
        assert_eq!([self.host.state(), self.guest.state()], [alone.clone(), alone]);
    }
}

fn answer_to(mut stream: TcpStream, bytes: &[u8]) -> String {
    // The host may hang up before it has had all.
    let _ = stream.write_all(bytes);
    let mut answer = Vec::new();
    let _ = stream.read_to_end(&mut answer);
    String::from_utf8_lossy(&answer).into()
}

#[test]
fn garbage_silence_and_another_version_are_refused_in_plain_words() {
    let game = UnderWay::new();
    let silent = game.connect();
    let cases: [(&[u8], &str); 4] = [
        (b"GET / HTTP/1.1\r\n\r\n", "no: this is a Rockery game"),
        (&[0xff; 50_000], "no: this is a Rockery game"),
        (&b"rockery ".repeat(99), "no: this is a Rockery game"),
        (b"rockery 9.9.9/1/0\n", "no: the host has another version of Rockery"),
    ];
    for (bytes, refusal) in cases {
        assert_mentions(&answer_to(game.connect(), bytes), &[refusal]);
    }
    assert_mentions(&answer_to(silent, b""), &["no: a guest has 5 seconds to give the code"]);
    game.finish();
}

#[test]
fn a_crowd_of_connections_keeps_no_friend_out() {
    let game = UnderWay::new();
    let mut crowd: Vec<TcpStream> = (0..100).map(|_| game.connect()).collect();
    assert_mentions(&answer_to(crowd.remove(0), b""), &["no: this is over the limit of 32 connections that wait"]);
    let friend = game.host.join(&game.project, &["--watch", "--name", "Friend"]);
    game.host.until_it_says("Friend has joined");
    game.finish();
    assert_eq!(friend.state()["tick"], 20);
}

#[test]
fn wrong_codes_are_looked_at_one_after_the_other() {
    let game = UnderWay::new();
    let began = std::time::Instant::now();
    let guess = |code| Process::start(&game.project, &["join", &game.host.address(), "--code", code, "--json"]);
    for done in ["a", "b", "Open Sesame"].map(guess).map(Process::end) {
        assert_eq!((done.status, done.out.as_str(), done.err.as_str()), (1, "", "rockery: The code is wrong.\n"));
    }
    // A lower bound, which a slow machine cannot break.
    assert!(began.elapsed() >= Duration::from_secs(3));
    game.finish();
}

/// A program that has the code, and sends what it likes.
struct Rogue<L> {
    links: L,
    events: Receiver<LinkEvent>,
}

impl<L: Links> Rogue<L> {
    fn with(make: impl FnOnce(rockery::host::desktop::network::Deliver) -> L) -> Self {
        let (sender, events) = mpsc::channel();
        Self { links: make(Arc::new(move |event| drop(sender.send(event)))), events }
    }

    fn link(&mut self) -> LinkId {
        self.links.open();
        let Ok(LinkEvent::Opened(link)) = self.events.recv_timeout(PATIENCE) else { panic!("no link has opened") };
        link
    }

    fn farewell(&self) -> String {
        loop {
            let Ok(LinkEvent::Heard(_, bytes)) = self.events.recv_timeout(PATIENCE) else {
                panic!("no reason was given")
            };
            if let Ok(ToGuest::Bye(why)) = ToGuest::from_bytes(&bytes) {
                return why;
            }
        }
    }
}

#[test]
fn one_who_has_the_code_is_held_to_the_limits_too() {
    let game = UnderWay::new();
    let hello =
        ToHost::Hello(Introduction { name: "Rogue".into(), wish: Wish::Watch, key: 1, is_written: false }).to_bytes();
    let cases: [(Vec<Arc<[u8]>>, &str); 4] = [
        ([vec![hello.clone()], vec![ToHost::Ping(0).to_bytes(); 20_000]].concat(), "250 messages a second"),
        (vec![hello, vec![b' '; 17_000].into()], "over the limit of 16 KB"),
        (vec![ToHost::Ready.to_bytes()], "give its name first"),
        (Vec::new(), "did not give its name in time"),
    ];
    for (messages, why) in cases {
        let mut rogue = Rogue::with(|deliver| Dialler::new(&game.host.address(), CODE, deliver));
        let link = rogue.link();
        for message in messages {
            rogue.links.send(link, message);
        }
        assert_mentions(&rogue.farewell(), &[why]);
    }
    game.finish();
}

#[test]
fn a_hosts_pack_is_held_to_the_limits_of_any_strangers() {
    let project = Project::new();
    let pack = |name: &str, bytes: Vec<u8>| {
        Pack { manifest: Manifest::default(), tree: [(name.into(), bytes.into())].into() }.to_bytes().unwrap()
    };
    let cases = [
        (pack("../../escape.rhai", Vec::new()), "this pack is refused"),
        (pack("huge.rhai", vec![b' '; 33 << 20]), "over the size limit of 32 MB"),
        (ToGuest::Steps(vec![]).to_bytes()[1..].into(), "a message cannot be read"),
        (ToGuest::Bye("\u{1b}[2JGo\naway".into()).to_bytes().to_vec(), "rockery: [2JGo away\n"),
    ];
    for (message, why) in cases {
        let mut host = Rogue::with(|deliver| Listener::open("127.0.0.1:0", CODE, deliver).unwrap());
        let guest = Process::start(&project, &["join", &host.links.address().to_string(), "--code", CODE, "--json"]);
        let link = host.link();
        host.links.send(link, message.into());
        let done = guest.end();
        assert_eq!(done.status, 1);
        assert_mentions(&done.err, &[why]);
    }
}

#[test]
fn a_guest_says_when_the_address_is_not_a_hosts() {
    let (project, other) = (Project::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let address = other.local_addr().unwrap().to_string();
    let guest = Process::start(&project, &["join", &address, "--code", CODE, "--json"]);
    answer_to(other.accept().unwrap().0, b"220 mail is ready\r\n");
    assert_mentions(&guest.end().err, &["is no Rockery host"]);
}

#[test]
fn nothing_on_the_wire_can_be_read() {
    let project = walkers();
    let host = Process::host(&project, LEVEL, &["--input", "go"]);
    let (relay, heard) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(Mutex::new(Vec::new())));
    let address = relay.local_addr().unwrap().to_string();
    let guest =
        Process::start(&project, &["join", &address, "--code", CODE, "--name", "Rumpelstiltskin", "--input", "back"]);
    let ends = [relay.accept().unwrap().0, TcpStream::connect(host.address()).unwrap()];
    for (from, to) in [(0, 1), (1, 0)] {
        let (mut from, mut to, heard) = (ends[from].try_clone().unwrap(), ends[to].try_clone().unwrap(), heard.clone());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = from.read(&mut bytes) {
                heard.lock().unwrap().extend(&bytes[..count]);
                let _ = to.write_all(&bytes[..count]);
            }
        });
    }
    assert_mentions(&guest.end().out, &["one = 1, two = -1"]);
    let heard = String::from_utf8_lossy(&heard.lock().unwrap()).into_owned();
    assert!(heard.starts_with("rockery ") && heard.len() > 1000);
    for secret in [CODE, "Rumpelstiltskin", "game.rhai", "Steps"] {
        assert!(!heard.contains(secret), "{secret}");
    }
}
