//! The running game on screen: its score display, its side panel, the board, and the pointer.

pub mod board;
pub mod camera;
mod cards;
mod minimap;

use super::action::Actions;
use super::action::CameraMove;
use super::context::Context;
use super::items;
use super::timeline::trails;
use crate::engine::content::theme::Pointer;
use crate::engine::draw::{Area, Drawing, QuestionBox};
use crate::engine::platform;
use crate::engine::world::plane;
use crate::play::{AnswerRequest, Play, Request, Showing};
use crate::ui::common::canvas::{View, WindowCanvas};
use crate::ui::common::commands::Command;
use crate::ui::common::{look, problems};
use board::Board;
use camera::{Camera, Shot};
use cards::Card;
use cards::menu::CardMenu;
use egui::{Align, Color32, FontId, Label, Layout, Pos2, Rect, RichText, ScrollArea, Sense, Stroke, Ui, Vec2, vec2};
use minimap::Minimap;
use std::time::Duration;

const PANEL_WIDTH: f32 = 250.0;
const MOST_MESSAGES: usize = 5;
/// A slow game's moves are shown over this long at most.
const LONGEST_MOVE: Duration = Duration::from_millis(250);
/// A stick at full tilt takes the pointer this many heights of the board in a second.
const STICK_PACE: f32 = 1.3;

/// The panel that shows the run. Its parts are drawn in the order that they stand here.
#[derive(Default)]
pub struct PlayView {
    camera: Camera,
    minimap: Minimap,
    menu: CardMenu,
    /// The room that the board makes for a card, and its width without one. `None` in the workshop.
    strip: Option<(Rect, f32)>,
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
}

fn bar_frame(ui: &Ui) -> egui::Frame {
    egui::Frame::side_top_panel(ui.style()).inner_margin(egui::Margin::symmetric(14, 6))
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
        let mut actions = Actions::none();
        egui::Panel::top("score display").frame(bar_frame(ui)).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.set_height(32.0);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    game_so_far(ui, cx.play);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        actions = items::row(ui, cx, cx.play.shown_frame().map_or(&[], |frame| &frame.screen.hud));
                        if let Some(draft) = cx.play.draft().filter(|_| ui.available_width() > 120.0) {
                            let name = Label::new(RichText::new(&draft.level.name).size(16.0)).truncate();
                            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(name));
                        }
                    });
                });
            });
        });
        actions
    }

    pub fn side_panel(ui: &mut Ui, cx: Context<'_>) -> Actions {
        let mut actions = Actions::none();
        let Some(frame) = cx.play.shown_frame().filter(|frame| !frame.screen.panel.is_empty()) else { return actions };
        let width = if cx.play.in_workshop() { 190.0 } else { PANEL_WIDTH };
        egui::Panel::right("game panel").exact_size(width).resizable(false).frame(bar_frame(ui)).show(ui, |ui| {
            if frame.turn_based {
                actions.extend(cx.offer.button(ui, Command::TakeBack, "Take back"));
            }
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| actions.extend(items::column(ui, cx, &frame.screen.panel)));
        });
        actions
    }

    /// For a game that has the window to itself. A card slides in from the right, and takes the side panel's place.
    pub fn panel_or_card(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let whole = ui.available_rect_before_wrap();
        let is_due = Card::due(cx).is_some_and(Card::stands_aside);
        let seconds = ui.style().animation_time * 1.5;
        let out = ui.ctx().animate_bool_with_time_and_easing(
            egui::Id::unique("card's strip"),
            is_due,
            seconds,
            egui::emath::easing::cubic_out,
        );
        let has_panel = cx.play.shown_frame().is_some_and(|frame| !frame.screen.panel.is_empty());
        let usual = if has_panel { PANEL_WIDTH } else { 0.0 };
        let width = egui::lerp(usual..=cards::STRIP, out).round();
        self.strip = Some((whole.with_min_x(whole.right() - width), whole.width() - usual));
        if out == 0.0 {
            return Self::side_panel(ui, cx);
        }
        let frame = egui::Frame::new().fill(ui.visuals().panel_fill);
        egui::Panel::right("card's strip")
            .exact_size(width)
            .resizable(false)
            .show_separator_line(false)
            .frame(frame)
            .show(ui, |_| {});
        Actions::none()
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
        let Shot { view, clip, heroes, is_moving } = self.camera.shoot(
            shaken,
            self.strip.map_or(rect.width(), |(_, width)| width),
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
            shown.answer_at(view.to_plane(response.hover_pos()?))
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
        let Some(frame) = cx.play.frame().filter(|_| *uses_pointer) else { return actions };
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

    /// The messages and the card. Scripts that draw by the view also hear of it here.
    pub fn covers(&mut self, ui: &Ui, cx: Context<'_>) -> Actions {
        let Some(rect) = self.rect else { return Actions::none() };
        if cx.play.preferences().messages {
            let at_foot = self.question.filter(|question| question.center().y > rect.center().y);
            let has_timeline = !cx.play.in_workshop() && (cx.play.is_paused() || cx.play.is_in_past());
            let rect = rect.with_max_y(rect.bottom() - if has_timeline { 32.0 } else { 0.0 });
            messages(ui, cx, at_foot.map_or(rect, |question| rect.with_max_y(question.top())));
        }
        let is_wanted = cx.play.frame().is_some_and(|frame| frame.setup.theme().uses.view);
        let mut actions =
            Actions::all(self.shown.filter(|_| is_wanted && self.shown != cx.play.told_view()).map(Request::View));
        actions.extend(cards::show(ui, cx, &mut self.menu, rect, self.strip.map(|(strip, _)| strip)));
        actions
    }

    pub fn error_banner(&self, ui: &mut Ui, cx: Context<'_>) {
        if let Some(rect) = self.rect {
            error_banner(ui, cx.play, rect);
        }
    }
}

/// The lives, the total and any change to the rules, from right to left.
fn game_so_far(ui: &mut Ui, play: &Play) {
    let progress = play.progress();
    let lives = progress.lives.map(|lives| ("Lives", i64::from(lives)));
    let total = (progress.score > 0).then_some(("Total", progress.score));
    for (label, value) in lives
        .into_iter()
        .chain(total)
        .filter(|_| !play.in_workshop() && !play.is_watching() && play.showing() != Some(Showing::Title))
    {
        ui.label(RichText::new(value.to_string()).size(19.0).strong());
        ui.weak(label);
        ui.add_space(10.0);
    }
    let changes = play.changed_rules();
    let flags = [
        play.watched_run()
            .map(|[run, runs]| if runs > 1 { format!("Replay {run} of {runs}") } else { "Replay".into() }),
        (!changes.is_empty()).then(|| format!("Other rules: {}", changes.join(", "))),
    ];
    for flag in flags.into_iter().flatten() {
        let (room, label) =
            (vec2(ui.available_width() / 5.0, 20.0), Label::new(RichText::new(flag).color(look::accent_text(ui))));
        ui.allocate_ui(room, |ui| ui.add(label.truncate()));
        ui.add_space(10.0);
    }
}

fn messages(ui: &Ui, cx: Context<'_>, rect: Rect) {
    let painter = ui.painter();
    let mut corner = rect.left_bottom() + vec2(12.0, -8.0);
    for text in cx.effects.messages().take(MOST_MESSAGES) {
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
