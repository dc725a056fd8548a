//! The browser's sound, gamepads, console and spare time, as the player asks for them.

use super::WebPage;
use super::audio::Audio;
use super::gamepad::PadWatch;
use crate::host::gamepads::{Gamepads, Raw};
use crate::play::devices::{Devices, PadPress, Page, SoundRequest, Work};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::mpsc::{self, Sender};

struct Inner {
    audio: Audio,
    watch: PadWatch,
    pad_events: Sender<(usize, Raw)>,
    gamepads: Gamepads,
    work: VecDeque<Work>,
}

/// Its clones are the same devices: the window has one, and the page's timer another.
#[derive(Clone)]
pub struct WebDevices {
    inner: Rc<RefCell<Inner>>,
    page: WebPage,
}

impl WebDevices {
    pub fn new(page: WebPage) -> Self {
        let (pad_events, events) = mpsc::channel();
        let gamepads = Gamepads::new(events);
        let inner =
            Inner { audio: Audio::default(), watch: PadWatch::default(), pad_events, gamepads, work: VecDeque::new() };
        Self { inner: Rc::new(RefCell::new(inner)), page }
    }

    pub fn unlock_sound(&self) {
        self.inner.borrow_mut().audio.unlock();
    }

    /// Does what a desktop has threads for. True if the window should draw again.
    pub fn serve(&self) -> bool {
        let inner = &mut *self.inner.borrow_mut();
        // Without sound the game goes on.
        let _ = inner.audio.fill_queue();
        let changes = inner.watch.changes();
        let is_steered = !changes.is_empty() || inner.gamepads.stick != [0.0; 2];
        for change in changes {
            inner.audio.unlock();
            // The receiver lives as long as this sender does.
            let _ = inner.pad_events.send(change);
        }
        if let Some(mut work) = inner.work.pop_front()
            && work()
        {
            inner.work.push_back(work);
        }
        is_steered
    }
}

impl Devices for WebDevices {
    fn sound(&self, request: SoundRequest) {
        self.inner.borrow_mut().audio.send(request);
    }

    fn pad_presses(&mut self) -> Vec<PadPress> {
        self.inner.borrow_mut().gamepads.poll()
    }

    fn stick(&self) -> [f32; 2] {
        self.inner.borrow().gamepads.stick
    }

    fn print(&self, line: &str) {
        web_sys::console::log_1(&line.into());
    }

    fn in_background(&self, _name: &str, work: Work) {
        self.inner.borrow_mut().work.push_back(work);
    }

    fn page(&self) -> Option<&dyn Page> {
        Some(&self.page)
    }
}
