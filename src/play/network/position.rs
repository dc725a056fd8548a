//! Where a saved network game stands. It lies in the game's pack, so that anyone who has that can go on from there.

use super::Lobby;
use crate::engine::content::arrival::Arrival;
use crate::engine::content::files::{self, Bytes, Files};
use crate::engine::content::text;
use crate::engine::limits;
use crate::engine::problem::Problem;
use crate::engine::run::Setup;
use crate::engine::world::World;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub const FILE: &str = "position.json";

/// Who had which seat.
pub type Regulars = BTreeMap<u8, String>;

#[derive(Serialize, Deserialize)]
pub struct Position {
    format: i64,
    /// Within the pack.
    level: String,
    pub theme: String,
    pub mods: Vec<String>,
    pub overrides: Vec<String>,
    pub seats: u8,
    pub regulars: Regulars,
    pub seed: u64,
    pub arrival: Arrival,
    pub world: serde_json::Value,
}

impl Position {
    pub(super) fn of(level: &Path, setup: &Setup, seed: u64, world: &World, lobby: &Lobby) -> Self {
        Self {
            format: limits::FORMAT,
            level: files::slashed(level),
            theme: setup.theme().id.clone(),
            mods: setup.theme().mod_names(),
            overrides: setup.overrides.clone(),
            seats: setup.seats(),
            regulars: lobby.people.iter().filter_map(|person| Some((person.seat?, person.name.clone()))).collect(),
            seed,
            arrival: (*setup.arrival).clone(),
            world: world.save(setup.theme()),
        }
    }

    pub(super) fn to_bytes(&self) -> Bytes {
        // It has nothing that JSON cannot hold.
        serde_json::to_vec(self).unwrap_or_default().into()
    }

    /// That of a mounted pack, with its level's path. `None` if the pack has none.
    pub fn in_pack(files: &Files, pack: &Path) -> Result<Option<(Self, PathBuf)>, Problem> {
        let path = pack.join(FILE);
        if !files.exists(&path) {
            return Ok(None);
        }
        let refused = |why: String| Problem::in_file(&path, format!("the saved game cannot go on: {why}"));
        let text = text::decode(&files.read(&path)?).0;
        let own: Self = serde_json::from_str(&text).map_err(|error| refused(error.to_string()))?;
        if own.format > limits::FORMAT {
            return Err(refused(format!("it has format {}; update Rockery", own.format)));
        }
        let level = pack.join(files::relative(&own.level).map_err(refused)?);
        if !files.exists(&level) {
            return Err(refused("its level is not in the pack".into()));
        }
        Ok(Some((own, level)))
    }
}
