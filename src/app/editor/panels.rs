//! The small panels: layers, problems, the console and the profiler.

use crate::app::{App, look};
use crate::content::grid::CellPos;
use crate::content::text::title;
use crate::content::theme::Theme;
use crate::edit::paint;
use egui::{RichText, Ui};

impl App {
    pub(super) fn layers_panel(&mut self, ui: &mut Ui, theme: &Theme) {
        for layer in paint::layers(theme).into_iter().rev() {
            egui::Sides::new().shrink_left().show(
                ui,
                |ui| ui.add(egui::Label::new(title(&layer)).truncate()),
                |ui| {
                    for (list, label) in [(&mut self.editor.locked, "Lock"), (&mut self.editor.hidden, "Hide")] {
                        let on = list.contains(&layer);
                        if ui.add(egui::Button::new(label).small().selected(on)).clicked() {
                            list.retain(|other| *other != layer);
                            list.extend((!on).then(|| layer.clone()));
                        }
                    }
                },
            );
        }
    }

    pub(super) fn problems_panel(&mut self, ui: &mut Ui) {
        let problems: Vec<_> = self.workspace.all_problems().take(200).cloned().collect();
        if problems.is_empty() {
            ui.colored_label(look::good_text(ui), "No problems.");
        }
        for problem in problems {
            let (word, colour) =
                if problem.is_error() { ("Error", look::BAD) } else { ("Warning", ui.visuals().warn_fg_color) };
            let in_file =
                || format!("{}:{}", problem.file.file_name().unwrap_or_default().to_string_lossy(), problem.line);
            let place = problem.cell.map_or_else(in_file, |(x, y)| format!("at {x}, {y}"));
            let mut text = egui::text::LayoutJob::default();
            for part in [
                RichText::new(format!("{word}  ")).color(colour),
                RichText::new(&problem.message),
                RichText::new(format!("  {place}")).weak(),
            ] {
                part.append_to(&mut text, ui.style(), Default::default(), egui::Align::Min);
            }
            let entry = egui::Button::selectable(false, text).wrap();
            let clicked = ui.add(entry).on_hover_text(problem.place()).clicked();
            if clicked && problem.cell.is_none() {
                self.go_to_line(&problem.file, problem.line);
            } else if let (true, Some((x, y))) = (clicked, problem.cell) {
                self.show_workshop(true, true);
                self.editor.cursor = CellPos::new(x, y);
                self.editor.selection = Some(paint::Area::between(self.editor.cursor, self.editor.cursor));
                self.reveal(self.editor.cursor);
            }
        }
    }

    pub(super) fn profiler_panel(&mut self, ui: &mut Ui) {
        let rows = self.workspace.frame.as_ref().and_then(|frame| frame.profile.clone());
        let mut measuring = rows.is_some();
        if ui.checkbox(&mut measuring, "Measure the running game").changed() {
            self.workspace.request(crate::workspace::simulation::Request::Profile(measuring));
        }
        let Some(rows) = rows else { return };
        egui::Grid::new("profile").striped(true).spacing([18.0, 2.0]).show(ui, |ui| {
            ["Kind", "ms", "Calls", "From the memo", "Held back by"].iter().for_each(|title| drop(ui.strong(*title)));
            ui.end_row();
            for row in rows {
                for cell in [
                    row.kind,
                    format!("{:.1}", row.ms),
                    row.calls.to_string(),
                    format!("{:.0}%", row.from_memo * 100.0),
                ] {
                    ui.label(cell);
                }
                if let Some(at) = row.at.filter(|at| {
                    ui.link(format!("{}:{}", at.source.path.file_name().unwrap_or_default().display(), at.line()))
                        .clicked()
                }) {
                    self.go_to_line(&at.source.path, at.line());
                }
                ui.end_row();
            }
        });
    }

    pub(super) fn console_panel(&mut self, ui: &mut Ui) {
        if self.play.effects.console.is_empty() {
            ui.weak("What scripts `print` appears here, newest first, with the tick and the object.");
        }
        self.play.effects.console.iter().rev().for_each(|line| drop(ui.monospace(line)));
    }
}
