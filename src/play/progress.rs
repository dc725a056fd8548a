//! A game through a campaign: the level, the lives and the score.

use crate::engine::content::campaign::Campaign;
use crate::engine::content::theme::Theme;
use crate::engine::world::{Outcome, World};
use serde::{Deserialize, Serialize};

/// How far a game has got.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub stage: usize,
    /// `None` when the campaign counts no lives.
    pub lives: Option<u32>,
    /// From the runs that are over.
    pub score: i64,
}

/// What follows a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum After {
    NextLevel,
    TryAgain,
    GameOver,
    Completed,
}

/// A run's points, with its bonus if it was won.
pub fn score(world: &World, theme: &Theme) -> i64 {
    let bonus = theme.bonus_var.filter(|_| world.outcome == Outcome::Won);
    theme.score_var.into_iter().chain(bonus).filter_map(|var| world.vars[var].as_int()).fold(0, i64::saturating_add)
}

impl Progress {
    pub fn new(campaign: &Campaign, stage: usize) -> Self {
        let mut progress = Self { stage, lives: (campaign.lives > 0).then_some(campaign.lives), score: 0 };
        progress.enter(campaign, stage);
        progress
    }

    fn enter(&mut self, campaign: &Campaign, stage: usize) {
        self.stage = stage;
        let given =
            campaign.stages.get(stage).map(|stage| stage.lives_on_entering.unwrap_or(stage.intermission.into()));
        self.add_lives(campaign, given.unwrap_or(0));
    }

    fn add_lives(&mut self, campaign: &Campaign, count: i64) {
        let most = campaign.most_lives.unwrap_or(999).max(campaign.lives).into();
        self.lives = self.lives.map(|lives| i64::from(lives).saturating_add(count).clamp(0, most) as u32);
    }

    /// Counts a run that is over. `next` is the stage that it leads to, if it moves on.
    pub fn finish(&mut self, campaign: &Campaign, won: bool, points: i64, next: Option<usize>) -> After {
        let earned = |score: i64| score.checked_div(campaign.extra_life_score).unwrap_or(0);
        let moves_on = won || campaign.stages.get(self.stage).is_some_and(|stage| stage.intermission);
        // Where tries are free, a lost one counts for nothing, or the total could be run up without end.
        let points = if moves_on || self.lives.is_some() { points } else { 0 };
        let before = earned(self.score);
        self.score = self.score.saturating_add(points);
        self.add_lives(campaign, earned(self.score).saturating_sub(before).max(0));
        let stage = campaign.stages.get(self.stage);
        let given = stage.and_then(|stage| if won { stage.lives_on_winning } else { stage.lives_on_losing });
        self.add_lives(campaign, given.unwrap_or(if won { 0 } else { -1 }));
        match next {
            _ if self.lives == Some(0) => After::GameOver,
            _ if !moves_on => After::TryAgain,
            None => After::Completed,
            Some(next) => {
                self.enter(campaign, next);
                After::NextLevel
            }
        }
    }
}
