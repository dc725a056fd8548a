//! Results and tables of high scores, in a game's own words.

use super::records::Score;
use crate::engine::content::files;
use crate::engine::content::text::{self, counted};
use crate::engine::run::Setup;
use std::path::Path;

/// How a level's results are put where it has no points.
#[derive(Clone, Debug)]
pub enum Measure {
    /// With the ticks in a second.
    Time(f64),
    /// With the theme's word for one.
    Turns(String),
}

impl Measure {
    /// `rate` is the run's own, since its scripts may set it.
    pub fn of(setup: &Setup, rate: f64) -> Self {
        if rate > 0.0 { Self::Time(rate) } else { Self::Turns(setup.theme().words.turn.clone()) }
    }

    pub fn text(&self, score: &Score) -> String {
        match self {
            _ if score.points != 0 => score.points.to_string(),
            Self::Turns(word) => counted(score.ticks as usize, word),
            Self::Time(rate) => {
                let tenths = (score.ticks as f64 * 10.0 / rate).round() as u64;
                format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
            }
        }
    }

    /// What to tell the player whose score takes this place, from 0.
    pub fn praise(&self, score: &Score, place: usize) -> String {
        match self {
            _ if place > 0 => "Among the ten best!".into(),
            _ if score.points != 0 => "A new high score!".into(),
            Self::Time(_) => "The best time yet!".into(),
            Self::Turns(_) => "The best yet!".into(),
        }
    }
}

/// What sets a table apart from the `usual` one of the same level or game. Empty for that one itself.
pub fn table_title(table: &str, usual: &str) -> String {
    let (rest, choices) = table.rsplit_once('?').filter(|(_, choices)| choices.contains('=')).unwrap_or((table, ""));
    let mut parts = rest
        .get(usual.len()..)
        .unwrap_or_default()
        .split('#')
        .skip(1)
        .map(|theme| text::title(&files::stem(Path::new(theme))))
        .collect::<Vec<_>>();
    parts.extend(
        Some(choices.replace('_', " ").replace('=', ": ").replace('"', "")).filter(|choices| !choices.is_empty()),
    );
    match (parts.is_empty(), rest.starts_with(usual)) {
        (false, _) => format!("With {}", parts.join(", ")),
        (true, false) => "Before the level was changed".into(),
        (true, true) => String::new(),
    }
}
