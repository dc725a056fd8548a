//! A report that has next to nothing to say gives its room to the panel above it.

use super::tab::Tab;
use egui_dock::{Node, NodeIndex, Tree};
use std::collections::{HashMap, HashSet};
use std::time::Duration;

const REPORTS: [Tab; 3] = [Tab::Problems, Tab::Console, Tab::Profiler];
/// Two lines fit, so that a warning which comes and goes moves nothing.
const SMALL_CONTENTS: f32 = 46.0;
/// With the bar of tabs.
const SMALL_PANEL: f32 = SMALL_CONTENTS + 38.0;
/// A report that has had more to say stays open for this many seconds, so that it does not flap as one types.
const LINGER: f64 = 20.0;

#[derive(Default)]
pub struct Shrinking {
    /// The reports that need their room, and when they last did.
    full: HashMap<Tab, f64>,
    /// Those whose divider the user has moved, which stays where it was put.
    placed: HashSet<Tab>,
}

/// A divider that has been lowered for one frame.
pub struct Lowered {
    node: NodeIndex,
    tab: Tab,
    usual: f32,
    lowered: f32,
}

impl Shrinking {
    pub fn shrink(&self, tree: &mut Tree<Tab>) -> Vec<Lowered> {
        let mut all = Vec::new();
        for node in (0..tree.len()).map(NodeIndex) {
            let below = tree.iter().nth(node.right().0).and_then(Node::get_leaf);
            let Some(&tab) = below.and_then(|leaf| leaf.tabs.get(leaf.active.0)) else { continue };
            let is_small = REPORTS.contains(&tab) && !self.full.contains_key(&tab) && !self.placed.contains(&tab);
            if let Node::Vertical(split) = &mut tree[node]
                && is_small
                && split.rect.is_positive()
            {
                let usual = split.fraction;
                split.fraction = usual.max(1.0 - SMALL_PANEL / split.rect.height());
                all.push(Lowered { node, tab, usual, lowered: split.fraction });
            }
        }
        all
    }

    /// Puts the dividers back, so that the layout which is kept is the user's own.
    pub fn restore(&mut self, tree: &mut Tree<Tab>, all: Vec<Lowered>) {
        for Lowered { node, tab, usual, lowered } in all {
            let Some(Node::Vertical(split)) = tree.iter_mut().nth(node.0) else { continue };
            if (split.fraction - lowered).abs() < 0.001 {
                split.fraction = usual;
            } else {
                self.placed.insert(tab);
            }
        }
    }

    /// Takes note of how high each tab's contents are. Nothing moves under a stroke.
    pub fn follow(&mut self, ctx: &egui::Context, heights: &[(Tab, f32)]) {
        let (now, is_pressed) = ctx.input(|input| (input.time, input.pointer.any_down()));
        if is_pressed {
            return;
        }
        for &(tab, height) in heights.iter().filter(|(tab, _)| REPORTS.contains(tab)) {
            if height > SMALL_CONTENTS {
                if self.full.insert(tab, now).is_none() {
                    ctx.request_repaint();
                }
            } else if self.full.contains_key(&tab) {
                // Nor does anything move while the pointer is on its way somewhere.
                let is_pointing = ctx.input(|input| input.pointer.time_since_last_movement()) < 5.0;
                self.full.retain(|other, since| *other != tab || now < *since + LINGER || is_pointing);
                ctx.request_repaint_after(Duration::from_secs(2));
            }
        }
    }
}
