//! What can be asked of `Play`, and what it has to tell.

use super::network::Order;
use super::playback::Probe;
use super::playback::Purpose;
use super::records::Preferences;
use super::seats::Source;
use crate::engine::content::grid::CellPos;
use crate::engine::content::input::Input;
use crate::engine::content::value::{ActorId, Value};
use crate::engine::problem::Problem;
use crate::engine::run::Setup;
use crate::engine::script::Subject;
use crate::engine::script::output::Event;
use crate::engine::script::trace::Target;
use crate::engine::world::Tick;
use crate::engine::world::plane::Area;
use std::path::PathBuf;

/// What the open level is open for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// A game, with lives and scores.
    #[default]
    Play,
    /// A run in the workshop, which costs no life and sets no score.
    Test,
    /// The level is shown as written, and the run waits.
    Edit,
}

/// Anything that a player or an author can do to a game.
pub enum Request {
    /// Starts a game at a level or a title, within the campaign of its folder.
    Begin(PathBuf),
    /// Opens a game that is by itself, where it was left or where it starts.
    OpenBundle,
    /// Shows the run in the fragment of a link.
    FollowLink(String),
    /// Takes up a game that was left in this folder, by its seed.
    Continue(PathBuf, u64),
    /// Shows the runs behind a high score of the game in this folder, by the score's `replay`.
    Watch(PathBuf, u64),
    /// Leaves the game, which is kept to be continued, and closes its level.
    Close,
    /// The same, but that a hosted game waits for the next `Begin`.
    CloseLevel,
    SetMode(Mode),
    /// Shows the run in place of the level as it is written, without setting it going.
    ShowRun,
    /// Where lives count, it costs one.
    Restart,
    /// Starts the run again from another layout of its level, or with `None` from the level itself, without its card.
    StartFrom(Option<Setup>),
    /// What a card's main button does: starts, goes on from a pause, tries again, or moves to the next level.
    CarryOn,
    /// The same by a key, which does nothing while an ending plays out or the game's keys are still being pressed.
    Dismiss,
    /// Any other key or a click, after the run has ended.
    StillPressing,
    /// Before the program may end: enters the scores under the name in the preferences, and keeps the game.
    Keep,
    /// The same without a word, for a page, which may end or go on.
    KeepQuietly,
    SaveGame,
    ResumeGame,
    /// How many people want to play the next level.
    SetParty(u8),
    /// Plays under another theme, or under each level's own again.
    ChooseTheme(Option<PathBuf>),
    /// Puts a look or a rule mod on or off in the open game, and remembers it.
    ToggleMod(PathBuf),
    /// The mods that the game in a folder is to begin with.
    RememberMods(PathBuf, Vec<PathBuf>),
    /// An answer on the first card, as the values that it gives to settings.
    Choose(Vec<(String, Value)>),
    /// Gives a setting another value for this run only, or with `None` the level's own again.
    Override {
        setting: String,
        value: Option<bool>,
    },
    /// Gives `KIND.TUNING` another value for this game.
    Tune(String, Value),
    Untune,
    SetPreferences(Box<Preferences>),
    /// Writes the preferences, if they have changed.
    KeepPreferences,
    /// The player's own pause, which shows its card.
    TogglePause,
    /// Whether a dialog or a menu has the player's attention, so that the game waits.
    Interrupt(bool),
    /// The window cannot be seen. A running game is paused, and stays so.
    Hide,
    /// A key or a button goes down that gives these actions, each for a player.
    Press(Source, Vec<(String, u8)>),
    Release(Source),
    ReleaseAll,
    /// Where the pointer is on the board.
    Point(Option<CellPos>),
    Click,
    /// What the camera shows, for scripts that draw by that.
    View(Area),
    Answer(AnswerRequest),
    /// One of the theme's own commands, by name.
    ThemeCommand(String),
    TakeBack,
    /// Calls `fire` in an actor's script, as a live edit.
    Fire(ActorId, Value),
    /// Starts measuring the scripts afresh, or stops.
    Profile(bool),
    Probe(Probe),
    /// The object whose lines a probe tells apart from the others'.
    ChooseObject(Subject),
    Time(TimeRequest),
    /// About the seats of a network game.
    Network(Order),
}

/// What the player can do while a question waits.
#[derive(Clone, Copy, Debug)]
pub enum AnswerRequest {
    Previous,
    Next,
    Select(usize),
    /// Gives the selected answer.
    Confirm,
    Give(usize),
}

impl From<AnswerRequest> for Request {
    fn from(request: AnswerRequest) -> Self {
        Self::Answer(request)
    }
}

/// What the timeline can do.
pub enum TimeRequest {
    /// A pause that leaves the board clear, or its end.
    SetPaused(bool),
    Step,
    StepBack,
    Seek(Tick),
    /// Starts or stops running backwards.
    Rewind(bool),
    BackASecond,
    TakeOver,
    Loop(Option<[Tick; 2]>),
    /// Ends the loop, or begins one over what lies ahead or else over the last moments.
    ToggleLoop,
    /// An index into `SPEEDS`.
    SetSpeed(usize),
    /// Whether to pause when this changes.
    Watch(Target, bool),
    Why(Target),
    Record(Purpose),
    /// Starts the open level with these inputs ahead of it, paused at a tick.
    ShowInputs {
        seed: u64,
        inputs: Vec<Input>,
        tick: Tick,
    },
    /// The same with the solution of a level, or of a campaign by its file.
    ShowSolution {
        level: PathBuf,
        tick: Tick,
    },
}

impl From<TimeRequest> for Request {
    fn from(request: TimeRequest) -> Self {
        Self::Time(request)
    }
}

/// Something that has happened, for whoever shows the game.
pub enum News {
    LevelOpened,
    RunStarted,
    /// A sound, a message or an effect from the scripts.
    Event(Event),
    /// A sentence for the user.
    Notice(String),
    /// A request came to nothing because of a file.
    Problem(Problem),
    /// An answer to "why?" is on its way.
    AskedWhy,
    /// The run has paused because this line of this script has run.
    Reached(PathBuf, usize),
    /// The player has moved on from the last card of a game.
    GameFinished,
}

impl From<Preferences> for Request {
    fn from(preferences: Preferences) -> Self {
        Self::SetPreferences(Box::new(preferences))
    }
}
