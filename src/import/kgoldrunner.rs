//! KGoldrunner's game files: levels dressed as C++.

use super::{Foreign, Import, Level, piece, set};
use crate::content::grid::Size;
use crate::content::theme::Theme;
use crate::problem::{At, Problems};

const SIZE: Size = Size { width: 28, height: 20 };
const LAYOUT_MARK: &str = "//  ";
const CELLS: [(char, &str); 10] = [
    (' ', "empty"),
    ('M', "brick"),
    ('X', "solid"),
    ('F', "chute"),
    ('H', "ladder"),
    ('Z', "green_ladder"),
    ('T', "bar"),
    ('N', "gold"),
    ('E', "pirate"),
    ('R', "seeker"),
];

/// The game's header or one level: its first line, its layout's line, and its strings.
#[derive(Default)]
struct Part {
    line: usize,
    layout: Option<usize>,
    strings: Vec<String>,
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

pub fn read(foreign: &Foreign<'_>, problems: &Problems) -> Option<Import> {
    let lines: Vec<&str> = foreign.source.text.lines().collect();
    lines.iter().find(|line| is_header(line, 'G'))?;
    let mut parts = vec![Part::default()];
    for (index, line) in lines.iter().enumerate() {
        parts.extend(is_header(line, 'L').then(|| Part { line: index, ..Part::default() }));
        let (part, text) = (parts.last_mut()?, line.trim_start());
        if line.starts_with(LAYOUT_MARK) {
            part.layout.get_or_insert(index);
        } else if text.starts_with("i18n(\"") || text.starts_with("NOTi18n(\"") {
            part.strings.push(quoted(text));
        } else if let Some(string) = part.strings.last_mut().filter(|_| text.starts_with('"')) {
            string.push_str(&quoted(text));
        }
    }
    let string =
        |part: &Part, index: usize| part.strings.get(index).map(|text| text.trim().to_owned()).unwrap_or_default();
    let mut import =
        Import { name: string(&parts[0], 0), description: string(&parts[0], 1), lives: 5, ..Import::default() };
    let Some(theme) = foreign.theme("gold_seeker", problems) else { return Some(import) };
    for (number, part) in parts.iter().enumerate().skip(1) {
        let name = Some(string(part, 0)).filter(|name| !name.is_empty()).unwrap_or(format!("Level {number}"));
        import.levels.push(read_level(foreign, part, &name, string(part, 1), &theme));
    }
    Some(import)
}

fn read_level(foreign: &Foreign<'_>, part: &Part, name: &str, hint: String, theme: &Theme) -> Level {
    let at = foreign.line(part.line);
    Level::make(name, at.clone(), theme, SIZE, |level, rows, problems| {
        let Some(line) = part.layout.map(|index| foreign.line(index)) else {
            return problems.error(&at, "this level has no layout: a line of `//`, two spaces and 560 cells");
        };
        let start = line.span.start + LAYOUT_MARK.len();
        let mut cells: Vec<(usize, char)> = line.source.text[start..line.span.end].char_indices().collect();
        while cells.len() > SIZE.area() && cells.pop_if(|(_, glyph)| glyph.is_whitespace()).is_some() {}
        if cells.len() != SIZE.area() {
            return problems.error(
                &line.point(),
                format!("this layout has {} cells, not 560; an editor may have cut the spaces at its end", cells.len()),
            );
        }
        level.description = hint;
        problems.at(&at, set(level, theme, "exit", "top".into()));
        let first_seeker = cells.iter().position(|(_, glyph)| *glyph == 'R');
        for (index, &(offset, glyph)) in cells.iter().enumerate() {
            let place = At { source: line.source.clone(), span: start + offset..start + offset };
            let glyph = if glyph == 'R' && first_seeker != Some(index) { ' ' } else { glyph };
            let kind = CELLS
                .iter()
                .find(|(own, _)| *own == glyph)
                .ok_or_else(|| format!("`{glyph}` is no cell; use a space or one of `MXFHZTNER`"));
            problems
                .at(&place, kind.and_then(|(_, kind)| piece(theme, kind)))
                .into_iter()
                .for_each(|piece| level.layers[0].set(SIZE.pos(index), piece));
            rows.extend((SIZE.pos(index).x == 0).then_some(place));
        }
    })
}
