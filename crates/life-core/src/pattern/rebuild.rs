//! Makes a quadtree from another, shifted, cropped or with its leaves changed, node by node.

use num_bigint::BigInt;

use super::quadtree::{LEAF_LEVEL, Quadtree, TreeBuilder, low_bits};
use super::strips::Planes;
use crate::hash::{Memo, memo};

/// A leaf's leftmost column.
const COLUMN: u64 = 0x0101_0101_0101_0101;

/// Copies whole nodes into a new tree, once each.
struct Copier<'a> {
    tree: &'a Quadtree,
    builder: TreeBuilder,
    copies: Vec<u32>,
}

impl<'a> Copier<'a> {
    fn new(tree: &'a Quadtree, max_nodes: usize) -> Self {
        Self {
            tree,
            builder: TreeBuilder::within(tree.planes(), max_nodes),
            copies: vec![0; tree.len()],
        }
    }

    fn copy(&mut self, id: u32) -> u32 {
        if id != 0 && self.copies[id as usize] == 0 && !self.builder.is_full() {
            self.copies[id as usize] = if self.tree.is_leaf(id) {
                self.builder.leaf(self.tree.leaf(id))
            } else {
                let children = self.tree.children(id).map(|child| self.copy(child));
                self.builder.branch(children)
            };
        }
        self.copies[id as usize]
    }
}

/// The square of side 2^`level` whose top-left cell is (`x`, `y`), as a tree with that root.
/// `None` past `max_nodes`.
pub(super) fn square(
    tree: &Quadtree,
    [x, y]: [&BigInt; 2],
    level: u32,
    max_nodes: usize,
) -> Option<Quadtree> {
    let offset = [x - tree.origin().0, y - tree.origin().1];
    let [column, row]: [BigInt; 2] = offset.each_ref().map(|offset| offset >> level);
    let around = [0, 1, 2, 3].map(|at| tree.node_at(level, &(&column + at % 2), &(&row + at / 2)));
    let mut shifter = Shifter {
        copier: Copier::new(tree, max_nodes),
        aligned: offset
            .each_ref()
            .map(|offset| offset.trailing_zeros().unwrap_or(u64::MAX)),
        offset,
        made: memo(),
    };
    let root = shifter.shifted(around, level);
    let builder = shifter.copier.builder;
    (!builder.is_full()).then(|| builder.finish(root, level, x.clone(), y.clone()))
}

/// Rebuilds a tree on a grid of nodes that is moved by `offset`. Each new node overlaps a 2 x 2
/// group of old ones, and equal groups give equal nodes.
struct Shifter<'a> {
    copier: Copier<'a>,
    offset: [BigInt; 2],
    /// Up to which level the new nodes line up with the old, across and down.
    aligned: [u64; 2],
    made: Memo<([u32; 4], u32)>,
}

impl Shifter<'_> {
    /// The node of `level` that straddles four old ones.
    fn shifted(&mut self, mut around: [u32; 4], level: u32) -> u32 {
        if self.copier.builder.is_full() {
            return 0;
        }
        let tree = self.copier.tree;
        // Where the nodes line up, the eastern or southern ones do not show: forgetting them lets
        // more results be shared.
        let aligned = self.aligned.map(|aligned| aligned >= level.into());
        for (aligned, unseen) in aligned.into_iter().zip([1, 2]) {
            if aligned {
                around[unseen] = 0;
                around[3] = 0;
            }
        }
        if around == [0; 4] || (aligned == [true; 2] && level <= tree.level()) {
            return self.copier.copy(around[0]);
        }
        if level == LEAF_LEVEL {
            return self.leaf(around);
        }
        if let Some(&id) = self.made.get(&(around, level)) {
            return id;
        }
        let parts = around.map(|id| {
            if level > tree.level() {
                [id, 0, 0, 0]
            } else {
                tree.children(id)
            }
        });
        let [left, top] = self
            .offset
            .each_ref()
            .map(|offset| usize::from(offset.bit((level - 1).into())));
        let part = |x: usize, y: usize| parts[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
        let children = [0, 1, 2, 3].map(|child| {
            let x = left + child % 2;
            let y = top + child / 2;
            self.shifted(
                [
                    part(x, y),
                    part(x + 1, y),
                    part(x, y + 1),
                    part(x + 1, y + 1),
                ],
                level - 1,
            )
        });
        let id = self.copier.builder.branch(children);
        self.made.insert((around, level), id);
        id
    }

    fn leaf(&mut self, around: [u32; 4]) -> u32 {
        let [dx, dy] = self.offset.each_ref().map(|offset| low_bits(offset) & 7);
        let kept = COLUMN * (0xff >> dx);
        let across = |west: u64, east: u64| west >> dx & kept | east << (8 - dx) & !kept;
        let [nw, ne, sw, se] = around.map(|id| self.copier.tree.leaf(id));
        let mut leaf = Planes::default();
        for plane in 0..nw.len() {
            let north = across(nw[plane], ne[plane]);
            let south = across(sw[plane], se[plane]);
            leaf[plane] = ((u128::from(south) << 64 | u128::from(north)) >> (8 * dy)) as u64;
        }
        self.copier.builder.leaf(&leaf)
    }
}

/// Keeps the cells within the left, top, right and bottom edges, themselves included.
pub(super) fn crop(tree: &Quadtree, [left, top, right, bottom]: [BigInt; 4]) -> Quadtree {
    let (x, y) = tree.origin();
    let last: BigInt = (BigInt::from(1) << tree.level()) - 1;
    let from = [left - x, top - y].map(|edge| edge.max(BigInt::ZERO));
    let to = [right - x, bottom - y].map(|edge| edge.min(last.clone()));
    let misses = from[0] > to[0] || from[1] > to[1];
    let mut cropper = Cropper {
        copier: Copier::new(tree, usize::MAX),
        edges: [from, to],
        made: memo(),
    };
    let root = if misses {
        0
    } else {
        cropper.cropped(tree.root(), tree.level(), [[true; 2]; 2])
    };
    cropper
        .copier
        .builder
        .finish(root, tree.level(), x.clone(), y.clone())
}

/// A value for each edge, as `[[left, top], [right, bottom]]`.
type Edges<T> = [[T; 2]; 2];

/// Rebuilds the nodes that an edge cuts, and copies those inside.
struct Cropper<'a> {
    copier: Copier<'a>,
    edges: Edges<BigInt>,
    made: Memo<(u32, Edges<bool>)>,
}

impl Cropper<'_> {
    /// An edge cuts all the nodes of a level at the same offset, so it is enough to know which do.
    fn cropped(&mut self, id: u32, level: u32, cut: Edges<bool>) -> u32 {
        if id == 0 || cut == [[false; 2]; 2] {
            return self.copier.copy(id);
        }
        if level == LEAF_LEVEL {
            return self.leaf(id, cut);
        }
        if let Some(&made) = self.made.get(&(id, cut)) {
            return made;
        }
        let old = self.copier.tree.children(id);
        let children = [0, 1, 2, 3].map(|child| {
            let mut cut = cut;
            for (far, axis) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let half = child >> axis & 1;
                if cut[far][axis]
                    && half != usize::from(self.edges[far][axis].bit((level - 1).into()))
                {
                    if half == far {
                        return 0;
                    }
                    cut[far][axis] = false;
                }
            }
            self.cropped(old[child], level - 1, cut)
        });
        let made = self.copier.builder.branch(children);
        self.made.insert((id, cut), made);
        made
    }

    fn leaf(&mut self, id: u32, cut: Edges<bool>) -> u32 {
        let edge = |far: usize, axis: usize| {
            if cut[far][axis] {
                low_bits(&self.edges[far][axis]) & 7
            } else {
                7 * far as i64
            }
        };
        let columns = 0xff << edge(0, 0) & 0xff >> (7 - edge(1, 0));
        let rows = u64::MAX << (8 * edge(0, 1)) & u64::MAX >> (8 * (7 - edge(1, 1)));
        let mut leaf = Planes::default();
        for (kept, word) in leaf.iter_mut().zip(self.copier.tree.leaf(id)) {
            *kept = word & rows & (COLUMN * columns);
        }
        self.copier.builder.leaf(&leaf)
    }
}

/// The same tree with each leaf changed, and the children of each branch taken in `order`.
pub(super) fn map_leaves(
    tree: &Quadtree,
    planes: usize,
    order: [usize; 4],
    change: impl Fn(Planes) -> Planes,
) -> Quadtree {
    let builder = std::cell::RefCell::new(TreeBuilder::new(planes));
    let root = tree.fold(
        |leaf| {
            builder
                .borrow_mut()
                .leaf(&change(super::strips::widened(leaf)))
        },
        |children: [&u32; 4]| builder.borrow_mut().branch(order.map(|at| *children[at])),
    );
    let (x, y) = tree.origin();
    builder
        .into_inner()
        .finish(root, tree.level(), x.clone(), y.clone())
}
