//! Going to where a word is declared, listing where it is used, and coming back.

use super::page::Page;
use super::printing::FONT;
use crate::authoring::language::{Sort, Symbol, Themes, Use, quote};
use crate::authoring::project::uses::Thing;
use crate::engine::content::files::Files;
use crate::engine::content::role::{Role, role};
use crate::engine::content::text::{counted, sentence};
use crate::engine::problem::At;
use crate::ui::common::icons;
use crate::ui::workshop::action::{Action, Actions, Naming, ProjectAction, Question, StudioAction};
use egui::{Button, RichText, ScrollArea, Ui};
use std::path::PathBuf;

#[derive(Default)]
pub struct Navigator {
    pub themes: Themes,
    /// Where the jumps so far were made from.
    left: Vec<(PathBuf, usize)>,
    /// With their heading.
    listed: Option<(String, Vec<Use>)>,
}

fn at_caret(page: &mut Page) -> Result<Symbol, String> {
    let caret = page.buffer.caret;
    let nothing = || "The caret is on nothing that the project declares.".into();
    page.document().symbol_at(caret).map(|(symbol, _)| symbol).ok_or_else(nothing)
}

impl Navigator {
    fn jump(&mut self, page: &Page, files: &Files, to: &At) -> Action {
        if role(files, &to.source.path) == Role::Asset {
            return ProjectAction::Show(to.source.path.clone()).into();
        }
        self.left.push((page.path.clone(), page.buffer.caret));
        StudioAction::ShowSpan(to.source.path.clone(), to.span.clone()).into()
    }

    pub fn back(&mut self) -> Option<Action> {
        self.left.pop().map(|(path, caret)| StudioAction::ShowSpan(path, caret..caret).into())
    }

    /// With several, it goes to the first and lists all.
    pub fn definition(&mut self, page: &mut Page, files: &Files) -> Result<Action, String> {
        let symbol = at_caret(page)?;
        let found = page.document().definitions(files, &symbol);
        let missing = || format!("No {} `{}` is declared.", symbol.sort.noun(), symbol.name);
        let jump = self.jump(page, files, found.first().ok_or_else(missing)?);
        if found.len() > 1 {
            let heading =
                format!("{} of the {} {}", counted(found.len(), "declaration"), symbol.sort.noun(), symbol.name);
            self.listed =
                Some((heading, found.into_iter().map(|at| Use { at, declares: true, is_doubtful: false }).collect()));
        }
        Ok(jump)
    }

    pub fn uses(&mut self, page: &mut Page, files: &Files) -> Result<(), String> {
        let symbol = at_caret(page)?;
        let uses = page.document().uses(files, &mut self.themes, &symbol);
        let certain = uses.iter().filter(|own| !own.is_doubtful).count();
        self.listed =
            Some((format!("{} of the {} {}", counted(certain, "use"), symbol.sort.noun(), symbol.name), uses));
        Ok(())
    }

    pub fn rename(&mut self, page: &mut Page, files: &Files) -> Result<Action, String> {
        let symbol = at_caret(page)?;
        let file = page
            .document()
            .file_of(files, &symbol)
            .filter(|file| symbol.sort != Sort::Module && !files.is_read_only(file));
        let thing = match file {
            Some(file) => Thing::File(file),
            None => {
                page.document().check_renamable(files, &symbol).map_err(|why| sentence(&why))?;
                Thing::Entry(page.path.clone(), symbol)
            }
        };
        self.listed = None;
        Ok(Question::Name(Naming::Rename(thing)).into())
    }

    /// False if nothing was listed.
    pub fn close(&mut self) -> bool {
        self.listed.take().is_some()
    }

    pub fn show(&mut self, ui: &mut Ui, page: &Page, files: &Files) -> Actions {
        let Some((heading, uses)) = &self.listed else { return Actions::none() };
        let (mut closes, mut chosen) = (false, None);
        let height = (uses.len() as f32 * 20.0 + 34.0).min(ui.available_height() * 0.35);
        egui::Panel::bottom("uses").resizable(false).exact_size(height).frame(egui::Frame::NONE.inner_margin(2)).show(
            ui,
            |ui| {
                let close = |ui: &mut Ui| icons::button(icons::ICON_CLOSE, "Close the list").keys("Escape").clicked(ui);
                closes = egui::Sides::new().height(24.0).show(ui, |ui| ui.strong(heading), close).1;
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.spacing_mut().button_padding.y = 1.0;
                ScrollArea::vertical().auto_shrink(false).show_rows(ui, 20.0, uses.len(), |ui, rows| {
                    for own in &uses[rows] {
                        let words = format!("{}{}", if own.is_doubtful { "perhaps " } else { "" }, quote(&own.at));
                        let button = Button::new(RichText::new(words).font(FONT)).frame_when_inactive(false).truncate();
                        if ui.add(button.min_size([0.0, 20.0].into())).clicked() {
                            chosen = Some(own.at.clone());
                        }
                    }
                });
            },
        );
        self.listed.take_if(|_| closes);
        Actions::all(chosen.map(|at| self.jump(page, files, &at)))
    }
}
