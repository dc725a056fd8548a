//! The Why panel: a target's state, its latest changes, and the scripts behind each.

use crate::app::canvas::View;
use crate::app::{App, look};
use crate::draw;
use crate::problem::Problem;
use crate::script::trace::{Call, Cause, Target};
use crate::workspace::simulation::Request;
use crate::world::Actor;
use egui::{Align, Layout, Pos2, RichText, Ui};

impl App {
    /// Asks about the actor at a point of the board, else about the cell.
    pub(in crate::app) fn ask_why_at(&mut self, view: View, pos: Pos2) {
        let Some(frame) = &self.workspace.frame else { return };
        let (world, theme) = (&frame.world, frame.setup.theme());
        let away = |actor: &&Actor| view.to_window(draw::to_plane(theme, [actor.x, actor.y])).distance(pos);
        let nearest = world.actors.iter().rev().min_by(|a, b| away(a).total_cmp(&away(b)));
        let actor = nearest
            .filter(|actor| theme.scene.is_some() || away(actor) < view.zoom * 0.5)
            .map(|actor| Target::Actor(actor.id));
        let cell = Some(view.cell_at(theme, pos)).filter(|&cell| world.size.index(cell).is_some()).map(Target::Cell);
        // A second click on an actor means the cell under it.
        let again = actor == self.timeline.about && cell.is_some();
        actor.filter(|_| !again).or(cell).into_iter().for_each(|target| self.ask_why(target));
    }

    pub(in crate::app) fn why_side_panel(&mut self, ui: &mut Ui) {
        let frame = egui::Frame::side_top_panel(ui.style()).inner_margin(12);
        egui::Panel::right("why").default_size(340.0).size_range(240.0..=560.0).frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new("Why?").size(19.0).strong());
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.timeline.asking &= !ui.button("Close").clicked()
                });
            });
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.why_panel(ui));
        });
    }

    pub(in crate::app) fn why_panel(&mut self, ui: &mut Ui) {
        let Some(frame) = &self.workspace.frame else { return };
        let (now, theme) = (frame.world.tick, frame.setup.rules.theme.clone());
        let why = self.workspace.why.clone().filter(|why| Some(&why.target) == self.timeline.about.as_ref());
        ui.horizontal_wrapped(|ui| {
            if self.workshop && ui.selectable_label(self.timeline.asking, "Ask by clicking").clicked() {
                self.timeline.asking ^= true;
                self.editing &= !self.timeline.asking;
                self.set_paused(true);
            }
            ui.menu_button("Ask about a var", |ui| {
                for var in
                    theme.vars.iter().filter(|var| ui.button(var.name.as_str()).on_hover_text(&var.help).clicked())
                {
                    self.ask_why(Target::Var(var.name.as_str().into()));
                }
            });
        });
        self.watch_list(ui);
        ui.separator();
        let Some(why) = why else {
            return drop(
                ui.weak("Click a cell or an actor in the game to see what changed it, and which script line."),
            );
        };
        ui.horizontal_wrapped(|ui| {
            ui.strong(format!("{} at tick {}", why.target, why.tick));
            if why.tick != now && ui.small_button(format!("Ask at {now}")).clicked() {
                self.ask_why(why.target.clone());
            }
        });
        why.state().iter().for_each(|line| drop(ui.label(line)));
        let mut watched = self.timeline.watched.contains(&why.target);
        if why.target != Target::End && ui.checkbox(&mut watched, "Pause when it changes").changed() {
            self.watch(&why.target, watched);
        }
        if why.causes.is_empty() {
            ui.weak(format!("Nothing has changed it since tick {}.", why.since));
        }
        // How a run ended is best told by the destruction that led to it.
        let telling = usize::from(why.target == Target::End && why.causes.len() > 1);
        for (index, cause) in why.causes.iter().enumerate() {
            ui.separator();
            ui.push_id((index, why.tick, why.target.to_string()), |ui| self.cause(ui, cause, index == telling));
        }
    }

    fn watch(&mut self, target: &Target, on: bool) {
        self.timeline.watched.retain(|other| other != target);
        self.timeline.watched.extend(on.then(|| target.clone()));
        self.workspace.request(Request::Watch(self.timeline.watched.clone()));
    }

    fn watch_list(&mut self, ui: &mut Ui) {
        let others =
            self.timeline.watched.clone().into_iter().filter(|target| Some(target) != self.timeline.about.as_ref());
        for target in others.collect::<Vec<_>>() {
            if ui.checkbox(&mut true, format!("Pause when it changes: {target}")).changed() {
                self.watch(&target, false);
            }
        }
    }

    fn line_link(&mut self, ui: &mut Ui, at: &Problem, text: RichText) {
        let code = at.marked_line().map(|(line, _)| line.trim().to_owned()).unwrap_or_default();
        if ui.link(text).on_hover_text(format!("{}\n{code}", at.place())).clicked() {
            self.go_to_line(&at.file, at.line);
            self.editing = false;
        }
    }

    fn cause(&mut self, ui: &mut Ui, cause: &Cause, open: bool) {
        ui.horizontal_wrapped(|ui| {
            if ui.link(format!("Tick {}", cause.tick)).on_hover_text("Go to this tick").clicked() {
                self.seek(cause.tick);
            }
            ui.strong(&cause.change);
        });
        ui.horizontal_wrapped(|ui| {
            ui.label(format!("By {}", cause.by()));
            cause.line().iter().for_each(|line| self.line_link(ui, &line.asked, file_and_line(&line.asked).into()));
        });
        if !cause.calls.is_empty() {
            let header = egui::CollapsingHeader::new(RichText::new("What it asked, and was told").weak());
            header.default_open(open).show_unindented(ui, |ui| cause.calls.iter().for_each(|call| self.call(ui, call)));
        }
    }

    fn call(&mut self, ui: &mut Ui, call: &Call) {
        ui.label(RichText::new(format!("{}, in {}()", call.who(), call.function)).small().color(look::accent_text(ui)));
        ui.spacing_mut().item_spacing.y = 1.0;
        for question in &call.questions {
            ui.horizontal_top(|ui| {
                self.line_link(
                    ui,
                    &question.asked,
                    RichText::new(format!("{:>3}", question.asked.line)).monospace().size(11.5),
                );
                ui.add(egui::Label::new(RichText::new(question.text()).monospace().size(11.5)).wrap());
            });
        }
        ui.add_space(4.0);
    }
}

fn file_and_line(at: &Problem) -> String {
    format!("{}:{}", at.file.file_name().unwrap_or_default().display(), at.line)
}
