//! A theme's `wrap`: whether the edges of its maps join, and how.

use crate::engine::content::field::{self, Field};
use crate::engine::content::grid::{CellPos, Size};
use crate::engine::content::value::Value;
use crate::engine::problem::unknown;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wrap {
    #[default]
    None,
    /// The top joins the bottom, and each row's ends join.
    Around,
    /// Each row runs on into the next, and the last into the first.
    Ring,
}

/// What the theme says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrapping {
    Always(Wrap),
    /// Each level decides, by the setting at this place.
    By(usize),
}

const NAMES: [(&str, Wrap); 3] = [("none", Wrap::None), ("around", Wrap::Around), ("ring", Wrap::Ring)];

impl Wrap {
    fn named(name: &str) -> Option<Self> {
        NAMES.into_iter().find(|(own, _)| *own == name).map(|(_, wrap)| wrap)
    }

    /// The cell that a place stands for. Where the edges do not join, that may lie beyond them.
    #[inline(always)]
    pub fn cell(self, size: Size, pos: CellPos) -> CellPos {
        if self == Self::None || size.index(pos).is_some() { pos } else { self.joined(size, pos) }
    }

    #[cold]
    fn joined(self, size: Size, pos: CellPos) -> CellPos {
        let (width, height) = (size.width.max(1), i64::from(size.height.max(1)));
        let rows_on = if self == Self::Ring { pos.x.div_euclid(width) } else { 0 };
        CellPos::new(pos.x.rem_euclid(width), (i64::from(pos.y) + i64::from(rows_on)).rem_euclid(height) as i32)
    }
}

impl Wrapping {
    pub fn parse(text: &str, settings: &[Field]) -> Result<Self, String> {
        let Some(name) = text.strip_prefix("settings.") else {
            let known = NAMES.map(|(name, _)| name).into_iter().chain(["settings.NAME"]);
            return Wrap::named(text).map(Self::Always).ok_or_else(|| unknown("way to wrap named", text, known));
        };
        let place = field::position(settings, name).ok_or_else(|| unknown("setting", name, field::names(settings)))?;
        let choices = &settings[place].choices;
        if choices.is_empty() || choices.iter().any(|choice| choice.as_text().and_then(Wrap::named).is_none()) {
            return Err(format!("the setting `{name}` needs `choices` among `none`, `around` and `ring`"));
        }
        Ok(Self::By(place))
    }

    pub fn of(self, settings: &[Value]) -> Wrap {
        match self {
            Self::Always(wrap) => wrap,
            Self::By(place) => settings.get(place).and_then(|value| Wrap::named(value.as_text()?)).unwrap_or_default(),
        }
    }
}
