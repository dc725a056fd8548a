//! The list of problems. A click leads to the line or the cell.

use crate::engine::content::grid::CellPos;
use crate::engine::problem::Problem;
use crate::play::Mode;
use crate::ui::common::look;
use crate::ui::workshop::action::{Action, Actions};
use crate::ui::workshop::context::Context;
use crate::ui::workshop::editor::state::EditorAction;
use crate::ui::workshop::project::panel;
use egui::text::LayoutJob;
use egui::{Align, Button, RichText, Ui};

const MOST_LISTED: usize = 200;

/// The Problems tab.
#[derive(Default)]
pub struct ProblemsPanel;

impl ProblemsPanel {
    pub fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let mut actions = Actions::none();
        if cx.problems().next().is_none() {
            ui.colored_label(look::good_text(ui), "No problems.");
        }
        for missing in &cx.project.contents.missing {
            ui.horizontal(|ui| {
                actions.extend(panel::create_button(ui, missing));
                ui.add(egui::Label::new(&missing.name).truncate());
            });
        }
        for problem in cx.problems().take(MOST_LISTED) {
            if !ui.add(Button::selectable(false, line_for(ui, problem)).wrap()).on_hover_text(problem.place()).clicked()
            {
                continue;
            }
            match problem.cell {
                Some((x, y)) => {
                    actions.extend([Action::SetMode(Mode::Edit), EditorAction::SelectCell(CellPos::new(x, y)).into()])
                }
                None => actions.push(Action::show_line(&problem.file, problem.line)),
            }
        }
        actions
    }
}

fn line_for(ui: &Ui, problem: &Problem) -> LayoutJob {
    let (word, colour) =
        if problem.is_error() { ("Error", look::bad_text(ui)) } else { ("Warning", ui.visuals().warn_fg_color) };
    let place = match problem.cell {
        Some((x, y)) => format!("at {x}, {y}"),
        None => format!("{}:{}", problem.file.file_name().unwrap_or_default().display(), problem.line),
    };
    let mut line = LayoutJob::default();
    for part in [
        RichText::new(format!("{word}  ")).color(colour),
        RichText::new(&problem.message),
        RichText::new(format!("  {place}")).weak(),
    ] {
        part.append_to(&mut line, ui.style(), egui::FontSelection::Default, Align::Min);
    }
    line
}
