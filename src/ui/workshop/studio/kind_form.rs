//! One kind's form.

use super::subject::Subject;
use crate::authoring::slots::{Slot, node_at, slot};
use crate::authoring::workspace::Edit;
use crate::engine::content::field::Field;
use crate::engine::content::node::Node;
use crate::engine::content::theme::{Kind, Theme};
use crate::engine::content::value::Value;
use crate::engine::content::{picture, text};
use crate::engine::problem::Problems;
use crate::engine::run::Setup;
use crate::ui::common::look;
use crate::ui::workshop::action::{Action, Actions};
use crate::ui::workshop::action::{Naming, Question, StudioAction};
use crate::ui::workshop::context::{Context, Panel};
use crate::ui::workshop::questions;
use crate::ui::workshop::tab::Tab;
use crate::ui::workshop::widgets;
use egui::{Align, Button, DragValue, Layout, TextEdit, Ui, vec2};
use image::RgbaImage;
use std::time::Duration;

/// Text takes effect when its field is left, since half a file name means nothing.
struct Typing {
    at: Slot,
    text: String,
}

/// The Kind tab.
#[derive(Default)]
pub struct KindPanel {
    typing: Option<Typing>,
    /// The name for a field that is about to be added.
    new_field: String,
}

/// The kind that the form is about.
struct Form<'a> {
    theme: &'a Theme,
    kind: &'a Kind,
    /// The theme's own file, unmerged, which tells what it says itself from what it inherits.
    own: Option<Node>,
}

fn field_id(at: &Slot) -> egui::Id {
    egui::Id::unique(at)
}

impl Form<'_> {
    fn slot(&self, keys: &[&str]) -> Slot {
        slot(&[&["kinds", self.kind.name.as_str()], keys].concat())
    }

    fn file_name(&self, key: &str) -> String {
        let node = node_at(self.theme, &self.slot(&[key]));
        node.and_then(|node| node.get("file").unwrap_or(node).as_text()).unwrap_or("").to_owned()
    }
}

impl KindPanel {
    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    /// The edit for what has been typed. Anything that saves or leaves asks for this first.
    pub fn finish_typing(&mut self) -> Actions {
        let Some(Typing { at, text }) = self.typing.take() else { return Actions::none() };
        let value = match at.last().map_or("", String::as_str) {
            "tags" => Some(Value::list(text.split([' ', ',']).filter(|tag| !tag.is_empty()))),
            "glyph" => return Actions::one(Edit::SetGlyph(at[1].clone(), text.chars().next())).then(Edit::EndGesture),
            "sprite" if text.is_empty() => None,
            _ => Some(text.into()),
        };
        Actions::one(Edit::SetInTheme(at, value)).then(Edit::EndGesture)
    }

    /// A field is also left when its form is no longer shown.
    pub fn finish_typing_once_left(&mut self, ctx: &egui::Context) -> Actions {
        if self.typing.as_ref().is_some_and(|typing| ctx.memory(|memory| memory.has_focus(field_id(&typing.at)))) {
            ctx.request_repaint_after(Duration::from_millis(200));
            return Actions::none();
        }
        self.finish_typing()
    }

    /// Says whether a value is inherited, or offers to make it so again.
    fn origin(&mut self, ui: &mut Ui, form: &Form<'_>, at: Slot) -> Actions {
        let is_own = form.own.as_ref().and_then(|own| at.iter().try_fold(own, |node, key| node.get(key))).is_some();
        if !is_own {
            ui.weak(if node_at(form.theme, &at).is_some() { "inherited" } else { "" });
        } else if ui
            .small_button("Reset")
            .on_hover_text("Take this out of the theme, so that what is inherited counts")
            .clicked()
        {
            let is_glyph = at == form.slot(&["glyph"]);
            let reset =
                if is_glyph { Edit::SetGlyph(form.kind.name.to_string(), None) } else { Edit::SetInTheme(at, None) };
            return self.finish_typing().then(reset);
        }
        Actions::none()
    }

    fn keys(&mut self, ui: &mut Ui, form: &Form<'_>) -> Actions {
        let mut actions = Actions::none();
        let kind = form.kind;
        let texts = [
            ("name", kind.label.clone()),
            ("help", kind.help.clone()),
            ("group", kind.group.clone()),
            ("glyph", kind.glyph.map(String::from).unwrap_or_default()),
            ("shortcut", kind.shortcut.clone().unwrap_or_default()),
            ("tags", kind.tags.join(" ")),
            ("sprite", form.file_name("sprite")),
            ("script", form.file_name("script")),
        ];
        for (key, written) in texts {
            actions.extend(self.text_field(ui, key, form.slot(&[key]), &written));
            actions.extend(self.origin(ui, form, form.slot(&[key])));
            ui.end_row();
        }
        for (key, mut on, help) in
            [("unique", kind.unique, "Placing it moves it"), ("hidden", kind.hidden, "Left out of the palette")]
        {
            ui.label(text::title(key));
            if ui.checkbox(&mut on, help).changed() {
                actions.push(Edit::SetInTheme(form.slot(&[key]), Some(on.into())));
            }
            actions.extend(self.origin(ui, form, form.slot(&[key])));
            ui.end_row();
        }
        actions
    }

    fn text_field(&mut self, ui: &mut Ui, key: &str, at: Slot, written: &str) -> Actions {
        let label = ui.label(text::title(key)).id;
        let typing = self.typing.as_ref().filter(|typing| typing.at == at);
        let is_another_field = typing.is_none();
        let mut text = typing.map_or(written, |typing| &typing.text).to_owned();
        let field =
            TextEdit::singleline(&mut text).id(field_id(&at)).char_limit(if key == "glyph" { 1 } else { usize::MAX });
        if !ui.add_sized([250.0, 20.0], field).labelled_by(label).changed() {
            return Actions::none();
        }
        let actions = if is_another_field { self.finish_typing() } else { Actions::none() };
        self.typing = (text != written).then_some(Typing { at, text });
        actions
    }

    /// `table` is `tuning` or `state`.
    fn fields(&mut self, ui: &mut Ui, form: &Form<'_>, table: &'static str, fields: &[Field]) -> Actions {
        let mut actions = Actions::none();
        let kind = form.kind.name.as_str();
        let set = |name: String, value: Value| Edit::SetDefault { kind: kind.into(), table, name, value };
        for field in fields {
            ui.horizontal_top(|ui| {
                let size = vec2((ui.available_width() - 80.0).min(325.0), 20.0);
                let row =
                    |ui: &mut Ui| ui.push_id(kind, |ui| widgets::row(ui, form.theme, field, &field.default)).inner;
                if let Some(change) = ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), row).inner {
                    actions.push(set(field.name.to_string(), change.value));
                }
                actions.extend(self.origin(ui, form, form.slot(&[table, &field.name])));
            });
        }
        ui.menu_button(format!("Add to {table}…"), |ui| {
            ui.add(TextEdit::singleline(&mut self.new_field).hint_text("Its name")).request_focus();
            let is_usable =
                text::is_identifier(&self.new_field) && form.kind.field_names().all(|own| own != self.new_field);
            for (label, value) in [
                ("A whole number", Value::Int(0)),
                ("A number", Value::Float(0.0)),
                ("True or false", false.into()),
                ("Text", "".into()),
            ] {
                if ui.add_enabled(is_usable, Button::new(label)).clicked() {
                    actions.push(set(std::mem::take(&mut self.new_field), value));
                }
            }
        });
        actions
    }
}

impl Panel for KindPanel {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>, draft: &Setup) -> Actions {
        let theme = draft.theme();
        let kind = cx.studio.kind(theme);
        let own = Node::parse(&theme.node.at.source, &Problems::default())
            .filter(|_| !cx.workspace.is_read_only(theme.path()));
        let form = Form { theme, kind, own };
        let mut actions = ui.horizontal_wrapped(|ui| heading(ui, cx, kind)).inner;
        ui.horizontal_wrapped(|ui| {
            for (label, tab) in
                [("Draw it", Tab::Picture), ("Edit its script", Tab::Script), ("Its sounds", Tab::Sounds)]
            {
                if ui.button(label).clicked() {
                    actions.extend([StudioAction::ChooseKind(kind.name.to_string()), StudioAction::Open(tab)]);
                }
            }
        });
        egui::Grid::new("kind").num_columns(3).show(ui, |ui| actions.extend(self.keys(ui, &form)));
        look::section(ui, "Tuning: the same for the whole kind");
        actions.extend(self.fields(ui, &form, "tuning", &kind.tuning));
        look::section(ui, "State: each object's own, as it starts");
        actions.extend(self.fields(ui, &form, "state", &kind.state));
        if !kind.actor {
            look::section(ui, "Edges");
            ui.weak("Eight overlays that it spills onto neighbours of lower rank: north, east, south, west, NE, SE, SW and NW.");
            ui.horizontal(|ui| actions.extend(edges(ui, &form)));
        }
        actions
    }
}

fn heading(ui: &mut Ui, cx: Context<'_>, kind: &Kind) -> Actions {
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
        Actions::one(Question::Name(Naming::RenameKind(name.into())))
    } else {
        Actions::all(remove.then(|| questions::remove_kind(name, cx.workspace.uses_of(name))))
    }
}

fn edges(ui: &mut Ui, form: &Form<'_>) -> Actions {
    let mut actions = Actions::none();
    let at = form.slot(&["edges"]);
    let edges = form.kind.edges.as_ref();
    let mut rank = edges.map_or(0, |edges| edges.rank);
    let field = DragValue::new(&mut rank).range(0..=1000).prefix("Rank ").speed(0.1);
    if ui.push_id(&at, |ui| ui.add(field)).inner.changed() {
        actions.push(Edit::SetSpriteKeys { label: "Rank".into(), slot: at.clone(), keys: vec![("rank", rank.into())] });
    }
    if ui.button("Draw the edges").clicked() {
        if edges.is_none_or(|edges| edges.sprite.is_none()) {
            let side = form.theme.tile_px;
            actions.push(Edit::AddFile {
                label: "Edges".into(),
                slot: at.clone(),
                name: format!("{}_edges.png", form.kind.name),
                bytes: picture::encode(&RgbaImage::new(side * 8, side)).into(),
                keys: vec![("rank", rank.max(1).into())],
            });
        }
        actions.extend([StudioAction::ShowPicture(Subject::Named(at)), StudioAction::Open(Tab::Picture)]);
    }
    actions
}
