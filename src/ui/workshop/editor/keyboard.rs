//! Editing by keyboard: the cursor, the pen, and placing kinds by their shortcuts.

use super::shortcuts;
use super::state::{Drag, EditorAction, Pen, Side};
use super::tools::Tools;
use crate::authoring::edit::paint::Area;
use crate::engine::content::grid::CellPos;
use crate::engine::content::theme::KindId;
use crate::ui::common::commands::Tool;
use crate::ui::common::key_press::KeyPress;
use crate::ui::common::key_press::arrow_step;
use crate::ui::player::kinds;
use crate::ui::workshop::action::Actions;
use crate::ui::workshop::action::ViewMove;
use egui::Key;

/// How many steps an arrow makes with Ctrl.
const FAR: usize = 5;
/// One step in a scene, whose y points up.
const SCENE_STEP: i32 = 5;

impl Tools<'_> {
    /// `None` when the key means nothing to the editor itself.
    pub fn key(&mut self, press: KeyPress) -> Option<Actions> {
        let KeyPress { typed: key, modifiers, .. } = press;
        if let Some((dx, dy)) = arrow_step(key) {
            let (dx, dy) = if self.is_scene() { (dx * SCENE_STEP, -dy * SCENE_STEP) } else { (dx, dy) };
            let step = || EditorAction::Step { dx, dy, selecting: modifiers.shift && !self.is_scene() };
            return Some(Actions::all(std::iter::repeat_with(step).take(if modifiers.command { FAR } else { 1 })));
        }
        match key {
            Key::Enter if self.state.drag.is_some() => return Some(self.end_drag()),
            Key::Enter => return Some(self.use_tool(if modifiers.shift { Side::Right } else { Side::Left })),
            Key::Escape => {
                self.state.drag = None;
                self.state.select(None);
                self.state.pen = Pen::Skip;
                self.state.chosen = None;
            }
            Key::OpenBracket => self.turn_brush(-1),
            Key::CloseBracket => self.turn_brush(1),
            _ => return self.place_by_shortcut(press),
        }
        Some(Actions::none())
    }

    /// A tool that needs no second point is done at once.
    fn use_tool(&mut self, side: Side) -> Actions {
        let actions = self.begin_drag(self.state.tool, side, None, false);
        let needs_more = |drag: &Drag| {
            !matches!(drag.tool, Tool::Pencil | Tool::Eraser | Tool::Fill | Tool::Picker | Tool::Wand)
                && (drag.tool, side) != (Tool::Stamp, Side::Left)
        };
        self.state.drag = self.state.drag.filter(needs_more).map(|drag| Drag { by_keyboard: true, ..drag });
        actions
    }

    /// Goes through the kinds in the palette's order.
    fn turn_brush(&mut self, steps: isize) {
        let kinds: Vec<KindId> =
            kinds::groups(self.draft.theme()).into_values().flatten().map(|(kind, _)| kind).collect();
        let held = self.state.brush(Side::Left).and_then(|brush| kinds.iter().position(|&kind| kind == brush.kind));
        if let Some(next) = (held.unwrap_or(0) as isize + steps).checked_rem_euclid(kinds.len() as isize) {
            self.state.hold(Side::Left, self.draft.theme(), kinds[next as usize]);
        }
    }

    pub fn place_by_shortcut(&mut self, press: KeyPress) -> Option<Actions> {
        let kind = shortcuts::kind_for(self.workspace.play().preferences(), self.draft.theme(), press)?;
        self.state.hold(Side::Left, self.draft.theme(), kind);
        Some(self.paint("Place", Side::Left, vec![self.state.cursor]))
    }

    pub(super) fn move_cursor(&mut self, dx: i32, dy: i32, selecting: bool) -> Actions {
        let from = self.state.cursor;
        let mut actions = self.drag_to(from.offset(dx, dy));
        if selecting {
            let opposite = |low: i32, high: i32, own: i32| if own == low { high } else { low };
            let anchor = match self.state.selection.filter(|area| area.contains(from)) {
                Some(Area { min, max }) => CellPos::new(opposite(min.x, max.x, from.x), opposite(min.y, max.y, from.y)),
                None => from,
            };
            self.state.select(Some(Area::between(anchor, self.state.cursor)));
        } else if self.state.drag.is_none() {
            actions.extend(self.use_pen());
        }
        actions.then(ViewMove::Reveal(self.state.cursor))
    }

    pub(super) fn use_pen(&mut self) -> Actions {
        let cells = vec![self.state.cursor];
        match self.state.pen {
            Pen::Draw => self.paint("Pen", Side::Left, cells),
            Pen::Erase => Actions::one(self.erase(cells)),
            Pen::Skip => Actions::none(),
        }
    }
}
