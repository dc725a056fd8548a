//! The boards that Rockery's first release found in a Sokoban text, and what it called them.
//!
//! Users' scores and saved games are stored under those numbers and names, so this must never change, faults and all.

use std::ops::Range;

fn is_row(line: &str) -> bool {
    line.contains('#') && line.trim_end().chars().all(|square| "#@+$*.-_ ".contains(square))
}

fn title(line: &str) -> Option<&str> {
    let line = line.trim().trim_start_matches(';').trim_start();
    line.get(..6).filter(|key| key.eq_ignore_ascii_case("title:")).map(|_| line[6..].trim())
}

/// A `Title:` right under the board, else the nearest line above it that no earlier board has a claim on.
fn name<'a>(lines: &[&'a str], board: &Range<usize>, earliest: usize) -> Option<&'a str> {
    let trailing = |from: usize| lines[from..].iter().take_while(|line| !line.trim().is_empty() && !is_row(line));
    let is_followed = |from: usize| lines.get(from + trailing(from).count()).is_some_and(|line| is_row(line));
    let under = trailing(board.end).find_map(|line| title(line)).filter(|_| !is_followed(board.end));
    let claimed = if earliest == 0 || is_followed(earliest) { 0 } else { trailing(earliest).count() };
    let above = &lines[(earliest + claimed).min(board.start)..board.start];
    let above = above.iter().rev().map(|line| line.trim().trim_start_matches(';').trim());
    let mut above = above.skip_while(|line| line.is_empty()).take_while(|line| !line.is_empty());
    let found = under
        .or_else(|| above.clone().find_map(title))
        .or_else(|| above.find(|line| !line.contains(':') && line.len() <= 60));
    found.map(|name| name.trim_matches(['\'', '"'])).filter(|name| !name.is_empty())
}

fn boards(lines: &[&str]) -> Vec<Range<usize>> {
    let mut boards: Vec<Range<usize>> = Vec::new();
    let is_walled = |line: &str| line.len() > 2 && line.starts_with('#') && line.ends_with('#');
    for (index, line) in lines.iter().enumerate() {
        let neighbours = [index.wrapping_sub(1), index + 1].map(|other| lines.get(other));
        if is_row(line) || (is_walled(line.trim()) && neighbours.into_iter().flatten().any(|line| is_row(line))) {
            match boards.last_mut().filter(|board| board.end == index) {
                Some(board) => board.end += 1,
                None => boards.push(index..index + 1),
            }
        }
    }
    boards.retain(|board| lines[board.clone()].iter().any(|row| row.contains(['@', '+', '$', '*', '.'])));
    boards
}

/// Each board's lines and name.
pub fn of(lines: &[&str]) -> Vec<(Range<usize>, String)> {
    let mut earliest = 0;
    let mut named = Vec::new();
    for (number, board) in (1..).zip(boards(lines)) {
        let name = match name(lines, &board, earliest) {
            None => format!("Level {number}"),
            Some(name) if name.parse::<u32>().is_ok() => format!("Level {name}"),
            Some(name) => name.into(),
        };
        earliest = board.end;
        named.push((board, name));
    }
    named
}
