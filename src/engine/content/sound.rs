//! Sounds: a WAV, OGG, MP3 or FLAC file, or a few values for the synthesiser.

use super::files::{Bytes, Files};
use super::node::Node;
use super::stable_hash::{StableHash, mix};
use crate::engine::limits;
use crate::engine::problem::{At, Problems, unknown};
use rodio::Source;
use rodio::decoder::DecoderError;
use std::io::Cursor;
use std::path::PathBuf;

pub const WAVES: [&str; 6] = ["square", "pulse", "sine", "triangle", "saw", "noise"];
pub const SYNTH_HZ: u32 = 44_100;

/// A sound that is made from a few numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct Synth {
    pub wave: String,
    pub hz: f64,
    pub to_hz: f64,
    pub ms: f64,
    pub attack_ms: f64,
    /// Semitones above `hz`, played one after another within `ms`.
    pub notes: Vec<f64>,
}

/// Where a sound's samples come from.
#[derive(Clone, Debug)]
pub enum Voice {
    File(PathBuf, Bytes),
    Synth(Synth),
}

/// One of a theme's sounds.
#[derive(Clone, Debug)]
pub struct Sound {
    pub voice: Voice,
    pub volume: f64,
    /// The same for sounds that sound the same.
    pub id: u64,
    pub at: At,
}

/// Mono samples.
#[derive(Clone, Debug)]
pub struct Samples {
    pub hz: u32,
    pub data: Vec<f32>,
}

impl Default for Synth {
    fn default() -> Self {
        Self { wave: WAVES[0].into(), hz: 440.0, to_hz: 440.0, ms: 120.0, attack_ms: 3.0, notes: Vec::new() }
    }
}

pub fn open(bytes: &Bytes) -> Result<rodio::Decoder<Cursor<Bytes>>, String> {
    let whole = with_true_length(bytes);
    // The decoders are other people's code, and some damaged headers make them panic.
    let opened = std::panic::catch_unwind(|| rodio::Decoder::new(Cursor::new(whole)));
    opened
        .unwrap_or(Err(DecoderError::DecodeError("its header makes no sense")))
        .map_err(|error| format!("{}; export it again as PCM WAV or OGG Vorbis", refusal(bytes, &error)))
}

/// The sound file that a value in a theme names, if it can be played.
pub fn read_file(name: &Node, files: &Files, problems: &Problems) -> Option<(PathBuf, Bytes)> {
    let (path, bytes) = files.asset(name, problems)?;
    let unusable = |why: String| format!("cannot use `{}`: {why}", name.as_text().unwrap_or(""));
    problems.at(&name.at, open(&bytes).map(drop).map_err(unusable))?;
    Some((path, bytes))
}

/// A wave's height, after so many cycles of it.
pub fn level(wave: &str, cycles: f64) -> f64 {
    let turn = cycles.fract();
    match wave {
        "sine" => (turn * std::f64::consts::TAU).sin(),
        "triangle" => 4.0 * (turn - 0.5).abs() - 1.0,
        "saw" => (2.0 * turn - 1.0) * 0.6,
        "noise" => (mix((cycles * 8.0) as u64 + 1) % 2001) as f64 / 1000.0 - 1.0,
        "pulse" if turn < 0.25 => 0.75,
        "pulse" => -0.25,
        _ => 0.5_f64.copysign(turn - 0.5),
    }
}

pub fn parse_wave(name: &str) -> Result<&'static str, String> {
    WAVES.into_iter().find(|wave| *wave == name).ok_or_else(|| unknown("wave", name, WAVES))
}

/// Many programs leave the WAV header itself out of the length that they state, and players take such files.
fn with_true_length(bytes: &Bytes) -> Bytes {
    let Some((b"RIFF", rest)) = bytes.split_first_chunk() else { return bytes.clone() };
    match rest.split_first_chunk() {
        Some((stated, rest)) if (u32::from_le_bytes(*stated) as usize) < rest.len() => {
            [b"RIFF", &(rest.len() as u32).to_le_bytes(), rest].concat().into()
        }
        _ => bytes.clone(),
    }
}

/// The codec of a sound that no decoder here takes, where its header names one.
fn foreign_codec(bytes: &[u8]) -> Option<String> {
    let head = &bytes[..bytes.len().min(4096)];
    let find = |mark: &[u8]| head.windows(mark.len()).position(|window| window == mark);
    if bytes.starts_with(b"OggS") {
        let marks = [(&b"OpusHead"[..], "Opus"), (b"Speex ", "Speex"), (b"\x80theora", "Theora")];
        return marks.iter().find(|(mark, _)| find(mark).is_some()).map(|(_, name)| (*name).into());
    }
    if head.get(4..8) == Some(b"ftyp") {
        return Some("AAC or another MP4 codec".into());
    }
    let format = find(b"fmt ").filter(|_| bytes.starts_with(b"RIFF"))?;
    Some(match u16::from_le_bytes(*head.get(format + 8..)?.first_chunk()?) {
        // PCM, the two ADPCMs, floats, A-law, µ-law and the extensible form have decoders.
        0x01..=0x03 | 0x06 | 0x07 | 0x11 | 0xfffe => return None,
        0x20 => "Yamaha ADPCM".into(),
        0x31 => "GSM".into(),
        0x50 | 0x55 => "MP3 inside WAV".into(),
        other => format!("WAV format {other:#06x}"),
    })
}

fn refusal(bytes: &[u8], error: &DecoderError) -> String {
    if let Some(codec) = foreign_codec(bytes) {
        return format!("its codec is {codec}, which Rockery cannot play");
    }
    match error {
        _ if !bytes.starts_with(b"RIFF") && !bytes.starts_with(b"OggS") => {
            "it is not a WAV, OGG, MP3 or FLAC sound".into()
        }
        DecoderError::IoError(_) => "it is cut short".into(),
        DecoderError::DecodeError(why) | DecoderError::LimitError(why) => format!("it is damaged ({why})"),
        _ => "it is damaged: its header describes no sound".into(),
    }
}

impl Sound {
    pub fn new(voice: Voice, volume: f64, at: At) -> Self {
        let hash = StableHash::default().number(volume.to_bits());
        let id = match &voice {
            Voice::File(_, bytes) => hash.bytes(bytes),
            Voice::Synth(synth) => hash.text(&format!("{synth:?}")),
        };
        Self { voice, volume, id: id.finish(), at }
    }

    pub fn read(node: &Node, files: &Files, problems: &Problems) -> Self {
        let from_file = |file: &Node| read_file(file, files, problems).map(|(path, bytes)| Voice::File(path, bytes));
        let or_beep = |voice: Option<Voice>| voice.unwrap_or_else(|| Voice::Synth(Synth::default()));
        if !node.is_table() {
            return Self::new(or_beep(from_file(node)), 1.0, node.at.clone());
        }
        let mut table = node.reader(problems);
        let volume = table.number("volume", 0.0..=2.0).unwrap_or(1.0);
        let voice = table.get("file").map(|file| or_beep(from_file(file))).unwrap_or_else(|| {
            let plain = Synth::default();
            let hz = table.number("hz", 20.0..=12_000.0).unwrap_or(plain.hz);
            Voice::Synth(Synth {
                wave: table.parsed("wave", parse_wave).map_or(plain.wave, String::from),
                hz,
                to_hz: table.number("to_hz", 20.0..=12_000.0).unwrap_or(hz),
                ms: table.number("ms", 5.0..=5000.0).unwrap_or(plain.ms),
                attack_ms: table.number("attack_ms", 0.0..=5000.0).unwrap_or(plain.attack_ms),
                notes: table.list("notes").iter().filter_map(|note| note.number(-48.0..=48.0, problems)).collect(),
            })
        });
        table.finish();
        Self::new(voice, volume, node.at.clone())
    }

    pub fn samples(&self) -> Samples {
        let mut samples = match &self.voice {
            Voice::Synth(synth) => Samples { hz: SYNTH_HZ, data: synth.render() },
            Voice::File(_, bytes) => open(bytes).map_or(Samples { hz: SYNTH_HZ, data: Vec::new() }, |decoder| {
                let hz = decoder.sample_rate().get();
                let channels = usize::from(decoder.channels().get());
                let most = (limits::SOUND_SECONDS * f64::from(hz.min(192_000))) as usize * channels.min(8);
                let all: Vec<f32> = decoder.take(most).collect();
                Samples {
                    hz,
                    data: all.chunks(channels).map(|at_once| at_once.iter().sum::<f32>() / channels as f32).collect(),
                }
            }),
        };
        for sample in samples.data.iter_mut() {
            *sample *= self.volume as f32;
        }
        samples
    }
}

impl Synth {
    fn render(&self) -> Vec<f32> {
        let count = (self.ms / 1000.0 * f64::from(SYNTH_HZ)) as usize;
        let notes = if self.notes.is_empty() { &[0.0][..] } else { &self.notes };
        let mut phase = 0.0;
        let sample = |index: usize| {
            let done = index as f64 / count as f64;
            let note = done * notes.len() as f64;
            let hz = self.hz * (self.to_hz / self.hz).powf(done) * (notes[note as usize] / 12.0).exp2();
            phase += hz / f64::from(SYNTH_HZ);
            let attack = (note.fract() * self.ms / notes.len() as f64 / self.attack_ms.max(0.5)).min(1.0);
            (level(&self.wave, phase) * attack * (1.0 - note.fract()).powf(1.3) * 0.3) as f32
        };
        (0..count).map(sample).collect()
    }
}
