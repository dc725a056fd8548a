//! New pixels in a PNG of any colour type and depth.

use super::{Edit, pack, unpack};
use crate::engine::content::picture::Colour;
use png::{BitDepth, ColorType, Info};
use std::collections::HashMap;
use std::io::Cursor;

const SIGNATURE_BYTES: usize = 8;
/// A chunk's length, type and checksum.
const CHUNK_FRAME_BYTES: usize = 12;
/// The chunks that an encoder writes for the pixels themselves.
const PIXEL_CHUNKS: [&[u8]; 4] = [b"IHDR", b"PLTE", b"tRNS", b"IDAT"];
/// The chunks that stay true when the colour type changes.
const NOTE_CHUNKS: [&[u8]; 10] =
    [b"tEXt", b"zTXt", b"iTXt", b"tIME", b"pHYs", b"eXIf", b"gAMA", b"cHRM", b"sRGB", b"IEND"];

/// Each chunk's type, and all of its bytes.
fn chunks(file: &[u8]) -> Vec<(&[u8], &[u8])> {
    let mut rest = file.get(SIGNATURE_BYTES..).unwrap_or_default();
    let mut found = Vec::new();
    while let Some((chunk, after)) = rest
        .first_chunk()
        .and_then(|length| rest.split_at_checked(u32::from_be_bytes(*length) as usize + CHUNK_FRAME_BYTES))
    {
        found.push((&chunk[4..8], chunk));
        rest = after;
    }
    found
}

/// The pixels of `fresh`, among those chunks of `old` that `keeps` asks for, in their order.
fn spliced(old: &[u8], fresh: &[u8], keeps: impl Fn(&[u8]) -> bool) -> Vec<u8> {
    let mut waiting = chunks(fresh);
    let mut file = fresh[..SIGNATURE_BYTES].to_vec();
    for (kind, chunk) in chunks(old) {
        if let Some(rank) = PIXEL_CHUNKS.iter().position(|own| *own == kind) {
            let due = waiting.extract_if(.., |(kind, _)| PIXEL_CHUNKS[..=rank].contains(kind));
            file.extend(due.flat_map(|(_, chunk)| chunk));
        } else if keeps(kind) {
            file.extend(chunk);
        }
    }
    file
}

pub fn with_notes_of(old: &[u8], fresh: &[u8]) -> Vec<u8> {
    spliced(old, fresh, |kind| NOTE_CHUNKS.contains(&kind))
}

fn is_animated(file: &[u8]) -> bool {
    chunks(file).iter().any(|(kind, _)| *kind == b"acTL")
}

pub fn describe(file: &[u8]) -> String {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    let Ok(info) = decoder.read_header_info() else { return "a PNG".into() };
    match info.color_type {
        _ if is_animated(file) => "an animated PNG".into(),
        ColorType::Indexed => format!("a PNG with a full palette of {} colours", 1 << info.bit_depth as u32),
        ColorType::Grayscale | ColorType::GrayscaleAlpha => format!("a grey PNG of {} bits", info.bit_depth as u8),
        ColorType::Rgb | ColorType::Rgba => "a PNG without soft transparency".into(),
    }
}

fn palette_of(info: &Info<'_>) -> Vec<Colour> {
    let opacity = |index: usize| info.trns.as_ref().and_then(|all| all.get(index).copied()).unwrap_or(255);
    let colours = info.palette.as_deref().unwrap_or_default().as_chunks().0.iter().enumerate();
    colours.map(|(index, &[red, green, blue])| [red, green, blue, opacity(index)]).collect()
}

/// A colour's place in the palette, which grows while it has room.
fn index_in(palette: &mut Vec<Colour>, colour: Colour, room: usize) -> Option<u64> {
    let found = palette.iter().position(|own| *own == colour || (own[3], colour[3]) == (0, 0));
    if found.is_none() && palette.len() < room {
        palette.push(colour);
        return Some(palette.len() as u64 - 1);
    }
    found.map(|index| index as u64)
}

/// A colour as channels of the file's depth. One that does not fit comes out as another, which the caller finds.
fn channels([red, green, blue, opacity]: Colour, info: &Info<'_>) -> u64 {
    let wanted: &[u8] = match info.color_type {
        ColorType::Grayscale | ColorType::Indexed => &[red],
        ColorType::GrayscaleAlpha => &[red, opacity],
        ColorType::Rgb => &[red, green, blue],
        ColorType::Rgba => &[red, green, blue, opacity],
    };
    let bits = info.bit_depth as u32;
    wanted.iter().fold(0, |sample, &channel| sample << bits | (u64::from(channel) * ((1 << bits) - 1) / 255))
}

pub fn rewrite(file: &[u8], edit: &Edit<'_>) -> Option<Vec<u8>> {
    if is_animated(file) {
        return None;
    }
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().ok()?;
    let mut rows = vec![0; reader.output_buffer_size()?];
    let row_bytes = reader.next_frame(&mut rows).ok()?.line_size;
    let info = reader.info();
    let bits = info.bits_per_pixel();
    let old: Vec<u64> = rows.chunks(row_bytes).flat_map(|row| unpack(row, bits, info.width as usize)).collect();

    let is_indexed = info.color_type == ColorType::Indexed;
    let key_chunk = chunks(file).into_iter().find(|(kind, _)| *kind == b"tRNS" && !is_indexed);
    let key_bytes = key_chunk.map(|(_, chunk)| &chunk[8..chunk.len() - 4]);
    let key = key_bytes
        .map(|bytes| unpack(bytes, 16, bytes.len() / 2).fold(0, |key, part| key << info.bit_depth as u8 | part));
    // Pixels that have only moved keep all of their sixteen bits.
    let mut known: HashMap<Colour, u64> = HashMap::new();
    if info.bit_depth == BitDepth::Sixteen {
        known.extend(edit.old.pixels().map(|pixel| pixel.0).zip(old.iter().copied()));
    }
    let mut palette = palette_of(info);
    let samples = edit.samples(&old, |colour| match is_indexed {
        true => index_in(&mut palette, colour, 1 << bits),
        false => key.filter(|_| colour[3] == 0).or(known.get(&colour).copied()).or(Some(channels(colour, info))),
    })?;

    let mut fresh = Vec::new();
    let mut encoder = png::Encoder::new(&mut fresh, edit.new.width(), edit.new.height());
    encoder.set_color(info.color_type);
    encoder.set_depth(info.bit_depth);
    encoder.set_compression(png::Compression::Fast);
    if !palette.is_empty() {
        encoder.set_palette(palette.iter().flat_map(|colour| &colour[..3]).copied().collect::<Vec<u8>>());
    }
    if let Some(last) = palette.iter().rposition(|colour| colour[3] < 255).filter(|_| is_indexed) {
        encoder.set_trns(palette[..=last].iter().map(|colour| colour[3]).collect::<Vec<u8>>());
    } else if let Some(bytes) = key_bytes {
        encoder.set_trns(bytes);
    }
    let packed: Vec<u8> = samples.chunks(edit.new.width() as usize).flat_map(|row| pack(row, bits)).collect();
    let mut writer = encoder.write_header().ok()?;
    writer.write_image_data(&packed).and_then(|()| writer.finish()).ok()?;
    // A histogram counts the old pixels.
    Some(spliced(file, &fresh, |kind| kind != b"hIST"))
}
