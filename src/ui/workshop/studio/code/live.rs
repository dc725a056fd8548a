//! The chosen object of the running game: its fields beside the code, and its mark on the board.

use super::printing::{self, FONT};
use crate::authoring::language::colouring::Shade;
use crate::engine::content::field::Field;
use crate::engine::content::grid::{CellPos, Grid, Piece};
use crate::engine::content::theme::{KindId, Theme};
use crate::engine::content::value::Value;
use crate::engine::draw;
use crate::engine::script::{Subject, trace};
use crate::engine::world::{Actor, World};
use crate::play::Request;
use crate::play::playback::Frame;
use crate::ui::common::canvas::View;
use crate::ui::common::{icons, look};
use crate::ui::player::action::CameraMove;
use crate::ui::player::view::board::Board;
use crate::ui::workshop::action::{Actions, StudioAction};
use crate::ui::workshop::context::Context;
use egui::{Label, Rect, ScrollArea, Stroke, StrokeKind, Ui, Vec2};
use std::path::{Path, PathBuf};

/// With this much room the fields stand to the right of the code, and otherwise under it.
const WIDE: f32 = 720.0;
const MOST_OBJECTS: usize = 999;

/// An object, and where it is.
fn find(world: &World, object: Subject) -> Option<(&Piece, [f64; 2])> {
    match object {
        Subject::Cell(layer, pos) => {
            Some((world.layers.get(usize::from(layer))?.get(pos)?, [pos.x.into(), pos.y.into()]))
        }
        Subject::Actor(id) => world.actor(id).map(|actor| (&actor.piece, [actor.x, actor.y])),
        Subject::Game => None,
    }
}

fn chosen(frame: &Frame) -> Option<Subject> {
    frame.lines.as_ref()?.object.filter(|&object| find(&frame.world, object).is_some())
}

fn objects(world: &World, is_wanted: impl Fn(KindId) -> bool + Copy) -> impl Iterator<Item = Subject> {
    let actors =
        world.actors.iter().filter(move |actor| is_wanted(actor.piece.kind)).map(|actor| Subject::Actor(actor.id));
    let of_layer = move |(layer, grid): (u8, &Grid)| {
        let cells = grid.iter().filter(|(_, piece)| is_wanted(piece.kind)).take(MOST_OBJECTS);
        cells.map(|(pos, _)| Subject::Cell(layer, pos)).collect::<Vec<_>>()
    };
    actors.chain((0..).zip(&world.layers).flat_map(of_layer)).take(MOST_OBJECTS)
}

/// The topmost object at a point of the world, preferring one that has a script.
pub fn object_at(theme: &Theme, world: &World, [x, y]: [f64; 2]) -> Option<Subject> {
    let away = |actor: &&Actor| (actor.x - x).hypot(actor.y - y);
    let nearest = world.actors.iter().rev().min_by(|a, b| away(a).total_cmp(&away(b)));
    let actor =
        nearest.filter(|actor| theme.scene.is_some() || away(actor) < 0.75).map(|actor| Subject::Actor(actor.id));
    let cells = (0..world.layers.len() as u8).map(|layer| Subject::Cell(layer, CellPos::nearest(x, y)));
    let there = actor.into_iter().chain(cells).filter_map(|object| Some((object, find(world, object)?.0)));
    there.min_by_key(|(_, piece)| theme[piece.kind].script.is_none()).map(|(object, _)| object)
}

/// Takes a click on the board as the choice of an object.
pub fn pick(ui: &Ui, frame: &Frame, board: &Board) -> Actions {
    let response = board.response.clone().on_hover_cursor(egui::CursorIcon::Crosshair);
    let Some(pos) = response.interact_pointer_pos().filter(|_| ui.input(|input| input.pointer.primary_released()))
    else {
        return Actions::none();
    };
    let point = draw::from_plane(frame.setup.theme(), board.view.to_plane(pos));
    Actions::all(object_at(frame.setup.theme(), &frame.world, point).map(Request::ChooseObject))
        .then(StudioAction::Pick(false))
}

pub fn mark_chosen(ui: &Ui, frame: &Frame, view: View) {
    let Some((_, place)) = chosen(frame).and_then(|object| find(&frame.world, object)) else { return };
    let side = if frame.setup.theme().scene.is_some() { 30.0 } else { view.zoom.max(8.0) + 2.0 };
    let rect = Rect::from_center_size(view.to_window(draw::to_plane(frame.setup.theme(), place)), Vec2::splat(side));
    for stroke in [Stroke::new(4.0, look::SHADE), Stroke::new(2.0, look::GOOD)] {
        ui.painter_at(view.rect).rect_stroke(rect, 3.0, stroke, StrokeKind::Middle);
    }
}

/// The part of the Script tab that shows the object.
#[derive(Default)]
pub struct LiveObject {
    /// The script and the run for which an object was last chosen unasked.
    chosen_for: Option<(PathBuf, u64)>,
    /// Where the camera was last turned to, for the object.
    shown_at: Option<[f64; 2]>,
}

impl LiveObject {
    pub fn show(&mut self, ui: &mut Ui, cx: Context<'_>, script: &Path) -> Actions {
        let Some(frame) = cx.play().frame().filter(|frame| !cx.play().is_editing() && frame.lines.is_some()) else {
            return Actions::none();
        };
        let theme = frame.setup.theme();
        let runs_it = |kind: KindId| theme[kind].script.as_ref().is_some_and(|own| own.path == script);
        let all: Vec<Subject> =
            if theme.kind_ids().any(runs_it) { objects(&frame.world, runs_it).collect() } else { Vec::new() };
        let object = chosen(frame);
        let is_new = !all.is_empty()
            && self.chosen_for.replace((script.into(), frame.number)) != Some((script.into(), frame.number));
        let is_fitting = object.and_then(|object| find(&frame.world, object)).map(|(piece, _)| runs_it(piece.kind));
        let needs_one = is_fitting.is_none() || (is_new && is_fitting == Some(false));
        let mut actions = Actions::all(all.first().filter(|_| needs_one).copied().map(Request::ChooseObject));
        let place = object
            .and_then(|object| find(&frame.world, object))
            .map(|(_, place)| place)
            .filter(|_| cx.play().is_paused());
        if std::mem::replace(&mut self.shown_at, place) != place {
            actions.extend(place.map(|place| CameraMove::Reveal(draw::to_plane(theme, place).into())));
        }
        let is_wide = ui.available_width() >= WIDE;
        let panel = if is_wide {
            egui::Panel::right("object beside").exact_size(210.0)
        } else {
            egui::Panel::bottom("object below")
        };
        panel.resizable(false).frame(egui::Frame::NONE.inner_margin(4)).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| actions.extend(heading(ui, cx, frame, object, &all)));
            let piece = object.and_then(|object| find(&frame.world, object)).map(|(piece, _)| piece);
            let state = piece.into_iter().flat_map(|piece| piece.state(&theme[piece.kind])).map(|field| ("", field));
            let vars = theme.vars.iter().zip(&frame.world.vars).map(|var| ("vars.", var));
            let shows_vars = is_wide || !theme.kind_ids().any(runs_it);
            let values = state.chain(vars.filter(|_| shows_vars));
            ScrollArea::vertical().max_height(if is_wide { f32::INFINITY } else { 56.0 }).show(ui, |ui| {
                ui.spacing_mut().item_spacing = [14.0, 2.0].into();
                let list = |ui: &mut Ui| values.for_each(|(owner, (field, value))| show_value(ui, owner, field, value));
                if is_wide { ui.vertical(list) } else { ui.horizontal_wrapped(list) }
            });
        });
        actions
    }
}

fn heading(ui: &mut Ui, cx: Context<'_>, frame: &Frame, object: Option<Subject>, all: &[Subject]) -> Actions {
    let mut actions = Actions::none();
    ui.spacing_mut().item_spacing.x = 3.0;
    let pick = icons::button(icons::ICON_MY_LOCATION, "Choose an object").help("Then click it in the running game.");
    if pick.on(cx.studio.is_picking).clicked(ui) {
        actions.push(StudioAction::Pick(!cx.studio.is_picking));
    }
    match object.and_then(|object| find(&frame.world, object)) {
        Some((piece, [x, y])) => {
            let kind = &frame.setup.theme()[piece.kind];
            cx.icon(ui, kind, 18.0);
            ui.strong(format!("{} at {}, {}", kind.label, (x * 100.0).round() / 100.0, (y * 100.0).round() / 100.0));
        }
        None => drop(ui.weak("No object is chosen")),
    }
    let place = all.iter().position(|own| Some(*own) == object);
    if all.len() > usize::from(place.is_some()) {
        for (icon, name, steps) in [
            (icons::ICON_CHEVRON_LEFT, "Previous object", all.len() - 1),
            (icons::ICON_CHEVRON_RIGHT, "Next object", 1),
        ] {
            if icons::button(icon, name).help("Of those that run this script.").clicked(ui) {
                actions.push(Request::ChooseObject(all[place.map_or(0, |place| (place + steps) % all.len())]));
            }
        }
    }
    actions
}

fn show_value(ui: &mut Ui, owner: &str, field: &Field, value: &Value) {
    let written = trace::short(value);
    let mut job = egui::text::LayoutJob::default();
    let shade = if value.as_text().is_some() { Shade::Text } else { Shade::Number };
    job.append(&format!("{owner}{} = ", field.name), 0.0, egui::TextFormat::simple(FONT, ui.visuals().text_color()));
    job.append(&written, 0.0, egui::TextFormat::simple(FONT, printing::colour_of(ui, shade)));
    let label = if ui.layout().is_horizontal() { Label::new(job).extend() } else { Label::new(job).truncate() };
    let response = ui.add(label);
    if !field.help.is_empty() {
        response.on_hover_text(&field.help);
    }
}
