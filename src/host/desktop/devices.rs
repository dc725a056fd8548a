//! The sound card, the gamepads, the terminal and spare threads, as the player asks for them.

use super::audio::Audio;
use super::gamepad;
use super::system::{self, Wake};
use crate::host::gamepads::Gamepads;
use crate::play::devices::{Devices, PadPress, SoundRequest, Work};

/// This machine's devices.
pub struct DesktopDevices {
    audio: Audio,
    gamepads: Gamepads,
}

impl DesktopDevices {
    /// Without `hardware` it is silent, and no pad is ever pressed.
    pub fn open(hardware: bool, wake: Wake) -> Self {
        Self { audio: if hardware { Audio::open() } else { Audio::default() }, gamepads: gamepad::open(hardware, wake) }
    }
}

impl Devices for DesktopDevices {
    fn sound(&self, request: SoundRequest) {
        self.audio.send(request);
    }

    fn pad_presses(&mut self) -> Vec<PadPress> {
        self.gamepads.poll()
    }

    fn stick(&self) -> [f32; 2] {
        self.gamepads.stick
    }

    fn print(&self, line: &str) {
        eprintln!("{line}");
    }

    fn in_background(&self, name: &str, mut work: Work) {
        system::spawn(name, move || while work() {});
    }
}
