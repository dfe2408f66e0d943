//! A pattern regardless of its place and its orientation.

use std::cmp::Ordering;

use super::body::Body;
use super::combine::{self, same_cells};
use super::definition::Pattern;
use super::orient::{self, Steps};
use super::orientation::Orientation;
use super::strips::{self, Strip};
use crate::rule::{Lattice, RuleSymmetry};

impl Pattern {
    /// The same cells, moved so that the top-left corner of their bounds is (0, 0).
    ///
    /// ```
    /// # use life_core::Pattern;
    /// assert_eq!("5$7b3o!".parse::<Pattern>()?.at_origin(), "3o!".parse()?);
    /// # Ok::<(), life_core::ReadError>(())
    /// ```
    #[must_use]
    pub fn at_origin(&self) -> Self {
        self.with_body(at_origin(&self.body))
    }

    /// As [`at_origin`](Self::at_origin), but up to a cell further right and down, so that a rule
    /// which varies with the place treats the cells as before.
    pub(crate) fn near_origin(&self) -> Self {
        let lattice = self.rule.traits().lattice;
        let body = self.body.unfolded_if_cheap();
        if lattice == Lattice::Cells {
            return self.with_body(at_origin(&body));
        }
        let [is_odd_x, is_odd_y, ..] = body.corners().map(|edge| edge.bit(0));
        let (dx, dy) = match lattice {
            Lattice::Triangles => (is_odd_x != is_odd_y, false),
            _ => (is_odd_x, is_odd_y),
        };
        self.with_body(at_origin(&body).shift(dx.into(), dy.into()))
    }

    /// The distinct turns and mirror images that evolve alike under the rule, each at the origin,
    /// and this one first. Under a rule of triangles or blocks, one may start a cell further right
    /// or down, to keep its place on that lattice.
    ///
    /// That is up to eight under Life, and twelve under a hexagonal rule; but there, of a pattern
    /// past 2^18 pieces of 64 cells or 2^60 cells a side, only the four that need no shear.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// assert_eq!("3o!".parse::<Pattern>()?.orientations().count(), 2);
    /// assert_eq!("bo$2bo$3o!".parse::<Pattern>()?.orientations().count(), 8);
    /// # Ok::<(), life_core::ReadError>(())
    /// ```
    pub fn orientations(&self) -> impl Iterator<Item = Self> + use<> {
        let first = self.near_origin();
        let mut seen = Vec::new();
        self.rule.traits().symmetry.maps().filter_map(move |map| {
            let form = first
                .with_body(orient::any(&first.body, map)?)
                .near_origin();
            if seen.iter().any(|old| same_cells(old, &form.body)) {
                return None;
            }
            seen.push(form.body.clone());
            Some(form)
        })
    }

    /// The cells turned about (0, 0) as a [`Match`](crate::Match) is; see [`Orientation`] for an
    /// example. `None` only for a hexagonal turn that [`orientations`](Self::orientations) would
    /// leave out.
    #[must_use]
    pub fn oriented(&self, orientation: Orientation) -> Option<Self> {
        Some(self.with_body(orient::any(&self.body, orientation.map)?))
    }

    /// The one of its [`orientations`](Self::orientations) that stands for them all: the least
    /// high, then the least wide, and then the one with the higher state at the first cell, in
    /// reading order, where two differ. Other phases are not looked at, as an apgcode's are.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// assert_eq!("o$o$2o!".parse::<Pattern>()?.canonical(), "3o$o!".parse()?);
    /// # Ok::<(), life_core::ReadError>(())
    /// ```
    #[must_use]
    pub fn canonical(&self) -> Self {
        if self.rule.traits().lattice == Lattice::Cells
            && let Body::Strips(strips) = at_origin(&self.body.unfolded_if_cheap())
            && let Some(least) = least_of_strips(&strips, self.rule.symmetry())
        {
            return self.with_body(Body::from_sorted(least));
        }
        let size = |one: &Self| {
            let bounds = one.bounds()?;
            let corner = (bounds.y().clone(), bounds.x().clone());
            Some((bounds.height().clone(), bounds.width().clone(), corner))
        };
        let order = |a: &Self, b: &Self| {
            let by_cells = || combine::first_difference(&b.body, &a.body);
            size(a).cmp(&size(b)).then_with(by_cells)
        };
        self.orientations().min_by(order).unwrap_or_default()
    }
}

fn at_origin(body: &Body) -> Body {
    if let Body::Strips(strips) = body
        && let Some([left, top, ..]) = strips::corners(strips)
        && let (Some(dx), Some(dy)) = (left.checked_neg(), top.checked_neg())
    {
        return body.shift(dx, dy);
    }
    let [left, top, ..] = body.corners();
    body.translate(&-left, &-top)
}

/// The canonical form of strips at the origin. `None` if there are none, or if a map shears.
///
/// Only the orientations of the least size are made, and the strips are transposed at most once.
fn least_of_strips(strips: &[Strip], symmetry: RuleSymmetry) -> Option<Vec<Strip>> {
    let [_, _, right, bottom] = strips::corners(strips)?;
    let mut can_transpose = false;
    for map in symmetry.maps() {
        can_transpose |= Steps::of(map)?.transposes;
    }
    let tries_transposed = can_transpose && right <= bottom;
    let tries_upright = !can_transpose || bottom <= right;
    let transposed = if tries_transposed {
        orient::transpose(strips)
    } else {
        Vec::new()
    };
    let forms = symmetry.maps().filter_map(Steps::of).filter_map(|steps| {
        if steps.transposes {
            tries_transposed.then(|| steps.negate(&transposed, bottom, right))
        } else {
            tries_upright.then(|| steps.negate(strips, right, bottom))
        }
    });
    let least = forms.max_by(|a, b| first_difference(a, b))?;
    Some(least.into_owned())
}

/// As [`combine::first_difference`], for strips.
fn first_difference(first: &[Strip], second: &[Strip]) -> Ordering {
    let same = first.iter().zip(second).take_while(|(a, b)| a == b).count();
    let next = [first.get(same), second.get(same)].into_iter().flatten();
    let Some((y, x)) = next.map(|strip| (strip.y, strip.x)).min() else {
        return Ordering::Equal;
    };
    let [first, second] = [first, second].map(|strips| strips::word_at(strips, x, y));
    let bit = strips::occupied(&combine::differences(first, second)).trailing_zeros();
    strips::state_at(&first, bit).cmp(&strips::state_at(&second, bit))
}
