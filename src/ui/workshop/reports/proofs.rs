//! The Proofs panel: which levels are proven, and the search for a solution.

use crate::authoring::proofs::{Finding, Proof, Solving};
use crate::authoring::solve;
use crate::authoring::solve::{Limits, Verdict};
use crate::authoring::workspace::Edit;
use crate::engine::content::text::sentence;
use crate::engine::content::{files, text};
use crate::engine::platform;
use crate::engine::problem::Problems;
use crate::engine::run::Setup;
use crate::play::TimeRequest;
use crate::ui::common::commands::Command;
use crate::ui::common::look;
use crate::ui::workshop::action::{Action, Actions};
use crate::ui::workshop::context::Context;
use egui::{Color32, DragValue, Label, RichText, Ui, vec2};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub fn proof_colour(ui: &Ui, proof: &Proof) -> Color32 {
    match proof {
        Proof::Unproven => ui.visuals().weak_text_color(),
        Proof::Proven(_) => look::good_text(ui),
        Proof::Broken(..) => look::bad_text(ui),
    }
}

/// The Proofs tab.
pub struct ProofsPanel {
    search_seconds: f64,
}

impl Default for ProofsPanel {
    fn default() -> Self {
        Self { search_seconds: solve::DEFAULT_SECONDS }
    }
}

impl ProofsPanel {
    pub fn limits(&self) -> Limits {
        Limits::new(self.search_seconds, solve::DEFAULT_MEGABYTES)
    }

    pub fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let proofs = cx.workspace.proofs();
        let mut actions = ui.horizontal_wrapped(|ui| self.solver_row(ui, cx)).inner;
        ui.separator();
        // The open level comes first, and then the broken ones.
        let mut levels: Vec<&PathBuf> = proofs.followed().iter().collect();
        if let Some((_, others)) = levels.split_first_mut() {
            others.sort_by_key(|level| !matches!(proofs.of(level), Some(Proof::Broken(..))));
        }
        for (index, level) in levels.into_iter().enumerate() {
            ui.horizontal(|ui| actions.extend(level_row(ui, level, proofs.finding(level), index == 0)));
        }
        actions
    }

    fn solver_row(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let solving = cx.workspace.proofs().solving();
        if let Some(solving) = solving.filter(|solving| solving.verdict.is_none()) {
            return Actions::all(progress(ui, solving));
        }
        let mut actions = Actions::all(cx.button(ui, Command::Solve, "Solve it"));
        ui.add(
            DragValue::new(&mut self.search_seconds).range(1.0..=3600.0).max_decimals(0).prefix("within ").suffix(" s"),
        );
        match solving.and_then(|solving| Some((&solving.setup, solving.verdict.as_ref()?))) {
            Some((setup, Ok(verdict))) => actions.extend(show_verdict(ui, setup, verdict)),
            Some((_, Err(problem))) => {
                ui.colored_label(
                    look::bad_text(ui),
                    format!("A script failed at {}: {}", problem.place(), problem.message),
                );
            }
            None => {
                ui.weak("Searches for a way to win this level.");
            }
        }
        actions
    }
}

fn progress(ui: &mut Ui, solving: &Solving) -> Option<Action> {
    let gauge = &solving.gauge;
    let spent = platform::time_since(solving.began);
    let cancel = ui.button("Cancel");
    let bar = egui::ProgressBar::new(spent.div_duration_f32(solving.limits.time)).fill(look::ACCENT);
    ui.add(bar.desired_width(110.0).desired_height(8.0));
    let doing = if gauge.thorough.load(Relaxed) { "Trying every input" } else { "Searching" };
    let positions = gauge.positions.load(Relaxed);
    let megabytes = gauge.bytes.load(Relaxed) >> 20;
    ui.label(format!("{doing}: {} s, {positions} positions, {megabytes} MB", spent.as_secs()));
    ui.ctx().request_repaint_after(Duration::from_millis(200));
    cancel.clicked().then_some(Action::CancelSearch)
}

fn show_verdict(ui: &mut Ui, setup: &Setup, verdict: &Verdict) -> Actions {
    let mut actions = Actions::none();
    let colour =
        if matches!(verdict, Verdict::Solved { .. }) { look::good_text(ui) } else { ui.visuals().warn_fg_color };
    ui.colored_label(colour, sentence(&format!("{}: {}", verdict.name(), verdict.detail())));
    let Verdict::Solved { replay, .. } = verdict else { return actions };
    if ui.button("Watch it").clicked() {
        let inputs = replay.inputs(setup.theme(), &Problems::default()).unwrap_or_default();
        actions.push(TimeRequest::ShowInputs { seed: replay.seed, inputs, tick: 0 });
        actions.push(TimeRequest::SetPaused(false));
    }
    if ui.button("Store it").clicked() {
        actions.push(Edit::StoreSolution(Box::new((**replay).clone())));
    }
    actions
}

fn level_row(ui: &mut Ui, level: &Path, finding: Option<&Finding>, is_open: bool) -> Option<Action> {
    let column = |ui: &mut Ui, width: f32, text: RichText| {
        ui.allocate_ui(vec2(width, 18.0), |ui| {
            ui.set_width(width);
            ui.add(Label::new(text).truncate());
        });
    };
    let state =
        finding.map(|Finding { proof, .. }| RichText::new(text::title(proof.name())).color(proof_colour(ui, proof)));
    column(ui, 62.0, state.unwrap_or(RichText::new("…")));
    let name = RichText::new(
        finding.and_then(|finding| finding.name.clone()).unwrap_or_else(|| text::title(&files::stem(level))),
    );
    column(ui, (ui.available_width() - 116.0).clamp(50.0, 150.0), if is_open { name.strong() } else { name });
    let proof = &finding?.proof;
    let button = match proof {
        Proof::Unproven => None,
        Proof::Proven(_) => Some("Watch".into()),
        Proof::Broken(tick, _) => Some(format!("Open at tick {tick}")),
    };
    let is_clicked = button.is_some_and(|text| ui.small_button(text).clicked());
    ui.add(Label::new(RichText::new(proof.detail()).weak()).truncate());
    is_clicked.then(|| Action::ShowSolution(level.into()))
}
