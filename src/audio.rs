//! Plays sounds, or quietly does not when there is no sound card.

use crate::content::sound::Sound;
use rodio::buffer::SamplesBuffer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink, Source};
use std::collections::HashMap;
use std::num::NonZero;
use std::time::{Duration, Instant};

/// The same sound is not started again sooner than this, so that an avalanche does not deafen.
const REPEAT: Duration = Duration::from_millis(45);

#[derive(Default)]
pub struct Audio {
    device: Option<MixerDeviceSink>,
    /// By `Sound::id`, with the time that each was last played.
    decoded: HashMap<u64, (SamplesBuffer, Option<Instant>)>,
}

impl Audio {
    pub fn open() -> Self {
        let mut device = quietly(|| DeviceSinkBuilder::open_default_sink().ok());
        match &mut device {
            Some(device) => device.log_on_drop(false),
            None => eprintln!("rockery: no sound card was found, so the games are silent"),
        }
        Self { device, decoded: HashMap::new() }
    }

    pub fn play(&mut self, sound: &Sound, volume: f32) {
        let Some(device) = self.device.as_ref().filter(|_| volume > 0.0) else { return };
        if self.decoded.len() > 500 {
            self.decoded.clear();
        }
        let (buffer, played) = self.decoded.entry(sound.id).or_insert_with(|| {
            let samples = sound.samples();
            (
                SamplesBuffer::new(
                    NonZero::<u16>::MIN,
                    NonZero::new(samples.hz).unwrap_or(NonZero::<u32>::MIN),
                    samples.data,
                ),
                None,
            )
        });
        if played.is_none_or(|played| played.elapsed() >= REPEAT) {
            *played = Some(Instant::now());
            device.mixer().add(buffer.clone().amplify(volume * volume));
        }
    }
}

/// ALSA prints its own complaints about every device that it tries, straight to standard error.
#[cfg(target_os = "linux")]
fn quietly<T>(open: impl FnOnce() -> T) -> T {
    use std::os::fd::{AsFd, AsRawFd};
    let (Ok(saved), Ok(nowhere)) = (std::io::stderr().as_fd().try_clone_to_owned(), std::fs::File::create("/dev/null"))
    else {
        return open();
    };
    // SAFETY: both descriptors stay open across the calls, and `dup2` touches no memory.
    unsafe { libc::dup2(nowhere.as_raw_fd(), libc::STDERR_FILENO) };
    let opened = open();
    // SAFETY: as above.
    unsafe { libc::dup2(saved.as_raw_fd(), libc::STDERR_FILENO) };
    opened
}

#[cfg(not(target_os = "linux"))]
fn quietly<T>(open: impl FnOnce() -> T) -> T {
    open()
}
