//! The dialogs about a level: a copy, its password, its size, replacing a kind, and a kind's key.

use super::confirm::{closing, or_cancel};
use crate::authoring::edit::{paint, scenario_text};
use crate::authoring::workspace::Edit;
use crate::engine::content::grid::Piece;
use crate::engine::content::theme::KindId;
use crate::engine::content::theme::suits_shortcut;
use crate::engine::limits;
use crate::play::{Mode, Play};
use crate::ui::common::dialog::Manner;
use crate::ui::common::key_press::KeyPress;
use crate::ui::common::{dialog, look};
use crate::ui::workshop::action::{Action, Actions};
use crate::ui::workshop::action::{FileAction, ViewMove};
use crate::ui::workshop::context::{Context, Dialog};
use crate::ui::workshop::editor::shortcuts;
use crate::ui::workshop::editor::state::EditorAction;
use egui::{DragValue, Key, TextEdit, Ui};

const NAME_HINT: &str = "The level's name";

/// Asks for the name of a copy of the open level.
pub struct Duplicate {
    name: String,
    with_own_theme: bool,
}

impl Duplicate {
    pub fn new(play: &Play) -> Self {
        Self {
            name: play.draft().map(|draft| format!("{} 2", draft.level.name)).unwrap_or_default(),
            with_own_theme: false,
        }
    }
}

impl Dialog for Duplicate {
    fn show(&mut self, ui: &mut Ui, _cx: Context<'_>) -> Actions {
        ui.heading("New level from this one");
        dialog::name_field(ui, &mut self.name, NAME_HINT);
        ui.radio_value(&mut self.with_own_theme, false, "Share the theme: tuning changes every level that uses it");
        ui.radio_value(&mut self.with_own_theme, true, "Copy the theme: tuning changes the new level only");
        or_cancel(ui, "Create", || {
            Some(Actions::one(FileAction::DuplicateLevel {
                name: self.name.trim().into(),
                with_own_theme: self.with_own_theme,
            }))
        })
    }
}

/// Asks for a level's edit password.
#[derive(Default)]
pub struct Password {
    typed: String,
    has_failed: bool,
}

impl Dialog for Password {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        ui.heading("This level has an edit password");
        ui.label("Its author asks you not to change it. This is a courtesy lock only: the file is plain text.");
        let field = ui.add(TextEdit::singleline(&mut self.typed).password(true).char_limit(10).hint_text("Password"));
        dialog::focus_first(ui, &field);
        if self.has_failed {
            ui.colored_label(look::bad_text(ui), "That is not the password. Capitals matter.");
        }
        or_cancel(ui, "Unlock", || {
            let hash = scenario_text::password_hash(&self.typed);
            self.has_failed = cx.play().draft()?.level.password.as_ref() != Some(&hash);
            (!self.has_failed).then(|| Actions::one(EditorAction::Unlock(hash)).then(Action::SetMode(Mode::Edit)))
        })
    }
}

/// Asks how many cells each side gains or loses.
#[derive(Default)]
pub struct Resize {
    /// Cells to add at the left, top, right and bottom.
    sides: [i32; 4],
}

impl Dialog for Resize {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        const MOST: i32 = limits::MAP_SIDE_CELLS as i32;
        let Some(size) = cx.play().draft().map(|draft| draft.level.size) else {
            return Actions::one(Action::CLOSE_DIALOG);
        };
        ui.heading("Resize");
        ui.label("Cells to add on each side. A negative number cuts them off.");
        ui.horizontal(|ui| {
            for (side, label) in self.sides.iter_mut().zip(["Left", "Top", "Right", "Bottom"]) {
                let label = ui.label(label);
                ui.add(DragValue::new(side).range(-MOST..=MOST).speed(0.1)).labelled_by(label.id);
            }
        });
        let sides @ [left, top, right, bottom] = self.sides;
        let width = size.width + left + right;
        let height = size.height + top + bottom;
        let fits = [width, height].iter().all(|side| (1..=MOST).contains(side));
        let objection = if fits { String::new() } else { format!(", but a side must be from 1 to {MOST}") };
        ui.label(format!("{} × {} becomes {width} × {height}{objection}", size.width, size.height));
        or_cancel(ui, "Resize", || {
            let edit = Edit::level("Resize", move |level, theme| paint::resize(level, theme, sides));
            fits.then(|| Actions::one(edit).then(EditorAction::ForgetLevel).then(ViewMove::Fit))
        })
    }
}

/// Asks which kind becomes which.
pub struct Replace {
    pub from: KindId,
    pub to: KindId,
}

impl Dialog for Replace {
    fn manner(&self) -> Manner {
        Manner::Plain
    }

    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let Some(draft) = cx.play().draft() else { return Actions::one(Action::CLOSE_DIALOG) };
        let theme = draft.theme();
        ui.heading(if cx.editor.selection.is_some() { "Replace in the selection" } else { "Replace everywhere" });
        ui.horizontal(|ui| {
            for (label, kind) in [("Every", &mut self.from), ("becomes", &mut self.to)] {
                ui.label(label);
                // The theme may have lost kinds since the dialog was opened.
                *kind = KindId(kind.0.min(theme.kinds.len() as u16 - 1));
                cx.icon(ui, &theme[*kind], 24.0);
                egui::ComboBox::from_id_salt(label)
                    .selected_text(&theme[*kind].label)
                    .height(320.0)
                    .show_ui(ui, |ui| {
                        for other in theme.kind_ids() {
                            ui.selectable_value(kind, other, &theme[other].label);
                        }
                    })
                    .response
                    .accessible_name(label);
            }
        });
        let Self { from, to } = *self;
        let area = cx.editor.working_area(&draft.level);
        or_cancel(ui, "Replace", || {
            Some(Actions::one(Edit::level("Replace", move |level, theme| {
                paint::replace(level, theme, area, from, &Piece::new(to))
            })))
        })
    }
}

/// Waits for the key that is to place a kind.
pub struct Shortcut(pub KindId);

impl Dialog for Shortcut {
    fn manner(&self) -> Manner {
        Manner::Plain
    }

    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let Some(theme) = cx.theme().filter(|theme| usize::from(self.0.0) < theme.kinds.len()) else {
            return Actions::one(Action::CLOSE_DIALOG);
        };
        ui.heading(format!("A key for {}", theme[self.0].label));
        ui.label("Press the key that should place it under the pointer. Backspace takes its key away.");
        let pressed = KeyPress::first(ui).and_then(shortcuts::of_press);
        let Some(key) = pressed.filter(|key| suits_shortcut(key.name()) && *key != Key::Space) else {
            return Actions::none();
        };
        let key = (key != Key::Backspace).then_some(key);
        closing(Actions::one(cx.player.preferring(|preferences| shortcuts::assign(preferences, theme, self.0, key))))
    }
}
