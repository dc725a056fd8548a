//! Opens the desktop's window.

use crate::engine::content::files::Files;
use crate::engine::content::picture;
use crate::host::desktop::system::Wake;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const FIRST_SIZE: [f32; 2] = [1280.0, 760.0];
const LEAST_SIZE: [f32; 2] = [800.0, 520.0];

/// A window's size, as it is kept between starts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    /// While it does not fill the screen.
    size: [u16; 2],
    maximised: bool,
}

impl Shape {
    pub fn of(ctx: &egui::Context, earlier: Option<Self>) -> Self {
        let maximised = ctx.input(|input| input.viewport().maximized) == Some(true);
        let fills_the_screen = maximised || is_full_screen(ctx);
        let size = if fills_the_screen { FIRST_SIZE } else { ctx.viewport_rect().size().into() };
        let kept = earlier.filter(|_| fills_the_screen).map(|earlier| earlier.size);
        Self { size: kept.unwrap_or(size.map(|side| side.round() as u16)), maximised }
    }
}

/// Returns when the window is closed.
pub fn run<A: eframe::App + 'static>(
    files: &Files,
    shape: Option<Shape>,
    make: impl FnOnce(&egui::Context) -> A,
) -> Result<(), String> {
    let icon = files.read(&files.builtin().join("assets/icon.png")).ok().and_then(|bytes| picture::decode(&bytes).ok());
    let icon = icon.map(|icon| egui::IconData { width: icon.width(), height: icon.height(), rgba: icon.into_raw() });
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("rockery")
        .with_inner_size(
            shape.map_or(FIRST_SIZE, |shape| [0, 1].map(|axis| f32::from(shape.size[axis]).max(LEAST_SIZE[axis]))),
        )
        .with_maximized(shape.is_some_and(|shape| shape.maximised))
        .with_min_inner_size(LEAST_SIZE)
        .with_icon(icon.unwrap_or_default());
    let options = eframe::NativeOptions { viewport, clipboard_shortcuts: false, ..Default::default() };
    eframe::run_native("Rockery", options, Box::new(|context| Ok(Box::new(make(&context.egui_ctx))))).map_err(|error| {
        // Only the innermost cause means anything to a user; the rest names the libraries' source files.
        let chain = error.to_string();
        format!("cannot open a window on this display ({})", chain.rsplit(": ").next().unwrap_or("").trim())
    })
}

pub fn waker(ctx: &egui::Context) -> Wake {
    let ctx = ctx.clone();
    Arc::new(move || ctx.request_repaint())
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
