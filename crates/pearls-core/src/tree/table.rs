//! The values of solved positions: an array for those that have an index, and a hash table.

use std::hash::Hash;

use super::impartial::Impartial;
use super::memo::Memo;

/// What [`Array::peek`] gives in place of a value.
pub(super) const UNKNOWN: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) struct Table<P> {
    /// By index, one more than the value; or 0.
    cells: Vec<u16>,
    /// The positions with no index, and those whose index or value is too large for a cell.
    pub(super) hashed: Memo<P>,
}

/// A table's array, small enough to stay in registers.
#[derive(Clone, Copy)]
pub(super) struct Array<'a>(&'a [u16]);

impl Array<'_> {
    /// A position's value; [`UNKNOWN`] if the array does not have it.
    #[inline(always)]
    pub(super) fn peek<G: Impartial>(self, game: &G, position: &G::Position) -> u32 {
        match game.index(position).and_then(|index| self.0.get(index)) {
            Some(&cell) => u32::from(cell).wrapping_sub(1),
            None => UNKNOWN,
        }
    }

    #[inline]
    pub(super) fn get<G: Impartial>(self, game: &G, position: &G::Position) -> Option<u32> {
        Some(self.peek(game, position)).filter(|&value| value != UNKNOWN)
    }
}

impl<P: Eq + Hash> Table<P> {
    pub(super) fn new() -> Self {
        Self {
            cells: Vec::new(),
            hashed: Memo::new(),
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        size_of_val(&self.cells[..]) as u64 + self.hashed.bytes()
    }

    #[inline]
    pub(super) fn array(&self) -> Array<'_> {
        Array(&self.cells)
    }

    #[inline]
    pub(super) fn get(&self, game: &impl Impartial<Position = P>, position: &P) -> Option<u32> {
        self.array()
            .get(game, position)
            .or_else(|| self.hashed.get(position))
    }

    #[inline]
    pub(super) fn has_cell(&self, index: usize) -> bool {
        index < self.cells.len()
    }

    /// Tells whether the array has taken the value.
    #[inline]
    pub(super) fn set_cell(&mut self, index: usize, value: u32) -> bool {
        let (Some(cell), Ok(stored)) = (self.cells.get_mut(index), u16::try_from(value + 1)) else {
            return false;
        };
        *cell = stored;
        true
    }

    /// Grows the array to hold `index`, unless that takes more than half of the `free` bytes.
    pub(super) fn grow_array(&mut self, index: usize, free: u64) {
        let most = (free.min(isize::MAX as u64) / 2) as usize / size_of::<u16>();
        if index < most {
            // The system backs only those pages of a new array of zeros that get used.
            let mut cells = vec![0; (2 * index + 1).min(most)];
            cells[..self.cells.len()].copy_from_slice(&self.cells);
            self.cells = cells;
        }
    }
}
