//! The player's dialogs.

mod controls;
mod help;
mod palette;
mod passing_on;
mod reports;
mod scores;
mod shape;

pub use shape::Dialog;

use super::action::Question;

pub fn open(question: Question) -> Box<dyn Dialog> {
    match question {
        Question::Help => Box::new(help::Help),
        Question::Kinds => Box::<help::Statistics>::default(),
        Question::Scores(folder) => Box::new(scores::HighScores::of(folder)),
        Question::Controls => Box::<controls::KeyChooser>::default(),
        Question::Commands => Box::<palette::CommandPalette>::default(),
        Question::Share => Box::<passing_on::Share>::default(),
        Question::Remix => Box::new(passing_on::Remix),
        Question::Problem(problem) => Box::new(reports::OneProblem(problem)),
        Question::Problems(heading, problems) => Box::new(reports::ProblemList { heading, problems }),
    }
}
