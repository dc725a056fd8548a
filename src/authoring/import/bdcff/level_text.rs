//! A drawn cave as the text of a scenario. A file has hundreds, so they are written out rather than edited into shape.

use super::board::Board;
use super::cave::Drawn;
use super::elements::Element;
use crate::authoring::edit::scenario_text::piece_value;
use crate::engine::content::field::{self, Field};
use crate::engine::content::grid::Piece;
use crate::engine::content::theme::Theme;
use crate::engine::content::value::Value;
use crate::engine::limits;
use std::collections::HashMap;

/// For the states that have no character of the theme's or of BDCFF's.
const SPARE: &str = "jJlLmnNIKVz1234$()-<>?^_{|}";

pub struct LevelWriter<'a> {
    theme: &'a Theme,
    /// Each element's character if it has one, and its value in a legend if it needs one.
    glyphs: HashMap<Element, (Option<char>, Option<String>)>,
    spare: Vec<char>,
}

impl<'a> LevelWriter<'a> {
    /// An error says which kind the theme lacks.
    pub fn new(theme: &'a Theme) -> Result<Self, String> {
        let is_free = |glyph: &char| theme.kind_ids().all(|kind| theme[kind].glyph != Some(*glyph));
        let mut glyphs = HashMap::new();
        for element in Element::all() {
            let piece = element.to_piece(theme)?;
            let own = theme[piece.kind].glyph.filter(|_| piece.same(&Piece::new(piece.kind), theme));
            let value = own.is_none().then(|| piece_value(&piece, theme).to_string());
            glyphs.insert(element, (own.or(element.map_character().filter(is_free)), value));
        }
        Ok(Self { theme, glyphs, spare: SPARE.chars().chain('à'..='ɏ').filter(is_free).collect() })
    }

    /// `warn` hears of each setting that had to be brought within its limits.
    pub fn text(&self, name: &str, description: &str, cave: Drawn, warn: impl Fn(&str, String)) -> String {
        let [theme, quoted_name, quoted_description] = [&self.theme.id, name, description].map(toml_edit::Value::from);
        let mut text = format!("format = {}\ntheme = {theme}\nname = {quoted_name}\n", limits::FORMAT);
        if !description.is_empty() {
            text += &format!("description = {quoted_description}\n");
        }
        text += &format!("size = [{}, {}]\n\n[settings]\n", cave.board.width, cave.board.height);
        let settings = &self.theme.settings;
        for (name, value) in cave.settings {
            let Some(field) = field::position(settings, name).map(|index| &settings[index]) else { continue };
            let value = within_limits(field, value, |why| warn(name, why));
            if let Some(written) = Some(value).filter(|value| *value != field.default).and_then(|value| value.to_toml())
            {
                text += &format!("{name} = {written}\n");
            }
        }
        text + self.map(&cave.board).as_str()
    }

    /// With its legend.
    fn map(&self, board: &Board) -> String {
        let mut text = format!("\n[map]\n{} = '''\n", self.theme.layers.first().map_or("cave", |layer| &layer.name));
        let (mut used, mut spare, mut legend) = (HashMap::new(), self.spare.iter().copied(), String::new());
        for row in board.cells.chunks(board.width as usize) {
            for run in row.chunk_by(PartialEq::eq) {
                let glyph = *used.entry(run[0]).or_insert_with(|| {
                    let (glyph, value) = &self.glyphs[&run[0]];
                    let glyph = glyph.or_else(|| spare.next()).unwrap_or('?');
                    legend.extend(value.as_ref().map(|value| format!("\"{glyph}\" = {value}\n")));
                    glyph
                });
                text.extend(std::iter::repeat_n(glyph, run.len()));
            }
            text.push('\n');
        }
        format!("{text}'''\n{}{legend}", if legend.is_empty() { "" } else { "\n[legend]\n" })
    }
}

fn within_limits(field: &Field, value: Value, warn: impl Fn(String)) -> Value {
    let Value::Int(number) = value else { return value };
    let nearest = (number as f64).clamp(field.min.unwrap_or(f64::MIN), field.max.unwrap_or(f64::MAX)) as i64;
    if nearest != number {
        warn(format!("{number} is beyond the limits of the setting `{}`; {nearest} is used", field.name));
    }
    nearest.into()
}
