//! A cave's `[replay]` sections, to and from our input.

use super::sections::{Line, last};
use super::{DIFFICULTIES, Warnings};
use crate::authoring::import::Attempt;
use crate::engine::content::input::Input;
use crate::engine::content::replay::Replay;
use crate::engine::limits;
use crate::engine::problem::At;

const WORDS_IN_A_LINE: usize = 12;
/// The letters that hold each action.
const ACTIONS: [(&str, &str); 6] =
    [("uU", "up"), ("dD", "down"), ("lL", "left"), ("rR", "right"), ("UDLRF", "fire"), ("k", "suicide")];
/// A key of ours, as `RandomSeed` is for other dice.
const SEED: &str = "RockerySeed";

/// One word of `Movements` as a word of ours, and its frames.
fn movement(word: &str) -> Option<(String, usize)> {
    let (letters, count) = word.split_at(word.find(|letter: char| letter.is_ascii_digit()).unwrap_or(word.len()));
    let frames = if count.is_empty() { 1 } else { count.parse().ok()? };
    let held = ACTIONS.iter().filter(|(spellings, _)| spellings.contains(|letter| letters.contains(letter)));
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
    let seed = last(lines, SEED).and_then(|line| line.value().parse().ok()).unwrap_or(1);
    let replay = Replay { seed, input, ..Replay::default() };
    Some((difficulty, Attempt { at: at.clone(), replay, is_called_a_solution }))
}

/// A solution as a section.
pub fn write(inputs: &[Input], seed: u64) -> String {
    let word = |run: &[Input]| {
        let holds = |action: &str| run[0].find(action, 1).is_some();
        let held = ACTIONS[..4].iter().filter(|(_, direction)| holds(direction));
        let mut word: String = held.filter_map(|(letters, _)| letters.chars().nth(holds("fire").into())).collect();
        word.extend((word.is_empty() && holds("fire")).then_some('F'));
        word.extend(holds("suicide").then_some('k'));
        word.extend(word.is_empty().then_some('.'));
        if run.len() > 1 { format!("{word}{}", run.len()) } else { word }
    };
    let movements = inputs.chunk_by(PartialEq::eq).map(word).collect::<Vec<_>>().join(" ");
    let seed = if seed == 1 { String::new() } else { format!("{SEED}={seed}\n") };
    format!("\n[replay]\nLevel=1\nSuccess=true\n{seed}Movements={movements}\n[/replay]\n")
}
