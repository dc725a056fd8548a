//! High scores, and which levels have been won and reached.

use super::progress::After;
use super::records::Score;
use super::state::Play;
use crate::engine::content::arrival::Arrival;

impl Play {
    /// The name of the high-score table of this version of the open level.
    pub fn level_table(&self) -> Option<String> {
        let level = self.level.as_ref()?;
        Some(
            super::records::level_table(&self.files.stored_name(&level.path), level.version()?)
                + self.table_suffix().as_str(),
        )
    }

    /// The name of the table for whole games.
    pub fn campaign_table(&self) -> Option<String> {
        let campaign = self.game.campaign.as_ref()?;
        Some(self.files.stored_name(&campaign.folder) + self.table_suffix().as_str())
    }

    /// Another theme may have easier rules, so its scores go in tables of their own.
    fn table_suffix(&self) -> String {
        self.theme.as_ref().map(|theme| format!("#{}", self.files.stored_name(theme))).unwrap_or_default()
    }

    /// The places that a run's result, and the total if the game is over, would take.
    pub(super) fn high_scores(&self, result: Score, is_a_fair_win: bool, after: After) -> Vec<(String, Score)> {
        let total = Score { points: self.game.progress.score, ..result.clone() };
        let total_counts =
            matches!(after, After::GameOver | After::Completed) && !self.game.assisted && total.points > 0;
        let of_level = self.level_table().filter(|_| is_a_fair_win).map(|table| (table, result));
        let of_game = self.campaign_table().filter(|_| total_counts).map(|table| (table, total));
        of_level
            .into_iter()
            .chain(of_game)
            .filter(|(table, score)| self.store.scores().rank(table, score).is_some())
            .collect()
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
        let Some(ending) = ending.filter(|ending| !ending.entries.is_empty()) else { return };
        let name = self.store.preferences().player_name.clone();
        self.store.update_scores(|scores| {
            for (table, score) in ending.entries.drain(..) {
                scores.add(&table, Score { name: name.clone(), ..score });
            }
        });
    }
}
