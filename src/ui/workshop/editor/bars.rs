//! The toolbar above the editor, and the status bar under the whole workshop.

use super::state::{EditorAction, Pen};
use super::state::{shown_world, suits_scenes};
use crate::authoring::edit::colours::hex;
use crate::engine::content::grid::CellPos;
use crate::engine::problem::shown;
use crate::ui::common::commands::{Command, Tool};
use crate::ui::common::icons::{self, Icon};
use crate::ui::common::look;
use crate::ui::player::timeline::trails;
use crate::ui::workshop::action::{Action, Actions};
use crate::ui::workshop::context::Context;
use crate::ui::workshop::reports::proofs::proof_colour;
use crate::ui::workshop::studio::picture::state::{BRUSHES, Brush, OpenPicture, PictureState};
use crate::ui::workshop::tab::Tab;
use egui::{Align, DragValue, Label, Layout, RichText, Ui};

/// Each with its icon, and a line on how it is used.
const TOOLS: [(Tool, Icon, &str); 11] = [
    (Tool::Pencil, icons::ICON_EDIT, "Each mouse button places its own kind. Ctrl+click picks one up."),
    (Tool::Line, icons::ICON_PEN_SIZE_2, "Drag from one end to the other."),
    (Tool::Rectangle, icons::ICON_CHECK_BOX_OUTLINE_BLANK, "Drag from corner to corner."),
    (Tool::Fill, icons::ICON_FORMAT_COLOR_FILL, "Click to fill all touching cells of the same kind."),
    (Tool::Scatter, icons::ICON_GRAIN, "Drag over an area to sprinkle it by dice."),
    (Tool::Stamp, icons::ICON_APPROVAL, "Paints with the selection. Drag with the right button to take another piece."),
    (Tool::Eraser, icons::ICON_INK_ERASER, "Drag to empty cells on every open layer."),
    (Tool::Picker, icons::ICON_COLORIZE, "Click to take a kind, with its state, onto that button."),
    (Tool::Select, icons::ICON_SELECT, "Drag to select; drag a selection or a paste to move it. Esc puts it down."),
    (Tool::Wand, icons::ICON_WAND_STARS, "Click to select all of a kind; with Shift, to add it."),
    (Tool::Object, icons::ICON_ARROW_SELECTOR_TOOL, "Click an object to inspect it; drag it to move it."),
];

pub fn toolbar(ui: &mut Ui, cx: Context<'_>) -> Actions {
    let mut actions = Actions::none();
    let offer = cx.player.offer;
    ui.set_height(28.0);
    let has_cells = cx.theme().is_some_and(|theme| theme.scene.is_none());
    ui.spacing_mut().item_spacing.x = 2.0;
    for (tool, icon, hint) in TOOLS.into_iter().filter(|(tool, ..)| has_cells || suits_scenes(*tool)) {
        let (command, keys) = (Command::Tool(tool), Command::Tool(tool).keys(ui.ctx()));
        let button = icons::button(icon, command.about().label).keys(&keys).help(hint).on(offer.is_on(command));
        actions.extend(button.clicked(ui).then_some(command));
    }
    ui.separator();
    if has_cells {
        let changes = [
            (Command::FlipAcross, icons::ICON_SWAP_HORIZ),
            (Command::FlipDown, icons::ICON_SWAP_VERT),
            (Command::Turn, icons::ICON_ROTATE_90_DEGREES_CW),
        ];
        actions.extend(changes.into_iter().filter_map(|(command, icon)| offer.icon_button(ui, command, icon)));
        ui.separator();
    }
    let mut options = cx.editor.options.clone();
    if cx.editor.tool == Tool::Rectangle {
        ui.checkbox(&mut options.filled, "Filled");
    } else if cx.editor.tool == Tool::Scatter {
        ui.add(DragValue::new(&mut options.scatter_percent).range(1..=100).suffix(" % of cells"))
            .accessible_name("Share of cells");
    } else if cx.editor.tool == Tool::Stamp {
        ui.checkbox(&mut options.skips_blanks, "Skip blanks")
            .on_hover_text("Leave the level as it is where the stamp is empty");
    }
    if !cx.play().is_editing() && cx.play().good().is_some_and(|good| good.rules.uses_pointer()) {
        ui.checkbox(&mut options.paint_in_play, "Mouse edits")
            .on_hover_text("Use the tools on the running game, instead of playing it with the mouse");
    }
    if options != cx.editor.options {
        actions.push(EditorAction::SetOptions(options));
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let buttons = [
            (Command::Save, icons::ICON_SAVE),
            (Command::Redo, icons::ICON_REDO),
            (Command::Undo, icons::ICON_UNDO),
            (Command::Solve, icons::ICON_ROUTE),
            (Command::Fit, icons::ICON_FIT_SCREEN),
            (Command::Grid, icons::ICON_GRID_4X4),
        ];
        for (command, icon) in buttons {
            if ui.available_width() > 30.0 {
                actions.extend(offer.icon_button(ui, command, icon));
            }
        }
    });
    actions
}

pub fn status_bar(ui: &mut Ui, cx: Context<'_>) -> Actions {
    let mut actions = Actions::none();
    let Some(draft) = cx.play().draft() else {
        cx.player.notices.show(ui);
        return actions;
    };
    let path = draft.level.path();
    let picture = cx
        .studio
        .picture(cx.workspace)
        .zip(cx.picture_view)
        .filter(|_| cx.studio.is_drawing() && cx.project.page.is_none());
    let is_plain = cx.project.page.is_none() && cx.player.notices.is_empty();
    if is_plain {
        let place = picture.as_ref().map_or_else(|| at_cursor(cx), |(open, _)| at_pixel(open, &cx.studio.picture));
        ui.allocate_ui_with_layout([190.0, 18.0].into(), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(190.0);
            ui.add(Label::new(place).truncate());
        });
        ui.separator();
    }
    let hint = match trails::hint(cx.play()).filter(|_| !cx.play().is_editing()) {
        Some(hint) => RichText::new(hint).color(look::accent_text(ui)),
        None => RichText::new(look::with_own_keys(usual_hint(cx))).weak(),
    };
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let state = match (cx.has_unsaved_work, cx.workspace.is_read_only(path)) {
            (true, _) => "Unsaved",
            (false, true) => "Edits make a copy",
            (false, false) => "Saved",
        };
        ui.label(state).on_hover_text(shown(path));
        if let Some(proof) = cx.workspace.proofs().of(path) {
            let text = RichText::new(proof.label()).color(proof_colour(ui, proof));
            if ui.link(text).on_hover_text(proof.detail()).clicked() {
                actions.push(Action::ShowTab(Tab::Proofs));
            }
        }
        if let Some((open, view)) = picture.filter(|_| is_plain) {
            ui.weak(format!("{} × {}   {:.0}%", open.sprite.frame_px[0], open.sprite.frame_px[1], view.zoom * 100.0));
        } else if let Some(view) =
            cx.view.filter(|_| is_plain && cx.play().is_editing() && draft.theme().scene.is_none())
        {
            let size = cx.editor.working_area(&draft.level).size();
            ui.weak(format!("{} × {}   {} px", size.width, size.height, (view.zoom * 100.0).round() / 100.0));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if !cx.player.notices.show(ui) {
                ui.add(Label::new(hint).truncate());
            }
        });
    });
    actions
}

/// The place of the cursor in a picture, and the colour there.
fn at_pixel(open: &OpenPicture, state: &PictureState) -> String {
    let ([left, top, width, height], CellPos { x, y }) =
        (open.sprite.region(state.options.row, state.options.frame), state.cursor);
    match open.sprite.picture.pixels.get_pixel_checked(left.wrapping_add_signed(x), top.wrapping_add_signed(y)) {
        Some(pixel) if (x as u32) < width && (y as u32) < height => {
            format!("{x}, {y}   {}", if pixel[3] == 0 { "transparent".into() } else { hex(pixel.0) })
        }
        _ => String::new(),
    }
}

/// The cursor's place, and what is there.
fn at_cursor(cx: Context<'_>) -> String {
    let cursor = cx.editor.cursor;
    let Some((theme, world)) = shown_world(cx.play()) else { return String::new() };
    let cells = world.layers.iter().filter_map(|grid| grid.get(cursor));
    let actors =
        world.actors.iter().filter(|actor| actor.cell() == cursor && theme.scene.is_none()).map(|actor| &actor.piece);
    let names: Vec<&str> = cells.chain(actors).take(4).map(|piece| theme[piece.kind].label.as_str()).collect();
    format!("{}, {}   {}", cursor.x, cursor.y, names.join(", "))
}

fn usual_hint(cx: Context<'_>) -> &'static str {
    match cx.editor.pen {
        _ if cx.project.page.is_some() => "",
        _ if cx.studio.is_picking => "Click an object in the running game.",
        _ if cx.studio.is_drawing() => {
            let PictureState { options, selection, .. } = &cx.studio.picture;
            let is_confined =
                selection.is_some() && !matches!(options.brush, Brush::Select | Brush::Wand | Brush::Hand);
            let hint = BRUSHES.iter().find(|about| about.brush == options.brush).map_or("", |about| about.hint);
            if is_confined { "Only the selection is painted. Esc drops it." } else { hint }
        }
        _ if cx.studio.open => {
            "Click in the level to place the chosen kind. F5 runs it, and Ctrl+T goes back to the level editor."
        }
        Pen::Draw => "The pen draws as the arrows move.",
        Pen::Erase => "The pen erases as the arrows move.",
        Pen::Skip => TOOLS.iter().find(|(tool, ..)| *tool == cx.editor.tool).map_or("", |(.., hint)| hint),
    }
}
