//! The games, levels and themes on offer.

use super::records;
use super::wording::Measure;
use crate::engine::content::campaign::Campaign;
use crate::engine::content::files::{self, Files};
use crate::engine::content::node::Node;
use crate::engine::content::pack::Manifest;
use crate::engine::content::role::{Role, role};
use crate::engine::content::text;
use crate::engine::content::theme::Theme;
use crate::engine::draw::{Drawing, Software};
use crate::engine::problem::{Problem, Problems, first_error, shown, strictly, suggest};
use crate::engine::run::{Loader, Run};
use image::RgbaImage;
use indexmap::IndexSet;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const THUMBNAIL_PX: u32 = 440;
const CLOSE_UP_PX: u32 = 128;
const CLOSE_UP_CELLS: f32 = 4.0;

/// What the library shows of a level.
pub struct Card {
    pub name: String,
    pub description: String,
    /// The name of its table of high scores.
    pub table: String,
    pub measure: Measure,
    pub party_sizes: Vec<u8>,
    pub picture: RgbaImage,
}

/// A theme that a level can be played under, or made for.
#[derive(Clone)]
pub struct ThemeChoice {
    pub path: PathBuf,
    pub name: String,
    /// The theme that it is a mod of, or else its own path.
    pub game: PathBuf,
    /// `None` for a scene, which has no cells.
    pub new_size: Option<[i32; 2]>,
}

/// A file of caves that has not been opened yet.
#[derive(Clone, PartialEq)]
pub struct CaveSet {
    pub path: PathBuf,
    pub name: String,
    pub author: String,
    pub caves: usize,
    /// Why it cannot be read.
    pub fault: Option<String>,
}

/// The places besides the built-in project whose levels are listed.
#[derive(Clone, Default, PartialEq)]
pub struct Library {
    /// Projects, packs, foreign files, and plain folders of levels, in the order that they came.
    projects: Vec<PathBuf>,
    packs: BTreeMap<PathBuf, Manifest>,
    /// Folders of cave files, with what is in them.
    pub shelves: BTreeMap<PathBuf, Arc<[CaveSet]>>,
}

impl Library {
    pub fn projects(&self) -> &[PathBuf] {
        &self.projects
    }

    pub fn packs(&self) -> &BTreeMap<PathBuf, Manifest> {
        &self.packs
    }

    pub fn add(&mut self, files: &Files, project: &Path) {
        if project != files.builtin() && !self.projects.iter().any(|listed| listed == project) {
            self.projects.push(project.into());
        }
    }

    /// The pack has to be mounted.
    pub fn add_pack(&mut self, files: &Files, pack: &Path, manifest: Manifest) {
        self.add(files, pack);
        self.packs.insert(pack.into(), manifest);
    }

    /// Lists a level, and gives the project or the folder that it is listed by.
    pub fn add_level(&mut self, files: &Files, level: &Path) -> PathBuf {
        let project = files.project_of(level);
        let is_in_its_place = level.starts_with(project.join("scenarios"));
        let home = level.parent().filter(|_| !is_in_its_place).map_or(project, Path::to_path_buf);
        self.add(files, &home);
        home
    }

    pub fn remove(&mut self, project: &Path) {
        self.packs.remove(project);
        self.projects.retain(|listed| listed != project);
    }

    /// The themes that a level can name, then the others.
    pub fn theme_paths(&self, files: &Files, level: Option<&Path>) -> Vec<PathBuf> {
        let first = level.map(|level| files.project_of(level)).or(self.projects.last().cloned());
        let first = first.unwrap_or_else(|| files.builtin().into());
        let mut paths = IndexSet::new();
        for project in [&first].into_iter().chain(&self.projects) {
            paths.extend(Theme::names(files, project).iter().filter_map(|name| Theme::find(files, project, name).ok()));
        }
        paths.into_iter().collect()
    }

    pub(super) fn themes(&self, files: &Files, level: Option<&Path>) -> Vec<ThemeChoice> {
        let paths = self.theme_paths(files, level);
        let themes = paths.iter().filter_map(|path| Theme::load(files, path, &Problems::default()));
        themes
            .map(|theme| ThemeChoice {
                path: theme.path().into(),
                game: theme.game().into(),
                new_size: theme.scene.is_none().then_some(theme.new_size),
                name: theme.name,
            })
            .collect()
    }
}

/// A campaign for each folder of scenarios in a project.
pub fn campaigns(files: &Files, project: &Path) -> Vec<Campaign> {
    let found = [files.list(&project.join("scenarios")), files.loose(project)].concat();
    let is_level = |file: &&PathBuf| files::has_extension(file, "toml") && role(files, file) == Role::Scenario;
    let folders: BTreeSet<&Path> = found.iter().filter(is_level).filter_map(|file| file.parent()).collect();
    let mut campaigns: Vec<Campaign> =
        folders.into_iter().map(|folder| Campaign::load(files, folder, &Problems::default())).collect();
    campaigns.sort_by_cached_key(|campaign| {
        let folders: Vec<_> = campaign.folder.iter().map(|name| text::natural_order(&name.to_string_lossy())).collect();
        (campaign.order, folders)
    });
    campaigns
}

/// Every level of a project: those of its campaigns in order, then their titles and endings, and those that no campaign names.
pub fn levels(files: &Files, project: &Path) -> Vec<PathBuf> {
    let campaigns = campaigns(files, project);
    let shown = campaigns.iter().flat_map(|campaign| campaign.title_path().into_iter().chain(campaign.ending_path()));
    campaigns
        .iter()
        .flat_map(Campaign::paths)
        .chain(shown)
        .chain(campaigns.iter().flat_map(Campaign::unlisted_paths))
        .collect()
}

/// A level by its number from 1, its name, or its file's name.
pub fn find_level(files: &Files, pack: &Path, wanted: &str) -> Result<PathBuf, String> {
    let levels = self::levels(files, pack);
    if levels.is_empty() {
        return Err(format!(
            "this pack has no levels; to try its rules, name a level and add `--theme {}`",
            shown(pack)
        ));
    }
    let by_file = |level: &&PathBuf| answers_to(level, files::without_extension(wanted, "toml").unwrap_or(wanted));
    let numbered = wanted.parse::<usize>().ok().and_then(|number| levels.get(number.checked_sub(1)?));
    let is_named =
        |level: &&PathBuf| written_name(files, level).map(|name| text::slug(&name)) == Some(text::slug(wanted));
    numbered.or_else(|| levels.iter().find(|level| by_file(level) || is_named(level))).cloned().ok_or_else(|| {
        let hint = suggest(wanted, levels.iter().map(|level| files::stem(level)));
        format!("no level `{wanted}` in this pack, which has {}{hint}", text::counted(levels.len(), "level"))
    })
}

/// Whether this is its file's name without the extension, perhaps after some of its folders.
pub fn answers_to(level: &Path, name: &str) -> bool {
    level.with_extension("").ends_with(name)
}

/// With a picture of all of the level, or with `is_framed` of what its scripts let the camera show.
fn at_its_start(loader: &mut Loader, files: &Files, path: &Path, is_framed: bool) -> Result<(Run, RgbaImage), Problem> {
    let setup = strictly(|problems| loader.setup(files, path, None, problems))
        .map_err(|problems| first_error(problems, path))?;
    let mut run = Run::new(setup, 1)?;
    let screen = run.whole_screen()?;
    let mut drawing = Drawing::still(&run.setup.rules, run.world(), &screen.shapes);
    if is_framed {
        drawing.view = screen.aim.bounds(run.setup.theme(), run.world());
    }
    let picture = Software::of(&drawing, THUMBNAIL_PX * 2).image;
    Ok((run, picture))
}

/// A few cells around a level's hero, or the middle of a scene, `shape` times as wide as high. It runs scripts, as `card` does.
pub fn close_up(loader: &mut Loader, files: &Files, path: &Path, shape: f32) -> Option<RgbaImage> {
    let (mut run, picture) = at_its_start(loader, files, path, false).ok()?;
    let followed = run.machine.followed_cells();
    let [width, height] = [picture.width() as f32, picture.height() as f32];
    let is_scene = run.setup.theme().scene.is_some();
    let cell = height / run.world().size.height.max(1) as f32;
    let high = if is_scene { height } else { cell * CLOSE_UP_CELLS }.min(height).min(width / shape);
    let actor = || run.world().actors.first().map(|actor| actor.cell());
    let hero = followed.first().map(|(_, pos)| *pos).or_else(actor).filter(|_| !is_scene);
    let [x, y] =
        hero.map_or([width / 2.0, height / 2.0], |pos| [pos.x, pos.y].map(|along| (along as f32 + 0.5) * cell));
    let [left, top] = [(x - high * shape / 2.0).min(width - high * shape), (y - high / 2.0).min(height - high)];
    let cut = image::imageops::crop_imm(&picture, left as u32, top as u32, (high * shape) as u32 + 1, high as u32 + 1);
    Some(image::imageops::resize(
        &*cut,
        (CLOSE_UP_PX as f32 * shape) as u32,
        CLOSE_UP_PX,
        image::imageops::FilterType::Triangle,
    ))
}

/// Runs the level's `start` hook and draws it, so it is no work for the window's thread.
pub fn card(loader: &mut Loader, files: &Files, path: &Path) -> Result<Card, Problem> {
    let (Run { setup, machine, .. }, picture) = at_its_start(loader, files, path, true)?;
    let shrink = picture.width().max(picture.height()).div_ceil(THUMBNAIL_PX);
    Ok(Card {
        name: setup.level.name.clone(),
        description: setup.level.description.clone(),
        table: records::level_table(&files.stored_name(path), setup.level.version(setup.theme()))
            + records::rules_suffix(files, None, &setup.theme().mods).as_str(),
        measure: Measure::of(&setup, machine.ticks_per_second),
        party_sizes: setup.party_sizes().to_vec(),
        picture: image::imageops::thumbnail(
            &picture,
            picture.width().div_ceil(shrink),
            picture.height().div_ceil(shrink),
        ),
    })
}

/// The name of the first built-in level.
pub fn first_level(files: &Files) -> Option<String> {
    let path = campaigns(files, files.builtin()).first()?.paths().next()?.with_extension("");
    path.strip_prefix(files.builtin().join("scenarios")).ok().map(files::slashed)
}

/// The name that a level's file gives it.
pub fn written_name(files: &Files, level: &Path) -> Option<String> {
    Some(Node::load(files, level, &Problems::default())?.get("name")?.as_text()?.into())
}
