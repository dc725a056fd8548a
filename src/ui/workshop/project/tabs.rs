//! The tabs of the open documents.

use crate::engine::content::files::{self, has_extension};
use crate::engine::content::{campaign, pack, text};
use crate::engine::problem::shown;
use crate::ui::common::commands::Command;
use crate::ui::common::look;
use crate::ui::workshop::action::{Actions, ProjectAction};
use crate::ui::workshop::context::Context;
use egui::{CornerRadius, Rect, RichText, ScrollArea, Sense, Stroke, TextStyle, TextWrapMode, Ui, WidgetText, vec2};
use std::path::{Path, PathBuf};

const HEIGHT: f32 = 25.0;

#[derive(Default)]
pub struct DocumentTabs {
    /// The tab that was last scrolled into view.
    scrolled_to: Option<PathBuf>,
}

fn title(cx: Context<'_>, path: &Path) -> String {
    let draft = cx.play().draft().filter(|draft| draft.level.path() == path);
    let level_name =
        || draft.map(|draft| draft.level.name.clone()).or_else(|| cx.workspace.proofs().finding(path)?.name.clone());
    match path.parent().and_then(Path::file_name) {
        _ if campaign::is_campaign(path) => "Campaign".into(),
        Some(folder) if folder == "themes" => format!("Theme: {}", files::stem(path)),
        _ if path.ends_with(pack::MANIFEST) => "Project".into(),
        _ if has_extension(path, "toml") => {
            level_name().filter(|name| !name.is_empty()).unwrap_or_else(|| text::title(&files::stem(path)))
        }
        _ => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
    }
}

impl DocumentTabs {
    pub fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let mut actions = Actions::all(cx.button(ui, Command::ProjectPanel, "Files"));
        let front = cx.project.front(cx.workspace, cx.studio);
        let tabs = cx.project.tabs(cx.workspace, cx.studio);
        ui.style_mut().always_scroll_the_only_direction = true;
        ScrollArea::horizontal().auto_shrink([false, true]).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for path in &tabs {
                let is_front = front.as_ref() == Some(path);
                let response = tab(ui, cx, path, is_front, &mut actions);
                if is_front && self.scrolled_to.replace(path.clone()) != front {
                    response.scroll_to_me(None);
                }
            }
        });
        actions
    }
}

fn tab(ui: &mut Ui, cx: Context<'_>, path: &Path, is_front: bool, actions: &mut Actions) -> egui::Response {
    let title = title(cx, path);
    let mut words = RichText::new(&title);
    if !cx.project.kept.iter().any(|kept| kept == path) {
        words = words.italics();
    }
    let galley = WidgetText::from(words).into_galley(ui, Some(TextWrapMode::Truncate), 190.0, TextStyle::Button);
    let (rect, _) = ui.allocate_exact_size(vec2(galley.size().x + 36.0, HEIGHT), Sense::hover());
    let response = ui.interact(rect, egui::Id::unique(("document", path)), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Tab, true, &title));
    let is_under_pointer = ui.rect_contains_pointer(rect);
    let visuals = ui.visuals();
    let fill = if is_front || is_under_pointer { visuals.widgets.inactive.weak_bg_fill } else { visuals.window_fill };
    ui.painter().rect_filled(rect, CornerRadius { nw: 6, ne: 6, sw: 0, se: 0 }, fill);
    if is_front {
        ui.painter().hline(rect.x_range(), rect.bottom() - 1.0, Stroke::new(2.0, look::ACCENT));
    }
    let colour = if is_front { visuals.strong_text_color() } else { visuals.text_color() };
    ui.painter().galley(rect.left_center() + vec2(10.0, -galley.size().y / 2.0), galley, colour);

    let corner = Rect::from_center_size(rect.right_center() - vec2(13.0, 0.0), vec2(18.0, 18.0));
    let close = ui.interact(corner, response.id.with("close"), Sense::CLICK);
    close.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Close {title}")));
    if cx.workspace.documents().is_unsaved(path) && !close.hovered() {
        ui.painter().circle_filled(corner.center(), 3.5, look::accent_text(ui));
    } else if is_front || is_under_pointer {
        look::cross(ui.painter(), corner.center(), 3.5, Stroke::new(1.3, colour));
    }
    response.dnd_set_drag_payload(path.to_path_buf());
    if let Some(from) = response.dnd_release_payload::<PathBuf>() {
        actions.push(ProjectAction::MoveTab { from: (*from).clone(), to: path.into() });
    }
    if close.clicked() || response.middle_clicked() {
        actions.push(ProjectAction::CloseTab(path.into()));
    } else if response.clicked() {
        actions.push(ProjectAction::Show(path.into()));
    }
    response.on_hover_text(shown(path))
}
