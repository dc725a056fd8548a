//! A kind of object: its glyph, tags, script, looks, tuning and state.

use super::read::read_script;
use crate::engine::content::field::{self, Field};
use crate::engine::content::files::Files;
use crate::engine::content::node::Node;
use crate::engine::content::picture::{Colour, parse_colour};
use crate::engine::content::sound::Sound;
use crate::engine::content::sprite::Sprite;
use crate::engine::content::value::Text;
use crate::engine::content::{stable_hash, text};
use crate::engine::problem::{At, Problems, Source, unknown};
use indexmap::IndexMap;
use std::sync::Arc;

/// Names that every object already answers to, or that `[[objects]]` uses.
pub const RESERVED_FIELDS: [&str; 7] = ["kind", "x", "y", "column", "row", "layer", "id"];

/// A kind's place in its theme. It may change when the theme is reloaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KindId(pub u16);

/// Eight overlays that a kind spills onto neighbours of lower rank.
#[derive(Clone, Debug)]
pub struct Edges {
    pub sprite: Option<Arc<Sprite>>,
    pub rank: i64,
}

/// A rectangle that four state fields describe, which the editor lets authors drag.
#[derive(Clone, Debug)]
pub struct Handles {
    pub name: String,
    /// The fields for the least x, the least y, the greatest x and the greatest y.
    pub fields: [usize; 4],
    pub colour: Colour,
    /// Dragging the object moves this rectangle instead of its `x` and `y`.
    pub position: bool,
}

/// One sort of object, as its theme declares it.
#[derive(Clone, Debug)]
pub struct Kind {
    pub name: Text,
    pub name_hash: u64,
    pub label: String,
    pub help: String,
    pub group: String,
    pub glyph: Option<char>,
    pub shortcut: Option<String>,
    pub tags: Vec<String>,
    pub actor: bool,
    /// The layer that it is placed on, or that an actor walks on.
    pub layer: usize,
    /// For actors listed under `[[objects]]` on a grid: the editor's layer, which holds one to a cell.
    pub actor_layer: Option<String>,
    pub depth: f32,
    pub size: Option<[f64; 2]>,
    /// The width and height of an actor's body, which lies around its position.
    pub body: [f64; 2],
    pub unique: bool,
    /// Made by play only, so left out of the palette and the help.
    pub hidden: bool,
    /// Not drawn in play.
    pub invisible: bool,
    pub script: Option<Arc<Source>>,
    pub sprite: Arc<Sprite>,
    pub editor_sprite: Option<Arc<Sprite>>,
    /// What lists show for a kind whose sprite is blank.
    stand_in: Option<Arc<Sprite>>,
    pub edges: Option<Edges>,
    pub sounds: IndexMap<String, Arc<Sound>>,
    pub tuning: Vec<Field>,
    pub state: Vec<Field>,
    /// For each state field, its place among the fixed fields or among the others.
    pub slot_of: Vec<usize>,
    /// The state fields that are not fixed.
    pub live_fields: Vec<usize>,
    pub handles: Vec<Handles>,
    /// The state field that is true while an actor takes part, for the link graph.
    pub active_field: Option<usize>,
    /// The state field that the editor calls an object by.
    pub label_field: Option<usize>,
    /// The colour of the plain mark that the editor can show in its place.
    pub mark: Option<Colour>,
    pub at: At,
}

impl Kind {
    pub fn read(name: &str, node: &Node, layers: &[&str], tile_px: u32, files: &Files, problems: &Problems) -> Self {
        if !text::is_identifier(name) {
            problems.error(&node.key_at, format!("`{name}` cannot name a kind; {}", text::IDENTIFIER_RULE));
        }
        let mut table = node.reader(problems);
        for merged_already in ["like", "add_tags", "remove_tags"] {
            table.get(merged_already);
        }
        let tuning = field::read_all(table.entries("tuning"), problems);
        let state = field::read_all(table.entries("state"), problems);
        for field in tuning.iter().chain(&state).filter(|field| RESERVED_FIELDS.contains(&field.name.as_str())) {
            problems.error(&field.at, format!("every object has `{}` already; choose another name", field.name));
        }
        for field in state.iter().filter(|field| field::position(&tuning, &field.name).is_some()) {
            problems.error(&field.at, format!("`{}` is both tuning and state of `{name}`; rename one", field.name));
        }
        let state_field = |name: &str| {
            field::position(&state, name).ok_or_else(|| unknown("state field", name, field::names(&state)))
        };
        let sprite = |node: &Node| Arc::new(Sprite::read(node, tile_px, files, problems));
        let layer =
            |name: &str| layers.iter().position(|own| *own == name).ok_or_else(|| unknown("layer", name, layers));
        let actor = table.flag("actor").unwrap_or(false);
        let mut kind = Self {
            name: name.into(),
            name_hash: stable_hash::of_text(name),
            label: table.text("name").unwrap_or_else(|| text::title(name)),
            help: table.text("help").unwrap_or_default(),
            group: table.text("group").unwrap_or_else(|| "Other".into()),
            glyph: table.parsed("glyph", parse_glyph),
            shortcut: table.text("shortcut").filter(|key| !key.is_empty()),
            tags: table.texts("tags"),
            actor,
            layer: table.parsed("layer", layer).unwrap_or(0),
            actor_layer: table.text("actor_layer"),
            depth: table.number("depth", -1000.0..=1000.0).unwrap_or(10.0) as f32,
            size: table.get("size").and_then(|size| size.numbers("[1, 2]", problems)),
            body: table.get("box").and_then(|body| read_body(body, actor, problems)).unwrap_or([1.0; 2]),
            unique: table.flag("unique").unwrap_or(false),
            hidden: table.flag("hidden").unwrap_or(false),
            invisible: table.flag("invisible").unwrap_or(false),
            script: table.get("script").and_then(|script| read_script(script, files, problems)),
            sprite: table.get("sprite").map_or_else(|| Arc::new(Sprite::placeholder(name, &node.key_at)), sprite),
            editor_sprite: table.get("editor_sprite").map(sprite),
            stand_in: None,
            edges: table.get("edges").map(|edges| read_edges(edges, tile_px, files, problems)),
            sounds: table
                .entries("sounds")
                .into_iter()
                .map(|(name, node)| (name.to_owned(), Arc::new(Sound::read(node, files, problems))))
                .collect(),
            slot_of: (0..state.len())
                .map(|i| state[..i].iter().filter(|f| f.fixed == state[i].fixed).count())
                .collect(),
            live_fields: (0..state.len()).filter(|&i| !state[i].fixed).collect(),
            handles: table
                .entries("handles")
                .into_iter()
                .filter_map(|(name, node)| read_handles(name, node, &state_field, problems))
                .collect(),
            active_field: table.parsed("active_field", state_field),
            label_field: table.parsed("label_field", state_field),
            mark: table.parsed("mark", parse_colour),
            at: node.key_at.clone(),
            tuning,
            state,
        };
        table.finish();
        // What play does not draw still has to be found in the editor.
        if kind.sprite.is_blank {
            kind.stand_in = Some(Arc::new(Sprite::outline(name, &node.key_at)));
        }
        kind
    }

    pub fn sprites(&self) -> impl Iterator<Item = &Arc<Sprite>> {
        [&self.sprite].into_iter().chain(&self.editor_sprite).chain(self.edges.iter().flat_map(|edges| &edges.sprite))
    }

    /// The picture that stands for this kind in editors and lists.
    pub fn icon(&self) -> &Arc<Sprite> {
        self.editor_sprite.as_ref().or(self.stand_in.as_ref()).unwrap_or(&self.sprite)
    }

    /// The names that `this.` can be followed by, besides the built-in ones.
    pub fn field_names(&self) -> impl Iterator<Item = &str> {
        field::names(&self.state).chain(field::names(&self.tuning))
    }
}

pub fn parse_glyph(text: &str) -> Result<char, String> {
    let mut letters = text.chars();
    match (letters.next(), letters.next()) {
        (Some(glyph), None) if !glyph.is_control() => Ok(glyph),
        _ => Err(format!("a glyph is one character, and `{}` is not", text.escape_debug())),
    }
}

fn read_body(node: &Node, is_actor: bool, problems: &Problems) -> Option<[f64; 2]> {
    let sides = node.numbers("[0.6, 0.9]", problems)?;
    if !is_actor {
        problems.error(&node.key_at, "only an actor has a `box`, as a cell fills its square; add `actor = true`");
    }
    let fits = sides.iter().all(|side| (0.001..=100_000.0).contains(side));
    problems.at(&node.at, fits.then_some(sides).ok_or("both sides of a box must be from 0.001 to 100000".into()))
}

fn read_edges(node: &Node, tile_px: u32, files: &Files, problems: &Problems) -> Edges {
    let mut node = node.clone();
    let rank = node.table_mut().and_then(|table| table.shift_remove("rank"));
    let has_sprite = node.table_mut().is_none_or(|table| !table.is_empty());
    let sprite = has_sprite.then(|| Arc::new(Sprite::read(&node, tile_px, files, problems)));
    if sprite.as_ref().is_some_and(|sprite| sprite.strip(0).frames != 8) {
        problems.error(&node.at, "edges need a row of 8 frames: north, east, south, west, then NE, SE, SW and NW");
    }
    Edges { sprite, rank: rank.and_then(|rank| rank.int(0..=1000, problems)).unwrap_or(1) }
}

fn read_handles(
    name: &str,
    node: &Node,
    find: &impl Fn(&str) -> Result<usize, String>,
    problems: &Problems,
) -> Option<Handles> {
    let mut table = node.reader(problems);
    let fields = ["x_min", "y_min", "x_max", "y_max"]
        .map(|key| table.require(key, "\"FIELD\"").and_then(|_| table.parsed(key, find)));
    let colour = table.parsed("colour", parse_colour).unwrap_or([255, 200, 60, 255]);
    let position = table.flag("position").unwrap_or(false);
    table.finish();
    Some(Handles {
        name: text::title(name),
        fields: [fields[0]?, fields[1]?, fields[2]?, fields[3]?],
        colour,
        position,
    })
}
