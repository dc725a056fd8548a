//! What the player's panels can ask for.

use crate::engine::content::sound::Sound;
use crate::engine::problem::Problem;
use crate::play::records::Preferences;
use crate::play::{AnswerRequest, Request, TimeRequest};
use crate::ui::common::actions::ActionList;
use crate::ui::common::commands::Command;
use crate::ui::common::key_press::KeyPress;
use egui::{Key, Vec2};
use std::path::PathBuf;

/// What a panel returns.
pub type Actions = ActionList<Action>;

/// One thing for the app to do.
pub enum Action {
    /// As from a menu. Nothing happens if it is not on offer.
    Command(Command),
    Play(Request),
    Notify(String),
    Ask(Question),
    CloseDialog,
    /// From a gamepad. It closes only a dialog that asks for nothing.
    DismissDialog,
    ToggleFullScreen,
    /// Plays a sound, even while the game is muted.
    Listen(Sound),
    /// Whether a click on the board asks why.
    SetAsking(bool),
    Camera(CameraMove),
    /// A key that neither the game nor a command has taken.
    ScreenKey(KeyPress),
    /// A key that went down while a dialog was open.
    DialogKey(Key),
    /// Only offered where there is a workshop.
    ForWorkshop(WorkshopAction),
}

/// The player's dialogs.
pub enum Question {
    Help,
    Kinds,
    /// Of the game in this folder.
    Scores(PathBuf),
    Controls,
    Commands,
    Share,
    Remix,
    Problem(Problem),
    /// A heading, and the problems under it.
    Problems(String, Vec<Problem>),
}

/// A change to the camera of the running game.
pub enum CameraMove {
    /// To a spot of the plane.
    To(Vec2),
    By(Vec2),
    /// To a spot that is out of view, even away from the heroes, until the next tick.
    Reveal(Vec2),
    /// By so many steps, or with `None` back to the usual.
    Zoom(Option<i32>),
    /// Drops where it has been turned to.
    Forget,
}

/// The ways from the player's screens into the workshop.
pub enum WorkshopAction {
    Edit(PathBuf),
    Open(PathBuf),
    /// A file in the Script tab, at a line from 1.
    ShowLine(PathBuf, usize),
    ShowLineBesideRun(PathBuf, usize),
    Remix(PathBuf),
    RemovePack(PathBuf),
    /// Takes a folder of caves off the library's list.
    ForgetShelf(PathBuf),
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

impl From<Request> for Action {
    fn from(request: Request) -> Self {
        Self::Play(request)
    }
}

impl From<TimeRequest> for Action {
    fn from(request: TimeRequest) -> Self {
        Self::Play(request.into())
    }
}

impl From<AnswerRequest> for Action {
    fn from(request: AnswerRequest) -> Self {
        Self::Play(request.into())
    }
}

impl From<Preferences> for Action {
    fn from(preferences: Preferences) -> Self {
        Self::Play(preferences.into())
    }
}

impl From<Question> for Action {
    fn from(question: Question) -> Self {
        Self::Ask(question)
    }
}

impl From<CameraMove> for Action {
    fn from(change: CameraMove) -> Self {
        Self::Camera(change)
    }
}

impl From<WorkshopAction> for Action {
    fn from(action: WorkshopAction) -> Self {
        Self::ForWorkshop(action)
    }
}
