//! What a host and its guests tell each other, and how that is written: JSON, but for the pack, which is a zip.

use super::limits::WORD_BYTES;
use super::lobby::{Introduction, Lobby};
use crate::engine::run::change::{Change, Difference};
use crate::engine::world::Tick;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Goes up with every change to these messages. Both ends have to have the same, and the same engine.
pub const PROTOCOL: u32 = 1;

/// Counts the host's runs, so that input for an earlier one is known for that.
pub type RunCount = u64;

/// One word of input text, written as player 1's, and the tick that it is to follow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Given {
    pub tick: Tick,
    pub word: String,
    /// The theme's `think` has given it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub automatic: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToHost {
    Hello(Introduction),
    /// It has caught up.
    Ready,
    Sit(Option<u8>),
    Inputs(RunCount, Vec<Given>),
    /// Written input from the word at this place on, each word with its repeats.
    Words {
        from: usize,
        words: Vec<(String, usize)>,
        is_last: bool,
    },
    TakeBack,
    /// Its hash at this tick is not the host's.
    Differs(RunCount, Tick),
    /// A script has failed at its screen, and it gives no input until the next edit. With the place and the error.
    Failed(String),
    /// With the guest's own time in microseconds, which comes back in `Pong`.
    Ping(u64),
    Bye,
}

/// One thing that has happened to a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Deed {
    /// A tick, with its whole input as a word.
    Tick(String),
    /// The same, where the theme's `think` has given the input.
    Thought(String),
    Change(Box<Change>),
    GiveUp,
    /// The ticks after this one are taken back.
    Back(Tick),
}

/// A deed, and the low half of the hash that it leads to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step(pub Deed, pub u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Beginning {
    pub run: RunCount,
    /// From the pack, or from the content of the run before.
    pub content: Difference,
    pub seed: u64,
    /// A saved game's.
    pub world: Option<serde_json::Value>,
    pub hash: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToGuest {
    /// The files of the rules, by their names in `RuleFiles`.
    #[serde(skip)]
    Pack(Vec<u8>),
    Begin(Box<Beginning>),
    Steps(Vec<Step>),
    /// The first after a pack says that all steps so far have been sent.
    Lobby(Lobby),
    /// The host's world after the steps so far.
    PutRight(serde_json::Value),
    Pong(u64),
    Notice(String),
    /// The run is over, or all input is used.
    Finished,
    /// With a sentence that says why. Coming back will not help.
    Bye(String),
}

fn to_json(message: &impl Serialize) -> Arc<[u8]> {
    // These types have nothing that JSON cannot hold, and the other end would refuse an empty message.
    serde_json::to_vec(message).unwrap_or_default().into()
}

fn unreadable(error: &serde_json::Error) -> String {
    format!("a message cannot be read at its byte {}", error.column())
}

impl ToHost {
    pub fn to_bytes(&self) -> Arc<[u8]> {
        to_json(self)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let message = serde_json::from_slice(bytes).map_err(|error| unreadable(&error))?;
        let has_long_word = match &message {
            Self::Inputs(_, inputs) => inputs.iter().any(|given| given.word.len() > WORD_BYTES),
            Self::Words { words, .. } => words.iter().any(|(word, _)| word.len() > WORD_BYTES),
            _ => false,
        };
        if has_long_word {
            return Err(format!("a word of input is over the limit of {WORD_BYTES} bytes"));
        }
        Ok(message)
    }
}

impl ToGuest {
    pub fn to_bytes(&self) -> Arc<[u8]> {
        match self {
            Self::Pack(zip) => zip[..].into(),
            other => to_json(other),
        }
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        if bytes.starts_with(b"PK") {
            return Ok(Self::Pack(bytes.into()));
        }
        serde_json::from_slice(bytes).map_err(|error| unreadable(&error))
    }
}
