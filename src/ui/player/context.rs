//! What the player's panels may read.

use super::effects::Effects;
use super::notices::Notices;
use crate::engine::content::pack::Manifest;
use crate::play::Play;
use crate::play::devices::Devices;
use crate::play::records::Preferences;
use crate::ui::common::atlas::Atlas;
use crate::ui::common::commands::Command;
use crate::ui::common::offer::Offer;

/// The state of things, as it is before this frame's actions.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub play: &'a Play,
    pub offer: &'a Offer,
    pub atlas: &'a Atlas,
    pub effects: &'a Effects,
    pub notices: &'a Notices,
    pub devices: &'a dyn Devices,
    /// A click on the board asks why, instead of playing or painting.
    pub asking: bool,
    pub has_dialog: bool,
    /// The latest input came from fingers, not from keys or a mouse.
    pub is_touched: bool,
    /// Of a game that is by itself.
    pub icon: Option<&'a egui::TextureHandle>,
}

impl Context<'_> {
    /// Whether this program can edit at all.
    pub fn has_workshop(&self) -> bool {
        self.offer.has(Command::Switch)
    }

    /// What a game that is by itself says about itself.
    pub fn manifest(&self) -> Option<&Manifest> {
        self.play.bundle().map(|bundle| &bundle.pack.manifest)
    }

    /// The preferences with a change, to be returned as an action.
    pub fn preferring(&self, change: impl FnOnce(&mut Preferences)) -> Preferences {
        let mut preferences = self.play.preferences().clone();
        change(&mut preferences);
        preferences
    }
}
