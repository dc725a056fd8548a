//! Adding a kind, from a starting point that works in the game at hand.

use super::Workspace;
use super::new_files::picture_for;
use crate::authoring::slots::{self, PICTURE_KEYS, Slot, slot};
use crate::engine::content::field::{Field, FieldType};
use crate::engine::content::files::has_extension;
use crate::engine::content::theme::{Kind, Starter, Theme};
use crate::engine::content::value::Value;
use crate::engine::content::{picture, text};
use crate::engine::script::Rules;
use image::imageops;

pub(super) const LABEL: &str = "New kind";
const WAYS: [&str; 4] = ["up", "right", "down", "left"];

/// In these, `EMPTY` stands for the default kind of the layer.
const CELL_SCRIPT: &str = r#"// Called once on every tick for each object of this kind. `this` is the object.
fn tick() {
    // It paces to and fro. Its `dir` is a state field, declared in the theme.
    if is(this.dir, "EMPTY") {
        step(this.dir);
    } else {
        this.dir = this.dir.opposite();
    }
}
"#;
const ACTOR_SCRIPT: &str = r#"// Called once on every tick for each actor of this kind. `this` is the actor.
fn tick() {
    // It paces to and fro. Its `dir` is a state field, declared in the theme.
    if inside(this.dir) && is(this.dir, "EMPTY") {
        this.x += this.dir.dx() * 0.25;
        this.y += this.dir.dy() * 0.25;
    } else {
        this.dir = this.dir.opposite();
    }
}
"#;
const SCENE_SCRIPT: &str = r#"// Called once on every tick for each actor of this kind. `this` is the actor.
fn tick() {
    // It sways from side to side. Its `dir` is a state field, declared in the theme.
    this.x += this.dir.dx();
    if ticks_done() % 40 == 39 { this.dir = this.dir.opposite(); }
}
"#;
const HERO_SCRIPT: &str = r#"// Called once on every tick. The hero walks wherever nothing is in the way.
fn tick() {
    for way in ["up", "down", "left", "right"] {
        if held(way) && FREE {
            step(way);
            return;
        }
    }
}
"#;

/// What a new kind begins as.
#[derive(Clone, Debug, PartialEq)]
pub enum Start {
    Wanderer,
    Still,
    Hero,
    Actor,
    /// A copy of this kind, with pictures of its own.
    Like(String),
    /// One of the theme's own starting points.
    Offered(Starter),
}

impl Start {
    /// The theme's own if it has any, since only it knows what its scripts expect of a kind.
    pub fn all(rules: &Rules) -> Vec<Self> {
        let theme = &rules.theme;
        if !theme.starters.is_empty() {
            return theme.starters.iter().cloned().map(Self::Offered).collect();
        }
        let has_ways = WAYS.iter().all(|way| theme.actions.contains_key(*way));
        let lacks_a_hero = has_ways && theme.follow.is_none() && theme.kinds.iter().all(|kind| !kind.unique);
        let has_cells = theme.scene.is_none();
        let cells_act = has_cells && rules.gives_turns(false);
        let starts = [
            (Self::Wanderer, cells_act),
            (Self::Still, has_cells),
            (Self::Hero, cells_act && lacks_a_hero),
            (Self::Actor, !has_cells || rules.gives_turns(true)),
        ];
        starts.into_iter().filter_map(|(start, works)| works.then_some(start)).collect()
    }

    /// Its name, and a line about it.
    pub fn words(&self) -> (&str, &str) {
        match self {
            Self::Wanderer => ("Something that moves", "A cell with a script, which paces to and fro."),
            Self::Still => ("Something that stays", "A cell without a script, such as a wall or a coin."),
            Self::Hero => ("A hero", "The arrow keys move it, and the camera follows."),
            Self::Actor => ("An actor", "It has a free position, and can stand between cells."),
            Self::Like(model) => (model, ""),
            Self::Offered(starter) => (&starter.label, &starter.help),
        }
    }
}

/// Says why a new kind cannot have this name.
pub fn check_new_name(theme: &Theme, name: &str) -> Result<(), String> {
    match (text::is_identifier(name), theme.tags.contains_key(name)) {
        (false, _) => Err("a kind's name is letters, digits and `_`, beginning with a letter".into()),
        (_, true) => Err(format!("this theme has a kind or tag `{name}` already")),
        _ => Ok(()),
    }
}

/// A letter of the name if one is free, else any.
pub(super) fn free_glyph(theme: &Theme, name: &str) -> Option<char> {
    let letters = name.chars().flat_map(|letter| [letter.to_ascii_uppercase(), letter]).chain('A'..='z');
    letters.filter(char::is_ascii_alphabetic).find(|glyph| theme.kinds.iter().all(|kind| kind.glyph != Some(*glyph)))
}

pub(super) fn key_of(kind: &str, keys: &[&str]) -> Slot {
    slot(&[&["kinds", kind], keys].concat())
}

impl Workspace {
    pub(super) fn set_keys(&mut self, kind: &str, keys: &[(&str, Value)]) -> Result<(), String> {
        let path = self.own_theme(LABEL)?;
        for (key, value) in keys.iter().filter(|(_, value)| !value.is_none()) {
            self.write_key(LABEL, &path, &key_of(kind, &[key]), Some(value))?;
        }
        self.documents.mark_as_about_kinds();
        self.sync();
        Ok(())
    }

    pub(super) fn add_kind(&mut self, name: &str, start: &Start, layer: Option<&str>) -> Result<(), String> {
        let theme = self.theme()?;
        check_new_name(&theme, name)?;
        let glyph = free_glyph(&theme, name).filter(|_| !theme.layers.is_empty()).map(String::from);
        let model = match start {
            Start::Like(model) => Some(&theme[theme.find_kind(model)?]),
            Start::Offered(starter) => Some(&theme[starter.like]),
            _ => None,
        };
        if let Some(model) = model {
            self.set_keys(name, &[("like", model.name.clone().into()), ("glyph", glyph.into())])?;
            return self.make_like(name, model, start, &theme);
        }
        let is_hero = *start == Start::Hero;
        let keys = [
            ("group", "Mine".into()),
            ("glyph", glyph.into()),
            ("layer", layer.into()),
            ("actor", (*start == Start::Actor).then_some(true).into()),
            ("unique", is_hero.then_some(true).into()),
        ];
        self.set_keys(name, &keys)?;
        let pixels = picture::encode(&picture_for(name, &theme, &Value::None, false));
        self.add_file(LABEL, &key_of(name, &["sprite"]), &format!("{name}.png"), pixels.into(), &[])?;
        match start {
            Start::Still => Ok(()),
            Start::Hero => self.make_hero(name),
            _ => self.add_wanderer_script(LABEL, name),
        }
    }

    fn make_like(&mut self, name: &str, model: &Kind, start: &Start, theme: &Theme) -> Result<(), String> {
        for key in PICTURE_KEYS {
            self.copy_file(LABEL, theme, &key_of(&model.name, &[key]), &key_of(name, &[key]))?;
        }
        // Where the model is placed showing its own picture, the new kind shows its own.
        let as_new = |part: &Field, value: &Value| {
            let is_models = part.holds == FieldType::Sprite && value.as_text() == Some(model.name.as_str());
            if is_models { name.into() } else { value.clone() }
        };
        for (field, placed) in model.state.iter().filter_map(|field| Some((field, field.placed.as_ref()?))) {
            let own = field.map(placed, &as_new);
            if own != *placed {
                self.set_in_theme(LABEL, &key_of(name, &["state", &field.name, "placed"]), Some(&own))?;
            }
        }
        let Start::Offered(starter) = start else { return Ok(()) };
        let tags = (!starter.add_tags.is_empty()).then(|| Value::list(starter.add_tags.iter().map(String::as_str)));
        self.set_keys(name, &[("help", "".into()), ("add_tags", tags.into())])?;
        if !model.actor {
            self.recolour(name)?;
        }
        // Edges fall only on what ranks lower, and a new terrain will be put on the ground.
        let ground = theme.layers.get(model.layer).and_then(|layer| theme[layer.default].edges.as_ref());
        if let Some((_, ground)) = model.edges.as_ref().zip(ground).filter(|(own, ground)| own.rank == ground.rank) {
            self.set_sprite_keys(LABEL, &key_of(name, &["edges"]), &[("rank", (ground.rank + 1).min(1000).into())])?;
        }
        Ok(())
    }

    /// So that a new terrain can be told from the old one before it has been drawn.
    fn recolour(&mut self, name: &str) -> Result<(), String> {
        let theme = self.theme()?;
        for path in PICTURE_KEYS
            .iter()
            .filter_map(|key| slots::file_of(self.files(), &theme, &key_of(name, &[key])))
            .collect::<Vec<_>>()
        {
            let has_no_key_colour = theme[theme.find_kind(name)?].sprites().all(|sprite| sprite.transparent.is_none());
            let pixels = self.files().read(&path).ok().and_then(|bytes| picture::decode(&bytes).ok());
            if let Some(pixels) = pixels.filter(|_| has_no_key_colour && has_extension(&path, "png")) {
                self.documents.edit_bytes(
                    LABEL,
                    &path,
                    Some(picture::encode(&imageops::huerotate(&pixels, -100)).into()),
                );
            }
        }
        Ok(())
    }

    fn add_script(&mut self, label: &str, name: &str, script: &str) -> Result<(), String> {
        self.add_file(label, &key_of(name, &["script"]), &format!("{name}.rhai"), script.as_bytes().into(), &[])
    }

    fn make_hero(&mut self, name: &str) -> Result<(), String> {
        let theme = self.theme()?;
        let own = theme[theme.find_kind(name)?].layer;
        let mut conditions = vec![format!("is(way, \"{}\")", theme[theme.layers[own].default].name)];
        let others =
            theme.layers.iter().enumerate().filter(|(index, _)| *index != own && theme.tags.contains_key("solid"));
        conditions.extend(others.map(|(_, layer)| format!("!cell(way, \"{}\").is(\"solid\")", layer.name)));
        self.set_in_theme(LABEL, &slot(&["follow"]), Some(&name.into()))?;
        self.add_script(LABEL, name, &HERO_SCRIPT.replace("FREE", &conditions.join(" && ")))
    }

    pub(super) fn add_wanderer_script(&mut self, label: &str, name: &str) -> Result<(), String> {
        let theme = self.theme()?;
        let kind = &theme[theme.find_kind(name)?];
        let script = match theme.layers.get(kind.layer) {
            Some(layer) => {
                if kind.actor { ACTOR_SCRIPT } else { CELL_SCRIPT }.replace("EMPTY", &theme[layer.default].name)
            }
            None => SCENE_SCRIPT.into(),
        };
        if kind.field_names().all(|field| field != "dir") {
            let declaration = Value::record([("default", "right".into()), ("choices", Value::list(WAYS))]);
            self.set_in_theme(label, &key_of(name, &["state", "dir"]), Some(&declaration))?;
        }
        self.add_script(label, name, &script)
    }
}
