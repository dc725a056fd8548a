//! The eight overlays that a terrain lays over its neighbours.

use crate::engine::content::stable_hash::mix;
use image::RgbaImage;

/// For each frame: its short name, its name, and where the terrain lies from the neighbour that it is drawn on.
pub const SIDES: [(&str, &str, [i32; 2]); 8] = [
    ("N", "north", [0, -1]),
    ("E", "east", [1, 0]),
    ("S", "south", [0, 1]),
    ("W", "west", [-1, 0]),
    ("NE", "north-east", [1, -1]),
    ("SE", "south-east", [1, 1]),
    ("SW", "south-west", [-1, 1]),
    ("NW", "north-west", [-1, -1]),
];

/// A row of eight frames in which the tile goes on for a few pixels, with a ragged rim.
pub fn from_tile(tile: &RgbaImage) -> RgbaImage {
    let (width, height) = tile.dimensions();
    let depth = (width.min(height) / 6).max(1);
    RgbaImage::from_fn(width * 8, height, |across, y| {
        let (side, x) = ((across / width) as usize, across % width);
        let from_rim = |way: i32, place: u32, length: u32| if way < 0 { place } else { length - 1 - place };
        // The ends are as deep as the corners, so that all of them join.
        let ragged = |along: u32, length: u32| {
            let is_inner = (2..length.saturating_sub(2)).contains(&along);
            depth
                + if is_inner {
                    (mix(u64::from(along / 2) << 3 | side as u64) % 3) as u32 * depth.div_ceil(3)
                } else {
                    0
                }
        };
        let is_covered = match SIDES[side].2 {
            [0, dy] => from_rim(dy, y, height) < ragged(x, width),
            [dx, 0] => from_rim(dx, x, width) < ragged(y, height),
            [dx, dy] => from_rim(dx, x, width).pow(2) + from_rim(dy, y, height).pow(2) < depth.pow(2),
        };
        if is_covered { tile[(x, y)] } else { [0; 4].into() }
    })
}
