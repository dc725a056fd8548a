//! How a connection begins. The host answers each of the guest's two turns with the line `ok`, or `no: ` and a reason.
//!
//! 1. The guest sends the line `rockery VERSION` and its half of SPAKE2; the host's half follows its `ok`.
//! 2. SPAKE2's key is the shared key of a Noise handshake, which the guest begins. It fails unless both had one code.
//!
//! So the code never travels, and neither a listener nor a false host can try more than one guess for each connection.

use crate::play::network::messages::PROTOCOL;
use crate::play::network::{Cause, as_one_line};
use snow::{HandshakeState, StatelessTransportState};
use spake2::{Ed25519Group, Identity, Password, Spake2};
use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
const OPENING: &str = "rockery ";
const LINE_BYTES: usize = 300;
const SPAKE_BYTES: usize = 33;
const NOISE_BYTES: usize = 48;
pub const NO_GUEST: &str = "this is a Rockery game; join it with `rockery join`";
const NO_HOST: &str = "what answers at that address is no Rockery host";

/// Two programs play alike only if their engines were built from the same source.
fn version() -> String {
    format!("{}/{PROTOCOL}/{}", env!("CARGO_PKG_VERSION"), env!("ENGINE_MARK").trim_start_matches("rockery-engine-"))
}

/// A stream that has until a deadline for all that is read from it, however slowly that drips in.
pub struct Greeting<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

pub fn lost(error: &io::Error) -> Cause {
    Cause::Lost(match error.kind() {
        io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut => "there was no answer in time".into(),
        io::ErrorKind::UnexpectedEof => "the connection was closed".into(),
        kind => kind.to_string(),
    })
}

fn identities() -> [Identity; 2] {
    [Identity::new(b"rockery guest"), Identity::new(b"rockery host")]
}

fn noise(key: &[u8], is_guest: bool) -> Option<HandshakeState> {
    let version = version();
    let builder = snow::Builder::new(NOISE.parse().ok()?).prologue(version.as_bytes()).ok()?;
    let builder = builder.psk(0, key.try_into().ok()?).ok()?;
    if is_guest { builder.build_initiator().ok() } else { builder.build_responder().ok() }
}

/// A guest's guess at the code, which has yet to be looked at.
pub struct Guess {
    noise: HandshakeState,
    message: [u8; NOISE_BYTES],
}

impl Guess {
    pub fn is_right(&mut self) -> bool {
        self.noise.read_message(&self.message, &mut []).is_ok()
    }
}

impl<'a> Greeting<'a> {
    pub fn within(stream: &'a TcpStream, time: Duration) -> Self {
        Self { stream, deadline: Instant::now() + time }
    }

    fn read<const N: usize>(&mut self) -> Result<[u8; N], Cause> {
        let mut bytes = [0; N];
        for byte in &mut bytes {
            let left = self.deadline.saturating_duration_since(Instant::now()).max(Duration::from_micros(1));
            let read = self.stream.set_read_timeout(Some(left));
            read.and_then(|()| self.stream.read_exact(std::slice::from_mut(byte))).map_err(|error| lost(&error))?;
        }
        Ok(bytes)
    }

    /// A line that begins in one of these ways. Any other is refused at its first wrong byte.
    fn read_line(&mut self, beginnings: &[&str], refusal: &str) -> Result<String, Cause> {
        let mut line = Vec::new();
        while line.last() != Some(&b'\n') {
            line.extend(self.read::<1>()?);
            let fits = |beginning: &&str| beginning.bytes().zip(&line).all(|(wanted, byte)| wanted == *byte);
            if line.len() > LINE_BYTES || !beginnings.iter().any(fits) {
                return Err(Cause::Refused(refusal.into()));
            }
        }
        Ok(as_one_line(&String::from_utf8_lossy(&line), LINE_BYTES))
    }

    fn write(&mut self, line: &str, bytes: &[u8]) -> Result<(), Cause> {
        self.stream.write_all(&[line.as_bytes(), bytes].concat()).map_err(|error| lost(&error))
    }

    fn read_verdict(&mut self) -> Result<(), Cause> {
        match self.read_line(&["ok\n", "no: "], NO_HOST)?.strip_prefix("no: ") {
            Some(why) => Err(Cause::Refused(why.into())),
            None => Ok(()),
        }
    }

    /// All of the guest's side.
    pub fn of_guest(mut self, code: &str) -> Result<StatelessTransportState, Cause> {
        let no_host = || Cause::Refused(NO_HOST.into());
        let [guest, host] = identities();
        let (spake, half) = Spake2::<Ed25519Group>::start_a(&Password::new(code.trim()), &guest, &host);
        self.write(&format!("{OPENING}{}\n", version()), &half)?;
        self.read_verdict()?;
        let key = spake.finish(&self.read::<SPAKE_BYTES>()?).map_err(|_| no_host())?;
        let mut noise = noise(&key, true).ok_or_else(no_host)?;
        let mut message = [0; NOISE_BYTES];
        noise.write_message(&[], &mut message).map_err(|_| no_host())?;
        self.write("", &message)?;
        self.read_verdict()?;
        let answered = noise.read_message(&self.read::<NOISE_BYTES>()?, &mut []);
        let cipher = answered.and_then(|_| noise.into_stateless_transport_mode());
        cipher.map_err(|_| Cause::Refused("what answers at that address does not know the code".into()))
    }

    /// The host's side, up to the guest's guess.
    pub fn hear_guess(&mut self, code: &str) -> Result<Guess, Cause> {
        let no_guest = || Cause::Refused(NO_GUEST.into());
        let line = self.read_line(&[OPENING], NO_GUEST)?;
        if line.strip_prefix(OPENING) != Some(&version()) {
            let why = format!("the host has another version of Rockery, {}; both of you need the same", version());
            return Err(Cause::Refused(why));
        }
        let [guest, host] = identities();
        let theirs = self.read::<SPAKE_BYTES>()?;
        let (spake, half) = Spake2::<Ed25519Group>::start_b(&Password::new(code.trim()), &guest, &host);
        let key = spake.finish(&theirs).map_err(|_| no_guest())?;
        self.write("ok\n", &half)?;
        Ok(Guess { noise: noise(&key, false).ok_or_else(no_guest)?, message: self.read()? })
    }

    /// The rest of it, for a guess that is right.
    pub fn accept(mut self, guess: Guess) -> Result<StatelessTransportState, Cause> {
        let failed = |error: snow::Error| Cause::Lost(error.to_string());
        let Guess { mut noise, mut message } = guess;
        noise.write_message(&[], &mut message).map_err(failed)?;
        self.write("ok\n", &message)?;
        noise.into_stateless_transport_mode().map_err(failed)
    }
}

/// In plain text, which anyone can read. A peer that has gone needs no refusal.
pub fn refuse(mut stream: &TcpStream, why: &str) {
    let _ = stream.write_all(format!("no: {why}\n").as_bytes());
    let _ = stream.shutdown(std::net::Shutdown::Write);
}
