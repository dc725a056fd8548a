//! Asks for a blank level's name, size and theme.

use super::confirm::or_cancel;
use crate::authoring::workspace::{self, Workspace};
use crate::engine::limits;
use crate::play::library::ThemeChoice;
use crate::ui::common::{dialog, look};
use crate::ui::workshop::action::{Actions, FileAction};
use crate::ui::workshop::context::{Context, Dialog};
use egui::{DragValue, Ui};
use std::path::PathBuf;

pub struct NewLevel {
    name: String,
    themes: Vec<ThemeChoice>,
    chosen: usize,
    /// `None` until the user has changed it from the theme's.
    size: Option<[i32; 2]>,
    folder: Option<PathBuf>,
    /// The name is that of a new campaign, which the level begins.
    is_campaign: bool,
}

impl NewLevel {
    pub fn new(workspace: &Workspace, folder: Option<PathBuf>, is_campaign: bool) -> Self {
        let play = workspace.play();
        let stays = is_campaign
            || folder.is_some()
            || play.level().is_some_and(|level| !workspace.is_read_only(level))
            || workspace.documents().is_dirty();
        // A pack's theme cannot be named from outside it.
        let is_packed = |theme: &ThemeChoice| workspace.files().mount_roots().any(|root| theme.path.starts_with(root));
        let is_offered = |theme: &&ThemeChoice| workspace.takes_level_under(theme) || !(stays || is_packed(theme));
        let themes: Vec<ThemeChoice> = play.themes().iter().filter(is_offered).cloned().collect();
        let chosen = play.draft().and_then(|draft| themes.iter().position(|theme| theme.path == draft.theme().path()));
        Self { name: String::new(), chosen: chosen.unwrap_or(0), themes, size: None, folder, is_campaign }
    }

    fn size_row(&mut self, ui: &mut Ui, usual: [i32; 2]) {
        let mut size = self.size.unwrap_or(usual);
        ui.horizontal(|ui| {
            for (side, label) in size.iter_mut().zip(["Width", "Height"]) {
                let label = ui.label(label);
                ui.add(DragValue::new(side).range(1..=limits::MAP_SIDE_CELLS).speed(0.2)).labelled_by(label.id);
            }
            ui.weak("cells");
        });
        self.size = self.size.map(|_| size).or(Some(size).filter(|size| *size != usual));
    }
}

impl Dialog for NewLevel {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        ui.heading(if self.is_campaign { "New campaign" } else { "New level" });
        dialog::name_field(
            ui,
            &mut self.name,
            if self.is_campaign { "The campaign's name" } else { "The level's name" },
        );
        if let Some(usual) = self.themes.get(self.chosen).and_then(|theme| theme.new_size) {
            self.size_row(ui, usual);
        }
        look::section(ui, "Theme");
        ui.horizontal_wrapped(|ui| {
            for (index, theme) in self.themes.iter().enumerate() {
                ui.selectable_value(&mut self.chosen, index, &theme.name);
            }
        });
        let theme = self.themes.get(self.chosen);
        if theme.is_some_and(|theme| {
            cx.workspace.is_read_only(&theme.path) && !(cx.project.is_own && cx.workspace.takes_level_under(theme))
        }) {
            ui.weak("It goes into a new project of your own.");
        }
        or_cancel(ui, "Create", || {
            let typed = Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or("Untitled").to_owned();
            let (name, campaign) = if self.is_campaign { ("First".into(), Some(typed)) } else { (typed, None) };
            let size = self.size.or(theme?.new_size).unwrap_or([1, 1]);
            Some(Actions::one(FileAction::CreateLevel(workspace::NewLevel {
                name,
                theme: theme?.clone(),
                size,
                folder: self.folder.clone(),
                campaign,
            })))
        })
    }
}
