//! The bar that finds, replaces, and goes to a line.

use super::page::{Page, text_id};
use crate::authoring::edit::code;
use crate::engine::content::text::counted;
use crate::ui::common::{dialog, icons, look};
use egui::{Key, Modifiers, Response, TextEdit, Ui};
use std::ops::Range;

const WIDTH: f32 = 170.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Find,
    Replace,
    GoToLine,
}

#[derive(Default)]
pub struct FindBar {
    task: Option<Task>,
    wants_focus: bool,
    /// Tab goes from one field to the other, past the buttons between them.
    is_tabbing: bool,
    wanted: String,
    replacement: String,
    minds_case: bool,
    line: String,
    /// How many the last Replace all changed, until something else is looked for.
    replaced: Option<usize>,
}

/// Whether Enter was pressed in it. It keeps the keyboard.
fn is_entered(ui: &Ui, field: &Response) -> bool {
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if is_entered {
        ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        field.request_focus();
    }
    is_entered
}

impl FindBar {
    /// What is selected within a line is what to look for.
    pub fn open(&mut self, task: Task, page: &Page) {
        let selected = &page.buffer.text[page.buffer.selection()];
        if task != Task::GoToLine && !selected.is_empty() && !selected.contains('\n') {
            self.wanted = selected.into();
        }
        self.line.clear();
        self.task = Some(task);
        self.wants_focus = true;
    }

    /// False if it was not open.
    pub fn close(&mut self) -> bool {
        self.task.take().is_some()
    }

    pub fn matches(&self, page: &Page) -> Vec<Range<usize>> {
        let wanted = if matches!(self.task, Some(Task::Find | Task::Replace)) { self.wanted.as_str() } else { "" };
        code::matches(&page.buffer.text, wanted, self.minds_case)
    }

    pub fn show(&mut self, ui: &mut Ui, page: &mut Page) {
        let Some(task) = self.task else { return };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            if task == Task::GoToLine {
                self.line_field(ui, page)
            } else {
                self.find_field(ui, page)
            }
            let closes = |ui: &mut Ui| icons::button(icons::ICON_CLOSE, "Close the bar").keys("Escape").clicked(ui);
            if ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), closes).inner {
                self.finish(ui);
            }
        });
        if task == Task::Replace {
            ui.horizontal(|ui| self.replace_field(ui, page));
        }
        if !ui.ctx().text_edit_focused() && ui.input(|input| input.key_pressed(Key::Escape)) {
            self.finish(ui);
        }
    }

    fn finish(&mut self, ui: &Ui) {
        self.task = None;
        ui.memory_mut(|memory| memory.request_focus(text_id()));
    }

    fn take_keys(&mut self, ui: &Ui, field: &Response, is_first: bool) {
        if is_first && std::mem::take(&mut self.wants_focus) {
            dialog::select_all(ui, field);
        }
        if field.lost_focus() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape)) {
            self.finish(ui);
        }
    }

    fn line_field(&mut self, ui: &mut Ui, page: &mut Page) {
        let field = ui.add(TextEdit::singleline(&mut self.line).hint_text("Go to line").desired_width(WIDTH));
        self.take_keys(ui, &field, true);
        let last = page.buffer.text.split('\n').count();
        let line = self.line.trim().parse::<usize>().ok().filter(|line| (1..=last).contains(line));
        let colour =
            if line.is_some() || self.line.is_empty() { ui.visuals().weak_text_color() } else { look::bad_text(ui) };
        ui.colored_label(colour, format!("  from 1 to {last}"));
        if let Some(line) = line.filter(|_| field.changed() || field.lost_focus()) {
            page.buffer.go_to_line(line);
            page.has_jumped = true;
        }
        if is_entered(ui, &field) && line.is_some() {
            self.finish(ui);
        }
    }

    /// Selects the first match from a byte on, or the last before it, going round.
    fn go(&self, page: &mut Page, from: usize, forwards: bool) {
        let all = self.matches(page);
        let next = all.partition_point(|found| found.start < from);
        if let Some(index) = (next + if forwards { 0 } else { all.len().saturating_sub(1) }).checked_rem(all.len()) {
            page.buffer.select(all[index].clone());
            page.has_jumped = true;
        }
    }

    fn find_field(&mut self, ui: &mut Ui, page: &mut Page) {
        let goes_back = ui.input(|input| input.modifiers.shift);
        let enter = TextEdit::singleline(&mut self.wanted).hint_text("Find").desired_width(WIDTH);
        let field = ui.add(enter);
        self.take_keys(ui, &field, true);
        self.is_tabbing = field.lost_focus() && !goes_back && ui.input(|input| input.key_pressed(Key::Tab));
        let is_entered = is_entered(ui, &field);
        let selection = page.buffer.selection();
        if field.changed() {
            self.replaced = None;
            self.go(page, selection.start, true);
        }
        icons::button(icons::ICON_MATCH_CASE, "Mind capitals").switch(ui, &mut self.minds_case);
        if icons::button(icons::ICON_ARROW_UPWARD, "Previous match").keys("Shift+Enter").clicked(ui)
            || (is_entered && goes_back)
        {
            self.go(page, selection.start, false);
        }
        if icons::button(icons::ICON_ARROW_DOWNWARD, "Next match").keys("Enter").clicked(ui)
            || (is_entered && !goes_back)
        {
            self.go(page, selection.end, true);
        }
        let all = self.matches(page);
        match (all.iter().position(|found| *found == page.buffer.selection()), self.replaced) {
            (_, Some(count)) => ui.label(format!("Replaced {count}")),
            _ if self.wanted.is_empty() => return,
            _ if all.is_empty() => ui.colored_label(look::bad_text(ui), "No match"),
            (Some(index), _) => ui.label(format!("{} of {}", index + 1, all.len())),
            (None, _) => ui.label(counted(all.len(), "place")),
        };
    }

    fn replace_field(&mut self, ui: &mut Ui, page: &mut Page) {
        let field = ui.add(TextEdit::singleline(&mut self.replacement).hint_text("Replace with").desired_width(WIDTH));
        self.take_keys(ui, &field, false);
        if self.is_tabbing {
            dialog::select_all(ui, &field);
        }
        let all = self.matches(page);
        if ui.add_enabled(!all.is_empty(), egui::Button::new("Replace")).clicked() | is_entered(ui, &field) {
            if all.contains(&page.buffer.selection()) {
                page.buffer.replace(page.buffer.selection(), &self.replacement);
            }
            self.go(page, page.buffer.caret, true);
        } else if ui.add_enabled(!all.is_empty(), egui::Button::new("Replace all")).clicked() {
            self.replaced = Some(all.len());
            for found in all.into_iter().rev() {
                page.buffer.replace(found, &self.replacement);
            }
        }
    }
}
