//! What the engine of patches asks of a rule's family: a way to store cells, and to step them.

use std::fmt::Debug;

use smallvec::SmallVec;

use super::tiles::moved;
use crate::engine::area::Area;
use crate::pattern::strips::Planes;

/// The cells of one tile, in a rectangle that is little larger than they need.
pub(super) trait Patch: Clone + Debug + Default + PartialEq + Send + Sync {
    /// The memory that a patch over `area` takes.
    fn bytes_over(area: Area) -> u64;

    fn bytes(&self) -> u64;

    /// It holds every cell but those in state 0.
    fn live(&self) -> Area;

    /// Makes `live`, which must hold the old one, its live area.
    fn grow(&mut self, live: Area);

    /// The cells of row `y` from column `x`, which lies in `part`, as far as `part` goes.
    fn word(&self, part: Area, x: i64, y: i64, planes: usize) -> Planes;

    /// Overwrites cells with the live ones of 64 from (`x`, `y`), which all lie in the live area.
    fn put(&mut self, x: i64, y: i64, planes: &[u64]);

    /// Clears a part of the live area, and returns whether any cells are left.
    fn clear(&mut self, part: Area) -> bool;

    fn population(&self) -> u64;
}

/// The part of a tile that may be alive after a pass, and the patches, each with a move, that reach it.
pub(super) struct Target<'a, P> {
    pub area: Area,
    /// The tile's own patch, if it has one. It is among the sources too.
    #[cfg_attr(not(feature = "larger-than-life"), allow(dead_code))]
    pub own: Option<&'a P>,
    pub sources: SmallVec<[(&'a P, (i64, i64)); 4]>,
}

impl<P: Patch> Target<'_, P> {
    /// Each source's share of `seen`: the source, where that share shows, and where it is stored.
    pub(super) fn shares(&self, seen: Area) -> impl Iterator<Item = (&P, Area, Area)> {
        self.sources.iter().filter_map(move |&(source, (dx, dy))| {
            let shown = moved(source.live(), (dx, dy)).intersection(seen)?;
            Some((source, shown, moved(shown, (-dx, -dy))))
        })
    }
}

/// Some generations that are made at once.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub generations: u32,
    /// Whether it starts from an odd one.
    pub odd: bool,
}

pub(super) trait Stepper: Clone + Debug + Send + Sync + 'static {
    type Patch: Patch;

    /// The most generations in a pass.
    fn longest_pass(&self) -> u32;

    /// The scratch memory that it holds once it has stepped `area`.
    fn scratch_bytes(&self, area: Area, pass: Pass) -> u64;

    /// The units of work in stepping `area`.
    fn cost(&self, area: Area, pass: Pass) -> u64;

    /// The target's cells after the pass, if there are any. `spare` gives its storage.
    fn step(
        &mut self,
        target: &Target<'_, Self::Patch>,
        pass: Pass,
        spare: Self::Patch,
    ) -> Option<Self::Patch>;
}
