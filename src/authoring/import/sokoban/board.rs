//! A board as a file has it, and whether a list of moves is a solution of it.

use crate::engine::content::grid::CellPos;
use std::collections::{HashSet, VecDeque};

/// Rows of the squares `#@+$*.`, with a space, `-` or `_` for floor.
#[derive(Default)]
pub struct Board {
    pub rows: Vec<String>,
}

/// The action that a move's letter stands for, and its step.
pub fn direction(letter: char) -> Option<(&'static str, i32, i32)> {
    match letter {
        'l' => Some(("left", -1, 0)),
        'r' => Some(("right", 1, 0)),
        'u' => Some(("up", 0, -1)),
        'd' => Some(("down", 0, 1)),
        _ => None,
    }
}

impl Board {
    fn squares(&self, wanted: &str) -> HashSet<CellPos> {
        let mut found = HashSet::new();
        for (y, row) in (0..).zip(&self.rows) {
            let columns = (0..).zip(row.chars()).filter(|(_, square)| wanted.contains(*square));
            found.extend(columns.map(|(x, _)| CellPos::new(x, y)));
        }
        found
    }

    /// The moves that put every crate on a goal, less those that a wall blocks. `None` if they never do.
    ///
    /// Files hold unfinished games and titles such as `Dull` beside their solutions, and only playing tells them apart.
    pub fn winning_moves(&self, moves: &str) -> Option<String> {
        let walls = self.squares("#");
        let goals = self.squares(".+*");
        let mut crates = self.squares("$*");
        let mut player = self.squares("@+").into_iter().next()?;
        let mut astray = crates.difference(&goals).count();
        let mut made = String::new();
        for letter in moves.chars() {
            let (_, dx, dy) = direction(letter)?;
            let next = player.offset(dx, dy);
            let beyond = next.offset(dx, dy);
            let pushes = crates.contains(&next);
            if walls.contains(&next) || pushes && (walls.contains(&beyond) || crates.contains(&beyond)) {
                continue;
            }
            if pushes {
                crates.remove(&next);
                crates.insert(beyond);
                astray = astray + usize::from(goals.contains(&next)) - usize::from(goals.contains(&beyond));
            }
            player = next;
            made.push(letter);
            if astray == 0 {
                return Some(made);
            }
        }
        None
    }

    /// The row in which the player can first walk off the board, if crates are no obstacle.
    pub fn open_row(&self) -> Option<usize> {
        let walls = self.squares("#");
        // A crate on a goal may stand in for a wall.
        let fixed = self.squares("*");
        let mut seen = self.squares("@+");
        let mut queue: VecDeque<CellPos> = seen.iter().copied().collect();
        while let Some(here) = queue.pop_front() {
            for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
                let next = here.offset(dx, dy);
                let row = usize::try_from(next.y).ok().and_then(|y| self.rows.get(y));
                if !row.is_some_and(|row| (0..row.len() as i32).contains(&next.x)) {
                    return Some(here.y as usize);
                }
                if !walls.contains(&next) && !fixed.contains(&next) && seen.insert(next) {
                    queue.push_back(next);
                }
            }
        }
        None
    }
}
