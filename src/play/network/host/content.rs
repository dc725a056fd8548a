//! The host's rules and level: beginning a run, telling the level who sits where, and passing edits on.

use super::Host;
use crate::engine::content::files::Tree;
use crate::engine::content::pack::{Manifest, Pack};
use crate::engine::content::value::{ActorId, Value};
use crate::engine::platform::Time;
use crate::engine::run::Setup;
use crate::engine::run::change::{Change, Difference, LayerCell};
use crate::engine::run::edits::Edit;
use crate::play::network::history::{History, short_hash};
use crate::play::network::messages::{Beginning, Deed, ToGuest};
use crate::play::playback::{Instruction, Resumed, RunNumber};
use std::sync::Arc;
use std::time::Duration;

/// Every guest has to load each edit, so those of a moving slider or brush are gathered for this long.
const BETWEEN_EDITS: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct Content {
    /// As `Play` has it, without the seating.
    written: Option<Setup>,
    /// The run has yet to be given it, with these cells repainted.
    waiting: Option<Vec<LayerCell>>,
    next_edit: Time,
    /// A run whose `start` has failed is begun with the next content.
    start: (RunNumber, u64),
    /// The last that was made, and what it was made of.
    pack: Option<(Setup, Arc<[u8]>)>,
}

impl Content {
    pub fn offer(&mut self, setup: Setup, repainted: Vec<LayerCell>) {
        self.written = Some(setup);
        self.waiting.get_or_insert_default().extend(repainted);
    }

    pub fn reseat(&mut self) {
        self.waiting.get_or_insert_default();
    }

    pub fn written(&self) -> Option<&Setup> {
        self.written.as_ref()
    }

    pub fn due(&self) -> Option<Time> {
        self.waiting.as_ref().map(|_| self.next_edit)
    }

    /// The files of the rules, as a message.
    pub fn pack_of(&mut self, setup: &Setup) -> Result<Arc<[u8]>, String> {
        if let Some((_, bytes)) = self.pack.as_ref().filter(|(packed, _)| packed.theme().files == setup.theme().files) {
            return Ok(bytes.clone());
        }
        let tree: Tree = setup.theme().files.files.iter().map(|(name, bytes)| (name.into(), bytes.clone())).collect();
        let pack = Pack { manifest: Manifest { title: setup.theme().name.clone(), ..Manifest::default() }, tree };
        let bytes = ToGuest::Pack(pack.to_bytes().map_err(|error| error.to_string())?).to_bytes();
        self.pack = Some((setup.clone(), bytes.clone()));
        Ok(bytes)
    }
}

impl Host {
    /// The settings that tell a level who plays, where it does not say so already. A run that is under way keeps its `party`.
    fn seating(&self, written: &Setup, party: Option<&Value>) -> Vec<(usize, Value)> {
        let theme = written.theme();
        let is_taken = |seat: &u8| self.people.iter().any(|person| person.seat == Some(*seat));
        let seats = 1..=written.seats();
        let mut settings = Vec::new();
        if let Some(setting) = theme.seats.computer
            && seats.clone().any(|seat| is_taken(&seat) == written.is_computers(seat))
        {
            settings.push((setting, Value::list(seats.clone().filter(|seat| !is_taken(seat)).map(i64::from))));
        }
        if let Some(own) = theme.party.as_ref().filter(|_| written.party_sizes().len() > 1) {
            let highest = seats.clone().rfind(is_taken).unwrap_or(1);
            let size = written.party_sizes().iter().copied().filter(|&size| size >= highest).min();
            settings.extend(party.cloned().or(size.map(|size| i64::from(size).into())).map(|size| (own.setting, size)));
        }
        settings.retain(|(setting, value)| written.level.settings[*setting] != *value);
        settings
    }

    fn seated(&mut self, written: &Setup, party: Option<&Value>) -> Setup {
        let as_override = |(setting, value): (usize, Value)| {
            format!("{}={}", written.theme().settings[setting].name, value.to_json())
        };
        let overrides: Vec<String> = self.seating(written, party).into_iter().map(as_override).collect();
        written.with_overrides(&overrides).unwrap_or_else(|why| {
            self.notify(0, &format!("The level cannot be told who plays: {why}."));
            written.clone()
        })
    }

    pub(super) fn start(&mut self, number: RunNumber, written: Setup, seed: u64, mut resumed: Option<Box<Resumed>>) {
        self.send_steps();
        self.content.written = Some(written.clone());
        self.content.waiting = None;
        self.content.start = (number, seed);
        self.seat_the_host(&written);
        let theme = written.theme();
        let party =
            resumed.as_ref().zip(theme.party.as_ref()).map(|(saved, party)| &saved.world.settings[party.setting]);
        let setup = self.seated(&written, party);
        if let Some((saved, setting)) = resumed.as_mut().zip(theme.seats.computer) {
            Arc::make_mut(&mut saved.world.settings)[setting] = setup.level.settings[setting].clone();
        }
        let world = resumed.as_ref().map(|saved| saved.world.save(theme));
        self.playback.handle(Instruction::Start { number, setup: setup.clone(), seed, resumed }, self.now);
        let Some(run) = self.playback.run() else { return };
        let earlier = self.history.take();
        let beginning = Beginning {
            run: earlier.as_ref().map_or(0, |earlier| earlier.run + 1),
            content: earlier.map(|earlier| Difference::between(Some(&earlier.latest), &setup, &[])).unwrap_or_default(),
            seed,
            world,
            hash: short_hash(run),
        };
        self.history = Some(History::new(beginning.clone(), setup, run.world().tick));
        self.send_to_all(&ToGuest::Begin(Box::new(beginning)));
        for person in &mut self.people {
            person.forget_run();
        }
        self.streak = (None, 0);
        self.is_finished = false;
        self.follow_turn();
    }

    pub(super) fn change_content(&mut self) {
        self.content.next_edit = self.now + BETWEEN_EDITS;
        let Some((repainted, written)) = self.content.waiting.take().zip(self.content.written.clone()) else { return };
        let Some(run) = self.playback.run() else {
            let (number, seed) = self.content.start;
            if self.playback.is_stalled() {
                self.start(number, written, seed, None);
            }
            return;
        };
        let old = run.setup.clone();
        let party = old.theme().party.as_ref().filter(|_| !run.is_at_its_start());
        let setup = self.seated(&written, party.map(|party| &old.level.settings[party.setting]));
        if setup.same(&old) && repainted.is_empty() && !self.playback.is_stalled() {
            return;
        }
        let change = Change::Content(Difference::between(Some(&old), &setup, &repainted));
        self.edit(&Edit::Content(setup, repainted), change);
    }

    pub(super) fn fire(&mut self, actor: ActorId, event: Value) {
        let change = Change::Fire { actor: actor.0, event: event.to_json() };
        self.edit(&Edit::Fire(actor, event), change);
    }

    fn edit(&mut self, edit: &Edit, change: Change) {
        if self.playback.attempt(|playback| playback.make_edit(edit)).is_some() {
            self.streak = (None, 0);
            self.people.iter_mut().for_each(|person| person.has_failed = false);
            self.note(Deed::Change(Box::new(change)), None);
        }
    }
}
