//! Breaks a text into lines. All lengths are in heights of the text.

use super::{Font, SMOOTH};

/// From one line to the next.
pub const LINE_PITCH: f32 = 1.375;

pub struct Line<'a> {
    pub text: &'a str,
    pub width: f32,
}

impl Font {
    /// The font that draws a letter: this one, or else the smooth one. `None` leaves it to the canvas.
    pub fn with_letter(&self, letter: char) -> Option<&Font> {
        [self, &SMOOTH].into_iter().find(|font| font.advance(letter).is_some())
    }

    /// How far any letter moves the pen.
    pub fn step(&self, letter: char) -> f32 {
        let letter = if letter.is_whitespace() { ' ' } else { letter };
        self.advance(letter).or_else(|| SMOOTH.advance(letter)).unwrap_or(1.0)
    }

    fn line<'a>(&self, text: &'a str) -> Line<'a> {
        Line { text, width: (text.chars().map(|letter| self.step(letter)).sum::<f32>() - self.gap()).max(0.0) }
    }

    /// Where a line that begins a text must end: at its last space, or within a word that is too long.
    fn end_of_line(&self, text: &str, most: f32) -> usize {
        let (mut pen, mut last_space) = (-self.gap(), None);
        for (index, letter) in text.char_indices() {
            pen += self.step(letter);
            if letter == ' ' {
                last_space = Some(index).filter(|index| *index > 0);
            } else if pen > most + 1e-3 && index > 0 {
                return last_space.unwrap_or(index);
            }
        }
        text.len()
    }

    /// Lines end at each line break, and wherever they would be wider than `most`.
    pub fn lines<'a>(&self, text: &'a str, most: Option<f32>) -> Vec<Line<'a>> {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            while let Some(end) = most.map(|most| self.end_of_line(rest, most)).filter(|end| *end < rest.len()) {
                lines.push(self.line(rest[..end].trim_end()));
                rest = rest[end..].trim_start();
            }
            lines.push(self.line(rest));
        }
        lines
    }
}

/// The width and the height of some lines.
pub fn size_of(lines: &[Line<'_>]) -> [f32; 2] {
    let widest = lines.iter().map(|line| line.width).fold(0.0, f32::max);
    [widest, lines.len().checked_sub(1).map_or(0.0, |more| 1.0 + more as f32 * LINE_PITCH)]
}
