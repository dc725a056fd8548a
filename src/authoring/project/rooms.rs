//! A campaign's levels as a map of rooms: which leads to which, and where each lies.

use crate::authoring::exits;
use crate::engine::content::campaign::Campaign;
use crate::engine::content::files::{self, Files};
use crate::engine::draw;
use crate::engine::problem::Problems;
use crate::engine::run::{Loader, Setup};
use std::collections::VecDeque;
use std::path::PathBuf;

/// More than this are not read, as the window would have to wait.
const MOST_ROOMS: usize = 200;
const RIGHT: [i32; 2] = [1, 0];

pub struct Room {
    pub path: PathBuf,
    pub name: String,
    /// Its column and row on the map.
    pub place: [i32; 2],
    /// The rooms that it leads to, each with the side that the door is nearest to.
    pub doors: Vec<(usize, [i32; 2])>,
    /// The names that it leads to and the campaign lacks.
    pub dead_ends: Vec<String>,
}

fn side_of(setup: &Setup, place: [f64; 2]) -> [i32; 2] {
    let [left, top, right, bottom] = draw::bounds(setup.theme(), &setup.start.world);
    let [x, y] = draw::to_plane(setup.theme(), place);
    let sides = [(right - x, RIGHT), (x - left, [-1, 0]), (y - top, [0, -1]), (bottom - y, [0, 1])];
    sides.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map_or(RIGHT, |(_, side)| side)
}

/// What its fields name, and what the scripts of the kinds in it do.
fn ways_out(setup: &Setup) -> Vec<(String, [i32; 2])> {
    let side = |place: Option<[f64; 2]>| place.map_or(RIGHT, |place| side_of(setup, place));
    let mut ways: Vec<_> = exits::of(setup).into_iter().map(|exit| (exit.level, side(exit.place))).collect();
    let level = &setup.level;
    for (name, _, at) in &setup.rules.calls.exits {
        let cells = level.layers.iter().flat_map(|grid| grid.iter());
        let cells = cells.map(|(pos, piece)| (piece.kind, [pos.x.into(), pos.y.into()]));
        let mut all = cells.chain(level.objects.iter().map(|object| (object.piece.kind, [object.x, object.y])));
        let door =
            all.find(|(kind, _)| setup.theme()[*kind].script.as_ref().is_some_and(|own| own.path == at.source.path));
        let is_a_kinds =
            setup.theme().kinds.iter().filter_map(|kind| kind.script.as_ref()).any(|own| own.path == at.source.path);
        // The game script may lead on from anywhere.
        if door.is_some() || !is_a_kinds {
            ways.push((name.to_string(), side(door.map(|(_, place)| place))));
        }
    }
    ways
}

/// Each room goes beside the door that first leads to it, or as near as there is space.
fn lay_out(rooms: &mut [Room]) {
    let mut places: Vec<Option<[i32; 2]>> = vec![None; rooms.len()];
    for first in 0..rooms.len() {
        let below = places.iter().flatten().map(|[_, row]| row + 1).max().unwrap_or(0);
        let mut waiting = VecDeque::from([(first, [0, below], [0, 0])]);
        while let Some((room, [x, y], [dx, dy])) = waiting.pop_front() {
            if places[room].is_some() {
                continue;
            }
            let aside =
                (0..).flat_map(|far| [far, -far]).map(|far| [x + dx + far * dy.abs(), y + dy + far * (1 - dy.abs())]);
            let place = aside.into_iter().find(|place| !places.contains(&Some(*place))).unwrap_or_default();
            places[room] = Some(place);
            waiting.extend(rooms[room].doors.iter().map(|&(next, side)| (next, place, side)));
        }
    }
    for (room, place) in rooms.iter_mut().zip(places) {
        room.place = place.unwrap_or_default();
    }
}

/// None unless the game has `go_to`.
pub fn of(files: &Files, loader: &mut Loader, campaign: &Campaign) -> Vec<Room> {
    let paths: Vec<PathBuf> = campaign.all_paths().take(MOST_ROOMS).collect();
    let mut rooms = Vec::new();
    for path in &paths {
        let setup = loader.setup(files, path, None, &Problems::default());
        if rooms.is_empty() && !setup.as_ref().is_some_and(|setup| setup.rules.calls.uses("go_to")) {
            break;
        }
        let name = setup.as_ref().map_or_else(|| files::stem(path), |setup| setup.level.name.clone());
        let mut room = Room { path: path.clone(), name, place: [0, 0], doors: Vec::new(), dead_ends: Vec::new() };
        for (level, side) in setup.iter().flat_map(ways_out) {
            let found = campaign.find_level(&level).ok().map(|(_, name)| campaign.path_of(&name));
            match found.and_then(|found| paths.iter().position(|path| *path == found)) {
                Some(to) if to == rooms.len() || room.doors.iter().any(|(known, _)| *known == to) => {}
                Some(to) => room.doors.push((to, side)),
                None if room.dead_ends.contains(&level) => {}
                None => room.dead_ends.push(level),
            }
        }
        rooms.push(room);
    }
    lay_out(&mut rooms);
    rooms
}
