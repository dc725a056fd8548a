//! Plays sounds and music on a thread of its own, and finds a sound device again when the one in use goes away.

use crate::engine::audio::{Mixer, RATE, STEREO};
use crate::host::speakers::Speakers;
use crate::play::devices::SoundRequest;
use parking_lot::Mutex;
use rodio::cpal::traits::{DeviceTrait, HostTrait};
use rodio::cpal::{self, ErrorKind};
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

/// While there is no device, one is looked for this often.
const RETRY: Duration = Duration::from_secs(3);
/// A sound that has to queue behind more than so many would come too late to mean anything.
const MOST_WAITING: usize = 64;
/// Pairs of samples that the device takes from the mixer at a time.
const BLOCK: usize = 256;

/// By default it is silent.
#[derive(Default)]
pub struct Audio(Option<Sender<SoundRequest>>);

impl Audio {
    pub fn open() -> Self {
        let (sender, requests) = mpsc::channel();
        std::thread::spawn(move || serve(&requests));
        Self(Some(sender))
    }

    pub fn send(&self, request: SoundRequest) {
        if let Some(sender) = &self.0 {
            // Without its thread the game is silent, and goes on.
            let _ = sender.send(request);
        }
    }
}

/// The mixer's samples, for as long as a device asks for them.
struct Mixed {
    mixer: Arc<Mutex<Mixer>>,
    block: [[f32; 2]; BLOCK],
    /// The next sample's place in the block.
    place: usize,
}

impl Iterator for Mixed {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.place == 0 {
            self.mixer.lock().fill(&mut self.block);
        }
        let sample = self.block.as_flattened()[self.place];
        self.place = (self.place + 1) % (2 * BLOCK);
        Some(sample)
    }
}

impl Source for Mixed {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        STEREO
    }

    fn sample_rate(&self) -> SampleRate {
        RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

/// The device in use. `open` is given a flag to raise when the device that it opens is lost.
struct Connection<Device, Open> {
    open: Open,
    device: Option<Device>,
    lost: Arc<AtomicBool>,
    last_try: Option<Instant>,
}

impl<Device, Open: FnMut(&Arc<AtomicBool>) -> Option<Device>> Connection<Device, Open> {
    fn new(open: Open) -> Self {
        Self { open, device: None, lost: Arc::default(), last_try: None }
    }

    fn device(&mut self, now: Instant) -> Option<&Device> {
        if self.lost.load(Relaxed) {
            self.device = None;
        }
        if self.device.is_none() && self.last_try.is_none_or(|last| now - last >= RETRY) {
            self.last_try = Some(now);
            self.lost = Arc::default();
            self.device = (self.open)(&self.lost);
        }
        self.device.as_ref()
    }
}

/// The default device, else any other that works.
fn open_device(lost: &Arc<AtomicBool>) -> Option<MixerDeviceSink> {
    let lost = lost.clone();
    let on_error = move |error: cpal::Error| {
        if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
            lost.store(true, Relaxed);
        }
    };
    let open = |device: cpal::Device| {
        DeviceSinkBuilder::from_device(device).ok()?.with_error_callback(on_error.clone()).open_sink_or_fallback().ok()
    };
    let is_real = |device: &cpal::Device| {
        device.description().is_ok_and(|about| about.driver().is_some_and(|name| name != "null"))
    };
    let host = cpal::default_host();
    let default = host.default_output_device().and_then(open);
    let mut sink = default.or_else(|| host.output_devices().ok()?.filter(is_real).find_map(open))?;
    sink.log_on_drop(false);
    Some(sink)
}

fn serve(requests: &Receiver<SoundRequest>) {
    silence_alsa();
    let mut speakers = Speakers::default();
    let mixer = speakers.mixer.clone();
    let mut connection = Connection::new(|lost: &Arc<AtomicBool>| {
        open_device(lost)
            .inspect(|device| device.mixer().add(Mixed { mixer: mixer.clone(), block: [[0.0; 2]; BLOCK], place: 0 }))
    });
    if connection.device(Instant::now()).is_none() {
        eprintln!("rockery: no sound card was found, so the games are silent until there is one");
    }
    loop {
        let first = match requests.recv_timeout(RETRY) {
            Err(RecvTimeoutError::Disconnected) => return,
            received => received.ok(),
        };
        let is_heard = connection.device(Instant::now()).is_some();
        for (place, request) in first.into_iter().chain(requests.try_iter()).enumerate() {
            if !matches!(request, SoundRequest::Play(..)) || is_heard && place < MOST_WAITING {
                speakers.obey(request);
            }
        }
    }
}

/// ALSA prints its own complaints about every device that it tries, straight to standard error.
fn silence_alsa() {
    #[cfg(target_os = "linux")]
    {
        use std::ffi::{c_char, c_int, c_void};
        type Handler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);
        unsafe extern "C" {
            fn snd_lib_error_set_local(handler: Handler) -> Option<Handler>;
        }
        extern "C" fn ignore(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char, _: *mut c_void) {
        }
        // SAFETY: ALSA only stores the handler, for this thread, and the handler touches none of its arguments.
        unsafe { snd_lib_error_set_local(ignore) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::RefCell;

    #[test]
    fn a_device_that_is_unplugged_is_replaced_once_there_is_another() {
        let plugged_in = RefCell::new(Some("headphones"));
        let lost = RefCell::new(Arc::default());
        let mut connection = Connection::new(|flag: &Arc<AtomicBool>| {
            lost.replace(flag.clone());
            *plugged_in.borrow()
        });
        let start = Instant::now();
        assert_eq!(connection.device(start), Some(&"headphones"));

        plugged_in.replace(None);
        lost.borrow().store(true, Relaxed);
        assert_eq!(connection.device(start + RETRY), None);
        plugged_in.replace(Some("speakers"));
        assert_eq!(connection.device(start + RETRY), None, "it does not try again for every sound");
        assert_eq!(connection.device(start + RETRY * 2), Some(&"speakers"));
    }
}
