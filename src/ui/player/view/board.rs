//! The board as it was drawn, for whatever takes the pointer on it.

use crate::ui::common::canvas::View;
use egui::Response;

/// The running game's part of the window in this frame.
pub struct Board {
    pub view: View,
    pub response: Response,
    /// The answer that the pointer is on, while a question waits.
    pub answer: Option<usize>,
    /// The game is played with the pointer.
    pub uses_pointer: bool,
}
