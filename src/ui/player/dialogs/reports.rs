//! Dialogs that only tell something: high scores and problems.

use super::shape::Dialog;
use super::shape::close_button;
use crate::engine::problem::Problem;
use crate::ui::common::problems;
use crate::ui::player::action::Actions;
use crate::ui::player::context::Context;
use crate::ui::player::items;
use egui::Ui;

/// The tables of the open level and of its game.
pub struct HighScores;

impl Dialog for HighScores {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        ui.heading("High scores");
        for (title, table) in
            [("This version of the level", cx.play.level_table()), ("The whole game", cx.play.campaign_table())]
        {
            if let Some(table) = table {
                items::score_table(ui, title, cx.play.store().scores().table(&table));
            }
        }
        close_button(ui)
    }
}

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
