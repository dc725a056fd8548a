//! The link graph: objects as nodes, and the fields that name other objects as arrows.

use super::handles;
use super::state::{Chosen, EditorAction};
use crate::authoring::edit::links;
use crate::authoring::edit::links::{Link, LinkField};
use crate::authoring::workspace::Edit;
use crate::engine::content::theme::Kind;
use crate::engine::run::Setup;
use crate::engine::script::output::Event;
use crate::engine::world::Actor;
use crate::play::{Play, Request};
use crate::ui::common::commands::Tool;
use crate::ui::common::{icons, look};
use crate::ui::workshop::action::{Action, Actions};
use crate::ui::workshop::context::{Context, Panel};
use crate::ui::workshop::plane::{self, Plane};
use crate::ui::workshop::tab::Tab;
use egui::epaint::CubicBezierShape;
use egui::text::LayoutJob;
use egui::{Align2, Button, Color32, FontId, Rect, Response, RichText, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use std::path::PathBuf;

const NODE: Vec2 = vec2(104.0, 66.0);
const PITCH: Vec2 = vec2(216.0, 100.0);
/// Below this zoom the words are left out.
const WORDS_ZOOM: f32 = 0.55;
/// One for each field that links.
const COLOURS: [Color32; 4] = [look::GOOD, look::BAD, look::SECOND, Color32::from_rgb(0xb9, 0x8c, 0xe8)];

/// A link from an object to itself hangs below it.
fn curve(from: Rect, to: Rect, lane: f32, zoom: f32, stroke: Stroke) -> CubicBezierShape {
    let start = from.right_center() + vec2(0.0, lane * zoom);
    let end = to.left_center() + vec2(0.0, lane * zoom);
    let bend = if end.x > start.x { vec2((end.x - start.x) / 2.0, 0.0) } else { vec2(80.0, 62.0) * zoom };
    let below = |across: f32, down: f32| from.center_bottom() + vec2(lane + across, down) * zoom;
    let points = if from == to {
        [below(26.0, 0.0), below(40.0, 24.0), below(-40.0, 24.0), below(-26.0, 0.0)]
    } else {
        [start, start + bend, end + vec2(-bend.x, bend.y), end]
    };
    CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, stroke)
}

/// Writes a link's words along its curve, where they cover none of those `written` already.
fn caption(
    painter: &egui::Painter,
    curve: &CubicBezierShape,
    words: &str,
    colour: Color32,
    zoom: f32,
    written: &mut Vec<Rect>,
) {
    let text = painter.layout(
        words.into(),
        FontId::proportional((12.0 * zoom).round()),
        colour,
        (PITCH.x - NODE.x - 18.0) * zoom,
    );
    let places =
        [0.5, 0.38, 0.62, 0.26, 0.74, 0.15, 0.85].map(|along| Rect::from_center_size(curve.sample(along), text.size()));
    let beside = [1.0, -1.0, 2.0, -2.0].map(|rows| places[0].translate(vec2(0.0, rows * (text.size().y + 4.0))));
    let is_free = |place: &Rect| written.iter().all(|other| !other.intersects(*place));
    let rect = places.into_iter().chain(beside).find(is_free).unwrap_or(places[0]);
    painter.rect_filled(rect.expand(2.0), 3.0, look::WELL);
    painter.galley(rect.min, text, colour);
    written.push(rect);
}

fn colour_of(field: usize) -> Color32 {
    COLOURS[field % COLOURS.len()]
}

/// The running actor that an object of the level has become.
fn running_actor(play: &Play, index: usize) -> Option<(&Actor, &Kind)> {
    let frame = play.frame().filter(|_| !play.is_editing())?;
    let origin = frame.setup.start.objects.iter().position(|object| *object == Some(index))?;
    let actor = frame.world.actors.iter().find(|actor| actor.origin == Some(origin))?;
    Some((actor, &frame.setup.theme()[actor.piece.kind]))
}

/// The Links tab.
#[derive(Default)]
pub struct LinksPanel {
    /// The field that a drag adds a link to, and the event that the link passes on.
    field: usize,
    event: usize,
    plane: Plane,
    /// The level that was last shown, how many objects it had, and which was chosen.
    seen: (PathBuf, usize, Option<Chosen>),
}

impl LinksPanel {
    fn choose_field(&mut self, ui: &mut Ui, fields: &[LinkField]) {
        for (index, field) in fields.iter().enumerate() {
            let label = RichText::new(&field.label).color(look::on_panel(ui, colour_of(index)));
            ui.selectable_value(&mut self.field, index, label)
                .on_hover_text("Drag from one object to another to link them so");
        }
        let events = &fields[self.field].events;
        if !events.is_empty() {
            self.event = self.event.min(events.len() - 1);
            egui::ComboBox::from_id_salt("event")
                .width(70.0)
                .show_index(ui, &mut self.event, events.len(), |index| fields[self.field].words_for(&events[index]))
                .accessible_name("The event to pass on");
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, cx: Context<'_>, fields: &[LinkField]) -> Option<Action> {
        ui.spacing_mut().item_spacing.x = 3.0;
        self.choose_field(ui, fields);
        ui.separator();
        self.plane.buttons(ui);
        let is_maximised = cx.maximised == Some(Tab::Links);
        let (icon, name) = if is_maximised {
            (icons::ICON_CLOSE_FULLSCREEN, "Restore")
        } else {
            (icons::ICON_OPEN_IN_FULL, "Maximise")
        };
        if !icons::button(icon, name).clicked(ui) {
            return None;
        }
        self.plane = Plane::default();
        Some(Action::Maximise((!is_maximised).then_some(Tab::Links)))
    }

    /// Brings an object into view when it is new, or has just been chosen.
    fn follow_level(&mut self, cx: Context<'_>, draft: &Setup, places: &[Rect]) {
        let now = (draft.level.path().to_path_buf(), places.len(), cx.editor.chosen);
        let (level, count, chosen) = std::mem::replace(&mut self.seen, now);
        let wanted = match cx.editor.chosen {
            _ if level.file_name() != draft.level.path().file_name() => return self.plane = Plane::default(),
            _ if places.len() > count => places.last(),
            Some(Chosen::Object(index)) if chosen != cx.editor.chosen => places.get(index),
            _ => None,
        };
        if let Some(place) = wanted {
            self.plane.reveal(*place);
        }
    }

    /// Shows a drag from a node, and gives the link when it ends on another.
    fn drag(&self, ui: &Ui, response: &Response, from: usize, rects: &[Rect], fields: &[LinkField]) -> Option<Edit> {
        let pointer = ui.input(|input| input.pointer.latest_pos())?;
        if response.dragged() {
            ui.painter().line_segment([rects[from].center(), pointer], Stroke::new(2.0, colour_of(self.field)));
        }
        let to =
            rects.iter().position(|rect| rect.contains(pointer)).filter(|&to| response.drag_stopped() && to != from)?;
        let field = fields[self.field].clone();
        let event = field.events.get(self.event).cloned();
        Some(Edit::level("Link", move |level, theme| links::add(level, theme, &field, [from, to], event.as_ref())))
    }
}

impl Panel for LinksPanel {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>, draft: &Setup) -> Actions {
        let mut actions = Actions::none();
        let fields = links::fields(draft.theme());
        if fields.is_empty() {
            return actions;
        }
        if self.field >= fields.len() {
            *self = Self::default();
        }
        actions.extend(ui.horizontal_wrapped(|ui| self.toolbar(ui, cx, &fields)).inner);
        let all = links::all(&draft.level, draft.theme(), &fields);
        let places = place_nodes(draft.level.objects.len(), &all);
        self.follow_level(cx, draft, &places);
        let bounds = places.iter().fold(Rect::from_min_size(egui::Pos2::ZERO, NODE), |all, place| all.union(*place));
        let view = self.plane.show(ui, bounds.expand2(vec2(24.0, 0.0)).with_max_y(bounds.max.y + 26.0), 0.8);
        let rects: Vec<Rect> = places.iter().map(|place| plane::in_window(view, *place)).collect();
        let mut curves = Vec::new();
        for link in &all {
            let flash = flash_of(cx, link, &fields[link.field]);
            let colour = colour_of(link.field).lerp_to_gamma(look::ACCENT, flash.sqrt());
            let lane = (link.field % 4) as f32 * 16.0 - 24.0;
            let curve =
                curve(rects[link.from], rects[link.to], lane, view.zoom, Stroke::new(1.5 + 3.0 * flash, colour));
            plane::arrow_head(ui.painter(), curve.sample(0.95), curve.sample(1.0), 8.0, colour);
            ui.painter().add(curve.clone());
            curves.push((curve, &link.label, colour));
        }
        let mut written = rects.clone();
        for (curve, words, colour) in curves.iter().filter(|(_, words, _)| !words.is_empty() && view.zoom >= WORDS_ZOOM)
        {
            caption(ui.painter(), curve, words, *colour, view.zoom, &mut written);
        }
        for (index, rect) in rects.iter().enumerate().filter(|(_, rect)| view.rect.intersects(**rect)) {
            let response = node(ui, cx, draft, index, *rect, &fields);
            if response.clicked() {
                actions
                    .extend([EditorAction::Choose(Some(Chosen::Object(index))), EditorAction::UseTool(Tool::Object)]);
                actions.push(Action::ShowTab(Tab::Inspector));
            }
            actions.extend(self.drag(ui, &response, index, &rects, &fields));
            response.context_menu(|ui| actions.extend(node_menu(ui, cx.play(), draft, index, &fields, &all)));
        }
        actions
    }
}

/// On the plane.
fn place_nodes(count: usize, all: &[Link]) -> Vec<Rect> {
    let columns = ((count as f32).sqrt().ceil() as usize).max(4);
    let place =
        |(column, row): (usize, usize)| Rect::from_min_size((vec2(column as f32, row as f32) * PITCH).to_pos2(), NODE);
    links::layout(count, all, columns).into_iter().map(place).collect()
}

/// From 1, when the link has just fired, down to 0.
fn flash_of(cx: Context<'_>, link: &Link, field: &LinkField) -> f32 {
    let is_its_signal = |(event, _): &(&Event, f32)| match event {
        Event::Signal(actor, name, index) if *name == field.name && *index == link.index => {
            running_actor(cx.play(), link.from).is_some_and(|(own, _)| own.id == *actor)
        }
        _ => false,
    };
    cx.player.effects.running().filter(is_its_signal).last().map_or(0.0, |(_, done)| 1.0 - done)
}

fn node(ui: &Ui, cx: Context<'_>, draft: &Setup, index: usize, rect: Rect, fields: &[LinkField]) -> Response {
    let piece = &draft.level.objects[index].piece;
    let kind = &draft.theme()[piece.kind];
    let name = links::name_of(piece, draft.theme(), &fields[0].key);
    let zoom = rect.width() / NODE.x;
    let response = ui.interact(rect, egui::Id::unique(("node", index)), Sense::click_and_drag());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
    let is_active = running_actor(cx.play(), index)
        .is_some_and(|(actor, kind)| kind.active_field.is_some_and(|field| actor.piece.get(kind, field).is_on()));
    let rim = if cx.editor.chosen == Some(Chosen::Object(index)) {
        Stroke::new(2.0, Color32::WHITE)
    } else if is_active {
        Stroke::new(2.0, look::ACCENT)
    } else {
        Stroke::new(1.0, Color32::from_gray(80))
    };
    let painter = ui.painter();
    painter.rect(
        rect,
        6.0,
        if is_active { look::WELL.lerp_to_gamma(look::ACCENT, 0.35) } else { look::WELL },
        rim,
        StrokeKind::Inside,
    );
    let sprite = handles::sprite_of(cx.play(), draft, index).unwrap_or(kind.icon());
    if zoom < WORDS_ZOOM {
        cx.player.atlas.paint(painter, sprite, rect.center(), 52.0 * zoom);
    } else {
        let mut job = LayoutJob::simple(
            name.clone(),
            FontId::proportional((12.5 * zoom).round()),
            Color32::WHITE,
            rect.width() - 8.0,
        );
        job.halign = egui::Align::Center;
        job.wrap.max_rows = 2;
        let words = painter.layout_job(job);
        let room = rect.height() - words.size().y - 3.0;
        cx.player.atlas.paint(painter, sprite, rect.center_top() + vec2(0.0, room / 2.0 + 1.0), room - 6.0);
        painter.galley(rect.center_top() + vec2(0.0, room), words, Color32::WHITE);
    }
    let marked = cx.play().review().into_iter().flat_map(|review| &review.marked);
    let own = marked.filter(|(actor, _)| draft.start.objects.get(*actor) == Some(&Some(index)));
    let marks: Vec<&str> = own.map(|(_, message)| message.as_str()).collect();
    if marks.is_empty() {
        return response.on_hover_text(format!("{name}\nRight-click to fire an event or remove a link."));
    }
    painter.circle_filled(rect.right_top(), 8.0, look::BAD);
    painter.text(rect.right_top(), Align2::CENTER_CENTER, "!", FontId::monospace(12.0), Color32::WHITE);
    response.on_hover_text(marks.join("\n"))
}

fn node_menu(ui: &mut Ui, play: &Play, draft: &Setup, index: usize, fields: &[LinkField], all: &[Link]) -> Actions {
    let mut actions = Actions::none();
    let actor = running_actor(play, index).map(|(actor, _)| actor.id);
    for event in links::single_events(fields) {
        let button = ui.add_enabled(actor.is_some(), Button::new(format!("Fire: {}", fields[0].words_for(&event))));
        if button.on_disabled_hover_text("Events fire in the running game: press F5.").clicked() {
            actions.extend(actor.map(|actor| Request::Fire(actor, event)));
        }
    }
    for link in all.iter().filter(|link| link.from == index) {
        let field = &fields[link.field];
        let target = links::name_of(&draft.level.objects[link.to].piece, draft.theme(), &field.key);
        let when = if link.label.is_empty() { String::new() } else { format!(" ({})", link.label) };
        if ui.button(format!("Remove: {} {target}{when}", field.label.to_lowercase())).clicked() {
            let field = field.clone();
            let link = link.clone();
            actions.push(Edit::level("Remove a link", move |level, theme| links::remove(level, theme, &field, &link)));
        }
    }
    actions
}
