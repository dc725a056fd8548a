//! The warning that a script or a picture is not one kind's alone.

use super::subject::Subject;
use crate::authoring::slots;
use crate::authoring::workspace::Edit;
use crate::engine::content::files::Files;
use crate::engine::content::theme::Theme;
use crate::ui::common::look;
use egui::{RichText, Ui};

/// Names the other kinds that use the file, if any do, and offers a copy.
pub fn row(ui: &mut Ui, files: &Files, theme: &Theme, subject: &Subject) -> Option<Edit> {
    let slot = subject.slot()?;
    let others = slots::sharers(files, theme, slot);
    let first = others.first()?;
    let more = if others.len() > 1 { format!(" and {} more", others.len() - 1) } else { String::new() };
    let button = ui.horizontal_wrapped(|ui| {
        let warning = RichText::new(format!("Changes here also change {first}{more}.")).color(look::accent_text(ui));
        ui.label(warning).on_hover_text(others.join(", "));
        ui.small_button("Make a copy for this kind")
    });
    button.inner.clicked().then(|| Edit::CopyFile(slot.clone()))
}
