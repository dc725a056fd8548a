//! The bounds on a network game. `docs/network.md` states each of them.

use crate::engine::limits::PACK_BYTES;
use std::time::Duration;

/// Those who play and those who watch.
pub const GUESTS: usize = 16;
/// Connections that have yet to give the code. One more pushes out an older one.
pub const STRANGERS: usize = 32;
/// To say its version and give the code.
pub const GREETING: Duration = Duration::from_secs(5);
/// A connection that has been silent for this long is lost.
pub const SILENCE: Duration = Duration::from_secs(10);
/// After a wrong code, no other is looked at for this long: from the same address, and from any.
pub const WRONG_CODE: Duration = Duration::from_secs(1);
pub const ANY_WRONG_CODE: Duration = Duration::from_millis(250);
/// A code that has not been looked at by then is turned away.
pub const CODE_WAIT: Duration = Duration::from_secs(35);

pub const GUEST_MESSAGE_BYTES: usize = 16 << 10;
/// The host's largest message is the pack.
pub const HOST_MESSAGE_BYTES: usize = PACK_BYTES as usize;
/// A guest may send so many messages at once, and then so many in each second.
pub const MESSAGE_BURST: u32 = 1000;
pub const MESSAGES_A_SECOND: u32 = 250;
/// A guest's inputs that wait for their tick, and the words of its `--input` that do.
pub const WAITING_INPUTS: usize = 2048;
pub const WAITING_WORDS: usize = 100_000;
pub const WORD_BYTES: usize = 512;
pub const NAME_LETTERS: usize = 20;
pub const NOTICE_LETTERS: usize = 300;
/// Everyone keeps all of a run, to make its replay. This is over nine hours at 60 ticks a second.
pub const RUN_TICKS: usize = 2_000_000;
/// All the edits of one run.
pub const EDIT_BYTES: usize = PACK_BYTES as usize;

/// A guest tries to come back for this long.
pub const RETURN: Duration = Duration::from_secs(60);
/// A host without a window keeps an empty seat for this long.
pub const KEPT_SEAT: Duration = Duration::from_secs(20);
