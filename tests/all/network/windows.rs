//! Hosting and joining in the window.

use super::process::Process;
use super::{talkers, walkers};
use crate::app::{Window, kind_at};
use crate::support::*;
use egui::Key;
use rockery::authoring::proofs::Proof;
use rockery::host::desktop::network::Hosting;
use rockery::play::network::{Connection, Wish};
use rockery::ui::workshop::{Actions, App, NetworkAction, Options};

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

/// The project's level, hosted from the Game menu, and a guest who has set out for it.
fn in_the_lobby(project: &Project, elsewhere: &Project) -> (Window, Window, String) {
    let mut host = Window::open(project, Some("scenarios/a.toml"), false);
    host.click("Game");
    host.click("Host a network game…");
    let invitation = host_on_loopback(&mut host, "Al");
    let mut guest = Window::open(elsewhere, None, false);
    join(&mut guest, &invitation);
    (host, guest, invitation)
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
    host.until_shown("You are hosting 1 guest");
    host.click("Cancel");
    host.keys(&[Key::R]);
    host.until_shown("Restart for everyone?");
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
    let (mut host, mut guest, invitation) = in_the_lobby(&project, &elsewhere);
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

    guest.keys(&[Key::F8]);
    guest.until_shown("The game is in your library");
    guest.click("Library");
    host.until_shown("Waiting for Bo");
    join(&mut guest, &invitation);
    guest.until("it is back", |app| {
        app.play().together().is_some_and(|own| own.lobby.own_seat() == Some(2) && own.lobby.halt.is_none())
    });
    assert!(matches!(guest.0.state().play().together().unwrap().connection, Connection::Joined(_)));
    assert_eq!(elsewhere.store().scores().kept.len(), 1, "a guest's game is kept only when asked");

    guest.click("Library");
    let pack = guest.0.state().play().library().packs().keys().next().unwrap().clone();
    guest.0.state_mut().workspace_mut().begin_to_host(&pack).unwrap();
    guest.until("it is open", |app| app.play().frame().is_some());
    guest.click("Time");
    guest.click("Watch the solution");
    guest.until("the switch is as the replay leaves it", |app| app.play().good().unwrap().level.settings[0].is_on());
}

/// A pack of `walkers`, saved at tick 2 with a switch on.
fn saved_game() -> Project {
    let project = walkers();
    let args = ["--seats", "1", "--set", "doubled=true", "--input", "go*2", "--save", "left.rockery"];
    Process::host(&project, "scenarios/a.toml", &args).state();
    project
}

#[test]
fn a_saved_games_pack_goes_on_anywhere_and_watching_its_replay_leaves_it_as_it_is() {
    let project = saved_game();
    let mut window = Window::open(&project, Some("left.rockery"), false);
    window.click("Continue");
    window.until_world("it is back", |world| world.tick == 2 && world.settings[0].is_on());
    let level = window.0.state().play().level().unwrap().to_path_buf();
    window.click("Time");
    window.click("Watch the solution");
    window.until("it is shown from its start", |app| {
        app.play().frame().is_some_and(|frame| frame.timeline.first == 0 && frame.world.tick == 2)
    });
    window.keys(&[Key::Comma]);
    window.until_world("it has gone back", |world| world.tick == 1);
    window.click("Library");
    window.until("it is no broken solution", |app| app.workspace().proofs().of(&level) == Some(&Proof::Unproven));
    window.click("Continue");
    window.until_world("it is back again", |world| world.tick == 2 && world.settings[0].is_on());
}

#[test]
fn a_saved_games_pack_is_hosted_from_where_it_stands() {
    let project = saved_game();
    let (pack, files) = (Some(project.path("left.rockery")), rockery::host::desktop::disk::with_embedded());
    let options = Options { files, data_folder: project.path("data"), path: pack.clone(), edit: false, devices: false };
    let hosting = Box::new(Hosting::open("127.0.0.1:0", None).unwrap());
    let invitation = format!("{} {}", hosting.invitation.listening, hosting.invitation.code);
    let first = NetworkAction::Host { level: pack, hosting, name: None, wish: Wish::Any, starts_with: None };
    let harness = egui_kittest::Harness::builder().with_size([1280.0, 760.0]);
    let mut host =
        Window(harness.build_eframe(|context| App::new(&context.egui_ctx, options).doing(Actions::one(first))));
    host.until_world("it is back", |world| world.tick == 2);
    let elsewhere = Project::new();
    let mut guest = Window::open(&elsewhere, None, false);
    join(&mut guest, &invitation);
    guest.until_shown("Host starts the game.");
    assert_eq!((guest.world().tick, guest.world().vars[0].as_int()), (2, Some(4)));
    host.click("Start");
    host.keys(&[Key::F9]);
    host.until_shown("Resume the older game for everyone?");
}

#[test]
fn guests_follow_the_host_to_another_level_and_a_game_of_turns_ends_without_a_winners_words() {
    let (project, elsewhere) = (talkers(), Project::new());
    project.change("scripts/game.rhai", "vars.log += `${vars.next}m `;", "if ticks_done() > 0 { win(\"One wins\"); }");
    project.write("scenarios/b.toml", level("g", &["...", "..."]));
    let (mut host, mut guest, _) = in_the_lobby(&project, &elsewhere);
    guest.until_shown("Al starts the game.");
    host.until("both sit", |app| app.play().together().unwrap().lobby.ready_players() == 2);
    host.click("Start");
    host.keys(&[Key::ArrowLeft]);
    guest.until_world("it has begun", |world| world.tick == 1);

    host.keys(&[Key::F7]);
    host.click("B");
    host.click("Change the level");
    until_both(&mut host, &mut guest, "the guest has followed", |_, guest| guest.world().size.width == 3);
    assert_eq!(guest.0.state().play().together().unwrap().lobby.own_seat(), Some(2));
    host.until_shown("SEATS");

    host.0.state_mut().workspace_mut().handle(rockery::play::Request::SetMode(rockery::play::Mode::Play));
    host.click("Start");
    for tick in 1..=2 {
        host.keys(&[Key::ArrowLeft]);
        host.until_world("it has muttered", |world| world.tick == tick);
    }
    host.until_shown("The game is over");
    guest.until_shown("The game is over");
    host.until("the card takes a click", |app| app.play().can_dismiss());
    host.click("Play again");
    guest.until_shown("Al starts the game.");
    assert_eq!(project.store().preferences().listening, "127.0.0.1:0");
}
