//! The Why panel: a target's state, its latest changes, and the scripts behind each.

use crate::engine::script::trace::Question;

use crate::engine::content::theme::Theme;
use crate::engine::draw;
use crate::engine::problem::Problem;
use crate::engine::run::why::Why;
use crate::engine::script::trace::{Call, Cause, Target};
use crate::engine::world::{Actor, Tick};
use crate::play::{Play, Request, TimeRequest};
use crate::ui::common::canvas::View;
use crate::ui::common::{look, window};
use crate::ui::player::action::WorkshopAction;
use crate::ui::player::action::{Action, Actions};
use crate::ui::player::context::Context;
use crate::ui::player::view::board::Board;
use egui::{Align, Label, Layout, Pos2, RichText, ScrollArea, Ui};

/// A click on the board asks about the actor there, else about the cell.
pub fn ask_by_click(ui: &Ui, cx: Context<'_>, board: &Board) -> Actions {
    let response = board.response.clone().on_hover_cursor(egui::CursorIcon::Help);
    let clicked = response.interact_pointer_pos().filter(|_| ui.input(|input| input.pointer.primary_pressed()));
    Actions::all(clicked.and_then(|pos| target_at(cx.play, board.view, pos)).map(TimeRequest::Why))
}

fn target_at(play: &Play, view: View, pos: Pos2) -> Option<Target> {
    let frame = play.frame()?;
    let theme = frame.setup.theme();
    let distance = |actor: &&Actor| view.to_window(draw::to_plane(theme, [actor.x, actor.y])).distance(pos);
    let nearest = frame.world.actors.iter().rev().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let actor = nearest
        .filter(|actor| theme.scene.is_some() || distance(actor) < view.zoom * 0.5)
        .map(|actor| Target::Actor(actor.id));
    let cell = Some(view.cell_at(theme, pos)).filter(|&cell| frame.world.size.index(cell).is_some()).map(Target::Cell);
    // A second click on an actor means the cell under it.
    if actor.as_ref() == play.asked() { cell.or(actor) } else { actor.or(cell) }
}

/// The panel beside a game that has the window to itself.
pub fn side_panel(ui: &mut Ui, cx: Context<'_>) -> Actions {
    let mut actions = Actions::none();
    let frame = egui::Frame::side_top_panel(ui.style()).inner_margin(12);
    let panel = if window::is_narrow(ui.ctx()) {
        egui::Panel::bottom("why below").exact_size(ui.available_height() * 0.45).resizable(false)
    } else {
        egui::Panel::right("why").default_size(340.0).size_range(240.0..=560.0)
    };
    panel.frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(RichText::new("Why?").size(19.0).strong());
            if ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Close")).inner.clicked() {
                actions.push(Action::SetAsking(false));
            }
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| actions.extend(show(ui, cx)));
    });
    actions
}

pub fn show(ui: &mut Ui, cx: Context<'_>) -> Actions {
    let Some(frame) = cx.play.frame() else { return Actions::none() };
    let mut actions = ui.horizontal_wrapped(|ui| ways_to_ask(ui, cx, frame.setup.theme())).inner;
    for target in cx.play.watched().iter().filter(|target| Some(*target) != cx.play.asked()) {
        if ui.checkbox(&mut true, format!("Pause when it changes: {target}")).changed() {
            actions.push(TimeRequest::Watch(target.clone(), false));
        }
    }
    ui.separator();
    match cx.play.why() {
        Some(why) => actions.extend(answer(ui, cx, why, frame.world.tick)),
        None => {
            ui.weak("Click a cell or an actor in the game to see what changed it, and which script line.");
        }
    }
    actions
}

fn ways_to_ask(ui: &mut Ui, cx: Context<'_>, theme: &Theme) -> Actions {
    let mut actions = Actions::none();
    if cx.play.in_workshop() && ui.selectable_label(cx.asking, "Ask by clicking").clicked() {
        actions.push(Action::SetAsking(!cx.asking));
        if !cx.asking {
            actions.push(Request::ShowRun);
        }
        actions.push(TimeRequest::SetPaused(true));
    }
    ui.menu_button("Ask about a var", |ui| {
        for var in &theme.vars {
            if ui.button(var.name.as_str()).on_hover_text(&var.help).clicked() {
                actions.push(TimeRequest::Why(Target::Var(var.name.as_str().into())));
            }
        }
    });
    actions
}

fn answer(ui: &mut Ui, cx: Context<'_>, why: &Why, now: Tick) -> Actions {
    let mut actions = Actions::none();
    ui.horizontal_wrapped(|ui| {
        ui.strong(format!("{} at tick {}", why.target, why.tick));
        if why.tick != now && ui.small_button(format!("Ask at {now}")).clicked() {
            actions.push(TimeRequest::Why(why.target.clone()));
        }
    });
    for line in why.state() {
        ui.label(line);
    }
    let mut is_watched = cx.play.watched().contains(&why.target);
    if why.target != Target::End && ui.checkbox(&mut is_watched, "Pause when it changes").changed() {
        actions.push(TimeRequest::Watch(why.target.clone(), is_watched));
    }
    if why.causes.is_empty() {
        ui.weak(format!("Nothing has changed it since tick {}.", why.since));
    }
    // How a run ended is best told by the destruction that led to it.
    let telling = usize::from(why.target == Target::End && why.causes.len() > 1);
    for (index, own) in why.causes.iter().enumerate() {
        ui.separator();
        ui.push_id((index, why.tick, why.target.to_string()), |ui| actions.extend(cause(ui, own, index == telling)));
    }
    actions
}

fn cause(ui: &mut Ui, cause: &Cause, is_open: bool) -> Actions {
    let mut actions = Actions::none();
    ui.horizontal_wrapped(|ui| {
        if ui.link(format!("Tick {}", cause.tick)).on_hover_text("Go to this tick").clicked() {
            actions.push(TimeRequest::Seek(cause.tick));
        }
        ui.strong(&cause.change);
    });
    ui.horizontal_wrapped(|ui| {
        ui.label(format!("By {}", cause.by()));
        if let Some(Question { asked, .. }) = cause.line() {
            let place = format!("{}:{}", asked.file.file_name().unwrap_or_default().display(), asked.line);
            actions.extend(line_link(ui, asked, place.into()));
        }
    });
    if !cause.calls.is_empty() {
        let header = egui::CollapsingHeader::new(RichText::new("What it asked, and was told").weak());
        header.default_open(is_open).show_unindented(ui, |ui| {
            for own in &cause.calls {
                actions.extend(call(ui, own));
            }
        });
    }
    actions
}

fn call(ui: &mut Ui, call: &Call) -> Actions {
    let mut actions = Actions::none();
    let code = |text: String| RichText::new(text).monospace().size(11.5);
    ui.label(RichText::new(format!("{}, in {}()", call.who(), call.function)).small().color(look::accent_text(ui)));
    ui.spacing_mut().item_spacing.y = 1.0;
    for question in &call.questions {
        ui.horizontal_top(|ui| {
            actions.extend(line_link(ui, &question.asked, code(format!("{:>3}", question.asked.line))));
            ui.add(Label::new(code(question.text())).wrap());
        });
    }
    ui.add_space(4.0);
    actions
}

fn line_link(ui: &mut Ui, at: &Problem, text: RichText) -> Option<WorkshopAction> {
    let code = at.marked_line().map(|(line, _)| line.trim().to_owned()).unwrap_or_default();
    let link = ui.link(text).on_hover_text(format!("{}\n{code}", at.place()));
    link.clicked().then(|| WorkshopAction::ShowLineBesideRun(at.file.clone(), at.line))
}
