//! A cave's `[replay]` sections, as input text.

use super::sections::{Line, last};
use super::{DIFFICULTIES, Warnings};
use crate::authoring::import::Attempt;
use crate::engine::content::replay::Replay;
use crate::engine::limits;
use crate::engine::problem::At;

const WORDS_IN_A_LINE: usize = 12;

/// One word of `Movements` as a word of ours, and its frames.
fn movement(word: &str) -> Option<(String, usize)> {
    let (letters, count) = word.split_at(word.find(|letter: char| letter.is_ascii_digit()).unwrap_or(word.len()));
    let frames = if count.is_empty() { 1 } else { count.parse().ok()? };
    let keys = [("uU", "up"), ("dD", "down"), ("lL", "left"), ("rR", "right"), ("UDLRF", "fire"), ("k", "suicide")];
    let held = keys.iter().filter(|(spellings, _)| spellings.contains(|letter| letters.contains(letter)));
    let held = held.map(|(_, action)| *action).collect::<Vec<_>>().join("+");
    let held = if held.is_empty() { "." } else { &held };
    let is_known = letters.chars().all(|letter| "udlrUDLRFk.cC".contains(letter));
    is_known.then(|| (if frames == 1 { held.into() } else { format!("{held}*{frames}") }, frames))
}

/// The difficulty that a replay is for, and the replay.
pub fn read(at: &At, lines: &[Line], warnings: &Warnings<'_>) -> Option<(u8, Attempt)> {
    let left_out = |line: &Line, word: &str, why: &str| {
        warnings.add(&line.place_of(word), format!("`{}` {why}, so this replay is not kept", word.escape_debug()));
    };
    let level = last(lines, "Level");
    let difficulty = level.map_or(Some(1), |line| line.value().parse().ok()).filter(|n| (1..=DIFFICULTIES).contains(n));
    let Some(difficulty) = difficulty else {
        level.inspect(|line| left_out(line, line.value(), "is no difficulty from 1 to 5"));
        return None;
    };
    let (mut words, mut ticks) = (Vec::new(), 0usize);
    for line in lines.iter().filter(|line| line.is("Movements")) {
        for word in line.words() {
            let Some((ours, frames)) = movement(word).filter(|(_, frames)| *frames <= limits::INPUT_TICKS - ticks)
            else {
                left_out(line, word, "is no movement, or is too long");
                return None;
            };
            words.extend((frames > 0).then_some(ours));
            ticks += frames;
        }
    }
    let input = words.chunks(WORDS_IN_A_LINE).map(|line| line.join(" ") + "\n").collect();
    let is_called_a_solution = last(lines, "Success").is_some_and(|line| super::keys::flag(line.value()) == Some(true));
    let replay = Replay { seed: 1, input, ..Replay::default() };
    Some((difficulty, Attempt { at: at.clone(), replay, is_called_a_solution }))
}
