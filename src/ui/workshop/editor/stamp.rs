//! The Stamp tool, which paints with a piece of the level.

use super::state::Stamp;
use super::tools::Tools;
use crate::authoring::edit::paint::{Area, Placement};
use crate::authoring::workspace::Edit;
use crate::engine::content::grid::CellPos;
use crate::ui::workshop::action::{Action, Actions};

impl Tools<'_> {
    /// Makes the selection the stamp, if there is one.
    pub(super) fn take_stamp(&mut self) {
        let Some(area) = self.state.selection else { return };
        let placement = Placement::new(Area::of(CellPos::default(), area.size()), CellPos::default());
        let mut clip = self.selected_clip(area);
        for actor in &mut clip.actors {
            // What it stamps is new to the level's file.
            actor.entry = None;
        }
        self.state.stamp = Some(Stamp { clip, placement });
        self.state.select(None);
    }

    /// Along a drag, stamps lie side by side with the one at its start.
    pub(super) fn stamp_along(&self, start: CellPos, cells: &[CellPos], last: Option<CellPos>) -> Actions {
        let Some(stamp) = &self.state.stamp else {
            return Actions::one(Action::notify(
                "There is no stamp yet. Drag with the right button over what it is to be.",
            ));
        };
        let first = stamp.around(start);
        let size = first.area().size();
        let placement_at = |pos: &CellPos| {
            let steps = |place: i32, from: i32, side: i32| (place - from).div_euclid(side) * side;
            let mut placement = first;
            placement.corner = first
                .corner
                .offset(steps(pos.x, first.corner.x, size.width), steps(pos.y, first.corner.y, size.height));
            placement
        };
        let mut placements: Vec<Placement> = cells.iter().map(placement_at).collect();
        placements.dedup();
        placements.retain(|placement| Some(*placement) != last.as_ref().map(placement_at));
        let (mut clip, theme) = (stamp.clip.clone(), self.draft.theme());
        clip.keep_open(theme, self.state.options.is_open());
        if self.state.options.skips_blanks {
            clip.cells.retain(|(_, piece)| theme.layers.iter().all(|layer| layer.default != piece.kind));
        }
        Actions::all((!placements.is_empty()).then(|| {
            Edit::level("Stamp", move |level, theme| {
                placements.into_iter().for_each(|placement| clip.put(level, theme, placement))
            })
        }))
    }
}
