//! The Proofs panel: which levels are proven, and the search for a solution.

use crate::app::commands::Command;
use crate::app::{App, look};
use crate::content::files;
use crate::content::text::{sentence, title};
use crate::problem::Problems;
use crate::solve::{self, Limits, Verdict};
use crate::workspace::library;
use crate::workspace::proofs::Proof;
use egui::{Color32, RichText, Ui};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub fn proof_colour(ui: &Ui, proof: &Proof) -> Color32 {
    match proof {
        Proof::Unproven => ui.visuals().weak_text_color(),
        Proof::Proven(_) => look::good_text(ui),
        Proof::Broken(..) => look::BAD,
    }
}

impl App {
    /// Keeps the open level proven, then the others that a change to its rules could break.
    pub(super) fn follow_proofs(&mut self) {
        let Some(level) = self.workspace.level.clone() else { return };
        let (files, version) =
            (self.workspace.files(), (self.workspace.disk_changes, self.workspace.files().overlay().len()));
        if (self.editor.provable.first(), self.editor.provable_at) != (Some(&level), version) {
            let project = files.project_of(&level);
            let campaigns = match project == files.builtin() {
                true => self.workspace.campaign().into_iter().collect(),
                false => library::campaigns(files, &project),
            };
            let others = campaigns.iter().flat_map(|campaign| campaign.paths()).filter(|other| *other != level);
            (self.editor.provable, self.editor.provable_at) =
                ([level.clone()].into_iter().chain(others).collect(), version);
        }
        self.workspace.keep_proven(&self.editor.provable);
    }

    pub(super) fn broken_levels(&self) -> usize {
        let proofs = self.editor.provable.iter().filter_map(|level| self.workspace.proofs.of.get(level));
        proofs.filter(|proof| matches!(proof, Proof::Broken(..))).count()
    }

    pub(in crate::app) fn solve(&mut self) {
        self.workspace
            .solve(Limits::new(self.editor.solve_seconds.unwrap_or(solve::DEFAULT_SECONDS), solve::DEFAULT_MEGABYTES));
        self.editor.wanted_tab = Some(super::Tab::Proofs);
    }

    pub(super) fn proofs_panel(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| self.solver_row(ui));
        ui.separator();
        let mut levels: Vec<(PathBuf, Option<Proof>)> = self
            .editor
            .provable
            .iter()
            .map(|level| (level.clone(), self.workspace.proofs.of.get(level).cloned()))
            .collect();
        if let Some((_, others)) = levels.split_first_mut() {
            others.sort_by_key(|(_, proof)| !matches!(proof, Some(Proof::Broken(..))));
        }
        for (index, (level, proof)) in levels.iter().enumerate() {
            ui.horizontal(|ui| {
                let state = proof.as_ref().map_or(RichText::new("…"), |proof| {
                    RichText::new(title(proof.name())).color(proof_colour(ui, proof))
                });
                ui.allocate_ui(egui::vec2(68.0, 18.0), |ui| {
                    ui.set_width(68.0);
                    ui.label(state)
                });
                let name = self.workspace.proofs.names.get(level).cloned().flatten();
                let name = RichText::new(name.unwrap_or_else(|| title(&files::stem(level))));
                ui.allocate_ui(egui::vec2(130.0, 18.0), |ui| {
                    ui.set_width(130.0);
                    ui.add(egui::Label::new(if index == 0 { name.strong() } else { name }).truncate())
                });
                let Some(proof) = proof else { return };
                let button = match proof {
                    Proof::Unproven => None,
                    Proof::Proven(_) => Some("Watch".into()),
                    Proof::Broken(tick, _) => Some(format!("Open at tick {tick}")),
                };
                if button.is_some_and(|text| ui.small_button(text).clicked()) {
                    self.show_solution(level);
                }
                ui.add(egui::Label::new(RichText::new(proof.detail()).weak()).truncate());
            });
        }
    }

    fn solver_row(&mut self, ui: &mut Ui) {
        let good = self.workspace.good.as_ref();
        // A verdict is about one version of the level.
        self.workspace.proofs.solving.take_if(|solving| good.is_none_or(|good| !good.same(&solving.setup)));
        if let Some(solving) = self.workspace.proofs.solving.as_ref().filter(|solving| solving.verdict.is_none()) {
            let (gauge, spent) = (&solving.gauge, solving.began.elapsed());
            gauge.cancelled.fetch_or(ui.button("Cancel").clicked(), Relaxed);
            let bar = egui::ProgressBar::new(spent.div_duration_f32(solving.limits.time)).fill(look::ACCENT);
            ui.add(bar.desired_width(110.0).desired_height(8.0));
            let doing = if gauge.thorough.load(Relaxed) { "Trying every input" } else { "Searching" };
            let (positions, megabytes) = (gauge.positions.load(Relaxed), gauge.bytes.load(Relaxed) >> 20);
            ui.label(format!("{doing}: {} s, {positions} positions, {megabytes} MB", spent.as_secs()));
            return ui.ctx().request_repaint_after(Duration::from_millis(200));
        }
        self.command_button(ui, Command::Solve, "Solve it");
        let seconds = self.editor.solve_seconds.get_or_insert(solve::DEFAULT_SECONDS);
        ui.add(egui::DragValue::new(seconds).range(1.0..=3600.0).max_decimals(0).prefix("within ").suffix(" s"));
        let Some((setup, verdict)) = self
            .workspace
            .proofs
            .solving
            .as_ref()
            .and_then(|solving| Some((solving.setup.clone(), solving.verdict.clone()?)))
        else {
            return drop(ui.weak("Searches for a way to win this level."));
        };
        match &verdict {
            Ok(verdict) => {
                let colour = if matches!(verdict, Verdict::Solved { .. }) {
                    look::good_text(ui)
                } else {
                    ui.visuals().warn_fg_color
                };
                ui.colored_label(colour, sentence(&format!("{}: {}", verdict.name(), verdict.detail())))
            }
            Err(problem) => {
                ui.colored_label(look::BAD, format!("A script failed at {}: {}", problem.place(), problem.message))
            }
        };
        if let Ok(Verdict::Solved { replay, .. }) = verdict {
            if ui.button("Watch it").clicked() {
                self.show_inputs(
                    replay.seed,
                    replay.inputs(setup.theme(), &Problems::default()).unwrap_or_default(),
                    0,
                );
                self.set_paused(false);
            }
            if ui.button("Store it").clicked() {
                self.workspace.store_solution(&replay);
            }
        }
    }
}
