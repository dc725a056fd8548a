//! The selection in the level: copying, pasting, moving and flipping it.

use super::state::{Afloat, EditorAction};
use super::tools::Tools;
use crate::authoring::edit::clip::Clip;
use crate::authoring::edit::clip::{self, Floating};
use crate::authoring::edit::paint::{Area, Placement};
use crate::authoring::workspace::Edit;
use crate::engine::content::grid::CellPos;
use crate::engine::content::text::sentence;
use crate::ui::common::commands::Tool;
use crate::ui::workshop::action::{Action, Actions};

impl Tools<'_> {
    fn floating(&self) -> Option<Floating> {
        let Afloat { floating, shown } = self.state.afloat.as_ref()?;
        (self.draft.same(shown) && self.state.selection == Some(floating.placement.area())).then(|| floating.clone())
    }

    fn show_floating(&mut self, label: &str, floating: Floating) -> Actions {
        self.state.selection = Some(floating.placement.area());
        let is_open = self.state.options.is_open();
        let applied = floating.clone();
        let edit =
            Edit::level_from(label, floating.beneath.clone(), move |level, theme| applied.apply(level, theme, is_open));
        Actions::one(Edit::EndGesture).then(edit).then(EditorAction::KeepAfloat(floating))
    }

    /// Moves or flips what floats, or else the selection or the whole map.
    pub(super) fn rearrange(&mut self, label: &str, change: impl FnOnce(&mut Placement)) -> Actions {
        let area = self.state.working_area(&self.draft.level);
        let had_selection = self.state.selection.is_some();
        let lifted =
            || Floating { beneath: self.draft.level.clone(), pasted: None, placement: Placement::new(area, area.min) };
        let mut floating = self.floating().unwrap_or_else(lifted);
        change(&mut floating.placement);
        let actions = self.show_floating(label, floating);
        if !had_selection {
            self.state.selection = None;
        }
        actions
    }

    /// Erases the selection or the cell at the cursor. What floats leaves what was beneath it.
    pub(super) fn erase_selection(&mut self) -> Edit {
        let Some(floating) = self.floating() else { return self.erase(self.selection_or_cursor().cells().collect()) };
        self.state.afloat = None;
        let is_open = self.state.options.is_open();
        Edit::level_from("Erase", floating.beneath.clone(), move |level, theme| floating.remove(level, theme, is_open))
    }

    fn selection_or_cursor(&self) -> Area {
        self.state.selection.unwrap_or(Area::between(self.state.cursor, self.state.cursor))
    }

    pub(super) fn copy_selection(&self, ctx: &egui::Context) {
        ctx.copy_text(clip::copy(
            &self.draft.level,
            self.draft.theme(),
            self.selection_or_cursor(),
            self.state.options.is_open(),
        ));
    }

    /// Lets map text float with its corner at the cursor, ready to be dragged.
    pub fn paste(&mut self, text: &str) -> Actions {
        let level = &self.draft.level;
        if self.is_scene() {
            return Actions::one(Action::notify(
                "A scene has no cells to paste into. Copy an object with the Picker instead.",
            ));
        }
        let mut clip = match Clip::read(text, level, self.draft.theme()) {
            Ok(clip) => clip,
            Err(why) => return Actions::one(Action::notify(sentence(&why))),
        };
        let mut actions = Actions::none();
        if !clip.keep_open(self.draft.theme(), self.state.options.is_open()) {
            actions.push(Action::notify("What belongs on locked or hidden layers was not pasted."));
        }
        if clip.size().area() == 0 {
            return actions;
        }
        let placement = Placement::new(Area::of(CellPos::default(), clip.size()), self.state.cursor);
        if level.size.index(placement.area().max).is_none() {
            actions.push(Action::notify("Part of the paste lies outside the map. Drag it in before you put it down."));
        }
        self.state.tool = Tool::Select;
        actions.extend(self.show_floating("Paste", Floating { beneath: level.clone(), pasted: Some(clip), placement }));
        actions
    }
}
