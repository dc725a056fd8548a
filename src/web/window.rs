//! The player's window on a canvas, with what eframe leaves undone there.

use crate::host::web::WebPage;
use crate::ui::player::PlayerApp;
use egui::{Event, FontData, FontDefinitions, FontFamily, PointerButton, ViewportCommand, ViewportId};
use std::cell::RefCell;
use std::rc::Rc;

pub struct PageWindow {
    shown: Rc<RefCell<Option<(egui::Context, PlayerApp)>>>,
    page: WebPage,
    /// The first error, as the page was last told it.
    announced: String,
    is_pointer_down: bool,
}

/// Catches the window's wish to fill the screen, or to stop.
#[derive(Default)]
struct FullScreenWish(Option<bool>);

impl egui::Plugin for FullScreenWish {
    fn debug_name(&self) -> &'static str {
        "full screen"
    }

    fn output_hook(&mut self, _ctx: &egui::Context, output: &mut egui::FullOutput) {
        for command in output.viewport_output.values().flat_map(|viewport| &viewport.commands) {
            if let ViewportCommand::Fullscreen(on) = command {
                self.0 = Some(*on);
            }
        }
    }
}

/// The desktop's fonts are too large for a page. `icons` and `code` hold only the letters that the player needs.
pub fn fonts(icons: Vec<u8>, code: Vec<u8>) -> FontDefinitions {
    let icons = FontData::from_owned(icons).tweak(egui::FontTweak { y_offset_factor: 0.05, ..Default::default() });
    let text = FontData::from_static(epaint_default_fonts::UBUNTU_LIGHT);
    let named = [("text", text), ("code", FontData::from_owned(code)), ("icons", icons)];
    let mut fonts = FontDefinitions::empty();
    fonts.font_data.extend(named.map(|(name, data)| (name.into(), data.into())));
    fonts.families.insert(FontFamily::Proportional, vec!["text".into()]);
    fonts.families.insert(FontFamily::Monospace, vec!["code".into(), "text".into()]);
    fonts.families.insert(FontFamily::Name(egui_material_icons::FONT_FAMILY.into()), vec!["icons".into()]);
    fonts
}

/// A panic ends the program, so the page has to say what became of it.
pub fn report_panics(page: WebPage) {
    thread_local!(static PAGE: RefCell<Option<WebPage>> = const { RefCell::new(None) });
    PAGE.set(Some(page));
    let eframes = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |info| {
        let details = format!("{info}\n{}", crate::engine::MARK);
        PAGE.with_borrow(|page| page.iter().for_each(|page| page.crash(&details)));
        eframes(info);
    }));
}

impl PageWindow {
    pub fn new(ctx: &egui::Context, shown: Rc<RefCell<Option<(egui::Context, PlayerApp)>>>, page: WebPage) -> Self {
        ctx.add_plugin(FullScreenWish::default());
        Self { shown, page, announced: String::new(), is_pointer_down: false }
    }
}

impl eframe::App for PageWindow {
    /// A browser reports a finger twice, as a pointer and as a touch, and one tap would be two clicks.
    fn raw_input_hook(&mut self, ctx: &egui::Context, input: &mut egui::RawInput) {
        input.events.retain(|event| match *event {
            Event::PointerButton { button: PointerButton::Primary, pressed, .. } => {
                std::mem::replace(&mut self.is_pointer_down, pressed) != pressed
            }
            Event::PointerGone | Event::Touch { phase: egui::TouchPhase::Cancel, .. } => {
                self.is_pointer_down &= ctx.input(|input| !input.any_touches() && input.pointer.any_down());
                true
            }
            _ => true,
        });
        input.viewports.entry(ViewportId::ROOT).or_default().fullscreen = Some(self.page.fills_the_screen());
        if let Some(on) = ctx.with_plugin(|wish: &mut FullScreenWish| wish.0.take()).flatten() {
            self.page.fill_the_screen(on);
        }
    }

    fn logic(&mut self, ctx: &egui::Context, frame: &mut eframe::Frame) {
        let Some((_, app)) = &mut *self.shown.borrow_mut() else { return };
        app.logic(ctx, frame);
        let error = app.play().errors().next().map(|problem| format!("{}: {}", problem.place(), problem.message));
        let error = error.unwrap_or_default();
        if error != self.announced {
            self.page.announce(&error);
            self.announced = error;
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        if let Some((_, app)) = &mut *self.shown.borrow_mut() {
            app.ui(ui, frame);
        }
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
