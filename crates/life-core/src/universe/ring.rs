//! A side of a torus or tube whose ends are plainly joined, with no shift or twist.

use crate::rule::{Grid, Topology};

/// The coordinates from `first` on, after `length` of which they start again.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ring {
    first: i64,
    length: i64,
}

/// A part of a span that crosses no join.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    /// Its ends on the grid. It is empty if `last` is less than `first`.
    pub first: i64,
    pub last: i64,
    /// How far into the span it starts.
    pub offset: i64,
}

impl Ring {
    /// Across and down; `None` for a side that is endless or not plainly joined.
    pub(super) fn of(grid: Grid) -> [Option<Self>; 2] {
        let is_tube = grid.topology() == Topology::Torus && grid.rect().is_none();
        let is_plain = is_tube || grid.is_plain_torus();
        let ring = |first: i64, length: u32| {
            (is_plain && length > 0).then_some(Self {
                first,
                length: length.into(),
            })
        };
        [
            ring(*grid.columns().start(), grid.width()),
            ring(*grid.rows().start(), grid.height()),
        ]
    }

    pub(super) fn first(self) -> i64 {
        self.first
    }

    pub(super) fn length(self) -> i64 {
        self.length
    }

    /// The coordinate on the grid that `at` stands for.
    pub(super) fn wrap(self, at: i64) -> i64 {
        self.first + (at % self.length - self.first).rem_euclid(self.length)
    }
}

/// The span from `start` to `end` as the part before a join and the part after it. What goes round
/// a second time is left out. With no ring, the first part is the whole span.
pub(super) fn parts(ring: Option<Ring>, start: i64, end: i64) -> [Part; 2] {
    let Some(ring) = ring else {
        return [
            Part {
                first: start,
                last: end,
                offset: 0,
            },
            Part {
                first: 0,
                last: -1,
                offset: 0,
            },
        ];
    };
    let length = end.saturating_sub(start).min(ring.length - 1) + 1;
    let first = ring.wrap(start);
    let before = length.min(ring.first + ring.length - first);
    [
        Part {
            first,
            last: first + before - 1,
            offset: 0,
        },
        Part {
            first: ring.first,
            last: ring.first + length - before - 1,
            offset: before,
        },
    ]
}
