//! The tools on screen: the pointer's events as actions, and the marks for the cursor, the selection and the drag.

use super::handles;
use super::state::{Chosen, EditorAction, EditorState, Side};
use crate::authoring::edit::paint::{self, Area};
use crate::engine::content::grid::{CellPos, Piece};
use crate::engine::content::theme::Theme;
use crate::engine::draw;
use crate::engine::run::Setup;
use crate::ui::common::canvas::View;
use crate::ui::common::commands::Tool;
use crate::ui::common::look;
use crate::ui::workshop::action::Actions;
use crate::ui::workshop::context::Context;
use crate::ui::workshop::plane::in_window;
use egui::Event;
use egui::{Color32, Key, PointerButton, Pos2, Rect, Response, Stroke, StrokeKind, Ui, Vec2};

/// For the level as it is written and for the running game alike.
pub fn use_tools(ui: &Ui, cx: Context<'_>, draft: &Setup, view: View, response: &Response) -> Actions {
    let mut actions = Actions::none();
    let theme = draft.theme();
    let is_ours =
        response.hovered() || response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped();
    let is_over = |pos: Pos2| is_ours && view.rect.contains(pos);
    let is_panning = cx.play().is_editing() && ui.input(|input| input.key_down(Key::Space));
    let mut is_dragging = cx.editor.drag.is_some_and(|drag| !drag.by_keyboard);
    // Every event counts, not only the last of a frame, so that a quick stroke has no gaps.
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::PointerMoved(pos) if is_over(pos) || is_dragging => {
                actions.push(EditorAction::PointAt(view.cell_at(theme, pos)))
            }
            Event::PointerButton { pos, button, pressed, modifiers } => {
                let side = match button {
                    PointerButton::Primary => Side::Left,
                    PointerButton::Secondary => Side::Right,
                    _ => continue,
                };
                is_dragging = pressed && is_over(pos) && !cx.player.has_dialog && !is_panning;
                if is_dragging {
                    let tool = if modifiers.command { Tool::Picker } else { cx.editor.tool };
                    let grip = chosen_object(cx.editor, draft)
                        .filter(|_| tool == Tool::Object)
                        .and_then(|(_, piece)| handles::grip_at(piece, theme, view, pos));
                    actions.push(EditorAction::Press {
                        pos: view.cell_at(theme, pos),
                        tool,
                        side,
                        grip,
                        adds: modifiers.shift,
                    });
                } else if !pressed {
                    actions.push(EditorAction::Release);
                }
            }
            _ => {}
        }
    }
    draw_marks(ui, cx, draft, view, response.hovered());
    actions
}

fn chosen_object<'a>(editor: &EditorState, draft: &'a Setup) -> Option<(usize, &'a Piece)> {
    let Some(Chosen::Object(index)) = editor.chosen else { return None };
    Some((index, &draft.level.objects.get(index)?.piece))
}

/// The selection as it will be if the drag ends here.
fn selection_to_show(editor: &EditorState) -> Option<Area> {
    match (editor.drag, editor.selection) {
        (Some(drag), Some(area)) if drag.moves_selection => {
            Some(Area::of(area.min.offset(drag.to.x - drag.from.x, drag.to.y - drag.from.y), area.size()))
        }
        (Some(drag), _)
            if matches!((drag.tool, drag.side), (Tool::Select | Tool::Scatter, _) | (Tool::Stamp, Side::Right)) =>
        {
            Some(Area::between(drag.from, drag.to))
        }
        (_, selection) => selection,
    }
}

fn area_rect(view: View, theme: &Theme, area: Area) -> Rect {
    let [from, to] =
        [area.min, area.max].map(|pos| view.to_window(draw::to_plane(theme, [pos.x.into(), pos.y.into()])));
    Rect::from_two_pos(from, to).expand(if theme.scene.is_some() { 0.0 } else { view.zoom / 2.0 })
}

/// Those in view, of a selection by kind. Where they are too many to tell apart, it is the rectangle around them.
fn selected_cells(editor: &EditorState, draft: &Setup, view: View) -> Vec<Rect> {
    let theme = draft.theme();
    let visible = Area::between(view.cell_at(theme, view.rect.min), view.cell_at(theme, view.rect.max));
    match editor.selection.and_then(|area| area.within(visible)) {
        Some(area) if area.size().area() > 40_000 => vec![area_rect(view, theme, area)],
        Some(area) => {
            let pieces = paint::pieces_in(&draft.level, theme, area, |_| true).into_iter();
            pieces
                .filter(|(_, piece)| editor.selected_kinds.contains(&piece.kind))
                .map(|(pos, _)| view.cell_rect(pos))
                .collect()
        }
        None => Vec::new(),
    }
}

fn draw_marks(ui: &Ui, cx: Context<'_>, draft: &Setup, view: View, is_hovered: bool) {
    let editor = cx.editor;
    let theme = draft.theme();
    let painter = ui.painter_at(view.rect);
    let outline = |rect: Rect, colour: Color32| {
        painter.rect_stroke(rect, 0.0, Stroke::new(3.5, look::SHADE), StrokeKind::Middle);
        painter.rect_stroke(rect, 0.0, Stroke::new(1.5, colour), StrokeKind::Middle);
    };
    let mut faint = painter.clone();
    faint.set_opacity(0.75);
    let draw_faintly = |pos: CellPos, piece: &Piece| {
        if view.rect.intersects(view.cell_rect(pos)) && view.zoom >= 3.0 && !theme[piece.kind].sprite.is_blank {
            cx.player.atlas.paint(&faint, theme[piece.kind].icon(), view.cell_rect(pos).center(), view.zoom);
        }
    };
    if let Some(drag) = &editor.drag {
        for pos in editor.shape_of(drag) {
            editor.piece_at(theme, drag.side, pos, drag.seed).inspect(|piece| draw_faintly(pos, piece));
        }
    } else if let Some(stamp) = editor.stamp.as_ref().filter(|_| editor.tool == Tool::Stamp && is_hovered) {
        let placement = stamp.around(editor.cursor);
        let cells = stamp.clip.cells.iter().rev().map(|(pos, piece)| (*pos, piece));
        for (pos, piece) in cells.chain(stamp.clip.actors.iter().map(|actor| (actor.cell(), &actor.piece))) {
            if !editor.options.skips_blanks || theme.layers.iter().all(|layer| layer.default != piece.kind) {
                draw_faintly(placement.cell(pos), piece);
            }
        }
        outline(area_rect(view, theme, placement.area()), look::ACCENT);
    }
    if let Some(area) = selection_to_show(editor) {
        let is_by_kind = !editor.selected_kinds.is_empty()
            && editor.drag.is_none_or(|drag| drag.moves_selection || drag.tool != Tool::Select);
        let shift =
            editor.selection.map_or(Vec2::ZERO, |own| view.cell_rect(area.min).min - view.cell_rect(own.min).min);
        let rects = if is_by_kind { selected_cells(editor, draft, view) } else { vec![area_rect(view, theme, area)] };
        for rect in rects.into_iter().map(|rect| rect.translate(if is_by_kind { shift } else { Vec2::ZERO })) {
            // Around a selection by kind, a rectangle has other things in it too.
            if !is_by_kind || rect.width() < view.zoom * 1.5 {
                painter.rect_filled(rect, 0.0, look::SECOND.gamma_multiply(0.2));
            }
            outline(rect, look::SECOND);
        }
    }
    for &index in editor.group.iter().filter(|&&index| index < draft.level.objects.len()) {
        outline(in_window(view, handles::object_rect(cx.play(), draft, index)), look::SECOND);
    }
    if editor.tool == Tool::Object {
        if let Some(Chosen::Cell(_, pos)) = editor.chosen {
            outline(view.cell_rect(pos), look::ACCENT);
        } else if let Some((index, piece)) = chosen_object(editor, draft) {
            outline(in_window(view, handles::object_rect(cx.play(), draft, index)), Color32::WHITE);
            handles::draw(&painter, view, piece, theme);
        }
    }
    if theme.scene.is_none() && (is_hovered || cx.play().is_editing()) {
        outline(view.cell_rect(editor.cursor), Color32::WHITE);
    }
}
