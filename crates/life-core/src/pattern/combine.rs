//! Lays two sets of cells over each other, strip by strip or node by node.

use std::cmp::Ordering;
use std::sync::Arc;

use num_bigint::BigInt;

use super::body::Body;
use super::quadtree::{LEAF_LEVEL, MAX_LEVEL, Quadtree, TreeBuilder};
use super::strips::{self, Planes, Strip, StripWriter, occupied, widened};
use crate::hash::{Memo, memo};

/// Which cells [`Pattern::combine`](crate::Pattern::combine) keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Combination {
    /// Those of either pattern. Where both have a cell, it takes the second's state.
    Union,
    /// Those of the first pattern where the second has a cell too.
    Intersection,
    /// Those of the first pattern where the second has none.
    Difference,
    /// Those where only one of the patterns has a cell.
    SymmetricDifference,
}

impl Combination {
    fn apply(self, first: Planes, second: Planes) -> Planes {
        let in_first = occupied(&first);
        let in_second = occupied(&second);
        let (of_first, of_second) = match self {
            Self::Union => (!in_second, u64::MAX),
            Self::Intersection => (in_second, 0),
            Self::Difference => (!in_second, 0),
            Self::SymmetricDifference => (!in_second, !in_first),
        };
        std::array::from_fn(|plane| first[plane] & of_first | second[plane] & of_second)
    }
}

/// `None` if the two together span more than the deepest tree.
pub(crate) fn combine(first: &Body, second: &Body, how: Combination) -> Option<Body> {
    merge(first, second, |first, second| how.apply(first, second))
}

pub(crate) fn same_cells(first: &Body, second: &Body) -> bool {
    if let (Body::Strips(first), Body::Strips(second)) = (first, second) {
        return first == second;
    }
    if let (Body::Tree(first), Body::Tree(second)) = (first, second)
        && Arc::ptr_eq(first, second)
    {
        return true;
    }
    first.bounds() == second.bounds()
        && merge(first, second, differences).is_some_and(|body| body.is_empty())
}

pub(super) fn differences(first: Planes, second: Planes) -> Planes {
    std::array::from_fn(|at| first[at] ^ second[at])
}

/// Compares the states at the first cell, in reading order, where two sets with the same bounds
/// differ.
pub(super) fn first_difference(first: &Body, second: &Body) -> Ordering {
    let differing = merge(first, second, differences).unwrap_or_default();
    let Some([left, top, right, _]) = differing.bounds().map(|bounds| bounds.corners()) else {
        return Ordering::Equal;
    };
    let row = differing.crop_to([left, top.clone(), right, top]);
    let [x, y, ..] = row.corners();
    let state = |body: &Body| body.translate(&-&x, &-&y).get(0, 0);
    state(first).cmp(&state(second))
}

/// Applies `leaf` to each 64 cells of the two. It must leave dead what is dead in both.
fn merge(first: &Body, second: &Body, leaf: impl Fn(Planes, Planes) -> Planes) -> Option<Body> {
    if let (Body::Strips(first), Body::Strips(second)) = (first, second) {
        return Some(merge_strips(first, second, leaf));
    }
    let corners = [first, second]
        .into_iter()
        .filter_map(|body| Some(body.bounds()?.corners()));
    let around =
        corners.reduce(|[a, b, c, d], [e, f, g, h]| [a.min(e), b.min(f), c.max(g), d.max(h)]);
    let [left, top, right, bottom] = around.unwrap_or_default();
    let span: BigInt = (&right - &left).max(&bottom - &top);
    let level = u32::try_from(span.bits())
        .ok()
        .filter(|&level| level <= MAX_LEVEL)?;
    let level = level.max(LEAF_LEVEL);
    // A tree that holds all the cells keeps its root, and so is copied rather than shifted.
    let holds_all = |tree: &Quadtree| {
        let (x, y) = tree.origin();
        let side = BigInt::from(1) << tree.level();
        *x <= left && *y <= top && right < x + &side && bottom < y + &side
    };
    let (left, top, level) = match first {
        Body::Tree(tree) if holds_all(tree) => (
            tree.origin().0.clone(),
            tree.origin().1.clone(),
            tree.level(),
        ),
        _ => (left, top, level),
    };

    let trees = [first, second].map(|body| body.aligned_tree(&left, &top, level));
    let builder = TreeBuilder::new(trees[0].planes().max(trees[1].planes()));
    let mut merger = Merger {
        trees: &trees,
        leaf,
        builder,
        made: memo(),
    };
    let root = merger.merged([trees[0].root(), trees[1].root()], level);
    Some(merger.builder.finish(root, level, left, top).into())
}

fn merge_strips(
    first: &[Strip],
    second: &[Strip],
    word: impl Fn(Planes, Planes) -> Planes,
) -> Body {
    let planes = strips::planes(first).max(strips::planes(second));
    if planes == 1 {
        let one_plane = |first, second| word(widened(&[first]), widened(&[second]))[0];
        return merge_two_states(first, second, one_plane);
    }
    let mut writer = StripWriter::new(planes);
    let mut sides = [first, second].map(|side| strips::words(side).peekable());
    let place = |&(x, y, _): &(i64, i64, Planes)| (y, x);
    while let Some((y, x)) = sides
        .iter_mut()
        .filter_map(|side| side.peek().map(place))
        .min()
    {
        let [first, second] = sides.each_mut().map(|side| {
            let here = side.next_if(|next| place(next) == (y, x));
            here.map_or(Planes::default(), |(.., cells)| cells)
        });
        writer.put(x, y, &word(first, second)[..planes]);
    }
    writer.into()
}

/// As [`merge_strips`], where each place has one strip at most.
fn merge_two_states(
    mut first: &[Strip],
    mut second: &[Strip],
    word: impl Fn(u64, u64) -> u64,
) -> Body {
    let mut merged = Vec::with_capacity(first.len() + second.len());
    let place = |side: &[Strip]| side.first().map(|strip| (strip.y, strip.x));
    while let Some((y, x)) = place(first).into_iter().chain(place(second)).min() {
        let take = |side: &mut &[Strip]| match side.split_first() {
            Some((strip, rest)) if (strip.y, strip.x) == (y, x) => {
                *side = rest;
                strip.bits
            }
            _ => 0,
        };
        let bits = word(take(&mut first), take(&mut second));
        if bits != 0 {
            merged.push(Strip {
                y,
                x,
                plane: 0,
                bits,
            });
        }
    }
    Body::from_sorted(merged)
}

struct Merger<'a, F> {
    trees: &'a [Quadtree; 2],
    leaf: F,
    builder: TreeBuilder,
    made: Memo<[u32; 2]>,
}

impl<F: Fn(Planes, Planes) -> Planes> Merger<'_, F> {
    fn merged(&mut self, pair: [u32; 2], level: u32) -> u32 {
        if pair == [0; 2] {
            return 0;
        }
        if level == LEAF_LEVEL {
            let [first, second] = [0, 1].map(|side| widened(self.trees[side].leaf(pair[side])));
            return self.builder.leaf(&(self.leaf)(first, second));
        }
        if let Some(&id) = self.made.get(&pair) {
            return id;
        }
        let [first, second] = [0, 1].map(|side| self.trees[side].children(pair[side]));
        let children = [0, 1, 2, 3].map(|at| self.merged([first[at], second[at]], level - 1));
        let id = self.builder.branch(children);
        self.made.insert(pair, id);
        id
    }
}
