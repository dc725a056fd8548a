//! A folder of cave files: a list by name and author, with a search.

use crate::engine::content::files;
use crate::engine::content::text::{counted, sentence};
use crate::engine::problem::shown;
use crate::play::library::CaveSet;
use crate::ui::common::{dialog, look};
use crate::ui::player::action::{Actions, WorkshopAction};
use crate::ui::player::context::Context;
use egui::{Align, Key, Label, Layout, RichText, ScrollArea, Sense, TextEdit, Ui, UiBuilder, vec2};
use std::path::{Path, PathBuf};

const ROW_HEIGHT: f32 = 30.0;
/// The shares of a row that the name, the author, the file and the number of caves get.
const COLUMNS: [f32; 4] = [0.35, 0.29, 0.27, 0.09];

/// The folder that is being looked through.
pub struct Shelf {
    pub folder: PathBuf,
    search: String,
    /// A place among those that are found.
    chosen: usize,
}

pub fn name_of(path: &Path) -> String {
    path.file_name().map_or_else(|| shown(path), |name| name.display().to_string())
}

/// Each word that is searched for has to be in the name, the author or the file's name.
fn is_found(set: &CaveSet, search: &str) -> bool {
    let about = format!("{} {} {}", set.name, set.author, files::stem(&set.path)).to_lowercase();
    search.to_lowercase().split_whitespace().all(|word| about.contains(word))
}

impl Shelf {
    pub fn of(folder: &Path) -> Self {
        Self { folder: folder.into(), search: String::new(), chosen: 0 }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: Context<'_>, sets: &[CaveSet]) -> Actions {
        let mut actions = Actions::none();
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let forget = ui.button("Take off the list").on_hover_text("The files stay where they are");
                actions.extend(forget.clicked().then(|| WorkshopAction::ForgetShelf(self.folder.clone())));
                let name = Label::new(RichText::new(name_of(&self.folder)).size(28.0).strong()).truncate();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(name));
            });
        });
        let caves = counted(sets.iter().map(|set| set.caves).sum(), "cave");
        ui.label(format!("{caves} in {}, from {}", counted(sets.len(), "file"), shown(&self.folder)));
        ui.add_space(8.0);
        let field = TextEdit::singleline(&mut self.search).hint_text("Search by name or author").desired_width(320.0);
        let field = ui.add(field).accessible_name("Search");
        if field.changed() {
            self.chosen = 0;
        }
        if !cx.has_dialog {
            dialog::focus_first(ui, &field);
        }
        let found: Vec<&CaveSet> = sets.iter().filter(|set| is_found(set, &self.search)).collect();
        let opened = self.list(ui, &found, !cx.has_dialog);
        actions.extend(opened.map(|set| WorkshopAction::Open(set.path.clone())));
        actions
    }

    /// Gives the one that is to be opened.
    fn list<'a>(&mut self, ui: &mut Ui, found: &[&'a CaveSet], hears_keys: bool) -> Option<&'a CaveSet> {
        ui.add_space(6.0);
        let Some(last) = found.len().checked_sub(1) else {
            ui.weak("No file has these words in its name or its author's.");
            return None;
        };
        let [down, up, enter] = [Key::ArrowDown, Key::ArrowUp, Key::Enter]
            .map(|key| if hears_keys { ui.input(|input| input.num_presses(key)) } else { 0 });
        self.chosen = (self.chosen + down).saturating_sub(up).min(last);
        let mut opened = (enter > 0).then_some(found[self.chosen]);
        row(ui, ["Name", "Author", "File", "Caves"].map(look::section_title), false);
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = ScrollArea::vertical().auto_shrink(false).id_salt(&self.folder);
        if down + up > 0 {
            area =
                area.vertical_scroll_offset((self.chosen as f32 * ROW_HEIGHT - ui.available_height() / 2.0).max(0.0));
        }
        area.show_rows(ui, ROW_HEIGHT, found.len(), |ui, rows| {
            for (index, set) in rows.clone().zip(&found[rows]) {
                let cells = [
                    RichText::new(&set.name).strong(),
                    set.fault
                        .as_ref()
                        .map_or((&set.author).into(), |why| RichText::new(sentence(why)).color(look::bad_text(ui))),
                    RichText::new(name_of(&set.path)).weak(),
                    set.caves.to_string().into(),
                ];
                let place = egui::Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), ROW_HEIGHT));
                row(ui, cells, index == self.chosen || ui.rect_contains_pointer(place));
                let response = ui.interact(place, ui.auto_id_with(index), Sense::click());
                response
                    .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Open {}", set.name)));
                if response.on_hover_text(shown(&set.path)).clicked() {
                    opened = Some(set);
                }
            }
        });
        opened
    }
}

fn row(ui: &mut Ui, cells: [RichText; 4], is_lit: bool) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    if is_lit {
        ui.painter().rect_filled(rect, 5.0, ui.visuals().widgets.hovered.weak_bg_fill);
    }
    let mut left = rect.left();
    for (text, share) in cells.into_iter().zip(COLUMNS) {
        let cell = rect.with_min_x(left + 8.0).with_max_x(left + rect.width() * share);
        let builder = UiBuilder::new().max_rect(cell).layout(Layout::left_to_right(Align::Center));
        ui.new_child(builder).add(Label::new(text).truncate().selectable(false));
        left = cell.right();
    }
}
