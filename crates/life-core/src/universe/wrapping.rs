//! Edits that wrap round a torus.

use num_bigint::BigInt;

use super::{Universe, UniverseError};
use crate::geometry::Rect;
use crate::number::Count;
use crate::pattern::{Body, Combination, Pattern, combine};
use crate::rule::Topology;

/// The first cell and the length of a side whose ends are joined.
type Ring = (i64, u64);

impl Universe {
    /// As [`set`](Self::set), but on a torus with no shift the place wraps round the edges.
    ///
    /// ```
    /// # use life_core::Universe;
    /// let mut torus = Universe::empty("B3/S23:T10,10".parse()?);
    /// torus.set_wrapped(21, -10, 1)?;
    /// assert_eq!(torus.get(1, 0), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_wrapped(&mut self, x: i64, y: i64, state: u8) -> Result<(), UniverseError> {
        let [across, down] = self.rings();
        self.set(wrap(x, across), wrap(y, down), state)
    }

    /// As [`paste`](Self::paste), but on a torus with no shift the cells wrap round the edges,
    /// however many times.
    ///
    /// ```
    /// # use life_core::Universe;
    /// let mut torus = Universe::empty("B3/S23:T10,10".parse()?);
    /// torus.paste_wrapped(&"3o!".parse()?, 4, 0)?;
    /// assert!(torus.cells().map(|cell| cell.x).eq([-5, -4, 4]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn paste_wrapped(
        &mut self,
        pattern: &Pattern,
        dx: i64,
        dy: i64,
    ) -> Result<Count, UniverseError> {
        let mut body = pattern.body().translate(&dx.into(), &dy.into());
        for (axis, ring) in self.rings().into_iter().enumerate() {
            body = ring
                .into_iter()
                .fold(body, |body, ring| wound(body, axis, ring));
        }
        self.paste(&pattern.with_body(body), 0, 0)
    }

    /// As [`clear`](Self::clear), but on a torus with no shift the rectangle wraps round the edges.
    ///
    /// ```
    /// # use life_core::{Rect, Universe};
    /// let mut torus = Universe::new(&"x = 10, y = 1, rule = B3/S23:T10,10\n10o!".parse()?)?;
    /// torus.clear_wrapped(Rect::new(4, 0, 3, 1))?;
    /// assert_eq!(torus.population(), 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn clear_wrapped(&mut self, rect: Rect) -> Result<(), UniverseError> {
        let [across, down] = self.rings();
        for (y, height) in pieces(rect.y(), rect.height(), down) {
            for (x, width) in pieces(rect.x(), rect.width(), across) {
                self.clear(Rect::new(x, y, width, height))?;
            }
        }
        Ok(())
    }

    /// Across and down; `None` for a side that is endless or not plainly joined.
    fn rings(&self) -> [Option<Ring>; 2] {
        let grid = self.rule().grid();
        let is_tube = grid.topology() == Topology::Torus && grid.rect().is_none();
        [(grid.columns(), grid.width()), (grid.rows(), grid.height())].map(|(cells, length)| {
            let wraps = length > 0 && (is_tube || grid.is_plain_torus());
            wraps.then(|| (*cells.start(), length.into()))
        })
    }
}

fn wrap(at: i64, ring: Option<Ring>) -> i64 {
    ring.map_or(at, |(first, length)| {
        first + (i128::from(at) - i128::from(first)).rem_euclid(length.into()) as i64
    })
}

/// A span as the part before the ring's end and the part past it, which may be empty.
fn pieces(start: i64, length: u64, ring: Option<Ring>) -> [(i64, u64); 2] {
    let Some((first, side)) = ring else {
        return [(start, length), (start, 0)];
    };
    let start = wrap(start, ring);
    let length = length.min(side);
    let before = length.min(side - start.abs_diff(first));
    [(start, before), (first, length - before)]
}

/// Brings the cells on to a ring by laying the far half of its laps over the near half, again and
/// again, so that a quadtree is never expanded.
fn wound(mut body: Body, axis: usize, (first, length): Ring) -> Body {
    let back = |body: &Body, laps: &BigInt| {
        let mut by = [BigInt::ZERO, BigInt::ZERO];
        by[axis] = -laps * length;
        body.translate(&by[0], &by[1])
    };
    let lap = |edge: &BigInt| {
        let offset: BigInt = edge - first;
        // Division rounds towards zero.
        (if offset < BigInt::ZERO {
            offset + 1 - length
        } else {
            offset
        }) / length
    };
    while let Some(corners) = body.bounds().map(|bounds| bounds.corners()) {
        let lowest = lap(&corners[axis]);
        let highest = lap(&corners[axis + 2]);
        if lowest == highest {
            return back(&body, &lowest);
        }
        let near_laps = (highest - &lowest) / 2 + 1;
        let mut near = corners.clone();
        let mut far = corners;
        far[axis] = (lowest + &near_laps) * length + first;
        near[axis + 2] = &far[axis] - 1;
        let near = body.crop_to(near);
        let far = back(&body.crop_to(far), &near_laps);
        // The halves together are no wider than the whole was, so this cannot fail.
        body = combine(&near, &far, Combination::Union).unwrap_or_default();
    }
    body
}
