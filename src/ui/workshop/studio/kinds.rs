//! All of a theme's kinds: as a list to choose from, and as tables of their tuning.

use crate::authoring::workspace::Edit;
use crate::engine::run::Setup;
use crate::ui::common::commands::Command;
use crate::ui::common::look;
use crate::ui::player::kinds;
use crate::ui::workshop::action::Actions;
use crate::ui::workshop::action::StudioAction;
use crate::ui::workshop::context::{Context, Panel};
use crate::ui::workshop::editor::state::{EditorAction, Side};
use crate::ui::workshop::widgets;
use egui::{Button, Label, RichText, Ui};

/// The Kinds tab.
#[derive(Default)]
pub struct KindsPanel {
    /// The kind that the list was last scrolled to.
    scrolled_to: String,
}

impl Panel for KindsPanel {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>, draft: &Setup) -> Actions {
        let mut actions = Actions::none();
        let theme = draft.theme();
        let chosen = cx.studio.kind(theme);
        ui.add(Label::new(RichText::new(&theme.name).strong()).truncate());
        ui.horizontal_wrapped(|ui| {
            actions.extend(cx.button(ui, Command::NewKind, "New kind…"));
            actions.extend(cx.button(ui, Command::NewTheme, "New theme…"));
        });
        let made_in_play: Vec<_> =
            theme.kind_ids().filter(|&kind| theme[kind].hidden).map(|kind| (kind, &theme[kind])).collect();
        let groups = kinds::groups(theme).into_iter().chain([("Made in play", made_in_play)]);
        for (group, kinds) in groups.filter(|(_, kinds)| !kinds.is_empty()) {
            look::section(ui, group);
            for (_, kind) in kinds {
                let is_chosen = kind.name == chosen.name;
                let entry = ui.horizontal(|ui| {
                    cx.icon(ui, kind, 16.0);
                    ui.add(Button::selectable(is_chosen, &kind.label).truncate())
                });
                if is_chosen && self.scrolled_to != kind.name.as_str() {
                    self.scrolled_to = kind.name.to_string();
                    entry.inner.scroll_to_me(None);
                }
                if entry.inner.clicked() {
                    actions.push(StudioAction::ChooseKind(kind.name.to_string()));
                    actions.push(EditorAction::Hold(Side::Left, kind.name.to_string()));
                }
            }
        }
        actions
    }
}

/// The Table tab.
#[derive(Default)]
pub struct TablePanel;

impl Panel for TablePanel {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>, draft: &Setup) -> Actions {
        let mut actions = Actions::none();
        let theme = draft.theme();
        kinds::tables(ui, cx.player.atlas, theme, |ui, kind, field| {
            let changed = ui
                .push_id((kind.name.as_str(), field.name.as_str()), |ui| {
                    widgets::compact(
                        ui,
                        cx.scope_of(draft),
                        field,
                        &field.default,
                        &format!("{}: {}", kind.label, field.label),
                    )
                })
                .inner;
            actions.extend(changed.map(|value| Edit::tune(&kind.name, &field.name, value)));
        });
        actions
    }
}
