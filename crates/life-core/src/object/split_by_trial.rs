//! Parts a periodic cluster into objects under any rule, by running the parts alone.
//!
//! Cells within the rule's range of each other, in one generation or from one to the next, make an
//! island. An island that goes wrong when it is alone is joined to all those within range of where
//! it first does, until none goes wrong.

use super::cells::{for_each_difference, place, sort};
use super::cluster::components;
use super::islands::{Islands, MAX_ISLANDS};
use super::orbit::Orbit;
use super::stepper::Stepper;
use crate::geometry::Cell;
use crate::union_find::UnionFind;
use crate::universe::UniverseError;

/// Islands that each live alone.
pub(super) fn objects(stepper: &Stepper, orbit: &Orbit) -> Islands {
    let mut islands = islands(stepper, orbit);
    while islands.len() > 1 {
        let before = islands.len();
        match needed_joins(stepper, orbit, &islands) {
            Some(sets) => islands.join(sets),
            None => islands.join(UnionFind::all_joined(before)),
        }
        if islands.len() == before {
            break;
        }
    }
    islands
}

fn islands(stepper: &Stepper, orbit: &Orbit) -> Islands {
    let period = orbit.phases.len();
    let starts = Islands::starts(orbit);
    let mut sets = UnionFind::new(starts[period]);
    for (time, phase) in orbit.phases.iter().enumerate() {
        let next: Vec<Cell> = orbit.cells_at(time as i64 + 1, (0, 0)).collect();
        let mut both = [&phase[..], &next].concat();
        sort(&mut both);
        let (labels, count) = components(&both, stepper.range());
        // The number of the first cell that was seen in each component.
        let mut firsts = vec![None; count];
        let numbered = phase.iter().zip(starts[time]..);
        for (cell, number) in numbered.chain(next.iter().zip(starts[(time + 1) % period]..)) {
            let at = both.partition_point(|other| place(other) < place(cell));
            let first = *firsts[labels[at]].get_or_insert(number);
            sets.join(first, number);
        }
    }
    Islands::new(starts, sets)
}

/// Joins each island to those that it needs. `None` if they are too many, or cannot be run.
fn needed_joins(stepper: &Stepper, orbit: &Orbit, islands: &Islands) -> Option<UnionFind> {
    if islands.len() > MAX_ISLANDS {
        return None;
    }
    let mut sets = UnionFind::new(islands.len());
    for (island, phases) in islands.phases(orbit).into_iter().enumerate() {
        let alone = Orbit { phases, ..*orbit };
        let Some((time, faults)) = first_faults(stepper, &alone).ok()? else {
            continue;
        };
        for (cell, &other) in orbit.phases[time].iter().zip(islands.labels_at(time)) {
            let is_near = |&(x, y): &(i64, i64)| {
                cell.x.abs_diff(x).max(cell.y.abs_diff(y)) <= stepper.range()
            };
            if faults.iter().any(is_near) {
                sets.join(island, other);
            }
        }
    }
    Some(sets)
}

/// A phase, and the places that go wrong when it is stepped.
type Faults = (usize, Vec<(i64, i64)>);

/// The first phase that does not lead to the next, if there is one.
fn first_faults(stepper: &Stepper, orbit: &Orbit) -> Result<Option<Faults>, UniverseError> {
    let mut run = stepper.run(&orbit.phases[0], orbit.parity)?;
    for (time, phase) in orbit.phases.iter().enumerate() {
        let expected: Vec<Cell> = orbit.cells_at(time as i64 + 1, (0, 0)).collect();
        let mut faults = Vec::new();
        for_each_difference(&run.next(phase)?, &expected, |at, _| faults.push(at));
        if !faults.is_empty() {
            return Ok(Some((time, faults)));
        }
    }
    Ok(None)
}
