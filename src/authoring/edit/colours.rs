//! Colours by hue, saturation and value; palettes; and changing one colour for another.

use super::bitmap::CLEAR;
use crate::engine::content::picture::{Colour, parse_colour};
use image::RgbaImage;
use indexmap::IndexMap;

pub const PALETTE_COLOURS: usize = 256;
/// Less saturated colours count as grey.
const GREY: f32 = 0.12;
/// Hues that lie closer than this are shades of one colour.
const SHADE_DEGREES: f32 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hsv {
    /// In degrees.
    pub hue: f32,
    /// These two go from 0 to 1.
    pub saturation: f32,
    pub value: f32,
}

impl Hsv {
    pub fn of(colour: Colour) -> Self {
        let [red, green, blue, _] = colour.map(|part| f32::from(part) / 255.0);
        let value = red.max(green).max(blue);
        let range = value - red.min(green).min(blue);
        let sixths = match value {
            _ if range == 0.0 => 0.0,
            _ if value == red => (green - blue) / range,
            _ if value == green => (blue - red) / range + 2.0,
            _ => (red - green) / range + 4.0,
        };
        Self {
            hue: (sixths * 60.0).rem_euclid(360.0),
            saturation: if value > 0.0 { range / value } else { 0.0 },
            value,
        }
    }

    pub fn colour(self, opacity: u8) -> Colour {
        let part = |turn: f32| {
            let sixths = (turn + self.hue / 60.0).rem_euclid(6.0);
            (255.0 * self.value * (1.0 - self.saturation * sixths.min(4.0 - sixths).clamp(0.0, 1.0))).round() as u8
        };
        [part(5.0), part(3.0), part(1.0), opacity]
    }
}

/// `#rrggbb`, with the opacity unless that is full.
pub fn hex([red, green, blue, opacity]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}{}", if opacity == 255 { String::new() } else { format!("{opacity:02x}") })
}

/// The most used colours of some pictures: the greys, then hue by hue, each from dark to light.
pub fn palette_of<'a>(pictures: impl Iterator<Item = &'a RgbaImage>, most: usize) -> Vec<Colour> {
    let mut counts: IndexMap<Colour, u32, rustc_hash::FxBuildHasher> = IndexMap::default();
    for picture in pictures {
        for pixel in picture.pixels().step_by(picture.len() / 400_000 + 1).filter(|pixel| pixel[3] > 0) {
            *counts.entry(pixel.0).or_default() += 1;
        }
    }
    counts.sort_by(|_, a, _, b| b.cmp(a));
    let mut colours: Vec<Colour> = counts.into_keys().take(most).collect();
    colours.sort_by_key(|&colour| {
        let Hsv { hue, saturation, .. } = Hsv::of(colour);
        let [red, green, blue, opacity] = colour.map(u32::from);
        let family =
            if saturation < GREY { 0 } else { 1 + ((hue + SHADE_DEGREES / 2.0) % 360.0 / SHADE_DEGREES) as u32 };
        (family, red * 30 + green * 59 + blue * 11, opacity)
    });
    colours
}

/// What a colour becomes when `from` becomes `to`. `with_shades`, those of nearly its hue change in step.
pub fn recoloured(colour: Colour, from: Colour, to: Colour, with_shades: bool) -> Colour {
    if colour == from || (colour[3] == 0 && from == CLEAR) {
        return to;
    }
    let [own, old, new] = [colour, from, to].map(Hsv::of);
    let apart = (own.hue - old.hue + 180.0).rem_euclid(360.0) - 180.0;
    let is_shade = match (own.saturation < GREY, old.saturation < GREY) {
        (false, false) => apart.abs() <= SHADE_DEGREES,
        (own_is_grey, old_is_grey) => own_is_grey && old_is_grey,
    };
    if !with_shades || !is_shade || [colour, from, to].iter().any(|each| each[3] == 0) {
        return colour;
    }
    let hue = new.hue + if old.saturation < GREY { 0.0 } else { apart };
    let saturation = (own.saturation + new.saturation - old.saturation).clamp(0.0, 1.0);
    Hsv { hue, saturation, value: (own.value + new.value - old.value).clamp(0.0, 1.0) }.colour(colour[3])
}

/// Reads a GIMP palette, or one `RRGGBB` to a line. An error comes with its line.
pub fn read_palette(text: &str) -> Result<Vec<Colour>, (usize, String)> {
    let is_gimp = text.starts_with("GIMP Palette");
    let mut channels = 3;
    let mut colours = Vec::new();
    for (number, line) in (1..).zip(text.lines().map(str::trim)).skip(is_gimp.into()) {
        let is_note = is_gimp && ["#", "Name:", "Columns:"].iter().any(|start| line.starts_with(start));
        if line.is_empty() || line.starts_with(';') || is_note {
            continue;
        }
        if let Some(named) = line.strip_prefix("Channels:").filter(|_| is_gimp) {
            channels = match named.trim() {
                "RGB" => 3,
                "RGBA" => 4,
                other => return Err((number, format!("the channels are `RGB` or `RGBA`, not `{other}`"))),
            };
            continue;
        }
        let parts: Vec<u8> = line.split_whitespace().take(channels).map_while(|part| part.parse().ok()).collect();
        let colour = match parts[..] {
            _ if !is_gimp => parse_colour(&format!("#{}", line.trim_start_matches('#'))),
            [red, green, blue] if channels == 3 => Ok([red, green, blue, 255]),
            [red, green, blue, opacity] => Ok([red, green, blue, opacity]),
            _ => Err(format!("a colour is {channels} numbers from 0 to 255")),
        };
        colours.push(colour.map_err(|why| (number, why))?);
        if colours.len() > PALETTE_COLOURS {
            return Err((number, format!("a palette holds at most {PALETTE_COLOURS} colours")));
        }
    }
    if colours.is_empty() { Err((1, "this palette has no colours".into())) } else { Ok(colours) }
}
