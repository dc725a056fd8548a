//! One seat's input at the host, while it waits for its tick.

use super::limits::{WAITING_INPUTS, WAITING_WORDS};
use super::messages::Given;
use crate::engine::content::input::Input;
use crate::engine::world::Tick;
use std::collections::VecDeque;

/// Of inputs that have come too late, at most this many are still played.
const MOST_LATE: usize = 3;

/// What a person has pressed.
#[derive(Default)]
pub struct Pressed(VecDeque<Given>);

impl Pressed {
    pub fn add(&mut self, inputs: Vec<Given>) -> Result<(), String> {
        if self.0.len() + inputs.len() > WAITING_INPUTS {
            return Err(format!("this is over the limit of {WAITING_INPUTS} inputs that wait"));
        }
        self.0.extend(inputs);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn take_next(&mut self) -> Option<Given> {
        self.0.pop_front()
    }

    /// The input for the tick that follows this one. A late tap is played late, but a held key does not pile up.
    pub fn take_due(&mut self, tick: Tick) -> Option<Given> {
        let is_due = |given: &Given| given.tick <= tick;
        loop {
            let first = self.0.pop_front_if(|first| is_due(first))?;
            let is_repeated = self.0.front().is_some_and(|next| is_due(next) && next.word == first.word);
            if !is_repeated && !self.0.get(MOST_LATE).is_some_and(is_due) {
                return Some(first);
            }
        }
    }
}

/// Input that is written beforehand.
#[derive(Default)]
pub struct Written {
    words: VecDeque<(String, usize)>,
    /// How many have been added in all.
    added: usize,
    is_complete: bool,
}

/// Each word with its repeats.
pub fn words_of(inputs: &[Input]) -> Vec<(String, usize)> {
    inputs.chunk_by(|a, b| a == b).map(|same| (same[0].to_string(), same.len())).collect()
}

impl Written {
    /// A guest that has come back sends all of its words again, so those that are here already are passed over.
    pub fn add(&mut self, from: usize, words: Vec<(String, usize)>, is_last: bool) -> Result<(), String> {
        let known = self.added.checked_sub(from).ok_or("some words of input are missing")?;
        if self.words.len() + words.len().saturating_sub(known) > WAITING_WORDS {
            return Err(format!("this is over the limit of {WAITING_WORDS} words of input that wait"));
        }
        self.added += words.len().saturating_sub(known);
        self.words.extend(words.into_iter().skip(known).filter(|(_, repeats)| *repeats > 0));
        self.is_complete |= is_last;
        Ok(())
    }

    pub fn added(&self) -> usize {
        self.added
    }

    pub fn has_words(&self) -> bool {
        !self.words.is_empty()
    }

    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    pub fn is_used_up(&self) -> bool {
        self.is_complete && !self.has_words()
    }

    /// Its next word has yet to come.
    pub fn is_awaited(&self) -> bool {
        !self.is_complete && !self.has_words()
    }

    pub fn ticks_left(&self) -> usize {
        self.words.iter().fold(0, |total, (_, repeats)| total.saturating_add(*repeats))
    }

    pub fn take_next(&mut self) -> Option<String> {
        let (word, repeats) = self.words.front_mut()?;
        *repeats -= 1;
        let word = word.clone();
        self.words.pop_front_if(|(_, repeats)| *repeats == 0);
        Some(word)
    }
}
