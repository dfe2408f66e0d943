//! The cells of an orbit's phases, sorted into islands: sets that no split into objects may cut.

use super::orbit::Orbit;
use crate::geometry::Cell;
use crate::union_find::UnionFind;

/// More islands than this that act on each other count as one object.
pub(super) const MAX_ISLANDS: usize = 256;

/// The cells of all phases are numbered in one sequence.
#[derive(Clone, Debug)]
pub(super) struct Islands {
    /// The number of each phase's first cell, and then the number of all cells.
    starts: Vec<usize>,
    /// The island of each cell.
    labels: Vec<usize>,
    count: usize,
}

impl Islands {
    pub(super) fn starts(orbit: &Orbit) -> Vec<usize> {
        let mut starts = vec![0];
        let mut total = 0;
        for phase in &orbit.phases {
            total += phase.len();
            starts.push(total);
        }
        starts
    }

    /// Each of the sets of cells is an island.
    pub(super) fn new(starts: Vec<usize>, sets: UnionFind) -> Self {
        let (labels, count) = sets.into_labels();
        Self {
            starts,
            labels,
            count,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.count
    }

    /// The island of each cell of one phase.
    pub(super) fn labels_at(&self, time: usize) -> &[usize] {
        &self.labels[self.starts[time]..self.starts[time + 1]]
    }

    /// For each island, its cells in each phase.
    pub(super) fn phases(&self, orbit: &Orbit) -> Vec<Vec<Vec<Cell>>> {
        let mut islands = vec![vec![Vec::new(); orbit.phases.len()]; self.count];
        for (time, phase) in orbit.phases.iter().enumerate() {
            for (&cell, &island) in phase.iter().zip(self.labels_at(time)) {
                islands[island][time].push(cell);
            }
        }
        islands
    }

    /// Makes one island of each of the sets of islands.
    pub(super) fn join(&mut self, sets: UnionFind) {
        let (labels, count) = sets.into_labels();
        for label in &mut self.labels {
            *label = labels[*label];
        }
        self.count = count;
    }
}
