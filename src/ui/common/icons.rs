//! Buttons that show an icon, and say in a tooltip what they do.

pub use egui_material_icons::MaterialIcon as Icon;
pub use egui_material_icons::icons::*;

use egui::{Button, Response, RichText, Ui, Vec2, vec2};

const SIZE: Vec2 = vec2(28.0, 24.0);

pub fn text(icon: Icon) -> RichText {
    icon.rich_text().size(18.0)
}

/// An icon and what it is called.
#[derive(Clone, Copy)]
pub struct IconButton<'a> {
    icon: Icon,
    name: &'a str,
    keys: &'a str,
    help: &'a str,
    is_on: Option<bool>,
    is_enabled: bool,
}

pub fn button(icon: Icon, name: &str) -> IconButton<'_> {
    IconButton { icon, name, keys: "", help: "", is_on: None, is_enabled: true }
}

impl<'a> IconButton<'a> {
    pub fn keys(self, keys: &'a str) -> Self {
        Self { keys, ..self }
    }

    pub fn help(self, help: &'a str) -> Self {
        Self { help, ..self }
    }

    pub fn on(self, is_on: bool) -> Self {
        Self { is_on: Some(is_on), ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        let padding = std::mem::replace(&mut ui.spacing_mut().button_padding, vec2(5.0, 1.0));
        let mut button = Button::new(text(self.icon))
            .min_size(SIZE.max(padding * 2.0 + vec2(12.0, 18.0)))
            .frame_when_inactive(self.is_on == Some(true));
        if let Some(is_on) = self.is_on {
            button = button.selected(is_on);
        }
        let response = ui.add_enabled(self.is_enabled, button).accessible_name(self.name);
        ui.spacing_mut().button_padding = padding;
        let tip = |ui: &mut Ui| {
            ui.horizontal(|ui| {
                ui.strong(self.name);
                ui.weak(self.keys);
            });
            if !self.help.is_empty() {
                ui.label(self.help);
            }
        };
        response.on_hover_ui(tip).on_disabled_hover_ui(tip)
    }

    pub fn clicked(self, ui: &mut Ui) -> bool {
        self.show(ui).clicked()
    }

    pub fn switch(self, ui: &mut Ui, is_on: &mut bool) {
        *is_on ^= self.on(*is_on).clicked(ui);
    }
}
