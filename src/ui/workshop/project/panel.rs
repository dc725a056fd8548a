//! The project's panel: a tree of its levels, themes, scripts, pictures and sounds.

use super::pictures::LevelPictures;
use super::row::{self, Row};
use super::search::Search;
use crate::authoring::forms::{FileSort, Holds, THEME};
use crate::authoring::language::Sort;
use crate::authoring::project::contents::{Group, Listed, Missing};
use crate::authoring::project::uses::Thing;
use crate::authoring::slots::slot;
use crate::authoring::workspace::Edit;
use crate::engine::content::campaign::{self, Campaign};
use crate::engine::content::pack;
use crate::engine::problem::shown;
use crate::ui::common::look;
use crate::ui::workshop::action::{Actions, Importing, Naming, ProjectAction, Question, StudioAction};
use crate::ui::workshop::context::Context;
use crate::ui::workshop::reports::proofs::proof_colour;
use egui::collapsing_header::CollapsingState;
use egui::{Align, CollapsingHeader, Label, Layout, RichText, ScrollArea, Ui, Vec2, vec2};
use std::path::{Path, PathBuf};

const GROUPS: [(Group, &str); 5] = [
    (Group::Themes, "Themes"),
    (Group::Scripts, "Scripts"),
    (Group::Pictures, "Pictures"),
    (Group::Sounds, "Sounds and music"),
    (Group::Other, "Other files"),
];

#[derive(Default)]
pub struct ProjectPanel {
    pub search: Search,
    pictures: LevelPictures,
}

/// Creates a file that the theme names, or asks for one to import.
pub fn create_button(ui: &mut Ui, missing: &Missing) -> Actions {
    let slot = || missing.slot.clone();
    let can_be_made = missing.sort.can_be_made(&missing.name);
    match ui.small_button(if can_be_made { "Create" } else { "Import…" }).clicked() {
        true if can_be_made => Actions::one(Edit::CreateFile(slot(), None)).then(ProjectAction::ShowNamed(slot())),
        true => Actions::one(Question::Import(Importing::File(missing.sort, Some(slot())))),
        false => Actions::none(),
    }
}

fn new_entry(table: &str) -> Option<Question> {
    let Holds::Named(entries) = THEME.key(table)?.holds else { return None };
    Some(Question::Entry(slot(&[table]), entries))
}

/// What a group's + offers.
fn ways_to_add(group: Option<Group>) -> Vec<(&'static str, Option<Question>)> {
    let import = |sort: FileSort| Some(Question::Import(Importing::File(sort, None)));
    match group {
        None => vec![("New level…", Some(Question::NewLevel(None))), ("New campaign…", Some(Question::NewCampaign))],
        Some(Group::Themes) => vec![("New theme…", Some(Question::Name(Naming::NewTheme)))],
        Some(Group::Scripts) => vec![("New script…", Some(Question::NewScript))],
        Some(Group::Pictures) => {
            vec![("New picture…", new_entry("sprites")), ("Import a picture…", import(FileSort::Picture))]
        }
        Some(Group::Sounds) => vec![
            ("New sound…", new_entry("sounds")),
            ("New track…", new_entry("tracks")),
            ("Import a sound…", import(FileSort::Sound)),
        ],
        Some(Group::Other) => vec![("Import a font…", import(FileSort::Font))],
    }
}

/// The tree, during one frame.
struct Tree<'a> {
    cx: Context<'a>,
    pictures: &'a mut LevelPictures,
    front: Option<PathBuf>,
    actions: Actions,
}

impl ProjectPanel {
    pub fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let front = cx.project.front(cx.workspace, cx.studio);
        let mut tree = Tree { cx, pictures: &mut self.pictures, front, actions: Actions::none() };
        ui.add_space(4.0);
        tree.title(ui);
        self.search.field(ui);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            if self.search.is_on() {
                return tree.actions.extend(self.search.results(ui, cx));
            }
            tree.group(ui, None, "Levels", |tree, ui| {
                for campaign in &cx.project.contents.campaigns {
                    tree.campaign(ui, campaign);
                }
            });
            for (group, heading) in GROUPS {
                tree.group(ui, Some(group), heading, |tree, ui| tree.files(ui, group));
            }
        });
        let actions = tree.actions;
        self.pictures.end_frame(ui.ctx(), cx);
        actions
    }
}

impl Tree<'_> {
    fn row_for<'w>(&self, path: &Path, words: &'w str) -> Row<'w> {
        Row {
            is_front: self.front.as_deref() == Some(path),
            is_unsaved: self.cx.workspace.documents().is_unsaved(path),
            ..Row::new(words)
        }
    }

    fn title(&mut self, ui: &mut Ui) {
        let project = self.cx.project;
        let title = RichText::new(&project.contents.title).size(16.0).strong();
        if !project.is_own || project.contents.root == self.cx.workspace.files().builtin() {
            ui.add(Label::new(title).truncate());
            return;
        }
        let path = project.contents.root.join(pack::MANIFEST);
        let button = egui::Button::selectable(self.front.as_ref() == Some(&path), title).truncate();
        if ui
            .add(button)
            .on_hover_text(format!("Its name, its author and its differences\n{}", shown(&project.contents.root)))
            .clicked()
        {
            self.actions.push(ProjectAction::Show(path));
        }
    }

    fn group(&mut self, ui: &mut Ui, group: Option<Group>, heading: &str, body: impl FnOnce(&mut Self, &mut Ui)) {
        let is_open_at_first = matches!(group, None | Some(Group::Themes | Group::Scripts));
        let mut fold =
            CollapsingState::load_with_default_open(ui.ctx(), egui::Id::unique(("group", group)), is_open_at_first);
        ui.add_space(5.0);
        ui.horizontal(|ui| {
            look::fold_heading(ui, &mut fold, heading, look::section_title(heading));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let menu = egui::containers::menu::MenuButton::from_button(
                    egui::Button::new("+").small().frame_when_inactive(false),
                );
                let (button, _) = menu.ui(ui, |ui| {
                    for (label, question) in ways_to_add(group) {
                        if ui.button(label).clicked() {
                            self.actions.extend(question);
                            fold.set_open(true);
                        }
                    }
                });
                button.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Add to {heading}")));
            });
        });
        fold.show_body_unindented(ui, |ui| body(self, ui));
    }

    fn campaign(&mut self, ui: &mut Ui, campaign: &Campaign) {
        let cx = self.cx;
        let file = campaign::file_in(cx.workspace.files(), &campaign.folder);
        let words = if cx.project.contents.campaigns.len() == 1 {
            "Campaign".into()
        } else {
            format!("Campaign: {}", campaign.name)
        };
        let (response, _) = self.row_for(&file, &words).show(ui);
        if response.on_hover_text("The order of the levels, the lives, and the map of rooms").clicked() {
            self.actions.push(ProjectAction::Show(file));
        }
        let all = campaign.title_path().into_iter().chain(campaign.all_paths()).chain(campaign.ending_path());
        for level in all {
            self.level(ui, campaign, &level);
        }
    }

    fn level(&mut self, ui: &mut Ui, campaign: &Campaign, level: &Path) {
        const PICTURE: Vec2 = vec2(46.0, 28.0);
        let cx = self.cx;
        if !ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, PICTURE).expand(PICTURE.y)) {
            return ui.add_space(PICTURE.y + 5.0);
        }
        let draft = cx.play().draft().filter(|draft| draft.level.path() == level);
        let name = draft.map_or_else(|| self.pictures.name(level), |draft| draft.level.name.clone());
        let proof = cx.workspace.proofs().of(level);
        let part = [(campaign.title_path(), "Title screen"), (campaign.ending_path(), "Ending")];
        let part = part.into_iter().find(|(path, _)| path.as_deref() == Some(level));
        let badge = match (part, proof) {
            (Some((_, part)), _) => (part.into(), ui.visuals().weak_text_color()),
            (None, Some(proof)) => (proof.label().into(), proof_colour(ui, proof)),
            (None, None) => (String::new(), look::WELL),
        };
        let (response, picture) = Row { picture: PICTURE, badge: Some(badge), ..self.row_for(level, &name) }.show(ui);
        if let Some(rect) = picture {
            self.pictures.paint(ui.painter(), level, rect);
        }
        self.act_on(ui, &response, level, cx.project.is_own && !cx.workspace.is_read_only(level));
    }

    fn act_on(&mut self, ui: &mut Ui, response: &egui::Response, path: &Path, is_own: bool) {
        self.actions.extend(row::menu(ui, self.cx, response, &Thing::File(path.into()), is_own));
        if response.clone().on_hover_text(path.file_name().unwrap_or_default().to_string_lossy()).clicked() {
            self.actions.push(ProjectAction::Show(path.into()));
        }
    }

    fn files(&mut self, ui: &mut Ui, group: Group) {
        let cx = self.cx;
        let contents = &cx.project.contents;
        let is_of_group = |sort: FileSort| match sort {
            FileSort::Script => Group::Scripts,
            FileSort::Picture => Group::Pictures,
            FileSort::Sound => Group::Sounds,
            FileSort::Font => Group::Other,
        } == group;
        for missing in contents.missing.iter().filter(|missing| is_of_group(missing.sort)) {
            ui.horizontal(|ui| {
                self.actions.extend(create_button(ui, missing));
                ui.add(Label::new(RichText::new(&missing.name).color(look::bad_text(ui))).truncate())
                    .on_hover_text("The theme names this file, which is not there.");
            });
        }
        if group == Group::Sounds {
            self.entries(ui, Sort::Sound, "sounds");
            self.entries(ui, Sort::Track, "tracks");
        }
        let (borrowed, own): (Vec<&Listed>, Vec<&Listed>) =
            contents.files.iter().filter(|file| file.group == group).partition(|file| file.is_borrowed);
        for file in own {
            self.file(ui, file);
        }
        if !borrowed.is_empty() {
            let heading = RichText::new(format!("Built in ({})", borrowed.len())).weak().size(13.0);
            CollapsingHeader::new(heading).id_salt(group).show_unindented(ui, |ui| {
                for file in borrowed {
                    self.file(ui, file);
                }
            });
        }
    }

    fn file(&mut self, ui: &mut Ui, file: &Listed) {
        let (cx, path) = (self.cx, &file.path);
        let has_a_namesake = |other: &Listed| other.path != *path && other.path.file_name() == path.file_name();
        let name = if file.group == Group::Themes || cx.project.contents.files.iter().any(has_a_namesake) {
            Thing::File(path.clone()).name(cx.workspace.files())
        } else {
            path.file_name().unwrap_or_default().to_string_lossy().into_owned()
        };
        let picture = Vec2::splat(if file.group == Group::Pictures { 20.0 } else { 0.0 });
        let (response, rect) = Row { picture, is_faint: file.is_borrowed, ..self.row_for(path, &name) }.show(ui);
        let sprite = || cx.theme()?.all_sprites().find(|sprite| sprite.path.as_ref() == Some(path));
        if let Some((rect, sprite)) =
            rect.filter(|_| file.group == Group::Pictures).and_then(|rect| Some((rect, sprite()?)))
        {
            cx.player.atlas.paint(ui.painter(), sprite, rect.center(), rect.width());
        }
        if rect.is_some() {
            self.act_on(ui, &response, path, cx.project.is_own && !file.is_borrowed);
        }
    }

    /// The theme's sounds or tracks that are no file.
    fn entries(&mut self, ui: &mut Ui, sort: Sort, table: &str) {
        let Some(theme) = self.cx.theme() else { return };
        let entries = theme.node.get(table).into_iter().flat_map(|table| table.pairs());
        for (name, node) in entries.filter(|(_, node)| node.is_table() && node.get("file").is_none()) {
            let is_own = self.cx.project.is_own && node.key_at.source.path == theme.path();
            let words = if sort == Sort::Track { format!("{name} (tune)") } else { name.into() };
            let (response, _) = Row { is_faint: !is_own && self.cx.project.is_own, ..Row::new(&words) }.show(ui);
            self.actions.extend(row::menu(ui, self.cx, &response, &Thing::of_theme(theme.path(), sort, name), is_own));
            if response.clicked() {
                self.actions.push(StudioAction::ShowKey(slot(&[table, name])));
            }
        }
    }
}
