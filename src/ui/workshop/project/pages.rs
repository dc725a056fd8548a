//! The documents that have the window to themselves: a campaign, and the project's own page.

use super::about::AboutPage;
use super::campaign::CampaignPage;
use crate::engine::content::campaign;
use crate::ui::workshop::action::Actions;
use crate::ui::workshop::context::Context;
use egui::Ui;
use std::path::Path;

#[derive(Default)]
pub struct Pages {
    campaign: CampaignPage,
    about: AboutPage,
}

impl Pages {
    pub fn show(&mut self, ui: &mut Ui, cx: Context<'_>, path: &Path) -> Actions {
        let frame = egui::Frame::central_panel(ui.style()).inner_margin(14);
        let page = |ui: &mut Ui| {
            if campaign::is_campaign(path) { self.campaign.show(ui, cx, path) } else { self.about.show(ui, cx, path) }
        };
        egui::CentralPanel::default().frame(frame).show(ui, page).inner
    }
}
