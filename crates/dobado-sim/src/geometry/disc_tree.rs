//! A bounding volume hierarchy over the robots, which finds the few near a ray or a moving disc.
//!
//! The discs are halved again and again along their wider spread. A node's box holds wherever its
//! discs can get within one step, so the boxes are refitted once a step and not after each move.
//! The halves are only chosen anew now and then: stale ones cost time, and change no answer.

use std::ops::Range;

use super::ray::Ray;
use super::shapes::Rect;
use super::solid::Disc;
use super::sweep::{Contact, Sweep};
use super::vector::{MAX_UNITS, TICKS, Vector};

/// The most discs in a node that is not split.
const LEAF_SIZE: usize = 6;
/// The steps from one choice of the halves to the next.
const REBUILD_INTERVAL: u32 = 32;
/// In ticks. Rays meet boxes by secants and discs by sines, which differ by less than this.
const MARGIN: i64 = 1024;

/// What a robot's laser and body can meet of the other robots.
pub(crate) trait Others: Clone {
    fn is_empty(&self) -> bool;

    /// When a ray first meets one, or else `limit`.
    fn cast(&self, ray: &Ray, limit: i64) -> i64;

    /// The first contact of a moving disc with one.
    fn sweep(&self, sweep: &Sweep) -> Option<Contact>;
}

/// The plain way, which tries every disc.
impl<T: Iterator<Item = Disc> + Clone> Others for T {
    #[inline]
    fn is_empty(&self) -> bool {
        self.clone().next().is_none()
    }

    #[inline]
    fn cast(&self, ray: &Ray, limit: i64) -> i64 {
        self.clone()
            .map(|disc| ray.meets_disc(disc))
            .fold(limit, i64::min)
    }

    #[inline]
    fn sweep(&self, sweep: &Sweep) -> Option<Contact> {
        self.clone()
            .map(|disc| sweep.against_disc(disc))
            .fold(None, Contact::first)
    }
}

/// A node: its index in the heap of boxes, and its part of the order of the discs.
type Node = (usize, Range<usize>);

/// The two halves of a node, unless it is a leaf.
fn children((index, range): &Node) -> Option<[Node; 2]> {
    let middle = range.start.midpoint(range.end);
    (range.len() > LEAF_SIZE).then_some([
        (2 * index + 1, range.start..middle),
        (2 * index + 2, middle..range.end),
    ])
}

#[derive(Clone, Debug)]
pub(crate) struct DiscTree {
    /// `None` for a disc that has been taken out.
    discs: Box<[Option<Disc>]>,
    /// How far each disc can move in a step, in ticks.
    speeds: Box<[i64]>,
    present: usize,
    /// The indices of the discs, with those of each node side by side.
    order: Box<[usize]>,
    /// A binary heap. `None` for a node that has no disc left.
    boxes: Box<[Option<Rect>]>,
    refits: u32,
}

impl DiscTree {
    /// A tree of discs, each with its speed. It must be refitted before it is asked anything.
    pub(crate) fn new(discs: impl Iterator<Item = (Option<Disc>, i64)>) -> Self {
        let (discs, speeds): (Vec<_>, Vec<_>) = discs.unzip();
        let leaves = discs.len().div_ceil(LEAF_SIZE).next_power_of_two();
        Self {
            present: discs.iter().flatten().count(),
            order: (0..discs.len()).collect(),
            boxes: vec![None; 2 * leaves - 1].into(),
            discs: discs.into(),
            speeds: speeds.into(),
            refits: 0,
        }
    }

    /// Moves a disc that is present by at most its speed, or takes it out.
    #[inline]
    pub(crate) fn update(&mut self, index: usize, disc: Option<Disc>) {
        debug_assert!(self.discs[index].is_some());
        if disc.is_none() {
            self.present -= 1;
        }
        self.discs[index] = disc;
    }

    /// Makes the boxes hold for one more move of each disc.
    #[inline]
    pub(crate) fn refit(&mut self) {
        if self.discs.len() > LEAF_SIZE {
            if self.refits == 0 {
                self.sort(self.root());
            }
            self.refits = (self.refits + 1) % REBUILD_INTERVAL;
            self.fit(self.root());
        }
    }

    /// All discs but one, which is present.
    pub(crate) fn without(&self, own: usize) -> OtherDiscs<'_> {
        debug_assert!(self.discs[own].is_some());
        OtherDiscs { tree: self, own }
    }

    fn root(&self) -> Node {
        (0, 0..self.discs.len())
    }

    fn sort(&mut self, node: Node) {
        let Some(halves) = children(&node) else {
            return;
        };
        let order = &mut self.order[node.1];
        let centre = |index: &usize| self.discs[*index].map(|disc| disc.centre);
        let spots = order
            .iter()
            .filter_map(centre)
            .map(|centre| Rect::spanning(centre, centre));
        let is_wide = spots
            .reduce(Rect::union)
            .is_none_or(|spread| spread.size().x >= spread.size().y);
        order.select_nth_unstable_by_key(halves[0].1.len(), |index| {
            centre(index).map(|centre| if is_wide { centre.x } else { centre.y })
        });
        for half in halves {
            self.sort(half);
        }
    }

    fn fit(&mut self, node: Node) -> Option<Rect> {
        // No disc leaves the largest arena, and a box that did might overflow.
        let limit = Vector::splat(MAX_UNITS as i64 * TICKS + MARGIN);
        let swept = |&index: &usize| {
            let Disc { centre, radius } = self.discs[index]?;
            let extent = Vector::splat(radius + self.speeds[index] + MARGIN);
            Some(Rect::spanning(
                (centre - extent).upper(-limit),
                (centre + extent).lower(limit),
            ))
        };
        let bounds = match children(&node) {
            None => self.order[node.1]
                .iter()
                .filter_map(swept)
                .reduce(Rect::union),
            Some(halves) => halves
                .into_iter()
                .filter_map(|half| self.fit(half))
                .reduce(Rect::union),
        };
        self.boxes[node.0] = bounds;
        bounds
    }
}

/// The discs of a tree, but for one.
#[derive(Clone, Copy)]
pub(crate) struct OtherDiscs<'a> {
    tree: &'a DiscTree,
    own: usize,
}

impl OtherDiscs<'_> {
    #[inline]
    fn leaf(&self, node: Node) -> impl Others {
        let indices = self.tree.order[node.1]
            .iter()
            .filter(|&&index| index != self.own);
        indices.filter_map(|&index| self.tree.discs[index])
    }

    fn cast_in(&self, node: Node, ray: &Ray, mut limit: i64) -> i64 {
        let Some(halves) = children(&node) else {
            return self.leaf(node).cast(ray, limit);
        };
        let entry = |half: &Node| {
            self.tree.boxes[half.0].map_or(Ray::NEVER, |bounds| ray.meets_rect(bounds))
        };
        let mut halves = halves.map(|half| (entry(&half), half));
        if halves[1].0 < halves[0].0 {
            halves.reverse();
        }
        for (entry, half) in halves {
            if entry < limit {
                limit = self.cast_in(half, ray, limit);
            }
        }
        limit
    }

    fn sweep_in(&self, node: Node, sweep: &Sweep) -> Option<Contact> {
        let Some(halves) = children(&node) else {
            return self.leaf(node).sweep(sweep);
        };
        let (low, high) = sweep.bounds();
        let is_near =
            |half: &Node| self.tree.boxes[half.0].is_some_and(|bounds| bounds.enters(low, high));
        let contacts = halves
            .into_iter()
            .filter(is_near)
            .map(|half| self.sweep_in(half, sweep));
        contacts.fold(None, Contact::first)
    }
}

impl Others for OtherDiscs<'_> {
    #[inline]
    fn is_empty(&self) -> bool {
        self.tree.present <= 1
    }

    #[inline]
    fn cast(&self, ray: &Ray, limit: i64) -> i64 {
        self.cast_in(self.tree.root(), ray, limit)
    }

    #[inline]
    fn sweep(&self, sweep: &Sweep) -> Option<Contact> {
        self.sweep_in(self.tree.root(), sweep)
    }
}

#[cfg(test)]
mod tests {
    use quickcheck::{Gen, QuickCheck};

    use super::*;
    use crate::geometry::Heading;
    use parlour_base::Random;

    /// Discs start in rows and columns, so that many rays graze them and many contacts tie.
    fn agree(seed: u64, count: u8, is_huge: bool) -> bool {
        let random = &mut Random::new(seed);
        let count = 1 + usize::from(count % 100);
        let unit: i64 = if is_huge { 10_000_000 } else { TICKS };
        let lattice = |index: usize| (index as i64 * 10 - 50) * unit;
        let mut discs: Vec<Option<Disc>> = (0..count)
            .map(|index| {
                Some(Disc {
                    centre: Vector::new(lattice(index % 10), lattice(index / 10)),
                    radius: (1 + random.below(5) as i64) * unit,
                })
            })
            .collect();
        let mut tree = DiscTree::new(discs.iter().map(|&disc| (disc, unit)));
        (0..40 * count).all(|turn| {
            let own = turn % count;
            if own == 0 {
                tree.refit();
            }
            let Some(Disc { centre, radius }) = discs[own] else {
                return true;
            };
            let plain = discs[..own]
                .iter()
                .chain(&discs[own + 1..])
                .flatten()
                .copied();
            let heading = Heading::from_degrees(random.below(24) as i32 * 15);
            let ray = Ray::new(centre, heading);
            let others = tree.without(own);
            let sweep = Sweep {
                from: centre,
                by: heading.stride(unit),
                radius,
            };
            let effect = |contact: Contact| {
                (
                    contact.part_of(sweep.by, Vector::ZERO),
                    contact.normal(centre),
                )
            };
            let contact = plain.sweep(&sweep).map(effect);
            let same = others.cast(&ray, Ray::NEVER) == plain.cast(&ray, Ray::NEVER)
                && others.sweep(&sweep).map(effect) == contact
                && others.is_empty() == Others::is_empty(&plain);
            let centre = if contact.is_some() {
                centre
            } else {
                centre + sweep.by
            };
            discs[own] = (!random.one_in(60)).then_some(Disc { centre, radius });
            tree.update(own, discs[own]);
            same
        })
    }

    #[test]
    fn the_tree_agrees_with_trying_every_disc() {
        let mut check = QuickCheck::new()
            .rng(Gen::from_size_and_seed(100, 1))
            .tests(60);
        check.quickcheck(agree as fn(_, _, _) -> _);
    }
}
