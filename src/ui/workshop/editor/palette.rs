//! The palette: the theme's kinds by group, with search, help and shortcuts.

use super::shortcuts;
use super::state::{EditorAction, Side};
use crate::engine::content::field::Field;
use crate::engine::content::grid::{CellPos, Piece};
use crate::engine::content::theme::KindId;
use crate::engine::draw::Looks;
use crate::engine::run::Setup;
use crate::ui::common::commands::Tool;
use crate::ui::common::look;
use crate::ui::player::kinds;
use crate::ui::workshop::action::Actions;
use crate::ui::workshop::action::Question;
use crate::ui::workshop::context::{Context, Panel};
use crate::ui::workshop::widgets;
use egui::{Align2, Color32, FontId, Label, Rect, Sense, Stroke, StrokeKind, TextEdit, Ui, Vec2, vec2};
use indexmap::IndexMap;

const SIDES: [(Side, &str, Color32); 2] = [(Side::Left, "Left", look::ACCENT), (Side::Right, "Right", look::SECOND)];

/// The Palette tab.
#[derive(Default)]
pub struct PalettePanel {
    search: String,
}

impl Panel for PalettePanel {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>, draft: &Setup) -> Actions {
        let theme = draft.theme();
        for (side, label, colour) in SIDES {
            let Some(brush) = cx.editor.brush(side) else { continue };
            let kind = &theme[brush.kind];
            ui.horizontal(|ui| {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(16.0), Sense::hover());
                ui.painter().rect_filled(rect, 2.0, look::WELL);
                paint_piece(ui, cx, draft, brush, rect);
                ui.painter().rect_stroke(rect, 2.0, Stroke::new(1.5, colour), StrokeKind::Outside);
                ui.weak(label);
                let mixed =
                    cx.editor.mixed.iter().filter(|_| side == Side::Left).map(|&other| theme[other].label.as_str());
                ui.add(
                    Label::new([kind.label.as_str()].into_iter().chain(mixed).collect::<Vec<_>>().join(" or ")).wrap(),
                );
            });
        }
        let mut actions = Actions::all(brush_state(ui, cx, draft));
        ui.add(TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(f32::INFINITY));
        let (search, mut has_any) = (self.search.to_lowercase(), false);
        for (group, mut kinds) in kinds::groups(theme) {
            kinds.retain(|(_, kind)| {
                format!("{} {} {group} {}", kind.name, kind.label, kind.tags.join(" ")).to_lowercase().contains(&search)
            });
            if kinds.is_empty() {
                continue;
            }
            has_any = true;
            look::section(ui, group);
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
                for (kind, _) in kinds {
                    actions.extend(button(ui, cx, draft, kind));
                }
            });
        }
        if !has_any {
            ui.weak("No kind has that in its name or its tags.");
        }
        actions
    }
}

/// The state that the brushes carry, such as the team to paint units for.
fn brush_state(ui: &mut Ui, cx: Context<'_>, draft: &Setup) -> Option<EditorAction> {
    let on_brush = draft.theme().kinds.iter().flat_map(|kind| &kind.state).filter(|field| field.brush);
    let fields: IndexMap<&str, &Field> = on_brush.map(|field| (field.name.as_str(), field)).collect();
    let mut changed = None;
    for (name, field) in fields {
        ui.horizontal(|ui| {
            ui.weak(&field.label).on_hover_text(&field.help);
            let value = cx.editor.carried(field);
            let new =
                ui.push_id(name, |ui| widgets::compact(ui, cx.scope_of(draft), field, &value, &field.label)).inner;
            changed = new.map(|new| EditorAction::Carry(name.into(), new)).or(changed.take());
        });
    }
    changed
}

/// In the pose that its state picks.
fn paint_piece(ui: &Ui, cx: Context<'_>, draft: &Setup, piece: &Piece, rect: Rect) {
    let sprite = draft.theme()[piece.kind].icon();
    let looks = Looks { theme: draft.theme(), world: &draft.start.world, piece };
    let row = if sprite.vary { 0 } else { looks.row(sprite, CellPos::default()) };
    cx.player.atlas.paint_row(ui.painter(), sprite, row, rect.center(), rect.width());
}

fn button(ui: &mut Ui, cx: Context<'_>, draft: &Setup, id: KindId) -> Actions {
    let theme = draft.theme();
    let kind = &theme[id];
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(38.0), Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &kind.label));
    let painter = ui.painter();
    painter.rect_filled(
        rect,
        4.0,
        if response.hovered() || response.has_focus() { Color32::from_gray(90) } else { look::WELL },
    );
    paint_piece(ui, cx, draft, &cx.editor.piece_of(theme, id), rect.shrink(3.0));
    if let Some(key) = shortcuts::of_kind(cx.play().preferences(), theme, id) {
        let label = painter.layout_no_wrap(key.symbol_or_name().into(), FontId::monospace(10.0), Color32::WHITE);
        let corner = Align2::RIGHT_BOTTOM.anchor_size(rect.max - vec2(3.0, 1.0), label.size());
        painter.rect_filled(corner.expand2(vec2(2.0, 0.0)), 2.0, look::SHADE);
        painter.galley(corner.min, label, Color32::WHITE);
    }
    let mut actions = Actions::none();
    for (side, _, colour) in SIDES.into_iter().rev() {
        if cx.editor.brush(side).is_some_and(|brush| brush.kind == id)
            || (side == Side::Left && cx.editor.mixed.contains(&id))
        {
            painter.rect_stroke(rect, 4.0, Stroke::new(2.0, colour), StrokeKind::Inside);
        }
        let is_clicked = if side == Side::Left { response.clicked() } else { response.secondary_clicked() };
        if is_clicked {
            let mixes = side == Side::Left && ui.input(|input| input.modifiers.shift);
            actions.push(if mixes { EditorAction::Mix(id) } else { EditorAction::Hold(side, kind.name.to_string()) });
            if matches!(
                cx.editor.tool,
                Tool::Eraser | Tool::Picker | Tool::Select | Tool::Wand | Tool::Stamp | Tool::Object
            ) {
                actions.push(EditorAction::UseTool(Tool::Pencil));
            }
        }
    }
    if response.double_clicked() && !ui.input(|input| input.modifiers.shift) {
        actions.push(Question::Shortcut(id));
    }
    response.on_hover_ui(|ui| {
        ui.strong(&kind.label);
        ui.label(&kind.help);
        ui.weak("Shift+click mixes it into the brush. Double-click to give it a key.");
    });
    actions
}
