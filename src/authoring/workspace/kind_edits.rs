//! Removing a kind everywhere, and giving it another glyph.

use super::Workspace;
use crate::authoring::edit::{scenario_text, toml_text};
use crate::authoring::project::uses;
use crate::authoring::slots;
use crate::authoring::slots::slot;
use crate::engine::content::grid::Piece;
use crate::engine::content::theme::Theme;
use crate::engine::problem::Problems;
use crate::engine::run::Setup;
use std::path::PathBuf;

impl Workspace {
    /// The project's levels and files of tests that stand on the present theme.
    fn dependent_levels(&self) -> Result<Vec<Setup>, String> {
        let theme = self.theme()?;
        Ok(uses::dependents(self.files(), &self.files().project_of(theme.path()), theme.path()))
    }

    /// Whether the kind comes from a theme that this one extends, whose rules may count on it.
    pub fn is_inherited(&self, kind: &str) -> bool {
        let Ok(theme) = self.theme() else { return true };
        let parent = theme.chain.get(1).and_then(|parent| Theme::load(self.files(), parent, &Problems::default()));
        self.is_read_only(theme.path()) || parent.is_some_and(|parent| parent.kind_named(kind).is_some())
    }

    pub(super) fn remove_kind(&mut self, kind: &str, files: &[PathBuf]) -> Result<(), String> {
        const LABEL: &str = "Remove a kind";
        let theme = self.theme()?;
        if let Some(layer) = theme.layers.iter().find(|layer| theme[layer.default].name == kind) {
            return Err(format!("the layer `{}` is filled with this kind; choose another for it first", layer.name));
        }
        self.edit_theme(LABEL, |this, document, _| {
            for setup in this.dependent_levels()? {
                this.documents.edit(LABEL, setup.level.path(), &without_kind(&setup, kind)?);
            }
            for file in files {
                this.documents.edit_bytes(LABEL, file, None);
            }
            let of_layers = theme
                .layers
                .iter()
                .flat_map(|layer| ["outside", "frame"].map(|key| slot(&["layers", &layer.name, key])));
            for at in of_layers.chain([slot(&["follow"])]) {
                if theme.node.find(&at).and_then(|node| node.as_text()) == Some(kind) {
                    slots::set(document, &at, None)?;
                }
            }
            slots::set(document, &slot(&["kinds", kind]), None)
        })?;
        self.documents.mark_as_about_kinds();
        Ok(())
    }

    pub(super) fn set_glyph(&mut self, name: &str, glyph: Option<char>) -> Result<(), String> {
        const LABEL: &str = "Glyph";
        let theme = self.theme()?;
        let kind = &theme[theme.find_kind(name)?];
        if let Some(glyph) = glyph
            && let Some(holder) = theme.kinds.iter().find(|other| other.name != kind.name && other.glyph == Some(glyph))
        {
            return Err(format!(
                "the glyph `{glyph}` belongs to {}, so {} keeps its own; choose another",
                holder.label, kind.label
            ));
        }
        self.own_theme(LABEL)?;
        self.sync();
        let levels = self.dependent_levels()?;
        self.edit_theme(LABEL, |this, document, _| {
            for setup in levels {
                if let Some(text) = kind.glyph.and_then(|old| with_glyph_in_legend(&setup, name, old)) {
                    this.documents.edit(LABEL, setup.level.path(), &text);
                }
            }
            slots::set(document, &slot(&["kinds", name, "glyph"]), glyph.map(|glyph| glyph.to_string().into()).as_ref())
        })
    }
}

/// A level's text with no object and no legend entry of a kind.
fn without_kind(setup: &Setup, kind: &str) -> Result<String, String> {
    let theme = setup.theme();
    let mut level = (*setup.level).clone();
    let is_it = |piece: &Piece| theme[piece.kind].name == kind;
    level.objects.retain(|object| !is_it(&object.piece));
    for (index, layer) in theme.layers.iter().enumerate() {
        for (pos, _) in setup.level.layers[index].iter().filter(|(_, piece)| is_it(piece)) {
            level.layers[index].set(pos, Piece::new(layer.default));
        }
    }
    let mut written = toml_text::parse(&scenario_text::write(&setup.level, &level, theme)?)?;
    for (glyph, _) in level.legend.iter().filter(|(_, piece)| is_it(piece)) {
        slots::set(&mut written, &slot(&["legend", &glyph.to_string()]), None)?;
    }
    Ok(written.to_string())
}

/// A level's text with a legend entry that keeps a glyph meaning a kind. `None` if its maps do not need one.
fn with_glyph_in_legend(setup: &Setup, kind: &str, glyph: char) -> Option<String> {
    let means_it =
        setup.level.glyphs(setup.theme()).get(&glyph).is_some_and(|piece| setup.theme()[piece.kind].name == kind);
    let mut document = toml_text::parse(&setup.level.at.source.text).ok()?;
    let maps = document.get("map")?.as_table_like()?;
    let is_used = maps.iter().any(|(_, map)| map.as_value().is_some_and(|map| has_glyph(map, glyph)));
    if !means_it || !is_used || setup.level.legend.contains_key(&glyph) {
        return None;
    }
    slots::set(&mut document, &slot(&["legend", &glyph.to_string()]), Some(&kind.into())).ok()?;
    Some(document.to_string())
}

/// A map is one text, or a list of rows.
fn has_glyph(map: &toml_edit::Value, glyph: char) -> bool {
    map.as_str().is_some_and(|text| text.contains(glyph))
        || map.as_array().is_some_and(|rows| rows.iter().any(|row| has_glyph(row, glyph)))
}
