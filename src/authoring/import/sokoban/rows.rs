//! What one line of a Sokoban text is: rows of a board, moves, or neither.

pub const SQUARES: &str = "#@+$*.-_ ";
const FLOOR: [char; 3] = [' ', '-', '_'];
const LETTERS: &str = "pPbB";
const COUNTING: &str = "0123456789()";
const MOST_BRACKETS: usize = 16;

/// Why counts and brackets could not be written out.
#[derive(Debug, PartialEq)]
pub enum Unfolding {
    /// A count has nothing after it, or a bracket no partner.
    Malformed,
    TooLong,
}

/// Writes out counts, as in `3#` and `2(#-)`, up to `most` bytes.
pub fn unfold(text: &str, most: usize) -> Result<String, Unfolding> {
    // The text before each open bracket, with the bracket's count.
    let mut outer: Vec<(String, usize)> = Vec::new();
    let mut done = String::new();
    let mut count: Option<usize> = None;
    for letter in text.chars() {
        if let Some(digit) = letter.to_digit(10) {
            count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize));
            continue;
        }
        let (part, times) = match (letter, count.take()) {
            ('(', times) if outer.len() < MOST_BRACKETS => {
                outer.push((std::mem::take(&mut done), times.unwrap_or(1)));
                continue;
            }
            (')', None) => {
                let (before, times) = outer.pop().ok_or(Unfolding::Malformed)?;
                (std::mem::replace(&mut done, before), times)
            }
            ('(' | ')', _) => return Err(Unfolding::Malformed),
            (_, times) => (letter.to_string(), times.unwrap_or(1)),
        };
        if part.len().saturating_mul(times) > most - done.len() {
            return Err(Unfolding::TooLong);
        }
        done += &part.repeat(times);
    }
    if count.is_some() || !outer.is_empty() { Err(Unfolding::Malformed) } else { Ok(done) }
}

/// A row with the letters for players and crates turned into the usual symbols.
pub fn in_symbols(row: &str) -> String {
    let symbol = |square: char| LETTERS.find(square).map_or(square, |index| ['@', '+', '$', '*'][index]);
    row.chars().map(symbol).collect()
}

fn belongs_in_a_board(letter: char) -> bool {
    letter == '|' || [SQUARES, LETTERS, COUNTING].iter().any(|set| set.contains(letter))
}

/// The squares that a line mentions, each once however often it is counted. `None` if it holds anything else.
fn mentioned(line: &str) -> Option<String> {
    let line = line.trim_end();
    let is_whole = !line.ends_with(|letter: char| letter.is_ascii_digit());
    (is_whole && line.chars().all(belongs_in_a_board))
        .then(|| in_symbols(line).replace(|letter| COUNTING.contains(letter), ""))
}

/// A line as its row and the note after a `;`. A line that is no row has no note.
pub fn row_and_note(line: &str) -> (&str, Option<&str>) {
    match line.split_once(';') {
        Some((row, note)) if is_row(row) && row.trim().len() > 1 => (row, Some(note.trim())),
        _ => (line, None),
    }
}

/// Whether the line is one row of a board, or several joined by `|`.
pub fn is_row(line: &str) -> bool {
    let line = line.trim_start_matches('\t');
    let Some(squares) = mentioned(line) else { return false };
    let is_closed = |row: &str| {
        let inner = row.trim_matches(FLOOR);
        inner.starts_with(['#', '*']) && inner.ends_with(['#', '*'])
    };
    // Plain rows with a gap in their wall are common enough, and play.
    let is_plain = line.contains('#') && line.trim_end().chars().all(|square| SQUARES.contains(square));
    is_plain || squares.split('|').any(is_closed)
}

/// Whether the line would be an empty row, if it stood inside a board.
pub fn is_floor(line: &str) -> bool {
    mentioned(line).is_some_and(|squares| squares.contains(['-', '_']) && squares.trim_matches(FLOOR).is_empty())
}

/// Whether the line is meant as a row, though it has a typo.
pub fn resembles_row(line: &str) -> bool {
    let line = line.trim();
    let strays = line.chars().filter(|letter| !belongs_in_a_board(*letter)).count();
    let is_walled = line.len() > 2 && line.starts_with('#') && line.ends_with('#');
    let starts_in_a_wall = line.trim_start_matches(|letter: char| letter.is_ascii_digit()).starts_with(['#', '*']);
    let squares = line.matches(['#', '@', '+', '$', '*', '.']).count();
    is_walled || (starts_in_a_wall && squares >= 2 && strays <= squares / 2) || is_row_with_words(line)
}

/// Whether the line is a row with something after it. Walls alone could be a heading's `###`.
fn is_row_with_words(line: &str) -> bool {
    let squares = line.split(|letter| !SQUARES.contains(letter)).next().unwrap_or("").trim_end();
    squares.starts_with('#') && squares.ends_with('#') && squares.contains(['@', '+', '$', '*', '.', ' '])
}

/// Whether these rows are walls around floor, as a board is that has lost its pieces.
pub fn is_empty_room(lines: &[&str]) -> bool {
    let has_floor = |line: &&str| line.trim().trim_matches(FLOOR).contains(FLOOR);
    lines.len() >= 3 && lines.iter().all(|line| is_row(line)) && lines.iter().any(has_floor)
}

/// Whether these lines hold a puzzle. Rows of `#` or of `*` alone are a decoration.
pub fn holds_a_puzzle(lines: &[&str]) -> bool {
    let holds = |squares: &[char]| lines.iter().any(|line| in_symbols(line).contains(squares));
    holds(&['@', '+', '$', '.']) && holds(&['#', '*']) || holds(&['#']) && holds(&['*'])
}

/// Whether the line is nothing but moves and counts.
pub fn is_moves(line: &str) -> bool {
    let is_move = |letter: char| "lurdLURD".contains(letter);
    line.contains(is_move)
        && line.chars().all(|letter| is_move(letter) || letter.is_whitespace() || COUNTING.contains(letter))
}

/// Whether the line is nothing but counts and brackets, as where a list of moves was wrapped.
pub fn is_counts(line: &str) -> bool {
    line.chars().all(|letter| COUNTING.contains(letter))
}
