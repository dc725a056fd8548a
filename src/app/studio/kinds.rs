//! The list of kinds, and one kind's form.

use super::{Purpose, Question, Subject};
use crate::app::commands::Command;
use crate::app::dialogs::Dialog;
use crate::app::editor::{Tab, widgets};
use crate::app::{App, help, look};
use crate::content::node::Node;
use crate::content::picture;
use crate::content::theme::{Kind, Theme};
use crate::content::value::Value;
use crate::workspace::studio::{Slot, node_at, slot};
use egui::{Button, TextEdit, Ui};

/// The theme's own file, unmerged, which tells what it says itself from what it inherits.
fn own_tables(app: &App, theme: &Theme) -> Option<Node> {
    Node::parse(&theme.node.at.source, &Default::default()).filter(|_| !app.workspace.is_read_only(theme.path()))
}

impl App {
    pub(in crate::app) fn kinds_panel(&mut self, ui: &mut Ui, theme: &Theme) {
        let chosen = self.studio_kind(theme);
        ui.add(egui::Label::new(egui::RichText::new(&theme.name).strong()).truncate());
        ui.horizontal_wrapped(|ui| {
            self.command_button(ui, Command::NewKind, "New kind…");
            self.command_button(ui, Command::NewTheme, "New theme…");
        });
        let made_in_play: Vec<_> =
            theme.kind_ids().filter(|&kind| theme[kind].hidden).map(|kind| (kind, &theme[kind])).collect();
        for (group, kinds) in help::groups(theme)
            .into_iter()
            .chain([("Made in play", made_in_play)])
            .filter(|(_, kinds)| !kinds.is_empty())
        {
            look::section(ui, group);
            for (id, kind) in kinds {
                ui.horizontal(|ui| {
                    self.atlas.icon(ui, kind.icon(), 16.0);
                    let entry = ui.add(Button::selectable(id == chosen, &kind.label).truncate());
                    if id == chosen && self.studio.shown_kind != self.studio.kind {
                        self.studio.shown_kind = self.studio.kind.clone();
                        entry.scroll_to_me(None);
                    }
                    if entry.clicked() {
                        self.choose_kind(&kind.name);
                        self.hold_kind(&kind.name);
                    }
                });
            }
        }
    }

    /// Says whether a value is inherited, or offers to make it so again.
    fn origin(&mut self, ui: &mut Ui, own: Option<&Node>, at: &Slot) {
        if at.iter().try_fold(own, |node, key| Some(node?.get(key))).flatten().is_none() {
            let is_said = self.workspace.current_theme().is_ok_and(|theme| node_at(&theme, at).is_some());
            ui.weak(if is_said { "inherited" } else { "" });
        } else if ui
            .small_button("Reset")
            .on_hover_text("Take this out of the theme, so that what is inherited counts")
            .clicked()
        {
            self.workspace.set_in_theme(at, None);
        }
    }

    pub(in crate::app) fn kind_panel(&mut self, ui: &mut Ui, theme: &Theme) {
        let (kind, own) = (&theme[self.studio_kind(theme)], own_tables(self, theme));
        let name = kind.name.as_str();
        ui.horizontal_wrapped(|ui| {
            self.atlas.icon(ui, kind.icon(), 32.0);
            ui.heading(name);
            let clicked = ["Duplicate…", "Rename…", "Remove…"].map(|label| ui.button(label).clicked());
            match clicked {
                [true, ..] => self.ask(Purpose::Duplicate(name.into())),
                [_, true, _] | [_, _, true] if self.workspace.is_inherited(name) => self.toast(
                    "This kind is inherited, and the inherited rules count on it. Duplicate it, or mark it hidden.",
                ),
                [_, true, _] => self.ask(Purpose::Rename(name.into())),
                [_, _, true] => {
                    self.dialog = Some(Dialog::Studio(Question::Remove(name.into(), self.workspace.uses_of(name))))
                }
                _ => {}
            }
        });
        ui.horizontal_wrapped(|ui| {
            for (label, tab) in
                [("Draw it", Tab::Picture), ("Edit its script", Tab::Script), ("Its sounds", Tab::Sounds)]
            {
                if ui.button(label).clicked() {
                    self.choose_kind(name);
                    self.open_studio(tab);
                }
            }
        });
        egui::Grid::new("kind").num_columns(3).show(ui, |ui| self.kind_keys(ui, theme, kind, own.as_ref()));
        for (table, fields) in [("tuning", &kind.tuning), ("state", &kind.state)] {
            look::section(
                ui,
                if table == "tuning" {
                    "Tuning: the same for the whole kind"
                } else {
                    "State: each object's own, as it starts"
                },
            );
            for field in fields {
                ui.horizontal_top(|ui| {
                    let changed = ui.allocate_ui_with_layout(
                        [(ui.available_width() - 80.0).min(325.0), 20.0].into(),
                        egui::Layout::top_down(egui::Align::Min),
                        |ui| widgets::row(ui, theme, field, &field.default),
                    );
                    changed
                        .inner
                        .into_iter()
                        .for_each(|value| self.workspace.set_default(name, table, &field.name, &value));
                    self.origin(ui, own.as_ref(), &slot(&["kinds", name, table, &field.name]));
                });
            }
            ui.menu_button(format!("Add to {table}…"), |ui| {
                ui.add(TextEdit::singleline(&mut self.studio.new_field).hint_text("Its name")).request_focus();
                let usable = crate::content::text::is_identifier(&self.studio.new_field)
                    && kind.field_names().all(|own| own != self.studio.new_field);
                for (label, value) in [
                    ("A whole number", Value::Int(0)),
                    ("A number", Value::Float(0.0)),
                    ("True or false", false.into()),
                    ("Text", "".into()),
                ] {
                    if ui.add_enabled(usable, Button::new(label)).clicked() {
                        self.workspace.set_default(name, table, &std::mem::take(&mut self.studio.new_field), &value);
                    }
                }
            });
        }
        if !kind.actor {
            self.edges_form(ui, theme, kind);
        }
    }

    fn kind_keys(&mut self, ui: &mut Ui, theme: &Theme, kind: &Kind, own: Option<&Node>) {
        let file = |key: &str| {
            node_at(theme, &slot(&["kinds", &kind.name, key]))
                .and_then(|node| node.get("file").unwrap_or(node).as_text())
                .unwrap_or("")
                .to_owned()
        };
        let texts = [
            ("name", kind.label.clone()),
            ("help", kind.help.clone()),
            ("group", kind.group.clone()),
            ("glyph", kind.glyph.map(String::from).unwrap_or_default()),
            ("shortcut", kind.shortcut.clone().unwrap_or_default()),
            ("tags", kind.tags.join(" ")),
            ("sprite", file("sprite")),
            ("script", file("script")),
        ];
        for (key, shown) in texts {
            let (at, id) = (slot(&["kinds", &kind.name, key]), egui::Id::unique((kind.name.as_str(), key)));
            let label = ui.label(crate::content::text::title(key)).id;
            // What is typed takes effect when the field is left, since half a file name means nothing.
            let mut typed = ui.data(|data| data.get_temp::<String>(id)).unwrap_or(shown.clone());
            let field = ui
                .add_sized(
                    [250.0, 20.0],
                    TextEdit::singleline(&mut typed).char_limit(if key == "glyph" { 1 } else { 200 }),
                )
                .labelled_by(label);
            let is_typing = field.has_focus();
            ui.data_mut(|data| {
                if is_typing {
                    data.insert_temp(id, typed.clone());
                } else {
                    data.remove::<String>(id);
                }
            });
            if field.lost_focus() && typed != shown {
                let value = if key == "tags" {
                    Value::list(typed.split([' ', ',']).filter(|tag| !tag.is_empty()))
                } else {
                    typed.as_str().into()
                };
                self.workspace.set_in_theme(
                    &at,
                    Some(value).filter(|_| !typed.is_empty() || !["glyph", "sprite"].contains(&key)),
                );
            }
            self.origin(ui, own, &at);
            ui.end_row();
        }
        for (key, mut on, help) in
            [("unique", kind.unique, "Placing it moves it"), ("hidden", kind.hidden, "Left out of the palette")]
        {
            let at = slot(&["kinds", &kind.name, key]);
            ui.label(crate::content::text::title(key));
            if ui.checkbox(&mut on, help).changed() {
                self.workspace.set_in_theme(&at, Some(on.into()));
            }
            self.origin(ui, own, &at);
            ui.end_row();
        }
    }

    fn edges_form(&mut self, ui: &mut Ui, theme: &Theme, kind: &Kind) {
        let at = slot(&["kinds", &kind.name, "edges"]);
        look::section(ui, "Edges");
        ui.weak(
            "Eight overlays that it spills onto neighbours of lower rank: north, east, south, west, NE, SE, SW and NW.",
        );
        ui.horizontal(|ui| {
            let mut rank = kind.edges.as_ref().map_or(0, |edges| edges.rank);
            if ui.add(egui::DragValue::new(&mut rank).range(0..=1000).prefix("Rank ").speed(0.1)).changed() {
                self.workspace.set_sprite_keys("Rank", &at, &[("rank", rank.into())]);
            }
            if ui.button("Draw the edges").clicked() {
                if kind.edges.as_ref().is_none_or(|edges| edges.sprite.is_none()) {
                    let blank = picture::encode(&image::RgbaImage::new(theme.tile_px * 8, theme.tile_px));
                    self.workspace.add_file(
                        "Edges",
                        &at,
                        "assets",
                        &format!("{}_edges.png", kind.name),
                        blank.into(),
                        &[("rank", rank.max(1).into())],
                    );
                }
                self.studio.picture.show(Subject::Named(at.clone()));
                self.open_studio(Tab::Picture);
            }
        });
    }
}
