//! Fuzzes the reader that `READER` names; see README.md.
#![no_main]

#[path = "../tests/all/readers.rs"]
mod readers;

use readers::{READERS, Reader};
use std::sync::LazyLock;

static CHOSEN: LazyLock<Reader> = LazyLock::new(|| {
    let name = std::env::var("READER").unwrap_or_default();
    READERS.iter().find(|(own, _)| *own == name).expect("READER names a reader").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    readers::feed(*CHOSEN, bytes);
});
