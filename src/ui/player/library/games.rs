//! The library's list of games: the built-in ones, the user's projects, and packs.

use super::shelf;
use crate::engine::content::campaign::{self, Campaign};
use crate::engine::content::files;
use crate::engine::content::pack::{self, Manifest};
use crate::engine::content::text::counted;
use crate::engine::problem::Problems;
use crate::play::{Play, library};
use crate::ui::common::commands::Command;
use crate::ui::common::look;
use crate::ui::player::action::{Actions, WorkshopAction};
use crate::ui::player::context::Context;
use egui::{Button, Response, RichText, ScrollArea, Ui};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

const OWN: &str = "Your projects";

pub struct Game {
    pub campaign: Campaign,
    /// A project that has one campaign goes by its own title, unless only the campaign has a name to itself.
    pub name: String,
    heading: String,
}

pub fn listed(play: &Play) -> Vec<Game> {
    let files = play.files();
    let mut games = Vec::new();
    for project in [files.builtin()].into_iter().chain(play.library().projects().iter().map(|project| &**project)) {
        let campaigns = library::campaigns(files, project);
        let title = Manifest::of(files, project, &Problems::default()).title;
        let is_alone = campaigns.len() == 1 && files.mount_roots().all(|root| root != project);
        let heading = match play.library().packs().get(project) {
            Some(manifest) => format!("Pack: {}", manifest.title),
            None if project == files.builtin() => "Games".into(),
            None if is_alone => OWN.into(),
            None if campaigns.len() == 1 && files::has_extension(project, "bd") => "Opened caves".into(),
            None => title.clone(),
        };
        let has_title = files.exists(&project.join(pack::MANIFEST));
        for campaign in campaigns {
            let is_taken = games.iter().any(|game: &Game| game.name == campaign.name);
            let has_name = files.exists(&campaign::file_in(files, &campaign.folder)) && !is_taken;
            let name = if heading == OWN && (has_title || !has_name) { &title } else { &campaign.name };
            games.push(Game { name: name.clone(), heading: heading.clone(), campaign });
        }
    }
    games.sort_by_key(|game| {
        (!game.campaign.folder.starts_with(files.builtin()) || game.heading == OWN, game.heading != OWN)
    });
    games
}

/// A line of the list.
#[derive(Clone, Copy, PartialEq)]
pub enum Entry<'a> {
    Game(usize),
    Shelf(&'a Path),
}

/// Also gives the line that was clicked.
pub fn show<'a>(ui: &mut Ui, cx: Context<'a>, games: &[Game], chosen: Entry<'_>) -> (Actions, Option<Entry<'a>>) {
    let (mut actions, mut clicked) = (Actions::none(), None);
    ui.label(RichText::new("Rockery").size(32.0).strong().color(look::accent_text(ui)));
    if cx.has_workshop() {
        ui.weak("Play it. Change it. Play on.");
        ui.add_space(12.0);
        ui.horizontal(|ui| {
            actions.extend(cx.offer.labelled_button(ui, Command::NewProject));
            actions.extend(cx.offer.labelled_button(ui, Command::Open));
        });
        ui.horizontal(|ui| {
            actions.extend(cx.offer.button(ui, Command::Host, "Host a game…"));
            actions.extend(cx.offer.button(ui, Command::Join, "Join…"));
        });
    }
    let heading = |ui: &mut Ui, words: &str| {
        ui.add_space(8.0);
        look::section(ui, words);
    };
    ScrollArea::vertical().show(ui, |ui| {
        for (index, game) in games.iter().enumerate() {
            if index == 0 || games[index - 1].heading != game.heading {
                heading(ui, &game.heading);
            }
            if button(ui, &game.name, progress(cx.play, &game.campaign), chosen == Entry::Game(index)).clicked() {
                clicked = Some(Entry::Game(index));
            }
        }
        for (index, (folder, sets)) in cx.play.library().shelves.iter().enumerate() {
            if index == 0 {
                heading(ui, "Folders of caves");
            }
            if button(ui, &shelf::name_of(folder), counted(sets.len(), "file"), chosen == Entry::Shelf(folder))
                .clicked()
            {
                clicked = Some(Entry::Shelf(folder));
            }
        }
        for (pack, manifest) in cx.play.library().packs() {
            if !games.iter().any(|game| game.campaign.folder.starts_with(pack)) {
                heading(ui, &format!("Pack: {}", manifest.title));
                ui.weak("Themes only. They are offered with the games that they are for.");
                ui.horizontal(|ui| actions.extend(pack_buttons(ui, cx, pack)));
            }
        }
    });
    (actions, clicked)
}

/// A level counts once, however many difficulties it has.
fn progress(play: &Play, campaign: &Campaign) -> String {
    let is_won = |path: &PathBuf| play.store().scores().won.contains(&play.files().stored_name(path));
    let harder = campaign.stages.iter().filter(|stage| stage.difficulty > 1).flat_map(|stage| &stage.scenarios);
    let harder: HashSet<PathBuf> = harder.map(|name| campaign.path_of(name)).collect();
    let levels = || campaign.all_paths().filter(|path| !harder.contains(path));
    format!("{}/{}", levels().filter(is_won).count(), levels().count())
}

fn button(ui: &mut Ui, name: &str, note: String, is_chosen: bool) -> Response {
    let button = Button::selectable(is_chosen, RichText::new(name).size(16.0)).right_text(RichText::new(note).small());
    ui.add_sized([ui.available_width(), 32.0], button.truncate())
}

pub fn pack_buttons(ui: &mut Ui, cx: Context<'_>, pack: &Path) -> Actions {
    let mut actions = Actions::none();
    if cx.has_workshop() {
        if ui.button("Remix").on_hover_text("Unpack it into a project of your own").clicked() {
            actions.push(WorkshopAction::Remix(pack.into()));
        }
        if ui.button("Remove…").clicked() {
            actions.push(WorkshopAction::RemovePack(pack.into()));
        }
    }
    actions
}
