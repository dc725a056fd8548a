//! Every command, with its label, menu and shortcut in one place. Menus, keys, the palette and F1 all read this.

use super::key_press::KeyPress;
use super::key_press::is_letter;
use crate::engine::content::keys;
use egui::{Key, KeyboardShortcut, Modifiers};

/// What a menu, a shortcut or the command palette can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Library,
    NewProject,
    New,
    Open,
    OpenFolder,
    Save,
    SaveAs,
    Duplicate,
    Pack,
    Export,
    ExportCave,
    Remix,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Delete,
    SelectAll,
    FlipAcross,
    FlipDown,
    Turn,
    Replace,
    Clear,
    Resize,
    Tool(Tool),
    PenDraw,
    PenErase,
    Switch,
    PlayFromHere,
    Pause,
    Step,
    Restart,
    TakeBack,
    Rewind,
    StepBack,
    Slower,
    Faster,
    TakeOver,
    Loop,
    Why,
    WhyEnd,
    SaveTest,
    StoreSolution,
    StoreWholeSolution,
    Solve,
    WatchSolution,
    Timeline,
    FullScreen,
    SaveGame,
    ResumeGame,
    Leave,
    Scores,
    Controls,
    Tuning,
    Share,
    Host,
    Join,
    Workshop,
    ZoomIn,
    ZoomOut,
    Fit,
    Grid,
    Dim,
    Animate,
    Dark,
    ResetLayout,
    Mute,
    Messages,
    Help,
    Kinds,
    Palette,
    Studio,
    Behaviour,
    Outside,
    NewKind,
    TileSheet,
    NewTheme,
    Setup,
    ProjectPanel,
    Search,
    NextTab,
    PreviousTab,
    CloseTab,
    PlainMarks,
    Code(Code),
}

/// What can be asked of the Script tab.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Complete,
    Find,
    Replace,
    GoToLine,
    Indent,
    Outdent,
    Comment,
    MoveUp,
    MoveDown,
    DuplicateLines,
    DeleteLines,
    Definition,
    Back,
    Uses,
    Rename,
    Stop,
    ClearStops,
}

/// What the pointer does in a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Pencil,
    Line,
    Rectangle,
    Fill,
    Scatter,
    Eraser,
    Picker,
    Select,
    Wand,
    Stamp,
    Object,
}

/// When a command is on offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    Level,
    Run,
    Workshop,
}

/// A command's line in the list.
pub struct About {
    pub command: Command,
    pub menu: &'static str,
    pub label: &'static str,
    pub shortcut: Option<KeyboardShortcut>,
    pub needs: Needs,
    /// A line goes above it in its menu.
    pub starts_group: bool,
}

pub const MENUS: [&str; 9] = ["File", "Edit", "Tools", "Code", "Theme", "Game", "Time", "View", "Help"];
/// These show only while the workshop's panels do.
pub const WORKSHOP_MENUS: [&str; 4] = ["Edit", "Tools", "Code", "Theme"];

pub static COMMANDS: std::sync::LazyLock<Vec<About>> = std::sync::LazyLock::new(|| {
    use Command as C;
    use Needs::{Level, Nothing, Run, Workshop};
    let key = |modifiers: Modifiers, key: Key| Some(KeyboardShortcut::new(modifiers, key));
    let plain = Modifiers::NONE;
    let ctrl = Modifiers::COMMAND;
    // Also on macOS, where Cmd+Space never reaches a program.
    let real_ctrl = if cfg!(target_os = "macos") { Modifiers::CTRL } else { ctrl };
    let alt = Modifiers::ALT;
    let shift = Modifiers::SHIFT;
    #[rustfmt::skip]
    let groups = [
        ("File", vec![(C::Library, "Library", key(ctrl, Key::L), Level), (C::NewProject, "New project…", key(ctrl | shift, Key::N), Nothing), (C::New, "New level…", key(ctrl, Key::N), Nothing),
            (C::Open, "Open…", key(ctrl, Key::O), Nothing), (C::OpenFolder, "Open a folder…", key(ctrl | shift, Key::O), Nothing)]),
        ("File", vec![(C::Save, "Save", key(ctrl, Key::S), Level), (C::SaveAs, "Save as…", key(ctrl | shift, Key::S), Level), (C::Duplicate, "New from this one…", key(ctrl, Key::D), Level)]),
        ("File", vec![(C::Pack, "Make a pack…", None, Nothing), (C::Export, "Export…", None, Nothing), (C::ExportCave, "Export as BDCFF…", None, Nothing), (C::Remix, "Remix this game…", None, Nothing)]),
        ("File", vec![(C::Quit, "Quit", key(ctrl, Key::Q), Nothing)]),
        // These come first, since they share some keys with commands that are on offer all the time.
        ("Code", vec![(C::Code(Code::Find), "Find", key(ctrl, Key::F), Workshop), (C::Code(Code::Replace), "Find and replace", key(ctrl, Key::H), Workshop),
            (C::Code(Code::GoToLine), "Go to line", key(ctrl, Key::G), Workshop)]),
        ("Code", vec![(C::Code(Code::Complete), "Complete the word", key(real_ctrl, Key::Space), Workshop), (C::Code(Code::Comment), "Comment out or in", key(ctrl, Key::Slash), Workshop),
            (C::Code(Code::Indent), "Indent", key(ctrl, Key::CloseBracket), Workshop), (C::Code(Code::Outdent), "Outdent", key(ctrl, Key::OpenBracket), Workshop)]),
        ("Code", vec![(C::Code(Code::MoveUp), "Move the line up", key(alt, Key::ArrowUp), Workshop), (C::Code(Code::MoveDown), "Move the line down", key(alt, Key::ArrowDown), Workshop),
            (C::Code(Code::DuplicateLines), "Duplicate the line", key(ctrl | shift, Key::D), Workshop), (C::Code(Code::DeleteLines), "Delete the line", key(ctrl | shift, Key::K), Workshop)]),
        ("Code", vec![(C::Code(Code::Definition), "Go to the definition", key(plain, Key::F12), Workshop), (C::Code(Code::Back), "Go back", key(alt, Key::ArrowLeft), Workshop),
            (C::Code(Code::Uses), "Find the uses", key(shift, Key::F12), Workshop), (C::Code(Code::Rename), "Rename the word…", key(plain, Key::F2), Workshop)]),
        ("Code", vec![(C::Code(Code::Stop), "Pause at this line", key(ctrl, Key::F9), Workshop), (C::Code(Code::ClearStops), "Pause at no line", None, Workshop)]),
        ("Edit", vec![(C::Undo, "Undo", key(ctrl, Key::Z), Workshop), (C::Redo, "Redo", key(ctrl, Key::Y), Workshop)]),
        ("Edit", vec![(C::Cut, "Cut", key(ctrl, Key::X), Workshop), (C::Copy, "Copy", key(ctrl, Key::C), Workshop), (C::Paste, "Paste", key(ctrl, Key::V), Workshop),
            (C::Delete, "Delete", key(plain, Key::Delete), Workshop), (C::SelectAll, "Select all", key(ctrl, Key::A), Workshop)]),
        ("Edit", vec![(C::FlipAcross, "Flip left to right", key(alt, Key::H), Workshop), (C::FlipDown, "Flip top to bottom", key(alt, Key::V), Workshop), (C::Turn, "Turn clockwise", key(alt, Key::T), Workshop),
            (C::Replace, "Replace a kind…", key(ctrl, Key::H), Workshop), (C::Resize, "Resize…", key(ctrl, Key::R), Workshop), (C::Clear, "Clear the level", None, Workshop)]),
        ("Edit", vec![(C::Search, "Search the project", key(ctrl | shift, Key::F), Workshop)]),
        ("Tools", vec![(C::Tool(Tool::Pencil), "Pencil", key(alt, Key::P), Workshop), (C::Tool(Tool::Line), "Line", key(alt, Key::L), Workshop),
            (C::Tool(Tool::Rectangle), "Rectangle", key(alt, Key::R), Workshop), (C::Tool(Tool::Fill), "Fill", key(alt, Key::F), Workshop),
            (C::Tool(Tool::Scatter), "Scatter", key(alt, Key::C), Workshop), (C::Tool(Tool::Eraser), "Eraser", key(alt, Key::E), Workshop),
            (C::Tool(Tool::Picker), "Picker", key(alt, Key::I), Workshop), (C::Tool(Tool::Select), "Select", key(alt, Key::S), Workshop),
            (C::Tool(Tool::Wand), "Select by kind", key(alt, Key::A), Workshop), (C::Tool(Tool::Stamp), "Stamp", key(alt, Key::B), Workshop),
            (C::Tool(Tool::Object), "Object", key(alt, Key::O), Workshop)]),
        ("Tools", vec![(C::PenDraw, "Pen: draw or skip", key(plain, Key::F3), Workshop), (C::PenErase, "Pen: erase or skip", key(plain, Key::F4), Workshop)]),
        ("Theme", vec![(C::Studio, "Theme studio", key(ctrl, Key::T), Level), (C::Setup, "Setup: layers, vars, controls and more", None, Workshop),
            (C::Behaviour, "Edit the behaviour under the pointer", key(ctrl, Key::B), Workshop),
            (C::Outside, "Open in my editor", key(ctrl, Key::E), Workshop)]),
        ("Theme", vec![(C::NewKind, "New kind…", None, Workshop), (C::TileSheet, "Kinds from a tile sheet…", None, Workshop), (C::NewTheme, "New theme from this one…", None, Workshop)]),
        ("Game", vec![(C::Switch, "Switch play and edit", key(plain, Key::F5), Level), (C::PlayFromHere, "Play from here", key(plain, Key::F6), Workshop)]),
        ("Game", vec![(C::Pause, "Pause", key(plain, Key::P), Run), (C::Restart, "Restart", key(plain, Key::R), Run),
            (C::TakeBack, "Take back", key(plain, Key::Backspace), Run), (C::Leave, "Leave the game", key(shift, Key::Escape), Run)]),
        ("Game", vec![(C::SaveGame, "Save the game", key(plain, Key::F8), Run), (C::ResumeGame, "Resume the saved game", key(plain, Key::F9), Level),
            (C::Scores, "High scores", None, Level), (C::Controls, "Change the keys…", None, Level), (C::Tuning, "Tuning", None, Level), (C::Share, "Share this run…", None, Run)]),
        ("Game", vec![(C::Host, "Host a network game…", None, Nothing), (C::Join, "Join a network game…", None, Nothing)]),
        ("Time", vec![(C::Rewind, "Rewind", key(plain, Key::Backspace), Run), (C::StepBack, "One tick back", key(plain, Key::Comma), Run),
            (C::Step, "One tick", key(plain, Key::Period), Run), (C::TakeOver, "Take over from here", key(ctrl, Key::Enter), Run)]),
        ("Time", vec![(C::Slower, "Slower", key(plain, Key::OpenBracket), Run), (C::Faster, "Faster", key(plain, Key::CloseBracket), Run), (C::Loop, "Loop", key(alt, Key::K), Run)]),
        ("Time", vec![(C::Why, "Ask why by clicking", key(alt, Key::W), Run), (C::WhyEnd, "Why did it end?", None, Run)]),
        ("Time", vec![(C::WatchSolution, "Watch the solution", None, Run), (C::StoreSolution, "Store the run as the solution", None, Run), (C::StoreWholeSolution, "Store the game as the campaign's solution", None, Run), (C::SaveTest, "Save the run as a rule test", key(plain, Key::F10), Run),
            (C::Solve, "Search for a solution", None, Workshop)]),
        ("View", vec![(C::Workshop, "Show the workshop", key(plain, Key::F7), Level), (C::Timeline, "Always show the timeline", None, Level),
            (C::FullScreen, "Full screen", key(plain, Key::F11), Nothing), (C::ResetLayout, "Reset the panels", None, Workshop)]),
        ("View", vec![(C::ProjectPanel, "The project's files", key(ctrl, Key::P), Workshop), (C::NextTab, "Next tab", key(ctrl, Key::PageDown), Workshop),
            (C::PreviousTab, "Previous tab", key(ctrl, Key::PageUp), Workshop), (C::CloseTab, "Close the tab", key(ctrl, Key::W), Workshop)]),
        ("View", vec![(C::ZoomIn, "Zoom in", key(plain, Key::Plus), Level), (C::ZoomOut, "Zoom out", key(plain, Key::Minus), Level), (C::Fit, "Zoom to fit", key(ctrl, Key::Num0), Level),
            (C::Grid, "Grid", key(ctrl, Key::G), Workshop), (C::Dim, "Dim the other layers", key(alt, Key::D), Workshop),
            (C::Animate, "Animate the level", None, Workshop), (C::PlainMarks, "Plain marks", key(shift, Key::V), Workshop)]),
        ("View", vec![(C::Dark, "Dark, not light", None, Nothing), (C::Mute, "Mute", key(plain, Key::M), Nothing), (C::Messages, "Show messages", None, Nothing)]),
        ("Help", vec![(C::Help, "Keys and objects", key(plain, Key::F1), Nothing), (C::Kinds, "Statistics of all kinds", key(plain, Key::F2), Level),
            (C::Palette, "Find a command…", key(ctrl, Key::K), Nothing)]),
    ];
    let entries =
        groups.into_iter().flat_map(|(menu, group)| group.into_iter().enumerate().map(move |entry| (menu, entry)));
    entries
        .map(|(menu, (index, (command, label, shortcut, needs)))| About {
            command,
            menu,
            label,
            shortcut,
            needs,
            starts_group: index == 0,
        })
        .collect()
});

impl Command {
    pub fn about(self) -> &'static About {
        COMMANDS.iter().find(|about| about.command == self).unwrap_or(&COMMANDS[0])
    }

    pub fn keys(self, ctx: &egui::Context) -> String {
        self.about()
            .shortcut
            .map(|shortcut| {
                let signs = [("Plus", "+"), ("Minus", "−"), ("OpenBracket", "["), ("CloseBracket", "]")];
                signs.iter().fold(ctx.format_shortcut(&shortcut), |keys, (name, sign)| keys.replace(name, sign))
            })
            .unwrap_or_default()
    }

    /// Those that turn time back, or only make sense with that.
    pub fn is_about_time(self) -> bool {
        self.about().menu == "Time" || [Self::TakeBack, Self::Timeline].contains(&self)
    }

    /// The commands that have this shortcut; the first one that is on offer is meant. A letter goes by what the key
    /// types. So does a symbol, with Shift if the layout needs that, and failing that it goes by its place.
    pub fn for_press(press: KeyPress) -> Vec<Self> {
        let typed = Self::for_key(press.typed, press.modifiers);
        if typed.is_empty() && !is_letter(press.typed) && !is_letter(press.place) {
            Self::for_key(press.place, press.modifiers)
        } else {
            typed
        }
    }

    fn for_key(key: Key, modifiers: Modifiers) -> Vec<Self> {
        let unshifted = Modifiers { shift: false, ..modifiers };
        let (key, modifiers) = match key {
            Key::Equals => (Key::Plus, unshifted),
            Key::Z if modifiers.command && modifiers.shift => (Key::Y, Modifiers::COMMAND),
            Key::Cut => (Key::X, Modifiers::COMMAND),
            Key::Copy => (Key::C, Modifiers::COMMAND),
            Key::Paste => (Key::V, Modifiers::COMMAND),
            _ if keys::is_character(key.name()) && !is_letter(key) => (key, unshifted),
            _ => (key, modifiers),
        };
        let matches =
            |shortcut: KeyboardShortcut| shortcut.logical_key == key && modifiers.matches_exact(shortcut.modifiers);
        COMMANDS.iter().filter(|about| about.shortcut.is_some_and(matches)).map(|about| about.command).collect()
    }

    /// The app's command that a theme can give further keys to under this name.
    pub fn named(name: &str) -> Option<Self> {
        let all = [
            ("pause", Self::Pause),
            ("leave", Self::Leave),
            ("take_back", Self::TakeBack),
            ("mute", Self::Mute),
            ("messages", Self::Messages),
            ("kinds", Self::Kinds),
        ];
        all.into_iter().find(|(own, _)| *own == name).map(|(_, command)| command)
    }
}

/// The editor's keys that are not commands, for F1.
pub const EDITOR_KEYS: [(&str, &str); 8] = [
    ("Arrows", "Move the cursor; with Ctrl, five cells; with Shift, select"),
    ("Enter", "Use the tool at the cursor, or finish its drag; with Shift, the right button's kind"),
    ("Letters, digits", "Place the kind with that shortcut"),
    ("[ and ]", "The previous or next kind"),
    ("Escape", "Drop the drag, the selection and the pen"),
    ("Tab", "Go through the panels' controls"),
    ("Wheel", "Zoom"),
    ("Middle button", "Pan; so does Space with a drag"),
];
