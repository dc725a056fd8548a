//! Sokoban collections: the text forms (XSB and SOK) and the XML one (SLC), as Gnomekoban levels.

mod board;
mod first_names;
mod rows;
pub mod slc;
pub mod sok;

use super::{Foreign, Import, Level, piece, set};
use crate::engine::content::grid::{CellPos, Size};
use crate::engine::content::input::{self, Input, Press};
use crate::engine::content::replay::Replay;
use crate::engine::content::scenario::Scenario;
use crate::engine::content::theme::Theme;
use crate::engine::problem::{At, Problem, Problems};
use board::Board;

/// The squares that each kind stands on, and its layer.
const KINDS: [(&str, &str, usize); 4] = [("#", "wall", 0), ("@+", "gnome", 0), ("$*", "crate", 0), (".+*", "goal", 1)];

/// One puzzle, as either form of file gives it.
#[derive(Default)]
struct Puzzle {
    title: Option<String>,
    notes: Vec<String>,
    board: Board,
    /// Where the board begins, and where each of its rows does.
    at: At,
    places: Vec<At>,
    played: Vec<Played>,
    problems: Vec<Problem>,
}

/// A list of moves below a board.
struct Played {
    at: At,
    /// In small letters and without counts.
    moves: String,
    /// Files also hold unfinished games, which promise nothing.
    is_called_a_solution: bool,
}

/// Adds a level for each puzzle.
fn convert(foreign: &Foreign<'_>, puzzles: Vec<Puzzle>, import: &mut Import, problems: &Problems) {
    let Some(theme) = foreign.theme("gnomekoban", problems) else { return };
    for (number, puzzle) in (1..).zip(puzzles) {
        let name = match puzzle.title.as_deref() {
            None => format!("Level {number}"),
            Some(title) if title.parse::<u32>().is_ok() => format!("Level {title}"),
            Some(title) => title.into(),
        };
        let claimed: Vec<(At, bool)> = (puzzle.played.iter())
            .filter(|played| played.is_called_a_solution)
            .map(|played| (played.at.clone(), puzzle.board.winning_moves(&played.moves).is_some()))
            .collect();
        let mut level = level_of(puzzle, &name, &theme);
        let why = if level.is_sound() { "does not win" } else { "cannot be played, as its level is faulty" };
        let failing = claimed.iter().filter(|(_, wins)| !wins || !level.is_sound());
        level.failed_solutions = failing.map(|(at, _)| at.error(format!("this solution {why}"))).collect();
        import.levels.push(level);
    }
}

fn level_of(puzzle: Puzzle, name: &str, theme: &Theme) -> Level {
    if puzzle.problems.iter().any(Problem::is_error) {
        return Level::faulty(name, puzzle.at, puzzle.problems);
    }
    let rows = &puzzle.board.rows;
    let width = rows.iter().map(|row| row.trim_end().chars().count()).max().unwrap_or(0).max(1);
    let size = Size::new(width as i32, rows.len().max(1) as i32);
    let mut solution = None;
    let level = Level::make(name, puzzle.at.clone(), theme, size, |level, places, problems| {
        places.clone_from(&puzzle.places);
        problems.extend(puzzle.problems.clone());
        level.description = puzzle.notes.join("\n");
        problems.at(&puzzle.at, set(level, theme, "time", 0.into()));
        problems.at(&puzzle.at, lay_out(level, rows, theme));
        check(&puzzle, problems);
        solution = best_solution(&puzzle, problems);
    });
    Level { solution, ..level }
}

fn lay_out(level: &mut Scenario, rows: &[String], theme: &Theme) -> Result<(), String> {
    for (squares, kind, layer) in KINDS {
        let piece = piece(theme, kind)?;
        for (y, row) in (0..).zip(rows) {
            for (x, _) in (0..).zip(row.chars()).filter(|(_, square)| squares.contains(*square)) {
                level.layers[layer].set(CellPos::new(x, y), piece.clone());
            }
        }
    }
    Ok(())
}

fn check(puzzle: &Puzzle, problems: &Problems) {
    let rows = &puzzle.board.rows;
    let players: usize = rows.iter().map(|row| row.matches(['@', '+']).count()).sum();
    if players != 1 {
        problems.error(&puzzle.at, format!("this level has {players} players; give it one `@` or `+`"));
    }
    for (place, row) in puzzle.places.iter().zip(rows) {
        if let Some(odd) = row.trim_end().chars().find(|square| !rows::SQUARES.contains(*square)) {
            let odd = odd.escape_debug();
            problems.error(place, format!("`{odd}` is no Sokoban cell; use a space or one of `#@+$*.-_pPbB`"));
        }
    }
    if rows.first().into_iter().chain(rows.last()).any(|row| row.contains(['@', '+', '$', '.'])) {
        problems.warn(&puzzle.at, "this level is open at the top or the bottom; look for a blank line inside it");
    } else if let Some(row) = puzzle.board.open_row().filter(|_| players == 1) {
        problems.warn(&puzzle.places[row], "the player can walk out of the level in this row; look for a missing `#`");
    }
}

/// The shortest list of moves that wins. A level has one solution, so the others are named in warnings.
fn best_solution(puzzle: &Puzzle, problems: &Problems) -> Option<Replay> {
    let mut winners: Vec<(&At, String)> = Vec::new();
    for Played { at, moves, .. } in &puzzle.played {
        match puzzle.board.winning_moves(moves) {
            Some(made) => winners.push((at, made)),
            None => problems.warn(at, "these moves do not solve the level above them, so they are not kept"),
        }
    }
    winners.sort_by_key(|(_, moves)| moves.len());
    let ((_, best), others) = winners.split_first()?;
    for (at, _) in others.iter().filter(|(_, moves)| moves != best) {
        problems.warn(at, "a level keeps only its shortest solution, and this is another");
    }
    let input = |letter: char| Some(Input::from_iter([Press::new(board::direction(letter)?.0, 1)]));
    let inputs: Vec<Input> = best.chars().filter_map(input).collect();
    Some(Replay { seed: 1, input: input::to_lines(&inputs), ..Replay::default() })
}
