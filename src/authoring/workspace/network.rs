//! Hosting and joining from the workshop, and putting a network game into the library.

use super::Workspace;
use crate::engine::content::pack::{self, Pack};
use crate::engine::content::scenario::own_theme;
use crate::engine::content::text::sentence;
use crate::engine::problem::{Problem, first_error, strictly};
use crate::engine::run::Loader;
use crate::engine::script::Hook;
use crate::host::desktop::network::{self, Hosting};
use crate::play::network::Introduction;
use crate::play::{Request, library};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

impl Workspace {
    /// Hosts the open level. It starts by itself if `starts_with` gives a number of people.
    pub fn host(&mut self, hosting: Hosting, own: Introduction, starts_with: Option<usize>) -> Result<(), String> {
        self.play.check_can_host(starts_with.unwrap_or(0))?;
        let (driver, invitation) = hosting.start(own, self.wake.clone());
        self.play.host(driver, invitation, starts_with);
        Ok(())
    }

    pub fn join(&mut self, address: &str, code: &str, own: Introduction) {
        self.play.join(network::join(address, code, own, self.wake.clone()));
    }

    /// Opens a level, or the first of a pack, which goes into the library. For a saved game, gives the request that goes
    /// on with it.
    pub fn begin_to_host(&mut self, path: &Path) -> Result<Option<Request>, Problem> {
        let mut level = path.to_path_buf();
        if pack::is_pack(self.files(), path) {
            let (copy, _) = self.add_pack(path).map_err(|problems| first_error(problems, path))?;
            self.sync();
            level = library::find_level(self.files(), &copy, "1").map_err(|why| Problem::in_file(path, why))?;
        }
        let project = self.files().project_of(&level);
        self.handle(Request::Begin(level));
        let title = self.play.library().packs().get(&project).map(|manifest| manifest.title.clone());
        title.map_or(Ok(None), |title| self.play.offer_position(&project, &title))
    }

    pub(super) fn shelve_kept_games(&mut self) {
        for kept in self.play.take_kept() {
            let notice = match self.shelve(&kept.pack) {
                Ok(title) => match &kept.lack {
                    None => format!("The game is in your library, as {title}."),
                    Some(why) => format!("Saved without a replay, as {title}. {}", sentence(why)),
                },
                Err(problem) => format!("The game is not saved: {}.", problem.message),
            };
            self.play.notify(notice);
        }
    }

    /// Gives its title.
    fn shelve(&mut self, pack: &Pack) -> Result<String, Problem> {
        let name = Path::new("the game");
        let bytes = pack.to_bytes().map_err(|error| Problem::in_file(name, error.to_string()))?;
        let (copy, title) = self.store_pack(name, &bytes).map_err(|problems| first_error(problems, name))?;
        self.sync();
        self.play.offer_position(&copy, &title).map(|_| title)
    }
}

/// A game of the library, with those of its levels that have several seats.
pub struct GameForSeveral {
    pub name: String,
    pub folder: PathBuf,
    /// Each with its path, its name and its seats, if the theme counts them.
    pub levels: Vec<(PathBuf, String, Option<u8>)>,
}

impl Workspace {
    pub fn games_for_several(&self) -> Vec<GameForSeveral> {
        let (files, mut loader) = (self.files(), Loader::default());
        let projects = [files.builtin()].into_iter().chain(self.play.library().projects().iter().map(PathBuf::as_path));
        let mut games = Vec::new();
        for campaign in projects.flat_map(|project| library::campaigns(files, project)) {
            let mut levels = Vec::new();
            let mut for_one = BTreeSet::new();
            for path in campaign.all_paths() {
                // A set of a thousand caves need not be loaded to learn that its theme is for one.
                let Some(theme) = own_theme(files, &path).filter(|theme| !for_one.contains(theme)) else { continue };
                let Ok(setup) = strictly(|problems| loader.setup(files, &path, None, problems)) else { continue };
                if setup.seats() > 1 {
                    levels.push((path, setup.level.name.clone(), setup.counts_its_seats().then(|| setup.seats())));
                } else if setup.theme().players == 1 && !setup.rules.has(Hook::Turn) {
                    for_one.insert(theme);
                }
            }
            games.extend((!levels.is_empty()).then_some(GameForSeveral {
                name: campaign.name,
                folder: campaign.folder,
                levels,
            }));
        }
        games
    }
}
