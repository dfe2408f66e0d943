//! The next state of a cell for each of the 512 ways to fill its 3 x 3 block.

use crate::rule::symmetry::LinearMap;

/// The bit of the middle cell. In octal a block reads as its three rows, top first.
pub(crate) const CENTRE: u16 = 0o020;

/// One bit for each block: whether its centre is alive next. A block's bits are
///
/// ```text
/// 256 128  64
///  32  16   8
///   4   2   1
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Table([u64; 8]);

impl Table {
    pub(crate) const EMPTY: Self = Self([0; 8]);

    /// The blocks that are as `block` in the cells of `mask`.
    pub(in crate::rule) const fn matching(block: u16, mask: u16) -> Self {
        let others = 0o777 & !mask;
        let mut words = [0; 8];
        let mut filling = others;
        loop {
            let cells = block & mask | filling;
            words[cells as usize / 64] |= 1 << (cells % 64);
            if filling == 0 {
                return Self(words);
            }
            filling = (filling - 1) & others;
        }
    }

    pub(in crate::rule) const fn union(mut self, other: Self) -> Self {
        let mut at = 0;
        while at < 8 {
            self.0[at] |= other.0[at];
            at += 1;
        }
        self
    }

    pub(in crate::rule) fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & !other.0[at]))
    }

    pub(in crate::rule) fn contains(self, other: Self) -> bool {
        other.without(self).is_empty()
    }

    pub(in crate::rule) fn meets(self, other: Self) -> bool {
        !self.without(self.without(other)).is_empty()
    }

    pub(in crate::rule) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// The same neighbours round a live cell. All its own blocks must have a dead one.
    pub(in crate::rule) fn with_live_centre(self) -> Self {
        Self(self.0.map(|word| word << CENTRE))
    }

    /// The table for cells that come in inverted.
    pub(super) fn with_inputs_inverted(self) -> Self {
        Self(std::array::from_fn(|at| self.0[7 - at].reverse_bits()))
    }

    pub(super) fn with_outputs_inverted(self) -> Self {
        Self(self.0.map(|word| !word))
    }

    pub(crate) fn from_fn(next: impl Fn(u16) -> bool) -> Self {
        let mut words = [0; 8];
        for cells in 0..512 {
            words[usize::from(cells / 64)] |= u64::from(next(cells)) << (cells % 64);
        }
        Self(words)
    }

    #[inline]
    pub(crate) fn next(&self, cells: u16) -> bool {
        self.0[usize::from(cells / 64) % 8] >> (cells % 64) & 1 == 1
    }

    /// Whether `map` leaves every outcome as it is. Only the cells of `mask` may matter to the
    /// table, and `map` must keep them within the block.
    pub(super) fn is_invariant(&self, map: LinearMap, mask: u16) -> bool {
        (0..512).all(|block| self.next(block) == self.next(image(block & mask, map)))
    }
}

/// The block turned or mirrored about its centre. Cells that leave it are dropped.
pub(in crate::rule) const fn image(block: u16, map: LinearMap) -> u16 {
    let mut turned = 0;
    let mut left = block;
    while left != 0 {
        let bit = left.trailing_zeros() as i64;
        let (x, y) = map.apply((1 - bit % 3, 1 - bit / 3));
        if x.abs() <= 1 && y.abs() <= 1 {
            turned |= 1 << (4 - x - 3 * y);
        }
        left &= left - 1;
    }
    turned
}
