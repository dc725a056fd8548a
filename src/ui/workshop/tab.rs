//! The workshop's tabs, and where they lie at first.

use crate::engine::content::theme::Theme;
use egui_dock::{DockState, NodeIndex};

/// One for each panel. Its name is its title, unless `dock` says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tab {
    View,
    Palette,
    Layers,
    Minimap,
    Level,
    Inspector,
    Tuning,
    Problems,
    Campaign,
    Links,
    Console,
    Profiler,
    Kinds,
    Kind,
    Picture,
    Script,
    Table,
    Sounds,
    Why,
    Proofs,
}

/// The studio's editors, of which one is in front.
pub const STUDIO_EDITORS: [Tab; 5] = [Tab::Kind, Tab::Picture, Tab::Script, Tab::Table, Tab::Sounds];

pub fn editor_layout(theme: Option<&Theme>) -> DockState<Tab> {
    let has_links = theme.is_some_and(|theme| {
        theme.kinds.iter().flat_map(|kind| &kind.state).any(|field| !field.link_keys().is_empty())
    });
    let mut dock = DockState::new(vec![Tab::View]);
    let tree = dock.main_surface_mut();
    let [middle, left] = tree.split_left(NodeIndex::root(), 0.19, vec![Tab::Palette]);
    let [middle, _] = tree.split_right(middle, 0.715, vec![Tab::Level, Tab::Inspector, Tab::Tuning, Tab::Why]);
    tree.split_below(left, 0.74, vec![Tab::Minimap, Tab::Layers]);
    let below = has_links.then_some(Tab::Links).into_iter().chain([
        Tab::Problems,
        Tab::Proofs,
        Tab::Campaign,
        Tab::Console,
        Tab::Profiler,
    ]);
    tree.split_below(middle, if has_links { 0.56 } else { 0.74 }, below.collect());
    dock
}

pub fn studio_layout() -> DockState<Tab> {
    let mut dock = DockState::new(STUDIO_EDITORS.into());
    let tree = dock.main_surface_mut();
    let [middle, _] = tree.split_left(NodeIndex::root(), 0.165, vec![Tab::Kinds]);
    let [_, right] = tree.split_right(middle, 0.665, vec![Tab::View]);
    tree.split_below(right, 0.55, vec![Tab::Problems, Tab::Console, Tab::Why, Tab::Proofs]);
    dock
}
