//! Turns each key and gamepad button into actions: for the game first, then for a command, then for the screen.

use super::action::{Action, Actions};
use super::bindings;
use super::commands;
use crate::engine::content::theme;
use crate::engine::content::theme::Theme;
use crate::engine::limits;
use crate::engine::script::output::Item;
use crate::play::Source;
use crate::play::devices::PadPress;
use crate::play::playback::Frame;
use crate::play::{AnswerRequest, Pause, Play, Request, TimeRequest};
use crate::ui::common::clipboard;
use crate::ui::common::commands::Command;
use crate::ui::common::key_press::KeyPress;
use crate::ui::common::key_press::{arrow_step, key_name};
use crate::ui::common::offer::Offer;
use egui::Event;
use egui::{Key, Modifiers};

/// The commands whose shortcuts work while a text field or a menu has the keyboard, besides those for code.
const ALWAYS: [Command; 11] = [
    Command::FullScreen,
    Command::Save,
    Command::Quit,
    Command::Switch,
    Command::Studio,
    Command::Outside,
    Command::Search,
    Command::NextTab,
    Command::PreviousTab,
    Command::CloseTab,
    Command::ProjectPanel,
];
/// The commands that a held key repeats.
const REPEATING: [Command; 7] = [
    Command::Undo,
    Command::Redo,
    Command::TakeBack,
    Command::Step,
    Command::StepBack,
    Command::ZoomIn,
    Command::ZoomOut,
];

/// Who has the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    /// The game, the editor or the library.
    Screen,
    /// A text field or a menu.
    Widget,
    Dialog,
}

impl Focus {
    /// Also readies this frame's events for a text field, and takes the focus from a button that should not have it.
    pub fn take(ctx: &egui::Context, play: &Play, has_dialog: bool) -> Self {
        let is_typing = ctx.text_edit_focused();
        if is_typing {
            clipboard::serve_text_field(ctx);
        }
        if has_dialog {
            return Self::Dialog;
        }
        if is_typing || egui::Popup::is_any_open(ctx) {
            return Self::Widget;
        }
        // Arrows, Space and Enter would otherwise wander over the buttons and press them.
        if let Some(focused) = ctx.memory(|memory| memory.focused()).filter(|_| !play.is_editing()) {
            ctx.memory_mut(|memory| memory.surrender_focus(focused));
        }
        Self::Screen
    }

    /// An earlier key of the same frame may have opened a dialog, or closed one.
    pub fn after(self, has_dialog: bool) -> Self {
        match (self, has_dialog) {
            (_, true) => Self::Dialog,
            (Self::Dialog, false) => Self::Widget,
            (other, false) => other,
        }
    }
}

/// This frame's keys and pastes, and the loss of the focus.
pub fn events(ctx: &egui::Context) -> Vec<Event> {
    let matters = |event: &&Event| {
        matches!(event, Event::Key { .. } | Event::WindowFocused(_) | Event::Paste(_) | Event::PasteImage(_))
    };
    ctx.input(|input| input.events.iter().filter(matters).cloned().collect())
}

/// The keys that are down. A key is followed by its place, since what it types may change before it is let go.
#[derive(Default)]
pub struct Keyboard {
    down: Vec<Key>,
    /// The key that last answered a question, which is not the game's until it has been let go.
    answering: Option<Key>,
    /// The key that holds the run going backwards.
    rewinding: Option<Key>,
}

impl Keyboard {
    pub fn hear(&mut self, event: &Event, focus: Focus, play: &Play, offer: &Offer) -> Actions {
        match *event {
            Event::Key { key, physical_key, pressed: false, .. } => self.key_up(physical_key.unwrap_or(key)),
            Event::Key { key, physical_key, modifiers, .. } => {
                let place = physical_key.unwrap_or(key);
                let press = KeyPress::new(key, physical_key, modifiers);
                let is_repeat = self.down.contains(&place);
                if !is_repeat {
                    self.down.push(place);
                }
                match focus {
                    Focus::Screen => self.key_down(place, press, is_repeat, play, offer),
                    Focus::Widget => {
                        let leaves = |command: &Command| {
                            [Command::Leave, Command::Library].contains(command) && !play.in_workshop()
                        };
                        let works = |command: &Command| {
                            ALWAYS.contains(command) || matches!(command, Command::Code(_)) || leaves(command)
                        };
                        Actions::all(Command::for_press(press).into_iter().find(works))
                    }
                    Focus::Dialog => Actions::all((!is_repeat).then_some(Action::DialogKey(key))),
                }
            }
            Event::WindowFocused(false) => self.release_all(),
            _ => Actions::none(),
        }
    }

    /// Lets go of everything, as the window will not hear when the user does.
    pub fn release_all(&mut self) -> Actions {
        self.down.clear();
        Actions::all(self.rewinding.take().map(|_| TimeRequest::Rewind(false))).then(Request::ReleaseAll)
    }

    fn key_up(&mut self, place: Key) -> Actions {
        self.down.retain(|other| *other != place);
        self.answering.take_if(|key| *key == place);
        let stops_rewinding = self.rewinding.take_if(|key| *key == place).map(|_| TimeRequest::Rewind(false));
        Actions::all(stops_rewinding).then(Request::Release(Source::Key(key_name(place))))
    }

    fn key_down(&mut self, place: Key, press: KeyPress, is_repeat: bool, play: &Play, offer: &Offer) -> Actions {
        if let Some(request) = answer_key(place, press.modifiers, play) {
            // A key that was down when the question came is still the game's.
            let is_meant = !is_repeat
                || matches!(request, AnswerRequest::Previous | AnswerRequest::Next)
                    && !play.seats().holds(&Source::Key(key_name(place)));
            self.answering = Some(place).filter(|_| is_meant).or(self.answering);
            return Actions::all(is_meant.then_some(request));
        }
        if is_repeat && self.answering == Some(place) {
            return Actions::none();
        }
        let command = Command::for_press(press).into_iter().find(|&command| offer.can(command));
        if command != Some(Command::Leave)
            && !(is_choosing(play)
                && (arrow_step(press.typed).is_some() || [Key::Space, Key::Enter].contains(&press.typed)))
            && let Some(actions) = game_key(place, press, command, play)
        {
            return actions;
        }
        match command {
            Some(Command::Rewind) if self.rewinding.replace(place) != Some(place) => {
                Actions::one(TimeRequest::Rewind(true))
            }
            Some(Command::Rewind) => Actions::none(),
            Some(command) if !is_repeat || REPEATING.contains(&command) => Actions::one(command),
            None if !is_repeat || play.level().is_none() => Actions::one(Action::ScreenKey(press)),
            _ => Actions::none(),
        }
    }
}

/// A button that the game has no use for works the cards and the library, as a key would.
pub fn hear_pad(press: PadPress, focus: Focus, play: &Play) -> Actions {
    let source = Source::Pad { player: press.player, button: press.button };
    if !press.pressed {
        return Actions::one(Request::Release(source));
    }
    let key = match press.button {
        "South" => Some(Key::Enter),
        "Start" => Some(Key::Escape),
        "East" if focus == Focus::Dialog || play.pause() == Pause::WithCard => Some(Key::Escape),
        "L" => Some(Key::PageUp),
        "R" => Some(Key::PageDown),
        "West" if play.level().is_none() => Some(Key::P),
        "North" if play.level().is_none() => Some(Key::H),
        direction => Key::from_name(direction),
    };
    let as_key = || Actions::all(key.map(|key| Action::ScreenKey(KeyPress::new(key, None, Modifiers::NONE))));
    match focus {
        Focus::Dialog => {
            return Actions::all(matches!(key, Some(Key::Enter | Key::Escape)).then_some(Action::DismissDialog));
        }
        // The name field of the last card has the keyboard.
        Focus::Widget if play.ending().is_none() => return Actions::none(),
        _ if play.pause() == Pause::WithCard && !play.in_workshop() || is_choosing(play) => return as_key(),
        _ => {}
    }
    if let Some(request) = key.and_then(|key| answer_key(key, Modifiers::NONE, play)) {
        return Actions::one(request);
    }
    let is_bound = |_: &Theme, _: &str, action: &theme::Action, player: u8| {
        player == press.player && action.pad.iter().any(|own| own == press.button)
    };
    game_input(&source, play, is_bound).unwrap_or_else(as_key)
}

/// Whether the first card has choices, so that the arrows and Space work those rather than start the game.
fn is_choosing(play: &Play) -> bool {
    let has_choices = |frame: &Frame| frame.screen.card.iter().any(|item| matches!(item, Item::Choice(_)));
    play.is_gathering() || play.in_intro() && play.frame().is_some_and(has_choices)
}

/// What a key at that place does to the question that waits, if there is one.
fn answer_key(place: Key, modifiers: Modifiers, play: &Play) -> Option<AnswerRequest> {
    play.question().filter(|_| !modifiers.command && !modifiers.alt)?;
    Some(match place {
        Key::ArrowUp | Key::W => AnswerRequest::Previous,
        Key::ArrowDown | Key::S => AnswerRequest::Next,
        Key::Enter | Key::Space | Key::Z | Key::X | Key::E => AnswerRequest::Confirm,
        digit => AnswerRequest::Give(digit.name().parse::<usize>().ok()?.checked_sub(1)?),
    })
}

/// `None` when the game has no use for the key. `command` is what the app would make of it.
fn game_key(place: Key, press: KeyPress, command: Option<Command>, play: &Play) -> Option<Actions> {
    let source = Source::Key(key_name(place));
    let seats = play.seats();
    if seats.holds(&source) && !play.is_editing() {
        return Some(Actions::none());
    }
    // A running game that has Ctrl for a key keeps the keys that go with it. One that waits does not.
    let is_for_the_app =
        command.is_some_and(|command| [Command::Save, Command::Quit].contains(&command) || seats.is_withholding());
    let loose = seats.holds_ctrl_or_alt() && !is_for_the_app;
    [true, false].into_iter().find_map(|by_letter| {
        game_input(&source, play, |theme, name, action, player| {
            let bound = bindings::bound(play.preferences(), theme, name, action, player);
            bound.iter().any(|binding| binding.by_letter == by_letter && binding.matches(press, loose))
        })
    })
}

/// Whatever the theme binds to a key or a button. `None` when that is nothing.
fn game_input(
    source: &Source,
    play: &Play,
    is_bound: impl Fn(&Theme, &str, &theme::Action, u8) -> bool,
) -> Option<Actions> {
    let theme = play.good().filter(|_| play.ending().is_none() && !play.is_editing())?.theme();
    let player_for = |name: &str, action: &theme::Action| {
        (1..=limits::PLAYERS).find(|&player| is_bound(theme, name, action, player))
    };
    if let Some((name, _)) = theme.commands.iter().find(|(name, command)| player_for(name, command).is_some()) {
        return Some(Actions::one(commands::of_theme(name)));
    }
    let given: Vec<(String, u8)> =
        theme.actions.iter().filter_map(|(name, action)| Some((name.clone(), player_for(name, action)?))).collect();
    let ends_the_pause = play.is_paused() && *source == Source::Key(key_name(Key::Escape));
    (!given.is_empty() && !ends_the_pause).then(|| Actions::one(Request::Press(source.clone(), given)))
}
