//! One kind's form.

use crate::authoring::forms::KIND;
use crate::authoring::language::Sort;
use crate::authoring::project::uses::Thing;
use crate::authoring::slots::slot;
use crate::engine::content::theme::{Kind, Theme};
use crate::engine::run::Setup;
use crate::ui::workshop::action::{Action, Actions};
use crate::ui::workshop::action::{Naming, Question, StudioAction};
use crate::ui::workshop::context::{Context, Panel};
use crate::ui::workshop::forms::cache::FormCache;
use crate::ui::workshop::forms::rows::Rows;
use crate::ui::workshop::forms::sheet::Sheet;
use crate::ui::workshop::questions;
use crate::ui::workshop::tab::Tab;
use egui::Ui;

/// The Kind tab.
#[derive(Default)]
pub struct KindPanel {
    form: FormCache,
}

impl Panel for KindPanel {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>, draft: &Setup) -> Actions {
        let theme = draft.theme();
        let kind = cx.studio.kind(theme);
        let mut actions = ui.horizontal_wrapped(|ui| heading(ui, cx, theme, kind)).inner;
        ui.horizontal_wrapped(|ui| {
            for (label, tab) in
                [("Draw it", Tab::Picture), ("Edit its script", Tab::Script), ("Its sounds", Tab::Sounds)]
            {
                if ui.button(label).clicked() {
                    actions.extend([StudioAction::ChooseKind(kind.name.to_string()), StudioAction::Open(tab)]);
                }
            }
        });
        ui.separator();
        let Some(form) = self.form.of(cx.workspace.files(), theme.path()) else {
            return Sheet::unreadable(ui, theme.path());
        };
        let mut sheet = Sheet::new(cx, form, cx.play().file_problems());
        let is_of_use = |name: &str| name != "layer" || theme.scene.is_none();
        Rows::new(ui, &mut sheet).table(ui, &slot(&["kinds", &kind.name]), &KIND, |key| is_of_use(key.name));
        actions.extend(sheet.actions);
        actions
    }
}

fn heading(ui: &mut Ui, cx: Context<'_>, theme: &Theme, kind: &Kind) -> Actions {
    let name = kind.name.as_str();
    cx.icon(ui, kind, 32.0);
    ui.heading(name);
    let [duplicate, rename, remove] = ["Duplicate…", "Rename…", "Remove…"].map(|label| ui.button(label).clicked());
    if duplicate {
        Actions::one(Question::Name(Naming::KindLike(name.into())))
    } else if (rename || remove) && cx.workspace.is_inherited(name) {
        Actions::one(Action::notify(
            "This kind is inherited, and the inherited rules count on it. Duplicate it, or mark it hidden.",
        ))
    } else if rename {
        Actions::one(Question::Name(Naming::Rename(Thing::of_theme(theme.path(), Sort::Kind, name))))
    } else {
        Actions::all(remove.then(|| questions::remove_kind(cx.workspace.files(), theme.path(), name)))
    }
}
