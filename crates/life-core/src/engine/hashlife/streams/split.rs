//! Taking a node apart between lanes, and laying the parts together again.

use smallvec::SmallVec;

use super::super::leaf::{LEAF_LEVEL, LEAF_SIDE, Leaf};
use super::super::nodes::Nodes;
use super::super::store::MEMO_BYTES;
use super::axis::Axis;
use super::finder::Finder;

impl<N: Nodes> Finder<'_, '_, N> {
    /// The cells that lie past an even number of `cuts`, and those past an odd number. `corner` is
    /// the lane of the node's top-left cell.
    pub(super) fn split(
        &mut self,
        level: u32,
        id: u32,
        axis: Axis,
        cuts: &[i32],
        corner: i32,
    ) -> Option<[u32; 2]> {
        let (first, last) = axis.lanes_of(level);
        let past = |lane: i32| cuts.iter().take_while(|&&cut| cut <= corner + lane).count();
        let before = past(first);
        let halves = match &cuts[before..past(last)] {
            inside if id == 0 || inside.is_empty() => [id, 0],
            inside => self.split_inside(level, id, axis, inside, corner)?,
        };
        Some([halves[before % 2], halves[1 - before % 2]])
    }

    fn split_inside(
        &mut self,
        level: u32,
        id: u32,
        axis: Axis,
        cuts: &[i32],
        corner: i32,
    ) -> Option<[u32; 2]> {
        let key = [
            level << 2 | axis as u32,
            id,
            (cuts[0] - corner) as u32,
            self.gaps(cuts),
        ];
        if let Some(&known) = self.streams.halves.get(&key) {
            return Some(known);
        }
        self.worker.may_go_on()?;
        let halves = if level == LEAF_LEVEL {
            let whole = *self.worker.nodes.leaf(id, 0);
            let mut halves = [Leaf::EMPTY; 2];
            for y in 0..LEAF_SIDE {
                let odd = cuts
                    .iter()
                    .fold(0, |odd, cut| odd ^ from_lane(axis, y, cut - corner));
                *halves[0].row_mut(y) = whole.row(y) & !odd;
                *halves[1].row_mut(y) = whole.row(y) & odd;
            }
            halves.map(|half| self.worker.nodes.add_leaf(&[half]))
        } else {
            let children = self.worker.nodes.children(level, id);
            let mut halves = [[0; 4]; 2];
            for (i, child) in children
                .into_iter()
                .enumerate()
                .filter(|&(_, child)| child != 0)
            {
                let corner = corner + (axis.lane(i as i32 % 2, i as i32 / 2) << (level - 1));
                [halves[0][i], halves[1][i]] = self.split(level - 1, child, axis, cuts, corner)?;
            }
            self.worker.nodes.join_all(level, halves)
        };
        self.streams.halves.insert(key, halves);
        self.learnt(2 * MEMO_BYTES, self.worker.node_work / 2);
        Some(halves)
    }

    /// A number that is the same for all cuts that are spaced alike.
    fn gaps(&mut self, cuts: &[i32]) -> u32 {
        if cuts.len() == 1 {
            return 0;
        }
        let gaps: SmallVec<[i32; 32]> = cuts.windows(2).map(|pair| pair[1] - pair[0]).collect();
        if let Some(&known) = self.streams.gaps.get(&*gaps) {
            return known;
        }
        let number = self.streams.gaps.len() as u32 + 1;
        self.streams.gaps.insert(gaps.to_vec(), number);
        self.learnt(3 * MEMO_BYTES + size_of_val(&*gaps) as u64, 1);
        number
    }

    /// The cells of both nodes.
    pub(super) fn overlay(&mut self, level: u32, a: u32, b: u32) -> Option<u32> {
        if a == 0 || b == 0 {
            return Some(a | b);
        } else if let Some(&known) = self.streams.overlays.get(&[level, a, b]) {
            return Some(known);
        }
        self.worker.may_go_on()?;
        let both = if level == LEAF_LEVEL {
            let mut both = *self.worker.nodes.leaf(a, 0);
            let other = self.worker.nodes.leaf(b, 0);
            for y in 0..LEAF_SIDE {
                *both.row_mut(y) |= other.row(y);
            }
            self.worker.nodes.add_leaf(&[both])
        } else {
            let [mut both, others] = [a, b].map(|id| self.worker.nodes.children(level, id));
            for (child, other) in both.iter_mut().zip(others) {
                *child = self.overlay(level - 1, *child, other)?;
            }
            self.worker.nodes.join(level, both)
        };
        self.streams.overlays.insert([level, a, b], both);
        self.learnt(MEMO_BYTES, self.worker.node_work / 2);
        Some(both)
    }
}

/// The cells of a leaf's row that lie in `lane` or a later one.
fn from_lane(axis: Axis, y: usize, lane: i32) -> u32 {
    let column = match lane - axis.lane(0, y as i32) {
        1.. if axis == Axis::Horizontal => 32,
        column => column.clamp(0, 32),
    };
    (u64::MAX << column) as u32
}
