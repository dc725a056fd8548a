//! The palette: the theme's kinds by group, with search, help and shortcuts.

use super::Tool;
use crate::app::dialogs::Dialog;
use crate::app::{App, help, look};
use crate::content::grid::Piece;
use crate::content::theme::{KindId, Theme};
use egui::{Align2, Color32, FontId, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

const BUTTON_COLOURS: [Color32; 2] = [look::ACCENT, look::SECOND];

impl App {
    pub(super) fn palette_panel(&mut self, ui: &mut Ui, theme: &Theme) {
        for (side, button) in ["Left", "Right"].into_iter().enumerate() {
            let Some(kind) = self.brush(side).and_then(|brush| theme.kinds.get(usize::from(brush.kind.0))) else {
                continue;
            };
            ui.horizontal(|ui| {
                let rect = self.atlas.icon(ui, kind.icon(), 16.0).rect;
                ui.painter().rect_stroke(rect, 2.0, Stroke::new(1.5, BUTTON_COLOURS[side]), StrokeKind::Outside);
                ui.weak(button);
                ui.add(egui::Label::new(&kind.label).truncate());
            });
        }
        ui.add(egui::TextEdit::singleline(&mut self.editor.search).hint_text("Search").desired_width(f32::INFINITY));
        let search = self.editor.search.to_lowercase();
        for (group, mut kinds) in help::groups(theme) {
            kinds.retain(|(_, kind)| {
                format!("{} {} {group} {}", kind.name, kind.label, kind.tags.join(" ")).to_lowercase().contains(&search)
            });
            if !kinds.is_empty() {
                look::section(ui, group);
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
                    kinds.into_iter().for_each(|(kind, _)| self.palette_button(ui, theme, kind));
                });
            }
        }
    }

    fn palette_button(&mut self, ui: &mut Ui, theme: &Theme, id: KindId) {
        let (kind, key) = (&theme[id], self.shortcut(theme, id));
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(38.0), Sense::click());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &kind.label));
        ui.painter().rect_filled(
            rect,
            4.0,
            if response.hovered() || response.has_focus() { Color32::from_gray(90) } else { look::WELL },
        );
        self.atlas.paint(ui.painter(), kind.icon(), rect.center(), 32.0);
        if let Some(key) = key {
            let label =
                ui.painter().layout_no_wrap(key.symbol_or_name().into(), FontId::monospace(10.0), Color32::WHITE);
            let corner = Align2::RIGHT_BOTTOM.anchor_size(rect.max - vec2(3.0, 1.0), label.size());
            ui.painter().rect_filled(corner.expand2(vec2(2.0, 0.0)), 2.0, look::SHADE);
            ui.painter().galley(corner.min, label, Color32::WHITE);
        }
        for (side, clicked) in [response.clicked(), response.secondary_clicked()].into_iter().enumerate().rev() {
            if clicked {
                self.set_brush(side, Piece::new(id));
                if matches!(self.editor.tool, Tool::Eraser | Tool::Picker | Tool::Select | Tool::Object) {
                    self.editor.tool = Tool::Pencil;
                }
            }
            if self.brush(side).is_some_and(|brush| brush.kind == id) {
                ui.painter().rect_stroke(rect, 4.0, Stroke::new(2.0, BUTTON_COLOURS[side]), StrokeKind::Inside);
            }
        }
        if response.double_clicked() {
            self.dialog = Some(Dialog::Shortcut(id));
        }
        response.on_hover_ui(|ui| {
            ui.strong(&kind.label);
            ui.label(&kind.help);
            ui.weak("Double-click to give it a key.");
        });
    }
}
