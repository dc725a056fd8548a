//! The timeline in the window: the bar under the game, trails over it, and the answers to "why?".

pub mod bar;
pub mod trails;
pub mod why;
