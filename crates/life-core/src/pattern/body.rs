//! A pattern's cells in either of their two forms.

use std::ops::RangeInclusive;
use std::sync::Arc;

use num_bigint::BigInt;

use super::quadtree::Quadtree;
use super::strips::{self, Planes, Strip, StripWriter};
use super::{rebuild, to_strips, to_tree};
use crate::geometry::{Bounds, Cell};
use crate::number::Count;

/// A leaf of one plane that nothing shares lies in at most this many strips: two in each row.
const MAX_STRIPS_FOR_A_NODE: usize = 16;

/// The cells of a pattern. Cheap to clone.
#[derive(Clone, Debug)]
pub(crate) enum Body {
    /// Sorted by row, column and plane, with no duplicates.
    Strips(Arc<Vec<Strip>>),
    Tree(Arc<Quadtree>),
}

impl Default for Body {
    fn default() -> Self {
        Self::Strips(Arc::default())
    }
}

impl From<Quadtree> for Body {
    fn from(tree: Quadtree) -> Self {
        Self::Tree(Arc::new(tree))
    }
}

impl From<StripWriter> for Body {
    fn from(writer: StripWriter) -> Self {
        Self::Strips(Arc::new(writer.finish()))
    }
}

impl Body {
    /// The strips may come in any order, overlap or be empty.
    pub(crate) fn from_strips(mut strips: Vec<Strip>) -> Self {
        strips::normalise(&mut strips);
        Self::from_sorted(strips)
    }

    /// The strips are in order, and none is empty or comes twice.
    pub(super) fn from_sorted(mut strips: Vec<Strip>) -> Self {
        debug_assert!(strips.is_sorted_by(|a, b| (a.y, a.x, a.plane) < (b.y, b.x, b.plane)));
        debug_assert!(
            strips
                .iter()
                .all(|strip| strip.bits != 0 && strip.x % 64 == 0)
        );
        strips::trim(&mut strips);
        Self::Strips(Arc::new(strips))
    }

    /// The cells may come in any order; of two at one place, the later counts. While they come in
    /// reading order, they are not listed.
    pub(crate) fn from_cells(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells = cells.into_iter();
        let mut strips = Vec::new();
        let mut last = None;
        while let Some(cell) = cells.next() {
            let place = Some((cell.y, cell.x));
            if place <= last {
                let earlier = strips::cells(&strips);
                return Self::from_unsorted(earlier.chain([cell]).chain(cells).collect());
            }
            last = place;
            strips::add_cell(&mut strips, cell);
        }
        Self::from_sorted(strips)
    }

    fn from_unsorted(mut cells: Vec<Cell>) -> Self {
        cells.sort_by_key(|cell| (cell.y, cell.x));
        let mut strips = Vec::new();
        for same in cells.chunk_by(|a, b| (a.x, a.y) == (b.x, b.y)) {
            strips::add_cell(&mut strips, same[same.len() - 1]);
        }
        Self::from_sorted(strips)
    }

    pub(crate) fn is_empty(&self) -> bool {
        match self {
            Self::Strips(strips) => strips.is_empty(),
            Self::Tree(tree) => tree.root() == 0,
        }
    }

    pub(crate) fn population(&self) -> Count {
        match self {
            Self::Strips(strips) => strips::population(strips).into(),
            Self::Tree(tree) => tree.population(),
        }
    }

    pub(crate) fn bounds(&self) -> Option<Bounds> {
        match self {
            Self::Strips(strips) => strips::corners(strips).map(Bounds::from_near_corners),
            Self::Tree(tree) => tree.bounds(),
        }
    }

    /// The left, top, right and bottom cells' coordinates; all 0 if there are no cells.
    pub(crate) fn corners(&self) -> [BigInt; 4] {
        self.bounds()
            .map(|bounds| bounds.corners())
            .unwrap_or_default()
    }

    pub(crate) fn get(&self, x: i64, y: i64) -> u8 {
        match self {
            Self::Strips(strips) => strips::get(strips, x, y),
            Self::Tree(tree) => tree.get(x, y),
        }
    }

    /// No state has more bits than this.
    pub(crate) fn planes(&self) -> usize {
        match self {
            Self::Strips(strips) => strips::planes(strips),
            Self::Tree(tree) => tree.planes(),
        }
    }

    pub(crate) fn fits_64_bits(&self) -> bool {
        let fits = |bounds: Bounds| bounds.corners().iter().all(|at| i64::try_from(at).is_ok());
        matches!(self, Self::Strips(_)) || self.bounds().is_none_or(fits)
    }

    /// Whether the cells make at most this many strips, all within 64-bit coordinates.
    pub(crate) fn has_at_most(&self, strips: usize) -> bool {
        match self {
            Self::Strips(all) => all.len() <= strips,
            Self::Tree(tree) => self.fits_64_bits() && to_strips::has_at_most(tree, strips),
        }
    }

    /// Hands on the strips in order, a few at a time, and the planes of one place together.
    ///
    /// The cells must be within 64-bit coordinates.
    pub(crate) fn for_each_chunk(&self, mut visit: impl FnMut(&[Strip])) {
        match self {
            Self::Strips(strips) => visit(strips),
            Self::Tree(tree) => {
                let is_complete = to_strips::for_each_chunk(tree, usize::MAX, visit);
                debug_assert!(is_complete);
            }
        }
    }

    /// `None`, quickly, past `limit` strips or beyond 64-bit coordinates.
    pub(crate) fn to_strips(&self, limit: usize) -> Option<Arc<Vec<Strip>>> {
        match self {
            Self::Strips(strips) => (strips.len() <= limit).then(|| Arc::clone(strips)),
            Self::Tree(tree) if self.fits_64_bits() => {
                to_strips::to_strips(tree, limit).map(Arc::new)
            }
            Self::Tree(_) => None,
        }
    }

    /// The same cells as strips, unless they are a tree that is much smaller than those would be.
    /// Moving and comparing are far quicker on strips.
    pub(super) fn unfolded_if_cheap(&self) -> Self {
        let Self::Tree(tree) = self else {
            return self.clone();
        };
        let strips = self.to_strips(tree.len().saturating_mul(MAX_STRIPS_FOR_A_NODE));
        strips.map_or_else(|| self.clone(), Self::Strips)
    }

    pub(crate) fn to_tree(&self) -> Arc<Quadtree> {
        self.to_tree_within(usize::MAX).unwrap_or_default()
    }

    /// `None` if a new tree would have more than `max_nodes`.
    pub(crate) fn to_tree_within(&self, max_nodes: usize) -> Option<Arc<Quadtree>> {
        match self {
            Self::Strips(strips) => to_tree::to_tree(strips, max_nodes).map(Arc::new),
            Self::Tree(tree) => Some(Arc::clone(tree)),
        }
    }

    /// Turns a result back into strips if all that it was made from were strips. Otherwise it may
    /// be too large to unfold.
    pub(crate) fn in_form_of(self, sources: &[&Self]) -> Self {
        let flat = sources
            .iter()
            .all(|source| matches!(source, Self::Strips(_)));
        let strips = flat.then(|| self.to_strips(usize::MAX)).flatten();
        strips.map_or(self, Self::Strips)
    }

    /// The square of side 2^`level` whose top-left cell is (`x`, `y`), as a tree with that root.
    pub(crate) fn aligned_tree(&self, x: &BigInt, y: &BigInt, level: u32) -> Quadtree {
        let tree = self.aligned_tree_within(x, y, level, usize::MAX);
        tree.unwrap_or_default()
    }

    /// As [`aligned_tree`](Self::aligned_tree); `None` if a tree on the way passes `max_nodes`.
    pub(crate) fn aligned_tree_within(
        &self,
        x: &BigInt,
        y: &BigInt,
        level: u32,
        max_nodes: usize,
    ) -> Option<Quadtree> {
        rebuild::square(&*self.to_tree_within(max_nodes)?, [x, y], level, max_nodes)
    }

    pub(crate) fn crop(&self, columns: RangeInclusive<i64>, rows: RangeInclusive<i64>) -> Self {
        match self {
            Self::Strips(strips) => Self::Strips(Arc::new(strips::crop(strips, columns, rows))),
            Self::Tree(tree) => {
                let edges = [columns.start(), rows.start(), columns.end(), rows.end()];
                rebuild::crop(tree, edges.map(|&edge| edge.into())).into()
            }
        }
    }

    /// Keeps the cells within the left, top, right and bottom edges, which may be of any size.
    pub(crate) fn crop_to(&self, edges: [BigInt; 4]) -> Self {
        match edges.each_ref().map(i64::try_from) {
            [Ok(left), Ok(top), Ok(right), Ok(bottom)] => self.crop(left..=right, top..=bottom),
            _ => rebuild::crop(&self.to_tree(), edges).into(),
        }
    }

    /// Moves the cells. Those that leave 64-bit coordinates are kept, in a tree.
    pub(crate) fn shift(&self, dx: i64, dy: i64) -> Self {
        if self.is_empty() || (dx, dy) == (0, 0) {
            return self.clone();
        }
        if let Self::Strips(strips) = self {
            let corners = strips::corners(strips).unwrap_or_default();
            let mut moved = corners.into_iter().zip([dx, dy, dx, dy]);
            if moved.all(|(edge, by)| edge.checked_add(by).is_some()) {
                return Self::from_sorted(strips::translate(strips, dx, dy));
            }
        }
        self.translate_as_tree(&dx.into(), &dy.into())
    }

    /// As [`shift`](Self::shift), by any distance.
    pub(crate) fn translate(&self, dx: &BigInt, dy: &BigInt) -> Self {
        match (i64::try_from(dx), i64::try_from(dy)) {
            (Ok(dx), Ok(dy)) => self.shift(dx, dy),
            _ if self.is_empty() => self.clone(),
            _ => self.translate_as_tree(dx, dy),
        }
    }

    fn translate_as_tree(&self, dx: &BigInt, dy: &BigInt) -> Self {
        let tree = Arc::unwrap_or_clone(self.to_tree());
        let x = tree.origin().0 + dx;
        let y = tree.origin().1 + dy;
        tree.with_origin(x, y).into()
    }

    /// Changes the states, 64 cells at a time, into ones of `planes` bits. Dead cells stay dead.
    pub(crate) fn recolour(&self, planes: usize, change: impl Fn(Planes) -> Planes) -> Self {
        match self {
            Self::Strips(strips) => {
                let mut writer = StripWriter::new(planes);
                for (x, y, cells) in strips::words(strips) {
                    writer.put(x, y, &change(cells)[..planes]);
                }
                writer.into()
            }
            Self::Tree(tree) => rebuild::map_leaves(tree, planes, [0, 1, 2, 3], change).into(),
        }
    }

    pub(crate) fn has_state_above(&self, highest: u8) -> bool {
        let any_in = |cells: &[u64]| above(cells, highest) != 0;
        (1 << self.planes()) - 1 > u32::from(highest)
            && match self {
                Self::Strips(strips) => strips::words(strips).any(|(.., cells)| any_in(&cells)),
                Self::Tree(tree) => tree.fold(any_in, |parts| parts.contains(&&true)),
            }
    }

    /// Lowers every state above `highest` to it.
    pub(crate) fn clamp_states(&self, highest: u8) -> Self {
        if !self.has_state_above(highest) {
            return self.clone();
        }
        self.recolour(highest.ilog2() as usize + 1, |cells| {
            let above = above(&cells, highest);
            let mut cells = cells.map(|bits| bits & !above);
            strips::paint(&mut cells, above, highest);
            cells
        })
    }
}

/// Which of 64 cells have a state above `highest`, comparing from the lowest bit up.
fn above(cells: &[u64], highest: u8) -> u64 {
    (0..)
        .zip(cells)
        .fold(0, |above, (plane, bits)| match highest >> plane & 1 {
            0 => above | bits,
            _ => above & bits,
        })
}
