//! The touch controls: under the board on a screen that stands upright, and otherwise on both sides of it.

pub mod controls;
mod painting;

use super::action::{Action, Actions};
use super::commands;
use super::context::Context;
use crate::play::{AnswerRequest, Request, Source, TimeRequest};
use crate::ui::common::commands::Command;
use controls::{Control, Controls, Gives};
use egui::{Event, Panel, Pos2, Rect, TouchId, TouchPhase, Ui, Vec2};

const CROSS: f32 = 164.0;
const MARGIN: f32 = 8.0;

/// Where the controls are in this frame.
struct Places {
    cross: Rect,
    /// In the order of the round buttons, then of the small ones.
    buttons: Vec<Rect>,
}

struct Finger {
    id: TouchId,
    pos: Pos2,
    /// It came down on the cross, and steers until it is lifted, wherever it goes.
    steers: bool,
}

/// The fingers on the controls, and what they hold.
#[derive(Default)]
pub struct TouchPad {
    fingers: Vec<Finger>,
    held: Vec<Gives>,
}

fn strip(ui: &mut Ui, panel: Panel, size: f32) -> Rect {
    let frame = egui::Frame::new().fill(ui.visuals().panel_fill);
    panel.exact_size(size).resizable(false).frame(frame).show(ui, |ui| ui.max_rect().shrink(MARGIN)).inner
}

fn make_room(ui: &mut Ui, controls: &Controls) -> Places {
    let whole = ui.available_rect_before_wrap();
    let (has_cross, has_buttons) = (!controls.directions.is_empty(), !controls.buttons.is_empty());
    let (small, left, right) = if whole.height() > whole.width() {
        let (_, small_height) = controls::small_places(whole.shrink(MARGIN), controls.small.len());
        let height = small_height + 2.0 * MARGIN + if has_cross || has_buttons { CROSS + MARGIN } else { 0.0 };
        let room = strip(ui, Panel::bottom("touch controls"), height);
        let rest = room.with_min_y(room.top() + small_height);
        let (left, right) =
            if has_cross && has_buttons { rest.split_left_right_at_fraction(0.5) } else { (rest, rest) };
        (controls::small_places(room, controls.small.len()).0, left, right)
    } else {
        let room = strip(ui, Panel::left("touch cross"), if has_cross { CROSS } else { 100.0 } + 2.0 * MARGIN);
        let (small, small_height) = controls::small_places(room, controls.small.len());
        let width = if controls.buttons.len() > 2 { CROSS + 2.0 * MARGIN } else { 116.0 };
        let right = if has_buttons { strip(ui, Panel::right("touch buttons"), width) } else { Rect::NOTHING };
        let lower = |room: Rect, taken: f32| room.with_min_y(room.top() + taken.max(room.height() / 4.0));
        (small, lower(room, small_height), lower(right, 0.0))
    };
    let cross = Rect::from_center_size(left.center(), Vec2::splat(CROSS.min(left.size().min_elem())));
    let buttons = [controls::round_places(right, controls.buttons.len()), small].concat();
    Places { cross: if has_cross { cross } else { Rect::NOTHING }, buttons }
}

impl TouchPad {
    /// Unless they are `wanted` and the screen is being touched, it only lets go.
    pub fn show(&mut self, ui: &mut Ui, cx: Context<'_>, is_wanted: bool) -> Actions {
        let frame = cx.play.shown_frame().filter(|_| is_wanted && cx.is_touched);
        let controls = frame.map(|frame| Controls::of(frame.setup.theme(), frame.setup.rules.uses_pointer()));
        let Some((frame, mut controls)) = frame.zip(controls.filter(|controls| !controls.is_empty())) else {
            self.fingers.clear();
            return self.hold(cx, &[]);
        };
        let going_back = if frame.turn_based { Command::TakeBack } else { Command::Rewind };
        if cx.offer.has(going_back) && cx.play.showing().is_none() {
            controls.add_command(going_back);
        }
        let places = make_room(ui, &controls);
        let mut actions = Actions::none();
        let is_free = !cx.has_dialog && !egui::Popup::is_any_open(ui.ctx());
        // Each event is acted on by itself, as a tap may begin and end within one frame.
        for event in ui.input(|input| input.events.clone()) {
            if let Event::Touch { id, phase, pos, .. } = event {
                self.follow(id, phase, pos, &places, is_free);
                actions.extend(self.hold(cx, &self.touched(&controls, &places, !frame.turn_based)));
            }
        }
        if !ui.input(|input| input.any_touches()) {
            self.fingers.clear();
            actions.extend(self.hold(cx, &[]));
        }
        painting::cross(ui, places.cross, &controls.directions, &self.held);
        for (control, &rect) in controls.buttons.iter().chain(&controls.small).zip(&places.buttons) {
            painting::button(ui, rect, &control.label, self.held.contains(&control.gives));
        }
        actions
    }

    fn follow(&mut self, id: TouchId, phase: TouchPhase, pos: Pos2, places: &Places, is_free: bool) {
        let steers = places.cross.expand(MARGIN).contains(pos);
        let is_on_a_control = steers || places.buttons.iter().any(|rect| rect.expand(MARGIN).contains(pos));
        match (phase, self.fingers.iter_mut().find(|finger| finger.id == id)) {
            (TouchPhase::Start | TouchPhase::Move, Some(finger)) => finger.pos = pos,
            (TouchPhase::Start, None) if is_free && is_on_a_control => self.fingers.push(Finger { id, pos, steers }),
            _ => self.fingers.retain(|finger| finger.id != id),
        }
    }

    fn touched(&self, controls: &Controls, places: &Places, has_diagonals: bool) -> Vec<Gives> {
        let mut touched: Vec<&Control> = Vec::new();
        for finger in &self.fingers {
            if finger.steers {
                touched.extend(controls.steered(places.cross, finger.pos, has_diagonals));
            } else {
                let all = controls.buttons.iter().chain(&controls.small).zip(&places.buttons);
                let near = all.map(|(control, rect)| (control, rect.distance_to_pos(finger.pos)));
                let nearest = near.filter(|(_, distance)| *distance <= MARGIN).min_by(|a, b| a.1.total_cmp(&b.1));
                touched.extend(nearest.map(|(control, _)| control));
            }
        }
        touched.into_iter().map(|control| control.gives.clone()).collect()
    }

    /// Presses and releases what it takes for just these to be held.
    fn hold(&mut self, cx: Context<'_>, wanted: &[Gives]) -> Actions {
        let mut actions = Actions::all(self.held.extract_if(.., |gives| !wanted.contains(gives)).filter_map(released));
        for gives in wanted {
            if !self.held.contains(gives) {
                self.held.push(gives.clone());
                actions.push(self.pressed(cx, gives));
            }
        }
        actions
    }

    /// While a question waits, the game's controls work that.
    fn pressed(&self, cx: Context<'_>, gives: &Gives) -> Action {
        let steers = self.fingers.iter().any(|finger| finger.steers);
        match gives {
            Gives::Command(Command::Rewind) => TimeRequest::Rewind(true).into(),
            Gives::Command(command) => (*command).into(),
            Gives::Action(name) if cx.play.question().is_some() && steers => {
                if ["up", "left"].contains(&name.as_str()) { AnswerRequest::Previous } else { AnswerRequest::Next }
                    .into()
            }
            _ if cx.play.question().is_some() => AnswerRequest::Confirm.into(),
            _ if cx.play.ending().is_some() => Request::StillPressing.into(),
            Gives::Action(name) => Request::Press(Source::Touch(name.clone()), vec![(name.clone(), 1)]).into(),
            Gives::ThemeCommand(name) => commands::of_theme(name),
        }
    }
}

fn released(gives: Gives) -> Option<Action> {
    match gives {
        Gives::Action(name) => Some(Request::Release(Source::Touch(name)).into()),
        Gives::Command(Command::Rewind) => Some(TimeRequest::Rewind(false).into()),
        Gives::Command(_) | Gives::ThemeCommand(_) => None,
    }
}
