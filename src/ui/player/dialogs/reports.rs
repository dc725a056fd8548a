//! Dialogs that tell of problems.

use super::shape::Dialog;
use super::shape::close_button;
use crate::engine::problem::Problem;
use crate::ui::common::problems;
use crate::ui::player::action::Actions;
use crate::ui::player::context::Context;
use egui::Ui;

/// Shows the problem that stopped a request.
pub struct OneProblem(pub Problem);

impl Dialog for OneProblem {
    fn show(&mut self, ui: &mut Ui, _cx: Context<'_>) -> Actions {
        problems::show(ui, &self.0);
        close_button(ui)
    }
}

/// Shows problems under a heading.
pub struct ProblemList {
    pub heading: String,
    pub problems: Vec<Problem>,
}

impl Dialog for ProblemList {
    fn show(&mut self, ui: &mut Ui, _cx: Context<'_>) -> Actions {
        ui.heading(&self.heading);
        problems::show_list(ui, &self.problems);
        close_button(ui)
    }
}
