//! F1 and F2: the keys, every object with its help, and the kinds' statistics.

use super::shape::Dialog;
use super::shape::close_button;
use crate::engine::content::theme::Theme;
use crate::engine::run::Setup;
use crate::play::records::Preferences;
use crate::ui::common::atlas::Atlas;
use crate::ui::common::commands::{Command, EDITOR_KEYS};
use crate::ui::common::dialog::Manner;
use crate::ui::common::{look, window};
use crate::ui::player::action::Actions;
use crate::ui::player::bindings;
use crate::ui::player::context::Context;
use crate::ui::player::kinds;
use egui::{Key, Label, Modifiers, ScrollArea, Ui, vec2};

fn page(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) -> Actions {
    let height = ui.ctx().content_rect().height()
        - if window::is_small(ui.ctx()) { 100.0 } else { 150.0 }
        - ui.min_rect().height();
    ScrollArea::both().max_height(height).min_scrolled_height(height).auto_shrink([false, true]).show(ui, |ui| {
        let pages = ui.input(|input| input.num_presses(Key::PageUp) as f32 - input.num_presses(Key::PageDown) as f32);
        if pages != 0.0 {
            ui.scroll_with_delta(vec2(0.0, pages * (height - 40.0)));
        }
        contents(ui);
    });
    close_button(ui)
}

/// The game's keys and objects, and the app's keys.
pub struct Help;

impl Dialog for Help {
    fn manner(&self) -> Manner {
        Manner::Page(Key::F1)
    }

    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let theme = cx.play.draft().map(Setup::theme);
        page(ui, |ui| {
            let title = cx.manifest().map(|manifest| &manifest.title).or(theme.map(|theme| &theme.name));
            ui.heading(title.map_or("Rockery", String::as_str));
            ui.label(
                theme.map_or("Open a level, and this page shows its keys and objects too.", |theme| &theme.description),
            );
            ui.columns(if window::is_narrow(ui.ctx()) { 1 } else { 2 }, |columns| {
                if let Some(theme) = theme {
                    if cx.is_touched {
                        touch_controls(&mut columns[0], theme)
                    } else {
                        game_keys(&mut columns[0], cx.play.preferences(), theme)
                    }
                    objects(&mut columns[columns.len() - 1], cx.atlas, theme);
                }
                if !cx.is_touched {
                    app_keys(&mut columns[0], cx);
                }
            });
        })
    }
}

fn game_keys(ui: &mut Ui, preferences: &Preferences, theme: &Theme) {
    look::section(ui, if theme.players > 1 { "Keys: player 1, player 2" } else { "Keys" });
    egui::Grid::new("game keys").striped(true).num_columns(usize::from(theme.players) + 1).show(ui, |ui| {
        for (name, action) in bindings::bindable(theme) {
            for player in 1..=theme.players {
                ui.strong(bindings::keys_text(preferences, theme, name, action, player));
            }
            ui.add(Label::new(if action.help.is_empty() { &action.label } else { &action.help }).wrap());
            ui.end_row();
        }
    });
    ui.weak("A game's keys go by their place, and are named as on a US keyboard.");
}

fn touch_controls(ui: &mut Ui, theme: &Theme) {
    look::section(ui, "Controls");
    for action in theme.actions.values().filter(|action| !action.help.is_empty()) {
        ui.horizontal_wrapped(|ui| {
            ui.strong(format!("{}:", action.label));
            ui.label(&action.help);
        });
    }
}

fn objects(ui: &mut Ui, atlas: &Atlas, theme: &Theme) {
    for (group, kinds) in kinds::groups(theme) {
        look::section(ui, group);
        for (_, kind) in kinds {
            ui.horizontal_top(|ui| {
                atlas.icon(ui, kind.icon(), 32.0);
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    ui.strong(&kind.label);
                    ui.label(&kind.help);
                });
            });
        }
    }
}

fn app_keys(ui: &mut Ui, cx: Context<'_>) {
    let in_workshop = cx.play.in_workshop();
    let mut rows = Vec::new();
    for (about, standing) in cx.offer.iter().filter(|(about, _)| about.shortcut.is_some()) {
        if standing.enabled || (about.command == Command::Undo && in_workshop) {
            let is_levels = about.command == Command::Library && cx.manifest().is_some();
            rows.push((about.command.keys(ui.ctx()), if is_levels { "Levels" } else { about.label }));
        }
    }
    if in_workshop {
        rows.extend(EDITOR_KEYS.map(|(keys, what)| (keys.to_owned(), what)));
    }
    look::section(ui, "The app");
    egui::Grid::new("app keys").striped(true).num_columns(2).show(ui, |ui| {
        for (keys, what) in rows {
            ui.strong(keys);
            ui.add(Label::new(look::with_own_keys(what)).wrap());
            ui.end_row();
        }
    });
}

/// Every kind's tuning, to read, a group at a time. The groups of actors come first.
#[derive(Default)]
pub struct Statistics {
    group: usize,
}

impl Dialog for Statistics {
    fn manner(&self) -> Manner {
        Manner::Page(Key::F2)
    }

    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let Some(theme) = cx.play.draft().map(Setup::theme) else { return close_button(ui) };
        let mut groups: Vec<_> = kinds::groups(theme).into_iter().collect();
        groups.sort_by_key(|(_, kinds)| {
            (kinds.iter().all(|(_, kind)| kind.tuning.is_empty()), !kinds.iter().any(|(_, kind)| kind.actor))
        });
        ui.heading(format!("{}: statistics", theme.name));
        if ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Space)) {
            self.group += 1;
        }
        self.group %= groups.len().max(1);
        ui.horizontal_wrapped(|ui| {
            for (index, (name, _)) in groups.iter().enumerate() {
                ui.selectable_value(&mut self.group, index, *name);
            }
            ui.weak("Space switches, Page Up and Page Down turn the pages.");
        });
        let Some((name, kinds)) = groups.get(self.group) else { return close_button(ui) };
        let shown = ui.push_id(name, |ui| {
            page(ui, |ui| {
                kinds::table(ui, cx.atlas, name, kinds, |ui, _, field| {
                    ui.label(field.default.to_string().trim_matches(['[', ']']));
                })
            })
        });
        shown.inner
    }
}
