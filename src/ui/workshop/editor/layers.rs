//! Locking, hiding and dimming layers.

use super::state::{EditorAction, Side};
use crate::authoring::edit::paint;
use crate::engine::content::text;
use crate::engine::run::Setup;
use crate::ui::common::icons::{self, Icon};
use crate::ui::common::look;
use crate::ui::workshop::action::Actions;
use crate::ui::workshop::context::{Context, Panel};
use egui::{Label, RichText, Ui};

/// The Layers tab.
#[derive(Default)]
pub struct LayersPanel;

impl Panel for LayersPanel {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>, draft: &Setup) -> Actions {
        let mut options = cx.editor.options.clone();
        let brushes = cx.editor.brush(Side::Left).map(|brush| draft.theme().editor_layer(brush.kind));
        ui.spacing_mut().item_spacing = [1.0, 1.0].into();
        for layer in paint::layers(draft.theme()).into_iter().rev() {
            let colour = if brushes == Some(&layer) { look::accent_text(ui) } else { ui.visuals().text_color() };
            let name = |ui: &mut Ui| ui.add(Label::new(RichText::new(text::title(&layer)).color(colour)).truncate());
            egui::Sides::new().height(24.0).shrink_left().show(ui, name, |ui| {
                switch(ui, "Lock", [icons::ICON_LOCK_OPEN, icons::ICON_LOCK], &mut options.locked_layers, &layer);
                switch(
                    ui,
                    "Hide",
                    [icons::ICON_VISIBILITY, icons::ICON_VISIBILITY_OFF],
                    &mut options.hidden_layers,
                    &layer,
                );
            });
        }
        ui.checkbox(&mut options.dims_other_layers, "Dim the others")
            .on_hover_text("All but the layer of the left button's kind");
        Actions::all((options != cx.editor.options).then_some(EditorAction::SetOptions(options)))
    }
}

/// A button that puts a layer into a list, or takes it out. Its icons are for off and on.
fn switch(ui: &mut Ui, verb: &str, icons: [Icon; 2], list: &mut Vec<String>, layer: &str) {
    let place = list.iter().position(|listed| listed == layer);
    if icons::button(icons[usize::from(place.is_some())], &format!("{verb} {layer}")).on(place.is_some()).clicked(ui) {
        match place {
            Some(index) => drop(list.remove(index)),
            None => list.push(layer.into()),
        }
    }
}
