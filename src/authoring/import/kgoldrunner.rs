//! KGoldrunner's files: games, whose levels are dressed as C++, and single levels from its editor (`.grl`).

use super::{Foreign, Import, Level, piece, set};
use crate::engine::content::grid::Size;
use crate::engine::content::theme::Theme;
use crate::engine::content::{files, text};
use crate::engine::problem::{At, Problem, Problems};

const SIZE: Size = Size { width: 28, height: 20 };
const LAYOUT_MARK: &str = "//  ";
const OPTION_MARK: &str = "// .";
const CELLS: [(&str, &str); 10] = [
    (" ", "empty"),
    ("M", "brick"),
    ("X", "solid"),
    ("F", "chute"),
    ("H", "ladder"),
    ("Z", "green_ladder"),
    ("T", "bar"),
    ("Nb", "gold"),
    ("Ea", "pirate"),
    ("R", "seeker"),
];
const RULES: [(&str, &str); 3] = [("K", "KGoldrunner"), ("T", "Traditional"), ("S", "Scavenger")];

/// The game's header or one level.
#[derive(Default)]
struct Part {
    at: At,
    /// The cells.
    layout: Option<At>,
    /// The name, then the description or the hint.
    strings: Vec<String>,
    warnings: Vec<Problem>,
}

impl Part {
    fn string(&self, index: usize) -> String {
        self.strings.get(index).map(|text| text.trim().to_owned()).unwrap_or_default()
    }

    fn warn(&mut self, at: &At, message: impl Into<String>) {
        self.warnings.push(at.error(message).warning());
    }

    fn take_line(&mut self, line: &str, mut at: At) {
        let text = line.trim_start();
        if line.starts_with(LAYOUT_MARK) && self.layout.is_none() {
            at.span.start += LAYOUT_MARK.len();
            self.layout = Some(at);
        } else if line.starts_with(LAYOUT_MARK) && line.len() >= SIZE.area() {
            self.warn(&at, "this is a second layout, so it is passed over; put a line such as `// L002` above it");
        } else if let Some(option) = line.strip_prefix(OPTION_MARK) {
            match option.split_whitespace().collect::<Vec<_>>()[..] {
                ["dwf", "false"] => {}
                ["dwf", ..] => self.warn(&at, "`.dwf` is not honoured: the seeker cannot dig while falling"),
                _ => self.warn(&at, "this option is not known, so it is passed over"),
            }
        } else if text.starts_with("i18n(\"") || text.starts_with("NOTi18n(\"") {
            if self.strings.len() >= 2 {
                self.warn(&at, "only a name and one text are read, so this is passed over");
            }
            self.strings.push(quoted(text));
        } else if let Some(string) = self.strings.last_mut().filter(|_| text.starts_with('"')) {
            string.push_str(&quoted(text));
        } else if !text.is_empty() && !text.starts_with("//") {
            self.warn(&at, "this line is no layout, string or comment, so it is passed over");
        }
    }
}

fn is_header(line: &str, letter: char) -> bool {
    let number = line.strip_prefix("// ").and_then(|rest| rest.strip_prefix(letter));
    number.is_some_and(|number| number.starts_with(|c: char| c.is_ascii_digit()))
}

/// What stands between a line's outer quotes.
fn quoted(line: &str) -> String {
    let inner = line.split_once('"').and_then(|(_, rest)| rest.rsplit_once('"')).map_or("", |(inner, _)| inner);
    inner.split("\\\\").map(|part| part.replace("\\n", "\n").replace("\\\"", "\"")).collect::<Vec<_>>().join("\\")
}

fn kind_of(glyph: char) -> Option<&'static str> {
    CELLS.iter().find(|(glyphs, _)| glyphs.contains(glyph)).map(|(_, kind)| *kind)
}

pub fn recognises_game(text: &str) -> bool {
    text.lines().any(|line| is_header(line, 'G'))
}

/// A first line that is long and nearly all cells. One that is not quite right gets an error when it is read.
pub fn recognises_level(text: &str) -> bool {
    let first = text.lines().next().unwrap_or("");
    let cells = first.chars().filter(|glyph| kind_of(*glyph).is_some()).count();
    first.len() >= SIZE.area() / 2 && cells * 20 >= first.len() * 19 && !first.trim().is_empty()
}

/// Reads `// G018 K kgr N`: the number of levels, and the letter of the rules.
fn check_header(line: &str, at: &At, levels: usize, problems: &Problems) {
    let mut words = line.trim_start_matches("// G").split_whitespace();
    if let Some(count) = words.next().and_then(|count| count.parse::<usize>().ok()).filter(|count| *count != levels) {
        problems.warn(at, format!("this line promises {}, but the file has {levels}", text::counted(count, "level")));
    }
    if let Some(letter) = words.next() {
        let name = RULES.iter().find(|(own, _)| *own == letter).map_or("unknown", |(_, name)| name);
        let why = "Gold Seeker's rules are used, in which pirates and speeds differ";
        problems.warn(at, format!("the rule letter `{letter}` ({name}) is not honoured: {why}"));
    }
}

pub fn read_game(foreign: &Foreign<'_>, problems: &Problems) -> Import {
    let lines: Vec<&str> = foreign.source.text.lines().collect();
    let mut game = Part::default();
    let mut levels: Vec<Part> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        if is_header(line, 'L') {
            levels.push(Part { at: foreign.line(index), ..Part::default() });
        } else {
            levels.last_mut().unwrap_or(&mut game).take_line(line, foreign.line(index));
        }
    }
    if let Some(index) = lines.iter().position(|line| is_header(line, 'G')) {
        check_header(lines[index], &foreign.line(index), levels.len(), problems);
    }
    if let Some(layout) = game.layout.as_ref().filter(|layout| layout.span.len() >= SIZE.area()) {
        problems.warn(layout, "this layout is passed over; put a line such as `// L001` above it");
    }
    let import = Import { name: game.string(0), description: game.string(1), ..Import::default() };
    problems.extend(game.warnings);
    with_levels(import, &levels, foreign, problems)
}

/// The layout, then a line with the name, then the hint.
pub fn read_level(foreign: &Foreign<'_>, problems: &Problems) -> Import {
    let mut lines = foreign.source.text.splitn(3, '\n').skip(1).map(str::trim);
    let name = lines.next().filter(|name| !name.is_empty());
    let name = name.map_or_else(|| text::title(&files::stem(&foreign.source.path)), str::to_owned);
    let strings = vec![name, lines.next().unwrap_or("").into()];
    let part = Part { at: foreign.line(0), layout: Some(foreign.line(0)), strings, warnings: Vec::new() };
    with_levels(Import::default(), &[part], foreign, problems)
}

fn with_levels(mut import: Import, parts: &[Part], foreign: &Foreign<'_>, problems: &Problems) -> Import {
    import.lives = 5;
    if let Some(theme) = foreign.theme("gold_seeker", problems) {
        import.levels = (1..).zip(parts).map(|(number, part)| level_of(part, number, &theme)).collect();
    }
    import
}

fn level_of(part: &Part, number: usize, theme: &Theme) -> Level {
    let name = Some(part.string(0)).filter(|name| !name.is_empty()).unwrap_or(format!("Level {number}"));
    Level::make(&name, part.at.clone(), theme, SIZE, |level, rows, problems| {
        problems.extend(part.warnings.clone());
        let Some(layout) = &part.layout else {
            return problems.error(&part.at, "this level has no layout: a line of `//`, two spaces and 560 cells");
        };
        let mut cells: Vec<(usize, char)> = layout.source.text[layout.span.clone()].char_indices().collect();
        while cells.len() > SIZE.area() && cells.pop_if(|(_, glyph)| glyph.is_whitespace()).is_some() {}
        if cells.len() != SIZE.area() {
            let advice = if cells.len() < SIZE.area() {
                "an editor may have cut the spaces at its end"
            } else {
                "a level is 28 × 20"
            };
            return problems.error(
                &At::line_column(&layout.source, layout.line(), 1).point(),
                format!("this layout has {} cells, not 560; {advice}", cells.len()),
            );
        }
        level.description = part.string(1);
        problems.at(&part.at, set(level, theme, "exit", "top".into()));
        let first_seeker = cells.iter().position(|(_, glyph)| *glyph == 'R');
        if first_seeker.is_none() {
            problems.warn(layout, "this layout has no `R`, so it has no seeker until you place one");
        }
        for (index, &(offset, mut glyph)) in cells.iter().enumerate() {
            let start = layout.span.start + offset;
            let place = At { source: layout.source.clone(), span: start..start };
            if glyph == 'R' && first_seeker != Some(index) {
                problems.warn(&place, "only the first `R` counts, so this cell is empty");
                glyph = ' ';
            }
            let kind =
                kind_of(glyph).ok_or_else(|| format!("`{glyph}` is no cell; use a space or one of `MXFHZTNERab`"));
            if let Some(piece) = problems.at(&place, kind.and_then(|kind| piece(theme, kind))) {
                level.layers[0].set(SIZE.pos(index), piece);
            }
            if SIZE.pos(index).x == 0 {
                rows.push(place);
            }
        }
    })
}
