//! The bar under the game: its buttons, and the track with its marks.

use super::trails;
use crate::engine::run::Forecast;
use crate::engine::run::journal::{Mark, Moment};
use crate::engine::world::Tick;
use crate::play::playback::Timeline;
use crate::play::{Play, SPEEDS, TimeRequest};
use crate::ui::common::commands::Command;
use crate::ui::common::{icons, look};
use crate::ui::player::action::Actions;
use crate::ui::player::context::Context;
use egui::Shape;
use egui::{Align, Color32, Label, Layout, Painter, Pos2, Rect, RichText, Sense, Stroke, Ui, pos2, vec2};

const HEIGHT: f32 = 24.0;
const FINGER_HEIGHT: f32 = 34.0;
/// A bar that is shorter leaves out what can be done without.
const ROOMY: f32 = 520.0;
/// How near the pointer must be to a mark, in points, to mean it.
const NEAR: f32 = 4.0;
const RULES: Color32 = Color32::from_rgb(0xb4, 0x8c, 0xf0);

fn paint_mark(painter: &Painter, at: Pos2, moment: Moment) {
    match moment {
        Moment::Pickup => drop(painter.circle_filled(at, 2.5, look::ACCENT)),
        Moment::Win => drop(painter.circle_filled(at, 4.0, look::GOOD)),
        Moment::Edit => drop(painter.rect_filled(Rect::from_center_size(at, vec2(6.0, 6.0)), 1.0, look::SECOND)),
        Moment::Reload => {
            let corners = [vec2(0.0, -4.5), vec2(4.5, 0.0), vec2(0.0, 4.5), vec2(-4.5, 0.0)];
            painter.add(Shape::convex_polygon(corners.map(|corner| at + corner).into(), RULES, Stroke::NONE));
        }
        Moment::Death => look::cross(painter, at, 3.5, Stroke::new(2.0, look::BAD)),
    }
}

fn time_of(tick: Tick, line: &Timeline) -> String {
    if line.ticks_per_second == 0.0 {
        return format!("Tick {tick}");
    }
    let seconds = (tick as f64 / line.ticks_per_second) as u64;
    format!("Tick {tick}, {}:{:02}", seconds / 60, seconds % 60)
}

/// The panel under the game.
#[derive(Default)]
pub struct TimelineBar {
    /// Where a drag that picks a loop began.
    stretch_from: Option<Tick>,
    /// It showed over the game in the last frame.
    is_out: bool,
}

impl TimelineBar {
    /// As a panel at the foot of the workshop.
    pub fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        if !cx.play.preferences().timeline && !cx.play.is_in_past() || !cx.play.has_timeline() {
            return Actions::none();
        }
        let frame = egui::Frame::side_top_panel(ui.style()).inner_margin(egui::Margin::symmetric(8, 4));
        egui::Panel::bottom("timeline")
            .frame(frame)
            .resizable(false)
            .exact_size(HEIGHT + 9.0)
            .show(ui, |ui| self.row(ui, cx))
            .inner
    }

    /// Over the foot of a game's board: while time is not going its usual way, or the pointer has come for it.
    pub fn show_when_wanted(&mut self, ui: &Ui, cx: Context<'_>, board: Rect) -> Actions {
        let play = cx.play;
        let rect = board.with_min_y(board.bottom() - if cx.is_touched { FINGER_HEIGHT } else { HEIGHT } - 8.0);
        let is_reached_for = ui.input(|input| {
            input
                .pointer
                .hover_pos()
                .is_some_and(|pos| rect.contains(pos) && (self.is_out || pos.y > rect.bottom() - 10.0))
        }) && play.frame().is_some_and(|frame| !frame.setup.rules.uses_pointer());
        let is_in_use =
            self.is_out && (egui::Popup::is_any_open(ui.ctx()) || ui.input(|input| input.pointer.any_down()));
        let is_unusual =
            play.is_paused() || play.is_in_past() || play.is_looping() || SPEEDS[play.speed()].0 != 1.0 || cx.asking;
        let is_wanted =
            play.preferences().timeline_in_play || is_unusual || is_reached_for && !cx.is_touched || is_in_use;
        self.is_out = is_wanted && cx.offer.has(Command::Timeline) && play.has_timeline();
        if !self.is_out {
            return Actions::none();
        }
        let area = egui::Area::new(egui::Id::unique("timeline over the game")).fixed_pos(rect.min).constrain(false);
        let frame = egui::Frame::new().fill(ui.visuals().panel_fill).inner_margin(egui::Margin::symmetric(8, 4));
        let shown = area.show(ui.ctx(), |ui| {
            frame.show(ui, |ui| {
                ui.set_width(rect.width() - 16.0);
                self.row(ui, cx)
            })
        });
        shown.inner.inner
    }

    fn row(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let mut actions = Actions::none();
        ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
        let is_roomy = ui.available_width() >= ROOMY || cx.manifest().is_none();
        ui.horizontal(|ui| {
            ui.set_height(HEIGHT);
            actions = transport(ui, cx);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if is_roomy {
                    actions.extend(cx.offer.button(ui, Command::Why, "Why?"));
                    actions.extend(cx.offer.icon_button(ui, Command::Loop, icons::ICON_REPEAT));
                    actions.extend(cx.offer.icon_button(ui, Command::TakeOver, icons::ICON_SPORTS_ESPORTS));
                }
                if let Some(frame) = cx.play.frame().filter(|_| is_roomy) {
                    let text = RichText::new(format!("{} / {}", frame.world.tick, frame.timeline.last)).small();
                    ui.add_sized([84.0, HEIGHT], Label::new(text))
                        .on_hover_text(time_of(frame.world.tick, &frame.timeline));
                }
                actions.extend(self.track(ui, cx.play));
            });
        });
        actions
    }

    fn track(&mut self, ui: &mut Ui, play: &Play) -> Option<TimeRequest> {
        let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Slider, true, "Timeline"));
        let frame = play.frame()?;
        let track = Track::new(area, &frame.timeline);
        let pointer = response.interact_pointer_pos();
        let pointed = pointer.map(|pos| track.tick_at(pos.x));
        let is_held = response.is_pointer_button_down_on();
        if is_held && ui.input(|input| input.pointer.any_pressed() && input.modifiers.shift) {
            self.stretch_from = pointed;
        }
        let stretch = self.stretch_from.zip(pointed).map(|(from, to)| [from.min(to), from.max(to)]);
        track.paint(ui, frame.world.tick, play.forecast(), stretch.or(frame.timeline.looped));
        if let Some(pos) = response.hover_pos() {
            response.clone().on_hover_text_at_pointer(track.tip_at(pos));
        }
        if self.stretch_from.is_some() {
            return self.stretch_from.take_if(|_| !is_held).map(|_| TimeRequest::Loop(stretch));
        }
        let mark = track.mark_at(pointer?).filter(|_| !response.dragged());
        let tick = mark.map(|mark| mark.tick).or(pointed)?;
        (tick != frame.world.tick || !play.is_paused() || play.is_editing()).then_some(TimeRequest::Seek(tick))
    }
}

fn transport(ui: &mut Ui, cx: Context<'_>) -> Actions {
    let mut actions = Actions::none();
    let play = cx.play;
    let waits = play.is_paused() || play.in_intro() || play.ending().is_some() || play.is_editing();
    actions.extend(cx.offer.icon_button(ui, Command::StepBack, icons::ICON_SKIP_PREVIOUS));
    let (icon, name) = if waits { (icons::ICON_PLAY_ARROW, "Go on") } else { (icons::ICON_PAUSE, "Pause") };
    if icons::button(icon, name).keys(&Command::Pause.keys(ui.ctx())).enabled(cx.offer.can(Command::Pause)).clicked(ui)
    {
        actions.push(TimeRequest::SetPaused(!waits));
    }
    actions.extend(cx.offer.icon_button(ui, Command::Step, icons::ICON_SKIP_NEXT));
    let menu = ui.menu_button(SPEEDS[play.speed()].1, |ui| {
        for (index, (_, label)) in SPEEDS.iter().enumerate() {
            if ui.selectable_label(index == play.speed(), *label).clicked() {
                actions.push(TimeRequest::SetSpeed(index));
            }
        }
    });
    menu.response.on_hover_text("Speed   [ and ]");
    actions
}

/// A run's ticks, laid out along a part of the window.
struct Track<'a> {
    area: Rect,
    line: &'a Timeline,
    /// Of the marks that would cover each other, the weightiest.
    marks: Vec<&'a Mark>,
}

impl<'a> Track<'a> {
    const MARGIN: f32 = 8.0;

    fn new(area: Rect, line: &'a Timeline) -> Self {
        let mut track = Self { area, line, marks: Vec::new() };
        let spot = |mark: &Mark| (track.x_of(mark.tick) / NEAR) as i32;
        let crowds = line.marks.chunk_by(|a, b| spot(a) == spot(b));
        track.marks = crowds.filter_map(|crowd| crowd.iter().max_by_key(|mark| mark.moment)).collect();
        track
    }

    fn rail_y(&self) -> f32 {
        self.area.top() + 16.0
    }

    fn tick_width(&self) -> f32 {
        (self.area.width() - 2.0 * Self::MARGIN) / (self.line.last - self.line.first).max(1) as f32
    }

    fn x_of(&self, tick: Tick) -> f32 {
        self.area.left() + Self::MARGIN + self.tick_width() * tick.saturating_sub(self.line.first) as f32
    }

    fn tick_at(&self, x: f32) -> Tick {
        let ticks = ((x - self.area.left() - Self::MARGIN) / self.tick_width()).round().max(0.0) as Tick;
        self.line.first.saturating_add(ticks).min(self.line.last)
    }

    fn mark_at(&self, pos: Pos2) -> Option<&'a Mark> {
        self.marks
            .iter()
            .copied()
            .find(|mark| pos.y < self.rail_y() - 5.0 && (self.x_of(mark.tick) - pos.x).abs() <= NEAR)
    }

    fn tip_at(&self, pos: Pos2) -> String {
        match self.mark_at(pos) {
            Some(mark) => format!("{}\n{}", time_of(mark.tick, self.line), mark.text),
            None => {
                format!("{}\nDrag to go there; Shift+drag to loop a stretch.", time_of(self.tick_at(pos.x), self.line))
            }
        }
    }

    fn paint(&self, ui: &Ui, now: Tick, forecast: Option<&Forecast>, looped: Option<[Tick; 2]>) {
        let painter = ui.painter_at(self.area);
        let y = self.rail_y();
        let rail = |from: Tick, to: Tick, half: f32, colour: Color32| {
            painter.rect_filled(
                Rect::from_min_max(pos2(self.x_of(from), y - half), pos2(self.x_of(to), y + half)),
                3.0,
                colour,
            );
        };
        rail(self.line.first, self.line.last.max(self.line.first + 1), 2.5, ui.visuals().widgets.inactive.bg_fill);
        if let Some(forecast) = forecast {
            rail(now, forecast.tick.max(now), 2.5, trails::colour(forecast).gamma_multiply(0.6));
        }
        rail(self.line.first, now, 2.5, look::ACCENT.gamma_multiply(0.75));
        if let Some([from, to]) = looped {
            rail(from, to, 7.0, look::SECOND.gamma_multiply(0.35));
        }
        for mark in &self.marks {
            paint_mark(&painter, pos2(self.x_of(mark.tick), self.area.top() + 5.0), mark.moment);
        }
        painter.circle(
            pos2(self.x_of(now), y),
            5.5,
            ui.visuals().strong_text_color(),
            Stroke::new(1.5, ui.visuals().panel_fill),
        );
    }
}
