//! The bar under the game: its buttons, and the track with its marks.

use super::SPEEDS;
use crate::app::commands::Command;
use crate::app::{App, look};
use crate::sim::journal::{Mark, Moment};
use crate::workspace::simulation::{Timeline, Travel};
use crate::world::Tick;
use egui::{Align, Color32, Layout, Painter, Pos2, Rect, RichText, Sense, Shape, Stroke, Ui, pos2, vec2};

const HEIGHT: f32 = 24.0;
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

fn paint_sign(painter: &Painter, middle: Pos2, command: Command, waits: bool, ink: Color32) {
    let bar = |x: f32| painter.rect_filled(Rect::from_center_size(middle + vec2(x, 0.0), vec2(2.5, 10.0)), 0.5, ink);
    let arrow = |base: f32, tip: f32| {
        let corners = [vec2(base, -5.0), vec2(tip, 0.0), vec2(base, 5.0)].map(|corner| middle + corner);
        painter.add(Shape::convex_polygon(corners.into(), ink, Stroke::NONE))
    };
    match command {
        Command::StepBack => [bar(-4.5), arrow(5.0, -3.0)],
        Command::Step => [bar(4.5), arrow(-5.0, 3.0)],
        _ if waits => [arrow(-3.5, 5.5); 2],
        _ => [bar(-2.5), bar(2.5)],
    };
}

fn time_of(tick: Tick, line: &Timeline) -> String {
    if line.ticks_per_second == 0.0 {
        return format!("Tick {tick}");
    }
    let seconds = (tick as f64 / line.ticks_per_second) as u64;
    format!("Tick {tick}, {}:{:02}", seconds / 60, seconds % 60)
}

impl App {
    pub(in crate::app) fn timeline_bar(&mut self, ui: &mut Ui) {
        if !self.store.preferences.timeline && !self.is_in_past() {
            return;
        }
        let frame = egui::Frame::side_top_panel(ui.style()).inner_margin(egui::Margin::symmetric(8, 4));
        egui::Panel::bottom("timeline").frame(frame).resizable(false).exact_size(HEIGHT + 9.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
            ui.horizontal(|ui| {
                ui.set_height(HEIGHT);
                self.transport(ui);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.command_button(ui, Command::Why, "Why?");
                    self.command_button(ui, Command::Loop, "Loop");
                    self.command_button(ui, Command::TakeOver, "Take over");
                    if let Some(frame) = self.workspace.frame.as_ref() {
                        let text = RichText::new(format!("{} / {}", frame.world.tick, frame.timeline.last)).small();
                        ui.add_sized([84.0, HEIGHT], egui::Label::new(text))
                            .on_hover_text(time_of(frame.world.tick, &frame.timeline));
                    }
                    self.track(ui);
                });
            });
        });
    }

    fn transport(&mut self, ui: &mut Ui) {
        let waits = self.play.paused || self.play.intro.is_some() || self.play.ending.is_some() || self.editing;
        for command in [Command::StepBack, Command::Pause, Command::Step] {
            let (button, label) = (egui::Button::new("").min_size(vec2(28.0, 22.0)), command.about().label);
            let response = ui.add_enabled(self.can(command), button);
            let ink = if response.enabled() { ui.visuals().text_color() } else { ui.visuals().weak_text_color() };
            paint_sign(ui.painter(), response.rect.center(), command, waits, ink);
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, label));
            if response.on_hover_text(format!("{label}   {}", command.keys(ui.ctx()))).clicked() {
                if command == Command::Pause { self.set_paused(!waits) } else { self.perform(command) }
            }
        }
        let menu = ui.menu_button(SPEEDS[self.timeline.speed].1, |ui| {
            for (index, (_, label)) in SPEEDS.iter().enumerate() {
                if ui.selectable_label(index == self.timeline.speed, *label).clicked() {
                    self.set_speed(index);
                }
            }
        });
        menu.response.on_hover_text("Speed   [ and ]");
    }

    fn track(&mut self, ui: &mut Ui) {
        let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Slider, true, "Timeline"));
        let Some(frame) = &self.workspace.frame else { return };
        let (now, line, painter) = (frame.world.tick, frame.timeline.clone(), ui.painter_at(area));
        let (span, rail_y) = (area.shrink2(vec2(8.0, 0.0)).x_range(), area.top() + 16.0);
        let ticks = (line.last - line.first).max(1) as f32;
        let x_of = |tick: Tick| span.min + span.span() * tick.saturating_sub(line.first) as f32 / ticks;
        let tick_at =
            |x: f32| (line.first + ((x - span.min) / span.span() * ticks).round().max(0.0) as Tick).min(line.last);
        let rail = |from: Tick, to: Tick, half: f32, colour: Color32| {
            painter.rect_filled(
                Rect::from_min_max(pos2(x_of(from), rail_y - half), pos2(x_of(to), rail_y + half)),
                3.0,
                colour,
            )
        };
        rail(line.first, line.last.max(line.first + 1), 2.5, ui.visuals().widgets.inactive.bg_fill);
        if let Some(forecast) = self.workspace.forecast.as_ref().filter(|_| line.altered) {
            rail(now, forecast.tick.max(now), 2.5, super::trails::colour(forecast).gamma_multiply(0.6));
        }
        rail(line.first, now, 2.5, look::ACCENT.gamma_multiply(0.75));
        let pointed = response.interact_pointer_pos().map(|pos| tick_at(pos.x));
        if let Some([from, to]) =
            self.timeline.stretch_from.zip(pointed).map(|(a, b)| [a.min(b), a.max(b)]).or(line.looped)
        {
            rail(from, to, 7.0, look::SECOND.gamma_multiply(0.35));
        }
        // Of the marks that would cover each other, the weightiest is shown.
        let same_spot = |a: &Mark, b: &Mark| (x_of(a.tick) / NEAR) as i32 == (x_of(b.tick) / NEAR) as i32;
        let marks: Vec<&Mark> =
            line.marks.chunk_by(same_spot).filter_map(|all| all.iter().max_by_key(|mark| mark.moment)).collect();
        marks.iter().for_each(|mark| paint_mark(&painter, pos2(x_of(mark.tick), area.top() + 5.0), mark.moment));
        painter.circle(
            pos2(x_of(now), rail_y),
            5.5,
            ui.visuals().strong_text_color(),
            Stroke::new(1.5, ui.visuals().panel_fill),
        );

        let near =
            |pos: Pos2| marks.iter().find(|mark| pos.y < rail_y - 5.0 && (x_of(mark.tick) - pos.x).abs() <= NEAR);
        if response.is_pointer_button_down_on()
            && ui.input(|input| input.pointer.any_pressed() && input.modifiers.shift)
        {
            self.timeline.stretch_from = pointed;
        }
        match (self.timeline.stretch_from, response.interact_pointer_pos()) {
            (Some(_), _) if response.is_pointer_button_down_on() => {}
            (Some(from), _) => {
                self.timeline.stretch_from = None;
                self.travel(Travel::Loop(pointed.map(|to| [from.min(to), from.max(to)])));
                self.set_paused(false);
            }
            (None, Some(pos)) => {
                let tick = near(pos).filter(|_| !response.dragged()).map_or(tick_at(pos.x), |mark| mark.tick);
                if tick != now || !self.play.paused || self.editing {
                    self.seek(tick);
                }
            }
            (None, None) => {}
        }
        if let Some(pos) = response.hover_pos() {
            let tip = near(pos).map_or_else(
                || format!("{}\nDrag to go there; Shift+drag to loop a stretch.", time_of(tick_at(pos.x), &line)),
                |mark| format!("{}\n{}", time_of(mark.tick, &line), mark.text),
            );
            response.on_hover_text_at_pointer(tip);
        }
    }
}
