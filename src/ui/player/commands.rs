//! The player's commands: when each is on offer, and what it does. The workshop adds its own.

use super::action::{Action, Actions};
use super::action::{CameraMove, Question};
use crate::engine::script::trace::Target;
use crate::engine::world::Outcome;
use crate::play::records::Preferences;
use crate::play::{Play, Request, TimeRequest};
use crate::ui::common::commands::{About, Command, Needs};
use crate::ui::common::offer::Standing;
use egui::vec2;

/// How far one press of a theme's `view_left` and its kin moves the camera, in cells.
const NUDGE: f32 = 3.0;

/// Time goes only forwards, and only the host changes the game.
fn suits_a_network_game(command: Command, is_host: bool) -> bool {
    use Command as C;
    match command {
        C::Library | C::Leave | C::Quit | C::Pause | C::TakeBack | C::SaveGame | C::Controls => true,
        C::FullScreen | C::ZoomIn | C::ZoomOut | C::Fit | C::Dark | C::Mute | C::Messages => true,
        C::Help | C::Kinds | C::Palette => true,
        C::Rewind | C::StepBack | C::Step | C::TakeOver | C::Loop | C::Timeline | C::WatchSolution => false,
        C::WhyEnd | C::PlayFromHere | C::Host | C::Join => false,
        _ => is_host,
    }
}

/// Whether the command's `needs` are met.
pub fn is_in_place(about: &About, play: &Play) -> bool {
    if play.together().is_some_and(|together| !suits_a_network_game(about.command, together.is_host())) {
        return false;
    }
    match about.needs {
        Needs::Nothing => true,
        Needs::Level => play.level().is_some(),
        Needs::Run => play.level().is_some() && !play.is_editing(),
        Needs::Workshop => play.in_workshop(),
    }
}

/// `None` for a command that is not the player's.
pub fn standing(command: Command, play: &Play, asking: bool) -> Option<Standing> {
    let frame = play.frame();
    let preferences = play.preferences();
    Some(match command {
        Command::TakeBack => {
            Standing::when(frame.is_some_and(|frame| frame.turn_based) && play.ending().is_none() && !play.is_in_past())
        }
        Command::Rewind | Command::StepBack => Standing::when(
            frame.is_some_and(|frame| frame.world.tick > frame.timeline.first) || play.can_go_back_a_level(),
        ),
        Command::Loop => Standing { on: Some(play.is_looping()), ..Standing::when(has_ticked(play)) },
        Command::TakeOver => Standing::when(play.is_in_past() || play.is_looping()),
        Command::WhyEnd => Standing::when(frame.is_some_and(|frame| frame.world.outcome != Outcome::Playing)),
        Command::Pause => Standing::switch(play.is_paused()),
        Command::Why => Standing::switch(asking),
        Command::Timeline => {
            Standing::switch(if play.in_workshop() { preferences.timeline } else { preferences.timeline_in_play })
        }
        Command::Dark => Standing::switch(preferences.dark),
        Command::Mute => Standing::switch(preferences.muted),
        Command::Messages => Standing::switch(preferences.messages),
        Command::Library
        | Command::Leave
        | Command::Quit
        | Command::Step
        | Command::Restart
        | Command::Slower
        | Command::Faster
        | Command::SaveGame
        | Command::ResumeGame
        | Command::Scores
        | Command::FullScreen
        | Command::Controls
        | Command::Help
        | Command::Kinds
        | Command::Palette
        | Command::ZoomIn
        | Command::ZoomOut
        | Command::Fit => Standing::when(true),
        _ => return None,
    })
}

pub fn has_ticked(play: &Play) -> bool {
    play.frame().is_some_and(|frame| frame.timeline.last > frame.timeline.first)
}

/// Leaving the level or the program is each app's own business.
pub fn perform(command: Command, play: &Play, asking: bool) -> Actions {
    let flipped = |switch: fn(&mut Preferences) -> &mut bool| {
        let mut preferences = play.preferences().clone();
        *switch(&mut preferences) ^= true;
        Actions::one(preferences)
    };
    match command {
        Command::Pause => Actions::one(Request::TogglePause),
        Command::Restart => Actions::one(Request::Restart),
        Command::TakeBack => Actions::one(Request::TakeBack),
        Command::SaveGame => Actions::one(Request::SaveGame),
        Command::ResumeGame => Actions::one(Request::ResumeGame),
        Command::Step => Actions::one(TimeRequest::Step),
        Command::StepBack => Actions::one(TimeRequest::StepBack),
        Command::Rewind => Actions::one(TimeRequest::BackASecond),
        Command::Slower => Actions::one(TimeRequest::SetSpeed(play.speed().saturating_sub(1))),
        Command::Faster => Actions::one(TimeRequest::SetSpeed(play.speed() + 1)),
        Command::TakeOver => Actions::one(TimeRequest::TakeOver),
        Command::Loop => Actions::one(TimeRequest::ToggleLoop),
        Command::Why if asking || play.ending().is_some() => Actions::one(Action::SetAsking(!asking)),
        Command::Why => Actions::one(Action::SetAsking(true)).then(TimeRequest::SetPaused(true)),
        Command::WhyEnd => Actions::one(TimeRequest::Why(Target::End)),
        Command::Scores => {
            Actions::all(play.level().and_then(|level| level.parent()).map(|folder| Question::Scores(folder.into())))
        }
        Command::FullScreen => Actions::one(Action::ToggleFullScreen),
        Command::Controls => Actions::one(Question::Controls),
        Command::Help => Actions::one(Question::Help),
        Command::Kinds => Actions::one(Question::Kinds),
        Command::Palette => Actions::one(Question::Commands),
        Command::Timeline if play.in_workshop() => flipped(|preferences| &mut preferences.timeline),
        Command::Timeline => flipped(|preferences| &mut preferences.timeline_in_play),
        Command::Dark => flipped(|preferences| &mut preferences.dark),
        Command::Mute => flipped(|preferences| &mut preferences.muted),
        Command::Messages => flipped(|preferences| &mut preferences.messages),
        Command::ZoomIn => Actions::one(CameraMove::Zoom(Some(1))),
        Command::ZoomOut => Actions::one(CameraMove::Zoom(Some(-1))),
        Command::Fit => Actions::one(CameraMove::Zoom(None)),
        _ => Actions::none(),
    }
}

/// What a command that a theme has named stands for: one of the app's, a move of the camera, or else the theme's own.
pub fn of_theme(name: &str) -> Action {
    match name {
        "view_left" => CameraMove::By(vec2(-NUDGE, 0.0)).into(),
        "view_right" => CameraMove::By(vec2(NUDGE, 0.0)).into(),
        "view_up" => CameraMove::By(vec2(0.0, -NUDGE)).into(),
        "view_down" => CameraMove::By(vec2(0.0, NUDGE)).into(),
        _ => Command::named(name).map_or_else(|| Request::ThemeCommand(name.into()).into(), Action::Command),
    }
}
