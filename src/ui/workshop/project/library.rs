//! What the workshop adds to the library and to the menu bar: whose game this is, and the ways into it.

use crate::engine::content::{pack, text};
use crate::ui::common::look;
use crate::ui::workshop::action::{Actions, Departure, FileAction, ProjectAction};
use crate::ui::workshop::context::Context;
use crate::ui::workshop::questions;
use egui::{Button, RichText, Ui};

/// Under the name of the game that the library shows.
pub fn heading(ui: &mut Ui, cx: Context<'_>) -> Actions {
    let mut actions = Actions::none();
    let (root, title) = (&cx.project.contents.root, &cx.project.contents.title);
    if !cx.project.is_own {
        return actions;
    }
    ui.horizontal_wrapped(|ui| {
        if look::main_button(ui, "Edit the project").clicked() {
            actions.push(ProjectAction::Edit(root.clone()));
        }
        if ui.button("Remove…").clicked() {
            actions.push(questions::remove_project(cx.workspace, root, title));
        }
        let Some(differences) = &cx.project.differences else { return };
        if ui.button("Play the original").clicked() {
            actions.push(FileAction::Leave(Departure::Browse(differences.folder.clone())));
        }
        if ui.link(RichText::new(text::sentence(&differences.summary())).color(look::accent_text(ui))).clicked() {
            actions.extend([ProjectAction::Edit(root.clone()), ProjectAction::Show(root.join(pack::MANIFEST))]);
        }
    });
    actions
}

/// In the menu bar, for as long as a changed game is open.
pub fn whose_copy(ui: &mut Ui, cx: Context<'_>) -> Option<ProjectAction> {
    let differences =
        cx.project.differences.as_ref().filter(|_| cx.play().level().is_some() && !cx.play().is_guest())?;
    let words =
        RichText::new(format!("{}: {}", cx.project.contents.title, differences.summary())).color(look::accent_text(ui));
    let button =
        ui.add(Button::new(words).truncate()).on_hover_text("This is not the original. Click for the differences.");
    button.clicked().then(|| ProjectAction::Show(cx.project.contents.root.join(pack::MANIFEST)))
}
