//! A checked request, and the geometry of its box in space and time.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use super::error::PeriodicError;
use super::implications::{Implications, implications};
use super::known::{KnownCell, KnownCells, RepeatingCell};
use super::options::PeriodicOptions;
use super::symmetry::BoxSymmetry;
use crate::rule::block::BlockRule;
use crate::rule::{LinearMap, Rule};

/// The limit of each side and of the period.
const MAX_SIDE: u32 = KnownCells::MAX_SIDE as u32;
const MAX_SITES: u64 = 1 << 20;

/// A cell in a generation: x, y and t.
pub(super) type Site = (i64, i64, i64);

/// A turn or a reflection about the middle of the box, then a move, and a wait.
#[derive(Clone, Copy, Debug)]
pub(super) struct Isometry {
    pub map: LinearMap,
    pub shift: (i64, i64),
    pub delay: i64,
}

impl Isometry {
    pub(super) fn new(map: LinearMap, delay: i64) -> Self {
        Self {
            map,
            shift: (0, 0),
            delay,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Problem {
    pub rule: Rule,
    pub block: BlockRule,
    pub width: i64,
    pub height: i64,
    pub period: i64,
    pub displacement: (i64, i64),
    pub symmetry: BoxSymmetry,
    /// The symmetry's members but the identity.
    pub isometries: Vec<Isometry>,
    pub gutter: bool,
    /// Sorted, without repeats.
    pub known: KnownCells,
    pub min_population: u64,
    pub max_population: Option<u64>,
    pub single: bool,
    pub all: bool,
    /// Whether the least population is sought, so that the cap falls during the search.
    pub smallest: bool,
    /// Shared with the problems that are derived from this one.
    implications: Arc<OnceLock<Box<Implications>>>,
}

impl Problem {
    pub(super) fn new(
        [width, height, period]: [u32; 3],
        options: &PeriodicOptions,
    ) -> Result<Self, PeriodicError> {
        if width == 0 || height == 0 {
            return Err(PeriodicError::EmptyBox);
        } else if period == 0 {
            return Err(PeriodicError::ZeroPeriod);
        } else if width.max(height).max(period) > MAX_SIDE
            || u64::from(width * height) * u64::from(period) > MAX_SITES
        {
            return Err(PeriodicError::TooLarge);
        }
        let rule = options.rule.without_marks();
        let problem = Self {
            block: block_rule(&rule)?,
            rule,
            width: width.into(),
            height: height.into(),
            period: period.into(),
            displacement: (options.displacement.0.into(), options.displacement.1.into()),
            symmetry: options.symmetry,
            isometries: Vec::new(),
            gutter: options.gutter,
            known: options.known.sorted(),
            min_population: options.min_population,
            max_population: options.max_population,
            single: options.single,
            all: options.all,
            smallest: options.smallest,
            implications: Arc::default(),
        };
        if problem.light_distance() > problem.period {
            return Err(PeriodicError::FasterThanLight);
        }
        if problem.displacement != (0, 0) && !problem.known.repeating.is_empty() {
            let cause = "a ship has no stable cells, and none of a shorter period";
            return Err(PeriodicError::Request(cause));
        }
        problem.with_symmetry(options.symmetry)
    }

    fn with_symmetry(mut self, symmetry: BoxSymmetry) -> Result<Self, PeriodicError> {
        self.symmetry = symmetry;
        let isometries = symmetry.maps().map(|map| self.isometry(map));
        self.isometries = isometries
            .collect::<Result<_, _>>()
            .map_err(|cause| PeriodicError::Symmetry { symmetry, cause })?;
        let has_axis = match symmetry {
            BoxSymmetry::LeftRight => self.width % 2 == 1,
            BoxSymmetry::TopBottom => self.height % 2 == 1,
            _ => false,
        };
        if self.gutter && !has_axis {
            let cause =
                "a gutter needs the symmetry D2| and an odd width, or D2- and an odd height";
            return Err(PeriodicError::Request(cause));
        }
        Ok(self)
    }

    /// The same request for a part of the box, with its top left corner at (`left`, `top`). `None`
    /// if that cannot have the symmetry, or leaves out a cell that is known to be alive.
    pub(super) fn window(
        &self,
        (left, top): (i64, i64),
        (width, height): (i64, i64),
        symmetry: BoxSymmetry,
    ) -> Option<Self> {
        let place = |x: i64, y: i64| {
            let is_inside = (left..left + width).contains(&x) && (top..top + height).contains(&y);
            is_inside.then_some(((x - left) as u16, (y - top) as u16))
        };
        let mut known = KnownCells::new();
        for cell in &self.known.fixed {
            let (x, y, t) = self.wrap(cell.site());
            match place(x, y) {
                Some((x, y)) => known = known.with(x, y, t as u32, cell.alive),
                None if cell.alive => return None,
                None => {}
            }
        }
        for cell in &self.known.repeating {
            if let Some((x, y)) = place(cell.x.into(), cell.y.into()) {
                known = known.repeating(x, y, cell.period);
            }
        }
        let window = Self {
            width,
            height,
            known: known.sorted(),
            ..self.clone()
        };
        let window = window.with_symmetry(symmetry).ok()?;
        window.check_known_cells().ok()?;
        Some(window)
    }

    pub(super) fn without_known_cells(&self) -> Self {
        Self {
            known: KnownCells::new(),
            ..self.clone()
        }
    }

    /// Makes stable each cell that is known in no generation: what lies round a given rotor.
    pub(super) fn with_stator(mut self) -> Self {
        let given = BTreeSet::from_iter(self.known.fixed.iter().map(|cell| (cell.x, cell.y)));
        for (x, y, _) in self.all_sites().take(self.area()) {
            let (x, y) = (x as u16, y as u16);
            if !given.contains(&(x, y)) {
                self.known.repeating.push(RepeatingCell { period: 1, y, x });
            }
        }
        self
    }

    /// Fails if a cell that is known to be alive plainly cannot be.
    pub(super) fn check_known_cells(&self) -> Result<(), PeriodicError> {
        let representative = |site| self.orbit(site).min();
        let dead = BTreeSet::from_iter(self.known_dead_sites().map(representative));
        for cell in self.known.fixed.iter().filter(|cell| cell.alive) {
            let (x, y, _) = cell.site();
            let cause = if self.is_gutter(x, y) {
                "it lies in the gutter"
            } else if !self.orbit(cell.site()).all(|image| self.can_live(image)) {
                "the pattern would leave the box"
            } else if dead.contains(&representative(cell.site())) {
                "it is also known to be dead"
            } else {
                continue;
            };
            return Err(PeriodicError::Contradiction {
                x: cell.x,
                y: cell.y,
                generation: cell.generation,
                cause,
            });
        }
        Ok(())
    }

    /// The sites that cannot be alive, because the cell is known to be dead then or would still be
    /// dying when it is.
    pub(super) fn known_dead_sites(&self) -> impl Iterator<Item = Site> {
        let dead = self.known.fixed.iter().filter(|cell| !cell.alive);
        dead.map(KnownCell::site)
            .flat_map(|(x, y, t)| (0..=self.dying_states()).map(move |age| (x, y, t - age)))
    }

    /// Whether a site could be born from within the box, and stays within it while it is dying.
    pub(super) fn can_live(&self, (x, y, t): Site) -> bool {
        let (before_x, before_y, _) = self.wrap((x, y, t - 1));
        self.is_near(before_x, before_y)
            && !self.is_gutter(x, y)
            && self.index((x, y, t)).is_some()
            && self.index((x, y, t + self.dying_states())).is_some()
    }

    /// Whether a cell is in the box or next to it.
    pub(super) fn is_near(&self, x: i64, y: i64) -> bool {
        (-1..=self.width).contains(&x) && (-1..=self.height).contains(&y)
    }

    pub(super) fn is_gutter(&self, x: i64, y: i64) -> bool {
        match self.symmetry {
            BoxSymmetry::LeftRight => self.gutter && x == self.width / 2,
            _ => self.gutter && y == self.height / 2,
        }
    }

    /// The cap on population with which a search starts.
    pub(super) fn first_cap(&self) -> Option<u64> {
        self.max_population.or(self.smallest.then_some(u64::MAX))
    }

    pub(super) fn implications(&self) -> &Implications {
        self.implications
            .get_or_init(|| implications(&self.block.table()))
    }

    /// The fewest steps from neighbour to neighbour that make up the displacement.
    fn light_distance(&self) -> i64 {
        let (dx, dy) = self.displacement;
        // The neighbour on the diagonal of travel, as a bit of a 3 x 3 block.
        let corner = if dx * dy < 0 { 0o100 } else { 0o400 };
        match self.block.mask() & corner {
            0 => dx.abs() + dy.abs(),
            _ => dx.abs().max(dy.abs()),
        }
    }

    fn isometry(&self, map: LinearMap) -> Result<Isometry, &'static str> {
        let (dx, dy) = self.displacement;
        if map.0[0] == 0 && self.width != self.height {
            return Err("the box is not square");
        } else if !self.rule_has(map) {
            return Err("the rule lacks it");
        } else if map.apply((dx, dy)) != (dx, dy) {
            return Err("it would change the direction of travel");
        } else if !self.symmetry.is_glide() {
            return Ok(Isometry::new(map, 0));
        }
        // Done twice, a glide must make up the displacement and the period.
        let shift = (dx - dx / 2, dy / 2);
        let mirrored = map.apply(shift);
        if self.period % 2 == 1 {
            Err("the period is odd")
        } else if (shift.0 + mirrored.0, shift.1 + mirrored.1) != (dx, dy) {
            Err("the displacement is odd")
        } else {
            let delay = self.period / 2;
            Ok(Isometry { map, shift, delay })
        }
    }

    pub(super) fn rule_has(&self, map: LinearMap) -> bool {
        (self.rule.traits().symmetry.maps()).any(|member| member == map)
    }

    pub(super) fn area(&self) -> usize {
        (self.width * self.height) as usize
    }

    pub(super) fn sites(&self) -> usize {
        (self.width * self.height * self.period) as usize
    }

    /// For how many generations a cell that has died is still dying.
    pub(super) fn dying_states(&self) -> i64 {
        i64::from(self.block.states()) - 2
    }

    /// The site of generations 0 to P - 1 that has the same state in any solution.
    pub(super) fn wrap(&self, (x, y, t): Site) -> Site {
        if (0..self.period).contains(&t) {
            return (x, y, t);
        }
        let periods = t.div_euclid(self.period);
        let (dx, dy) = self.displacement;
        (
            x - periods * dx,
            y - periods * dy,
            t - periods * self.period,
        )
    }

    /// The place of a site among those of the box, by generation, row and column.
    pub(super) fn index(&self, site: Site) -> Option<usize> {
        let (x, y, t) = self.wrap(site);
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then(|| ((t * self.height + y) * self.width + x) as usize)
    }

    /// Every site of the box, in the order of [`index`](Self::index).
    pub(super) fn all_sites(&self) -> impl Iterator<Item = Site> + use<> {
        let width = self.width;
        let height = self.height;
        (0..self.sites() as i64)
            .map(move |at| (at % width, at / width % height, at / width / height))
    }

    pub(super) fn image(&self, (x, y, t): Site, isometry: Isometry) -> Site {
        // In doubled coordinates the middle of the box is a whole number.
        let right = self.width - 1;
        let bottom = self.height - 1;
        let (x, y) = isometry.map.apply((2 * x - right, 2 * y - bottom));
        let (dx, dy) = isometry.shift;
        self.wrap((
            (x + right) / 2 + dx,
            (y + bottom) / 2 + dy,
            t + isometry.delay,
        ))
    }

    /// A site, and those that the symmetry makes equal to it.
    pub(super) fn orbit(&self, site: Site) -> impl Iterator<Item = Site> {
        let images = (self.isometries.iter()).map(move |&isometry| self.image(site, isometry));
        images.chain([self.wrap(site)])
    }

    /// The primes q for which a pattern could already recur after P / q generations.
    pub(super) fn subperiod_divisors(&self) -> impl Iterator<Item = i64> + use<> {
        let period = self.period;
        let (dx, dy) = self.displacement;
        let divides_all = move |q: &i64| [period, dx, dy].iter().all(|n| n % q == 0);
        (2..=period)
            .filter(divides_all)
            .filter(|q| (2..*q).all(|d| q % d != 0))
    }
}

fn block_rule(rule: &Rule) -> Result<BlockRule, PeriodicError> {
    let block = rule.block().filter(|block| block.colours() == 1);
    let block = *block.ok_or(PeriodicError::Rule(rule.family_name()))?;
    if block.table().next(0) {
        Err(PeriodicError::Rule("rules with B0"))
    } else if !rule.grid().is_open() {
        Err(PeriodicError::Rule("bounded grids"))
    } else {
        Ok(block)
    }
}
