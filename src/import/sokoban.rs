//! Sokoban collections in the usual text form (XSB).

use super::{Foreign, Import, Level, piece, set};
use crate::content::grid::{CellPos, Size};
use crate::content::theme::Theme;
use crate::problem::Problems;
use std::ops::Range;

const CELLS: &str = "#@+$*.-_ ";

fn is_row(line: &str) -> bool {
    line.contains('#') && line.trim_end().chars().all(|glyph| CELLS.contains(glyph))
}

fn title(line: &str) -> Option<&str> {
    let line = line.trim().trim_start_matches(';').trim_start();
    line.get(..6).filter(|key| key.eq_ignore_ascii_case("title:")).map(|_| line[6..].trim())
}

/// A level's name: a `Title:` right under it, else the nearest line above it that no earlier level has a claim on.
fn name<'a>(lines: &[&'a str], board: &Range<usize>, earliest: usize) -> Option<&'a str> {
    let trailing = |from: usize| lines[from..].iter().take_while(|line| !line.trim().is_empty() && !is_row(line));
    let is_followed = |from: usize| lines.get(from + trailing(from).count()).is_some_and(|line| is_row(line));
    let under = trailing(board.end).find_map(|line| title(line)).filter(|_| !is_followed(board.end));
    let claimed = if earliest == 0 || is_followed(earliest) { 0 } else { trailing(earliest).count() };
    let above = lines[(earliest + claimed).min(board.start)..board.start]
        .iter()
        .rev()
        .map(|line| line.trim().trim_start_matches(';').trim());
    let mut above = above.skip_while(|line| line.is_empty()).take_while(|line| !line.is_empty());
    let found = under
        .or_else(|| above.clone().find_map(title))
        .or_else(|| above.find(|line| !line.contains(':') && line.len() <= 60));
    found.map(|name| name.trim_matches(['\'', '"'])).filter(|name| !name.is_empty())
}

pub fn read(foreign: &Foreign<'_>, problems: &Problems) -> Option<Import> {
    let lines: Vec<&str> = foreign.source.text.lines().collect();
    let mut boards: Vec<Range<usize>> = Vec::new();
    // A line between walls that touches a row is a row with a typo, not the end of a level.
    let is_walled = |line: &str| line.len() > 2 && line.starts_with('#') && line.ends_with('#');
    let touches_a_row = |index: usize| {
        [index.wrapping_sub(1), index + 1].iter().any(|&other| lines.get(other).is_some_and(|line| is_row(line)))
    };
    for index in (0..lines.len())
        .filter(|&index| is_row(lines[index]) || (is_walled(lines[index].trim()) && touches_a_row(index)))
    {
        match boards.last_mut().filter(|board| board.end == index) {
            Some(board) => board.end += 1,
            None => boards.push(index..index + 1),
        }
    }
    // Rows of `#` alone are a decoration.
    boards.retain(|board| lines[board.clone()].iter().any(|row| row.contains(['@', '+', '$', '*', '.'])));
    boards.iter().find(|board| lines[(*board).clone()].iter().any(|row| row.contains(['@', '+', '$'])))?;
    let mut import = Import::default();
    let Some(theme) = foreign.theme("gnomekoban", problems) else { return Some(import) };
    for (index, board) in boards.iter().enumerate() {
        let given = name(&lines, board, index.checked_sub(1).map_or(0, |before| boards[before].end));
        let name = given
            .filter(|name| name.parse::<u32>().is_err())
            .map_or_else(|| format!("Level {}", given.map_or((index + 1).to_string(), str::to_owned)), str::to_owned);
        import.levels.push(read_board(foreign, &lines, board.clone(), &name, &theme));
    }
    Some(import)
}

fn read_board(foreign: &Foreign<'_>, lines: &[&str], board: Range<usize>, name: &str, theme: &Theme) -> Level {
    let (rows, at) = (&lines[board.clone()], foreign.line(board.start));
    let size = Size::new(rows.iter().map(|row| row.trim_end().len()).max().unwrap_or(1) as i32, rows.len() as i32);
    Level::make(name, at.clone(), theme, size, |level, places, problems| {
        places.extend(board.clone().map(|index| foreign.line(index)));
        problems.at(&at, set(level, theme, "time", 0.into()));
        for (pos, glyph) in (0..)
            .zip(rows)
            .flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, glyph)| (CellPos::new(x, y), glyph)))
        {
            let kinds = [("#", "wall", 0), ("@+", "gnome", 0), ("$*", "crate", 0), (".+*", "goal", 1)];
            for (_, kind, layer) in kinds.into_iter().filter(|(glyphs, ..)| glyphs.contains(glyph)) {
                problems.at(&at, piece(theme, kind)).into_iter().for_each(|piece| level.layers[layer].set(pos, piece));
            }
        }
        let players: usize = rows.iter().map(|row| row.matches(['@', '+']).count()).sum();
        if players != 1 {
            problems.error(&at, format!("this level has {players} players; give it one `@` or `+`"));
        }
        for (place, row) in places.iter().zip(rows) {
            if let Some(odd) = row.trim_end().chars().find(|glyph| !CELLS.contains(*glyph)) {
                problems.error(
                    place,
                    format!("`{}` is no Sokoban cell; use a space or one of `#@+$*.-_`", odd.escape_debug()),
                );
            }
        }
        if rows.first().into_iter().chain(rows.last()).any(|row| row.contains(['@', '+', '$', '*', '.'])) {
            problems.warn(&at, "this level is open at the top or the bottom; look for a blank line inside it");
        }
    })
}
