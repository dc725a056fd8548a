//! Making a pack: it asks for the title and the author, then where the pack goes, and then waits for it.

use super::confirm::closing;
use super::file_chooser::FileChooser;
use crate::authoring::packing::{self, Packed, Packing};
use crate::engine::content::pack::Manifest;
use crate::engine::content::{files, pack, text};
use crate::engine::problem::{Problem, shown};
use crate::host::desktop::system;
use crate::ui::common::{dialog, look, problems};
use crate::ui::workshop::action::{Action, Actions};
use crate::ui::workshop::action::{FileAction, TypedManifest};
use crate::ui::workshop::context::{Context, Dialog};
use egui::{TextEdit, Ui};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// The dialog through all of its stages.
pub struct MakePack {
    project: PathBuf,
    manifest: TypedManifest,
    stage: Stage,
}

enum Stage {
    Describing,
    Placing(FileChooser),
    /// With the file that it writes.
    Working(Packing, PathBuf),
    /// With the levels that a pack could be made without.
    Refused {
        problems: Vec<Problem>,
        unfinished: Vec<PathBuf>,
        out: PathBuf,
    },
}

/// A bar, the file whose turn it is, and a way to cancel.
pub fn show_progress(ui: &mut Ui, heading: &str, packing: &Packing) -> Actions {
    let gauge = &packing.gauge;
    ui.heading(heading);
    let done = gauge.files_done.load(Relaxed) as f32 / gauge.files.load(Relaxed).max(1) as f32;
    ui.label(if done <= 0.5 { "Checking the files…" } else { "Replaying the solutions and tests…" });
    ui.add(egui::ProgressBar::new(done).fill(look::ACCENT).desired_height(8.0));
    let name = gauge.present.lock().file_name().unwrap_or_default().display().to_string();
    ui.add(egui::Label::new(egui::RichText::new(name).weak()).truncate());
    ui.ctx().request_repaint_after(Duration::from_millis(50));
    ui.add_space(8.0);
    Actions::all(ui.button("Cancel").clicked().then_some(Action::CLOSE_DIALOG))
}

impl MakePack {
    pub fn new(project: PathBuf, manifest: TypedManifest) -> Self {
        Self { project, manifest, stage: Stage::Describing }
    }

    fn describe(&mut self, ui: &mut Ui) -> Actions {
        let before = self.manifest.typed.clone();
        let Manifest { title, author, description, .. } = &mut self.manifest.typed;
        ui.heading("Make a pack");
        ui.label(format!(
            "One file with all of {}: its themes, levels and solutions, unsaved changes included.",
            shown(&self.project)
        ));
        let first = if author.is_empty() && !title.is_empty() { "Author" } else { "Title" };
        egui::Grid::new("pack").num_columns(2).show(ui, |ui| {
            for (label, value) in [("Title", title), ("Author", author), ("Description", description)] {
                let caption = ui.label(label);
                let field = ui.add(TextEdit::singleline(value).desired_width(f32::INFINITY)).labelled_by(caption.id);
                if label == first {
                    dialog::focus_selected(ui, &field);
                }
                ui.end_row();
            }
        });
        ui.weak("To keep these for every pack, give them on the project's own page.");
        let mut actions = Actions::none();
        if self.manifest.typed != before {
            actions.push(FileAction::KeepManifest(self.project.clone(), self.manifest.clone().into()));
        }
        match dialog::choice(ui, &["Choose where…", "Cancel"]) {
            Some(0) => {
                let folder = system::home_folder().unwrap_or(self.project.clone());
                let suggestion =
                    folder.join(text::slug(&self.manifest.typed.title)).with_added_extension(pack::EXTENSION);
                self.go_to(ui, Stage::Placing(FileChooser::save(&suggestion)));
            }
            Some(_) => actions.push(Action::CLOSE_DIALOG),
            None => {}
        }
        actions
    }

    fn start(&mut self, ui: &Ui, cx: Context<'_>, without: &[PathBuf], out: PathBuf) {
        let files = packing::leaving_out(cx.workspace.files(), without);
        let (project, manifest, file) = (self.project.clone(), self.manifest.typed.clone(), out.clone());
        let packing = Packing::start(move |gauge| packing::write_pack(&files, &project, manifest, &file, gauge));
        self.go_to(ui, Stage::Working(packing, out));
    }

    fn go_to(&mut self, ui: &Ui, stage: Stage) {
        self.stage = stage;
        ui.ctx().request_repaint();
    }
}

impl Dialog for MakePack {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        match &mut self.stage {
            Stage::Describing => return self.describe(ui),
            Stage::Placing(chooser) => {
                if let Some(out) = chooser.show(ui, cx.uses_desktop) {
                    self.start(ui, cx, &[], out);
                } else if chooser.is_cancelled {
                    return Actions::one(Action::CLOSE_DIALOG);
                }
            }
            Stage::Working(packing, out) => match packing.result() {
                None => return show_progress(ui, "Making the pack", packing),
                Some(Err(problems)) => {
                    let unfinished = packing::unfinished_levels(cx.workspace.files(), &self.project, &problems);
                    let out = out.clone();
                    self.go_to(ui, Stage::Refused { problems, unfinished, out });
                }
                Some(Ok(Packed { contents, warnings })) => {
                    let mut actions = Actions::one(Action::notify(format!("Packed {contents} into {}", shown(out))));
                    if !warnings.is_empty() {
                        actions.push(Action::show_problems("The pack is made, with warnings".into(), warnings));
                    }
                    return closing(actions);
                }
            },
            Stage::Refused { problems, unfinished, out } => {
                ui.heading("No pack was made");
                problems::show_list(ui, problems);
                if unfinished.is_empty() {
                    ui.weak("Its title, author and description are kept for your next try.");
                    return Actions::all(dialog::choice(ui, &["Close"]).map(|_| Action::CLOSE_DIALOG));
                }
                let names: Vec<String> = unfinished.iter().map(|level| files::stem(level)).collect();
                ui.add_space(6.0);
                ui.label(format!("The rest can be packed without {}. Your project stays as it is.", names.join(", ")));
                let label = format!("Pack without {}", if names.len() == 1 { "that level" } else { "those levels" });
                let (unfinished, out) = (unfinished.clone(), out.clone());
                match dialog::choice(ui, &[&label, "Close"]) {
                    Some(0) => self.start(ui, cx, &unfinished, out),
                    Some(_) => return Actions::one(Action::CLOSE_DIALOG),
                    None => {}
                }
            }
        }
        Actions::none()
    }
}
