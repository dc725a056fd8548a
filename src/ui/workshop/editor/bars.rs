//! The toolbar above the editor, and the status bar under the whole workshop.

use super::state::{EditorAction, Pen};
use super::state::{shown_world, suits_scenes};
use crate::engine::content::text;
use crate::engine::problem::shown;
use crate::ui::common::commands::{COMMANDS, Command, Tool};
use crate::ui::common::look;
use crate::ui::player::timeline::trails;
use crate::ui::workshop::action::{Action, Actions};
use crate::ui::workshop::context::Context;
use crate::ui::workshop::reports::proofs::proof_colour;
use crate::ui::workshop::tab::Tab;
use egui::{Align, DragValue, Label, Layout, RichText, Ui};

pub fn toolbar(ui: &mut Ui, cx: Context<'_>) -> Actions {
    let mut actions = Actions::none();
    let offer = cx.player.offer;
    ui.set_height(28.0);
    let has_cells = cx.theme().is_some_and(|theme| theme.scene.is_none());
    for about in COMMANDS.iter() {
        if matches!(about.command, Command::Tool(tool) if has_cells || suits_scenes(tool)) {
            actions.extend(offer.labelled_button(ui, about.command));
        }
    }
    ui.separator();
    let mut options = cx.editor.options.clone();
    if cx.editor.tool == Tool::Rectangle {
        ui.checkbox(&mut options.filled, "Filled");
    } else if cx.editor.tool == Tool::Scatter {
        ui.add(DragValue::new(&mut options.scatter_percent).range(1..=100).suffix(" % of cells"));
    }
    if !cx.play().is_editing() && cx.play().good().is_some_and(|good| good.rules.uses_pointer()) {
        ui.checkbox(&mut options.paint_in_play, "Mouse edits")
            .on_hover_text("Use the tools on the running game, instead of playing it with the mouse");
    }
    if options != cx.editor.options {
        actions.push(EditorAction::SetOptions(options));
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        for command in [Command::Save, Command::Redo, Command::Undo] {
            actions.extend(offer.labelled_button(ui, command));
        }
        if ui.available_width() > 70.0 {
            actions.extend(offer.button(ui, Command::Solve, "Solve"));
        }
    });
    actions
}

pub fn status_bar(ui: &mut Ui, cx: Context<'_>) -> Actions {
    let mut actions = Actions::none();
    let Some(draft) = cx.play().draft() else { return actions };
    let path = draft.level.path();
    ui.add_sized([200.0, 18.0], Label::new(at_cursor(cx)).truncate());
    ui.separator();
    let hint = match trails::hint(cx.play()).filter(|_| !cx.play().is_editing()) {
        Some(hint) => RichText::new(hint).color(look::accent_text(ui)),
        None => RichText::new(usual_hint(cx)).weak(),
    };
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let state = match (cx.has_unsaved_work, cx.workspace.is_read_only(path)) {
            (true, _) => "Unsaved",
            (false, true) => "Edits make a copy",
            (false, false) => "Saved",
        };
        ui.label(state).on_hover_text(shown(path));
        if let Some(proof) = cx.workspace.proofs().of(path) {
            let text = RichText::new(text::title(proof.name())).color(proof_colour(ui, proof));
            if ui.link(text).on_hover_text(proof.detail()).clicked() {
                actions.push(Action::ShowTab(Tab::Proofs));
            }
        }
        if let Some(view) = cx.view.filter(|_| cx.play().is_editing() && draft.theme().scene.is_none()) {
            let size = cx.editor.working_area(&draft.level).size();
            ui.weak(format!("{} × {}   {:.0} px", size.width, size.height, view.zoom));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(hint).truncate()));
    });
    actions
}

/// The cursor's place, and what is there.
fn at_cursor(cx: Context<'_>) -> String {
    let cursor = cx.editor.cursor;
    let Some((theme, world)) = shown_world(cx.play()) else { return String::new() };
    let cells = world.layers.iter().filter_map(|grid| grid.get(cursor));
    let actors = world.actors.iter().filter(|actor| actor.cell() == cursor).map(|actor| &actor.piece);
    let names: Vec<&str> = cells.chain(actors).take(4).map(|piece| theme[piece.kind].label.as_str()).collect();
    format!("{}, {}   {}", cursor.x, cursor.y, names.join(", "))
}

fn usual_hint(cx: Context<'_>) -> &'static str {
    match cx.editor.pen {
        _ if cx.studio.is_drawing() => {
            "Right-click picks a colour. Arrows move, Space plots, Enter starts and ends a stroke, [ and ] change the colour."
        }
        _ if cx.studio.open => {
            "Click in the level to place the chosen kind. F5 runs it, and Ctrl+T goes back to the level editor."
        }
        Pen::Draw => "The pen draws as the arrows move.",
        Pen::Erase => "The pen erases as the arrows move.",
        Pen::Skip => hint_for(cx.editor.tool),
    }
}

fn hint_for(tool: Tool) -> &'static str {
    match tool {
        Tool::Pencil => "Each mouse button places its own kind. Ctrl+click picks one up.",
        Tool::Line => "Drag from one end to the other.",
        Tool::Rectangle => "Drag from corner to corner.",
        Tool::Fill => "Click to fill all touching cells of the same kind.",
        Tool::Scatter => "Drag over an area to sprinkle it by dice.",
        Tool::Eraser => "Drag to empty cells on every open layer.",
        Tool::Picker => "Click to take a kind, with its state, onto that button.",
        Tool::Select => "Drag to select; drag a selection or a paste to move it. Esc puts it down.",
        Tool::Object => "Click an object to inspect it; drag it to move it.",
    }
}
