//! The scenario editor: its state, its dockable panels, its toolbar and its status bar.

mod campaign;
mod commands;
mod forms;
mod graph;
mod handles;
mod keyboard;
mod palette;
mod panels;
mod proofs;
mod tools;
mod view;
pub mod widgets;

pub use keyboard::{ARROWS, KEYS};
pub use proofs::proof_colour;
pub use tools::Tool;

use super::canvas::View;
use super::commands::{COMMANDS, Command};
use super::{App, look};
use crate::content::grid::{CellPos, Piece};
use crate::content::theme::Theme;
use crate::edit::paint::Area;
use egui::{Align, Layout, Ui, Vec2};
use egui_dock::{DockArea, DockState, NodeIndex};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tab {
    View,
    Palette,
    Layers,
    Minimap,
    Level,
    Inspector,
    Tuning,
    Problems,
    Campaign,
    Links,
    Console,
    Profiler,
    Kinds,
    Kind,
    Picture,
    Script,
    Table,
    Sounds,
    Why,
    Proofs,
}

/// What the keyboard's cursor does to the cells that it moves onto.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pen {
    #[default]
    Skip,
    Draw,
    Erase,
}

/// What the inspector shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chosen {
    Cell(usize, CellPos),
    /// An index into the level's objects.
    Object(usize),
}

#[derive(Default)]
pub struct Editor {
    pub tool: Tool,
    pub grid: bool,
    pub animate: bool,
    /// In a game that is played with the pointer: the pointer edits instead.
    pub paint_in_play: bool,
    /// The hashes of the passwords that have been given.
    pub unlocked: Vec<String>,
    pub selection: Option<Area>,
    pub drag: Option<tools::Drag>,
    pub view: Option<View>,
    /// The theme that `brushes` belong to, and what the left and the right button place.
    brushes: Option<(Arc<Theme>, [Piece; 2])>,
    chosen: Option<Chosen>,
    /// Where keys act: under the pointer, or wherever the arrows have moved it since.
    cursor: CellPos,
    pen: Pen,
    filled: bool,
    scatter_percent: u32,
    hidden: Vec<String>,
    locked: Vec<String>,
    /// The middle of the view on the plane and its zoom; `None` fits the level in.
    camera: Option<(Vec2, f32)>,
    search: String,
    new_password: String,
    copied: String,
    dock: Option<DockState<Tab>>,
    pub wanted_tab: Option<Tab>,
    /// The levels whose proofs are shown, and the state of the files that they were listed at.
    provable: Vec<std::path::PathBuf>,
    provable_at: (u64, usize),
    solve_seconds: Option<f64>,
    ready: bool,
}

fn default_layout(theme: Option<&Theme>) -> DockState<Tab> {
    let has_links = theme.is_some_and(|theme| {
        theme.kinds.iter().flat_map(|kind| &kind.state).any(|field| !field.link_keys().is_empty())
    });
    let mut dock = DockState::new(vec![Tab::View]);
    let tree = dock.main_surface_mut();
    let [middle, left] = tree.split_left(NodeIndex::root(), 0.19, vec![Tab::Palette]);
    let [middle, _] = tree.split_right(middle, 0.715, vec![Tab::Level, Tab::Inspector, Tab::Tuning, Tab::Why]);
    tree.split_below(left, 0.74, vec![Tab::Minimap, Tab::Layers]);
    let below = has_links.then_some(Tab::Links).into_iter().chain([
        Tab::Problems,
        Tab::Proofs,
        Tab::Campaign,
        Tab::Console,
        Tab::Profiler,
    ]);
    tree.split_below(middle, if has_links { 0.56 } else { 0.74 }, below.collect());
    dock
}

impl Editor {
    pub fn forget_level(&mut self) {
        (self.selection, self.drag, self.chosen, self.camera, self.cursor, self.pen) = Default::default();
    }

    fn is_open(&self, layer: &str) -> bool {
        !self.locked.iter().chain(&self.hidden).any(|name| name == layer)
    }

    /// Keeps the brushes on the same kinds when the theme is reloaded, and starts afresh for another game.
    fn follow_theme(&mut self, theme: &Arc<Theme>) {
        if !std::mem::replace(&mut self.ready, true) {
            (self.grid, self.scatter_percent) = (true, 20);
        }
        let old = self.brushes.take().filter(|(old, _)| old.game() == theme.game());
        if old.is_none() {
            (self.dock, self.hidden, self.locked) = Default::default();
            self.tool = if theme.scene.is_some() { Tool::Object } else { Tool::Pencil };
        }
        let blank = theme.layers.first().map(|layer| layer.default);
        let useful = theme.kind_ids().find(|&kind| {
            !theme[kind].hidden && theme.layers.iter().all(|layer| ![layer.default, layer.outside].contains(&kind))
        });
        let fresh = [useful, blank].map(|kind| Piece::new(kind.or(useful).unwrap_or(crate::content::theme::KindId(0))));
        let carried = |(old, brushes): (Arc<Theme>, [Piece; 2])| match Arc::ptr_eq(&old, theme) || old.same_shape(theme)
        {
            true => brushes,
            false => [0, 1]
                .map(|side| theme.kind_named(&old[brushes[side].kind].name).map_or(fresh[side].clone(), Piece::new)),
        };
        self.brushes = Some((theme.clone(), old.map_or(fresh.clone(), carried)));
    }
}

impl egui_dock::TabViewer for App {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> egui::Id {
        egui::Id::unique(*tab)
    }

    fn title(&mut self, tab: &mut Tab) -> egui::WidgetText {
        match (*tab, self.workspace.all_problems().count()) {
            (Tab::View, _) => if self.editing { "The level" } else { "The running game" }.into(),
            (Tab::Problems, count) if count > 0 => {
                egui::RichText::new(format!("Problems ({count})")).color(look::BAD).into()
            }
            (Tab::Proofs, _) if self.broken_levels() > 0 => {
                egui::RichText::new(format!("Proofs ({} broken)", self.broken_levels())).color(look::BAD).into()
            }
            (other, _) => format!("{other:?}").into(),
        }
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        if matches!(tab, Tab::Kind | Tab::Picture | Tab::Script | Tab::Table | Tab::Sounds) {
            self.studio.front = Some(*tab);
        }
        match (*tab, self.workspace.draft.clone()) {
            (Tab::Script, draft) => self.script_panel(ui, draft.as_ref().map(|draft| draft.theme())),
            (Tab::Problems, _) => self.problems_panel(ui),
            (Tab::Why, _) => self.why_panel(ui),
            (Tab::Proofs, _) => self.proofs_panel(ui),
            (Tab::Profiler, _) => self.profiler_panel(ui),
            (Tab::Console, _) => self.console_panel(ui),
            (Tab::View, Some(draft)) if self.editing => self.level_view(ui, &draft),
            (Tab::View, _) => self.play_view(ui),
            (_, None) => drop(ui.weak("The level cannot be read; see Problems.")),
            (Tab::Palette, Some(draft)) => self.palette_panel(ui, draft.theme()),
            (Tab::Layers, Some(draft)) => self.layers_panel(ui, draft.theme()),
            (Tab::Minimap, Some(draft)) => self.minimap_panel(ui, &draft),
            (Tab::Level, Some(draft)) => self.level_panel(ui, &draft),
            (Tab::Inspector, Some(draft)) => self.inspector_panel(ui, &draft),
            (Tab::Tuning, Some(draft)) => self.tuning_panel(ui, &draft),
            (Tab::Campaign, Some(draft)) => self.campaign_panel(ui, &draft),
            (Tab::Kinds, Some(draft)) => self.kinds_panel(ui, draft.theme()),
            (Tab::Kind, Some(draft)) => self.kind_panel(ui, draft.theme()),
            (Tab::Picture, Some(draft)) => self.picture_panel(ui, draft.theme()),
            (Tab::Sounds, Some(draft)) => self.sounds_panel(ui, draft.theme()),
            (Tab::Table, Some(_)) => self.kind_tables(ui, true),
            (Tab::Links, Some(draft)) => self.graph_panel(ui, &draft),
        }
    }

    fn scroll_bars(&self, tab: &Tab) -> [bool; 2] {
        [matches!(tab, Tab::Links | Tab::Table), !matches!(tab, Tab::View | Tab::Minimap | Tab::Picture | Tab::Script)]
    }

    fn is_closeable(&self, _tab: &Tab) -> bool {
        false
    }
}

impl App {
    /// What the left or the right button places.
    fn brush(&mut self, side: usize) -> Option<Piece> {
        self.editor.follow_theme(&self.workspace.draft.as_ref()?.rules.theme);
        self.editor.brushes.as_ref().map(|(_, brushes)| brushes[side].clone())
    }

    fn set_brush(&mut self, side: usize, piece: Piece) {
        self.brush(side);
        self.editor.brushes.iter_mut().for_each(|(_, brushes)| brushes[side] = piece.clone());
    }

    /// In the studio, the level shares the window with other editors, and has the keys only under the pointer.
    pub(super) fn level_has_keys(&self) -> bool {
        let view = if self.editing { self.editor.view } else { self.play.view };
        let pointer = self.ctx.input(|input| input.pointer.hover_pos());
        !(self.workshop && self.studio.open)
            || view.zip(pointer).is_some_and(|(view, pointer)| view.rect.contains(pointer))
    }

    pub(super) fn cursor(&self) -> CellPos {
        self.editor.cursor
    }

    /// Puts a kind on the left button.
    pub(super) fn hold_kind(&mut self, name: &str) {
        self.workspace
            .current_theme()
            .ok()
            .and_then(|theme| theme.kind_named(name))
            .into_iter()
            .for_each(|kind| self.set_brush(0, Piece::new(kind)));
    }

    pub(super) fn workshop_screen(&mut self, ui: &mut Ui) {
        self.brush(0);
        self.follow_proofs();
        let in_studio = self.studio.open;
        if !in_studio {
            egui::Panel::top("tools").show(ui, |ui| ui.horizontal(|ui| self.toolbar(ui)));
        }
        egui::Panel::bottom("status").show(ui, |ui| ui.horizontal(|ui| self.status_bar(ui)));
        self.timeline_bar(ui);
        let theme = self.workspace.draft.as_ref().map(|draft| draft.theme());
        let mut dock = if in_studio {
            self.studio.dock.take().unwrap_or_else(super::studio::layout)
        } else {
            self.editor.dock.take().unwrap_or_else(|| default_layout(theme))
        };
        if let Some(path) = self.editor.wanted_tab.take().and_then(|tab| dock.find_tab(&tab)) {
            let _ = dock.set_active_tab(path);
        }
        let mut style = egui_dock::Style::from_egui(ui.style());
        (style.tab.tab_body.bg_fill, style.tab.tab_body.stroke) = (ui.visuals().panel_fill, egui::Stroke::NONE);
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0.0, ui.visuals().panel_fill);
        (style.tab.active.bg_fill, style.tab.focused.bg_fill) = (ui.visuals().panel_fill, ui.visuals().panel_fill);
        let area =
            DockArea::new(&mut dock).id(egui::Id::unique(("dock", in_studio))).style(style).show_close_buttons(false);
        area.show_leaf_close_all_buttons(false).show_leaf_collapse_buttons(false).show_inside(ui, self);
        *if in_studio { &mut self.studio.dock } else { &mut self.editor.dock } = Some(dock);
    }

    fn toolbar(&mut self, ui: &mut Ui) {
        ui.set_height(28.0);
        let has_cells = self.workspace.draft.as_ref().is_some_and(|draft| draft.theme().scene.is_none());
        for about in COMMANDS
            .iter()
            .filter(|about| matches!(about.command, Command::Tool(tool) if has_cells || tool.suits_scenes()))
        {
            self.command_button(ui, about.command, about.label);
        }
        ui.separator();
        match self.editor.tool {
            Tool::Rectangle => drop(ui.checkbox(&mut self.editor.filled, "Filled")),
            Tool::Scatter => drop(
                ui.add(egui::DragValue::new(&mut self.editor.scatter_percent).range(1..=100).suffix(" % of cells")),
            ),
            _ => {}
        }
        if !self.editing && self.workspace.good.as_ref().is_some_and(|good| good.rules.uses_pointer()) {
            ui.checkbox(&mut self.editor.paint_in_play, "Mouse edits")
                .on_hover_text("Use the tools on the running game, instead of playing it with the mouse");
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for command in [Command::Save, Command::Redo, Command::Undo] {
                self.command_button(ui, command, command.about().label);
            }
            if ui.available_width() > 70.0 {
                self.command_button(ui, Command::Solve, "Solve");
            }
        });
    }

    fn status_bar(&mut self, ui: &mut Ui) {
        let (Some(draft), CellPos { x, y }) = (&self.workspace.draft, self.editor.cursor) else { return };
        let shown = self
            .workspace
            .frame
            .as_ref()
            .filter(|_| !self.editing)
            .map_or((draft.theme(), &draft.start.world), |frame| (frame.setup.theme(), &frame.world));
        let cells = shown.1.layers.iter().filter_map(|grid| grid.get(self.editor.cursor));
        let actors = shown.1.actors.iter().filter(|actor| actor.cell() == self.editor.cursor).map(|actor| &actor.piece);
        let names: Vec<&str> = cells.chain(actors).take(4).map(|piece| shown.0[piece.kind].label.as_str()).collect();
        ui.add_sized([200.0, 18.0], egui::Label::new(format!("{x}, {y}   {}", names.join(", "))).truncate());
        ui.separator();
        let pen = [None, Some("The pen draws as the arrows move."), Some("The pen erases as the arrows move.")]
            [self.editor.pen as usize];
        let studio = self.studio.open.then_some(match self.is_drawing() {
true => "Right-click picks a colour. Arrows move, Space plots, Enter starts and ends a stroke, [ and ] change the colour.",
false => "Click in the level to place the chosen kind. F5 runs it, and Ctrl+T goes back to the level editor.",
});
        let hint = match self.timeline_hint().filter(|_| !self.editing) {
            Some(hint) => egui::RichText::new(hint).color(look::accent_text(ui)),
            None => egui::RichText::new(studio.or(pen).unwrap_or(self.editor.tool.hint())).weak(),
        };
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let state = match &self.workspace.level {
                _ if self.workspace.documents.is_dirty() => "Unsaved",
                Some(level) if self.workspace.is_read_only(level) => "Edits make a copy",
                _ => "Saved",
            };
            ui.label(state).on_hover_text(crate::problem::shown(draft.level.path()));
            if let Some(proof) = self.workspace.proofs.of.get(draft.level.path()) {
                let text =
                    egui::RichText::new(crate::content::text::title(proof.name())).color(proof_colour(ui, proof));
                if ui.link(text).on_hover_text(proof.detail()).clicked() {
                    self.editor.wanted_tab = Some(Tab::Proofs);
                }
            }
            if let Some(view) = self.editor.view.filter(|_| self.editing && draft.theme().scene.is_none()) {
                let size = self.editor.selection.map_or(draft.level.size, Area::size);
                ui.weak(format!("{} × {}   {:.0} px", size.width, size.height, view.zoom));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(egui::Label::new(hint).truncate()));
        });
    }
}
