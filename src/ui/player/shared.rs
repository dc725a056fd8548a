//! What the player's panels have in common, and what becomes of the news from `Play`.

use super::action::{Action, Actions};
use super::action::{CameraMove, Question, WorkshopAction};
use super::context::Context;
use super::effects::Effects;
use super::notices::Notices;
use crate::engine::content::sound::Sound;
use crate::engine::draw;
use crate::engine::script::output::Event;
use crate::play::devices::{Background, Devices, PadPress, Page, SoundRequest};
use crate::play::{News, Play, Request};
use crate::ui::common::atlas::{Atlas, colour_image};
use crate::ui::common::commands::Command;
use crate::ui::common::event_order::EventOrder;
use crate::ui::common::offer::Offer;
use crate::ui::common::splitters::SplitterNames;
use crate::ui::common::{look, window};
use egui::ViewportCommand;

/// The owner of what a `Context` lends, apart from the game itself.
pub struct Shared {
    ctx: egui::Context,
    atlas: Atlas,
    effects: Effects,
    devices: Box<dyn Devices>,
    notices: Notices,
    asking: bool,
    is_touched: bool,
    icon: Option<egui::TextureHandle>,
    title: String,
    /// What the devices were last told to keep playing.
    background: Background,
}

impl Shared {
    /// Also gives the window its look.
    pub fn new(ctx: &egui::Context, devices: Box<dyn Devices>) -> Self {
        look::install(ctx);
        ctx.add_plugin(EventOrder::default());
        ctx.add_plugin(SplitterNames);
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        let is_touched = devices.page().is_some_and(|page| page.is_for_fingers());
        look::size_for_fingers(ctx, is_touched);
        Self {
            ctx: ctx.clone(),
            is_touched,
            icon: None,
            atlas: Atlas::default(),
            effects: Effects::default(),
            devices,
            notices: Notices::default(),
            asking: false,
            title: String::new(),
            background: Background::default(),
        }
    }

    pub fn context<'a>(&'a self, play: &'a Play, offer: &'a Offer, has_dialog: bool) -> Context<'a> {
        Context {
            play,
            offer,
            atlas: &self.atlas,
            effects: &self.effects,
            notices: &self.notices,
            devices: &*self.devices,
            asking: self.asking,
            has_dialog,
            is_touched: self.is_touched,
            icon: self.icon.as_ref(),
        }
    }

    pub fn is_asking(&self) -> bool {
        self.asking
    }

    pub fn is_touched(&self) -> bool {
        self.is_touched
    }

    pub fn page(&self) -> Option<&dyn Page> {
        self.devices.page()
    }

    pub fn show_icon(&mut self, icon: &image::RgbaImage) {
        self.icon = Some(self.ctx.load_texture("icon", colour_image(icon), egui::TextureOptions::LINEAR));
    }

    /// Touch controls come with the first touch, and go with the first key or gamepad button. Typing a name changes nothing.
    fn follow_touches(&mut self, play: &Play) {
        let has = |is_wanted: fn(&egui::Event) -> bool| self.ctx.input(|input| input.events.iter().any(is_wanted));
        let is_keyed = has(|event| matches!(event, egui::Event::Key { pressed: true, .. })) && play.ending().is_none();
        let is_touched = self.is_touched && !is_keyed || has(|event| matches!(event, egui::Event::Touch { .. }));
        self.set_touched(is_touched && !play.in_workshop());
    }

    fn set_touched(&mut self, is_touched: bool) {
        if std::mem::replace(&mut self.is_touched, is_touched) != is_touched {
            look::size_for_fingers(&self.ctx, is_touched);
        }
    }

    pub fn set_asking(&mut self, asking: bool) {
        self.asking = asking;
    }

    pub fn toggle_full_screen(&self) {
        self.ctx.send_viewport_cmd(ViewportCommand::Fullscreen(!window::is_full_screen(&self.ctx)));
    }

    pub fn pad_presses(&mut self) -> Vec<PadPress> {
        let presses = self.devices.pad_presses();
        self.set_touched(self.is_touched && presses.is_empty());
        presses
    }

    pub fn listen(&self, sound: &Sound, play: &Play) {
        self.devices.sound(SoundRequest::Play(String::new(), sound.clone(), play.preferences().volume));
    }

    /// The music goes on through pauses and cards, but not in the editor. Looping sounds wait whenever the run does.
    fn follow_background(&mut self, play: &Play, is_seen: bool, has_dialog: bool) {
        let preferences = play.preferences();
        let volume = if preferences.muted || play.is_editing() || !is_seen { 0.0 } else { preferences.volume };
        let background = Background {
            ambience: play.ambience(),
            loop_volume: if play.is_paused() || play.in_intro() || has_dialog { 0.0 } else { volume },
            music_volume: volume * preferences.music_volume,
        };
        if background != self.background {
            self.devices.sound(SoundRequest::Follow(background.clone()));
            self.background = background;
        }
    }

    pub fn notify(&mut self, text: String) {
        self.notify_about(text.clone(), text);
    }

    /// The notice takes the place of any other with this topic.
    pub fn notify_about(&mut self, topic: String, text: String) {
        self.notices.add(topic, look::with_own_keys(&text));
        self.ctx.request_repaint();
    }

    pub fn take_in(&mut self, news: News, play: &Play) -> Actions {
        match news {
            News::LevelOpened => self.asking = false,
            News::RunStarted => {
                self.effects.clear();
                return Actions::one(CameraMove::Forget);
            }
            News::Event(event) => return self.take_event(event, play),
            News::Notice(text) => self.notify(text),
            News::Problem(problem) => return Actions::one(Question::Problem(problem)),
            News::AskedWhy => return Actions::one(Action::SetAsking(true)),
            News::Reached(script, line) => return Actions::one(WorkshopAction::ShowLineBesideRun(script, line)),
            News::GameFinished => return Actions::one(Command::Library),
        }
        Actions::none()
    }

    fn take_event(&mut self, event: Event, play: &Play) -> Actions {
        match event {
            Event::Sound(name, sound) if !play.preferences().muted && !play.is_editing() => {
                self.devices.sound(SoundRequest::Play(name, (*sound).clone(), play.preferences().volume));
            }
            Event::StopSound(name) => self.devices.sound(SoundRequest::Stop(name)),
            Event::Print(who, text) => {
                let line = format!("{who}: {text}");
                self.devices.print(&line);
                self.effects.print(line);
            }
            Event::LookAt(point) => {
                let spot = play.frame().map(|frame| draw::to_plane(frame.setup.theme(), point));
                return Actions::all(spot.map(|spot| CameraMove::To(spot.into())));
            }
            Event::Say(text) => self.effects.say(text),
            Event::Sound(..) | Event::Order(_) | Event::Mark(..) => {}
            shown => self.effects.show(shown),
        }
        Actions::none()
    }

    pub fn begin_frame(&mut self, play: &Play, has_unsaved_work: bool) {
        self.ctx.set_theme(if play.preferences().dark { egui::Theme::Dark } else { egui::Theme::Light });
        self.atlas.begin_frame();
        self.follow_touches(play);
        self.effects.drop_finished();
        if play.in_intro() {
            self.effects.keep_messages();
        }
        let unsaved = if has_unsaved_work { " •" } else { "" };
        let title = match (play.bundle(), play.draft()) {
            (Some(bundle), _) => bundle.pack.manifest.title.replace(char::is_control, " "),
            (None, Some(draft)) => format!("{}{unsaved} - Rockery", draft.level.name),
            (None, None) => "Rockery".into(),
        };
        if title != self.title {
            self.ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    /// Gives what the game should know of this frame.
    pub fn end_frame(&mut self, play: &Play, has_dialog: bool) -> Actions {
        self.notices.drop_old(&self.ctx);
        self.follow_background(play, true, has_dialog);
        let mut actions = Actions::one(Request::Interrupt(has_dialog || egui::Popup::is_any_open(&self.ctx)));
        if !self.ctx.input(|input| input.pointer.any_down()) {
            actions.push(Request::KeepPreferences);
        }
        actions
    }

    /// Stands in for a frame while the window is hidden.
    pub fn wait_unseen(&mut self, play: &Play) -> Actions {
        self.follow_background(play, false, false);
        self.devices.pad_presses();
        Actions::one(Request::Hide).then(Request::KeepPreferences)
    }
}
