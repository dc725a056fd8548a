//! Asks for a new project's name, its folder, and what it begins as.

use super::confirm::or_cancel;
use super::file_chooser::FileChooser;
use crate::authoring::starter::{self, TEMPLATES};
use crate::authoring::workspace::{self, Basis, Workspace};
use crate::engine::content::pack::{MANIFEST, Manifest};
use crate::engine::content::text;
use crate::engine::problem::{Problems, shown};
use crate::host::desktop::choosing::Wanted;
use crate::play::library::ThemeChoice;
use crate::ui::common::{dialog, look};
use crate::ui::workshop::action::{Actions, ProjectAction};
use crate::ui::workshop::context::{Context, Dialog};
use egui::{Label, RichText, ScrollArea, Ui};
use std::path::{Path, PathBuf};

pub struct NewProject {
    title: String,
    basis: Basis,
    /// The games that it can be a mod of, by name.
    games: Vec<(String, Basis)>,
    /// The folder that its own goes in.
    home: PathBuf,
    chooser: Option<FileChooser>,
}

impl NewProject {
    pub fn new(workspace: &Workspace) -> Self {
        let (files, play) = (workspace.files(), workspace.play());
        let builtin = play.themes().iter().filter(|theme| theme.path.starts_with(files.builtin()));
        // A theme that has no level of its own would give a mod nothing to play.
        let has_levels = |theme: &&ThemeChoice| theme.path != theme.game || theme.new_size.is_some();
        let mut games: Vec<_> =
            builtin.filter(has_levels).map(|theme| (theme.name.clone(), Basis::Theme(theme.path.clone()))).collect();
        for project in play
            .library()
            .projects()
            .iter()
            .filter(|project| files.is_project(project) && files.conversion_of(project).is_none())
        {
            games.push((Manifest::of(files, project, &Problems::default()).title, Basis::Project(project.clone())));
        }
        let latest = play
            .preferences()
            .projects
            .last()
            .filter(|project| project.join(MANIFEST).is_file())
            .and_then(|project| project.parent());
        let home = latest.map_or_else(|| workspace.usual_home_of_projects(), PathBuf::from);
        Self { title: String::new(), basis: Basis::Template(TEMPLATES[0].name), games, home, chooser: None }
    }

    fn bases(&mut self, ui: &mut Ui) {
        look::section(ui, "A game of your own");
        egui::Grid::new("templates").num_columns(2).show(ui, |ui| {
            for template in &TEMPLATES {
                ui.radio_value(&mut self.basis, Basis::Template(template.name), template.label);
                ui.weak(template.help);
                ui.end_row();
            }
        });
        look::section(ui, "Or a mod of");
        ScrollArea::vertical().max_height(110.0).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                for (name, basis) in &self.games {
                    ui.radio_value(&mut self.basis, basis.clone(), name);
                }
            });
        });
    }

    /// Why it cannot be made as it is.
    fn objection(&self, folder: &Path) -> Option<String> {
        let title = self.title.trim();
        match () {
            _ if self.games.iter().any(|(name, _)| name.eq_ignore_ascii_case(title)) => {
                Some(format!("The library has a game called {title}. Give yours a name of its own."))
            }
            _ if !starter::is_free(folder) => {
                Some("There is a project in that folder already. Choose another name or folder.".into())
            }
            _ => None,
        }
    }
}

impl Dialog for NewProject {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        if let Some(chooser) = &mut self.chooser {
            let chosen = chooser.show(ui, cx.uses_desktop);
            self.chooser.take_if(|chooser| chooser.is_cancelled || chosen.is_some());
            self.home = chosen.unwrap_or(self.home.clone());
            return Actions::none();
        }
        ui.heading("New project");
        dialog::name_field(ui, &mut self.title, "The game's name");
        self.bases(ui);
        look::section(ui, "Its folder");
        let title = Some(self.title.trim())
            .filter(|title| !title.is_empty())
            .map_or_else(|| cx.workspace.free_project("Untitled").1, String::from);
        let folder = self.home.join(text::slug(&title));
        ui.horizontal(|ui| {
            if ui.button("Choose…").clicked() {
                self.chooser = Some(FileChooser::new(
                    "Where the project's folder goes",
                    "Choose",
                    Wanted::Folder,
                    self.home.clone(),
                ));
            }
            ui.add(Label::new(RichText::new(shown(&folder)).weak()).wrap());
        });
        let objection = self.objection(&folder);
        if let Some(why) = &objection {
            ui.colored_label(look::bad_text(ui), why);
        }
        let new = workspace::NewProject { title, folder, basis: self.basis.clone() };
        or_cancel(ui, "Create", || objection.is_none().then(|| Actions::one(ProjectAction::Create(new))))
    }
}
