//! The control for a key that names a file: choosing one, opening it, creating it, importing it.

use super::sheet::Sheet;
use crate::authoring::forms::{FileSort, Holds};
use crate::authoring::workspace::Edit;
use crate::engine::content::value::Value;
use crate::ui::common::look;
use crate::ui::workshop::action::{Importing, ProjectAction, Question};
use egui::{CollapsingHeader, ComboBox, Id, PopupCloseBehavior, RichText, Ui};
use indexmap::IndexMap;

impl Sheet<'_> {
    pub(super) fn file(&mut self, ui: &mut Ui, at: &[String], sort: FileSort, label: Id) {
        let files = self.cx.workspace.files();
        let node = self.form.node(at);
        let name = node.and_then(|node| node.as_text()).unwrap_or("");
        let found = node.and_then(|node| files.find(&files.project_of(&node.at.source.path), sort.folder(), name).ok());
        let is_missing = !name.is_empty() && found.is_none();
        let shown = RichText::new(if name.is_empty() { "none" } else { name });
        let menu =
            ComboBox::from_id_salt(at).selected_text(if is_missing { shown.color(look::bad_text(ui)) } else { shown });
        let menu = menu.width(150.0).height(380.0).truncate().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let size = egui::vec2(180.0, ui.spacing().interact_size.y);
        ui.allocate_ui(size, |ui| {
            menu.show_ui(ui, |ui| self.file_menu(ui, at, sort, name)).response.labelled_by(label)
        });
        let create = || Edit::CreateFile(at.into(), None);
        let can_create =
            if is_missing { sort.can_be_made(name) } else { matches!(sort, FileSort::Script | FileSort::Picture) };
        let verb = match sort {
            FileSort::Script => "Edit",
            FileSort::Picture => "Draw",
            _ => "Listen",
        };
        match found {
            Some(_) if sort == FileSort::Font => {}
            Some(_) if ui.button(verb).clicked() => self.actions.push(ProjectAction::ShowNamed(at.into())),
            Some(_) => {}
            None if !can_create && ui.button("Import…").clicked() => {
                self.actions.push(Question::Import(Importing::File(sort, Some(at.into()))));
            }
            None if can_create && ui.button("Create").clicked() => {
                self.actions.push(create());
                self.actions.push(ProjectAction::ShowNamed(at.into()));
            }
            None => {}
        }
    }

    fn file_menu(&mut self, ui: &mut Ui, at: &[String], sort: FileSort, present: &str) {
        ui.set_min_width(220.0);
        let before = self.actions.len();
        let is_optional =
            sort != FileSort::Font && !matches!(self.form.holds(&at[..at.len() - 1]), Some(Holds::Named(_)));
        if sort == FileSort::Script && is_optional && ui.selectable_label(present.is_empty(), "none").clicked() {
            let none = self.unless_empty(at, "".into());
            self.set(at, none);
        }
        if sort == FileSort::Sound && !present.is_empty() && ui.button("Use the synthesiser").clicked() {
            let around = &at[..at.len() - 1];
            if let Some(Holds::Named(entries)) = self.form.holds(&around[..around.len() - 1]) {
                self.set(around, Holds::literal(entries.fresh[0].1));
            }
        }
        if matches!(sort, FileSort::Script | FileSort::Picture) && ui.button("A new one").clicked() {
            self.actions.push(Edit::CreateFile(at.into(), None));
            self.actions.push(ProjectAction::ShowNamed(at.into()));
        }
        if sort != FileSort::Script && ui.button("Import…").clicked() {
            self.actions.push(Question::Import(Importing::File(sort, Some(at.into()))));
        }
        ui.separator();
        let [own, builtin] = self.form.file_choices(sort);
        let mut chosen: Option<Value> = None;
        let mut offer = |ui: &mut Ui, name: &str, words: &str| {
            if ui.selectable_label(name == present, words).clicked() {
                chosen = Some(name.into());
            }
        };
        for name in &own {
            offer(ui, name, name);
        }
        look::section(ui, "Built in");
        let mut folders: IndexMap<&str, Vec<(&str, &str)>> = IndexMap::new();
        for (name, (folder, rest)) in builtin.iter().filter_map(|name| Some((name, name.split_once('/')?))) {
            folders.entry(folder).or_default().push((name, rest));
        }
        for (folder, names) in folders {
            CollapsingHeader::new(folder).show(ui, |ui| {
                for (name, rest) in names {
                    offer(ui, name, rest);
                }
            });
        }
        if let Some(name) = chosen {
            self.set(at, name);
        }
        if self.actions.len() > before {
            ui.close();
        }
    }
}
