//! Mixes sounds, looping sounds and music.

use super::streams::{self, Stream};
use super::{Ambience, HZ};
use crate::engine::content::sound::Sound;
use crate::engine::content::track::{Music, Track};
use rodio::buffer::SamplesBuffer;
use rustc_hash::FxHashMap;
use std::num::NonZero;
use std::sync::Arc;

/// The same sound is not started again sooner than this, so that an avalanche does not deafen.
const REPEAT_SECONDS: f64 = 0.045;
/// What stops, stops over this time rather than with a click.
const STOP_SECONDS: f64 = 0.01;
const MOST_VOICES: usize = 96;
const MOST_DECODED: usize = 500;

/// Sounds that have been decoded, by `Sound::id`. That takes time, so it is done apart from the mixing.
#[derive(Default)]
pub struct Clips(FxHashMap<u64, SamplesBuffer>);

/// A sound that is ready to be played.
pub struct Clip {
    id: u64,
    samples: SamplesBuffer,
}

impl Clips {
    pub fn of(&mut self, sound: &Sound) -> Clip {
        if self.0.len() > MOST_DECODED {
            self.0.clear();
        }
        let samples = self.0.entry(sound.id).or_insert_with(|| {
            let samples = sound.samples();
            SamplesBuffer::new(
                NonZero::<u16>::MIN,
                NonZero::new(samples.hz).unwrap_or(NonZero::<u32>::MIN),
                samples.data,
            )
        });
        Clip { id: sound.id, samples: samples.clone() }
    }
}

enum Role {
    /// With its name and its volume.
    Once(String, f32),
    Loop,
    Music(Arc<Track>),
}

struct Voice {
    role: Role,
    id: u64,
    stream: Stream,
    played: u64,
    /// From 0 to 1, and what each sample adds to that. A voice that has faded out is over.
    level: f32,
    rise: f32,
}

fn rise_over(seconds: f64) -> f32 {
    (1.0 / (seconds.max(STOP_SECONDS) * f64::from(HZ))) as f32
}

impl Voice {
    fn new(role: Role, id: u64, stream: Stream) -> Self {
        Self { role, id, stream, played: 0, level: 1.0, rise: 0.0 }
    }

    fn track(&self) -> Option<&Track> {
        if let Role::Music(track) = &self.role { Some(track) } else { None }
    }

    /// Adds itself to some samples. False once it is over.
    fn add_to(&mut self, samples: &mut [[f32; 2]], volume: f32) -> bool {
        for both in samples {
            self.level = (self.level + self.rise).min(1.0);
            let Some(own) = self.stream.next().filter(|_| self.level > 0.0) else { return false };
            self.played += 1;
            both[0] += own[0] * self.level * volume;
            both[1] += own[1] * self.level * volume;
        }
        true
    }
}

/// All that is sounding.
#[derive(Default)]
pub struct Mixer {
    voices: Vec<Voice>,
    /// Of looping sounds, and of the music. At 0 they wait where they are.
    pub loop_volume: f32,
    pub music_volume: f32,
}

impl Mixer {
    pub fn play(&mut self, name: &str, clip: Clip, volume: f32) {
        let is_fresh = |voice: &Voice| (voice.played as f64) < REPEAT_SECONDS * f64::from(HZ) && voice.rise >= 0.0;
        let is_twin = |voice: &Voice| voice.id == clip.id && matches!(voice.role, Role::Once(..)) && is_fresh(voice);
        if self.voices.len() < MOST_VOICES && !self.voices.iter().any(is_twin) {
            self.voices.push(Voice::new(Role::Once(name.into(), volume), clip.id, streams::in_stereo(clip.samples)));
        }
    }

    pub fn stop(&mut self, name: &str) {
        for voice in self.voices.iter_mut().filter(|voice| matches!(&voice.role, Role::Once(own, _) if own == name)) {
            voice.rise = -rise_over(STOP_SECONDS);
        }
    }

    /// Whether a sound that will end by itself has not yet.
    pub fn is_ringing(&self) -> bool {
        self.voices.iter().any(|voice| matches!(voice.role, Role::Once(..)))
    }

    /// `loops` has a clip for each of the ambience's. What is sounding already goes on.
    pub fn follow(&mut self, ambience: &Ambience, loops: Vec<Clip>) {
        let is_loop = |voice: &Voice| matches!(voice.role, Role::Loop);
        self.voices.retain(|voice| !is_loop(voice) || loops.iter().any(|clip| clip.id == voice.id));
        for Clip { id, samples } in loops {
            if !self.voices.iter().any(|voice| is_loop(voice) && voice.id == id) {
                let stream = streams::looped(move || Some(streams::in_stereo(samples.clone())));
                self.voices.push(Voice::new(Role::Loop, id, stream));
            }
        }
        self.change_music(ambience.track.as_ref(), rise_over(ambience.fade_seconds));
    }

    fn change_music(&mut self, wanted: Option<&Arc<Track>>, rise: f32) {
        // Music that waits would only be heard fading once it goes on.
        let waits = self.music_volume == 0.0;
        let is_wanted = |own: &Track| {
            wanted.is_some_and(|track| own.id == track.id || own.name == track.name && is_tune(own) && is_tune(track))
        };
        self.voices.retain(|voice| voice.track().is_none_or(|own| is_wanted(own) || !waits && voice.played > 0));
        let mut is_alone = true;
        for voice in self.voices.iter_mut().filter(|voice| voice.track().is_some()) {
            voice.rise = -rise;
            is_alone = false;
        }
        let Some(track) = wanted else { return };
        match self.voices.iter_mut().find(|voice| voice.track().is_some_and(is_wanted)) {
            Some(voice) => {
                if std::mem::replace(&mut voice.id, track.id) != track.id {
                    voice.stream = streams::of_music(&track.music, voice.played);
                }
                voice.role = Role::Music(track.clone());
                voice.rise = rise;
            }
            None => {
                let voice = Voice::new(Role::Music(track.clone()), track.id, streams::of_music(&track.music, 0));
                self.voices.push(Voice { level: if is_alone { 1.0 } else { 0.0 }, rise, ..voice });
            }
        }
    }

    /// Writes the next samples.
    pub fn fill(&mut self, samples: &mut [[f32; 2]]) {
        samples.fill([0.0; 2]);
        self.voices.retain_mut(|voice| {
            let (volume, own) = match &voice.role {
                Role::Once(_, volume) => return voice.add_to(samples, *volume),
                Role::Loop => (self.loop_volume, 1.0),
                Role::Music(track) => (self.music_volume, track.volume as f32),
            };
            volume == 0.0 || voice.add_to(samples, volume * own)
        });
        for sample in samples.as_flattened_mut() {
            *sample = sample.clamp(-1.0, 1.0);
        }
    }
}

fn is_tune(track: &Track) -> bool {
    matches!(track.music, Music::Tune(_))
}
