//! What `Play` and a `Playback` tell each other.

use super::probing::{Lines, Probe};
use crate::engine::content::grid::CellPos;
use crate::engine::content::input::{Input, Press};
use crate::engine::content::value::{ActorId, Value};
use crate::engine::draw::Motion;
use crate::engine::platform::Time;
use crate::engine::problem::Problem;
use crate::engine::run::change::LayerCell;
use crate::engine::run::journal::{Journal, Mark};
use crate::engine::run::why::Why;
use crate::engine::run::{Forecast, Recording, Review, Route, Screen, Setup, Solution};
use crate::engine::script::output::{Event, Point};
use crate::engine::script::trace::Target;
use crate::engine::script::{self, Hook, Subject};
use crate::engine::world::plane::Area;
use crate::engine::world::{Tick, World};
use crate::play::network;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// Counts the runs that were started, so that late word of an earlier one is known for that.
pub type RunNumber = u64;

/// A world to go on from.
pub struct Resumed {
    pub world: World,
    /// It had been edited or rewound before it was saved.
    pub edited: bool,
}

/// What a playback is to do.
pub enum Instruction {
    Start {
        number: RunNumber,
        setup: Setup,
        seed: u64,
        resumed: Option<Box<Resumed>>,
    },
    /// Ends the run, and forgets the levels before it.
    Stop,
    /// Puts the run aside for the next level's. Its inputs to come go on to that if `hands_on`.
    LeaveOnwards {
        hands_on: bool,
    },
    /// Drops the run, and hands all of its inputs to the one that `Return` takes up.
    LeaveBackwards,
    /// Takes up the run that was last put aside, just before its end.
    Return {
        number: RunNumber,
        /// `None` while its files have errors.
        latest: Option<Setup>,
    },
    /// New rules or a new level, with cells to take from the level even where it did not change.
    Change(Setup, Vec<LayerCell>),
    /// The same under another look, which does not count as an edit.
    Restyle(Setup),
    GiveUp,
    /// Puts these inputs ahead of the run, to be played at its own pace.
    Foresee(Vec<Input>),
    /// Begins the run again from another layout of its level.
    BeginFrom(Setup),
    /// Has the theme look at a level as it is written.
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
    /// What the camera shows.
    View(Area),
    /// Answers the question of that tick.
    Choose(Tick, usize),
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
    Probe(Probe),
    /// The object whose lines are told apart from the others'.
    ChooseObject(Subject),
    Seek(Tick),
    StepBack,
    /// Starts or stops running backwards.
    Rewind(bool),
    TakeOver,
    Loop(Option<[Tick; 2]>),
    /// Puts these inputs ahead of the run, and goes so many ticks into them.
    Show(Vec<Input>, Tick),
    /// The same with a replay that has edits.
    ShowEdited(Box<Solution>, Tick),
    /// What a forecast has worked out.
    Adopt(RunNumber, Box<Journal>),
    Why(Target),
    /// Plays the inputs so far from the start of the newest level.
    Record(Purpose),
    /// Plays the inputs of the runs that were put aside along a campaign, and with `with_present` this run's too.
    RecordJourney {
        route: Arc<Route>,
        setup: Setup,
        with_present: bool,
    },
    /// Means nothing to a game that is played alone.
    Network(network::Order),
}

/// What a recording is to become.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Solution,
    /// The solution of a whole campaign.
    WholeSolution,
    Test,
}

/// The stretch of time that a run can be moved in.
#[derive(Clone)]
pub struct Timeline {
    pub first: Tick,
    pub last: Tick,
    /// How many levels before this one it can go back through.
    pub earlier_levels: usize,
    pub marks: Arc<Vec<Mark>>,
    pub looped: Option<[Tick; 2]>,
    /// The past was changed, so there is a forecast to show.
    pub altered: bool,
    pub rewound: bool,
    /// Some of it was played in slow motion, or tick by tick.
    pub slowed: bool,
    /// The computer has given all of its orders.
    pub only_watched: bool,
    pub ticks_per_second: f64,
}

/// A run at one moment, with all that it takes to draw it.
pub struct Frame {
    pub number: RunNumber,
    pub setup: Setup,
    pub world: World,
    /// A later world, which is only to be looked at: the ending as it plays out, or a guest's guess.
    pub later_world: Option<World>,
    pub seed: u64,
    pub screen: Screen,
    pub motion: Motion,
    pub ticked_at: Time,
    pub tick_length: Duration,
    /// The cells that the camera follows, by layer.
    pub followed: Vec<(u8, CellPos)>,
    pub turn_based: bool,
    pub edited: bool,
    pub timeline: Timeline,
    /// `None` unless the run is being measured.
    pub profile: Option<Vec<script::profile::Row>>,
    /// `None` unless they have been asked for.
    pub lines: Option<Lines>,
}

impl Frame {
    /// Whether the run was edited, rewound or slowed, and so sets no high score.
    pub fn is_assisted(&self) -> bool {
        self.edited || self.timeline.rewound || self.timeline.slowed
    }

    pub fn shown_world(&self) -> &World {
        self.later_world.as_ref().unwrap_or(&self.world)
    }
}

/// What a playback has to tell.
pub enum Update {
    Frame(Box<Frame>),
    Events(Vec<Event>),
    /// The run's inputs from this one on, up to the frame that follows.
    Inputs(RunNumber, usize, Vec<Input>),
    Review(Setup, Review),
    /// The script error that holds the run up, or `None` once it is gone.
    Stalled(Option<Problem>),
    Notice(&'static str),
    Forecast(RunNumber, Forecast, Box<Journal>),
    Why(RunNumber, Why),
    Recorded(Purpose, Result<Box<Recording>, Problem>),
    /// The run has paused because this changed, or because playing back has reached the last input.
    Halted(Option<Target>),
    /// It has paused because this line of this script has run.
    Reached(PathBuf, usize),
    Network(network::Report),
}
