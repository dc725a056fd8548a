//! Hosting and joining in the window.

use super::walkers;
use crate::app::{Window, kind_at};
use crate::support::*;
use egui::Key;
use rockery::play::network::Connection;

/// Each window has to go on drawing for the other to get anywhere.
#[track_caller]
fn until_both(host: &mut Window, guest: &mut Window, what: &str, holds: impl Fn(&Window, &Window) -> bool) {
    eventually(what, || {
        host.0.step();
        guest.0.step();
        holds(host, guest)
    });
}

/// With the dialog open. Gives the address and the code.
fn host_on_loopback(host: &mut Window, name: &str) -> String {
    host.fill_in("Your name", name);
    host.click("Only this machine");
    host.fill_in("Port", "0");
    host.click("Host");
    host.until_shown("SEATS");
    let invitation = host.0.state().play().together().unwrap().invitation.clone().unwrap();
    assert!(host.shows(&invitation.listening) && host.shows(&invitation.code));
    format!("{} {}", invitation.listening, invitation.code)
}

fn join(guest: &mut Window, invitation: &str) {
    guest.click("Join…");
    guest.fill_in("Address", invitation);
    guest.fill_in("Your name", "Bo");
    guest.click("Join");
}

fn tick(window: &Window) -> u64 {
    window.0.state().play().frame().map_or(0, |frame| frame.world.tick)
}

#[test]
fn a_battle_is_hosted_from_the_library_and_goes_on_after_the_host_has_gone() {
    let (at_home, elsewhere) = (Project::new(), Project::new());
    let mut host = Window::open(&at_home, None, false);
    host.click_containing("MultiWar");
    host.click("Host a game…");
    let invitation = host_on_loopback(&mut host, "Al");
    let mut guest = Window::open(&elsewhere, None, false);
    join(&mut guest, &format!("{invitation}x"));
    guest.until_shown("The code is wrong.");
    guest.fill_in("Code", invitation.split(' ').nth(1).unwrap());
    guest.click("Join");
    guest.until_shown("Al starts the game.");
    guest.click("Watch");
    host.until_shown("The computer");
    guest.click("Sit as Red");
    host.until("the seat is taken", |app| app.play().together().unwrap().lobby.ready_players() == 2);
    host.keys(&[Key::ArrowRight]);
    guest.keys(&[Key::Enter, Key::F5]);
    assert!(host.0.state().play().is_gathering() && !guest.0.state().play().in_workshop());

    host.click("Start");
    until_both(&mut host, &mut guest, "one has the turn", |host, guest| {
        host.shows("Your turn") != guest.shows("Your turn")
    });
    let (first, second) = if host.shows("Your turn") { (&mut host, &mut guest) } else { (&mut guest, &mut host) };
    second.until_shown("Someone else is playing.");
    second.keys(&[Key::Escape]);
    first.click_containing("End move phase");
    second.until_shown("Your turn");
    until_both(&mut host, &mut guest, "both have it", |host, guest| tick(host) == 2 && tick(guest) == 2);

    host.keys(&[Key::P]);
    guest.until_shown("Al has paused the game.");
    host.click("Library");
    host.until_shown("You are hosting 1 guest.");
    host.click("Cancel");
    host.click("End the game for everyone");
    host.click("End the game");
    guest.until_shown("The host has ended the game.");
    let left = guest.world().clone();
    guest.click("Save the game and its replay");
    guest.until_shown("The game is in your library, as Duel at Millbrook at tick 2.");
    guest.click("Leave the game");
    guest.click_containing("Duel at Millbrook");
    guest.click("Continue");
    guest.until_world("the battle is back", |world| world.tick == 2);
    let theme = guest.0.state().play().good().unwrap().rules.theme.clone();
    assert_eq!(guest.world().hash(&theme), left.hash(&theme));
}

#[test]
fn a_stroke_a_switch_and_a_saved_script_reach_the_guests_window() {
    let (project, elsewhere) = (walkers(), Project::new());
    let mut host = Window::open(&project, Some("scenarios/a.toml"), false);
    host.click("Game");
    host.click("Host a network game…");
    let invitation = host_on_loopback(&mut host, "Al");
    let mut guest = Window::open(&elsewhere, None, false);
    join(&mut guest, &invitation);
    host.until_shown("Bo has joined as Player 2.");
    guest.until_shown("Al starts the game.");
    host.keys(&[Key::Enter]);
    guest.until_world("it runs", |world| world.tick > 3);

    host.click("Doubled");
    guest.until_world("the switch is on", |world| world.settings[0].is_on());
    project.change("scripts/game.rhai", "vars.two += stride", "vars.two += 100 * stride");
    until_both(&mut host, &mut guest, "the script has come", |_, guest| guest.shows("The host has changed the rules."));
    guest.keys(&[Key::ArrowRight]);
    host.until_world("the guest has moved", |world| world.vars[1].as_int() == Some(200));

    host.keys(&[Key::F5]);
    guest.until_shown("Al is editing.");
    host.click("Rock");
    host.click_cell(3, 1);
    guest.until("the rock is there", |app| kind_at(app, 3, 1) == "rock");
    host.keys(&[Key::F5]);
    let paused_at = tick(&guest);
    guest.until_world("it runs again", |world| world.tick > paused_at + 3);
    assert!(!guest.shows("differs"));

    guest.click("Library");
    host.until_shown("Waiting for Bo");
    join(&mut guest, &invitation);
    guest.until("it is back", |app| {
        app.play().together().is_some_and(|own| own.lobby.own_seat() == Some(2) && own.lobby.halt.is_none())
    });
    assert!(matches!(guest.0.state().play().together().unwrap().connection, Connection::Joined(_)));
    assert!(elsewhere.store().scores().kept.is_empty(), "a guest's game is not kept unasked");
}
