//! A run's whole state as plain data: layers, actors, vars and dice. A clone is a cheap snapshot.
//! It uses `content`.

mod change;
mod dice;
pub mod plane;
mod save;
pub mod story;

pub use change::Start;
pub use dice::Dice;

use crate::engine::content::field;
use crate::engine::content::grid::{CellPos, Grid, Piece, Size};
use crate::engine::content::held::Held;
use crate::engine::content::stable_hash::{self, StableHash};
use crate::engine::content::theme::Theme;
use crate::engine::content::value::{ActorId, Text, Value};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use story::{Exit, Question, Staging};

/// How many ticks a run has taken.
pub type Tick = u64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    #[default]
    Playing,
    Won,
    Lost,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        ["playing", "won", "lost"][self as usize]
    }
}

/// An object with a position of its own, rather than a cell.
#[derive(Clone, Debug)]
pub struct Actor {
    pub id: ActorId,
    pub piece: Piece,
    pub x: f64,
    pub y: f64,
    /// Which of the level's actors this began as.
    pub origin: Option<usize>,
}

impl Actor {
    #[inline]
    pub fn cell(&self) -> CellPos {
        CellPos::nearest(self.x, self.y)
    }
}

/// All that a run is at one tick.
#[derive(Clone, Debug)]
pub struct World {
    pub tick: Tick,
    pub outcome: Outcome,
    /// What the player is told about the outcome.
    pub reason: Text,
    pub dice: Dice,
    pub size: Size,
    pub layers: Vec<Grid>,
    /// In order of their ids, which is the order that they were made in.
    pub actors: Vec<Actor>,
    pub next_actor: u32,
    pub settings: Arc<Vec<Value>>,
    pub vars: Vec<Value>,
    pub held: Held,
    /// The first is the one that play waits for.
    pub questions: Vec<Arc<Question>>,
    pub due_end: Option<Arc<story::DueEnd>>,
    pub exit: Option<Arc<Exit>>,
    pub staging: Arc<Staging>,
}

impl World {
    /// A world with no cells and no actors.
    pub fn empty(theme: &Theme) -> Self {
        let defaults = |fields: &[field::Field]| fields.iter().map(|field| field.default.clone()).collect::<Vec<_>>();
        Self {
            tick: 0,
            outcome: Outcome::Playing,
            reason: Text::new(),
            dice: Dice::new(0),
            size: Size::default(),
            layers: Vec::new(),
            actors: Vec::new(),
            next_actor: 0,
            settings: defaults(&theme.settings).into(),
            vars: defaults(&theme.vars),
            held: Held::default(),
            questions: Vec::new(),
            due_end: None,
            exit: None,
            staging: Arc::default(),
        }
    }

    #[inline]
    pub fn actor_index(&self, id: ActorId) -> Option<usize> {
        // Until one is removed, an actor's id is its index.
        if self.actors.get(id.0 as usize).is_some_and(|actor| actor.id == id) {
            return Some(id.0 as usize);
        }
        self.actors.binary_search_by_key(&id, |actor| actor.id).ok()
    }

    pub fn actor(&self, id: ActorId) -> Option<&Actor> {
        self.actor_index(id).map(|index| &self.actors[index])
    }

    /// Those that the camera follows.
    pub fn followed_actors<'a>(&'a self, theme: &'a Theme) -> impl Iterator<Item = &'a Actor> {
        self.actors.iter().filter(|actor| theme.follows(actor.piece.kind))
    }

    pub fn add_actor(&mut self, piece: Piece, x: f64, y: f64, origin: Option<usize>) -> ActorId {
        let id = ActorId(self.next_actor);
        self.next_actor += 1;
        self.actors.push(Actor { id, piece, x, y, origin });
        id
    }

    pub fn var(&self, theme: &Theme, name: &str) -> Option<&Value> {
        field::position(&theme.vars, name).map(|index| &self.vars[index])
    }

    /// Covers the whole state, by names, leaving out what is at its default.
    pub fn hash(&self, theme: &Theme) -> u64 {
        StableHash::default()
            .number(self.position_hash(theme))
            .number(self.tick)
            .number(field::hash_values(theme.settings.iter().zip(self.settings.iter())))
            .finish()
    }

    /// The hash without the tick and the settings: equal for equal positions.
    fn position_hash(&self, theme: &Theme) -> u64 {
        let layer = |(grid, layer): (&Grid, &crate::engine::content::theme::Layer)| {
            stable_hash::mix(grid.hash(theme) ^ stable_hash::of_text(&layer.name))
        };
        let hash = StableHash::default()
            .number(self.outcome as u64)
            .number(self.dice.0)
            .number(self.size.width as u64)
            .number(field::hash_values(theme.vars.iter().zip(&self.vars)))
            .number(self.layers.iter().zip(&theme.layers).map(layer).fold(0, u64::wrapping_add));
        self.hash_story(self.hash_actors(hash, theme), theme, true).finish()
    }

    pub fn hash_actors(&self, hash: StableHash, theme: &Theme) -> StableHash {
        self.actors.iter().fold(hash, |hash, actor| {
            hash.number(actor.id.0.into())
                .number(actor.piece.hash(theme))
                .number(actor.x.to_bits())
                .number(actor.y.to_bits())
        })
    }

    /// Roughly the memory that this world holds beyond what it shares with `other`.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        let cells: usize = self.layers.iter().zip(&other.layers).map(|(own, theirs)| own.bytes_beyond(theirs)).sum();
        let vars = self.vars.iter().enumerate().map(|(var, value)| value.bytes_beyond(other.vars.get(var)));
        let actors =
            self.actors.iter().map(|own| own.piece.bytes_beyond(other.actor(own.id).map(|theirs| &theirs.piece)));
        512 + cells + size_of_val(&self.vars[..]) + size_of_val(&self.actors[..]) + vars.chain(actors).sum::<usize>()
    }

    /// The memory of all state fields and vars, the same for equal worlds however they came about.
    pub fn state_bytes(&self, theme: &Theme) -> usize {
        let cells = self.layers.iter().flat_map(Grid::pieces).map(|piece| piece.bytes(theme));
        cells.fold(self.bytes_outside_cells(theme), usize::saturating_add)
    }

    pub fn bytes_outside_cells(&self, theme: &Theme) -> usize {
        let vars = self.vars.iter().map(|value| value.summary().bytes as usize);
        vars.chain(self.actors.iter().map(|actor| actor.piece.bytes(theme))).fold(0, usize::saturating_add)
    }
}
