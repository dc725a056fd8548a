//! A set of cells, one bit each.

/// Padded at both ends, so that a cell's neighbours can be set without a bounds test.
#[derive(Clone, Debug, Default)]
pub struct Bits {
    pub words: Vec<u64>,
    pad: usize,
}

impl Bits {
    pub fn new(cells: usize, width: usize, full: bool) -> Self {
        let pad = (width + 2).next_multiple_of(64);
        Self { words: vec![if full { u64::MAX } else { 0 }; (cells + 2 * pad) / 64 + 2], pad }
    }

    #[inline]
    pub fn word_of(&self, index: usize) -> usize {
        (index + self.pad) / 64
    }

    #[inline]
    pub fn index_of(&self, word: usize, bit: u32) -> usize {
        word * 64 + bit as usize - self.pad
    }

    #[inline]
    pub fn get(&self, index: usize) -> bool {
        self.words[self.word_of(index)] >> (index % 64) & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, index: usize, on: bool) {
        let word = &mut self.words[(index + self.pad) / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(on) << (index % 64);
    }

    /// Sets a cell and the eight around it. At the map's sides that spills into other rows, which is harmless.
    #[inline]
    pub fn set_around(&mut self, index: usize, width: usize) {
        let middle = index + self.pad - 1;
        for first in [middle - width, middle, middle + width] {
            self.words[first / 64] |= 0b111 << (first % 64);
            if first % 64 > 61 {
                self.words[first / 64 + 1] |= 0b111 >> (64 - first % 64);
            }
        }
    }
}
