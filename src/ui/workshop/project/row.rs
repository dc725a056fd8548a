//! One line of the project's tree, and its menu.

use crate::authoring::project::uses::Thing;
use crate::authoring::workspace::Edit;
use crate::engine::content::files::has_extension;
use crate::ui::common::look;
use crate::ui::workshop::action::{Action, Actions, Naming, Question};
use crate::ui::workshop::context::Context;
use crate::ui::workshop::questions;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Button, Color32, FontId, Popup, Rect, Response, Sense, Ui, pos2, vec2};

pub struct Row<'a> {
    pub words: &'a str,
    /// The room before its words, for a picture.
    pub picture: egui::Vec2,
    pub is_front: bool,
    pub is_unsaved: bool,
    pub is_faint: bool,
    /// A word after it, in a colour.
    pub badge: Option<(String, Color32)>,
}

impl<'a> Row<'a> {
    pub fn new(words: &'a str) -> Self {
        Self { words, picture: egui::Vec2::ZERO, is_front: false, is_unsaved: false, is_faint: false, badge: None }
    }

    /// Also gives the place for its picture, if it is in view.
    pub fn show(self, ui: &mut Ui) -> (Response, Option<Rect>) {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), self.picture.y.max(16.0) + 4.0), Sense::CLICK);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::TreeItem, true, self.words));
        if !ui.is_rect_visible(rect) {
            return (response, None);
        }
        let (visuals, painter) = (ui.visuals(), ui.painter());
        if self.is_front || ui.rect_contains_pointer(rect) {
            painter.rect_filled(
                rect,
                4.0,
                if self.is_front { visuals.selection.bg_fill } else { visuals.widgets.inactive.weak_bg_fill },
            );
        }
        let picture = Rect::from_min_size(rect.min + vec2(2.0, 2.0), self.picture);
        let left = picture.right() + if self.picture.x > 0.0 { 6.0 } else { 2.0 };
        let colour = if self.is_faint { visuals.weak_text_color() } else { visuals.text_color() };
        let words = format!("{}{}", self.words, if self.is_unsaved { " •" } else { "" });
        let mut job = LayoutJob::simple_singleline(words, FontId::proportional(13.5), colour);
        job.wrap = TextWrapping::truncate_at_width(rect.right() - left - 2.0);
        let galley = painter.layout_job(job);
        let top = if self.badge.is_some() { rect.top() + 1.0 } else { rect.center().y - galley.size().y / 2.0 };
        painter.galley(pos2(left, top), galley, colour);
        if let Some((word, colour)) = self.badge {
            painter.text(
                pos2(left, rect.bottom() - 1.0),
                egui::Align2::LEFT_BOTTOM,
                word,
                FontId::proportional(11.0),
                colour,
            );
        }
        (response, Some(picture))
    }
}

/// What can be done with a thing: on a right click, and behind a button that shows under the pointer.
pub fn menu(ui: &mut Ui, cx: Context<'_>, response: &Response, thing: &Thing, is_own: bool) -> Actions {
    let mut actions = Actions::none();
    let mut entries = |ui: &mut Ui| {
        if let Thing::File(path) = thing
            && has_extension(path, "toml")
            && ui.button("Show as text").clicked()
        {
            actions.push(Action::show_line(path, 1));
        }
        if ui.button("Duplicate").clicked() {
            actions.push(Edit::Duplicate(thing.clone()));
        }
        let mut button = |label: &str| {
            ui.add_enabled(is_own, Button::new(label))
                .on_disabled_hover_text("This is not your project's own.")
                .clicked()
        };
        if button("Rename…") {
            actions.push(Question::Name(Naming::Rename(thing.clone())));
        }
        if button("Delete…") {
            actions.push(questions::delete(cx.workspace, thing.clone()));
        }
    };
    response.context_menu(&mut entries);
    let id = response.id.with("more");
    if ui.rect_contains_pointer(response.rect) || Popup::is_id_open(ui.ctx(), id.with("popup")) {
        let rect = Rect::from_center_size(response.rect.right_center() - vec2(12.0, 0.0), vec2(20.0, 16.0));
        let button = ui.interact(rect, id, Sense::CLICK);
        ui.painter().rect_filled(rect, 4.0, ui.visuals().widgets.hovered.bg_fill);
        for across in [-5.0, 0.0, 5.0] {
            ui.painter().circle_filled(rect.center() + vec2(across, 0.0), 1.4, look::accent_text(ui));
        }
        Popup::menu(&button).id(id.with("popup")).show(entries);
    }
    actions
}
