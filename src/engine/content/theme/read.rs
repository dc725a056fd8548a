//! Turns a theme's merged tables into a `Theme`, checking every name in them.

use super::inherit::Merged;
use super::{Action, Kind, KindId, Layer, Lettering, Party, Scene, SeatSettings, Solver, Starter, Theme, Uses, Words};
use super::{Wrap, Wrapping};
use crate::engine::content::field::{self, FieldType};
use crate::engine::content::files::{self, Files};

use crate::engine::content::node::{Node, Reader};
use crate::engine::content::picture::parse_colour;
use crate::engine::content::sound::Sound;
use crate::engine::content::sprite::Sprite;
use crate::engine::content::stable_hash::StableHash;
use crate::engine::content::text;
use crate::engine::content::track::Track;
use crate::engine::limits;
use crate::engine::problem::{Problems, Source, unknown};
use indexmap::IndexMap;
use std::collections::BTreeMap;
use std::sync::Arc;

/// An empty name means no script, so that an extending theme can take one away.
pub fn read_script(node: &Node, files: &Files, problems: &Problems) -> Option<Arc<Source>> {
    let name = node.text(problems).filter(|name| !name.is_empty())?;
    let path = problems.at(&node.at, files.find(&files.project_of(&node.at.source.path), "scripts", name))?;
    files.source(&path, problems)
}

fn named<T>(entries: Vec<(&str, &Node)>, read: impl Fn(&str, &Node) -> Option<T>) -> IndexMap<String, T> {
    entries.into_iter().filter_map(|(name, node)| Some((name.to_owned(), read(name, node)?))).collect()
}

pub fn theme(files: &Files, merged: Merged, problems: &Problems) -> Option<Theme> {
    let node = Arc::new(merged.node);
    let mut table = node.reader(problems);
    for read_already in ["format", "extends", "tags"] {
        table.get(read_already);
    }
    let id = files::stem(merged.chain.first()?);
    let layers = table.entries("layers");
    let layer_names: Vec<&str> = layers.iter().map(|(name, _)| *name).collect();
    let tile_px = table.int("tile_px", 1..=256).unwrap_or(16) as u32;
    let background = table.parsed("background", parse_colour).unwrap_or([16, 14, 22, 255]);
    let read_kind = |(name, node)| Kind::read(name, node, &layer_names, tile_px, files, problems);
    let kinds: Vec<Kind> = table.entries("kinds").into_iter().map(read_kind).collect();
    let settings = field::read_all(table.entries("settings"), problems);
    let scene = table.get("scene").and_then(|scene| read_scene(scene, problems));
    let pair = |node: &Node| {
        let pair = node.numbers::<2>("[20, 12]", problems)?;
        let fits = pair.iter().all(|side| (1.0..=100_000.0).contains(side));
        problems.at(&node.at, fits.then_some(pair).ok_or("both sides must be from 1 to 100000".into()))
    };
    let view = table
        .get("view")
        .and_then(pair)
        .or(scene.map(|Scene([left, bottom, right, top])| [right - left, top - bottom]));
    let name = table.text("name").unwrap_or_else(|| text::title(&id));
    let mut theme = Theme {
        name: if merged.inherited_names.contains(&name) { format!("{name} (changed)") } else { name },
        id,
        chain: merged.chain,
        mods: merged.mods,
        description: table.text("description").unwrap_or_default(),
        ticks_per_second: table.number("ticks_per_second", 0.0..=240.0).unwrap_or(8.0),
        players: table.int("players", 1..=limits::PLAYERS.into()).unwrap_or(1) as u8,
        tile_px,
        view: view.unwrap_or([20.0, 12.0]),
        follow: None,
        background,
        scene,
        new_size: table
            .get("new_size")
            .and_then(pair)
            .unwrap_or([20.0, 12.0])
            .map(|side| side.min(limits::MAP_SIDE_CELLS as f64) as i32),
        script: table.get("script").and_then(|script| read_script(script, files, problems)),
        modules: named(table.entries("modules"), |_, script| read_script(script, files, problems)),
        layers: Vec::new(),
        tags: tag_table(&kinds, merged.tags, problems),
        kinds,
        party: table.get("party").and_then(|party| Party::read(party, &settings, problems)),
        seats: table.get("seats").map(|seats| SeatSettings::read(seats, &settings, problems)).unwrap_or_default(),
        settings,
        vars: field::read_all(table.entries("vars"), problems),
        actions: named(table.entries("actions"), |name, node| Some(Action::read(name, node, problems))),
        commands: named(table.entries("commands"), |name, node| Some(Action::read(name, node, problems))),
        sprites: named(table.entries("sprites"), |_, node| {
            Some(Arc::new(Sprite::read(node, tile_px, files, problems)))
        }),
        sounds: named(table.entries("sounds"), |_, node| Some(Arc::new(Sound::read(node, files, problems)))),
        tracks: named(table.entries("tracks"), |name, node| Some(Arc::new(Track::read(name, node, files, problems)))),
        music: String::new(),
        victory_music: String::new(),
        words: Words::read(table.get("words"), problems),
        play_out: table.number("play_out", 0.0..=5.0).unwrap_or(0.0),
        minimap: table.flag("minimap").unwrap_or(true),
        wrap: Wrapping::Always(Wrap::None),
        lettering: Lettering::read(&mut table, background, files),
        uses: Uses::default(),
        score_var: None,
        bonus_var: None,
        solver: Solver::default(),
        starters: Vec::new(),

        node: node.clone(),
        identity: 0,
        files: Default::default(),
    };
    let read_layers: Vec<Option<Layer>> =
        layers.iter().map(|(name, node)| read_layer(name, node, &theme, problems)).collect();
    read_references(&mut table, &mut theme);
    theme.solver = table.get("solver").map(|node| Solver::read(node, &theme, files, problems)).unwrap_or_default();
    let starters = table.entries("starters").into_iter();
    theme.starters = starters.filter_map(|(name, node)| Starter::read(name, node, &theme, problems)).collect();
    table.finish();
    if let Some((_, node)) = layers.get(limits::LAYERS) {
        problems.error(&node.key_at, format!("this is over the limit of {} layers", limits::LAYERS));
        return None;
    }
    theme.layers = read_layers.into_iter().collect::<Option<_>>()?;
    if theme.kinds.is_empty() || theme.layers.is_empty() == theme.scene.is_none() {
        problems.error(&node.at, "a theme needs `extends`, or else `[kinds]` and either `[layers]` or `scene`");
        return None;
    }
    check_kinds(&theme, problems);
    check_carrying(&theme, problems);
    super::controls::warn_of_dead_keys(&theme, problems);
    theme.identity = identity(&theme, merged.hash);
    Some(theme)
}

fn read_scene(node: &Node, problems: &Problems) -> Option<Scene> {
    let [left, bottom, right, top] = node.numbers("[-800, -170, 800, 229]", problems)?;
    let fits = [right - left, top - bottom].iter().all(|side| (1.0..=100_000.0).contains(side));
    let wrong = || "a scene is `[left, bottom, right, top]`, from 1 to 100000 units each way".to_owned();
    problems.at(&node.at, fits.then_some(Scene([left, bottom, right, top])).ok_or_else(wrong))
}

/// The keys that name a var, a setting, a tag or a track, and so are read last.
fn read_references(table: &mut Reader<'_>, theme: &mut Theme) {
    let vars = &theme.vars;
    let var = |name: &str| field::position(vars, name).ok_or_else(|| unknown("var", name, field::names(vars)));
    theme.follow = table.parsed("follow", |name| theme.find_tag(name));
    theme.wrap = table.parsed("wrap", |text| Wrapping::parse(text, &theme.settings)).unwrap_or(theme.wrap);
    theme.score_var = table.parsed("score", var);
    theme.bonus_var = table.parsed("win_bonus", var);
    theme.music = table.parsed("music", |name| theme.music_named(name)).unwrap_or_default();
    theme.victory_music = table.parsed("victory_music", |name| theme.music_named(name)).unwrap_or_default();
}

fn tag_table(
    kinds: &[Kind],
    tags: Vec<String>,
    problems: &Problems,
) -> IndexMap<String, Vec<bool>, rustc_hash::FxBuildHasher> {
    let names = kinds.iter().map(|kind| kind.name.to_string()).chain(tags);
    let mut table: IndexMap<String, Vec<bool>, _> = names.map(|name| (name, Vec::new())).collect();
    if let Some(kind) = kinds.first().filter(|_| table.len() > 2 * limits::KINDS) {
        problems
            .error(&kind.at, format!("this theme is over the limit of {} kinds and tags together", 2 * limits::KINDS));
        table.truncate(2 * limits::KINDS);
    }
    for carriers in table.values_mut() {
        carriers.resize(kinds.len(), false);
    }
    for (index, kind) in kinds.iter().enumerate() {
        for name in kind.tags.iter().map(String::as_str).chain([kind.name.as_str()]) {
            if let Some(carriers) = table.get_mut(name) {
                carriers[index] = true;
            }
        }
    }
    table
}

fn read_layer(name: &str, node: &Node, theme: &Theme, problems: &Problems) -> Option<Layer> {
    let mut table = node.reader(problems);
    let cell_kind = |name: &str| -> Result<KindId, String> {
        let kind = theme.find_kind(name)?;
        if theme[kind].actor { Err(format!("`{name}` is an actor; name a kind of cell")) } else { Ok(kind) }
    };
    let default = table.require("default", "\"empty\"").and_then(|_| table.parsed("default", cell_kind));
    let outside = table.parsed("outside", cell_kind);
    let frame = table.parsed("frame", cell_kind);
    let depth = table.number("depth", -1000.0..=1000.0).unwrap_or(0.0) as f32;
    table.finish();
    Some(Layer { name: name.into(), default: default?, outside: outside.or(default)?, frame, depth })
}

fn check_kinds(theme: &Theme, problems: &Problems) {
    let of_kinds = theme.kinds.iter().flat_map(|kind| kind.tuning.iter().chain(&kind.state));
    for field in of_kinds.chain(&theme.settings) {
        crate::engine::content::scenario::check_asset_names(field, &field.default, &field.at, theme, problems);
        for (inner, list) in field.with_inner().into_iter().filter_map(|inner| Some((inner, inner.entry_of.as_ref()?)))
        {
            let lists = || {
                theme.settings.iter().filter(|own| matches!(own.holds, FieldType::List(_))).map(|own| own.name.as_str())
            };
            if lists().all(|own| own != list) {
                problems.error(&inner.at, unknown("list setting for `entry_of` named", list, lists()));
            }
        }
    }
    let mut glyphs = BTreeMap::new();
    for kind in &theme.kinds {
        if let Some((glyph, first)) = kind.glyph.and_then(|glyph| Some((glyph, glyphs.insert(glyph, &kind.name)?))) {
            let written = theme.node.get("kinds").and_then(|kinds| kinds.get(&kind.name)?.get("glyph"));
            let message = format!("the glyph `{glyph}` belongs to `{first}` already; choose another");
            problems.error(written.map_or(&kind.at, |glyph| &glyph.at), message);
        }
        if theme.layers.is_empty() && !kind.actor {
            problems
                .error(&kind.at, format!("a theme with a `scene` has no cells; give `{}` `actor = true`", kind.name));
        }
        let vars = field::names(&theme.vars).map(|var| format!("vars.{var}"));
        let settings = field::names(&theme.settings).map(|setting| format!("settings.{setting}"));
        let known: Vec<String> = field::names(&kind.state).map(str::to_owned).chain(vars).chain(settings).collect();
        for sprite in kind.sprites() {
            for by in sprite.fields().filter(|by| !known.contains(by)) {
                problems
                    .error(&sprite.at, unknown(&format!("state field of `{}` or var named", kind.name), by, &known));
            }
        }
    }
    let pictures: BTreeMap<u64, _> =
        theme.all_sprites().map(|sprite| (sprite.picture.id, sprite.picture.pixels.dimensions())).collect();
    if pictures.values().map(|&(width, height)| u64::from(width * height)).sum::<u64>() > limits::THEME_PIXELS {
        let message =
            format!("this theme's pictures are over the limit of {} million pixels in all", limits::THEME_PIXELS >> 20);
        problems.error(&theme.node.at, message);
    }
}

fn check_carrying(theme: &Theme, problems: &Problems) {
    let of_kinds = theme.kinds.iter().flat_map(|kind| kind.tuning.iter().chain(&kind.state));
    for field in of_kinds.chain(&theme.settings).filter(|field| field.carry) {
        problems.error(&field.at, format!("only a var can `carry`; declare `{}` under `[vars]`", field.name));
    }
    let of_kinds = theme.kinds.iter().flat_map(|kind| kind.tuning.iter().chain(&kind.state));
    for field in of_kinds.chain(&theme.vars).filter(|field| field.goal) {
        problems
            .error(&field.at, format!("only a setting can be a `goal`; declare `{}` under `[settings]`", field.name));
    }
    let holds_actors = |var: &&field::Field| var.with_inner().iter().any(|inner| inner.holds == FieldType::Object);
    for var in theme.vars.iter().filter(|var| var.carry).filter(holds_actors) {
        problems
            .error(&var.at, format!("`{}` cannot `carry`, as an actor stays in its level; carry its kind", var.name));
    }
}

fn identity(theme: &Theme, tables: StableHash) -> u64 {
    let hash = theme.all_scripts().fold(tables, |hash, script| hash.text(&script.text));
    let assets = theme.all_sprites().map(|sprite| sprite.picture.id).chain(theme.all_sounds().map(|sound| sound.id));
    let fonts = theme.lettering.fonts.values().filter(|font| font.path.is_some()).map(|font| font.id);
    assets.chain(theme.tracks.values().map(|track| track.id)).chain(fonts).fold(hash, StableHash::number).finish()
}
