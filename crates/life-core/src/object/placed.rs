//! One object of a settled pattern, in its place.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::apgcode::{self, Namer};
use super::cells::{self, corners};
use super::cycle::gcd;
use super::hull::Hull;
use super::names;
use super::orbit::Orbit;
use super::stepper::{Parity, Stepper};
use crate::geometry::Cell;
use crate::pattern::Pattern;
use crate::rule::Rule;

/// A still life, an oscillator or a spaceship in a settled pattern.
///
/// Objects are the most parts that each behave the same alone: a bi-block is two blocks, but a
/// block on a table is one object. [`Pattern::objects`],
/// [`FateSearch::objects`](crate::FateSearch::objects) and a [`Settler`](crate::Settler) find them.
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
    shape: Arc<Shape>,
    /// Where the origin of the shape lies.
    anchor: (i64, i64),
}

/// What the copies of an object in one phase and orientation share.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Shape {
    rule: Rule,
    /// Counted from the anchor of the first cell. Without an apgcode it has only the first phase.
    orbit: Orbit,
    period: u64,
    apgcode: Option<Arc<str>>,
    phase: Option<u64>,
}

impl Object {
    /// Catagolue's name, such as `xq4_153`, which parses as a [`Pattern`]. One that is too large for
    /// Catagolue to spell out is only `ov_` and its prefix, such as `ov_p30`.
    ///
    /// There is none for something with over 2^20 cells in all its phases together, which is not
    /// split either, and so includes whatever else has its velocity. Nor is there one for the cells
    /// that live only thanks to a bounded grid's edges.
    pub fn apgcode(&self) -> Option<&str> {
        self.shape.apgcode.as_deref()
    }

    /// The everyday name, such as `beehive`, of one of the fifty or so commonest objects of Life.
    pub fn name(&self) -> Option<&'static str> {
        names::common_name(self.apgcode()?, &self.shape.rule)
    }

    /// The left column and the top row of its cells.
    pub fn position(&self) -> (i64, i64) {
        let [left, top, ..] = corners(self.first_phase());
        let (x, y) = self.anchor;
        (x.wrapping_add(left), y.wrapping_add(top))
    }

    /// The fewest generations from the phase that the apgcode shows, in any orientation, to this.
    pub fn phase(&self) -> Option<u64> {
        self.shape.phase
    }

    /// The least period: 1 for a still life.
    pub fn period(&self) -> u64 {
        self.shape.period
    }

    /// How far it moves right and down in one period.
    pub fn displacement(&self) -> (i64, i64) {
        self.shape.orbit.displacement
    }

    /// Whether it moves.
    pub fn is_spaceship(&self) -> bool {
        self.displacement() != (0, 0)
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
        speed(self.period(), self.displacement())
    }

    /// Its cells alone, where they are, under the pattern's rule.
    ///
    /// The generation is 0; or 1, if it is odd and the rule steps odd generations differently.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// let objects = "2ob2o$2ob2o!".parse::<Pattern>()?.objects()?;
    /// assert_eq!(objects[1].to_pattern().get(3, 0), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_pattern(&self) -> Pattern {
        let generation = self.shape.orbit.parity.generation();
        Pattern::from_cells(self.shape.rule.clone(), self.cells_at(0))
            .with_generation(generation.into())
    }

    /// The object that has these phases, which may go through its own period several times.
    pub(super) fn of_orbit(stepper: &Stepper, mut orbit: Orbit) -> Self {
        let back = (1..orbit.phases.len()).find_map(|time| {
            let moved = stepper.displacement(&orbit.phases[0], &orbit.phases[time], time as u64)?;
            Some((time, moved))
        });
        if let Some((period, displacement)) = back {
            orbit.phases.truncate(period);
            orbit.displacement = displacement;
        }
        let anchor = stepper.anchor(orbit.phases[0][0]);
        let mut namer = Namer::new(stepper, orbit.parity);
        for phase in &mut orbit.phases {
            *phase = cells::counted_from(phase, anchor).collect();
            namer.add(phase);
        }
        let shape = Shape {
            rule: stepper.rule().clone(),
            period: orbit.period(),
            apgcode: Some(namer.apgcode(orbit.displacement).into()),
            phase: namer.phase(),
            orbit,
        };
        Self {
            shape: Arc::new(shape),
            anchor,
        }
    }

    /// Something periodic of which only one phase is known.
    pub(super) fn unnamed(
        rule: &Rule,
        cells: Vec<Cell>,
        parity: Parity,
        period: u64,
        displacement: (i64, i64),
    ) -> Self {
        let shape = Shape {
            rule: rule.clone(),
            orbit: Orbit {
                phases: vec![cells],
                displacement,
                parity,
            },
            period,
            apgcode: None,
            phase: None,
        };
        Self {
            shape: Arc::new(shape),
            anchor: (0, 0),
        }
    }

    /// The same object under the same rule on another grid.
    pub(super) fn with_rule(mut self, rule: &Rule) -> Self {
        Arc::make_mut(&mut self.shape).rule = rule.clone();
        self
    }

    pub(crate) fn moved(&self, (dx, dy): (i64, i64)) -> Self {
        let (x, y) = self.anchor;
        Self {
            shape: Arc::clone(&self.shape),
            anchor: (x.wrapping_add(dx), y.wrapping_add(dy)),
        }
    }

    /// The apgcode that it is counted under, which is an `ov_` code if it has none.
    pub(crate) fn counted_as(&self) -> Cow<'_, str> {
        match self.apgcode() {
            Some(apgcode) => apgcode.into(),
            None => {
                let population = self.first_phase().len();
                apgcode::oversized(self.period(), self.displacement(), population).into()
            }
        }
    }

    /// Counted from its anchor.
    pub(crate) fn first_phase(&self) -> &[Cell] {
        &self.shape.orbit.phases[0]
    }

    /// Its cells so many generations from now. Unless that is 0, it must have an apgcode.
    pub(crate) fn cells_at(&self, time: u64) -> impl Iterator<Item = Cell> {
        debug_assert!(time == 0 || self.apgcode().is_some());
        self.shape.orbit.cells_at(time as i64, self.anchor)
    }

    /// It must have an apgcode.
    pub(crate) fn hull(&self) -> Hull {
        debug_assert!(self.apgcode().is_some());
        Hull::of_orbit(&self.shape.orbit, self.shape.rule.range().into()).moved(self.anchor)
    }

    /// Whether it is nothing but walls of a History rule, which are no live cells.
    pub(super) fn is_wall(&self) -> bool {
        let is_wall = |cell: &Cell| cell.state != 1;
        self.shape.rule.has_marks() && self.first_phase().iter().all(is_wall)
    }

    /// The row and the column of its first cell.
    fn first_place(&self) -> (i64, i64) {
        let first = self.first_phase()[0];
        let (x, y) = self.anchor;
        (y.wrapping_add(first.y), x.wrapping_add(first.x))
    }
}

/// Its name or apgcode and its position, such as `block at (3, 0)`.
impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name().or(self.apgcode()) {
            Some(name) => f.write_str(name)?,
            None => write!(f, "an object of period {}", self.period())?,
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

/// Puts objects into the reading order of their first cells.
pub(crate) fn sort(objects: &mut [Object]) {
    objects.sort_unstable_by_key(Object::first_place);
}
