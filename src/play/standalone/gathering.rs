//! Makes a bundle: loads all that a player can reach in a game, and keeps the files that were read.

use super::{Bundle, MENU, checked_manifest, start_level, start_name};
use crate::engine::content::campaign::{self, Campaign};
use crate::engine::content::files::{self, Files, Tree};
use crate::engine::content::pack::{self, Manifest, Pack};
use crate::engine::content::role::{Role, role};
use crate::engine::content::theme::Theme;
use crate::engine::content::{picture, scenario, text};
use crate::engine::problem::{Problem, Problems, strictly};
use crate::engine::run::{Loader, Setup, Solution};
use crate::play::{library, mods};
use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const ICON_PX: u32 = 128;

/// How much of a project a path stands for.
pub struct Scope {
    pub project: PathBuf,
    /// What has to be sound: the project, a folder of levels, or one level.
    pub part: PathBuf,
    campaigns: Vec<Campaign>,
    levels: Vec<PathBuf>,
    /// The level that was asked for.
    start: Option<PathBuf>,
}

fn levels_of(campaign: &Campaign) -> impl Iterator<Item = PathBuf> {
    campaign.title_path().into_iter().chain(campaign.all_paths()).chain(campaign.ending_path())
}

impl Scope {
    /// A pack or a foreign file has to be mounted. A level with doors brings its campaign along.
    pub fn of(files: &Files, path: &Path) -> Result<Self, Problem> {
        let ignored = Problems::default();
        let is_folder = files.is_folder(path);
        let folder = if is_folder { path } else { path.parent().unwrap_or(path) };
        let project = files.project_around(folder);
        let start = match role(files, path) {
            _ if is_folder => None,
            Role::Campaign | Role::Manifest => None,
            Role::Scenario => Some(path.to_path_buf()),
            _ => return Err(Problem::in_file(path, "this is no game; name a project, a pack, a campaign or a level")),
        };
        let has_doors = |level: &Path| {
            Loader::default().setup(files, level, None, &ignored).is_some_and(|setup| setup.rules.calls.uses("go_to"))
        };
        if let Some(level) = start.clone().filter(|level| !has_doors(level)) {
            return Ok(Self { project, part: level.clone(), campaigns: Vec::new(), levels: vec![level], start });
        }
        let (mut campaigns, others): (Vec<_>, Vec<_>) =
            library::campaigns(files, &project).into_iter().partition(|campaign| campaign.folder.starts_with(folder));
        let is_whole = others.is_empty() && !campaigns.is_empty();
        if campaigns.is_empty() && folder != project {
            campaigns.push(Campaign::load(files, folder, &ignored));
        }
        let levels: Vec<PathBuf> = campaigns.iter().flat_map(levels_of).collect();
        if levels.is_empty() {
            return Err(Problem::in_file(path, "there is no level here to play; name a project that has one"));
        }
        let part = if is_whole { project.clone() } else { folder.into() };
        Ok(Self { project, part, campaigns, levels, start })
    }

    fn is_whole(&self) -> bool {
        self.part == self.project
    }

    /// The project's, under the name of the part if only that is taken.
    pub fn manifest(&self, files: &Files, problems: &Problems) -> Manifest {
        let mut manifest = checked_manifest(files, &self.project, problems);
        let written = Manifest::node(files, &self.project, &Problems::default());
        let has_title = self.is_whole() && written.is_some_and(|node| node.get("title").is_some());
        match &self.campaigns[..] {
            [] => {
                let name = library::written_name(files, &self.part);
                manifest.title = name.unwrap_or_else(|| text::title(&files::stem(&self.part)));
            }
            [only] if !has_title => manifest.title.clone_from(&only.name),
            _ => {}
        }
        if let Some(only) = self.campaigns.first().filter(|_| self.campaigns.len() == 1 && manifest.author.is_empty()) {
            manifest.author.clone_from(&only.author);
        }
        if let [only] = &self.campaigns[..]
            && (manifest.description.is_empty() || !self.is_whole())
        {
            manifest.description.clone_from(&only.description);
        }
        if !self.is_whole() {
            manifest.id.clear();
        }
        let is_taken = start_level(files, &self.project, &manifest.start).is_some_and(|own| self.levels.contains(&own));
        if let Some(level) = &self.start {
            manifest.start = start_name(&self.levels, level);
        } else if !is_taken && manifest.start != MENU {
            manifest.start.clear();
        }
        manifest
    }

    /// The mods that the game offers, each with a level that it can play. Only a built-in game offers built-in ones.
    fn mods(&self, files: &Files) -> BTreeMap<PathBuf, PathBuf> {
        let names = Theme::names(files, &self.project);
        let themes = names.iter().filter_map(|name| Theme::find(files, &self.project, name).ok());
        let own: Vec<PathBuf> = themes.filter(|theme| theme.starts_with(&self.project)).collect();
        let mut loader = Loader::default();
        let mut seen = BTreeSet::new();
        let mut found = BTreeMap::new();
        for level in self.levels.iter().filter(|level| seen.insert(scenario::own_theme(files, level))) {
            let offered = mods::offered(&mut loader, files, level, &own);
            found.extend(offered.into_iter().map(|laid| (laid.path, level.clone())));
        }
        found
    }

    /// Every file that playing the game or its solutions reads.
    fn used(&self, files: &Files, icon: Option<&Path>) -> Tree {
        let (mods, ignored) = (self.mods(files), Problems::default());
        let campaigns: Vec<PathBuf> = self.campaigns.iter().map(|own| campaign::file_in(files, &own.folder)).collect();
        let read_all = |files: &Files| {
            let mut loader = Loader::default();
            for file in campaigns.iter().map(PathBuf::as_path).chain(icon) {
                // A campaign need not have a file.
                drop(files.read(file));
            }
            for level in &self.levels {
                loader.setup(files, level, None, &ignored);
            }
            for (laid, level) in &mods {
                loader.with_mods(vec![laid.clone()], |loader| loader.setup(files, level, None, &ignored));
            }
            for solved in self.levels.iter().chain(&campaigns) {
                Solution::load(&mut loader, files, solved, None, &ignored);
            }
        };
        files.noting_reads(read_all).1
    }

    /// What only a remix wants: the notes, and the rule tests of the themes that are `used`.
    fn for_remixing(&self, files: &Files, used: &Tree) -> Tree {
        let is_test = |file: &PathBuf| {
            role(files, file) == Role::Tests
                && scenario::own_theme(files, file).is_some_and(|own| used.contains_key(&own))
        };
        let tests = files.list(&self.project.join("tests")).into_iter().filter(is_test);
        let notes = files.loose(&self.project).into_iter().filter(|file| pack::is_note(file));
        let inside = tests.chain(notes).filter(|file| files.stays_inside(&self.project, file).is_ok());
        inside.filter_map(|file| Some((file.clone(), files.read(&file).ok()?))).collect()
    }

    /// A file's place in the pack, if it belongs there. Levels go where a project has them.
    fn place_in_pack(&self, files: &Files, file: &Path) -> Option<PathBuf> {
        let inner = file.strip_prefix(&self.project).ok()?;
        let is_by_a_level = || self.levels.iter().any(|level| level.parent() == file.parent());
        match inner.parent() {
            _ if inner.starts_with("scenarios") => Some(inner.into()),
            _ if self.project == files.builtin() => None,
            Some(folder) if folder != Path::new("") && is_by_a_level() => Some(Path::new("scenarios").join(inner)),
            _ => Some(inner.into()),
        }
    }

    /// A level with errors goes in as it is.
    pub fn gather(&self, files: &Files) -> Result<Bundle, Vec<Problem>> {
        let manifest = strictly(|problems| Some(self.manifest(files, problems)))?;
        let icon_file = files.find(&self.project, "assets", &manifest.icon).ok();
        let mut used = self.used(files, icon_file.as_deref());
        let drawn = icon_file.and_then(|file| picture::decode(used.get(&file)?).ok());
        let icon =
            picture::encode(&drawn.map(first_frame).map_or_else(|| self.icon_from_a_level(files), squared)).into();
        if self.is_whole() && manifest.remix && self.project != files.builtin() {
            used.append(&mut self.for_remixing(files, &used));
        }
        let (mut tree, mut builtin) = (Tree::new(), Tree::new());
        for (file, bytes) in used {
            files.stays_inside(&files.project_of(&file), &file).map_err(|why| vec![Problem::in_file(&file, why)])?;
            if let Some(place) = self.place_in_pack(files, &file) {
                tree.insert(place, bytes);
            } else if let Ok(place) = file.strip_prefix(files.builtin()) {
                builtin.insert(place.into(), bytes);
            }
        }
        Ok(Bundle { pack: Pack { manifest, tree }, builtin, icon })
    }

    /// The first level's hero, or else a close-up of that level.
    fn icon_from_a_level(&self, files: &Files) -> RgbaImage {
        let first = self.campaigns.first().and_then(|campaign| campaign.paths().next());
        let (level, mut loader) = (first.as_ref().unwrap_or(&self.levels[0]), Loader::default());
        let hero = loader.setup(files, level, None, &Problems::default()).and_then(|setup| hero_of(&setup));
        let picture = hero.map(squared).or_else(|| library::close_up(&mut loader, files, level, 1.0));
        picture.unwrap_or_else(|| RgbaImage::from_pixel(ICON_PX, ICON_PX, Rgba(picture::BLACK)))
    }
}

/// The first picture of what the camera follows.
fn hero_of(setup: &Setup) -> Option<RgbaImage> {
    let theme = setup.theme();
    let sprite = theme[theme.kind_ids().find(|&kind| theme.follows(kind))?].icon();
    let [left, top, width, height] = sprite.region(0, 0);
    let cut = imageops::crop_imm(&sprite.picture.pixels, left, top, width, height).to_image();
    cut.pixels().any(|pixel| pixel[3] > 0).then_some(cut)
}

/// A picture that is at least twice as long as it is across is taken for a strip of frames.
fn first_frame(picture: RgbaImage) -> RgbaImage {
    let (short, long) = (picture.width().min(picture.height()), picture.width().max(picture.height()));
    if long >= 2 * short { imageops::crop_imm(&picture, 0, 0, short, short).to_image() } else { picture }
}

/// In the middle of a clear square. Pixel art stays sharp.
fn squared(picture: RgbaImage) -> RgbaImage {
    let side = picture.width().max(picture.height());
    let mut square = RgbaImage::new(side, side);
    let [left, top] = [picture.width(), picture.height()].map(|length| i64::from(side - length) / 2);
    imageops::replace(&mut square, &picture, left, top);
    match ICON_PX / side {
        0 => imageops::thumbnail(&square, ICON_PX, ICON_PX),
        times => imageops::resize(&square, side * times, side * times, FilterType::Nearest),
    }
}
