//! A drawn cave as the text of a scenario. A file has hundreds, so they are written out rather than edited into shape.

use super::cave::Drawn;
use super::elements::Element;
use crate::authoring::edit::scenario_text::piece_value;
use crate::engine::content::field::{self, Field};
use crate::engine::content::grid::Piece;
use crate::engine::content::theme::Theme;
use crate::engine::content::value::Value;
use crate::engine::limits;
use std::collections::{BTreeMap, HashMap};

pub struct LevelWriter<'a> {
    theme: &'a Theme,
    /// Each element's character, with its line of the legend if the theme does not have it.
    glyphs: HashMap<Element, (char, Option<String>)>,
}

impl<'a> LevelWriter<'a> {
    /// An error says which kind the theme lacks.
    pub fn new(theme: &'a Theme) -> Result<Self, String> {
        let is_free = |glyph: &char| theme.kind_ids().all(|kind| theme[kind].glyph != Some(*glyph));
        let mut spare = ('à'..='ɏ').filter(is_free);
        let mut glyphs = HashMap::new();
        for element in Element::all() {
            let piece = element.to_piece(theme)?;
            let own = theme[piece.kind].glyph.filter(|_| piece.same(&Piece::new(piece.kind), theme));
            let glyph = own.or(element.map_character().filter(is_free)).or_else(|| spare.next()).unwrap_or('?');
            glyphs.insert(
                element,
                (glyph, own.is_none().then(|| format!("\"{glyph}\" = {}\n", piece_value(&piece, theme)))),
            );
        }
        Ok(Self { theme, glyphs })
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
        let mut legend = BTreeMap::new();
        text += &format!("\n[map]\n{} = '''\n", self.theme.layers.first().map_or("cave", |layer| &layer.name));
        for row in cave.board.cells.chunks(cave.board.width as usize) {
            for run in row.chunk_by(PartialEq::eq) {
                let (glyph, line) = &self.glyphs[&run[0]];
                legend.extend(line.as_deref().map(|line| (*glyph, line)));
                text.extend(std::iter::repeat_n(glyph, run.len()));
            }
            text.push('\n');
        }
        text += if legend.is_empty() { "'''\n" } else { "'''\n\n[legend]\n" };
        text.extend(legend.into_values());
        text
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
