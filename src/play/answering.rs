//! The player's side of a question: which answer is selected, and giving it.

use super::playback::Instruction;
use super::request::AnswerRequest;
use super::state::{Pause, Play};
use crate::engine::platform::Time;
use crate::engine::world::Tick;
use crate::engine::world::story::Question;
use std::time::Duration;

/// A key that was on its way down before the question came does not answer it.
const FIRST_LOOK: Duration = Duration::from_millis(200);

/// The question on screen.
#[derive(Clone, Copy)]
pub(super) struct Answering {
    tick: Tick,
    since: Time,
    selected: usize,
}

impl Play {
    /// The question that waits for the player, unless something else has their attention.
    pub fn question(&self) -> Option<&Question> {
        let is_shown = !self.is_editing() && self.pause != Pause::WithCard && self.ending().is_none();
        self.frame().filter(|_| is_shown)?.world.question()
    }

    pub fn selected_answer(&self) -> usize {
        self.run.answering.map_or(0, |answering| answering.selected)
    }

    pub(super) fn follow_question(&mut self) {
        let tick = self.frame().filter(|frame| frame.world.question().is_some()).map(|frame| frame.world.tick);
        if tick != self.run.answering.map(|answering| answering.tick) {
            // One that follows an answer comes as no surprise.
            let since = self.run.answering.map_or(self.now, |answering| answering.since);
            self.run.answering = tick.map(|tick| Answering { tick, since, selected: 0 });
        }
        if self.question().is_some() {
            self.intro = false;
        }
    }

    pub(super) fn answer(&mut self, request: AnswerRequest) {
        let Some((count, mut answering)) = self.question().map(Question::answers).zip(self.run.answering) else {
            return;
        };
        answering.selected = match request {
            AnswerRequest::Previous => (answering.selected + count - 1) % count,
            AnswerRequest::Next => (answering.selected + 1) % count,
            AnswerRequest::Select(choice) | AnswerRequest::Give(choice) if choice < count => choice,
            AnswerRequest::Select(_) | AnswerRequest::Give(_) => return,
            AnswerRequest::Confirm => answering.selected,
        };
        self.run.answering = Some(answering);
        if matches!(request, AnswerRequest::Confirm | AnswerRequest::Give(_))
            && self.now >= answering.since + FIRST_LOOK
        {
            self.pause = Pause::Running;
            self.instruct(Instruction::Choose(answering.tick, answering.selected));
        }
    }
}
