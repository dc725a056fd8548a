//! The card of a network game: why it waits, how to join it, and who sits where.

use super::menu::{CardMenu, buttons};
use crate::engine::run::Setup;
use crate::play::network::{Connection, HOST, Halt, Order, Person, PersonId};
use crate::play::playback::Frame;
use crate::play::{Invitation, Pause, Play, Request, Together};
use crate::ui::common::commands::Command;
use crate::ui::common::{icons, look};
use crate::ui::player::action::{Action, Actions};
use crate::ui::player::context::Context;
use egui::{Align, Label, Layout, RichText, Ui, vec2};

const SEAT_NAME_WIDTH: f32 = 96.0;
const MOST_ADDRESSES: usize = 3;
const LETTERS_BEFORE_A_NOTE: usize = 10;

pub fn is_due(play: &Play) -> bool {
    play.together().is_some_and(|together| {
        let is_asked_for = play.pause() == Pause::WithCard && !play.in_workshop();
        let is_held_up = match together.lobby.halt {
            Some(Halt::Absence(_)) => true,
            Some(_) => !together.is_host(),
            None => false,
        };
        play.is_gathering() || is_asked_for || is_held_up || !matches!(together.connection, Connection::Joined(_))
    })
}

/// Why a guest's connection has ended, if it has.
pub fn ended(together: &Together) -> Option<&str> {
    if let Connection::Ended(why) = &together.connection { Some(why) } else { None }
}

/// The heading, and a line under it.
fn words(play: &Play, together: &Together, setup: &Setup) -> (String, String) {
    let name = |id: PersonId| together.lobby.person(id).map_or("Someone", |person| &person.name);
    let host = name(PersonId::HOST);
    let (heading, line) = match (&together.connection, &together.lobby.halt) {
        (Connection::Ended(why), _) => ("Disconnected", format!("{why} You can save the game as it stands.")),
        (Connection::Returning, _) => ("The connection is lost", "Trying to reach the host again…".into()),
        _ if play.is_gathering() && together.is_host() => (&*setup.level.name, setup.level.description.clone()),
        _ if play.is_gathering() => {
            let line = format!("{} {host} starts the game.", setup.level.description);
            (&*setup.level.name, line.trim_start().into())
        }
        (_, Some(Halt::Absence(id))) => {
            let line = "The seat is kept, and the game goes on when they are back.";
            return (format!("Waiting for {}", name(*id)), line.into());
        }
        _ if together.is_host() => ("Paused", "The game waits for everyone.".into()),
        (_, Some(Halt::Editing)) => ("Paused", format!("{host} is editing. You see each change as it is made.")),
        (_, Some(Halt::Fault)) => {
            ("Paused", format!("A script has failed. The game goes on once {host} has fixed it."))
        }
        (_, Some(_)) => ("Paused", format!("{host} has paused the game.")),
        (_, None) => ("Who is here", "The game goes on meanwhile: only the host can pause it.".into()),
    };
    (heading.into(), line)
}

pub fn show(ui: &mut Ui, cx: Context<'_>, menu: &mut CardMenu, frame: &Frame) -> Actions {
    let mut actions = Actions::none();
    let (play, Some(together)) = (cx.play, cx.play.together()) else { return actions };
    let (heading, line) = words(play, together, &frame.setup);
    ui.heading(RichText::new(heading).strong());
    if !line.is_empty() {
        ui.label(line);
    }
    if let Some(invitation) = &together.invitation {
        actions.extend(invite(ui, menu, invitation));
    }
    if matches!(together.connection, Connection::Joined(_)) {
        actions.extend(people(ui, menu, together, &frame.setup).into_iter().map(Request::Network));
    }
    buttons(ui, cx, |ui| {
        if play.is_gathering() && together.is_host() {
            actions.extend(menu.main_button(ui, "Start").then_some(Request::CarryOn));
        } else if play.pause() == Pause::WithCard
            && (together.is_host() || together.lobby.halt.is_none())
            && ended(together).is_none()
        {
            actions.extend(menu.main_button(ui, "Go on").then_some(Request::CarryOn));
        }
        if !play.is_gathering() {
            let restart = if play.restarting_costs() { "Restart, for a life" } else { "Restart" };
            actions.extend(menu.command(ui, cx, Command::Restart, restart));
        }
        actions.extend(ways_out(ui, cx, menu));
    });
    if play.is_gathering() && !frame.screen.card.is_empty() && !play.in_workshop() {
        ui.separator();
        actions.extend(menu.items(ui, cx, &frame.screen.card));
    }
    actions
}

pub fn ways_out(ui: &mut Ui, cx: Context<'_>, menu: &mut CardMenu) -> Actions {
    let can_save = !cx.play.is_gathering() || cx.play.together().and_then(ended).is_some();
    let save = can_save.then(|| menu.command(ui, cx, Command::SaveGame, "Save the game and its replay")).flatten();
    let leave = menu.command(
        ui,
        cx,
        Command::Leave,
        if cx.play.is_guest() { "Leave the game" } else { "End the game for everyone" },
    );
    Actions::all(save.into_iter().chain(leave))
}

fn invite(ui: &mut Ui, menu: &mut CardMenu, invitation: &Invitation) -> Option<Action> {
    look::section(ui, "Friends join with");
    let plain = |ui: &mut Ui, text: &str| {
        ui.add(Label::new(RichText::new(text).monospace().size(15.0).strong()).selectable(true).truncate())
    };
    let address = invitation.addresses.first().unwrap_or(&invitation.listening);
    let mut is_copied = false;
    egui::Grid::new("invitation").num_columns(2).min_col_width(60.0).min_row_height(24.0).show(ui, |ui| {
        for (index, address) in invitation.addresses.iter().take(MOST_ADDRESSES).enumerate() {
            ui.weak(if index == 0 { "Address" } else { "or" });
            plain(ui, address);
            ui.end_row();
        }
        ui.weak("Code");
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let copy = ui.button("Copy both").on_hover_text("They can paste it into the address field of Join.");
                is_copied = menu.pressed(ui, &copy);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| plain(ui, &invitation.code));
            });
        });
        ui.end_row();
    });
    is_copied.then(|| {
        ui.ctx().copy_text(format!("{address} {}", invitation.code));
        Action::Notify("The address and the code are copied.".into())
    })
}

fn people(ui: &mut Ui, menu: &mut CardMenu, together: &Together, setup: &Setup) -> Vec<Order> {
    let (lobby, mut orders) = (&together.lobby, Vec::new());
    let highest_taken = lobby.people.iter().filter_map(|person| person.seat).max().unwrap_or(1);
    let seats =
        if setup.counts_its_seats() { setup.seats() } else { setup.seats().min(highest_taken.saturating_add(1)) };
    look::section(ui, "Seats");
    for seat in 1..=seats {
        let name = RichText::new(setup.seat_name(seat)).strong();
        let name =
            setup.seat_colour(seat).map_or(name.clone(), |colour| name.color(look::on_panel(ui, look::colour(colour))));
        row(ui, name, |ui| match lobby.in_seat(seat) {
            Some(person) => orders.extend(person_in_row(ui, menu, together, person, setup)),
            None => {
                let sit = ui.button("Sit here").accessible_name(format!("Sit as {}", setup.seat_name(seat)));
                orders.extend(menu.pressed(ui, &sit).then_some(Order::Sit(Some(seat))));
                rest_of_row(ui, RichText::new(if setup.is_computers(seat) { "The computer" } else { "Nobody" }).weak());
            }
        });
    }
    let watchers = lobby.people.iter().filter(|person| person.seat.is_none_or(|seat| seat > seats));
    for (index, person) in watchers.enumerate() {
        let title = RichText::new(if index == 0 { "Watching" } else { "" }).weak();
        row(ui, title, |ui| orders.extend(person_in_row(ui, menu, together, person, setup)));
    }
    orders
}

/// `rest` fills it from the right.
fn row(ui: &mut Ui, title: RichText, rest: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(vec2(SEAT_NAME_WIDTH, 24.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(SEAT_NAME_WIDTH);
            ui.add(Label::new(title).truncate());
        });
        ui.with_layout(Layout::right_to_left(Align::Center), rest);
    });
}

fn rest_of_row(ui: &mut Ui, text: RichText) {
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).truncate()));
}

fn person_in_row(
    ui: &mut Ui,
    menu: &mut CardMenu,
    together: &Together,
    person: &Person,
    setup: &Setup,
) -> Option<Order> {
    let is_you = person.id == together.lobby.you;
    let mut order = None;
    if is_you && person.seat.is_some() {
        let watch = ui.button("Watch").on_hover_text("Give up the seat");
        order = menu.pressed(ui, &watch).then_some(Order::Sit(None));
    } else if together.is_host() && person.is_away {
        let label = if setup.theme().seats.computer.is_some() { "To the computer" } else { "Free the seat" };
        let replace = ui.button(label).on_hover_text("Go on without them");
        order = menu.pressed(ui, &replace).then_some(Order::Unseat(person.id));
    } else if together.is_host() && !is_you {
        let remove = icons::button(icons::ICON_CLOSE, &format!("Remove {}", person.name)).show(ui);
        order = menu.pressed(ui, &remove).then_some(Order::Remove(person.id));
    }
    let note = match person {
        _ if is_you => " (you)",
        Person { is_away: true, .. } => " (away)",
        Person { is_ready: false, .. } => " (loading)",
        Person { id: PersonId::HOST, name, .. } if name != HOST => " (host)",
        _ => "",
    };
    // A long name must not push its note out of sight.
    let is_long = person.name.chars().count() > LETTERS_BEFORE_A_NOTE;
    let name = RichText::new(if is_long {
        format!("{} {}", note.trim(), person.name).trim().into()
    } else {
        format!("{}{note}", person.name)
    });
    rest_of_row(ui, if person.is_away { name.color(look::bad_text(ui)) } else { name });
    order
}
