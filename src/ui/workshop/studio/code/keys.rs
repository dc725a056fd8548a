//! Typing in the Script tab. These keys are taken before its text field sees them.

use super::completing::Offers;
use super::page::Page;
use crate::authoring::language::{Signature, is_word};
use crate::engine::content::files::Files;
use crate::ui::common::commands::Command;
use egui::{Event, Key, Modifiers, Ui};

/// What typing has brought up.
#[derive(Default)]
pub struct Typing {
    pub offers: Option<Offers>,
    /// With where the caret was then.
    pub signature: Option<(Signature, usize)>,
    /// The latest change finishes an undo step: a word, or anything but typing.
    pub ends_a_step: bool,
    pub command: Option<Command>,
}

impl Typing {
    pub fn hear(&mut self, ui: &Ui, page: &mut Page, files: &Files) {
        let mut events = ui.input_mut(|input| std::mem::take(&mut input.events));
        events.retain(|event| !self.takes(event, page, files));
        ui.input_mut(|input| input.events = events);
    }

    /// Drops what was for another place than the caret's.
    pub fn follow_caret(&mut self, page: &Page) {
        self.offers.take_if(|offers| offers.caret != page.buffer.caret || page.buffer.anchor != page.buffer.caret);
        self.signature.take_if(|(_, caret)| *caret != page.buffer.caret);
    }

    pub fn accept(&mut self, page: &mut Page) -> bool {
        let is_new = self.offers.take().is_some_and(|offers| offers.accept(page));
        if let Some((_, caret)) = &mut self.signature {
            *caret = page.buffer.caret;
        }
        is_new
    }

    fn takes(&mut self, event: &Event, page: &mut Page, files: &Files) -> bool {
        match event {
            // Several letters at once come from an input method or another program, and are meant as they are.
            Event::Text(text) if text.chars().count() > 1 => page.buffer.replace(page.buffer.selection(), text),
            Event::Text(text) => {
                let Some(letter) = text.chars().next() else { return false };
                page.buffer.type_letter(letter);
                self.ends_a_step = !is_word(letter);
                self.offer(page, files, is_word(letter) || ".:\"'/".contains(letter), "(,".contains(letter));
            }
            Event::Key { key, modifiers, pressed: true, .. } => return self.takes_key(*key, *modifiers, page, files),
            _ => return false,
        }
        page.has_jumped = true;
        true
    }

    pub fn offer(&mut self, page: &mut Page, files: &Files, completes: bool, opens_a_call: bool) {
        let caret = page.buffer.caret;
        // A lone `:` belongs to a map, where a value comes next.
        let completes =
            completes && (!page.buffer.text[..caret].ends_with(':') || page.buffer.text[..caret].ends_with("::"));
        self.offers = completes.then(|| Offers::at_caret(page, files)).flatten();
        let signature = (opens_a_call || self.signature.is_some()).then(|| page.document().signature_at(files, caret));
        self.signature = signature.flatten().map(|signature| (signature, caret));
    }

    fn takes_key(&mut self, key: Key, held: Modifiers, page: &mut Page, files: &Files) -> bool {
        match (key, &mut self.offers) {
            (Key::Z, _) if held.command => self.command = Some(if held.shift { Command::Redo } else { Command::Undo }),
            (Key::Y, _) if held.command => self.command = Some(Command::Redo),
            // A text field would delete with these, as a terminal does.
            (Key::H | Key::K | Key::U | Key::W, _) if held.command => return true,
            (Key::ArrowLeft | Key::ArrowUp | Key::ArrowDown, _) if held.alt => return true,
            _ if held.command || held.alt => return false,
            (Key::ArrowDown, Some(offers)) => offers.turn(1),
            (Key::ArrowUp, Some(offers)) => offers.turn(-1),
            (Key::Escape, _) => {
                if self.offers.take().is_none() && self.signature.take().is_none() {
                    return false;
                }
            }
            (Key::Tab, Some(_)) if !held.shift => drop(self.accept(page)),
            (Key::Tab, _) if held.shift => page.buffer.outdent(),
            (Key::Tab, _) => page.buffer.tab(),
            (Key::Enter, _) => {
                if !self.accept(page) {
                    page.buffer.new_line();
                    self.ends_a_step = true;
                }
            }
            (Key::Backspace, offers) => {
                let had_offers = offers.is_some();
                page.buffer.backspace();
                let is_in_a_word = page.buffer.text[..page.buffer.caret].ends_with(is_word);
                self.ends_a_step = !is_in_a_word;
                self.offer(page, files, had_offers && is_in_a_word, false);
            }
            (Key::Home, _) => page.buffer.home(held.shift),
            _ => return false,
        }
        page.has_jumped = true;
        true
    }
}
