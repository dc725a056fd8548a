//! The tools: what a press, a drag and a release do, from the pointer or from the keyboard.

use super::{Chosen, Tab};
use crate::app::canvas::View;
use crate::app::{App, look};
use crate::content::grid::{CellPos, Piece};
use crate::content::stable_hash::mix;
use crate::edit::paint::{self, Area};
use crate::sim::Setup;
use egui::{Color32, PointerButton, Response, Stroke, StrokeKind, Ui};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Pencil,
    Line,
    Rectangle,
    Fill,
    Scatter,
    Eraser,
    Picker,
    Select,
    Object,
}

impl Tool {
    pub fn suits_scenes(self) -> bool {
        matches!(self, Self::Pencil | Self::Eraser | Self::Picker | Self::Object)
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Pencil => "Each mouse button places its own kind. Ctrl+click picks one up.",
            Self::Line => "Drag from one end to the other.",
            Self::Rectangle => "Drag from corner to corner.",
            Self::Fill => "Click to fill all touching cells of the same kind.",
            Self::Scatter => "Drag over an area to sprinkle it by dice.",
            Self::Eraser => "Drag to empty cells on every open layer.",
            Self::Picker => "Click to take a kind, with its state, onto that button.",
            Self::Select => "Drag to select; drag the selection to move it.",
            Self::Object => "Click an object to inspect it; drag it to move it.",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Drag {
    tool: Tool,
    /// 0 for the left button and 1 for the right.
    side: usize,
    from: CellPos,
    to: CellPos,
    pub by_keyboard: bool,
    /// The selection is being moved.
    moving: bool,
    /// The rectangle and corner of the chosen object that is held.
    pub(super) handle: Option<(usize, usize)>,
    seed: u64,
}

impl App {
    pub(in crate::app) fn use_tools(&mut self, ui: &Ui, view: View, response: &Response) {
        let Some(draft) = self.workspace.draft.clone() else { return };
        let over = |pos: egui::Pos2| {
            view.rect.contains(pos)
                && (response.hovered()
                    || response.is_pointer_button_down_on()
                    || response.clicked()
                    || response.drag_stopped())
        };
        // Every event counts, not only the last of a frame, so that a quick stroke has no gaps.
        for event in ui.input(|input| input.events.clone()) {
            match event {
                egui::Event::PointerMoved(pos)
                    if over(pos) || self.editor.drag.is_some_and(|drag| !drag.by_keyboard) =>
                {
                    self.drag_to(view.cell_at(draft.theme(), pos))
                }
                egui::Event::PointerButton {
                    pos,
                    button: button @ (PointerButton::Primary | PointerButton::Secondary),
                    pressed,
                    modifiers,
                } => {
                    if !pressed {
                        self.end_drag();
                    } else if over(pos)
                        && self.dialog.is_none()
                        && !ui.input(|input| input.key_down(egui::Key::Space) && self.editing)
                    {
                        self.editor.cursor = view.cell_at(draft.theme(), pos);
                        let tool = if modifiers.command { Tool::Picker } else { self.editor.tool };
                        let handle = self.handle_at(&draft, view, pos).filter(|_| tool == Tool::Object);
                        self.begin_drag(tool, usize::from(button == PointerButton::Secondary), false, handle);
                    }
                }
                _ => {}
            }
        }
        self.draw_tools(ui, view, &draft, response.hovered());
    }

    pub(super) fn begin_drag(&mut self, tool: Tool, side: usize, by_keyboard: bool, handle: Option<(usize, usize)>) {
        let (Some(draft), pos) = (self.workspace.draft.clone(), self.editor.cursor) else { return };
        let tool = if draft.theme().scene.is_some() && !tool.suits_scenes() { Tool::Object } else { tool };
        let moving = tool == Tool::Select && self.editor.selection.is_some_and(|area| area.contains(pos));
        self.workspace.documents.end_gesture();
        self.editor.drag = Some(Drag {
            tool,
            side,
            from: pos,
            to: pos,
            by_keyboard,
            moving,
            handle,
            seed: crate::app::play::fresh_seed(),
        });
        match tool {
            Tool::Pencil => self.paint_cells("Pencil", side, &[pos]),
            Tool::Eraser => self.erase_cells(&[pos]),
            Tool::Fill => {
                let layer = self.brush(side).map_or(0, |piece| draft.theme()[piece.kind].layer);
                let running = self.workspace.frame.as_ref().filter(|_| !self.editing).map(|frame| &frame.world.layers);
                let cells = running
                    .unwrap_or(&draft.level.layers)
                    .get(layer)
                    .map(|grid| paint::flood(grid, pos))
                    .unwrap_or_default();
                let selection = self.editor.selection.filter(|area| area.contains(pos));
                self.paint_cells(
                    "Fill",
                    side,
                    &cells
                        .into_iter()
                        .filter(|&cell| selection.is_none_or(|area| area.contains(cell)))
                        .collect::<Vec<_>>(),
                );
            }
            Tool::Picker => self
                .object_at(&draft, pos)
                .and_then(|chosen| chosen_piece(&draft, chosen))
                .into_iter()
                .for_each(|piece| self.set_brush(side, piece)),
            Tool::Object if handle.is_none() => {
                (self.editor.chosen, self.editor.wanted_tab) = (self.object_at(&draft, pos), Some(Tab::Inspector))
            }
            _ => {}
        }
        if by_keyboard && matches!(tool, Tool::Pencil | Tool::Eraser | Tool::Fill | Tool::Picker) {
            self.editor.drag = None;
        }
    }

    pub(super) fn drag_to(&mut self, pos: CellPos) {
        let Some(draft) = self.workspace.draft.clone() else { return };
        let size = draft.level.size;
        let inside = CellPos::new(pos.x.min(size.width - 1).max(0), pos.y.min(size.height - 1).max(0));
        let is_scene = draft.theme().scene.is_some();
        self.editor.cursor = if is_scene { pos } else { inside };
        let Some(drag) = self.editor.drag.as_mut() else { return };
        let pos = if is_scene || matches!(drag.tool, Tool::Pencil | Tool::Eraser) { pos } else { inside };
        let (drag, last) = (*drag, std::mem::replace(&mut drag.to, pos));
        match (drag.tool, self.editor.chosen) {
            _ if last == pos => {}
            (Tool::Pencil, _) if !is_scene => self.paint_cells("Pencil", drag.side, &paint::line(last, pos)),
            (Tool::Eraser, _) if !is_scene => self.erase_cells(&paint::line(last, pos)),
            (Tool::Object, Some(Chosen::Object(index))) => self.workspace.edit_level("Move", |level, theme| {
                let Some(object) = level.objects.get_mut(index) else { return };
                match drag.handle {
                    Some(handle) => super::handles::drag_corner(&mut object.piece, theme, handle, pos),
                    None => paint::move_object(object, theme, [(pos.x - last.x).into(), (pos.y - last.y).into()]),
                }
            }),
            _ => {}
        }
    }

    pub(super) fn end_drag(&mut self) {
        let (Some(drag), Some(draft)) = (self.editor.drag.take(), self.workspace.draft.clone()) else { return };
        let (dx, dy) = (drag.to.x - drag.from.x, drag.to.y - drag.from.y);
        match (drag.tool, self.editor.selection, self.editor.chosen) {
            (Tool::Line | Tool::Rectangle | Tool::Scatter, ..) => {
                self.paint_cells(&format!("{:?}", drag.tool), drag.side, &self.shape_of(&drag))
            }
            (Tool::Select, Some(area), _) if drag.moving => {
                self.rearrange("Move", area, |pos| pos.offset(dx, dy));
                self.editor.selection = Some(Area::of(area.min.offset(dx, dy), area.size()));
            }
            (Tool::Select, ..) => self.editor.selection = (drag.side == 0).then(|| Area::between(drag.from, drag.to)),
            (Tool::Object, _, Some(Chosen::Cell(layer, from))) if (dx, dy) != (0, 0) => {
                let (name, to) = (&draft.theme().layers[layer].name, from.offset(dx, dy));
                self.workspace.edit_level("Move", |level, theme| {
                    paint::rearrange(level, theme, Area::between(from, from), |own| own == name, |_| to)
                });
                self.editor.chosen = Some(Chosen::Cell(layer, to));
            }
            _ => {}
        }
    }

    /// The cells that a line, a rectangle or a scatter covers.
    fn shape_of(&self, drag: &Drag) -> Vec<CellPos> {
        let area = Area::between(drag.from, drag.to);
        let by_dice = |pos: &CellPos| {
            mix(drag.seed ^ ((pos.x as u64) << 40) ^ ((pos.y as u64) << 20)) % 100 < self.editor.scatter_percent.into()
        };
        match drag.tool {
            Tool::Line => paint::line(drag.from, drag.to),
            Tool::Rectangle => area.cells().filter(|&pos| self.editor.filled || area.is_rim(pos)).collect(),
            Tool::Scatter => area.cells().filter(by_dice).collect(),
            _ => Vec::new(),
        }
    }

    pub(super) fn paint_cells(&mut self, label: &str, side: usize, cells: &[CellPos]) {
        self.brush(side).into_iter().for_each(|piece| self.paint_piece(label, &piece, cells));
    }

    pub(super) fn paint_piece(&mut self, label: &str, piece: &Piece, cells: &[CellPos]) {
        let Some(layer) = self.workspace.draft.as_ref().map(|draft| draft.theme().editor_layer(piece.kind).to_owned())
        else {
            return;
        };
        if !self.editor.is_open(&layer) {
            return self.toast(format!("The layer `{layer}` is locked or hidden; open it under Layers."));
        }
        self.workspace.paint(label, piece, cells, !self.editing);
    }

    pub(super) fn erase_cells(&mut self, cells: &[CellPos]) {
        let Some(draft) = self.workspace.draft.clone() else { return };
        let in_scene = draft.theme().scene.and(cells.first()).and_then(|&pos| self.object_at(&draft, pos));
        self.editor.chosen = None;
        if let Some(Chosen::Object(index)) = in_scene {
            return self.workspace.edit_level("Erase", |level, _| drop(level.objects.remove(index)));
        }
        self.workspace.erase(cells, |layer| self.editor.is_open(layer), !self.editing);
    }

    pub(super) fn rearrange(&mut self, label: &str, area: Area, to: impl Fn(CellPos) -> CellPos) {
        self.workspace.edit_level(label, |level, theme| {
            paint::rearrange(level, theme, area, |layer| self.editor.is_open(layer), to)
        });
    }

    /// The topmost thing on an open layer, preferring what is not a layer's blank.
    pub(super) fn object_at(&self, draft: &Setup, pos: CellPos) -> Option<Chosen> {
        let (level, theme) = (&draft.level, draft.theme());
        let is_open = |index: &usize| self.editor.is_open(theme.editor_layer(level.objects[*index].piece.kind));
        if theme.scene.is_some() {
            let spot = crate::draw::to_plane(theme, [pos.x.into(), pos.y.into()]).into();
            let hits = (0..level.objects.len())
                .filter(is_open)
                .map(|index| (index, self.object_rect(draft, index)))
                .filter(|(_, rect)| rect.contains(spot));
            let rank = |(index, rect): &(usize, egui::Rect)| {
                if self.editor.chosen == Some(Chosen::Object(*index)) { 0.0 } else { rect.area() }
            };
            return hits.min_by(|a, b| rank(a).total_cmp(&rank(b))).map(|(index, _)| Chosen::Object(index));
        }
        let objects = (0..level.objects.len()).filter(is_open).filter(|&index| level.objects[index].cell() == pos);
        let top = objects.max_by(|&a, &b| {
            theme[level.objects[a].piece.kind].depth.total_cmp(&theme[level.objects[b].piece.kind].depth)
        });
        let layers = (0..level.layers.len())
            .filter(|&layer| self.editor.is_open(&theme.layers[layer].name) && level.size.index(pos).is_some());
        let is_blank = |layer: &usize| {
            level.layers[*layer].get(pos).is_some_and(|piece| piece.kind == theme.layers[*layer].default)
        };
        top.map(Chosen::Object).or(layers.min_by_key(is_blank).map(|layer| Chosen::Cell(layer, pos)))
    }

    fn draw_tools(&mut self, ui: &Ui, view: View, draft: &Setup, hovered: bool) {
        let (painter, theme) = (ui.painter_at(view.rect), draft.theme());
        let outline = |rect: egui::Rect, colour: Color32| {
            painter.rect_stroke(rect, 0.0, Stroke::new(3.5, look::SHADE), StrokeKind::Middle);
            painter.rect_stroke(rect, 0.0, Stroke::new(1.5, colour), StrokeKind::Middle);
        };
        let area_rect = |area: Area| view.cell_rect(area.min).union(view.cell_rect(area.max));
        let mut selection = self.editor.selection;
        if let Some((drag, brush)) = self.editor.drag.and_then(|drag| Some((drag, self.brush(drag.side)?))) {
            let mut preview = ui.ctx().layer_painter(ui.layer_id()).with_clip_rect(view.rect);
            preview.set_opacity(0.75);
            for rect in self
                .shape_of(&drag)
                .into_iter()
                .map(|pos| view.cell_rect(pos))
                .filter(|rect| view.rect.intersects(*rect))
            {
                self.atlas.paint(&preview, theme[brush.kind].icon(), rect.center(), view.zoom);
            }
            selection = match (drag.tool, selection) {
                (Tool::Select, Some(area)) if drag.moving => {
                    Some(Area::of(area.min.offset(drag.to.x - drag.from.x, drag.to.y - drag.from.y), area.size()))
                }
                (Tool::Select | Tool::Scatter, _) => Some(Area::between(drag.from, drag.to)),
                _ => selection,
            };
        }
        if let Some(rect) = selection.map(area_rect) {
            painter.rect_filled(rect, 0.0, look::SECOND.gamma_multiply(0.15));
            outline(rect, look::SECOND);
        }
        match self.editor.chosen.filter(|_| self.editor.tool == Tool::Object) {
            Some(Chosen::Cell(_, pos)) => outline(view.cell_rect(pos), look::ACCENT),
            Some(Chosen::Object(index)) if index < draft.level.objects.len() => {
                let rect = self.object_rect(draft, index);
                outline(view.rect_of([rect.min.x, rect.min.y, rect.max.x, rect.max.y]), Color32::WHITE);
                self.draw_handles(&painter, view, draft, index);
            }
            _ => {}
        }
        if theme.scene.is_none() && (hovered || self.editing) {
            outline(view.cell_rect(self.editor.cursor), Color32::WHITE);
        }
    }
}

pub(super) fn chosen_piece(draft: &Setup, chosen: Chosen) -> Option<Piece> {
    match chosen {
        Chosen::Cell(layer, pos) => draft.level.layers.get(layer)?.get(pos).cloned(),
        Chosen::Object(index) => draft.level.objects.get(index).map(|object| object.piece.clone()),
    }
}
