//! Has the objects that draw themselves do so.

use super::machine::{Machine, Phase, Subject};
use super::output::Fault;
use super::rules::Hook;
use crate::engine::content::grid::CellPos;
use crate::engine::limits;

/// Cells this far out of view are drawn too, as the camera moves on before the next drawing.
const MARGIN_CELLS: f32 = 6.0;

impl Machine {
    pub fn draw_objects(&mut self) -> Result<(), Fault> {
        self.interface.draws_cells = true;
        let cells = self.run(Phase::Interface, Self::draw_cells);
        self.interface.draws_cells = false;
        cells.and_then(|()| self.run(Phase::Interface, Self::draw_actors))
    }

    fn draw_actors(&mut self) -> Result<(), Fault> {
        for index in 0..self.world.actors.len() {
            let actor = &self.world.actors[index];
            if let Some(draw) = self.rules.kind_fn(actor.piece.kind, Hook::Draw as usize, 0) {
                self.call_for(Subject::Actor(actor.id), draw, &[])?;
            }
        }
        Ok(())
    }

    fn draw_cells(&mut self) -> Result<(), Fault> {
        let rules = self.rules.clone();
        if rules.cell_drawers.iter().all(Option::is_none) {
            return Ok(());
        }
        let (size, [left, top, right, bottom]) = (self.world.size, self.view());
        let span = |low: f32, high: f32, side: i32| {
            ((low - MARGIN_CELLS) as i32).max(0)..((high + MARGIN_CELLS) as i32).min(side)
        };
        for layer in 0..self.world.layers.len() {
            for y in span(top, bottom, size.height) {
                for pos in span(left, right, size.width).map(|x| CellPos::new(x, y)) {
                    let piece = self.world.layers[layer].get(pos);
                    if let Some(draw) = piece.and_then(|piece| rules.cell_drawers[usize::from(piece.kind.0)]) {
                        self.call_for(Subject::Cell(layer as u8, pos), draw, &[])?;
                    }
                }
                // The rest would be dropped, or would take more steps than a drawing has.
                if self.output.shapes.len() >= limits::OUTPUTS || self.meter.left < limits::TICK_STEPS / 2 {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
