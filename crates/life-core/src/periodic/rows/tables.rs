//! One generation of a row, asked every way round.
//!
//! Three rows `above`, `middle` and `below` give the `next` generation of the middle one. A row is a
//! byte, with a bit for each free column.

use std::sync::OnceLock;

use crate::periodic::byte_set::ByteSet;
use crate::periodic::problem::Problem;
use crate::periodic::sweep::Sweep;

/// The bit of column -2 in an unfolded row, which leaves room to move it sideways.
const MARGIN: i64 = 20;

/// The rows that a middle row can become, as [`Step::links`] gives them.
#[derive(Debug)]
pub(super) struct Links {
    /// For each middle row, its next generations under all rows below.
    pub forward: [ByteSet; 256],
    /// For each next generation, the middle rows that can become it.
    pub backward: [ByteSet; 256],
}

/// A step from one generation to the next, which may end in a move along the row.
#[derive(Debug)]
pub(super) struct Step {
    /// All the rows that there are.
    pub rows: ByteSet,
    /// Each row with its mirrored cells written out, from column -2 at bit 0.
    unfolded: [u64; 256],
    /// The same before the move, from column -1; `None` if a cell is then too far out to be born.
    unmoved: [Option<u32>; 256],
    /// For each column from -1 on, and for its three cells above, three in the middle and one
    /// next, the rows below that agree.
    columns: Vec<[ByteSet; 128]>,
    /// For each column from -1 on, the next rows that have it dead, and alive.
    next_rows: Vec<[ByteSet; 2]>,
    /// For each column from -1 on, a bit for each three cells that a row can have round it.
    triples: Vec<u8>,
    outcomes: [bool; 512],
    /// For each row above. Made on first use, as most searches meet few of them.
    links: Vec<OnceLock<Box<Links>>>,
}

impl Step {
    /// The most bytes that one takes.
    pub(super) fn size(free_columns: i64) -> u64 {
        (size_of::<Links>() as u64) << free_columns | 1 << 17
    }

    pub(super) fn new(problem: &Problem, sweep: &Sweep, sideways: i64) -> Self {
        let width = sweep.columns;
        let free = sweep.free_columns(problem);
        // The last free column is the one on the mirror's axis.
        let live_columns = free - i64::from(problem.gutter);
        let rows = ByteSet::from_iter((0..1 << live_columns).map(|row: u32| row as u8));
        let bit_of = |column: i64| {
            if column < free {
                column
            } else {
                width - 1 - column
            }
        };
        let unfolded: [u64; 256] = std::array::from_fn(|row| {
            (0..width)
                .map(|column| (row as u64 >> bit_of(column) & 1) << (column + 2))
                .sum()
        });
        let unmoved = unfolded.map(|cells| {
            let moved = cells << (MARGIN + sideways);
            let near = moved >> (MARGIN + 1) & ((1 << (width + 2)) - 1);
            (near << (MARGIN + 1) == moved).then_some(near as u32)
        });
        // The other half of a mirrored row follows from this one.
        let checked = if free < width { free + 1 } else { width + 2 };
        let lives = sweep.outcomes(problem);
        let column = |column: i64| {
            let mut with_cells = [ByteSet::EMPTY; 8];
            for row in rows {
                with_cells[(unfolded[usize::from(row)] >> column & 7) as usize].insert(row);
            }
            std::array::from_fn(|case| {
                let agreeing =
                    (0..8).filter(|below| lives[case >> 1 << 3 | below] == (case & 1 == 1));
                agreeing.fold(ByteSet::EMPTY, |rows, below| rows | with_cells[below])
            })
        };
        let next_rows = |column: i64| {
            let cell = move |row: u8| unmoved[usize::from(row)].map(|cells| cells >> column & 1);
            [0, 1].map(|alive| rows.filter(|&row| cell(row) == Some(alive)).collect())
        };
        let triples = |column: i64| {
            let triple = |row: u8| unfolded[usize::from(row)] >> column & 7;
            rows.fold(0, |all, row| all | 1 << triple(row))
        };
        Self {
            rows,
            triples: (0..checked).map(triples).collect(),
            outcomes: lives,
            unfolded,
            unmoved,
            columns: (0..checked).map(column).collect(),
            next_rows: (0..checked).map(next_rows).collect(),
            links: (0..256).map(|_| OnceLock::new()).collect(),
        }
    }

    /// A row's cells, mirrored ones too, with the columns in the order of the bits.
    #[inline]
    pub(super) fn cells(&self, row: u8) -> u64 {
        self.unfolded[usize::from(row)] >> 2
    }

    /// For each column, the rows below that make its next cell dead, and alive.
    #[inline]
    fn cases(&self, above: u8, middle: u8) -> impl Iterator<Item = &[ByteSet]> {
        let mut above = self.unfolded[usize::from(above)];
        let mut middle = self.unfolded[usize::from(middle)];
        self.columns.iter().map(move |column| {
            let case = ((above & 7) << 4 | (middle & 7) << 1) as usize;
            above >>= 1;
            middle >>= 1;
            &column[case..case + 2]
        })
    }

    /// The rows below with which `middle` becomes `next`.
    #[inline]
    pub(super) fn below(&self, above: u8, middle: u8, next: u8) -> ByteSet {
        let Some(mut next) = self.unmoved[usize::from(next)] else {
            return ByteSet::EMPTY;
        };
        self.cases(above, middle).fold(self.rows, |rows, case| {
            let alive = next as usize & 1;
            next >>= 1;
            rows & case[alive]
        })
    }

    /// The one row that `middle` becomes, or none if it leaves the box.
    #[inline]
    pub(super) fn next(&self, above: u8, middle: u8, below: u8) -> ByteSet {
        let columns = self.cases(above, middle).zip(&self.next_rows);
        columns.fold(self.rows, |rows, (case, next_rows)| {
            rows & next_rows[usize::from(case[1].contains(below))]
        })
    }

    /// What each middle row can become under `above`, whatever lies below it.
    #[inline]
    pub(super) fn links(&self, above: u8) -> &Links {
        self.links[usize::from(above)].get_or_init(|| self.find_links(above))
    }

    #[cold]
    fn find_links(&self, above: u8) -> Box<Links> {
        let mut links = Box::new(Links {
            forward: [ByteSet::EMPTY; 256],
            backward: [ByteSet::EMPTY; 256],
        });
        for middle in self.rows {
            let nexts = self.reachable(above, middle);
            links.forward[usize::from(middle)] = nexts;
            for next in nexts {
                links.backward[usize::from(next)].insert(middle);
            }
        }
        links
    }

    /// What `middle` becomes under all rows below, found a column at a time.
    fn reachable(&self, above: u8, middle: u8) -> ByteSet {
        let above = self.unfolded[usize::from(above)];
        let middle = self.unfolded[usize::from(middle)];
        // For each two cells of the row below that the next column also sees, the next rows that
        // agree with the columns so far.
        let mut agreeing = [self.rows; 4];
        for (column, (triples, next_rows)) in self.triples.iter().zip(&self.next_rows).enumerate() {
            let upper = ((above >> column & 7) << 6 | (middle >> column & 7) << 3) as usize;
            let mut later = [ByteSet::EMPTY; 4];
            for below in (0..8).filter(|below| triples >> below & 1 == 1) {
                let nexts = next_rows[usize::from(self.outcomes[upper | below])];
                later[below >> 1] = later[below >> 1] | (agreeing[below & 3] & nexts);
            }
            agreeing = later;
        }
        agreeing
            .into_iter()
            .fold(ByteSet::EMPTY, |all, set| all | set)
    }
}
