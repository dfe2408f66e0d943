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
    /// The cells of `word` whose state is above 1.
    higher: u64,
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
            higher: 0,
            left: 0,
        }
    }

    /// Goes on to the next 64 cells that are not all dead; `None` at the end.
    fn load_word(&mut self) -> Option<()> {
        while self.next == self.strips.len() {
            self.strips = self.unfold()?;
            self.next = 0;
        }
        let Strip { x, y, .. } = self.strips[self.next];
        self.word = (x, y, Planes::default());
        self.higher = 0;
        while let Some(strip) = self
            .strips
            .get(self.next)
            .filter(|strip| (strip.x, strip.y) == (x, y))
        {
            self.word.2[usize::from(strip.plane)] = strip.bits;
            self.left |= strip.bits;
            if strip.plane > 0 {
                self.higher |= strip.bits;
            }
            self.next += 1;
        }
        Some(())
    }

    /// Halves the next part until it is small enough to unfold.
    fn unfold(&mut self) -> Option<Arc<Vec<Strip>>> {
        const ALL: std::ops::RangeInclusive<i64> = i64::MIN..=i64::MAX;
        loop {
            let part = self.parts.pop()?;
            if let Some(strips) = part.to_strips(CHUNK) {
                return Some(strips);
            }
            let corners = part.bounds()?.corners();
            let [Ok(left), Ok(top), Ok(right), Ok(bottom)] = corners.map(i64::try_from) else {
                self.parts.push(part.crop(ALL, ALL));
                continue;
            };
            if top < bottom {
                let middle = top + (top.abs_diff(bottom) / 2) as i64;
                self.parts.push(part.crop(ALL, middle + 1..=bottom));
                self.parts.push(part.crop(ALL, top..=middle));
            } else {
                let middle = left + (left.abs_diff(right) / 2) as i64;
                self.parts.push(part.crop(middle + 1..=right, ALL));
                self.parts.push(part.crop(left..=middle, ALL));
            }
        }
    }
}

impl Iterator for Cells {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        if self.left == 0 {
            self.load_word()?;
        }
        let bit = self.left.trailing_zeros();
        let (x, y, planes) = &self.word;
        self.left &= self.left - 1;
        let is_higher = self.higher >> bit & 1 == 1;
        Some(Cell {
            x: x + i64::from(bit),
            y: *y,
            state: if is_higher {
                strips::state_at(planes, bit)
            } else {
                1
            },
        })
    }
}

impl FusedIterator for Cells {}
