//! One generation of a row, asked every way round.
//!
//! A pair of rows, `above` and `middle`, and the row `below` give the `next` generation of the middle
//! one. A table of whole rows would not fit the caches, so each half of the columns has its own. The
//! halves see two columns in common, and those two cells of the row below make four cases. A set of
//! rows is then a union of four products: any low half with any high half of the same case.

use std::ops::Range;

use super::row_set::{self, RowSet};
use super::shape::{Mirror, Row, Shape};

/// Up to this many words, sets are kept whole, which is about twice as fast as forming products.
/// Larger ones miss the caches so often that they are slower.
const MAX_WHOLE_WORDS: usize = 8;

/// In place of a next half row: a cell is born outside the strip, or in its gutter.
const ESCAPES: u8 = u8::MAX;

/// For each case, a set of half rows.
type Cases = [u64; 4];

#[derive(Debug)]
struct Half {
    /// The first column that it sees, and how many.
    first_seen: u32,
    seen: u32,
    /// How many columns are its own.
    own: u32,
    /// By pair and row below.
    next: Vec<u8>,
    /// By pair: the next half rows under all rows below.
    reachable: Vec<Cases>,
    /// By pair and next half row: the halves of the rows below that give it.
    below: Vec<Cases>,
    /// The same as whole sets, with any other half, if those are kept.
    whole_below: Vec<u64>,
}

impl Half {
    /// `own` are its columns, and the column `outside` must stay dead. The other half starts or ends
    /// at `border`.
    fn new(
        shape: Shape,
        outcomes: &[bool; 512],
        own: Range<u32>,
        border: u32,
        outside: Option<i32>,
    ) -> Self {
        let first_seen = own.start.saturating_sub(1);
        let seen = own.len() as u32 + 1;
        // Two columns of margin keep each block within the word.
        let cells = (0..1 << seen).map(|half: Row| shape.cells(half << first_seen) << 2);
        let cells = Vec::from_iter(cells);
        let lives = |rows: [u32; 3], column: i32| {
            let shift = shape.first_column() as i32 + column + 1;
            let [above, middle, below] = rows.map(|cells| cells >> shift & 7);
            outcomes[(above << 6 | middle << 3 | below) as usize]
        };
        let mut half = Self {
            first_seen,
            seen,
            own: own.len() as u32,
            next: vec![ESCAPES; 1 << (3 * seen)],
            reachable: vec![[0; 4]; 1 << (2 * seen)],
            below: vec![[0; 4]; 1 << (3 * seen - 1)],
            whole_below: Vec::new(),
        };
        let mask = (1 << seen) - 1;
        for index in 0..half.next.len() {
            let pair = index >> seen;
            let rows = [pair >> seen, pair & mask, index & mask].map(|half| cells[half]);
            if outside.is_some_and(|column| lives(rows, column)) {
                continue;
            }
            let columns = own.clone().rev();
            let next = columns.fold(0, |next, at| {
                next << 1 | usize::from(lives(rows, at as i32))
            });
            let below = (index & mask) << first_seen;
            let case = below >> (border - 1) & 3;
            let own_below = below >> own.start & (mask >> 1);
            half.next[index] = next as u8;
            half.reachable[pair][case] |= 1 << next;
            half.below[pair << half.own | next][case] |= 1 << own_below;
        }
        half
    }

    fn keep_whole_sets(&mut self, shape: Shape) {
        let words = words(shape);
        self.whole_below = vec![0; self.below.len() * words];
        for pair in 0..self.reachable.len() {
            for below in 0..1 << shape.columns {
                let next = self.next(pair, below);
                if next != ESCAPES {
                    let set = (pair << self.own | usize::from(next)) * words;
                    self.whole_below[set + usize::from(below) / 64] |= 1 << (below % 64);
                }
            }
        }
    }

    #[inline(always)]
    fn view(&self, row: Row) -> usize {
        usize::from(row) >> self.first_seen & ((1 << self.seen) - 1)
    }

    #[inline(always)]
    fn next(&self, pair: usize, below: Row) -> u8 {
        self.next[pair << self.seen | self.view(below)]
    }
}

/// Two rows, one above the other, as the tables index them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pair {
    low: usize,
    high: usize,
    whole: usize,
}

#[derive(Debug)]
pub(super) struct Tables {
    pub shape: Shape,
    low: Half,
    high: Half,
    /// By pair: the next rows under all rows below, if whole sets are kept.
    whole_reachable: Vec<u64>,
}

/// The words in a set of rows.
pub(super) fn words(shape: Shape) -> usize {
    (1usize << shape.columns).div_ceil(64)
}

/// The most bytes that the tables take.
pub(super) fn size(shape: Shape) -> u64 {
    let entries = 2u64 << (3 * (shape.columns.div_ceil(2) + 1));
    let whole_sets = if words(shape) <= MAX_WHOLE_WORDS {
        entries / 2 + (1 << (2 * shape.columns))
    } else {
        0
    };
    18 * entries + 8 * words(shape) as u64 * whole_sets
}

impl Tables {
    pub(super) fn new(shape: Shape, outcomes: &[bool; 512]) -> Self {
        let border = shape.columns.div_ceil(2);
        let has_left_edge = matches!(shape.mirror, Mirror::None | Mirror::Gutter);
        let right_edge = Some(shape.columns as i32);
        let mut tables = Self {
            shape,
            low: Half::new(
                shape,
                outcomes,
                0..border,
                border,
                has_left_edge.then_some(-1),
            ),
            high: Half::new(shape, outcomes, border..shape.columns, border, right_edge),
            whole_reachable: Vec::new(),
        };
        if words(shape) <= MAX_WHOLE_WORDS {
            tables.keep_whole_sets();
        }
        tables
    }

    fn keep_whole_sets(&mut self) {
        self.low.keep_whole_sets(self.shape);
        self.high.keep_whole_sets(self.shape);
        let words = words(self.shape);
        let mut sets = vec![0; words << (2 * self.shape.columns)];
        for above in 0..1 << self.shape.columns {
            for middle in 0..1 << self.shape.columns {
                let pair = self.pair(above, middle);
                self.add_products(
                    &mut sets[pair.whole * words..][..words],
                    &self.low.reachable[pair.low],
                    &self.high.reachable[pair.high],
                );
            }
        }
        self.whole_reachable = sets;
    }

    #[inline(always)] // These four are the innermost loop of the search.
    pub(super) fn pair(&self, above: Row, middle: Row) -> Pair {
        let view = |half: &Half| half.view(above) << half.seen | half.view(middle);
        Pair {
            low: view(&self.low),
            high: view(&self.high),
            whole: usize::from(above) << self.shape.columns | usize::from(middle),
        }
    }

    /// What the middle row becomes, given a row below with which it stays in the strip.
    #[inline(always)]
    pub(super) fn next(&self, pair: Pair, below: Row) -> Row {
        let low = self.low.next(pair.low, below);
        let high = self.high.next(pair.high, below);
        debug_assert!(low != ESCAPES && high != ESCAPES);
        Row::from(high) << self.low.own | Row::from(low)
    }

    /// Adds the rows below with which the middle row becomes `next`.
    #[inline(always)]
    pub(super) fn add_below<const N: usize>(&self, set: &mut RowSet<N>, pair: Pair, next: Row) {
        let next = usize::from(next);
        let low = pair.low << self.low.own | next & ((1 << self.low.own) - 1);
        let high = pair.high << self.high.own | next >> self.low.own;
        if N <= MAX_WHOLE_WORDS {
            let low = &self.low.whole_below.as_chunks().0[low];
            let high = &self.high.whole_below.as_chunks().0[high];
            row_set::add(set, &row_set::common(low, high));
        } else {
            self.add_products(set, &self.low.below[low], &self.high.below[high]);
        }
    }

    /// Adds the rows that the middle row can become, whatever lies below it.
    #[inline(always)]
    pub(super) fn add_reachable<const N: usize>(&self, set: &mut RowSet<N>, pair: Pair) {
        if N <= MAX_WHOLE_WORDS {
            row_set::add(set, &self.whole_reachable.as_chunks().0[pair.whole]);
        } else {
            let low = &self.low.reachable[pair.low];
            self.add_products(set, low, &self.high.reachable[pair.high]);
        }
    }

    #[inline]
    fn add_products(&self, set: &mut [u64], lows: &Cases, highs: &Cases) {
        for (&lows, &highs) in lows.iter().zip(highs) {
            let highs = if lows == 0 { 0 } else { highs };
            for high in row_set::bits(highs) {
                let first = high << self.low.own;
                set[first / 64] |= lows << (first % 64);
            }
        }
    }
}
