//! Visits a pattern's cells in reading order, however many there are.

use std::iter::FusedIterator;
use std::sync::Arc;

use super::body::Body;
use super::strips::{self, Planes, Strip};
use crate::geometry::Cell;

/// How many strips of a quadtree are unfolded at a time.
const CHUNK: usize = 1 << 16;

/// The cells of a [`Pattern`](crate::Pattern) that are not dead, row by row from the top left.
#[derive(Clone, Debug)]
pub struct Cells {
    /// The parts still to unfold, the next one last.
    parts: Vec<Body>,
    strips: Arc<Vec<Strip>>,
    next: usize,
    word: (i64, i64, Planes),
    /// The cells of `word` still to give.
    left: u64,
}

impl Cells {
    pub(crate) fn new(body: Body) -> Self {
        let (parts, strips) = match body {
            Body::Strips(strips) => (Vec::new(), strips),
            tree => (vec![tree], Arc::default()),
        };
        Self {
            parts,
            strips,
            next: 0,
            word: Default::default(),
            left: 0,
        }
    }

    /// Halves the next part until it is small enough to unfold.
    fn unfold(&mut self) -> Option<Arc<Vec<Strip>>> {
        const ALL: std::ops::RangeInclusive<i64> = i64::MIN..=i64::MAX;
        loop {
            let part = self.parts.pop()?;
            if let Some(strips) = part.to_strips(CHUNK) {
                return Some(strips);
            }
            match part
                .bounds()?
                .corners()
                .map(|edge| i64::try_from(edge).ok())
            {
                [Some(_), Some(top), Some(_), Some(bottom)] if top < bottom => {
                    let middle = top + (top.abs_diff(bottom) / 2) as i64;
                    self.parts.extend(
                        [middle + 1..=bottom, top..=middle].map(|rows| part.crop(ALL, rows)),
                    );
                }
                [Some(left), Some(_), Some(right), Some(_)] => {
                    let middle = left + (left.abs_diff(right) / 2) as i64;
                    self.parts.extend(
                        [middle + 1..=right, left..=middle].map(|columns| part.crop(columns, ALL)),
                    );
                }
                _ => self.parts.push(part.crop(ALL, ALL)),
            }
        }
    }
}

impl Iterator for Cells {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while self.left == 0 {
            match strips::words(&self.strips[self.next..]).next() {
                Some(word) => {
                    self.next += word.2.iter().filter(|&&bits| bits != 0).count();
                    self.left = strips::occupied(&word.2);
                    self.word = word;
                    continue;
                }
                None if self.parts.is_empty() => return None,
                None => {}
            }
            self.strips = self.unfold()?;
            self.next = 0;
        }
        let bit = self.left.trailing_zeros();
        let (x, y, planes) = &self.word;
        self.left &= self.left - 1;
        Some(Cell {
            x: x + i64::from(bit),
            y: *y,
            state: strips::state_at(planes, bit),
        })
    }
}

impl FusedIterator for Cells {}
