//! Asks what to host, and whom to join.

use crate::authoring::workspace::{GameForSeveral, Workspace};
use crate::engine::content::text::sentence;
use crate::host::desktop::network::{Hosting, PORT};
use crate::play::Play;
use crate::play::network::limits::NAME_LETTERS;
use crate::play::network::{Connection, GUEST, HOST, Wish};
use crate::play::records::Preferences;
use crate::ui::common::{dialog, look};
use crate::ui::workshop::action::{Action, Actions, Joining, NetworkAction};
use crate::ui::workshop::context::{Context, Dialog};
use egui::{ComboBox, Grid, Response, TextEdit, Ui};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;

const FIELD_WIDTH: f32 = 330.0;

fn field(ui: &mut Ui, label: &str, edit: TextEdit<'_>) -> Response {
    ui.label(label);
    let response = ui.add(edit.desired_width(FIELD_WIDTH)).accessible_name(label);
    ui.end_row();
    response
}

fn name_field(ui: &mut Ui, name: &mut String) {
    field(ui, "Your name", TextEdit::singleline(name).char_limit(NAME_LETTERS));
}

/// Two people who have never given their names are told apart by their roles.
pub fn name_or(preferences: &Preferences, role: &str) -> String {
    let has_none = preferences.player_name == Preferences::default().player_name;
    if has_none { role } else { &preferences.player_name }.into()
}

fn remember_name(preferences: &mut Preferences, name: &str) {
    if ![HOST, GUEST].contains(&name) {
        preferences.player_name = name.into();
    }
}

fn form(ui: &mut Ui, rows: impl FnOnce(&mut Ui)) {
    ui.add_space(6.0);
    Grid::new("network").num_columns(2).spacing([14.0, 8.0]).min_col_width(90.0).show(ui, rows);
}

pub struct HostGame {
    /// `None` when it is the open level that is to be hosted.
    games: Option<Vec<GameForSeveral>>,
    game: usize,
    level: usize,
    name: String,
    is_for_this_machine: bool,
    port: String,
    code: String,
    failure: Option<String>,
}

impl HostGame {
    pub fn new(workspace: &Workspace, shown: Option<&Path>) -> Self {
        let games = workspace.play().level().is_none().then(|| workspace.games_for_several());
        let preferences = workspace.play().preferences();
        let last: Option<SocketAddr> = preferences.listening.parse().ok();
        Self {
            game: games.iter().flatten().position(|game| Some(game.folder.as_path()) == shown).unwrap_or(0),
            games,
            level: 0,
            name: name_or(preferences, HOST),
            is_for_this_machine: last.is_some_and(|address| address.ip().is_loopback()),
            port: last.map_or(PORT, |address| address.port()).to_string(),
            code: String::new(),
            failure: None,
        }
    }

    fn choose_level(&mut self, ui: &mut Ui) {
        let Some(games) = self.games.as_ref().filter(|games| !games.is_empty()) else { return };
        let menu = |ui: &mut Ui, label: &str, chosen: &mut usize, names: Vec<String>| {
            ui.label(label);
            let menu = ComboBox::from_id_salt(label).width(FIELD_WIDTH + 8.0).height(400.0).truncate();
            let is_changed =
                menu.show_index(ui, chosen, names.len(), |index| &names[index]).accessible_name(label).changed();
            ui.end_row();
            is_changed
        };
        if menu(ui, "Game", &mut self.game, games.iter().map(|game| game.name.clone()).collect()) {
            self.level = 0;
        }
        let with_seats = |(_, name, seats): &(_, String, Option<u8>)| {
            seats.map_or(name.clone(), |seats| format!("{name} ({seats} seats)"))
        };
        menu(ui, "Level", &mut self.level, games[self.game].levels.iter().map(with_seats).collect());
    }

    fn address(&self) -> Result<SocketAddr, String> {
        let port: u16 =
            self.port.trim().parse().map_err(|_| format!("the port is a number up to 65535, such as {PORT}"))?;
        Ok((if self.is_for_this_machine { Ipv4Addr::LOCALHOST } else { Ipv4Addr::UNSPECIFIED }, port).into())
    }

    fn listen(&self) -> Result<Hosting, String> {
        Hosting::open(&self.address()?.to_string(), Some(self.code.trim()).filter(|code| !code.is_empty()))
    }
}

impl Dialog for HostGame {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let open = cx.play().good().filter(|_| self.games.is_none());
        ui.heading(open.map_or("Host a game".into(), |open| format!("Host {}", open.level.name)));
        ui.label("Friends join with your address and a code. They need Rockery, and get the game from you.");
        form(ui, |ui| {
            self.choose_level(ui);
            name_field(ui, &mut self.name);
            ui.label("Open to");
            ui.horizontal(|ui| {
                ui.radio_value(&mut self.is_for_this_machine, false, "Other machines");
                ui.radio_value(&mut self.is_for_this_machine, true, "Only this machine");
            });
            ui.end_row();
            field(ui, "Port", TextEdit::singleline(&mut self.port));
            field(ui, "Code", TextEdit::singleline(&mut self.code).hint_text("A fresh one"));
        });
        if let Some(why) = &self.failure {
            ui.colored_label(look::bad_text(ui), why);
        }
        let is_choosing = egui::Popup::is_any_open(ui.ctx());
        match dialog::choice(ui, &["Host", "Cancel"])
            .filter(|_| !is_choosing)
            .map(|chosen| (chosen == 0).then(|| self.listen()))
        {
            None => Actions::none(),
            Some(None) => Actions::one(Action::CLOSE_DIALOG),
            Some(Some(Err(why))) => {
                self.failure = Some(sentence(&why));
                Actions::none()
            }
            Some(Some(Ok(hosting))) => {
                let chosen = self.games.as_ref().and_then(|games| games.get(self.game)?.levels.get(self.level));
                let level = chosen.map(|(path, ..)| path.clone());
                let host = NetworkAction::Host {
                    level,
                    hosting: hosting.into(),
                    name: Some(self.name.clone()),
                    wish: Wish::Any,
                    starts_with: None,
                };
                let named = cx.player.preferring(|preferences| {
                    remember_name(preferences, &self.name);
                    preferences.listening = self.address().map(|address| address.to_string()).unwrap_or_default();
                });
                Actions::one(Action::CLOSE_DIALOG).then(named).then(host)
            }
        }
    }
}

pub struct JoinGame {
    joining: Joining,
    name: String,
    failure: Option<&'static str>,
}

impl JoinGame {
    pub fn new(play: &Play, joining: Joining) -> Self {
        Self { name: joining.name.clone().unwrap_or(name_or(play.preferences(), GUEST)), joining, failure: None }
    }

    fn fields(&mut self, ui: &mut Ui) {
        let Joining { address, code, .. } = &mut self.joining;
        let has_address = !address.is_empty();
        let first = field(ui, "Address", TextEdit::singleline(address).hint_text(format!("192.168.1.20:{PORT}")));
        let is_pasted = first.changed()
            && ui.input(|input| input.events.iter().any(|event| matches!(event, egui::Event::Paste(_))));
        if let Some((own, rest)) =
            address.trim().split_once(char::is_whitespace).filter(|_| is_pasted || !first.has_focus())
        {
            *code = rest.trim().into();
            *address = own.into();
        }
        let second = field(ui, "Code", TextEdit::singleline(code));
        dialog::focus_first(ui, if has_address { &second } else { &first });
        name_field(ui, &mut self.name);
    }
}

impl Dialog for JoinGame {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        if cx.play().level().is_some() {
            return Actions::one(Action::CLOSE_DIALOG);
        }
        let connection = cx.play().together().map(|together| &together.connection);
        let is_trying = connection.is_some_and(|connection| !matches!(connection, Connection::Ended(_)));
        ui.heading("Join a game");
        ui.label("The host's lobby shows the address and the code. The game itself comes from the host.");
        ui.add_enabled_ui(!is_trying, |ui| form(ui, |ui| self.fields(ui)));
        match (self.failure, connection) {
            (Some(why), _) => drop(ui.colored_label(look::bad_text(ui), why)),
            (_, Some(Connection::Ended(why))) => drop(ui.colored_label(look::bad_text(ui), why)),
            (_, Some(connection)) => {
                ui.horizontal(|ui| {
                    ui.spinner();
                    ui.label(if *connection == Connection::Connecting {
                        "Calling the host…"
                    } else {
                        "Fetching the game…"
                    });
                });
            }
            (None, None) => {}
        }
        match dialog::choice(ui, &["Join", "Cancel"]) {
            Some(0) if is_trying => Actions::none(),
            Some(0) => {
                let lacks =
                    [(&self.joining.address, "Type the host's address."), (&self.joining.code, "Type the code.")];
                self.failure = lacks.into_iter().find(|(text, _)| text.trim().is_empty()).map(|(_, why)| why);
                let remembered = cx.player.preferring(|preferences| {
                    remember_name(preferences, &self.name);
                    preferences.last_host = self.joining.address.trim().into();
                });
                let join = NetworkAction::Join(Joining { name: Some(self.name.clone()), ..self.joining.clone() });
                if self.failure.is_some() { Actions::none() } else { Actions::one(remembered).then(join) }
            }
            Some(_) => Actions::one(Action::CLOSE_DIALOG),
            None => Actions::none(),
        }
    }
}
