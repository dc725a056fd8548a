//! What a network game needs of a network. The host provides it.

use std::sync::Arc;

/// Names one connection. A guest that comes back has a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LinkId(pub u64);

/// Connections whose other ends have given the code. A message arrives whole and in order, or its link closes.
pub trait Links: Send {
    fn send(&mut self, link: LinkId, message: Arc<[u8]>);
    /// What has been sent is still delivered.
    fn close(&mut self, link: LinkId);
    /// A guest's: tries to reach the host, which ends in `Opened` or `Failed`.
    fn open(&mut self) {}
}

pub enum LinkEvent {
    Opened(LinkId),
    /// Its sender may hold further messages back until this one is dropped.
    Heard(LinkId, Arc<Vec<u8>>),
    Closed(LinkId, Cause),
    Failed(Cause),
}

/// Why there is no link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Trying again may help.
    Lost(String),
    NobodyListens,
    /// One end has broken a rule, and trying again will not help.
    Refused(String),
}
