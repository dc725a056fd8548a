//! What a window needs of its machine besides the screen and the keyboard. The host provides it.

use crate::engine::audio::Ambience;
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

/// What the speakers are to do. Volumes go from 0 to 1, as the player sets them.
#[derive(Clone)]
pub enum SoundRequest {
    /// With its name and its volume.
    Play(String, Sound, f32),
    Stop(String),
    Follow(Background),
}

/// What goes on sounding. At a volume of 0 it waits where it is.
#[derive(Clone, Default, PartialEq)]
pub struct Background {
    pub ambience: Ambience,
    pub loop_volume: f32,
    pub music_volume: f32,
}

/// Sound, gamepads, the terminal and spare time.
pub trait Devices {
    fn sound(&self, request: SoundRequest);
    /// The presses and releases since the last call.
    fn pad_presses(&mut self) -> Vec<PadPress>;
    /// The stick that moved last, with y pointing down.
    fn stick(&self) -> [f32; 2];
    /// Shows a line that a script has printed.
    fn print(&self, line: &str);
    /// Does work that may run scripts, without holding the window up. It is called until it gives false, and a host
    /// without threads draws between two calls.
    fn in_background(&self, name: &str, work: Work);
    /// The web page that the window is in, if it is.
    fn page(&self) -> Option<&dyn Page> {
        None
    }
}

/// Does one piece of some work, and says whether there is more.
pub type Work = Box<dyn FnMut() -> bool + Send>;

/// What only a browser can do.
pub trait Page {
    /// Without its fragment.
    fn address(&self) -> String;
    /// Whether fingers, not a mouse, are what this device is worked with.
    fn is_for_fingers(&self) -> bool;
    fn can_fill_the_screen(&self) -> bool;
    fn download(&self, name: &str, bytes: &[u8]);
}
