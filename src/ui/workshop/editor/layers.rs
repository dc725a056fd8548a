//! Locking and hiding layers.

use super::state::EditorAction;
use crate::authoring::edit::paint;
use crate::engine::content::text;
use crate::engine::run::Setup;
use crate::ui::workshop::action::Actions;
use crate::ui::workshop::context::{Context, Panel};
use egui::{Button, Label, Ui};

/// The Layers tab.
#[derive(Default)]
pub struct LayersPanel;

impl Panel for LayersPanel {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>, draft: &Setup) -> Actions {
        let mut options = cx.editor.options.clone();
        for layer in paint::layers(draft.theme()).into_iter().rev() {
            let name = |ui: &mut Ui| ui.add(Label::new(text::title(&layer)).truncate());
            egui::Sides::new().shrink_left().show(ui, name, |ui| {
                switch(ui, "Lock", &mut options.locked_layers, &layer);
                switch(ui, "Hide", &mut options.hidden_layers, &layer);
            });
        }
        Actions::all((options != cx.editor.options).then_some(EditorAction::SetOptions(options)))
    }
}

/// A button that puts a layer into a list, or takes it out.
fn switch(ui: &mut Ui, label: &str, list: &mut Vec<String>, layer: &str) {
    let place = list.iter().position(|listed| listed == layer);
    if ui.add(Button::new(label).small().selected(place.is_some())).clicked() {
        match place {
            Some(index) => drop(list.remove(index)),
            None => list.push(layer.into()),
        }
    }
}
