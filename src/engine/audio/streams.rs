//! Music as an endless stream of samples, made as they are asked for.

use super::{HZ, RATE, STEREO};
use crate::engine::content::files::Bytes;
use crate::engine::content::sound;
use crate::engine::content::track::{Music, Part, Tune};
use rodio::conversions::{ChannelCountConverter, SampleRateConverter};
use std::sync::Arc;

/// Left and right, at `HZ`.
pub type Stream = Box<dyn Iterator<Item = [f32; 2]> + Send>;

const C0_HZ: f64 = 16.351_597_831_287_414;
/// A note dies away over its last moments, so that it does not click and the next one is heard to begin.
const RELEASE_SECONDS: f64 = 0.012;
const SLIDE_SECONDS: f64 = 0.1;
/// Leaves room for a few voices and the game's sounds.
const TUNE_LEVEL: f64 = 0.2;

/// Converts it as a whole. rodio's own way starts anew with each packet, and drops a few samples every time.
pub fn in_stereo(source: impl rodio::Source + Send + 'static) -> Stream {
    let (channels, rate) = (source.channels(), source.sample_rate());
    let mut samples =
        ChannelCountConverter::new(SampleRateConverter::new(source, rate, RATE, channels), channels, STEREO);
    Box::new(std::iter::from_fn(move || Some([samples.next()?, samples.next()?])))
}

/// Plays what `begin` gives again and again, unless that is nothing.
pub fn looped(begin: impl Fn() -> Option<Stream> + Send + 'static) -> Stream {
    let mut playing: Stream = Box::new(std::iter::empty());
    let next = move || {
        playing.next().or_else(|| {
            playing = begin()?;
            playing.next()
        })
    };
    Box::new(std::iter::from_fn(next).fuse())
}

/// A tune begins as far in as has been `played` of it, so that it can be rewritten while it plays.
pub fn of_music(music: &Music, played: u64) -> Stream {
    match music {
        Music::File(_, bytes) => {
            let bytes: Bytes = bytes.clone();
            looped(move || sound::open(&bytes).ok().map(in_stereo))
        }
        Music::Tune(tune) => of_tune(tune.clone(), played),
    }
}

/// How far one voice has got.
struct Player {
    note: usize,
    /// In steps since the tune began.
    note_began: u64,
    cycles: f64,
}

impl Player {
    fn sample(&mut self, part: &Part, step_seconds: f64, now: f64) -> f64 {
        let Some(mut note) = part.notes.get(self.note) else { return 0.0 };
        while now >= (self.note_began + note.steps as u64) as f64 * step_seconds {
            self.note_began += note.steps as u64;
            self.note = (self.note + 1) % part.notes.len();
            self.cycles = 0.0;
            note = &part.notes[self.note];
        }
        let Some(pitch) = note.pitch else { return 0.0 };
        let since = now - self.note_began as f64 * step_seconds;
        let semitones = f64::from(pitch) + part.slide * (since / SLIDE_SECONDS).min(1.0);
        self.cycles += C0_HZ * (semitones / 12.0).exp2() / f64::from(HZ);
        let attack = (since * 1000.0 / part.attack_ms.max(0.5)).min(1.0);
        let decay = part.decay_ms.map_or(1.0, |ms| (-since * 1000.0 / ms).exp2());
        let release = ((note.steps as f64 * step_seconds - since) / RELEASE_SECONDS).min(1.0);
        sound::level(part.wave, self.cycles) * attack * decay * release * part.volume * TUNE_LEVEL
    }
}

fn of_tune(tune: Arc<Tune>, played: u64) -> Stream {
    let mut players: Vec<Player> = tune.parts.iter().map(|_| Player { note: 0, note_began: 0, cycles: 0.0 }).collect();
    Box::new((played..).map(move |index| {
        let mut both = [0.0; 2];
        for (part, player) in tune.parts.iter().zip(&mut players) {
            let level = player.sample(part, tune.step_seconds, index as f64 / f64::from(HZ));
            both[0] += (level * (1.0 - part.pan).min(1.0)) as f32;
            both[1] += (level * (1.0 + part.pan).min(1.0)) as f32;
        }
        both
    }))
}
