//! Connections whose greeting is over. Each has a thread that reads and one that writes, so none can hold up the game.
//!
//! A message travels in records: two bytes of length, then a mark and a piece of the message, encrypted.

use super::Deliver;
use super::greeting::lost;
use crate::host::desktop::system;
use crate::play::network::limits::{
    GUEST_MESSAGE_BYTES, HOST_MESSAGE_BYTES, MESSAGE_BURST, MESSAGES_A_SECOND, SILENCE,
};
use crate::play::network::{Cause, LinkEvent, LinkId};
use parking_lot::Mutex;
use snow::StatelessTransportState as Cipher;
use std::collections::{BTreeMap, VecDeque};
use std::io::{self, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

const PIECE_BYTES: usize = 60_000;
/// The marks: a message's last piece, one that more follow, and a sign of life.
const LAST: u8 = 0;
const MORE: u8 = 1;
const ALIVE: u8 = 2;
const BETWEEN_SIGNS: Duration = Duration::from_secs(1);
/// How long a peer has to read the last messages.
const LINGER: Duration = Duration::from_secs(2);
/// A peer with more than this waiting for it is too slow to go on with.
const UNSENT_BYTES: usize = 2 * HOST_MESSAGE_BYTES;
/// No more is read while the game has yet to look at this much.
const UNREAD_BYTES: usize = 4 << 20;

/// Who is at the other end.
#[derive(Clone, Copy, PartialEq)]
pub enum Peer {
    Host,
    Guest,
}

struct Channel {
    stream: TcpStream,
    outbox: Sender<Arc<[u8]>>,
    unsent: Arc<AtomicUsize>,
}

/// The open links of one game. Clones share them.
#[derive(Clone)]
pub struct Channels {
    /// `None` once the game has ended.
    open: Arc<Mutex<Option<BTreeMap<LinkId, Channel>>>>,
    opened: Arc<AtomicU64>,
    writers: Arc<AtomicUsize>,
    pub deliver: Deliver,
}

impl Channels {
    pub fn new(deliver: Deliver) -> Self {
        Self {
            open: Arc::new(Mutex::new(Some(BTreeMap::new()))),
            opened: Arc::default(),
            writers: Arc::default(),
            deliver,
        }
    }

    pub fn count(&self) -> usize {
        self.open.lock().as_ref().map_or(0, BTreeMap::len)
    }

    pub fn has_ended(&self) -> bool {
        self.open.lock().is_none()
    }

    /// Reads from a connection until it closes.
    pub fn serve(&self, stream: &TcpStream, cipher: Cipher, peer: Peer) -> io::Result<()> {
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(SILENCE))?;
        stream.set_write_timeout(Some(SILENCE))?;
        let link = LinkId(self.opened.fetch_add(1, Relaxed));
        let (outbox, messages) = mpsc::channel();
        let (is_reading, reader_has_ended) = mpsc::channel::<()>();
        let channel = Channel { stream: stream.try_clone()?, outbox, unsent: Arc::default() };
        let cipher = Arc::new(cipher);
        let mut writer =
            Writer { stream: stream.try_clone()?, cipher: cipher.clone(), nonce: 0, unsent: channel.unsent.clone() };
        match self.open.lock().as_mut() {
            Some(open) => open.insert(link, channel),
            None => return Ok(()),
        };
        let writers = self.writers.clone();
        writers.fetch_add(1, Relaxed);
        system::spawn("link", move || {
            // Closing with bytes unread would have the peer's system drop the last messages.
            if writer.write_all(&messages).and_then(|()| writer.stream.shutdown(Shutdown::Write)).is_ok() {
                let _ = reader_has_ended.recv_timeout(LINGER);
            }
            let _ = writer.stream.shutdown(Shutdown::Both);
            writers.fetch_sub(1, Relaxed);
        });
        (self.deliver)(LinkEvent::Opened(link));
        let Err(cause) = self.read_all(link, stream, &cipher, peer);
        let is_refused = matches!(cause, Cause::Refused(_));
        (self.deliver)(LinkEvent::Closed(link, cause));
        if is_refused {
            discard(stream, LINGER);
        }
        drop(is_reading);
        Ok(())
    }

    fn read_all(
        &self,
        link: LinkId,
        stream: &TcpStream,
        cipher: &Cipher,
        peer: Peer,
    ) -> Result<std::convert::Infallible, Cause> {
        let most_bytes = if peer == Peer::Guest { GUEST_MESSAGE_BYTES } else { HOST_MESSAGE_BYTES };
        let mut stream = BufReader::new(stream);
        let mut allowance = Allowance::default();
        let mut unread = Unread::default();
        let (mut message, mut nonce) = (Vec::new(), 0);
        loop {
            let record = read_record(&mut stream).map_err(|error| lost(&error))?;
            let mut plain = vec![0; record.len()];
            // Whoever is on the way can damage a record, so that is no fault of the peer's.
            let length = cipher
                .read_message(nonce, &record, &mut plain)
                .map_err(|_| Cause::Lost("a message was damaged on its way".into()))?;
            nonce += 1;
            if peer == Peer::Guest && !allowance.take() {
                return Err(Cause::Refused(format!("this is over the limit of {MESSAGES_A_SECOND} messages a second")));
            }
            let Some((&mark, piece)) = plain[..length].split_first() else { continue };
            if message.len() + piece.len() > most_bytes {
                return Err(Cause::Refused(format!("a message is over the limit of {} KB", most_bytes >> 10)));
            }
            message.extend(piece);
            if mark == LAST {
                let whole = Arc::new(std::mem::take(&mut message));
                unread.add(&whole);
                (self.deliver)(LinkEvent::Heard(link, whole));
                unread.wait();
            }
        }
    }

    pub fn send(&self, link: LinkId, message: Arc<[u8]>) {
        let open = self.open.lock();
        let Some(channel) = open.as_ref().and_then(|open| open.get(&link)) else { return };
        // Either failure ends the link's reader, which reports it.
        if channel.unsent.fetch_add(message.len(), Relaxed) > UNSENT_BYTES {
            let _ = channel.stream.shutdown(Shutdown::Both);
        } else {
            let _ = channel.outbox.send(message);
        }
    }

    pub fn close(&self, link: LinkId) {
        self.open.lock().as_mut().map(|open| open.remove(&link));
    }

    /// Closes all links, and waits a moment for their last messages to leave.
    pub fn end(&self) {
        self.open.lock().take();
        let deadline = Instant::now() + LINGER;
        while self.writers.load(Relaxed) > 0 && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}

fn read_record(stream: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; 2];
    stream.read_exact(&mut length)?;
    let mut record = vec![0; u16::from_be_bytes(length).into()];
    stream.read_exact(&mut record)?;
    Ok(record)
}

/// Reads on for a while, so that the peer gets to read its refusal.
pub fn discard(mut stream: &TcpStream, time: Duration) {
    let deadline = Instant::now() + time;
    let mut bytes = [0; 4096];
    while stream.set_read_timeout(Some(deadline.saturating_duration_since(Instant::now()))).is_ok()
        && stream.read(&mut bytes).is_ok_and(|count| count > 0)
    {}
}

struct Writer {
    stream: TcpStream,
    cipher: Arc<Cipher>,
    nonce: u64,
    unsent: Arc<AtomicUsize>,
}

impl Writer {
    /// Until the link is closed.
    fn write_all(&mut self, messages: &Receiver<Arc<[u8]>>) -> io::Result<()> {
        loop {
            match messages.recv_timeout(BETWEEN_SIGNS) {
                Ok(message) => {
                    let count = message.len().div_ceil(PIECE_BYTES);
                    for (index, piece) in message.chunks(PIECE_BYTES).enumerate() {
                        self.write_record(if index + 1 == count { LAST } else { MORE }, piece)?;
                    }
                    self.unsent.fetch_sub(message.len(), Relaxed);
                }
                Err(RecvTimeoutError::Timeout) => self.write_record(ALIVE, &[])?,
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        }
    }

    fn write_record(&mut self, mark: u8, piece: &[u8]) -> io::Result<()> {
        let mut record = vec![0; piece.len() + super::RECORD_BYTES];
        let plain = [&[mark], piece].concat();
        let length = self
            .cipher
            .write_message(self.nonce, &plain, &mut record[2..])
            .map_err(|error| io::Error::other(error.to_string()))?;
        self.nonce += 1;
        record[..2].copy_from_slice(&(length as u16).to_be_bytes());
        self.stream.write_all(&record)
    }
}

/// The messages that a guest may still send. It fills up again at a steady rate.
struct Allowance {
    left: f64,
    at: Instant,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { left: MESSAGE_BURST.into(), at: Instant::now() }
    }
}

impl Allowance {
    fn take(&mut self) -> bool {
        let passed = std::mem::replace(&mut self.at, Instant::now()).elapsed();
        self.left = (self.left + passed.as_secs_f64() * f64::from(MESSAGES_A_SECOND)).min(MESSAGE_BURST.into()) - 1.0;
        self.left >= 0.0
    }
}

/// The messages that have been handed on and not dropped yet, with what each counts for.
#[derive(Default)]
struct Unread {
    messages: VecDeque<(Weak<Vec<u8>>, usize)>,
    bytes: usize,
}

impl Unread {
    fn add(&mut self, message: &Arc<Vec<u8>>) {
        let bytes = message.len() + size_of::<LinkEvent>();
        self.messages.push_back((Arc::downgrade(message), bytes));
        self.bytes += bytes;
    }

    fn wait(&mut self) {
        loop {
            while let Some((_, bytes)) = self.messages.pop_front_if(|(message, _)| message.strong_count() == 0) {
                self.bytes -= bytes;
            }
            if self.bytes <= UNREAD_BYTES {
                return;
            }
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}
