//! The links of a network game, over TCP. `greeting` checks the code and agrees on keys; `channel` carries the messages.

mod channel;
mod dialling;
mod door;
mod greeting;
mod listening;

pub use dialling::Dialler;
pub use listening::Listener;

use super::playback_thread::{Mailbox, PlaybackThread};
use super::system::Wake;
use crate::play::Invitation;
use crate::play::network::{Guest, Host, Introduction, LinkEvent, Order, Wish};
use crate::play::playback::{Driver, Instruction};
use std::io;
use std::net::{SocketAddr, ToSocketAddrs};
use std::sync::Arc;

/// Where an address names none.
pub const PORT: u16 = 7625;
/// What a record takes besides its piece of a message: its length, its mark, and the proof that it is genuine.
pub const RECORD_BYTES: usize = 2 + 1 + 16;
/// Without those that are easily taken for each other. There are 32, so a random byte picks each as often.
const CODE_LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";

/// Hands on what happens to the links, from any thread.
pub type Deliver = Arc<dyn Fn(LinkEvent) + Send + Sync>;

fn no_randomness(error: getrandom::Error) -> String {
    format!("this machine gives no random numbers: {error}")
}

/// Eight letters and digits, such as `k7mq-2xwd`.
fn fresh_code() -> Result<String, String> {
    let bytes = getrandom::u64().map_err(no_randomness)?.to_le_bytes();
    let letters: String = bytes.iter().map(|&byte| char::from(CODE_LETTERS[usize::from(byte) % 32])).collect();
    Ok(format!("{}-{}", &letters[..4], &letters[4..]))
}

/// With a key of its own.
pub fn introduction(name: &str, wish: Wish, is_written: bool) -> Result<Introduction, String> {
    Ok(Introduction { name: name.into(), wish, key: getrandom::u64().map_err(no_randomness)?, is_written })
}

fn resolve(address: &str) -> Result<Vec<SocketAddr>, String> {
    let address = address.trim();
    let found = match address.to_socket_addrs() {
        Err(error) if error.kind() == io::ErrorKind::InvalidInput || address.parse::<std::net::IpAddr>().is_ok() => {
            (address, PORT).to_socket_addrs()
        }
        found => found,
    };
    let example = format!("write it as in 192.168.1.20:{PORT}");
    found.map(Iterator::collect).map_err(|_| format!("there is no address `{address}`; {example}"))
}

/// What others can type to reach a listener: this machine's addresses, the likeliest first.
fn addresses_of(listening: SocketAddr) -> Vec<String> {
    if !listening.ip().is_unspecified() {
        return vec![listening.to_string()];
    }
    let mut own = if_addrs::get_if_addrs().unwrap_or_default();
    own.retain(|interface| interface.ip().is_ipv4() == listening.is_ipv4() && !interface.is_link_local());
    own.sort_by_key(|interface| (interface.is_loopback(), !interface.is_oper_up()));
    let is_alone = own.first().is_some_and(if_addrs::Interface::is_loopback);
    own.retain(|interface| is_alone || !interface.is_loopback());
    own.iter().map(|interface| SocketAddr::new(interface.ip(), listening.port()).to_string()).collect()
}

pub fn deliver_to(mailbox: &Mailbox) -> Deliver {
    let sender = mailbox.sender.clone();
    Arc::new(move |event| drop(sender.send(Some(Instruction::Network(Order::Link(event))))))
}

/// A port that is being listened on, for a game that has yet to be hosted there.
pub struct Hosting {
    mailbox: Mailbox,
    listener: Listener,
    pub invitation: Invitation,
}

impl Hosting {
    /// Without a code, one is made up.
    pub fn open(address: &str, code: Option<&str>) -> Result<Self, String> {
        let code = code.map_or_else(fresh_code, |code| Ok(code.trim().into()))?;
        let mailbox = Mailbox::default();
        let listener = Listener::open(address, &code, deliver_to(&mailbox))?;
        let listening = listener.address();
        let invitation = Invitation { listening: listening.to_string(), addresses: addresses_of(listening), code };
        Ok(Self { mailbox, listener, invitation })
    }

    /// Runs a `Host` on a thread of its own. Dropping the driver ends that, and closes the port.
    pub fn start(self, own: Introduction, wake: Wake) -> (Box<dyn Driver>, Invitation) {
        let Self { mailbox, listener, invitation } = self;
        (Box::new(PlaybackThread::with(mailbox, wake, move || Host::new(Box::new(listener), own))), invitation)
    }

    /// For a `Host` on the caller's thread.
    pub fn into_parts(self) -> (Mailbox, Listener) {
        (self.mailbox, self.listener)
    }
}

/// Runs a `Guest` on a thread of its own, which reports how its connection fares.
pub fn join(address: &str, code: &str, own: Introduction, wake: Wake) -> Box<dyn Driver> {
    let mailbox = Mailbox::default();
    let dialler = Dialler::new(address, code, deliver_to(&mailbox));
    Box::new(PlaybackThread::with(mailbox, wake, move || Guest::new(Box::new(dialler), own)))
}
