//! Music: a file that is decoded as it plays, or a tune that is written in the theme.

use super::files::{Bytes, Files};
use super::node::{Node, Reader};
use super::sound;
use super::stable_hash::StableHash;
use super::text::counted;
use crate::engine::limits;
use crate::engine::problem::{At, Problems};
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Weak};

/// One entry of a theme's `[tracks]`.
#[derive(Clone, Debug)]
pub struct Track {
    pub name: String,
    pub music: Music,
    pub volume: f64,
    /// The same for the same music, however loud.
    pub id: u64,
}

#[derive(Clone, Debug)]
pub enum Music {
    File(PathBuf, Bytes),
    Tune(Arc<Tune>),
}

/// A few voices that keep the same beat. Each repeats by itself.
#[derive(Debug, Default)]
pub struct Tune {
    pub step_seconds: f64,
    pub parts: Vec<Part>,
}

/// One voice of a tune.
#[derive(Debug)]
pub struct Part {
    pub wave: &'static str,
    pub volume: f64,
    pub attack_ms: f64,
    /// A note falls to half its loudness in this time.
    pub decay_ms: Option<f64>,
    /// From -1, the left, to 1.
    pub pan: f64,
    /// The semitones that a note rises by as it begins.
    pub slide: f64,
    pub notes: Vec<Note>,
}

#[derive(Clone, Copy, Debug)]
pub struct Note {
    /// Semitones above C0; `None` is a rest.
    pub pitch: Option<i32>,
    pub steps: usize,
}

/// Files in use. A run keeps every version of its rules, and they should share a long piece.
static HELD: Mutex<BTreeMap<u64, Weak<[u8]>>> = Mutex::new(BTreeMap::new());

/// With its id.
fn shared(bytes: Bytes) -> (u64, Bytes) {
    // Eight bytes at a time, as this is done at each reload.
    let (words, rest) = bytes.as_chunks();
    let hash = words.iter().fold(StableHash::default(), |hash, word| hash.number(u64::from_le_bytes(*word)));
    let id = hash.bytes(rest).finish();
    let mut held = HELD.lock();
    held.retain(|_, bytes| bytes.strong_count() > 0);
    (id, held.entry(id).or_insert_with(|| Arc::downgrade(&bytes)).upgrade().unwrap_or(bytes))
}

impl Track {
    /// Reads a file name, a table with `file`, or a tune. What cannot be read is silent.
    pub fn read(name: &str, node: &Node, files: &Files, problems: &Problems) -> Self {
        let node = node.as_table_of("file");
        let mut table = node.reader(problems);
        let volume = table.number("volume", 0.0..=2.0).unwrap_or(1.0);
        let (id, music) = match table.get("file").map(|file| sound::read_file(file, files, problems)) {
            Some(Some((path, bytes))) => {
                let (id, bytes) = shared(bytes);
                (id, Music::File(path, bytes))
            }
            Some(None) => (0, Music::Tune(Arc::default())),
            None => {
                let tune = Tune::read(&mut table);
                (StableHash::default().text(&format!("{tune:?}")).finish(), Music::Tune(Arc::new(tune)))
            }
        };
        table.finish();
        Self { name: name.into(), music, volume, id }
    }
}

impl Tune {
    fn read(table: &mut Reader<'_>) -> Self {
        let problems = table.problems;
        let bpm = table.number("bpm", 10.0..=1000.0).unwrap_or(120.0);
        let steps = table.int("steps", 1..=16).unwrap_or(2);
        let voices = table.list("voices");
        if voices.is_empty() {
            let example = "`voices = [{ notes = \"C4 E4 G4 .\" }]`";
            problems.error(&table.node.key_at, format!("a track needs a `file`, or a tune such as {example}"));
        }
        if let Some(voice) = voices.get(limits::TUNE_VOICES) {
            problems.error(&voice.at, format!("this is over the limit of {} voices", limits::TUNE_VOICES));
        }
        let parts: Vec<Part> =
            voices.iter().take(limits::TUNE_VOICES).map(|voice| Part::read(voice, problems)).collect();
        let longest = parts.iter().map(Part::steps).max().unwrap_or(0);
        for (part, voice) in parts.iter().zip(voices).filter(|(part, _)| !longest.is_multiple_of(part.steps().max(1))) {
            let lengths = format!("this voice has {} steps and the longest {longest}", part.steps());
            let at = &voice.get("notes").unwrap_or(voice).key_at;
            problems.warn(at, format!("{lengths}, so they drift apart as they repeat; add or remove some"));
        }
        Self { step_seconds: 60.0 / bpm / steps as f64, parts }
    }
}

impl Part {
    fn read(node: &Node, problems: &Problems) -> Self {
        let node = node.as_table_of("notes");
        let mut table = node.reader(problems);
        let part = Self {
            wave: table.parsed("wave", sound::parse_wave).unwrap_or(sound::WAVES[0]),
            volume: table.number("volume", 0.0..=2.0).unwrap_or(0.5),
            attack_ms: table.number("attack_ms", 0.0..=5000.0).unwrap_or(5.0),
            decay_ms: table.number("decay_ms", 1.0..=60_000.0),
            pan: table.number("pan", -1.0..=1.0).unwrap_or(0.0),
            slide: table.number("slide", -48.0..=48.0).unwrap_or(0.0),
            notes: table
                .require("notes", "\"C4 E4 G4 .\"")
                .map(|notes| read_notes(notes, problems))
                .unwrap_or_default(),
        };
        table.finish();
        part
    }

    pub fn steps(&self) -> usize {
        self.notes.iter().map(|note| note.steps).sum()
    }
}

/// Reads `C4`, `F#3` or `Bb2`.
fn parse_pitch(word: &str) -> Option<i32> {
    let (letter, rest) = word.split_at_checked(1)?;
    let natural = "C D EF G A B".find(&letter.to_uppercase())? as i32;
    let (shift, octave) = match rest.split_at_checked(1)? {
        ("#", octave) => (1, octave),
        ("b", octave) => (-1, octave),
        _ => (0, rest),
    };
    Some(natural + shift + 12 * octave.parse().ok().filter(|octave: &i32| (0..=8).contains(octave))?)
}

/// Adds a note, a rest or a hold, and says how many steps it takes.
fn add_word(notes: &mut Vec<Note>, word: &str) -> Result<usize, String> {
    let (name, count) = word.split_once('*').unwrap_or((word, "1"));
    let steps = count.parse().ok().filter(|steps| (1..=limits::TUNE_STEPS).contains(steps));
    let steps = steps.ok_or(format!("`{count}` is not a number of steps; write `{name}*4`"))?;
    match (name, notes.last_mut()) {
        ("-", Some(last)) => last.steps += steps,
        ("-" | ".", _) => notes.push(Note { pitch: None, steps }),
        _ => {
            let wrong = || format!("`{name}` is no note; write `C4`, `F#3` or `Bb2`, `-` to hold, or `.` to rest");
            notes.push(Note { pitch: Some(parse_pitch(name).ok_or_else(wrong)?), steps });
        }
    }
    Ok(steps)
}

fn read_notes(node: &Node, problems: &Problems) -> Vec<Note> {
    let Some(text) = node.text(problems) else { return Vec::new() };
    let at = |word: &str| -> At {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        node.at.within(text, start..start + word.len())
    };
    let (mut notes, mut first_bar) = (Vec::new(), None);
    for bar in text.split('|').map(str::trim).filter(|bar| !bar.is_empty()) {
        let mut add =
            |word: &str| add_word(&mut notes, word).map_err(|why| problems.error(&at(word), why)).unwrap_or(1);
        let steps: usize = bar.split_whitespace().take_while(|_| !problems.is_full()).map(&mut add).sum();
        let usual = *first_bar.get_or_insert(steps);
        if steps != usual && !problems.is_full() {
            problems.warn(&at(bar), format!("this bar has {}, and the first has {usual}", counted(steps, "step")));
        }
    }
    match notes.iter().map(|note| note.steps).sum::<usize>() {
        0 if text.replace('|', "").trim().is_empty() => {
            problems.error(&node.at, "this voice has no notes; write some, as in `C4 E4 G4 .`")
        }
        ..=limits::TUNE_STEPS => {}
        _ => problems.error(&node.at, format!("this voice is over the limit of {} steps", limits::TUNE_STEPS)),
    }
    notes
}
