//! The one hash algorithm. Replays and high scores store its results, so it never changes.

/// FNV-1a over bytes, with a SplitMix64 round for each number.
#[derive(Clone, Copy, Debug)]
pub struct StableHash(u64);

pub fn mix(mut z: u64) -> u64 {
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

impl Default for StableHash {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl StableHash {
    pub fn number(self, number: u64) -> Self {
        Self(mix(self.0.wrapping_add(0x9e37_79b9_7f4a_7c15) ^ number))
    }

    pub fn bytes(self, bytes: &[u8]) -> Self {
        let folded = bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        Self(folded).number(bytes.len() as u64)
    }

    pub fn text(self, text: &str) -> Self {
        self.bytes(text.as_bytes())
    }

    pub fn finish(self) -> u64 {
        self.0
    }
}

pub fn of_text(text: &str) -> u64 {
    StableHash::default().text(text).finish()
}
