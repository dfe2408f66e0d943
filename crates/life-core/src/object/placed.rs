//! The objects of a settled pattern, each in its place.

use std::fmt;
use std::sync::Arc;

use super::catalogue::Catalogue;
use super::cycle::{Cycle, gcd};
use super::orbit::OrbitLimits;
use super::separation::{Separation, Step};
use super::stepper::Stepper;
use super::{ObjectError, apgcode, cells, names};
use crate::geometry::Cell;
use crate::pattern::Pattern;
use crate::rule::Rule;

/// The gaps at which a pattern is cut in turn. The parts of an oscillator may lie far apart.
const GAPS: [u64; 4] = [2, 8, 32, 128];

/// A still life, an oscillator or a spaceship in a settled pattern.
///
/// Objects are the most parts that each behave the same alone: a bi-block is two blocks, but a
/// block on a table is one object. [`Pattern::objects`] and
/// [`FateSearch::objects`](crate::FateSearch::objects) find them.
///
/// ```
/// # use life_core::Pattern;
/// let objects = "2o$2o5$5bo$6bo$4b3o!".parse::<Pattern>()?.objects()?;
/// assert_eq!(objects[0].to_string(), "block at (0, 0)");
/// let glider = &objects[1];
/// assert_eq!((glider.apgcode(), glider.position()), (Some("xq4_153"), (4, 6)));
/// assert_eq!((glider.period(), glider.displacement()), (4, (1, 1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Object {
    rule: Rule,
    cells: Vec<Cell>,
    /// With the phase.
    apgcode: Option<(Arc<str>, u64)>,
    period: u64,
    displacement: (i64, i64),
}

impl Object {
    /// Catagolue's name, such as `xq4_153`, which parses as a [`Pattern`].
    ///
    /// There is none for something with over 2^20 cells in all its phases together. That is not
    /// split either, and so includes whatever else has its velocity.
    pub fn apgcode(&self) -> Option<&str> {
        self.apgcode.as_ref().map(|named| &*named.0)
    }

    /// The everyday name, such as `beehive`, of one of the fifty or so commonest objects of Life.
    pub fn name(&self) -> Option<&'static str> {
        names::common_name(self.apgcode()?, &self.rule)
    }

    /// The left column and the top row of its cells.
    pub fn position(&self) -> (i64, i64) {
        let [left, top, ..] = cells::corners(&self.cells);
        (left, top)
    }

    /// The fewest generations from the phase that the apgcode shows, in any orientation, to this.
    pub fn phase(&self) -> Option<u64> {
        self.apgcode.as_ref().map(|named| named.1)
    }

    /// The least period: 1 for a still life.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// How far it moves right and down in one period.
    pub fn displacement(&self) -> (i64, i64) {
        self.displacement
    }

    /// A spaceship's speed as people write it: `c/4`, `2c/5` or `(2,1)c/6`.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// let lwss = &"xq4_6frc".parse::<Pattern>()?.objects()?[0];
    /// assert_eq!(lwss.speed().as_deref(), Some("c/2"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn speed(&self) -> Option<String> {
        speed(self.period, self.displacement)
    }

    /// Its cells alone, where they are, under the pattern's rule.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// let objects = "2ob2o$2ob2o!".parse::<Pattern>()?.objects()?;
    /// assert_eq!(objects[1].to_pattern().get(3, 0), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_pattern(&self) -> Pattern {
        Pattern::from_cells(self.rule.clone(), self.cells.iter().copied())
    }
}

/// Its name or apgcode and its position, such as `block at (3, 0)`.
impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name().or(self.apgcode()) {
            Some(name) => f.write_str(name)?,
            None => write!(f, "an object of period {}", self.period)?,
        }
        write!(f, " at {:?}", self.position())
    }
}

/// In lowest terms; `None` for what does not move.
pub(crate) fn speed(period: u64, (dx, dy): (i64, i64)) -> Option<String> {
    let dx = dx.unsigned_abs();
    let dy = dy.unsigned_abs();
    let divisor = gcd(gcd(dx, dy), period);
    let cells = match (dx.max(dy) / divisor, dx.min(dy) / divisor) {
        (0, _) => return None,
        (1, _) => String::new(),
        (most, least) if least == 0 || least == most => most.to_string(),
        (most, least) => format!("({most},{least})"),
    };
    Some(match period / divisor {
        1 => format!("{cells}c"),
        period => format!("{cells}c/{period}"),
    })
}

/// The objects of cycles that never meet, in the reading order of their first cells. No list of
/// more than `max_cells` cells is made.
pub(crate) fn objects(
    stepper: Stepper,
    cycles: &[Cycle],
    max_cells: u64,
) -> Result<Vec<Object>, ObjectError> {
    let mut catalogue = Catalogue::new(stepper);
    let mut objects = Vec::new();
    for cycle in cycles {
        let rule = cycle.pattern.rule();
        let cells = cells::list(&cycle.pattern, max_cells)?;
        let limits = OrbitLimits {
            period: cycle.period,
            cells: apgcode::MAX_CELLS.min(max_cells) as usize,
            growth: usize::MAX,
        };
        let settled = GAPS.into_iter().chain([u64::MAX]).find_map(|gap| {
            let mut separation = Separation::new(&cells, gap, rule.grid());
            let end = catalogue.separate(&mut separation, limits);
            matches!(end, Step::Settled).then_some(separation)
        });
        let Some(settled) = settled else {
            objects.push(Object {
                rule: rule.clone(),
                cells,
                apgcode: None,
                period: cycle.period,
                displacement: cycle.displacement,
            });
            continue;
        };
        for (cluster, &entry) in settled.parts() {
            objects.extend(catalogue.pieces(entry).iter().map(|piece| Object {
                rule: rule.clone(),
                cells: cells::moved(&piece.cells, (cluster[0].x, cluster[0].y)).collect(),
                apgcode: Some((Arc::clone(&piece.apgcode), piece.phase)),
                period: piece.period,
                displacement: piece.displacement,
            }));
        }
    }
    objects.sort_unstable_by_key(|object| (object.cells[0].y, object.cells[0].x));
    Ok(objects)
}
