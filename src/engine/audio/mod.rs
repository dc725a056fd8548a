//! What a run sounds like, as samples for any sound card or file.
//! It uses `content` and `world`.

mod mixer;
mod streams;

pub use mixer::{Clips, Mixer};

use crate::engine::content::scenario::Scenario;
use crate::engine::content::sound::{SYNTH_HZ, Sound};
use crate::engine::content::theme::Theme;
use crate::engine::content::track::Track;
use crate::engine::world::story::LoopedSound;
use crate::engine::world::{Outcome, World};
use std::num::NonZero;
use std::sync::Arc;

/// Pairs of samples, left and right, in a second.
pub const HZ: u32 = SYNTH_HZ;
pub const RATE: NonZero<u32> = NonZero::new(HZ).unwrap();
pub const STEREO: NonZero<u16> = NonZero::new(2).unwrap();
const USUAL_FADE_SECONDS: f64 = 0.5;

/// What goes on sounding at one moment of a run. It follows from the world alone, so it rewinds with that.
#[derive(Clone, Default)]
pub struct Ambience {
    pub track: Option<Arc<Track>>,
    /// How long a change to that track takes.
    pub fade_seconds: f64,
    pub loops: Vec<Arc<Sound>>,
}

/// The name of the track that should be playing; empty for none.
pub fn track_name<'a>(theme: &'a Theme, level: &'a Scenario, world: &'a World) -> &'a str {
    world.staging.music.as_ref().map(|change| &change.track).or(level.music.as_ref()).unwrap_or(&theme.music)
}

impl Ambience {
    pub fn of(theme: &Theme, level: &Scenario, world: &World) -> Self {
        let sound = |looped: &LoopedSound| {
            let own = looped.kind.as_ref().and_then(|kind| theme[theme.kind_named(kind)?].sounds.get(&looped.name));
            own.or(theme.sounds.get(&looped.name)).cloned()
        };
        let loops = world.staging.loops.iter().filter(|_| world.outcome == Outcome::Playing);
        Self {
            track: theme.tracks.get(track_name(theme, level, world)).cloned(),
            fade_seconds: world.staging.music.as_ref().and_then(|change| change.seconds).unwrap_or(USUAL_FADE_SECONDS),
            loops: loops.filter_map(sound).collect(),
        }
    }
}

impl PartialEq for Ambience {
    fn eq(&self, other: &Self) -> bool {
        let heard = |own: &Self| own.track.as_ref().map(|track| (track.id, track.volume));
        heard(self) == heard(other) && self.loops.iter().map(|own| own.id).eq(other.loops.iter().map(|own| own.id))
    }
}
