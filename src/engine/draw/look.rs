//! How an object's state picks the row, the mirroring and the tint of its sprite.

use crate::engine::content::field;
use crate::engine::content::grid::{CellPos, Piece};
use crate::engine::content::picture::{Colour, WHITE, parse_colour};
use crate::engine::content::sprite::{Choice, Sprite};
use crate::engine::content::stable_hash::mix;
use crate::engine::content::theme::Theme;
use crate::engine::content::value::Value;
use crate::engine::world::World;

/// One object in its world.
pub struct Looks<'a> {
    pub theme: &'a Theme,
    pub world: &'a World,
    pub piece: &'a Piece,
}

/// The name of a state field, of `vars.NAME` or of `settings.NAME`.
fn bare(field: &str) -> &str {
    field.split_once('.').map_or(field, |(_, name)| name)
}

impl Looks<'_> {
    fn value(&self, field: &str) -> Option<&Value> {
        match field.split_once('.') {
            Some(("vars", var)) => self.world.var(self.theme, var),
            Some((_, setting)) => self.world.settings.get(field::position(&self.theme.settings, setting)?),
            None => self.piece.named(&self.theme[self.piece.kind], field),
        }
    }

    /// The row that is named for all of the fields' values, such as `walk_left`.
    fn row_for_all(&self, sprite: &Sprite) -> Option<u32> {
        let word = |field: &String| match self.value(field)? {
            Value::Bool(on) => on.then(|| bare(field).to_owned()),
            other => Some(other.to_string()),
        };
        sprite.row_named(&sprite.by.iter().map(word).collect::<Option<Vec<_>>>()?.join("_"))
    }

    #[inline]
    pub fn row(&self, sprite: &Sprite, pos: CellPos) -> u32 {
        if sprite.vary {
            return mix((pos.x as u64) << 32 | u64::from(pos.y as u32)) as u32;
        }
        let picked = |field: &String| {
            let value = self.value(field)?;
            let named =
                value.as_text().map_or_else(|| sprite.row_named(&value.to_string()), |text| sprite.row_named(text));
            named.or_else(|| sprite.row_named(bare(field)).filter(|_| value.is_on()))
        };
        let for_all = (sprite.by.len() > 1).then(|| self.row_for_all(sprite)).flatten();
        for_all.or_else(|| sprite.by.iter().find_map(picked)).unwrap_or(0)
    }

    #[inline]
    pub fn is_mirrored(&self, sprite: &Sprite) -> bool {
        match &sprite.mirror {
            Choice::Always(on) => *on,
            Choice::By(field) => self.value(field).is_some_and(|value| {
                *value == Value::Bool(true)
                    || value.as_text() == Some("left")
                    || value.as_number().is_some_and(|n| n < 0.0)
            }),
        }
    }

    #[inline]
    pub fn tint(&self, sprite: &Sprite) -> Colour {
        match &sprite.tint {
            None => WHITE,
            Some(Choice::Always(colour)) => *colour,
            Some(Choice::By(field)) => {
                self.value(field).and_then(|value| parse_colour(value.as_text()?).ok()).unwrap_or(WHITE)
            }
        }
    }
}
