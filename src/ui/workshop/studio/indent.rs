//! What Tab, Shift+Tab and Enter do to a script's indentation. Places are counted in characters.

use std::ops::Range;

const STEP: usize = 4;

pub fn byte_of(text: &str, place: usize) -> usize {
    text.char_indices().nth(place).map_or(text.len(), |(index, _)| index)
}

/// After a line break at the caret: indents the new line as the one above, and gives the new caret.
pub fn follow_line_above(text: &mut String, caret: usize) -> Option<usize> {
    let at = byte_of(text, caret);
    let above = text[..at].strip_suffix('\n')?.rsplit('\n').next()?;
    let indent = above.len() - above.trim_start_matches(' ').len() + if above.ends_with('{') { STEP } else { 0 };
    text.insert_str(at, &" ".repeat(indent));
    Some(caret + indent)
}

/// Moves the lines that a selection touches one step in or out, and gives the new selection. Without a selection,
/// moving in puts spaces at the caret.
pub fn shift(text: &mut String, selection: Range<usize>, inwards: bool) -> Range<usize> {
    if selection.is_empty() && inwards {
        let at = byte_of(text, selection.start);
        let column = text[..at].rsplit('\n').next().unwrap_or("").chars().count();
        let spaces = STEP - column % STEP;
        text.insert_str(at, &" ".repeat(spaces));
        return selection.start + spaces..selection.start + spaces;
    }
    let mut shifted = String::new();
    let mut ends = [selection.start, selection.end];
    let mut line_start = 0;
    for line in text.split_inclusive('\n') {
        let line_end = line_start + line.chars().count();
        // A selection that ends at the start of a line leaves that line alone.
        let is_touched = (selection.start < line_end || !line.ends_with('\n'))
            && line_start < selection.end.max(selection.start + 1);
        let spaces = line.len() - line.trim_start_matches(' ').len();
        let (added, removed) = match (is_touched, inwards) {
            (true, true) if line != "\n" => (STEP, 0),
            (true, false) if line.starts_with('\t') => (0, 1),
            (true, false) => (0, spaces.min(STEP)),
            _ => (0, 0),
        };
        for (end, was) in ends.iter_mut().zip([selection.start, selection.end]).filter(|(_, was)| *was > line_start) {
            *end = *end + added - removed.min(was - line_start);
        }
        shifted += &" ".repeat(added);
        shifted += &line[removed..];
        line_start = line_end;
    }
    *text = shifted;
    ends[0]..ends[1]
}
