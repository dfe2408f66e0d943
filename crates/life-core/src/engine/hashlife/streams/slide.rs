//! The result of a node that holds only streams: split it, slide each part, and overlay them.

use super::super::nodes::Nodes;
use super::axis::{Axis, BACKWARD, FORWARD};
use super::bands::cuts;
use super::finder::Finder;

/// What a look at a node found.
pub(in crate::engine::hashlife) enum Found {
    /// Only streams, which give this result.
    Streams(u32),
    /// Something else, or it was passed over.
    Other,
}

impl<N: Nodes> Finder<'_, '_, N> {
    /// Looks at a node, unless that has not paid of late. `None` gives the leap up.
    #[inline(never)]
    pub(in crate::engine::hashlife) fn result(&mut self, level: u32, id: u32) -> Option<Found> {
        if !self.streams.credit.spend() {
            return Some(Found::Other);
        }
        let lanes = self.lanes(level, id)?;
        let Some(axis) = lanes.axes().next() else {
            return Some(Found::Other);
        };
        let (first, cuts) = cuts(lanes.along(axis, &self.streams.bands));
        if !cuts.is_empty() {
            self.streams.credit.earn();
        }
        let [even, odd] = self.split(level, id, axis, &cuts, 0)?;
        let even = self.slide(level, even, axis, first);
        let odd = self.slide(level, odd, axis, first ^ FORWARD ^ BACKWARD);
        self.overlay(level - 1, even, odd).map(Found::Streams)
    }

    /// The result of a node whose cells all slide in one sense. Four generations for each sixteenth
    /// of its side move them by whole sixteenths, so it is 8 x 8 of the node's own 16 x 16 parts.
    fn slide(&mut self, level: u32, id: u32, axis: Axis, sense: u8) -> u32 {
        if id == 0 {
            return 0;
        }
        let (dx, dy) = axis.travel(sense);
        let mut parts = [[0; 8]; 8];
        self.gather(level, id, (dx - 4, dy - 4), 16, &mut parts);
        for (level, side) in (level - 3..).zip([4, 2, 1]) {
            for (y, x) in (0..side).flat_map(|y| (0..side).map(move |x| (y, x))) {
                let children = [0, 1, 2, 3].map(|i| parts[2 * y + i / 2][2 * x + i % 2]);
                parts[y][x] = match children {
                    [0, 0, 0, 0] => 0,
                    _ => self.worker.nodes.join(level, children),
                };
            }
        }
        self.worker.work += self.worker.node_work;
        parts[0][0]
    }

    /// Writes a node that is `side` parts wide into `parts`, with its corner at (`x`, `y`).
    fn gather(
        &self,
        level: u32,
        id: u32,
        (x, y): (i32, i32),
        side: i32,
        parts: &mut [[u32; 8]; 8],
    ) {
        let half = side / 2;
        for (i, child) in (0..).zip(self.worker.nodes.children(level, id)) {
            let x = x + i % 2 * half;
            let y = y + i / 2 * half;
            if child == 0 || x.max(y) >= 8 || x.min(y) + half <= 0 {
                continue;
            } else if half == 1 {
                parts[y as usize][x as usize] = child;
            } else {
                self.gather(level - 1, child, (x, y), half, parts);
            }
        }
    }
}
