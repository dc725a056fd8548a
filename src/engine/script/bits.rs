//! A set of cells, one bit each.

#[derive(Clone, Debug, Default)]
pub struct Bits {
    pub words: Vec<u64>,
}

impl Bits {
    pub fn new(cells: usize, full: bool) -> Self {
        Self { words: vec![if full { u64::MAX } else { 0 }; cells.div_ceil(64)] }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, on: bool) {
        let word = &mut self.words[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(on) << (index % 64);
    }
}
