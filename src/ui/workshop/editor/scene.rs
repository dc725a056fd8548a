//! Several objects of a scene at once: selecting, copying, pasting and deleting them.

use super::handles;
use super::state::{Chosen, EditorAction};
use super::tools::Tools;
use crate::authoring::edit::clip::Clip;
use crate::authoring::workspace::Edit;
use crate::engine::content::grid::CellPos;
use crate::engine::draw;
use crate::ui::common::commands::Tool;
use crate::ui::workshop::action::{Action, Actions};
use egui::Rect;

impl Tools<'_> {
    /// The selected ones, or else the one that is chosen.
    pub(super) fn scene_objects(&self) -> Vec<usize> {
        let chosen = if let Some(Chosen::Object(index)) = self.state.chosen { Some(index) } else { None };
        let mut objects = if self.state.group.is_empty() { Vec::from_iter(chosen) } else { self.state.group.clone() };
        objects.retain(|&index| index < self.draft.level.objects.len());
        objects
    }

    /// Those on open layers.
    pub(super) fn select_objects(&mut self, is_wanted: impl Fn(usize) -> bool) {
        let (objects, is_open) = (&self.draft.level.objects, self.state.options.is_open());
        let is_free = |&index: &usize| is_open(self.draft.theme().editor_layer(objects[index].piece.kind));
        self.state.group = (0..objects.len()).filter(is_free).filter(|&index| is_wanted(index)).collect();
        self.state.chosen = self.state.group.first().copied().map(Chosen::Object);
    }

    /// Those whose middles lie between two corners.
    pub(super) fn select_between(&mut self, corners: [CellPos; 2]) {
        let (draft, play) = (self.draft, self.workspace.play());
        let [from, to] = corners.map(|pos| draw::to_plane(draft.theme(), [pos.x.into(), pos.y.into()]).into());
        self.select_objects(|index| {
            Rect::from_two_pos(from, to).contains(handles::object_rect(play, draft, index).center())
        });
    }

    pub(super) fn copy_objects(&self, ctx: &egui::Context) -> Option<Action> {
        let actors: Vec<_> =
            self.scene_objects().into_iter().map(|index| self.draft.level.objects[index].clone()).collect();
        if actors.is_empty() {
            return Some(Action::notify("Click an object, or select some, to copy them."));
        }
        ctx.copy_text(Clip { cells: Vec::new(), actors }.to_list(self.draft.theme()));
        None
    }

    pub(super) fn delete_objects(&mut self) -> Edit {
        let mut gone = self.scene_objects();
        gone.sort();
        self.state.select(None);
        self.state.chosen = None;
        Edit::level("Delete", move |level, _| {
            gone.into_iter().rev().for_each(|index| drop(level.objects.remove(index)))
        })
    }

    /// At the cursor. They are selected then, ready to be dragged.
    pub(super) fn paste_objects(&mut self, clip: Clip) -> Actions {
        let count = clip.actors.len();
        if count == 0 || !clip.cells.is_empty() {
            return Actions::one(Action::notify(
                "A scene has no cells to paste into; it takes objects that were copied in one.",
            ));
        }
        let point = [self.state.cursor.x.into(), self.state.cursor.y.into()];
        self.state.tool = Tool::Object;
        let edit = Edit::level("Paste", move |level, theme| clip.put_in_scene(level, theme, point));
        Actions::one(Edit::EndGesture).then(edit).then(EditorAction::SelectLast(count))
    }
}
