//! The bands of 64 x 64 cells, found by stepping them.

use super::super::leaf::WINDOW_LEVEL;
use super::super::nodes::Nodes;
use super::axis::{Axis, BACKWARD, FORWARD};
use super::bands::{Band, Bands, merge};
use super::finder::Finder;

/// The generations after which each of the common ships is itself again.
const PERIOD: usize = 4;

type Rows = [u64; 64];

impl<N: Nodes> Finder<'_, '_, N> {
    /// Adds the bands of the axes along which the window slides, and returns those.
    pub(super) fn bands_of_window(&mut self, id: u32, bands: &mut Bands) -> u8 {
        self.worker
            .load_window(self.worker.nodes.children(WINDOW_LEVEL, id));
        self.worker.work += 40 + PERIOD as u64 * self.worker.kernel.cost();
        let first: Rows = std::array::from_fn(|y| self.worker.window[0].row(y));
        let mut used = first;
        let mut last = first;
        for generation in 1..=PERIOD {
            self.worker.kernel.advance(self.worker.window, false, 1);
            last = std::array::from_fn(|y| self.worker.window[0].row(y) & decided(y, generation));
            for (used, row) in used.iter_mut().zip(last) {
                *used |= row;
            }
        }
        let mut axes = 0;
        for axis in Axis::ALL {
            let [not_forward, not_backward] = [FORWARD, BACKWARD].map(|sense| {
                let (dx, dy) = axis.travel(sense);
                let moved = |y: usize| first[(y as i32 - dy) as usize % 64].rotate_left(dx as u32);
                lanes(
                    axis,
                    &std::array::from_fn(|y| (last[y] ^ moved(y)) & decided(y, PERIOD)),
                )
            });
            if not_forward & not_backward != 0 {
                continue;
            }
            let start = bands.len();
            let mut left = lanes(axis, &used);
            while left != 0 {
                let bit = left.trailing_zeros();
                let slides = |not: u128, sense: u8| if not >> bit & 1 == 0 { sense } else { 0 };
                let lane = axis.lanes_of(WINDOW_LEVEL).0 + bit as i32;
                let senses = slides(not_forward, FORWARD) | slides(not_backward, BACKWARD);
                bands.push(Band {
                    axis,
                    first: lane,
                    last: lane,
                    senses,
                });
                left &= left - 1;
            }
            axes |= merge(bands, start, axis);
        }
        axes
    }
}

/// The cells of a row that the window alone decides after some generations.
fn decided(y: usize, generations: usize) -> u64 {
    if (generations..64 - generations).contains(&y) {
        u64::MAX << (2 * generations) >> generations
    } else {
        0
    }
}

/// The lanes that have a cell, from the first of the window.
fn lanes(axis: Axis, rows: &Rows) -> u128 {
    let live = (0..).zip(rows).filter(|(_, row)| **row != 0);
    live.fold(0, |lanes, (y, &row)| {
        let across = if axis == Axis::Horizontal { 1 } else { row };
        lanes | u128::from(across) << (axis.lane(0, y) - axis.lanes_of(WINDOW_LEVEL).0)
    })
}
