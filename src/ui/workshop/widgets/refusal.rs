//! What the forms show that is not in effect, so that saving can say so.

/// In this frame so far, and in the last.
#[derive(Clone, Default)]
struct NotInEffect {
    now: Vec<String>,
    last: Vec<String>,
}

fn with_notes<T>(ctx: &egui::Context, work: impl FnOnce(&mut NotInEffect) -> T) -> T {
    ctx.data_mut(|data| work(data.get_temp_mut_or_default(egui::Id::unique("not in effect"))))
}

/// Notes something typed that saving would leave out.
pub fn note_not_in_effect(ctx: &egui::Context, what: String) {
    with_notes(ctx, |notes| notes.now.push(what));
}

pub fn not_in_effect(ctx: &egui::Context) -> Vec<String> {
    with_notes(ctx, |notes| notes.last.clone())
}

pub fn end_frame(ctx: &egui::Context) {
    with_notes(ctx, |notes| notes.last = std::mem::take(&mut notes.now));
}
