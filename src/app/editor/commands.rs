//! The commands that change the level or the editor's view of it.

use super::{Chosen, Pen, Tool};
use crate::app::App;
use crate::app::commands::Command;
use crate::app::dialogs::Dialog;
use crate::content::grid::CellPos;
use crate::edit::paint::{self, Area};

impl App {
    /// The selection, or else the whole map.
    pub(in crate::app) fn working_area(&self) -> Option<Area> {
        self.editor.selection.or(Some(Area::of(CellPos::default(), self.workspace.draft.as_ref()?.level.size)))
    }

    pub(in crate::app) fn perform_in_editor(&mut self, command: Command) {
        let (Some(draft), Some(area)) = (self.workspace.draft.clone(), self.working_area()) else { return };
        let under_cursor = self.editor.selection.unwrap_or(Area::between(self.editor.cursor, self.editor.cursor));
        self.workspace.documents.end_gesture();
        match command {
            Command::Tool(Tool::Fill) if self.editor.tool == Tool::Fill => self.editor.tool = Tool::Pencil,
            Command::Tool(tool) => (self.editor.tool, self.editor.drag) = (tool, None),
            Command::PenDraw | Command::PenErase => {
                let pen = if command == Command::PenDraw { Pen::Draw } else { Pen::Erase };
                self.editor.pen = if self.editor.pen == pen { Pen::Skip } else { pen };
                self.use_pen();
            }
            Command::Copy | Command::Cut if draft.theme().scene.is_some() => {
                self.toast("In a scene, copy an object with the Picker and place it with the Pencil.")
            }
            Command::Copy | Command::Cut => {
                self.editor.copied =
                    paint::copy(&draft.level, draft.theme(), under_cursor, |layer| self.editor.is_open(layer));
                self.ctx.copy_text(self.editor.copied.clone());
                if command == Command::Cut {
                    self.erase_cells(&under_cursor.cells().collect::<Vec<_>>());
                }
            }
            Command::Paste => self.paste(&self.editor.copied.clone()),
            Command::Delete => match self.editor.chosen.take().filter(|_| self.editor.tool == Tool::Object) {
                Some(Chosen::Object(index)) if index < draft.level.objects.len() => {
                    self.workspace.edit_level("Delete", |level, _| drop(level.objects.remove(index)))
                }
                Some(Chosen::Cell(_, pos)) => self.erase_cells(&[pos]),
                _ => self.erase_cells(&under_cursor.cells().collect::<Vec<_>>()),
            },
            Command::SelectAll => self.editor.selection = Some(Area::of(CellPos::default(), draft.level.size)),
            Command::FlipAcross => {
                self.rearrange("Flip", area, |pos| CellPos::new(area.min.x + area.max.x - pos.x, pos.y))
            }
            Command::FlipDown => {
                self.rearrange("Flip", area, |pos| CellPos::new(pos.x, area.min.y + area.max.y - pos.y))
            }
            Command::Replace => {
                self.dialog = self.brush(1).zip(self.brush(0)).map(|(from, to)| Dialog::Replace(from.kind, to.kind))
            }
            Command::Resize => self.dialog = Some(Dialog::Resize([0; 4])),
            Command::Clear => self
                .workspace
                .edit_level("Clear", |level, theme| paint::clear(level, theme, |layer| self.editor.is_open(layer))),
            Command::PlayFromHere => {
                self.show_workshop(true, false);
                self.start_run(crate::app::play::fresh_seed(), None);
                self.play.intro = None;
                if !self.workspace.move_hero(self.editor.cursor) {
                    self.toast("This theme has no unique kind to put there, so the level starts as it is.");
                }
            }
            Command::ZoomIn => self.zoom_by(1.25, None),
            Command::ZoomOut => self.zoom_by(0.8, None),
            Command::Fit => self.editor.camera = None,
            Command::Grid => self.editor.grid ^= true,
            Command::Animate => self.editor.animate ^= true,
            Command::ResetLayout => (self.editor.dock, self.studio.dock) = (None, None),
            _ => {}
        }
    }

    /// Puts map text down with its corner at the cursor, and selects it.
    pub(in crate::app) fn paste(&mut self, text: &str) {
        let (Some(draft), corner) = (self.workspace.draft.clone(), self.editor.cursor) else { return };
        let mut pieces = match paint::read_copied(text, &draft.level, draft.theme()) {
            Ok(pieces) => pieces,
            Err(why) => return self.toast(crate::content::text::sentence(&why)),
        };
        pieces.retain(|(pos, piece)| {
            self.editor.is_open(draft.theme().editor_layer(piece.kind))
                && draft.level.size.index(corner.offset(pos.x, pos.y)).is_some()
        });
        self.workspace.documents.end_gesture();
        self.workspace.edit_level("Paste", |level, theme| {
            pieces.iter().for_each(|(pos, piece)| paint::place(level, theme, piece, corner.offset(pos.x, pos.y)))
        });
        let reach = pieces.iter().map(|(pos, _)| *pos).reduce(|a, b| CellPos::new(a.x.max(b.x), a.y.max(b.y)));
        self.editor.selection = reach.map(|reach| Area::between(corner, corner.offset(reach.x, reach.y)));
    }
}
