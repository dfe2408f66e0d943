//! What each cell in range adds to a count: its place's weight times its state's.

use std::ops::RangeInclusive;

use crate::rule::motion::{Motion, Motions};
use crate::rule::neighbourhood::{Neighbourhood, Tiling, square};
use crate::rule::symmetry::{LinearMap, RuleSymmetry};
use crate::rule::traits::Lattice;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Mask {
    pub neighbourhood: Neighbourhood,
    /// How far it reaches along either axis.
    pub range: u32,
    /// For [`Neighbourhood::Weighted`], the whole square in reading order. Otherwise empty.
    pub(super) weights: Vec<i8>,
    /// By state. Empty if state 1 weighs 1 and the others nothing.
    pub(super) state_weights: Vec<u8>,
    /// The sums of the negative and of the positive weights.
    negative: i32,
    positive: i32,
}

impl Mask {
    pub(super) fn new(
        neighbourhood: Neighbourhood,
        range: u32,
        weights: Vec<i8>,
        state_weights: Vec<u8>,
    ) -> Self {
        let mut mask = Self {
            neighbourhood,
            range,
            weights,
            state_weights,
            negative: 0,
            positive: 0,
        };
        for (dx, dy) in square(range) {
            let weight = mask.weight(dx, dy);
            mask.negative += weight.min(0);
            mask.positive += weight.max(0);
        }
        mask
    }

    /// Among triangles it is for a cell that points down.
    pub(crate) fn weight(&self, dx: i32, dy: i32) -> i32 {
        if dx.unsigned_abs().max(dy.unsigned_abs()) > self.range {
            return 0;
        }
        let range = self.range as i32;
        match self.neighbourhood {
            Neighbourhood::Weighted(_) => {
                self.weights[((dy + range) * (2 * range + 1) + dx + range) as usize].into()
            }
            Neighbourhood::Gaussian => (range + 1 - dx.abs()) * (range + 1 - dy.abs()),
            shape => shape.contains(self.range, dx, dy).into(),
        }
    }

    /// A triangle that points up sees the mask upside down.
    pub(crate) fn weight_for(&self, points_up: bool, dx: i32, dy: i32) -> i32 {
        self.weight(dx, if points_up { -dy } else { dy })
    }

    pub(crate) fn state_weight(&self, state: u8) -> u8 {
        match self.state_weights.get(usize::from(state)) {
            Some(&weight) => weight,
            None => u8::from(state == 1 && self.state_weights.is_empty()),
        }
    }

    pub(crate) fn has_state_weights(&self) -> bool {
        !self.state_weights.is_empty()
    }

    pub(crate) fn heaviest_state(&self) -> u8 {
        self.state_weights.iter().copied().max().unwrap_or(1)
    }

    pub(crate) fn is_triangular(&self) -> bool {
        self.neighbourhood.tiling() == Tiling::Triangles
    }

    /// No count lies outside these.
    pub(crate) fn counts(&self) -> RangeInclusive<i32> {
        let heaviest = i32::from(self.heaviest_state());
        self.negative * heaviest..=self.positive * heaviest
    }

    /// The count where all cells have one state.
    pub(crate) fn count_among(&self, state: u8) -> i32 {
        (self.negative + self.positive) * i32::from(self.state_weight(state))
    }

    pub(in crate::rule) fn count(
        &self,
        points_up: bool,
        state_at: &mut dyn FnMut(i32, i32) -> u8,
    ) -> i32 {
        let share = |(dx, dy)| match self.weight_for(points_up, dx, dy) {
            0 => 0,
            weight => weight * i32::from(self.state_weight(state_at(dx, dy))),
        };
        square(self.range).map(share).sum()
    }

    /// A mask with the same symmetry that is quicker to examine, if this one is large. Every named
    /// shape shows its full form by range 2.
    fn small_likeness(&self) -> Option<Self> {
        let is_large = self.weights.is_empty() && self.range > 2;
        is_large.then(|| Self::new(self.neighbourhood, 2, Vec::new(), Vec::new()))
    }

    /// The motions of the triangular tiling that take the mask on to itself.
    pub(in crate::rule) fn triangle_motions(&self) -> Motions {
        if let Some(small) = self.small_likeness() {
            return small.triangle_motions();
        }
        let keeps_mask_of = |motion: Motion, x: i64| {
            let centre = motion.apply((x, 0));
            let points_up = (centre.0 + centre.1) % 2 != 0;
            square(self.range).all(|(dx, dy)| {
                let image = motion.apply((x + i64::from(dx), dy.into()));
                let across = (image.0 - centre.0) as i32;
                let down = (image.1 - centre.1) as i32;
                self.weight_for(x == 1, dx, dy) == self.weight_for(points_up, across, down)
            })
        };
        let all = LinearMap::HEXAGON.map(|map| Motion::new(map, Lattice::Triangles));
        let is_kept = |&motion: &Motion| keeps_mask_of(motion, 0) && keeps_mask_of(motion, 1);
        all.into_iter().filter(is_kept).collect()
    }

    /// The maps that take the mask on to itself, for cells that point either way.
    pub(super) fn symmetry(&self) -> RuleSymmetry {
        if let Some(small) = self.small_likeness() {
            return small.symmetry();
        }
        RuleSymmetry::of(self.neighbourhood, |map| {
            square(self.range).all(|(dx, dy)| {
                let (x, y) = map.apply((dx.into(), dy.into()));
                let is_kept =
                    |up| self.weight_for(up, dx, dy) == self.weight_for(up, x as i32, y as i32);
                is_kept(false) && is_kept(self.is_triangular())
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_triangular_mask_has_the_motions_of_its_weights() {
        for range in [4, 6, 14] {
            let named = Mask::new(Neighbourhood::Triangular, range, Vec::new(), Vec::new());
            let weights = square(range).map(|(dx, dy)| named.weight(dx, dy) as i8);
            let shape = Neighbourhood::Weighted(Tiling::Triangles);
            let listed = Mask::new(shape, range, weights.collect(), Vec::new());
            assert_eq!(named.triangle_motions(), listed.triangle_motions());
        }
    }
}
