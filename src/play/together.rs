//! `Play`'s side of a network game: hosting the open level, being a guest, and keeping the game afterwards.
//!
//! For as long as it lasts, a `Host` or a `Guest` takes the place of the playback. A host's `Play` goes on as usual. A
//! guest's has no files for its level, and takes all from the frames.

use super::game::{Ending, Game};
use super::network::keepsake::Keepsake;
use super::network::{self, Connection, Halt, Lobby, Order, Person, Position, Report};
use super::open_level::OpenLevel;
use super::playback::{Driver, Instruction, Resumed};
use super::progress::Progress;
use super::records::SavedGame;
use super::request::{News, Request, TimeRequest};
use super::state::{Pause, Play, RunReport};
use crate::engine::content::theme::Theme;
use crate::engine::problem::Problem;
use crate::engine::run::Turn;
use crate::engine::world::{Outcome, World};
use std::path::Path;

/// Where a guest's level appears to lie.
const GUESTS_LEVEL: &str = "<network>/level.toml";

/// What a host tells its friends.
#[derive(Clone, Debug, Default)]
pub struct Invitation {
    pub listening: String,
    /// Those under which this machine can be reached.
    pub addresses: Vec<String>,
    pub code: String,
}

/// A network game, as the window shows it.
pub struct Together {
    /// `None` for a guest.
    pub invitation: Option<Invitation>,
    pub lobby: Lobby,
    pub turn: Turn,
    /// A host's is always `Joined`.
    pub connection: Connection,
    /// The lobby shows, and only the host's Start ends that.
    pub(super) is_gathering: bool,
    /// The first run starts by itself with this many people.
    starts_with: Option<usize>,
    announced: Option<(Option<Halt>, Progress)>,
    /// The driver for playing alone, and the party that was wanted then.
    alone: (Box<dyn Driver>, u8),
}

impl Together {
    pub fn is_host(&self) -> bool {
        self.invitation.is_some()
    }

    /// The person whose order the run waits for.
    pub fn on_turn(&self) -> Option<&Person> {
        if let Turn::Seat(seat) = self.turn { self.lobby.in_seat(seat) } else { None }
    }
}

impl Play {
    pub fn together(&self) -> Option<&Together> {
        self.together.as_ref()
    }

    pub fn is_guest(&self) -> bool {
        self.together().is_some_and(|together| !together.is_host())
    }

    /// A run that is shared goes only forwards.
    pub fn has_timeline(&self) -> bool {
        self.together.is_none()
    }

    pub fn is_gathering(&self) -> bool {
        self.together().is_some_and(|together| together.is_gathering)
    }

    /// The guests whose game would end in mid-play if this host left.
    pub fn guests_in_mid_play(&self) -> Vec<&str> {
        let is_under_way = !self.is_gathering() && self.ending().is_none();
        let together = self.together().filter(|together| together.is_host() && is_under_way);
        let guests = together.into_iter().flat_map(|together| together.lobby.people.iter().skip(1));
        guests.filter(|guest| !guest.is_away).map(|guest| guest.name.as_str()).collect()
    }

    /// In a network game whose people take turns, one screen's win may be another's loss.
    pub fn has_opponents(&self) -> bool {
        self.together.is_some() && self.frame().is_some_and(|frame| frame.setup.takes_turns())
    }

    /// An error if the open level cannot be hosted for this many people.
    pub fn check_can_host(&self, people: usize) -> Result<(), String> {
        let good = self.good().filter(|_| self.showing().is_none()).ok_or("no level is open that runs")?;
        network::check_seats(good, people)
    }

    fn hand_over(&mut self, driver: Box<dyn Driver>, invitation: Option<Invitation>) {
        self.instruct(Instruction::Stop);
        let connection = if invitation.is_some() { Connection::Joined(0) } else { Connection::Connecting };
        self.together = Some(Together {
            invitation,
            lobby: Lobby::default(),
            turn: Turn::Everyone,
            connection,
            is_gathering: false,
            starts_with: None,
            announced: None,
            alone: (std::mem::replace(&mut self.driver, driver), self.seats.party),
        });
    }

    /// Opens a lobby for the level that is open, as it stands. `driver` runs a `Host`.
    pub fn host(&mut self, driver: Box<dyn Driver>, invitation: Invitation, starts_with: Option<usize>) {
        let is_under_way = |world: &&World| world.tick > 0 && world.outcome == Outcome::Playing;
        let world = self.frame().map(|frame| &frame.world).filter(is_under_way).cloned();
        let seed = self.frame().map_or(self.game.seed, |frame| frame.seed);
        self.end_together();
        self.hand_over(driver, Some(invitation));
        self.seats.party = self.good().map_or(2, |good| good.seats());
        self.game.visits.clear();
        self.game.watching = None;
        self.game.plays_back = false;
        self.reset_timeline();
        let position =
            self.level().and_then(|level| Position::in_pack(&self.files, &self.files.project_of(level)).ok()?);
        if let Some((position, _)) = position {
            self.instruct(Instruction::Network(Order::Expect(position.regulars)));
        }
        self.start_run(seed, world.map(|world| Resumed { world, edited: true }));
        if let Some(together) = &mut self.together {
            together.starts_with = starts_with;
        }
    }

    /// Leaves any game. `driver` runs a `Guest`; its level opens once that has it.
    pub fn join(&mut self, driver: Box<dyn Driver>) {
        self.close();
        self.hand_over(driver, None);
        self.run = RunReport::default();
        self.pause = Pause::Running;
        self.intro = false;
    }

    pub(super) fn end_together(&mut self) {
        if let Some(together) = self.together.take() {
            (self.driver, self.seats.party) = together.alone;
            self.told_to_wait = None;
            // Whatever its last run had still to say.
            self.driver.receive(self.now);
        }
    }

    /// Each run begins in the lobby, unless a door has led to it.
    pub(super) fn gather(&mut self) {
        if let Some(together) = &mut self.together {
            together.is_gathering = std::mem::take(&mut self.intro);
        }
    }

    /// False if there was no lobby to end.
    pub(super) fn end_gathering(&mut self) -> bool {
        let Some(together) = self.together.as_mut().filter(|together| together.is_host()) else { return false };
        together.starts_with = None;
        std::mem::take(&mut together.is_gathering)
    }

    /// Time goes only forwards, and a guest only plays.
    pub(super) fn allows(&self, request: &Request) -> bool {
        use Request as R;
        let Some(together) = self.together() else { return true };
        match request {
            R::Press(..) | R::Click | R::ThemeCommand(_) | R::Answer(_) => !together.is_gathering,
            R::Close | R::SaveGame | R::SetPreferences(_) | R::KeepPreferences | R::Network(_) => true,
            R::Release(_) | R::ReleaseAll | R::Point(_) | R::View(_) | R::TakeBack => true,
            R::TogglePause | R::CarryOn | R::Dismiss | R::StillPressing | R::Hide => true,
            R::Interrupt(_) | R::Watch(..) | R::StartFrom(Some(_)) => false,
            R::Time(TimeRequest::SetPaused(_) | TimeRequest::SetSpeed(_) | TimeRequest::Record(_)) => {
                together.is_host()
            }
            R::Time(TimeRequest::Why(_) | TimeRequest::Watch(..)) => together.is_host(),
            R::Time(_) => false,
            _ => together.is_host(),
        }
    }

    /// Menus and dialogs hold nobody up.
    pub(super) fn announce(&mut self) {
        let halt = match self.together() {
            Some(together) if together.is_gathering => Some(Halt::Gathering),
            _ if self.is_editing() => Some(Halt::Editing),
            _ => self.is_paused().then_some(Halt::Paused),
        };
        let now = (halt, self.game.progress.clone());
        if let Some(together) = self.together.as_mut().filter(|together| together.is_host())
            && together.announced.replace(now.clone()).as_ref() != Some(&now)
        {
            self.instruct(Instruction::Network(Order::Announce(now.0, now.1)));
        }
    }

    pub(super) fn take_in_report(&mut self, report: Report) {
        let Some(together) = &mut self.together else { return };
        match report {
            Report::Lobby(lobby) => {
                together.lobby = *lobby;
                if !together.is_host() {
                    together.is_gathering = together.lobby.halt == Some(Halt::Gathering);
                    self.game.progress = together.lobby.progress.clone();
                } else if together.starts_with.is_some_and(|people| together.lobby.ready_players() >= people) {
                    self.end_gathering();
                }
            }
            Report::Turn(turn) => together.turn = turn,
            Report::Connection(connection) => together.connection = connection,
            Report::Notice(notice) => self.notify(notice),
            Report::RunBegun => {
                self.game = Game { progress: std::mem::take(&mut self.game.progress), ..Game::default() };
                self.pause = Pause::Running;
                self.lingering = self.run.frame.take().or(self.lingering.take());
                self.news.push(News::RunStarted);
            }
            Report::Kept(kept) => {
                let (history, world) = *kept;
                self.kept.push(Keepsake::of(&history, &world, &together.lobby, &self.files));
            }
        }
    }

    /// In place of reading files and counting runs.
    pub(super) fn follow_host(&mut self) {
        let Some(frame) = &self.run.frame else { return };
        if self.level.is_none() {
            self.news.push(News::LevelOpened);
        }
        let level = self.level.get_or_insert_with(|| OpenLevel::unread(GUESTS_LEVEL.into(), Default::default()));
        level.good = Some(frame.setup.clone());
        level.draft = Some(frame.setup.clone());
        if frame.world.outcome == Outcome::Playing {
            self.game.ending = None;
        } else if self.ending().is_none() {
            self.game.ending = Some(Ending::of(frame, self.now, self.game.progress.clone()));
        }
    }

    /// The answers to `Request::SaveGame` in a network game.
    pub fn take_kept(&mut self) -> Vec<Keepsake> {
        std::mem::take(&mut self.kept)
    }

    /// Makes the position in a pack of the library its level's saved game, and the game to continue, unless that has gone
    /// on here since. Gives the request that continues it.
    pub fn offer_position(&mut self, pack: &Path, title: &str) -> Result<Option<Request>, Problem> {
        let Some((position, level)) = Position::in_pack(&self.files, pack)? else { return Ok(None) };
        let (folder, seed) = (level.parent().unwrap_or(pack), position.seed);
        if self.kept_games(folder).iter().all(|kept| kept.seed != seed) {
            let saved = SavedGame {
                level: self.files.stored_name(&level),
                theme: position.theme,
                mods: self.names_of(&Theme::find_all(&self.files, pack, &position.mods).unwrap_or_default()),
                overrides: position.overrides,
                party: position.seats,
                seed,
                edited: true,
                campaign_edited: true,
                version: None,
                progress: Progress::default(),
                arrival: position.arrival.into(),
                world: position.world,
                runs: None,
                input: None,
            };
            self.store.save_game(&saved);
            self.store.keep_game(&self.files.stored_name(folder), title.into(), &saved);
        }
        Ok(Some(Request::Continue(folder.into(), seed)))
    }
}
