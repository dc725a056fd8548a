//! The running game on screen: its score display, its side panel, the board, and the pointer.

use super::items;
use crate::app::canvas::{View, WindowCanvas};
use crate::app::commands::Command;
use crate::app::{App, chrome, look};
use crate::content::input::Press;
use crate::content::theme::{Pointer, Theme};
use crate::draw::{self, Drawing};
use crate::script::Hook;
use crate::workspace::simulation::Request;
use egui::{Align, Color32, Layout, Rect, Response, RichText, Sense, Ui, UiBuilder, vec2};
use std::time::Duration;

const MESSAGE_SECONDS: f32 = 6.0;

impl App {
    pub(in crate::app) fn play_view(&mut self, ui: &mut Ui) {
        let screen = self.workspace.frame.as_ref().map(|frame| (frame.screen.hud.clone(), frame.screen.panel.clone()));
        let (hud, panel) = screen.unwrap_or_default();
        let bar = egui::Frame::side_top_panel(ui.style()).inner_margin(egui::Margin::symmetric(14, 6));
        egui::Panel::top("score display").frame(bar).show(ui, |ui| self.score_display(ui, &hud));
        if !self.workshop {
            self.timeline_bar(ui);
        }
        if self.timeline.asking && !self.workshop {
            self.why_side_panel(ui);
        } else if !panel.is_empty() {
            egui::Panel::right("game panel")
                .exact_size(if self.workshop { 190.0 } else { 250.0 })
                .resizable(false)
                .frame(bar)
                .show(ui, |ui| {
                    if self.workspace.frame.as_ref().is_some_and(|frame| frame.turn_based) {
                        self.command_button(ui, Command::TakeBack, "Take back");
                    }
                    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| items(self, ui, &panel));
                });
        }
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        self.board(ui, rect, &response);
        self.messages(ui, rect);
        self.cards(ui, rect);
        self.error_banner(ui, rect);
    }

    fn score_display(&mut self, ui: &mut Ui, hud: &[crate::script::output::Item]) {
        ui.horizontal(|ui| {
            ui.set_height(32.0);
            super::cards::hud_items(self, ui, hud);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let progress = &self.play.progress;
                let lives = progress.lives.map(|lives| ("Lives", i64::from(lives)));
                for (label, value) in lives
                    .into_iter()
                    .chain((progress.score > 0).then_some(("Total", progress.score)))
                    .filter(|_| !self.workshop)
                {
                    ui.label(RichText::new(value.to_string()).size(19.0).strong());
                    ui.weak(label);
                    ui.add_space(10.0);
                }
                if let Some(draft) = self.workspace.draft.as_ref().filter(|_| ui.available_width() > 120.0) {
                    ui.add(egui::Label::new(RichText::new(&draft.level.name).size(16.0)).truncate());
                }
            });
        });
    }

    fn board(&mut self, ui: &mut Ui, rect: Rect, response: &Response) {
        let Some(frame) = &self.workspace.frame else {
            ui.painter().rect_filled(rect, 0.0, look::WELL);
            return;
        };
        let (theme, play) = (frame.setup.rules.theme.clone(), &mut self.play);
        let live = !play.paused && self.dialog.is_none() && self.workspace.stalled.is_none();
        let seconds = ui.input(|input| input.stable_dt).min(0.1);
        play.clock_ms += if live { f64::from(ui.input(|input| input.unstable_dt).min(0.25)) * 1000.0 } else { 0.0 };
        let mut motion = frame.motion.clone();
        motion.left = (1.0
            - frame.ticked_at.elapsed().div_duration_f32(frame.tick_length.min(Duration::from_millis(250))))
        .max(0.0);
        play.effects.glide(&mut motion, &frame.world, &theme);
        let (view, panning) =
            play.camera.view(rect.translate(play.effects.shake()), frame, &motion, ui.pixels_per_point(), seconds);
        play.view = Some(view);
        ui.painter().rect_filled(rect, 0.0, look::colour(theme.background));
        let clip = view.rect_of(draw::bounds(&theme, &frame.world)).intersect(rect);
        let mut canvas = WindowCanvas::new(ui.painter_at(clip), &mut self.atlas, view);
        let (rules, world, shapes) = (&frame.setup.rules, &frame.world, &frame.screen.shapes);
        Drawing {
            rules,
            world,
            shapes,
            motion: &motion,
            time_ms: play.clock_ms as u64,
            editing: false,
            hidden: &[],
            view: view.visible(),
        }
        .draw(&mut canvas);
        play.effects.draw(&mut canvas, &theme);
        drop(canvas);
        if panning || motion.is_moving() || play.effects.is_busy() {
            ui.ctx().request_repaint();
        } else if live {
            ui.ctx().request_repaint_after(Duration::from_millis(60));
        }
        let uses_pointer = frame.setup.rules.uses_pointer();
        self.timeline_overlay(ui, view);
        let waits = self.play.paused || self.play.ending.is_some();
        if (self.timeline.asking || !self.workshop) && (waits || (self.timeline.asking && !uses_pointer)) {
            let response = response.clone().on_hover_cursor(egui::CursorIcon::Help);
            let clicked = ui.input(|input| input.pointer.primary_pressed());
            response.interact_pointer_pos().filter(|_| clicked).into_iter().for_each(|pos| self.ask_why_at(view, pos));
        } else if self.workshop && (!uses_pointer || self.editor.paint_in_play) {
            self.use_tools(ui, view, response);
        } else if uses_pointer {
            self.point(ui, view, response, &theme, seconds);
        }
    }

    /// Passes the pointer to a game that is played with it. The gamepad's stick moves it too.
    fn point(&mut self, ui: &Ui, view: View, response: &Response, theme: &Theme, seconds: f32) {
        let (stick, id) = (egui::Vec2::from(self.gamepads.stick), egui::Id::unique("pad pointer"));
        let steered = ui
            .data(|data| data.get_temp::<Option<egui::Pos2>>(id))
            .flatten()
            .filter(|_| !ui.input(|input| input.pointer.is_moving()));
        let from = steered.or(response.hover_pos()).unwrap_or(view.rect.center());
        let steered = if stick == egui::Vec2::ZERO {
            steered
        } else {
            Some(view.rect.clamp(from + stick * stick.length() * view.rect.height() * 1.3 * seconds))
        };
        ui.data_mut(|data| data.insert_temp(id, steered));
        let pointer = steered.or(response.hover_pos()).map(|pos| view.cell_at(theme, pos));
        let live = !self.play.paused && self.play.ending.is_none();
        let given = |gesture: Pointer| {
            let actions = theme.actions.iter().filter(move |(_, action)| action.pointer == Some(gesture));
            actions.filter_map(move |(name, _)| {
                pointer.map(|pos| Press { args: vec![pos.x.into(), pos.y.into()], ..Press::new(name.as_str(), 1) })
            })
        };
        if std::mem::replace(&mut self.play.pointer, pointer) != pointer {
            self.workspace.request(Request::Pointer(pointer.map(|pos| [pos.x.into(), pos.y.into()])));
            given(Pointer::Move).filter(|_| live).for_each(|press| self.workspace.request(Request::Track(press)));
        }
        if live
            && response.hovered()
            && self.play.intro.is_none()
            && !self.is_in_past()
            && given(Pointer::Move).next().is_some()
        {
            ui.ctx().set_cursor_icon(egui::CursorIcon::None);
        }
        if let Some(pos) =
            pointer.filter(|_| live && response.hovered() && ui.input(|input| input.pointer.primary_pressed()))
            && self.play.intro.take().is_none()
        {
            given(Pointer::Click).for_each(|press| self.workspace.request(Request::Tap(press)));
            self.workspace.request(Request::Hook(Hook::Click, vec![pos.x.into(), pos.y.into()]));
        }
        if let Some(pos) = response.hover_pos().filter(|_| response.secondary_clicked()) {
            self.play.camera.target = Some(view.to_plane(pos).into());
        }
    }

    fn messages(&mut self, ui: &Ui, rect: Rect) {
        let all = self.play.effects.messages.iter().rev().take(if self.store.preferences.messages { 5 } else { 0 });
        let mut corner = rect.left_bottom() + vec2(12.0, -8.0);
        for (text, _) in all.filter(|(_, since)| since.elapsed().as_secs_f32() < MESSAGE_SECONDS) {
            let galley = ui.painter().layout(
                text.clone(),
                egui::FontId::proportional(14.0),
                Color32::WHITE,
                rect.width() - 40.0,
            );
            corner.y -= galley.size().y + 8.0;
            ui.painter().rect_filled(
                Rect::from_min_size(corner, galley.size()).expand2(vec2(6.0, 3.0)),
                4.0,
                look::SHADE,
            );
            ui.painter().galley(corner, galley, Color32::WHITE);
            ui.ctx().request_repaint_after(Duration::from_millis(500));
        }
    }

    /// Shows the first error over the board until it is mended.
    pub(in crate::app) fn error_banner(&mut self, ui: &mut Ui, rect: Rect) {
        // In the studio the game is small, and the list of problems lies right under it.
        let Some(problem) = self.workspace.errors().next().filter(|_| !(self.workshop && self.studio.open)) else {
            return;
        };
        let more = self.workspace.errors().count() - 1;
        let state = match (&self.workspace.stalled, &self.workspace.good) {
            (Some(_), _) => "A script failed, so the run is paused. It goes on when you save a mended version.",
            (None, Some(_)) => "The last good version is still running.",
            (None, None) => "This level starts as soon as you save a mended version.",
        };
        let mut ui = ui.new_child(UiBuilder::new().max_rect(rect.shrink(12.0)));
        ui.set_clip_rect(rect);
        look::card(&ui).inner_margin(12).stroke(egui::Stroke::new(1.5, look::BAD)).show(&mut ui, |ui| {
            ui.set_width(ui.available_width());
            chrome::problem_text(ui, problem);
            ui.weak(if more > 0 { format!("{state} There are {more} more errors.") } else { state.into() });
        });
    }
}
