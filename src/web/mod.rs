//! The web player: what `cli` is on the desktop. `page.js` starts it, and builds `window.rockery` on it.

mod window;

use crate::engine::problem::Problem;
use crate::host::web::{self as host, WebDevices, WebPage};
use crate::play::Request;
use crate::play::standalone::windowless::Windowless;
use crate::play::standalone::{Bundle, link};
use crate::ui::player::PlayerApp;
use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};
use window::PageWindow;

/// A game. It answers for its levels before it is shown, and also where it cannot be.
#[wasm_bindgen]
pub struct Player {
    bundle: Bundle,
    windowless: RefCell<Windowless>,
    page: WebPage,
    devices: WebDevices,
    /// The window, once there is one.
    shown: Rc<RefCell<Option<(egui::Context, PlayerApp)>>>,
}

#[wasm_bindgen]
impl Player {
    #[wasm_bindgen(constructor)]
    pub fn new(game: &[u8], page: WebPage) -> Result<Self, String> {
        host::install();
        let as_text =
            |problems: Vec<Problem>| problems.iter().map(|problem| &*problem.message).collect::<Vec<_>>().join("\n");
        let bundle = Bundle::from_bytes(Path::new("page"), game).map_err(as_text)?;
        let windowless = Windowless::new(bundle.files()).into();
        Ok(Self { bundle, windowless, devices: WebDevices::new(page.clone()), page, shown: Rc::default() })
    }

    /// `icons` and `code` are fonts.
    pub fn show(&self, canvas: web_sys::HtmlCanvasElement, icons: Vec<u8>, code: Vec<u8>) -> js_sys::Promise {
        let runner = eframe::WebRunner::new();
        window::report_panics(self.page.clone());
        let (bundle, devices, page, shown) =
            (self.bundle.clone(), self.devices.clone(), self.page.clone(), self.shown.clone());
        let create: eframe::AppCreator<'_> = Box::new(move |context| {
            let (ctx, waking) = (context.egui_ctx.clone(), context.egui_ctx.clone());
            ctx.set_fonts(window::fonts(icons, code));
            let play = host::play(bundle, move |wait| waking.request_repaint_after(wait));
            let app = PlayerApp::new(&ctx, play, Box::new(devices));
            shown.replace(Some((ctx.clone(), app)));
            Ok(Box::new(PageWindow::new(&ctx, shown, page)))
        });
        let options = eframe::WebOptions { dithering: false, ..Default::default() };
        wasm_bindgen_futures::future_to_promise(async move {
            runner.start(canvas, options, create).await.map(|()| JsValue::NULL)
        })
    }

    fn ask(&self, request: Request) {
        if let Some((_, app)) = &mut *self.shown.borrow_mut() {
            app.ask(request);
        }
    }

    /// For a timer: sound, gamepads and work in the background.
    pub fn serve(&self) {
        if self.devices.serve()
            && let Some((ctx, _)) = &*self.shown.borrow()
        {
            ctx.request_repaint();
        }
    }

    #[wasm_bindgen(js_name = unlockSound)]
    pub fn unlock_sound(&self) {
        self.devices.unlock_sound();
    }

    /// The page cannot be seen, and may end without a further word.
    pub fn hide(&self) {
        if let Some((_, app)) = &mut *self.shown.borrow_mut() {
            app.hide();
        }
        self.ask(Request::KeepQuietly);
    }

    /// False if the fragment is not one of ours.
    pub fn follow(&self, fragment: String) -> bool {
        let is_run = link::is_run(&fragment);
        if is_run {
            self.ask(Request::FollowLink(fragment));
        }
        is_run
    }

    /// The fragment for the run on screen, if it can be shared.
    pub fn fragment(&self) -> Option<String> {
        link::fragment(&self.shown.borrow().as_ref()?.1.play().run_so_far()?).ok()
    }

    /// As JSON, like the two below.
    pub fn state(&self) -> Option<String> {
        let shown = self.shown.borrow();
        let play = shown.as_ref()?.1.play();
        let frame = play.shown_frame()?;
        let mut report = frame.world.report(frame.setup.theme());
        report.more.insert("level".into(), frame.setup.level_name().into());
        serde_json::to_string(&report).ok()
    }

    pub fn run(&self, level: &str, input: &str, seed: u64) -> Result<String, String> {
        self.windowless.borrow_mut().run(level, input, seed).map(|report| report.to_string())
    }

    pub fn replay(&self, level: &str) -> Result<String, String> {
        self.windowless.borrow_mut().replay(level).map(|report| report.to_string())
    }

    pub fn levels(&self) -> Vec<String> {
        self.windowless.borrow().levels()
    }

    pub fn solutions(&self) -> Vec<String> {
        self.windowless.borrow().solutions()
    }
}
