//! Searching all of a project's text.

use crate::authoring::project::contents::Hit;
use crate::engine::content::text::counted;
use crate::ui::common::look;
use crate::ui::workshop::action::{Action, Actions, ProjectAction};
use crate::ui::workshop::context::Context;
use egui::text::LayoutJob;
use egui::{Align, Button, FontSelection, Key, RichText, TextEdit, Ui};

#[derive(Default)]
pub struct Search {
    pub wants_focus: bool,
    typed: String,
    /// The text and the project's reading that the hits are for.
    searched: (String, u64),
    hits: Vec<Hit>,
    has_more: bool,
}

impl Search {
    pub fn is_on(&self) -> bool {
        !self.typed.trim().is_empty()
    }

    pub fn field(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let width = ui.available_width() - if self.is_on() { 34.0 } else { 0.0 };
            let field =
                ui.add(TextEdit::singleline(&mut self.typed).hint_text("Search the project").desired_width(width));
            if std::mem::take(&mut self.wants_focus) {
                field.request_focus();
            }
            let is_escaped = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape));
            if is_escaped || (self.is_on() && ui.small_button("×").on_hover_text("Back to the files").clicked()) {
                self.typed.clear();
            }
        });
    }

    pub fn results(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let wanted = self.typed.trim();
        if (wanted, cx.project.readings) != (&self.searched.0, self.searched.1) {
            (self.hits, self.has_more) = cx.project.contents.search(cx.workspace.files(), wanted);
            self.searched = (wanted.into(), cx.project.readings);
        }
        let mut actions = Actions::none();
        ui.weak(format!("{}{}", if self.has_more { "The first " } else { "" }, counted(self.hits.len(), "find")));
        for hits in self.hits.chunk_by(|a, b| a.path == b.path) {
            let path = &hits[0].path;
            let name = RichText::new(path.file_name().unwrap_or_default().to_string_lossy()).strong();
            if ui.add(Button::selectable(false, name).truncate()).clicked() {
                actions.push(ProjectAction::Show(path.clone()));
            }
            for hit in hits.iter().filter(|hit| hit.line > 0) {
                if ui
                    .add(Button::selectable(false, line_of(ui, hit, wanted)).small().truncate())
                    .on_hover_text(&hit.text)
                    .clicked()
                {
                    actions.push(Action::show_line(path, hit.line));
                }
            }
        }
        actions
    }
}

/// It starts shortly before what was found, which stands out.
fn line_of(ui: &Ui, hit: &Hit, wanted: &str) -> LayoutJob {
    let text = &hit.text;
    let start = text.to_ascii_lowercase().find(&wanted.to_ascii_lowercase());
    let (start, end) = start.map_or((0, 0), |start| (start, start + wanted.len()));
    let from = text.floor_char_boundary(start.saturating_sub(8));
    let parts = [
        RichText::new(format!("{}  ", hit.line)).weak(),
        RichText::new(format!("{}{}", if from > 0 { "…" } else { "" }, &text[from..start])),
        RichText::new(&text[start..end]).color(look::accent_text(ui)),
        RichText::new(&text[end..]),
    ];
    let mut job = LayoutJob::default();
    for part in parts {
        part.size(12.5).append_to(&mut job, ui.style(), FontSelection::Default, Align::Min);
    }
    job
}
