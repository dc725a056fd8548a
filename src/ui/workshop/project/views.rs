//! The project's panel and the tabs, which stay around whichever editor shows.

use super::pages::Pages;
use super::panel::ProjectPanel;
use super::tabs::DocumentTabs;
use crate::ui::workshop::action::Actions;
use crate::ui::workshop::context::Context;
use egui::{Margin, Ui};

const USUAL_WIDTH: u32 = 178;

#[derive(Default)]
pub struct ProjectViews {
    pub panel: ProjectPanel,
    pub pages: Pages,
    tabs: DocumentTabs,
}

impl ProjectViews {
    /// The panel shows if it is given a `width` to keep up to date.
    pub fn show_around(&mut self, ui: &mut Ui, cx: Context<'_>, width: Option<&mut Option<u32>>) -> Actions {
        let mut actions = Actions::none();
        let frame = egui::Frame::side_top_panel(ui.style());
        if let Some(width) = width {
            let panel = egui::Panel::left("project")
                .default_size(width.unwrap_or(USUAL_WIDTH) as f32)
                .size_range(140.0..=420.0);
            let frame = frame.fill(ui.visuals().window_fill).inner_margin(Margin::symmetric(6, 2));
            let shown = panel.frame(frame).show(ui, |ui| self.panel.show(ui, cx));
            *width = Some(shown.response.rect.width().round() as u32);
            actions.extend(shown.inner);
        }
        let strip =
            egui::Panel::top("documents").frame(frame.inner_margin(Margin { left: 6, right: 6, top: 3, bottom: 0 }));
        actions.extend(strip.show(ui, |ui| ui.horizontal(|ui| self.tabs.show(ui, cx)).inner).inner);
        actions
    }
}
