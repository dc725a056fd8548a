//! The time and the calls of each kind in the running game.

use crate::play::Request;
use crate::ui::workshop::action::{Action, Actions};
use crate::ui::workshop::context::Context;
use egui::Ui;

/// The Profiler tab.
#[derive(Default)]
pub struct ProfilerPanel;

impl ProfilerPanel {
    pub fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let mut actions = Actions::none();
        let rows = cx.play().frame().and_then(|frame| frame.profile.as_ref());
        let mut is_measuring = rows.is_some();
        if ui.checkbox(&mut is_measuring, "Measure the running game").changed() {
            actions.push(Request::Profile(is_measuring));
        }
        let Some(rows) = rows else { return actions };
        egui::Grid::new("profile").striped(true).spacing([18.0, 2.0]).show(ui, |ui| {
            for title in ["Kind", "ms", "Calls", "Fast path", "Held back by"] {
                ui.strong(title);
            }
            ui.end_row();
            for row in rows {
                ui.label(&row.kind);
                ui.label(format!("{:.1}", row.ms));
                ui.label(row.calls.to_string());
                ui.label(format!("{:.0}%", row.quick * 100.0));
                if let Some(at) = &row.at
                    && ui
                        .link(format!("{}:{}", at.source.path.file_name().unwrap_or_default().display(), at.line()))
                        .clicked()
                {
                    actions.push(Action::show_line(&at.source.path, at.line()));
                }
                ui.end_row();
            }
        });
        actions
    }
}
