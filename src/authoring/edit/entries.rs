//! Taking an entry out of a list setting whose entries other values refer to by number (`entry_of`).

use crate::engine::content::field::{Field, FieldType};
use crate::engine::content::grid::Piece;
use crate::engine::content::scenario::Scenario;
use crate::engine::content::theme::Theme;
use crate::engine::content::value::Value;

/// The entry of the setting `list` with this number, counted from 1.
#[derive(Clone, Debug)]
pub struct Entry {
    pub list: String,
    pub number: i64,
}

impl Entry {
    /// The value once this entry is gone: later numbers move up, and lists lose the items that refer to it. `None`
    /// if the value itself does.
    fn without(&self, field: &Field, value: &Value) -> Option<Value> {
        match (&field.holds, value) {
            (FieldType::List(Some(item)), Value::List(items)) => {
                Some(Value::list(items.iter().filter_map(|value| self.without(item, value))))
            }
            (FieldType::Record(parts), Value::Record(_)) => {
                let part = |part: &Field| {
                    Some((part.name.clone(), self.without(part, value.get(&part.name).unwrap_or(&Value::None))?))
                };
                parts.iter().map(part).collect::<Option<Vec<_>>>().map(Value::record)
            }
            (_, &Value::Int(number)) if field.entry_of.as_ref() == Some(&self.list) && number >= self.number => {
                (number > self.number).then_some(Value::Int(number - 1))
            }
            _ => Some(value.clone()),
        }
    }

    /// The piece once this entry is gone; `None` if it goes too.
    fn piece_without(&self, piece: &Piece, theme: &Theme) -> Option<Piece> {
        let state: Option<Vec<Value>> =
            piece.state(&theme[piece.kind]).map(|(field, value)| self.without(field, value)).collect();
        Some(Piece::with_state(theme, piece.kind, state?.into_iter().enumerate()))
    }

    /// How many of the level's objects would go with it.
    pub fn dependents(&self, level: &Scenario, theme: &Theme) -> usize {
        let pieces =
            level.layers.iter().flat_map(|grid| grid.pieces()).chain(level.objects.iter().map(|object| &object.piece));
        pieces.filter(|piece| self.piece_without(piece, theme).is_none()).count()
    }

    /// Takes it out of the level, with all that belongs to it.
    pub fn remove(&self, level: &mut Scenario, theme: &Theme) {
        for (field, value) in theme.settings.iter().zip(&mut level.settings) {
            if field.name == self.list {
                let kept = (1..).zip(value.items()).filter(|(number, _)| *number != self.number);
                *value = Value::list(kept.map(|(_, item)| item.clone()));
            }
            *value = self.without(field, value).unwrap_or_else(|| field.default.clone());
        }
        level
            .objects
            .retain_mut(|object| self.piece_without(&object.piece, theme).map(|piece| object.piece = piece).is_some());
        for (grid, layer) in level.layers.iter_mut().zip(&theme.layers) {
            let before = grid.clone();
            for (pos, piece) in before.iter().filter(|(_, piece)| !theme[piece.kind].state.is_empty()) {
                grid.set(pos, self.piece_without(piece, theme).unwrap_or(Piece::new(layer.default)));
            }
        }
    }
}
