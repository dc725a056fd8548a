//! Sends each key and gamepad button to the game, the editor or a command.

use super::App;
use super::commands::Command;
use super::dialogs::Dialog;
use crate::content::files;
use crate::content::input::Press;
use crate::content::theme::{Action, Theme};
use crate::script::Hook;
use crate::store::Preferences;
use crate::workspace::simulation::Request;
use egui::{Event, Key, Modifiers};

pub fn binding_key(theme: &Theme, player: u8, action: &str) -> String {
    format!("{}/{player}/{action}", files::stem(theme.game()))
}

/// A player's keys for an action or a command: their own choice, else the theme's.
pub fn bound<'a>(
    preferences: &'a Preferences,
    theme: &Theme,
    name: &str,
    action: &'a Action,
    player: u8,
) -> &'a [String] {
    preferences.keys.get(&binding_key(theme, player, name)).unwrap_or(&action.keys[usize::from(player) - 1])
}

pub fn key_name(key: Key) -> String {
    if is_modifier(key) { format!("{key:?}") } else { key.name().into() }
}

fn is_modifier(key: Key) -> bool {
    matches!(
        key,
        Key::ShiftLeft | Key::ShiftRight | Key::ControlLeft | Key::ControlRight | Key::AltLeft | Key::AltRight
    )
}

/// With `loose`, Ctrl and Alt may be held as well, since the game uses them as keys of their own.
fn matches(binding: &str, key: Key, modifiers: Modifiers, loose: bool) -> bool {
    let (held, name) = binding.rsplit_once('+').filter(|(_, name)| !name.is_empty()).unwrap_or(("", binding));
    let (own, name) = (key_name(key), if name == "Ctrl" { "Control" } else { name });
    if is_modifier(key) {
        return own.starts_with(name) && name.len() > 2;
    }
    let chord = (held.contains("Ctrl"), held.contains("Alt")) == (modifiers.ctrl || modifiers.command, modifiers.alt)
        || (loose && held.is_empty());
    (own.eq_ignore_ascii_case(name) || Key::from_name(name) == Some(key))
        && chord
        && (modifiers.shift || !held.contains("Shift"))
}

impl App {
    pub(super) fn handle_input(&mut self) {
        let (events, typing) = (self.ctx.input(|input| input.events.clone()), self.ctx.text_edit_focused());
        let in_game = self.workspace.level.is_some() && !self.editing;
        // Arrows, Space and Enter would otherwise wander over the buttons and press them.
        if let Some(focused) = self
            .ctx
            .memory(|memory| memory.focused())
            .filter(|_| !typing && self.dialog.is_none() && (in_game || self.workspace.level.is_none()))
        {
            self.ctx.memory_mut(|memory| memory.surrender_focus(focused));
        }
        let mut free = self.dialog.is_none() && !typing;
        for event in events {
            match event {
                Event::Key { key, pressed: false, .. } if self.timeline.rewinding == Some(key) => {
                    self.hold_rewind(None)
                }
                Event::Key { key, pressed: false, .. } => self.release(&key_name(key)),
                Event::WindowFocused(false) => {
                    self.hold_rewind(None);
                    self.play.held.clone().into_iter().for_each(|(source, _)| self.release(&source))
                }
                Event::Key { key, modifiers, repeat, .. } if free => self.key(key, modifiers, repeat),
                Event::Key { key, modifiers, .. } if self.dialog.is_none() => {
                    let while_typing = |command: &Command| {
                        [Command::Save, Command::Quit, Command::Switch, Command::Studio, Command::Outside]
                            .contains(command)
                    };
                    Command::for_key(key, modifiers).filter(while_typing).for_each(|command| self.perform(command));
                }
                Event::Key { key, repeat: false, .. } => self.key_in_dialog(key),
                Event::Copy if free => self.perform(Command::Copy),
                Event::Cut if free => self.perform(Command::Cut),
                Event::Paste(_) if free && self.is_drawing() => self.perform(Command::Paste),
                Event::Paste(text) if free && self.workshop => self.paste(&text),
                _ => {}
            }
            free &= self.dialog.is_none();
        }
        for press in self.gamepads.poll() {
            let source = format!("{} {}", press.player, press.button);
            if !press.pressed {
                self.release(&source);
            } else if free
                && !(in_game
                    && self.game_input(&source, |_, _, action, player| {
                        player == press.player && action.pad.iter().any(|own| own == press.button)
                    }))
            {
                let key = [("South", "Enter"), ("Start", "Escape")]
                    .iter()
                    .find(|(button, _)| *button == press.button)
                    .map_or(press.button, |(_, key)| key);
                Key::from_name(key)
                    .filter(|_| key.len() > 1)
                    .into_iter()
                    .for_each(|key| self.screen_key(key, Modifiers::NONE));
            }
        }
    }

    fn key_in_dialog(&mut self, key: Key) {
        match &self.dialog {
            Some(Dialog::Help) if key == Key::F1 => self.dialog = None,
            Some(Dialog::Kinds) if key == Key::F2 => self.dialog = None,
            _ => {}
        }
    }

    fn release(&mut self, source: &str) {
        let released: Vec<Press> =
            self.play.held.extract_if(.., |(own, _)| own == source).map(|(_, press)| press).collect();
        for press in released.into_iter().filter(|press| self.play.held.iter().all(|(_, other)| other != press)) {
            self.play.withheld.retain(|other| *other != press);
            self.workspace.request(Request::Release(press));
        }
    }

    fn key(&mut self, key: Key, modifiers: Modifiers, repeat: bool) {
        let command = Command::for_key(key, modifiers).find(|&command| self.can(command));
        let drawing = self.is_drawing() && !self.level_has_keys();
        if (self.editing || drawing) && self.editor_key(key, modifiers) {
            return;
        }
        if !self.editing && self.workspace.level.is_some() && command != Some(Command::Leave) {
            let source = key_name(key);
            if self.play.held.iter().any(|(own, _)| *own == source) {
                return;
            }
            let loose = self.play.held.iter().any(|(own, _)| own.starts_with("Control") || own.starts_with("Alt"))
                && command != Some(Command::Save);
            let preferences = self.store.preferences.clone();
            let is_bound = |theme: &Theme, name: &str, action: &Action, player: u8| {
                bound(&preferences, theme, name, action, player)
                    .iter()
                    .any(|binding| matches(binding, key, modifiers, loose))
            };
            if self.game_input(&source, is_bound) {
                return;
            }
        }
        match command {
            Some(Command::Rewind) => self.hold_rewind(Some(key)),
            Some(command)
                if !repeat
                    || matches!(
                        command,
                        Command::Undo
                            | Command::Redo
                            | Command::TakeBack
                            | Command::Step
                            | Command::StepBack
                            | Command::ZoomIn
                            | Command::ZoomOut
                    ) =>
            {
                self.perform(command)
            }
            Some(_) => {}
            None if repeat && self.workspace.level.is_some() => {}
            None => self.screen_key(key, modifiers),
        }
    }

    fn screen_key(&mut self, key: Key, modifiers: Modifiers) {
        match key {
            _ if self.workspace.level.is_none() => self.library_key(key, modifiers),
            _ if self.editing => {}
            Key::Enter | Key::Space => self.carry_on(),
            Key::Escape if self.play.ending.is_some() => {}
            Key::Escape => self.perform(Command::Pause),
            _ if self.workshop && modifiers.is_none() && self.level_has_keys() => drop(self.place_by_shortcut(key)),
            _ => {}
        }
    }

    /// Gives whatever the theme binds to this key or button. False when that is nothing.
    fn game_input(&mut self, source: &str, is_bound: impl Fn(&Theme, &str, &Action, u8) -> bool) -> bool {
        let Some(theme) =
            self.workspace.good.as_ref().map(|good| good.rules.theme.clone()).filter(|_| self.play.ending.is_none())
        else {
            return false;
        };
        let player_for = |name: &str, action: &Action| {
            (1..=crate::limits::PLAYERS).find(|&player| is_bound(&theme, name, action, player))
        };
        if let Some((name, _)) = theme.commands.iter().find(|(name, command)| player_for(name, command).is_some()) {
            self.theme_command(name);
            return true;
        }
        let actions: Vec<(&String, &Action, u8)> =
            theme.actions.iter().filter_map(|(name, action)| Some((name, action, player_for(name, action)?))).collect();
        if actions.is_empty() || (self.play.paused && source == "Escape") {
            return false;
        }
        // Such a key alone may be on its way to a loop or to Ctrl+S, and must not take over or go on from a pause.
        let modifies = ["Shift", "Control", "Alt"].iter().any(|name| source.starts_with(name))
            || actions.iter().all(|(_, action, _)| action.modifier);
        let waits = modifies && (self.play.paused || self.is_in_past() || self.is_looping());
        if !waits {
            (self.play.intro, self.play.paused) = (None, false);
            for press in std::mem::take(&mut self.play.withheld) {
                self.workspace.request(Request::Press(press));
            }
        }
        for (name, action, player) in actions {
            // Someone playing alone can use any player's keys.
            let press = Press::new(name.as_str(), if player > self.play.people { 1 } else { player });
            if action.args.is_empty() {
                self.play.held.push((source.into(), press.clone()));
                if waits { self.play.withheld.push(press) } else { self.workspace.request(Request::Press(press)) }
            } else if let Some(pointer) = self.play.pointer.filter(|_| action.pointer.is_some() && !waits) {
                self.workspace.request(Request::Tap(Press { args: vec![pointer.x.into(), pointer.y.into()], ..press }));
            }
        }
        true
    }

    pub(super) fn theme_command(&mut self, name: &str) {
        let nudge = [
            ("view_left", [-3.0, 0.0]),
            ("view_right", [3.0, 0.0]),
            ("view_up", [0.0, -3.0]),
            ("view_down", [0.0, 3.0]),
        ];
        match (Command::named(name), nudge.iter().find(|(own, _)| *own == name)) {
            (Some(command), _) => self.perform(command),
            (_, Some((_, by))) => self.play.camera.nudge((*by).into()),
            _ if self.play.intro.is_some() => self.play.intro = None,
            _ if self.play.paused => self.play.paused = false,
            _ => self.workspace.request(Request::Hook(Hook::Command, vec![name.into()])),
        }
    }
}
