//! A theme's kinds by group, and the tables of their tuning.

use crate::engine::content::field::Field;
use crate::engine::content::theme::{Kind, KindId, Theme};
use crate::ui::common::atlas::Atlas;
use crate::ui::common::look;
use egui::Ui;
use indexmap::IndexMap;

/// The kinds that authors and players meet, by group, in the theme's order.
pub fn groups(theme: &Theme) -> IndexMap<&str, Vec<(KindId, &Kind)>> {
    let mut groups: IndexMap<&str, Vec<_>> = IndexMap::new();
    for id in theme.kind_ids().filter(|&id| !theme[id].hidden) {
        groups.entry(&theme[id].group).or_default().push((id, &theme[id]));
    }
    groups
}

/// A group of kinds, with a column for each tuning value. `cell` shows one value.
pub fn table(
    ui: &mut Ui,
    atlas: &Atlas,
    group: &str,
    kinds: &[(KindId, &Kind)],
    mut cell: impl FnMut(&mut Ui, &Kind, &Field),
) {
    let fields = kinds.iter().flat_map(|(_, kind)| &kind.tuning).filter(|field| !field.hidden);
    let columns: IndexMap<_, _> = fields.map(|field| (&field.name, field)).collect();
    egui::Grid::new(group).striped(true).spacing([18.0, 4.0]).min_col_width(32.0).show(ui, |ui| {
        ui.label("");
        ui.label("");
        for field in columns.values() {
            ui.strong(&field.label).on_hover_text(&field.help);
        }
        ui.end_row();
        for (_, kind) in kinds {
            atlas.icon(ui, kind.icon(), 32.0);
            ui.label(&kind.label).on_hover_text(&kind.help);
            for name in columns.keys() {
                if let Some(field) = kind.tuning.iter().find(|field| field.name == **name) {
                    cell(ui, kind, field);
                } else {
                    ui.label("");
                }
            }
            ui.end_row();
        }
    });
}

/// The table of each group that has any tuning.
pub fn tables(ui: &mut Ui, atlas: &Atlas, theme: &Theme, mut cell: impl FnMut(&mut Ui, &Kind, &Field)) {
    ui.heading(format!("{}: statistics", theme.name));
    for (group, kinds) in groups(theme) {
        if kinds.iter().flat_map(|(_, kind)| &kind.tuning).any(|field| !field.hidden) {
            look::section(ui, group);
            table(ui, atlas, group, &kinds, &mut cell);
        }
    }
}
