//! The copies that a search has found, as a quadtree of their anchors.

use num_bigint::BigInt;

use super::scan::Anchor;
use crate::number::Count;

/// A copy of a shape, by the top-left corner of its bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Placed {
    pub x: i64,
    pub y: i64,
    pub shape: u32,
}

/// Node 0 has no anchors, and every other node has some.
#[derive(Clone, Debug)]
pub(super) struct Found {
    /// A node's children; at `square_level`, the start and the end of its `anchors`.
    nodes: Vec<[u32; 4]>,
    counts: Vec<Count>,
    pub anchors: Vec<Anchor>,
    pub square_level: u32,
    pub root: u32,
    pub level: u32,
    /// The root's top-left cell.
    pub origin: (BigInt, BigInt),
}

impl Found {
    pub(super) fn new(square_level: u32) -> Self {
        Self {
            nodes: vec![[0; 4]],
            counts: vec![Count::ZERO],
            anchors: Vec::new(),
            square_level,
            root: 0,
            level: square_level,
            origin: Default::default(),
        }
    }

    /// Makes a node of the anchors from `start` on.
    pub(super) fn add_square(&mut self, start: usize) -> u32 {
        let end = self.anchors.len();
        self.add(
            [start as u32, end as u32, 0, 0],
            ((end - start) as u64).into(),
        )
    }

    pub(super) fn add_branch(&mut self, children: [u32; 4]) -> u32 {
        let [a, b, c, d] = children.map(|id| &self.counts[id as usize]);
        self.add(children, &(a + b) + &(c + d))
    }

    fn add(&mut self, node: [u32; 4], count: Count) -> u32 {
        if count.is_zero() {
            return 0;
        }
        self.nodes.push(node);
        self.counts.push(count);
        self.nodes.len() as u32 - 1
    }

    pub(super) fn set_root(&mut self, root: u32, level: u32, x: BigInt, y: BigInt) {
        self.root = root;
        self.level = level;
        self.origin = (x, y);
    }

    pub(super) fn count(&self) -> &Count {
        &self.counts[self.root as usize]
    }

    /// Takes one copy out. Its square may stand in other places too, so the nodes above it are
    /// made anew.
    pub(super) fn remove(&mut self, copy: Placed) {
        let offset = [
            BigInt::from(copy.x) - 1 - &self.origin.0,
            BigInt::from(copy.y) - 1 - &self.origin.1,
        ];
        self.root = self.without(self.root, self.level, &offset, copy.shape);
    }

    /// The node `id` without the anchor that lies at `offset` from the root's corner.
    fn without(&mut self, id: u32, level: u32, offset: &[BigInt; 2], shape: u32) -> u32 {
        if level > self.square_level {
            let [east, south] = offset
                .each_ref()
                .map(|offset| offset.bit((level - 1).into()));
            let at = usize::from(east) + 2 * usize::from(south);
            let mut children = self.children(id, level);
            children[at] = self.without(children[at], level - 1, offset, shape);
            return self.add_branch(children);
        }
        let within = |offset: &BigInt| u16::try_from(offset % (1_u32 << level)).unwrap_or(0);
        let [x, y] = offset.each_ref().map(within);
        let mut kept = self.square(id).to_vec();
        kept.retain(|&anchor| anchor != Anchor { x, y, shape });
        debug_assert_eq!(kept.len() + 1, self.square(id).len());
        let start = self.anchors.len();
        self.anchors.extend(kept);
        self.add_square(start)
    }

    /// The nodes of `square_level` that have anchors, with their top-left cells, lazily.
    pub(super) fn squares(&self) -> impl Iterator<Item = (&[Anchor], BigInt, BigInt)> {
        let mut pending = vec![(self.root, self.level, self.origin.clone())];
        std::iter::from_fn(move || {
            loop {
                let (id, level, (x, y)) = pending.pop()?;
                if level == self.square_level {
                    return Some((self.square(id), x, y));
                }
                let half = BigInt::from(1) << (level - 1);
                for (at, child) in self.children(id, level).into_iter().enumerate().rev() {
                    if child != 0 {
                        let corner = (&x + &half * (at % 2), &y + &half * (at / 2));
                        pending.push((child, level - 1, corner));
                    }
                }
            }
        })
    }

    /// Above the root's level, the root stands for a square with itself in the top-left corner.
    pub(super) fn children(&self, id: u32, level: u32) -> [u32; 4] {
        if level > self.level {
            [id, 0, 0, 0]
        } else {
            self.nodes[id as usize]
        }
    }

    /// The anchors of a node of `square_level`.
    pub(super) fn square(&self, id: u32) -> &[Anchor] {
        let [start, end, ..] = self.nodes[id as usize];
        &self.anchors[start as usize..end as usize]
    }
}
