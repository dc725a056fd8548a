//! The library: games on the left, and the chosen one's levels with thumbnails and progress.

pub mod card;
mod front;
mod games;
mod themes;
pub mod thumbnails;

use super::action::{Action, Actions};
use super::action::{Question, WorkshopAction};
use super::context::Context;
use crate::engine::content::campaign;
use crate::engine::content::campaign::Campaign;
use crate::engine::content::files::Revision;
use crate::engine::content::text::counted;
use crate::engine::problem::shown;
use crate::play::library::Library;
use crate::play::{Play, Request};
use crate::ui::common::{look, window};
use card::{Badge, LevelCard};
use egui::{Align, FontId, Key, Layout, Modifiers, Response, RichText, ScrollArea, Sense, Ui, vec2};
use games::{Game, pack_buttons};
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

fn levels_of(campaign: &Campaign) -> Vec<Listed> {
    let stages = campaign.stages.iter().enumerate();
    let staged =
        stages.flat_map(|(index, stage)| stage.scenarios.iter().map(move |name| (Some(index), campaign.path_of(name))));
    let title = campaign.title_path().map(|path| (None, path));
    title.into_iter().chain(staged).chain(campaign.unlisted_paths().map(|path| (None, path))).collect()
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
        self.games.get(self.game).map(|game| &game.campaign)
    }

    fn choose_game(&mut self, index: usize) {
        self.game = index;
        self.level = 0;
        self.has_chosen_a_level = false;
    }

    fn is_on_continue(&self, play: &Play) -> bool {
        !self.has_chosen_a_level && self.chosen().is_some_and(|campaign| !play.kept_games(&campaign.folder).is_empty())
    }

    pub fn key(&mut self, key: Key, modifiers: Modifiers, play: &Play) -> Actions {
        let Some(campaign) = self.chosen() else { return Actions::none() };
        let levels = levels_of(campaign);
        let open: Vec<usize> = (0..levels.len()).filter(|&index| is_open(play, campaign, &levels[index])).collect();
        let games = self.games.len();
        let folder = campaign.folder.clone();
        let continues = self.is_on_continue(play);
        let stride = if matches!(key, Key::ArrowUp | Key::ArrowDown) { self.columns.max(1) } else { 1 };
        match key {
            Key::P => return Actions::one(Request::SetParty(if play.seats().party() == 1 { 2 } else { 1 })),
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
                let (own, clicked) = games::show(ui, cx, &self.games, self.game);
                actions.extend(own);
                if let Some(index) = clicked {
                    self.choose_game(index);
                }
            });
        } else {
            actions.extend(front::title_bar(ui, cx));
            cx.notices.show_over(ui, ui.max_rect().with_min_y(ui.max_rect().bottom() - 80.0));
        }
        let Some(campaign) = self.chosen().cloned() else { return actions };
        let margin = if window::is_small(ui.ctx()) { 10 } else { 20 };
        egui::CentralPanel::default().frame(egui::Frame::central_panel(ui.style()).inner_margin(margin)).show(
            ui,
            |ui| {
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
            },
        );
        actions
    }

    /// Gives a notice if the wanted folder has no game.
    fn list_games(&mut self, play: &Play) -> Option<Action> {
        let revision = play.files().revision();
        if self.listed_from.as_ref().is_some_and(|(then, library)| *then == revision && library == play.library()) {
            return None;
        }
        let wanted = self.wanted.take().or(self.chosen().map(|campaign| campaign.folder.clone()));
        self.games = games::listed(play);
        self.listed_from = Some((revision, play.library().clone()));
        self.thumbnails.doubt();
        self.themes = ThemeShelf::default();
        self.mods = Default::default();
        let found = wanted
            .as_ref()
            .and_then(|wanted| self.games.iter().position(|game| game.campaign.folder.starts_with(wanted)));
        self.game = found.unwrap_or(0);
        wanted
            .filter(|_| found.is_none())
            .map(|folder| Action::Notify(format!("There are no levels in {}", shown(&folder))))
    }

    fn heading(&self, ui: &mut Ui, cx: Context<'_>, campaign: &Campaign, below_name: impl FnOnce(&mut Ui)) -> Actions {
        let mut actions = Actions::none();
        ui.horizontal(|ui| {
            ui.label(RichText::new(&self.games[self.game].name).size(28.0).strong());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                actions.extend(self.game_buttons(ui, cx, campaign))
            });
        });
        if !campaign.description.is_empty() {
            description(ui, &campaign.description);
        }
        let project = cx.play.files().project_around(&campaign.folder);
        if let Some(manifest) = cx.play.library().packs().get(&project) {
            ui.horizontal_wrapped(|ui| {
                let by = if manifest.author.is_empty() { String::new() } else { format!(", by {}", manifest.author) };
                ui.label(format!("From the pack {}{by}. {}", manifest.title, manifest.description));
                actions.extend(pack_buttons(ui, cx, &project));
            });
        }
        below_name(ui);
        actions.extend(self.kept_games(ui, cx, campaign));
        let editing = if cx.has_workshop() { " Right-click to edit." } else { "" };
        ui.weak(format!("Click a level to play it, or choose with the arrow keys and Enter.{editing}"));
        actions
    }

    /// For a game that is by itself, whose title stands above. Several campaigns get a tab each.
    fn heading_alone(&mut self, ui: &mut Ui, cx: Context<'_>, campaign: &Campaign) -> Actions {
        let about_all = cx.manifest().map_or("", |manifest| &manifest.description);
        if !about_all.is_empty() {
            description(ui, about_all);
        }
        if self.games.len() > 1 {
            if let Some(index) = front::tabs(ui, &self.games, self.game) {
                self.choose_game(index);
            }
            if !campaign.description.is_empty() {
                description(ui, &campaign.description);
            }
        }
        ui.add_space(4.0);
        let mut actions = self.kept_games(ui, cx, campaign);
        ui.horizontal_wrapped(|ui| actions.extend(self.game_buttons(ui, cx, campaign)));
        ui.add_space(6.0);
        actions
    }

    fn game_buttons(&self, ui: &mut Ui, cx: Context<'_>, campaign: &Campaign) -> Actions {
        let mut actions = Actions::none();
        if ui.button("High scores").on_hover_text("H").clicked() {
            actions.push(Question::Scores(campaign.folder.clone()));
        }
        // A stage has several levels when they are for different numbers of players.
        let has_versions = campaign.stages.iter().any(|stage| stage.scenarios.len() > 1);
        let is_for_two = (has_versions || self.thumbnails.has_seen_one_for_two(&campaign.folder)) && !cx.is_touched;
        let mut parties = [(1, "One player"), (2, "Two players")];
        if ui.layout().prefer_right_to_left() {
            parties.reverse();
        }
        for (size, label) in parties {
            if is_for_two && ui.selectable_label(cx.play.seats().party() == size, label).clicked() {
                actions.push(Request::SetParty(size));
            }
        }
        actions
    }

    fn kept_games(&self, ui: &mut Ui, cx: Context<'_>, campaign: &Campaign) -> Actions {
        let mut actions = Actions::none();
        for (index, kept) in cx.play.kept_games(&campaign.folder).iter().enumerate() {
            ui.horizontal_wrapped(|ui| {
                let button = if index == 0 && self.is_on_continue(cx.play) {
                    look::main_button(ui, "Continue")
                } else {
                    ui.button("Continue")
                };
                actions.extend(button.clicked().then(|| Request::Continue(campaign.folder.clone(), kept.seed)));
                let lives = kept
                    .progress
                    .lives
                    .map(|lives| if lives == 1 { "one life".into() } else { format!("{lives} lives") });
                let total = (kept.progress.score > 0).then(|| counted(kept.progress.score as usize, "point"));
                ui.label([kept.level.clone()].into_iter().chain(lives).chain(total).collect::<Vec<_>>().join(" · "));
            });
        }
        actions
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
        let levels: Vec<(usize, Listed)> = levels_of(campaign).into_iter().enumerate().collect();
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
                            stage: *stage,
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

/// A file's own description may run to pages, so the rest of it shows under the pointer.
fn description(ui: &mut Ui, text: &str) {
    // Prose was wrapped for another width, but a note such as `Author: X` needs setting apart.
    let mut flowing = String::new();
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let is_note = line.split(' ').next().is_some_and(|word| word.ends_with(':'));
        if !flowing.is_empty() {
            flowing += if is_note { "  ·  " } else { " " };
        }
        flowing += line;
    }
    let mut job = egui::text::LayoutJob::simple(
        flowing,
        FontId::proportional(14.0),
        ui.visuals().text_color(),
        ui.available_width(),
    );
    job.wrap.max_rows = 3;
    let galley = ui.painter().layout_job(job);
    ui.label(galley);
}
