//! Plays sounds on a thread of its own, and finds a sound device again when the one in use goes away.

use crate::engine::content::sound::Sound;
use rodio::buffer::SamplesBuffer;
use rodio::cpal::traits::{DeviceTrait, HostTrait};
use rodio::cpal::{self, ErrorKind};
use rodio::{DeviceSinkBuilder, MixerDeviceSink, Source};
use std::collections::HashMap;
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

/// The same sound is not started again sooner than this, so that an avalanche does not deafen.
const REPEAT: Duration = Duration::from_millis(45);
/// While there is no device, one is looked for this often, as sounds come.
const RETRY: Duration = Duration::from_secs(3);
const MOST_DECODED: usize = 500;
const MOST_WAITING: usize = 64;

/// By default it is silent.
#[derive(Default)]
pub struct Audio(Option<SyncSender<(Sound, f32)>>);

impl Audio {
    pub fn open() -> Self {
        let (sender, sounds) = mpsc::sync_channel(MOST_WAITING);
        std::thread::spawn(move || serve(&sounds));
        Self(Some(sender))
    }

    pub fn play(&self, sound: &Sound, volume: f32) {
        if let Some(sender) = self.0.as_ref().filter(|_| volume > 0.0) {
            // A sound that has to queue would come too late to mean anything.
            let _ = sender.try_send((sound.clone(), volume));
        }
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

fn serve(sounds: &Receiver<(Sound, f32)>) {
    silence_alsa();
    let mut connection = Connection::new(open_device);
    if connection.device(Instant::now()).is_none() {
        eprintln!("rockery: no sound card was found, so the games are silent until there is one");
    }
    // By `Sound::id`, with the time that each was last played.
    let mut decoded: HashMap<u64, (SamplesBuffer, Option<Instant>)> = HashMap::new();
    for (sound, volume) in sounds {
        let Some(device) = connection.device(Instant::now()) else { continue };
        if decoded.len() > MOST_DECODED {
            decoded.clear();
        }
        let (buffer, played) = decoded.entry(sound.id).or_insert_with(|| {
            let samples = sound.samples();
            let hz = NonZero::new(samples.hz).unwrap_or(NonZero::<u32>::MIN);
            (SamplesBuffer::new(NonZero::<u16>::MIN, hz, samples.data), None)
        });
        if played.is_none_or(|played| played.elapsed() >= REPEAT) {
            *played = Some(Instant::now());
            device.mixer().add(buffer.clone().amplify(volume * volume));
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
