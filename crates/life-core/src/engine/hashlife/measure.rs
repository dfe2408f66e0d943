//! A tree's exact population and bounds, in time that follows its nodes and not its cells.

use num_bigint::{BigInt, BigUint};

use super::leaf::{LEAF_LEVEL, LEAF_SIDE, occupied_row};
use super::tree::Tree;
use crate::geometry::Bounds;
use crate::hash::{Map, map};
use crate::number::Count;

const EXACT_BELOW: f64 = (1u64 << 53) as f64;

impl Tree {
    pub(super) fn exact_population(&self) -> Count {
        Count::from_big(self.add_up(self.level, self.root, &mut map()))
    }

    fn add_up(&self, level: u32, id: u32, known: &mut Map<(u32, u32), BigUint>) -> BigUint {
        let rough = self.population(level, id);
        if rough < EXACT_BELOW {
            return (rough as u64).into();
        } else if let Some(total) = known.get(&(level, id)) {
            return total.clone();
        }
        let children = self.store.children(level, id).into_iter();
        let total: BigUint = children
            .map(|child| self.add_up(level - 1, child, known))
            .sum();
        known.insert((level, id), total.clone());
        total
    }

    pub(super) fn bounds(&self) -> Option<Bounds> {
        let half = BigInt::from(1) << (self.level - 1);
        let low = |near: [usize; 2], inset: fn(u32, u32) -> u32| self.inset(near, inset) - &half;
        let high =
            |near: [usize; 2], inset: fn(u32, u32) -> u32| &half - 1 - self.inset(near, inset);
        (self.root != 0).then(|| {
            Bounds::from_corners(
                low([0, 2], |columns, _| columns.trailing_zeros()),
                low([0, 1], |_, rows| rows.trailing_zeros()),
                high([1, 3], |columns, _| columns.leading_zeros()),
                high([2, 3], |_, rows| rows.leading_zeros()),
            )
        })
    }

    /// The gap between one side of the root and life, given which children lie on that side and
    /// the gap in a leaf with some live columns and rows.
    fn inset(&self, near: [usize; 2], in_leaf: fn(u32, u32) -> u32) -> BigInt {
        let mut front = vec![self.root];
        let mut gap = BigInt::ZERO;
        for level in (LEAF_LEVEL + 1..=self.level).rev() {
            let live = |side: [usize; 2]| -> Vec<u32> {
                let children = front
                    .iter()
                    .flat_map(|&id| side.map(|i| self.store.children(level, id)[i]));
                children.filter(|&child| child != 0).collect()
            };
            let mut next = live(near);
            if next.is_empty() {
                next = live(near.map(|i| 3 - i));
                gap.set_bit(u64::from(level) - 1, true);
            }
            next.sort_unstable();
            next.dedup();
            front = next;
        }
        let mut columns = 0;
        let mut rows = 0;
        for (id, y) in front
            .iter()
            .flat_map(|&id| (0..LEAF_SIDE).map(move |y| (id, y)))
        {
            let row = occupied_row(self.store.leaf(id), y);
            columns |= row;
            rows |= u32::from(row != 0) << y;
        }
        gap + in_leaf(columns, rows)
    }
}
