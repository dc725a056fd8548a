//! The tools on screen: the pointer's events as actions, and the marks for the cursor, the selection and the drag.

use super::handles;
use super::state::{Chosen, EditorAction, EditorState, Side};
use crate::authoring::edit::paint::Area;
use crate::engine::content::grid::Piece;
use crate::engine::run::Setup;
use crate::ui::common::canvas::View;
use crate::ui::common::commands::Tool;
use crate::ui::common::look;
use crate::ui::workshop::action::Actions;
use crate::ui::workshop::context::Context;
use egui::Event;
use egui::{Color32, Key, PointerButton, Pos2, Rect, Response, Stroke, StrokeKind, Ui};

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
                    actions.push(EditorAction::Press { pos: view.cell_at(theme, pos), tool, side, grip });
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
        (Some(drag), _) if matches!(drag.tool, Tool::Select | Tool::Scatter) => Some(Area::between(drag.from, drag.to)),
        (_, selection) => selection,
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
    if let Some(drag) = &editor.drag
        && let Some(brush) = editor.brush(drag.side)
    {
        let mut faint = painter.clone();
        faint.set_opacity(0.75);
        for rect in
            editor.shape_of(drag).into_iter().map(|pos| view.cell_rect(pos)).filter(|rect| view.rect.intersects(*rect))
        {
            cx.player.atlas.paint(&faint, theme[brush.kind].icon(), rect.center(), view.zoom);
        }
    }
    if let Some(area) = selection_to_show(editor) {
        let rect = view.cell_rect(area.min).union(view.cell_rect(area.max));
        painter.rect_filled(rect, 0.0, look::SECOND.gamma_multiply(0.15));
        outline(rect, look::SECOND);
    }
    if editor.tool == Tool::Object {
        if let Some(Chosen::Cell(_, pos)) = editor.chosen {
            outline(view.cell_rect(pos), look::ACCENT);
        } else if let Some((index, piece)) = chosen_object(editor, draft) {
            let rect = handles::object_rect(cx.play(), draft, index);
            outline(view.rect_of([rect.min.x, rect.min.y, rect.max.x, rect.max.y]), Color32::WHITE);
            handles::draw(&painter, view, piece, theme);
        }
    }
    if theme.scene.is_none() && (is_hovered || cx.play().is_editing()) {
        outline(view.cell_rect(editor.cursor), Color32::WHITE);
    }
}
