//! Keeping a played run: as the level's solution, or as a rule test.

use super::Workspace;
use crate::engine::content::replay::Replay;
use crate::engine::content::{campaign, files};
use crate::engine::problem::{Problems, shown};
use crate::engine::run::{Loader, Recording};
use crate::engine::world::Outcome;
use crate::host::desktop::save;
use crate::play::playback::Purpose;

impl Workspace {
    pub(super) fn take_recording(&mut self, purpose: Purpose, recording: &Recording) {
        let is_outdated = !self.play.good().is_some_and(|good| good.same(&recording.setup));
        match purpose {
            Purpose::Test => self.attempt(|this| this.save_test(recording)),
            Purpose::WholeSolution if recording.world.outcome == Outcome::Won => {
                self.attempt(|this| this.store_whole_solution(recording))
            }
            Purpose::WholeSolution => self
                .play
                .notify("These inputs do not win the campaign from its start as it is now. Play it through once more."),
            Purpose::Solution if is_outdated => {}
            Purpose::Solution if recording.world.outcome == Outcome::Won => {
                self.attempt(|this| this.store_solution(recording.replay.clone()));
            }
            Purpose::Solution => self.play.notify(
                "These inputs do not win from the start of the level as it is now. Restart, and win it once more.",
            ),
        }
    }

    /// Puts a solution beside the open level, as an edit that is saved and undone like any other.
    pub(super) fn store_solution(&mut self, replay: Replay) -> Result<(), String> {
        let path = self.own_level()?;
        let own = Loader::default().setup(self.files(), &path, None, &Problems::default());
        if own.zip(self.play.good()).is_some_and(|(own, played)| own.theme().id != played.theme().id) {
            return Err("this was won under another theme than the level's own, so it proves nothing".into());
        }
        let path = self.files().with_extension(&path, "replay");
        self.documents.edit("Store the solution", &path, &Replay { theme: None, ..replay }.to_text());
        self.documents.end_gesture();
        self.play.notify("The solution is stored with the level. Ctrl+S saves it.");
        Ok(())
    }

    fn store_whole_solution(&mut self, recording: &Recording) -> Result<(), String> {
        if self.play.chosen_theme().is_some() {
            return Err("this was won under another theme than the levels' own, so it proves nothing".into());
        }
        let path = recording.setup.level.path().with_file_name(campaign::FILE_NAME);
        let path = self.files().with_extension(&path, "replay");
        self.documents.edit(
            "Store the campaign's solution",
            &path,
            &Replay { theme: None, ..recording.replay.clone() }.to_text(),
        );
        self.documents.end_gesture();
        self.play.notify("The solution is stored with the campaign. Ctrl+S saves it.");
        Ok(())
    }

    /// Writes a rule test into the project that the level's theme can be found from.
    fn save_test(&mut self, recording: &Recording) -> Result<(), String> {
        let theme = recording.setup.theme().path();
        let is_imported = self.files().project_of(theme) != self.files().builtin() && self.is_read_only(theme);
        let level = if is_imported { self.own_level()? } else { recording.setup.level.path().into() };
        let own = [&level, theme].into_iter().find(|path| !self.is_read_only(path));
        let project = own.map_or(self.data_folder.clone(), |path| self.files().project_of(path));
        let path = self.free_path(&project.join("tests"), &format!("{}-1", files::stem(&level)));
        recording.to_test().and_then(|text| save::write(&path, text.as_bytes())).map_err(|problem| problem.message)?;
        // The test names a theme that has only now been copied out of its pack or foreign file.
        if is_imported {
            self.save().map_err(|problem| problem.message)?;
        }
        let unsaved = if self.documents.is_dirty() { " once you have saved your changes" } else { "" };
        self.play.notify(format!("Saved the run as {}. `rockery verify` runs it{unsaved}.", shown(&path)));
        Ok(())
    }
}
