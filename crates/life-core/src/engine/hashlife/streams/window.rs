//! The bands of 64 x 64 cells, found by stepping them.

use super::super::leaf::WINDOW_LEVEL;
use super::super::nodes::Nodes;
use super::axis::{Axis, BACKWARD, FORWARD};
use super::bands::{Band, Bands, REACH, merge};
use super::finder::Finder;
use crate::kernel::Window;
use crate::pattern::strips::ones;

/// The generations after which each of the common ships is itself again.
const PERIOD: usize = 4;
/// The work in comparing a window with its moved self, beside stepping it.
const LOOK_WORK: u64 = 12;

/// For each generation up to that, the cells that a window alone decides.
const DECIDED: [Window; PERIOD + 1] = {
    let mut windows = [Window::EMPTY; PERIOD + 1];
    let mut generation = 0;
    while generation <= PERIOD {
        let mut y = generation;
        while y < 64 - generation {
            windows[generation].0[y % 8][y / 8] = u64::MAX << (2 * generation) >> generation;
            y += 1;
        }
        generation += 1;
    }
    windows
};

impl<N: Nodes> Finder<'_, '_, N> {
    /// Adds the bands of the axes along which the window slides, and returns those.
    pub(super) fn bands_of_window(&mut self, id: u32, bands: &mut Bands) -> u8 {
        self.worker
            .load_window(self.worker.nodes.children(WINDOW_LEVEL, id));
        self.worker.work += LOOK_WORK + PERIOD as u64 * self.worker.kernel.cost();
        let first = self.worker.window[0];
        let mut used = first;
        for decided in &DECIDED[1..] {
            self.worker.kernel.advance(self.worker.window, false, 1);
            let cells = self.worker.window[0]
                .0
                .as_flattened()
                .iter()
                .zip(decided.0.as_flattened());
            for (used, (cells, decided)) in used.0.as_flattened_mut().iter_mut().zip(cells) {
                *used |= cells & decided;
            }
        }
        let last = &self.worker.window[0];
        let used_rows = (0..64).fold(0, |rows, y| rows | u64::from(used.row(y) != 0) << y);
        // A ship goes at most two rows, so no others can differ from the first moved.
        let near_rows =
            used_rows | used_rows << 1 | used_rows << 2 | used_rows >> 1 | used_rows >> 2;
        let mut axes = 0;
        for axis in Axis::ALL {
            let (dx, dy) = axis.travel(FORWARD);
            let misfits = |y: usize, sign: i32| {
                let moved = first
                    .row((y as i32 - sign * dy) as usize % 64)
                    .rotate_left((sign * dx) as u32);
                (last.row(y) ^ moved) & DECIDED[PERIOD].row(y)
            };
            // Most axes of most windows fail on their first live row.
            if ones(near_rows).any(|y| misfits(y as usize, 1) & misfits(y as usize, -1) != 0) {
                continue;
            }
            let not_forward = lanes(axis, near_rows, |y| misfits(y, 1));
            let not_backward = lanes(axis, near_rows, |y| misfits(y, -1));
            if not_forward & not_backward != 0 {
                continue;
            }
            let start = bands.len();
            let mut left = lanes(axis, used_rows, |y| used.row(y));
            while left != 0 {
                let bit = left.trailing_zeros();
                let slides = |not: u128, sense: u8| if not >> bit & 1 == 0 { sense } else { 0 };
                let lane = axis.lanes_of(WINDOW_LEVEL).0 + bit as i32;
                let senses = slides(not_forward, FORWARD) | slides(not_backward, BACKWARD);
                match bands[start..].last_mut() {
                    Some(band) if lane - band.last <= REACH => {
                        band.last = lane;
                        band.senses &= senses;
                    }
                    _ => bands.push(Band {
                        axis,
                        first: lane,
                        last: lane,
                        senses,
                    }),
                }
                left &= left - 1;
            }
            axes |= merge(bands, start, axis);
        }
        axes
    }
}

/// The lanes that have a cell in some `rows`, as bits from the first lane of the window.
fn lanes(axis: Axis, rows: u64, cells: impl Fn(usize) -> u64) -> u128 {
    let mut lanes = 0;
    for y in ones(rows) {
        let row = cells(y as usize);
        let across = if axis == Axis::Horizontal {
            u64::from(row != 0)
        } else {
            row
        };
        lanes |= u128::from(across) << (axis.lane(0, y as i32) - axis.lanes_of(WINDOW_LEVEL).0);
    }
    lanes
}
