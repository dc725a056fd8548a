//! The library: games on the left, and the chosen one's levels with thumbnails and progress.

pub mod card;
mod front;
mod games;
mod heading;
mod shelf;
mod themes;
pub mod thumbnails;

use super::action::{Action, Actions};
use super::action::{Question, WorkshopAction};
use super::context::Context;
use crate::engine::content::campaign;
use crate::engine::content::campaign::Campaign;
use crate::engine::content::files::{self, Revision};
use crate::engine::problem::shown;
use crate::play::library::Library;
use crate::play::{Play, Request};
use crate::ui::common::{look, window};
use card::{Badge, LevelCard};
use egui::{Key, Modifiers, Response, ScrollArea, Sense, Ui, vec2};
use games::{Entry, Game};
use shelf::Shelf;
use std::path::{Path, PathBuf};
use themes::ThemeShelf;
use thumbnails::Thumbnails;

const CARD_WIDTH: f32 = 215.0;
const SMALL_CARD_WIDTH: f32 = 160.0;
const GAP: f32 = 14.0;

/// Gives a level's badge, if it has one.
pub type Badges<'a> = &'a dyn Fn(&Ui, &Path) -> Option<Badge>;

/// The screen that shows while no level is open.
#[derive(Default)]
pub struct LibraryScreen {
    games: Vec<Game>,
    /// What the list was made from; `None` asks for a new one.
    listed_from: Option<(Revision, Library)>,
    /// The folder to choose a game in, once the list is made.
    wanted: Option<PathBuf>,
    game: usize,
    /// It shows in place of the game.
    shelf: Option<Shelf>,
    /// How far the difficulty whose levels show is above the first.
    harder_by: u8,
    level: usize,
    /// How many levels stand in a row.
    columns: usize,
    /// Enter continues the game that was kept, until a level is chosen.
    has_chosen_a_level: bool,
    themes: ThemeShelf,
    /// The mods that are on, with the names in the preferences that they were found by.
    mods: (Vec<String>, Vec<PathBuf>),
    scroll_to_level: bool,
    thumbnails: Thumbnails,
}

/// A level, with its position in the campaign if it has one.
type Listed = (Option<usize>, PathBuf);

fn levels_of(campaign: &Campaign, difficulty: u8) -> Vec<Listed> {
    let stages = campaign.stages.iter().enumerate().filter(|(_, stage)| stage.difficulty == difficulty);
    let staged =
        stages.flat_map(|(index, stage)| stage.scenarios.iter().map(move |name| (Some(index), campaign.path_of(name))));
    let title = campaign.title_path().map(|path| (None, path));
    title.into_iter().chain(staged).chain(campaign.unlisted_paths().map(|path| (None, path))).collect()
}

/// A foreign file's levels keep their own numbers, which count the faulty ones and begin their files' names.
fn number_of(play: &Play, campaign: &Campaign, stage: usize, level: &Path) -> usize {
    let own = play.files().conversion_of(level).and_then(|_| files::stem(level).split('-').next()?.parse().ok());
    own.unwrap_or_else(|| campaign.place_of(stage) + 1)
}

/// A level is open from the start, or once the campaign has led to it.
fn is_open(play: &Play, campaign: &Campaign, (stage, path): &Listed) -> bool {
    let Some(stage) = *stage else { return true };
    let is_start = campaign.stages[stage].start || (stage == 0 && !campaign.stages.iter().any(|other| other.start));
    is_start || play.store().scores().reached.contains(&play.files().stored_name(path))
}

impl LibraryScreen {
    /// Lists the games anew, and chooses the first in or below a folder.
    pub fn choose_within(&mut self, folder: &Path) {
        self.wanted = Some(folder.into());
        self.listed_from = None;
    }

    /// Lists the games anew, and chooses the one whose level is about to be closed.
    pub fn return_from(&mut self, play: &Play) {
        let is_saved = |folder: &&Path| play.files().disk().is_folder(folder) || play.files().is_read_only(folder);
        self.wanted = play.level().and_then(Path::parent).filter(is_saved).map(PathBuf::from);
        self.has_chosen_a_level = false;
        self.listed_from = None;
    }

    pub fn chosen(&self) -> Option<&Campaign> {
        self.games.get(self.game).filter(|_| self.shelf.is_none()).map(|game| &game.campaign)
    }

    fn difficulty(&self) -> u8 {
        (self.harder_by + 1).min(self.chosen().map_or(1, Campaign::difficulties))
    }

    fn choose_game(&mut self, index: usize) {
        self.game = index;
        self.shelf = None;
        self.harder_by = 0;
        self.level = 0;
        self.has_chosen_a_level = false;
    }

    fn is_on_continue(&self, play: &Play) -> bool {
        !self.has_chosen_a_level && self.chosen().is_some_and(|campaign| !play.kept_games(&campaign.folder).is_empty())
    }

    pub fn key(&mut self, key: Key, modifiers: Modifiers, play: &Play) -> Actions {
        let Some(campaign) = self.chosen() else { return Actions::none() };
        let levels = levels_of(campaign, self.difficulty());
        let difficulties = campaign.difficulties();
        let open: Vec<usize> = (0..levels.len()).filter(|&index| is_open(play, campaign, &levels[index])).collect();
        let games = self.games.len();
        let folder = campaign.folder.clone();
        let continues = self.is_on_continue(play);
        let stride = if matches!(key, Key::ArrowUp | Key::ArrowDown) { self.columns.max(1) } else { 1 };
        match key {
            Key::P => return Actions::one(Request::SetParty(if play.seats().party() == 1 { 2 } else { 1 })),
            Key::D => self.harder_by = self.difficulty() % difficulties,
            Key::H => return Actions::one(Question::Scores(folder)),
            Key::Enter | Key::Space if continues => {
                return Actions::all(
                    play.kept_games(&folder).first().map(|kept| Request::Continue(folder.clone(), kept.seed)),
                );
            }
            Key::ArrowRight | Key::ArrowDown if continues => self.has_chosen_a_level = true,
            Key::ArrowRight | Key::ArrowDown => {
                let later = || open.iter().copied().filter(|&index| index > self.level);
                self.level =
                    later().find(|&index| index >= self.level + stride).or(later().next_back()).unwrap_or(self.level)
            }
            Key::ArrowLeft | Key::ArrowUp => match open.into_iter().rfind(|&index| index + stride <= self.level) {
                Some(earlier) if !continues => self.level = earlier,
                _ => self.has_chosen_a_level = false,
            },
            Key::Tab | Key::PageDown if !modifiers.shift => self.choose_game((self.game + 1) % games),
            Key::Tab | Key::PageDown | Key::PageUp => self.choose_game((self.game + games - 1) % games),
            Key::Enter | Key::Space if open.contains(&self.level) => {
                return Actions::one(Request::Begin(levels[self.level].1.clone()));
            }
            _ => {}
        }
        self.scroll_to_level = true;
        Actions::none()
    }

    /// `below_name` adds to the heading of the chosen game.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: Context<'_>,
        badges: Badges<'_>,
        below_name: impl FnOnce(&mut Ui),
    ) -> Actions {
        let mut actions = Actions::all(self.list_games(cx.play));
        if cx.manifest().is_none() {
            let frame = egui::Frame::side_top_panel(ui.style()).inner_margin(16).fill(ui.visuals().window_fill);
            egui::Panel::left("games").exact_size(236.0).resizable(false).frame(frame).show(ui, |ui| {
                let chosen = self.shelf.as_ref().map_or(Entry::Game(self.game), |shelf| Entry::Shelf(&shelf.folder));
                let (own, clicked) = games::show(ui, cx, &self.games, chosen);
                actions.extend(own);
                match clicked {
                    Some(Entry::Game(index)) => self.choose_game(index),
                    Some(Entry::Shelf(folder)) => self.shelf = Some(Shelf::of(folder)),
                    None => {}
                }
            });
        } else {
            actions.extend(front::title_bar(ui, cx));
            cx.notices.show_over(ui, ui.max_rect().with_min_y(ui.max_rect().bottom() - 80.0));
        }
        let margin = if window::is_small(ui.ctx()) { 10 } else { 20 };
        let panel = egui::CentralPanel::default().frame(egui::Frame::central_panel(ui.style()).inner_margin(margin));
        if let Some(shelf) = &mut self.shelf
            && let Some(sets) = cx.play.library().shelves.get(&shelf.folder)
        {
            actions.extend(panel.show(ui, |ui| shelf.show(ui, cx, sets)).inner);
            return actions;
        }
        let Some(campaign) = self.chosen().cloned() else { return actions };
        panel.show(ui, |ui| {
            if cx.manifest().is_none() {
                actions.extend(self.heading(ui, cx, &campaign, below_name));
                ui.add_space(10.0);
            }
            let area = ScrollArea::vertical().auto_shrink(false).id_salt(&campaign.folder);
            area.show(ui, |ui| {
                if cx.manifest().is_some() {
                    actions.extend(self.heading_alone(ui, cx, &campaign));
                }
                ui.spacing_mut().item_spacing = vec2(GAP, GAP);
                // On a small screen the themes would push the levels out of sight.
                let has_themes_first = !window::is_small(ui.ctx());
                if has_themes_first {
                    actions.extend(self.themes(ui, cx, &campaign));
                }
                actions.extend(self.levels(ui, cx, &campaign, badges));
                if !has_themes_first {
                    actions.extend(self.themes(ui, cx, &campaign));
                }
            });
        });
        actions
    }

    /// Gives a notice if the wanted folder has no game.
    fn list_games(&mut self, play: &Play) -> Option<Action> {
        let revision = play.files().revision();
        if self.listed_from.as_ref().is_some_and(|(then, library)| *then == revision && library == play.library()) {
            return None;
        }
        let wanted = self.wanted.take().or(self.chosen().map(|campaign| campaign.folder.clone()));
        let shelves = &play.library().shelves;
        match &wanted {
            Some(folder) => self.shelf = shelves.contains_key(folder).then(|| Shelf::of(folder)),
            None => drop(self.shelf.take_if(|shelf| !shelves.contains_key(&shelf.folder))),
        }
        self.games = games::listed(play);
        self.listed_from = Some((revision, play.library().clone()));
        self.thumbnails.doubt();
        self.themes = ThemeShelf::default();
        self.mods = Default::default();
        let found = wanted
            .as_ref()
            .and_then(|wanted| self.games.iter().position(|game| game.campaign.folder.starts_with(wanted)));
        let is_under_way = |game: &Game| play.bundle().is_some() && !play.kept_games(&game.campaign.folder).is_empty();
        self.game = found.or_else(|| self.games.iter().position(is_under_way)).unwrap_or(0);
        wanted
            .filter(|_| found.is_none() && self.shelf.is_none())
            .map(|folder| Action::Notify(format!("There are no levels in {}", shown(&folder))))
    }

    fn themes(&mut self, ui: &mut Ui, cx: Context<'_>, campaign: &Campaign) -> Actions {
        let names =
            cx.play.preferences().mods.get(&cx.play.files().stored_name(&campaign.folder)).cloned().unwrap_or_default();
        if names != self.mods.0 {
            self.mods = (names, cx.play.remembered_mods(&campaign.folder));
        }
        self.thumbnails.draw_under(&self.mods.1);
        let Some(level) = campaign.all_paths().next() else { return Actions::none() };
        self.themes.show(ui, cx, &campaign.folder, &level, &self.mods.1)
    }

    fn levels(&mut self, ui: &mut Ui, cx: Context<'_>, campaign: &Campaign, badges: Badges<'_>) -> Actions {
        let mut actions = Actions::none();
        let least_width = if window::is_small(ui.ctx()) { SMALL_CARD_WIDTH } else { CARD_WIDTH };
        let columns = ((ui.available_width() + GAP) / (least_width + GAP)).floor().max(1.0);
        self.columns = columns as usize;
        let is_on_continue = self.is_on_continue(cx.play);
        let size = LevelCard::size(((ui.available_width() + 2.0) / columns - GAP).floor());
        let levels: Vec<(usize, Listed)> = levels_of(campaign, self.difficulty()).into_iter().enumerate().collect();
        let (staged, unlisted) = levels.split_at(levels.len() - campaign.unlisted.len());
        let mut in_view = Vec::new();
        for (heading, levels) in [(None, staged), (Some("Not in the campaign"), unlisted)] {
            if let Some(heading) = heading.filter(|_| !levels.is_empty()) {
                look::section(ui, heading);
            }
            for row in levels.chunks(columns as usize) {
                let place = egui::Rect::from_min_size(ui.cursor().min, size);
                if !ui.is_rect_visible(place) && row.iter().all(|(index, _)| *index != self.level) {
                    ui.add_space(size.y + GAP);
                    continue;
                }
                ui.horizontal(|ui| {
                    for (index, listed) in row {
                        let response = ui.allocate_exact_size(size, Sense::click()).1;
                        if *index == self.level && std::mem::take(&mut self.scroll_to_level) {
                            response.scroll_to_me(None);
                        }
                        if !ui.is_rect_visible(response.rect) {
                            continue;
                        }
                        let (stage, path) = listed;
                        in_view.push(path.clone());
                        let is_title = *index == 0 && campaign.title.is_some();
                        let card = LevelCard {
                            path,
                            number: stage.map(|stage| number_of(cx.play, campaign, stage, path)),
                            thumbnail: self.thumbnails.get(path),
                            is_title,
                            badge: badges(
                                ui,
                                &if is_title {
                                    campaign::file_in(cx.play.files(), &campaign.folder)
                                } else {
                                    path.clone()
                                },
                            ),
                            is_open: is_open(cx.play, campaign, listed),
                            is_chosen: *index == self.level && !is_on_continue,
                        };
                        if let Some(action) = level_button(ui, cx, &card, response) {
                            self.level = *index;
                            actions.push(action);
                        }
                    }
                });
            }
        }
        self.thumbnails.follow(ui.ctx(), cx, &campaign.folder, in_view);
        actions
    }
}

fn level_button(ui: &Ui, cx: Context<'_>, card: &LevelCard<'_>, response: Response) -> Option<Action> {
    card.paint(ui, cx.play, &response);
    if response.clicked() && card.is_open {
        return Some(Request::Begin(card.path.into()).into());
    }
    if response.secondary_clicked() {
        return Some(WorkshopAction::Edit(card.path.into()).into());
    }
    let tip = card.tip();
    if !tip.is_empty() && !cx.has_dialog && !cx.is_touched {
        response.on_hover_text(tip);
    }
    None
}
