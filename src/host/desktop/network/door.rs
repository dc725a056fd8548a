//! Those who have yet to give the code: how many may wait, and how soon each guess is looked at.

use super::greeting::refuse;
use crate::play::network::limits::{ANY_WRONG_CODE, STRANGERS, WRONG_CODE};
use std::collections::HashMap;
use std::net::{IpAddr, Shutdown, TcpStream};
use std::sync::Arc;
use std::time::Instant;

struct Stranger {
    stream: Arc<TcpStream>,
    from: IpAddr,
    has_guessed: bool,
}

#[derive(Default)]
pub struct Door {
    /// The oldest first.
    strangers: Vec<Stranger>,
    /// When the latest wrong guess was made, from each address that has made one lately.
    wrong: HashMap<IpAddr, Instant>,
}

impl Door {
    /// A crowd cannot keep a friend out: the one to go is of the address with the most, and silent if any is.
    pub fn let_in(&mut self, stream: Arc<TcpStream>, from: IpAddr) {
        if self.strangers.len() >= STRANGERS {
            let crowd = |from: IpAddr| self.strangers.iter().filter(|other| other.from == from).count();
            let places = self.strangers.iter().enumerate().rev();
            if let Some((place, _)) = places.max_by_key(|(_, stranger)| (crowd(stranger.from), !stranger.has_guessed)) {
                let gone = self.strangers.remove(place);
                refuse(&gone.stream, &format!("this is over the limit of {STRANGERS} connections that wait"));
                let _ = gone.stream.shutdown(Shutdown::Read);
            }
        }
        self.strangers.push(Stranger { stream, from, has_guessed: false });
    }

    /// False if it has been pushed out.
    pub fn note_guess(&mut self, stream: &Arc<TcpStream>) -> bool {
        let found = self.strangers.iter_mut().find(|stranger| Arc::ptr_eq(&stranger.stream, stream));
        found.map(|stranger| stranger.has_guessed = true).is_some()
    }

    pub fn forget(&mut self, stream: &Arc<TcpStream>) {
        self.strangers.retain(|stranger| !Arc::ptr_eq(&stranger.stream, stream));
    }

    /// `None` while it is too soon after a wrong one. A right guess waits too, or the wait would give it away.
    pub fn judge(&mut self, from: IpAddr, is_right: impl FnOnce() -> bool) -> Option<bool> {
        self.wrong.retain(|_, at| at.elapsed() < WRONG_CODE);
        if self.wrong.contains_key(&from) || self.wrong.values().any(|at| at.elapsed() < ANY_WRONG_CODE) {
            return None;
        }
        let is_right = is_right();
        self.wrong.extend((!is_right).then(|| (from, Instant::now())));
        Some(is_right)
    }
}
