//! A level's doors, and the check that they lead somewhere.

use crate::engine::content::campaign::Campaign;
use crate::engine::content::field::{Field, FieldType};
use crate::engine::content::grid::Piece;
use crate::engine::content::value::Value;
use crate::engine::problem::{At, Problems};
use crate::engine::run::Setup;
use std::path::Path;

/// A way into another level.
pub struct Exit {
    pub level: String,
    /// The `id` to arrive at.
    id: Option<String>,
    /// Where in its own level it lies, unless it is a setting.
    pub place: Option<[f64; 2]>,
    at: At,
}

/// The levels that some fields name. A field called `at` beside them is taken for the `id`.
fn named_in<'a>(
    values: impl Iterator<Item = (&'a Field, &'a Value)> + Clone,
    place: Option<[f64; 2]>,
    at: impl Fn() -> At,
) -> Vec<Exit> {
    let filled = |value: &Value| value.as_text().filter(|text| !text.is_empty()).map(String::from);
    let id = values.clone().find(|(field, _)| field.name == "at").and_then(|(_, value)| filled(value));
    let levels = values.filter(|(field, _)| field.holds == FieldType::Level).filter_map(|(_, value)| filled(value));
    levels.map(|level| Exit { level, id: id.clone(), place, at: at() }).collect()
}

/// Those of the level's settings, cells and objects.
pub fn of(setup: &Setup) -> Vec<Exit> {
    let (level, theme) = (&setup.level, setup.theme());
    let of_piece = |piece: &Piece, place: [f64; 2], at: &dyn Fn() -> At| {
        let kind = &theme[piece.kind];
        named_in(kind.state.iter().enumerate().map(|(index, field)| (field, piece.get(kind, index))), Some(place), at)
    };
    let mut exits = named_in(theme.settings.iter().zip(&level.settings), None, || level.at.clone());
    for (layer, grid) in level.layers.iter().enumerate() {
        for (pos, piece) in grid.iter() {
            let at = || level.cell_at(layer, pos).unwrap_or(level.at.clone());
            exits.extend(of_piece(piece, [pos.x.into(), pos.y.into()], &at));
        }
    }
    for object in &level.objects {
        exits.extend(of_piece(&object.piece, [object.x, object.y], &|| object.at.clone()));
    }
    exits
}

/// What scripts name is only warned of, as another campaign may use the same theme.
pub fn check(setup: &Setup, campaign: &Campaign, mut load: impl FnMut(&Path) -> Option<Setup>, problems: &Problems) {
    let is_part =
        campaign.stage_of(setup.level.path()).is_some() || campaign.title_path().as_deref() == Some(setup.level.path());
    let mut follow = |level: &str, id: Option<&str>| -> Result<(), String> {
        let (_, name) = campaign.find_level(level)?;
        let entrance = |id: &str| load(&campaign.path_of(&name)).map(|there| there.find_entrance(id).map(drop));
        id.and_then(entrance).unwrap_or(Ok(()))
    };
    for exit in of(setup).iter().filter(|_| is_part).take(1000) {
        problems.at(&exit.at, follow(&exit.level, exit.id.as_deref()));
    }
    if campaign.paths().next().as_deref() == Some(setup.level.path()) {
        for (level, id, at) in &setup.rules.calls.exits {
            if let Err(why) = follow(level, id.as_deref()) {
                problems.warn(at, why);
            }
        }
    }
}
