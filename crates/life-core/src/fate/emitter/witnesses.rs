//! Guesses how far an engine has moved, from where a few of its parts come up again.

use std::cmp::Reverse;

use crate::geometry::{Cell, Rect};
use crate::hash::{self, Map};
use crate::object::catalogue::Catalogue;
use crate::object::cells::{self, corners, translation};
use crate::object::cluster::{Cluster, clusters};
use crate::object::orbit::OrbitLimits;
use crate::object::stepper::{Parity, Stepper};

/// Enough that a few parts which do not belong to the engine are outvoted.
const MAX_WITNESSES: usize = 24;

/// A cluster that does not repeat this soon is taken for a part of the engine. Common ash does.
const ASH_PERIOD: u64 = 16;

/// Each guess costs a pass over all cells, so no more are made for one period.
const MAX_GUESSES: usize = 3;

/// Islands of cells that are likely to belong to the engine, and whose shapes are rare.
#[derive(Clone, Debug)]
pub(super) struct Witnesses(Vec<Cluster>);

impl Witnesses {
    /// There must be some cells.
    pub(super) fn choose(cells: &[Cell], parity: Parity, catalogue: &mut Catalogue) -> Self {
        let range = catalogue.stepper().range();
        let limits = OrbitLimits::for_guess(ASH_PERIOD);
        let mut islands = Vec::new();
        for cluster in clusters(cells, 2 * range) {
            if catalogue.look_up(&cluster, parity, limits).is_none() {
                islands.extend(clusters(&cluster, range));
            }
        }
        // For a moment, an engine may be nothing but still lifes and ships.
        if islands.is_empty() {
            islands = clusters(cells, range);
        }
        let shape = |island: &Cluster| cells::shape(island).collect::<Vec<Cell>>();
        let mut copies: Map<Vec<Cell>, usize> = hash::map();
        for island in clusters(cells, range) {
            *copies.entry(shape(&island)).or_default() += 1;
        }
        islands.sort_by_cached_key(|island| (copies[&shape(island)], Reverse(island.len())));
        islands.truncate(MAX_WITNESSES);
        Self(islands)
    }

    /// Where they can be, once they have moved by at most `distance`.
    pub(super) fn area(&self, distance: u64) -> Rect {
        let all: Vec<Cell> = self.0.iter().flatten().copied().collect();
        let [left, top, right, bottom] = corners(&all);
        Rect::new(
            left.saturating_sub_unsigned(distance),
            top.saturating_sub_unsigned(distance),
            right.abs_diff(left) + 1 + 2 * distance,
            bottom.abs_diff(top) + 1 + 2 * distance,
        )
    }

    /// The moves that take at least half of them to an island of `later`, the likeliest first.
    pub(super) fn displacements(
        &self,
        later: &[Cell],
        generations: u64,
        stepper: &Stepper,
    ) -> Vec<(i64, i64)> {
        let light = generations * stepper.range();
        let traits = stepper.rule().traits();
        let mut votes = Vec::new();
        for island in clusters(later, stepper.range()) {
            for (dx, dy) in self.0.iter().filter_map(|it| translation(it, &island)) {
                let distance = dx.unsigned_abs().max(dy.unsigned_abs());
                if distance <= light && traits.repeats_after(generations, dx, dy) {
                    votes.push((dx, dy));
                }
            }
        }
        votes.sort_unstable();
        let mut moves: Vec<&[(i64, i64)]> = votes.chunk_by(|a, b| a == b).collect();
        moves.retain(|votes| 2 * votes.len() >= self.0.len());
        moves.sort_by_key(|votes| Reverse(votes.len()));
        moves.truncate(MAX_GUESSES);
        moves.iter().map(|votes| votes[0]).collect()
    }
}
