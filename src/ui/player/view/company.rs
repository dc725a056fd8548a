//! In the score display of a network game: whose turn it is, or which seat one has.

use crate::engine::run::Turn;
use crate::play::network::Connection;
use crate::play::{Request, SPEEDS};
use crate::ui::common::{icons, look};
use crate::ui::player::context::Context;
use egui::{Button, RichText, Ui};

/// In a narrower bar the game's own figures need all the room.
const WIDTH_FOR_WORDS: f32 = 640.0;
/// A shorter round trip is not worth showing.
const SLOW_MS: u32 = 40;

/// It opens the lobby's card.
pub fn button(ui: &mut Ui, cx: Context<'_>) -> Option<Request> {
    let (together, frame) = cx.play.together().zip(cx.play.shown_frame())?;
    let lobby = &together.lobby;
    let seat = lobby.own_seat().filter(|&seat| seat <= frame.setup.seats());
    let is_running = !cx.play.is_gathering() && cx.play.ending().is_none();
    let is_own_turn = is_running && seat.is_some_and(|seat| together.turn == Turn::Seat(seat));
    let mut words = vec![match (seat, together.on_turn().filter(|_| is_running)) {
        _ if !matches!(together.connection, Connection::Joined(_)) => "Not connected".into(),
        _ if is_own_turn => "Your turn".into(),
        (Some(seat), Some(person)) => format!("You are {} · {} is playing", frame.setup.seat_name(seat), person.name),
        (None, Some(person)) => format!("You watch {} play", person.name),
        (Some(seat), None) => format!("You are {}", frame.setup.seat_name(seat)),
        (None, None) => "You are watching".into(),
    }];
    words.extend(
        SPEEDS.iter().find(|(speed, _)| *speed == lobby.speed && *speed != 1.0).map(|(_, label)| (*label).into()),
    );
    if let Connection::Joined(round_trip @ SLOW_MS..) = together.connection {
        words.push(format!("{} ms", round_trip / 10 * 10));
    }
    let mut text = RichText::new(words.join(" · "));
    let mut icon = icons::text(icons::ICON_GROUP);
    if is_own_turn {
        (icon, text) = (icon.color(look::accent_text(ui)), text.color(look::accent_text(ui)));
    }
    let has_room = ui.available_width() >= WIDTH_FOR_WORDS;
    let button = if has_room { Button::new((icon, text)).truncate() } else { Button::new(icon) };
    let tip = match together.connection {
        Connection::Joined(round_trip) if !together.is_host() => {
            format!("See who is here. The round trip is {round_trip} ms.")
        }
        _ if together.is_host() => "Pause, and see who is here".into(),
        _ => "See who is here".into(),
    };
    let room = egui::vec2((ui.available_width() / 3.0).max(60.0), 24.0);
    let response = ui.allocate_ui(room, |ui| ui.add(button)).inner.on_hover_text(tip);
    ui.add_space(10.0);
    (response.clicked() && is_running).then_some(Request::TogglePause)
}
