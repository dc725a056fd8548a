//! Names the dividers between panels for screen readers, which the dock and egui's panels leave nameless.

use egui::accesskit::Role;

pub struct SplitterNames;

impl egui::Plugin for SplitterNames {
    fn debug_name(&self) -> &'static str {
        "splitter names"
    }

    fn output_hook(&mut self, _ctx: &egui::Context, output: &mut egui::FullOutput) {
        let nodes = output.platform_output.accesskit_update.iter_mut().flat_map(|update| &mut update.nodes);
        for (_, node) in nodes.filter(|(_, node)| node.role() == Role::Splitter && node.label().is_none()) {
            node.set_label("Divider between panels");
        }
    }
}
