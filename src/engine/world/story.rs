//! What a run has under way besides its objects: questions, the way out, and what is heard and faded.

use super::{Outcome, Tick, World};
use crate::engine::content::picture::Colour;
use crate::engine::content::stable_hash::StableHash;
use crate::engine::content::theme::Theme;
use crate::engine::problem::At;
use serde::{Deserialize, Serialize};
use std::mem::{replace, take};
use std::sync::Arc;

/// What `ask` has put to the player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub text: String,
    /// None for a message.
    pub choices: Vec<String>,
    /// The game script's function that gets the answer.
    pub hook: Option<String>,
}

/// Where `go_to` leads.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Exit {
    pub level: String,
    pub at: Option<String>,
    /// Where the call is written.
    #[serde(skip)]
    pub written: Option<At>,
}

/// An end of the run that waits for the questions to be answered.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DueEnd {
    outcome: Outcome,
    reason: String,
    exit: Option<Arc<Exit>>,
}

/// What scripts have set going for the player's ears and eyes. They cannot read it back, so it is no part of the hash.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Staging {
    pub music: Option<MusicChange>,
    pub loops: Vec<LoopedSound>,
    pub fade: Option<Fade>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MusicChange {
    /// Empty for silence.
    pub track: String,
    pub seconds: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoopedSound {
    pub name: String,
    /// The kind that has it, unless it is the theme's.
    pub kind: Option<String>,
}

/// A colour that comes over the view, or leaves it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fade {
    pub colour: Colour,
    pub covers: bool,
    pub began: Tick,
    pub ticks: f64,
}

impl Question {
    /// A message has one.
    pub fn answers(&self) -> usize {
        self.choices.len().max(1)
    }
}

impl Fade {
    /// At a moment that may lie between two ticks.
    pub fn colour_at(&self, tick: f64) -> Colour {
        let done = if self.ticks > 0.0 { ((tick - self.began as f64) / self.ticks).clamp(0.0, 1.0) } else { 1.0 };
        let [r, g, b, a] = self.colour;
        [r, g, b, (f64::from(a) * if self.covers { done } else { 1.0 - done }).round() as u8]
    }
}

impl World {
    /// The question that play waits for.
    pub fn question(&self) -> Option<&Question> {
        self.questions.first().map(|question| &**question)
    }

    /// Puts the end off while questions wait, and brings it about once none does. The first end stands.
    pub fn end_after_questions(&mut self) {
        if self.questions.is_empty() {
            if let Some(DueEnd { outcome, reason, exit }) = self.due_end.take().map(Arc::unwrap_or_clone) {
                (self.outcome, self.reason, self.exit) = (outcome, reason.into(), exit);
            }
        } else if self.outcome != Outcome::Playing {
            let outcome = replace(&mut self.outcome, Outcome::Playing);
            let end = DueEnd { outcome, reason: take(&mut self.reason).into(), exit: self.exit.take() };
            self.due_end.get_or_insert(Arc::new(end));
        }
    }

    /// Leaves the hash as it is for a theme that uses none of this.
    pub fn hash_story(&self, mut hash: StableHash, theme: &Theme, with_held_ticks: bool) -> StableHash {
        if theme.uses.presses && !self.held.is_empty() {
            hash = hash.number(self.held.hash(with_held_ticks));
        }
        for question in &self.questions {
            let texts = [&question.text].into_iter().chain(&question.choices).chain(&question.hook);
            hash = texts.fold(hash.number(question.choices.len() as u64), |hash, text| hash.text(text));
        }
        hash = self.due_end.iter().fold(hash, |hash, end| hash.number(end.outcome as u64));
        let exits = self.exit.iter().chain(self.due_end.iter().flat_map(|end| &end.exit));
        let names = exits.flat_map(|exit| [&exit.level].into_iter().chain(&exit.at));
        names.fold(hash, |hash, name| hash.text(name))
    }
}
