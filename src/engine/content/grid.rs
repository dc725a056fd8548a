//! A layer of cells whose copies share every chunk that has not changed.

use super::field::{self, Field};
use super::stable_hash::mix;
use super::theme::{Kind, KindId, Theme};
use super::value::Value;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A cell's place, counted from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct CellPos {
    pub x: i32,
    pub y: i32,
}

impl CellPos {
    pub fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell that a point between cells is closest to.
    #[inline]
    pub fn nearest(x: f64, y: f64) -> Self {
        // `floor` is a call into the system's library on most processors.
        let floor = |side: f64| (side as i32).saturating_sub(i32::from(side < f64::from(side as i32)));
        Self { x: floor(x + 0.5), y: floor(y + 0.5) }
    }

    #[inline]
    pub fn offset(self, dx: i32, dy: i32) -> Self {
        Self { x: self.x.wrapping_add(dx), y: self.y.wrapping_add(dy) }
    }
}

/// An object's state. Fields that play changes are kept apart from fixed ones, so that copies share the latter.
#[derive(Clone, Debug, PartialEq)]
struct Slots {
    live: smallvec::SmallVec<[Value; 2]>,
    fixed: Option<Arc<Vec<Value>>>,
}

/// What they count towards a run's limits, which is their size on 64 bits wherever it runs.
const SLOTS_BYTES: usize = 48;
const _: () = assert!(size_of::<usize>() != 8 || size_of::<Slots>() == SLOTS_BYTES);

/// `Arc::make_mut` without its locked instruction, for what is written on every tick.
#[inline(always)]
fn unshared<T: Clone>(shared: &mut Arc<T>) -> &mut T {
    if Arc::strong_count(shared) != 1 {
        std::hint::cold_path();
        return Arc::make_mut(shared);
    }
    std::sync::atomic::fence(std::sync::atomic::Ordering::Acquire);
    // SAFETY: this is the only strong reference, it is borrowed mutably, and this file never makes a weak one. The fence
    // orders this after the last use by any thread that has dropped its own.
    unsafe { &mut *Arc::as_ptr(shared).cast_mut() }
}

/// An object without its place: a kind and its state.
#[derive(Clone, Debug)]
pub struct Piece {
    pub kind: KindId,
    /// `None` while every field is at its default.
    slots: Option<Arc<Slots>>,
}

impl Piece {
    pub fn new(kind: KindId) -> Self {
        Self { kind, slots: None }
    }

    pub fn with_state(theme: &Theme, kind: KindId, state: impl IntoIterator<Item = (usize, Value)>) -> Self {
        let mut piece = Self::new(kind);
        for (index, value) in state {
            piece.set(&theme[kind], index, value);
        }
        piece
    }

    #[inline(always)]
    pub fn get<'a>(&'a self, kind: &'a Kind, index: usize) -> &'a Value {
        let field = &kind.state[index];
        match &self.slots {
            Some(slots) if !field.fixed => &slots.live.as_slice()[kind.slot_of[index]],
            Some(slots) => slots.fixed.as_ref().map_or(&field.default, |fixed| &fixed[kind.slot_of[index]]),
            None => &field.default,
        }
    }

    /// A field that is not `fixed`, by its place among those; `None` while all are at their defaults.
    #[inline(always)]
    pub fn live(&self, place: usize) -> Option<&Value> {
        self.slots.as_ref()?.live.get(place)
    }

    #[inline(always)]
    pub fn has_state(&self) -> bool {
        self.slots.is_some()
    }

    /// Only for a piece that `has_state`.
    #[inline(always)]
    pub fn live_mut(&mut self, place: usize) -> &mut Value {
        &mut unshared(self.slots.as_mut().expect("the piece has state")).live.as_mut_slice()[place]
    }

    /// The memory that a piece of this kind takes once any field has changed, without its lists and texts.
    pub fn state_bytes(kind: &Kind) -> usize {
        SLOTS_BYTES + kind.state.len() * size_of::<Value>()
    }

    /// The memory of its state, the same for equal pieces however they came about.
    #[inline]
    pub fn bytes(&self, theme: &Theme) -> usize {
        let Some(kind) = self.slots.as_ref().map(|_| &theme[self.kind]) else { return 0 };
        let each = self.changed(kind).map(|(_, value)| value.summary().bytes as usize);
        each.reduce(usize::saturating_add).map_or(0, |bytes| bytes.saturating_add(Self::state_bytes(kind)))
    }

    /// Whether both are the same kind with the very same state, which takes no time to tell.
    #[inline]
    fn is(&self, other: &Self) -> bool {
        self.kind == other.kind && self.slots.as_ref().map(Arc::as_ptr) == other.slots.as_ref().map(Arc::as_ptr)
    }

    /// Roughly the memory that it holds beyond what it shares with `other`.
    pub fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        let Some(own) = self.slots.as_ref().filter(|_| !other.is_some_and(|other| self.is(other))) else { return 0 };
        let theirs = other.and_then(|other| other.slots.as_ref());
        let of_values = |own: &[Value], theirs: &[Value]| {
            let each = own.iter().enumerate().map(|(place, value)| value.bytes_beyond(theirs.get(place)));
            size_of_val(own) + each.sum::<usize>()
        };
        let fixed = match (&own.fixed, theirs.and_then(|theirs| theirs.fixed.as_ref())) {
            (Some(own), Some(theirs)) if Arc::ptr_eq(own, theirs) => 0,
            (Some(own), theirs) => of_values(own, theirs.map_or(&[], |theirs| theirs)),
            (None, _) => 0,
        };
        size_of::<Slots>() + fixed + of_values(&own.live, theirs.map_or(&[], |theirs| &theirs.live))
    }

    pub fn named<'a>(&'a self, kind: &'a Kind, name: &str) -> Option<&'a Value> {
        field::position(&kind.state, name).map(|index| self.get(kind, index))
    }

    pub fn set(&mut self, kind: &Kind, index: usize, value: Value) {
        if *self.get(kind, index) != value {
            *self.get_mut(kind, index) = value;
        }
    }

    /// For a value that is known to differ.
    #[inline(never)]
    pub fn get_mut(&mut self, kind: &Kind, index: usize) -> &mut Value {
        let defaults = |fixed: bool| kind.state.iter().filter(move |f| f.fixed == fixed).map(|f| f.default.clone());
        let slots = self.slots.get_or_insert_with(|| Arc::new(Slots { live: defaults(false).collect(), fixed: None }));
        let slots = unshared(slots);
        if kind.state[index].fixed {
            let fixed = slots.fixed.get_or_insert_with(|| Arc::new(defaults(true).collect()));
            &mut Arc::make_mut(fixed)[kind.slot_of[index]]
        } else {
            &mut slots.live.as_mut_slice()[kind.slot_of[index]]
        }
    }

    pub fn state<'a>(&'a self, kind: &'a Kind) -> impl Iterator<Item = (&'a Field, &'a Value)> {
        kind.state.iter().enumerate().map(move |(index, field)| (field, self.get(kind, index)))
    }

    /// The fields that are not at their default.
    pub fn changed<'a>(&'a self, kind: &'a Kind) -> impl Iterator<Item = (&'a Field, &'a Value)> {
        self.state(kind).filter(|(field, value)| field.default != **value)
    }

    #[inline]
    pub fn same(&self, other: &Self, theme: &Theme) -> bool {
        let kind = || &theme[self.kind];
        self.kind == other.kind
            && (self.slots == other.slots
                || (0..kind().state.len()).all(|i| self.get(kind(), i) == other.get(kind(), i)))
    }

    #[inline]
    pub fn hash(&self, theme: &Theme) -> u64 {
        let kind = &theme[self.kind];
        if self.slots.is_none() {
            kind.name_hash
        } else {
            kind.name_hash.wrapping_add(field::hash_values(self.state(kind)))
        }
    }
}

const CHUNK_CELLS: usize = 128;

#[derive(Debug)]
struct Chunk {
    cells: [Piece; CHUNK_CELLS],
    /// Zero until it is asked for, and again after a change.
    hash: AtomicU64,
}

impl Clone for Chunk {
    fn clone(&self) -> Self {
        Self { cells: self.cells.clone(), hash: AtomicU64::new(0) }
    }
}

/// Cells are indexed in reading order.
#[derive(Clone, Debug)]
pub struct Grid {
    size: Size,
    chunks: Vec<Arc<Chunk>>,
}

/// A width and a height, in cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }

    pub fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    #[inline]
    pub fn index(self, pos: CellPos) -> Option<usize> {
        let inside = (pos.x as u32) < self.width as u32 && (pos.y as u32) < self.height as u32;
        inside.then(|| (pos.y * self.width + pos.x) as usize)
    }

    /// Whether a cell and its eight neighbours are all on the map.
    #[inline(always)]
    pub fn is_inner(self, pos: CellPos) -> bool {
        (pos.x > 0) & (pos.y > 0) & (pos.x < self.width - 1) & (pos.y < self.height - 1)
    }

    #[inline]
    pub fn pos(self, index: usize) -> CellPos {
        let index = index as u32;
        let width = self.width.max(1) as u32;
        CellPos::new((index % width) as i32, (index / width) as i32)
    }

    pub fn cells(self) -> impl Iterator<Item = CellPos> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| CellPos::new(x, y)))
    }
}

impl Grid {
    pub fn from_fn(size: Size, mut piece: impl FnMut(CellPos) -> Piece) -> Self {
        let mut cell = |index: usize| if index < size.area() { piece(size.pos(index)) } else { Piece::new(KindId(0)) };
        let chunk = |number: usize| {
            let cells = std::array::from_fn(|offset| cell(number * CHUNK_CELLS + offset));
            Arc::new(Chunk { cells, hash: AtomicU64::new(0) })
        };
        Self { size, chunks: (0..size.area().div_ceil(CHUNK_CELLS)).map(chunk).collect() }
    }

    pub fn filled(size: Size, piece: &Piece) -> Self {
        Self::from_fn(size, |_| piece.clone())
    }

    pub fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub fn at(&self, index: usize) -> &Piece {
        &self.chunks[index / CHUNK_CELLS].cells[index % CHUNK_CELLS]
    }

    #[inline(always)]
    pub fn at_mut(&mut self, index: usize) -> &mut Piece {
        let chunk = unshared(&mut self.chunks[index / CHUNK_CELLS]);
        *chunk.hash.get_mut() = 0;
        &mut chunk.cells[index % CHUNK_CELLS]
    }

    #[inline]
    pub fn get(&self, pos: CellPos) -> Option<&Piece> {
        self.size.index(pos).map(|index| self.at(index))
    }

    /// Does nothing outside the grid.
    pub fn set(&mut self, pos: CellPos, piece: Piece) {
        if let Some(index) = self.size.index(pos) {
            *self.at_mut(index) = piece;
        }
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.chunks.iter().flat_map(|chunk| &chunk.cells).take(self.size.area())
    }

    pub fn iter(&self) -> impl Iterator<Item = (CellPos, &Piece)> {
        self.size.cells().zip(self.pieces())
    }

    /// A grid of another size, with these cells moved by `shift` and `fill` in the new ones.
    pub fn resized(&self, size: Size, shift: CellPos, fill: KindId) -> Self {
        Self::from_fn(size, |pos| self.get(pos.offset(-shift.x, -shift.y)).cloned().unwrap_or(Piece::new(fill)))
    }

    /// The chunks that are not shared with `other`, by their numbers.
    fn own_chunks<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> {
        let is_shared =
            |number: usize| other.chunks.get(number).is_some_and(|theirs| Arc::ptr_eq(&self.chunks[number], theirs));
        (0..self.chunks.len()).filter(move |&number| !is_shared(number))
    }

    /// The cells that may differ from those of a grid of the same size. Shared chunks are passed over.
    pub fn indices_that_differ<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> {
        let cells = self
            .own_chunks(other)
            .flat_map(|number| number * CHUNK_CELLS..self.size.area().min((number + 1) * CHUNK_CELLS));
        cells.filter(|&index| !self.at(index).is(other.at(index)))
    }

    /// Roughly the memory that this grid holds beyond what it shares with `other`.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        let of_chunk = |number: usize| {
            let theirs = other.chunks.get(number);
            let cells = self.chunks[number].cells.iter().enumerate();
            size_of::<Chunk>()
                + cells.map(|(at, own)| own.bytes_beyond(theirs.map(|chunk| &chunk.cells[at]))).sum::<usize>()
        };
        self.chunks.len() * size_of::<usize>() + self.own_chunks(other).map(of_chunk).sum::<usize>()
    }

    /// Only chunks that changed since the last call are hashed again.
    pub fn hash(&self, theme: &Theme) -> u64 {
        let chunk_hash = |(number, chunk): (usize, &Arc<Chunk>)| {
            if chunk.hash.load(Relaxed) == 0 {
                let cells = (number * CHUNK_CELLS..self.size.area()).zip(&chunk.cells);
                let placed = cells
                    .map(|(index, piece)| mix(piece.hash(theme) ^ (index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)));
                chunk.hash.store(placed.fold(0, u64::wrapping_add), Relaxed);
            }
            chunk.hash.load(Relaxed)
        };
        self.chunks.iter().enumerate().map(chunk_hash).fold(0, u64::wrapping_add)
    }
}
