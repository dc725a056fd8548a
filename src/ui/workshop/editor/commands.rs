//! The commands that change the level or the editor's view of it.

use super::state::{Chosen, EditorAction, Pen, Side};
use super::tools::Tools;
use super::tools::remove_object;
use crate::authoring::edit::paint;
use crate::authoring::edit::paint::Area;
use crate::authoring::workspace::Edit;
use crate::engine::content::grid::CellPos;
use crate::play::{Mode, Request};
use crate::ui::common::clipboard;
use crate::ui::common::commands::{Command, Tool};
use crate::ui::workshop::action::{Action, Actions};
use crate::ui::workshop::action::{Question, ViewMove};

impl Tools<'_> {
    pub fn perform(&mut self, command: Command, ctx: &egui::Context) -> Actions {
        let mut actions = Actions::one(Edit::EndGesture);
        match command {
            Command::Tool(Tool::Fill) if self.state.tool == Tool::Fill => {
                actions.push(EditorAction::UseTool(Tool::Pencil))
            }
            Command::Tool(tool) => actions.push(EditorAction::UseTool(tool)),
            Command::PenDraw => actions.extend(self.switch_pen(Pen::Draw)),
            Command::PenErase => actions.extend(self.switch_pen(Pen::Erase)),
            Command::Copy | Command::Cut if self.is_scene() => {
                actions.extend(self.copy_objects(ctx));
                actions.extend((command == Command::Cut).then(|| self.delete_objects()));
            }
            Command::Delete if self.is_scene() && !self.scene_objects().is_empty() => {
                actions.push(self.delete_objects())
            }
            Command::SelectAll if self.is_scene() => self.select_objects(|_| true),
            Command::Copy => self.copy_selection(ctx),
            Command::Cut => {
                self.copy_selection(ctx);
                actions.push(self.erase_selection());
            }
            Command::Paste => clipboard::ask_for_paste(ctx),
            Command::Delete => actions.push(self.delete()),
            Command::SelectAll => self.state.select(Some(Area::of(CellPos::default(), self.draft.level.size))),
            Command::FlipAcross => actions.extend(self.rearrange("Flip", |placement| placement.flipped_across ^= true)),
            Command::FlipDown => actions.extend(self.rearrange("Flip", |placement| placement.flipped_down ^= true)),
            Command::Turn => actions.extend(self.turn()),
            Command::Replace => {
                let brushes = self.state.brush(Side::Right).zip(self.state.brush(Side::Left));
                actions.extend(brushes.map(|(from, to)| Question::Replace { from: from.kind, to: to.kind }));
            }
            Command::Resize => actions.push(Question::Resize),
            Command::Clear => {
                let is_open = self.state.options.is_open();
                actions.push(Edit::level("Clear", |level, theme| paint::clear(level, theme, is_open)));
            }
            Command::PlayFromHere => actions.extend(self.play_from_here()),
            Command::ZoomIn => actions.push(ViewMove::Zoom(1.25)),
            Command::ZoomOut => actions.push(ViewMove::Zoom(0.8)),
            Command::Fit => actions.push(ViewMove::Fit),
            Command::Grid => self.state.options.grid ^= true,
            Command::Dim => self.state.options.dims_other_layers ^= true,
            Command::Animate => self.state.options.animate ^= true,
            Command::PlainMarks => self.state.options.plain_marks ^= true,
            _ => {}
        }
        actions
    }

    fn switch_pen(&mut self, pen: Pen) -> Actions {
        self.state.pen = if self.state.pen == pen { Pen::Skip } else { pen };
        self.use_pen()
    }

    /// What the Object tool has chosen, or else the selection.
    fn delete(&mut self) -> Edit {
        match self.state.chosen.take().filter(|_| self.state.tool == Tool::Object) {
            Some(Chosen::Object(index)) if index < self.draft.level.objects.len() => remove_object("Delete", index),
            Some(Chosen::Cell(_, pos)) => self.erase(vec![pos]),
            _ => self.erase_selection(),
        }
    }

    fn play_from_here(&self) -> Actions {
        let layout = self.workspace.layout_with_hero_at(self.state.cursor);
        let notice = layout
            .is_none()
            .then(|| Action::notify("This theme has no unique kind to put there, so the level starts as it is."));
        Actions::all(notice).then(Action::SetMode(Mode::Test)).then(Request::StartFrom(layout))
    }
}
