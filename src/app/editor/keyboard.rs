//! Editing by keyboard: the cursor, the pen, and each kind's shortcut.

use super::Pen;
use crate::app::dialogs::pressed_key;
use crate::app::{App, keys};
use crate::content::files;
use crate::content::grid::Piece;
use crate::content::theme::{KindId, Theme};
use crate::edit::paint::Area;
use egui::{Key, Modifiers, Ui};

/// The editor's keys that are not commands, for F1.
pub const KEYS: [(&str, &str); 8] = [
    ("Arrows", "Move the cursor; with Ctrl, five cells; with Shift, select"),
    ("Enter", "Use the tool at the cursor, or finish its drag; with Shift, the right button's kind"),
    ("Letters, digits", "Place the kind with that shortcut"),
    ("[ and ]", "The previous or next kind"),
    ("Escape", "Drop the drag, the selection and the pen"),
    ("Tab", "Go through the panels' controls"),
    ("Wheel", "Zoom"),
    ("Middle button", "Pan; so does Space with a drag"),
];

pub const ARROWS: [(Key, i32, i32); 4] =
    [(Key::ArrowLeft, -1, 0), (Key::ArrowRight, 1, 0), (Key::ArrowUp, 0, -1), (Key::ArrowDown, 0, 1)];

fn shortcut_key(theme: &Theme, kind: KindId) -> String {
    format!("{}/{}", files::stem(theme.game()), theme[kind].name)
}

impl App {
    /// The user's key for a kind, else the theme's.
    pub(super) fn shortcut(&self, theme: &Theme, kind: KindId) -> Option<Key> {
        let name =
            self.store.preferences.shortcuts.get(&shortcut_key(theme, kind)).or(theme[kind].shortcut.as_ref())?;
        Key::from_name(name).or(Key::from_name(&name.to_uppercase()))
    }

    pub(in crate::app) fn place_by_shortcut(&mut self, key: Key) -> Option<()> {
        let theme = self.workspace.draft.as_ref()?.rules.theme.clone();
        // A later kind wins, so that an extending theme can take a key over.
        let piece = Piece::new(theme.kind_ids().filter(|&kind| self.shortcut(&theme, kind) == Some(key)).last()?);
        self.set_brush(0, piece.clone());
        self.paint_piece("Place", &piece, &[self.editor.cursor]);
        Some(())
    }

    pub(in crate::app) fn ask_for_shortcut(&mut self, ui: &mut Ui, kind: KindId) -> Option<()> {
        let theme = self.workspace.draft.as_ref()?.rules.theme.clone();
        ui.heading(format!("A key for {}", theme.kinds.get(usize::from(kind.0))?.label));
        ui.label("Press the key that should place it under the pointer. Backspace takes its key away.");
        let taken = |key: &Key| {
            ["Escape", "Enter", "Tab", "Space", "Up", "Down", "Left", "Right"].contains(&key.name())
                || keys::key_name(*key) != key.name()
        };
        let key = pressed_key(ui).filter(|key| !taken(key))?;
        for other in theme.kind_ids().filter(|&other| self.shortcut(&theme, other) == Some(key)).collect::<Vec<_>>() {
            self.store.preferences.shortcuts.insert(shortcut_key(&theme, other), String::new());
        }
        self.store
            .preferences
            .shortcuts
            .insert(shortcut_key(&theme, kind), if key == Key::Backspace { "" } else { key.name() }.into());
        Some(())
    }

    /// False when the key means nothing to the editor itself.
    pub(in crate::app) fn editor_key(&mut self, key: Key, modifiers: Modifiers) -> bool {
        let Some(theme) = self.workspace.draft.as_ref().map(|draft| draft.rules.theme.clone()) else { return false };
        let on_widget = self.ctx.memory(|memory| memory.focused().is_some());
        match (key, ARROWS.iter().find(|(own, ..)| *own == key)) {
            (Key::Enter | Key::Space, _) | (_, Some(_)) if on_widget => return false,
            _ if !self.level_has_keys() => return self.is_drawing() && self.picture_key(key, modifiers),
            (_, Some(&(_, dx, dy))) => {
                let (far, unit) =
                    (if modifiers.command { 5 } else { 1 }, if theme.scene.is_some() { (5, -5) } else { (1, 1) });
                (0..far)
                    .for_each(|_| self.move_cursor(dx * unit.0, dy * unit.1, modifiers.shift && theme.scene.is_none()));
            }
            (Key::Enter, _) if self.editor.drag.is_some() => self.end_drag(),
            (Key::Enter, _) => self.begin_drag(self.editor.tool, modifiers.shift.into(), true, None),
            (Key::Escape, _) => {
                (self.editor.drag, self.editor.selection, self.editor.pen, self.editor.chosen) = Default::default()
            }
            (Key::OpenBracket | Key::CloseBracket, _) => {
                let kinds: Vec<KindId> =
                    crate::app::help::groups(&theme).into_values().flatten().map(|(kind, _)| kind).collect();
                let now =
                    self.brush(0).and_then(|brush| kinds.iter().position(|&kind| kind == brush.kind)).unwrap_or(0);
                let next = kinds
                    .iter()
                    .cycle()
                    .nth(now + if key == Key::CloseBracket { 1 } else { kinds.len().saturating_sub(1) });
                next.into_iter().for_each(|&kind| self.set_brush(0, Piece::new(kind)));
            }
            _ => return modifiers.is_none() && self.place_by_shortcut(key).is_some(),
        }
        true
    }

    fn move_cursor(&mut self, dx: i32, dy: i32, selecting: bool) {
        let from = self.editor.cursor;
        self.drag_to(from.offset(dx, dy));
        if selecting {
            let opposite = |low: i32, high: i32, own: i32| if own == low { high } else { low };
            let anchor = self.editor.selection.filter(|area| area.contains(from)).map_or(from, |area| {
                crate::content::grid::CellPos::new(
                    opposite(area.min.x, area.max.x, from.x),
                    opposite(area.min.y, area.max.y, from.y),
                )
            });
            self.editor.selection = Some(Area::between(anchor, self.editor.cursor));
        } else if self.editor.drag.is_none() {
            self.use_pen();
        }
        self.reveal(self.editor.cursor);
    }

    pub(super) fn use_pen(&mut self) {
        match self.editor.pen {
            Pen::Draw => self.paint_cells("Pen", 0, &[self.editor.cursor]),
            Pen::Erase => self.erase_cells(&[self.editor.cursor]),
            Pen::Skip => {}
        }
    }
}
