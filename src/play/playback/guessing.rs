//! Running ahead of the host, so that a guest's own move shows at once, and rolling back when a guess was wrong.
//!
//! The playback's own run only ever makes the host's ticks, so hashes, endings and replays never see a guess. A second
//! run makes the ticks that the host has yet to confirm, and is what is drawn.

use super::Playback;
use crate::engine::content::input::{Input, Press};
use crate::engine::draw::Motion;
use crate::engine::problem::Problem;
use crate::engine::run::Run;
use crate::engine::script::output::Event;
use std::collections::VecDeque;

/// A tick that the host has yet to confirm.
struct Guess {
    own: Input,
    /// With what the others were expected to hold.
    whole: Input,
    /// The sounds that have been played for it. All other effects wait for the host.
    sounds: Vec<String>,
}

#[derive(Default)]
pub(super) struct Guessing {
    ahead: Option<Run>,
    guesses: VecDeque<Guess>,
    /// `ahead` is where the guesses lead from the confirmed world.
    is_current: bool,
    /// What the others held in the last confirmed tick, and in the one before it too.
    held: Vec<Press>,
    kept_held: Vec<Press>,
}

impl Guessing {
    /// The confirmed world has changed.
    pub fn doubt(&mut self) {
        self.is_current = false;
    }

    pub fn shown(&mut self) -> Option<&mut Run> {
        self.ahead.as_mut().filter(|_| self.is_current && !self.guesses.is_empty())
    }

    /// A key that has been down for two ticks is expected to stay down. A tap is not expected again.
    fn with_the_others(&self, own: &Input) -> Input {
        let mut presses = [own.presses(), &self.kept_held].concat();
        presses.sort_by_key(|press| press.player);
        presses.into_iter().collect()
    }
}

/// `None` if a script fails, which is the host's to find.
fn tick_ahead(ahead: &mut Run, input: &Input) -> Option<Motion> {
    ahead.machine.output.events.clear();
    if ahead.is_over() || ahead.world().question().is_some() {
        return Some(Motion::default());
    }
    let places: Vec<_> = ahead.world().actors.iter().map(|actor| (actor.id, [actor.x, actor.y])).collect();
    ahead.machine.tick(input).ok()?;
    Some(Motion::new(&ahead.machine.output.moves, &places, ahead.world(), ahead.setup.theme()))
}

impl Playback {
    /// How many ticks it is ahead.
    pub(in crate::play) fn guesses(&self) -> usize {
        self.guessing.guesses.len()
    }

    pub(in crate::play) fn forget_guesses(&mut self) {
        self.needs_frame |= self.guesses() > 0;
        self.guessing = Guessing { ahead: self.guessing.ahead.take(), ..Guessing::default() };
    }

    /// One more tick ahead, with what the person at this screen holds.
    pub(in crate::play) fn guess(&mut self, own: Input) {
        self.roll_back();
        let (Some(run), guessing) = (&mut self.run, &mut self.guessing) else { return };
        let whole = guessing.with_the_others(&own);
        let mut sounds = Vec::new();
        if let Some(ahead) = guessing.ahead.as_mut().filter(|_| guessing.is_current) {
            let motion = tick_ahead(ahead, &whole);
            guessing.is_current = motion.is_some();
            self.motion = motion.unwrap_or_default();
            for event in ahead.machine.output.events.drain(..) {
                if let Event::Sound(name, _) = &event {
                    sounds.push(name.clone());
                    run.machine.output.events.push(event);
                }
            }
        }
        guessing.guesses.push_back(Guess { own, whole, sounds });
        self.ticked_at = self.now;
        self.needs_frame = true;
    }

    /// Makes the host's next tick. `player` is whose presses are this screen's own.
    pub(in crate::play) fn confirm(&mut self, input: Input, automatic: bool, player: u8) -> Result<(), Problem> {
        let guess = self.guessing.guesses.pop_front();
        let heard = self.run.as_ref().map_or(0, |run| run.machine.output.events.len());
        let (motion, ticked_at) = (std::mem::take(&mut self.motion), self.ticked_at);
        self.play_tick(input.clone(), automatic)?;

        let guessing = &mut self.guessing;
        let held: Vec<Press> = input.presses().iter().filter(|press| press.player != player).cloned().collect();
        let kept_held: Vec<Press> = held.iter().filter(|press| guessing.held.contains(press)).cloned().collect();
        guessing.is_current &=
            guess.as_ref().is_some_and(|guess| guess.whole == input) && kept_held == guessing.kept_held;
        guessing.held = held;
        guessing.kept_held = kept_held;

        let Some((guess, run)) = guess.zip(self.run.as_mut()) else { return Ok(()) };
        let is_played = |event: &mut Event| matches!(event, Event::Sound(name, _) if guess.sounds.contains(name));
        run.machine.output.events.extract_if(heard.., is_played).for_each(drop);
        self.ticked_at = ticked_at;
        if !guessing.guesses.is_empty() {
            self.motion = motion;
        }
        Ok(())
    }

    /// Plays the guesses again from the confirmed world, unless they still hold.
    pub(in crate::play) fn roll_back(&mut self) {
        let (Some(run), guessing) = (&self.run, &mut self.guessing) else { return };
        if guessing.is_current {
            return;
        }
        let mut ahead = guessing
            .ahead
            .take()
            .filter(|ahead| ahead.setup.same(&run.setup))
            .unwrap_or_else(|| Run::resume(run.setup.clone(), run.seed, run.world().clone()));
        ahead.machine.load(run.world().clone());
        guessing.is_current = true;
        for index in 0..guessing.guesses.len() {
            guessing.guesses[index].whole = guessing.with_the_others(&guessing.guesses[index].own);
            let Some(motion) = tick_ahead(&mut ahead, &guessing.guesses[index].whole) else {
                guessing.is_current = false;
                break;
            };
            self.motion = motion;
            self.needs_frame = true;
        }
        guessing.ahead = Some(ahead);
    }
}
