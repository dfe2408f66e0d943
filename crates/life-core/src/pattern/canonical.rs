//! A pattern regardless of its place and its orientation.

use super::{Body, Pattern, Reflection, combine, orient, same_cells};
use crate::geometry::Cell;
use crate::rule::LinearMap;

/// The most strips that are turned cell by cell, as the hexagon's turns shear a quadtree.
const MAX_SHEARED_STRIPS: usize = 1 << 18;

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

    /// The distinct turns and mirror images that evolve alike under the rule, each at the origin,
    /// and this one first.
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
        let first = self.at_origin();
        let mut seen = Vec::new();
        self.rule.traits().symmetry.maps().filter_map(move |map| {
            let body = at_origin(&turned(&first.body, map)?);
            let is_new = !seen.iter().any(|old| same_cells(old, &body));
            is_new.then(|| {
                seen.push(body.clone());
                first.with_body(body)
            })
        })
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
        let size = |one: &Self| {
            one.bounds()
                .map(|b| (b.height().clone(), b.width().clone()))
        };
        let order = |a: &Self, b: &Self| {
            (size(a).cmp(&size(b))).then_with(|| combine::first_difference(&b.body, &a.body))
        };
        self.orientations().min_by(order).unwrap_or_default()
    }
}

fn at_origin(body: &Body) -> Body {
    let [left, top, ..] = body
        .bounds()
        .map(|bounds| bounds.corners())
        .unwrap_or_default();
    body.translate(&-left, &-top)
}

/// `body` is at the origin. `None` if the map shears, and the cells are too many or too far out.
fn turned(body: &Body, map: LinearMap) -> Option<Body> {
    use Reflection::*;
    let reflections: &[Reflection] = match map.0 {
        [1, 0, 0, 1] => &[],
        [-1, 0, 0, 1] => &[LeftRight],
        [1, 0, 0, -1] => &[TopBottom],
        [0, 1, 1, 0] => &[Diagonal],
        [0, -1, -1, 0] => &[AntiDiagonal],
        [0, -1, 1, 0] => &[Diagonal, LeftRight],
        [-1, 0, 0, -1] => &[LeftRight, TopBottom],
        [0, 1, -1, 0] => &[Diagonal, TopBottom],
        _ => return sheared(body, map),
    };
    Some(orient::reflect(body, reflections))
}

fn sheared(body: &Body, map: LinearMap) -> Option<Body> {
    let corners = body
        .bounds()
        .map(|bounds| bounds.corners())
        .unwrap_or_default();
    let is_near = corners.iter().all(|edge| edge.bits() <= 60);
    let strips = body.to_strips(MAX_SHEARED_STRIPS).filter(|_| is_near)?;
    let turn = |cell: Cell| {
        let (x, y) = map.apply((cell.x, cell.y));
        Cell { x, y, ..cell }
    };
    Some(Body::from_cells(
        super::Cells::new(Body::Strips(strips)).map(turn).collect(),
    ))
}
