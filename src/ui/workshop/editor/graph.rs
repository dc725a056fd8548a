//! The link graph: objects as nodes, and the fields that name other objects as arrows.

use super::handles;
use super::state::{Chosen, EditorAction};
use crate::authoring::edit::links;
use crate::authoring::edit::links::{Link, LinkField};
use crate::authoring::workspace::Edit;
use crate::engine::content::theme::Kind;
use crate::engine::run::Setup;
use crate::engine::script::output::Event;
use crate::engine::script::output::Form;
use crate::engine::world::Actor;
use crate::play::{Play, Request};
use crate::ui::common::commands::Tool;
use crate::ui::common::look;
use crate::ui::workshop::action::{Action, Actions};
use crate::ui::workshop::context::{Context, Panel};
use crate::ui::workshop::tab::Tab;
use egui::epaint::CubicBezierShape;
use egui::{Align2, Button, Color32, FontId, Rect, Response, RichText, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

const NODE: Vec2 = vec2(54.0, 58.0);
const PITCH: Vec2 = vec2(124.0, 76.0);
/// One for each field that links.
const COLOURS: [Color32; 4] = [look::GOOD, look::BAD, look::SECOND, Color32::from_rgb(0xb9, 0x8c, 0xe8)];

fn arrow(painter: &egui::Painter, from: Rect, to: Rect, lane: f32, label: &str, stroke: Stroke) {
    let start = from.right_center() + vec2(0.0, lane);
    let end = to.left_center() + vec2(0.0, lane);
    let bend = if end.x > start.x { vec2((end.x - start.x) / 2.0, 0.0) } else { vec2(60.0, 52.0) };
    let curve = CubicBezierShape::from_points_stroke(
        [start, start + bend, end + vec2(-bend.x, bend.y), end],
        false,
        Color32::TRANSPARENT,
        stroke,
    );
    let middle = curve.sample(0.5);
    let way = (end - curve.sample(0.95)).normalized() * 8.0;
    painter.add(curve);
    painter.add(egui::Shape::convex_polygon(
        vec![end, end - way + way.rot90() * 0.5, end - way - way.rot90() * 0.5],
        stroke.color,
        Stroke::NONE,
    ));
    if !label.is_empty() {
        let text = painter.layout_no_wrap(label.into(), FontId::monospace(11.0), stroke.color);
        let rect = Rect::from_center_size(middle, text.size());
        painter.rect_filled(rect.expand(2.0), 3.0, look::WELL);
        painter.galley(rect.min, text, stroke.color);
    }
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
}

impl LinksPanel {
    fn choose_field(&mut self, ui: &mut Ui, fields: &[LinkField]) {
        ui.weak("Drag to link:");
        for (index, field) in fields.iter().enumerate() {
            ui.selectable_value(&mut self.field, index, RichText::new(&field.label).color(colour_of(index)));
        }
        let events = &fields[self.field].events;
        if !events.is_empty() {
            self.event = self.event.min(events.len() - 1);
            egui::ComboBox::from_id_salt("event")
                .width(50.0)
                .show_index(ui, &mut self.event, events.len(), |index| events[index].to_string());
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
        ui.horizontal(|ui| self.choose_field(ui, &fields));
        let all = links::all(&draft.level, draft.theme(), &fields);
        let rects = place_nodes(ui, draft.level.objects.len(), &all);
        for link in &all {
            let flash = flash_of(cx, link, &fields[link.field]);
            let stroke =
                Stroke::new(1.5 + 3.0 * flash, colour_of(link.field).lerp_to_gamma(look::ACCENT, flash.sqrt()));
            let lane = (link.field % 4) as f32 * 13.0 - 19.0;
            arrow(ui.painter(), rects[link.from], rects[link.to], lane, &link.label, stroke);
        }
        for (index, rect) in rects.iter().enumerate() {
            let response = node(ui, cx, draft, index, *rect, &fields);
            if response.clicked() {
                actions
                    .extend([EditorAction::Choose(Some(Chosen::Object(index))), EditorAction::UseTool(Tool::Object)]);
                actions.push(Action::ShowTab(Tab::Inspector));
            }
            actions.extend(self.drag(ui, &response, index, &rects, &fields));
            response.context_menu(|ui| actions.extend(node_menu(ui, cx.play(), index, &fields, &all)));
        }
        actions
    }
}

fn place_nodes(ui: &mut Ui, count: usize, all: &[Link]) -> Vec<Rect> {
    let columns = ((ui.clip_rect().width() - 20.0) / PITCH.x).max(3.0) as usize;
    let offsets: Vec<Vec2> = links::layout(count, all, columns)
        .into_iter()
        .map(|(column, row)| vec2(column as f32, row as f32) * PITCH)
        .collect();
    let reach = offsets.iter().copied().fold(Vec2::ZERO, Vec2::max);
    let (area, _) = ui.allocate_exact_size(reach + PITCH + vec2(20.0, 10.0), Sense::hover());
    offsets.into_iter().map(|offset| Rect::from_min_size(area.min + vec2(24.0, 6.0) + offset, NODE)).collect()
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
    let name =
        fields.first().and_then(|field| piece.named(kind, &field.key)).map_or(index.to_string(), ToString::to_string);
    let response = ui.interact(rect, egui::Id::unique(("node", index)), Sense::click_and_drag());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("{} {name}", kind.label)));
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
    let drawn = handles::shapes_of(cx.play(), draft, index).find_map(|shape| match &shape.form {
        Form::Sprite(stamp) => Some(&stamp.sprite),
        _ => None,
    });
    cx.player.atlas.paint(painter, drawn.unwrap_or(kind.icon()), rect.center_top() + vec2(0.0, 23.0), 36.0);
    painter.text(
        rect.center_bottom() - vec2(0.0, 2.0),
        Align2::CENTER_BOTTOM,
        name,
        FontId::proportional(12.0),
        Color32::WHITE,
    );
    let marked = cx.play().review().into_iter().flat_map(|review| &review.marked);
    let own = marked.filter(|(actor, _)| draft.start.objects.get(*actor) == Some(&Some(index)));
    let marks: Vec<&str> = own.map(|(_, message)| message.as_str()).collect();
    if marks.is_empty() {
        return response.on_hover_text("Right-click to fire an event or remove a link.");
    }
    painter.circle_filled(rect.right_top(), 8.0, look::BAD);
    painter.text(rect.right_top(), Align2::CENTER_CENTER, "!", FontId::monospace(12.0), Color32::WHITE);
    response.on_hover_text(marks.join("\n"))
}

fn node_menu(ui: &mut Ui, play: &Play, index: usize, fields: &[LinkField], all: &[Link]) -> Actions {
    let mut actions = Actions::none();
    let actor = running_actor(play, index).map(|(actor, _)| actor.id);
    for event in links::single_events(fields) {
        let button = ui.add_enabled(actor.is_some(), Button::new(format!("Fire {event}")));
        if button.on_disabled_hover_text("Events fire in the running game: press F5.").clicked() {
            actions.extend(actor.map(|actor| Request::Fire(actor, event)));
        }
    }
    for link in all.iter().filter(|link| link.from == index) {
        let field = &fields[link.field];
        if ui.button(format!("Remove: {} {} {}", field.label, link.label, link.target)).clicked() {
            let field = field.clone();
            let link = link.clone();
            actions.push(Edit::level("Remove a link", move |level, theme| links::remove(level, theme, &field, &link)));
        }
    }
    actions
}
