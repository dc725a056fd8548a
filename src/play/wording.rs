//! Results and tables of high scores, in a game's own words.

use super::playback::Frame;
use super::records::{Score, Scores};
use crate::engine::content::files;
use crate::engine::content::text::{self, counted};
use crate::engine::run::Setup;
use crate::engine::script::output::Item;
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

/// The answers that a first card shows, and the switches that have been flipped.
pub(super) fn answers(frame: &Frame) -> Vec<String> {
    let setup = &frame.setup;
    let of_item = |item: &Item| match item {
        Item::Choice(choice) => Some(format!("{}: {}", choice.label, choice.answers.get(choice.present?)?.label)),
        Item::Toggle(index) => {
            let field = setup.theme().settings.get(*index)?;
            let is_flipped = setup.overrides.iter().any(|entry| entry.split('=').next() == Some(field.name.as_str()));
            is_flipped
                .then(|| format!("{} {}", field.label, if setup.level.settings[*index].is_on() { "on" } else { "off" }))
        }
        _ => None,
    };
    frame.screen.card.iter().filter_map(of_item).collect()
}

/// What sets a table apart from the `usual` one of the same level or game. Empty for that one itself.
pub fn table_title(scores: &Scores, table: &str, usual: &str) -> String {
    let rules = scores.table(table).iter().map(|score| &score.rules).find(|rules| !rules.is_empty());
    match (rules, table.get(usual.len()..).unwrap_or_default()) {
        (Some(rules), _) => format!("With {}", rules.join(", ")),
        (None, "") if table == usual => String::new(),
        (None, "") => "Before the level was changed".into(),
        (None, theme) if theme.starts_with('#') => {
            format!("With {}", text::title(&files::stem(Path::new(&theme[1..]))))
        }
        (None, _) => "With other settings".into(),
    }
}
