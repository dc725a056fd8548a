//! The project's own page: its `pack.toml`, and how it differs from its original.

use crate::authoring::forms::MANIFEST;
use crate::authoring::project::differences::{Difference, Differences};
use crate::authoring::workspace::Edit;
use crate::engine::problem::shown;
use crate::ui::common::commands::Command;
use crate::ui::common::look;
use crate::ui::workshop::action::{Action, Actions, Departure, FileAction, ProjectAction};
use crate::ui::workshop::context::Context;
use crate::ui::workshop::forms::cache::FormCache;
use crate::ui::workshop::forms::rows::Rows;
use crate::ui::workshop::forms::sheet::Sheet;
use crate::ui::workshop::questions;
use egui::{Label, RichText, ScrollArea, Ui};
use std::path::Path;

const MOST_LINES: usize = 12;

#[derive(Default)]
pub struct AboutPage {
    form: FormCache,
}

impl AboutPage {
    pub fn show(&mut self, ui: &mut Ui, cx: Context<'_>, path: &Path) -> Actions {
        let mut actions = Actions::none();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.heading(&cx.project.contents.title);
            ui.add(Label::new(RichText::new(shown(&cx.project.contents.root)).weak()).truncate());
            ui.add_space(6.0);
            ui.scope(|ui| {
                let Some(form) = self.form.of(cx.workspace.files(), path) else {
                    return actions.extend(Sheet::unreadable(ui, path));
                };
                let mut sheet = Sheet::new(cx, form, []);
                Rows::new(ui, &mut sheet).table(ui, &[], &MANIFEST, |_| true);
                actions.extend(sheet.actions);
            });
            ui.horizontal(|ui| {
                actions.extend(cx.player.offer.labelled_button(ui, Command::Export));
                actions.extend(cx.player.offer.labelled_button(ui, Command::Pack));
            });
            if let Some(differences) = &cx.project.differences {
                ui.separator();
                actions.extend(list(ui, cx, differences));
            }
        });
        actions
    }
}

fn list(ui: &mut Ui, cx: Context<'_>, differences: &Differences) -> Actions {
    let mut actions = Actions::none();
    ui.label(RichText::new(format!("Differences from {}", differences.original)).size(17.0).strong());
    let ways: Vec<_> = differences.list.iter().filter_map(|difference| difference.way_back.clone()).collect();
    ui.horizontal(|ui| {
        if ui.button("Play the original").clicked() {
            actions.push(FileAction::Leave(Departure::Browse(differences.folder.clone())));
        }
        if !ways.is_empty() && ui.button("Take them all back…").clicked() {
            actions.push(questions::revert_all(&differences.original, ways));
        }
    });
    if differences.list.is_empty() {
        ui.weak("None so far.");
    }
    ui.add_space(4.0);
    for difference in &differences.list {
        ui.horizontal(|ui| actions.extend(heading(ui, cx, difference)));
        for line in difference.lines.iter().take(MOST_LINES) {
            let colour = if line.starts_with('+') { look::good_text(ui) } else { look::bad_text(ui) };
            ui.add(Label::new(RichText::new(format!("    {line}")).monospace().color(colour)).truncate());
        }
        if let Some(more) = difference.lines.len().checked_sub(MOST_LINES).filter(|more| *more > 0) {
            ui.weak(format!("        and {more} more"));
        }
    }
    actions
}

fn heading(ui: &mut Ui, cx: Context<'_>, difference: &Difference) -> Actions {
    let mut actions = Actions::none();
    let back = ui.add_enabled(difference.way_back.is_some(), egui::Button::new("Take back").small());
    if back.on_disabled_hover_text("This is your own. Remove it as you would any other.").clicked() {
        actions.push(Edit::Revert(difference.way_back.iter().cloned().collect()));
    }
    if ui.link(&difference.what).clicked() && cx.workspace.files().exists(&difference.file) {
        let is_in_text = difference.line > 1 && !difference.what.starts_with("scenarios");
        actions.push(if is_in_text {
            Action::show_line(&difference.file, difference.line)
        } else {
            ProjectAction::Show(difference.file.clone()).into()
        });
    }
    ui.add(Label::new(&difference.how).truncate());
    actions
}
