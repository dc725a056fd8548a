//! The link graph: objects as nodes, and the fields that name other objects as arrows.

use super::{Chosen, Tab, Tool};
use crate::app::{App, look};
use crate::edit::links::{self, Link, LinkField};
use crate::script::output::{Event, Form};
use crate::sim::Setup;
use crate::workspace::simulation::Request;
use egui::epaint::CubicBezierShape;
use egui::{Align2, Color32, FontId, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

const NODE: Vec2 = vec2(54.0, 58.0);
const PITCH: Vec2 = vec2(124.0, 76.0);
/// One for each field that links.
const COLOURS: [Color32; 4] = [look::GOOD, look::BAD, look::SECOND, Color32::from_rgb(0xb9, 0x8c, 0xe8)];

fn arrow(painter: &egui::Painter, from: Rect, to: Rect, lane: f32, label: &str, stroke: Stroke) {
    let (start, end) = (from.right_center() + vec2(0.0, lane), to.left_center() + vec2(0.0, lane));
    let bend = if end.x > start.x { vec2((end.x - start.x) / 2.0, 0.0) } else { vec2(60.0, 52.0) };
    let curve = CubicBezierShape::from_points_stroke(
        [start, start + bend, end + vec2(-bend.x, bend.y), end],
        false,
        Color32::TRANSPARENT,
        stroke,
    );
    let (middle, way) = (curve.sample(0.5), (end - curve.sample(0.95)).normalized() * 8.0);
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

impl App {
    /// The running actor that an object of the level has become.
    fn running_actor(&self, index: usize) -> Option<(&crate::world::Actor, &crate::content::theme::Kind)> {
        let frame = self.workspace.frame.as_ref().filter(|_| !self.editing)?;
        let origin = frame.setup.start.objects.iter().position(|object| *object == Some(index))?;
        frame
            .world
            .actors
            .iter()
            .find(|actor| actor.origin == Some(origin))
            .map(|actor| (actor, &frame.setup.theme()[actor.piece.kind]))
    }

    pub(super) fn graph_panel(&mut self, ui: &mut Ui, draft: &Setup) {
        let (theme, id) = (draft.theme(), egui::Id::unique("new links"));
        let fields: Vec<LinkField> = links::fields(theme);
        let (mut field, mut event) = ui
            .data(|data| data.get_temp::<(usize, usize)>(id))
            .filter(|(field, _)| *field < fields.len())
            .unwrap_or_default();
        let Some(events) = fields.get(field).map(|field| field.events.clone()) else { return };
        ui.horizontal(|ui| {
            ui.weak("Drag to link:");
            for (index, own) in fields.iter().enumerate() {
                ui.selectable_value(
                    &mut field,
                    index,
                    egui::RichText::new(&own.label).color(COLOURS[index % COLOURS.len()]),
                );
            }
            if !events.is_empty() {
                event = event.min(events.len() - 1);
                egui::ComboBox::from_id_salt("event")
                    .width(50.0)
                    .show_index(ui, &mut event, events.len(), |index| events[index].to_string());
            }
        });
        ui.data_mut(|data| data.insert_temp(id, (field, event)));

        let all: Vec<Link> = links::all(&draft.level, theme, &fields);
        let places = links::layout(
            draft.level.objects.len(),
            &all,
            ((ui.clip_rect().width() - 20.0) / PITCH.x).max(3.0) as usize,
        );
        let reach =
            places.iter().fold(Vec2::ZERO, |reach, &(column, row)| reach.max(vec2(column as f32, row as f32) * PITCH));
        let corner = ui.allocate_exact_size(reach + PITCH + vec2(20.0, 10.0), Sense::hover()).0.min + vec2(24.0, 6.0);
        let rects: Vec<Rect> = places
            .iter()
            .map(|&(column, row)| Rect::from_min_size(corner + vec2(column as f32, row as f32) * PITCH, NODE))
            .collect();
        for link in &all {
            let fired = |(event, _): &(&Event, f32)| matches!(event, Event::Signal(actor, name, index) if (name, *index) == (&fields[link.field].name, link.index) && self.running_actor(link.from).is_some_and(|(own, _)| own.id == *actor));
            let flash = self.play.effects.running().filter(fired).last().map_or(0.0, |(_, done)| 1.0 - done);
            let stroke = Stroke::new(
                1.5 + 3.0 * flash,
                COLOURS[link.field % COLOURS.len()].lerp_to_gamma(look::ACCENT, flash.sqrt()),
            );
            arrow(
                ui.painter(),
                rects[link.from],
                rects[link.to],
                (link.field % 4) as f32 * 13.0 - 19.0,
                &link.label,
                stroke,
            );
        }
        for index in 0..rects.len() {
            let response = self.node(ui, draft, index, rects[index], &fields);
            let pointer: Option<Pos2> = ui.input(|input| input.pointer.latest_pos());
            if let Some(pointer) = pointer.filter(|_| response.dragged()) {
                ui.painter()
                    .line_segment([rects[index].center(), pointer], Stroke::new(2.0, COLOURS[field % COLOURS.len()]));
            }
            if let Some(to) = pointer
                .filter(|_| response.drag_stopped())
                .and_then(|pointer| rects.iter().position(|rect| rect.contains(pointer)))
                .filter(|&to| to != index)
            {
                self.workspace.edit_level("Link", |level, theme| {
                    links::add(level, theme, &fields[field], [index, to], fields[field].events.get(event))
                });
            }
            response.context_menu(|ui| self.node_menu(ui, index, &fields, &all));
        }
    }

    fn node(&mut self, ui: &Ui, draft: &Setup, index: usize, rect: Rect, fields: &[LinkField]) -> egui::Response {
        let (piece, response) = (
            &draft.level.objects[index].piece,
            ui.interact(rect, egui::Id::unique(("node", index)), Sense::click_and_drag()),
        );
        let kind = &draft.theme()[piece.kind];
        let name = fields
            .first()
            .and_then(|field| piece.named(kind, &field.key))
            .map_or(index.to_string(), ToString::to_string);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("{} {name}", kind.label)));
        let active = self
            .running_actor(index)
            .is_some_and(|(actor, kind)| kind.active_field.is_some_and(|field| actor.piece.get(kind, field).is_on()));
        let rim = if self.editor.chosen == Some(Chosen::Object(index)) {
            Stroke::new(2.0, Color32::WHITE)
        } else if active {
            Stroke::new(2.0, look::ACCENT)
        } else {
            Stroke::new(1.0, Color32::from_gray(80))
        };
        ui.painter().rect(
            rect,
            6.0,
            if active { look::WELL.lerp_to_gamma(look::ACCENT, 0.35) } else { look::WELL },
            rim,
            StrokeKind::Inside,
        );
        let drawn = self
            .shapes_of(draft, index)
            .find_map(|shape| if let Form::Sprite(stamp) = &shape.form { Some(stamp.sprite.clone()) } else { None });
        self.atlas.paint(
            ui.painter(),
            drawn.as_ref().unwrap_or(kind.icon()),
            rect.center_top() + vec2(0.0, 23.0),
            36.0,
        );
        ui.painter().text(
            rect.center_bottom() - vec2(0.0, 2.0),
            Align2::CENTER_BOTTOM,
            name,
            FontId::proportional(12.0),
            Color32::WHITE,
        );
        let marks = self
            .workspace
            .review
            .marked
            .iter()
            .filter(|(actor, _)| draft.start.objects.get(*actor) == Some(&Some(index)));
        let marks: Vec<&str> = marks.map(|(_, message)| message.as_str()).collect();
        if !marks.is_empty() {
            ui.painter().circle_filled(rect.right_top(), 8.0, look::BAD);
            ui.painter().text(rect.right_top(), Align2::CENTER_CENTER, "!", FontId::monospace(12.0), Color32::WHITE);
        }
        let tip =
            if marks.is_empty() { "Right-click to fire an event or remove a link.".into() } else { marks.join("\n") };
        if response.clicked() {
            (self.editor.chosen, self.editor.wanted_tab, self.editor.tool) =
                (Some(Chosen::Object(index)), Some(Tab::Inspector), Tool::Object);
        }
        response.on_hover_text(tip)
    }

    fn node_menu(&mut self, ui: &mut Ui, index: usize, fields: &[LinkField], all: &[Link]) {
        let actor = self.running_actor(index).map(|(actor, _)| actor.id);
        for event in links::single_events(fields) {
            let button = ui
                .add_enabled(actor.is_some(), egui::Button::new(format!("Fire {event}")))
                .on_disabled_hover_text("Events fire in the running game: press F5.");
            actor
                .filter(|_| button.clicked())
                .into_iter()
                .for_each(|actor| self.workspace.request(Request::Fire(actor, event.clone())));
        }
        for link in all.iter().filter(|link| link.from == index) {
            if ui.button(format!("Remove: {} {} {}", fields[link.field].label, link.label, link.target)).clicked() {
                self.workspace
                    .edit_level("Remove a link", |level, theme| links::remove(level, theme, &fields[link.field], link));
            }
        }
    }
}
