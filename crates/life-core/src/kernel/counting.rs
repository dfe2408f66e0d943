//! Two-state rules that depend only on how many neighbours are alive, as bit-sliced adders.
//!
//! Each bit of a word is another cell, so one logic instruction works on hundreds at once. A row
//! is first summed across, and each such sum serves three rows of the next generation:
//!
//! ```text
//! above    west + cell + east = ones + 2 twos
//! middle   west + cell + east = ones + 2 twos
//! below    west + cell + east = ones + 2 twos
//!                               |        |
//!                  ones + 2 carry        2 twos + 4 fours     the block's total, centre included
//! ```

use fearless_simd::Simd;

use super::lanes::Register;
use super::stencil::Stencil;
use crate::rule::block::{CENTRE, Table};

/// The live cells of each block. Plain x86-64 has no instruction to count them.
const TOTALS: [u8; 512] = {
    let mut totals = [0; 512];
    let mut cells = 0;
    while cells < totals.len() {
        totals[cells] = cells.count_ones() as u8;
        cells += 1;
    }
    totals
};

/// The last stage of the adder: a cell's next state.
pub(super) trait Counting {
    /// Takes the sums of a block's three rows, in any order, and its middle cell. Two output rows
    /// have two input rows in common: given those first, the compiler shares the work on them.
    fn next<S: Simd>(&self, rows: [RowSum<S>; 3], centre: Register<S>) -> Register<S>;
}

/// The live cells of a 3 x 3 block, as `[ones, carry, twos, fours]`. A carry counts as two.
#[inline(always)]
fn total<S: Simd>([a, b, c]: [RowSum<S>; 3]) -> [Register<S>; 4] {
    [
        Register::xor3(a.ones, b.ones, c.ones),
        Register::majority(a.ones, b.ones, c.ones),
        Register::xor3(a.twos, b.twos, c.twos),
        Register::majority(a.twos, b.twos, c.twos),
    ]
}

/// The three low binary digits of the sum of three rows.
#[inline(always)]
pub(super) fn digits<S: Simd>(rows: [RowSum<S>; 3]) -> [Register<S>; 3] {
    let [ones, carry, twos, fours] = total(rows);
    [ones, carry ^ twos, (carry & twos) ^ fours]
}

/// B3/S23. Both of its circuits are the smallest that a search found.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conway;

impl Counting for Conway {
    #[inline(always)]
    fn next<S: Simd>(&self, rows: [RowSum<S>; 3], centre: Register<S>) -> Register<S> {
        let [ones, carry, twos, fours] = total(rows);
        // A cell lives if the total is 3, or 4 with a live centre. 0xbc sets `high` for totals of
        // 2, 3 and 6 to 9. 0x42 is true for (1, 1, 0), an odd total with `high` but not `fours`,
        // which is 3; and for (0, 0, 1), an even one without `high` but with the centre, which is 4.
        if let Some(high) = Register::ternary::<0xbc>(carry, twos, fours)
            && let Some(next) = Register::ternary::<0x42>(ones, high, ones.select(fours, centre))
        {
            return next;
        }
        let [a, b, c] = rows;
        let differ = b.ones ^ c.ones;
        let one_two = a.twos ^ b.twos;
        let mixed = (a.ones ^ b.ones) | differ;
        // Of the totals that are 3 or 4 modulo 4, `small` is false for 0, 7 and 8.
        let small = ((one_two ^ a.ones) | mixed) ^ (a.twos & b.twos);
        ((centre | (differ ^ a.ones)) & small).without(one_two ^ c.twos ^ mixed)
    }
}

/// Any other, as a polynomial in the total's binary digits.
///
/// The term at `i` is for the digits of `i`. Its two bits are its value for a dead and a live centre.
#[derive(Clone, Copy, Debug)]
pub(super) struct Totalistic([u8; 10]);

impl Totalistic {
    /// Returns `None` if it matters where the neighbours are.
    pub(super) fn new(table: &Table) -> Option<Self> {
        let mut states = [0; 10];
        for count in 0..=8 {
            let packed: u16 = (1 << count) - 1;
            let neighbours = (packed & (CENTRE - 1)) | (packed & !(CENTRE - 1)) << 1;
            states[count] |= u8::from(table.next(neighbours));
            states[count + 1] |= u8::from(table.next(neighbours | CENTRE)) << 1;
        }
        for (cells, &total) in (0..).zip(&TOTALS) {
            let centre = u8::from(cells & CENTRE != 0);
            if (states[usize::from(total)] >> centre & 1 == 1) != table.next(cells) {
                return None;
            }
        }
        Some(Self::of_states(states))
    }

    /// Given for each total a bit for a dead centre's next state, and one for a live centre's.
    pub(super) fn of_states(states: [u8; 10]) -> Self {
        let mut terms = [0; 10];
        for (digits, term) in terms.iter_mut().enumerate() {
            for part in (0..10).filter(|part| part & !digits == 0) {
                *term ^= states[part];
            }
        }
        Self(terms)
    }

    /// The terms at `even` and after it.
    #[inline(always)]
    fn pair<S: Simd>(
        &self,
        even: usize,
        ones: Register<S>,
        values: &[Register<S>; 4],
    ) -> Register<S> {
        values[usize::from(self.0[even] % 4)] ^ (ones & values[usize::from(self.0[even + 1] % 4)])
    }
}

impl Counting for Totalistic {
    #[inline(always)]
    fn next<S: Simd>(&self, rows: [RowSum<S>; 3], centre: Register<S>) -> Register<S> {
        let [ones, carry, twos, fours] = total(rows);
        let two = carry ^ twos;
        let both = carry & twos;
        // A term is loaded from here, which leaves the logic units free.
        let full = centre.filled(u64::MAX);
        let values = &[centre.filled(0), centre ^ full, centre, full];
        let low = self.pair(0, ones, values) ^ (two & self.pair(2, ones, values));
        let high = self.pair(4, ones, values) ^ (two & self.pair(6, ones, values));
        let next = low ^ ((both ^ fours) & high);
        match self.0 {
            [.., 0, 0] => next,
            _ => next ^ (both & fours & self.pair(8, ones, values)),
        }
    }
}

/// A row's cells, and each one's sum with its west and east neighbours.
#[derive(Clone, Copy)]
pub(super) struct RowSum<S: Simd> {
    cells: Register<S>,
    ones: Register<S>,
    twos: Register<S>,
}

impl<S: Simd> RowSum<S> {
    #[inline(always)]
    pub(super) fn new([west, cells, east]: [Register<S>; 3]) -> Self {
        Self {
            cells,
            ones: Register::xor3(west, east, cells),
            twos: Register::majority(west, east, cells),
        }
    }

    /// The sum of the west and east neighbours alone.
    #[inline(always)]
    pub(super) fn without_centre(self) -> Self {
        let ones = self.ones ^ self.cells;
        Self {
            cells: self.cells,
            ones,
            twos: self.twos.without(ones),
        }
    }
}

impl<C: Counting> Stencil for C {
    #[inline(always)]
    fn step<S: Simd, T: ?Sized>(
        &self,
        rows: &mut T,
        count: usize,
        row: impl Fn(&T, usize) -> [Register<S>; 3],
        put: impl Fn(&mut T, usize, Register<S>),
    ) {
        let mut above = RowSum::new(row(rows, 0));
        let mut upper = RowSum::new(row(rows, 1));
        for pair in 0..count / 2 {
            let y = 2 * pair;
            let lower = RowSum::new(row(rows, y + 2));
            let below = RowSum::new(row(rows, y + 3));
            put(rows, y, self.next([upper, lower, above], upper.cells));
            put(rows, y + 1, self.next([upper, lower, below], lower.cells));
            above = lower;
            upper = below;
        }
    }
}
