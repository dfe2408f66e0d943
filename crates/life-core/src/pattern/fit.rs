//! Puts a pattern on a bounded grid without losing a cell.

use std::ops::RangeInclusive;

use num_bigint::BigInt;

use super::body::Body;
use super::combine::{Combination, combine};
use super::definition::Pattern;
use super::error::PatternError;
use super::quadtree::Axis;
use crate::rule::{Grid, Lattice, Topology};

impl Pattern {
    /// The pattern with all its cells on its rule's grid. If they are there, nothing changes.
    ///
    /// A torus or a tube wraps them, so that each keeps its place modulo the grid's size. On any
    /// other grid the pattern is centred along each axis on which it sticks out.
    ///
    /// # Errors
    ///
    /// If the pattern is wider or higher than the grid.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// let far = Pattern::from_cells("B3/S23:T8,8".parse()?, [(803, 0), (804, 0)]);
    /// assert!(far.on_grid()?.cells().map(|cell| cell.x).eq([-4, 3]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn on_grid(&self) -> Result<Self, PatternError> {
        let bounds = if self.is_on_grid() {
            None
        } else {
            self.bounds()
        };
        let Some([left, top, right, bottom]) = bounds.map(|bounds| bounds.corners()) else {
            return Ok(self.clone());
        };
        let grid = self.rule.grid();
        let way = match self.rule.traits().lattice {
            _ if is_plainly_wrapped(grid) => Way::Wrap,
            Lattice::Cells => Way::Centre,
            _ => Way::CentreByEvenSteps,
        };
        let dx = offset(&left, &right, grid.width(), way)?;
        let dy = offset(&top, &bottom, grid.height(), way)?;
        let mut body = self.body.unfolded_if_cheap().translate(&dx, &dy);
        if way == Way::Wrap {
            body = fold(body, grid.columns(), Axis::X)?;
            body = fold(body, grid.rows(), Axis::Y)?;
        }
        Ok(self.with_body(body))
    }

    pub(crate) fn is_on_grid(&self) -> bool {
        let grid = self.rule.grid();
        let bounds = if grid.is_open() { None } else { self.bounds() };
        let Some([left, top, right, bottom]) = bounds.map(|bounds| bounds.corners()) else {
            return true;
        };
        is_within(&left, &right, grid.width()) && is_within(&top, &bottom, grid.height())
    }
}

/// How cells get on to a grid.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Wrap,
    Centre,
    /// For a rule under which a move by one cell would change the pattern's future.
    CentreByEvenSteps,
}

/// Whether the grid is a torus or a tube with no shift.
fn is_plainly_wrapped(grid: Grid) -> bool {
    grid.is_plain_torus() || (grid.topology() == Topology::Torus && grid.rect().is_none())
}

/// Whether the cells from `first` to `last` lie on a grid's side of `length`, where 0 is endless.
fn is_within(first: &BigInt, last: &BigInt, length: u32) -> bool {
    let start = -i64::from(length / 2);
    length == 0 || (*first >= start.into() && *last < (start + i64::from(length)).into())
}

/// How far to move the cells from `first` to `last`. After `Way::Wrap` only `first` is sure to be
/// on the side.
fn offset(first: &BigInt, last: &BigInt, length: u32, way: Way) -> Result<BigInt, PatternError> {
    if is_within(first, last, length) {
        return Ok(BigInt::ZERO);
    }
    let span: BigInt = last - first + 1;
    if span > length.into() {
        return Err(PatternError::DoesNotFit);
    }
    let centring: BigInt = -(span >> 1_u32) - first;
    match way {
        Way::Wrap => {
            let past_start = first + length / 2;
            let wrapped = (&past_start % length + length) % length;
            Ok(wrapped - past_start)
        }
        Way::CentreByEvenSteps if centring.bit(0) => [&centring - 1, &centring + 1]
            .into_iter()
            .find(|by: &BigInt| is_within(&(first + by), &(last + by), length))
            .ok_or(PatternError::DoesNotFit),
        Way::Centre | Way::CentreByEvenSteps => Ok(centring),
    }
}

/// Brings the cells that lie past the end of a side back by its length.
fn fold(body: Body, side: RangeInclusive<i64>, axis: Axis) -> Result<Body, PatternError> {
    let (start, end) = side.into_inner();
    let Some(bounds) = body.bounds().filter(|_| end != i64::MAX) else {
        return Ok(body);
    };
    let mut beyond = bounds.corners();
    let length = end - start + 1;
    let (edge, dx, dy) = match axis {
        Axis::X => (0, -length, 0),
        Axis::Y => (1, 0, -length),
    };
    if beyond[edge + 2] <= end.into() {
        return Ok(body);
    }
    beyond[edge] = (end + 1).into();
    let outside = body.crop_to(beyond);
    combine(&body, &outside, Combination::Difference)
        .and_then(|inside| combine(&inside, &outside.shift(dx, dy), Combination::Union))
        .ok_or(PatternError::TooWide)
}
