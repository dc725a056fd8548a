//! A run as the fragment of a link: `run=`, then its JSON, deflated, in base64.

use crate::play::records::PlayedRun;
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use std::io::{self, Read};

const START: &str = "run=";
/// Of the JSON in a stranger's link, no more than this is unpacked.
const MOST_BYTES: u64 = 8 << 20;

/// Without the `#`.
pub fn fragment(run: &PlayedRun) -> io::Result<String> {
    let mut deflated = Vec::new();
    DeflateEncoder::new(serde_json::to_vec(run)?.as_slice(), Compression::best()).read_to_end(&mut deflated)?;
    Ok(format!("{START}{}", BASE64_URL_SAFE_NO_PAD.encode(deflated)))
}

pub fn is_run(fragment: &str) -> bool {
    fragment.starts_with(START)
}

/// `None` if it is damaged.
pub fn read(fragment: &str) -> Option<PlayedRun> {
    let deflated = BASE64_URL_SAFE_NO_PAD.decode(fragment.strip_prefix(START)?).ok()?;
    serde_json::from_reader(DeflateDecoder::new(deflated.as_slice()).take(MOST_BYTES)).ok()
}
