//! F1 and F2: the keys, every object with its help, and the kinds' statistics; and changing the keys.

use super::commands::{COMMANDS, Command};
use super::dialogs::pressed_key;
use super::{App, keys, look};
use crate::content::theme::{Action, Kind, Pointer, Theme};
use egui::{Grid, Key, RichText, Ui};

/// The kinds that authors and players meet, by group, in the theme's order.
pub fn groups(theme: &Theme) -> indexmap::IndexMap<&str, Vec<(crate::content::theme::KindId, &Kind)>> {
    let mut groups: indexmap::IndexMap<&str, Vec<_>> = Default::default();
    theme
        .kind_ids()
        .filter(|&kind| !theme[kind].hidden)
        .for_each(|kind| groups.entry(&theme[kind].group).or_default().push((kind, &theme[kind])));
    groups
}

fn bindable(theme: &Theme) -> impl Iterator<Item = (&String, &Action)> {
    theme.actions.iter().filter(|(_, action)| action.args.is_empty() || action.pointer.is_some()).chain(&theme.commands)
}

impl App {
    fn keys_text(&self, theme: &Theme, name: &str, action: &Action, player: u8) -> String {
        let mouse = action.pointer.map(|gesture| if gesture == Pointer::Move { "Mouse" } else { "Click" });
        let keys = keys::bound(&self.store.preferences, theme, name, action, player).iter().map(String::as_str);
        let spoken = [
            ("ControlLeft", "Left Ctrl"),
            ("ControlRight", "Right Ctrl"),
            ("ShiftLeft", "Left Shift"),
            ("ShiftRight", "Right Shift"),
        ];
        let keys = keys.map(|key| spoken.iter().find(|(own, _)| *own == key).map_or(key, |(_, said)| said));
        mouse.into_iter().chain(keys).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn help(&mut self, ui: &mut Ui) {
        let theme = self.workspace.draft.as_ref().map(|draft| draft.rules.theme.clone());
        ui.heading(theme.as_ref().map_or("Rockery", |theme| &theme.name));
        ui.label(
            theme.as_ref().map_or("Open a level, and F1 shows its keys and objects too.", |theme| &theme.description),
        );
        ui.columns(2, |columns| {
            let [ui, objects] = columns else { return };
            if let Some(theme) = &theme {
                look::section(ui, if theme.players > 1 { "Keys: player 1, player 2" } else { "Keys" });
                Grid::new("game keys").striped(true).num_columns(usize::from(theme.players) + 1).show(ui, |ui| {
                    for (name, action) in bindable(theme) {
                        (1..=theme.players)
                            .for_each(|player| drop(ui.strong(self.keys_text(theme, name, action, player))));
                        ui.add(
                            egui::Label::new(if action.help.is_empty() { &action.label } else { &action.help }).wrap(),
                        );
                        ui.end_row();
                    }
                });
                for (group, kinds) in groups(theme) {
                    look::section(objects, group);
                    for (_, kind) in kinds {
                        objects.horizontal_top(|ui| {
                            self.atlas.icon(ui, kind.icon(), 32.0);
                            ui.vertical(|ui| {
                                ui.spacing_mut().item_spacing.y = 0.0;
                                ui.strong(&kind.label);
                                ui.label(&kind.help);
                            });
                        });
                    }
                }
            }
            look::section(ui, "The app");
            Grid::new("app keys").striped(true).num_columns(2).show(ui, |ui| {
                let commands = COMMANDS.iter().filter(|about| {
                    about.shortcut.is_some()
                        && (self.can(about.command) || about.command == Command::Undo && self.workshop)
                });
                let listed: Vec<(String, &str)> =
                    commands.map(|about| (about.command.keys(ui.ctx()), about.label)).collect();
                let editor = super::editor::KEYS
                    .iter()
                    .filter(|_| self.workshop)
                    .map(|(keys, what)| ((*keys).to_owned(), *what));
                for (keys, what) in listed.into_iter().chain(editor) {
                    ui.strong(keys);
                    ui.add(egui::Label::new(what).wrap());
                    ui.end_row();
                }
            });
        });
    }

    /// A table for each group of kinds, with a column for each tuning value.
    pub(super) fn kind_tables(&mut self, ui: &mut Ui, editable: bool) {
        let Some(theme) = self.workspace.draft.as_ref().map(|draft| draft.rules.theme.clone()) else { return };
        ui.heading(format!("{}: statistics", theme.name));
        for (group, kinds) in groups(&theme) {
            let columns: indexmap::IndexMap<_, _> = kinds
                .iter()
                .flat_map(|(_, kind)| &kind.tuning)
                .filter(|field| !field.hidden)
                .map(|field| (&field.name, field))
                .collect();
            if editable && columns.is_empty() {
                continue;
            }
            look::section(ui, group);
            Grid::new(group).striped(true).spacing([18.0, 4.0]).min_col_width(32.0).show(ui, |ui| {
                (0..2).for_each(|_| drop(ui.label("")));
                columns.values().for_each(|field| drop(ui.strong(&field.label).on_hover_text(&field.help)));
                ui.end_row();
                for (_, kind) in kinds {
                    self.atlas.icon(ui, kind.icon(), 32.0);
                    ui.label(&kind.label).on_hover_text(&kind.help);
                    for name in columns.keys() {
                        match kind.tuning.iter().find(|field| field.name == **name) {
                            Some(field) if editable => {
                                let changed = ui.push_id((kind.name.as_str(), name.as_str()), |ui| {
                                    super::editor::widgets::cell(ui, &theme, field)
                                });
                                changed
                                    .inner
                                    .into_iter()
                                    .for_each(|value| self.workspace.set_default(&kind.name, "tuning", name, &value));
                            }
                            field => drop(
                                ui.label(
                                    field
                                        .map(|field| field.default.to_string())
                                        .unwrap_or_default()
                                        .trim_matches(['[', ']']),
                                ),
                            ),
                        }
                    }
                    ui.end_row();
                }
            });
        }
    }

    pub(super) fn controls(&mut self, ui: &mut Ui, waiting: &mut Option<String>) -> Option<()> {
        let theme = self.workspace.draft.as_ref()?.rules.theme.clone();
        if let Some((key, binding)) =
            pressed_key(ui).and_then(|key| Some((key, waiting.take()?))).filter(|(key, _)| *key != Key::Escape)
        {
            // One key does one thing, so it is taken from whatever had it.
            for (name, action, player) in bindable(&theme)
                .flat_map(|(name, action)| (1..=theme.players).map(move |player| (name, action, player)))
            {
                let mut own = keys::bound(&self.store.preferences, &theme, name, action, player).to_vec();
                if own.extract_if(.., |other| *other == keys::key_name(key)).count() > 0 {
                    self.store.preferences.keys.insert(keys::binding_key(&theme, player, name), own);
                }
            }
            self.store.preferences.keys.insert(binding, vec![keys::key_name(key)]);
        }
        ui.heading("Change the keys");
        ui.label("Click a key, then press the one that you want instead.");
        egui::ScrollArea::vertical().max_height(360.0).auto_shrink([false, true]).show(ui, |ui| {
            Grid::new("controls").striped(true).show(ui, |ui| {
                for (name, action) in bindable(&theme) {
                    ui.label(&action.label);
                    for player in 1..=theme.players {
                        let binding = keys::binding_key(&theme, player, name);
                        let is_waiting = waiting.as_ref() == Some(&binding);
                        let text = if is_waiting {
                            "Press a key…".into()
                        } else {
                            self.keys_text(&theme, name, action, player)
                        };
                        if ui
                            .add(egui::Button::new(text).selected(is_waiting).min_size([110.0, 0.0].into()))
                            .on_hover_text(format!("Player {player}"))
                            .clicked()
                        {
                            *waiting = Some(binding);
                        }
                    }
                    ui.label(
                        RichText::new(action.pad.iter().map(|button| format!("Pad {button} ")).collect::<String>())
                            .weak(),
                    );
                    ui.end_row();
                }
            });
        });
        let buttons = ui
            .horizontal(|ui| {
                (look::main_button(ui, "Close").clicked(), ui.button("Back to the theme's keys").clicked())
            })
            .inner;
        let prefix = format!("{}/", crate::content::files::stem(theme.game()));
        self.store.preferences.keys.retain(|binding, _| !buttons.1 || !binding.starts_with(&prefix));
        buttons.0.then_some(())
    }
}
