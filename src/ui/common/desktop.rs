//! Opens the desktop's window.

use super::window::{FIRST_SIZE, Shape};
use crate::engine::content::files::Files;
use crate::engine::content::picture;
use crate::host::desktop::system::Wake;
use image::RgbaImage;
use std::sync::Arc;

/// What the desktop knows a window by.
pub struct Identity {
    pub title: String,
    pub app_id: String,
    pub icon: Option<RgbaImage>,
    pub least_size: [f32; 2],
}

impl Identity {
    pub fn of_rockery(files: &Files) -> Self {
        let icon = files.read(&files.builtin().join("assets/icon.png")).ok();
        let icon = icon.and_then(|bytes| picture::decode(&bytes).ok());
        Self { title: "Rockery".into(), app_id: "rockery".into(), icon, least_size: [800.0, 520.0] }
    }
}

/// Returns when the window is closed.
pub fn run<A: eframe::App + 'static>(
    identity: Identity,
    shape: Option<Shape>,
    make: impl FnOnce(&egui::Context) -> A,
) -> Result<(), String> {
    let Identity { title, app_id, icon, least_size } = identity;
    let icon = icon.map(|icon| egui::IconData { width: icon.width(), height: icon.height(), rgba: icon.into_raw() });
    let size = shape.map_or(FIRST_SIZE, |shape| [0, 1].map(|axis| f32::from(shape.size[axis]).max(least_size[axis])));
    let viewport = egui::ViewportBuilder::default()
        .with_app_id(app_id)
        .with_inner_size(size)
        .with_maximized(shape.is_some_and(|shape| shape.maximised))
        .with_min_inner_size(least_size)
        .with_icon(icon.unwrap_or_default());
    let options = eframe::NativeOptions {
        viewport,
        clipboard_shortcuts: false,
        // That menu's Cmd+Q ends the program without a word about unsaved work. Without it, the key is ours.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    eframe::run_native(&title, options, Box::new(|context| Ok(Box::new(make(&context.egui_ctx))))).map_err(|error| {
        // Only the innermost cause means anything to a user; the rest names the libraries' source files.
        let chain = error.to_string();
        format!("cannot open a window on this display ({})", chain.rsplit(": ").next().unwrap_or("").trim())
    })
}

pub fn waker(ctx: &egui::Context) -> Wake {
    let ctx = ctx.clone();
    Arc::new(move || ctx.request_repaint())
}
