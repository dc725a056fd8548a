//! How a theme's text looks: its fonts, and the box that `ask` shows.

use crate::engine::content::files::Files;
use crate::engine::content::font::{self, Font};
use crate::engine::content::node::{Node, Reader};
use crate::engine::content::picture::{Colour, parse_colour};
use crate::engine::problem::{Problems, unknown};
use indexmap::IndexMap;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Lettering {
    /// The bundled ones, and then the theme's own.
    pub fonts: IndexMap<String, Arc<Font>>,
    /// The one that the theme names as its `font`.
    pub chosen: Option<Arc<Font>>,
    pub ask: AskLook,
}

/// The look of the box that shows a question.
#[derive(Clone, Debug)]
pub struct AskLook {
    pub fill: Colour,
    pub text: Colour,
    /// Of the border and the chosen answer.
    pub accent: Colour,
    pub font: Option<Arc<Font>>,
}

impl AskLook {
    /// Colours that can be read on a background.
    fn on(fill: Colour) -> Self {
        let is_light = u32::from(fill[0]) * 3 + u32::from(fill[1]) * 6 + u32::from(fill[2]) > 1400;
        let (text, accent) = if is_light {
            ([30, 26, 40, 255], [140, 50, 20, 255])
        } else {
            ([244, 240, 230, 255], [255, 204, 92, 255])
        };
        Self { fill, text, accent, font: None }
    }
}

impl Lettering {
    pub(super) fn read(table: &mut Reader<'_>, background: Colour, files: &Files) -> Self {
        let problems = table.problems;
        let bundled = font::BUNDLED.into_iter().zip([font::PIXEL.clone(), font::SMOOTH.clone()]);
        let own = table.entries("fonts").into_iter().map(|(name, node)| (name, Font::read(node, files, problems)));
        let fonts = bundled.chain(own).map(|(name, font)| (name.to_owned(), font)).collect();
        let mut lettering = Self { fonts, chosen: None, ask: AskLook::on(background) };
        lettering.chosen = table.parsed("font", |name| lettering.find(name).cloned());
        if let Some(node) = table.get("ask") {
            lettering.ask = lettering.read_ask(node, problems);
        }
        lettering
    }

    fn read_ask(&self, node: &Node, problems: &Problems) -> AskLook {
        let mut table = node.reader(problems);
        let usual = AskLook::on(table.parsed("fill", parse_colour).unwrap_or(self.ask.fill));
        let look = AskLook {
            text: table.parsed("text", parse_colour).unwrap_or(usual.text),
            accent: table.parsed("accent", parse_colour).unwrap_or(usual.accent),
            font: table.parsed("font", |name| self.find(name).cloned()),
            ..usual
        };
        table.finish();
        look
    }

    pub fn find(&self, name: &str) -> Result<&Arc<Font>, String> {
        self.fonts.get(name).ok_or_else(|| unknown("font", name, self.fonts.keys()))
    }

    /// What scripts write in unless they name another.
    pub fn usual(&self) -> &Arc<Font> {
        self.chosen.as_ref().unwrap_or(&font::PIXEL)
    }
}
