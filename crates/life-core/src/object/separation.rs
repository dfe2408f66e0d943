//! Proves that cells have settled: they are clusters that each repeat alone, and never meet.
//!
//! ```text
//! cut the cells into clusters
//! for each cluster: ask the caller for its hull; if it has none, join it to those near it and retry
//! for each two hulls that overlap at some time:
//!     if they keep pace, join the clusters and ask again; otherwise there is a collision
//! ```
//!
//! The caller runs the clusters, on a list of cells or in a universe, and so can stop between any
//! two questions.

use std::ops::RangeInclusive;

use super::cells::{corners, sort};
use super::cluster::{Cluster, clusters, coarse_clusters};
use super::hull::{Hull, for_each_meeting};
use crate::geometry::Cell;
use crate::rule::Grid;
use crate::union_find::UnionFind;

/// A cluster that is not periodic may be a piece of one that is. It takes in what lies within
/// each of these distances of its bounds in turn, times the rule's range.
const REACHES: [i64; 4] = [3, 5, 9, 17];

/// What a [`Separation`] needs next, or how it has ended.
pub(crate) enum Step<'a> {
    /// [Report](Separation::report) whether these cells are periodic alone.
    Examine(&'a [Cell]),
    /// The cluster last reported on is not periodic, and nothing near it helps.
    Aperiodic,
    /// Every cluster is periodic, but two may meet after so many generations.
    Collision(u64),
    Settled,
}

/// Clusters, and what is known of each so far.
#[derive(Clone, Debug)]
pub(crate) struct Separation {
    /// Those that have been joined to another are empty.
    clusters: Vec<Cluster>,
    /// The top row of each cluster, rising.
    tops: Vec<i64>,
    /// No cluster's last row is further than this below its first.
    max_height: u64,
    /// For each cluster that is periodic, its hull and the number that the caller knows it by.
    found: Vec<Option<(Hull, usize)>>,
    /// The clusters to examine, the next one last.
    pending: Vec<usize>,
    /// How many of [`REACHES`] the next one has tried.
    reaches_tried: usize,
    /// The rule's range, if clusters may take in what is near them.
    widening: Option<i64>,
    /// Whether the next one is not periodic, and has nothing left to try.
    is_stuck: bool,
}

impl Separation {
    /// Starts from the smallest clusters that share no neighbour under a rule of this range, on the
    /// open plane. One that is not periodic takes in those near it.
    pub(crate) fn finest(cells: &[Cell], range: u64) -> Self {
        Self::of_clusters(clusters(cells, 2 * range), Some(range as i64))
    }

    /// Starts from clusters that are more than `gap` apart, which must be at least twice the
    /// rule's range. They take in nothing near them, as a wider gap does the same job.
    pub(crate) fn coarse(cells: &[Cell], gap: u64, grid: Grid) -> Self {
        Self::of_clusters(coarse_clusters(cells, gap, grid), None)
    }

    fn of_clusters(clusters: Vec<Cluster>, widening: Option<i64>) -> Self {
        Self {
            tops: clusters.iter().map(|cluster| cluster[0].y).collect(),
            max_height: clusters.iter().map(height).max().unwrap_or(0),
            found: vec![None; clusters.len()],
            pending: (0..clusters.len()).collect(),
            reaches_tried: 0,
            widening,
            is_stuck: false,
            clusters,
        }
    }

    /// How many clusters it began with.
    pub(crate) fn len(&self) -> usize {
        self.clusters.len()
    }

    pub(crate) fn step(&mut self) -> Step<'_> {
        if self.is_stuck {
            return Step::Aperiodic;
        }
        loop {
            match self.pending.last() {
                Some(&at) if self.clusters[at].is_empty() || self.found[at].is_some() => {
                    self.pending.pop();
                }
                Some(&at) => return Step::Examine(&self.clusters[at]),
                None => {
                    let collision = self.join_overlapping();
                    if self.pending.is_empty() {
                        return collision.map_or(Step::Settled, Step::Collision);
                    }
                }
            }
        }
    }

    /// Answers [`Step::Examine`].
    pub(crate) fn report(&mut self, found: Option<(Hull, usize)>) {
        let Some(&at) = self.pending.last() else {
            return;
        };
        if found.is_some() {
            self.found[at] = found;
            self.reaches_tried = 0;
            return;
        }
        if let Some(range) = self.widening {
            while let Some(reach) = REACHES.get(self.reaches_tried) {
                self.reaches_tried += 1;
                let near = self.near(at, reach * range);
                if near.len() > 1 {
                    self.join(&near);
                    return;
                }
            }
        }
        self.is_stuck = true;
    }

    /// Takes out the cluster of [`Step::Aperiodic`], so that the rest can be examined.
    #[cfg(feature = "census")]
    pub(crate) fn take_aperiodic(&mut self) -> Cluster {
        self.reaches_tried = 0;
        self.is_stuck = false;
        let at = self.pending.pop();
        at.map_or_else(Cluster::new, |at| std::mem::take(&mut self.clusters[at]))
    }

    /// The clusters that have been found periodic, each with the caller's number for it.
    pub(crate) fn parts(&self) -> impl Iterator<Item = (&[Cell], usize)> {
        let both = self.clusters.iter().zip(&self.found);
        both.filter_map(|(cells, found)| Some((&cells[..], found.as_ref()?.1)))
    }

    /// How many generations ago the hulls of settled clusters overlapped, had they always run.
    pub(crate) fn past_overlaps(&self) -> Vec<RangeInclusive<u64>> {
        let mut overlaps = Vec::new();
        self.for_each_overlap(Hull::reversed, &mut |_, _, time| overlaps.push(time));
        overlaps
    }

    /// Joins the clusters that overlap and keep pace, and returns when the first others overlap.
    fn join_overlapping(&mut self) -> Option<u64> {
        let mut sets = None;
        let mut collision: Option<u64> = None;
        self.for_each_overlap(|hull| hull, &mut |[a, b], keep_pace, time| {
            if keep_pace {
                let sets = sets.get_or_insert_with(|| UnionFind::new(self.len()));
                sets.join(a, b);
            } else {
                let start = *time.start();
                collision = Some(collision.map_or(start, |first| first.min(start)));
            }
        });
        if let Some(sets) = sets {
            for set in sets.into_sets() {
                if set.len() > 1 {
                    self.join(&set);
                }
            }
        }
        collision
    }

    /// Visits each two clusters whose hulls overlap: whether they keep pace, and when.
    fn for_each_overlap(
        &self,
        view: fn(Hull) -> Hull,
        visit: &mut dyn FnMut([usize; 2], bool, RangeInclusive<u64>),
    ) {
        let mut hulls = Vec::with_capacity(self.len());
        let mut owners = Vec::with_capacity(self.len());
        for (at, found) in self.found.iter().enumerate() {
            if let Some((hull, _)) = found {
                hulls.push(view(*hull));
                owners.push(at);
            }
        }
        let mut all: Vec<usize> = (0..hulls.len()).collect();
        // Two clusters are clear of each other now, so two still ones are for ever.
        let mut changing = all.clone();
        changing.retain(|&at| !hulls[at].is_still());
        for_each_meeting(&hulls, &mut changing, &mut all, &mut |a, b| {
            if let Some(time) = hulls[a].overlap(&hulls[b]) {
                let keep_pace = hulls[a].keeps_pace_with(&hulls[b]);
                visit([owners[a], owners[b]], keep_pace, time);
            }
        });
    }

    /// The clusters, in order, that have a cell within `reach` of one's bounds.
    fn near(&self, at: usize, reach: i64) -> Vec<usize> {
        let [left, top, right, bottom] = corners(&self.clusters[at]);
        let columns = left.saturating_sub(reach)..=right.saturating_add(reach);
        let rows = top.saturating_sub(reach)..=bottom.saturating_add(reach);
        let highest = rows.start().saturating_sub_unsigned(self.max_height);
        let first = self.tops.partition_point(|&top| top < highest);
        let candidates = first..self.tops.partition_point(|top| top <= rows.end());
        let is_near = |cell: &Cell| columns.contains(&cell.x) && rows.contains(&cell.y);
        candidates
            .filter(|&other| self.clusters[other].iter().any(is_near))
            .collect()
    }

    /// Moves clusters into the first of them, which is then the next to be examined.
    fn join(&mut self, members: &[usize]) {
        let mut cells = Cluster::new();
        for &member in members {
            cells.extend(std::mem::take(&mut self.clusters[member]));
            self.found[member] = None;
        }
        sort(&mut cells);
        self.max_height = self.max_height.max(height(&cells));
        self.clusters[members[0]] = cells;
        self.pending.push(members[0]);
    }
}

fn height(cluster: &Cluster) -> u64 {
    cluster[cluster.len() - 1].y.abs_diff(cluster[0].y)
}
