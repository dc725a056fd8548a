//! The pictures and the sound that `run` writes.

use super::animation::Animation;
use crate::engine::audio::{Ambience, Clips, HZ, Mixer};
use crate::engine::draw::{Drawing, QuestionBox, Software, to_plane};
use crate::engine::problem::Problem;
use crate::engine::run::{Run, Screen};
use crate::engine::script::output::Event;
use crate::engine::world::plane::{Area, SteadyCamera};
use crate::host::desktop::save;
use image::RgbaImage;
use std::fs::File;
use std::io::{BufWriter, Seek};
use std::path::Path;

const GIF_SIDE_PX: u32 = 800;
/// A longer run skips ticks, to keep its GIF to about this many frames.
const GIF_FRAMES: usize = 600;
/// How long an order takes in a game of turns.
const ORDER_MS: f64 = 200.0;
/// A WAV file cannot hold much more.
const WAV_HOURS: u64 = 6;
const BLOCK: usize = 1024;

fn tick_ms(run: &Run) -> f64 {
    if run.machine.ticks_per_second > 0.0 { 1000.0 / run.machine.ticks_per_second } else { ORDER_MS }
}

/// Takes pictures of all of a level, or of what its camera shows.
pub struct Lens {
    camera: SteadyCamera,
    shows_view: bool,
}

impl Lens {
    pub fn new(shows_view: bool) -> Self {
        Self { camera: SteadyCamera::default(), shows_view }
    }

    pub fn hear(&mut self, event: &Event, run: &Run) {
        if let Event::LookAt(point) = event {
            self.camera.looks_at = Some(to_plane(run.setup.theme(), *point));
        }
    }

    /// Keeps up with what the camera follows, so that it stays there when that is gone.
    pub fn follow(&mut self, run: &mut Run) {
        if self.shows_view {
            run.machine.view_of(&mut self.camera);
        }
    }

    /// As the camera shows it.
    pub fn screen(&mut self, run: &mut Run) -> Result<(Screen, Area), Problem> {
        run.screen_through(&mut self.camera)
    }

    pub fn picture(&mut self, run: &mut Run, side_px: u32) -> Result<RgbaImage, Problem> {
        let (screen, view) = match self.shows_view {
            true => self.screen(run).map(|(screen, view)| (screen, Some(view)))?,
            false => (run.whole_screen()?, None),
        };
        let whole = Drawing::still(&run.setup.rules, run.world(), &screen.shapes);
        let time_ms = (run.world().tick as f64 * tick_ms(run)) as u64;
        let drawing = Drawing { time_ms, view: view.unwrap_or(whole.view), ..whole };
        let mut canvas = Software::of(&drawing, side_px);
        // As in the window, a level that waits for its first tick can be seen.
        if run.world().tick > 0 {
            drawing.draw_fade(&mut canvas);
        }
        if let Some(question) = run.world().question() {
            QuestionBox::new(question, run.setup.theme(), drawing.view, self.camera.looks_at).draw(&mut canvas, 0);
        }
        Ok(canvas.image)
    }
}

/// A GIF of a whole run.
pub struct Film<'a> {
    animation: Animation<'a>,
    /// Ticks from one frame to the next.
    stride: usize,
}

impl<'a> Film<'a> {
    pub fn begin(path: &'a Path, run: &Run, ticks: usize) -> Result<Self, Problem> {
        let stride = ticks.div_ceil(GIF_FRAMES).max((30.0 / tick_ms(run)).ceil() as usize);
        Ok(Self { animation: Animation::begin(path)?, stride })
    }

    pub fn before_tick(&mut self, index: usize, run: &mut Run, lens: &mut Lens) -> Result<(), Problem> {
        if !index.is_multiple_of(self.stride) {
            return Ok(());
        }
        let ms = tick_ms(run) * self.stride as f64;
        self.animation.add(lens.picture(run, GIF_SIDE_PX)?, ms as u32)
    }

    pub fn finish(mut self, run: &mut Run, lens: &mut Lens) -> Result<(), Problem> {
        self.animation.add(lens.picture(run, GIF_SIDE_PX)?, 1000)?;
        self.animation.finish()
    }
}

/// A WAV file that is written tick by tick, and put in its place when it is whole.
pub struct Soundtrack<'a> {
    path: &'a Path,
    scratch: File,
    writer: hound::WavWriter<BufWriter<File>>,
    mixer: Mixer,
    clips: Clips,
    ambience: Ambience,
    /// Pairs of samples that have been written, and the time that they should reach.
    written: u64,
    ms: f64,
}

fn failed(path: &Path, error: impl std::fmt::Display) -> Problem {
    Problem::in_file(path, format!("cannot make this sound file: {error}"))
}

impl<'a> Soundtrack<'a> {
    pub fn begin(path: &'a Path) -> Result<Self, Problem> {
        let scratch = tempfile::tempfile().map_err(|error| failed(path, error))?;
        let file = scratch.try_clone().map_err(|error| failed(path, error))?;
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: HZ,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let writer = hound::WavWriter::new(BufWriter::new(file), spec).map_err(|error| failed(path, error))?;
        let mut mixer = Mixer::default();
        mixer.loop_volume = 1.0;
        mixer.music_volume = 1.0;
        Ok(Self {
            path,
            scratch,
            writer,
            mixer,
            clips: Clips::default(),
            ambience: Ambience::default(),
            written: 0,
            ms: 0.0,
        })
    }

    pub fn hear(&mut self, event: &Event) {
        match event {
            Event::Sound(name, sound) => self.mixer.play(name, self.clips.of(sound), 1.0),
            Event::StopSound(name) => self.mixer.stop(name),
            _ => {}
        }
    }

    fn follow(&mut self, run: &Run) {
        let ambience = Ambience::of(run.setup.theme(), &run.setup.level, run.world());
        if ambience != self.ambience {
            self.mixer.follow(&ambience, ambience.loops.iter().map(|sound| self.clips.of(sound)).collect());
            self.ambience = ambience;
        }
    }

    /// Adds the time of the tick that has just been played.
    pub fn after_tick(&mut self, run: &Run) -> Result<(), Problem> {
        self.follow(run);
        self.ms += tick_ms(run);
        let until = (self.ms / 1000.0 * f64::from(HZ)).round() as u64;
        if until > WAV_HOURS * 3600 * u64::from(HZ) {
            return Err(failed(self.path, format!("it would be over the limit of {WAV_HOURS} hours")));
        }
        while self.written < until {
            self.write(BLOCK.min((until - self.written) as usize))?;
        }
        Ok(())
    }

    fn write(&mut self, count: usize) -> Result<(), Problem> {
        let block = &mut [[0.0; 2]; BLOCK][..count];
        self.mixer.fill(block);
        self.written += count as u64;
        let mut samples = block.as_flattened().iter().map(|sample| (sample * f32::from(i16::MAX)) as i16);
        samples.try_for_each(|sample| self.writer.write_sample(sample)).map_err(|error| failed(self.path, error))
    }

    /// The last sounds ring out.
    pub fn finish(mut self) -> Result<(), Problem> {
        while self.mixer.is_ringing() {
            self.write(BLOCK)?;
        }
        self.writer.finalize().map_err(|error| failed(self.path, error))?;
        self.scratch.rewind().map_err(|error| failed(self.path, error))?;
        save::write_from(self.path, self.scratch)
    }
}
