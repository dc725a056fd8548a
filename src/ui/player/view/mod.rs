//! The running game on screen: its score display, its side panel, the board, and the pointer.

pub mod board;
pub mod camera;
mod cards;
mod company;
mod minimap;
mod panels;

use super::action::Actions;
use super::action::CameraMove;
use super::context::Context;
use super::timeline::trails;
use crate::engine::content::theme::Pointer;
use crate::engine::draw::{Area, Drawing, QuestionBox};
use crate::engine::platform;
use crate::engine::world::plane;
use crate::play::playback::Frame;
use crate::play::{AnswerRequest, Play, Request};
use crate::ui::common::canvas::{View, WindowCanvas};
use crate::ui::common::{look, problems, window};
use board::Board;
use camera::{Camera, Shot};
use cards::menu::CardMenu;
use cards::{Card, Strip};
use egui::{Color32, FontId, Pos2, Rect, Sense, Stroke, Ui, Vec2, vec2};
use minimap::Minimap;
use std::time::Duration;

const MOST_MESSAGES: usize = 5;
const MOST_ON_A_PHONE: usize = 2;
/// A slow game's moves are shown over this long at most.
const LONGEST_MOVE: Duration = Duration::from_millis(250);
/// A stick at full tilt takes the pointer this many heights of the board in a second.
const STICK_PACE: f32 = 1.3;
/// A cell that has to be hit with a finger is at least this many points wide.
const FINGER_CELL: f32 = 34.0;
/// A step of zoom at most doubles it, so a pinch that is this far off is nearer after one.
const PINCH_SLACK: f32 = 1.42;

/// The panel that shows the run. Its parts are drawn in the order that they stand here.
#[derive(Default)]
pub struct PlayView {
    camera: Camera,
    minimap: Minimap,
    menu: CardMenu,
    /// `None` in the workshop.
    strip: Option<Strip>,
    /// The board's part of the window, and the view of the plane in it, as they were last drawn.
    rect: Option<Rect>,
    view: Option<View>,
    /// The part of the plane that the game was drawn on.
    shown: Option<Area>,
    /// The box of the question that waits.
    question: Option<Rect>,
    /// The time that animations have been running.
    clock_ms: f64,
    /// Where a gamepad's stick has taken the pointer.
    steered: Option<Pos2>,
    /// The zoom that two fingers are asking for.
    pinched: Option<f32>,
}

fn frame_seconds(ui: &Ui) -> f32 {
    ui.input(|input| input.stable_dt).min(0.1)
}

impl PlayView {
    pub fn view(&self) -> Option<View> {
        self.view
    }

    pub fn move_camera(&mut self, change: CameraMove) {
        self.camera.apply(change);
    }

    pub fn score_display(ui: &mut Ui, cx: Context<'_>) -> Actions {
        panels::score_display(ui, cx)
    }

    pub fn side_panel(ui: &mut Ui, cx: Context<'_>) -> Actions {
        panels::side_panel(ui, cx)
    }

    pub fn has_card_aside(cx: Context<'_>) -> bool {
        Card::due(cx).is_some_and(Card::stands_aside)
    }

    /// For a game that has the window to itself. A card slides in, and takes the side panel's place.
    pub fn panel_or_card(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let strip = Strip::make_room(ui, Self::has_card_aside(cx), panels::side_panel_size(ui, cx), &self.menu);
        self.strip = Some(strip);
        if strip.is_out { Actions::none() } else { panels::side_panel(ui, cx) }
    }

    /// False if the card that shows has no use for the key.
    pub fn card_key(&mut self, key: egui::Key) -> bool {
        self.menu.key(key)
    }

    /// Fills the room that is left. `None` while there is no run to show.
    pub fn board(&mut self, ui: &mut Ui, cx: Context<'_>) -> Option<Board> {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        self.rect = Some(rect);
        self.strip.take_if(|_| cx.play.in_workshop() || cx.asking);
        let Some(frame) = cx.play.shown_frame() else {
            ui.painter().rect_filled(rect, 0.0, look::WELL);
            return None;
        };
        let theme = frame.setup.theme();
        let is_live = !cx.play.is_paused() && !cx.has_dialog && cx.play.stalled().is_none();
        if is_live {
            self.clock_ms += f64::from(ui.input(|input| input.unstable_dt).min(0.25)) * 1000.0;
        }
        let mut motion = frame.motion.clone();
        motion.left = (1.0
            - platform::time_since(frame.ticked_at).div_duration_f32(frame.tick_length.min(LONGEST_MOVE)))
        .max(0.0);
        cx.effects.glide(&mut motion, frame.shown_world(), theme);
        let shaken = rect.translate(cx.effects.shake());
        let is_tapped = cx.is_touched && frame.turn_based && frame.setup.rules.uses_pointer() && !cx.play.in_intro();
        self.camera.least_cell = if is_tapped { FINGER_CELL } else { 0.0 };
        let Shot { view, clip, heroes, is_moving } = self.camera.shoot(
            shaken,
            self.strip.map_or(rect.width(), |strip| strip.usual_board_width),
            frame,
            &motion,
            ui.pixels_per_point(),
            frame_seconds(ui),
        );
        let clip = clip.intersect(rect);
        self.view = Some(view);
        self.shown = Some(view.area_of(clip));

        ui.painter().rect_filled(rect, 0.0, look::colour(theme.background));
        let mut canvas = WindowCanvas::new(ui.painter_at(clip), cx.atlas, view);
        let drawing = Drawing {
            rules: &frame.setup.rules,
            world: frame.shown_world(),
            shapes: &frame.screen.shapes,
            motion: &motion,
            time_ms: self.clock_ms as u64,
            editing: false,
            hidden: &[],
            plain_marks: false,
            view: view.area_of(clip),
        };
        drawing.draw(&mut canvas);
        cx.effects.draw(&mut canvas, theme, drawing.view);
        if !cx.play.in_intro() {
            drawing.draw_fade(&mut canvas);
        }
        drop(canvas);
        self.question = None;
        let answer = frame.world.question().and_then(|question| {
            let room = if clip.width() < 400.0 || clip.height() < 240.0 { rect } else { clip };
            let shown = QuestionBox::new(question, theme, view.area_of(room), heroes.map(plane::middle_of));
            shown.draw(&mut WindowCanvas::new(ui.painter_at(room), cx.atlas, view), cx.play.selected_answer());
            self.question = Some(view.rect_of(shown.area));
            shown.answer_at(view.to_plane(response.interact_pointer_pos().or(response.hover_pos())?))
        });
        trails::overlay(ui, cx, frame, view);
        if !cx.play.in_workshop() {
            self.minimap.show(ui, frame, view, heroes);
        }

        if is_moving || motion.is_moving() || cx.effects.is_busy() {
            ui.ctx().request_repaint();
        } else if is_live {
            ui.ctx().request_repaint_after(Duration::from_millis(60));
        }
        Some(Board { view, response, answer, uses_pointer: frame.setup.rules.uses_pointer() })
    }

    /// Passes the pointer to a game that is played with it. The gamepad's stick moves it too.
    pub fn point(&mut self, ui: &Ui, cx: Context<'_>, board: &Board) -> Actions {
        let Board { view, response, answer, uses_pointer } = board;
        let mut actions = Actions::none();
        if cx.play.question().is_some() {
            let is_moving = ui.input(|input| input.pointer.is_moving());
            let request = if response.clicked() { AnswerRequest::Give } else { AnswerRequest::Select };
            return Actions::all(answer.filter(|_| is_moving || response.clicked()).map(request));
        }
        if cx.is_touched && cx.play.in_intro() {
            return Actions::all(response.clicked().then_some(Request::CarryOn));
        }
        if cx.is_touched {
            actions.extend(self.pinch(ui, *view));
        }
        let Some(frame) = cx.play.frame().filter(|_| *uses_pointer) else { return actions };
        if cx.is_touched {
            actions.extend(touch(ui, cx, board, frame));
            return actions;
        }
        self.steered.take_if(|_| ui.input(|input| input.pointer.is_moving()));
        let stick = Vec2::from(cx.devices.stick());
        if stick != Vec2::ZERO {
            let from = self.steered.or(response.hover_pos()).unwrap_or(view.rect.center());
            let step = stick * stick.length() * view.rect.height() * STICK_PACE * frame_seconds(ui);
            self.steered = Some(view.rect.clamp(from + step));
        }
        let pointer = self.steered.or(response.hover_pos()).map(|pos| view.cell_at(frame.setup.theme(), pos));
        if pointer != cx.play.seats().pointer() {
            actions.push(Request::Point(pointer));
        }
        let game_draws_pointer =
            !cx.play.in_intro() && !cx.play.is_in_past() && !cx.play.pointer_presses(Pointer::Move).is_empty();
        if response.hovered() && game_draws_pointer {
            ui.ctx().set_cursor_icon(egui::CursorIcon::None);
        }
        if response.hovered() && ui.input(|input| input.pointer.primary_pressed()) {
            actions.push(Request::Click);
        }
        if let Some(pos) = response.hover_pos().filter(|_| response.secondary_clicked()) {
            actions.push(CameraMove::To(view.to_plane(pos).into()));
        }
        actions
    }

    /// Two fingers on the board zoom it, a step at a time.
    fn pinch(&mut self, ui: &Ui, view: View) -> Option<CameraMove> {
        let is_on_board =
            |touch: &egui::MultiTouchInfo| view.rect.contains(touch.start_pos) && view.rect.contains(touch.center_pos);
        let touch = ui.input(|input| input.multi_touch()).filter(is_on_board);
        self.pinched = touch.map(|touch| self.pinched.unwrap_or(view.zoom) * touch.zoom_delta);
        let off = (self.pinched? / view.zoom).ln();
        (off.abs() > PINCH_SLACK.ln()).then_some(CameraMove::Zoom(Some(off.signum() as i32)))
    }

    /// The messages and the card. Scripts that draw by the view also hear of it here.
    pub fn covers(&mut self, ui: &Ui, cx: Context<'_>) -> Actions {
        let Some(rect) = self.rect else { return Actions::none() };
        if cx.play.preferences().messages {
            let at_foot = self.question.filter(|question| question.center().y > rect.center().y);
            let shows_timeline =
                !cx.play.in_workshop() && cx.play.has_timeline() && (cx.play.is_paused() || cx.play.is_in_past());
            let rect = rect.with_max_y(rect.bottom() - if shows_timeline { 32.0 } else { 0.0 });
            messages(ui, cx, at_foot.map_or(rect, |question| rect.with_max_y(question.top())));
        }
        let is_wanted = cx.play.frame().is_some_and(|frame| frame.setup.theme().uses.view);
        let mut actions =
            Actions::all(self.shown.filter(|_| is_wanted && self.shown != cx.play.told_view()).map(Request::View));
        actions.extend(cards::show(ui, cx, &mut self.menu, rect, self.strip));
        actions
    }

    pub fn error_banner(&self, ui: &mut Ui, cx: Context<'_>) {
        if let Some(rect) = self.rect {
            error_banner(ui, cx.play, rect);
        }
    }
}

/// In a game of turns a tap clicks and a drag moves the view. In any other, a finger clicks as soon as it is down.
fn touch(ui: &Ui, cx: Context<'_>, board: &Board, frame: &Frame) -> Actions {
    let Board { view, response, .. } = board;
    let Some(pos) = response.interact_pointer_pos() else { return Actions::none() };
    if frame.turn_based && !response.clicked() {
        let step = Vec2::from(view.to_plane(pos - response.drag_delta())) - Vec2::from(view.to_plane(pos));
        return Actions::all((step != Vec2::ZERO).then_some(CameraMove::By(step)));
    }
    let pointer = Some(view.cell_at(frame.setup.theme(), pos));
    let is_click = frame.turn_based || ui.input(|input| input.pointer.primary_pressed());
    let moved = (pointer != cx.play.seats().pointer()).then_some(Request::Point(pointer));
    Actions::all(moved.into_iter().chain(is_click.then_some(Request::Click)))
}

fn messages(ui: &Ui, cx: Context<'_>, rect: Rect) {
    let painter = ui.painter();
    let mut corner = rect.left_bottom() + vec2(12.0, -8.0);
    for text in cx.effects.messages().take(if window::is_small(ui.ctx()) { MOST_ON_A_PHONE } else { MOST_MESSAGES }) {
        let galley = painter.layout(text.clone(), FontId::proportional(14.0), Color32::WHITE, rect.width() - 40.0);
        corner.y -= galley.size().y + 8.0;
        painter.rect_filled(Rect::from_min_size(corner, galley.size()).expand2(vec2(6.0, 3.0)), 4.0, look::SHADE);
        painter.galley(corner, galley, Color32::WHITE);
        ui.ctx().request_repaint_after(Duration::from_millis(500));
    }
}

/// Shows the first error over a board until it is fixed.
pub fn error_banner(ui: &mut Ui, play: &Play, rect: Rect) {
    let Some(problem) = play.errors().next() else { return };
    let more = play.errors().count() - 1;
    let state = match (play.stalled(), play.good()) {
        _ if play.bundle().is_some() => {
            "This is a mistake in the game, so it cannot go on. The menu lets you restart, or choose another level."
        }
        _ if play.is_guest() => "This is a mistake in the host's game. It goes on once the host has fixed it.",
        (Some(_), _) => "A script failed, so the run is paused. It goes on when you save a fixed version.",
        (None, Some(_)) => "The last good version is still running.",
        (None, None) => "This level starts as soon as you save a fixed version.",
    };
    let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(rect.shrink(12.0)));
    ui.set_clip_rect(rect);
    look::card(&ui).inner_margin(12).stroke(Stroke::new(1.5, look::BAD)).show(&mut ui, |ui| {
        ui.set_width(ui.available_width());
        problems::show(ui, problem);
        ui.weak(if more > 0 { format!("{state} There are {more} more errors.") } else { state.into() });
    });
}
