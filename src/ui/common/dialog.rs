//! The frame of a dialog, and the parts that dialogs are made of.

use super::{look, window};
use egui::text::{CCursor, CCursorRange};
use egui::{Key, Response, TextEdit, Ui};

const WIDTH: f32 = 470.0;
const MOST_WIDTH: f32 = 980.0;

/// How a dialog sits in the window, and what closes it besides its buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Manner {
    /// Escape and a click beside it close it.
    #[default]
    Plain,
    /// A click beside it would throw away what has been typed, so only Escape closes it.
    Form,
    /// A form that is as wide as the window allows.
    Wide,
    MustAnswer,
    /// A page to read, as wide as the window allows. The key that opened it closes it too.
    Page(Key),
}

impl Manner {
    pub fn asks_for_nothing(self) -> bool {
        matches!(self, Self::Plain | Self::Page(_))
    }
}

/// Shows a dialog's contents over the window. Also gives whether the user has dismissed it.
pub fn show<T>(ctx: &egui::Context, name: &str, manner: Manner, contents: impl FnOnce(&mut Ui) -> T) -> (T, bool) {
    let frame = look::card_in(&ctx.global_style());
    let frame = if window::is_small(ctx) { frame.inner_margin(12) } else { frame };
    let room = ctx.content_rect().width() - if window::is_small(ctx) { 40.0 } else { 100.0 };
    let modal = egui::Modal::new(egui::Id::unique(("dialog", name))).frame(frame).show(ctx, |ui| {
        let is_wide = matches!(manner, Manner::Page(_) | Manner::Wide);
        ui.set_width(room.min(if is_wide { MOST_WIDTH } else { WIDTH }));
        contents(ui)
    });
    let is_dismissed = match manner {
        Manner::MustAnswer => false,
        Manner::Form | Manner::Wide if modal.backdrop_response.clicked() => false,
        _ => modal.should_close(),
    };
    (modal.inner, is_dismissed)
}

/// Gives a dialog's text field the keyboard when nothing else has it.
pub fn focus_first(ui: &Ui, field: &Response) {
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
}

/// `focus_first`, with the text selected so that typing replaces it.
pub fn focus_selected(ui: &Ui, field: &Response) {
    if ui.memory(|memory| memory.focused().is_none()) && !ui.input(|input| input.pointer.any_down()) {
        select_all(ui, field);
    }
}

/// Gives a text field the keyboard, with its text selected.
pub fn select_all(ui: &Ui, field: &Response) {
    let mut state = TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0usize), CCursor::new(usize::MAX))));
    state.store(ui.ctx(), field.id);
    field.request_focus();
}

pub fn enter_pressed(ui: &Ui) -> bool {
    !ui.is_sizing_pass() && ui.input(|input| input.key_pressed(Key::Enter))
}

/// A row of buttons. Gives the index of the one chosen; Enter chooses the first unless another has the focus.
pub fn choice(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    ui.add_space(8.0);
    let button = |ui: &mut Ui, index: usize| {
        if index == 0 { look::main_button(ui, labels[0]) } else { ui.button(labels[index]) }
    };
    let clicked: Vec<bool> =
        ui.horizontal(|ui| (0..labels.len()).map(|index| button(ui, index).clicked()).collect()).inner;
    clicked.iter().position(|&clicked| clicked).or(enter_pressed(ui).then_some(0))
}

/// A text field across the dialog, which has the keyboard at first.
pub fn name_field(ui: &mut Ui, name: &mut String, hint: &str) {
    let field = ui.add(TextEdit::singleline(name).hint_text(hint).desired_width(f32::INFINITY));
    focus_first(ui, &field);
}
