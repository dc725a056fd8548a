//! The workshop's tabs, and where they lie at first.

use crate::engine::content::theme::Theme;
use egui_dock::{DockState, NodeIndex};
use serde::{Deserialize, Serialize};

/// One for each panel. Its name is its title, unless `dock` says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tab {
    View,
    Palette,
    Layers,
    Minimap,
    Level,
    Inspector,
    Tuning,
    Problems,
    Links,
    Console,
    Profiler,
    Kinds,
    Kind,
    Picture,
    Script,
    Table,
    Sounds,
    Setup,
    Why,
    Proofs,
}

/// The studio's editors, of which one is in front.
pub const STUDIO_EDITORS: [Tab; 6] = [Tab::Kind, Tab::Picture, Tab::Script, Tab::Table, Tab::Sounds, Tab::Setup];

/// Each has its own arrangement of tabs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Screen {
    Level,
    /// In a theme whose objects name each other.
    LinkedLevel,
    Studio,
}

impl Screen {
    pub fn of(in_studio: bool, theme: Option<&Theme>) -> Self {
        let mut fields = theme.iter().flat_map(|theme| &theme.kinds).flat_map(|kind| &kind.state);
        match in_studio {
            true => Self::Studio,
            false if fields.any(|field| !field.link_keys().is_empty()) => Self::LinkedLevel,
            false => Self::Level,
        }
    }

    pub fn usual_layout(self) -> DockState<Tab> {
        if self == Self::Studio { studio_layout() } else { editor_layout(self == Self::LinkedLevel) }
    }
}

fn editor_layout(has_links: bool) -> DockState<Tab> {
    let mut dock = DockState::new(vec![Tab::View]);
    let tree = dock.main_surface_mut();
    let [middle, left] = tree.split_left(NodeIndex::root(), 0.195, vec![Tab::Palette]);
    let [middle, _] = tree.split_right(middle, 0.68, vec![Tab::Level, Tab::Inspector, Tab::Tuning, Tab::Why]);
    tree.split_below(left, 0.74, vec![Tab::Minimap, Tab::Layers]);
    let below =
        has_links.then_some(Tab::Links).into_iter().chain([Tab::Problems, Tab::Proofs, Tab::Console, Tab::Profiler]);
    tree.split_below(middle, if has_links { 0.56 } else { 0.74 }, below.collect());
    dock
}

fn studio_layout() -> DockState<Tab> {
    let mut dock = DockState::new(STUDIO_EDITORS.into());
    let tree = dock.main_surface_mut();
    let [middle, _] = tree.split_left(NodeIndex::root(), 0.15, vec![Tab::Kinds]);
    let [_, right] = tree.split_right(middle, 0.67, vec![Tab::View]);
    tree.split_below(right, 0.55, vec![Tab::Problems, Tab::Console, Tab::Why, Tab::Proofs]);
    dock
}
