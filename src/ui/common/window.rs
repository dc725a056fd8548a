//! The window's size, and how it stands.

use serde::{Deserialize, Serialize};

pub(super) const FIRST_SIZE: [f32; 2] = [1280.0, 760.0];
/// Below these, as on a phone, panels are laid out in another way.
const NARROW: f32 = 620.0;
const LOW: f32 = 480.0;

/// A window's size, as it is kept between starts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    /// While it does not fill the screen.
    pub(super) size: [u16; 2],
    pub(super) maximised: bool,
}

impl Shape {
    pub fn of(ctx: &egui::Context, earlier: Option<Self>) -> Self {
        let maximised = ctx.input(|input| input.viewport().maximized) == Some(true);
        let size = own_size(ctx).or(earlier.map(|earlier| earlier.size));
        Self { size: size.unwrap_or(FIRST_SIZE.map(|side| side as u16)), maximised }
    }
}

/// In points; `None` while the window fills the screen.
pub fn own_size(ctx: &egui::Context) -> Option<[u16; 2]> {
    let fills_the_screen = ctx.input(|input| input.viewport().maximized) == Some(true) || is_full_screen(ctx);
    (!fills_the_screen).then(|| <[f32; 2]>::from(ctx.viewport_rect().size()).map(|side| side.round() as u16))
}

/// Whether the window is minimised or wholly covered. No frame is drawn then, and no key is heard.
pub fn is_hidden(ctx: &egui::Context) -> bool {
    ctx.input(|input| input.viewport().visible()) == Some(false)
}

pub fn is_asked_to_close(ctx: &egui::Context) -> bool {
    ctx.input(|input| input.viewport().close_requested())
}

pub fn is_full_screen(ctx: &egui::Context) -> bool {
    ctx.input(|input| input.viewport().fullscreen == Some(true))
}

pub fn is_narrow(ctx: &egui::Context) -> bool {
    ctx.content_rect().width() < NARROW
}

/// Narrow or low.
pub fn is_small(ctx: &egui::Context) -> bool {
    is_narrow(ctx) || ctx.content_rect().height() < LOW
}
