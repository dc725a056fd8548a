//! The selection in the level: by area or by kind, and copying, pasting, moving, flipping and turning it.

use super::state::{Afloat, Chosen, EditorAction, Stamp};
use super::tools::Tools;
use crate::authoring::edit::clip::Clip;
use crate::authoring::edit::clip::{self, Floating};
use crate::authoring::edit::paint::{self, Area, Placement};
use crate::authoring::workspace::Edit;
use crate::engine::content::grid::CellPos;
use crate::engine::content::text::sentence;
use crate::ui::common::commands::Tool;
use crate::ui::workshop::action::{Action, Actions};

impl Tools<'_> {
    pub(super) fn is_selected(&self, pos: CellPos) -> bool {
        if self.is_scene() {
            return matches!(self.thing_at(pos), Some(Chosen::Object(index)) if self.state.group.contains(&index));
        }
        let kinds = &self.state.selected_kinds;
        let here = || paint::pieces_in(&self.draft.level, self.draft.theme(), Area::between(pos, pos), |_| true);
        self.state.selection.is_some_and(|area| area.contains(pos))
            && (kinds.is_empty() || here().iter().any(|(_, piece)| kinds.contains(&piece.kind)))
    }

    /// All of the kind that is at a place.
    pub(super) fn select_kind(&mut self, pos: CellPos, adds: bool) {
        let level = &self.draft.level;
        let kind = self.thing_at(pos).and_then(|thing| thing.piece(level)).map(|piece| piece.kind);
        let mut kinds = std::mem::take(&mut self.state.selected_kinds);
        kinds.retain(|_| adds);
        kinds.extend(kind);
        if self.is_scene() {
            self.select_objects(|index| kinds.contains(&level.objects[index].piece.kind));
        } else {
            let cells = level.layers.iter().flat_map(|grid| grid.iter()).map(|(pos, piece)| (pos, piece.kind));
            let all = cells.chain(level.objects.iter().map(|object| (object.cell(), object.piece.kind)));
            self.state.selection = Area::around(all.filter(|(_, kind)| kinds.contains(kind)).map(|(pos, _)| pos));
        }
        self.state.afloat = None;
        self.state.selected_kinds = kinds;
    }

    /// What is selected of an area.
    pub(super) fn selected_clip(&self, area: Area) -> Clip {
        let (theme, kinds, is_open) = (self.draft.theme(), &self.state.selected_kinds, self.state.options.is_open());
        let is_selected = |kind| is_open(theme.editor_layer(kind)) && (kinds.is_empty() || kinds.contains(&kind));
        Clip::of(&self.draft.level, theme, area, is_selected)
    }

    /// The selection or the whole map, taken up but not yet moved.
    fn lifted(&self) -> Floating {
        let (area, beneath) = (self.state.working_area(&self.draft.level), self.draft.level.clone());
        if self.state.selected_kinds.is_empty() {
            return Floating { beneath, pasted: None, taken: None, placement: Placement::new(area, area.min) };
        }
        let placement = Placement::new(Area::of(CellPos::default(), area.size()), area.min);
        Floating {
            beneath,
            pasted: Some(self.selected_clip(area)),
            taken: Some((area, self.state.selected_kinds.clone())),
            placement,
        }
    }

    pub(super) fn turn(&mut self) -> Actions {
        if self.state.selection.is_none() && self.held_stamp().is_none() {
            return Actions::one(Edit::level("Turn", paint::turn_map)).then(EditorAction::ForgetLevel);
        }
        self.rearrange("Turn", Placement::turn)
    }

    fn held_stamp(&mut self) -> Option<&mut Stamp> {
        self.state.stamp.as_mut().filter(|_| self.state.tool == Tool::Stamp)
    }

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

    /// Moves, flips or turns the stamp, or what floats, or else the selection or the whole map.
    pub(super) fn rearrange(&mut self, label: &str, change: impl FnOnce(&mut Placement)) -> Actions {
        if let Some(stamp) = self.held_stamp() {
            change(&mut stamp.placement);
            return Actions::none();
        }
        let had_selection = self.state.selection.is_some();
        let mut floating = self.floating().unwrap_or_else(|| self.lifted());
        change(&mut floating.placement);
        let area = floating.placement.area();
        let mut actions = self.show_floating(label, floating);
        let size = self.draft.level.size;
        if area.size().width > size.width || area.size().height > size.height {
            actions.push(Action::notify(
                "Turned, it is too long for the map, and what lies outside is lost when you put it down.",
            ));
        } else if [area.min, area.max].iter().any(|&corner| self.draft.level.size.index(corner).is_none()) {
            actions
                .push(Action::notify("Part of the selection lies outside the map. Drag it in before you put it down."));
        }
        if !had_selection {
            self.state.selection = None;
        }
        actions
    }

    /// Erases the selection or the cell at the cursor. What floats leaves what was beneath it.
    pub(super) fn erase_selection(&mut self) -> Edit {
        let by_kind = || (!self.state.selected_kinds.is_empty()).then(|| self.lifted());
        let Some(floating) = self.floating().or_else(by_kind) else {
            return self.erase(self.selection_or_cursor().cells().collect());
        };
        self.state.afloat = None;
        let is_open = self.state.options.is_open();
        Edit::level_from("Erase", floating.beneath.clone(), move |level, theme| floating.remove(level, theme, is_open))
    }

    fn selection_or_cursor(&self) -> Area {
        self.state.selection.unwrap_or(Area::between(self.state.cursor, self.state.cursor))
    }

    pub(super) fn copy_selection(&self, ctx: &egui::Context) {
        if let Some(area) = self.state.selection.filter(|_| !self.state.selected_kinds.is_empty()) {
            return ctx.copy_text(self.selected_clip(area).to_list(self.draft.theme()));
        }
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
        let mut clip = match Clip::read(text, level, self.draft.theme()) {
            Ok(clip) => clip,
            Err(why) => return Actions::one(Action::notify(sentence(&why))),
        };
        if self.is_scene() {
            return self.paste_objects(clip);
        }
        self.state.selected_kinds.clear();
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
        actions.extend(
            self.show_floating(
                "Paste",
                Floating { beneath: level.clone(), pasted: Some(clip), taken: None, placement },
            ),
        );
        actions
    }
}
