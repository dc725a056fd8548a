//! The games and levels on offer, with thumbnails that are made off the window's thread.

use super::Wake;
use super::locate::{self, Role};
use crate::content::campaign::Campaign;
use crate::content::files::Files;
use crate::content::node::Node;
use crate::draw;
use crate::problem::{Problem, Problems, first_error, strictly};
use crate::script;
use crate::sim::Run;
use crate::sim::setup::Loader;
use image::RgbaImage;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

const THUMBNAIL_PX: u32 = 440;

/// What the library shows of a level.
pub struct Card {
    pub name: String,
    pub description: String,
    pub version: u64,
    pub party_sizes: Vec<u8>,
    pub picture: RgbaImage,
}

pub type CardResult = (PathBuf, Result<Card, Problem>);

/// A campaign for each folder of scenarios in a project.
pub fn campaigns(files: &Files, project: &Path) -> Vec<Campaign> {
    let scenarios = project.join("scenarios");
    let found = if files.is_folder(&scenarios) { files.list(&scenarios) } else { files.loose(project) };
    let levels = found.iter().filter(|file| locate::role(files, file) == Role::Scenario);
    let folders: BTreeSet<&Path> = levels.filter_map(|file| file.parent()).collect();
    let mut campaigns: Vec<Campaign> =
        folders.into_iter().map(|folder| Campaign::load(files, folder, &Problems::default())).collect();
    campaigns.sort_by_key(|campaign| campaign.order);
    campaigns
}

fn card(loader: &mut Loader, files: &Files, path: &Path) -> Result<Card, Problem> {
    let setup = strictly(|problems| loader.setup(files, path, None, problems))
        .map_err(|problems| first_error(problems, path))?;
    let mut run = Run::new(setup.clone(), 1)?;
    let shapes = run.screen()?.shapes;
    let picture = draw::render(&setup.rules, run.world(), &shapes, 0, THUMBNAIL_PX * 2);
    let shrink = picture.width().max(picture.height()).div_ceil(THUMBNAIL_PX);
    Ok(Card {
        name: setup.level.name.clone(),
        description: setup.level.description.clone(),
        version: setup.level.version(setup.theme()),
        party_sizes: setup.party_sizes().to_vec(),
        picture: image::imageops::thumbnail(
            &picture,
            picture.width().div_ceil(shrink),
            picture.height().div_ceil(shrink),
        ),
    })
}

/// Makes cards in order, and stops when the receiver is dropped.
pub fn cards(files: Files, paths: Vec<PathBuf>, wake: Wake) -> Receiver<CardResult> {
    let (sender, receiver) = mpsc::channel();
    script::spawn("thumbnails", move || {
        let mut loader = Loader::default();
        for path in paths {
            if sender.send((path.clone(), card(&mut loader, &files, &path))).is_err() {
                return;
            }
            wake();
        }
    });
    receiver
}

/// The name of the first built-in level.
pub fn first_level(files: &Files) -> Option<String> {
    let path = campaigns(files, files.builtin()).first()?.paths().next()?.with_extension("");
    path.strip_prefix(files.builtin().join("scenarios")).ok().map(crate::content::files::slashed)
}

/// The name that a level's file gives it.
pub fn written_name(files: &Files, level: &Path) -> Option<String> {
    Some(Node::load(files, level, &Problems::default())?.get("name")?.as_text()?.into())
}
