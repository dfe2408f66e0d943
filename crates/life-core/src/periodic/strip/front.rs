//! The front of a ship that a user gives, as rows of the sequence.

use super::sequence::Sequence;
use super::shape::{Row, Shape};
use crate::pattern::Pattern;
use crate::periodic::error::PeriodicError;
use crate::periodic::known::KnownCells;
use crate::periodic::problem::Problem;
use crate::periodic::sweep::Sweep;

/// The first rows of a partial ship, with a bit for each column of the strip.
pub(super) fn rows_of(
    problem: &Problem,
    sweep: &Sweep,
    partial: &Pattern,
    kept: Option<u32>,
) -> Result<Vec<u32>, PeriodicError> {
    let refuse = |cause: &str| PeriodicError::Partial(cause.into());
    let partial = partial.clone().with_rule(problem.rule.clone());
    let most = KnownCells::MAX_SIDE as u64;
    let bounds = partial.bounds().and_then(|bounds| bounds.to_rect());
    if bounds.is_some_and(|rect| rect.width().max(rect.height()) > most) {
        return Err(refuse("it is past the limit of 1024 x 1024"));
    }
    let Some(corner) = bounds else {
        return Err(refuse("it has no cells"));
    };
    let cells = partial.cells();
    let places = cells.map(|cell| sweep.place(cell.x - corner.x(), cell.y - corner.y()));
    let mut places = Vec::from_iter(places);
    let top = places.iter().map(|&(_, row)| row).min().unwrap_or(0);
    let length = places.iter().map(|&(_, row)| row + 1 - top).max();
    let length = length.unwrap_or(0).min(kept.map_or(i64::MAX, i64::from));
    places.retain(|&(_, row)| row - top < length);
    let columns = places.iter().map(|&(column, _)| column);
    let Some((left, right)) = columns.clone().min().zip(columns.max()) else {
        return Err(refuse("no row of it is kept"));
    };
    let spare = sweep.columns - (right + 1 - left);
    if spare < 0 {
        return Err(refuse("it is wider than the search"));
    }
    let mut rows = vec![0; length as usize];
    for (column, row) in places {
        rows[(row - top) as usize] |= 1 << (column - left + spare / 2);
    }
    Ok(rows)
}

/// Runs the front of a ship for a period, and puts each row that it settles into the sequence.
/// Each generation settles one row less than the one before.
pub(super) fn settled_rows(
    sequence: &Sequence,
    outcomes: &[bool; 512],
    shape: Shape,
    front: Vec<u32>,
) -> Result<Vec<Option<Row>>, PeriodicError> {
    let period = sequence.period;
    // Empty rows ahead of it leave room for all that it can grow.
    let mut rows = [vec![0; period], front].concat();
    let mut given = vec![None; sequence.index(rows.len(), period)];
    for t in 0..period {
        // Nothing can get ahead of row 0.
        for index in (0..=sequence.index(0, t)).rev().step_by(period) {
            given[index] = Some(0);
        }
    }
    for t in 0..=period {
        for (y, &cells) in rows.iter().enumerate() {
            let fault = |what: &str| {
                // The last row of the partial that has a say in this one.
                let row = (y + t + 1).saturating_sub(period);
                PeriodicError::Partial(format!("its first {row} rows {what}"))
            };
            let Some(row) = shape.row(cells) else {
                return Err(fault("do not keep to the width and the symmetry"));
            };
            let place = &mut given[sequence.index(y, t)];
            if t == period && place.is_some_and(|before| before != row) {
                return Err(fault("do not move at that speed, in that direction"));
            }
            *place = Some(row);
        }
        rows = step(&rows, shape.width(), outcomes);
    }
    while given.last() == Some(&None) {
        given.pop();
    }
    Ok(given)
}

/// The next generation of all rows but the last, which depends on what lies below it. A birth on
/// either side of the strip sets the bit just past its width.
fn step(rows: &[u32], width: u32, outcomes: &[bool; 512]) -> Vec<u32> {
    let padded = [&[0], rows].concat();
    let next = |three: &[u32]| {
        let mut next = 0;
        // Column -1 is number 0.
        for number in 0..width + 2 {
            let block = three
                .iter()
                .fold(0, |block, row| block << 3 | row << 2 >> number & 7);
            let bit = number.checked_sub(1).unwrap_or(width);
            next |= u32::from(outcomes[block as usize]) << bit;
        }
        next
    };
    padded.windows(3).map(next).collect()
}
