//! Who is playing, and which actions their keys and buttons hold.

use crate::engine::content::grid::CellPos;
use crate::engine::content::input::Press;
use crate::engine::run::Setup;

/// A key or a button that can be held.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// By the name of its place, such as `ShiftLeft`.
    Key(String),
    Pad {
        player: u8,
        button: &'static str,
    },
    /// A touch control, by the name of its action.
    Touch(String),
}

impl Source {
    fn is_key_among(&self, families: &[&str]) -> bool {
        matches!(self, Self::Key(name) if families.iter().any(|family| name.starts_with(family)))
    }

    pub(super) fn is_modifier(&self) -> bool {
        self.is_key_among(&["Shift", "Control", "Alt"])
    }
}

/// The people at the game.
pub struct Seats {
    /// How many want to play.
    pub(super) party: u8,
    /// How many the open level has.
    pub(super) people: u8,
    pub(super) pointer: Option<CellPos>,
    /// The actions that are held, each with what holds it.
    held: Vec<(Source, Press)>,
    /// Those of them that the run has not been told of, as Shift, Ctrl or Alt may be meant for the app.
    withheld: Vec<Press>,
}

impl Default for Seats {
    fn default() -> Self {
        Self { party: 1, people: 1, pointer: None, held: Vec::new(), withheld: Vec::new() }
    }
}

impl Seats {
    pub fn party(&self) -> u8 {
        self.party
    }

    pub fn pointer(&self) -> Option<CellPos> {
        self.pointer
    }

    pub fn holds(&self, source: &Source) -> bool {
        self.held.iter().any(|(own, _)| own == source)
    }

    /// Whether Ctrl or Alt is down as one of the game's own keys.
    pub fn holds_ctrl_or_alt(&self) -> bool {
        self.held.iter().any(|(source, _)| source.is_key_among(&["Control", "Alt"]))
    }

    pub fn is_withholding(&self) -> bool {
        !self.withheld.is_empty()
    }

    /// Seats the party at a level. Gives the override that tells the level their number, if it suits several.
    pub(super) fn sit_down(&mut self, level: &Setup) -> Option<String> {
        let theme = level.theme();
        let Some(party) = &theme.party else {
            self.people = theme.players;
            return None;
        };
        let sizes = level.party_sizes();
        self.people = if sizes.contains(&self.party) { self.party } else { sizes.first().copied().unwrap_or(1) };
        (sizes.len() > 1).then(|| format!("{}={}", theme.settings[party.setting].name, self.people))
    }

    /// An edit can turn a level for one into a level for two.
    pub(super) fn follow(&mut self, level: &Setup) {
        if let (Some(_), &[only]) = (&level.theme().party, level.party_sizes()) {
            self.people = only;
        }
    }

    /// Someone playing alone can use any player's keys.
    pub(super) fn press_of(&self, action: &str, player: u8) -> Press {
        Press::new(action, if player > self.people { 1 } else { player })
    }

    pub(super) fn hold(&mut self, source: Source, press: Press, withhold: bool) {
        if withhold {
            self.withheld.push(press.clone());
        }
        self.held.push((source, press));
    }

    pub(super) fn take_withheld(&mut self) -> Vec<Press> {
        std::mem::take(&mut self.withheld)
    }

    /// Lets go of some keys or buttons, and gives the actions that nothing holds any more.
    pub(super) fn release(&mut self, is_released: impl Fn(&Source) -> bool) -> Vec<Press> {
        let let_go = self.held.extract_if(.., |(source, _)| is_released(source));
        let mut released: Vec<Press> = let_go.map(|(_, press)| press).collect();
        released.retain(|press| self.held.iter().all(|(_, other)| other != press));
        self.withheld.retain(|press| !released.contains(press));
        released
    }
}

/// An action with a cell for its arguments.
pub(super) fn pointed(press: Press, pos: CellPos) -> Press {
    Press { args: vec![pos.x.into(), pos.y.into()], ..press }
}
