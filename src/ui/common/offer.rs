//! Which commands can be given at this moment.

use super::commands::{About, COMMANDS, Command};
use super::icons::{self, Icon};
use egui::{Button, Ui};

/// How a command stands.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    pub enabled: bool,
    /// For a switch, whether it is on.
    pub on: Option<bool>,
    /// What its menu entry adds to its label.
    pub detail: Option<String>,
}

impl Standing {
    pub fn when(enabled: bool) -> Self {
        Self { enabled, ..Self::default() }
    }

    pub fn switch(on: bool) -> Self {
        Self { enabled: true, on: Some(on), detail: None }
    }
}

/// The commands that this program has, in the order of the menus, and how each stands.
pub struct Offer(Vec<(&'static About, Standing)>);

impl Offer {
    /// `standing` gives `None` for a command that this program does not have.
    pub fn new(standing: impl Fn(&About) -> Option<Standing>) -> Self {
        Self(COMMANDS.iter().filter_map(|about| Some((about, standing(about)?))).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static About, &Standing)> {
        self.0.iter().map(|(about, standing)| (*about, standing))
    }

    fn standing(&self, command: Command) -> Option<&Standing> {
        self.iter().find(|(about, _)| about.command == command).map(|(_, standing)| standing)
    }

    pub fn has(&self, command: Command) -> bool {
        self.standing(command).is_some()
    }

    pub fn can(&self, command: Command) -> bool {
        self.standing(command).is_some_and(|standing| standing.enabled)
    }

    pub fn is_on(&self, command: Command) -> bool {
        self.standing(command).is_some_and(|standing| standing.on == Some(true))
    }

    /// A button for a command, which it gives when clicked. Nothing shows for one that this program does not have.
    pub fn button(&self, ui: &mut Ui, command: Command, label: &str) -> Option<Command> {
        let standing = self.standing(command)?;
        let tip = format!("{}   {}", command.about().label, command.keys(ui.ctx()));
        let response = ui.add_enabled(standing.enabled, Button::new(label).selected(standing.on == Some(true)));
        response.on_hover_text(tip).clicked().then_some(command)
    }

    /// The same with an icon in place of words.
    pub fn icon_button(&self, ui: &mut Ui, command: Command, icon: Icon) -> Option<Command> {
        let standing = self.standing(command)?;
        let keys = command.keys(ui.ctx());
        let button = icons::button(icon, command.about().label).keys(&keys).enabled(standing.enabled);
        let button = standing.on.map_or(button, |on| button.on(on));
        button.help(standing.detail.as_deref().unwrap_or("")).clicked(ui).then_some(command)
    }

    /// A button under the command's own label.
    pub fn labelled_button(&self, ui: &mut Ui, command: Command) -> Option<Command> {
        self.button(ui, command, command.about().label)
    }
}
