//! The copies that a search has found, as a quadtree of their anchors.

use std::fmt;
use std::sync::Arc;

use num_bigint::BigInt;

use super::scan::Anchor;
use super::shapes::Part;
use crate::geometry::Bounds;
use crate::number::Count;
use crate::pattern::Pattern;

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

    pub(super) fn with_root(self, root: u32, level: u32, x: BigInt, y: BigInt) -> Self {
        Self {
            root,
            level,
            origin: (x, y),
            ..self
        }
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

/// One copy of a part.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Match {
    bounds: Bounds,
    phase: u64,
}

impl Match {
    /// The smallest rectangle round its cells.
    pub fn bounds(&self) -> &Bounds {
        &self.bounds
    }

    /// The fewest generations that take the part as given to this copy, turned or mirrored.
    pub fn phase(&self) -> u64 {
        self.phase
    }
}

/// All the copies of a part in a pattern, from [`Pattern::matches`]. Cheap to clone.
#[derive(Clone)]
pub struct Matches {
    pub(super) pattern: Pattern,
    pub(super) part: Arc<Part>,
    pub(super) found: Arc<Found>,
    pub(super) memory_limit: u64,
}

impl Matches {
    /// How many copies there are.
    pub fn count(&self) -> &Count {
        &self.found.counts[self.found.root as usize]
    }

    /// The part's period. If it has none within 1,024 generations, and 2^20 cells in all of them,
    /// only its given phase was looked for.
    pub fn period(&self) -> Option<u64> {
        self.part.period
    }

    /// The copies, lazily, square by square from the top left.
    ///
    /// ```
    /// # use life_core::{Pattern, Rect};
    /// let matches = "4bo$4bo$4bo!".parse::<Pattern>()?.matches(&"3o!".parse()?)?;
    /// let places: Vec<_> = matches.iter().map(|copy| copy.bounds().to_rect()).collect();
    /// assert_eq!(places, [Some(Rect::new(4, 0, 1, 3))]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = Match> + '_ {
        let found = &*self.found;
        let mut pending = vec![(found.root, found.level, found.origin.clone())];
        let squares = std::iter::from_fn(move || {
            loop {
                let (id, level, (x, y)) = pending.pop()?;
                if level == found.square_level {
                    return Some((found.square(id), x, y));
                }
                let half = BigInt::from(1) << (level - 1);
                let children = found.children(id, level).into_iter().enumerate().rev();
                pending.extend(children.filter(|child| child.1 != 0).map(|(at, child)| {
                    (
                        child,
                        level - 1,
                        (&x + &half * (at % 2), &y + &half * (at / 2)),
                    )
                }));
            }
        });
        squares.flat_map(move |(anchors, x, y)| {
            anchors.iter().map(move |anchor| {
                let shape = &self.part.shapes[anchor.shape as usize];
                let (x, y): (BigInt, BigInt) = (&x + anchor.x, &y + anchor.y);
                Match {
                    bounds: Bounds::from_corners(&x + 1, &y + 1, x + shape.width, y + shape.height),
                    phase: self.part.generations_to(shape),
                }
            })
        })
    }
}

impl fmt::Debug for Matches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Matches")
            .field("count", self.count())
            .field("period", &self.period())
            .finish_non_exhaustive()
    }
}
