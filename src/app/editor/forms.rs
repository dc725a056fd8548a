//! The forms: the level's settings, the inspector, and the tuning panel.

use super::tools::chosen_piece;
use super::{Chosen, widgets};
use crate::app::commands::Command;
use crate::app::{App, look, play};
use crate::edit::scenario_text::password_hash;
use crate::sim::Setup;
use egui::{TextEdit, Ui};

impl App {
    fn settings_form(&mut self, ui: &mut Ui, draft: &Setup) {
        let theme = draft.theme();
        if let Some((index, value)) = widgets::form(ui, theme, theme.settings.iter().zip(&draft.level.settings)) {
            let prefix = format!("{}=", theme.settings[index].name);
            self.workspace.overrides.retain(|entry| !entry.starts_with(&prefix));
            self.workspace.edit_level(&theme.settings[index].label, |level, _| level.settings[index] = value);
        }
    }

    pub(super) fn level_panel(&mut self, ui: &mut Ui, draft: &Setup) {
        let (mut name, mut description) = (draft.level.name.clone(), draft.level.description.clone());
        if ui.add(TextEdit::singleline(&mut name).hint_text("Name").desired_width(f32::INFINITY)).changed() {
            self.workspace.edit_level("Name", |level, _| level.name = name);
        }
        if ui
            .add(
                TextEdit::multiline(&mut description)
                    .hint_text("Description")
                    .desired_rows(2)
                    .desired_width(f32::INFINITY),
            )
            .changed()
        {
            self.workspace.edit_level("Description", |level, _| level.description = description);
        }
        if draft.theme().scene.is_none() {
            ui.horizontal(|ui| {
                ui.label(format!("{} × {} cells", draft.level.size.width, draft.level.size.height));
                self.command_button(ui, Command::Resize, "Resize…");
            });
        }
        look::section(ui, "Settings");
        self.settings_form(ui, draft);
        let stats = self.workspace.review.stats.clone();
        if !stats.is_empty() {
            look::section(ui, "Statistics");
            play::items(self, ui, &stats);
        }
        look::section(ui, "Edit password");
        ui.weak("A courtesy lock: the editor asks for it, but the file stays plain text.");
        if draft.level.password.is_some() {
            if ui.button("Remove the password").clicked() {
                self.workspace.edit_level("Password", |level, _| level.password = None);
            }
            return;
        }
        ui.horizontal(|ui| {
            ui.add(
                TextEdit::singleline(&mut self.editor.new_password)
                    .password(true)
                    .char_limit(10)
                    .desired_width(120.0)
                    .hint_text("Up to 10 letters"),
            );
            if ui.add_enabled(!self.editor.new_password.is_empty(), egui::Button::new("Set")).clicked() {
                let hash = password_hash(&std::mem::take(&mut self.editor.new_password));
                self.editor.unlocked.push(hash.clone());
                self.workspace.edit_level("Password", |level, _| level.password = Some(hash));
            }
        });
    }

    pub(super) fn inspector_panel(&mut self, ui: &mut Ui, draft: &Setup) {
        let Some((chosen, mut piece)) =
            self.editor.chosen.and_then(|chosen| Some((chosen, chosen_piece(draft, chosen)?)))
        else {
            ui.weak("Choose the Object tool and click something in the level to see its state here.");
            return self.command_button(ui, Command::Tool(super::Tool::Object), "Object tool");
        };
        let (theme, kind) = (draft.theme(), &draft.theme()[piece.kind]);
        ui.horizontal(|ui| {
            self.atlas.icon(ui, kind.icon(), 32.0);
            ui.label(egui::RichText::new(&kind.label).size(17.0).strong());
        });
        ui.weak(&kind.help);
        if kind.state.iter().all(|field| field.hidden) {
            ui.label("It has no state to set.");
        }
        if let Some((index, value)) = widgets::form(ui, theme, piece.state(kind)) {
            piece.set(kind, index, value);
            self.workspace.edit_level(&kind.state[index].label, |level, _| match chosen {
                Chosen::Cell(layer, pos) => level.layers[layer].set(pos, piece),
                Chosen::Object(index) => level.objects[index].piece = piece,
            });
        }
    }

    pub(super) fn tuning_panel(&mut self, ui: &mut Ui, draft: &Setup) {
        let theme = draft.theme();
        ui.weak("Each change applies on the next tick.");
        egui::CollapsingHeader::new("This level's settings").show(ui, |ui| self.settings_form(ui, draft));
        for id in theme.kind_ids().filter(|&id| theme[id].tuning.iter().any(|field| !field.hidden)) {
            let kind = &theme[id];
            ui.add_space(4.0);
            ui.horizontal(|ui| {
                self.atlas.icon(ui, kind.icon(), 16.0);
                ui.strong(&kind.label);
            });
            let changed = ui.push_id(kind.name.as_str(), |ui| {
                widgets::form(ui, theme, kind.tuning.iter().map(|field| (field, &field.default)))
            });
            changed.inner.into_iter().for_each(|(index, value)| {
                self.workspace.set_default(&kind.name, "tuning", &kind.tuning[index].name, &value)
            });
        }
    }
}
