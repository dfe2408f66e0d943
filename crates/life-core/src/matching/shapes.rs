//! The forms in which a part can appear: each of its phases, in each orientation.

use super::error::MatchError;
use crate::geometry::Cell;
use crate::hash::map;
use crate::pattern::{Orientation, Pattern};
use crate::rule::{Grid, LinearMap};
use crate::universe::Universe;

/// The widest part; with its ring of dead cells, a power of two.
const MAX_SIDE: u64 = 4094;

/// The most cells in a part, and in all its phases together.
pub(super) const MAX_CELLS: u64 = 1 << 20;

/// The longest period that is looked for.
const MAX_PERIOD: usize = 1024;

/// One form of the part.
#[derive(Clone, Debug)]
pub(super) struct Shape {
    /// How many steps this comes after the part as given. A step is two generations under a rule
    /// that treats odd and even ones differently, and otherwise one.
    pub phase: usize,
    pub map: LinearMap,
    /// Where the top-left corner of its bounds lies, once the part is run and turned.
    pub corner: (i64, i64),
    /// From that corner, in reading order.
    pub cells: Vec<Cell>,
    pub width: u64,
    pub height: u64,
    /// Whether the rule treats it as the part when its corner is at an even or odd y, and x. Only
    /// a rule of triangles or blocks tells these places apart.
    pub fits: [[bool; 2]; 2],
}

/// What is looked for.
#[derive(Clone, Debug)]
pub(super) struct Part {
    /// As given, under the pattern's rule on the open plane.
    given: Pattern,
    /// No two have the same cells.
    pub shapes: Vec<Shape>,
    /// `None` if the part does not come back within the limits; it then has one phase.
    pub period: Option<u64>,
}

impl Part {
    pub(super) fn new(part: &Pattern, within: &Pattern) -> Result<Self, MatchError> {
        let plane = within.rule().clone().with_grid(Grid::default());
        // Under B0 the parity of the generation decides what the cells mean.
        let given = (part.clone().with_rule(plane)).with_generation(within.generation().clone());
        if given.is_empty() {
            return Err(MatchError::EmptyPart);
        } else if !is_small(&given) {
            return Err(MatchError::PartTooLarge);
        }
        let first = given.near_origin();
        let cycle = cycle(&first)?;
        let step = given.rule().traits().period;
        let period = (cycle.as_ref()).map(|phases| phases.len() as u64 * u64::from(step));

        let mut shapes = Vec::new();
        let mut seen = map();
        for (phase, pattern) in cycle.unwrap_or_else(|| vec![first]).iter().enumerate() {
            for map in given.rule().traits().symmetry.maps() {
                let shape = Shape::new(pattern, phase, map, within.rule().grid());
                if seen.insert((shape.cells.clone(), shape.fits), ()).is_none() {
                    shapes.push(shape);
                }
            }
        }
        Ok(Self {
            given,
            shapes,
            period,
        })
    }

    /// The generations from the part as given to a shape.
    pub(super) fn generations_to(&self, shape: &Shape) -> u64 {
        shape.phase as u64 * u64::from(self.given.rule().traits().period)
    }

    pub(super) fn orientation_of(&self, shape: &Shape) -> Orientation {
        let rule = self.given.rule();
        let is_hexagonal = rule.neighbourhood().is_hexagonal()
            && rule
                .symmetry()
                .maps()
                .all(|map| LinearMap::HEXAGON.contains(&map));
        if is_hexagonal || !LinearMap::SQUARE.contains(&shape.map) {
            Orientation::new(shape.map, &LinearMap::HEXAGON)
        } else {
            Orientation::new(shape.map, &LinearMap::SQUARE)
        }
    }

    /// `other` under the part's rule, moved as the part was moved to the origin.
    pub(super) fn alongside(&self, other: &Pattern) -> Pattern {
        let [left, top, ..] = self.given.body().corners();
        let [x, y, ..] = self.given.near_origin().body().corners();
        let other = other.clone().with_rule(self.given.rule().clone());
        self.given
            .with_body(other.body().translate(&(x - left), &(y - top)))
    }
}

fn is_small(pattern: &Pattern) -> bool {
    let fits = pattern
        .bounds()
        .is_some_and(|b| *b.width().max(b.height()) <= MAX_SIDE);
    fits && pattern.population() <= MAX_CELLS
}

/// The phases of a pattern at the origin, if it comes back, perhaps moved.
fn cycle(first: &Pattern) -> Result<Option<Vec<Pattern>>, MatchError> {
    let mut universe = Universe::new(first)?;
    let key = first.key();
    let mut phases = vec![first.clone()];
    let mut cells = first.cells().count();
    loop {
        universe.advance(first.rule().traits().period.into())?;
        let next = universe.to_pattern();
        if !is_small(&next) {
            return Ok(None);
        } else if next.near_origin().key() == key {
            return Ok(Some(phases));
        }
        cells += next.cells().count();
        if phases.len() == MAX_PERIOD || cells as u64 > MAX_CELLS {
            return Ok(None);
        }
        phases.push(next);
    }
}

impl Shape {
    /// Whether a copy may have its corner here.
    pub(super) fn fits_at(&self, x: i64, y: i64) -> bool {
        self.fits[(y & 1) as usize][(x & 1) as usize]
    }

    fn new(pattern: &Pattern, phase: usize, map: LinearMap, grid: Grid) -> Self {
        let mut cells = turned(pattern, map, (0, 0));
        let range = |axis: fn(&Cell) -> i64| {
            let least = cells.iter().map(axis).min().unwrap_or(0);
            let most = cells.iter().map(axis).max().unwrap_or(0);
            (least, most.abs_diff(least) + 1)
        };
        let (left, width) = range(|cell| cell.x);
        let (top, height) = range(|cell| cell.y);
        for cell in &mut cells {
            cell.x -= left;
            cell.y -= top;
        }
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        let traits = pattern.rule().traits();
        // On a bounded grid the lattice starts from the grid's corner.
        let fits_at = |x, y| {
            let (is_odd_x, is_odd_y) = grid.parity(x, y);
            traits.repeats_after(0, i64::from(is_odd_x) - left, i64::from(is_odd_y) - top)
        };
        let fits = [0, 1].map(|y| [0, 1].map(|x| fits_at(x, y)));
        Self {
            fits,
            phase,
            map,
            corner: (left, top),
            cells,
            width,
            height,
        }
    }
}

/// The cells of a pattern near the origin, turned by `map` and then counted from `corner`.
pub(super) fn turned(pattern: &Pattern, map: LinearMap, corner: (i64, i64)) -> Vec<Cell> {
    let turn = |cell: Cell| {
        let (x, y) = map.apply((cell.x, cell.y));
        Cell {
            x: x - corner.0,
            y: y - corner.1,
            ..cell
        }
    };
    pattern.cells().map(turn).collect()
}
