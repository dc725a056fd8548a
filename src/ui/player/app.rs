//! The window of a program that only plays.

use super::action::{Action, Actions, Question};
use super::dialogs::Dialog;
use super::keyboard::{Focus, Keyboard};
use super::screens::Screens;
use super::shared::Shared;
use super::{commands, dialogs, keyboard, menus, tuning};
use crate::engine::platform;
use crate::play::devices::Devices;
use crate::play::{Pause, Play, Request, TimeRequest};
use crate::ui::common::commands::Command;
use crate::ui::common::dialog;
use crate::ui::common::dialog::Manner;
use crate::ui::common::offer::{Offer, Standing};
use crate::ui::common::window;
use egui::{Ui, ViewportCommand};

/// Owns the game and the panels, and carries out what the panels return.
pub struct PlayerApp {
    ctx: egui::Context,
    play: Play,
    shared: Shared,
    screens: Screens,
    keyboard: Keyboard,
    dialog: Option<Box<dyn Dialog>>,
}

impl PlayerApp {
    /// A game that is by itself opens at once. Otherwise it begins in the library.
    pub fn new(ctx: &egui::Context, play: Play, devices: Box<dyn Devices>) -> Self {
        let mut app = Self {
            ctx: ctx.clone(),
            play,
            shared: Shared::new(ctx, devices),
            screens: Screens::default(),
            keyboard: Keyboard::default(),
            dialog: None,
        };
        if let Some(icon) = app.play.bundle().and_then(|bundle| bundle.icon_pixels()) {
            app.shared.show_icon(&icon);
        }
        if let Some(size) = app.play.preferences().window_size {
            ctx.send_viewport_cmd(ViewportCommand::InnerSize(size.map(f32::from).into()));
        }
        app.ask(Request::OpenBundle);
        app
    }

    pub fn play(&self) -> &Play {
        &self.play
    }

    /// For what happens outside the window, such as to the page around it.
    pub fn ask(&mut self, request: Request) {
        self.apply(Actions::one(request));
        self.ctx.request_repaint();
    }

    /// The window cannot be seen: the game waits, and is silent.
    pub fn hide(&mut self) {
        let mut actions = self.keyboard.release_all();
        actions.extend(self.shared.wait_unseen(&self.play));
        self.apply(actions);
    }

    fn offer(&self) -> Offer {
        Offer::new(|about| {
            let standing = self.standing(about.command)?;
            Some(Standing { enabled: standing.enabled && commands::is_in_place(about, &self.play), ..standing })
        })
    }

    /// A game that is by itself has what its author allows and its host can do.
    fn standing(&self, command: Command) -> Option<Standing> {
        let usual = commands::standing(command, &self.play, self.shared.is_asking());
        let Some(manifest) = self.play.bundle().map(|bundle| &bundle.pack.manifest) else { return usual };
        let page = self.shared.page();
        match command {
            _ if command.is_about_time() => usual.filter(|_| manifest.rewind),
            Command::Tuning => {
                let has_any = self.play.good().is_some_and(|good| tuning::has_any(good.theme()));
                (manifest.tuning && has_any).then(|| Standing::switch(self.screens.shows_tuning))
            }
            Command::Share => page.map(|_| {
                Standing::when(
                    self.play.frame().is_some_and(|frame| frame.world.tick > 0) && self.play.showing().is_none(),
                )
            }),
            Command::Remix => page.filter(|_| manifest.remix).map(|_| Standing::when(true)),
            Command::Quit => usual.filter(|_| page.is_none()),
            Command::FullScreen => usual.filter(|_| page.is_none_or(|page| page.can_fill_the_screen())),
            Command::Controls => usual.filter(|_| !self.shared.is_touched()),
            Command::Palette | Command::Dark | Command::Messages => None,
            _ => usual,
        }
    }

    fn apply(&mut self, actions: Actions) {
        for news in self.play.take_news() {
            let following = self.shared.take_in(news, &self.play);
            self.apply(following);
        }
        for action in actions {
            let following = self.carry_out(action);
            self.apply(following);
        }
    }

    fn carry_out(&mut self, action: Action) -> Actions {
        match action {
            Action::Command(command) if self.offer().can(command) => return self.perform(command),
            Action::Command(_) | Action::ForWorkshop(_) => {}
            Action::Play(request) => self.play.handle(request),
            Action::Notify(text) => self.shared.notify(text),
            Action::Ask(question) => self.dialog = Some(dialogs::open(question)),
            Action::CloseDialog => self.dialog = None,
            Action::DismissDialog => drop(self.dialog.take_if(|dialog| dialog.manner().asks_for_nothing())),
            Action::ToggleFullScreen => self.shared.toggle_full_screen(),
            Action::DialogKey(key) => drop(self.dialog.take_if(|dialog| dialog.manner() == Manner::Page(key))),
            Action::Listen(sound) => self.shared.listen(&sound, &self.play),
            Action::SetAsking(asking) => self.shared.set_asking(asking),
            Action::Camera(change) => self.screens.view.move_camera(change),
            Action::ScreenKey(press) => return self.screens.key(press, &self.play).unwrap_or(Actions::none()),
        }
        Actions::none()
    }

    fn perform(&mut self, command: Command) -> Actions {
        match command {
            Command::Library | Command::Leave => {
                self.screens.library.return_from(&self.play);
                self.screens.shows_tuning = false;
                Actions::one(Request::Close)
            }
            Command::Quit => {
                self.ctx.send_viewport_cmd(ViewportCommand::Close);
                self.before_quitting()
            }
            Command::Tuning => {
                self.screens.shows_tuning ^= true;
                Actions::all(
                    (self.screens.shows_tuning && self.play.pause() == Pause::WithCard)
                        .then_some(TimeRequest::SetPaused(true)),
                )
            }
            Command::Share => Actions::one(Question::Share),
            Command::Remix => Actions::one(Question::Remix),
            _ => commands::perform(command, &self.play, self.shared.is_asking()),
        }
    }

    /// Keeps the game, and the window's size.
    fn before_quitting(&self) -> Actions {
        let mut preferences = self.play.preferences().clone();
        preferences.window_size = window::own_size(&self.ctx).or(preferences.window_size);
        Actions::one(Request::Keep).then(preferences)
    }

    fn hear_input(&mut self) {
        let focus = Focus::take(&self.ctx, &self.play, self.dialog.is_some());
        for event in keyboard::events(&self.ctx) {
            let offer = self.offer();
            let actions = self.keyboard.hear(&event, focus.after(self.dialog.is_some()), &self.play, &offer);
            self.apply(actions);
        }
        for press in self.shared.pad_presses() {
            self.apply(keyboard::hear_pad(press, focus.after(self.dialog.is_some()), &self.play));
        }
    }

    fn show(&mut self, ui: &mut Ui) -> Actions {
        let offer = self.offer();
        let cx = self.shared.context(&self.play, &offer, self.dialog.is_some());
        let mut actions = if cx.manifest().is_some() { Actions::none() } else { menus::bar(ui, cx, |_| {}) };
        actions.extend(match self.play.level() {
            None => self.screens.library.show(ui, cx, &|_, _| None, |_| {}),
            Some(_) => self.screens.show_game(ui, cx),
        });
        if let Some(open) = &mut self.dialog {
            let (answers, is_dismissed) = dialog::show(ui.ctx(), open.name(), open.manner(), |ui| open.show(ui, cx));
            actions.extend(is_dismissed.then_some(Action::CloseDialog));
            actions.extend(answers);
        }
        actions
    }
}

impl eframe::App for PlayerApp {
    /// Called before each frame, and in place of one while the window is hidden.
    fn logic(&mut self, ctx: &egui::Context, _frame: &mut eframe::Frame) {
        self.play.advance(platform::now());
        let last = if window::is_asked_to_close(ctx) { self.before_quitting() } else { Actions::none() };
        self.apply(last);
        if window::is_hidden(ctx) {
            self.hide();
        }
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.shared.begin_frame(&self.play, false);
        self.hear_input();
        let actions = self.show(ui);
        if !actions.is_empty() {
            self.ctx.request_repaint();
        }
        self.apply(actions);
        let actions = self.shared.end_frame(&self.play, self.dialog.is_some());
        self.apply(actions);
    }
}
