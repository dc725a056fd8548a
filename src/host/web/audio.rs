//! Sound in a browser: the mixer's samples are queued a little ahead of what is being heard.

use crate::engine::audio::HZ;
use crate::host::speakers::Speakers;
use crate::play::devices::SoundRequest;
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, AudioContextOptions, AudioContextState};

/// Pairs of samples that are queued at a time.
const BLOCK: usize = 1024;
/// More would make sounds late, and less would leave a gap after each slow frame.
const SECONDS_AHEAD: f64 = 0.07;

#[derive(Default)]
pub struct Audio {
    speakers: Speakers,
    context: Option<AudioContext>,
    /// Where the queue ends, in samples of the context's clock.
    queued_to: u64,
}

impl Audio {
    /// A browser lets a page make sound only once it has had a key, a click or a touch.
    pub fn unlock(&mut self) {
        if self.context.is_none() {
            let options = AudioContextOptions::new();
            options.set_sample_rate(HZ as f32);
            self.context = AudioContext::new_with_context_options(&options).ok();
        }
        if let Some(context) = self.context.as_ref().filter(|_| !self.is_heard()) {
            let _ = context.resume();
        }
    }

    fn is_heard(&self) -> bool {
        self.context.as_ref().is_some_and(|context| context.state() == AudioContextState::Running)
    }

    pub fn send(&mut self, request: SoundRequest) {
        if self.is_heard() || !matches!(request, SoundRequest::Play(..)) {
            self.speakers.obey(request);
        }
    }

    pub fn fill_queue(&mut self) -> Result<(), JsValue> {
        let Some(context) = self.context.as_ref().filter(|_| self.is_heard()) else { return Ok(()) };
        let samples = |seconds: f64| (seconds * f64::from(HZ)) as u64;
        let now = samples(context.current_time());
        if self.queued_to < now {
            self.queued_to = now + BLOCK as u64;
        }
        while self.queued_to < now + samples(SECONDS_AHEAD) {
            let mut block = [[0.0; 2]; BLOCK];
            self.speakers.mixer.lock().fill(&mut block);
            if block != [[0.0; 2]; BLOCK] {
                queue(context, &block, self.queued_to)?;
            }
            self.queued_to += BLOCK as u64;
        }
        Ok(())
    }
}

fn queue(context: &AudioContext, block: &[[f32; 2]; BLOCK], at: u64) -> Result<(), JsValue> {
    let buffer = context.create_buffer(2, BLOCK as u32, HZ as f32)?;
    for side in 0..2 {
        buffer.copy_to_channel(&block.map(|both| both[side]), side as i32)?;
    }
    let source = context.create_buffer_source()?;
    source.set_buffer(Some(&buffer));
    source.connect_with_audio_node(&context.destination())?;
    source.start_with_when(at as f64 / f64::from(HZ))
}
