//! The library: games on the left, and the chosen one's levels with thumbnails and progress.

use super::atlas::colour_image;
use super::commands::Command;
use super::{App, look};
use crate::content::campaign::Campaign;
use crate::content::files;
use crate::content::text::{counted, title};
use crate::problem::Problem;
use crate::workspace::library::{self, Card, CardResult};
use egui::{
    Align, Align2, Color32, FontId, Key, Layout, Rect, RichText, Sense, Stroke, StrokeKind, TextureHandle, Ui, pos2,
    vec2,
};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;

const CARD_WIDTH: f32 = 215.0;

#[derive(Default)]
pub struct Library {
    campaigns: Vec<Campaign>,
    /// The count of changes on disk that the list was made at; `None` asks for a new list.
    listed_at: Option<u64>,
    wanted: Option<PathBuf>,
    game: usize,
    level: usize,
    scroll_to_level: bool,
    cards: HashMap<PathBuf, Result<(Card, TextureHandle), Problem>>,
    coming: Option<(PathBuf, Receiver<CardResult>)>,
}

impl Library {
    /// Lists the games anew, choosing the one in `folder` if that is given.
    pub fn refresh(&mut self, folder: Option<PathBuf>) {
        (self.wanted, self.listed_at) = (folder, None);
    }

    /// Chooses the first campaign in or below a folder.
    pub fn select_within(&mut self, folder: &Path) {
        self.refresh(Some(folder.to_path_buf()));
    }

    pub fn chosen_folder(&self) -> Option<&Path> {
        self.campaigns.get(self.game).map(|campaign| campaign.folder.as_path())
    }

    /// The chosen game's levels, each with its position in the campaign.
    fn levels(&self) -> Vec<(usize, PathBuf)> {
        let Some(campaign) = self.campaigns.get(self.game) else { return Vec::new() };
        let stages = campaign.stages.iter().enumerate();
        stages
            .flat_map(|(index, stage)| stage.scenarios.iter().map(move |name| (index, campaign.path_of(name))))
            .collect()
    }
}

impl App {
    fn update_library(&mut self) {
        let (files, library) = (self.workspace.files(), &mut self.library);
        if library.listed_at != Some(self.workspace.disk_changes) {
            let chosen =
                library.wanted.take().or(library.campaigns.get(library.game).map(|campaign| campaign.folder.clone()));
            let projects = [files.builtin()].into_iter().chain(self.workspace.projects.iter().map(PathBuf::as_path));
            library.campaigns = projects.flat_map(|project| library::campaigns(files, project)).collect();
            let found = chosen
                .as_ref()
                .and_then(|chosen| library.campaigns.iter().position(|campaign| campaign.folder.starts_with(chosen)));
            if let Some(folder) = chosen.filter(|_| found.is_none()) {
                self.store.notices.push(format!("There are no levels in {}", crate::problem::shown(&folder)));
            }
            (library.game, library.listed_at, library.coming) =
                (found.unwrap_or(0), Some(self.workspace.disk_changes), None);
        }
        let Some(campaign) = library.campaigns.get(library.game) else { return };
        if library.coming.as_ref().is_none_or(|(folder, _)| *folder != campaign.folder) {
            library.coming = Some((
                campaign.folder.clone(),
                library::cards(files.clone(), campaign.paths().collect(), self.wake.clone()),
            ));
        }
        let levels: Vec<PathBuf> = campaign.paths().collect();
        for (path, card) in library.coming.iter().flat_map(|(_, cards)| cards.try_iter()) {
            let textured = |card: Card| {
                let texture =
                    self.ctx.load_texture("thumbnail", colour_image(&card.picture), egui::TextureOptions::LINEAR);
                (card, texture)
            };
            library.cards.insert(path, card.map(textured));
        }
        self.workspace.keep_proven(&levels);
    }

    /// A level is open from the start, or once the campaign has led to it.
    fn is_open(&self, stage: usize, path: &Path) -> bool {
        let stages = self.library.campaigns.get(self.library.game).map_or(&[][..], |campaign| &campaign.stages);
        stages.get(stage).is_some_and(|own| own.start || (stage == 0 && !stages.iter().any(|other| other.start)))
            || self.store.scores.reached.contains(&self.workspace.key_of(path))
    }

    pub(super) fn library_key(&mut self, key: Key, modifiers: egui::Modifiers) {
        let (levels, games) = (self.library.levels(), self.library.campaigns.len().max(1));
        let open: Vec<usize> =
            (0..levels.len()).filter(|&index| self.is_open(levels[index].0, &levels[index].1)).collect();
        let (library, now) = (&mut self.library, open.iter().copied());
        match key {
            Key::ArrowRight | Key::ArrowDown => {
                library.level = now.into_iter().find(|&index| index > library.level).unwrap_or(library.level)
            }
            Key::ArrowLeft | Key::ArrowUp => {
                library.level = now.into_iter().rfind(|&index| index < library.level).unwrap_or(library.level)
            }
            Key::Tab | Key::PageDown | Key::PageUp => {
                (library.game, library.level) =
                    ((library.game + if key == Key::PageUp || modifiers.shift { games - 1 } else { 1 }) % games, 0);
            }
            Key::Enter | Key::Space if open.contains(&library.level) => {
                return self.begin_campaign(&levels[self.library.level].1, false);
            }
            _ => {}
        }
        library.scroll_to_level = true;
    }

    pub(super) fn library_screen(&mut self, ui: &mut Ui) {
        self.update_library();
        let frame = egui::Frame::side_top_panel(ui.style()).inner_margin(16).fill(ui.visuals().window_fill);
        egui::Panel::left("games").exact_size(236.0).resizable(false).frame(frame).show(ui, |ui| self.game_list(ui));
        let Some(campaign) = self.library.campaigns.get(self.library.game).cloned() else { return };
        egui::CentralPanel::default().frame(egui::Frame::central_panel(ui.style()).inner_margin(20)).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new(&campaign.name).size(28.0).strong());
                let for_two = campaign.paths().any(|path| matches!(self.library.cards.get(&path), Some(Ok((card, _))) if card.party_sizes.contains(&2)));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    for (size, label) in [(2, "Two players"), (1, "One player")].into_iter().filter(|_| for_two) {
                        ui.selectable_value(&mut self.play.party, size, label);
                    }
                });
            });
            if !campaign.description.is_empty() {
                ui.label(&campaign.description);
            }
            self.pack_row(ui, &self.workspace.files().project_of(&campaign.folder.join("x")));
            ui.weak("Click a level to play it, or choose with the arrow keys and Enter. Right-click to edit.");
            ui.add_space(10.0);
            egui::ScrollArea::vertical().auto_shrink(false).id_salt(&campaign.folder).show(ui, |ui| {
                ui.spacing_mut().item_spacing = vec2(14.0, 14.0);
                let columns = ((ui.available_width() + 14.0) / (CARD_WIDTH + 14.0)).floor().max(1.0);
                let width = ((ui.available_width() + 2.0) / columns - 14.0).floor();
                let levels: Vec<_> = self.library.levels().into_iter().enumerate().collect();
                for row in levels.chunks(columns as usize) {
                    ui.horizontal(|ui| row.iter().for_each(|(index, (stage, path))| self.level_card(ui, *index, *stage, path, width)));
                }
            });
        });
    }

    fn game_list(&mut self, ui: &mut Ui) {
        ui.label(RichText::new("Rockery").size(32.0).strong().color(look::accent_text(ui)));
        ui.weak("Play it. Change it. Play on.");
        ui.add_space(12.0);
        ui.horizontal(|ui| {
            self.command_button(ui, Command::Open, "Open…");
            self.command_button(ui, Command::New, "New level…");
        });
        egui::ScrollArea::vertical().show(ui, |ui| {
            let mut last_project = None;
            for (index, campaign) in self.library.campaigns.iter().enumerate() {
                let project = self.workspace.files().project_of(&campaign.folder.join("x"));
                if last_project.replace(project.clone()).as_ref() != Some(&project) {
                    ui.add_space(8.0);
                    look::section(
                        ui,
                        &if project == self.workspace.files().builtin() {
                            "Games".into()
                        } else if let Some(manifest) = self.workspace.packs.get(&project) {
                            format!("Pack: {}", manifest.title)
                        } else {
                            title(&files::stem(&project))
                        },
                    );
                }
                let won = campaign
                    .paths()
                    .filter(|path| self.store.scores.won.contains(&self.workspace.key_of(path)))
                    .count();
                let progress = RichText::new(format!("{won}/{}", campaign.paths().count())).small();
                let button =
                    egui::Button::selectable(index == self.library.game, RichText::new(&campaign.name).size(16.0))
                        .right_text(progress)
                        .truncate();
                if ui.add_sized([ui.available_width(), 32.0], button).clicked() {
                    (self.library.game, self.library.level) = (index, 0);
                }
            }
            for (pack, manifest) in self.workspace.packs.clone() {
                if !self.library.campaigns.iter().any(|campaign| campaign.folder.starts_with(&pack)) {
                    ui.add_space(8.0);
                    look::section(ui, &format!("Pack: {}", manifest.title));
                    ui.weak("Themes only. Choose them in a level, under Game > Theme.");
                    ui.horizontal(|ui| self.pack_buttons(ui, &pack));
                }
            }
        });
    }

    fn level_card(&mut self, ui: &mut Ui, index: usize, stage: usize, path: &Path, width: f32) {
        let (rect, response) = ui.allocate_exact_size(vec2(width, (width * 0.6).floor() + 48.0), Sense::click());
        let chosen = index == self.library.level;
        if chosen && std::mem::take(&mut self.library.scroll_to_level) {
            response.scroll_to_me(None);
        }
        if !ui.is_rect_visible(rect) {
            return;
        }
        let (card, key, open) = (self.library.cards.get(path), self.workspace.key_of(path), self.is_open(stage, path));
        let (painter, well) = (ui.painter_at(rect), Rect::from_min_max(rect.min, pos2(rect.max.x, rect.max.y - 48.0)));
        painter.rect_filled(rect, 8.0, ui.visuals().window_fill);
        painter.rect_filled(well, egui::CornerRadius { nw: 8, ne: 8, sw: 0, se: 0 }, look::WELL);
        let (mut name, mut notes, mut tip) = (title(&files::stem(path)), Vec::new(), String::new());
        match card {
            Some(Ok((card, texture))) => {
                let size = texture.size_vec2() * ((well.size() - vec2(12.0, 12.0)) / texture.size_vec2()).min_elem();
                let tint = if open { Color32::WHITE } else { Color32::from_gray(70) };
                painter.image(
                    texture.id(),
                    Rect::from_center_size(well.center(), size),
                    Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                    tint,
                );
                (name, tip) = (card.name.clone(), card.description.clone());
                notes.extend(
                    (!card.party_sizes.contains(&1))
                        .then(|| counted(card.party_sizes.first().map_or(2, |&size| size.into()), "player")),
                );
                let best = self.store.scores.table(&format!("{key}@{:016x}", card.version)).first();
                notes.extend(best.map(|best| format!("best {} by {}", super::play::score_text(best), best.name)));
            }
            Some(Err(problem)) => {
                painter.text(
                    well.center(),
                    Align2::CENTER_CENTER,
                    "Has a problem",
                    FontId::proportional(15.0),
                    look::BAD,
                );
                tip = format!("{}\n{}", problem.place(), problem.message);
            }
            None => {}
        }
        let won = self.store.scores.won.contains(&key);
        notes.insert(
            0,
            if won {
                "Won"
            } else if open {
                "Not won yet"
            } else {
                "Win the levels before it"
            }
            .into(),
        );
        notes.extend(self.store.has_saved_game(&key).then(|| "saved game".into()));
        let write = |down: f32, text: String, size: f32, colour| {
            painter.text(
                well.left_bottom() + vec2(10.0, down),
                Align2::LEFT_TOP,
                text,
                FontId::proportional(size),
                colour,
            )
        };
        write(6.0, format!("{}  {name}", stage + 1), 15.0, ui.visuals().strong_text_color());
        write(27.0, notes.join(" · "), 12.0, if won { look::good_text(ui) } else { ui.visuals().weak_text_color() });
        if let Some(proof) = self.workspace.proofs.of.get(path) {
            let (font, colour) = (FontId::proportional(11.5), super::editor::proof_colour(ui, proof));
            let galley = painter.layout_no_wrap(title(proof.name()), font, colour);
            let badge = Align2::RIGHT_TOP.anchor_size(well.right_top() + vec2(-12.0, 9.0), galley.size());
            painter.rect_filled(badge.expand2(vec2(6.0, 2.0)), 8.0, ui.visuals().window_fill);
            painter.galley(badge.min, galley, colour);
            tip = format!("{tip}\n{}", proof.detail()).trim().into();
        }
        let rim = if chosen || response.hovered() {
            Stroke::new(2.0, look::ACCENT)
        } else {
            ui.visuals().widgets.noninteractive.bg_stroke
        };
        painter.rect_stroke(rect, 8.0, rim, StrokeKind::Inside);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, open, &name));
        if (response.clicked() && open) || response.secondary_clicked() {
            self.library.level = index;
            self.begin_campaign(path, response.secondary_clicked());
        } else if !tip.is_empty() {
            response.on_hover_text(tip);
        }
    }
}
