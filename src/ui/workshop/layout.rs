//! An arrangement of tabs in the form that it is kept in between starts.

use super::tab::{Screen, Tab};
use egui_dock::{DockState, Node, NodeIndex, Surface, Tree};
use serde::{Deserialize, Serialize};

/// The dock's tree doubles in size with each level.
const DEEPEST: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Pane {
    Tabs { tabs: Vec<Tab>, front: usize },
    Split { side_by_side: bool, fraction: f32, parts: Box<[Pane; 2]> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    main: Pane,
    /// Each with its left, top, width and height.
    floating: Vec<(Pane, [i32; 4])>,
}

impl Pane {
    fn of(tree: &Tree<Tab>, index: NodeIndex) -> Option<Self> {
        let split = |side_by_side: bool, fraction: f32| {
            let parts = Box::new([Self::of(tree, index.left())?, Self::of(tree, index.right())?]);
            Some(Self::Split { side_by_side, fraction, parts })
        };
        match tree.iter().nth(index.0)? {
            Node::Empty => None,
            Node::Leaf(leaf) => Some(Self::Tabs { tabs: leaf.tabs.clone(), front: leaf.active.0 }),
            Node::Horizontal(node) => split(true, node.fraction),
            Node::Vertical(node) => split(false, node.fraction),
        }
    }

    /// Makes the leaf at `index` into this.
    fn build(&self, tree: &mut Tree<Tab>, index: NodeIndex) -> Option<()> {
        match self {
            Self::Tabs { tabs, front } => {
                let leaf = tree.leaf_mut(index).ok()?;
                leaf.active = (*front).min(tabs.len().checked_sub(1)?).into();
                leaf.tabs = tabs.clone();
            }
            Self::Split { .. } if index.level() > DEEPEST => return None,
            Self::Split { side_by_side, fraction, parts } => {
                let split = if *side_by_side { Tree::split_right } else { Tree::split_below };
                let halves = split(tree, index, fraction.clamp(0.02, 0.98), vec![Tab::View]);
                parts.iter().zip(halves).try_for_each(|(part, half)| part.build(tree, half))?;
            }
        }
        Some(())
    }
}

impl Layout {
    pub fn of(dock: &DockState<Tab>) -> Option<Self> {
        let window = |surface: &Surface<Tab>| {
            let Surface::Window(tree, _) = surface else { return None };
            let rect = tree.root_node()?.rect().filter(egui::Rect::is_finite)?;
            Some((
                Pane::of(tree, NodeIndex::root())?,
                [rect.left(), rect.top(), rect.width(), rect.height()].map(|side| side as i32),
            ))
        };
        Some(Self {
            main: Pane::of(dock.main_surface(), NodeIndex::root())?,
            floating: dock.iter_surfaces().filter_map(window).collect(),
        })
    }

    /// `None` unless it has each of the screen's tabs just once.
    pub fn to_dock(&self, screen: Screen) -> Option<DockState<Tab>> {
        let mut dock = DockState::new(vec![Tab::View]);
        self.main.build(dock.main_surface_mut(), NodeIndex::root())?;
        for (pane, place) in &self.floating {
            let surface = dock.add_window(vec![Tab::View]);
            pane.build(dock.get_surface_mut(surface)?.node_tree_mut()?, NodeIndex::root())?;
            let [left, top, width, height] = place.map(|side| side as f32);
            dock.get_window_state_mut(surface)?.set_position([left, top].into()).set_size([width, height].into());
        }
        let tabs = |dock: &DockState<Tab>| {
            let mut tabs: Vec<usize> = dock.iter_all_tabs().map(|(_, tab)| *tab as usize).collect();
            tabs.sort();
            tabs
        };
        (tabs(&dock) == tabs(&screen.usual_layout())).then_some(dock)
    }
}
