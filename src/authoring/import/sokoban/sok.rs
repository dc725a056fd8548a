//! Sokoban's text files: finds the boards, then shares the text between them out as titles, notes and solutions.

use super::rows::{self, Unfolding};
use super::{Played, Puzzle, convert, first_names};
use crate::authoring::import::{Foreign, Import};
use crate::engine::limits;
use crate::engine::problem::Problems;
use std::ops::Range;

/// A line that starts with one of these and a colon is a note, never a title.
const NOTE_KEYS: [&str; 9] =
    ["title", "author", "comment", "comment-end", "copyright", "collection", "date", "email", "e-mail"];
/// Moves that solve nothing, and could be a word of at most this many letters, are taken for one.
const LONGEST_WORD: usize = 12;

/// A line between boards, without a leading `;`.
#[derive(Clone, Copy)]
struct Line<'a> {
    index: usize,
    text: &'a str,
    follows_blank: bool,
}

/// Each stretch of rows, whether it is a board or a decoration.
fn find_rows(lines: &[&str]) -> Vec<Range<usize>> {
    let is_row: Vec<bool> = lines.iter().map(|line| rows::is_row(line)).collect();
    let mut boards: Vec<Range<usize>> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let beside = [index.wrapping_sub(1), index + 1].map(|other| is_row.get(other) == Some(&true));
        let touches_a_row = beside.contains(&true);
        // A row with a typo stays in its board, to be reported there.
        let is_faulty_row = || rows::resembles_row(line) && (touches_a_row || line.contains('|'));
        if !is_row[index] && !is_faulty_row() {
            continue;
        }
        let is_bridged = |board: &&mut Range<usize>| {
            let between = &lines[board.end..index];
            between.iter().all(|line| rows::is_floor(line) || line.starts_with("::"))
        };
        // A rule of dashes may also stand between two whole boards.
        let has_player = |lines: &[&str]| lines.iter().any(|line| rows::in_symbols(line).contains(['@', '+']));
        let block = || &lines[index..index + is_row[index..].iter().take_while(|is_row| **is_row).count()];
        match boards.last_mut().filter(is_bridged) {
            Some(board) if board.end == index || !(has_player(&lines[board.clone()]) && has_player(block())) => {
                board.end = index + 1
            }
            _ => boards.push(index..index + 1),
        }
    }
    boards
}

/// The lines without the notes after their rows.
fn bare<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    lines.iter().map(|line| rows::row_and_note(line).0).collect()
}

/// The lines of each board.
fn find_boards(lines: &[&str], mut on_empty_room: impl FnMut(usize)) -> Vec<Range<usize>> {
    let lines = bare(lines);
    let mut boards = Vec::new();
    for stretch in find_rows(&lines) {
        if rows::holds_a_puzzle(&lines[stretch.clone()]) {
            boards.push(stretch);
        } else if rows::is_empty_room(&lines[stretch.clone()]) {
            on_empty_room(stretch.start);
        }
    }
    boards
}

pub fn recognises(text: &str) -> bool {
    let lines: Vec<&str> = text.lines().collect();
    let rows = find_boards(&lines, drop).into_iter().flatten().map(|index| lines[index]);
    rows.into_iter().any(|row| rows::in_symbols(row).contains(['@', '+', '$']))
}

/// The lines that say something. A rule such as `=====` counts as blank, and a `::` comment as nothing.
fn text_lines<'a>(lines: &[&'a str], stretch: Range<usize>) -> Vec<Line<'a>> {
    let mut found = Vec::new();
    let mut follows_blank = false;
    for index in stretch.filter(|&index| !lines[index].trim_start().starts_with("::")) {
        let text = lines[index].trim().trim_start_matches(';').trim_start();
        let is_blank = text.chars().all(|letter| "=-_*#~+ ".contains(letter));
        if !is_blank {
            found.push(Line { index, text, follows_blank });
        }
        follows_blank = is_blank;
    }
    found
}

/// What follows `key:` at the start of a line.
fn value_of<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    text.split_once(':').filter(|(own, _)| own.trim().eq_ignore_ascii_case(key)).map(|(_, value)| value.trim())
}

/// Takes the title of whatever follows off the end of the text before it.
fn take_title<'a>(text: &mut Vec<Line<'a>>) -> Option<&'a str> {
    let is_alone = text.len() == 1;
    let is_note = |line: &Line<'_>| NOTE_KEYS.iter().any(|key| value_of(line.text, key).is_some());
    text.pop_if(|last| (is_alone || last.follows_blank) && !is_note(last)).map(|line| line.text)
}

/// Takes a `Title:` line out of some notes.
fn take_title_note<'a>(text: &mut Vec<Line<'a>>) -> Option<&'a str> {
    let index = text.iter().position(|line| value_of(line.text, "title").is_some())?;
    value_of(text.remove(index).text, "title")
}

fn unquoted(title: &str) -> Option<String> {
    let inside = |quote: char| title.strip_prefix(quote)?.strip_suffix(quote).filter(|inner| !inner.contains(quote));
    Some(inside('"').or(inside('\'')).unwrap_or(title).to_owned()).filter(|title| !title.is_empty())
}

/// The moves on a line: all of it, or what follows a `Solution:`.
fn moves_in(text: &str) -> Option<&str> {
    let labelled = text.split_once(':').filter(|(label, _)| label.to_lowercase().starts_with("solution"));
    Some(labelled.map_or(text, |(_, moves)| moves)).filter(|moves| rows::is_moves(moves))
}

/// Takes one list of moves off the front, however it is wrapped, or else one line and no moves.
fn take_moves<'a, 'b>(lines: &mut &'b [Line<'a>]) -> (&'b [Line<'a>], String) {
    let mut parts: Vec<&str> = Vec::new();
    for line in lines.iter() {
        let is_first = parts.is_empty();
        if let Some(moves) = moves_in(line.text).filter(|_| is_first) {
            parts.push(moves);
        } else if (is_first || !line.follows_blank) && (rows::is_moves(line.text) || rows::is_counts(line.text)) {
            parts.push(line.text);
        } else {
            break;
        }
    }
    // A number after the last move is the next level's title.
    while parts.pop_if(|part| rows::is_counts(part) && !part.starts_with(')')).is_some() {}
    let (run, rest) = lines.split_at(parts.len().max(1));
    *lines = rest;
    (run, parts.into_iter().flat_map(str::split_whitespace).collect())
}

struct Reader<'a> {
    foreign: &'a Foreign<'a>,
    lines: Vec<&'a str>,
    /// How much more the counts may unfold to: in all, what a file without counts could hold.
    room: usize,
}

impl<'a> Reader<'a> {
    fn unfold(&mut self, text: &str, most: usize) -> Result<String, Unfolding> {
        let unfolded = rows::unfold(text, most.min(self.room));
        self.room -= match &unfolded {
            Ok(text) => text.len(),
            Err(_) => 0,
        };
        unfolded
    }

    fn board(&mut self, stretch: Range<usize>) -> Puzzle {
        let mut puzzle = Puzzle { at: self.foreign.line(stretch.start), ..Puzzle::default() };
        let tabs_before = |line: &&str| line.len() - line.trim_start_matches('\t').len();
        let indent = self.lines[stretch.clone()].iter().map(tabs_before).min().unwrap_or(0);
        for index in stretch {
            let (line, note) = rows::row_and_note(&self.lines[index][indent..]);
            let line = line.trim_end();
            let place = self.foreign.line(index);
            puzzle.notes.extend(note.filter(|note| !note.is_empty()).map(str::to_owned));
            if line.starts_with("::") {
                continue;
            }
            match self.unfold(line, limits::MAP_SIDE_CELLS * (limits::MAP_SIDE_CELLS + 1)) {
                Ok(joined) => {
                    for row in joined.trim_end_matches('|').split('|').take(limits::MAP_SIDE_CELLS + 1) {
                        puzzle.board.rows.push(rows::in_symbols(row));
                        puzzle.places.push(place.clone());
                    }
                }
                Err(Unfolding::Malformed) => {
                    let why = "a count or a bracket is out of place here; write counts as in `3#` or `2(#-)`";
                    puzzle.problems.push(place.error(why));
                }
                Err(Unfolding::TooLong) => {
                    let most = limits::MAP_SIDE_CELLS;
                    let why = format!("these counts go over the limit of {most} × {most} cells, or of a file's size");
                    puzzle.problems.push(place.error(why));
                }
            }
        }
        puzzle
    }

    /// Gives a puzzle the solutions among the lines below it. Returns its notes, and the lines after its last solution.
    fn take_solutions(&mut self, puzzle: &mut Puzzle, below: &[Line<'a>]) -> [Vec<Line<'a>>; 2] {
        let mut notes = Vec::new();
        let mut pending = Vec::new();
        let mut rest = below;
        while !rest.is_empty() {
            let (run, written) = take_moves(&mut rest);
            let moves = self.unfold(&written.to_lowercase(), limits::INPUT_TICKS).unwrap_or_default();
            let is_labelled =
                pending.iter().chain(run).any(|line: &Line<'_>| line.text.to_lowercase().contains("solution"));
            let is_word = written.len() <= LONGEST_WORD && !is_labelled && puzzle.board.winning_moves(&moves).is_none();
            if written.is_empty() || is_word {
                pending.extend(run);
                continue;
            }
            if take_title(&mut pending).is_none() {
                pending.pop_if(|last| last.text.to_lowercase().starts_with("solution"));
            }
            notes.append(&mut pending);
            puzzle.played.push(Played {
                at: self.foreign.line(run[0].index),
                moves,
                is_called_a_solution: is_labelled,
            });
        }
        [notes, pending]
    }
}

/// `Title:` lines belong to the board above them, except in a file that puts one before each board instead.
fn titles_lead(gaps: &[Vec<Line<'_>>]) -> bool {
    let is_title = |line: &Line<'_>| value_of(line.text, "title").is_some();
    let [first, .., last] = gaps else { return false };
    let hangs_on_a_board = |gap: &Vec<Line<'_>>| {
        let attached = gap.iter().take_while(|line| !line.follows_blank).count();
        attached < gap.len() && gap[..attached].iter().any(is_title)
    };
    first.iter().any(is_title) && !last.iter().any(is_title) && !gaps[1..].iter().any(hangs_on_a_board)
}

fn texts(lines: &[Line<'_>]) -> Vec<String> {
    lines.iter().map(|line| line.text.to_owned()).collect()
}

pub fn read(foreign: &Foreign<'_>, problems: &Problems) -> Import {
    let lines: Vec<&str> = foreign.source.text.lines().collect();
    let boards = find_boards(&lines, |index| {
        problems.warn(&foreign.line(index), "these walls hold no player, crate or goal, so they are no level");
    });
    let starts = [0].into_iter().chain(boards.iter().map(|board| board.end));
    let ends = boards.iter().map(|board| board.start).chain([lines.len()]);
    let gaps: Vec<Vec<Line<'_>>> = starts.zip(ends).map(|(start, end)| text_lines(&lines, start..end)).collect();
    let titles_lead = titles_lead(&gaps);
    let take_next_title = |text: &mut Vec<Line<'_>>| {
        let title = take_title(text).or_else(|| {
            let last = text.iter().rposition(|line| titles_lead && value_of(line.text, "title").is_some())?;
            value_of(text.remove(last).text, "title")
        });
        title.and_then(unquoted)
    };

    let mut head = gaps[0].clone();
    let mut title = take_next_title(&mut head);
    let name = take_title_note(&mut head).and_then(unquoted).unwrap_or_default();
    let mut import = Import { name, description: texts(&head).join("\n"), ..Import::default() };

    let mut reader = Reader { foreign, lines: lines.clone(), room: limits::FILE_BYTES as usize };
    let mut puzzles = Vec::new();
    for (board, below) in boards.iter().zip(&gaps[1..]) {
        let mut puzzle = reader.board(board.clone());
        let [mut notes, mut rest] = reader.take_solutions(&mut puzzle, below);
        let next_title = if puzzles.len() + 1 < boards.len() { take_next_title(&mut rest) } else { None };
        notes.append(&mut rest);
        puzzle.title = take_title_note(&mut notes).and_then(unquoted).or(title);
        puzzle.notes.extend(texts(&notes));
        puzzles.push(puzzle);
        title = next_title;
    }
    convert(foreign, puzzles, &mut import, problems);

    import.first_names = first_names::of(&lines)
        .into_iter()
        .map(|(rows, name)| {
            (name, boards.binary_search_by_key(&(rows.start, rows.end), |own| (own.start, own.end)).ok())
        })
        .collect();
    import
}
