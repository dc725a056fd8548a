//! What a window needs of its machine besides the screen and the keyboard. The host provides it.

use crate::engine::content::sound::Sound;

/// A gamepad's button going down or up. A stick counts as the four direction buttons.
#[derive(Clone, Copy, Debug)]
pub struct PadPress {
    /// From 1, in the order that the pads were first used.
    pub player: u8,
    /// As themes name it.
    pub button: &'static str,
    pub pressed: bool,
}

/// Sound, gamepads, the terminal and spare time.
pub trait Devices {
    fn play_sound(&self, sound: &Sound, volume: f32);
    /// The presses and releases since the last call.
    fn pad_presses(&mut self) -> Vec<PadPress>;
    /// The stick that moved last, with y pointing down.
    fn stick(&self) -> [f32; 2];
    /// Shows a line that a script has printed.
    fn print(&self, line: &str);
    /// Does work that may run scripts, without holding the window up.
    fn in_background(&self, name: &str, work: Box<dyn FnOnce() + Send>);
}
