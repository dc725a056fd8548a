//! The forms: the level's settings, the inspector, and the tuning panel.

use super::handles;
use super::state::{Chosen, EditorAction};
use crate::authoring::edit::entries::Entry;
use crate::authoring::edit::links;
use crate::authoring::edit::scenario_text;
use crate::authoring::workspace::Edit;
use crate::engine::content::field::{Field, FieldType};
use crate::engine::content::files;
use crate::engine::content::grid::Piece;
use crate::engine::content::scenario::Object;
use crate::engine::run::Setup;
use crate::play::Request;
use crate::ui::common::commands::{Command, Tool};
use crate::ui::common::look;
use crate::ui::player::items;
use crate::ui::workshop::action::Actions;
use crate::ui::workshop::context::{Context, Panel};
use crate::ui::workshop::questions;
use crate::ui::workshop::widgets;
use egui::{Button, ComboBox, Key, RichText, TextEdit, Ui};

/// A longer description scrolls, so that the settings stay in sight.
const DESCRIPTION_HEIGHT: f32 = 110.0;

/// The level's name, size, music, settings, statistics and password.
#[derive(Default)]
pub struct LevelPanel {
    new_password: String,
}

impl Panel for LevelPanel {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>, draft: &Setup) -> Actions {
        let mut actions = Actions::none();
        let mut name = draft.level.name.clone();
        if ui.add(TextEdit::singleline(&mut name).hint_text("Name").desired_width(f32::INFINITY)).changed() {
            actions.push(Edit::level("Name", |level, _| level.name = name));
        }
        actions.extend(description(ui, draft));
        if draft.theme().scene.is_none() {
            ui.horizontal(|ui| {
                ui.label(format!("{} × {} cells", draft.level.size.width, draft.level.size.height));
                actions.extend(cx.button(ui, Command::Resize, "Resize…"));
            });
        }
        actions.extend(theme_menu(ui, cx, draft));
        if !draft.theme().tracks.is_empty() {
            ui.horizontal(|ui| actions.extend(music_menu(ui, draft)));
        }
        if draft.theme().settings.iter().any(|field| !field.hidden && !describes(field)) {
            look::section(ui, "Settings");
        }
        actions.extend(settings_form(ui, cx, draft));
        if let Some(review) = cx.play().review().filter(|review| !review.stats.is_empty()) {
            look::section(ui, "Statistics");
            actions.extend(items::column(ui, cx.player, &review.stats));
        }
        look::section(ui, "Edit password");
        ui.weak("A courtesy lock: the editor asks for it, but the file stays plain text.");
        if draft.level.password.is_none() {
            ui.horizontal(|ui| actions.extend(self.password_field(ui)));
        } else if ui.button("Remove the password").clicked() {
            actions.push(Edit::level("Password", |level, _| level.password = None));
        }
        actions
    }
}

impl LevelPanel {
    fn password_field(&mut self, ui: &mut Ui) -> Actions {
        let field = ui.add(
            TextEdit::singleline(&mut self.new_password)
                .password(true)
                .char_limit(10)
                .desired_width(120.0)
                .hint_text("Up to 10 letters"),
        );
        let is_typed = !self.new_password.is_empty();
        if is_typed {
            widgets::note_not_in_effect(ui.ctx(), "the password, which takes a click on Set".into());
        }
        let is_entered = is_typed && field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if !ui.add_enabled(is_typed, Button::new("Set")).clicked() && !is_entered {
            return Actions::none();
        }
        let hash = scenario_text::password_hash(&std::mem::take(&mut self.new_password));
        Actions::one(EditorAction::Unlock(hash.clone()))
            .then(Edit::level("Password", |level, _| level.password = Some(hash)))
    }
}

fn describes(setting: &Field) -> bool {
    setting.describes && setting.holds == FieldType::Text
}

/// The level's description and the settings that go on from it, as one text. A change moves it all into the first.
fn description(ui: &mut Ui, draft: &Setup) -> Option<Edit> {
    let settings = draft.theme().settings.iter().zip(&draft.level.settings).filter(|(field, _)| describes(field));
    let more = settings.filter_map(|(_, value)| value.as_text()).map(str::trim_end);
    let parts: Vec<&str> =
        [draft.level.description.as_str()].into_iter().chain(more).filter(|part| !part.is_empty()).collect();
    let mut text = parts.join("\n\n");
    let field = TextEdit::multiline(&mut text).hint_text("Description").desired_rows(2).desired_width(f32::INFINITY);
    let area = egui::ScrollArea::vertical().id_salt("description").max_height(DESCRIPTION_HEIGHT);
    area.show(ui, |ui| ui.add(field)).inner.changed().then(|| {
        Edit::level("Description", |level, theme| {
            level.description = text;
            for (_, value) in theme.settings.iter().zip(&mut level.settings).filter(|(field, _)| describes(field)) {
                *value = "".into();
            }
        })
    })
}

/// Shows when the level could name another theme of its game.
fn theme_menu(ui: &mut Ui, cx: Context<'_>, draft: &Setup) -> Option<Edit> {
    let present = draft.theme();
    let others = cx.project.themes.iter().filter(|theme| theme.game == present.game());
    let mut chosen = None;
    others.clone().nth(1)?;
    ui.horizontal(|ui| {
        let label = ui.label("Theme").id;
        let menu = ComboBox::from_id_salt(label).selected_text(&present.name).truncate().show_ui(ui, |ui| {
            for theme in others {
                if ui.selectable_label(theme.path == present.path(), &theme.name).clicked() {
                    chosen = Some(Edit::UseTheme(files::stem(&theme.path)));
                }
            }
        });
        menu.response.labelled_by(label);
    });
    chosen
}

fn music_menu(ui: &mut Ui, draft: &Setup) -> Option<Edit> {
    let shown = |music: &Option<String>| match music.as_deref() {
        None => "the theme's".to_owned(),
        Some("") => "silence".to_owned(),
        Some(track) => track.to_owned(),
    };
    let tracks = draft.theme().tracks.keys().cloned().chain([String::new()]).map(Some);
    let mut chosen = draft.level.music.clone();
    let label = ui.label("Music").id;
    let menu = ComboBox::from_id_salt(label).selected_text(shown(&chosen)).show_ui(ui, |ui| {
        for music in [None].into_iter().chain(tracks) {
            ui.selectable_value(&mut chosen, music.clone(), shown(&music));
        }
    });
    menu.response.labelled_by(label);
    (chosen != draft.level.music).then(|| Edit::level("Music", |level, _| level.music = chosen))
}

fn settings_form(ui: &mut Ui, cx: Context<'_>, draft: &Setup) -> Actions {
    let theme = draft.theme();
    let shown: Vec<usize> = (0..theme.settings.len()).filter(|&index| !describes(&theme.settings[index])).collect();
    let fields = shown.iter().map(|&index| (&theme.settings[index], &draft.level.settings[index]));
    let Some((place, change)) = widgets::form(ui, cx.scope_of(draft), fields) else { return Actions::none() };
    let index = shown[place];
    let field = &theme.settings[index];
    let entries = draft.level.settings[index].items();
    // The run may have had another value, which would hide this one.
    let mut actions = Actions::one(Request::Override { setting: field.name.to_string(), value: None });
    let Some(removed) = change.removed.filter(|&removed| removed < entries.len()) else {
        return actions.then(Edit::level(&field.label, move |level, _| level.settings[index] = change.value));
    };
    let entry = Entry { list: field.name.to_string(), number: removed as i64 + 1 };
    let dependents = entry.dependents(&draft.level, theme);
    let name = match entries[removed].as_text().filter(|name| !name.is_empty()) {
        Some(name) => format!("“{name}”"),
        None => format!("entry {} of {}", entry.number, field.label),
    };
    let removal = Actions::one(EditorAction::Choose(None))
        .then(Edit::level("Remove an entry", move |level, theme| entry.remove(level, theme)));
    if dependents == 0 {
        actions.extend(removal);
    } else {
        actions.push(questions::remove_entry(&name, dependents, removal));
    }
    actions
}

/// The state of what the Object tool has chosen.
#[derive(Default)]
pub struct InspectorPanel;

impl Panel for InspectorPanel {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>, draft: &Setup) -> Actions {
        let Some((chosen, piece)) = cx.editor.chosen.and_then(|chosen| Some((chosen, chosen.piece(&draft.level)?)))
        else {
            if cx.editor.tool == Tool::Object {
                ui.weak("Click an object to see its state here.");
                return Actions::none();
            }
            ui.weak("Choose the Object tool and click something in the level to see its state here.");
            return Actions::all(cx.button(ui, Command::Tool(Tool::Object), "Object tool"));
        };
        let kind = &draft.theme()[piece.kind];
        ui.horizontal(|ui| {
            let index = if let Chosen::Object(index) = chosen { Some(index) } else { None };
            let drawn = index.and_then(|index| handles::sprite_of(cx.play(), draft, index));
            cx.player.atlas.icon(ui, drawn.unwrap_or(kind.icon()), 32.0);
            let name = links::name_of(piece, draft.theme(), "");
            ui.add(egui::Label::new(RichText::new(name).size(17.0).strong()).truncate());
        });
        ui.weak(look::quoted(&kind.help));
        if kind.state.iter().all(|field| field.hidden) {
            ui.label("It has no state to set.");
        }
        // Each object has widgets of its own, or a number that is being typed would go to the next one chosen.
        let changed = ui.push_id(chosen, |ui| widgets::form(ui, cx.scope_of(draft), piece.state(kind))).inner;
        let entrance =
            if draft.rules.calls.uses("go_to") { entrance_name(ui, draft, chosen, piece) } else { Actions::none() };
        let Some((index, change)) = changed else { return entrance };
        let mut piece = piece.clone();
        piece.set(kind, index, change.value);
        Actions::one(Edit::level(&kind.state[index].label, move |level, _| match chosen {
            Chosen::Cell(layer, pos) => level.layers[layer].set(pos, piece),
            Chosen::Object(index) => {
                if let Some(object) = level.objects.get_mut(index) {
                    object.piece = piece;
                }
            }
        }))
    }
}

/// The `id` by which a door of another level leads here. Only a listed object has one, so a cell becomes that.
fn entrance_name(ui: &mut Ui, draft: &Setup, chosen: Chosen, piece: &Piece) -> Actions {
    let listed = if let Chosen::Object(index) = chosen { draft.level.objects.get(index) } else { None };
    let mut id = listed.and_then(|object| object.id.clone()).unwrap_or_default();
    look::section(ui, "As an entrance");
    let field = TextEdit::singleline(&mut id).id_salt("entrance").hint_text("The name that doors lead to");
    if !ui.add(field.desired_width(f32::INFINITY)).changed() {
        return Actions::none();
    }
    let (piece, place) =
        (piece.clone(), if let Chosen::Object(index) = chosen { index } else { draft.level.objects.len() });
    let edit = Edit::level("Entrance", move |level, theme| {
        if let Chosen::Cell(layer, pos) = chosen {
            level.layers[layer].set(pos, Piece::new(theme.layers[layer].default));
            level.objects.push(Object::new(theme, piece, pos.x.into(), pos.y.into()));
        }
        if let Some(object) = level.objects.get_mut(place) {
            object.id = Some(id).filter(|id| !id.is_empty());
        }
    });
    Actions::one(edit).then(EditorAction::Choose(Some(Chosen::Object(place))))
}

/// The level's settings and every kind's tuning, to change while the game runs.
#[derive(Default)]
pub struct TuningPanel;

impl Panel for TuningPanel {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>, draft: &Setup) -> Actions {
        let mut actions = Actions::none();
        let theme = draft.theme();
        ui.weak("Each change applies on the next tick.");
        egui::CollapsingHeader::new("This level's settings")
            .show(ui, |ui| actions.extend(settings_form(ui, cx, draft)));
        for kind in theme.kinds.iter().filter(|kind| kind.tuning.iter().any(|field| !field.hidden)) {
            ui.add_space(4.0);
            ui.horizontal(|ui| {
                cx.icon(ui, kind, 16.0);
                ui.strong(&kind.label);
            });
            let fields = kind.tuning.iter().map(|field| (field, &field.default));
            if let Some((index, change)) =
                ui.push_id(kind.name.as_str(), |ui| widgets::form(ui, cx.scope_of(draft), fields)).inner
            {
                actions.push(Edit::tune(&kind.name, &kind.tuning[index].name, change.value));
            }
        }
        actions
    }
}
