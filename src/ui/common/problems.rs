//! The way that a problem is shown.

use super::look;
use crate::engine::problem::Problem;
use egui::{RichText, Ui};

const MOST_LISTED: usize = 100;

pub fn show(ui: &mut Ui, problem: &Problem) {
    ui.label(RichText::new(problem.place()).color(if problem.is_error() {
        look::bad_text(ui)
    } else {
        ui.visuals().warn_fg_color
    }));
    ui.label(&problem.message);
    // A problem with a file as a whole stands at its first letter, which tells nothing.
    if let Some((line, marks)) = problem.marked_line().filter(|_| (problem.line, problem.column) != (1, 1)) {
        let excerpt = egui::Label::new(RichText::new(format!("{line}\n{marks}")).monospace()).extend();
        egui::ScrollArea::horizontal().id_salt((problem.place(), &problem.message)).show(ui, |ui| ui.add(excerpt));
    }
}

/// Errors first, in an area that scrolls.
pub fn show_list(ui: &mut Ui, problems: &[Problem]) {
    let mut sorted: Vec<&Problem> = problems.iter().collect();
    sorted.sort_by_key(|problem| problem.severity);
    egui::ScrollArea::vertical().max_height(320.0).min_scrolled_height(320.0).auto_shrink([false, true]).show(
        ui,
        |ui| {
            ui.set_max_width(ui.available_width().min(455.0));
            for problem in sorted.iter().take(MOST_LISTED) {
                ui.add_space(6.0);
                show(ui, problem);
            }
            if let Some(more) = sorted.len().checked_sub(MOST_LISTED).filter(|more| *more > 0) {
                ui.weak(format!("`rockery check` lists the other {more}."));
            }
        },
    );
}
