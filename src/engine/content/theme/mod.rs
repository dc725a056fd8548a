//! A theme: a game, or a change to one.

mod controls;
mod inherit;
mod kind;
mod lettering;
mod mods;
mod read;
mod solver;
mod starter;
mod words;
mod wrap;

pub use controls::{Action, PAD_BUTTONS, Party, Pointer, SeatSettings, suits_shortcut};
pub use kind::{Edges, Handles, Kind, KindId, RESERVED_FIELDS, parse_glyph};
pub use lettering::{AskLook, Lettering};
pub use mods::Laid;
pub use solver::Solver;
pub use starter::Starter;
pub use words::Words;

pub use wrap::{Wrap, Wrapping};

use super::field::{self, Field};
use super::files::{self, Files};
use super::font::Font;
use super::node::Node;
use super::picture::Colour;
use super::rule_files::RuleFiles;
use super::sound::{Sound, Voice};
use super::sprite::Sprite;
use super::track::{Music, Track};
use crate::engine::problem::{Problems, Source, suggest, unknown};
use indexmap::IndexMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A tag, or a kind's own name used as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TagId(pub usize);

#[derive(Clone, Debug)]
pub struct Layer {
    pub name: String,
    pub default: KindId,
    /// What scripts find beyond the map's edge.
    pub outside: KindId,
    pub depth: f32,
    /// The kind that frames a new level.
    pub frame: Option<KindId>,
}

/// The world of a theme without cells: its left, bottom, right and top, with y pointing up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scene(pub [f64; 4]);

/// The engine's functions that matter beyond their calls, and whether any script has one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Uses {
    /// `pressed`, `released` or `held_for`, which make what is held a part of the run's hash.
    pub presses: bool,
    pub held_for: bool,
    pub ask: bool,
    /// What scripts draw depends on the view.
    pub view: bool,
}

/// A game's rules and looks, with all that it inherits worked in.
#[derive(Clone, Debug)]
pub struct Theme {
    /// The file's name, by which scenarios ask for it.
    pub id: String,
    /// This theme's file, then the ones that it extends.
    pub chain: Vec<PathBuf>,
    /// The themes that have been laid over it, in order.
    pub mods: Vec<Laid>,
    pub name: String,
    pub description: String,
    /// Zero for one tick on each order.
    pub ticks_per_second: f64,
    pub players: u8,
    pub tile_px: u32,
    /// The least that play shows, in cells or scene units.
    pub view: [f64; 2],
    pub follow: Option<TagId>,
    pub background: Colour,
    pub scene: Option<Scene>,
    pub new_size: [i32; 2],
    pub script: Option<Arc<Source>>,
    pub modules: IndexMap<String, Arc<Source>>,
    pub layers: Vec<Layer>,
    pub kinds: Vec<Kind>,
    /// For each kind name and tag, which kinds carry it. Kind names come first, in the kinds' order.
    pub tags: IndexMap<String, Vec<bool>, rustc_hash::FxBuildHasher>,
    pub settings: Vec<Field>,
    pub vars: Vec<Field>,
    pub actions: IndexMap<String, Action>,
    pub commands: IndexMap<String, Action>,
    pub party: Option<Party>,
    pub seats: SeatSettings,
    pub sprites: IndexMap<String, Arc<Sprite>>,
    pub sounds: IndexMap<String, Arc<Sound>>,
    pub tracks: IndexMap<String, Arc<Track>>,
    /// The name of the track that plays unless a level or a script names another; empty for none.
    pub music: String,
    /// The track that plays once a campaign is won; empty for none.
    pub victory_music: String,
    pub words: Words,
    /// For how many seconds the world goes on moving after a run's end, only to be looked at.
    pub play_out: f64,
    /// Whether a level that is much larger than the view gets a small map.
    pub minimap: bool,
    pub wrap: Wrapping,
    pub lettering: Lettering,
    /// What its scripts turn out to call. Compiling them fills this in.
    pub uses: Uses,
    /// The vars that a campaign adds up: always, and after a win.
    pub score_var: Option<usize>,
    pub bonus_var: Option<usize>,
    pub solver: Solver,
    pub starters: Vec<Starter>,

    /// The merged tables, which know the file that each value came from.
    pub node: Arc<Node>,
    /// A hash of its tables, scripts, pictures and sounds, wherever they lie.
    pub identity: u64,
    pub files: RuleFiles,
}

impl std::ops::Index<KindId> for Theme {
    type Output = Kind;

    #[inline]
    fn index(&self, kind: KindId) -> &Kind {
        &self.kinds[usize::from(kind.0)]
    }
}

impl Theme {
    /// Finds a theme's file by name, in a project and then among the built-in ones.
    pub fn find(files: &Files, project: &Path, name: &str) -> Result<PathBuf, String> {
        let file = files::relative(&format!("{}.toml", files::without_extension(name, "toml").unwrap_or(name)))?;
        let found = files.find_by(project, |root| files.with_extension(&root.join("themes").join(&file), "toml"));
        found.unwrap_or_else(|| Err(unknown("theme", name, Self::names(files, project))))
    }

    /// The themes that files in this project can name.
    pub fn names(files: &Files, project: &Path) -> Vec<String> {
        let all = [project, files.builtin()].into_iter().flat_map(|root| files.names_in(&root.join("themes")));
        let mut names: Vec<String> =
            all.filter_map(|file| files::without_extension(&file, "toml").map(str::to_owned)).collect();
        names.sort();
        names.dedup();
        names
    }

    /// Reads as much as can be read. The theme is fit for play only if no error was added.
    pub fn load(files: &Files, path: &Path, problems: &Problems) -> Option<Self> {
        Self::load_with(files, path, &[], problems)
    }

    /// The same, with other themes' own keys laid over it.
    pub fn load_with(files: &Files, path: &Path, mods: &[PathBuf], problems: &Problems) -> Option<Self> {
        let (theme, read) =
            files.noting_reads(|files| read::theme(files, inherit::resolve(files, path, mods, problems)?, problems));
        Some(Self { files: RuleFiles::of(files, path, mods, read), ..theme? })
    }

    /// Finds the mods that a replay or a test names.
    pub fn find_all(files: &Files, project: &Path, names: &[String]) -> Result<Vec<PathBuf>, String> {
        names.iter().map(|name| Self::find(files, project, name)).collect()
    }

    pub fn mod_names(&self) -> Vec<String> {
        self.mods.iter().map(|laid| files::stem(&laid.path)).collect()
    }

    /// A theme's tables laid over those that it extends, whether or not they make a sound theme.
    pub fn merged(files: &Files, path: &Path) -> Option<Node> {
        inherit::resolve(files, path, &[], &Problems::default()).map(|merged| merged.node)
    }

    /// Whether both were read from the same files, with the same contents.
    pub fn is_same(&self, other: &Self) -> bool {
        self.identity == other.identity
            && self.chain == other.chain
            && self.mods == other.mods
            && self.files.files.keys().eq(other.files.files.keys())
    }

    /// The file of the theme at the root of `extends`: themes of one game share it.
    pub fn game(&self) -> &Path {
        self.chain.last().map_or(Path::new(""), PathBuf::as_path)
    }

    pub fn path(&self) -> &Path {
        self.chain.first().map_or(Path::new(""), PathBuf::as_path)
    }

    pub fn kind_ids(&self) -> impl Iterator<Item = KindId> + use<> {
        (0..self.kinds.len() as u16).map(KindId)
    }

    pub fn kind_named(&self, name: &str) -> Option<KindId> {
        self.tags.get_index_of(name).filter(|&index| index < self.kinds.len()).map(|index| KindId(index as u16))
    }

    pub fn find_kind(&self, name: &str) -> Result<KindId, String> {
        let known = || self.kinds.iter().map(|kind| kind.name.as_str());
        self.kind_named(name)
            .ok_or_else(|| format!("no kind `{name}` in theme `{}`{}", self.id, suggest(name, known())))
    }

    pub fn find_tag(&self, name: &str) -> Result<TagId, String> {
        let missing = || format!("no kind or tag `{name}` in theme `{}`{}", self.id, suggest(name, self.tags.keys()));
        self.tags.get_index_of(name).map(TagId).ok_or_else(missing)
    }

    pub fn find_layer(&self, name: &str) -> Result<usize, String> {
        let found = self.layers.iter().position(|layer| layer.name == name);
        found.ok_or_else(|| unknown("layer", name, self.layers.iter().map(|layer| &layer.name)))
    }

    #[inline]
    pub fn has_tag(&self, kind: KindId, tag: TagId) -> bool {
        self.tags[tag.0][usize::from(kind.0)]
    }

    /// Whether the camera follows objects of this kind.
    pub fn follows(&self, kind: KindId) -> bool {
        self.follow.is_some_and(|tag| self.has_tag(kind, tag))
    }

    /// The layer that the editor shows, hides and locks this kind with.
    pub fn editor_layer(&self, kind: KindId) -> &str {
        let own = self.layers.get(self[kind].layer).map_or("objects", |layer| &layer.name);
        self[kind].actor_layer.as_deref().unwrap_or(own)
    }

    /// One of the theme's named sprites, else the sprite of the kind with that name.
    pub fn find_sprite(&self, name: &str) -> Result<&Arc<Sprite>, String> {
        let found = self.sprites.get(name).or_else(|| self.kind_named(name).map(|kind| &self[kind].sprite));
        let known = || self.sprites.keys().map(String::as_str).chain(self.kinds.iter().map(|kind| kind.name.as_str()));
        found.ok_or_else(|| unknown("sprite", name, known()))
    }

    /// Succeeds when the theme or any of its kinds has a sound of that name.
    pub fn check_sound(&self, name: &str) -> Result<(), String> {
        let known = || self.sounds.keys().chain(self.kinds.iter().flat_map(|kind| kind.sounds.keys()));
        if known().any(|own| own == name) { Ok(()) } else { Err(unknown("sound", name, known())) }
    }

    pub fn find_track(&self, name: &str) -> Result<&Arc<Track>, String> {
        self.tracks.get(name).ok_or_else(|| unknown("entry under `[tracks]` named", name, self.tracks.keys()))
    }

    /// Reads a theme's or a level's `music`. An empty name stands for silence.
    pub fn music_named(&self, name: &str) -> Result<String, String> {
        if name.is_empty() { Ok(String::new()) } else { self.find_track(name).map(|track| track.name.clone()) }
    }

    /// The length of one pixel of art, in cells or scene units.
    pub fn pixel(&self) -> f64 {
        if self.scene.is_some() { 1.0 } else { 1.0 / f64::from(self.tile_px) }
    }

    /// The height of letters unless another is asked for. A font of pixels has it in whole pixels of art.
    pub fn text_height(&self, font: &Font) -> f64 {
        let usual = if self.scene.is_some() { 16.0 } else { 0.45 };
        let own = font.size_px().map(|size| f64::from(size) * self.pixel());
        own.map_or(usual, |own| own * (usual / own).round().max(1.0))
    }

    /// The files of its pictures, sounds, music and fonts.
    pub fn asset_paths(&self) -> impl Iterator<Item = &PathBuf> {
        let sounds = self.all_sounds().filter_map(|sound| match &sound.voice {
            Voice::File(path, _) => Some(path),
            Voice::Synth(_) => None,
        });
        let tracks = self.tracks.values().filter_map(|track| match &track.music {
            Music::File(path, _) => Some(path),
            Music::Tune(_) => None,
        });
        let fonts = self.lettering.fonts.values().filter_map(|font| font.path.as_ref());
        self.all_sprites().filter_map(|sprite| sprite.path.as_ref()).chain(sounds).chain(tracks).chain(fonts)
    }

    pub fn all_sprites(&self) -> impl Iterator<Item = &Arc<Sprite>> {
        self.sprites.values().chain(self.kinds.iter().flat_map(Kind::sprites))
    }

    pub fn all_sounds(&self) -> impl Iterator<Item = &Arc<Sound>> {
        self.sounds.values().chain(self.kinds.iter().flat_map(|kind| kind.sounds.values()))
    }

    pub fn all_scripts(&self) -> impl Iterator<Item = &Arc<Source>> {
        let of_kinds = self.kinds.iter().filter_map(|kind| kind.script.as_ref());
        self.script.iter().chain(self.modules.values()).chain(of_kinds).chain(&self.solver.script)
    }

    /// Applies `KIND.TUNING=VALUE`.
    pub fn set_tuning(&mut self, kind: &str, name: &str, value: &str) -> Result<(), String> {
        let id = self.find_kind(kind)?;
        let tuning = &mut self.kinds[usize::from(id.0)].tuning;
        let index = field::position(tuning, name)
            .ok_or_else(|| format!("`{kind}` has no tuning value `{name}`{}", suggest(name, field::names(tuning))))?;
        tuning[index].default = tuning[index].parse(value)?;
        Ok(())
    }

    /// Whether a world made under `other` can be used under this theme as it is.
    pub fn same_shape(&self, other: &Self) -> bool {
        let same_kind = |(a, b): (&Kind, &Kind)| (&a.name, &a.state, a.actor) == (&b.name, &b.state, b.actor);
        self.layers.iter().map(|layer| &layer.name).eq(other.layers.iter().map(|layer| &layer.name))
            && self.kinds.len() == other.kinds.len()
            && self.kinds.iter().zip(&other.kinds).all(same_kind)
    }
}
