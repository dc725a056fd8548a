//! High scores, and which levels have been won and reached.

use super::progress::After;
use super::records::{self, PlayedRun, Preferences, Score};
use super::state::Play;
use super::tuning::name_of;
use crate::engine::content::arrival::Arrival;
use crate::engine::content::campaign::Campaign;
use crate::engine::content::theme::Laid;

/// A result on its way into a table.
pub struct Entry {
    pub table: String,
    pub score: Score,
    /// Empty if they cannot be shown again.
    runs: Vec<PlayedRun>,
}

impl Play {
    /// The name of the high-score table of this version of the open level.
    pub fn level_table(&self) -> Option<String> {
        let level = self.level.as_ref()?;
        let table = records::level_table(&self.files.stored_name(&level.path), level.version()?);
        let choices = Some(self.choices().join(" ")).filter(|choices| !choices.is_empty());
        Some(format!(
            "{table}{}{}",
            self.rules_suffix(),
            choices.map(|choices| format!("?{choices}")).unwrap_or_default()
        ))
    }

    /// The one that the open level is played in.
    pub fn campaign(&self) -> Option<&Campaign> {
        self.game.campaign.as_ref()
    }

    /// The name of the table for whole games.
    pub fn campaign_table(&self) -> Option<String> {
        let campaign = self.game.campaign.as_ref()?;
        Some(self.files.stored_name(&campaign.folder) + self.rules_suffix().as_str())
    }

    pub(super) fn rules_suffix(&self) -> String {
        let mods = self.draft().map_or(&[][..], |draft| &draft.theme().mods);
        records::rules_suffix(&self.files, self.chosen_theme(), mods)
    }

    /// The settings that the player has given other values, apart from the number of players.
    pub(super) fn choices(&self) -> Vec<&str> {
        let Some((level, theme)) = self.level.as_ref().zip(self.draft().map(|draft| draft.theme())) else {
            return Vec::new();
        };
        let party = theme.party.as_ref().map(|party| theme.settings[party.setting].name.as_str());
        let mut choices: Vec<&str> =
            level.overrides.iter().map(String::as_str).filter(|entry| Some(name_of(entry)) != party).collect();
        choices.sort_unstable();
        choices
    }

    /// Whether the total can no longer be a high score, counting the present run.
    pub(super) fn total_is_assisted(&self) -> bool {
        let has_other_rules = self.game.played_under.as_ref().is_some_and(|earlier| *earlier != self.rules_suffix());
        self.game.assisted
            || has_other_rules
            || !self.choices().is_empty()
            || self.frame().is_some_and(|frame| frame.is_assisted())
    }

    /// `None` if the score would take no place.
    fn entry(&self, table: Option<String>, score: Score, runs: &[Option<PlayedRun>]) -> Option<Entry> {
        let mods = self.draft()?.theme().mods.iter().map(Laid::short_name).collect();
        let of_mods = self.draft()?.theme().mods.iter().filter(|laid| !laid.is_look).map(Laid::short_name);
        let rules = of_mods.chain(self.game.answers.iter().filter(|_| !self.choices().is_empty()).cloned()).collect();
        let table = table.filter(|table| self.store.scores().rank(table, &score).is_some())?;
        Some(Entry {
            table,
            score: Score { mods, rules, ..score },
            runs: runs.iter().cloned().collect::<Option<_>>().unwrap_or_default(),
        })
    }

    fn total_entry(&self, points: i64, runs: &[Option<PlayedRun>]) -> Option<Entry> {
        let total = Score { points, ticks: self.frame()?.world.tick, game: Some(self.game.seed), ..Score::default() };
        self.entry(self.campaign_table().filter(|_| points > 0 && !self.total_is_assisted()), total, runs)
    }

    /// The places that a run's result, and the total if the game is over, would take.
    pub(super) fn high_scores(&self, result: Score, is_a_fair_win: bool, after: After) -> Vec<Entry> {
        let runs = &self.game.runs;
        let of_level =
            self.entry(self.level_table().filter(|_| is_a_fair_win), result, &runs[runs.len().saturating_sub(1)..]);
        let is_over = matches!(after, After::GameOver | After::Completed);
        of_level.into_iter().chain(self.total_entry(self.game.progress.score, runs).filter(|_| is_over)).collect()
    }

    /// For a game that is being left. The run that is under way counts as one that is given up.
    pub(super) fn enter_total_so_far(&mut self) {
        let (mut progress, mut runs) = (self.game.progress.clone(), self.game.runs.clone());
        if let Some(campaign) = self.game.campaign.as_ref().filter(|_| self.ending().is_none()) {
            progress.finish(campaign, false, self.points_of_run(), None);
            runs.push(self.played_run());
        }
        self.enter(self.total_entry(progress.score, &runs).into_iter().collect());
    }

    /// `arrival` is what the next level begins with.
    pub(super) fn note_progress(&mut self, won_level: Option<String>, arrival: Option<Arrival>) {
        let reached: Vec<String> = self.game.next_paths().iter().map(|path| self.files.stored_name(path)).collect();
        let kept = arrival.map(|arrival| Arrival { carried: arrival.carried, at: arrival.at, ..Arrival::default() });
        self.store.update_scores(|scores| {
            scores.won.extend(won_level);
            if let Some(kept) = kept.filter(|kept| !kept.is_empty()) {
                scores.carried_to.extend(reached.iter().map(|level| (level.clone(), kept.clone())));
            }
            scores.reached.extend(reached);
        });
    }

    pub(super) fn enter_scores(&mut self) {
        let ending = self.game.ending.as_mut().or(self.game.finale.as_mut());
        let entries = ending.map(|ending| std::mem::take(&mut ending.entries)).unwrap_or_default();
        self.enter(entries);
    }

    fn enter(&mut self, entries: Vec<Entry>) {
        for Entry { table, score, runs } in entries {
            let typed = self.store.preferences().player_name.trim();
            let name = if typed.is_empty() { Preferences::default().player_name } else { typed.into() };
            self.store.add_score(&table, Score { name, ..score }, runs);
        }
    }
}
