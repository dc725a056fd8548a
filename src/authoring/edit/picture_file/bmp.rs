//! New pixels in an uncompressed BMP, under its own header and palette.

use super::{Edit, pack, unpack};
use std::ops::Range;

const FILE_BYTES: Range<usize> = 2..6;
const PIXELS_AT: Range<usize> = 10..14;
const HEADER_BYTES: Range<usize> = 14..18;
/// The length of OS/2's header, whose fields are narrower than Windows'.
const OS2_HEADER: usize = 12;
const COMPRESSION: Range<usize> = 30..34;
const PIXEL_BYTES: Range<usize> = 34..38;
/// The values of `COMPRESSION` that mean none: plain, and with masks for the channels.
const UNCOMPRESSED: [usize; 2] = [0, 3];

/// Where a header keeps its fields.
struct Layout {
    width: Range<usize>,
    height: Range<usize>,
    bits: Range<usize>,
    palette_entry_bytes: usize,
}

const OS2: Layout = Layout { width: 18..20, height: 20..22, bits: 24..26, palette_entry_bytes: 3 };
const WINDOWS: Layout = Layout { width: 18..22, height: 22..26, bits: 28..30, palette_entry_bytes: 4 };

fn number(file: &[u8], field: Range<usize>) -> Option<usize> {
    Some(file.get(field)?.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte)))
}

fn set_number(file: &mut [u8], field: Range<usize>, number: i64) {
    file[field.clone()].copy_from_slice(&number.to_le_bytes()[..field.len()]);
}

fn is_os2(file: &[u8]) -> bool {
    number(file, HEADER_BYTES) == Some(OS2_HEADER)
}

fn is_compressed(file: &[u8]) -> bool {
    !is_os2(file) && !number(file, COMPRESSION).is_some_and(|method| UNCOMPRESSED.contains(&method))
}

pub fn describe(file: &[u8]) -> String {
    match number(file, if is_os2(file) { OS2.bits } else { WINDOWS.bits }).unwrap_or(0) {
        _ if is_compressed(file) => "a compressed BMP".into(),
        bits @ ..=8 => format!("a BMP with a palette of {} colours", 1 << bits),
        bits => format!("a BMP of {bits} bits without transparency"),
    }
}

pub fn rewrite(file: &[u8], edit: &Edit<'_>) -> Option<Vec<u8>> {
    let layout = if is_os2(file) { OS2 } else { WINDOWS };
    let bits = number(file, layout.bits).filter(|bits| [1, 2, 4, 8, 24, 32].contains(bits) && !is_compressed(file))?;
    let (head, body) = file.split_at_checked(number(file, PIXELS_AT)?)?;
    let palette =
        head.get(HEADER_BYTES.start + number(file, HEADER_BYTES)?..)?.chunks_exact(layout.palette_entry_bytes);
    let top_first = !is_os2(file) && (number(file, layout.height.clone())? as i32) < 0;
    let row_bytes = |width: u32| (width as usize * bits).div_ceil(32) * 4;

    let (pixels, tail) = body.split_at_checked(row_bytes(edit.old.width()) * edit.old.height() as usize)?;
    let mut rows: Vec<&[u8]> = pixels.chunks(row_bytes(edit.old.width())).collect();
    if !top_first {
        rows.reverse();
    }
    let old: Vec<u64> = rows.iter().flat_map(|row| unpack(row, bits, edit.old.width() as usize)).collect();
    let samples = edit.samples(&old, |[red, green, blue, opacity]| match bits {
        24 => Some(u32::from_be_bytes([0, blue, green, red]).into()),
        32 => Some(u32::from_be_bytes([blue, green, red, opacity]).into()),
        _ => {
            palette.clone().take(1 << bits).position(|entry| entry[..3] == [blue, green, red]).map(|index| index as u64)
        }
    })?;

    let mut rows: Vec<Vec<u8>> = samples.chunks(edit.new.width() as usize).map(|row| pack(row, bits)).collect();
    for row in &mut rows {
        row.resize(row_bytes(edit.new.width()), 0);
    }
    if !top_first {
        rows.reverse();
    }
    let pixels = rows.concat();
    let mut written = [head, &pixels, tail].concat();
    if edit.old.dimensions() != edit.new.dimensions() {
        let length = written.len() as i64;
        let height = i64::from(edit.new.height());
        set_number(&mut written, FILE_BYTES, length);
        set_number(&mut written, layout.width, edit.new.width().into());
        set_number(&mut written, layout.height, if top_first { -height } else { height });
        if !is_os2(file) {
            set_number(&mut written, PIXEL_BYTES, pixels.len() as i64);
        }
    }
    Some(written)
}
