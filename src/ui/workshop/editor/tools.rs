//! The tools: what a press, a drag and a release do, from the pointer or from the keyboard. They only build edits.

use super::handles;
use super::state::{self, suits_scenes};
use super::state::{Afloat, Chosen, Drag, EditorAction, EditorState, Grip, Side};
use crate::authoring::edit::paint;
use crate::authoring::edit::paint::{Area, Placement};
use crate::authoring::workspace::{Edit, Workspace};
use crate::engine::content::grid::{CellPos, Piece};
use crate::engine::content::scenario::Object;
use crate::engine::content::theme::KindId;
use crate::engine::draw;
use crate::engine::run::Setup;

use crate::host::desktop::system;
use crate::ui::common::commands::{Command, Tool};
use crate::ui::workshop::action::ViewMove;
use crate::ui::workshop::action::{Action, Actions};
use crate::ui::workshop::tab::Tab;
use egui::Rect;
use std::collections::BTreeMap;

/// The editor's state, at work on one version of the level. Make it anew once its edits have been applied.
pub struct Tools<'a> {
    pub state: &'a mut EditorState,
    pub workspace: &'a Workspace,
    pub draft: &'a Setup,
}

impl Tools<'_> {
    pub(super) fn is_scene(&self) -> bool {
        self.draft.theme().scene.is_some()
    }

    pub fn act(&mut self, action: EditorAction) -> Actions {
        match action {
            EditorAction::SetOptions(options) => self.state.options = options,
            EditorAction::Hold(side, name) => {
                if let Some(kind) = self.draft.theme().kind_named(&name) {
                    self.state.hold(side, self.draft.theme(), kind);
                }
            }
            EditorAction::Mix(kind) => {
                let is_held = self.state.brush(Side::Left).is_some_and(|brush| brush.kind == kind);
                if self.state.mixed.extract_if(.., |own| *own == kind).count() == 0 && !is_held {
                    self.state.mixed.push(kind);
                }
            }
            EditorAction::Carry(name, value) => self.state.carry(name, value),
            EditorAction::UseTool(tool) => {
                self.state.tool = tool;
                self.state.drag = None;
                if tool == Tool::Stamp {
                    self.take_stamp();
                }
            }
            EditorAction::Choose(chosen) => {
                self.state.chosen = chosen;
                self.state.group.clear();
            }
            EditorAction::SelectLast(count) => {
                let first = self.draft.level.objects.len().saturating_sub(count);
                self.select_objects(|index| index >= first);
            }
            EditorAction::SelectCell(pos) => {
                self.state.cursor = pos;
                self.state.select(Some(Area::between(pos, pos)));
                return Actions::one(ViewMove::Reveal(pos));
            }
            EditorAction::PointAt(pos) => return self.drag_to(pos),
            EditorAction::Press { pos, tool, side, grip, adds } => {
                self.state.cursor = pos;
                return self.begin_drag(tool, side, grip, adds);
            }
            EditorAction::Release => return self.end_drag(),
            EditorAction::Step { dx, dy, selecting } => return self.move_cursor(dx, dy, selecting),
            EditorAction::KeepAfloat(floating) => {
                self.state.afloat = Some(Afloat { floating, shown: self.draft.clone() })
            }
            EditorAction::Unlock(hash) => self.state.unlocked.push(hash),
            EditorAction::ForgetLevel => self.state.forget_level(),
        }
        Actions::none()
    }

    /// At the cursor.
    pub(super) fn begin_drag(&mut self, tool: Tool, side: Side, grip: Option<Grip>, adds: bool) -> Actions {
        let pos = self.state.cursor;
        let moves_selection = matches!(tool, Tool::Select | Tool::Wand) && !adds && self.is_selected(pos);
        let tool = match tool {
            _ if self.is_scene() && (moves_selection || !suits_scenes(tool)) => Tool::Object,
            _ if moves_selection => Tool::Select,
            tool => tool,
        };
        self.state.drag = Some(Drag {
            tool,
            side,
            from: pos,
            to: pos,
            by_keyboard: false,
            moves_selection,
            grip,
            seed: system::fresh_seed(),
        });
        let mut actions = Actions::one(Edit::EndGesture);
        match tool {
            Tool::Pencil if self.is_scene() => {
                actions.extend(self.paint("Pencil", side, vec![pos]));
                actions.push(EditorAction::Choose(Some(Chosen::Object(self.draft.level.objects.len()))));
                actions.push(Action::ShowTab(Tab::Inspector));
            }
            Tool::Pencil => actions.extend(self.paint("Pencil", side, vec![pos])),
            Tool::Eraser => actions.push(self.erase(vec![pos])),
            Tool::Fill => actions.extend(self.paint("Fill", side, self.flood(side, pos))),
            Tool::Picker => {
                if let Some(piece) = self.thing_at(pos).and_then(|chosen| chosen.piece(&self.draft.level)) {
                    self.state.set_brush(side, piece.clone());
                }
            }
            Tool::Wand => self.select_kind(pos, adds),
            Tool::Stamp if side == Side::Left => actions.extend(self.stamp_along(pos, &[pos], None)),
            Tool::Object if grip.is_none() => {
                self.state.chosen = self.thing_at(pos);
                if !self.is_selected(pos) {
                    self.state.group.clear();
                }
                actions.push(Action::ShowTab(Tab::Inspector));
            }
            _ => {}
        }
        actions
    }

    /// The touching cells of one kind, in what shows, and within the selection if they begin there. In a
    /// selection by kind, all of that.
    fn flood(&self, side: Side, pos: CellPos) -> Vec<CellPos> {
        if let Some(area) =
            self.state.selection.filter(|_| !self.state.selected_kinds.is_empty() && self.is_selected(pos))
        {
            let clip = self.selected_clip(area);
            let cells = clip.cells.iter().map(|(pos, _)| *pos).chain(clip.actors.iter().map(Object::cell));
            return cells.map(|pos| pos.offset(area.min.x, area.min.y)).collect();
        }
        let layer = self.state.brush(side).map_or(0, |piece| self.draft.theme()[piece.kind].layer);
        let play = self.workspace.play();
        let layers = match state::shown_world(play) {
            Some((_, running)) if !play.is_editing() => &running.layers,
            _ => &self.draft.level.layers,
        };
        let mut cells = layers.get(layer).map(|grid| paint::flood(grid, pos)).unwrap_or_default();
        if let Some(area) = self.state.selection.filter(|area| area.contains(pos)) {
            cells.retain(|&cell| area.contains(cell));
        }
        cells
    }

    pub(super) fn drag_to(&mut self, pos: CellPos) -> Actions {
        let size = self.draft.level.size;
        let is_scene = self.is_scene();
        let inside = if is_scene {
            pos
        } else {
            CellPos::new(pos.x.min(size.width - 1).max(0), pos.y.min(size.height - 1).max(0))
        };
        self.state.cursor = inside;
        let Some(drag) = &mut self.state.drag else { return Actions::none() };
        let pos = if matches!(drag.tool, Tool::Pencil | Tool::Eraser) { pos } else { inside };
        let last = std::mem::replace(&mut drag.to, pos);
        let Drag { tool, side, grip, from, .. } = *drag;
        let objects = self.scene_objects();
        match (tool, self.state.chosen) {
            _ if last == pos => Actions::none(),
            (Tool::Pencil, _) if !is_scene => self.paint("Pencil", side, paint::line(last, pos)),
            (Tool::Stamp, _) if side == Side::Left => self.stamp_along(from, &paint::line(last, pos), Some(last)),
            (Tool::Eraser, _) if !is_scene => Actions::one(self.erase(paint::line(last, pos))),
            (Tool::Object, Some(Chosen::Object(index))) => Actions::one(Edit::level("Move", move |level, theme| {
                if let Some((grip, object)) = grip.zip(level.objects.get_mut(index)) {
                    return handles::drag_corner(&mut object.piece, theme, grip, pos);
                }
                let moved = level.objects.iter_mut().enumerate().filter(|(index, _)| objects.contains(index));
                paint::move_together(
                    moved.map(|(_, object)| object).collect(),
                    theme,
                    [(pos.x - last.x).into(), (pos.y - last.y).into()],
                );
            })),
            _ => Actions::none(),
        }
    }

    pub(super) fn end_drag(&mut self) -> Actions {
        let Some(drag) = self.state.drag else { return Actions::none() };
        let actions = self.finish(drag);
        self.state.drag = None;
        actions
    }

    fn finish(&mut self, drag: Drag) -> Actions {
        let dx = drag.to.x - drag.from.x;
        let dy = drag.to.y - drag.from.y;
        let has_moved = drag.to != drag.from;
        match (drag.tool, self.state.chosen) {
            (Tool::Line | Tool::Rectangle | Tool::Scatter, _) => {
                self.paint(Command::Tool(drag.tool).about().label, drag.side, self.state.shape_of(&drag))
            }
            (Tool::Stamp, _) if drag.side == Side::Right => {
                self.state.select(Some(Area::between(drag.from, drag.to)));
                self.take_stamp();
                Actions::none()
            }
            (Tool::Select, _) if self.is_scene() => {
                self.select_between([drag.from, drag.to]);
                Actions::none()
            }
            (Tool::Select, _) if !drag.moves_selection || self.state.selection.is_none() => {
                self.state.afloat = None;
                self.state.select((drag.side == Side::Left).then(|| Area::between(drag.from, drag.to)));
                Actions::none()
            }
            (Tool::Select, _) if has_moved => {
                self.rearrange("Move", |placement| placement.corner = placement.corner.offset(dx, dy))
            }
            (Tool::Object, Some(Chosen::Cell(layer, from))) if has_moved => {
                let to = from.offset(dx, dy);
                self.state.chosen = Some(Chosen::Cell(layer, to));
                Actions::one(Edit::level("Move", move |level, theme| {
                    let placement = Placement::new(Area::between(from, from), to);
                    paint::rearrange(level, theme, placement, |name| name == theme.layers[layer].name);
                }))
            }
            _ => Actions::none(),
        }
    }

    pub(super) fn paint(&self, label: &str, side: Side, cells: Vec<CellPos>) -> Actions {
        let (theme, seed) = (self.draft.theme(), self.state.drag.map_or_else(system::fresh_seed, |drag| drag.seed));
        let mut by_kind: BTreeMap<KindId, (Piece, Vec<CellPos>)> = BTreeMap::new();
        for (pos, piece) in
            cells.into_iter().filter_map(|pos| Some((pos, self.state.piece_at(theme, side, pos, seed)?)))
        {
            by_kind.entry(piece.kind).or_insert((piece, Vec::new())).1.push(pos);
        }
        Actions::all(by_kind.into_values().map(|(piece, cells)| match theme.editor_layer(piece.kind) {
            layer if self.state.options.is_open()(layer) => Edit::Paint { label: label.into(), piece, cells }.into(),
            layer => Action::notify(format!("The layer `{layer}` is locked or hidden; open it under Layers.")),
        }))
    }

    /// In a scene, it is the object at the first of the cells that goes.
    pub(super) fn erase(&mut self, cells: Vec<CellPos>) -> Edit {
        let object = cells.first().filter(|_| self.is_scene()).and_then(|&pos| self.thing_at(pos));
        self.state.chosen = None;
        self.state.group.clear();
        match object {
            Some(Chosen::Object(index)) => remove_object("Erase", index),
            _ => Edit::Erase { cells, closed_layers: self.state.options.closed_layers() },
        }
    }

    /// The topmost thing on an open layer, preferring what is not a layer's blank.
    pub(super) fn thing_at(&self, pos: CellPos) -> Option<Chosen> {
        let level = &self.draft.level;
        let theme = self.draft.theme();
        let is_open = self.state.options.is_open();
        let objects =
            (0..level.objects.len()).filter(|&index| is_open(theme.editor_layer(level.objects[index].piece.kind)));
        if self.is_scene() {
            return self.smallest_at(objects, pos).map(Chosen::Object);
        }
        let depth = |index: &usize| theme[level.objects[*index].piece.kind].depth;
        let top =
            objects.filter(|&index| level.objects[index].cell() == pos).max_by(|a, b| depth(a).total_cmp(&depth(b)));
        let layers = (0..level.layers.len())
            .filter(|&layer| is_open(&theme.layers[layer].name) && level.size.index(pos).is_some());
        let is_blank = |layer: &usize| {
            level.layers[*layer].get(pos).is_some_and(|piece| piece.kind == theme.layers[*layer].default)
        };
        top.map(Chosen::Object).or(layers.min_by_key(is_blank).map(|layer| Chosen::Cell(layer, pos)))
    }

    /// Of a scene's objects that cover a point, the chosen one, else the smallest.
    fn smallest_at(&self, objects: impl Iterator<Item = usize>, pos: CellPos) -> Option<usize> {
        let spot = draw::to_plane(self.draft.theme(), [pos.x.into(), pos.y.into()]).into();
        let rects = objects.map(|index| (index, handles::object_rect(self.workspace.play(), self.draft, index)));
        let rank = |(index, rect): &(usize, Rect)| {
            if self.state.chosen == Some(Chosen::Object(*index)) { 0.0 } else { rect.area() }
        };
        rects.filter(|(_, rect)| rect.contains(spot)).min_by(|a, b| rank(a).total_cmp(&rank(b))).map(|(index, _)| index)
    }
}

pub(super) fn remove_object(label: &str, index: usize) -> Edit {
    Edit::level(label, move |level, _| {
        if index < level.objects.len() {
            level.objects.remove(index);
        }
    })
}
