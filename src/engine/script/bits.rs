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

    /// Sets those of three cells in a row that `which` has a bit for. The others may lie outside the set.
    #[inline(always)]
    pub fn set_three(&mut self, first: isize, which: u64) {
        // Which cells are meant is as good as random, so the usual case must not branch on it.
        match self.words.get_mut(first as usize / 64).filter(|_| first as usize % 64 <= 61) {
            Some(word) => *word |= which << (first as usize % 64),
            None => (0..3).filter(|at| which >> at & 1 == 1).for_each(|at| self.set((first + at) as usize, true)),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, on: bool) {
        let word = &mut self.words[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(on) << (index % 64);
    }
}
