//! Searching all of a project's text.

use crate::authoring::project::contents::Hit;
use crate::authoring::project::uses::Thing;
use crate::engine::content::files::has_extension;
use crate::engine::content::text::counted;
use crate::ui::common::{icons, look};
use crate::ui::workshop::action::{Action, Actions, ProjectAction, StudioAction};
use crate::ui::workshop::context::Context;
use egui::text::LayoutJob;
use egui::{Align, Button, FontSelection, Key, Layout, RichText, TextEdit, Ui};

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
        let size = egui::vec2(ui.available_width(), ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            let is_closed = self.is_on() && icons::button(icons::ICON_CLOSE, "Back to the files").clicked(ui);
            let field = TextEdit::singleline(&mut self.typed).id_salt("search").hint_text("Search the project");
            let field = ui.add(field.desired_width(f32::INFINITY));
            if std::mem::take(&mut self.wants_focus) {
                field.request_focus();
            }
            let is_escaped = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape));
            if is_escaped || is_closed {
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
            let ending = if has_extension(path, "toml") { ".toml" } else { "" };
            let name = RichText::new(Thing::File(path.clone()).name(cx.workspace.files()) + ending).strong();
            if ui.add(Button::selectable(false, name).truncate()).clicked() {
                actions.push(ProjectAction::Show(path.clone()));
            }
            for hit in hits.iter().filter(|hit| hit.line > 0) {
                if ui
                    .add(Button::selectable(false, line_of(ui, hit, wanted)).small().truncate())
                    .on_hover_text(&hit.text)
                    .clicked()
                {
                    actions.push(match hit.span.clone() {
                        Some(span) => StudioAction::ShowSpan(path.clone(), span).into(),
                        None => Action::show_line(path, hit.line),
                    });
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
