//! What the window and the simulation's thread tell each other.

use crate::content::grid::CellPos;
use crate::content::input::{Input, Press};
use crate::content::value::{ActorId, Value};
use crate::draw::Motion;
use crate::problem::Problem;
use crate::script::output::{Event, Point};
use crate::script::trace::Target;
use crate::script::{self, Hook};
use crate::sim::journal::{Journal, Mark};
use crate::sim::why::Why;
use crate::sim::{Forecast, Recording, Review, Screen, Setup};
use crate::world::{Tick, World};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub enum Request {
    /// Starts a run under a new number, from its level or from a saved world.
    Start {
        number: u64,
        setup: Setup,
        seed: u64,
        saved: Option<World>,
    },
    Stop,
    /// New rules or a new level, with cells to take from the level even where it did not change.
    Change(Setup, Vec<(usize, CellPos)>),
    /// Begins the run again from another layout of its level.
    Rebase(Setup),
    /// Whether a resumed run had been edited before it was saved.
    MarkEdited(bool),
    Review(Setup),
    Pause(bool),
    /// One tick while paused.
    Step,
    Press(Press),
    Release(Press),
    Tap(Press),
    /// An action that follows the pointer.
    Track(Press),
    Pointer(Option<Point>),
    Hook(Hook, Vec<Value>),
    /// Calls `fire` in an actor's script, as a live edit.
    Fire(ActorId, Value),
    TakeBack,
    /// Starts measuring afresh, or stops.
    Profile(bool),
    /// A multiple of the game's own pace.
    Speed(f64),
    /// What to pause for when it changes.
    Watch(Vec<Target>),
    Travel(Travel),
}

pub enum Travel {
    Seek(Tick),
    /// One tick back.
    Back,
    /// Starts or stops running backwards.
    Rewind(bool),
    TakeOver,
    Loop(Option<[Tick; 2]>),
    /// Puts these inputs ahead of the run, and goes to a tick.
    Show(Vec<Input>, Tick),
    /// What a forecast has worked out for the run of this number.
    Adopt(u64, Box<Journal>),
    Why(Target),
    /// Plays the inputs so far from the start of the newest level.
    Record(Purpose),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Solution,
    Test,
}

#[derive(Clone)]
pub struct Timeline {
    pub first: Tick,
    pub last: Tick,
    pub marks: Arc<Vec<Mark>>,
    pub looped: Option<[Tick; 2]>,
    /// The past was changed, so there is a forecast to show.
    pub altered: bool,
    pub rewound: bool,
    pub ticks_per_second: f64,
}

/// A run at one moment, with all that it takes to draw it.
pub struct Frame {
    pub number: u64,
    pub setup: Setup,
    pub world: World,
    pub seed: u64,
    pub screen: Screen,
    pub motion: Motion,
    pub ticked_at: Instant,
    pub tick_length: Duration,
    /// The cells that the camera follows, by layer.
    pub followed: Vec<(u8, CellPos)>,
    pub turn_based: bool,
    pub edited: bool,
    pub timeline: Timeline,
    /// `None` unless the run is being measured.
    pub profile: Option<Vec<script::profile::Row>>,
}

pub enum Update {
    Frame(Box<Frame>),
    Events(Vec<Event>),
    Review(Setup, Review),
    /// The script error that holds the run up, or `None` once it is gone.
    Stalled(Option<Problem>),
    Notice(&'static str),
    /// These two carry the number of their run.
    Forecast(u64, Forecast, Box<Journal>),
    Why(u64, Why),
    Recorded(Purpose, Result<Box<Recording>, Problem>),
    /// The run has paused because this changed, or because playing back has reached the last input.
    Halted(Option<Target>),
}
