//! A guest's end.

use super::channel::{Channels, Peer};
use super::greeting::{Greeting, lost};
use super::{Deliver, resolve};
use crate::host::desktop::system;
use crate::play::network::limits::{CODE_WAIT, GREETING};
use crate::play::network::{Cause, LinkEvent, LinkId, Links};
use std::io::ErrorKind;
use std::net::TcpStream;
use std::sync::Arc;

pub struct Dialler {
    address: Arc<str>,
    code: Arc<str>,
    channels: Channels,
}

fn connect(address: &str) -> Result<TcpStream, Cause> {
    let mut cause = Cause::NobodyListens;
    for place in resolve(address).map_err(Cause::Lost)? {
        match TcpStream::connect_timeout(&place, GREETING) {
            Ok(stream) => return Ok(stream),
            Err(error) if error.kind() == ErrorKind::ConnectionRefused => {}
            Err(error) => cause = lost(&error),
        }
    }
    Err(cause)
}

fn call(address: &str, code: &str, channels: &Channels) -> Result<(), Cause> {
    let stream = connect(address)?;
    let cipher = Greeting::within(&stream, GREETING + CODE_WAIT).of_guest(code)?;
    channels.serve(&stream, cipher, Peer::Host).map_err(|error| lost(&error))
}

impl Dialler {
    /// Nothing happens until it is told to `open`.
    pub fn new(address: &str, code: &str, deliver: Deliver) -> Self {
        Self { address: address.into(), code: code.into(), channels: Channels::new(deliver) }
    }
}

impl Links for Dialler {
    fn send(&mut self, link: LinkId, message: Arc<[u8]>) {
        self.channels.send(link, message);
    }

    fn close(&mut self, link: LinkId) {
        self.channels.close(link);
    }

    fn open(&mut self) {
        let (address, code, channels) = (self.address.clone(), self.code.clone(), self.channels.clone());
        system::spawn("host", move || {
            if let Err(cause) = call(&address, &code, &channels) {
                (channels.deliver)(LinkEvent::Failed(cause));
            }
        });
    }
}

impl Drop for Dialler {
    fn drop(&mut self) {
        self.channels.end();
    }
}
