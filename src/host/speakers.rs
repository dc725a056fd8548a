//! What the player asks of the speakers, done to the mixer.

use crate::engine::audio::{Clips, Mixer};
use crate::play::devices::SoundRequest;
use parking_lot::Mutex;
use std::sync::Arc;

#[derive(Default)]
pub struct Speakers {
    /// A device takes its samples from here, so it is never held while a sound is decoded.
    pub mixer: Arc<Mutex<Mixer>>,
    clips: Clips,
}

impl Speakers {
    /// Loudness is heard as the square of the slider's place.
    pub fn obey(&mut self, request: SoundRequest) {
        match request {
            SoundRequest::Play(name, sound, volume) if volume > 0.0 => {
                let clip = self.clips.of(&sound);
                self.mixer.lock().play(&name, clip, volume * volume);
            }
            SoundRequest::Play(..) => {}
            SoundRequest::Stop(name) => self.mixer.lock().stop(&name),
            SoundRequest::Follow(background) => {
                let loops = background.ambience.loops.iter().map(|sound| self.clips.of(sound)).collect();
                let mut mixer = self.mixer.lock();
                mixer.follow(&background.ambience, loops);
                mixer.loop_volume = background.loop_volume.powi(2);
                mixer.music_volume = background.music_volume.powi(2);
            }
        }
    }
}
