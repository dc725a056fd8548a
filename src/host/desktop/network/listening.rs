//! The host's end: it takes connections for as long as it is not dropped.

use super::channel::{Channels, Peer, discard};
use super::door::Door;
use super::greeting::{Greeting, Guess, refuse};
use super::{Deliver, resolve};
use crate::host::desktop::system;
use crate::play::network::limits::{CODE_WAIT, GREETING, GUESTS, WRONG_CODE};
use crate::play::network::{Cause, LinkId, Links};
use parking_lot::Mutex;
use snow::StatelessTransportState as Cipher;
use std::io;
use std::net::{IpAddr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread::sleep;
use std::time::{Duration, Instant};

const BETWEEN_LOOKS: Duration = Duration::from_millis(15);
const LINGER: Duration = Duration::from_millis(300);
/// A guest that comes back may still have its old link open.
const MOST_LINKS: usize = 2 * GUESTS;

pub struct Listener {
    address: SocketAddr,
    channels: Channels,
}

#[derive(Clone)]
struct Reception {
    code: Arc<str>,
    door: Arc<Mutex<Door>>,
    channels: Channels,
}

impl Listener {
    pub fn open(address: &str, code: &str, deliver: Deliver) -> Result<Self, String> {
        let failed = |error: io::Error| {
            let why = match error.kind() {
                io::ErrorKind::AddrInUse => "another program listens there; choose another port".into(),
                io::ErrorKind::AddrNotAvailable => "that is not an address of this machine".into(),
                _ => error.to_string(),
            };
            format!("cannot listen on {address}: {why}")
        };
        if code.trim().is_empty() {
            return Err("the code is empty; give one, or leave it to be made up".into());
        }
        let listener = TcpListener::bind(&resolve(address)?[..]).map_err(failed)?;
        listener.set_nonblocking(true).map_err(failed)?;
        let own = Self { address: listener.local_addr().map_err(failed)?, channels: Channels::new(deliver) };
        let reception = Reception { code: code.into(), door: Arc::default(), channels: own.channels.clone() };
        system::spawn("listener", move || reception.take_connections(&listener));
        Ok(own)
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Reception {
    fn take_connections(&self, listener: &TcpListener) {
        while !self.channels.has_ended() {
            let Ok((stream, from)) = listener.accept() else {
                sleep(BETWEEN_LOOKS);
                continue;
            };
            if stream.set_nonblocking(false).and_then(|()| stream.set_write_timeout(Some(GREETING))).is_err() {
                continue;
            }
            let (reception, stream) = (self.clone(), Arc::new(stream));
            self.door.lock().let_in(stream.clone(), from.ip());
            let own = stream.clone();
            // A system that is out of threads costs this connection, not the game.
            if std::thread::Builder::new()
                .name("guest".into())
                .spawn(move || reception.receive(&own, from.ip()))
                .is_err()
            {
                self.door.lock().forget(&stream);
            }
        }
    }

    fn receive(&self, stream: &Arc<TcpStream>, from: IpAddr) {
        let greeted = self.greet(stream, from);
        if let Err(Cause::Refused(why) | Cause::Lost(why)) = &greeted {
            refuse(stream, why);
            discard(stream, LINGER);
        }
        self.door.lock().forget(stream);
        if let Ok(cipher) = greeted {
            // It fails only for a connection that is gone already.
            let _ = self.channels.serve(stream, cipher, Peer::Guest);
        }
    }

    fn greet(&self, stream: &Arc<TcpStream>, from: IpAddr) -> Result<Cipher, Cause> {
        let mut greeting = Greeting::within(stream, GREETING);
        let mut guess = greeting.hear_guess(&self.code).map_err(|cause| match cause {
            Cause::Lost(_) => Cause::Refused(format!("a guest has {} seconds to give the code", GREETING.as_secs())),
            other => other,
        })?;
        if !self.judge(stream, from, &mut guess)? {
            sleep(WRONG_CODE);
            return Err(Cause::Refused("the code is wrong".into()));
        }
        if self.channels.count() >= MOST_LINKS {
            return Err(Cause::Refused(format!("the game is full: it takes {GUESTS} guests")));
        }
        greeting.accept(guess)
    }

    fn judge(&self, stream: &Arc<TcpStream>, from: IpAddr, guess: &mut Guess) -> Result<bool, Cause> {
        let deadline = Instant::now() + CODE_WAIT;
        while Instant::now() < deadline && self.door.lock().note_guess(stream) {
            if let Some(is_right) = self.door.lock().judge(from, || guess.is_right()) {
                return Ok(is_right);
            }
            sleep(BETWEEN_LOOKS);
        }
        Err(Cause::Refused("too many wrong codes have been tried; try again in a minute".into()))
    }
}

impl Links for Listener {
    fn send(&mut self, link: LinkId, message: Arc<[u8]>) {
        self.channels.send(link, message);
    }

    fn close(&mut self, link: LinkId) {
        self.channels.close(link);
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.channels.end();
    }
}
