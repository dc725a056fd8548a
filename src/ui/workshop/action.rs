//! What the workshop's panels can ask for.

use super::editor::state::EditorAction;
use super::forms::typed::Typed;
use super::studio::picture::state::PictureAction;
use super::studio::subject::Subject;
use super::tab::Tab;
use crate::authoring::edit::frames::Frames;
use crate::authoring::forms::{Entries, FileSort};
use crate::authoring::project::uses::Thing;
use crate::authoring::recovery::LostWork;
use crate::authoring::slots::Slot;
use crate::authoring::workspace::{Edit, NewLevel, NewProject};
use crate::engine::content::files::Bytes;
use crate::engine::content::grid::CellPos;
use crate::engine::content::pack::Manifest;
use crate::engine::content::picture::Picture;
use crate::engine::content::sound::Sound;
use crate::engine::content::theme::KindId;
use crate::engine::content::value::Value;
use crate::engine::problem::Problem;
use crate::host::desktop::network::Hosting;
use crate::play::network::Wish;
use crate::play::playback::LineStop;
use crate::play::records::Preferences;
use crate::play::{Mode, Request, TimeRequest};
use crate::ui::common::actions::ActionList;
use crate::ui::common::commands::Command;
use crate::ui::player::action as player;
use crate::ui::player::action::CameraMove;
use crate::ui::player::action::WorkshopAction;
use egui::Vec2;
use image::RgbaImage;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What a panel returns.
pub type Actions = ActionList<Action>;

/// One thing for the app to do.
pub enum Action {
    /// Commands, requests to the game, notices, and all else that the player's panels can ask for too.
    Player(player::Action),
    Edit(Edit),
    /// What a form's text field holds now; `None` once that is what is written again.
    Type(Option<Typed>),
    Ask(Question),
    /// Shows the workshop for editing or testing, once any password has been given; or hides it.
    SetMode(Mode),
    /// Brings a tab to the front.
    ShowTab(Tab),
    /// Gives a tab the whole window, or with `None` puts it back.
    Maximise(Option<Tab>),
    Editor(EditorAction),
    View(ViewMove),
    Studio(StudioAction),
    Picture(PictureAction),
    File(FileAction),
    Project(ProjectAction),
    Network(NetworkAction),
    /// Puts a level's solution on the timeline: a broken one at the first tick that differs.
    ShowSolution(PathBuf),
    CancelSearch,
}

impl Action {
    pub const CLOSE_DIALOG: Self = Self::Player(player::Action::CloseDialog);

    pub fn notify(text: impl Into<String>) -> Self {
        Self::Player(player::Action::Notify(text.into()))
    }

    pub fn listen(sound: Sound) -> Self {
        Self::Player(player::Action::Listen(sound))
    }

    pub fn show_problem(problem: Problem) -> Self {
        Self::Player(player::Question::Problem(problem).into())
    }

    pub fn show_problems(heading: String, problems: Vec<Problem>) -> Self {
        Self::Player(player::Question::Problems(heading, problems).into())
    }

    /// Opens a file in the Script tab, at a line from 1.
    pub fn show_line(path: &Path, line: usize) -> Self {
        Self::Player(WorkshopAction::ShowLine(path.into(), line).into())
    }
}

/// A change to the camera of the level as it is written.
pub enum ViewMove {
    /// Pans so that a cell is in view.
    Reveal(CellPos),
    Centre(Vec2),
    Zoom(f32),
    Fit,
}

/// What the studio is about.
pub enum StudioAction {
    Open(Tab),
    Close,
    /// This editor has come to the front.
    InFront(Tab),
    ChooseKind(String),
    ShowScript(PathBuf),
    /// Opens a text, and selects these bytes of it.
    ShowSpan(PathBuf, std::ops::Range<usize>),
    SetStops(Vec<LineStop>),
    /// Whether the next click in the running game chooses an object.
    Pick(bool),
    ShowPicture(Subject),
    /// New text for a script or a TOML file.
    StoreText(PathBuf, String),
    /// Turns to the form, or to the sound, at this place in the theme.
    ShowKey(Slot),
}

/// What the project's panel and the tabs of its documents do.
pub enum ProjectAction {
    /// Goes to another level without a question.
    ShowLevel(PathBuf),
    /// Opens a file in its own editor, and gives it a tab.
    Show(PathBuf),
    /// The same for the file that a key of the theme names.
    ShowNamed(Slot),
    CloseTab(PathBuf),
    MoveTab {
        from: PathBuf,
        to: PathBuf,
    },
    Rename(Thing, String),
    /// Opens a project of the library where it was left.
    Edit(PathBuf),
    Create(NewProject),
    Remove(PathBuf),
}

/// Saving, opening, creating and leaving.
pub enum FileAction {
    /// Asks about unsaved work first.
    Leave(Departure),
    SaveAndLeave(Departure),
    DiscardAndLeave(Departure),
    SaveAs(PathBuf),
    Settle {
        path: PathBuf,
        keep_ours: bool,
    },
    Restore(LostWork),
    DiscardLostWork(LostWork),
    CreateLevel(NewLevel),
    DuplicateLevel {
        name: String,
        with_own_theme: bool,
    },
    RemovePack(PathBuf),
    /// Hands a file to another program.
    OpenOutside {
        path: PathBuf,
        is_text: bool,
    },
    /// Keeps what has been typed for a project's pack, for the next try.
    KeepManifest(PathBuf, Box<TypedManifest>),
}

/// The ways into a network game. Without a name, the one in the preferences is used.
pub enum NetworkAction {
    Host {
        /// `None` is the open one, as it stands.
        level: Option<PathBuf>,
        hosting: Box<Hosting>,
        name: Option<String>,
        wish: Wish,
        starts_with: Option<usize>,
    },
    /// Shows the dialog, which sets out at once if it has a code.
    OfferToJoin(Joining),
    Join(Joining),
}

#[derive(Clone, Default)]
pub struct Joining {
    pub address: String,
    pub code: String,
    pub name: Option<String>,
    pub wish: Wish,
}

/// Something that closes the open level.
#[derive(Clone, Debug)]
pub enum Departure {
    Library,
    /// For the library, at the games in a folder.
    Browse(PathBuf),
    Open(PathBuf),
    NewProject,
    Quit,
}

/// What was typed for a pack, beside what its `pack.toml` said then.
#[derive(Clone)]
pub struct TypedManifest {
    pub written: Manifest,
    pub typed: Manifest,
}

/// The workshop's dialogs.
pub enum Question {
    Confirm(Confirmation),
    Conflict(PathBuf),
    Open,
    OpenFolder,
    SaveAs(PathBuf),
    NewProject,
    /// With its folder, if that is not the open level's.
    NewLevel(Option<PathBuf>),
    NewCampaign,
    NewKind,
    NewScript,
    /// A new entry for the theme's table at a slot.
    Entry(Slot, &'static Entries),
    /// One more key for the list at a slot, which has these.
    BindKey(Slot, Vec<Value>),
    Duplicate,
    Password,
    Resize,
    Replace {
        from: KindId,
        to: KindId,
    },
    Shortcut(KindId),
    Name(Naming),
    Import(Importing),
    /// How to cut a picture into frames for a slot.
    Cut(Slot, RgbaImage),
    /// A new size for the frames of the open sprite.
    CanvasSize(Frames),
    /// Which tiles of a sheet are to be kinds.
    TileSheet(PathBuf, Bytes, Arc<Picture>),
    Pack(PathBuf, Box<TypedManifest>),
    /// Of a project, or of a folder of levels.
    Export(PathBuf),
    /// A level, as BDCFF.
    ExportCave(PathBuf),
    /// With the folder of the game that the library shows.
    Host(Option<PathBuf>),
    Join(Joining),
}

/// What a name is asked for.
pub enum Naming {
    NewTheme,
    KindLike(String),
    /// For the open sprite, which has these.
    Pose(Vec<String>),
    Sprite,
    Rename(Thing),
}

/// What a file is asked for.
pub enum Importing {
    Palette,
    TileSheet,
    Picture(Slot),
    /// To copy in as it is, for a key that names a file or for none.
    File(FileSort, Option<Slot>),
}

/// A question that is answered with one of a few buttons.
pub struct Confirmation {
    pub heading: String,
    pub paragraphs: Vec<String>,
    /// Shown faintly, and scrolled if they are many.
    pub details: Vec<String>,
    /// Enter chooses the first.
    pub choices: Vec<(&'static str, Actions)>,
}

impl From<player::Action> for Action {
    fn from(action: player::Action) -> Self {
        Self::Player(action)
    }
}

impl From<Edit> for Action {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

impl From<Question> for Action {
    fn from(question: Question) -> Self {
        Self::Ask(question)
    }
}

impl From<Confirmation> for Action {
    fn from(confirmation: Confirmation) -> Self {
        Self::Ask(Question::Confirm(confirmation))
    }
}

impl From<EditorAction> for Action {
    fn from(action: EditorAction) -> Self {
        Self::Editor(action)
    }
}

impl From<ViewMove> for Action {
    fn from(change: ViewMove) -> Self {
        Self::View(change)
    }
}

impl From<StudioAction> for Action {
    fn from(action: StudioAction) -> Self {
        Self::Studio(action)
    }
}

impl From<PictureAction> for Action {
    fn from(action: PictureAction) -> Self {
        Self::Picture(action)
    }
}

impl From<FileAction> for Action {
    fn from(action: FileAction) -> Self {
        Self::File(action)
    }
}

impl From<ProjectAction> for Action {
    fn from(action: ProjectAction) -> Self {
        Self::Project(action)
    }
}

impl From<NetworkAction> for Action {
    fn from(action: NetworkAction) -> Self {
        Self::Network(action)
    }
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Player(command.into())
    }
}

impl From<Request> for Action {
    fn from(request: Request) -> Self {
        Self::Player(request.into())
    }
}

impl From<TimeRequest> for Action {
    fn from(request: TimeRequest) -> Self {
        Self::Player(request.into())
    }
}

impl From<Preferences> for Action {
    fn from(preferences: Preferences) -> Self {
        Self::Player(preferences.into())
    }
}

impl From<CameraMove> for Action {
    fn from(change: CameraMove) -> Self {
        Self::Player(change.into())
    }
}
